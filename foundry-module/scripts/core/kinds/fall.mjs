/** A fall: from the map, when a token loses its ground, or from a height that the GM types. A long one takes rounds. */

import { onFloor, ROUNDING, samePlace } from "../ground/ground.mjs";
import { addEvent, eventsOfGroup } from "../ledger/adding.mjs";
import { endOngoing } from "../ledger/endings.mjs";
import { bodiesOf, targetOf } from "../ledger/entries.mjs";
import { addRound } from "../ledger/rounds.mjs";
import { hasQueuedMove, MOVEMENT, placeInDescent } from "../ledger/timeline.mjs";
import { askRules, UnknownScale } from "../ledger/trials.mjs";
import { meetGroundReached } from "./crossing.mjs";
import {
  applyDescent,
  beginDescent,
  canStayUp,
  comesDown,
  isFromMap,
  isSlide,
  refuseIfDescending,
  undoDescent,
} from "./descent.mjs";
import { fallersWith, fallTo, surfaceOf, wayDown } from "./fall-ground.mjs";
import { obstacleToFallingAgain, reviewFall } from "./fall-review.mjs";
import { noteHurtByGround } from "./harmful-ground.mjs";
import { addRiders, followMount, ridersFallingWith, staysWithMount } from "./riders.mjs";
import { AT_THE_FLOOR, descentTo, lengthsOn, travelOf } from "./travel.mjs";

/** @import { Drop, Floor, Place } from "../ground/types" */
/** @import { Trial } from "../ledger/inputs" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Cause, Descent, Timing } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { EventKind, Fall, FallFacts, Push } from "./types" */

/**
 * The cause of a fall from the map. `late` is set if the cause had to queue. `together` lists the other fallers.
 * @typedef {Cause & {
 *   late?: boolean | undefined, mover?: string, timing?: Timing | undefined, together?: string[],
 * }} FallCause
 */

/**
 * Starts a token's fall onto known ground, and that of each of its riders. It goes first on the token's track.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {Drop & { floor: Floor }} drop
 * @param {FallCause} cause
 * @param {Partial<Push["event"]>} [more] Extra facts. If they include `push`, the entry is a push.
 */
export function startFall(ledger, token, drop, cause, more = {}) {
  const { start, floor, back, gap, farSide } = drop;
  const fallers = fallersWith(ledger, cause.group);
  const ownCause = fallers.includes(token.id) ? { ...cause, group: cause.command } : cause;
  const riders = ridersFallingWith(ledger, token, back);
  const riderIds = riders.map(({ id }) => id);
  const other = token.landsOn(onFloor(start, floor), [...fallers, ...riderIds, ...(cause.together ?? [])]);
  const isFromEdge = start.x !== back.x || start.y !== back.y;
  const left = token.footing(more.edge ?? back).floor;
  const saveDc = floor.saveDc ?? (left?.sunken ? undefined : left?.saveDc);
  const climbDc = (floor.sunken ? floor.climbDc : undefined) ?? (left?.sunken ? undefined : left?.climbDc);
  /** @type {FallFacts} */
  const event = {
    rules: ledger.world.settings().fallRules,
    subject: token.id,
    other,
    inputs: {},
    byPlayer: ledger.world.user(cause.mover ?? "")?.isGM === false || undefined,
    timing: cause.timing,
    start,
    back,
    ...fallTo(token, start, floor),
    couldFly: canStayUp(token),
    gap,
    ...(farSide && { longJump: true, edge: farSide }),
    saveDc: isFromEdge && gap === undefined && !more.roles?.deliberate ? saveDc : undefined,
    ...more,
    roles: { ...(isFromEdge && { edge: true }), ...(climbDc !== undefined && { climb_dc: climbDc }), ...more.roles },
    riders: riders.length ? riderIds : undefined,
    // Hold the hit on the token below, which may not have been there when the faller moved.
    needsApply: cause.late && other ? [other] : undefined,
  };
  const entry = addEvent(ledger, token.scene.id, more.push ? "push" : "fall", event, ownCause, { index: 0 });
  if (floor.eachRound) noteHurtByGround(ledger, token, cause.timing, entry);
  addRiders(ledger, riders, token, { drop, mount: entry, cause });
}

