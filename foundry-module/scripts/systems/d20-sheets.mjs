/** What the sheets of pf1 and D35E have in common. */

import { SIZES } from "./sheet-paths.mjs";

/** @import { Declaration } from "./declaration" */

export const REFLEX = "system.attributes.savingThrows.ref.total";

/** @satisfies {Partial<Declaration>} */
export const D20_SHEET = {
  fallRules: "d20",
  damageNames: { blunt: "bludgeoning" },
  size: { from: "system.traits.size", names: { ...SIZES, dim: "diminutive", col: "colossal" } },
  weight: { from: "system.details.weight" },
  fly: "system.attributes.speed.fly.total",
  unprobed: ["system.details.weight"],
};
