/** Decides what a move or a loss of support comes to, when its turn on the token's timeline comes. */

import { isStep, onFloor, samePlace } from "../core/ground/ground.mjs";
import { doubtOfDepth } from "../core/ground/trace.mjs";
import { isAt, placeInDescent, positionBefore } from "../core/record/timeline.mjs";
import { now } from "../foundry/combat.mjs";
import { rulerOf, traceMove } from "../foundry/movement.mjs";
import { timelineOf } from "../foundry/stored.mjs";
import { footingOf, stoodThereJustNow, terrainOf } from "../foundry/terrain.mjs";
import { asPlace, pointsOf, sceneOf } from "../foundry/tokens.mjs";
import { canStayUp, liftOf } from "../systems/holds.mjs";
import { moveTo } from "./decisions.mjs";
import { endOngoing } from "./endings.mjs";
import { addOffer } from "./offers.mjs";
import { addDrop } from "./records.mjs";

/** @import { Drop, Place } from "../core/ground/types" */
/** @import { EntryOf, Move, Position, Timeline, Waypoint } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

/** @param {Move} move */
export const endOf = ({ waypoints }) => asPlace(waypoints[waypoints.length - 1]);

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TokenDocument} token
 * @param {EntryOf<"move">} move
 */
export function judgeMove(engine, timeline, token, move) {
  // A tab that has just taken the lead may be handed an old move after a newer one. A time that is still to come
  // means that the server's clock was set back, and proves nothing.
  const judgedAt = timeline.position?.at ?? 0;
  if (move.at < judgedAt && judgedAt <= now()) return;
  const [position, seen] = [positionBefore(timeline, move), endOf(move)];
  const isBackOnGround = move.how === "undo" && !footingOf(token, seen).airborne;
  const stale = position && !isBackOnGround && !isAt(move.waypoints[0], position.to) ? position : undefined;
  const waypoints = stale ? fromTrueHeight(token, move, stale) : move.waypoints;
  const end = endOf({ ...move, waypoints });
  /** @type {(to: Place, drag?: string) => void} */
  const belongs = (to, drag) => {
    // With no move of ours to make or on its way, the token is simply where it was seen.
    const hadPosition = !!timeline.position;
    const isUnsettled = position && (stale || move.late || position.arrivedAt === undefined);
    timeline.position = isUnsettled || !isAt(seen, to) || drag ? { seen, to, at: move.at, drag } : undefined;
    if (move.late) timeline.unwritten = true;
    // Save it, so that the next leader does not judge moves from an outdated position.
    if (hadPosition && timelineOf(token).position) engine.store.saveTimeline(timeline, { lazily: true });
  };

  if (timeline.place.ongoing) return moveDuringDescent(engine, timeline, token, move, end);
  const isAccountedFor = position && (position.drag === move.drag || (stale && samePlace(seen, stale.seen)));
  // Steps that a player took while their save was being rolled must not take them over the same edge again.
  const isHeldBack = stale && !move.gm && stayedOnEdge(token, move, stale);
  if (position && (isAccountedFor || isHeldBack)) return belongs(position.to, position.drag);
  if (!move.automatic || !["walk", "script", "put"].includes(move.how)) return belongs(end);
  if (move.how === "put") {
    belongs(onTop(token, end));
    return offerIfLeftInAir(engine, timeline, token, { ...move, waypoints });
  }
  judgePath(engine, timeline, token, move, { waypoints, stale, belongs });
}

/**
 * Traces a walk or a script's move, and makes the fall or the offer that it comes to.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TokenDocument} token
 * @param {EntryOf<"move">} move
 * @param {object} truly
 * @param {Waypoint[]} truly.waypoints From the height at which the move really began.
 * @param {Position | undefined} truly.stale Where the token belonged, if its mover had not seen that yet.
 * @param {(to: Place, drag?: string) => void} truly.belongs Notes where it belongs now.
 */
