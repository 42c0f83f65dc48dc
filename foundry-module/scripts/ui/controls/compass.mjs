/** Headings, picked on a compass. */

import { t } from "../../foundry/words.mjs";
import { button, el } from "../dom.mjs";
import { typeInto } from "./basic.mjs";

/** @import { Control } from "./basic.mjs" */

const POINTS = /** @type {const} */ (["n", "ne", "e", "se", "s", "sw", "w", "nw"]);
/** The headings in a 3 by 3 grid, row by row. The centre has none. */
const LAYOUT = [315, 0, 45, 270, undefined, 90, 225, 180, 135];

/**
 * @param {(heading: number, short: string, name: string) => HTMLElement} point
 * @param {HTMLElement} middle
 */
export function compassRose(point, middle) {
  const cells = LAYOUT.map((heading) => {
    if (heading === undefined) return middle;
    const name = POINTS[heading / 45];
    return point(heading, t(`Compass.${name}.short`), t(`Compass.${name}.name`));
  });
  return el("div", { class: "hl-compass" }, ...cells);
}

/**
 * Eight points around a field for degrees.
 * @param {Control<unknown> & { element: HTMLInputElement }} degrees
 * @returns {Control<unknown>}
 */
export function compass({ element: input, read }) {
  /** @type {Map<number, HTMLElement>} */
  const points = new Map();
  const element = compassRose((heading, short, name) => {
    const point = button(short, () => typeInto(input, String(heading)), { "aria-label": name, tabindex: -1 });
    points.set(heading, point);
    return point;
  }, input);
  const showPicked = () => {
    const heading = (parseFloat(input.value || input.placeholder) + 360) % 360;
    for (const [each, point] of points) point.ariaPressed = String(each === heading);
  };
  input.addEventListener("input", showPicked);
  showPicked();
  return { element, input, read };
}
