/** Commands about where a token is: its moves, its loss of support, and putting it somewhere with no card. */

import { samePlace } from "../core/ground/ground.mjs";
import { KINDS } from "../core/kinds.mjs";
import { batchOf } from "../core/record/cards.mjs";
import { isDrop } from "../core/record/reading.mjs";
import { enqueue, hasQueuedMove, MAX_QUEUED } from "../core/record/timeline.mjs";
import { moveTo } from "../engine/decisions.mjs";
import { endOngoing, queuedRecords, withdraw } from "../engine/endings.mjs";
import { endOf, moveDuringDescent } from "../engine/judge.mjs";
import { addOffer, withdrawOffers } from "../engine/offers.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { notify, t } from "../foundry/words.mjs";
import { ridersOf } from "../systems/holds.mjs";
import { nameOn, takeOnce } from "./checks.mjs";

/** @import { EntryOf, Timeline } from "../core/record/types" */
/** @import { Engine } from "../engine/engine.mjs" */
/** @import { Handler } from "./handler" */

const REMIND_MS = 2 * 60 * 1000;
const OFFER_BACK_MS = 5 * 60 * 1000;

/** @type {Handler<"move">} */
export const move = {
  run(engine, command) {
    const taken = takeOnce(engine, command);
    if (!taken) return;
    const { token, timeline } = taken;
    /** @type {EntryOf<"move">} */
    const entry = { type: "move", command: command.id, at: command.at, ...command.move };
    const [track, end] = [timeline.place, endOf(entry)];
    if (entry.how === "system") return leaveToSystem(engine, timeline);
    const last = track.queue.at(-1);
    if (entry.how === "undo" && last?.type === "move" && samePlace(last.waypoints[0], end)) {
      track.queue.pop();
      return engine.store.saveTimeline(timeline);
    }
    if (entry.how === "undo" && !track.ongoing) retract(engine, timeline, token, entry);
    // Putting a player's move back, and a GM's setting down, do not wait for the rounds that are owed.
    const isAtOnce = () => (entry.gm ? !entry.pending && !footingOf(token, end).airborne : !hasQueuedMove(track));
    if (track.ongoing && track.queue.length && isAtOnce()) {
      track.queue = track.queue.filter(({ type }) => type !== "move");
      return moveDuringDescent(engine, timeline, token, entry, end);
    }
    // A script that moves a token step by step has made one move.
    const isScriptWaiting = last?.type === "move" && last.how === "script" && engine.waitingMoves.has(last);
    if (entry.how === "script" && !entry.pending && isScriptWaiting) {
      if (last.drag === entry.drag) last.waypoints = entry.waypoints;
      else last.waypoints = [...last.waypoints, ...entry.waypoints.slice(1)];
      Object.assign(last, { drag: entry.drag, lifts: entry.lifts, wasPushed: last.wasPushed || entry.wasPushed });
      return;
    }
    const earlierPart = track.queue.findIndex((queued) => queued.type === "move" && queued.drag === entry.drag);
    if (earlierPart >= 0) track.queue.splice(earlierPart, 1);
    enqueue(track, track.queue.length < MAX_QUEUED ? entry : joinedToLastMove(timeline, entry));
    if (track.queue.length === 1) return;
    engine.store.saveTimeline(timeline);
    remindOfCard(engine, timeline, entry);
  },
};

/**
 * A card that the GM has let lie must not silence its token's later falls. It is brought to the foot of the chat.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {EntryOf<"move">} move
 */
function remindOfCard({ store, reminded }, timeline, { command, at }) {
  const first = store.recordOf(timeline.place.queue[0]);
  const needsGm = first && (first.stage === "held" || first.wait === "unit" || first.problem !== undefined);
  if (!needsGm || at - Math.max(first.at, reminded.get(first.card) ?? 0) < REMIND_MS) return;
  reminded.set(first.card, at);
  notify("warn", t("Notice.cardHoldsUp", { name: nameOn(timeline) }));
  const card = store.cardOf(first);
  const batch = batchOf(card);
  for (const record of card.records.filter((record) => record.batch === batch)) {
    record.batch = command;
    store.save(record, { lazily: true });
  }
}

/**
 * A full queue keeps what it has, and of further moves only where they end. The GM is told once.
 * @param {Timeline} timeline
 * @param {EntryOf<"move">} entry
 * @returns {EntryOf<"move">}
 */
