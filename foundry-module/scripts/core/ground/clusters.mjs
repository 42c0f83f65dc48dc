/** Groups lines that touch. A map's trees and boulders are most of its walls, and few of them bound anything else. */

import { Cells } from "./cells.mjs";
import { gap } from "./contact.mjs";
import { inBounds } from "./ground.mjs";
import { boundsOf, boxAround } from "./outlines.mjs";

/** @import { Box, Line, Point } from "./types" */

/**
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
    cells.near(box).filter((other) => gap(box, other.box) <= 0);
  return clustersOf(boxed, touching).filter(mayBound).flat();
}
