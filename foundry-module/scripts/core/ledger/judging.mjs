/** Decides the result of a move or a loss of support, once it is first on its token's track. */

import { climbOn, startClimb } from "../kinds/climb.mjs";
import { doubtOfDepth } from "../ground/doubts.mjs";
import { givesOffersOnly, isStep, onFloor, restsOnSlope, samePlace } from "../ground/ground.mjs";
import { canStayUp, gripAt } from "../kinds/descent.mjs";
import { startFall } from "../kinds/fall.mjs";
import { hurtOnEntering } from "../kinds/harmful-ground.mjs";
import { addOffer } from "../kinds/offer.mjs";
import { addPush } from "../kinds/push.mjs";
import { endOngoing } from "./endings.mjs";
import { begunAt, endOf, isAt, justPlace, MOVEMENT, placeInDescent, placeOnTimeline, sendTo } from "./timeline.mjs";

/** @import { Drop, Place, Verdict } from "../ground/types" */
/** @import { FallReason } from "../kinds/types" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { ItemOf, Move, Position, Timeline, Waypoint } from "./types" */
/** @import { TokenView } from "./world" */

// A mover's next key press may be sent before our last move of their token reaches them.
const STALE_MOVE_WINDOW_MS = 5000;

/**
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {ItemOf<"move">} move
 * @param {Timeline} timeline
 */
export function judgeMove(ledger, token, move, timeline) {
  // A new leader may receive an old move after a newer move, and ignores it. A `judgedAt` in the future means that the
  // server's clock was set back, so it is not trusted.
  const judgedAt = timeline.position?.at ?? 0;
  if (move.at < judgedAt && judgedAt <= ledger.world.now()) return;
  const position = positionBefore(timeline, move);
  const seen = endOf(move);
  const isBackOnGround = move.how === "undo" && !token.footing(seen).airborne;
  const isStale = !!position && !isBackOnGround && !isAt(move.waypoints[0], position.to);
  // After a climb or jump check, a player's move from a place that the token never reached is put back. A GM's stays.
  if (isStale && position.byCheck && !move.gm) {
    timeline.position = { ...position, seen, at: move.at, arrivedAt: undefined };
    timeline.isUnwritten = true;
    return;
  }
  const unseenByMover = isStale && !position.byCheck ? position : undefined;
  const waypoints = unseenByMover ? fromTrueHeight(token, move, unseenByMover) : move.waypoints;
  const trueMove = { ...move, waypoints };
  const end = endOf(trueMove);
  /** @type {(to: Place, drag?: string) => void} */
  const setPosition = (to, drag) => {
    // Store no position if the token is already in the right place and no move of ours is pending.
    const isUnsettled = position && (unseenByMover || move.late || position.arrivedAt === undefined);
    timeline.position = isUnsettled || !isAt(seen, to) || drag ? { seen, to, at: move.at, drag } : undefined;
    if (move.late) timeline.isUnwritten = true;
  };

  updateHadWings(timeline, move);
  if (timeline.tracks.movement.ongoing) return moveDuringDescent(ledger, token, move, timeline, end);
  const followsMount = samePlace(seen, position?.seen) && token.hold() === "carried";
  const isAccountedFor = position?.drag === move.drag || samePlace(seen, unseenByMover?.seen) || followsMount;
  // Steps that a player took while their save was being rolled must not take them over the same edge again.
  const isHeldBack = unseenByMover && !move.gm && stayedOnEdge(token, move, unseenByMover);
  if (position && (isAccountedFor || isHeldBack)) return setPosition(position.to, position.drag);
  if (!move.automatic || !["walk", "script", "put"].includes(move.how)) return setPosition(end);
  if (move.how !== "put") return judgePath(ledger, token, trueMove, timeline, { unseenByMover, setPosition });
  setPosition(onTop(token, end));
  offerIfLeftInAir(ledger, token, trueMove, timeline, { end });
}

