/**
 * The migration from format 1, which release 0.1.0 stored. There a record held a whole card, and what was ongoing
 * had a scene flag of its own. Cards and markers are migrated as they are read, and saved anew when they next change.
 */

import { derivedId } from "../ids.mjs";
import { KINDS } from "../kinds.mjs";
import { blocks, bodiesOf, subjectsOf } from "./reading.mjs";
import { newTimeline, noteCard, noteLanding, noteOffer } from "./timeline.mjs";

/** @import { Place } from "../ground/types" */
/** @import { Outcome } from "../protocol" */
/** @import { Ongoing1, Part1, Record1, Target1 } from "./format-1" */
/** @import { Card, CardRecord, Kind, Ongoing, RecordedEvent, Target, Timeline } from "./types" */

/**
 * What one old record cannot say of itself.
 * @typedef {object} History
 * @property {Map<string, Pick<Part1, "outcome" | "inputs">>} followers The round that followed, by `followerKey`.
 * @property {(kind: Kind, token: string) => string | undefined} ongoingCard
 */

// Format 1 knew only Red damage, and left these columns of the injury table to the adapter.
const RED = { counter: "red", label: "Red" };
const BANDS = /** @type {const} */ ([17, 13, 9, 5, 1]);

/** @type {(card: string, token: string) => string} */
const followerKey = (card, token) => `${card} ${token}`;

/** @param {string} key */
export const isFormat1Key = (key) => key.startsWith("record-") || key.startsWith("matter-");

/**
 * @param {Record1[]} olds
 * @param {CardRecord[]} [migrated] Rounds whose cards have been saved anew, though the round before may not have been.
 * @returns {History["followers"]}
 */
export function followersIn(olds, migrated = []) {
  const rounds = olds.flatMap(({ stage, parts, targets }) =>
    parts.flatMap((part) => {
      const state = targets.find(({ token }) => token === part.subject)?.state;
      const counts = part.before && stage !== "cancelled" && state !== "undone";
      return counts ? [/** @type {const} */ ([followerKey(part.before?.record ?? "", part.subject), part])] : [];
    }),
  );
  const newer = migrated.flatMap(({ stage, event, targets }) => {
    const state = targets.find(({ token }) => token === event.subject)?.state;
    const counts = stage !== "cancelled" && state !== "undone" && state !== "dismissed";
    return event.before && counts
      ? [/** @type {const} */ ([followerKey(event.before.card, event.subject), event])]
      : [];
  });
  return new Map([...rounds, ...newer].map(([key, { outcome, inputs }]) => [key, { outcome, inputs }]));
}

/**
 * @param {Record1} old
 * @param {History} history
 * @returns {Card}
 */
export function migrateCard(old, history) {
  const { id, scene, kind, offer } = old;
  const shared = { version: /** @type {const} */ (2), scene, kind, card: id, batch: id, round: 1, revision: 0 };
  const command = old.requests[0] ?? id;
  /** @type {CardRecord[]} */
  const offers = (offer?.entries ?? []).map((entry, order) => ({
    ...{ ...shared, id: derivedId(id, order), group: id, order, command, at: offer?.at ?? 0, targets: [] },
    event: { id, rules: "", subject: entry.token, inputs: {} },
    stage: old.stage === "offer" ? "offered" : "answered",
    offer: offer && {
      ...entry,
      reason: offer.reason,
      answer: old.stage === "offer" ? undefined : (offer.answer ?? "dismissed"),
    },
  }));
  const events = old.parts.map((part, order) => {
    // A rammer is in several parts, and its one target goes with the first.
    const own = old.targets.filter(({ token }) => old.parts.find((each) => bodiesOf(each).includes(token)) === part);
    const targets = own.map((target) => migrateTarget(old, part, target, history));
    const [group, event] = [part.before?.group ?? id, migrateEvent(part, own)];
    const facts = { id: derivedId(id, order), group, order, command, at: part.at, event, targets };
    return { ...shared, ...facts, ...stageOf(old, part, targets) };
  });
  return { id, scene, records: [...offers, ...events] };
}

/**
 * @param {Record1} old
 * @param {Part1} part
 * @param {Target[]} targets
 * @returns {Pick<CardRecord, "stage" | "wait" | "cancelled" | "problem">}
 */
