/** A token's sheet, as the rules need it. */

import { stateOf } from "./vitals.mjs";
import { KG_BY_SIZE, sizeOfSpaces } from "../core/measures.mjs";
import { namedValues } from "../foundry/settings.mjs";
import { savedSheetOf } from "../foundry/sheet-flags.mjs";
import { idOf, publicName } from "../foundry/tokens.mjs";
import { adapter } from "./index.mjs";

/** @import { Body, FieldInfo, RulesInfo } from "../core/protocol" */
/** @import { Values } from "../core/sheet/types" */

const MAX_KG = 10_000_000;

/** @param {Actor} actor */
export const isHelpless = (actor) => stateOf(adapter(), actor).isHelpless;

/**
 * @param {TokenDocument} token
 * @param {RulesInfo | undefined} rules
 * @param {{ added?: boolean }} [which] With `added: false`, the values from the traits form are left out.
 * @returns {Body}
 */
export function bodyOf(token, rules, { added = true } = {}) {
  const sheet = token.actor ? adapter().read(token.actor) : undefined;
  const saved = token.actor && added ? savedSheetOf(token.actor) : undefined;
  const size = sheet?.size ?? sizeOfSpaces(token._source.width);
  const { isHelpless: helpless = false, canReact = true } = token.actor ? stateOf(adapter(), token.actor) : {};
  const state = { helpless: helpless || undefined, cannot_react: !canReact || undefined };
  const given = rules && { ...state, ...sheet?.traits[rules.base], ...saved?.traits[rules.base] };
  const traits = given ? acceptedValues(rules.traits, given) : {};
  const mass_kg = Math.min(MAX_KG, saved?.mass_kg ?? sheet?.mass_kg ?? KG_BY_SIZE[size]);
  return { id: idOf(token), name: publicName(token), mass_kg, size, traits };
}

/**
 * The values that a rule set would accept, so that an odd sheet never blocks a fall.
 * @param {FieldInfo[]} fields
 * @param {Values} values
 * @returns {Values}
 */
function acceptedValues(fields, values) {
  const entries = fields.map((field) => [field.name, acceptedValue(field, values[field.name])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/**
 * @param {FieldInfo} field
 * @param {unknown} value
 * @returns {unknown}
 */
function acceptedValue(field, value) {
  // Dice, speeds and lengths may be text, which the rules checked when it was saved.
  if (field.accepts && typeof value === "string") return value;
  switch (field.type) {
    case "integer":
    case "number": {
      if (typeof value !== "number" || !Number.isFinite(value)) return undefined;
      const within = Math.min(Math.max(value, field.minimum ?? -Infinity), field.maximum ?? Infinity);
      return field.type === "integer" ? Math.floor(within) : within;
    }
    case "boolean":
      return typeof value === "boolean" ? value : undefined;
    case "choice":
      return field.options?.find((option) => option.value === value)?.value;
    case "text":
      return typeof value === "string" && value ? value.slice(0, 64).toWellFormed() : undefined;
    case "table":
      return Array.isArray(value)
        ? value.slice(0, 100).map((row) => acceptedValues(field.columns ?? [], row ?? {}))
        : undefined;
    default:
      return value ?? undefined;
  }
}

/**
 * The option defaults that follow from the game system, except those that a house rule presets.
 * @param {RulesInfo} rules
 * @returns {Values}
 */
export function systemOptions({ base, presets }) {
  const options = Object.entries(adapter().options?.()[base] ?? {});
  return Object.fromEntries(options.filter(([name]) => !presets.includes(name)));
}

/**
 * @param {RulesInfo | undefined} rules
 * @returns {Values}
 */
export const optionsOf = (rules) =>
  rules ? acceptedValues(rules.options, { ...systemOptions(rules), ...namedValues("options")[rules.name] }) : {};
