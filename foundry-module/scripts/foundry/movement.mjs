/** Foundry's movements as paths to sweep, and our own way of moving a token. */

import { canLongJump } from "../core/ground/gaps.mjs";
import { asPlayersSee, samePlace } from "../core/ground/ground.mjs";
import { sweep } from "../core/ground/sweep.mjs";
import { termOfWrite, writtenBy } from "./flags.mjs";
import { isCarried, isForced, isMountedOnEntry, MOVE_OF_THE_CARRIED } from "./other-modules.mjs";
import { bypassingMapper } from "./terrain-mapper.mjs";
import { terrainOf } from "./terrain.mjs";
import { asPlace, pointsOf, positionAt, sceneOf } from "./tokens.mjs";

/** @import { Gait, Leap, Mover, Place, Point, Ruler, Sample, Verdict } from "../core/ground/types" */
/** @import { Move, Waypoint } from "../core/ledger/types" */
/** @typedef {Pick<Move, "how" | "waypoints" | "gm"> & Partial<Move>} Swept */

/**
 * Options for sweeping a move that has not been made yet. With `asPlayersSee`, hidden pits are left out.
 * @typedef {Pick<Mover, "meetsWalls" | "crowd"> & { asPlayersSee?: boolean }} Plan
 */

/**
 * The operation option of a move from an edge: its run-up, the gap that it misses, or the choice to climb or go over.
 */
export const AT_EDGE = "hardLandingAtEdge";

export const GRIDLESS_STEPS_PER_SPACE = 4;

/** @type {Record<string, Gait>} */
const GAITS = { jump: "jump", fly: "air", climb: "climb", swim: "within", burrow: "within" };

/** @type {Leap} */
const NO_LEAP = { standing: 0, running: 0, runUp: 0 };

/**
 * @param {string} action
 * @param {{ grounded: boolean, mayFly: boolean }} lift
 * @returns {Gait}
 */
export function gaitOf(action, { grounded, mayFly }) {
  // Lancer declares its Forced action a teleport.
  if (isForced(action)) return "walk";
  if (CONFIG.Token.movement.actions[action]?.teleport) return "teleport";
  const isBarred = (action === "fly" && !mayFly) || (action === "jump" && grounded);
  return isBarred || !Object.hasOwn(GAITS, action) ? "walk" : GAITS[action];
}

/**
 * Whether this module made a move.
 * @param {object} operation
 */
export const isOwnMove = (operation) => !!termOfWrite(operation);

/**
 * Puts a token somewhere, through walls and floors, at no cost to its movement.
 * Foundry plays this after the walk that led to it, which `animate: false` would cut short.
 * @param {TokenDocument} token
 * @param {Place} place
 * @param {string} term The leader's.
 */
export async function putToken(token, { level, ...position }, term) {
  const { actions } = CONFIG.Token.movement;
  const waypoint = {
    ...position,
    ...(level === undefined ? {} : { level }),
    ...("displace" in actions ? { action: "displace" } : {}),
  };
  // dnd5e keeps a token out of an enemy's space unless it is told `ignoreTokens`.
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  const options = { constrainOptions, ...(isCarried(token) ? MOVE_OF_THE_CARRIED : {}), ...writtenBy(term) };
  await bypassingMapper(() => token.move(waypoint, options));
}

/**
 * A function that measures distances on a token's scene. On a grid it measures between whole spaces.
 * @param {TokenDocument} token
 * @returns {Ruler}
 */
export function rulerOf(token) {
  const { grid } = sceneOf(token);
  const endAt = (/** @type {Point} */ { x, y }) => (grid.isGridless ? { x, y } : grid.getOffset({ x, y }));
  return (from, to) => grid.measurePath([endAt(from), endAt(to)], {}).distance;
}

/**
 * Sweeps a token's move over its scene's ground.
 * @param {TokenDocument} token
 * @param {Swept} move
 * @param {Plan} [plan]
 * @returns {Verdict}
 */