function stageOf({ stage, wait = "bridge", problem }, { outcome }, targets) {
  if (!outcome) return stage === "waiting" ? { stage, wait, problem } : { stage: "cancelled", cancelled: "byGm" };
  if (stage === "applying") return { stage, problem };
  return { stage: targets.some(({ state }) => state === "held") ? "held" : "done" };
}

/**
 * @param {Part1} part
 * @param {Target1[]} targets
 * @returns {RecordedEvent}
 */
function migrateEvent(part, targets) {
  const { rules, subject, other, stick, body, distance, depth, speed, surface, inputs, start, back, floor } = part;
  const { byPlayer, couldFly, asked, bodies, options, turn, roundSeconds, before, from, outcome } = part;
  const ground = floor ?? targets[0]?.flight?.floor;
  return {
    ...{ id: part.eventId, rules, subject, other, stick, body, distance, depth, speed, surface, inputs },
    ...{ start, back, floor, byPlayer, couldFly, asked, bodies, options },
    mapped: { surface: ground?.surface, depth: ground?.depth },
    roles: part.atEdge ? { edge: true } : undefined,
    hold: part.hold ? [subject] : undefined,
    timing: turn && roundSeconds !== undefined ? { ...turn, seconds: roundSeconds } : undefined,
    before: before && migrateOngoing(before),
    afterSkip: from && migrateOngoing(from),
    outcome: outcome && { ...outcome, effects: outcome.effects.map(migrateEffect) },
  };
}

/** @type {(effect: Outcome["effects"][number]) => Outcome["effects"][number]} */
function migrateEffect(effect) {
  if (effect.type === "wound") return { ...effect, ...RED };
  if (effect.type !== "damage" || !effect.location) return effect;
  return { ...effect, band: BANDS.find((least) => effect.amount >= least) };
}

/** @type {(old: Ongoing1) => Ongoing} */
function migrateOngoing({ kind, state, icon, group, record, turn, byPlayer, couldFly, flight }) {
  return { kind, state, icon, group, card: record, round: 1, turn, byPlayer, couldFly, flight };
}

/**
 * @param {Record1} old
 * @param {Part1} part
 * @param {Target1} target
 * @param {History} history
 * @returns {Target}
 */
function migrateTarget(old, part, target, { followers, ongoingCard }) {
  const { token, actor, name, hidden, playerOwned, revision, goal, home, placed, flight, receipt } = target;
  const wasDismissed = goal.harm.length > 0 || revision === 1;
  const state =
    target.state === "due" ? "applied" : target.state === "undone" && wasDismissed ? "dismissed" : target.state;
  const follower = followers.get(followerKey(old.id, token));
  const wasPutOut = !!follower?.outcome && follower.inputs.stop === true;
  const wentOn = state === "applied" && !!goal.matter && target.applied >= revision;
  const isOver = wentOn && !follower && ongoingCard(old.kind, token) !== old.id;
  const isHurt = part.outcome?.effects.some((effect) => effect.type === "damage" && effect.target === token);
  return {
    ...{ token, actor, name, hidden, playerOwned, state, revision, home, placed, flight },
    key: `${old.id}-${token}`,
    written: target.applied,
    twin: target.state !== "undone" && isHurt && !goal.harm.length,
    receipt: receipt && Object.assign({ format1: target.goal }, receipt, { totals: { red: receipt.redTotals } }),
    followed: wentOn && !!follower && !wasPutOut,
    ended: wentOn && wasPutOut ? "putOut" : isOver ? "overtaken" : undefined,
    immune: target.refused,
  };
}

/**
 * Builds a scene's timelines.
 * @param {string} scene
 * @param {object} stored
 * @param {Record1[]} stored.cards Those of every scene, in the chat's order.
 * @param {Record1[]} stored.open The scene's `record-` flags.
 * @param {Ongoing1[]} stored.ongoing The scene's `matter-` flags.
 * @param {(token: string) => Place | undefined} stored.placeOf
 * @returns {{ timelines: Timeline[], cards: Card[] }} The cards are those that have work left.
 */