/** @type {EventKind<Fall | Push>} */
export const fall = {
  icon: "falling",
  toolIcon: "person-falling",
  eventKind: "fall",
  track: MOVEMENT,

  start(ledger, scene, intents, cause) {
    for (const intent of intents) refuseIfDescending(ledger, scene, intent);
    for (const intent of intents) addEvent(ledger, scene, "fall", intent, cause);
  },

  begin(ledger, entry) {
    const { mount: id } = entry.event;
    const mount = id && eventsOfGroup(ledger, entry.group).find((each) => each.id === id);
    if (mount && mount.stage === "waiting") return false;
    if (!mount || (isFromMap(mount) && comesDown(mount))) return beginDescent(ledger, entry);
    staysWithMount(ledger, entry, mount);
    return false;
  },

  dependants: (_ledger, { event }) => event.riders ?? [],

  readScene(ledger, trial, units) {
    const { event } = trial;
    const token = ledger.world.token(trial.scene, event.subject);
    if (!event.scale && (event.timing || token?.footing(event.start).airborne)) throw new UnknownScale();
    if (token && !event.mapped) Object.assign(event, typedLanding(ledger, trial, token, units));
    const usualSurface = ledger.world.scene(trial.scene)?.usualSurface();
    if (!event.previous) event.mapped = { ...event.mapped, surface: event.mapped?.surface ?? usualSurface };
    // Whoever was underneath may have been deleted while the fall waited.
    if (event.other && !trial.outcome && !ledger.world.token(trial.scene, event.other)) event.other = undefined;
    // A correction cannot add a target, so a climber who now slips misses a token that has no target yet.
    if (event.climb && trial.outcome && !targetOf(trial, event.other ?? "")) event.other = undefined;
  },

  wireFields({ surface: typed, depth, extra, mapped, gap, longJump, climb, start, floor }, length) {
    const aboveFoot = (elevation = 0) => length(Math.max(0, elevation - (floor?.height ?? 0)));
    const surface = typed ?? mapped?.surface;
    const mappedDepth = !depth && surface === mapped?.surface ? mapped?.depth : undefined;
    return {
      surface,
      ...(mappedDepth === undefined ? {} : { depth: length(mappedDepth) }),
      extra: extra ?? mapped?.extra,
      gap: gap === undefined ? undefined : length(gap),
      long_jump: longJump,
      climb: climb && { dc: climb.dc, start: aboveFoot(start?.elevation), end: aboveFoot(climb.to) },
    };
  },

  *resolve(view, trial) {
    yield* askRules(view, trial);
    const token = view().world.token(trial.scene, trial.event.subject);
    if (token) trial.descents = { [token.id]: descentOf(view(), trial, token) };
  },

  /** Holds the fall of a token that walked off a ledge and was moved back onto it while the fall waited. */
  needsApply(ledger, entry) {
    const token = ledger.world.token(entry.scene, entry.event.subject);
    const timeline = ledger.peekTimeline(entry.scene, entry.event.subject);
    if (!token || !isFromMap(entry) || !hasQueuedMove(timeline)) return false;
    const { place, airborne } = token.footing();
    return !airborne && place.elevation === entry.event.start?.elevation && !samePlace(place, timeline.position?.seen);
  },

  /** A token that is below a successful climber, or that stops a push, gets a row only if the outcome affects it. */
  rowsFor(_ledger, trial) {
    const { event, outcome } = trial;
    const isUntouched = (event.climb && outcome?.stays) || isSlide(trial);
    const isAffected = outcome?.effects.some(({ target }) => target === event.other);
    return isUntouched && !isAffected ? [event.subject] : bodiesOf(event);
  },

  review: reviewFall,
  amended: followMount,
  obstacle: obstacleToFallingAgain,
  undo: undoDescent,

  apply(ledger, row, decision) {
    applyDescent(ledger, row, decision);
    meetGroundReached(ledger, row);
  },

  readAgain({ world }, entry) {
    const { event } = entry;
    const floor = world.token(entry.scene, event.subject)?.groundBelow(event.start);
    const mapped = event.mapped?.extra
      ? { ...event.mapped, extra: floor ? surfaceOf(floor).extra : undefined }
      : event.mapped;
    const rules = isFromMap(entry) ? world.settings().fallRules : event.rules;
    Object.assign(entry, { event: { ...event, mapped, rules } });
  },

  rounds: {
    stop: "rescue",
    startIsRound: true,

    next(ledger, timeline, ongoing, round) {
      const token = ledger.world.token(timeline.scene, timeline.token);
      const couldFly = ongoing.descent?.couldFly;
      if (!token) return;
      if (!couldFly && canStayUp(token)) return endOngoing(ledger, timeline, MOVEMENT, "heldUp");
      const way = wayDown(ledger, token, ongoing);
      const needsApply = round.late && way.other ? [way.other] : undefined;
      const facts = { ...way, back: placeInDescent(ongoing), couldFly, pace: round.pace, needsApply };
      addRound(ledger, timeline, "fall", ongoing, round, facts);
    },

    afterSkip(ledger, trial, ongoing) {
      const token = ledger.world.token(trial.scene, trial.event.subject);
      return token ? wayDown(ledger, token, ongoing) : {};
    },
  },
};

