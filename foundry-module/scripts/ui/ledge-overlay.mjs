/** Draws ledges and slopes over the map, in this browser alone. */

import { centre } from "../core/ground/contact.mjs";
import { offset } from "../core/ground/outlines.mjs";
import { along } from "../core/ground/slopes.mjs";
import { length, t } from "../foundry/words.mjs";
import { overlayOn, svg } from "./map-overlay.mjs";

/** @import { Ledge } from "../core/ground/survey.mjs" */
/** @import { GroundArea, Incline, Point } from "../core/ground/types" */

/**
 * @param {Scene} scene
 * @param {Ledge[]} ledges
 * @param {GroundArea[]} areas
 * @returns {() => void} Takes the drawing away.
 */
export function showLedges(scene, ledges, areas) {
  const { element: overlay, remove } = overlayOn(scene, "hl-ledges");
  for (const [area, ofArea] of Map.groupBy(ledges, ({ area }) => area))
    for (const [drop, stretches] of Map.groupBy(ofArea, (ledge) => ledge.drop)) {
      const group = svg("g", { class: drop === null ? "hl-bottomless" : "hl-drop" });
      const { from, to } = stretches[Math.floor(stretches.length / 2)];
      const text = drop === null ? t("Scene.nothingBelow") : length(drop, scene.grid.units);
      group.append(svg("path", { d: stretches.map(({ from, to }) => line(from, to)).join("") }));
      // The drop at a slope's side differs at every space, and its arrow gives the range.
      if (!area.incline) group.append(svg("text", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, text));
      overlay.append(group);
    }
  for (const area of areas) if (area.incline) overlay.append(arrowUp(scene, area, area.incline));
  return remove;
}

/** @type {(from: Point, to: Point) => string} */
const line = (from, to) => `M${from.x} ${from.y}L${to.x} ${to.y}`;

/** @type {(scene: Scene, area: GroundArea, incline: Incline) => Element} From a slope's foot to its top. */
function arrowUp({ grid }, { bounds }, { uphill, foot, length: pixels, low, high }) {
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
    svg("path", { d: [at(0.1), ...barbs].map((point) => line(point, tip)).join("") }),
    svg("text", { x: middle.x, y: middle.y - grid.size / 3 }, label),
  );
}
