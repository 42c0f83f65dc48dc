/** Handles the GM's buttons on a card. A correction raises its targets' revisions, and the runner writes the change. */

import { noteReactions } from "../reactions.mjs";
import { takeBackUnapplied, undoWhole } from "../../kinds/undo-whole.mjs";
import { Refusal } from "../../refusal.mjs";
import { wording } from "../../text.mjs";
import { allowed, appliedTogether, obstacleTo } from "../allowed.mjs";
import { eventsOn, hasRounds, isAppliedTo, partsOf, stateOf, undoableEntries } from "../cards.mjs";
import { cancelEntry, dismissRow, withdraw } from "../endings.mjs";
import { isEvent, refTo, rowsOf } from "../entries.mjs";
import { answerOffer, canDecide, resume, retry as retryWriting } from "../lifecycle.mjs";
import { withdrawOffers } from "../open-offers.mjs";
import { outcomeToKeep, review } from "../resolving.mjs";
import { allowedAmong, namedEntries, namedUnlessWithdrawn } from "./checks.mjs";

/** @import { Entry, EventEntry, Part, UndoableKind } from "../../kinds/types" */
/** @import { Handler, InputOf } from "../inputs" */
/** @import { Ledger } from "../ledger.mjs" */
/** @import { Card } from "../types" */

/** @type {(ledger: Ledger, part: Part) => UndoableKind<Entry>} */
const kindOf = (ledger, { entry }) => /** @type {UndoableKind<Entry>} */ (ledger.kinds[entry.kind]);

/** @type {Handler<"undo">} */
export function undo(ledger, command) {
  const { card, entries, isRepeat } = namedEntries(ledger, command);
  const { token, saw, whole, revertedKey } = command;
  if (isRepeat) return { cards: [card.id] };
  if (!partsOf(card.entries).length && !eventsOn(card).some(({ outcome }) => outcome))
    throw new Refusal(wording("Error.notResolved"));
  if (token && !revertedKey && !partsOf(card.entries, token).length) throw new Refusal(wording("Error.notOnCard"));

  let warning;
  if (revertedKey) undoReverted(ledger, card, revertedKey);
  else
    warning =
      whole && hasRounds(card) ? undoFromStart(ledger, card, token) : undoLatest(ledger, card, token, saw && entries);
  for (const { target } of rowsOf(card.entries).filter(({ target }) => !isAppliedTo(card, target.token))) {
    if (!ledger.peekTimeline(card.scene, target.token).offers.length) continue;
    const timeline = ledger.timeline(card.scene, target.token);
    withdrawOffers(ledger, timeline, (proposal) => proposal.type === "undo" && proposal.card === card.id);
  }
  return { cards: [card.id], warning };
}

/**
 * Marks a hit as undone after the game system has reverted its damage. This cannot be refused, so obstacles are
 * ignored.
 * @param {Ledger} ledger
 * @param {Card} card
 * @param {string} key The marker's key.
 */
function undoReverted(ledger, card, key) {
  for (const part of partsOf(card.entries))
    if (part.target?.key === key && part.target.state === "applied") kindOf(ledger, part).undo(ledger, part);
}

/** @type {(ledger: Ledger, card: Card, token: string | undefined) => ReturnType<typeof obstacleTo>} */
function undoFromStart(ledger, card, token) {
  const { warning, undone } = undoWhole(ledger, eventsOn(card), token);
  if (warning && !undone) throw new Refusal(warning);
  for (const part of partsOf(card.entries, token))
    if (!part.target && part.entry.state === "applied") kindOf(ledger, part).undo(ledger, part);
  return warning;
}

/**
 * Undoes a card, or only the latest round of a descent. Its waiting and held parts are taken back too, even if the
 * sender did not see them.
 * @param {Ledger} ledger
 * @param {Card} card
 * @param {string | undefined} token
 * @param {Entry[] | undefined} named
 */
function undoLatest(ledger, card, token, named) {
  const isHeld = partsOf(card.entries, token).some((part) => stateOf(part) === "held");
  const latest = hasRounds(card) ? (named ?? (isHeld ? [] : undoableEntries(card, token))) : card.entries;
  const batches = new Set(latest.map(({ batch }) => batch));
  const step = card.entries.filter(({ batch }) => !hasRounds(card) || !latest.length || batches.has(batch));
  const applied = partsOf(token && named ? named : latest, token).filter((part) => stateOf(part) === "applied");
  const { actions, warning } = allowedAmong(
    ledger,
    applied.map((part) => ({ type: /** @type {const} */ ("undo"), ...part })),
  );
  takeBackUnapplied(ledger, step.filter(isEvent), token);
  // A collapse undoes its own falls.
  for (const part of actions) if (stateOf(part) === "applied") kindOf(ledger, part).undo(ledger, part);
  // A sender who named entries is looking at the card, which already shows why a row cannot be undone.
  return named ? undefined : warning;
}

/**
 * Applies held targets or, with `again`, undone targets. A dismissed target is applied only if `token` names it.
 * @type {Handler<"apply">}
 */
