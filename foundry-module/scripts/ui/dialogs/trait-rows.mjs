/** A rule set's traits for some tokens, as rows of a form, and saving what is changed in them. */

import { Refusal } from "../../core/refusal.mjs";
import { savedSheetOf } from "../../foundry/sheet-flags.mjs";
import { idOf, sceneOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { fieldRows } from "../controls/fields.mjs";
import { tryOut } from "../rule-sets.mjs";

/** @import { RulesInfo } from "../../core/protocol" */
/** @import { Amounts, Values } from "../../core/sheet/types" */
/** @import { Services } from "../../services" */

/**
 * @param {Services} services
 * @param {RulesInfo} rules
 * @param {TokenDocument[]} tokens
 */
export function traitRows(services, rules, tokens) {
  const sources = tokens.map((token) => ({
    values: token.actor ? savedSheetOf(token.actor).traits[rules.base] : undefined,
    bases: services.bodyOf(token, rules, { added: false }).traits,
  }));
  return fieldRows(rules.traits, ...sources);
}

/**
 * Saves edited traits on every token's actor, and keeps the other traits. Null clears a value.
 * @param {Services} services
 * @param {TokenDocument[]} tokens
 * @param {[RulesInfo, Values][]} edits
 * @param {{ mass_kg?: number | null | undefined, counters?: Record<string, Amounts> | undefined }} [more]
 */
export async function saveTraits(services, tokens, edits, { mass_kg, counters } = {}) {
  const edited = edits.filter(([, values]) => Object.keys(values).length);
  if (!edited.length && mass_kg === undefined && !counters) return;
  const sheetless = tokens.find(({ actor }) => !actor);
  if (sheetless) throw new Refusal(t("Error.noActor", { name: sheetless.name }));
  for (const [rules, assumed] of edited) await tryOut(services, rules, { assumed });
  const traits = Object.fromEntries(edited.map(([{ base }, values]) => [base, values]));
  const save = (/** @type {TokenDocument} */ token) =>
    services.submit({ type: "traits", scene: idOf(sceneOf(token)), token: idOf(token), traits, mass_kg, counters });
  await Promise.all(tokens.map(save));
}
