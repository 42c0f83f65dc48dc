/** Pathfinder 2e and Starfinder 2e. Names are from pf2e 8.6.1, src/module/actor/base.ts and creature/document.ts. */

import { MODULE_ID } from "../core/ids.mjs";
import { parseWeight } from "../core/measures.mjs";
import { iconPath, isIcon } from "../foundry/statuses.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { t } from "../foundry/words.mjs";
import { damageRollClass, HP, pf2eDamage, poolsOf } from "./pf2e-damage.mjs";
import { rollIn } from "./pf2e-rolls.mjs";
import { pf2eSpells } from "./pf2e-spells.mjs";
import { at, numberAt, SIZES } from "./sheet-paths.mjs";

/**
 * @typedef {object} ActorPf2e
 * @property {(...slugs: string[]) => boolean} hasCondition
 * @property {(slug: string, options: { active: boolean }) => Promise<unknown>} toggleCondition
 */

/** @param {unknown} actor */
const asPf2e = (actor) => /** @type {ActorPf2e} */ (actor);

/** @type {(actor: Actor, ...slugs: string[]) => Item[]} */
const itemsCalled = (actor, ...slugs) => actor.items.filter((item) => slugs.includes(String(at(item, "slug"))));

/**
 * Whether the actor can react. The system's `canAct` covers dead, paralyzed, stunned and unconscious.
 * @param {Actor} actor
 */
const canReact = (actor) => at(actor, "canAct") === true && !asPf2e(actor).hasCondition("petrified", "confused");

/**
 * The actor's land speed in feet. Older versions keep it under `attributes`.
 * @param {Actor} actor
 */
const landSpeedOf = (actor) =>
  numberAt(actor, at(actor, "system.movement") ? "system.movement.speeds.land.value" : "system.attributes.speed.total");

/** @type {(actor: Actor, way: "fly" | "climb") => boolean} */
function hasSpeed(actor, way) {
  // Older versions keep speeds other than land in a list.
  const older = at(actor, "system.movement") ? undefined : at(actor, "system.attributes.speed.otherSpeeds");
  const isListed = Array.isArray(older) && older.some(({ type }) => type === way);
  return isListed || !!numberAt(actor, `system.movement.speeds.${way}.value`);
}

/** @param {Actor} actor */
const isHelpless = (actor) =>
  at(actor, "isDead") === true ||
  asPf2e(actor).hasCondition("unconscious", "paralyzed", "petrified") ||
  numberAt(actor, `${HP}.value`) === 0;

/**
 * The effect items that show one of the module's icons. The system rejects Foundry's own status effects.
 * @param {Actor} actor
 * @param {string} icon
 */
const iconEffects = (actor, icon) => itemsCalled(actor, `${MODULE_ID}-${icon}`);

/**
 * The id of the troop that a token or combatant belongs to. Each segment is a token with its own actor, and the system
 * copies hit points between them. The segments share one combatant, which has no token id. Names are from the module
 * pf2e-trooper's notes on pf2e 8.4.
 * @param {TokenDocument | Combatant} document
 */
function troopIdOf(document) {
  const id = at(document.flags, `${game.system.id}.${document instanceof TokenDocument ? "troop.id" : "troop"}`);
  return typeof id === "string" ? id : undefined;
}

/** @type {import("./adapter").Adapter} */
export const pf2e = {
  ...pf2eDamage,
  known: true,
  isOneGame: true,
  fallRules: "pf2e",
  troopIdOf,
  rollIn,
  spells: pf2eSpells,
  stateOf: (actor) => ({ isHelpless: isHelpless(actor), canReact: canReact(actor) }),
  isCharacter: (actor) => String(actor.type) === "character" || actor.hasPlayerOwner,
  hasStatus: (actor, status) =>
    isIcon(status) ? iconEffects(actor, status).length > 0 : asPf2e(actor).hasCondition(status),
  isWeightless: (actor) => ["loot", "hazard", "party"].includes(actor.type),
  sharesSpace: (actor) => SIZES[String(at(actor, "system.traits.size.value"))] === "tiny",
  canHaveStatus: (_actor, status) => status === "prone" || isIcon(status),
  async setStatus(actor, status, active, write) {
    if (!isIcon(status)) return void (await write(() => asPf2e(actor).toggleCondition(status, { active })));
    if (!active)
      return void (await write(() => actor.deleteEmbeddedDocuments("Item", iconEffects(actor, status).map(idOf))));
    const system = { slug: `${MODULE_ID}-${status}`, tokenIcon: { show: true } };
    const effect = { name: t(`Status.${status}`), type: "effect", img: iconPath(status), system };
    await write(() => actor.createEmbeddedDocuments("Item", [/** @type {Item.CreateData} */ (effect)]));
  },
  isImmune(actor, status) {
    const immunities = at(actor, "system.attributes.immunities");
    return Array.isArray(immunities) && immunities.some(({ type }) => type === status);
  },

  read(actor) {
    const has = (/** @type {string} */ slug) => itemsCalled(actor, slug).length > 0;
    const traits = {
      cat_fall: has("cat-fall") ? (numberAt(actor, "skills.acrobatics.rank") ?? 1) : undefined,
      unbreakable_goblin: has("unbreakable-goblin"),
      acrobatics: numberAt(actor, "skills.acrobatics.mod"),
      reflex: numberAt(actor, "saves.reflex.mod"),
      can_fly: pf2e.wings(actor).flySpeed,
      knows_gentle_landing: !!pf2eSpells.priceOf(actor, "gentle_landing") && canReact(actor),
      climb_bonus: numberAt(actor, "skills.athletics.mod"),
      has_climb_speed: hasSpeed(actor, "climb") || undefined,
      speed: landSpeedOf(actor),
    };
    const size = SIZES[String(at(actor, "system.traits.size.value"))];
    return { mass_kg: parseWeight(at(actor, "system.details.weight.value")), size, traits: { pf2e: traits } };
  },

  wings(actor) {
    return {
      flySpeed: hasSpeed(actor, "fly"),
      hovers: itemsCalled(actor, "spell-effect-levitate").length > 0,
      grounded:
        actor.statuses.has("dead") || asPf2e(actor).hasCondition("prone", "unconscious", "paralyzed", "petrified"),
    };
  },

  scratchActor: () => ({ type: "npc", system: { attributes: { hp: { value: 200, max: 200 } } } }),
  features: (actor) => ({
    DamageRoll: !!damageRollClass(),
    "Actor#applyDamage": typeof at(actor, "applyDamage") === "function",
    "Actor#hasCondition": typeof at(actor, "hasCondition") === "function",
    "Actor#toggleCondition": typeof at(actor, "toggleCondition") === "function",
    [HP]: poolsOf(actor).length > 0,
    "Actor#canAct": typeof at(actor, "canAct") === "boolean",
    "system.movement.speeds.land.value": landSpeedOf(actor) !== undefined,
    "saves.reflex.mod": numberAt(actor, "saves.reflex.mod") !== undefined,
    "skills.acrobatics.mod": numberAt(actor, "skills.acrobatics.mod") !== undefined,
    "system.traits.size.value": String(at(actor, "system.traits.size.value")) in SIZES,
  }),
};
