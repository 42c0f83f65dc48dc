/** Shows what the open Draw ground form would make: its outline, the way that it rises, and the walls that it opens. */

import { overlayOn, svg } from "../map-overlay.mjs";
import { arrowUp, linesPath, outlinePath } from "./drawings.mjs";

/** @import { GroundArea, Line } from "../../core/ground/types" */

const FORM_WIDTH = 400;
/** In screen pixels: room for Foundry's tools on the left, and for its top bar. */
const MARGIN = { left: 110, top: 70 };

/** @param {Scene} scene */
export function previewOn(scene) {
  const { element, remove } = overlayOn(scene, "hl-preview");
  return {
    remove,
    /** @type {(areas: GroundArea[], walls: Line[]) => void} */
    show: (areas, walls) =>
      element.replaceChildren(
        ...areas.map((area) => svg("path", { class: "hl-outline", d: outlinePath(area) })),
        ...(walls.length ? [svg("path", { class: "hl-opening", d: linesPath(walls) })] : []),
        ...areas.flatMap((area) => (area.incline ? arrowUp(scene, area, area.incline) : [])),
      ),
    /** A place for the form, on the side of the screen where there is more room. */
    placeBeside() {
      const { left = 0, right = 0 } = element.firstElementChild?.getBoundingClientRect() ?? {};
      const isOnLeft = left > innerWidth - right;
      return { left: isOnLeft ? MARGIN.left : innerWidth - FORM_WIDTH, top: MARGIN.top, width: FORM_WIDTH };
    },
  };
}
