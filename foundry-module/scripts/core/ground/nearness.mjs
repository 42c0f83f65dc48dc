/** What lies near a point, and where there is room. */

import { distanceBetween } from "./contact.mjs";
import { covers } from "./ground.mjs";
import { apart, nearestOn, sidesOf } from "./outlines.mjs";

/** @import { Box, GroundArea, Point } from "./types" */

/**
 * @param {GroundArea} area
 * @param {Point} point
 * @param {number} pixels
 */
export function isWithin(area, point, pixels) {
  return covers(area, point) || sidesOf(area.outlines).some((side) => apart(point, nearestOn(side, point)) <= pixels);
}

/** @type {(a: Box, b: Box, space: number) => boolean} Whether two tokens would be in one space. */
export const crowds = (a, b, space) => distanceBetween(a, b) < -space / 3;

/**
 * The nearest place for a box, in whole spaces from where it is, that passes a test.
 * @param {Point} from
 * @param {number} space In pixels.
 * @param {number} reach In spaces.
 * @param {(point: Point) => boolean} isFit
 */
export function nearestFit(from, space, reach, isFit) {
  for (let ring = 0; ring <= reach; ring++) {
    const steps = Array.from({ length: 2 * ring + 1 }, (_, index) => index - ring);
    const around = steps.flatMap((down) =>
      (Math.abs(down) === ring ? steps : [-ring, ring]).map((across) => ({ across, down })),
    );
    const found = around
      .sort(
        (a, b) => Math.hypot(a.across, a.down) - Math.hypot(b.across, b.down) || Math.abs(a.down) - Math.abs(b.down),
      )
      .map(({ across, down }) => ({ x: from.x + across * space, y: from.y + down * space }))
      .find(isFit);
    if (found) return found;
  }
  return undefined;
}

/** @type {(point: Point, space: number) => Point[]} The eight points that are one space away. */
export const neighboursOf = ({ x, y }, space) =>
  [-space, 0, space].flatMap((across) =>
    [-space, 0, space].flatMap((down) => (across || down ? { x: x + across, y: y + down } : [])),
  );
