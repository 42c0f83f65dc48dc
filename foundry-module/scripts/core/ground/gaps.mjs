/** Finds the far bank of a gap, and whether a token's leap reaches it. */

import { groundUnder, isStep, ROUNDING } from "./ground.mjs";

/** @import { Gap, Leap, Ruler, Sample, Terrain } from "./types" */

/**
 * Whether a sample is a waypoint that lies between spaces, such as Foundry's checkpoint on a region's border.
 * @type {(sample: Sample) => boolean}
 */
export const isCheckpoint = ({ passing, between }) => !!passing && !between;

/**
 * The gap that begins after one sample of a path, if the path reaches higher ground again.
 * @param {Terrain} terrain
 * @param {Sample[]} path
 * @param {Ruler} ruler
 * @param {{ takeOff: number, first: number, height: number }} edge `first` is the first sample with no floor.
 * @returns {Gap | undefined}
 */
export function gapAfter(terrain, path, ruler, { takeOff, first, height }) {
  const { elevation, level } = path[takeOff];
  const groundAt = (/** @type {Sample} */ { points }) =>
    groundUnder(terrain, points, height, level)?.height ?? -Infinity;
  const apart = (/** @type {number} */ a, /** @type {number} */ b) => ruler(path[a].points[0], path[b].points[0]);
  const bottom = groundAt(path[first]);
  if (bottom >= height) return undefined;
  for (let landing = first + 1; landing < path.length; landing++) {
    const sample = path[landing];
    const isOnFoot = sample.gait === "walk" || sample.gait === "jump";
    if (!isOnFoot || sample.elevation !== elevation || sample.level !== level) return undefined;
    const bank = groundAt(sample);
    const isBank = bank > bottom && (!isStep(terrain, bank - bottom) || bank >= height);
    if (!isBank || isCheckpoint(sample)) continue;
    const steps = Array.from({ length: takeOff }, (_, index) => apart(index, index + 1));
    // Both ends are on firm ground, so the gap is one step shorter than the distance between them.
    const step = path[first].passing && path[first].between ? apart(takeOff, takeOff + 1) : terrain.space;
    const { x, y } = sample;
    return {
      landing,
      farSide: { x, y, elevation: height, level },
      width: Math.round((apart(takeOff, landing) - step) * 10) / 10,
      run: steps.reduce((sum, length) => sum + length, 0),
      rise: bank - height,
    };
  }
}

/** @type {(leap: Leap, run: number) => number} The widest gap that is cleared after a run. */
export const reachOf = ({ standing, running, runUp }, run) => (run + ROUNDING >= runUp ? running : standing);

/** @type {(terrain: Terrain, leap: Leap, gap: Gap, run: number) => boolean} Whether a check could clear a gap, after a run. */
export const canLongJump = (terrain, { withCheck }, { width, rise }, run) =>
  !!withCheck &&
  width <= withCheck.width + ROUNDING &&
  run + ROUNDING >= withCheck.runUp &&
  isStep(terrain, Math.abs(rise));