export function apply(ledger, command) {
  const { again, token, card } = command;
  const { entries } = namedEntries(ledger, command);
  const held = entries.filter(isEvent).filter(({ stage }) => stage === "held");
  // The world may have changed since the card was posted. If so, the GM must see the new result before applying it.
  for (const entry of held) review(ledger, entry);
  if (held.some(({ stage }) => stage === "waiting" || stage === "cancelled"))
    return { cards: [card], warning: wording("Error.cardChanged") };

  const states = !again ? ["held"] : token ? ["undone", "dismissed"] : ["undone"];
  const parts = partsOf(inOrderOfPlay(entries), token).filter((part) => states.includes(stateOf(part)));
  const together = appliedTogether(ledger, parts);
  const { actions, warning } = allowedAmong(
    ledger,
    parts.map((part) => ({ type: /** @type {const} */ ("apply"), ...part, together })),
  );
  for (const part of actions) {
    const { entry, target } = part;
    // The result is on no sheet now, so it goes to the token's current actor.
    const actor = target && ledger.world.token(entry.scene, target.token)?.actor;
    if (target && actor && actor !== target.actor) Object.assign(target, { actor, receipt: undefined });
    kindOf(ledger, part).apply(ledger, part, "apply");
  }
  return { cards: [card], warning };
}

/**
 * Sorts later rounds by token id, which is the order in which they would have been applied if none had been held.
 * @param {Entry[]} entries
 */
function inOrderOfPlay(entries) {
  const keyOf = (/** @type {Entry} */ entry) => (isEvent(entry) && entry.event.previous ? entry.event.subject : "");
  return entries.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

/** @type {Handler<"dismiss">} Dismisses offers and held results, and cancels what is waiting. */
export function dismiss(ledger, command) {
  for (const entry of namedUnlessWithdrawn(ledger, command)) {
    if (entry.kind === "offer" && allowed(ledger, { type: "dismiss", entry })) answerOffer(entry, "dismissed");
    if (!isEvent(entry)) continue;
    if (command.token) withdraw(ledger, entry, command.token, "byGm");
    else if (allowed(ledger, { type: "cancel", entry })) cancelEntry(ledger, entry, "byGm");
    else for (const row of rowsOf([entry])) if (canDecide(row.target.state, "dismiss")) dismissRow(ledger, row);
  }
  return { cards: [command.card] };
}

/** @type {Handler<"retry">} */
export function retry(ledger, command) {
  const { card } = namedEntries(ledger, command);
  if (!ledger.world.scene(card.scene)) ledger.restoreCard(card);
  for (const entry of namedEntries(ledger, command).entries) {
    if (!allowed(ledger, { type: "retry", entry })) continue;
    if (entry.stage === "applying") retryWriting(entry);
    if (entry.stage !== "waiting" || !isEvent(entry)) continue;
    // Retry restarts the overdue timer. It also rereads the sheets, options and map, which the GM has probably fixed.
    Object.assign(entry, { event: { ...entry.event, options: undefined, bodies: undefined }, dueSince: command.at });
    ledger.kindOf(entry).readAgain?.(ledger, entry);
    resume(entry);
  }
  return { cards: [command.card] };
}

/** @type {(ledger: Ledger, command: InputOf<"amend" | "reroll">) => import("../inputs").Reply} Change… and Reroll. */
export function amend(ledger, command) {
  const { isRepeat } = namedEntries(ledger, command);
  const amendable = (/** @type {EventEntry} */ entry) =>
    rowsOf([entry]).filter(({ target }) => canDecide(target.state, "amend"));
  const changes = (isRepeat ? [] : command.trials).flatMap((trial) => {
    const entry = ledger.eventEntry(refTo(trial));
    if (entry?.revision !== trial.revision) throw new Refusal(wording("Error.cardChanged"));
    const obstacles = amendable(entry).map((part) => obstacleTo(ledger, { type: "amend", ...part, trial }));
    return { entry, trial, obstacle: obstacles.find(Boolean) };
  });
  const warning = changes.find(({ obstacle }) => obstacle)?.obstacle;
  if (warning && changes.every(({ obstacle }) => obstacle)) throw new Refusal(warning);
  const made = changes.filter(({ obstacle }) => !obstacle);
  const earlier = made.map(({ entry }) => ({ ...entry, targets: entry.targets.map((target) => ({ ...target })) }));
  for (const { entry, trial } of made) {
    Object.assign(entry, { event: trial.event, outcome: outcomeToKeep(trial) });
    noteReactions(ledger, entry);
    for (const target of entry.targets)
      if (target.token in trial.descents) target.descent = trial.descents[target.token];
    for (const part of amendable(entry)) ledger.kindOf(entry).apply(ledger, part, "amend");
  }
  for (const [index, { entry }] of made.entries()) ledger.kindOf(entry).amended?.(ledger, entry, earlier[index]);
  return { cards: [command.card], warning };
}

export const reroll = amend;
