/** Draws the map and its tokens. */

import { getProperty, Hooks } from "../standin/basics.mjs";
import { game } from "../standin/game.mjs";
import { canvas, i18n, make } from "../standin/interface.mjs";
import { listenToBoard } from "./gestures.mjs";

/** @import { Data } from "../standin/basics.mjs" */

/** @type {(element: HTMLElement, box: Data) => HTMLElement} */
export function place(element, { x, y, width, height }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}

export function showBoard() {
  const board = /** @type {HTMLElement} */ (document.getElementById("board"));
  const regions = make("div", { id: "regions" });
  const tokens = make("div", { id: "tokens" });
  const map = make("div", { id: "map", tabIndex: -1 }, regions, tokens, canvas.hud.element);
  board.append(map);
  canvas.app.view = board;
  /**
   * Each token's element is reused between redraws, so that it keeps keyboard focus and pointer state.
   * @type {WeakMap<object, HTMLElement>}
   */
  const elements = new WeakMap();
  let due = false;
  const draw = () => {
    due = false;
    const { scene } = canvas;
    map.hidden = !scene;
    if (!scene) return;
    const { width, height } = scene.dimensions;
    place(map, { x: 0, y: 0, width, height });
    map.style.scale = Math.min(board.clientWidth / width, board.clientHeight / height);
    map.style.setProperty("--space", `${scene.grid.size}px`);
    map.classList.toggle("squares", scene.grid.type === 1);
    map.classList.toggle("drawing", canvas.activeLayer === canvas.regions);
    const labels = scene.drawings.map((/** @type {Data} */ { text, x, y, shape }) =>
      place(make("div", { className: "label" }, text ?? ""), { x, y, ...shape }),
    );
    regions.replaceChildren(...scene.regions.contents.flatMap(drawRegion), ...labels, ...scene.walls.map(drawWall));
    const shown = scene.tokens
      .filter((/** @type {Data} */ token) => game.user.isGM || !token.hidden)
      .map((/** @type {Data} */ token) => {
        const element = elements.get(token) ?? make("button", { type: "button", className: "token" });
        elements.set(token, element);
        return drawToken(element, token);
      });
    fanOut(shown);
    const kept = new Set(shown);
    for (const element of [...tokens.children]) if (!kept.has(element)) element.remove();
    tokens.append(...shown.filter((/** @type {HTMLElement} */ element) => !element.isConnected));
  };
  const drawSoon = () => {
    if (!due) requestAnimationFrame(draw);
    due = true;
  };
  for (const hook of ["practice.written", "practice.redraw", "canvasReady"]) Hooks.on(hook, drawSoon);
  new ResizeObserver(drawSoon).observe(board);
  listenToBoard(map);
}

/**
 * Offsets tokens that share a space, so that none hides another.
 * @param {HTMLElement[]} elements
 */
function fanOut(elements) {
  for (const together of Map.groupBy(elements, ({ style }) => `${style.left} ${style.top}`).values()) {
    together.forEach(({ style }, index) => {
      const shift = together.length > 1 ? (40 * index) / (together.length - 1) - 20 : 0;
      style.transform = together.length > 1 ? `translate(${shift}%, ${shift}%) scale(0.75)` : "";
    });
  }
}

/** @param {Data} wall */
function drawWall({ id, c: [x, y, toX, toY], move, sight, door, ds }) {
  const element = place(make("div", { className: "wall" }), { x, y, width: Math.hypot(toX - x, toY - y), height: 0 });
  element.style.rotate = `${Math.atan2(toY - y, toX - x)}rad`;
  element.classList.toggle("see-through", sight < 20);
  element.classList.toggle("open", !move || (!!door && ds === 1));
  if (door) element.append(make("button", { type: "button", className: "door", ariaLabel: "Door", value: id }));
  return element;
}

