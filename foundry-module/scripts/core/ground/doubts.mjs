/** The reasons why a drop may be no fall, so that the GM is asked. */

import {
  areaOf,
  groundUnder,
  inBounds,
  isOnCover,
  isUnclearSlope,
  overheadsAt,
  standsOn,
  tolerance,
} from "./ground.mjs";
import { stairsAhead, stairsAt } from "./stairs.mjs";

/** @import { Doubt, Drop, Floor, Mover, Sample, Terrain } from "./types" */

const ABSURD_SPACES = 1000;

/**
 * The reason to ask the GM about a drop that has no floor or is absurdly deep.
 * @param {Terrain} terrain
 * @param {Drop} drop
 * @returns {Doubt | undefined}
 */
export function doubtOfDepth(terrain, { start, floor }) {
  if (!floor) return "bottomless";
  return start.elevation - floor.height > ABSURD_SPACES * terrain.space ? "absurd" : undefined;
}

/**
 * The reason to ask the GM about a drop, or undefined if the drop is certainly a fall.
 * @param {Terrain} terrain
 * @param {Mover} mover
 * @param {Drop} drop
 * @param {{ from: Sample, to: Sample }} step The step that left the ground.
 * @returns {Doubt | undefined}
 */
export function doubtOfDrop(terrain, mover, drop, { from, to }) {
  const doubt = doubtOfDepth(terrain, drop);
  if (doubt || !drop.floor) return doubt;
  // GMs park tokens beside the map.
  if (!to.points.some((point) => inBounds({ bounds: terrain.map }, point))) return "offMap";
  if (isOnCover(terrain, drop.floor, drop.start.elevation)) return undefined;
  if (to.gait === "climb") return "letGo";
  // The map may be under water.
  if (to.gait === "within") return "swimming";
  const top = drop.start.elevation;
  const bottom = drop.floor.height;
  const left = groundUnder(terrain, from.points, top, from.level);
  if ([left, drop.floor].some((floor) => isUnclearSlope(terrain, floor) && spans(terrain, floor, top, bottom)))
    return "slope";
  const isByStairs = (mover.forced ? [to] : [from, to]).some((where) => stairsAt(terrain, where, bottom, top).length);
  if (isByStairs || (!mover.forced && stairsAhead(terrain, from, to, { bottom, top }).length)) return "stairs";
  // A GM who ends a drag beneath a bridge most likely meant to put the token on the bridge.
  const overheads = mover.gm ? to.points.flatMap((point) => overheadsAt(terrain, point)) : [];
  const missedBridge = overheads.some(({ bridge, reach, height }) => bridge && !reach && height > top);
  return missedBridge || leavesHouseForYard(terrain, drop.floor, top, to) ? "unsure" : undefined;
}

/**
 * Whether a token has stepped outside a ground floor that is drawn only over a cellar. The yard then has no floor
 * drawn, but is not a hole.
 * @param {Terrain} terrain
 * @param {Floor} floor
 * @param {number} top
 * @param {Sample} sample
 */
function leavesHouseForYard(terrain, floor, top, sample) {
  if (!floor.assumed || Math.abs(top) > tolerance(terrain)) return false;
  const groundFloors = terrain.overheads.filter((area) => standsOn(terrain, area, top));
  return !groundFloors.some((area) => sample.points.some((point) => inBounds(area, point)));
}

/**
 * Whether a slope reaches both heights, give or take a space.
 * @type {(terrain: Terrain, slope: Floor | null, top: number, bottom: number) => boolean}
 */
function spans(terrain, slope, top, bottom) {
  const reach = slope && areaOf(terrain, slope)?.reach;
  return !!reach && reach.bottom - terrain.space <= bottom && top <= reach.top + terrain.space;
}