export function sweepMove(token, move, plan) {
  const verdict = sweepWithLeaps(token, move, plan);
  if (!verdict.drop || verdict.doubt) return verdict;
  if (move.ahead && (move.leap || sceneHasStairs(token))) {
    // Foundry may save a drag's first part while its token is in mid-leap, or on its way to stairs.
    const { drop, doubt } = sweepWithLeaps(token, wholeOf(move), plan);
    return !doubt && samePlace(drop?.start, verdict.drop.start)
      ? { ...verdict, drop }
      : { ...verdict, drop: undefined };
  }
  if (move.wasPushed) return { ...verdict, doubt: "pushed" };
  if (move.isFalseUndo) return { ...verdict, doubt: "unsure" };
  return move.cameToRest === false || isMountedOnEntry(token, verdict.drop.start)
    ? { ...verdict, doubt: "unsure" }
    : verdict;
}

/** @param {TokenDocument} token */
const sceneHasStairs = (token) => terrainOf(sceneOf(token)).stairs.length > 0;

/**
 * A move extended by the part of its drag that is still to come.
 * @type {(move: Swept) => Swept}
 */
const wholeOf = (move) =>
  move.ahead ? { ...move, waypoints: [...move.waypoints, ...move.ahead], pending: undefined, ahead: undefined } : move;

/**
 * The first gap that a move crosses, where its token's leap would decide what happens. A GM's drag may cross anything,
 * unless it is a jump.
 * @param {TokenDocument} token
 * @param {Swept} move
 * @param {Plan} [plan]
 */
export function gapOf(token, move, plan) {
  const whole = wholeOf(move);
  const { how, waypoints, gm, staysUp, automatic, deliberate, forced, crawls } = whole;
  const isJudged = how === "walk" && automatic && (!gm || waypoints.some(({ gait }) => gait === "jump"));
  if (!isJudged || staysUp || deliberate || forced || crawls) return undefined;
  return sweepAs(token, { ...whole, gm: false }, plan, NO_LEAP).gap;
}

/** @type {(token: TokenDocument, move: Swept, plan: Plan | undefined) => Verdict} */
function sweepWithLeaps(token, move, plan) {
  const { leap, gm } = move;
  const plain = sweepAs(token, move, plan);
  if (!leap || !gapOf(token, move, plan)) return plain;
  if (leap === "unasked") return plain.drop && !plain.doubt ? { ...plain, doubt: "leap" } : plain;
  const verdict = sweepAs(token, { ...move, gm: false }, plan, leap);
  const { gap } = verdict;
  const mayClear = gap && canLongJump(terrainOf(sceneOf(token)), leap, gap, gap.run + (move.runBefore ?? 0));
  const farSide = mayClear ? { ...gap.farSide, elevation: gap.farSide.elevation + gap.rise } : undefined;
  const drop = verdict.drop && { ...verdict.drop, gap: gap?.width, farSide };
  if (!gm) return { ...verdict, drop };
  return verdict.gap && drop && !plain.drop ? { ...plain, drop, doubt: "leap" } : plain;
}

/** @type {(token: TokenDocument, move: Swept, plan: Plan | undefined, reach?: Leap) => Verdict} */
function sweepAs(token, move, plan, reach) {
  const { how, waypoints, pending, lifts = false, staysUp = false, flies, intangible, forced, crossesGaps } = move;
  const terrain = terrainOf(sceneOf(token));
  /** @type {Mover} A push goes over all the ground on its way, whoever makes it. */
  const mover = {
    gm: move.gm && !forced,
    script: how === "script" && !forced,
    lifts,
    staysUp,
    flies,
    intangible,
    forced,
    crossesGaps,
    leap: reach && { reach, runBefore: move.runBefore ?? 0, ruler: rulerOf(token) },
    meetsWalls: plan?.meetsWalls ?? forced,
    crowd: plan?.crowd,
  };
  return sweep(plan?.asPlayersSee ? asPlayersSee(terrain) : terrain, pathOf(token, waypoints, pending), mover);
}

