/** Works out where a push or a pull leaves each token. The preview and the push itself both come from here. */

import { centre, gap } from "../core/ground/contact.mjs";
import { inBounds, samePlace } from "../core/ground/ground.mjs";
import { Refusal } from "../core/refusal.mjs";
import { GRIDLESS_STEPS_PER_SPACE, rulerOf, spacesAlong, traceMove } from "./movement.mjs";
import { carriedBy } from "./other-modules.mjs";
import { footingOf, terrainOf } from "./terrain.mjs";
import { boxOf, idOf, placeOf, pointsOf, positionAt, sceneOf } from "./tokens.mjs";
import { t } from "./words.mjs";

/** @import { Place, Point } from "../core/ground/types" */
/** @import { Force, PushPlan } from "../core/kinds/types" */
/** @typedef {{ staysUp(token: TokenDocument): boolean, isInTheWay(token: TokenDocument): boolean }} Sheets */

const MAX_SPACES = 200;
const ROUNDING = 1e-6;

/**
 * @param {Scene} scene
 * @param {Record<string, Place>} starts Where each pushed token is, by its id.
 * @param {Force} force
 * @param {Sheets} sheets
 * @returns {PushPlan[]} Whoever is in front goes first, and so makes room.
 */
export function planPush(scene, starts, force, sheets) {
  if (force.distance > MAX_SPACES * scene.grid.distance)
    throw new Refusal(t("Error.pushTooFar", { limit: MAX_SPACES }));
  const tokens = Object.keys(starts).flatMap((id) => scene.tokens.get(id) ?? []);
  const startOf = (/** @type {TokenDocument} */ token) => starts[idOf(token)] ?? placeOf(token);
  const places = new Map(scene.tokens.filter(sheets.isInTheWay).map((token) => [token, startOf(token)]));
  const away = (/** @type {TokenDocument} */ token) =>
    apart(centre(boxOf(token, startOf(token))), centre(force.source));
  // A rider goes with its mount.
  const riders = tokens.flatMap(carriedBy);
  /** @type {Place[]} */
  const edges = [];
  return tokens
    .filter((token) => !riders.includes(token))
    .toSorted((a, b) => (away(b) - away(a)) * (force.pull ? -1 : 1))
    .map((token) => {
      const steps = stepsFrom(token, startOf(token), force);
      const { passed, ...plan } = planFor(token, steps, force, { startOf, places, staysUp: sheets.staysUp(token) });
      // Several may save at one edge, and each needs a space to stay in.
      const edge =
        plan.floor && (passed.findLast((place) => !edges.some((taken) => samePlace(taken, place))) ?? plan.from);
      if (edge) edges.push(edge);
      if (places.has(token)) places.set(token, { ...plan.to, elevation: plan.floor?.height ?? plan.to.elevation });
      return { ...plan, edge };
    });
}

/** @type {(a: Point, b: Point) => number} */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * On squares, one who is beside a large creature goes straight out from its side, and not away from its middle.
 * @param {TokenDocument} token
 * @param {Force} force
 * @returns {Point} Of length 1.
 */
function headingFrom(token, { source, origins }) {
  const { grid } = sceneOf(token);
  const box = boxOf(token, origins[idOf(token)]);
  const from = centre(source);
  const to = centre(box);
  const between = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ span) => {
    const slack = (Math.max(0, source[span] - grid.size) + Math.max(0, box[span] - grid.size)) / 2;
    return Math.sign(to[axis] - from[axis]) * Math.max(0, Math.abs(to[axis] - from[axis]) - slack);
  };
  const bySides = !grid.isGridless && !grid.isHexagonal && { x: between("x", "width"), y: between("y", "height") };
  const { x, y } = bySides && (bySides.x || bySides.y) ? bySides : { x: to.x - from.x, y: to.y - from.y };
  const length = Math.hypot(x, y);
  if (length < 1) throw new Refusal(t("Error.noWayToPush", { name: token.name }));
  return { x: x / length, y: y / length };
}

/**
 * The places that a token would pass if nothing were in its way.
 * @param {TokenDocument} token
 * @param {Place} origin
 * @param {Force} force
 * @returns {Point[]}
 */
