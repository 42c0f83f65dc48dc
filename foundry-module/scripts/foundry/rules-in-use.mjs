/** Which rule set a table uses for each kind of event, and whether it uses that kind at all. */

import { rulesNamed } from "../core/ledger/wire.mjs";
import { setting } from "./settings.mjs";

/** @import { Welcome } from "../core/protocol" */
/** @import { EventKindName } from "../core/ledger/types" */

const FALLS = /** @type {const} */ ({ setting: "fallRules", usual: "dnd5e" });

/** For each kind of event: the world setting that names its rule set, and the rule set to use if nothing else covers it. */
export const RULES_FOR = /** @type {const} */ ({
  fall: FALLS,
  drop: FALLS,
  hazard: FALLS,
  ram: { setting: "ramRules", usual: "chaos-fantasy" },
  jump: { setting: "jumpRules", usual: "parachuting" },
  burn: { setting: "burnRules", usual: "chaos-fantasy" },
});

/** The kinds that a table picks rules for. The others follow its rules for falls. */
export const PICKED_KINDS = /** @type {const} */ (["fall", "ram", "jump", "burn"]);
export const RULES_SETTINGS = PICKED_KINDS.map((kind) => RULES_FOR[kind].setting);

/** The names of the rule sets that the GM has picked. */
export const pickedRules = () => RULES_SETTINGS.map((key) => setting(key)).filter((name) => name && name !== NOT_USED);

/** A setting's value for a kind of event that the table has no use for. */
export const NOT_USED = "none";

/**
 * The rule set that the GM picked for a kind, or else their fall or ram rules, if those cover it.
 * @param {Welcome | null} catalogue
 * @param {EventKindName} kind
 */
export function chosenRules(catalogue, kind) {
  const picked = setting(RULES_FOR[kind].setting);
  if (picked) return picked === NOT_USED ? undefined : picked;
  const able = catalogue?.rules.filter(({ kinds }) => kinds.some((known) => known.kind === kind)) ?? [];
  return [setting("fallRules"), setting("ramRules")].find((name) => able.some((rules) => rules.name === name));
}

/**
 * The rule set for an event that does not name one.
 * @type {(catalogue: Welcome | null, kind: EventKindName) => string}
 */
export const defaultRules = (catalogue, kind) => chosenRules(catalogue, kind) ?? RULES_FOR[kind].usual;

/**
 * Whether the rules for falls let a push go its whole way before its target falls.
 * @param {Welcome | null} catalogue
 */
export const pushesCrossGaps = (catalogue) =>
  rulesNamed(catalogue, setting("fallRules"))?.pushes_cross_gaps || undefined;
