/** Whether walls stand between two points. */

import { Cells } from "./cells.mjs";

/** @import { Box, Point, Wall } from "./types" */

/**
 * Positive if a point is to the right of the line from `a` to `b`, as seen on the screen.
 * @type {(a: Point, b: Point, point: Point) => number}
 */
const side = (a, b, point) => (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);

/** @type {(a: Point, b: Point) => Box} */
const boxAround = (a, b) => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

export class Walls {
  /** @type {Cells<Wall> | undefined} */
  #cells;
  #read;

  /** @param {() => Wall[]} read Called when they are first needed, which for most moves is never. */
  constructor(read) {
    this.#read = read;
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {{ elevation: number, level?: string | undefined }} walker
   * @param {{ openDoors?: boolean }} [how] Whether to take every door for open.
   */
  block(from, to, { elevation, level }, { openDoors = false } = {}) {
    const cells = (this.#cells ??= new Cells(this.#read(), ({ a, b }) => boxAround(a, b)));
    const blocks = (/** @type {Wall} */ wall) => {
      const start = side(wall.a, wall.b, from);
      const end = side(wall.a, wall.b, to);
      return (
        start * end < 0 &&
        side(from, to, wall.a) * side(from, to, wall.b) <= 0 &&
        (!wall.onlyFrom || wall.onlyFrom === (start < 0 ? "left" : "right")) &&
        !(wall.isDoor && openDoors) &&
        wall.bottom <= elevation &&
        elevation < wall.top &&
        (!wall.levels.length || level === undefined || wall.levels.includes(level))
      );
    };
    return cells.near(boxAround(from, to)).some(blocks);
  }
}
