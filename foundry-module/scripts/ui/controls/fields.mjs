/** Form rows, made from the fields that a rule set declares. */

import { parseMeasure } from "../../core/measures.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { hintOf, labelOf, optionOf } from "../../foundry/rule-words.mjs";
import { show, t, term } from "../../foundry/words.mjs";
import { el } from "../dom.mjs";
import { checkbox, checkboxes, numberToType, refuseIfAmbiguous, row, select, typed } from "./basic.mjs";
import { compass } from "./compass.mjs";
import { table } from "./table.mjs";

/** @import { FieldInfo } from "../../core/protocol" */
/** @import { Values } from "../../core/sheet/types" */
/** @import { Control } from "./basic.mjs" */

/** @typedef {FieldInfo & { isGiven?: boolean }} Field `isGiven` means that a trait always turns the field on. */
/** @typedef {{ values?: Values | undefined, bases?: Values | undefined }} Source `bases` are the defaults. */

const USUAL_PICKS = 3;
const CHECK_WORDS = /** @type {const} */ (["roll", "skip", "advantage", "disadvantage"]);

/**
 * @param {FieldInfo} field
 * @param {string} text
 */
function readNumber({ type, minimum, maximum, accepts }, text) {
  refuseIfAmbiguous(text);
  const unsigned = parseMeasure(text.replace(/^[+\-\u2212]/, "").replace(/°$/, ""));
  const number = unsigned && !unsigned.unit ? unsigned.value * (/^[-\u2212]/.test(text) ? -1 : 1) : NaN;
  const low = minimum ?? -Infinity;
  const high = maximum ?? Infinity;
  if (number >= low && number <= high && (type === "number" || Number.isInteger(number))) return number;
  // The rules read dice, speeds and lengths, and say what is wrong with them.
  if (accepts && Number.isNaN(number)) return text.toWellFormed();
  throw new Refusal(t(type === "number" ? "Error.notANumber" : "Error.notWhole", { low, high }));
}

/**
 * @param {FieldInfo} field
 * @param {string} text
 */
function readCheck(field, text) {
  const word = CHECK_WORDS.find((word) => [word, t(`Form.${word}Word`).toLowerCase()].includes(text.toLowerCase()));
  return word ?? readNumber(field, text);
}

/** @type {(label?: string) => { value: unknown, label: string }} */
const unset = (label = t("Form.unset")) => ({ value: undefined, label });

/**
 * A row of dropdowns for picking a few of a field's options in order.
 * @param {FieldInfo} field
 * @param {unknown} values
 * @returns {Control<unknown[] | undefined>}
 */
function orderedPicks({ options, maximum }, values) {
  const choices = [unset(), ...(options ?? []).map(({ value }) => ({ value, label: term(String(value)) }))];
  const picks = Array.from({ length: maximum ?? USUAL_PICKS }, (_, index) => {
    const given = String(Object(values)[index]).toLowerCase();
    const pick = select(choices, choices.find(({ value }) => String(value).toLowerCase() === given)?.value);
    pick.element.ariaLabel = t("Form.pick", { place: index + 1 });
    return pick;
  });
  return {
    element: el("div", { class: "hl-picks", role: "group" }, ...picks.map(({ element }) => element)),
    read() {
      const picked = [...new Set(picks.flatMap(({ read }) => read() ?? []))];
      return picked.length ? picked : undefined;
    },
  };
}

/**
 * @param {FieldInfo} field
 * @param {unknown} value
 * @param {unknown} base The value to use if `value` is not given.
 * @param {boolean} [isMixed] Whether the tokens or events have different values. The control then starts blank.
 * @returns {Control<unknown>}
 */
function controlFor(field, value, base, isMixed = false) {
  const options = (field.options ?? []).map((option) => ({ ...option, label: show(optionOf(field, option)) }));
  const text = (/** @type {unknown} */ shown) =>
    Array.isArray(shown) ? shown.join(", ") : typeof shown === "number" ? numberToType(shown) : String(shown ?? "");
  const [shown, typedText] = isMixed ? [undefined, ""] : [value ?? base, text(value)];
  const hints = { placeholder: isMixed ? t("Form.mixed") : field.type === "check" ? t("Form.check") : text(base) };
  const blanks = [...(isMixed ? [unset(t("Form.mixed"))] : []), ...(field.default == null ? [unset()] : [])];
  const pickOne = (/** @type {{ value: unknown, label: string }[]} */ choices) => {
    const control = select([...blanks, ...choices], shown);
    if (isMixed) /** @type {HTMLSelectElement} */ (control.element).selectedIndex = 0;
    return control;
  };
  switch (field.type) {
    case "boolean":
      if (field.default != null) return checkbox(shown);
      return pickOne([true, false].map((value) => ({ value, label: t(value ? "Form.yes" : "Form.no") })));
    case "choice":
      return pickOne(options);
    case "choices":
      return checkboxes(options, shown);
    case "table":
      return table(field.columns ?? [], shown, (column, cell) => controlFor(column, cell, column.default));
    case "words":
      if (options.length) return orderedPicks(field, shown);
      return typed(typedText, (words) => words.split(/[,;]/).flatMap((word) => word.trim() || []), hints);
    case "text":
      return typed(typedText, (words) => words.toWellFormed(), hints);
    case "check":
      return typed(typedText, (total) => readCheck(field, total), hints);
    default: {
      const control = typed(typedText, (number) => readNumber(field, number), hints);
      if (!field.accepts) control.element.inputMode = "decimal";
      return field.role === "course" || field.role === "compass" ? compass(control) : control;
    }
  }
}

