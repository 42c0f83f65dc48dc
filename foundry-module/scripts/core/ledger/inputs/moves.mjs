/** Commands about where a token is: its moves, its loss of support, and putting it somewhere with no card. */

import { samePlace } from "../../ground/ground.mjs";
import { isFromMap } from "../../kinds/descent.mjs";
import { addOffer } from "../../kinds/offer.mjs";
import { wording } from "../../text.mjs";
import { batchOf } from "../cards.mjs";
import { endOngoing, queuedEntries, withdraw } from "../endings.mjs";
import { isEvent, subjectsOf } from "../entries.mjs";
import { moveDuringDescent } from "../judging.mjs";
import { isLatestLanding, landingRows } from "../landings.mjs";
import { isReady } from "../lifecycle.mjs";
import { isAboutSupport, withdrawOffers } from "../open-offers.mjs";
import { endOf, enqueue, hasQueuedMove, MAX_QUEUED, MOVEMENT, placeInDescent, sendTo } from "../timeline.mjs";
import { nameOn, recordCommandIfNew } from "./checks.mjs";

/** @import { EventEntry } from "../../kinds/types" */
/** @import { Handler } from "../inputs" */
/** @import { Ledger } from "../ledger.mjs" */
/** @import { ItemOf, Timeline } from "../types" */
/** @import { TokenView } from "../world" */

const REMIND_MS = 2 * 60 * 1000;
const OFFER_BACK_MS = 5 * 60 * 1000;

/** @type {Handler<"move">} Queues a move, to be judged in its turn. */
export function move(ledger, command) {
  const taken = recordCommandIfNew(ledger, command);
  if (!taken) return;
  const { token, timeline } = taken;
  const track = timeline.tracks.movement;
  /** @type {ItemOf<"move">} */
  const item = { type: "move", command: command.id, at: command.at, ...command.move };
  const end = endOf(item);
  const last = track.queue.at(-1);
  timeline.pushedBy = undefined;
  if (item.how === "system") return leaveToSystem(ledger, timeline);
  if (item.how === "undo" && last?.type === "move" && samePlace(last.waypoints[0], end)) return void track.queue.pop();
  if (item.how === "undo" && !track.ongoing) handleUndoneMove(ledger, token, item, timeline);

  // During a descent, a player's move is put back and a GM's move to the ground ends it, ahead of any queued rounds.
  const isAtOnce = () => (item.gm ? !item.pending && !token.footing(end).airborne : !hasQueuedMove(timeline));
  if (track.ongoing && track.queue.length && isAtOnce()) {
    track.queue = track.queue.filter(({ type }) => type !== "move");
    return moveDuringDescent(ledger, token, item, timeline, end);
  }
  if (item.how === "script" && !item.pending && last?.type === "move" && last.awaits === "stillness") {
    track.queue[track.queue.length - 1] = withNextStep(last, item);
    return;
  }
  track.queue = track.queue.filter((queued) => queued.type !== "move" || queued.drag !== item.drag);
  enqueue(timeline, MOVEMENT, track.queue.length < MAX_QUEUED ? item : joinedToLastMove(ledger, timeline, item));
  remindOfCard(ledger, timeline, item);
}

/**
 * Merges a script's next step into its queued move, so that the steps are judged as one move.
 * @type {(earlier: ItemOf<"move">, next: ItemOf<"move">) => ItemOf<"move">}
 */
const withNextStep = (earlier, { drag, waypoints, lifts, wasPushed }) => ({
  ...earlier,
  drag,
  waypoints: earlier.drag === drag ? waypoints : [...earlier.waypoints, ...waypoints.slice(1)],
  lifts,
  wasPushed: earlier.wasPushed || wasPushed,
});

/**
 * Warns the GM of a neglected card that blocks its token's later falls, and reposts it at the bottom of the chat.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {ItemOf<"move">} move
 */
function remindOfCard(ledger, timeline, { command, at }) {
  const first = ledger.eventEntry(timeline.tracks.movement.queue[0]);
  const card = first && ledger.card(first.card);
  const needsGm = first && (first.stage === "held" || first.wait === "unit" || first.problem !== undefined);
  if (!card || !needsGm || at - Math.max(first.dueSince ?? first.at, card.remindedAt ?? 0) < REMIND_MS) return;
  card.remindedAt = at;
  const words = wording("Notice.cardHoldsUp", { name: nameOn(ledger, timeline) });
  ledger.tasks.push({ type: "notify", level: "warn", words });
  const batch = batchOf(card);
  for (const entry of card.entries.filter((entry) => entry.batch === batch)) entry.batch = command;
}

/**
 * Reduces the moves that overflow a full queue to one `put` at their end. Warns the GM on the first overflow.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {ItemOf<"move">} item
 * @returns {ItemOf<"move">}
 */
function joinedToLastMove(ledger, timeline, item) {
  const { queue } = timeline.tracks.movement;
  const last = queue.at(-1);
  const joined = queue.length > MAX_QUEUED && last?.type === "move" ? last : undefined;
  const words = wording("Notice.movesNotJudged", { name: nameOn(ledger, timeline), limit: MAX_QUEUED });
  if (joined) queue.pop();
  else ledger.tasks.push({ type: "notify", level: "warn", words });
  const waypoints = [(joined ?? item).waypoints[0], ...item.waypoints.slice(-1)];
  return { ...item, how: "put", pending: undefined, waypoints };
}

/**
 * Ends a token's descent and withdraws its queued falls, because the game system has dropped it and deals the damage.
 * @type {(ledger: Ledger, timeline: Timeline) => void}
 */
function leaveToSystem(ledger, timeline) {
  endOngoing(ledger, timeline, MOVEMENT, "bySystem");
  for (const entry of queuedEntries(ledger, timeline, MOVEMENT)) withdraw(ledger, entry, timeline.token, "bySystem");
  forgetMoves(timeline);
}

