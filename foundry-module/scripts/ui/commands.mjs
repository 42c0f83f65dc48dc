/** Commands that name what this tab sees, so that the leader can tell if it has moved on. */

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

/** @param {TokenDocument[]} tokens Where the combat of each stands, by its id. */
export const timingsOf = (tokens) => Object.fromEntries(tokens.map((token) => [idOf(token), timingOf(token)]));

/**
 * Undo for a macro. It names the entries but not their revisions, so that undoing twice at once is no error.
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
 * The next round of whatever a token has under way or waiting.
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
