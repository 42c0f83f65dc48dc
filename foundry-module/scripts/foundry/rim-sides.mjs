/** Finds the parts of a rim that may face higher ground. Such ground is still at 0 until the GM fills it. */

import { clustersOf, linesByEnd } from "../core/ground/clusters.mjs";
import { covers, floorsAt } from "../core/ground/ground.mjs";
import { besideLine, footprintOf } from "../core/ground/outlines.mjs";
import { pointIn } from "../core/ground/relief.mjs";
import { drawnWalls } from "./rim-walls.mjs";
import { terrainOf } from "./terrain.mjs";
import { outlineAround } from "./walled-areas.mjs";

/** @import { RimWall } from "../core/ground/rims.mjs" */
/** @import { GroundArea, Point } from "../core/ground/types" */

/** In spaces: how far beyond a wall the ground is looked at. */
const BEYOND = 0.75;

/**
 * The sides of a rim whose neighbour may be higher. An area with one neighbour is taken to stand above that neighbour.
 * With several, as on a terrace, there is no telling which neighbours are lower.
 * @param {Scene} scene
 * @param {GroundArea} area
 * @param {RimWall[]} rim
 * @returns {RimWall[][]} The walls towards each neighbour that is walled in and has no ground.
 */
export function sidesInDoubt(scene, area, rim) {
  const terrain = terrainOf(scene);
  const walls = drawnWalls(scene, area.levels);
  const stretches = stretchesBetweenForks(rim, walls);
  if (stretches.length < 2) return [];
  /** @type {Map<ReturnType<typeof footprintOf>, RimWall[]>} */
  const sides = new Map();
  const neighbourAt = (/** @type {Point} */ point) => {
    if (floorsAt(terrain, point, area.levels[0]).some(({ id }) => id)) return undefined;
    const known = [...sides.keys()].find((each) => covers(each, point));
    const outline = known ? undefined : outlineAround(walls, point, terrain);
    const neighbour = known ?? (outline && footprintOf(outline));
    // A neighbour that surrounds the area is the ground that the area stands on, so it is not in doubt.
    return neighbour && !covers(neighbour, pointIn(area)) ? neighbour : undefined;
  };
  for (const stretch of stretches) {
    const [middle] = stretch[Math.floor(stretch.length / 2)].parts;
    const beyond = besideLine(middle, BEYOND * terrain.pixels).find((point) => !covers(area, point));
    const neighbour = beyond && neighbourAt(beyond);
    if (neighbour) sides.set(neighbour, [...(sides.get(neighbour) ?? []), ...stretch]);
  }
  const [first] = sides.values();
  return first?.length === rim.length ? [] : [...sides.values()];
}

/**
 * Splits a rim wherever another wall joins it. The neighbouring area can change only at those corners.
 * @type {(rim: RimWall[], walls: RimWall["wall"][]) => RimWall[][]}
 */
function stretchesBetweenForks(rim, walls) {
  const wallsAt = linesByEnd(walls);
  const byId = new Map(rim.map((each) => [each.wall.id, each]));
  const onwardFrom = (/** @type {Point} */ corner) => {
    const meeting = wallsAt(corner);
    return meeting.length === 2 ? meeting.filter(({ id }) => byId.has(id)) : [];
  };
  const own = walls.filter(({ id }) => byId.has(id));
  const stretches = clustersOf(own, ({ from, to }) => [from, to].flatMap(onwardFrom));
  return stretches.map((stretch) => stretch.flatMap(({ id }) => byId.get(id) ?? []));
}
