/** The Dark Eye 5th edition. Read in Plushtoast/dsa5-foundryVTT 6.1.3; groups and flight are from later single files. */

import { declared } from "./declared.mjs";
import { at } from "./sheet-paths.mjs";

const PACE = { value: 1, unit: "m" };
const AIR_SPEED = "system.status.speed.air";

const base = declared({
  fallRules: "dark-eye",
  // The system's English for the same pace is "Yard".
  units: { schritt: PACE, yard: PACE },
  pools: [{ path: "system.status.wounds.value", min: null }],
  // The system's Burning has levels, and its toggle cannot take one off.
  statuses: { burning: null },
  grounding: ["unconscious", "incapacitated"],
  size: { from: "system.status.size.value", names: { average: "medium", big: "large", giant: "huge" } },
  fly: AIR_SPEED,
  scratch: { type: "creature" },
  unprobed: [AIR_SPEED],
});

/** @type {import("./adapter").Adapter} */
export const dsa5 = {
  ...base,
  // A rider's flag can outlast the ride, so the sheet must agree.
  mountIdOf: ({ actor, flags }) =>
    actor && at(actor, "system.horse.isRiding") ? at(flags, "dsa5.horseTokenId") : undefined,
  // An item that is dropped on the map becomes an NPC with life points, marked as loot.
  isWeightless: (actor) => String(actor.type) === "group" || at(actor, "system.merchant.merchantType") === "loot",
};
