/** Applies and undoes entries that are on a track, and so may start, continue or end a fall, jump or burn. */

import { isSame } from "../equality.mjs";
import { derivedId } from "../ids.mjs";
import { addEvent } from "./adding.mjs";
import { rowOfRound } from "./cards.mjs";
import { continues, effectsOn, isOnMovementTrack, onlyEnds, subjectsOf } from "./entries.mjs";
import { applyHarm, undoHarm } from "./harm.mjs";
import { isLatestLanding } from "./landings.mjs";
import { withdrawOffers } from "./open-offers.mjs";
import { hasHad, trackOf } from "./timeline.mjs";

/** @import { EventEntry, FactsOf } from "../kinds/types" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Descent, EventFacts, ItemOf, Ongoing, RoundsHad, Row, Target, Timeline } from "./types" */
/** @typedef {NonNullable<ReturnType<typeof trackStatusOf>>} TrackStatus */

// Stops Finish from looping for ever under a rule set whose descent never ends.
const MAX_ROUNDS_TO_FINISH = 500;

/**
 * Returns the fields that distinguish one round's ongoing state from another's.
 * @param {Ongoing} ongoing
 */
const identityOf = ({ card, round, state, descent }) => [card, round, state, descent?.shown];

/**
 * Returns a row's position on its token's track, or undefined if it has none, as for a token that is landed on.
 * `isFree` means that nothing has come after the row, so the row may still move the token and change the ongoing state.
 * @param {Ledger} ledger
 * @param {Row} row
 */
export function trackStatusOf(ledger, { entry, target }) {
  const token = ledger.world.token(entry.scene, target.token);
  if (!entry.track || !token || !subjectsOf(entry.event).includes(target.token)) return undefined;
  const timeline = ledger.timeline(entry.scene, target.token);
  const track = trackOf(timeline, entry.track);
  const { ongoing, queue } = track;
  const [head] = queue;
  const item = head?.type === "entry" && head.entry === entry.id ? head : undefined;
  const ownsOngoing = target.state === "applied" && ongoing?.card === entry.card && ongoing.round === entry.round;

  const isLatest = () => {
    const { previous } = entry.event;
    if (target.state === "applied")
      return ownsOngoing || (!ongoing && (!target.placed || isLatestLanding(timeline, entry)));
    return previous ? !!ongoing && isSame(identityOf(previous), identityOf(ongoing)) : !ongoing;
  };
  const isFree = (!!item && !item.played) || ((!!item || !head) && !target.followed && isLatest());
  return { token, timeline, track, item, ownsOngoing, isFree };
}

/**
 * @param {Ledger} ledger
 * @param {Row} row
 * @param {"apply" | "amend"} decision
 * @param {(standing: TrackStatus) => void} [moveToken] Called if the row may still move its token.
 */
export function applyRound(ledger, row, decision, moveToken) {
  const { entry, target } = row;
  const standing = trackStatusOf(ledger, row);
  applyHarm(ledger, row, decision);
  if (target.state !== "applied") return;
  if (!standing && continues(entry, target.token)) target.ended ??= "tokenGone";
  if (!standing?.isFree || target.ended) return;

  moveToken?.(standing);
  const { timeline, track, item } = standing;
  const ongoing = ongoingAfter(ledger, entry, target.token, target.descent);
  setOngoing(ledger, timeline, entry.track ?? "", ongoing);
  markPrevious(ledger, entry.event.previous, target.token, onlyEnds(row) ? { ended: "putOut" } : { followed: true });
  if (!item || item.played) return;
  track.queue[0] = { ...item, played: true };
  if (ongoing && entry.event.pace === "finish" && entry.round < MAX_ROUNDS_TO_FINISH)
    track.queue.splice(1, 0, { type: "round", command: entry.command, at: entry.at, pace: "finish", late: true });
}

/**
 * @param {Ledger} ledger
 * @param {Row} row
 * @param {(standing: TrackStatus, resumes: boolean) => void} [moveBack] Called unless a later round has followed.
 */
