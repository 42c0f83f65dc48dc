/** Pieces of the drawings that show ground over the map. */

import { centre } from "../../core/ground/contact.mjs";
import { offset } from "../../core/ground/outlines.mjs";
import { along } from "../../core/ground/slopes.mjs";
import { length, t } from "../../foundry/words.mjs";
import { svg } from "../map-overlay.mjs";

/** @import { GroundArea, Incline, Line } from "../../core/ground/types" */

/** @param {Line[]} lines */
export const linesPath = (lines) => lines.map(({ from, to }) => `M${from.x} ${from.y}L${to.x} ${to.y}`).join("");

/** @param {GroundArea} area */
export const outlinePath = ({ outlines }) => outlines.map((outline) => `M${outline.join(" ")}Z`).join("");

/**
 * A labelled arrow from a slope's foot to its top.
 * @type {(scene: Scene, area: GroundArea, incline: Incline) => Element}
 */
export function arrowUp({ grid }, { bounds }, { uphill, foot, length: pixels, low, high }) {
  const middle = centre(bounds);
  const at = (/** @type {number} */ share) => offset(middle, uphill, foot + share * pixels - along(uphill, middle));
  const tip = at(0.9);
  const barbs = [1, -1].map((side) =>
    offset(offset(tip, uphill, -grid.size / 5), { x: uphill.y, y: -uphill.x }, (side * grid.size) / 6),
  );
  const label = t("Scene.slope", { low: length(low, ""), high: length(high, grid.units) });
  return svg(
    "g",
    { class: "hl-slope" },
    svg("path", { d: linesPath([at(0.1), ...barbs].map((from) => ({ from, to: tip }))) }),
    svg("text", { x: middle.x, y: middle.y - grid.size / 3 }, label),
  );
}
