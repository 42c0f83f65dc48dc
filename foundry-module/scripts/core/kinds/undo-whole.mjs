/** Undoes whole falls or jumps: every round, any waiting entries, the riders' falls and the hits on tokens below. */

import { eventsOfGroup } from "../ledger/adding.mjs";
import { obstacleTo } from "../ledger/allowed.mjs";
import { dismissRow, endOngoing } from "../ledger/endings.mjs";
import { rowsOf, subjectsOf } from "../ledger/entries.mjs";
import { undoHarm } from "../ledger/harm.mjs";
import { MOVEMENT } from "../ledger/timeline.mjs";
import { withdrawAndPutBack } from "./descent.mjs";
import { hidePitAgain } from "./hidden-pits.mjs";

/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Row } from "../ledger/types" */
/** @import { EventEntry } from "./types" */

/**
 * Cancels the waiting entries and dismisses the held targets among some entries.
 * @param {Ledger} ledger
 * @param {EventEntry[]} entries
 * @param {string} [token] Defaults to every token.
 */
export function takeBackUnapplied(ledger, entries, token) {
  const isMeant = (/** @type {string} */ id) => !token || id === token;
  for (const entry of entries) {
    const waiting = entry.stage === "waiting" ? subjectsOf(entry.event).filter(isMeant) : [];
    for (const id of waiting) withdrawAndPutBack(ledger, entry, id);
    for (const row of rowsOf([entry]).filter(({ target }) => target.state === "held" && isMeant(target.token))) {
      if (row.target.token === entry.event.subject) withdrawAndPutBack(ledger, entry, row.target.token);
      else if (row.target.state === "held") dismissRow(ledger, row);
    }
  }
}

/**
 * Undoes every round of some descents, including rounds on the group's other card if a token was hidden partway.
 * @param {Ledger} ledger
 * @param {EventEntry[]} entries
 * @param {string} [token] Defaults to every token.
 * @returns {{ warning: import("../text.mjs").Words | undefined, undone: number }}
 *   The warning says why a token's rounds could not be undone.
 */
export function undoWhole(ledger, entries, token) {
  const own = entries.filter(({ event }) => !token || subjectsOf(event).includes(token));
  const fallers = own.flatMap(({ event }) => [
    ...(token ? [token] : subjectsOf(event)),
    ...(("riders" in event && event.riders) || []),
  ]);
  const groups = [...new Set(own.map(({ group }) => group))].flatMap((group) => eventsOfGroup(ledger, group));
  const all = [...new Set([...own, ...groups])].sort((a, b) => b.round - a.round);
  const theirs = rowsOf(all).filter(({ entry: { event }, target }) =>
    fallers.includes(target.token === event.other ? event.subject : target.token),
  );
  const applied = theirs.filter(({ target }) => target.state === "applied");
  const obstacles = new Map(
    applied.map((row) => [row.target.token, obstacleTo(ledger, { type: "undoWhole", ...row })]),
  );

  for (const id of new Set(fallers)) if (!obstacles.get(id)) takeBackUnapplied(ledger, all, id);
  for (const row of theirs) if (row.target.state === "held") dismissRow(ledger, row);
  const free = applied.filter(({ target }) => !obstacles.get(target.token));
  for (const row of free) undoRoundOfWhole(ledger, row);
  return { warning: [...obstacles.values()].find(Boolean), undone: free.length };
}

/**
 * Undoes one round of a whole descent. Only the first round moves the token back.
 * @type {(ledger: Ledger, row: Row) => void}
 */
function undoRoundOfWhole(ledger, row) {
  const { entry, target } = row;
  const timeline = ledger.timeline(entry.scene, target.token);
  if (timeline.tracks.movement.ongoing?.group === entry.group) endOngoing(ledger, timeline, MOVEMENT, "overtaken");
  Object.assign(target, { followed: undefined, ended: undefined });
  if (!entry.event.previous) {
    ledger.kindOf(entry).undo(ledger, row);
  } else {
    undoHarm(ledger, row);
    target.placed = undefined;
  }
  // A pit that a later round revealed is empty only once the first round has moved the token out.
  for (const later of entry.event.previous ? [] : rowsOf(eventsOfGroup(ledger, entry.group)))
    if (later.target.token === target.token && later.entry.event.previous) hidePitAgain(ledger, later);
}
