/** Groups lines that touch. Most of a map's walls are trees and boulders, which seldom bound an area. */

import { Cells } from "./cells.mjs";
import { distanceBetween } from "./contact.mjs";
import { inBounds } from "./ground.mjs";
import { boundsOf, boxAround } from "./outlines.mjs";

/** @import { Box, Line, Point } from "./types" */

/** In spaces. */
const WIDEST_TREE = 3;

/**
 * Splits lines into connected groups.
 * @template {Line} T
 * @param {T[]} lines
 * @param {(line: T) => T[]} touching
 * @returns {T[][]}
 */
export function clustersOf(lines, touching) {
  const seen = new Set();
  return lines.flatMap((first) => {
    if (seen.has(first)) return [];
    const cluster = new Set([first]);
    for (const line of cluster) {
      seen.add(line);
      for (const next of touching(line)) cluster.add(next);
    }
    return [[...cluster]];
  });
}

/** @param {Line[]} lines */
export const boundsOfLines = (lines) => boundsOf(lines.flatMap(({ from, to }) => [from.x, from.y, to.x, to.y]));

/**
 * A map key for a corner. Walls that were drawn end to end have the same key where they meet.
 * @param {Point} point
 */
export const cornerKey = ({ x, y }) => `${Math.round(x)} ${Math.round(y)}`;

/**
 * @template {Line} T
 * @param {T[]} lines
 * @returns {(point: Point) => T[]} Gives the lines that end at a point.
 */
export function linesByEnd(lines) {
  const ends = Map.groupBy(
    lines.flatMap((line) => [line.from, line.to].map((point) => ({ line, point }))),
    ({ point }) => cornerKey(point),
  );
  return (point) => ends.get(cornerKey(point))?.map(({ line }) => line) ?? [];
}

/**
 * Whether a cluster is a small closed ring, as a tree or a boulder is drawn.
 * @type {(cluster: Line[], linesAt: (point: Point) => Line[], pixels: number) => boolean}
 */
export function isTree(cluster, linesAt, pixels) {
  const { width, height } = boundsOfLines(cluster);
  const isClosed = cluster.every(({ from, to }) => linesAt(from).length > 1 && linesAt(to).length > 1);
  return isClosed && Math.max(width, height) <= WIDEST_TREE * pixels;
}

/**
 * Removes the trees from a list of lines. A ring around `point` is kept, because it may be a small pit.
 * @type {(lines: Line[], point: Point, pixels: number) => Line[]}
 */
export function withoutTrees(lines, point, pixels) {
  const linesAt = linesByEnd(lines);
  return clustersOf(lines, ({ from, to }) => [...linesAt(from), ...linesAt(to)])
    .filter((cluster) => !isTree(cluster, linesAt, pixels) || inBounds({ bounds: boundsOfLines(cluster) }, point))
    .flat();
}

/**
 * Leaves out each cluster that neither lies around a point nor reaches the map's border.
 * @type {(lines: Line[], point: Point, map: Box, thickness: number) => Line[]}
 */
export function linesThatMayBound(lines, point, map, thickness) {
  // A thickened line's corners stick out further than its sides.
  const margin = thickness * Math.SQRT2 + 1;
  const boxed = lines.map((line) => ({ ...line, box: boxAround(line, margin) }));
  const cells = new Cells(boxed, ({ box }) => box);
  const mayBound = (/** @type {Line[]} */ cluster) => {
    const { x, y, width, height } = boundsOfLines(cluster);
    const corners = [
      { x: x - margin, y: y - margin },
      { x: x + width + margin, y: y + height + margin },
    ];
    const isAround = inBounds({ bounds: { x, y, width, height } }, point);
    return isAround || !corners.every((corner) => inBounds({ bounds: map }, corner));
  };
  const touching = (/** @type {typeof boxed[number]} */ { box }) =>
    cells.near(box).filter((other) => distanceBetween(box, other.box) <= 0);
  return clustersOf(boxed, touching).filter(mayBound).flat();
}
