/** Where a climber has something to hold on to. */

import { floorAt, laddersAt } from "./ground.mjs";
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
