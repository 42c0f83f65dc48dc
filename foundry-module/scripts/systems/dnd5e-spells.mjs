/** Whether a D&D 5e creature could cast Feather Fall now, and what that would cost. Names are from foundryvtt/dnd5e 5.0 to 5.3.3. */

import { sum } from "../core/sheet/pools.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { at, hasAny, numberAt, systemSetting } from "./sheet-paths.mjs";

/** @import { Cost, Price } from "./adapter" */

const UNABLE = ["dead", "incapacitated", "unconscious", "paralyzed", "petrified", "stunned", "sleeping"];
const WITHOUT_SLOTS = ["", "atwill", "innate"];

/** @type {(holder: object, path: string) => object[]} A list, or a collection's values. */
const listAt = (holder, path) => Array.from(Object(at(holder, path)));

/**
 * Whether the actor can take a reaction. Surprise prevents reactions only under the 2014 rules.
 * @param {Actor} actor
 */
export const canReact = (actor) =>
  !hasAny(actor, UNABLE) &&
  !(actor.statuses.has("surprised") && systemSetting.get("dnd5e", "rulesVersion") === "legacy");

/**
 * An activity's costs besides a spell slot. See module/data/activity/fields/consumption-targets-field.mjs.
 * @param {Actor} actor
 * @param {object} activity
 * @returns {Cost[] | undefined} Undefined if the actor cannot pay, or a cost is of an unsupported type.
 */
function costsOf(actor, activity) {
  const costs = listAt(activity, "consumption.targets").map((target) => costOf(actor, activity, target));
  return costs.every((each) => each !== undefined) ? costs.flat() : undefined;
}

/** @type {(actor: Actor, activity: object, consumed: object) => Cost[] | undefined} */
function costOf(actor, activity, consumed) {
  const type = at(consumed, "type");
  const target = String(at(consumed, "target") ?? "");
  const by = Number(at(consumed, "value") || 1);
  // A cost that is a formula must be rolled by the system, so it is not supported.
  if (Number.isNaN(by)) return undefined;
  const own = /** @type {Item} */ (at(activity, "item"));
  if (type === "activityUses") {
    const path = `system.activities.${at(activity, "id")}.uses.spent`;
    return (numberAt(activity, "uses.value") ?? 0) >= by ? [{ item: idOf(own), path, by }] : undefined;
  }
  if (type === "attribute")
    return (numberAt(actor, `system.${target}`) ?? 0) >= by ? [{ path: `system.${target}`, by: -by }] : undefined;
  if (type === "spellSlots") {
    const path = `system.spells.spell${target}.value`;
    return (numberAt(actor, path) ?? 0) >= by ? [{ path, by: -by }] : undefined;
  }
  const item = target ? actor.items.get(target) : own;
  if (item && type === "material")
    return (numberAt(item, "system.quantity") ?? 0) >= by
      ? [{ item: idOf(item), path: "system.quantity", by: -by }]
      : undefined;
  return item && type === "itemUses" ? usesOf(item, by) : undefined;
}

/** @type {(item: Item, by: number) => Cost[] | undefined} */
function usesOf(item, by) {
  const left = numberAt(item, "system.uses.value") ?? 0;
  const quantity = numberAt(item, "system.quantity") ?? 1;
  if (left < by || !quantity) return undefined;
  const spent = { item: idOf(item), path: "system.uses.spent", by };
  if (left > by || !at(item, "system.uses.autoDestroy")) return [spent];
  // The system would delete the last scroll of a stack. Keep it with a quantity of 0, so that Undo can restore it.
  const fresh = { ...spent, by: -(numberAt(item, "system.uses.spent") ?? 0) };
  return [{ item: idOf(item), path: "system.quantity", by: -1 }, fresh];
}

/**
 * The spell's casting method, which 5.0 calls the preparation mode.
 * @param {Item} spell
 */
const methodOf = (spell) => String(at(spell, "system.method") ?? at(spell, "system.preparation.mode") ?? "");

/**
 * Whether a spell is prepared. A class that does not prepare spells, such as the 2014 sorcerer, can cast any it knows.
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

/**
 * The price of the lowest available slot. Pact spells prefer pact slots, and other spells prefer ordinary slots.
 * @type {(actor: Actor, spell: Item) => Price | undefined}
 */
