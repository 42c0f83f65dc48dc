/** Our flags are JSON strings, because Foundry merges objects and never drops their old keys. */

import { MODULE_ID } from "../core/ids.mjs";

/**
 * @param {unknown} text
 * @returns {unknown}
 */
function parseJson(text) {
  try {
    return typeof text === "string" ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A stored value, if it is of the given format.
 * @param {unknown} text
 * @param {number} [version]
 * @returns {object | undefined}
 */
export function parseStored(text, version = 1) {
  const value = parseJson(text);
  return typeof value === "object" && value && "version" in value && value.version === version ? value : undefined;
}

/**
 * @param {{ flags: object }} document
 * @returns {Record<string, unknown>}
 */
export function flagsOf(document) {
  return /** @type {Record<string, Record<string, unknown>>} */ (document.flags)[MODULE_ID] ?? {};
}

/**
 * The part of a document update that saves a flag.
 * @param {string} key
 * @param {object} value
 * @param {number} [version]
 */
export const flagUpdate = (key, value, version = 1) => ({
  [`flags.${MODULE_ID}.${key}`]: JSON.stringify({ version, ...value }),
});

/** @type {(key: string, value: object) => Record<string, Record<string, string>>} The `flags` of a new document. */
export const newFlags = (key, value) => ({ [MODULE_ID]: { [key]: JSON.stringify({ version: 1, ...value }) } });

const LEADER = "hardLandingLeader";

/**
 * Options that mark a write as a leader's. They reach every tab's hooks.
 * @param {string} term The leader's term.
 * @returns {{}}
 */
export const writtenBy = (term) => ({ [LEADER]: term });

/**
 * The term of the leader that made a write. Undefined if no leader made the write.
 * @param {object} options
 */
export const termOfWrite = (options) => (LEADER in options ? options[LEADER] : undefined);
