/** Finds the floor that a step leads to: level ground, a step up or down, more of a slope, or a ladder's other end. */

import {
  areaOf,
  floorAt,
  floorsAt,
  groundUnder,
  isStep,
  laddersAt,
  overheadsAt,
  spacesNeeded,
  standsOn,
  tolerance,
} from "./ground.mjs";
import { apart } from "./outlines.mjs";
import { along, heightAtBorder } from "./slopes.mjs";

/** @import { Floor, GroundArea, Incline, Point, Sample, Terrain } from "./types" */

/** In spaces. A ladder joins only what lies beside it, diagonals included. */
const LADDER_STEP = 1.6;

/**
 * The floor that a token reaches on foot, without a fall or a climb.
 * @param {Terrain} terrain
 * @param {Sample} from At the height at which the token stands.
 * @param {Floor} floor What the token stands on.
 * @param {Sample} to
 * @returns {Floor | undefined}
 */
export function nextFloor(terrain, from, floor, to) {
  const footholds =
    floor.slope || from.points.length > 1 ? footholdsOf(terrain, from) : [{ point: from.points[0], floor }];
  const reached = to.points.flatMap((point) => {
    const floors = floorsAt(terrain, point, from.level);
    const isJoined = (/** @type {Floor} */ next) =>
      footholds.some((hold) => joins(terrain, hold, { point, floor: next }));
    const steps = floors.filter((next) => isStep(terrain, next.height - floor.height));
    if (floors.length === 1 && steps.length) return steps;
    // A token that walks under a low bridge stays on the ground. A bridge may also begin a little above its bank.
    const level = steps.find(({ height }) => height <= floor.height + tolerance(terrain));
    return floors.find((next) => next.slope && isJoined(next)) ?? level ?? steps.at(-1) ?? floors.find(isJoined) ?? [];
  });
  const needed = spacesNeeded(terrain, to.points);
  // A large token moves onto a flat step only when too few of its spaces remain on its present floor.
  const kept = reached.filter((next) => standsOn(terrain, next, floor.height));
  const stays = kept.length >= needed && !reached.some(({ slope }) => slope);
  const chosen = stays ? kept[0] : reached.sort((a, b) => b.height - a.height)[needed - 1];
  return to.points.length > 1 ? steadyFloor(terrain, to, (chosen ?? floor).height) : chosen;
}

/**
 * The floor that bears a large token within a step of a height. Some of its spaces may be in a cliff or over a drop.
 * @type {(terrain: Terrain, sample: Sample, height: number) => Floor | undefined}
 */
function steadyFloor(terrain, { points, level }, height) {
  const first = groundUnder(terrain, points, height, level);
  const floor = first && !standsOn(terrain, first, height) ? groundUnder(terrain, points, first.height, level) : first;
  const isSteady = floor && first && standsOn(terrain, floor, first.height) && isStep(terrain, floor.height - height);
  return isSteady ? floor : undefined;
}

/** @typedef {{ point: Point, floor: Floor }} Foothold */

/** @type {(terrain: Terrain, sample: Sample) => Foothold[]} The spaces of a token that have ground at its height. */
const footholdsOf = (terrain, { points, elevation, level }) =>
  points.flatMap((point) => {
    const floor = floorAt(terrain, point, elevation, level);
    return floor && standsOn(terrain, floor, elevation) ? { point, floor } : [];
  });

/**
 * How far a point is from a slope's foot, in pixels.
 * @type {(incline: Incline, point: Point) => number}
 */
const fromFoot = ({ uphill, foot }, point) => along(uphill, point) - foot;

/**
 * Whether a slope joins two footholds.
 * @type {(terrain: Terrain, from: Foothold, to: Foothold) => boolean}
 */
function joins(terrain, from, to) {
  if (!from.floor.slope && !to.floor.slope) return false;
  if (from.floor.id === to.floor.id) return true;
  const left = areaOf(terrain, from.floor);
  const entered = areaOf(terrain, to.floor);
  // Where one flight meets the next is only a guess, unless both have their ends typed.
  const isGuessed = (/** @type {GroundArea} */ { low, high }) => low === undefined || high === undefined;
  if (left?.incline && entered?.incline && (isGuessed(left) || isGuessed(entered))) {
    const [lower, upper] = [
      { incline: left.incline, point: from.point },
      { incline: entered.incline, point: to.point },
    ].sort((a, b) => a.incline.low + a.incline.high - b.incline.low - b.incline.high);
    const toTop = lower.incline.length - fromFoot(lower.incline, lower.point);
    if (Math.max(toTop, fromFoot(upper.incline, upper.point)) <= terrain.pixels) return true;
  }
  /** @type {(area: GroundArea | undefined, own: Foothold, other: Foothold) => number} */
  const atBorder = (area, { point, floor }, other) => {
    const isOnArea = (/** @type {Point} */ there) =>
      floorsAt(terrain, there, floor.level).some(({ id }) => id === floor.id);
    return area?.incline ? heightAtBorder(area, point, other.point, isOnArea) : floor.height;
  };
  return isStep(terrain, atBorder(entered, to, from) - atBorder(left, from, to));
}

/**
 * The floor that a ladder takes a token to, on a step onto the ladder or off it.
 * @param {Terrain} terrain
 * @param {Sample} from At the token's height.
 * @param {Sample} to
 * @returns {Floor | undefined}
 */
export function floorByLadder(terrain, from, to) {
  const { elevation, level } = from;
  // A hillside does not work as a ladder where the hilltop covers it.
  const ladderAt = (/** @type {Sample} */ { points }) =>
    laddersAt(terrain, points, elevation).find(
      ({ id, isOpen }) =>
        isOpen || points.some((point) => floorsAt(terrain, point, level).some((each) => each.id === id)),
    );
  const entered = ladderAt(to);
  const left = ladderAt(from);
  const ladder = entered ?? left;
  if (!ladder?.reach || apart(from, to) > LADDER_STEP * terrain.pixels) return undefined;
  // Only a real ladder leads up to a roof. A slope that is treated as a ladder does not.
  const roofs = entered || !ladder.ladder ? [] : to.points.flatMap((point) => overheadsAt(terrain, point));
  const isAhead = (/** @type {GroundArea} */ roof) =>
    roof.height > elevation && roof.height <= (ladder.reach?.top ?? 0) && !from.points.some(roof.contains);
  const [roof] = roofs.filter(isAhead).sort((a, b) => a.height - b.height);
  const floor = groundUnder(
    terrain,
    to.points,
    roof?.height ?? Math.max(elevation, entered?.incline?.high ?? entered?.height ?? -Infinity),
    level,
  );
  const slack = terrain.space;
  return floor && floor.height >= ladder.reach.bottom - slack && floor.height <= ladder.reach.top + slack
    ? floor
    : undefined;
}
