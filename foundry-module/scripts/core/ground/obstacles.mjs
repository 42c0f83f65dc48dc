/** What stands in a token's way: walls, the map's edge, creatures, and the rock in front of a large token. */

import { distanceBetween, middleOf } from "./contact.mjs";
import { floorAt, groundUnder, inBounds, isStep, laddersAt, onFloor, standsOn } from "./ground.mjs";
import { apart, offset } from "./outlines.mjs";

/** @import { Body, Floor, Place, Point, Sample, Terrain } from "./types" */

/** @type {(sample: Sample) => number} About how many spaces wide a token is. */
export const widthInSpaces = ({ points }) => Math.round(Math.sqrt(points.length));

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
 * The top of a cliff that a large token walks into with its whole front. With fewer spaces blocked, the token may
 * overlap the cliff or squeeze through a cleft. Undefined near a slope or a ladder, which is a way up.
 * @param {Terrain} terrain
 * @param {Sample} from At the token's height.
 * @param {Sample} to
 * @returns {Floor | undefined}
 */
export function faceAhead(terrain, from, to) {
  if (to.points.length === 1) return undefined;
  const { elevation, level } = from;
  const floorsUnder = (/** @type {Sample} */ { points }) =>
    points.map((point) => floorAt(terrain, point, elevation, level));
  const isRock = (/** @type {Floor | null | undefined} */ floor) =>
    !!floor && floor.height > elevation && !isStep(terrain, floor.height - elevation);
  const before = floorsUnder(from);
  const met = floorsUnder(to).flatMap((floor, index) =>
    floor && isRock(floor) && !isRock(before[index]) ? floor : [],
  );
  const hasWayUp =
    [...before, ...met].some((floor) => floor?.slope) ||
    laddersAt(terrain, [...from.points, ...to.points], elevation).length > 0;
  return met.length >= widthInSpaces(to) && !hasWayUp ? met[0] : undefined;
}

/**
 * The first place on top of a cliff that supports a token, straight on from its step. A narrow ridge may have none.
 * @type {(terrain: Terrain, from: Sample, to: Sample, face: Floor) => Place | undefined}
 */
export function placeOnTop(terrain, from, to, face) {
  const heading = { x: to.x - from.x, y: to.y - from.y };
  const steps = Math.ceil((widthInSpaces(to) * terrain.pixels) / (apart(from, to) || terrain.pixels));
  const holds = (/** @type {number} */ count) => {
    const points = to.points.map((point) => offset(point, heading, count));
    return standsOn(terrain, groundUnder(terrain, points, face.height, to.level), face.height);
  };
  const further = Array.from({ length: steps }, (_, count) => count).find(holds);
  return further === undefined ? undefined : onFloor({ ...to, ...offset(to, heading, further) }, face);
}

/**
 * Whether two bodies would be in each other's space.
 * @param {Pick<Terrain, "pixels" | "space">} terrain
 * @param {Body} one
 * @param {Body} other
 * @param {number} allowance By how many pixels their boxes may overlap. Boxes on neighbouring hexes overlap.
 */
export function overlap({ space }, one, other, allowance) {
  const slack = space / 10;
  const sharesHeight =
    one.elevation < other.elevation + other.tall - slack && other.elevation < one.elevation + one.tall - slack;
  return sharesHeight && distanceBetween(one, other) < -allowance;
}

/** @type {(terrain: Terrain, crowd: import("./types").Crowd, place: Place) => Body | undefined} */
export function creatureAt(terrain, { body, others, allowance }, { x, y, elevation }) {
  const there = { ...body, x, y, elevation };
  return others.find((other) => overlap(terrain, there, other, allowance));
}