/** @type {(timeline: Timeline, move: Move) => void} */
function updateHadWings(timeline, { flies, how, waypoints }) {
  const usesFlyAction = waypoints.some(({ action }) => action === "fly");
  if (flies && usesFlyAction) timeline.hadWings = true;
  else if (how === "walk" && !flies && !usesFlyAction) timeline.hadWings = undefined;
}

/**
 * Returns a token's position, unless the token arrived there so long ago that the mover must have seen it arrive.
 * @param {Timeline} timeline
 * @param {ItemOf<"move">} move
 */
function positionBefore({ position }, { at, late }) {
  const isRecent = position?.arrivedAt === undefined || Math.abs(at - position.arrivedAt) < STALE_MOVE_WINDOW_MS;
  return late || isRecent ? position : undefined;
}

/**
 * Sweeps a walk or a script's move, and starts any resulting fall, ground damage or offer.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {ItemOf<"move">} move With its waypoints corrected to the token's true starting height.
 * @param {Timeline} timeline
 * @param {object} position
 * @param {Position | undefined} position.unseenByMover Where the token belonged, if its mover had not seen that yet.
 * @param {(to: Place, drag?: string) => void} position.setPosition Notes where the token belongs now.
 */
function judgePath(ledger, token, move, timeline, { unseenByMover, setPosition }) {
  const end = endOf(move);
  // A script may have given the token flight or support in its next write, so check again.
  const staysUp = move.staysUp || (move.cameToRest !== undefined && canStayUp(token));
  const verdict = token.sweep({ ...move, staysUp });
  const { drop, doubt, stop, height, level } = verdict;
  // Two key steps may start from the same place. If the first entered the harmful ground, the second must not count it.
  const harmBefore = unseenByMover && !token.footing(move.waypoints[0]).harm && token.footing(unseenByMover.to).harm;
  const harms = verdict.harms.filter((harm, index) => index > 0 || harm !== harmBefore);
  const isSure = !!drop?.floor && !doubt;
  const isCutShort = (!!stop && !move.forced) || (isSure && !move.gm && move.how === "walk" && !move.forced);
  if (move.pending && !isCutShort) {
    // The whole drag is swept again when it ends. Until then, do not move the token.
    if (timeline.position) timeline.position = { ...timeline.position, arrivedAt: move.at };
    return;
  }
  const isInPlay = !(move.gm && move.outOfPlay);
  if (move.forced && isInPlay && (isSure || (!drop && (stop || harms.length)))) {
    setPosition({ ...end, elevation: height }, move.drag);
    return addForcedMove(ledger, token, move, verdict);
  }
  const climb = isInPlay ? climbOn(ledger, token, move, verdict, timeline.clingsAt) : undefined;
  if (climb) {
    // The move ends at the climb. The token waits at the climb's start until the check is made.
    const isOnTheWay = (/** @type {string} */ harm) => climb.before.some((place) => token.footing(place).harm === harm);
    hurtOnEntering(ledger, token, harms.filter(isOnTheWay), move);
    setPosition(climb.foothold, move.drag);
    timeline.clingsAt = gripAt(token, climb.foothold);
    return startClimb(ledger, token, move, climb);
  }
  if (isInPlay) hurtOnEntering(ledger, token, harms, move);
  if (stop && !drop) {
    setPosition(stop, move.drag);
  } else if ((doubt === "lowered" && rodeGroundDown(token, move)) || (doubt === "unsure" && canStayUp(token))) {
    setPosition(end);
  } else if (drop && doubt) {
    // A token that came down a slope on its way is left at the height at which it went over the edge.
    const seen = move.waypoints[0].elevation === end.elevation ? { ...end, elevation: height, level } : end;
    setPosition(seen);
    timeline.clingsAt = undefined;
    addOffer(ledger, token, { type: "fall", reason: doubt, drop, seen, ignoresBase: verdict.ignoresBase }, move);
  } else if (drop?.floor && !isInPlay) {
    const setDown = onFloor(drop.start, drop.floor);
    setPosition(setDown);
    offerFall(ledger, token, move, "paused", drop, setDown);
  } else if (drop?.floor) {
    const meanwhile = verdict.hasLanded ? end : { ...end, elevation: drop.start.elevation };
    // A long jumper waits at the edge until the check is made.
    setPosition(drop.farSide ? drop.back : meanwhile, move.drag);
    const gap = drop.gap ?? move.missedGap;
    startFall(
      ledger,
      token,
      { ...drop, floor: drop.floor, gap },
      move,
      move.deliberate ? { roles: { deliberate: true } } : {},
    );
  } else {
    const to = { ...end, elevation: height, level };
    // If the mover had not yet seen the token drop, they did not mean to walk it into the cliff.
    const isBuried =
      unseenByMover && !move.lifts && token.footing(to).inside && !token.footing(unseenByMover.to).inside;
    setPosition(isBuried ? unseenByMover.to : to, verdict.harms.length ? move.drag : undefined);
    offerIfLeftInAir(ledger, token, move, timeline, { end: to, clings: verdict.clings });
  }
}

