/** Translates text into this user's language, and shows notifications. The text is never HTML. */

import { figure } from "../core/measures.mjs";
import { wordsOf } from "../core/refusal.mjs";
import { FROM_RULES, plain } from "../core/text.mjs";

/** @import { Phrase, Value, Words } from "../core/text.mjs" */

/** @param {string} key */
function templateOf(key) {
  const template = game.i18n.localize(`HARDLANDING.${key}`);
  return typeof template === "string" && template !== `HARDLANDING.${key}` ? template : undefined;
}

/** @param {number} value */
export const number = (value) => figure(value, game.i18n.lang);

/** @type {(value: number, unit: string) => string} */
export const length = (value, unit) => `${number(value)}${/^\p{L}/u.test(unit) ? " " : ""}${unit}`;

/**
 * @param {Value | undefined} value
 * @returns {string | undefined} Undefined if some part of it has no translation and no text of its own.
 */
function translate(value) {
  if (typeof value !== "object") return typeof value === "number" ? number(value) : value;
  if (Array.isArray(value)) {
    const items = value.map(translate);
    return items.includes(undefined) ? undefined : items.join(", ");
  }
  if (!("key" in value)) return length(value.value, value.unit);
  let isWhole = true;
  const filled = templateOf(value.key)?.replace(/{(\w+)}/g, (_, name) => {
    const part = value.values && Object.hasOwn(value.values, name) ? translate(value.values[name]) : undefined;
    isWhole &&= part !== undefined;
    return part ?? "";
  });
  return (isWhole ? filled : undefined) ?? value.text;
}

/** @param {Words} words */
export const show = (words) => translate(words) ?? plain(words);

/**
 * One of the module's own strings, from the language file.
 * @param {string} key
 * @param {Record<string, Value>} [values]
 */
export const t = (key, values) => translate({ key, values }) ?? key;

/**
 * Like `t`, but keeps the key, for text that is stored or sent to a user who may read another language.
 * @param {string} key
 * @param {Record<string, Value>} [values]
 * @returns {Phrase}
 */
export const phrase = (key, values) => ({ key, values, text: t(key, values) });

/**
 * A phrase from the rules, given its key and its English text.
 * @type {(key: string, text: string) => Phrase}
 */
export const fromRules = (key, text) => ({ key: FROM_RULES + key, text });

/**
 * Translates an id from the rules, such as a roll's label or a body location. Returns `text` if there is no
 * translation.
 * @param {string} id
 * @param {string} [text]
 */
export function term(id, text = id) {
  const [, name, count = ""] = /^(.*?)( \d+)?$/s.exec(id) ?? [id, id];
  const words = templateOf(`${FROM_RULES}term.${name.toLowerCase().replace(/[^a-z0-9]+/g, "-")}`);
  return words ? words + count : text;
}

/**
 * Shows a notification. Foundry renders notifications as HTML, so the text is escaped.
 * @param {"info" | "warn" | "error"} level
 * @param {Words} words
 */
export function notify(level, words) {
  const text = foundry.utils.escapeHTML(`Hard Landing: ${show(words)}`);
  ui.notifications.notify(text, level === "warn" ? "warning" : level);
}

/**
 * Reports an error: one sentence as a notification, and the detail in the console.
 * @param {unknown} error
 */
export function report(error) {
  console.warn("Hard Landing |", error);
  notify("error", wordsOf(error));
}