function joinedToLastMove(timeline, entry) {
  const { queue } = timeline.place;
  const last = queue.at(-1);
  const joined = queue.length > MAX_QUEUED && last?.type === "move" ? last : undefined;
  if (joined) queue.pop();
  else notify("warn", t("Notice.movesNotJudged", { name: nameOn(timeline), limit: MAX_QUEUED }));
  const waypoints = [(joined ?? entry).waypoints[0], ...entry.waypoints.slice(-1)];
  return { ...entry, how: "put", pending: undefined, waypoints };
}

/**
 * The game system has dropped the token itself, and deals the damage for that.
 * @param {Engine} engine
 * @param {Timeline} timeline
 */
function leaveToSystem(engine, timeline) {
  endOngoing(engine, timeline, "place", "bySystem");
  for (const record of queuedRecords(engine, timeline, "place")) withdraw(engine, record, timeline.token, "bySystem");
  forgetMoves(engine, timeline);
}

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 */
function forgetMoves({ store }, timeline) {
  if (timeline.place.queue.length) store.saveTimeline(timeline);
  timeline.place.queue = timeline.place.queue.filter(({ type }) => type === "record");
  timeline.position = undefined;
}

/**
 * Someone pressed Ctrl+Z. That takes back a fall that is still waiting, and offers back the damage of one that is not.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TokenDocument} token
 * @param {EntryOf<"move">} entry
 */
function retract(engine, timeline, token, entry) {
  const seen = endOf(entry);
  if (footingOf(token, seen).airborne) return;
  const theirs = [timeline, ...ridersOf(token).map((rider) => engine.store.timeline(timeline.scene, idOf(rider)))];
  const isUndone = (/** @type {import("../core/record/types").CardRecord} */ record) =>
    isDrop(record) && record.stage !== "applying" && seen.elevation >= (record.event.start?.elevation ?? Infinity);
  const isWaiting = queuedRecords(engine, timeline, "place").some(isUndone);
  for (const each of isWaiting ? theirs : []) {
    for (const record of queuedRecords(engine, each, "place").filter(isDrop))
      withdraw(engine, record, each.token, "moveUndone");
    forgetMoves(engine, each);
  }
  const landing = timeline.landings.at(-1);
  const first = engine.store.card(landing?.card ?? "")?.records.find(({ event }) => !event.ground);
  const [from] = entry.waypoints;
  // The GM's first Ctrl+Z takes back our own drop, and leaves the token in the air.
  const isBackUp =
    landing &&
    seen.elevation >= landing.top &&
    (from.elevation < landing.top || footingOf(token, from).airborne || timeline.unwritten);
  if (!isWaiting && isBackUp && first && KINDS[first.kind].meetsGround && entry.at - landing.at < OFFER_BACK_MS)
    addOffer(engine, token, { reason: "undo", card: landing.card, seen }, entry);
}

/** @type {Handler<"lostSupport">} Each GM's tab reports it. The leader takes the first, and then finds the token down. */
export const lostSupport = {
  run(engine, { id, at, scene, loss, group, mover, fallers }) {
    for (const { token, timing, certain, ignoresBase } of fallers) {
      const { timeline } = takeOnce(engine, { id, scene, token }) ?? {};
      if (!timeline || queuedRecords(engine, timeline, "place").some(isDrop)) continue;
      const track = timeline.place;
      if (track.queue.some(({ type }) => type === "lostSupport")) continue;
      // A typed fall that stops in the air knocks its flier prone. That must not become a second fall.
      const isOwnDoing = engine.jobs.has(engine.workOn(token));
      enqueue(track, {
        type: "lostSupport",
        command: id,
        at,
        loss,
        group,
        mover,
        timing,
        ignoresBase,
        certain: certain && !isOwnDoing,
      });
      if (track.queue.length > 1) engine.store.saveTimeline(timeline);
    }
  },
};

/** @type {Handler<"place">} */
export const place = {
  run(engine, { id, scene, places }) {
    for (const [token, to] of Object.entries(places)) {
      const { timeline } = takeOnce(engine, { id, scene, token }) ?? {};
      if (!timeline || timeline.place.ongoing) continue;
      moveTo(engine, timeline, to);
      withdrawOffers(engine, timeline, ({ inAir }) => inAir);
    }
  },
};