function stepsFrom(token, origin, force) {
  const { source, distance, pull } = force;
  const { grid } = sceneOf(token);
  const heading = headingFrom(token, force);
  const along = (/** @type {number} */ spaces) => {
    const pixels = spaces * grid.size * (pull ? -1 : 1);
    return { ...origin, x: Math.round(origin.x + heading.x * pixels), y: Math.round(origin.y + heading.y * pixels) };
  };
  const spaces = distance / grid.distance;
  const count = Math.ceil(spaces * GRIDLESS_STEPS_PER_SPACE);
  // The line is drawn well past its end, so that snapping that end does not bend it.
  const farEnd = token.getSnappedPosition(positionAt(token, along(2 * spaces + 8)));
  const steps = grid.isGridless
    ? Array.from({ length: count }, (_, index) => along((spaces * (index + 1)) / count))
    : spacesAlong(token, origin, farEnd).filter(
        (step) => travelled(token, origin, step) > 0 && travelled(token, origin, step) <= distance + ROUNDING,
      );
  const left = [origin, ...steps].map(({ x, y }) => apart(centre(boxOf(token, { ...origin, x, y })), centre(source)));
  const passes = pull ? steps.findIndex((_, index) => left[index + 1] >= left[index]) : -1;
  return steps.slice(0, passes < 0 ? undefined : passes).map(({ x, y }) => ({ x, y }));
}

/** @type {(token: TokenDocument, origin: Place, to: Point) => number} */
function travelled(token, origin, { x, y }) {
  const [from, to] = [origin, { ...origin, x, y }].map((place) => pointsOf(token, place)[0]);
  // With no grid, whole pixels leave a stray fraction. On a grid every decimal counts, as a space may be 0.75 m.
  return Number(rulerOf(token)(from, to).toFixed(sceneOf(token).grid.isGridless ? 1 : 6));
}

/**
 * @param {TokenDocument} token
 * @param {Point[]} steps
 * @param {Force} force
 * @param {object} others
 * @param {(token: TokenDocument) => Place} others.startOf Where each token was before the push.
 * @param {Map<TokenDocument, Place>} others.places Where those who may be in the way are now.
 * @param {boolean} others.staysUp
 * @returns {PushPlan & { passed: Place[] }}
 */
function planFor(token, steps, { pusher, pull }, { startOf, places, staysUp }) {
  const origin = startOf(token);
  const passed = [origin];
  let here = origin;
  /** @type {(more?: Partial<PushPlan>) => PushPlan & { passed: Place[] }} */
  const plan = (more) => ({
    token: idOf(token),
    passed,
    from: origin,
    to: here,
    moved: travelled(token, origin, more?.to ?? here),
    ...more,
  });
  for (const step of steps) {
    const next = { ...here, ...step };
    const waypoints = [here, next].map((place) => ({ ...place, gait: /** @type {const} */ ("walk") }));
    const { drop, doubt, stop, height, level } = traceMove(token, { how: "walk", waypoints, gm: false, staysUp });
    const to = drop ? drop.start : { ...next, elevation: height, level };
    const other = inTheWay(token, to, places, startOf);
    if (meetsWall(token, here, next)) return plan({ obstacle: "wall" });
    if (stop || (footingOf(token, to).inside && !footingOf(token, here).inside)) return plan({ obstacle: "cliff" });
    if (other) return plan(pull && other.id === pusher ? {} : { obstacle: "creature" });
    // In doubt the token is left over the edge, and the GM is asked.
    if (drop) return plan({ to, ...(drop.floor && !doubt ? { floor: drop.floor } : {}) });
    passed.push((here = to));
  }
  return plan();
}

/**
 * The edge of the map counts as a wall.
 * @param {TokenDocument} token
 * @param {Place} from
 * @param {Place} to
 */
function meetsWall(token, from, to) {
  const { walls, map } = terrainOf(sceneOf(token));
  const before = pointsOf(token, from);
  const after = pointsOf(token, to);
  const leavesMap = (/** @type {Point} */ a, /** @type {Point} */ b) =>
    inBounds({ bounds: map }, a) && !inBounds({ bounds: map }, b);
  return before.some(
    (point, index) => after[index] && (walls.block(point, after[index], from) || leavesMap(point, after[index])),
  );
}

/**
 * One who shares the token's space from the start, such as its rider, does not stop it.
 * @param {TokenDocument} token
 * @param {Place} place
 * @param {Map<TokenDocument, Place>} places
 * @param {(token: TokenDocument) => Place} startOf
 */
function inTheWay(token, place, places, startOf) {
  const { grid } = sceneOf(token);
  // The boxes of neighbouring hexes overlap.
  const allowance = grid.isGridless ? 1 : grid.size / 3;
  /** @type {(own: Place, other: TokenDocument, there: Place) => boolean} */
  const overlaps = (own, other, there) =>
    Math.abs(there.elevation - own.elevation) < grid.distance &&
    gap(boxOf(token, own), boxOf(other, there)) < -allowance;
  const blocks = (/** @type {[TokenDocument, Place]} */ [other, there]) =>
    other !== token && overlaps(place, other, there) && !overlaps(startOf(token), other, startOf(other));
  return [...places].find(blocks)?.[0];
}
