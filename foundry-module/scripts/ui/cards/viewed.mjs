/** An outcome as this user may read it. */

import { isAllPlayers, publicWords } from "../../core/ledger/cards.mjs";
import { bodiesOf } from "../../core/ledger/entries.mjs";
import { renamed } from "../../core/ledger/trials.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";

/** @import { EventEntry } from "../../core/kinds/types" */

/**
 * Filters an outcome for the current user. The GM sees real names. A player sees no roll, working or sentence that
 * contains a number from the GM's sheets.
 * @type {(entry: EventEntry) => EventEntry["outcome"]}
 */
export function viewedOutcome(entry) {
  const { outcome, event, scene } = entry;
  if (!outcome || (!game.user.isGM && isAllPlayers(entry))) return outcome;
  if (!game.user.isGM)
    return {
      ...outcome,
      card: publicWords(entry) ?? outcome.card,
      rolls: outcome.rolls.filter(({ is_damage }) => is_damage),
    };
  const standInOf = (/** @type {string} */ id) => event.bodies?.[id]?.name;
  // A placeholder name that several jumpers share is ambiguous, so it is not replaced.
  const alone = [...Map.groupBy(bodiesOf(event), standInOf).values()].filter((ids) => ids.length === 1).flat();
  const unnamed = alone.filter((id) => entry.targets.some(({ token, name }) => token === id && !name));
  /** @type {[string, string][]} */
  const names = unnamed.flatMap((id) => {
    const standIn = standInOf(id);
    const name = tokenOf(scene, id)?.name;
    return standIn && name ? [[standIn, name]] : [];
  });
  return names.length ? renamed(outcome, new Map(names)) : outcome;
}
