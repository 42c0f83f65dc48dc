/** What stands in a token's way, besides the ground: walls, the map's edge and creatures. */

import { gap, middleOf } from "./contact.mjs";
import { inBounds } from "./ground.mjs";
import { apart, offset } from "./outlines.mjs";

/** @import { Body, Place, Point, Sample, Terrain } from "./types" */

/**
 * Whether any of a token's spaces, or its middle, would meet a wall. The edge of the map counts as a wall.
 * @param {Terrain} terrain
 * @param {Sample} from At the token's height.
 * @param {Sample} to
 */
export function meetsWall({ walls, map }, from, to) {
  const isOnMap = (/** @type {Point} */ point) => inBounds({ bounds: map }, point);
  /** @type {(a: Point, b: Point | undefined) => boolean} */
  const isBarred = (a, b) => !!b && (walls.block(a, b, from) || (isOnMap(a) && !isOnMap(b)));
  if (from.points.some((point, index) => isBarred(point, to.points[index]))) return true;
  return from.points.length > 1 && walls.block(middleOf(from.points), middleOf(to.points), from);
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
  const extra = Math.max(pixels / 2, (Math.sqrt(from.points.length) * pixels) / 2);
  return walls.hasDoor(offset(start, heading, -extra), offset(end, heading, extra), from);
}

/**
 * Whether two bodies would be in each other's space.
 * @param {Pick<Terrain, "pixels" | "space">} terrain
 * @param {Body} one
 * @param {Body} other
 * @param {number} allowance By how many pixels their boxes may overlap. Those of neighbouring hexes do.
 */
export function overlap({ space }, one, other, allowance) {
  const slack = space / 10;
  const sharesHeight =
    one.elevation < other.elevation + other.tall - slack && other.elevation < one.elevation + one.tall - slack;
  return sharesHeight && gap(one, other) < -allowance;
}

/** @type {(terrain: Terrain, crowd: import("./types").Crowd, place: Place) => Body | undefined} */
export function creatureAt(terrain, { body, others, allowance }, { x, y, elevation }) {
  const there = { ...body, x, y, elevation };
  return others.find((other) => overlap(terrain, there, other, allowance));
}
