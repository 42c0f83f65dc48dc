/** Drawings over the map, in this browser alone. */

import { MODULE_ID } from "../core/ids.mjs";
import { boxOf, sceneOf } from "../foundry/tokens.mjs";

/** @import { Point } from "../core/ground/types" */

/** The gap between a question and its token, in screen pixels. Wide enough to show the spaces around the token. */
const GAP_TO_TOKEN = 140;
const QUESTION_WIDTH = 420;
const QUESTION_TOP = 72;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Element | string)} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Adds an SVG overlay to Foundry's HUD layer, which uses scene pixels and pans and zooms with the map.
 * @param {Scene} scene
 * @param {string} className
 */
export function overlayOn(scene, className) {
  const { width, height } = scene.dimensions;
  const { size } = scene.grid;
  const look = { class: `${MODULE_ID} hl-overlay ${className}`, "font-size": size / 3, "stroke-width": size / 12 };
  const element = svg("svg", { ...look, width, height });
  if (canvas.scene === scene) canvas.hud?.element.append(element);
  const hook = Hooks.on("canvasTearDown", () => element.remove());
  return {
    element,
    remove() {
      Hooks.off("canvasTearDown", hook);
      element.remove();
    },
  };
}

/**
 * The position for a question's window: beside its token, on the side that has more room.
 * @param {TokenDocument | undefined} token
 * @param {number} [aside] An offset in pixels, so that several questions do not cover each other.
 */
export const besideToken = (token, aside = 0) => ({
  left: leftBeside(token, QUESTION_WIDTH) + aside,
  top: QUESTION_TOP + aside,
  width: QUESTION_WIDTH,
});

/** @type {(token: TokenDocument | undefined, width: number) => number} */
function leftBeside(token, width) {
  if (!token?.object) return (innerWidth - width) / 2;
  const scene = sceneOf(token);
  const { element, remove } = overlayOn(scene, "");
  const onScreen = element.getBoundingClientRect();
  remove();
  const scale = onScreen.width / scene.dimensions.width;
  const box = boxOf(token);
  const left = onScreen.left + box.x * scale;
  const right = left + box.width * scale;
  return left > innerWidth - right ? left - GAP_TO_TOKEN - width : right + GAP_TO_TOKEN;
}

/**
 * Lets the user click a point on the map, or drag from one to another.
 * @param {Scene} scene
 * @param {(from: Point, to: Point) => Element} preview
 * @param {AbortSignal} [stopped]
 * @returns {Promise<{ from: Point, to: Point } | undefined>} Undefined after Escape or a right click.
 */
export function pickOnMap(scene, preview, stopped) {
  const { element, remove } = overlayOn(scene, "hl-picking");
  if (!element.isConnected || stopped?.aborted) return Promise.resolve(void remove());
  const pointOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { left, top, width } = element.getBoundingClientRect();
    const scale = scene.dimensions.width / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  };
  return new Promise((resolve) => {
    const listening = new AbortController();
    /** @type {Point | undefined} */
    let from;
    /** @type {typeof resolve} */
    const end = (picked) => {
      listening.abort();
      Hooks.off("canvasTearDown", hook);
      resolve((remove(), picked));
    };
    const hook = Hooks.on("canvasTearDown", () => end(undefined));
    const cancel = (/** @type {Event} */ event) => {
      event.preventDefault();
      event.stopPropagation();
      end(undefined);
    };
    const how = { signal: listening.signal, capture: true };
    element.addEventListener("pointerdown", (event) => void (event.button || (from = pointOf(event))), how);
    stopped?.addEventListener("abort", () => end(undefined), how);
    element.addEventListener("contextmenu", cancel, how);
    addEventListener("keydown", (event) => event.key === "Escape" && cancel(event), how);
    addEventListener(
      "pointermove",
      (event) => element.replaceChildren(preview(from ?? pointOf(event), pointOf(event))),
      how,
    );
    addEventListener("pointerup", (event) => from && end({ from, to: pointOf(event) }), how);
  });
}
