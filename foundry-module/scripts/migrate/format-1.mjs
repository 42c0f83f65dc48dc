/** Converts release 0.1.0's stored data to format 2. format-2.mjs then converts the result to format 3. */

import { derivedId } from "../core/ids.mjs";
import { bodiesOf, subjectsOf } from "../core/ledger/entries.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { Effect, EventKindName } from "../core/ledger/types" */
/** @import { Event2, Ongoing1, Ongoing2, Part1, Record1, Record2, Target1, Target2, Timeline2 } from "./formats" */

/**
 * Facts from other records and from the scene that are needed to convert a format 1 record.
 * @typedef {object} History
 * @property {Map<string, Pick<Event2, "outcome" | "inputs">>} followers The round that followed, by `followerKey`.
 * @property {(kind: EventKindName, token: string) => string | undefined} ongoingCard
 */

// Format 1 had only the Red damage counter, and left the choice of injury table column (`band`) to the adapter.
const RED = { counter: "red", label: "Red" };
const BANDS = /** @type {const} */ ([17, 13, 9, 5, 1]);

/** @type {(card: string, token: string) => string} */
const followerKey = (card, token) => `${card} ${token}`;

/** @param {EventKindName} kind */
export const trackOfKind = (kind) => (kind === "burn" ? "burn" : "place");

/**
 * @param {Record1[]} olds
 * @param {Record2[]} newer Format 2 records, which may continue a round that is still stored in format 1.
 * @returns {History["followers"]}
 */
export function followersIn(olds, newer) {
  /** @type {History["followers"]} */
  const followers = new Map();
  for (const { stage, parts, targets } of olds)
    for (const part of parts) {
      const state = targets.find(({ token }) => token === part.subject)?.state;
      if (part.before && stage !== "cancelled" && state !== "undone")
        followers.set(followerKey(part.before.record, part.subject), part);
    }
  for (const { stage, event, targets } of newer) {
    const state = targets.find(({ token }) => token === event.subject)?.state;
    if (event.before && stage !== "cancelled" && state !== "undone" && state !== "dismissed")
      followers.set(followerKey(event.before.card, event.subject), event);
  }
  return followers;
}

