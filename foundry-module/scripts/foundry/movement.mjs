/** Foundry's movements as paths to trace, and our own way of moving a token. */

import { samePlace } from "../core/ground/ground.mjs";
import { gapOn, leapOver } from "../core/ground/leaps.mjs";
import { trace } from "../core/ground/trace.mjs";
import { leaderOf, writtenBy } from "./flags.mjs";
import { isCarried, isMountedOnEntry, MOVE_OF_THE_CARRIED } from "./other-modules.mjs";
import { terrainOf } from "./terrain.mjs";
import { asPlace, pointsOf, positionAt, sceneOf } from "./tokens.mjs";

/** @import { Gait, Place, Point, Sample, Verdict } from "../core/ground/types" */
/** @import { Move, Waypoint } from "../core/ledger/types" */
/** @typedef {Pick<Move, "how" | "waypoints" | "gm"> & Partial<Move>} Traced */

/** The option by which a move from an edge tells its run-up, the gap that it misses, or that it means to go over. */
export const AT_EDGE = "hardLandingAtEdge";

export const GRIDLESS_STEPS_PER_SPACE = 4;

/** @type {Record<string, Gait>} */
const GAITS = { jump: "jump", fly: "air", climb: "air", swim: "within", burrow: "within" };

/**
 * @param {string} action
 * @param {boolean} grounded Whether something keeps the token from flying.
 * @returns {Gait}
 */
export function gaitOf(action, grounded) {
  if (CONFIG.Token.movement.actions[action]?.teleport) return "teleport";
  return (action === "fly" && grounded) || !Object.hasOwn(GAITS, action) ? "walk" : GAITS[action];
}

/**
 * Whether this module made a move.
 * @param {object} operation
 */
export const isOwnMove = (operation) => !!leaderOf(operation);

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
  await token.move(waypoint, options);
}

/**
 * On a grid it measures from space to space, wherever in them the points are.
 * @param {TokenDocument} token
 * @returns {import("../core/ground/leaps.mjs").Ruler}
 */
export function rulerOf(token) {
  const { grid } = sceneOf(token);
  const endAt = (/** @type {Point} */ { x, y }) => (grid.isGridless ? { x, y } : grid.getOffset({ x, y }));
  return (from, to) => grid.measurePath([endAt(from), endAt(to)], {}).distance;
}

/**
 * Follows a move over the token's ground.
 * @param {TokenDocument} token
 * @param {Traced} move
 * @returns {Verdict}
 */
export function traceMove(token, move) {
  const verdict = traceWithLeaps(token, move);
  if (!verdict.drop || verdict.doubt) return verdict;
  if (move.ahead && move.leap) {
    // Foundry may save a drag's first part while its token is in mid-leap.
    const { drop, doubt } = traceWithLeaps(token, wholeOf(move));
    return !doubt && samePlace(drop?.start, verdict.drop.start)
      ? { ...verdict, drop }
      : { ...verdict, drop: undefined };
  }
  if (move.wasPushed) return { ...verdict, doubt: "pushed" };
  return move.cameToRest === false || isMountedOnEntry(token, verdict.drop.start)
    ? { ...verdict, doubt: "unsure" }
    : verdict;
}

/** @type {(move: Traced) => Traced} With the part of its drag that is still to come. */
const wholeOf = (move) =>
  move.ahead ? { ...move, waypoints: [...move.waypoints, ...move.ahead], pending: undefined, ahead: undefined } : move;

/**
 * The first gap that a move crosses, where its token's leap would decide what happens. A GM's drag may cross anything,
 * unless it is a jump.
 * @param {TokenDocument} token
 * @param {Traced} move
 */
export function gapOf(token, move) {
  const { how, waypoints, pending, gm, staysUp, automatic, deliberate } = wholeOf(move);
  const isJudged = how === "walk" && automatic && (!gm || waypoints.some(({ gait }) => gait === "jump"));
  if (!isJudged || staysUp || deliberate) return undefined;
  const path = pathOf(token, waypoints, pending, { walksJumps: true });
  const gap = gapOn(terrainOf(sceneOf(token)), path, rulerOf(token));
  return gap?.isSeen ? { ...gap, farSide: asPlace(path[gap.landing]) } : undefined;
}

/**
 * @param {TokenDocument} token
 * @param {Traced} move
 * @returns {Verdict}
 */
function traceWithLeaps(token, move) {
  const { how, waypoints, pending, gm, lifts = false, staysUp = false, flies, leap, runBefore = 0 } = move;
  const terrain = terrainOf(sceneOf(token));
  const mover = { gm, lifts, staysUp, flies, script: how === "script" };
  const plain = trace(terrain, pathOf(token, waypoints, pending), mover);
  if (!leap || !gapOf(token, move)) return plain;
  if (leap === "unasked") return plain.drop && !plain.doubt ? { ...plain, doubt: "leap" } : plain;
  const walked = pathOf(token, waypoints, pending, { walksJumps: true });
  const { path, missed } = leapOver(terrain, walked, rulerOf(token), leap, runBefore);
  const verdict = trace(terrain, path, { ...mover, gm: false });
  const drop = verdict.drop && { ...verdict.drop, gap: missed?.width };
  if (!gm) return { ...verdict, drop };
  return missed && drop && !plain.drop ? { ...plain, drop, doubt: "leap" } : plain;
}

/**
 * @param {TokenDocument} token
 * @param {Waypoint[]} waypoints The origin first.
 * @param {Gait} [pending] How the move goes on, if it is not over.
 * @param {{ walksJumps?: boolean }} [how] Whether to look at the ground under a jump, and not only where it ends.
 * @returns {Sample[]}
 */
function pathOf(token, waypoints, pending, { walksJumps = false } = {}) {
  const stops = waypoints.filter((stop, index) => {
    const before = waypoints[index - 1];
    return !samePlace(before, stop) || before.level !== stop.level;
  });
  /** @type {Sample[]} */
  const path = [];
  /** @type {(place: Place, how: Pick<Sample, "gait" | "action" | "passing" | "between">) => void} */
  const add = (place, how) => path.push({ ...asPlace(place), ...how, points: pointsOf(token, place) });
  add(stops[0], { gait: "walk" });
  stops.slice(1).forEach((stop, index) => {
    const before = stops[index];
    const next = stops[index + 2]?.gait ?? pending;
    const { gait, action } = stop;
    // Whatever needs no floor on the way is judged only where it ends.
    const isWalked = gait === "walk" || (gait === "jump" && walksJumps);
    if (!isWalked && next === gait) return;
    if (isWalked && stop.elevation === before.elevation && stop.level === before.level) {
      for (const place of between(token, before, stop))
        add(place, { gait, action, passing: sceneOf(token).grid.isGridless, between: true });
    }
    add(stop, { gait, action, passing: next !== undefined && isWalked && !isOnSpace(token, stop) });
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
 * Foundry also stops a move on a region's border, which may be the corner between four spaces.
 * @param {TokenDocument} token
 * @param {Place} place
 */
function isOnSpace(token, place) {
  if (sceneOf(token).grid.isGridless) return false;
  const snapped = token.getSnappedPosition(positionAt(token, place));
  return Math.hypot(snapped.x - place.x, snapped.y - place.y) <= 1;
}
