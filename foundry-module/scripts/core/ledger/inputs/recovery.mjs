/** Carries on after a change of leader, a change in where the rules run, or a former leader's late write. */

import { derivedId } from "../../ids.mjs";
import { rowOfRound } from "../cards.mjs";
import { endTimeline } from "../endings.mjs";
import { isEvent, targetOf } from "../entries.mjs";
import { addLanding } from "../landings.mjs";
import { hasFailed, resume, retry } from "../lifecycle.mjs";
import { isOverdue, review } from "../resolving.mjs";
import { ongoingAfter, setOngoing } from "../rounds.mjs";
import {
  endOf,
  enqueue,
  isAt,
  isBusy,
  MOVEMENT,
  placeInDescent,
  placeOnTimeline,
  sendTo,
  tokenOrder,
  trackNames,
  trackOf,
} from "../timeline.mjs";

/** @import { Place } from "../../ground/types" */
/** @import { Handler } from "../inputs" */
/** @import { Ledger } from "../ledger.mjs" */
/** @import { Card, Timeline } from "../types" */
/** @import { TokenView } from "../world" */

/**
 * Loads the ledger from the scenes for a new leader. Everything counts as changed, so that pending work restarts.
 * @type {Handler<"tookOver">}
 */
export function tookOver(ledger, { scenes, lostCards, unwatchedTokens }) {
  for (const [scene, stored] of Object.entries(scenes)) sceneRead(ledger, { type: "sceneRead", scene, stored });
  for (const card of lostCards)
    if (!scenes[card.scene]?.cards.some(({ id }) => id === card.id)) ledger.restoreCard(card);

  const unwatched = new Set(unwatchedTokens);
  for (const timeline of ledger.openTimelines)
    checkTimeline(ledger, timeline, unwatched.has(`${timeline.scene} ${timeline.token}`));
  resumeEntries(ledger);
}

/** @type {Handler<"sceneRead">} */
export function sceneRead(ledger, { scene, stored: { timelines, cards, notes } }) {
  if (Object.keys(notes).length) ledger.changeNotes(scene, notes);
  for (const card of cards) ledger.restoreCard(newerOf(card, ledger.world.card(card.id)));
  for (const timeline of timelines) ledger.restoreTimeline(timeline);
}

/**
 * Returns the newer of a card's scene and chat copies. An exported and reimported scene holds outdated cards.
 * @type {(stored: Card, shown: Card | undefined) => Card}
 */
function newerOf(stored, shown) {
  const revisions = new Map(shown?.entries.map((entry) => [entry.id, entry.revision]));
  return shown && stored.entries.some(({ id, revision }) => revision < (revisions.get(id) ?? 0)) ? shown : stored;
}

/**
 * Reconciles a stored timeline with its cards and with the token's actual place.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {boolean} isUnwatched Whether its token may have moved with no GM there to see it.
 */
function checkTimeline(ledger, timeline, isUnwatched) {
  const token = ledger.world.token(timeline.scene, timeline.token);
  if (!token) return endTimeline(ledger, timeline);
  for (const name of trackNames(timeline)) {
    catchUpWithCard(ledger, token, timeline, name);
    const { ongoing, queue } = trackOf(timeline, name);
    const row = ongoing && rowOfRound(ledger.card(ongoing.card), token.id, ongoing.round);
    if (row?.target.ended && !queue.length) setOngoing(ledger, timeline, name, undefined);
  }
  const { position, isUnwritten } = timeline;
  // An arrival is saved only with the timeline's next change, so a written position may still lack `arrivedAt`.
  if (position && !isUnwritten) timeline.position = { ...position, arrivedAt: position.arrivedAt ?? position.at };
  const here = token.placeBeforeNewMoves();
  if (!isBusy(timeline.tracks.movement) && !isUnwritten) {
    if (position && !token.hasNewMoves() && !isAt(here, position.to)) timeline.position = undefined;
    return;
  }
  const expected = isUnwatched ? expectedPlaces(ledger, timeline, here) : [];
  if (expected.length && !expected.some((place) => isAt(here, place)))
    queueUnseenMove(ledger, timeline, expected[0], here);
}

/**
 * Updates a track whose first entry is already applied on its card. A former leader's late write can revert the
 * timeline and leave the card unchanged.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {Timeline} timeline
 * @param {string} name The track's name.
 */
function catchUpWithCard(ledger, token, timeline, name) {
  const { queue } = trackOf(timeline, name);
  const [item] = queue;
  const entry = item?.type === "entry" && !item.played ? ledger.eventEntry(item) : undefined;
  const target = entry && targetOf(entry, token.id);
  if (item?.type !== "entry" || !entry || target?.state !== "applied" || target.ended || target.followed) return;
  queue[0] = { ...item, played: true };
  setOngoing(ledger, timeline, name, ongoingAfter(ledger, entry, token.id, target.descent));
  if (!target.placed) return;
  sendTo(timeline, token, target.placed);
  if (!entry.event.previous) addLanding(timeline, entry);
}

/**
 * Returns the places where the former leader may have left a busy token. Empty if they are unknown.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {Place} here
 * @returns {Place[]}
 */
function expectedPlaces(ledger, { tracks: { movement }, position, isUnwritten }, here) {
  const descent = placeInDescent(movement.ongoing) ?? [];
  const queued = movement.queue.findLast((item) => item.type === "move");
  // The former leader may have judged that move already, and put the token at its true height.
  if (queued)
    return [endOf(queued), { ...endOf(queued), elevation: here.elevation, level: here.level }, descent].flat();
  const isBoundForGround = movement.queue.some((item) => "floor" in (ledger.eventEntry(item)?.event ?? {}));
  const isOnItsWay = isUnwritten || position?.arrivedAt === undefined || isBoundForGround;
  return [position && isOnItsWay ? [position.seen, position.to] : [], descent].flat();
}

