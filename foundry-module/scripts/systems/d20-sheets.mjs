/** What the sheets of pf1 and D35E have in common. */

import { numberAt, SIZES } from "./sheet-paths.mjs";

/** @import { Declaration } from "./declaration" */

export const REFLEX = "system.attributes.savingThrows.ref.total";

/** @satisfies {Partial<Declaration>} */
export const D20_SHEET = {
  fallRules: "d20",
  damageNames: { blunt: "bludgeoning" },
  size: { from: "system.traits.size", names: { ...SIZES, dim: "diminutive", col: "colossal" } },
  weight: { from: "system.details.weight" },
  fly: "system.attributes.speed.fly.total",
  unprobed: ["system.details.weight", "system.skills.clm.mod", "system.attributes.speed.land.total"],
};

/** @type {Record<string, string | undefined>} The systems' ids for the energies, by our names. */
export const ENERGIES = {
  fire: "fire",
  cold: "cold",
  acid: "acid",
  electricity: "electric",
  sonic: "sonic",
  force: "force",
  necrotic: "negative",
};

/** The damage multiplier for vulnerability. */
export const VULNERABLE = 1.5;

export const CLIMBING = {
  climb_bonus: "system.skills.clm.mod",
  speed: "system.attributes.speed.land.total",
  has_climb_speed: (/** @type {Actor} */ actor) =>
    !!numberAt(actor, "system.attributes.speed.climb.total") || undefined,
};
