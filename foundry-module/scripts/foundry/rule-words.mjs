/** Translatable labels and hints for the rule sets and fields in the rules' catalogue. */

import { inputFields } from "../core/ledger/wire.mjs";
import { fromRules, phrase } from "./words.mjs";

/** @import { FieldInfo, Option, RulesInfo } from "../core/protocol" */
/** @import { EventKindName } from "../core/ledger/types" */
/** @import { Words } from "../core/text.mjs" */

/** @param {FieldInfo} field */
export const labelOf = ({ key, label }) => fromRules(`${key}.label`, label);

/** @param {FieldInfo} field */
export const hintOf = ({ key, hint }) => hint && fromRules(`${key}.hint`, hint);

/** @type {(field: FieldInfo, option: Option) => Words} */
export const optionOf = ({ key }, { value, label }) => fromRules(`${key}.values.${String(value).toLowerCase()}`, label);

/** @param {RulesInfo} rules */
export const titleOf = ({ name, title }) => fromRules(`${name}.title`, title);

/** @param {RulesInfo} rules */
export const aboutOf = ({ name, about }) => fromRules(`${name}.about`, about);

/** @type {Record<string, string>} Labels for the event fields that the module's own form rows supply. */
const OWN_ROWS = { distance: "Form.height", depth: "Form.depth", speed: "Form.speed", stick: "Form.jumpers" };

/**
 * The form's label for a field path from the rules, such as `options.rows.1.dice`. Undefined if it has no label.
 * @param {RulesInfo | undefined} rules
 * @param {EventKindName} kind
 * @param {string} path
 * @returns {Words | undefined}
 */
export function labelAt(rules, kind, path) {
  const [section, name, index, column] = path.split(".");
  if (name === "mass_kg") return phrase("Form.weight");
  if (Object.hasOwn(OWN_ROWS, section)) return phrase(OWN_ROWS[section]);
  const fields =
    section === "inputs" ? inputFields(rules, kind) : section === "traits" ? rules?.traits : rules?.options;
  const field = fields?.find((each) => each.name === name);
  const cell = field?.columns?.find((each) => each.name === column);
  if (!field || !cell) return field && labelOf(field);
  return phrase("Form.cell", { table: labelOf(field), row: Number(index) + 1, column: labelOf(cell) });
}