/**
 * Tracks edits to a control. A control that started mixed counts as edited after any input.
 * @template T
 * @param {Control<T>} control
 * @param {boolean} isMixed
 * @returns {() => T | null | undefined} Gives the new value: undefined if unchanged, or null if cleared.
 */
export function editOf({ element, read }, isMixed) {
  const boxes = [element, ...element.querySelectorAll("input")].filter((box) => box.matches("[type=checkbox]"));
  for (const box of isMixed ? boxes : []) Object.assign(box, { indeterminate: true });
  const before = JSON.stringify(read());
  let isTouched = false;
  element.addEventListener("input", () => {
    isTouched = true;
    // Once edited, the checkboxes show the value that every token or event will get.
    for (const box of boxes) Object.assign(box, { indeterminate: false });
  });
  return () => {
    const now = read();
    if (isMixed) return isTouched && !(element.querySelector("table") && !Object(now).length) ? now : undefined;
    return JSON.stringify(now) === before ? undefined : (now ?? null);
  };
}

/**
 * Tracks edits to a checkbox list that differs among its sources. A box starts ticked if every source has its value,
 * and indeterminate if only some do.
 * @type {(element: HTMLElement, field: Field, sources: Source[]) => () => import("../../core/ledger/list-edits.mjs").ListEdit | undefined}
 */
function checkboxListEditOf(element, { name, options, default: usual }, sources) {
  const lists = sources.map(({ values, bases }) => [values?.[name] ?? bases?.[name] ?? usual].flat());
  /** @type {Map<unknown, boolean>} */
  const edits = new Map();
  for (const [index, box] of [...element.querySelectorAll("input")].entries()) {
    const { value } = options?.[index] ?? {};
    const count = lists.filter((list) => list.includes(value)).length;
    Object.assign(box, { checked: count === lists.length, indeterminate: count > 0 && count < lists.length });
    box.addEventListener("input", () => edits.set(value, box.checked));
  }
  const valuesTicked = (/** @type {boolean} */ isTicked) =>
    [...edits.keys()].filter((value) => edits.get(value) === isTicked);
  return () => (edits.size ? { ticked: valuesTicked(true), unticked: valuesTicked(false) } : undefined);
}

/** @param {unknown[]} values */
export const differ = (values) => new Set(values.map((value) => JSON.stringify(value ?? null))).size > 1;

/**
 * @param {Field} field
 * @param {Source[]} sources
 */
function fieldRow(field, sources) {
  const { name, isGiven } = field;
  const baseOf = (/** @type {Source} */ { bases }) => bases?.[name] ?? field.default;
  const value = sources[0].values?.[name];
  const base = baseOf(sources[0]);
  const isMixed = !isGiven && differ(sources.map((source) => source.values?.[name] ?? baseOf(source)));
  const control = isGiven ? { ...checkbox(true), read: () => value } : controlFor(field, value, base, isMixed);
  const input = control.input ?? control.element;
  input.setAttribute("name", name);
  input.toggleAttribute("disabled", !!isGiven);
  const isMixedList = isMixed && (field.type === "table" || field.type === "words");
  const hint = isGiven ? t("Form.given") : isMixedList ? t("Form.mixedList") : show(hintOf(field));
  const { element, read } = row(show(labelOf(field)), control, hint);
  element.toggleAttribute("data-needs-other", !!field.needs_other);
  return {
    name,
    element,
    read,
    edit:
      isMixed && field.type === "choices"
        ? checkboxListEditOf(element, field, sources)
        : editOf({ element, read }, isMixed),
    usual: JSON.stringify(controlFor(field, base, base).read()),
    // A rare field that has a value is not folded, so that no hidden field changes the result.
    isFolded: field.rare && sources.every(({ values }) => values?.[name] === undefined),
  };
}

/**
 * Rows for a list of fields, for one token or event or for several.
 * @param {Field[]} fields
 * @param {...Source} sources
 */
export function fieldRows(fields, ...sources) {
  const rows = fields.map((field) => fieldRow(field, sources.length ? sources : [{}]));
  /** @type {(valueOf: (row: typeof rows[number]) => unknown) => Values} */
  const collect = (valueOf) =>
    Object.fromEntries(rows.map((row) => [row.name, valueOf(row)]).filter(([, value]) => value !== undefined));
  return {
    common: rows.filter(({ isFolded }) => !isFolded).map(({ element }) => element),
    rare: rows.filter(({ isFolded }) => isFolded).map(({ element }) => element),
    /** The values that differ from their defaults. The rest are left out, so that the rules can ask about them. */
    read: () => collect(({ read, usual }) => (JSON.stringify(read()) === usual ? undefined : read())),
    /** The values that were edited in the form. Null clears a value. */
    edits: () => collect(({ edit }) => edit()),
  };
}