function judgePath(engine, timeline, token, move, { waypoints, stale, belongs }) {
  const end = endOf({ ...move, waypoints });
  // What holds it may have come in the same script's next write.
  const staysUp = move.staysUp || (move.cameToRest !== undefined && canStayUp(token));
  const { drop, doubt, stop, height, level } = traceMove(token, { ...move, waypoints, staysUp });
  if (stop) {
    belongs(stop, move.drag);
  } else if (move.pending && !(drop && !doubt && !move.gm && move.how === "walk")) {
    // The whole drag is traced again when it ends, and until then the token is left to its mover.
    if (timeline.position) timeline.position = { ...timeline.position, arrivedAt: move.at };
  } else if ((doubt === "lowered" && rodeGroundDown(token, move, end)) || (doubt === "unsure" && canStayUp(token))) {
    belongs(end);
  } else if (drop && doubt) {
    belongs(end);
    addOffer(engine, token, { reason: doubt, drop: toRealGround(token, drop), seen: end }, move);
  } else if (drop?.floor && move.gm && move.backstage) {
    const setDown = onFloor(drop.start, drop.floor);
    belongs(setDown);
    addOffer(engine, token, { reason: "paused", drop, seen: setDown }, move);
  } else if (drop?.floor) {
    belongs({ ...end, elevation: drop.start.elevation }, move.drag);
    const fall = { ...drop, floor: drop.floor, gap: drop.gap ?? move.missedGap };
    addDrop(engine, token, fall, move, causeOf(token, move, drop));
  } else {
    const to = { ...end, elevation: height, level };
    // A mover who had not seen their token drop did not mean to walk it into the cliff.
    const isBuried = stale && !move.lifts && footingOf(token, to).inside && !footingOf(token, stale.to).inside;
    belongs(isBuried ? stale.to : to);
    offerIfLeftInAir(engine, timeline, token, { ...move, waypoints });
  }
}

/**
 * What a fall's card and its rules are told of the move that led to it.
 * @param {TokenDocument} token
 * @param {Move} move
 * @param {Drop} drop
 * @returns {Partial<import("../core/record/types").RecordedEvent>}
 */
function causeOf(token, { deliberate, forced, waypoints: [origin] }, { start }) {
  if (!forced) return deliberate ? { roles: { deliberate } } : {};
  const moved = rulerOf(token)(pointsOf(token, origin)[0], pointsOf(token, start)[0]);
  return { push: { distance: moved, moved, pull: false } };
}

/**
 * Whether a script lowered a token together with its floor, as on a lift.
 * @param {TokenDocument} token
 * @param {EntryOf<"move">} move
 * @param {Place} end
 */
const rodeGroundDown = (token, { how, waypoints: [origin] }, end) =>
  how === "script" &&
  !footingOf(token, end).airborne &&
  footingOf(token, origin).airborne &&
  stoodThereJustNow(token, origin);

/**
 * Follows a climber's grip. One who walks on from it, like a token that is pasted off its floor, may be falling.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TokenDocument} token
 * @param {EntryOf<"move">} move
 */
function offerIfLeftInAir(engine, timeline, token, move) {
  const [[origin], end, { clingsAt }] = [move.waypoints, endOf(move), timeline];
  const { floor, airborne, height } = footingOf(token, end);
  const isUp =
    airborne &&
    !move.staysUp &&
    liftOf(token).hold !== "steering" &&
    !(floor && isStep(terrainOf(sceneOf(token)), height));
  const [wasClinging, travels] = [samePlace(clingsAt, origin), origin.x !== end.x || origin.y !== end.y];
  const clings = isUp && (move.waypoints.at(-1)?.gait === "air" || (wasClinging && !travels));
  timeline.clingsAt = clings ? end : undefined;
  if (clings || clingsAt) engine.store.saveTimeline(timeline, { lazily: true });
  const wasPasted = move.how === "put" && end.elevation <= origin.elevation && !footingOf(token, origin).airborne;
  if (!isUp || clings || !(wasClinging || wasPasted)) return;
  addOffer(
    engine,
    token,
    { reason: wasClinging ? "letGo" : "teleport", drop: { start: end, floor, back: end }, seen: end },
    move,
  );
}

/**
 * Whether a move began over a drop into which its token did not fall after all.
 * @param {TokenDocument} token
 * @param {Move} move
 * @param {Position} position
 */
