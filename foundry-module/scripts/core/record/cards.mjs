/** Questions about a card: which of its records it shows, keeps and acts on. */

import { derivedId } from "../ids.mjs";
import { KINDS } from "../kinds.mjs";
import { blocks, harms, isUnderWay, subjectsOf, targetOf } from "./reading.mjs";

/** @import { Card, CardRecord, Target } from "./types" */
/** @typedef {{ record: CardRecord, target: Target }} Row */

// A jump or long fall keeps this many of each token's rounds, so that all but the oldest can be undone one by one.
const KEPT_ROUNDS = 5;

/** @type {(group: string, hidden: boolean) => string} Hidden tokens have a private card of their own. */
export const cardId = (group, hidden) => derivedId(group, Number(hidden));

/** @type {(group: string) => string[]} Its public card, then its private one. */
export const cardIds = (group) => [cardId(group, false), cardId(group, true)];

/** @type {(record: CardRecord, token: string) => string} */
export const markerKey = (record, token) => `${record.card}-${token}-${record.id}`;

/** @param {string} key */
export function fromMarkerKey(key) {
  const [card, token] = key.split("-");
  return { card, token };
}

/** @type {(records: CardRecord[]) => Row[]} */
export const rowsOf = (records) => records.flatMap((record) => record.targets.map((target) => ({ record, target })));

/** @param {Target} target */
const stands = ({ state }) => state === "applied" || state === "held";

/** @type {(card: Card, token: string) => boolean} */
export const isAppliedTo = ({ records }, token) =>
  records.some((record) => targetOf(record, token)?.state === "applied");

/** @param {Card} card */
export const hasRounds = ({ records }) => records.some(({ kind, event }) => KINDS[kind].descends && event.before);

/** @param {Card} card */
export const isSecret = ({ records }) =>
  !records.some(({ event }) => event.outcome) || rowsOf(records).some(({ target }) => target.hidden);

/** @param {Card} card When this changes, the card is posted anew at the foot of the chat. */
export const batchOf = ({ records }) => records.findLast(({ event, offer }) => event.outcome ?? offer)?.batch ?? "";

/**
 * Whether its records must stay on the scene, from where any leader can carry on and post the card again.
 * @param {Card} card
 */
export const isLive = ({ records }) =>
  records.some(
    (record) =>
      record.unposted ||
      subjectsOf(record.event).some((token) => blocks(record, token)) ||
      (KINDS[record.kind].descends && record.targets.some((target) => isUnderWay(record, target))),
  );

/**
 * Each token's rounds on a card, oldest first.
 * @param {Card} card
 */
function roundsByToken({ records }) {
  const own = rowsOf(records).filter(({ record, target }) => target.token !== record.event.other);
  return Map.groupBy(own, ({ target }) => target.token).values();
}

/**
 * The targets that a card shows. Of a token's rounds, those are the latest that stands, any that hurt it, and the one
 * that Apply again would bring back.
 * @param {Card} card
 * @returns {Set<Target>}
 */
export function shownTargets(card) {
  if (!hasRounds(card)) return new Set(card.records.flatMap(({ targets }) => targets));
  /** @type {Row[]} */
  const shown = [];
  for (const rounds of roundsByToken(card)) {
    const latest = rounds.findLastIndex(({ target }) => stands(target));
    const round = latest < 0 ? 0 : rounds[latest].record.round;
    const takenBack = rounds.slice(latest + 1);
    const next = takenBack.findLast(({ record }) => record.round === round + 1) ?? (latest < 0 ? rounds[0] : undefined);
    const hurt = rounds.filter(({ record, target }) => stands(target) && harms(record, target.token));
    shown.push(...hurt, ...(latest < 0 ? [] : [rounds[latest]]), ...(next ? [next] : []));
  }
  const records = new Set(shown.map(({ record }) => record));
  const landedOn = rowsOf(card.records).filter(
    ({ record, target }) => target.token === record.event.other && (records.has(record) || stands(target)),
  );
  return new Set([...shown, ...landedOn].map(({ target }) => target));
}

/**
 * The records that Undo takes back: on a jump or long fall, those of the latest round that stands.
 * @param {Card} card
 * @param {string} [token]
 */
export function undoableRecords(card, token) {
  const applied = card.records.filter(({ targets }) =>
    targets.some((target) => target.state === "applied" && (!token || target.token === token)),
  );
  return hasRounds(card) ? applied.filter(({ batch }) => batch === applied.at(-1)?.batch) : applied;
}

/**
 * The records of a card's latest step, and with `andHarm` those of earlier rounds whose harm stands.
 * @param {Card} card
 * @param {{ andHarm?: boolean }} [which]
 */
export function latestRecords(card, { andHarm = false } = {}) {
  const resolved = card.records.filter(({ event }) => event.outcome);
  if (!hasRounds(card)) return resolved;
  const standing = resolved.filter(({ targets }) => targets.some(stands));
  const latest = standing.at(-1) ?? resolved[0];
  const hurts = (/** @type {CardRecord} */ record) => record.targets.some(({ token }) => harms(record, token));
  return (standing.length ? standing : [latest]).filter(
    (record) => record.command === latest.command || (andHarm && hurts(record)),
  );
}

/**
 * A card's records without the rounds that it need not keep.
 * @param {Card} card
 */
export function prunedRecords(card) {
  if (!hasRounds(card)) return card.records;
  const shown = shownTargets(card);
  const recent = [...roundsByToken(card)].flatMap((rounds) =>
    rounds.filter(({ target }) => stands(target)).slice(-KEPT_ROUNDS),
  );
  const kept = new Set(recent.map(({ record }) => record));
  return card.records.filter(
    (record) =>
      kept.has(record) ||
      !record.event.before ||
      record.stage === "waiting" ||
      record.stage === "applying" ||
      record.targets.some((target) => shown.has(target) || (target.state === "applied" && target.receipt)),
  );
}

/**
 * The row of a given round of a token's, if the card still has it and it stands.
 * @param {Card | undefined} card
 * @param {string} token
 * @param {number} round
 * @returns {Row | undefined}
 */
export function rowOfRound(card, token, round) {
  const record = card?.records.findLast(
    (record) =>
      record.round === round &&
      subjectsOf(record.event).includes(token) &&
      targetOf(record, token)?.state === "applied",
  );
  const target = record && targetOf(record, token);
  return record && target && { record, target };
}

/**
 * Whether the round before this one has been dropped from the card, so that only the whole can be undone.
 * @param {Card} card
 * @param {Row} row
 */
export function isOldestKept(card, { record: { event }, target: { token } }) {
  return token !== event.other && event.before?.card === card.id && !rowOfRound(card, token, event.before.round);
}
