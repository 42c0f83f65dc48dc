/** A spatial index, for finding nearby items among the thousands of walls or regions on a large map. */

/** @import { Box, Point } from "./types" */

const CELL = 256;

/** @param {number} pixels */
const cell = (pixels) => Math.floor(pixels / CELL);

/** @type {(column: number, row: number) => number} */
const keyOf = (column, row) => column * 2 ** 12 + row;

/** @param {Box} box */
function cellsOf({ x, y, width, height }) {
  const keys = [];
  for (let column = cell(x); column <= cell(x + width); column++)
    for (let row = cell(y); row <= cell(y + height); row++) keys.push(keyOf(column, row));
  return keys;
}

/** @template T */
export class Cells {
  /** @type {Map<number, T[]>} */
  #items = new Map();

  /**
   * @param {T[]} items
   * @param {(item: T) => Box} boundsOf
   */
  constructor(items, boundsOf) {
    for (const item of items)
      for (const key of cellsOf(boundsOf(item))) if (!this.#items.get(key)?.push(item)) this.#items.set(key, [item]);
  }

  /**
   * The items in the cells that a box overlaps. An item is repeated for each such cell.
   * @param {Box} box
   */
  near(box) {
    return cellsOf(box).flatMap((key) => this.#items.get(key) ?? []);
  }

  /** @param {Point} point */
  at({ x, y }) {
    return this.#items.get(keyOf(cell(x), cell(y))) ?? [];
  }
}