/** @param {Data} region */
function drawRegion(region) {
  const { system: ground, disabled } =
    region.behaviors.find((/** @type {Data} */ { system }) => "height" in system) ?? {};
  // Foundry shows players no regions. Here regions are the map's art, so only hidden or disabled ground is left out.
  const isUnseen = !!(disabled || ground?.hidden);
  if (isUnseen && !game.user.isGM) return [];
  const where = disabled
    ? "closed"
    : `${ground?.hidden ? "hidden, " : ""}at ${ground?.height} ${region.parent.grid.units}`;
  const isNameEnough = !ground || ground.slope || ground.ladder || /\d/.test(region.name);
  const element = make("div", { className: "region" }, isNameEnough ? region.name : `${region.name} (${where})`);
  element.classList.toggle("polygon", region.shapes[0]?.type !== "rectangle");
  element.classList.toggle("unseen", isUnseen);
  const { x, y } = region.bounds;
  const outline = (/** @type {Data} */ { points }) =>
    `M${points.map((/** @type {number} */ n, /** @type {number} */ index) => n - (index % 2 ? y : x)).join(" ")}Z`;
  Object.assign(element.style, {
    backgroundColor: region.color ?? "#ffffff44",
    clipPath: `path("${region.polygons.map(outline).join("")}")`,
  });
  element.classList.toggle(
    "selected",
    canvas.regions.controlled.some(({ document }) => document === region),
  );
  return place(element, region.bounds);
}

/**
 * The labels last drawn on each token's element. Like Foundry, the table redraws them only when they change.
 * @type {WeakMap<HTMLElement, string>}
 */
const labelled = new WeakMap();

/** @type {(element: HTMLElement, token: Data) => void} */
function labelToken(element, { actor, name, parent, _source: { elevation } }) {
  const health = actor && getProperty(actor.system, game.system.primaryTokenAttribute ?? "");
  const texts = {
    elevation: elevation ? `${Math.round(elevation * 10) / 10} ${parent.grid.units}` : "",
    name,
    health: health ? `${health.value} / ${health.max}` : "",
  };
  /** @type {Data[]} */
  const effects = (actor?.effects ?? []).map((/** @type {Data} */ { name, img }) => ({ name, img }));
  const look = JSON.stringify([texts, effects]);
  if (labelled.get(element) === look) return;
  labelled.set(element, look);
  const statuses = effects.map(({ name, img }) =>
    img ? make("img", { src: img, alt: i18n.localize(name), title: i18n.localize(name) }) : make("span", {}, name),
  );
  element.replaceChildren(
    ...Object.entries(texts).map(([className, text]) => make("span", { className }, text)),
    make("span", { className: "statuses" }, ...statuses),
  );
}

/**
 * Copies the mesh's offset and scale to the token's element, because a module may animate them.
 * @type {(element: HTMLElement, token: Data) => void}
 */
function followMesh({ style }, token) {
  const { position, scale } = token.object?.mesh ?? {};
  if (!position) return;
  const centre = token.getCenterPoint(token._source);
  style.setProperty("--shift", `${position.x - centre.x}px ${position.y - centre.y}px`);
  style.setProperty("--scale", scale.x);
}

/** @type {(element: HTMLElement, token: Data) => HTMLElement} */
function drawToken(element, token) {
  const { actor, parent, _source: source } = token;
  labelToken(element, token);
  // Foundry's map covers a token that is drawn below it.
  token.object._redraw = () => followMesh(element, token);
  token.object._refresh();
  const base = "level" in source ? (parent.levels.get(source.level)?.elevation.base ?? 0) : 0;
  element.classList.toggle("under-the-map", token.object.mesh.elevation < base);
  element.dataset.tokenId = token.id;
  element.ariaPressed = String(canvas.tokens.controlled.includes(token.object));
  element.classList.toggle("targeted", game.user.targets.has(token.object));
  element.classList.toggle("owned", !!actor?.hasPlayerOwner);
  return place(element, { ...source, ...token.getSize() });
}