export function migrateScene(scene, { cards, open, ongoing, placeOf }) {
  const olds = currentRecords(scene, cards, open);
  const foreign = new Set([...cards, ...open].filter((old) => old.scene !== scene).map(({ id }) => id));
  /** @type {Map<string, Timeline>} */
  const timelines = new Map();
  const timelineOf = (/** @type {string} */ token) =>
    timelines.get(token) ?? /** @type {Timeline} */ (timelines.set(token, newTimeline(scene, token)).get(token));
  const trackOf = (/** @type {Kind} */ kind, /** @type {string} */ token) =>
    timelineOf(token)[KINDS[kind].track ?? "place"];

  for (const each of ongoing) {
    // A copy of a scene has its original's flags.
    if (foreign.has(each.record)) timelineOf(each.token).unwritten = true;
    else Object.assign(trackOf(each.kind, each.token), { ongoing: migrateOngoing(each), card: each.record });
    if (!foreign.has(each.record)) timelineOf(each.token).actor = each.actor;
  }
  for (const old of olds) for (const target of old.targets) resumeWriting(old, target, timelineOf(target.token));

  /** @type {History} */
  const history = { followers: followersIn(olds), ongoingCard: (kind, token) => trackOf(kind, token).ongoing?.card };
  const migrated = olds.map((old) => migrateCard(old, history));
  const live = migrated.filter(({ records }) => records.filter((record) => note(record, timelineOf, placeOf)).length);
  return {
    timelines: [...timelines.values()].filter(
      ({ token, place, burn }) => placeOf(token) ?? place.ongoing ?? burn.ongoing,
    ),
    cards: live,
  };
}

/**
 * A scene's copy of a record outranks its card, unless the card had finished with the same requests.
 * @param {string} scene
 * @param {Record1[]} cards
 * @param {Record1[]} open
 */
function currentRecords(scene, cards, open) {
  const byId = new Map(cards.filter((old) => old.scene === scene).map((old) => [old.id, old]));
  for (const old of open.filter((old) => old.scene === scene).sort((a, b) => a.parts[0].at - b.parts[0].at)) {
    const card = byId.get(old.id);
    const isFinished = card && card.stage !== "waiting" && card.stage !== "applying";
    if (!isFinished || !card.requests.includes(old.requests[old.requests.length - 1])) byId.set(old.id, old);
  }
  return [...byId.values()];
}

/**
 * Format 1 changed a token's place and what was ongoing while it applied a record, and not before.
 * @param {Record1} old
 * @param {Target1} target
 * @param {Timeline} timeline
 */
function resumeWriting({ stage, kind }, target, timeline) {
  const [{ track }, { matter, place }] = [KINDS[kind], target.goal];
  if (stage !== "applying" || !track || target.state === "held" || target.applied >= target.revision) return;
  if (matter !== undefined) timeline[track].ongoing = matter ? migrateOngoing(matter) : undefined;
  if (place) timeline.position = { seen: target.home ?? place, to: place, at: 0 };
  if (place && target.state === "due") target.placed = place;
  Object.assign(timeline, { unwritten: true, actor: target.actor });
}

/**
 * Enters a record on its tokens' timelines.
 * @param {CardRecord} record
 * @param {(token: string) => Timeline} timelineOf
 * @param {(token: string) => Place | undefined} placeOf
 * @returns {boolean} Whether it has work left.
 */
function note(record, timelineOf, placeOf) {
  const { id, card, group, command, at, stage, event } = record;
  if (stage === "offered" && record.offer?.reason !== "ram" && record.offer?.reason !== "undo")
    noteOffer(timelineOf(event.subject), card);
  for (const { token, state, placed, home } of record.targets) {
    noteCard(timelineOf(token), card, at);
    if (state === "applied" && placed && home && !event.before)
      noteLanding(timelineOf(token), { group, card, at, home, top: event.start?.elevation ?? home.elevation });
  }
  const { track } = KINDS[record.kind];
  const hasWork = stage === "waiting" || stage === "applying";
  // A fall that was left held while its token went on its way must not hold up that token now.
  const isStillUp = (/** @type {string} */ token) =>
    !event.floor || placeOf(token)?.elevation === event.start?.elevation;
  const queued = subjectsOf(event).filter(
    (token) => track && blocks(record, token) && (hasWork || event.before || isStillUp(token)),
  );
  for (const token of queued) {
    const timeline = timelineOf(token);
    timeline[track ?? "place"].queue.push({
      type: "record",
      command,
      at,
      card,
      record: id,
      played: stage === "applying",
    });
    const seen = event.start;
    if (seen && !event.before) timeline.position ??= { seen, to: seen, at: 0, arrivedAt: 0 };
  }
  return hasWork || queued.length > 0;
}
