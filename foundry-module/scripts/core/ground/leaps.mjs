/** Finds the gaps on a path, and takes out those that its mover clears. */

import { groundUnder, isInside, isStep, ROUNDING, standsOn, tolerance } from "./ground.mjs";

/** @import { Floor, Gap, Leap, Point, Sample, Terrain } from "./types" */
/** @typedef {(from: Point, to: Point) => number} Ruler In scene units, by the scene's own rule for diagonals. */

/**
 * The first gap on a path: where its floor ends, if higher ground lies further on.
 * @param {Terrain} terrain
 * @param {Sample[]} path
 * @param {Ruler} ruler
 * @param {number} [after] The index of a sample that is past the gaps which are known already.
 * @returns {Gap | undefined}
 */
export function gapOn(terrain, path, ruler, after = 0) {
  const [origin] = path;
  const groundAt = (/** @type {Sample} */ { points }, /** @type {number} */ height) =>
    groundUnder(terrain, points, height, origin.level);
  let floor = groundAt(origin, origin.elevation);
  if (!floor || !standsOn(terrain, floor, origin.elevation)) return undefined;
  const count = path.findIndex((sample) => !isOnFoot(sample, origin));
  const walked = count < 0 ? path : path.slice(0, count);
  let takeOff = 0;
  for (const [index, sample] of walked.entries()) {
    const ground = groundAt(sample, floor.height);
    if (ground && (isStep(terrain, ground.height - floor.height) || ground.slope || floor.slope)) {
      floor = ground;
      if (!sample.passing || sample.between) takeOff = index;
    } else if (isInside(terrain, ground, floor.height)) return undefined;
    else if (index > after) return gapFrom(terrain, walked, ruler, { takeOff, first: index, floor, below: ground });
  }
}

/** @type {(sample: Sample, origin: Sample) => boolean} */
const isOnFoot = ({ gait, elevation, level }, origin) =>
  (gait === "walk" || gait === "jump") && elevation === origin.elevation && level === origin.level;

/**
 * @param {Terrain} terrain
 * @param {Sample[]} path
 * @param {Ruler} ruler
 * @param {{ takeOff: number, first: number, floor: Floor, below: Floor | null }} edge
 * @returns {Gap | undefined}
 */
function gapFrom(terrain, path, ruler, { takeOff, first, floor, below }) {
  const apart = (/** @type {number} */ a, /** @type {number} */ b) => ruler(path[a].points[0], path[b].points[0]);
  let lowest = below?.height ?? -Infinity;
  for (let landing = first + 1; landing < path.length; landing++) {
    const sample = path[landing];
    const ground = groundUnder(terrain, sample.points, floor.height, sample.level);
    // A hidden pit beyond the gap looks like its far side.
    const height = ground?.hidden && !below?.hidden ? floor.height : (ground?.height ?? -Infinity);
    lowest = Math.min(lowest, height);
    if (height === lowest || isStep(terrain, height - lowest) || (sample.passing && !sample.between)) continue;
    const steps = Array.from({ length: takeOff }, (_, index) => apart(index, index + 1));
    // Both ends are on firm ground, so one step of the way between them is not over the gap.
    const step = path[first].passing && path[first].between ? apart(takeOff, first) : terrain.space;
    return {
      ...{ takeOff, landing, width: Math.round((apart(takeOff, landing) - step) * 10) / 10 },
      run: steps.reduce((sum, length) => sum + length, 0),
      isUphill: height > floor.height + tolerance(terrain),
      isSeen: !below?.hidden || path[first].gait === "jump",
    };
  }
}

/** @type {(leap: Leap, run: number) => number} The widest gap that is cleared after a run. */
export const reachOf = ({ standing, running, runUp }, run) => (run + ROUNDING >= runUp ? running : standing);

/**
 * @param {Terrain} terrain
 * @param {Sample[]} path
 * @param {Ruler} ruler
 * @param {Leap} leap
 * @param {number} runBefore How far the mover had run before this path began.
 * @returns {{ path: Sample[], missed?: Gap }} The path without the gaps that are cleared, and the first that is too wide.
 */
export function leapOver(terrain, path, ruler, leap, runBefore) {
  for (let after = 0, gap; (gap = gapOn(terrain, path, ruler, after)); after = gap.takeOff + 1) {
    if (!gap.isSeen) break;
    if (gap.width > reachOf(leap, gap.run + runBefore) + ROUNDING) return { path, missed: gap };
    // The rules for a jump upwards are the GM's to judge, so only one who chose to jump is let across.
    if (gap.isUphill && path[gap.landing].gait !== "jump") break;
    path = path.toSpliced(gap.takeOff + 1, gap.landing - gap.takeOff - 1);
  }
  return { path };
}
