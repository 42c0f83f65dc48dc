/** Code shared by falls, pushes and parachute jumps, which all bring a token down in one round or several. */

import { onFloor, samePlace } from "../ground/ground.mjs";
import { continues, subjectsOf, targetOf } from "../ledger/entries.mjs";
import { dismissLandedOn, queuedEntries, withdraw } from "../ledger/endings.mjs";
import { addLanding, isLatestLanding, landingRows, removeLanding } from "../ledger/landings.mjs";
import { withdrawOffers } from "../ledger/open-offers.mjs";
import { applyRound, undoRound } from "../ledger/rounds.mjs";
import { isBusy, MOVEMENT, placeOnTimeline, sendTo } from "../ledger/timeline.mjs";
import { staysUp } from "../ground/footing.mjs";
import { Refusal } from "../refusal.mjs";
import { wording } from "../text.mjs";
import { cueOf } from "./cues.mjs";
import { revealPit, hidePitAgain } from "./hidden-pits.mjs";

/** @import { Floor, Place } from "../ground/types" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { TrackStatus } from "../ledger/rounds.mjs" */
/** @import { Cancellation, Descent, Intent, Target } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { EventEntry, Fall, Parachute, Push } from "./types" */
/** @typedef {Fall | Push | Parachute} Descending */
/** @typedef {{ entry: Descending, target: Target }} DescendingRow */

/** @param {TokenView} token */
export const canStayUp = (token) => staysUp(token.hold());

/**
 * Whether an entry begins a fall or a push on the map, unlike a typed fall or a later round.
 * @param {EventEntry} entry
 * @returns {entry is (Fall | Push) & { event: { floor: Floor } }}
 */
export function isFromMap(entry) {
  return (entry.kind === "fall" || entry.kind === "push") && !!entry.event.floor && !entry.event.previous;
}

/**
 * Whether an entry is a push that ends with no fall.
 * @param {EventEntry} entry
 */
export const isSlide = ({ kind, event }) => kind === "push" && !event.distance?.value;

/** @param {import("./types").Entry} entry */
export const isClimb = (entry) => entry.kind === "fall" && !!entry.event.climb;

/**
 * Whether an entry is a climb or a Long Jump, whose check may take its subject to new ground.
 * @param {import("./types").Entry} entry
 */
export const isCrossing = (entry) => entry.kind === "fall" && !!(entry.event.climb || entry.event.longJump);

/** @type {(token: TokenView, place: Place) => import("../ledger/types").Timeline["clingsAt"]} */
export const gripAt = (token, place) => (token.footing(place).airborne ? { ...place, onFace: true } : undefined);

/**
 * Whether an entry's outcome lowers its subject. False for a token that grabs the edge.
 * @param {Descending} entry
 */
export function comesDown(entry) {
  const { subject, start } = entry.event;
  const shown = targetOf(entry, subject)?.descent?.shown;
  return !!shown && !!start && shown.elevation < start.elevation;
}

/**
 * Refuses a likely duplicate request for a descent that has begun. A GM may queue one typed fall behind another. A
 * player may not: their token is still shown in the air while its jump waits, which invites a second click.
 * @param {Ledger} ledger
 * @param {string} scene
 * @param {Intent} intent
 */
export function refuseIfDescending(ledger, scene, intent) {
  for (const token of subjectsOf(intent).flatMap((id) => ledger.world.token(scene, id) ?? [])) {
    const timeline = ledger.timeline(scene, token.id);
    const track = timeline.tracks.movement;
    const isDescending = intent.byPlayer
      ? isBusy(track) || !token.footing(placeOnTimeline(timeline, token)).airborne
      : !!track.ongoing ||
        queuedEntries(ledger, timeline, MOVEMENT).some((entry) => isFromMap(entry) && entry.stage !== "applying");
    if (isDescending) throw new Refusal(wording("Error.alreadyFalling", { name: token.name }));
  }
}

/**
 * Prepares a descent that has reached the head of its track. A typed descent starts from the token's current place.
 * @param {Ledger} ledger
 * @param {Descending} entry
 */
export function beginDescent(ledger, entry) {
  const { scene, event } = entry;
  const token = ledger.world.token(scene, event.subject);
  if (!token || event.previous) return true;
  const here = placeOnTimeline(ledger.timeline(scene, token.id), token);
  const places = event.start ? {} : { start: here, back: here };
  Object.assign(entry, { event: { ...event, ...places, couldFly: event.couldFly ?? canStayUp(token) } });
  for (const id of subjectsOf(event)) withdrawOffers(ledger, ledger.timeline(scene, id));
  return true;
}

/**
 * @param {Ledger} ledger
 * @param {DescendingRow} row
 * @param {"apply" | "amend"} decision
 * @param {(target: Target) => Descent | undefined} [adjust] Changes where the token is put, at the last moment.
 */
