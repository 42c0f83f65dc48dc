/** Whether walls stand between two points. */

import { Cells } from "./cells.mjs";
import { besideLine, boxAround } from "./outlines.mjs";

/** @import { GroundArea, Point, Wall } from "./types" */
/** @typedef {{ elevation: number, level?: string | undefined }} Walker */

/**
 * Positive if a point is to the right of the line from `a` to `b`, as seen on the screen.
 * @type {(a: Point, b: Point, point: Point) => number}
 */
const side = (a, b, point) => (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);

export class Walls {
  /** @type {Cells<Wall> | undefined} */
  #cells;
  #read;

  /**
   * Defers `read` until the walls are first needed, which for most moves is never.
   * @param {() => Wall[]} read
   */
  constructor(read) {
    this.#read = read;
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {Walker} walker
   * @param {{ openDoors?: boolean }} [how] Whether to treat every door as open.
   */
  block(from, to, walker, { openDoors = false } = {}) {
    const blocks = (/** @type {Wall} */ wall) =>
      !(wall.isDoor && (wall.isOpen || openDoors)) &&
      (!wall.onlyFrom || wall.onlyFrom === (side(wall.a, wall.b, from) < 0 ? "left" : "right"));
    return this.#met(from, to, walker).some(blocks);
  }

  /** @type {(from: Point, to: Point, walker: Walker) => boolean} */
  hasDoor(from, to, walker) {
    return this.#met(from, to, walker).some(({ isDoor }) => isDoor);
  }

  /** @type {(area: GroundArea, pixels: number) => Point[]} For each door that leads into an area, the point outside it. */
  doorstepsOf(area, pixels) {
    return this.#index.near(area.bounds).flatMap(({ a, b, isDoor }) => {
      const outside = isDoor ? besideLine({ from: a, to: b }, pixels).filter((point) => !area.contains(point)) : [];
      return outside.length === 1 ? outside : [];
    });
  }

  get #index() {
    return (this.#cells ??= new Cells(this.#read(), ({ a, b }) => boxAround({ from: a, to: b })));
  }

  /**
   * The walls that a line crosses or ends on. A wall that the line starts on does not count.
   * @type {(from: Point, to: Point, walker: Walker) => Wall[]}
   */
  #met(from, to, { elevation, level }) {
    const isMet = (/** @type {Wall} */ wall) => {
      const start = side(wall.a, wall.b, from);
      return (
        start !== 0 &&
        start * side(wall.a, wall.b, to) <= 0 &&
        side(from, to, wall.a) * side(from, to, wall.b) <= 0 &&
        wall.bottom <= elevation &&
        elevation < wall.top &&
        (!wall.levels.length || level === undefined || wall.levels.includes(level))
      );
    };
    return this.#index.near(boxAround({ from, to })).filter(isMet);
  }
}
