/** Reads a region's kind of ground, and gives the region a matching name and colour. */

import { colorOf, KIND_NAMES, kindOfGround } from "../core/ground/kinds.mjs";
import { reliefOf } from "../core/ground/relief.mjs";
import { flagsOf } from "./flags.mjs";
import { GroundBehavior, groundBehaviorOf } from "./ground-behavior.mjs";
import { groundArea } from "./region-areas.mjs";
import { terrainOf } from "./terrain.mjs";
import { length, t } from "./words.mjs";

/** @import { GroundKind } from "../core/ground/kinds.mjs" */

/** The behaviour flag that holds the kind that the GM picked. */
export const PICKED_KIND = "kind";

/**
 * A region's ground and its kind, even if the ground is switched off.
 * @param {RegionDocument | undefined} region
 */
export function groundOf(region) {
  const behavior = groundBehaviorOf(region);
  if (!region?.parent || !(behavior?.system instanceof GroundBehavior)) return undefined;
  const { system, disabled: isOff } = behavior;
  const relief = reliefOf(terrainOf(region.parent), groundArea(region, system.height));
  const picked = flagsOf(behavior)[PICKED_KIND];
  return { system, isOff, relief, picked, kind: kindOfGround(system, { relief, isOff, picked }) };
}

/**
 * The name and colour for ground of a kind. The name of stairs or a ladder has heights only if the GM typed both, since
 * blank ends follow the adjacent ground.
 * @param {Scene} scene
 * @param {GroundKind} kind
 * @param {{ height: number, low?: number | null, high?: number | null }} fields
 */
export function looksOf({ grid }, kind, { height, low, high }) {
  const label = t(`GroundKind.${kind}.name`);
  const color = colorOf(kind, height / grid.distance);
  if (kind !== "stairs" && kind !== "ladder")
    return { name: t("Draw.flatName", { kind: label, elevation: length(height, grid.units) }), color };
  if (low == null || high == null) return { name: label, color };
  return { name: t("Draw.risingName", { kind: label, low: length(low, ""), high: length(high, grid.units) }), color };
}

/**
 * Whether a region's name is Foundry's default, or a generated name: a kind followed only by figures and units.
 * @param {RegionDocument} region
 */
export function hasStockName({ name, parent }) {
  if (/^Region( \(\d+\))?$/.test(name)) return true;
  /** @type {(text: string) => string[]} */
  const wordsIn = (text) => text.match(/\p{L}+/gu) ?? [];
  const blanks = { kind: "", elevation: "", low: "", high: "" };
  const filling = wordsIn([t("Draw.flatName", blanks), t("Draw.risingName", blanks), parent?.grid.units].join(" "));
  return KIND_NAMES.map((kind) => t(`GroundKind.${kind}.name`)).some((label) => {
    const rest = name.slice(label.length);
    const isKindAlone = !rest && [t("GroundKind.stairs.name"), t("GroundKind.ladder.name")].includes(label);
    const hasFigures =
      /\d/.test(rest) && wordsIn(rest).length > 0 && wordsIn(rest).every((word) => filling.includes(word));
    return name.startsWith(label) && (isKindAlone || hasFigures);
  });
}

/**
 * Updates a region's name and colour to match its ground, unless the GM has named the region.
 * @type {(region: RegionDocument, options: object, isNew?: boolean) => Promise<void>}
 */
export async function updateLooks(region, options, isNew = false) {
  const ground = groundOf(region);
  if (!ground || !region.parent || !(isNew || hasStockName(region))) return;
  const looks = looksOf(region.parent, ground.kind, ground.system);
  if (looks.name !== region.name) await region.update(looks, options);
}
