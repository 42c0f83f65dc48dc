/** Queries on a card: which entries it shows, keeps and acts on. */

import { derivedId, OBJECT_ID } from "../ids.mjs";
import {
  blocks,
  bodiesOf,
  continues,
  harms,
  isEvent,
  isOnMovementTrack,
  isUnderWay,
  rowsOf,
  subjectsOf,
  targetOf,
} from "./entries.mjs";

/** @import { Entry, EventEntry, Part } from "../kinds/types" */
/** @import { Card, Row, Target } from "./types" */

// A descent keeps this many of each token's rounds, so that all but the oldest can be undone one by one.
const KEPT_ROUNDS = 5;

/**
 * Returns the id of a group's public card, or of its private card for hidden tokens.
 * @type {(group: string, hidden: boolean) => string}
 */
export const cardId = (group, hidden) => derivedId(group, Number(hidden));

/** @type {(group: string) => string[]} A group's public card, then its private one. */
export const cardIds = (group) => [cardId(group, false), cardId(group, true)];

/** @type {(entry: Entry, token: string) => string} */
export const markerKey = (entry, token) => `${entry.card}-${token}-${entry.id}`;

/** @param {string} key */
export function fromMarkerKey(key) {
  const [card, token] = key.split("-");
  return { card, token };
}

/** @type {(card: Card) => EventEntry[]} */
export const eventsOn = ({ entries }) => entries.filter(isEvent);

/**
 * Returns the parts of some entries that Undo and Apply can act on. With a `token`, collapses are left out.
 * @param {Entry[]} entries
 * @param {string} [token]
 * @returns {Part<Exclude<Entry, { kind: "offer" }>>[]}
 */
export function partsOf(entries, token) {
  const collapses = token
    ? []
    : entries.filter((entry) => entry.kind === "collapse").filter(({ isReveal }) => !isReveal);
  const rows = rowsOf(entries).filter(({ target }) => !token || target.token === token);
  return [...collapses.map((entry) => ({ entry })), ...rows];
}

/** @param {ReturnType<typeof partsOf>[number]} part */
export const stateOf = (part) => (part.target ? part.target.state : part.entry.state);

/** @param {Target} target */
const isAppliedOrHeld = ({ state }) => state === "applied" || state === "held";

/** @type {(card: Card, token: string) => boolean} */
export const isAppliedTo = (card, token) => eventsOn(card).some((entry) => targetOf(entry, token)?.state === "applied");

/**
 * Whether a card has a descent that has gone beyond its first round.
 * @param {Card} card
 */
export const hasRounds = ({ entries }) =>
  entries.some((entry) => isEvent(entry) && isOnMovementTrack(entry) && entry.event.previous);

/** @param {Entry} entry */
const hasResult = (entry) => (isEvent(entry) ? !!entry.outcome : entry.kind === "collapse");

/**
 * Whether only GMs may see a card.
 * @param {Card} card
 */
export const isSecret = ({ entries }) =>
  entries.filter(hasResult).every(isPlainPush) ||
  rowsOf(entries).some(({ target }) => target.hidden) ||
  hasSecretPitLanding(entries);

/**
 * Whether the entries include a landing in a hidden pit that the GM has not applied.
 * @param {Entry[]} entries
 */
const hasSecretPitLanding = (entries) =>
  !entries.some((entry) => entry.kind === "collapse" && entry.isReveal) &&
  rowsOf(entries).some(
    ({ entry, target: { token, descent, revision } }) => descent?.floor.hidden && !revision && !continues(entry, token),
  );

/**
 * Returns a card's batch id. When the id changes, the card is reposted at the bottom of the chat.
 * @param {Card} card
 */
export function batchOf({ entries }) {
  const batch = entries.findLast((entry) => hasResult(entry) || entry.kind === "offer")?.batch ?? "";
  return hasSecretPitLanding(entries) ? `${batch} secret` : batch;
}

/**
 * Whether a card has unfinished work. Such a card stays in its scene's flags, so that any leader can resume it.
 * @param {Card} card
 */
export const hasWorkLeft = ({ entries, isUnposted }) =>
  !!isUnposted ||
  entries.some((entry) => {
    if (!isEvent(entry)) return entry.stage === "applying";
    if (subjectsOf(entry.event).some((token) => blocks(entry, token))) return true;
    return isOnMovementTrack(entry) && entry.targets.some((target) => isUnderWay({ entry, target }));
  });

/**
 * Each token's rounds on a card, oldest first.
 * @param {Card} card
 */
function roundsByToken({ entries }) {
  const own = rowsOf(entries).filter(({ entry, target }) => target.token !== entry.event.other);
  return Map.groupBy(own, ({ target }) => target.token).values();
}

/**
 * Returns the targets that a card shows. Of a token's rounds, it shows the latest applied or held round, any such round
 * that hurt the token, and the round that Apply again would restore.
 * @param {Card} card
 * @returns {Set<Target>}
 */