/**
 * Queues a move that no GM's tab saw. Its mover is unknown, so it counts as a GM's move.
 * @type {(ledger: Ledger, timeline: Timeline, from: Place, to: Place) => void}
 */
function queueUnseenMove({ world }, timeline, from, to) {
  const at = world.now();
  const id = derivedId(timeline.token, at);
  const waypoints = [from, to].map((place) => ({ ...place, gait: /** @type {const} */ ("teleport") }));
  const move = { drag: id, group: id, waypoints, mover: "", gm: true, automatic: true };
  enqueue(timeline, MOVEMENT, { type: "move", command: id, at, how: "put", ...move });
}

/** @type {Handler<"offerUnseenFalls">} Offers the fall of each token that no leader saw go into the air. */
export function offerUnseenFalls(ledger, { scenes }) {
  const inPlay = scenes.flatMap((id) => ledger.world.scene(id) ?? []).filter((scene) => scene.isAutomatic());
  for (const token of inPlay.flatMap((scene) => scene.tokens())) offerIfUnseen(ledger, token);
}

/** @type {(ledger: Ledger, token: TokenView) => void} */
function offerIfUnseen(ledger, token) {
  const known = ledger.peekTimeline(token.scene.id, token.id);
  if (known.isLeftInAir || tokenOrder(known) || isBusy(known.tracks.movement)) return;
  const { stance, onStairs } = token.footing(token.placeBeforeNewMoves(), { withHold: true });
  if (stance !== "air" || onStairs) return;
  const at = ledger.world.now();
  const command = derivedId("unseen", token.scene.id, at);
  const facts = { loss: /** @type {const} */ ("unseen"), group: command, mover: "", certain: false };
  enqueue(ledger.timeline(token.scene.id, token.id), MOVEMENT, { type: "lostSupport", command, at, ...facts });
}

/**
 * Retries the entries that a former leader left waiting, and reviews waiting and held entries against the world.
 * @param {Ledger} ledger
 */
function resumeEntries(ledger) {
  rulesAvailabilityChanged(ledger, { type: "rulesAvailabilityChanged" });
  const open = ledger.findEntries(({ stage }) => stage === "waiting" || stage === "held").filter(isEvent);
  for (const entry of open) {
    if (entry.questions && !isOverdue(ledger, entry)) entry.dueSince = ledger.world.now();
    review(ledger, entry);
  }
  // Restart paused countdowns, because the GM who was answering may have been the former leader.
  for (const entry of open)
    entry.questions &&= entry.questions.map((question) => ({ ...question, pausedBy: undefined }));
}

/**
 * Retries failed writes, and every waiting entry that is not waiting for its turn or for a player.
 * @type {Handler<"rulesAvailabilityChanged">}
 */
export function rulesAvailabilityChanged(ledger) {
  for (const entry of ledger.findEntries(hasFailed)) retry(entry);
  const waiting = ledger.findEntries(
    (entry) => isEvent(entry) && entry.wait && !["earlier", "choice"].includes(entry.wait),
  );
  for (const entry of waiting.filter(isEvent)) resume(entry);
}

/**
 * Switches entries that need a forgotten bridge's rule set to the rule set that the GM has picked.
 * @type {Handler<"rulesChosen">}
 */
export function rulesChosen(ledger) {
  const { world } = ledger;
  const stranded = ledger.findEntries(
    (entry) => isEvent(entry) && entry.stage === "waiting" && world.lacksRules(entry.event.rules),
  );
  for (const entry of stranded.filter(isEvent)) {
    const { previous } = entry.event;
    // Only the rule set that a house rule is based on can read the state of its earlier rounds.
    const rules = previous ? previous.base : world.rulesFor(ledger.kindOf(entry).eventKind);
    if (!rules || world.lacksRules(rules)) continue;
    const afterSkip = previous && { ...previous, state: { ...previous.state, rules } };
    const event = { ...entry.event, rules, afterSkip, options: undefined, bodies: undefined, base: undefined };
    Object.assign(entry, { event, dueSince: world.now() });
    if (entry.wait !== "earlier") resume(entry);
  }
}

/** @type {Handler<"cardOverwritten">} */
export function cardOverwritten(ledger, { id, lost }) {
  const known = ledger.knownCard(id) ?? lost;
  if (known) ledger.restoreCard(known);
}

/** @type {Handler<"movedByFormerLeader">} */
export function movedByFormerLeader(ledger, { scene, token: id, lastPlace }) {
  const token = ledger.world.token(scene, id);
  if (!token) return;
  const timeline = ledger.timeline(scene, id);
  const shown = lastPlace ?? timeline.position?.to;
  sendTo(timeline, token, placeInDescent(timeline.tracks.movement.ongoing) ?? placeOnTimeline(timeline, token, shown));
}

/**
 * Rewrites an actor's icons after a former leader's late write. The runner corrects other statuses from the markers.
 * @type {Handler<"lateStatus">}
 */
export function lateStatus(ledger, { actor }) {
  const isTheirs = (/** @type {Timeline} */ { scene, token }) => ledger.world.token(scene, token)?.actor === actor;
  for (const { scene, token } of ledger.peekTimelines().filter(isTheirs))
    ledger.timeline(scene, token).isUnwritten = true;
}
