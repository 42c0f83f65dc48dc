/** The height of an area at each point. */

import { middleOf } from "./contact.mjs";

/** @import { GroundArea, Incline, Point } from "./types" */

const HALVINGS = 8;

/**
 * How far a point lies along a direction, in pixels.
 * @type {(direction: Point, point: Point) => number}
 */
export const along = (direction, { x, y }) => direction.x * x + direction.y * y;

/** @type {(incline: Incline, point: Point) => number} */
function heightOn({ low, high, uphill, foot, length, precision }, point) {
  const share = Math.min(1, Math.max(0, (along(uphill, point) - foot) / length));
  const rise = Math.round(((high - low) * share) / precision) * precision;
  return Math.round((low + rise) * 1e6) / 1e6;
}

/** @type {(area: GroundArea, point: Point) => number} */
export const heightAt = (area, point) => (area.incline ? heightOn(area.incline, point) : area.height);

/**
 * An area's height where the straight line from `inside` to `outside` leaves the area.
 * @param {GroundArea} area
 * @param {Point} inside
 * @param {Point} outside
 * @param {(point: Point) => boolean} isOnArea Whether the area is a floor there. A smaller region may cover it.
 */
export function heightAtBorder(area, inside, outside, isOnArea) {
  let near = inside;
  let far = outside;
  // A slope may pass under or over the other floor, and then meets it halfway, if at all.
  if (isOnArea(far)) return heightAt(area, middleOf([near, far]));
  for (let count = 0; count < HALVINGS; count++) {
    const middle = middleOf([near, far]);
    if (isOnArea(middle)) near = middle;
    else far = middle;
  }
  return heightAt(area, near);
}