export function shownTargets(card) {
  if (!hasRounds(card)) return new Set(rowsOf(card.entries).map(({ target }) => target));
  /** @type {Row[]} */
  const shown = [];
  for (const rounds of roundsByToken(card)) {
    const latest = rounds.findLastIndex(({ target }) => isAppliedOrHeld(target));
    const round = latest < 0 ? 0 : rounds[latest].entry.round;
    const takenBack = rounds.slice(latest + 1);
    const next = takenBack.findLast(({ entry }) => entry.round === round + 1) ?? (latest < 0 ? rounds[0] : undefined);
    const hurt = rounds.filter(({ entry, target }) => isAppliedOrHeld(target) && harms(entry, target.token));
    shown.push(...hurt, ...(latest < 0 ? [] : [rounds[latest]]), ...(next ? [next] : []));
  }
  const entries = new Set(shown.map(({ entry }) => entry));
  const landedOn = rowsOf(card.entries).filter(
    ({ entry, target }) => target.token === entry.event.other && (entries.has(entry) || isAppliedOrHeld(target)),
  );
  return new Set([...shown, ...landedOn].map(({ target }) => target));
}

/**
 * Returns the entries that Undo takes back. For a descent with several rounds, only the latest applied round counts.
 * @param {Card} card
 * @param {string} [token]
 */
export function undoableEntries(card, token) {
  const applied = card.entries.filter((entry) => partsOf([entry], token).some((part) => stateOf(part) === "applied"));
  return hasRounds(card) ? applied.filter(({ batch }) => batch === applied.at(-1)?.batch) : applied;
}

/**
 * Returns the resolved entries of a card's latest round. `andHarm` adds earlier applied or held rounds that did damage.
 * @param {Card} card
 * @param {{ andHarm?: boolean }} [which]
 */
export function latestEvents(card, { andHarm = false } = {}) {
  const resolved = eventsOn(card).filter(({ outcome }) => outcome);
  if (!hasRounds(card) || !resolved.length) return resolved;
  const standing = resolved.filter(({ targets }) => targets.some(isAppliedOrHeld));
  const latest = standing.at(-1) ?? resolved[0];
  const hurts = (/** @type {EventEntry} */ entry) => entry.targets.some(({ token }) => harms(entry, token));
  return (standing.length ? standing : [latest]).filter(
    (entry) => entry.command === latest.command || (andHarm && hurts(entry)),
  );
}

/**
 * Returns a card's entries without the old rounds that are no longer needed for display or Undo.
 * @param {Card} card
 */
export function prunedEntries(card) {
  if (!hasRounds(card)) return card.entries;
  const shown = shownTargets(card);
  const recent = [...roundsByToken(card)].flatMap((rounds) =>
    rounds.filter(({ target }) => isAppliedOrHeld(target)).slice(-KEPT_ROUNDS),
  );
  const kept = new Set(recent.map(({ entry }) => entry));
  return card.entries.filter(
    (entry) =>
      !isEvent(entry) ||
      kept.has(entry) ||
      !entry.event.previous ||
      entry.stage === "waiting" ||
      entry.stage === "applying" ||
      entry.targets.some((target) => shown.has(target) || (target.state === "applied" && target.receipt)),
  );
}

/**
 * The row of one of a token's rounds, if the card still has that round and it is applied.
 * @param {Card | undefined} card
 * @param {string} token
 * @param {number} round
 * @returns {Row | undefined}
 */
export function rowOfRound(card, token, round) {
  const entry = card?.entries.findLast(
    /** @returns {entry is EventEntry} */
    (entry) =>
      isEvent(entry) &&
      entry.round === round &&
      subjectsOf(entry.event).includes(token) &&
      targetOf(entry, token)?.state === "applied",
  );
  const target = entry && targetOf(entry, token);
  return entry && target && { entry, target };
}

/**
 * Whether players own every token in an entry, so that none of its numbers are secret.
 * @param {EventEntry} entry
 */
export const isAllPlayers = (entry) =>
  bodiesOf(entry.event).every((id) => id === OBJECT_ID || targetOf(entry, id)?.playerOwned);

/**
 * Returns the text of an outcome that players may read.
 * @type {(entry: EventEntry) => import("./types").StoredOutcome["card"] | undefined}
 */
export function publicWords(entry) {
  const card = entry.outcome?.card;
  return !card || isAllPlayers(entry) ? card : { ...(card.public ?? card), working: [], notes: [] };
}

/**
 * Whether an entry is a push that only moves its token. Its card exists only for the GM's Undo.
 * @param {Entry} entry
 */
export const isPlainPush = (entry) =>
  entry.kind === "push" && !entry.event.distance?.value && !entry.outcome?.effects.length;
