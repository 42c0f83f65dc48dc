/** The region behaviour that marks landing hazards for parachutists. */

import { HAZARD_TYPE } from "../core/ids.mjs";

export const HAZARDS = ["buildings", "trees", "shrubs"];

function hazardSchema() {
  const choices = Object.fromEntries(HAZARDS.map((kind) => [kind, `HARDLANDING.Hazard.${kind}`]));
  return { kind: new foundry.data.fields.StringField({ required: true, blank: false, initial: "trees", choices }) };
}

/** @extends {foundry.data.regionBehaviors.RegionBehaviorType<ReturnType<typeof hazardSchema>>} */
export class HazardBehavior extends foundry.data.regionBehaviors.RegionBehaviorType {
  /** @override */
  static LOCALIZATION_PREFIXES = ["HARDLANDING.Hazard"];

  /** @override */
  static defineSchema() {
    return hazardSchema();
  }
}

export function registerHazardBehavior() {
  CONFIG.RegionBehavior.dataModels[HAZARD_TYPE] = HazardBehavior;
  CONFIG.RegionBehavior.typeIcons[HAZARD_TYPE] = "fa-solid fa-tree";
}