/**
 * @type {(
 *   ledger: Ledger, token: TokenView, move: ItemOf<"move">, reason: FallReason, drop: Drop, seen: Place,
 * ) => void}
 */
const offerFall = (ledger, token, move, reason, drop, seen) =>
  addOffer(ledger, token, { type: "fall", reason, drop, seen }, move);

/**
 * Adds a push for a move made with a Forced action. If an obstacle stops it, the push keeps its intended length.
 * @type {(ledger: Ledger, token: TokenView, move: ItemOf<"move">, verdict: Verdict) => void}
 */
function addForcedMove(ledger, token, move, { drop, stop, obstacle, passed, harms }) {
  const from = justPlace(move.waypoints[0]);
  const to = drop?.start ?? stop ?? justPlace(passed[passed.length - 1]);
  const lengthOf = (/** @type {Place[]} */ way) =>
    way
      .slice(1)
      .reduce((sum, place, index) => sum + token.measure(token.points(way[index])[0], token.points(place)[0]), 0);
  const moved = lengthOf([...passed, to]);
  const distance = obstacle ? Math.max(moved, lengthOf(move.waypoints)) : moved;
  const plan = { token: token.id, from, to, moved, obstacle, floor: drop?.floor ?? undefined, edge: drop?.back, harms };
  addPush(ledger, token, plan, { distance, pull: false }, move);
}

/**
 * Whether a script lowered a token together with its floor, as on a lift.
 * @type {(token: TokenView, move: Move) => boolean}
 */
function rodeGroundDown(token, move) {
  const [origin] = move.waypoints;
  if (move.how !== "script" || token.footing(endOf(move)).airborne) return false;
  return token.footing(origin).airborne && token.stoodThereJustNow(origin);
}

/**
 * Updates a climber's grip, and offers a fall if the token walked away from its grip or was pasted off its floor.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {ItemOf<"move">} move
 * @param {Timeline} timeline
 * @param {{ end: Place, clings?: Verdict["clings"] }} result
 */
function offerIfLeftInAir(ledger, token, move, timeline, { end, clings: grip }) {
  const [origin] = move.waypoints;
  const { floor, airborne, height, onStairs } = token.footing(end);
  const isUp =
    airborne && !move.staysUp && token.hold() !== "steering" && !(floor && isStep(token.scene.terrain(), height));
  const wasClinging = samePlace(timeline.clingsAt, origin);
  const travels = origin.x !== end.x || origin.y !== end.y;
  const clings = airborne && !move.staysUp && (!!grip || (wasClinging && !travels));
  timeline.clingsAt = clings ? { ...end, onFace: grip === "face" || undefined } : undefined;
  const wasPasted = move.how === "put" && end.elevation <= origin.elevation && !token.footing(origin).airborne;
  if (isUp && !clings && !onStairs && (wasClinging || wasPasted))
    offerFall(ledger, token, move, wasClinging ? "letGo" : "teleport", { start: end, floor, back: end }, end);
}

/**
 * Whether a move began over a drop that the token avoided with a save.
 * @type {(token: TokenView, move: Move, position: Position) => boolean}
 */
