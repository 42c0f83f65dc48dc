/** The line along which a push or a pull would take a token, if nothing were in its way. */

import { centre } from "../core/ground/contact.mjs";
import { ROUNDING } from "../core/ground/ground.mjs";
import { apart } from "../core/ground/outlines.mjs";
import { Refusal } from "../core/refusal.mjs";
import { GRIDLESS_STEPS_PER_SPACE, rulerOf, spacesAlong } from "./movement.mjs";
import { boxOf, idOf, pointsOf, positionAt, roomTakenBy, sceneOf } from "./tokens.mjs";
import { t } from "./words.mjs";

/** @import { Place, Point } from "../core/ground/types" */
/** @import { Force } from "../core/kinds/types" */

/**
 * @param {TokenDocument} token
 * @param {Place} origin
 * @param {Force} force
 * @param {boolean} isAloft Only a token in the air goes up or down.
 * @returns {Place[]} Without the origin.
 */
export function pushLine(token, origin, force, isAloft) {
  const { grid } = sceneOf(token);
  const across = offsetFrom(token, force);
  const up = isAloft ? heightAbove(token, force) : 0;
  const isBeside = Math.hypot(across.x, across.y) >= 1;
  if (!isBeside && !up) throw new Refusal(t("Error.noWayToPush", { name: token.name }));
  if (!up) return levelSteps(token, origin, force, across);

  // On a grid a diagonal counts as one step, so the longer part of the way gets the whole distance.
  const pixels =
    grid.isGridless || grid.isHexagonal
      ? Math.hypot(across.x, across.y)
      : Math.max(Math.abs(across.x), Math.abs(across.y));
  const sideways = (pixels * grid.distance) / grid.size;
  const whole = grid.isGridless ? Math.hypot(sideways, up) : Math.max(sideways, Math.abs(up));
  const distance = force.pull ? Math.min(force.distance, whole) : force.distance;
  const level = isBeside
    ? levelSteps(token, origin, { ...force, distance: (distance * sideways) / whole }, across)
    : [];
  const step = grid.distance / (grid.isGridless ? GRIDLESS_STEPS_PER_SPACE : 1);
  const exact = (distance * Math.abs(up)) / whole;
  const climb = grid.isGridless || Math.abs(up) >= sideways ? exact : Math.round(exact / step) * step;
  const rise = Math.sign(up) * (force.pull ? -climb : climb);
  const count = Math.max(level.length, Math.ceil(climb / step - ROUNDING));
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 1) / count;
    const height = grid.isGridless || share === 1 ? rise * share : Math.round((rise * share) / step) * step;
    const { x, y } = level[Math.round(level.length * share) - 1] ?? origin;
    return { ...origin, x, y, elevation: Math.round((origin.elevation + height) * 1000) / 1000 };
  });
}

/**
 * A token's offset from its pusher, in pixels. On a square grid, a token beside a large creature is pushed straight out
 * from the creature's side, and not away from its middle.
 * @param {TokenDocument} token
 * @param {Force} force
 * @returns {Point}
 */
function offsetFrom(token, { source, origins }) {
  const { grid } = sceneOf(token);
  const box = boxOf(token, origins[idOf(token)]);
  const from = centre(source);
  const to = centre(box);
  const between = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ span) => {
    const slack = (Math.max(0, source[span] - grid.size) + Math.max(0, box[span] - grid.size)) / 2;
    return Math.sign(to[axis] - from[axis]) * Math.max(0, Math.abs(to[axis] - from[axis]) - slack);
  };
  const bySides = !grid.isGridless && !grid.isHexagonal && { x: between("x", "width"), y: between("y", "height") };
  return bySides && (bySides.x || bySides.y) ? bySides : { x: to.x - from.x, y: to.y - from.y };
}

/**
 * A token's height above the pusher's nearest space. Negative if the token is below the pusher.
 * @type {(token: TokenDocument, force: Force) => number}
 */
function heightAbove(token, { source, origins }) {
  if (source.elevation === undefined) return 0;
  const space = sceneOf(token).grid.distance;
  const own = roomTakenBy(token, origins[idOf(token)]);
  const above = own.elevation - source.elevation - Math.max(0, (source.tall ?? 0) - space);
  const below = source.elevation - own.elevation - Math.max(0, own.tall - space);
  return Math.max(0, above) - Math.max(0, below);
}

/** @type {(token: TokenDocument, origin: Place, force: Force, across: Point) => Place[]} */
function levelSteps(token, origin, { source, distance, pull }, across) {
  const { grid } = sceneOf(token);
  const along = (/** @type {number} */ spaces) => {
    const share = ((pull ? -spaces : spaces) * grid.size) / Math.hypot(across.x, across.y);
    return { ...origin, x: Math.round(origin.x + across.x * share), y: Math.round(origin.y + across.y * share) };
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
  const left = [origin, ...steps].map((place) => apart(centre(boxOf(token, place)), centre(source)));
  const passes = pull ? steps.findIndex((_, index) => left[index + 1] >= left[index]) : -1;
  return steps.slice(0, passes < 0 ? undefined : passes);
}

/**
 * The horizontal distance that a token has moved, in scene units.
 * @type {(token: TokenDocument, origin: Place, to: Point) => number}
 */
export function travelled(token, origin, { x, y }) {
  const [from, to] = [origin, { ...origin, x, y }].map((place) => pointsOf(token, place)[0]);
  // With no grid, whole pixels leave a stray fraction. On a grid every decimal counts, as a space may be 0.75 m.
  return Number(rulerOf(token)(from, to).toFixed(sceneOf(token).grid.isGridless ? 1 : 6));
}
