/** What applying, amending, undoing and dismissing a target do to its record and its token's timeline. */

import { samePlace } from "../core/ground/ground.mjs";
import { OBJECT_ID } from "../core/ids.mjs";
import { KINDS } from "../core/kinds.mjs";
import { markerKey, rowOfRound } from "../core/record/cards.mjs";
import { decide } from "../core/record/lifecycle.mjs";
import { ongoingAfter, turnAfter } from "../core/record/plans.mjs";
import {
  bodiesOf,
  comesDown,
  continues,
  harms,
  isDrop,
  isSlide,
  movesToken,
  subjectsOf,
  takesRounds,
  targetOf,
} from "../core/record/reading.mjs";
import { hasQueuedMove, isLatestLanding, noteLanding, removeLanding } from "../core/record/timeline.mjs";
import { terrainOf } from "../foundry/terrain.mjs";
import { isNamePublic, placeOf, publicName, sceneOf, tokenOf } from "../foundry/tokens.mjs";
import { troopOf } from "../foundry/game-system.mjs";
import { clearOfOthers } from "./drop-zone.mjs";
import { revealPit } from "./ground-changes.mjs";
import { withdrawOffers } from "./offers.mjs";
import { shareHarm } from "./twins.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { CardRecord, Flight, Ongoing, Position, Target, Timeline, Track } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

// Finish goes on from card to card, and a rule set whose descent never ends must not keep it going for ever.
const MAX_ROUNDS_TO_FINISH = 500;
const KEPT_TAKEN_BACK = 4;

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Map<string, Flight | undefined>} flights
 */
export function targetsFor(engine, record, flights) {
  const { scene, event } = record;
  // A rammer has a row with its first victim, and with later ones only if that hit affects it.
  const isRepeated = (/** @type {string} */ id) =>
    id === event.subject &&
    KINDS[record.kind].bodies === "victims" &&
    engine.store.cardOf(record).records.some((other) => other.order < record.order && other.event.subject === id) &&
    !event.outcome?.effects.some(({ target }) => target === id);
  return bodiesOf(event).flatMap((id) => {
    const token = id === OBJECT_ID || isRepeated(id) ? undefined : tokenOf(scene, id);
    if (!token) return [];
    const { actor, hidden } = token;
    const about = {
      name: isNamePublic(token) ? publicName(token) : "",
      hidden,
      playerOwned: actor?.hasPlayerOwner ?? false,
      troop: troopOf(token),
    };
    return { token: id, actor: actor?.uuid ?? null, key: markerKey(record, id), ...about, flight: flights.get(id) };
  });
}

/**
 * The track that a target is on, and how it stands there. Someone who is rammed or landed on is on none.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 */
export function standingOf(engine, record, target) {
  const [name, token, { before }] = [KINDS[record.kind].track, tokenOf(record.scene, target.token), record.event];
  if (!name || !token || !subjectsOf(record.event).includes(target.token)) return undefined;
  const timeline = engine.store.timeline(record.scene, target.token);
  const { queue, ongoing } = timeline[name];
  const [head] = queue;
  const entry = head?.type === "record" && head.record === record.id ? head : undefined;
  const ownsOngoing = target.state === "applied" && ongoing?.card === record.card && ongoing.round === record.round;
  const follows = before && ongoing && JSON.stringify(identityOf(before)) === JSON.stringify(identityOf(ongoing));
  const isLatest =
    target.state === "applied"
      ? ownsOngoing || (!ongoing && (name !== "place" || !target.placed || isLatestLanding(timeline, record.group)))
      : before
        ? !!follows
        : !ongoing;
  // Whether nothing on the track has come after it, so that it may still change the token's place and what is ongoing.
  const isFree = (!!entry && !entry.played) || ((!!entry || !head) && isLatest && !target.followed);
  return {
    timeline,
    track: timeline[name],
    entry,
    ownsOngoing,
    isFree,
    here: engine.placeOf(timeline, token),
  };
}

/** @param {Ongoing} ongoing */
const identityOf = ({ card, round, state, flight }) => [card, round, state, flight?.shown];

/**
 * Applies a target or, with `amend`, brings it up to its record's new outcome.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 * @param {"apply" | "amend"} [decision]
 */
