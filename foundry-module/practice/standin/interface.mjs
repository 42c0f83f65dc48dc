/** Windows, notifications and the canvas: only the parts that the module's code uses. */

import { getProperty, Hooks, merge, Strict, strict } from "./basics.mjs";
import { generation, quirk, session } from "./session.mjs";

/** @import { Data } from "./basics.mjs" */

const NOTIFICATION_MS = 6000;

/** @type {(tag: string, properties?: Data, ...children: (Node | string)[]) => any} */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {{ lang: string, translations: Data, localize(key: string): string, format(key: string, data?: Data): string }} */
export const i18n = strict({
  lang: "en",
  translations: {},
  localize: (key) => getProperty(i18n.translations, key) ?? key,
  // Values are not HTML-escaped.
  format: (key, data = {}) => i18n.localize(key).replace(/{(\w+)}/g, (_, name) => data[name]),
});

export const notifications = strict({
  /**
   * Shows a notification. The message is rendered as HTML.
   * @type {(message: string, type?: string) => void}
   */
  notify(message, type = "info") {
    const element = make("li", {
      className: `notification ${type}`,
      innerHTML: message,
      onclick: () => element.remove(),
    });
    document.getElementById("notifications")?.append(element);
    setTimeout(() => element.remove(), NOTIFICATION_MS);
  },
});

export class ApplicationV2 extends Strict {
  /** @type {Data} */
  static DEFAULT_OPTIONS = {};
  /** @type {any} */
  element = null;
  /** @type {{ left?: number, top?: number }} */
  position = {};

  /** @param {Data} [options] */
  constructor(options = {}) {
    super();
    this.options = merge(
      structuredClone(/** @type {typeof ApplicationV2} */ (this.constructor).DEFAULT_OPTIONS),
      options,
    );
  }
  async render({ force = false } = {}) {
    if (!this.element && !force) return this;
    const self = /** @type {any} */ (this);
    const result = await self._renderHTML();
    if (!this.element) {
      const { classes = [], window, position } = this.options;
      const close = make("button", { type: "button", ariaLabel: "Close", onclick: () => this.close() }, "×");
      const header = make("header", { className: "window-header" }, make("h1", {}, i18n.localize(window.title)), close);
      header.onpointerdown = (/** @type {PointerEvent} */ down) => this.#follow(down);
      const className = ["application", ...classes].join(" ");
      this.element = make(
        "div",
        { className, role: "dialog", ariaLabel: window.title },
        header,
        make("section", { className: "window-content" }),
      );
      this.element.style.width = `${position?.width ?? 480}px`;
      Object.assign(this.position, { ...position, ...this.position });
      document.body.append(this.element);
    }
    self._replaceHTML(result, this.element.lastChild);
    await this._onRender();
    this.setPosition();
    return this;
  }
  /**
   * Keeps the window on the screen. A window opens centred (foundryvtt/foundryvtt#14404), and only this call fits it to
   * the screen again.
   */
  setPosition() {
    if (!this.element) return;
    const { offsetWidth, offsetHeight, style } = this.element;
    const { position } = this;
    const within = (/** @type {number | undefined} */ wanted, /** @type {number} */ room) =>
      Math.max(0, Math.min(wanted ?? room / 2, room));
    position.left = within(position.left, innerWidth - offsetWidth);
    position.top = within(position.top, innerHeight - offsetHeight);
    Object.assign(style, { left: `${position.left}px`, top: `${position.top}px` });
  }
  /**
   * Drags the window with the pointer, until the pointer is released.
   * @param {PointerEvent} down
   */
  #follow(down) {
    const { left = 0, top = 0 } = this.position;
    const ended = new AbortController();
    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      Object.assign(this.position, { left: left + clientX - down.clientX, top: top + clientY - down.clientY });
      this.setPosition();
    };
    addEventListener("pointermove", move, ended);
    addEventListener("pointerup", () => ended.abort(), ended);
  }
  async close() {
    if (!this.element) return this;
    this.element.remove();
    this.element = null;
    this._onClose();
    return this;
  }
  async _onRender() {}
  _onClose() {}
}

