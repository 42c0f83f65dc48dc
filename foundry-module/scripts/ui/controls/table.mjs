/** A table control whose rows can be added and removed. */

import { labelOf } from "../../foundry/rule-words.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { show, t } from "../../foundry/words.mjs";
import { el, keepKeysInForm } from "../dom.mjs";
import { RowProblem } from "./basic.mjs";

/** @import { FieldInfo } from "../../core/protocol" */
/** @import { Values } from "../../core/sheet/types" */
/** @import { Control } from "./basic.mjs" */

/**
 * @param {FieldInfo[]} columns
 * @param {unknown} rows
 * @param {(column: FieldInfo, value: unknown) => Control<unknown>} cellFor
 * @returns {Control<Values[]>}
 */
export function table(columns, rows, cellFor) {
  /** @type {Map<HTMLElement, Control<unknown>[]>} */
  const lines = new Map();
  const labels = columns.map((column) => show(labelOf(column)));
  const body = el("tbody");

  /**
   * A button that, unlike `button`, also acts on the second click of a double click.
   * @type {(label: string, edit: () => unknown, name?: string) => HTMLElement}
   */
  const editButton = (label, edit, name) => {
    const element = el("button", { type: "button", "data-keyboard-focus": true, "aria-label": name }, label);
    element.addEventListener("click", () => {
      keepKeysInForm(element);
      edit();
      body.dispatchEvent(new Event("input", { bubbles: true }));
    });
    return element;
  };
  const remove = (/** @type {HTMLElement} */ line) => lines.delete(line) && line.remove();
  const add = (/** @type {Values} */ values) => {
    const cells = columns.map((column) => cellFor(column, values[column.name]));
    cells.forEach(({ element }, index) => (element.ariaLabel = labels[index]));
    const line = el("tr", {}, ...cells.map(({ element }) => el("td", {}, element)));
    line.append(
      el(
        "td",
        {},
        editButton("×", () => remove(line), t("Form.removeRow")),
      ),
    );
    lines.set(line, cells);
    body.append(line);
    return cells[0].element;
  };
  for (const values of Array.isArray(rows) ? rows : []) add(values ?? {});

  const readCell = (/** @type {Control<unknown>} */ { element, read }) => {
    try {
      return read();
    } catch (error) {
      throw error instanceof Refusal ? new RowProblem(show(error.words), element) : error;
    }
  };
  const readLine = (/** @type {Control<unknown>[]} */ cells) =>
    Object.fromEntries(
      cells.map((cell, index) => [columns[index].name, readCell(cell)]).filter(([, value]) => value != null),
    );
  const clear = () => {
    [...lines.keys()].forEach(remove);
    add({}).focus();
  };
  const head = el("thead", {}, el("tr", {}, ...labels.map((label) => el("th", {}, label)), el("td")));
  return {
    element: el(
      "div",
      { class: "hl-table", role: "group" },
      editButton(t("Form.clearRows"), clear),
      el("table", {}, head, body),
      editButton(t("Form.addRow"), () => add({}).focus()),
    ),
    read: () =>
      [...lines].flatMap(([line, cells]) => {
        const values = readLine(cells);
        const isBlank = Object.values(values).every((value) => value === false);
        line.toggleAttribute("data-blank", isBlank);
        return isBlank ? [] : values;
      }),
  };
}
