/** A ledge that a door leads into is a building. Whoever is in it, or comes through the door, stays on the floor. */

import { middleOf } from "./contact.mjs";
import { areaOf, isInside, isStep } from "./ground.mjs";
import { sideOf } from "./obstacles.mjs";
import { apart, offset } from "./outlines.mjs";
import { reliefOf } from "./relief.mjs";

/** @import { Floor, GroundArea, Sample, Terrain } from "./types" */

/** In spaces: how far from a region's border a door into it may be drawn. */
const DOOR_FROM_BORDER = 0.75;

/** @type {(terrain: Terrain, solid: GroundArea) => boolean} */
export const isBuilding = (terrain, solid) =>
  !solid.slope &&
  terrain.walls.hasDoorInto(solid, terrain.pixels / 2) &&
  !isStep(terrain, Math.max(0, reliefOf(terrain, solid)));

/** @type {(terrain: Terrain, ground: Floor | null, height: number) => GroundArea | undefined} The one that a token is in. */
export function buildingAround(terrain, ground, height) {
  const area = ground && isInside(terrain, ground, height) ? areaOf(terrain, ground) : undefined;
  return area && isBuilding(terrain, area) ? area : undefined;
}

/**
 * Whether a step goes through a door. A door is seldom drawn just on a region's border, so the step is lengthened.
 * @param {Terrain} terrain
 * @param {Sample} from At the token's height.
 * @param {Sample} to
 */
export function passesDoor({ walls, pixels }, from, to) {
  const start = middleOf(from.points);
  const end = middleOf(to.points);
  const length = apart(start, end) || 1;
  const heading = { x: (end.x - start.x) / length, y: (end.y - start.y) / length };
  const extra = Math.max(0, DOOR_FROM_BORDER * pixels - length / 2) + ((sideOf(from) - 1) * pixels) / 2;
  return walls.hasDoor(offset(start, heading, -extra), offset(end, heading, extra), from);
}
