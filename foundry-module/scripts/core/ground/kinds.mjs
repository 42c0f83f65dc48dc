/** The kinds of ground that a GM picks from. Each kind is a preset for the ground's fields. */

/** @typedef {keyof typeof GROUND_KINDS} GroundKind */
/** @typedef {"depth" | "extra" | "eachRound" | "saveDc" | "climbDc" | "hidden" | "resets" | "closed" | "ends"} KindRow */

/**
 * @typedef {object} Recipe
 * @property {"above" | "below" | "level" | "joined"} lies How its height compares with the ground around it.
 * @property {string} color
 * @property {KindRow[]} rows What its form asks besides a height.
 * @property {{ overhead?: true, slope?: true, ladder?: true, hidden?: true, surface?: "water" | "spikes" }} fields
 * @property {{ field: "extra" | "eachRound", of: string }} [damage] Where the rule set's `ground_damage` goes.
 */

/** @satisfies {Record<string, Recipe>} */
export const GROUND_KINDS = {
  ledge: { lies: "above", color: "#b08d57", rows: [], fields: {} },
  roof: { lies: "above", color: "#c4577f", rows: [], fields: { overhead: true } },
  pit: { lies: "below", color: "#4a4458", rows: [], fields: {} },
  bridge: { lies: "above", color: "#e3c53c", rows: [], fields: { overhead: true } },
  stairs: { lies: "joined", color: "#5fc4b0", rows: ["ends"], fields: { slope: true } },
  ladder: { lies: "joined", color: "#8fd14f", rows: [], fields: { ladder: true } },
  water: { lies: "level", color: "#3f8fd6", rows: ["depth"], fields: { surface: "water" } },
  lava: {
    lies: "level",
    color: "#f0501e",
    rows: ["eachRound"],
    fields: {},
    damage: { field: "eachRound", of: "lava" },
  },
  spikedPit: {
    lies: "below",
    color: "#8e2a2a",
    rows: ["extra"],
    fields: { surface: "spikes" },
    damage: { field: "extra", of: "spikes" },
  },
  hiddenPit: {
    lies: "below",
    color: "#8a56c9",
    rows: ["hidden", "resets", "extra", "saveDc"],
    fields: { hidden: true },
  },
  trapdoor: { lies: "below", color: "#5663c9", rows: ["closed", "extra", "saveDc"], fields: {} },
};

export const KIND_NAMES = /** @type {GroundKind[]} */ (Object.keys(GROUND_KINDS));

/** @type {(kind: GroundKind) => Recipe} */
export const recipeOf = (kind) => GROUND_KINDS[kind];

/**
 * The kind that a piece of ground is now. The fields decide, since they may have been edited elsewhere. The GM's pick
 * settles ambiguous cases, such as roof or bridge, or a trap that has been sprung.
 * @param {{ overhead: boolean, slope: boolean, ladder: boolean, hidden: boolean, resets: boolean } & Record<"surface" | "extra" | "eachRound", string>} fields
 * @param {{ relief: number, isOff: boolean, picked: unknown }} facts
 * @returns {GroundKind}
 */
export function kindOfGround(fields, { relief, isOff, picked }) {
  if (fields.ladder) return "ladder";
  if (fields.slope) return "stairs";
  if (fields.overhead) return picked === "roof" ? "roof" : "bridge";
  const isPit = relief < 0;
  if (isPit && (picked === "trapdoor" || (isOff && !fields.hidden))) return "trapdoor";
  if (isPit && (picked === "hiddenPit" || fields.hidden || fields.resets)) return "hiddenPit";
  if (fields.eachRound && (picked === "lava" || /fire/i.test(fields.eachRound))) return "lava";
  if (fields.surface === "water") return "water";
  if (isPit && (fields.surface === "spikes" || /piercing/i.test(fields.extra))) return "spikedPit";
  return isPit ? "pit" : "ledge";
}

/** In spaces: the height at which a ledge's colour is halfway to white. */
const HALF_PALE = 12;

/**
 * A kind's colour. Higher ledges are paler, so that terraces can be told apart.
 * @type {(kind: GroundKind, spacesUp: number) => string}
 */
export function colorOf(kind, spacesUp) {
  const { color } = GROUND_KINDS[kind];
  const paleness = kind === "ledge" && spacesUp > 0 ? spacesUp / (spacesUp + HALF_PALE) : 0;
  const paler = (/** @type {string} */ hex) => {
    const value = parseInt(hex, 16);
    return Math.round(value + (255 - value) * paleness)
      .toString(16)
      .padStart(2, "0");
  };
  return color.replace(/\w\w/g, paler);
}