export function applyTarget(engine, record, target, decision = "apply") {
  const [standing, wasApplied] = [standingOf(engine, record, target), target.state === "applied"];
  decide(record, target, decision);
  engine.store.save(record);
  if (target.state !== "applied") return;
  shareHarm(engine, record, target);
  if (!wasApplied && target.token === record.event.subject) revealPit(engine, record, target);
  if (!standing && continues(record, target.token)) target.ended ??= "tokenGone";
  if (!standing?.isFree || target.ended) return;

  const { timeline, track, entry } = standing;
  target.flight = clearOfOthers(engine, record, target);
  const { event, kind, at } = record;
  const ongoing = ongoingAfter(record, target.token, target.flight);
  placeTarget(engine, record, target, standing, wasApplied);
  if (ongoing || track.ongoing) timeline.unwritten = true;
  if (KINDS[kind].descends && track.ongoing && !ongoing) withdrawOffers(engine, timeline);
  track.ongoing = ongoing;
  const previous = isEnding(record, target.token) ? /** @type {const} */ ({ ended: "putOut" }) : { followed: true };
  markPrevious(engine, event.before, target.token, previous);
  if (entry && !entry.played && ongoing && event.pace === "finish" && record.round < MAX_ROUNDS_TO_FINISH)
    track.queue.splice(1, 0, { type: "round", command: record.command, at, pace: "finish", late: true });
  if (entry) entry.played = true;
  engine.store.saveTimeline(timeline);
}

/**
 * Sends a token to where its record takes it, and notes the way back for Undo.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 * @param {NonNullable<ReturnType<typeof standingOf>>} standing
 * @param {boolean} wasApplied
 */
function placeTarget(engine, record, target, { timeline, entry, here }, wasApplied) {
  const [{ event, group, card, at }, { flight }] = [record, target];
  if (!flight || !(target.placed || movesToken(record, target))) return;
  const goesOn = continues(record, target.token);
  // A correction changes the numbers. It does not fetch back a token that has gone on its way.
  const isOnCourse = wasApplied
    ? samePlace(here, target.placed ?? event.start)
    : !!entry || isDrop(record) || !!event.before || samePlace(here, target.home ?? event.start);
  if (!goesOn && !isOnCourse) return;

  const { shown, floor } = flight;
  if (!wasApplied) target.home = (target.token === event.subject && event.back) || here;
  target.placed = shown;
  const hangs = isDrop(record) && !comesDown(record) && !isSlide(event) && samePlace(shown, event.start);
  if (hangs) timeline.clingsAt = shown;
  const isAgain = !wasApplied && !entry && !goesOn && !event.before;
  const later = isAgain ? timeline.landings.find((landing) => landing.at > at) : undefined;
  if (!later) moveTo(engine, timeline, shown, { onGround: !!event.floor && shown.elevation === floor.height });
  const home = target.home ?? here;
  const top = event.start?.elevation ?? home.elevation;
  if (!event.before) noteLanding(timeline, { group, card, at, home, top }, later);
}

/** @type {(record: CardRecord, token: string) => boolean} Whether it only ends a burn, as Put out does. */
export const isEnding = (record, token) =>
  !!record.event.before && !KINDS[record.kind].descends && !continues(record, token) && !harms(record, token);

/**
 * Whether undoing a round would take up again what was ongoing before it.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 */
