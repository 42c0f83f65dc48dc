/** A ledge with a door in its side is a building. A token inside, or entering by the door, stays on the floor. */

import { middleOf } from "./contact.mjs";
import { areaOf, floorAt, isInside, isStep } from "./ground.mjs";
import { widthInSpaces } from "./obstacles.mjs";
import { apart, offset } from "./outlines.mjs";
import { reliefOf } from "./relief.mjs";

/** @import { Floor, GroundArea, Point, Sample, Terrain } from "./types" */

/** In spaces: how far from a region's border a door into it may be drawn. */
const DOOR_FROM_BORDER = 0.75;

/**
 * Whether a raised solid has a door at its foot. A gate at the top of stairs does not count: it leads onto the ledge.
 * @type {(terrain: Terrain, solid: GroundArea) => boolean}
 */
export function isBuilding(terrain, solid) {
  const isAtFoot = (/** @type {Point} */ doorstep) => {
    const floor = floorAt(terrain, doorstep, -Infinity, solid.levels[0]);
    return !floor || (!floor.slope && !isStep(terrain, solid.height - floor.height));
  };
  return (
    !solid.slope &&
    terrain.walls.doorstepsOf(solid, terrain.pixels / 2).some(isAtFoot) &&
    !isStep(terrain, Math.max(0, reliefOf(terrain, solid)))
  );
}

/**
 * The building that a token is inside, if any.
 * @type {(terrain: Terrain, ground: Floor | null, height: number) => GroundArea | undefined}
 */
export function buildingAround(terrain, ground, height) {
  const area = ground && isInside(terrain, ground, height) ? areaOf(terrain, ground) : undefined;
  return area && isBuilding(terrain, area) ? area : undefined;
}

/**
 * Whether a step goes through a door. Doors are seldom drawn exactly on a region's border, so the step is lengthened.
 * @param {Terrain} terrain
 * @param {Sample} from At the token's height.
 * @param {Sample} to
 */
export function passesDoor({ walls, pixels }, from, to) {
  const start = middleOf(from.points);
  const end = middleOf(to.points);
  const length = apart(start, end) || 1;
  const heading = { x: (end.x - start.x) / length, y: (end.y - start.y) / length };
  const extra = Math.max(0, DOOR_FROM_BORDER * pixels - length / 2) + ((widthInSpaces(from) - 1) * pixels) / 2;
  return walls.hasDoor(offset(start, heading, -extra), offset(end, heading, extra), from);
}