/**
 * @param {TokenDocument} token
 * @param {Waypoint[]} waypoints The origin first.
 * @param {Gait} [pending] How the move goes on, if it is not over.
 * @returns {Sample[]}
 */
function pathOf(token, waypoints, pending) {
  const stops = waypoints.filter((stop, index) => {
    const before = waypoints[index - 1];
    return !samePlace(before, stop) || before.level !== stop.level;
  });
  /** @type {Sample[]} */
  const path = [];
  /** @type {(place: Place, how: Omit<Sample, keyof Place | "points">) => void} */
  const add = (place, how) => path.push({ ...asPlace(place), ...how, points: pointsOf(token, place) });
  add(stops[0], { gait: "walk" });
  stops.slice(1).forEach((stop, index) => {
    const before = stops[index];
    const next = stops[index + 2]?.gait ?? pending;
    const { gait, action, isStep } = stop;
    const followsGround = gait !== "air" && gait !== "teleport";
    // A teleport is judged only where it ends.
    if (gait === "teleport" && next === gait && !isStep) return;
    const isJump = gait === "jump";
    const isLevel = stop.elevation === before.elevation;
    if (stop.level === before.level && (isLevel ? gait !== "teleport" : gait === "walk" || isJump)) {
      const passing = sceneOf(token).grid.isGridless;
      const clearance = isLevel ? undefined : Math.max(before.elevation, stop.elevation);
      for (const place of between(token, before, stop))
        add(place, { gait, action, passing, between: true, midJump: isJump, clearance });
    }
    const passing = next !== undefined && followsGround && !isOnSpace(token, stop);
    add(stop, { gait, action, passing, between: isStep && passing, midJump: isJump && next === "jump" });
  });
  return path;
}

/**
 * Each space of a straight, level walk on a grid, with both its ends.
 * @param {TokenDocument} token
 * @param {Place} from
 * @param {Point} to
 * @returns {Place[]}
 */
export function spacesAlong(token, from, to) {
  const action = CONFIG.Token.movement.defaultAction;
  const walk = [from, to].map(({ x, y }) => ({ ...positionAt(token, { ...from, x, y }), action }));
  return token.getCompleteMovementPath(walk).map(({ x, y }) => ({ ...from, x, y }));
}

/**
 * @param {TokenDocument} token
 * @param {Place} from
 * @param {Place} to
 * @returns {Place[]}
 */
function between(token, from, to) {
  const { grid } = sceneOf(token);
  if (!grid.isGridless) return spacesAlong(token, from, to).slice(1, -1);
  const count = Math.ceil((Math.hypot(to.x - from.x, to.y - from.y) / grid.size) * GRIDLESS_STEPS_PER_SPACE);
  return Array.from({ length: Math.max(0, count - 1) }, (_, index) => ({
    ...from,
    x: Math.round(from.x + ((to.x - from.x) * (index + 1)) / count),
    y: Math.round(from.y + ((to.y - from.y) * (index + 1)) / count),
  }));
}

/**
 * Whether a place is snapped to the grid. Foundry also stops a move on a region's border, which may be between spaces.
 * @param {TokenDocument} token
 * @param {Place} place
 */
function isOnSpace(token, place) {
  if (sceneOf(token).grid.isGridless) return false;
  const snapped = token.getSnappedPosition(positionAt(token, place));
  return Math.hypot(snapped.x - place.x, snapped.y - place.y) <= 1;
}

/**
 * The waypoints that this user has set so far while dragging a token.
 * @param {TokenDocument} token
 * @returns {Point[]}
 */
export function dragWaypointsOf(token) {
  const dragged = /** @type {import("./declarations").DraggedToken | null} */ (/** @type {unknown} */ (token.object));
  const route = dragged?._plannedMovement?.[game.user.id]?.foundPath ?? [];
  // The route's two ends are the token and the pointer.
  return route.slice(1, -1).flatMap(({ x, y, explicit }) => (explicit ? [{ x, y }] : []));
}
