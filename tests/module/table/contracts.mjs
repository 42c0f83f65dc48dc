/**
 * What each game system expects of the contract test. Beside its stand-in tests/browser/systems/NAME.mjs, the file
 * NAME.contract.mjs exports one of these by default, or a list of them:
 *
 *   rules      The fall rules that it must use with no set-up. Left out for a system that asks.
 *   actor      Data for a creature that survives any fall, with its `type` unless that is "character".
 *   hurt       (actor) => the points lost so far. It runs in the page, as does `taken`.
 *   taken      (rolled, actor) => what `hurt` should be. By default the total rolled.
 *   lethalOnly Whether nonlethal damage is left for the GM to apply.
 *   grid       The scene's { distance, units }, if not 5 ft.
 *   heights    A fall, a higher and a lower one, in the scene's unit, that all hurt. By default 60, 150 and 20.
 *   system     With a version, such as "dnd5e@6". By default NAME.
 *   core       13 or 14, the default.
 *   greeting   The button to press in a dialog that opens at the start.
 *   setUp      A script to run first.
 */

import { readdirSync } from "node:fs";

const FOLDER = new URL("../../browser/systems/", import.meta.url);
const SUFFIX = ".contract.mjs";

async function load(file) {
  const { default: contracts } = await import(new URL(file, FOLDER));
  const defaults = { system: file.replace(SUFFIX, ""), core: 14, actor: {}, heights: [60, 150, 20] };
  return [contracts].flat().map((contract) => ({ ...defaults, taken: (rolled) => rolled, ...contract }));
}

const files = readdirSync(FOLDER).filter((file) => file.endsWith(SUFFIX));

export const CONTRACTS = (await Promise.all(files.map(load))).flat();
