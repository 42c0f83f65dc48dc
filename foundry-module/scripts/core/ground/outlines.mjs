/** Lines, and the outlines of areas. An outline is a flat list of x and y. */

/** @import { Box, GroundArea, Line, Point } from "./types" */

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

/** @param {number[]} points */
export function boundsOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.filter((_, index) => index % 2 === axis));
  const [x, y] = [xs, ys].map((values) => values.reduce((least, value) => Math.min(least, value), Infinity));
  const [right, bottom] = [xs, ys].map((values) => values.reduce((most, value) => Math.max(most, value), -Infinity));
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * The area of an outline. A hole winds the other way, so its area has the opposite sign.
 * @param {number[]} points
 */
export function signedArea(points) {
  let twice = 0;
  for (let index = 0; index < points.length; index += 2) {
    const next = (index + 2) % points.length;
    twice += points[index] * points[next + 1] - points[next] * points[index + 1];
  }
  return twice / 2;
}

/** @type {(outline: number[], point: Point) => boolean} */
export function encloses(outline, { x, y }) {
  const crossings = sidesOf([outline]).filter(
    ({ from, to }) => from.y > y !== to.y > y && x < from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y),
  );
  return crossings.length % 2 === 1;
}

/** @type {(outlines: number[][]) => Line[]} */
export const sidesOf = (outlines) =>
  outlines
    .map(cornersOf)
    .flatMap((corners) => corners.map((from, index) => ({ from, to: corners[(index + 1) % corners.length] })));

/**
 * The footprint of a polygon that does not come from a region.
 * @type {(outline: number[], holes?: number[][]) => Pick<GroundArea, "bounds" | "contains" | "outlines" | "size">}
 */
export const footprintOf = (outline, holes = []) => ({
  bounds: boundsOf(outline),
  outlines: [outline, ...holes],
  size: holes.reduce((size, hole) => size - Math.abs(signedArea(hole)), Math.abs(signedArea(outline))),
  contains: (point) => encloses(outline, point) && !holes.some((hole) => encloses(hole, point)),
});

/** @type {(line: Line, share: number) => Point} */
export const pointOn = ({ from, to }, share) => offset(from, { x: to.x - from.x, y: to.y - from.y }, share);

/** @type {(line: Line, point: Point) => Point} */
export function nearestOn(line, point) {
  const { from, to } = line;
  const along =
    ((point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y)) / (apart(from, to) ** 2 || 1);
  return pointOn(line, Math.min(1, Math.max(0, along)));
}

/** @type {(line: Line, margin?: number) => Box} */
export const boxAround = ({ from, to }, margin = 0) => ({
  x: Math.min(from.x, to.x) - margin,
  y: Math.min(from.y, to.y) - margin,
  width: Math.abs(from.x - to.x) + 2 * margin,
  height: Math.abs(from.y - to.y) + 2 * margin,
});

/** @type {(line: Line, pixels: number) => Point[]} A point on each side of a line's middle. */
export function besideLine(line, pixels) {
  const { from, to } = line;
  const length = apart(from, to) || 1;
  const across = { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
  return [pixels, -pixels].map((way) => offset(pointOn(line, 0.5), across, way));
}