const stayedOnEdge = (token, { waypoints: [origin], staysUp }, { to }) =>
  !staysUp && to.elevation === origin.elevation && token.footing(origin).airborne && !token.footing(to).airborne;

/**
 * Corrects the waypoints of a move that was made before our own move of the token arrived.
 * @param {TokenView} token
 * @param {Move} move
 * @param {Position} position
 * @returns {Waypoint[]}
 */
function fromTrueHeight(token, move, position) {
  const { waypoints, staysUp } = move;
  const { to } = position;
  const [origin] = waypoints;
  if (stayedOnEdge(token, move, position)) return [{ ...origin, ...to }, ...waypoints.slice(1)];
  const there = { ...to, x: origin.x, y: origin.y };
  const { floor, airborne } = token.footing(there);
  const comesDown = floor && airborne && !staysUp && !token.footing(to).airborne;
  return begunAt(waypoints, comesDown ? onFloor(there, floor) : there);
}

/**
 * Moves a place onto the ground's surface, if the place is inside drawn ground or rests on a slope.
 * @type {(token: TokenView, place: Place) => Place}
 */
export function onTop(token, place) {
  const { floor, inside } = token.footing(place);
  if (givesOffersOnly(token.scene.terrain(), floor)) return place;
  const slope = restsOnSlope(token.scene.terrain(), token.points(place), place);
  if (slope) return onFloor(place, slope);
  // A token below the scene's assumed base stays there: the GM meant it to be under water or in a painted pit.
  return inside && floor && !floor.assumed ? onFloor(place, floor) : place;
}

/**
 * Handles a move of a token that is descending. A player's move is put back. A GM's move ends the descent if it reaches
 * the ground, and otherwise the descent continues from the new place.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {ItemOf<"move">} move
 * @param {Timeline} timeline
 * @param {Place} end
 */
export function moveDuringDescent(ledger, token, move, timeline, end) {
  const track = timeline.tracks.movement;
  const { ongoing } = track;
  const shown = placeInDescent(ongoing);
  if (!ongoing?.descent || !shown || (move.gm && move.pending)) return;
  const { floor, airborne, inside } = token.footing(end);
  const isAccountedFor = timeline.position?.drag === move.drag;
  const to = !move.gm || isAccountedFor ? shown : inside && floor ? onFloor(end, floor) : end;
  timeline.position = { seen: endOf(move), to, at: move.at, drag: timeline.position?.drag };
  if (isAt(to, shown) && !move.late) return;
  sendTo(timeline, token, to);
  if (isAt(to, shown)) return;
  if (airborne) track.ongoing = { ...ongoing, descent: { ...ongoing.descent, movedTo: to } };
  else endOngoing(ledger, timeline, MOVEMENT, "setDown");
}

/**
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {ItemOf<"lostSupport">} item
 * @param {Timeline} timeline
 */
export function judgeLostSupport(ledger, token, item, timeline) {
  const { ignoresBase, collapse } = item;
  const { place, floor, height, stance, hold, onCover } = token.footing(placeOnTimeline(timeline, token), {
    withHold: true,
    ignoresBase,
  });
  const hasLostWings = item.loss === "flight" && hold === "steering";
  if (hasLostWings) timeline.hadWings = true;
  if (
    (stance !== "air" && !hasLostWings) ||
    (onCover && !collapse && !item.opensPit) ||
    timeline.tracks.movement.ongoing
  )
    return;
  const terrain = token.scene.terrain();
  const drop = { start: place, floor, back: place };
  const reason = item.certain || !floor ? doubtOfDepth(terrain, drop) : item.loss;
  // After a collapse, even a small step down gets an entry, so that Undo brings the token back up.
  if (floor && isStep(terrain, height) && !collapse) sendTo(timeline, token, onFloor(place, floor));
  else if (reason) addOffer(ledger, token, { type: "fall", reason, drop, seen: place, ignoresBase }, item);
  else if (floor)
    startFall(ledger, token, { ...drop, floor }, item, collapse && { collapse, saveDc: item.saveDc ?? floor.saveDc });
}
