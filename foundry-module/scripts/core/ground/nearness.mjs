/** What lies near a point, and where there is room. */

import { gap } from "./contact.mjs";
import { covers } from "./ground.mjs";

/** @import { Box, GroundArea, Point } from "./types" */

/** @type {(point: Point, a: Point, b: Point) => number} */
function distanceToSegment(point, a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(point.x - a.x - share * dx, point.y - a.y - share * dy);
}

/**
 * @param {GroundArea} area
 * @param {Point} point
 * @param {number} pixels
 */
export function isWithin(area, point, pixels) {
  const isNearEdge = (/** @type {number[]} */ outline) => {
    const corner = (/** @type {number} */ at) => ({
      x: outline[at % outline.length],
      y: outline[(at + 1) % outline.length],
    });
    return outline.some((_, at) => at % 2 === 0 && distanceToSegment(point, corner(at), corner(at + 2)) <= pixels);
  };
  return covers(area, point) || area.outlines.some(isNearEdge);
}

/** @type {(a: Box, b: Box, space: number) => boolean} Whether two tokens would be in one space. */
export const crowds = (a, b, space) => gap(a, b) < -space / 3;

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
