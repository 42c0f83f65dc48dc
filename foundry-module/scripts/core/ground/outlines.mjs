/** Walks along an area's outline. */

/** @import { GroundArea, Point } from "./types" */

/**
 * A piece of an outline. `outward` has length 1, and points out of the area.
 * @typedef {{ from: Point, to: Point, middle: Point, length: number, outward: Point }} Stretch
 */

/** @type {(point: Point, direction: Point, pixels: number) => Point} */
export const offset = ({ x, y }, direction, pixels) => ({ x: x + direction.x * pixels, y: y + direction.y * pixels });

/** @type {(a: Point, b: Point) => number} */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(outline: number[]) => Point[]} */
export const cornersOf = (outline) =>
  Array.from({ length: outline.length / 2 }, (_, index) => ({ x: outline[2 * index], y: outline[2 * index + 1] }));

/**
 * An area's sides, cut into pieces.
 * @param {GroundArea} area
 * @param {number} longest In pixels.
 * @returns {Stretch[]}
 */
export function stretchesOf(area, longest) {
  return area.outlines.map(cornersOf).flatMap((corners) =>
    corners.flatMap((start, index) => {
      const end = corners[(index + 1) % corners.length];
      const whole = apart(start, end);
      const count = Math.ceil(whole / longest);
      const length = whole / count;
      const heading = { x: (end.x - start.x) / whole, y: (end.y - start.y) / whole };
      const left = { x: heading.y, y: -heading.x };
      return Array.from({ length: count }, (_, piece) => {
        const from = offset(start, heading, piece * length);
        const middle = offset(from, heading, length / 2);
        const outward = area.contains(offset(middle, left, 1)) ? { x: -left.x, y: -left.y } : left;
        return { from, to: offset(from, heading, length), middle, length, outward };
      });
    }),
  );
}
