/** Tales of the Valiant. Names are from black-flag 2.0.067 and 2.0.068, code/documents/actor.mjs and code/data/actor. */

import { sum } from "../core/sheet/pools.mjs";
import { declared } from "./declared.mjs";
import { damagesOf, dnd5e, GROUNDING } from "./dnd5e.mjs";
import { at, includesAt } from "./sheet-paths.mjs";

/** @typedef {{ value: number, type: string }[]} Damages */
/** @typedef {{ calculateDamage(damages: Damages): Damages | false }} ActorBlackFlag */

/**
 * @param {unknown} actor
 * @param {import("../core/protocol").Damage[]} harm
 */
function amount(actor, harm) {
  const weighed = /** @type {ActorBlackFlag} */ (actor).calculateDamage(damagesOf(harm)) || [];
  return Math.floor(sum(weighed.map(({ value }) => value)));
}

/**
 * The walking speed, if it is in feet. Before 2.0.068, `unit` was called `units`.
 * @param {Actor} actor
 */
function walkingFeet(actor) {
  const unit = at(actor, "system.traits.movement.unit") ?? at(actor, "system.traits.movement.units");
  return unit === "foot" ? at(actor, "system.traits.movement.types.walk") : undefined;
}

/** @type {import("./adapter").Adapter} */
export const blackFlag = {
  ...declared({
    fallRules: "tales-of-the-valiant",
    damageNames: dnd5e.damageNames,
    pools: [{ path: "system.attributes.hp.temp", isExtra: true }, { path: "system.attributes.hp.value" }],
    nonlethal: "asLethal",
    amount,
    notCreatures: ["lair"],
    grounding: GROUNDING,
    traits: { "tales-of-the-valiant": { dex_save: "system.abilities.dexterity.save.mod", speed: walkingFeet } },
    size: { from: "system.traits.size" },
    weight: { from: "system.biography.weight" },
    fly: "system.traits.movement.types.fly",
    hover: (actor) => includesAt(actor, "system.traits.movement.tags", "hover") || actor.statuses.has("hovering"),
    scratch: { type: "npc" },
    methods: ["calculateDamage"],
    unprobed: ["system.biography.weight", "system.traits.movement.types.fly"],
  }),
  isImmune: (actor, status) => includesAt(actor, "system.traits.condition.immunities.value", status),
};