/** @type {(old: Record1, history: History) => Record2[]} */
export function recordsOfCard(old, history) {
  const { id, scene, kind, offer } = old;
  const shared = { scene, kind, card: id, batch: id, round: 1, revision: 0, command: old.requests[0] ?? id };
  /** @type {Record2[]} */
  const offers = (offer?.entries ?? []).map((entry, order) => ({
    ...shared,
    id: derivedId(id, order),
    group: id,
    order,
    at: offer?.at ?? 0,
    targets: [],
    event: { id, rules: "", subject: entry.token },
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
    const facts = { id: derivedId(id, order), group: part.before?.group ?? id, order, at: part.at, targets };
    return { ...shared, ...facts, event: migrateEvent(part, own), ...stageOf(old, part, targets) };
  });
  return [...offers, ...events];
}

/** @type {(old: Record1, part: Part1, targets: Target2[]) => Pick<Record2, "stage" | "wait" | "cancelled" | "problem">} */
function stageOf({ stage, wait = "bridge", problem }, { outcome }, targets) {
  if (!outcome) return stage === "waiting" ? { stage, wait, problem } : { stage: "cancelled", cancelled: "byGm" };
  if (stage === "applying") return { stage, problem };
  return { stage: targets.some(({ state }) => state === "held") ? "held" : "done" };
}

/** @type {(part: Part1, targets: Target1[]) => Event2} */
function migrateEvent(part, targets) {
  const { rules, subject, other, stick, body, distance, depth, speed, surface, inputs, start, back, floor } = part;
  const { byPlayer, couldFly, asked, bodies, options, turn, roundSeconds, before, from, outcome } = part;
  const intent = { rules, subject, other, stick, body, distance, depth, speed, surface, inputs, byPlayer };
  const readings = { start, back, floor, couldFly, asked, bodies, options };
  const ground = floor ?? targets[0]?.flight?.floor;
  return {
    ...intent,
    ...readings,
    id: part.eventId,
    mapped: { surface: ground?.surface, depth: ground?.depth },
    roles: part.atEdge ? { edge: true } : undefined,
    hold: part.hold ? [subject] : undefined,
    timing: turn && roundSeconds !== undefined ? { ...turn, seconds: roundSeconds } : undefined,
    before: before && migrateOngoing(before),
    afterSkip: from && migrateOngoing(from),
    outcome: outcome && { ...outcome, effects: outcome.effects.map(migrateEffect) },
  };
}

/** @type {(effect: Effect) => Effect} */
function migrateEffect(effect) {
  if (effect.type === "wound") return { ...effect, ...RED };
  if (effect.type !== "damage" || !effect.location) return effect;
  return { ...effect, band: BANDS.find((least) => effect.amount >= least) };
}

/** @type {(old: Ongoing1) => Ongoing2} */
function migrateOngoing({ kind, state, icon, group, record, turn, byPlayer, couldFly, flight }) {
  return { kind, state, icon, group, card: record, round: 1, turn, byPlayer, couldFly, flight };
}

/** @type {(old: Record1, part: Part1, target: Target1, history: History) => Target2} */
function migrateTarget(old, part, target, { followers, ongoingCard }) {
  const { token, actor, name, hidden, playerOwned, revision, goal, home, placed, flight, receipt } = target;
  const wasDismissed = goal.harm.length > 0 || revision === 1;
  const state =
    target.state === "due" ? "applied" : target.state === "undone" && wasDismissed ? "dismissed" : target.state;
  const follower = followers.get(followerKey(old.id, token));
  const wasPutOut = !!follower?.outcome && follower.inputs?.stop === true;
  const leftOngoing = state === "applied" && !!goal.matter && target.applied >= revision;
  const isOver = leftOngoing && !follower && ongoingCard(old.kind, token) !== old.id;
  const isHurt = part.outcome?.effects.some((effect) => effect.type === "damage" && effect.target === token);
  const kept = { token, actor, name, hidden, playerOwned, revision, home, placed, flight, receipt };
  return {
    ...kept,
    state,
    key: `${old.id}-${token}`,
    written: target.applied,
    twin: target.state !== "undone" && isHurt && !goal.harm.length,
    followed: leftOngoing && !!follower && !wasPutOut,
    ended: leftOngoing && wasPutOut ? "putOut" : isOver ? "overtaken" : undefined,
    immune: target.refused,
    format1: target,
  };
}

/**
 * Builds a scene's timelines.
 * @param {string} scene
 * @param {object} stored
 * @param {Record1[]} stored.cards The records on all scenes' cards, in chat order.
 * @param {Record1[]} stored.open The scene's `record-` flags.
 * @param {Ongoing1[]} stored.ongoing The scene's `matter-` flags.
 * @param {(token: string) => Place | undefined} stored.placeOf
 * @returns {{ timelines: Timeline2[], records: Record2[] }} The records are those of the cards that have work left.
 */
export function sceneOfFormat1(scene, { cards, open, ongoing, placeOf }) {
  const olds = currentRecords(scene, cards, open);
  const foreign = new Set([...cards, ...open].filter((old) => old.scene !== scene).map(({ id }) => id));
  /** @type {Map<string, Timeline2>} */
  const timelines = new Map();
  const timelineOf = (/** @type {string} */ token) => {
    const lists = { landings: [], cards: [], commands: [], offers: [] };
    const timeline = timelines.get(token) ?? {
      scene,
      token,
      actor: null,
      place: { queue: [] },
      burn: { queue: [] },
      ...lists,
    };
    timelines.set(token, timeline);
    return timeline;
  };

  for (const each of ongoing) {
    const timeline = timelineOf(each.token);
    // A copy of a scene has its original's flags.
    if (foreign.has(each.record)) {
      timeline.unwritten = true;
    } else {
      Object.assign(timeline[trackOfKind(each.kind)], { ongoing: migrateOngoing(each), card: each.record });
      timeline.actor = each.actor;
    }
  }
  for (const old of olds) for (const target of old.targets) resumeWriting(old, target, timelineOf(target.token));

  /** @type {History} */
  const history = {
    followers: followersIn(olds, []),
    ongoingCard: (kind, token) => timelineOf(token)[trackOfKind(kind)].ongoing?.card,
  };
  const migrated = olds.map((old) => recordsOfCard(old, history));
  const live = migrated.filter(
    (records) => records.filter((record) => addToTimelines(record, timelineOf, placeOf)).length,
  );
  const isWanted = (/** @type {Timeline2} */ { token, place, burn }) => placeOf(token) ?? place.ongoing ?? burn.ongoing;
  return { timelines: [...timelines.values()].filter(isWanted), records: live.flat() };
}

/**
 * Picks the current version of each record. The scene's copy wins, unless the card is finished and includes that copy's
 * latest request.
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
 * Copies a half-applied target's pending position and ongoing round to its timeline. Format 1 wrote these only while
 * applying the record.
 * @param {Record1} old
 * @param {Target1} target
 * @param {Timeline2} timeline
 */
function resumeWriting({ stage, kind }, target, timeline) {
  const { matter, place } = target.goal;
  if (stage !== "applying" || kind === "ram" || target.state === "held" || target.applied >= target.revision) return;
  if (matter !== undefined) timeline[trackOfKind(kind)].ongoing = matter ? migrateOngoing(matter) : undefined;
  if (place) timeline.position = { seen: target.home ?? place, to: place, at: 0 };
  if (place && target.state === "due") target.placed = place;
  Object.assign(timeline, { unwritten: true, actor: target.actor });
}

/**
 * Adds a record to its tokens' timelines.
 * @param {Record2} record
 * @param {(token: string) => Timeline2} timelineOf
 * @param {(token: string) => Place | undefined} placeOf
 * @returns {boolean} Whether the record has work left.
 */
function addToTimelines(record, timelineOf, placeOf) {
  const { id, card, kind, command, at, stage, event, targets } = record;
  if (stage === "offered") timelineOf(event.subject).offers.push(card);
  for (const { token, state, placed, home } of targets) {
    timelineOf(token).cards.push({ id: card });
    if (state === "applied" && placed && home && !event.before) timelineOf(token).landings.push({ card });
  }
  const hasWork = stage === "waiting" || stage === "applying";
  // A held fall must not block the queue of a token that has since moved to another elevation.
  const blocksQueue = (/** @type {string} */ token) =>
    targets.some((target) => target.token === token && target.state === "held") &&
    (event.before || !event.floor || placeOf(token)?.elevation === event.start?.elevation);
  const queued =
    kind === "ram" ? [] : subjectsOf({ ...event, inputs: {} }).filter((token) => hasWork || blocksQueue(token));
  for (const token of queued) {
    const timeline = timelineOf(token);
    const item = { type: "record", command, at, card, record: id, played: stage === "applying" };
    timeline[trackOfKind(kind)].queue.push(item);
    const seen = event.start;
    if (seen && !event.before) timeline.position ??= { seen, to: seen, at: 0, arrivedAt: 0 };
  }
  return hasWork || queued.length > 0;
}
