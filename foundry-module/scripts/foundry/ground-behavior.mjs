/** The region behaviour that makes a region ground. It only holds data: moves are swept, not triggered. */

import { SURFACES } from "../core/ground/ground.mjs";
import { GROUND_TYPE } from "../core/ids.mjs";

export const MAX_DC = 200;

/** Options that mark a write, so that the GM is not told about its effect on nested regions. */
export const WITH_NESTED = { hardLandingWithNested: true };

/** @param {RegionDocument | undefined} region */
export const groundBehaviorOf = (region) => region?.behaviors.find(({ type }) => type === GROUND_TYPE);

function groundSchema() {
  const { BooleanField, NumberField, StringField } = foundry.data.fields;
  const choices = Object.fromEntries(SURFACES.map((surface) => [surface, `HARDLANDING.Surface.${surface}`]));
  return {
    height: new NumberField({ required: true, nullable: false, initial: 0 }),
    surface: new StringField({ required: true, blank: true, initial: "", choices }),
    depth: new NumberField({ required: true, nullable: true, initial: null, min: 0 }),
    slope: new BooleanField(),
    low: new NumberField({ required: true, nullable: true, initial: null }),
    high: new NumberField({ required: true, nullable: true, initial: null }),
    uphill: new NumberField({ required: true, nullable: true, initial: null }),
    ladder: new BooleanField(),
    overhead: new BooleanField(),
    extra: new StringField({ required: true, blank: true, initial: "" }),
    eachRound: new StringField({ required: true, blank: true, initial: "" }),
    saveDc: new NumberField({ required: true, nullable: true, initial: null, integer: true, min: 0, max: MAX_DC }),
    climbDc: new NumberField({ required: true, nullable: true, initial: null, integer: true, min: 0, max: MAX_DC }),
    hidden: new BooleanField(),
    resets: new BooleanField(),
  };
}

/** @extends {foundry.data.regionBehaviors.RegionBehaviorType<ReturnType<typeof groundSchema>>} */
export class GroundBehavior extends foundry.data.regionBehaviors.RegionBehaviorType {
  /** @override */
  static LOCALIZATION_PREFIXES = ["HARDLANDING.Ground"];

  /** @override */
  static defineSchema() {
    return groundSchema();
  }
}

export function registerGroundBehavior() {
  CONFIG.RegionBehavior.dataModels[GROUND_TYPE] = GroundBehavior;
  CONFIG.RegionBehavior.typeIcons[GROUND_TYPE] = "fa-solid fa-mountain";
}