export function undoRound(ledger, row, moveBack) {
  const { entry, target } = row;
  const { previous } = entry.event;
  const { followed, ended } = target;
  const standing = trackStatusOf(ledger, row);
  const resumes = wouldResume(ledger, row);
  undoHarm(ledger, row);
  Object.assign(target, { followed: undefined, ended: undefined });
  if (followed) return;
  const ending = ended ?? (standing ? "overtaken" : "tokenGone");
  markPrevious(ledger, previous, target.token, resumes ? {} : { ended: ending });
  if (!standing) return;

  const { timeline, track, ownsOngoing } = standing;
  if (ownsOngoing || resumes) setOngoing(ledger, timeline, entry.track ?? "", resumes ? previous : undefined);
  if (resumes) track.card = entry.card;
  moveBack?.(standing, resumes);
}

/**
 * Whether undoing a round would restore the previous round's ongoing state.
 * @param {Ledger} ledger
 * @param {Row} row
 */
export function wouldResume(ledger, row) {
  const { entry, target } = row;
  const { previous } = entry.event;
  if (!previous || !trackStatusOf(ledger, row)?.isFree || (target.ended && !isOnMovementTrack(entry))) return false;
  const card = ledger.card(previous.card);
  return !card || !!rowOfRound(card, target.token, previous.round);
}

/**
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {string} name The track's name.
 * @param {Ongoing | undefined} ongoing
 */
export function setOngoing(ledger, timeline, name, ongoing) {
  const track = timeline.tracks[name] ?? (ongoing && (timeline.tracks[name] = { queue: [] }));
  if (!track || (!track.ongoing && !ongoing)) return;
  if (track.ongoing?.descent && !ongoing) withdrawOffers(ledger, timeline);
  track.ongoing = ongoing;
  timeline.isUnwritten = true;
}

/**
 * Returns the ongoing state that an entry's outcome leaves for a token, or undefined if no round follows.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {string} token
 * @param {Descent | undefined} descent
 * @returns {Ongoing | undefined}
 */
export function ongoingAfter(ledger, entry, token, descent) {
  const [effect] = effectsOn(entry, token, "ongoing");
  if (!effect) return undefined;
  const { kind, group, card, round } = entry;
  const { byPlayer, base } = entry.event;
  const roundsHad = roundsHadAfter(ledger, entry, token);
  return { kind, state: effect.state, icon: effect.icon, group, card, round, roundsHad, byPlayer, base, descent };
}

/**
 * Returns the combat rounds that count as used by a token, once an entry is played or dismissed.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {string} token
 * @returns {RoundsHad | undefined}
 */
export function roundsHadAfter(ledger, entry, token) {
  const { timing, previous } = entry.event;
  if (!timing || hasHad(previous?.roundsHad, timing)) return previous?.roundsHad;
  const ownTurnIsToCome = !previous && !ledger.kindOf(entry).rounds?.startIsRound && timing.toAct?.includes(token);
  return { ...previous?.roundsHad, [timing.combat]: timing.round - (ownTurnIsToCome ? 1 : 0) };
}

/**
 * Marks the round that produced `ongoing` as followed, ended or neither, so that its card updates.
 * @param {Ledger} ledger
 * @param {Ongoing | undefined} ongoing
 * @param {string} token
 * @param {Pick<Target, "followed" | "ended">} marks
 */
export function markPrevious(ledger, ongoing, token, { followed, ended }) {
  const row = ongoing && rowOfRound(ledger.card(ongoing.card), token, ongoing.round);
  if (row) Object.assign(row.target, { followed, ended });
}

/**
 * Adds the entry for the next round of a fall, jump or burn, at the head of its track.
 * @template {EventEntry["kind"]} Name
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {Name} kind
 * @param {Ongoing} previous
 * @param {ItemOf<"round">} round
 * @param {Partial<FactsOf<Name>>} [facts] Extra facts from the kind.
 */
export function addRound(ledger, { scene, token }, kind, previous, round, facts) {
  const { command, at, late, inputs = {}, timing, isTurn, stop } = round;
  const { state, byPlayer, group } = previous;
  /** @type {EventFacts} */
  const shared = { rules: state.rules, subject: token, inputs, timing, previous, byPlayer };
  const event = /** @type {FactsOf<Name>} */ ({
    ...shared,
    roles: stop ? { stop } : undefined,
    ...facts,
  });
  const batch = isTurn && timing ? derivedId(timing.combat, timing.round) : command;
  const entry = addEvent(ledger, scene, kind, event, { command, at, group }, { index: 0, batch });
  if (late) entry.dueSince = ledger.world.now();
  markPrevious(ledger, previous, token, { followed: true });
}
