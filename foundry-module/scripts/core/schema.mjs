/** Checks untrusted data against a schema from reply-schema.mjs, and copies the fields that the schema knows. */

import { Refusal } from "./refusal.mjs";

/**
 * A subset of JSON Schema, with references resolved. scripts/protocol_types.py writes only these keywords.
 * @typedef {object} Schema
 * @property {"string" | "integer" | "number" | "boolean" | "array" | "object"} [type]
 * @property {Schema[]} [anyOf] Alternatives, each of a different type.
 * @property {unknown[]} [enum]
 * @property {unknown} [default] Used for a field that is missing or null.
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [minLength]
 * @property {number} [maxLength] A longer string is cut short, and not refused.
 * @property {Schema} [items]
 * @property {number} [maxItems]
 * @property {Record<string, Schema>} [properties] An object whose schema has none is passed on whole.
 * @property {string[]} [required] A required list that is missing is taken as empty.
 * @property {number} [maxProperties]
 * @property {string} [tag] The field whose value picks one of the `variants`.
 * @property {Record<string, Schema>} [variants]
 */

/** @type {Record<NonNullable<Schema["type"]>, (value: unknown) => boolean>} */
const IS_OF_TYPE = {
  string: (value) => typeof value === "string",
  integer: Number.isInteger,
  number: Number.isFinite,
  boolean: (value) => typeof value === "boolean",
  array: Array.isArray,
  object: (value) => typeof value === "object" && value !== null && !Array.isArray(value),
};

/**
 * Throws a Refusal whose message is the name of the bad field.
 * @param {string} field
 * @returns {never}
 */
export function refuse(field) {
  throw new Refusal(field);
}

/**
 * Returns a copy of `value` without unknown or null fields. Refuses the first field that does not fit.
 * @param {unknown} value
 * @param {Schema} schema
 * @param {string} field The name to refuse `value` itself by.
 * @returns {unknown}
 */
export function checked(value, schema, field) {
  const shape = (schema.anyOf ?? [schema]).find(({ type }) => type && IS_OF_TYPE[type](value));
  if (!shape || !isWithinLimits(value, shape)) return refuse(field);
  if (typeof value === "string") return value.slice(0, shape.maxLength);
  if (Array.isArray(value)) return Array.from(value, (item) => checked(item, shape.items ?? {}, field));
  return typeof value === "object" ? checkedObject(/** @type {Record<string, unknown>} */ (value), shape) : value;
}

/**
 * @param {unknown} value Of the schema's type.
 * @param {Schema} schema
 */
function isWithinLimits(value, schema) {
  if (schema.enum) return schema.enum.includes(value);
  if (typeof value === "number") return value >= (schema.minimum ?? -Infinity) && value <= (schema.maximum ?? Infinity);
  if (typeof value === "string") return value.length >= (schema.minLength ?? 0);
  if (Array.isArray(value)) return value.length <= (schema.maxItems ?? Infinity);
  return schema.maxProperties === undefined || Object.keys(value ?? {}).length <= schema.maxProperties;
}

/**
 * @param {Record<string, unknown>} object
 * @param {Schema} schema
 * @returns {Record<string, unknown>}
 */
function checkedObject(object, { tag, variants = {}, properties, required = [] }) {
  if (tag) {
    const variant = Object.entries(variants).find(([name]) => name === object[tag]);
    return variant ? checkedObject(object, variant[1]) : refuse(tag);
  }
  if (!properties) return object;
  /** @type {Record<string, unknown>} */
  const copy = {};
  for (const [name, schema] of Object.entries(properties)) {
    const value = object[name] ?? schema.default;
    if (value !== undefined) copy[name] = checked(value, schema, name);
    else if (required.includes(name)) copy[name] = schema.type === "array" ? [] : refuse(name);
  }
  return copy;
}