/** @param {Timeline} timeline */
function forgetMoves(timeline) {
  const track = timeline.tracks.movement;
  track.queue = track.queue.filter(({ type }) => type === "entry");
  timeline.position = undefined;
}

/**
 * Handles Ctrl+Z on a move. Withdraws a fall that is not yet applied, or offers to undo a recently applied fall.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {ItemOf<"move">} move
 * @param {Timeline} timeline
 */
function handleUndoneMove(ledger, token, move, timeline) {
  const seen = endOf(move);
  if (token.footing(seen).airborne) return;
  const isUndone = (/** @type {EventEntry} */ entry) =>
    isFromMap(entry) && entry.stage !== "applying" && seen.elevation >= (entry.event.start?.elevation ?? Infinity);
  if (queuedEntries(ledger, timeline, MOVEMENT).some(isUndone)) {
    for (const each of [token, ...token.riders()].map(({ id }) => ledger.timeline(timeline.scene, id))) {
      for (const entry of queuedEntries(ledger, each, MOVEMENT).filter(isFromMap))
        withdraw(ledger, entry, each.token, "moveUndone");
      forgetMoves(each);
    }
    return;
  }
  const [from] = move.waypoints;
  // The GM's first Ctrl+Z takes back our own drop, and leaves the token in the air at the top of its fall.
  const isAtTop = (/** @type {number} */ top) => from.elevation === top && token.footing(from).airborne;
  const isBackUp = (/** @type {EventEntry} */ entry) => {
    const top = entry.kind === "fall" || entry.kind === "push" ? entry.event.start?.elevation : undefined;
    if (top === undefined || seen.elevation < top) return false;
    return from.elevation < top || isAtTop(top) || (timeline.isUnwritten && isLatestLanding(timeline, entry));
  };
  // Several Ctrl+Z in a row go back through earlier falls, while the later falls' offers are still open.
  const { entry } = landingRows(ledger, timeline).findLast((row) => isBackUp(row.entry)) ?? {};
  if (entry && move.at - (entry.dueSince ?? entry.at) < OFFER_BACK_MS)
    addOffer(ledger, token, { type: "undo", card: entry.card }, move);
}

/**
 * Queues a loss of support for each faller. Every GM's tab reports the loss, and only the first report has an effect.
 * @type {Handler<"lostSupport">}
 */
export function lostSupport(ledger, { id, at, scene, loss, group, mover, fallers }) {
  for (const { token, timing, certain, ignoresBase } of fallers) {
    const { timeline } = recordCommandIfNew(ledger, { id, scene, token }) ?? {};
    if (!timeline || queuedEntries(ledger, timeline, MOVEMENT).some(isFromMap)) continue;
    if (timeline.tracks.movement.queue.some(({ type }) => type === "lostSupport")) continue;
    // A typed fall that ends in mid-air knocks a flier prone. That loss of flight must not start a second fall.
    const isOwnDoing = ledger.findEntries(
      (entry) => entry.scene === scene && isEvent(entry) && isReady(entry) && subjectsOf(entry.event).includes(token),
    ).length;
    const facts = { loss, group, mover, timing, ignoresBase, certain: certain && !isOwnDoing };
    enqueue(timeline, MOVEMENT, { type: "lostSupport", command: id, at, ...facts });
  }
}

/** @type {Handler<"supportReturned">} */
export function supportReturned(ledger, { id, scene, tokens }) {
  for (const each of tokens) {
    const { token, timeline } = recordCommandIfNew(ledger, { id, scene, token: each }) ?? {};
    if (!token || !timeline) continue;
    withdrawOffers(ledger, timeline, (proposal) => {
      if (proposal.type !== "fall" || !proposal.inAir) return false;
      return token.footing(undefined, { withHold: true, ignoresBase: proposal.ignoresBase }).stance !== "air";
    });
  }
}

/** @type {Handler<"place">} */
export function place(ledger, { id, scene, places }) {
  for (const [each, to] of Object.entries(places)) {
    const { token, timeline } = recordCommandIfNew(ledger, { id, scene, token: each }) ?? {};
    if (!timeline) continue;
    const track = timeline.tracks.movement;
    const { ongoing } = track;
    if (ongoing) {
      // A descending token is moved only if the ground has risen past it. Its next round is then its landing.
      if (!ongoing.descent || !token?.footing(placeInDescent(ongoing)).inside) continue;
      track.ongoing = { ...ongoing, descent: { ...ongoing.descent, movedTo: to } };
    }
    sendTo(timeline, token, to);
    withdrawOffers(ledger, timeline, isAboutSupport);
  }
}

/**
 * Releases all of a scene's moves that await stillness at once, so that their falls are saved in one write.
 * @type {Handler<"sceneStill">}
 */
export function sceneStill(ledger, { scene, cameToRest }) {
  for (const { token, tracks } of ledger.peekTimelines(scene).toSorted(byTimeOfHead)) {
    const [head] = tracks.movement.queue;
    if (head?.type === "move" && head.awaits === "stillness")
      ledger.timeline(scene, token).tracks.movement.queue[0] = { ...head, awaits: undefined, cameToRest };
  }
}

/** @type {(a: Timeline, b: Timeline) => number} */
const byTimeOfHead = (a, b) => (a.tracks.movement.queue[0]?.at ?? 0) - (b.tracks.movement.queue[0]?.at ?? 0);

/** @type {Handler<"leapKnown">} */
export function leapKnown(ledger, { scene, token, command, leap }) {
  const { queue } = ledger.timeline(scene, token).tracks.movement;
  const [head] = queue;
  if (head?.type === "move" && head.command === command) queue[0] = { ...head, awaits: undefined, leap };
}
