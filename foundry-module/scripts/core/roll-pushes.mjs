/** Looks a roll up in a rule set's table of pushes, and in the GM's own. */

import { appliesUnder, fieldWithRole, optionValue } from "./ledger/wire.mjs";
import { KG_BY_SIZE } from "./measures.mjs";
import { FROM_RULES, tidyWords } from "./text.mjs";

/** @import { Body, RollPush, RulesInfo } from "./protocol" */
/** @import { Values } from "./sheet/types" */
/** @import { Words } from "./text.mjs" */
/** @typedef {Omit<RollPush, "label"> & { label: Words, isOwn?: boolean }} Row */

const SIZES = Object.keys(KG_BY_SIZE);

/**
 * Converts a name to the form of the game systems' ids: "Thunderous  Smite" becomes `thunderous-smite`.
 * @param {unknown} name
 */
const slugOf = (name) =>
  String(name)
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");

/**
 * Returns the push rows that match a roll. If any of the GM's own rows match, they replace the rule set's rows.
 * @param {RulesInfo} rules
 * @param {Values} options
 * @param {{ marks: string[], name: string | undefined, possible: string[] }} roll
 * @returns {Row[]}
 */
export function rowsAbout(rules, options, { marks, name, possible }) {
  const field = fieldWithRole(rules.options, "own_pushes");
  const names = [...marks.map((mark) => mark.replace(/^action:/, "")), ...(name ? [name] : [])].map(slugOf);
  const own = Array.from(Object(field && optionValue(rules, options, field.name)), Object)
    .filter((row) => names.includes(slugOf(row.name)))
    .map((row) => ({ ...defaultsOf(field), ...row, label: String(row.name), marks: [], isOwn: true }));
  const usual = (rules.roll_pushes ?? [])
    .filter((row) => appliesUnder(rules, options, row) && row.marks.every((mark) => marks.includes(mark)))
    .map((row) => ({ ...row, label: tidyWords(row.label, FROM_RULES) }));
  const fits = (/** @type {Row} */ { trigger }) => possible.includes(trigger);
  return (own.some(fits) ? own : usual).filter(fits);
}

/** @param {import("./protocol").FieldInfo | undefined} table */
const defaultsOf = (table) => Object.fromEntries((table?.columns ?? []).map((column) => [column.name, column.default]));

/** @type {(row: Row, pusher: Body["size"], target: Body["size"]) => boolean} */
export function isSmallEnough({ largest, sizes_larger: mostLarger }, pusher, target) {
  const rank = (/** @type {Body["size"]} */ size) => SIZES.indexOf(size ?? "medium");
  return (!largest || rank(target) <= rank(largest)) && rank(target) - rank(pusher) <= (mostLarger ?? Infinity);
}