export function applyDescent(ledger, row, decision, adjust) {
  const { entry, target } = row;
  const wasApplied = target.state === "applied";
  const isFirstTime = decision === "apply" && !target.revision && target.token !== entry.event.other;
  applyRound(ledger, row, decision, (standing) => {
    if (adjust) target.descent = adjust(target);
    moveDown(ledger, row, standing, wasApplied);
    if (isFirstTime && standing.token) ledger.tasks.push({ type: "show", cue: cueOf(row, standing.token.place) });
  });
  const isDown = !continues(entry, target.token) && !(isCrossing(entry) && entry.outcome?.stays);
  if (!wasApplied && target.state === "applied" && isDown) revealPit(ledger, row);
}

/**
 * Sends a token to where its entry takes it, and notes the way back for Undo.
 * @param {Ledger} ledger
 * @param {DescendingRow} row
 * @param {TrackStatus} standing
 * @param {boolean} wasApplied
 */
function moveDown(ledger, { entry, target }, { token, timeline, item }, wasApplied) {
  const { event } = entry;
  if (!target.descent) return;
  const here = placeOnTimeline(timeline, token);
  const goesOn = continues(entry, target.token);
  // A correction changes the numbers, but must not pull back a token that has moved on.
  const isOnCourse = wasApplied
    ? samePlace(here, target.placed ?? event.start)
    : !!item || isFromMap(entry) || !!event.previous || samePlace(here, target.home ?? event.start);
  if (!goesOn && !isOnCourse) return;

  const { shown, floor } = target.descent;
  if (!wasApplied || !target.home) {
    const home = (target.token === event.subject && event.back) || here;
    const hadGround = !event.previous && !isFromMap(entry) ? !token.footing(home).airborne : stoodAt(entry, home);
    target.home = { ...home, hadGround: hadGround || undefined };
  }
  target.placed = shown;
  const hangs = isFromMap(entry) && !comesDown(entry) && !isSlide(entry) && samePlace(shown, event.start);
  if (hangs) timeline.clingsAt = shown;
  if (isClimb(entry)) timeline.clingsAt = goesOn ? undefined : gripAt(token, shown);
  const isAgain = !wasApplied && !item && !goesOn && !event.previous;
  const later = isAgain ? landingRows(ledger, timeline).find((landing) => landing.entry.at > entry.at) : undefined;
  const onGround = !!event.floor && shown.elevation === floor.height;
  if (!later) sendTo(timeline, token, shown, { onGround, byCheck: isCrossing(entry) || undefined });
  if (!event.previous) addLanding(timeline, entry, later);
}

/** @type {(ledger: Ledger, row: DescendingRow) => void} */
export function undoDescent(ledger, row) {
  const { entry, target } = row;
  const { previous } = entry.event;
  undoRound(ledger, row, ({ token, timeline, track, isFree }, resumes) => {
    const wasLatest = isLatestLanding(timeline, entry);
    if (!previous) removeLanding(ledger, timeline, row);
    if (!target.placed || !target.home) return;
    const { hadGround = stoodAt(entry, target.home), ...home } = target.home;
    if (isFree && (resumes || !previous))
      sendTo(timeline, token, aboveFloor(token, home, target), { onGround: hadGround });
    if (isFree && isClimb(entry)) timeline.clingsAt = gripAt(token, home);
    // A later fall that has not yet moved the token inherits this fall's home, as a later landing does.
    const next = ledger.eventEntry(track.queue[0]);
    if (wasLatest && !previous && next && next !== entry && !targetOf(next, target.token)?.placed)
      Object.assign(next, { event: { ...next.event, back: home } });
  });
  target.placed = undefined;
  dismissLandedOn(ledger, row);
  hidePitAgain(ledger, row);
}

/**
 * Returns a token's home, raised onto the floor that it fell to if that floor has since risen past the home.
 * @type {(token: TokenView, home: Place, target: Target) => Place}
 */
function aboveFloor(token, home, { descent }) {
  const { floor, inside } = token.footing(home);
  return inside && floor?.id && floor.id === descent?.floor.id ? onFloor(home, floor) : home;
}

/**
 * Whether there was ground at the place that Undo returns to.
 * @type {(entry: Descending, home: Place) => boolean}
 */
const stoodAt = (entry, home) => isFromMap(entry) && (!!entry.event.collapse || !samePlace(home, entry.event.start));

/**
 * Withdraws a token from an unapplied entry. For a fall from the map, also puts the token back where it last stood.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {string} id The token's id.
 * @param {Cancellation} [why]
 */
export function withdrawAndPutBack(ledger, entry, id, why = "byGm") {
  const token = ledger.world.token(entry.scene, id);
  withdraw(ledger, entry, id, why);
  if (!token || !isFromMap(entry) || !entry.event.back || id !== entry.event.subject) return;
  const timeline = ledger.timeline(entry.scene, id);
  const { back, start } = entry.event;
  if (placeOnTimeline(timeline, token).elevation === start?.elevation)
    sendTo(timeline, token, back, { onGround: stoodAt(entry, back) });
}