/**
 * What a typed fall lands on, if it is for the token's whole height above known ground.
 * @param {Ledger} ledger
 * @param {Trial<Fall | Push>} trial
 * @param {TokenView} token
 * @param {Record<string, number>} units
 * @returns {Partial<FallFacts>}
 */
function typedLanding(ledger, { group, event: { start, distance, other } }, token, units) {
  const { place, floor, height, airborne } = token.footing(start);
  const typed = distance && token.scene.inSceneUnits(units, distance);
  const groundSeen = airborne ? floor : undefined;
  if (!floor || (typed ?? 0) < height - ROUNDING) return { groundSeen };
  const below = airborne ? token.landsOn(onFloor(place, floor), fallersWith(ledger, group)) : undefined;
  return { groundSeen, mapped: surfaceOf(floor), other: other ?? below };
}

/**
 * Where a fall's outcome leaves its token.
 * @param {Ledger} ledger
 * @param {Trial<Fall | Push>} trial
 * @param {TokenView} token
 * @returns {Descent | undefined}
 */
function descentOf(ledger, trial, token) {
  const { start, edge, back, climb, scale } = trial.event;
  if (!start) return undefined;
  const floor = trial.event.floor ?? typedFloor(ledger, trial, token, start);
  const { stays, climbedTo } = trial.outcome ?? {};
  const reached =
    climbedTo === undefined
      ? undefined
      : { ...start, elevation: floor.height + lengthsOn(ledger, token)(climbedTo, scale?.unit) };
  const hasGotNowhere = reached && Math.abs(reached.elevation - start.elevation) < AT_THE_FLOOR;
  const held = (hasGotNowhere ? climb?.foothold : reached) ?? edge ?? back ?? start;
  if (stays) return descentTo(trial, token, { at: held, floor });
  const { end, ongoing, travels, landed } = travelOf(ledger, trial, token, reached ?? start, floor);
  const staysAloft = ongoing || (travels && end.elevation > floor.height + AT_THE_FLOOR);
  return descentTo(trial, token, { at: staysAloft ? end : landed(), floor });
}

/**
 * Returns the floor at which a typed fall ends. The typed distance never takes a token below known ground.
 * @param {Ledger} ledger
 * @param {Trial<Fall | Push>} trial
 * @param {TokenView} token
 * @param {Place} start
 * @returns {Floor}
 */
function typedFloor(ledger, trial, token, start) {
  const { distance } = trial.event;
  const earlier = targetOf(trial, token.id);
  // A correction does not lower a token that stood on the ground at the time, though that ground may have gone since.
  const stood = earlier && (earlier.descent?.floor.height ?? start.elevation) === start.elevation;
  const ground = stood ? null : token.groundBelow(start);
  if (!ground || ground.height >= start.elevation || !distance) return { height: start.elevation, level: start.level };
  const height = start.elevation - lengthsOn(ledger, token)(distance.value, distance.unit);
  return height <= ground.height + AT_THE_FLOOR ? ground : { height, level: start.level };
}
