/** Foundry's window frame around content that we build ourselves. */

import { MODULE_ID } from "../core/ids.mjs";
import { report } from "./words.mjs";

const { ApplicationV2 } = foundry.applications.api;

export class Panel extends ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = { classes: [MODULE_ID], position: { width: 480 } };

  /** @type {Set<Panel>} */
  static shown = new Set();

  #body;
  #closed;
  // Foundry positions a window only once, so a window that grows would run off the screen.
  #growth = new ResizeObserver(() => this.setPosition());

  /**
   * @param {string} title
   * @param {HTMLElement} body
   * @param {{ closed?: () => void, position?: { left?: number, top?: number, width: number } | undefined }} [how]
   */
  constructor(title, body, { closed, position } = {}) {
    super({ window: { title }, position: { ...position } });
    this.#body = body;
    this.#closed = closed;
    body.tabIndex = -1;
    body.toggleAttribute("data-takes-keys", true);
    // While a field has the focus, Foundry's own Escape only takes the focus away.
    body.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      void this.close();
    });
  }

  open() {
    this.render({ force: true }).catch(report);
    return this;
  }

  /** @override */
  async _renderHTML() {
    return this.#body;
  }

  /**
   * @override
   * @param {HTMLElement} result
   * @param {HTMLElement} content
   */
  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }

  /** @override */
  async _onRender() {
    Panel.shown.add(this);
    this.#growth.observe(this.#body);
    const first = /** @type {HTMLElement | null} */ (this.#body.querySelector("[data-focus]"));
    first?.focus();
    if (first && "select" in first && typeof first.select === "function") first.select();
  }

  /** @override */
  _onClose() {
    Panel.shown.delete(this);
    this.#growth.disconnect();
    this.#closed?.();
  }
}

/**
 * Adds a button to the module's settings. Foundry requires an application class, so a stub class calls `open`.
 * @param {string} key
 * @param {string} icon
 * @param {() => unknown} open
 */
export function registerMenu(key, icon, open) {
  class Opener extends ApplicationV2 {
    /** @override */
    async render() {
      Promise.resolve().then(open).catch(report);
      return this;
    }
  }
  const words = `HARDLANDING.Menu.${key}`;
  const menu = { name: `${words}.name`, label: `${words}.label`, hint: `${words}.hint`, icon, restricted: true };
  game.settings.registerMenu(MODULE_ID, key, { ...menu, type: Opener });
}
