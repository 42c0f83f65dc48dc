/** A form's rows, and the plain controls that go in them. */

import { MAX_DC } from "../../foundry/ground-behavior.mjs";
import { SURFACES } from "../../core/ground/ground.mjs";
import { randomId } from "../../core/ids.mjs";
import { ambiguousReadings, oneOrTwo, parseMeasure, showMeasure } from "../../core/measures.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { t } from "../../foundry/words.mjs";
import { el } from "../dom.mjs";

/** @import { Measure } from "../../core/ledger/types" */

/**
 * A form control. `read` throws a Refusal for invalid input. `input` is the element to label, by default `element`.
 * @template T
 * @typedef {{ element: HTMLElement, input?: HTMLElement, read: () => T }} Control
 */

/** A mistake in one row of a form. */
export class RowProblem extends Refusal {
  /**
   * @param {string} text
   * @param {HTMLElement} input
   */
  constructor(text, input) {
    super(text);
    this.input = input;
  }
}

/**
 * @template T
 * @param {string} label
 * @param {Control<T>} control
 * @param {string} [hint]
 * @returns {Control<T>}
 */
export function row(label, { element, input = element, read }, hint) {
  input.id = `hard-landing-${randomId()}`;
  if (input.role === "group") input.ariaLabel = label;
  if (hint) input.setAttribute("aria-describedby", `${input.id}-hint`);
  return {
    element: el(
      "div",
      { class: input.role === "group" ? "form-group stacked" : "form-group" },
      el("label", { for: input.id }, label),
      el("div", { class: "form-fields" }, element),
      hint && el("p", { class: "hint", id: `${input.id}-hint` }, hint),
    ),
    read() {
      try {
        return read();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const text = t("Error.field", { label, problem: error.words });
        throw new RowProblem(text, error instanceof RowProblem ? error.input : input);
      }
    },
  };
}

/**
 * @template T
 * @param {{ value: T, label: string }[]} options
 * @param {unknown} value
 * @returns {Control<T>}
 */
export function select(options, value) {
  const element = el(
    "select",
    {},
    ...options.map((option) => el("option", { selected: option.value === value }, option.label)),
  );
  return { element, read: () => options[element.selectedIndex]?.value };
}

/**
 * @param {unknown} value
 * @returns {Control<boolean>}
 */
export function checkbox(value) {
  const element = el("input", { type: "checkbox", checked: value === true });
  return { element, read: () => element.checked };
}

/**
 * @template T
 * @param {{ value: T, label: string }[]} options
 * @param {unknown} values
 * @returns {Control<T[]>}
 */
export function checkboxes(options, values) {
  const boxes = options.map(({ value }) => checkbox(Array.isArray(values) && values.includes(value)));
  const labels = options.map(({ label }, index) => el("label", {}, boxes[index].element, label));
  return {
    element: el("div", { class: "hl-boxes", role: "group" }, ...labels),
    read: () => options.filter((_, index) => boxes[index].read()).map(({ value }) => value),
  };
}

/**
 * @template T
 * @param {string} value
 * @param {(text: string) => T} parse Not called for blank text.
 * @param {Parameters<typeof el>[1]} [attributes]
 * @returns {Control<T | undefined> & { element: HTMLInputElement }}
 */
export function typed(value, parse, attributes) {
  const element = el("input", { type: "text", autocomplete: "off", value, ...attributes });
  return { element, read: () => (element.value.trim() ? parse(element.value.trim()) : undefined) };
}

/**
 * Changes what an input holds, as typing would.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
export function typeInto(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Formats a number for an input. Adds a trailing zero if its decimal point could be read as a thousands separator.
 * @param {number | null | undefined} value
 */
export const numberToType = (value) => `${value ?? ""}${ambiguousReadings(String(Math.abs(value ?? 0))) ? "0" : ""}`;

/** @param {string} text */
export function refuseIfAmbiguous(text) {
  const [one, other] = ambiguousReadings(text) ?? [];
  if (one && other) throw new Refusal(t("Error.ambiguous", { text, one, other }));
  const readings = oneOrTwo(text);
  if (readings)
    throw new Refusal(t("Error.oneOrTwo", { text, one: readings.one, first: readings.first, second: readings.second }));
}

/**
 * @param {string} text
 * @returns {Measure}
 */
export function readMeasure(text) {
  refuseIfAmbiguous(text);
  const measure = parseMeasure(text);
  if (!measure) throw new Refusal(t("Error.notAMeasure", { text: text.slice(0, 40) }));
  return measure;
}

/**
 * @param {Measure | undefined} value
 * @param {Parameters<typeof el>[1]} [attributes]
 */
export const measure = (value, attributes) => typed(value ? showMeasure(value) : "", readMeasure, attributes);

/**
 * An input for damage such as `2d10 piercing`. The rules parse the text.
 * @param {string | undefined} value
 */
export const damage = (value) =>
  typed(value ?? "", (text) => text.toWellFormed(), { name: "extra", placeholder: t("Form.noDamage") });

/**
 * @param {unknown} value
 * @param {string} [blank] The label of a first option that picks none.
 */
export function surface(value, blank) {
  const options = SURFACES.map((name) => ({ value: name, label: t(`Surface.${name}`) }));
  return select(blank ? [{ value: undefined, label: blank }, ...options] : options, value);
}

/** @param {string} text */
export function readDc(text) {
  const dc = Number(text.replace(/^dc/i, ""));
  if (Number.isInteger(dc) && dc >= 0 && dc <= MAX_DC) return dc;
  throw new Refusal(t("Error.notWhole", { low: 0, high: MAX_DC }));
}
