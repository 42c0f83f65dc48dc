/**
 * The stored forms of markers, receipts and counters. Players can write their actors' flags, so every read is checked.
 */

import { tidyWords } from "../text.mjs";

/** @import { Amounts, Counters, Marker, Receipt, Values } from "./types" */

const MAX_ENTRIES = 100;
const MAX_LINES = 20;

/**
 * The fields of an object, or an empty object for any other value.
 * @type {(value: unknown) => Values}
 */
export const fieldsOf = (value) => (typeof value === "object" && value ? /** @type {Values} */ (value) : {});

/** @type {(value: unknown) => [string, unknown][]} */
const entriesOf = (value) => Object.entries(fieldsOf(value)).slice(0, MAX_ENTRIES);

/**
 * The entries of an object whose values have one type.
 * @template {"number" | "boolean" | "string"} Type
 * @param {unknown} values
 * @param {Type} type
 * @returns {Record<string, { number: number, boolean: boolean, string: string }[Type]>}
 */
function entriesOfType(values, type) {
  const entries = entriesOf(values).filter(([, value]) => typeof value === type);
  return /** @type {Record<string, never>} */ (Object.fromEntries(entries));
}

/** @type {(values: unknown) => Amounts | undefined} */
export const readAmounts = (values) => (values ? entriesOfType(values, "number") : undefined);

/** @type {(values: unknown) => Record<string, Amounts>} */
const readCounts = (values) =>
  Object.fromEntries(entriesOf(values).map(([counter, areas]) => [counter, entriesOfType(areas, "number")]));

/**
 * Reads a stored marker or a receipt, and fills in the fields that were left out.
 * @param {unknown} stored
 * @returns {Marker}
 */
export function readMarker(stored) {
  const fields = fieldsOf(stored);
  const { seq = 0, revision = 0, amount = 0, rolled = amount, posted } = entriesOfType(fields, "number");
  const { wasDefeated, mayRevive, unwatched } = entriesOfType(fields, "boolean");
  const { key = "", damageTypes, hitPoints } = entriesOfType(fields, "string");
  const { left, lines } = fields;
  const lost = entriesOfType(fields.lost, "number");
  return {
    key,
    seq,
    revision,
    rolled,
    amount,
    posted,
    wasDefeated,
    mayRevive,
    unwatched,
    damageTypes,
    hitPoints,
    lines: Array.isArray(lines) ? lines.slice(0, MAX_LINES).map((line) => tidyWords(line)) : undefined,
    lost,
    left: readAmounts(Array.isArray(left) && Object.fromEntries(Object.keys(lost).map((path, at) => [path, left[at]]))),
    excess: readAmounts(fields.excess),
    cutOff: readAmounts(fields.cutOff),
    gives: entriesOfType(fields.gives, "boolean"),
    owned: entriesOfType(fields.owned, "boolean"),
    toggles: entriesOfType(fields.toggles, "boolean"),
    counted: readCounts(fields.counted),
    totals: readCounts(fields.totals),
  };
}

/** @type {(fields: Values) => Values} */
function withoutEmpty(fields) {
  const isEmpty = (/** @type {unknown} */ value) =>
    typeof value === "object" ? !entriesOf(value).length : !value && value !== 0;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}

/**
 * @param {Marker} marker
 * @returns {Receipt}
 */
export function receiptOf(marker) {
  const { revision, amount, rolled, lost, left } = marker;
  const optional = withoutEmpty({
    rolled: rolled === amount ? undefined : rolled,
    posted: marker.posted,
    damageTypes: marker.damageTypes,
    hitPoints: marker.hitPoints,
    lost,
    left: left && Object.keys(lost).map((path) => left[path]),
    excess: marker.excess,
    lines: marker.lines,
    wasDefeated: marker.wasDefeated,
    gives: marker.gives,
    owned: marker.owned,
    counted: marker.counted,
    totals: marker.totals,
  });
  return { revision, amount, ...optional };
}

/**
 * A marker as an actor stores it. `healed` goes in a separate flag, because any user's tab may write `healed`.
 * @param {Marker} marker
 */
export function storedMarker(marker) {
  const { seq, key, toggles, cutOff, mayRevive, unwatched } = marker;
  return { ...withoutEmpty({ seq, key, toggles, cutOff, mayRevive, unwatched }), ...receiptOf(marker) };
}

/**
 * @param {unknown} stored
 * @returns {Counters}
 */
export function readCounters(stored) {
  const entries = entriesOf(stored).map(([id, counter]) => {
    const { label, areas } = fieldsOf(counter);
    return [id, { label: typeof label === "string" ? label : id, areas: entriesOfType(areas, "number") }];
  });
  return Object.fromEntries(entries);
}
