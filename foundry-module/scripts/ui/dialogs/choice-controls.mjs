/** The controls in a question's dialog: a token's own choices, or the targets of a spell. */

import { Refusal } from "../../core/refusal.mjs";
import { totalsOf } from "../../core/vetting.mjs";
import { length, show, t } from "../../foundry/words.mjs";
import { row, typed } from "../controls/basic.mjs";
import { compassRose } from "../controls/compass.mjs";
import { el } from "../dom.mjs";

/** @import { Question } from "../../core/ledger/types" */

/**
 * @typedef {object} Controls
 * @property {HTMLElement[]} elements
 * @property {(how: { isStrict: boolean }) => Map<Question, unknown[]>} read
 * @property {(question: string) => void} [remove] Takes out one of several questions.
 */

/**
 * The controls for one token's choices. Unless `isStrict`, an invalid total reads as the first option.
 * @type {(question: Question) => Controls}
 */
export function choiceControl(question) {
  const controls = question.choices.map((choice, index) => radios(`${question.id}-${index}`, choice));
  // A creature has one reaction, so picking a reaction declines the others.
  const reactions = controls.filter((_, index) => question.choices[index].isReaction);
  for (const picked of reactions)
    picked.element.addEventListener("input", () => {
      for (const other of reactions) if (other !== picked && !picked.isDeclined()) other.decline();
    });
  const pickOf = (/** @type {typeof controls[number]} */ control, /** @type {boolean} */ isStrict) => {
    try {
      return control.read();
    } catch (error) {
      if (isStrict) throw error;
      return 0;
    }
  };
  return {
    elements: controls.map(({ element }) => element),
    read: ({ isStrict }) => new Map([[question, controls.map((control) => pickOf(control, isStrict))]]),
  };
}

/** @type {(questions: Question[]) => Controls} */
export function spellControl(questions) {
  const [{ spell, choices }] = questions;
  const most = spell?.most ?? 1;
  const rows = new Map(
    questions.map((question) => {
      const box = el("input", { type: "checkbox" });
      return [question, { box, label: el("label", {}, box, show(question.spell?.faller ?? "")) }];
    }),
  );
  const limit = el("p", { class: "hint" }, t("Choice.most", { most }));
  const heights = el("p");
  const update = () => {
    const boxes = [...rows.values()].map(({ box }) => box);
    for (const box of boxes) box.disabled = !box.checked && boxes.filter(({ checked }) => checked).length >= most;
    const falls = [...rows.keys()].map(({ spell }) => length(spell?.height.value ?? 0, spell?.height.unit ?? ""));
    heights.textContent = t("Choice.falling", { heights: [...new Set(falls)] });
    if (rows.size <= most) limit.remove();
  };
  const legend = el("legend", {}, t("Choice.cast", { spell: choices[0].prompt }));
  const labels = [...rows.values()].map(({ label }) => label);
  const fieldset = el("fieldset", {}, legend, el("div", { class: "hl-boxes", role: "group" }, ...labels), limit);
  fieldset.addEventListener("input", update);
  update();
  return {
    elements: [fieldset, heights],
    read: () => new Map([...rows].map(([question, { box }]) => [question, [Number(box.checked)]])),
    remove(id) {
      const question = questions.find((each) => each.id === id);
      if (!question) return;
      rows.get(question)?.label.remove();
      rows.delete(question);
      update();
    },
  };
}

/** @type {(text: string, range: { low: number, high: number }) => { total: number }} */
function readTotal(text, range) {
  const total = Number(text.normalize("NFKC").replace("\u2212", "-"));
  if (Number.isInteger(total) && total >= range.low && total <= range.high) return { total };
  throw new Refusal(t("Error.notWhole", range));
}

/**
 * @param {string} name
 * @param {Question["choices"][number]} choice
 */
function radios(name, choice) {
  const { prompt, options, isHeading, takesTotal } = choice;
  const inputs = options.map((_, index) => el("input", { type: "radio", name, checked: !index }));
  /** @type {(index: number, text?: string) => HTMLElement} */
  const option = (index, text) => {
    const words = show(options[index].label);
    if (text) inputs[index].ariaLabel = words;
    return el("label", { class: "hl-option" }, inputs[index], text ?? words);
  };
  const indexOf = (/** @type {number} */ heading) => options.findIndex(({ value }) => value === heading);
  const isCompass = isHeading && options.filter(({ value }) => Number(value) % 45 === 0).length === 8;
  const odd = options.findIndex(({ value }) => Number(value) % 45);
  const shown = isCompass
    ? [
        compassRose(
          (heading, short) => option(indexOf(heading), short),
          odd < 0 ? el("span") : option(odd, `${options[odd].value}°`),
        ),
      ]
    : options.map((_, index) => option(index));
  const total = takesTotal
    ? row(
        t("Choice.total"),
        typed("", (text) => readTotal(text, totalsOf(choice)), { inputmode: "numeric" }),
      )
    : undefined;
  // A typed total and a picked option exclude each other.
  total?.element.addEventListener("input", () => inputs.forEach((input) => (input.checked = false)));
  for (const input of inputs)
    input.addEventListener("input", () => Object.assign(total?.element.querySelector("input") ?? {}, { value: "" }));
  return {
    element: el("fieldset", {}, el("legend", {}, show(prompt)), ...shown, total?.element),
    decline() {
      inputs[0].checked = true;
      Object.assign(total?.element.querySelector("input") ?? {}, { value: "" });
    },
    isDeclined: () => inputs[0].checked,
    read: () =>
      total?.read() ??
      Math.max(
        0,
        inputs.findIndex(({ checked }) => checked),
      ),
  };
}
