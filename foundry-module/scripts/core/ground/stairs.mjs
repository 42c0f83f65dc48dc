/** Stairs: places where Foundry or another module takes tokens between floors, so that a drop there is no fall. */

import { middleOf } from "./contact.mjs";
import { covers, tolerance } from "./ground.mjs";
import { neighboursOf } from "./nearness.mjs";
import { offset } from "./outlines.mjs";

/** @import { Point, Sample, Stairs, Terrain } from "./types" */
/** @typedef {Pick<Sample, "points" | "level">} Spaces */

/** In spaces. A region that changes level over a larger area than this is not treated as stairs. */
const MAX_AREA = 100;
/** On published maps, a floor may end this many spaces short of its stairs. */
export const SPACES_TO_STAIRS = 3;
const EIGHTH_TURN = Math.PI / 4;

/**
 * The stairs that serve a token's level and a drop between two heights, and cover one of some points near the token.
 * @param {Terrain} terrain
 * @param {Spaces} sample
 * @param {{ bottom: number, top: number }} drop
 * @param {(point: Point) => Point[]} pointsNear
 */
function stairsNear(terrain, { points, level }, { bottom, top }, pointsNear) {
  const slack = tolerance(terrain);
  const servesDrop = (/** @type {Stairs} */ stairs) =>
    stairs.size <= MAX_AREA * terrain.pixels ** 2 &&
    (!stairs.levels.length || level === undefined || stairs.levels.includes(level)) &&
    stairs.bottom <= top + slack &&
    // Stairs that end at the foot of a drop, or a storey below its top, lead somewhere else.
    stairs.top >= Math.min(top - slack, Math.max(bottom + 2 * slack, top - terrain.space - slack));
  const isNear = (/** @type {Stairs} */ stairs) =>
    points.some((point) =>
      pointsNear(point).some(
        (next) => covers(stairs, next) && !terrain.walls.block(point, next, { elevation: top, level }),
      ),
    );
  return terrain.stairs.filter((stairs) => servesDrop(stairs) && isNear(stairs));
}

/**
 * The stairs that a token is in or beside, between two heights. A floor's hole often begins a space before its stairs.
 * @param {Terrain} terrain
 * @param {Spaces} sample
 * @param {number} bottom
 * @param {number} top
 * @param {{ beside?: boolean }} [where]
 */
export const stairsAt = (terrain, sample, bottom, top, { beside = true } = {}) =>
  stairsNear(terrain, sample, { bottom, top }, (point) => [
    point,
    ...(beside ? neighboursOf(point, terrain.pixels) : []),
  ]);

/**
 * The stairs that a step is heading for: a few spaces on, straight ahead or half left or right.
 * @param {Terrain} terrain
 * @param {Spaces} from
 * @param {Spaces} to
 * @param {{ bottom: number, top: number }} drop
 */
export function stairsAhead(terrain, from, to, drop) {
  const start = middleOf(from.points);
  const end = middleOf(to.points);
  const angle = Math.atan2(end.y - start.y, end.x - start.x);
  const headings = [angle - EIGHTH_TURN, angle, angle + EIGHTH_TURN].map((turned) => {
    const x = Math.cos(turned);
    const y = Math.sin(turned);
    // A diagonal space counts as one.
    const longer = Math.max(Math.abs(x), Math.abs(y));
    return { x: x / longer, y: y / longer };
  });
  const distances = Array.from({ length: SPACES_TO_STAIRS }, (_, index) => (index + 1) * terrain.pixels);
  const ahead = (/** @type {Point} */ point) =>
    headings.flatMap((heading) => distances.map((pixels) => offset(point, heading, pixels)));
  return stairsNear(terrain, to, drop, ahead);
}

const ON_FOOT = ["walk", "climb"];

/**
 * Whether stairs serve a token's movement action. Stairs for walking or climbing serve every token, because Foundry
 * prompts whoever enters a Change Level region (foundryvtt/foundryvtt#14097). A region that is only for jumping or
 * flying may cover a whole map, so it serves only those actions.
 * @type {(stairs: Stairs, sample: Sample) => boolean}
 */
export const serves = ({ actions }, { action }) =>
  !actions.length || !action || [action, ...ON_FOOT].some((each) => actions.includes(each));