function slotFor(actor, spell) {
  const slots = Object.entries(Object(at(actor, "system.spells")))
    .filter(([, slot]) => (numberAt(Object(slot), "value") ?? 0) > 0)
    .map(([key, slot]) => ({
      key,
      left: numberAt(Object(slot), "value") ?? 0,
      level: numberAt(Object(slot), "level") ?? (Number(key.replace("spell", "")) || 1),
    }));
  const isOwnKind = (/** @type {string} */ key) => Number((key === "pact") === (methodOf(spell) === "pact"));
  const [slot] = slots.sort((a, b) => isOwnKind(b.key) - isOwnKind(a.key) || a.level - b.level);
  const label = slot && (slot.key === "pact" ? phrase("Spent.pactSlot") : phrase("Spent.slot", { level: slot.level }));
  const times = sum(slots.map(({ left }) => left));
  return slot && { label, times, costs: [{ path: `system.spells.${slot.key}.value`, by: -1 }] };
}

/** @type {(item: Item, costs: Cost[] | undefined) => Price | undefined} */
function priceIn(item, costs) {
  if (!costs?.length) return costs && { label: undefined, costs, times: Infinity };
  return { label: phrase("Spent.use", { item: item.name }), costs, times: 1 };
}

/**
 * The price of casting through one activity: its consumption targets, plus a slot unless it opts out. A forwarding
 * activity, such as a feat's free casting, costs only its own targets.
 * @type {(actor: Actor, spell: Item, activity: object) => Price | undefined}
 */
function priceOfActivity(actor, spell, activity) {
  const own = priceIn(spell, costsOf(actor, activity));
  const method = methodOf(spell);
  if (WITHOUT_SLOTS.includes(method) || at(activity, "type") === "forward") return own;
  if (method === "ritual" || !isPrepared(actor, spell)) return undefined;
  if (at(activity, "consumption.spellSlot") === false) return own;
  const slot = slotFor(actor, spell);
  return own && slot && { ...slot, costs: [...slot.costs, ...own.costs], times: Math.min(slot.times, own.times) };
}

/**
 * The price of each way to cast one copy of a spell. See module/data/item/spell.mjs and
 * module/documents/activity/mixin.mjs.
 * @type {(actor: Actor, spell: Item) => (Price | undefined)[]}
 */
function pricesOfCopy(actor, spell) {
  // The sheet caches a copy of each spell that a scroll, staff or feature casts. That item pays for the casting.
  if (at(spell.flags, "dnd5e.cachedFor")) {
    const cast = at(spell, "system.linkedActivity");
    const isUsable = cast && at(cast, "canUse");
    return isUsable ? [priceIn(/** @type {Item} */ (at(cast, "item")), costsOf(actor, cast))] : [];
  }
  const activities = listAt(spell, "system.activities");
  const prices = (activities.length ? activities : [{}]).map((each) => priceOfActivity(actor, spell, each));
  const consumes = activities.some((each) => listAt(each, "consumption.targets").length);
  if (consumes || !numberAt(spell, "system.uses.max")) return prices;
  // The system does not count uses that no activity consumes, but they still limit the spell.
  return [priceIn(spell, usesOf(spell, 1)), ...prices.filter((price) => price?.costs.length)];
}

/**
 * Whether an item is Feather Fall. A scroll made from a spell on the sheet can be recognised only by its name.
 * @param {Item} item
 */
const isFeatherFall = (item) =>
  ["spell", "feat"].includes(item.type)
    ? at(item, "identifier") === "feather-fall"
    : !!at(item.flags, "dnd5e.spellLevel") && item.name.endsWith(": Feather Fall") && !castsACopy(item);

/** @param {Item} item */
const castsACopy = (item) => listAt(item, "system.activities").some((each) => at(each, "type") === "cast");

/**
 * Ranks prices in spending order: free, a limited use, a slot, and last a consumable such as a scroll.
 * @param {Price} price
 */
function rankOf({ costs }) {
  const takes = (/** @type {string} */ part) => costs.some(({ path }) => path.startsWith(part));
  return [takes("system."), takes("system.spells."), takes("system.quantity")].lastIndexOf(true);
}

/**
 * The actor's cheapest way to cast Feather Fall, if any.
 * @param {Actor} actor
 */
export function priceOfFeatherFall(actor) {
  const prices = actor.items
    .filter(isFeatherFall)
    .flatMap((spell) => pricesOfCopy(actor, spell).flatMap((price) => price ?? []));
  const cheapest = prices.sort((a, b) => rankOf(a) - rankOf(b)).at(0);
  return cheapest && { ...cheapest, times: Math.max(...prices.map(({ times }) => times)) };
}
