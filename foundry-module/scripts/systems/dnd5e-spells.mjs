/** Whether a D&D 5e creature could cast a reaction spell now. Names are from foundryvtt/dnd5e 5.0 to 5.3.3. */

import { at, hasAny, numberAt, systemSetting } from "./sheet-paths.mjs";

const UNABLE = ["dead", "incapacitated", "unconscious", "paralyzed", "petrified", "stunned", "sleeping"];
const WITHOUT_SLOTS = ["", "atwill", "innate"];

/** @type {(holder: object, path: string) => object[]} A list, or a collection's values. */
const listAt = (holder, path) => Array.from(Object(at(holder, path)));

/** @param {Actor} actor Only under the 2014 rules does surprise cost a reaction. */
const canReact = (actor) =>
  !hasAny(actor, UNABLE) &&
  !(actor.statuses.has("surprised") && systemSetting.get("dnd5e", "rulesVersion") === "legacy");

/**
 * Whether an activity has the uses that it would spend: module/data/activity/fields/consumption-targets-field.mjs.
 * @param {Actor} actor
 * @param {object} activity
 */
function canPayFor(actor, activity) {
  return listAt(activity, "consumption.targets").every((cost) => {
    const type = at(cost, "type");
    const target = at(cost, "target");
    const amount = numberAt(cost, "value") ?? 1;
    if (type === "activityUses") return (numberAt(activity, "uses.value") ?? 0) >= amount;
    if (type !== "itemUses") return true;
    const item = target ? actor.items.get(String(target)) : at(activity, "item");
    return (numberAt(Object(item), "system.uses.value") ?? 0) >= amount;
  });
}

/** @param {Item} spell 5.0 calls it the mode of preparation. */
const methodOf = (spell) => String(at(spell, "system.method") ?? at(spell, "system.preparation.mode") ?? "");

/**
 * A class with no number of spells to prepare, such as the 2014 sorcerer, can cast all that it knows.
 * @param {Actor} actor
 * @param {Item} spell
 */
function isPrepared(actor, spell) {
  // The second name of each pair is that of older versions.
  const prepared = at(spell, "system.prepared") ?? at(spell, "system.preparation.prepared");
  const ownClass = at(spell, "system.classIdentifier") ?? at(spell, "system.sourceClass");
  if (prepared || methodOf(spell) === "always") return true;
  const casting = at(actor, `classes.${ownClass}.system.spellcasting`);
  return !!casting && !at(casting, "preparation.formula");
}

/** @param {Actor} actor Any slot will do for a spell of level 1, a warlock's too. */
const hasSlot = (actor) =>
  Object.values(Object(at(actor, "system.spells"))).some((slots) => (numberAt(Object(slots), "value") ?? 0) > 0);

/**
 * module/data/item/spell.mjs, and module/documents/activity/mixin.mjs for what casting spends.
 * @param {Actor} actor
 * @param {Item} spell
 */
function isReady(actor, spell) {
  // The sheet has a copy of each spell that a scroll, staff or feature casts, and that pays for it.
  if (at(spell.flags, "dnd5e.cachedFor")) {
    const cast = at(spell, "system.linkedActivity");
    return !!cast && !!at(cast, "canUse") && canPayFor(actor, cast);
  }
  if (numberAt(spell, "system.uses.value")) return true;
  const method = methodOf(spell);
  if (!WITHOUT_SLOTS.includes(method)) return method !== "ritual" && isPrepared(actor, spell) && hasSlot(actor);
  const activities = listAt(spell, "system.activities");
  const canPay = !activities.length || activities.some((activity) => canPayFor(actor, activity));
  return canPay && !numberAt(spell, "system.uses.max");
}

/**
 * @param {Actor} actor
 * @param {Item[]} copies The sheet's copies of one spell of level 1.
 */
export const canCastAsReaction = (actor, copies) =>
  copies.some((spell) => ["spell", "feat"].includes(spell.type) && isReady(actor, spell)) && canReact(actor);
