/** A dialog with one main button. Enter submits it; a mistake is shown in place, and nothing typed is lost. */

import { Refusal, wordsOf } from "../core/refusal.mjs";
import { Panel } from "../foundry/windows.mjs";
import { show } from "../foundry/words.mjs";
import { RowProblem } from "./controls/basic.mjs";
import { el } from "./dom.mjs";

/** @type {Map<string, Panel>} */
const openForms = new Map();

/**
 * @template T
 * @param {object} spec
 * @param {string} spec.title
 * @param {import("./dom.mjs").Child[]} spec.content
 * @param {[label: string, run: () => T | Promise<T>][]} spec.actions The first is the main one.
 * @param {string} [spec.about] Identifies the subject. Only one form opens for each title and subject.
 * @param {HTMLElement} [spec.preview] Stays in view above the buttons.
 * @param {() => void} [spec.changed]
 * @param {boolean} [spec.leavesKeys] Does not take the focus. For a form that opens while the user may be typing.
 * @param {(() => unknown) | undefined} [spec.putAside] Called on close. Closing then leaves the answer pending, and the
 *   form can be reopened.
 * @param {{ left?: number, top?: number, width: number }} [spec.position]
 * @returns {{ panel: Panel, answer: Promise<T | undefined> }} The answer is undefined if the dialog is dismissed.
 */
export function openForm({ title, content, actions, about, preview, changed, leavesKeys, putAside, position }) {
  const key = `${title} ${about}`;
  const earlier = openForms.get(key);
  if (earlier) return { panel: earlier.open(), answer: Promise.resolve(undefined) };

  const buttons = actions.map(([label]) => el("button", { type: "submit" }, label));
  const form = el(
    "form",
    { class: "standard-form hl-form" },
    el("div", { class: "hl-rows hl-scroll" }, ...content),
    preview,
    el("footer", { class: "form-footer" }, ...buttons),
  );
  if (!leavesKeys && !form.querySelector("[data-focus]")) {
    const fields = [...form.querySelectorAll("input, select")].filter((field) => !field.closest("details"));
    (fields.find((field) => field.matches("[type=text]")) ?? fields[0] ?? buttons[0]).setAttribute("data-focus", "");
  }
  /** @type {PromiseWithResolvers<T | undefined>} */
  const { promise: answer, resolve } = Promise.withResolvers();
  const closed = () => {
    if (putAside) return void putAside();
    if (openForms.get(key) === panel) openForms.delete(key);
    resolve(undefined);
  };
  const panel = new Panel(title, form, { closed, position });
  if (about !== undefined) openForms.set(key, panel);

  let busy = false;
  const run = async (/** @type {number} */ index) => {
    if (busy) return;
    busy = true;
    try {
      resolve(await actions[index][1]());
      openForms.delete(key);
      await panel.close();
    } catch (error) {
      showProblem(form, error);
      busy = false;
    }
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const pressed = buttons.findIndex((button) => button === event.submitter);
    void run(Math.max(0, pressed));
  });
  form.addEventListener("keydown", (event) => {
    // Browsers submit on Enter from a text field, but not from a list or from the form itself.
    if (event.key !== "Enter" || !(/** @type {Element} */ (event.target).matches("select, form"))) return;
    event.preventDefault();
    void run(0);
  });
  form.addEventListener("input", () => {
    clearProblem(form);
    changed?.();
  });
  panel.open();
  return { panel, answer };
}

/** @param {HTMLElement} form */
function clearProblem(form) {
  form.querySelector(".hl-problem")?.remove();
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}

/**
 * The input for a field as the rules name it, such as `options.rows.1.dice`.
 * @param {Element} within
 * @param {string} field
 */
export function inputFor(within, field) {
  const [section, name, index] = field.split(".");
  const named = [...within.querySelectorAll("[name]")];
  const [input] = [name, section].flatMap((wanted) => named.filter((each) => each.getAttribute("name") === wanted));
  // The error's row index counts only the rows sent to the rules, so remove the blank rows.
  for (const blank of input?.querySelectorAll("tr[data-blank]") ?? []) blank.remove();
  const cells = [...(input?.querySelectorAll("tbody tr")[Number(index)]?.querySelectorAll("input") ?? [])];
  return /** @type {HTMLElement | undefined} */ (cells.find(({ value }) => !value) ?? cells.at(-1) ?? input);
}

/**
 * Shows an error below the row that caused it, or else above the buttons.
 * @param {HTMLElement} form
 * @param {unknown} error
 */
function showProblem(form, error) {
  clearProblem(form);
  const problem = el("p", { class: "hl-problem", role: "alert" }, show(wordsOf(error)));
  const field = error instanceof Refusal ? error.field : undefined;
  const input = error instanceof RowProblem ? error.input : field ? inputFor(form, field) : undefined;
  if (!input) return form.lastElementChild?.before(problem);
  // In a long table, the foot of the group may be out of sight of the cell.
  if (input.closest("td")) input.after(problem);
  else (input.closest(".form-group") ?? input).after(problem);
  input.setAttribute("aria-invalid", "true");
  for (const fold of form.querySelectorAll("details")) if (fold.contains(input)) fold.open = true;
  input.focus();
  problem.scrollIntoView({ block: "nearest" });
}
