/**
 * Builds elements. Strings only ever become text nodes, so nobody's name can be markup.
 * `data-keyboard-focus` keeps Foundry's own Tab and Space from taking over while a control has the focus.
 */

import { report } from "../foundry/words.mjs";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} [attributes]
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
export const present = (children) => children.flatMap((child) => child || []);

/**
 * Moves the focus off a clicked control: to its dialog's form, so that Escape and Enter still work, or else to the map.
 * @param {HTMLElement} clicked
 */
export function keepKeysInForm(clicked) {
  const form = /** @type {HTMLElement | null} */ (clicked.closest("[data-takes-keys]"));
  if (form) form.focus({ preventScroll: true });
  else clicked.blur();
}

/**
 * A button that is disabled while its work runs, and tells the user if that fails.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Parameters<typeof el>[1]} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", "data-keyboard-focus": true, ...attributes }, label);
  element.addEventListener("click", async (event) => {
    event.stopPropagation();
    if (event.detail) keepKeysInForm(element);
    // The second half of a double click may land on the next card's button.
    if (event.detail > 1) return;
    const work = Promise.resolve().then(action);
    element.disabled = true;
    await work.catch(report);
    element.disabled = false;
  });
  return element;
}

/**
 * @param {string} summary
 * @param {...Child} children
 */
export function folded(summary, ...children) {
  const handle = el("summary", { "data-keyboard-focus": true }, summary);
  handle.addEventListener("click", (event) => event.detail && keepKeysInForm(handle));
  return present(children).length ? el("details", {}, handle, ...children) : null;
}

/**
 * @param {string} className
 * @param {Child[]} items
 */
export function list(className, items) {
  return items.length ? el("ul", { class: className }, ...items.map((item) => el("li", {}, item, " "))) : null;
}
