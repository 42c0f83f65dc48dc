/** Keeps stored places on the same spaces when a scene's grid or padding is changed. */

import { isSame } from "../equality.mjs";

/** @import { GridFrame } from "./types" */

/** @type {GridFrame} For what is on a scene that has been deleted. */
export const NO_GRID = [1, 0, 0];

/** These hold the rules' data, in which an `x` is no place on the map. */
const RULES_DATA = ["outcome", "inputs", "options", "bodies", "state"];

/**
 * An entry or a timeline with every place in it measured on another grid.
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
