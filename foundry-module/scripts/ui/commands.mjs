/** Builds commands that include the state this tab sees, so that the leader can ignore them if it has changed. */

import { undoableEntries } from "../core/ledger/cards.mjs";
import { isBusy, roundsGiven, trackNames, trackOf } from "../core/ledger/timeline.mjs";
import { timingOf } from "../foundry/combat.mjs";
import { cardOn, timelineOf } from "../foundry/stored.mjs";
import { idOf } from "../foundry/tokens.mjs";

/** @import { Command, NextRound, OnCard } from "../core/commands" */
/** @import { Entry } from "../core/kinds/types" */

/**
 * @param {Entry[]} entries All on one card.
 * @returns {OnCard}
 */
export const onEntries = (entries) => ({
  card: entries[0].card,
  saw: Object.fromEntries(entries.map(({ id, revision }) => [id, revision])),
});

/**
 * Each token's combat timing, by token id.
 * @param {TokenDocument[]} tokens
 */
export const timingsOf = (tokens) => Object.fromEntries(tokens.map((token) => [idOf(token), timingOf(token)]));

/**
 * The Undo command for a macro. Omits the entries' revisions, so that two simultaneous undos are not an error.
 * @param {string} id
 * @param {string} [token]
 * @returns {Command}
 */
export function undoCommand(id, token) {
  const card = cardOn(game.messages.get(id));
  const entries = card && !card.entries.some(({ stage }) => stage === "held") ? undoableEntries(card, token) : [];
  const saw = entries.length ? Object.fromEntries(entries.map((entry) => [entry.id, null])) : undefined;
  return { type: "undo", card: id, token, saw };
}

/**
 * The next round of each of a token's tracks that has something ongoing or queued.
 * @param {TokenDocument} token
 * @returns {NextRound[]}
 */
export function nextRoundsOf(token) {
  const timeline = timelineOf(token);
  return trackNames(timeline).flatMap((name) => {
    const track = trackOf(timeline, name);
    const seen = { saw: roundsGiven(track), group: track.ongoing?.group };
    return isBusy(track) ? [{ token: idOf(token), track: name, ...seen, timing: timingOf(token) }] : [];
  });
}
