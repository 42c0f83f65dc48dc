/** Where a token can climb, and the DC of the climb. */

import { floorAt, groundUnder, isStep, laddersAt } from "./ground.mjs";
import { neighboursOf } from "./nearness.mjs";

/** @import { Sample, Terrain } from "./types" */

/**
 * Whether a token in the air is on a ladder, or beside a wall or ground that comes up to about its height.
 * @param {Terrain} terrain
 * @param {Pick<Sample, "points" | "elevation" | "level">} sample
 */
export function canClimbAt(terrain, { points, elevation, level }) {
  const hasGrip = (/** @type {import("./types").Point} */ point) =>
    neighboursOf(point, terrain.pixels).some(
      (next) =>
        (floorAt(terrain, next, elevation + terrain.space, level)?.height ?? -Infinity) >= elevation - terrain.space ||
        terrain.walls.block(point, next, { elevation, level }),
    );
  return laddersAt(terrain, points, elevation).length > 0 || points.some(hasGrip);
}

/**
 * The DC to climb between two heights in one space. Uses the pit's DC in a pit, or else that of the adjacent cliff.
 * @param {Terrain} terrain
 * @param {Pick<Sample, "points" | "elevation" | "level">} low
 * @param {number} high
 */
export function climbDcAt(terrain, { points, elevation, level }, high) {
  const foot = groundUnder(terrain, points, elevation, level);
  if (!foot || laddersAt(terrain, points, elevation).length) return undefined;
  const sides = points
    .flatMap((point) => neighboursOf(point, terrain.pixels))
    .flatMap((next) => floorAt(terrain, next, Infinity, level) ?? [])
    .filter(({ height }) => height >= high && !isStep(terrain, height - foot.height));
  if (!sides.length) return undefined;
  // Among several terraces, use the lowest that reaches `high`: the token is climbing onto that terrace.
  const top = Math.min(...sides.map(({ height }) => height));
  const own = sides.find(({ height, climbDc }) => height === top && climbDc !== undefined)?.climbDc;
  return (foot.sunken ? foot.climbDc : undefined) ?? own;
}