const stayedOnEdge = (token, { waypoints: [origin], staysUp }, { to }) =>
  !staysUp && to.elevation === origin.elevation && footingOf(token, origin).airborne && !footingOf(token, to).airborne;

/**
 * The waypoints of a move that began before the token had been put where it belongs.
 * @param {TokenDocument} token
 * @param {Move} move
 * @param {Position} position
 * @returns {Waypoint[]}
 */
function fromTrueHeight(token, move, position) {
  const [{ waypoints, staysUp }, { to }, [origin]] = [move, position, move.waypoints];
  if (stayedOnEdge(token, move, position)) return [{ ...origin, ...to }, ...waypoints.slice(1)];
  const there = { ...to, x: origin.x, y: origin.y };
  const { floor, airborne } = footingOf(token, there);
  const comesDown = floor && airborne && !staysUp && !footingOf(token, to).airborne;
  const { elevation, level } = comesDown ? onFloor(there, floor) : there;
  const byHand = waypoints.findIndex((stop) => stop.elevation !== origin.elevation || stop.level !== origin.level);
  return waypoints.map((stop, index) => (byHand < 0 || index < byHand ? { ...stop, elevation, level } : stop));
}

/**
 * @param {TokenDocument} token
 * @param {Place} place
 */
export function onTop(token, place) {
  const { floor, inside } = footingOf(token, place);
  // Below the scene's bare base is where the GM meant it to be: under water, or in a painted pit.
  return inside && floor && !floor.assumed ? onFloor(place, floor) : place;
}

/**
 * A token that was lowered to somewhere in the air falls on to the ground, so that its card's landing is true.
 * @param {TokenDocument} token
 * @param {Drop} drop
 * @returns {Drop}
 */
function toRealGround(token, drop) {
  const below = drop.floor && footingOf(token, onFloor(drop.start, drop.floor));
  return below?.airborne ? { ...drop, floor: below.floor } : drop;
}

/**
 * A player's move is put back. A GM's ends the descent if it reaches the ground, and otherwise carries the token along.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TokenDocument} token
 * @param {EntryOf<"move">} move
 * @param {Place} end
 */
export function moveDuringDescent(engine, timeline, token, move, end) {
  const { ongoing } = timeline.place;
  const shown = ongoing && placeInDescent(ongoing);
  if (!ongoing || !shown) return;
  const { floor, airborne, inside } = footingOf(token, end);
  const isAccountedFor = timeline.position?.drag === move.drag;
  const to = !move.gm || isAccountedFor ? shown : inside && floor ? onFloor(end, floor) : end;
  if (move.gm && move.pending) return;
  timeline.position = { seen: endOf(move), to, at: move.at, drag: timeline.position?.drag };
  if (isAt(to, shown) && !move.late) return;
  moveTo(engine, timeline, to);
  if (isAt(to, shown)) return;
  if (airborne) timeline.place.ongoing = { ...ongoing, movedTo: to };
  else endOngoing(engine, timeline, "place", "setDown");
}

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TokenDocument} token
 * @param {EntryOf<"lostSupport">} entry
 */
export function judgeLostSupport(engine, timeline, token, entry) {
  const { place, floor, height, stance } = footingOf(token, engine.placeOf(timeline, token), {
    holdOf: () => liftOf(token).hold,
    ignoresBase: entry.ignoresBase,
  });
  if (stance !== "air" || timeline.place.ongoing) return;
  const [terrain, drop] = [terrainOf(sceneOf(token)), { start: place, floor, back: place }];
  const reason = entry.certain || !floor ? doubtOfDepth(terrain, drop) : entry.loss;
  // After a collapse even a step down has its place on the card, so that Undo brings it back up.
  if (floor && isStep(terrain, height) && !entry.after) moveTo(engine, timeline, onFloor(place, floor));
  else if (reason) addOffer(engine, token, { reason, drop, seen: place, ignoresBase: entry.ignoresBase }, entry);
  else if (floor)
    addDrop(engine, token, { ...drop, floor }, entry, entry.after && { saveDc: entry.saveDc ?? floor.saveDc });
}