export function wouldResume(engine, record, target) {
  const { before } = record.event;
  if (!before || !standingOf(engine, record, target)?.isFree) return false;
  const card = engine.store.card(before.card);
  return (!card || !!rowOfRound(card, target.token, before.round)) && !(target.ended && !KINDS[record.kind].descends);
}

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 */
export function undoTarget(engine, record, target) {
  const [standing, resumes] = [standingOf(engine, record, target), wouldResume(engine, record, target)];
  const [{ before }, { followed, ended, placed }] = [record.event, target];
  decide(record, target, "undo");
  shareHarm(engine, record, target);
  Object.assign(target, { followed: undefined, ended: undefined, placed: undefined });
  noteTakenBack(engine, record, target);
  engine.store.save(record);
  if (followed) return;
  markPrevious(
    engine,
    record.event.before,
    target.token,
    resumes ? {} : { ended: ended ?? (standing ? "overtaken" : "tokenGone") },
  );
  if (!standing) return;

  const { timeline, track, ownsOngoing, isFree } = standing;
  if (ownsOngoing || resumes) {
    track.ongoing = resumes ? before : undefined;
    timeline.unwritten = true;
    if (!track.ongoing && KINDS[record.kind].descends) withdrawOffers(engine, timeline);
  }
  const wasLatest = isLatestLanding(timeline, record.group);
  if (!before) target.home = removeLanding(timeline, record.group) ?? target.home;
  if (placed && target.home && isFree && (resumes || !before))
    moveTo(engine, timeline, target.home, { onGround: isDrop(record) && !samePlace(target.home, record.event.start) });
  // A later fall that is still waiting inherits the way back, as one that has landed does.
  const next = engine.store.recordOf(track.queue[0]);
  if (placed && wasLatest && !before && next && next !== record && !targetOf(next, target.token)?.placed) {
    next.event.back = target.home;
    engine.store.save(next);
  }
  engine.store.saveTimeline(timeline);
}

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 */
export function dismissTarget(engine, record, target) {
  decide(record, target, "dismiss");
  noteTakenBack(engine, record, target);
  engine.store.save(record);
  passOver(engine, record, target.token);
}

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 */
function noteTakenBack(engine, record, target) {
  const standing = takesRounds(record, target.token) && standingOf(engine, record, target);
  if (!standing) return;
  const others = (standing.track.takenBack ?? []).filter((each) => each.record !== record.id);
  standing.track.takenBack = [...others, { card: record.card, record: record.id }].slice(-KEPT_TAKEN_BACK);
  engine.store.saveTimeline(standing.timeline);
}

/**
 * Tells each round that was taken back whether it could still be applied.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {Track} track
 */
export function reviewTakenBack(engine, timeline, track) {
  for (const record of (track.takenBack ?? []).flatMap((each) => engine.store.recordOf(each) ?? [])) {
    const target = targetOf(record, timeline.token);
    const isOutdated = !!target && target.state !== "applied" && standingOf(engine, record, target)?.isFree === false;
    if (!target || record.stage === "applying" || isOutdated === !!target.outdated) continue;
    target.outdated = isOutdated || undefined;
    engine.store.save(record, { lazily: true });
  }
}

/**
 * A round that is dismissed or cancelled leaves things as they were, and still uses up its combat turn.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {string} token
 */
export function passOver(engine, record, token) {
  const [name, { before, subject }] = [KINDS[record.kind].track, record.event];
  if (!name || !before || token !== subject) return;
  const timeline = engine.store.timeline(record.scene, token);
  const { ongoing } = timeline[name];
  if (ongoing) timeline[name].ongoing = { ...ongoing, turn: turnAfter(record, token) };
  markPrevious(engine, record.event.before, token, ongoing ? {} : { ended: "tokenGone" });
  engine.store.saveTimeline(timeline);
}

/**
 * Tells the round that left something ongoing what has become of that, so that its card shows only buttons that can act.
 * @param {Engine} engine
 * @param {Ongoing | undefined} before
 * @param {string} token
 * @param {Pick<Target, "followed" | "ended">} state
 */
export function markPrevious({ store }, before, token, { followed, ended }) {
  const row = before && rowOfRound(store.card(before.card), token, before.round);
  if (!row || (!!row.target.followed === !!followed && row.target.ended === ended)) return;
  Object.assign(row.target, { followed, ended });
  store.save(row.record);
}

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {Place} place
 * @param {Pick<Position, "onGround" | "offer">} [why]
 */
export function moveTo(engine, timeline, place, why) {
  const [{ position }, token] = [timeline, tokenOf(timeline.scene, timeline.token)];
  const isLevelGone = token && !terrainOf(sceneOf(token)).levels.some(({ id }) => id === place.level);
  const to = isLevelGone ? { ...place, level: placeOf(token).level } : place;
  const isUnsettled = position && (position.arrivedAt === undefined || hasQueuedMove(timeline.place));
  const seen = isUnsettled ? position.seen : token ? engine.placeOf(timeline, token) : to;
  timeline.position = { seen, to, at: position?.at ?? 0, drag: position?.drag, ...why };
  timeline.unwritten = true;
  engine.store.saveTimeline(timeline);
}
