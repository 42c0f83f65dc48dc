/** Starfinder 1e. Names are from sfrpg 0.30.0, src/module/actor/mixins/actor-damage.js and actor-conditions.js. */

import { sum } from "../core/sheet/pools.mjs";
import { declared } from "./declared.mjs";
import { withOwnConditions } from "./own-conditions.mjs";
import { at, ownDamageType, systemSetting, totalOf } from "./sheet-paths.mjs";

/** @import { Damage } from "../core/protocol" */

/**
 * @typedef {object} ActorSfrpg
 * @property {(type: string) => boolean} isImmuneToDamageType
 * @property {(type: string) => boolean} isVulnerableToDamageType
 * @property {(type: string, damage: object) => number} getDamageMitigationForDamageType
 * @property {(id: string) => boolean} hasCondition
 * @property {(id: string, active: boolean) => Promise<unknown>} setCondition
 */

const CREATURES = ["character", "npc2", "drone"];
const POOLS = [
  { path: "system.attributes.hp.temp", isExtra: true },
  { path: "system.attributes.sp.value", isExtra: true },
  { path: "system.attributes.hp.value" },
];
const VULNERABILITY = 1.5;
const damageNames = { blunt: "bludgeoning" };

/** @param {unknown} actor */
const asSfrpg = (actor) => /** @type {ActorSfrpg} */ (actor);
const damageClass = () =>
  /** @type {{ createDamage(amount: number, types: string[]): object }} */ (at(game, "sfrpg.Actor.Damage.SFRPGDamage"));

/**
 * The damage taken, calculated per type with the system's methods. The system's own damage method would split the total
 * evenly among the types.
 * @param {Actor} actor
 * @param {Damage[]} harm
 */
function amount(actor, harm) {
  const sheet = asSfrpg(actor);
  const round = systemSetting.get("sfrpg", "damageRoundingAdvantage") === "defender" ? Math.floor : Math.ceil;
  const taken = [...Map.groupBy(harm, (damage) => ownDamageType({ damageNames }, damage))].map(([type, parts]) => {
    if (sheet.isImmuneToDamageType(type)) return 0;
    const total = totalOf(parts);
    const stopped = sheet.getDamageMitigationForDamageType(type, damageClass().createDamage(total, [type]));
    return round(Math.max(0, total * (sheet.isVulnerableToDamageType(type) ? VULNERABILITY : 1) - stopped));
  });
  return sum(taken);
}

const sheet = declared({
  fallRules: "starfinder",
  damageNames,
  // Vehicles and starships have hit points too, under other rules.
  pools: (actor) => (CREATURES.includes(actor.type) ? POOLS : []),
  nonlethal: "asLethal",
  amount,
  notCreatures: ["hazard", "starship"],
  traits: { starfinder: { bonus: "system.skills.acr.mod", reflex: "system.attributes.reflex.bonus" } },
  size: { from: "system.traits.size" },
  weight: { from: "system.details.biography.weight" },
  fly: "system.attributes.speed.flying.value",
  scratch: { type: "npc2", system: { attributes: { hp: { value: 200, max: 200 } } } },
  methods: ["isImmuneToDamageType", "isVulnerableToDamageType", "getDamageMitigationForDamageType", "setCondition"],
});

// The system's `toggleStatusEffect` ignores `active`, and would stand a prone creature up.
export const sfrpg = withOwnConditions(
  { ...sheet, pools: POOLS },
  {
    has: (actor, id) => asSfrpg(actor).hasCondition(id),
    set: (actor, id, active) => asSfrpg(actor).setCondition(id, active),
    grounding: ["prone", "asleep", "helpless", "paralyzed", "pinned", "stunned", "unconscious", "dying", "dead"],
  },
);
