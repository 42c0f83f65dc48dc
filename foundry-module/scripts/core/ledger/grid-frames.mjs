/** Keeps stored places on the same spaces when a scene's grid or padding is changed. */

import { isSame } from "../equality.mjs";

/** @import { GridFrame } from "./types" */

/**
 * The placeholder frame for a deleted scene.
 * @type {GridFrame}
 */
export const NO_GRID = [1, 0, 0];

/** Keys that hold the rules' data, in which `x` is not a map coordinate. */
const RULES_DATA = ["outcome", "inputs", "options", "bodies", "state"];

/**
 * Converts every place in an entry or a timeline to another grid.
 * @template {{ grid: GridFrame }} T
 * @param {T} stored
 * @param {GridFrame | undefined} grid
 * @returns {T}
 */
export function onGrid(stored, grid) {
  if (!grid || isSame(stored.grid, grid)) return stored;
  const [oldSize, oldLeft, oldTop] = stored.grid;
  const [size, left, top] = grid;
  const scaled = (/** @type {number} */ pixels) => Math.round((pixels * size) / oldSize);

  /** @type {(value: unknown) => unknown} */
  const convert = (value) => {
    if (Array.isArray(value)) return value.map(convert);
    if (typeof value !== "object" || !value) return value;
    const fields = Object.entries(value).map(([key, inner]) => [
      key,
      RULES_DATA.includes(key) ? inner : convert(inner),
    ]);
    const copy = Object.fromEntries(fields);
    if (typeof copy.x !== "number" || typeof copy.y !== "number") return copy;
    const extent = "width" in copy ? { width: scaled(copy.width), height: scaled(copy.height) } : {};
    return { ...copy, ...extent, x: left + scaled(copy.x - oldLeft), y: top + scaled(copy.y - oldTop) };
  };
  return { .../** @type {T} */ (convert(stored)), grid };
}