class Layer extends Strict {
  /** @type {Data[]} */
  controlled = [];
  /** @type {(object: Data, releaseOthers: boolean) => void} */
  _control(object, releaseOthers) {
    this.controlled = [
      ...(releaseOthers ? [] : this.controlled.filter((other) => other.document !== object.document)),
      object,
    ];
    Hooks.callAll("practice.redraw");
  }
  releaseAll() {
    this.controlled = [];
    Hooks.callAll("practice.redraw");
  }
  activate() {
    const wasActive = canvas.activeLayer === this;
    canvas.activeLayer = this;
    if (!wasActive) Hooks.callAll("activateCanvasLayer", this);
    Hooks.callAll("practice.redraw");
    return this;
  }
}

const HUD_METHOD = generation >= 14 ? "hud" : quirk("hud-edit-is-config") ? "config" : "api";

class TokenHud extends Strict {
  /** @type {any} */
  object = null;
  /** @type {any} */
  element = null;

  /** @param {Data} object */
  async bind(object) {
    const token = object.document;
    const { width } = object.document.parent.dimensions;
    const elevation = make("input", { type: "number", value: token._source.elevation, ariaLabel: "Elevation" });
    elevation.onchange = () => token.move({ elevation: Number(elevation.value) }, { method: HUD_METHOD });
    const actions = ["walk", "climb", "fly", "jump"].map((action) =>
      make("option", { value: action, selected: action === token.movementAction }, action),
    );
    const action = make("select", { ariaLabel: "Movement action" }, ...actions);
    action.onchange = () => token.update({ movementAction: action.value });
    /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
    const button = (label, onclick) => make("button", { type: "button", onclick }, label);
    const toggles = ["fly", "prone"].map((status) => button(status, () => token.actor?.toggleStatusEffect(status)));
    const size = make("input", { type: "number", min: 0.5, value: token._source.width, ariaLabel: "Size in spaces" });
    size.onchange = () => size.value > 0 && token.update({ width: Number(size.value), height: Number(size.value) });
    if (session.game.user.isGM)
      toggles.push(
        button(token.hidden ? "show" : "hide", () => token.update({ hidden: !token.hidden })),
        make("label", {}, "size ", size),
        button("delete", () => token.delete()),
      );
    const columns = [
      make("div", { className: "col left" }, elevation, action, ...toggles),
      make("div", { className: "col right" }),
    ];
    void this.close();
    [this.object, this.element] = [object, make("div", { id: "token-hud" }, ...columns)];
    // The HUD opens towards the middle of the map, so that it is never cut off.
    const { x, y } = token._source;
    const isRight = x > width / 2;
    const isLow = y > token.parent.dimensions.height / 2;
    Object.assign(this.element.style, {
      left: `${x + (isRight ? 0 : token.getSize().width)}px`,
      top: `${y + (isLow ? token.getSize().height : 0)}px`,
      translate: `${isRight ? -100 : 0}% ${isLow ? -100 : 0}%`,
    });
    canvas.hud.element.append(this.element);
    Hooks.callAll("renderTokenHUD", this, this.element);
  }
  async close() {
    this.element?.remove();
    [this.object, this.element] = [null, null];
  }
}

Hooks.on("updateToken", (/** @type {Data} */ token) => {
  const hud = canvas.hud.token;
  if (hud.object?.document === token) void hud.bind(hud.object);
});
Hooks.on(
  "deleteToken",
  (/** @type {Data} */ token) => canvas.hud.token.object?.document === token && canvas.hud.token.close(),
);

const tokens = new Layer();

export const canvas = strict({
  /** @type {any} */
  scene: null,
  tokens,
  regions: Object.assign(new Layer(), generation >= 14 ? { templateMode: false } : {}),
  ...(generation >= 14 ? { level: null } : {}),
  activeLayer: tokens,
  photosensitiveMode: false,
  visibility: strict({ tokenVision: false }),
  /** @type {{ view: unknown }} */
  app: strict({ view: null }),
  hud: strict({ element: make("div", { id: "hud" }), token: new TokenHud() }),
  /** @type {(scene: any, level?: string) => void} */
  _view(scene, level) {
    if (scene === canvas.scene && !level) return;
    if (generation >= 14) canvas.level = scene && (scene.levels.get(level) ?? scene.levels.contents[0]);
    void canvas.hud.token.close();
    Hooks.callAll("canvasTearDown", canvas);
    canvas.scene = scene;
    for (const layer of [canvas.tokens, canvas.regions]) layer.releaseAll();
    Hooks.callAll("canvasReady", canvas);
  },
});
