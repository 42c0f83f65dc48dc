/** Which tokens touch. */

/** @import { Box, Point } from "./types" */

// The other token must lie within about 45 degrees of straight ahead.
const AHEAD = 0.7;

/** @param {Box} box */
export const centre = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/**
 * The space between two boxes, in pixels: negative by how far they overlap.
 * @param {Box} a
 * @param {Box} b
 */
export function distanceBetween(a, b) {
  const across = Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
  return Math.max(across, a.y - b.y - b.height, b.y - a.y - a.height);
}

/**
 * How directly a moving token has run into another token: 1 is head on, and 0 is a miss.
 * @param {Box} mover
 * @param {Point} heading
 * @param {Box} other
 * @param {number} gridSize
 */
export function impact(mover, heading, other, gridSize) {
  const between = distanceBetween(mover, other);
  if (between > gridSize / 4) return 0;
  if (between < -gridSize / 2) return 1;
  const from = centre(mover);
  // Aim at the other's nearest space, so that the flank of a huge creature counts as ahead.
  const nearest = (/** @type {number} */ value, /** @type {number} */ low, /** @type {number} */ span) =>
    Math.min(Math.max(value, low + Math.min(gridSize, span) / 2), low + span - Math.min(gridSize, span) / 2);
  const towards = {
    x: nearest(from.x, other.x, other.width) - from.x,
    y: nearest(from.y, other.y, other.height) - from.y,
  };
  const lengths = Math.hypot(towards.x, towards.y) * Math.hypot(heading.x, heading.y);
  const cosine = (towards.x * heading.x + towards.y * heading.y) / lengths;
  return cosine >= AHEAD ? cosine : 0;
}

/** @type {(points: Point[]) => Point} The middle of a token's spaces. */
export const middleOf = (points) => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});
