/** Looks up a hit's consequence, such as dying or a concentration save, in a rule set's table of meanings. */

import { FROM_RULES, tidyWords } from "../text.mjs";
import { appliesUnder, rulesNamed } from "./wire.mjs";

/** @import { EventEntry } from "../kinds/types" */
/** @import { Meaning } from "../protocol" */
/** @import { Vitals } from "../sheet/types" */
/** @import { Ledger } from "./ledger.mjs" */

/** @type {(ledger: Ledger, entry: EventEntry, vitals: Vitals) => import("../text.mjs").Words | undefined} */
export function meaningOf({ world }, { event }, vitals) {
  // Always use the rule set for falls, which is the table's own game. A ram or a jump may follow other rules.
  const name = world.settings().fallRules;
  const rules = rulesNamed(world.catalogue(), name);
  if (!rules) return undefined;
  const options = event.rules === name && !event.previous ? event.options : world.optionsOf(rules);
  const row = rules.meanings?.find((each) => appliesUnder(rules, options, each) && fits(each, vitals));
  if (!row?.concentration) return row && tidyWords(row.text, FROM_RULES);
  const { divisor, least, most } = row.concentration;
  const dc = Math.min(most ?? Infinity, Math.max(least, Math.floor(vitals.amount / divisor)));
  return tidyWords({ ...row.text, values: { dc } }, FROM_RULES);
}

/** @type {(row: Meaning, vitals: Vitals) => boolean} */
const fits = (row, { isDown, wasDown, isCharacter, excess, amount, max, concentrates }) =>
  (row.is_down ?? isDown) === isDown &&
  (row.was_down ?? wasDown) === wasDown &&
  (row.is_character ?? isCharacter) === isCharacter &&
  (!row.excess_from || excess >= row.excess_from * max) &&
  (!row.damage_from || amount >= row.damage_from * max) &&
  (!row.concentration || concentrates);
