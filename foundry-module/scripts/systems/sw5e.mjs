/** Star Wars 5e, which is a module for dnd5e. Names are from sw5e-module 1.3.8, scripts/patch/config.mjs. */

import { damageTaken, dnd5e } from "./dnd5e.mjs";
import { at } from "./sheet-paths.mjs";

/** @import { Damage } from "../core/protocol" */

const KINETIC = { blunt: "kinetic", slashing: "kinetic", piercing: "kinetic" };

/**
 * Whether Star Wars 5e is active. Detected by its kinetic damage type, since its module id differs between releases.
 */
export const isSw5e = () => !!at(CONFIG, "DND5E.damageTypes.kinetic") && !at(CONFIG, "DND5E.damageTypes.bludgeoning");

/**
 * Converts physical damage to kinetic. The dnd5e adapter passes unknown types to the system unchanged.
 * @type {(damage: Damage) => Damage}
 */
const retyped = (damage) =>
  Object.hasOwn(KINETIC, damage.damage_type)
    ? { ...damage, damage_type: /** @type {Damage["damage_type"]} */ (KINETIC.blunt) }
    : damage;

/** @type {import("./adapter").Adapter} */
export const sw5e = {
  ...dnd5e,
  damageNames: { ...dnd5e.damageNames, ...KINETIC },
  damageTaken: (actor, harm) => damageTaken(actor, harm.map(retyped)),
  harm: (actor, hit) => dnd5e.harm(actor, { ...hit, harm: hit.harm.map(retyped) }),
};
