/**
 * The sweep: what happens to a body that travels along a path. Walks, key steps, leaps, pushes, previews, the question
 * at an edge and Check scene all call it.
 */

import { middleOf } from "./contact.mjs";
import { footing } from "./footing.mjs";
import { groundUnder, tolerance, withoutBase } from "./ground.mjs";
import { importAlong, leftToModule, sweepLanded } from "./imported.mjs";
import { Journey } from "./journey.mjs";
import { stairsAt } from "./stairs.mjs";

/** @import { Mover, Sample, Terrain, Verdict } from "./types" */

/**
 * @param {Terrain} terrain
 * @param {Sample[]} path Its first sample is the origin.
 * @param {Mover} mover
 * @returns {Verdict}
 */
export function sweep(terrain, path, mover) {
  const imported = importAlong(terrain, path);
  if (!imported) return sweepLevels(terrain, path, mover);
  // Whoever asks for one of our own pushes has seen where it ends.
  if (mover.crowd) return sweepLevels({ ...terrain, offersOnly: false }, path, mover);
  return sweepLanded(terrain, path, mover, imported) ?? leftToModule(terrain, path, sweepLevels(terrain, path, mover));
}

/** @type {typeof sweep} */
function sweepLevels(terrain, path, mover) {
  const verdict = sweepOver(terrain, path, mover);
  const { level } = path[0];
  if (verdict.drop || verdict.stop || mover.forced || !terrain.levels.find(({ id }) => id === level)?.mayHaveOutline)
    return verdict;
  // A token that leaves what may be its level's roof is not hurt, and the GM is asked.
  const { drop, harms } = sweepOver(withoutBase(terrain, level), path, mover);
  return drop ? { ...verdict, harms, drop, doubt: "unsure", ignoresBase: true } : verdict;
}

/** @type {typeof sweep} */
function sweepOver(terrain, path, mover) {
  if (!mover.gm && !mover.script) return new Journey(terrain, path, mover).verdict();
  const verdict = sweepByEnds(terrain, path, mover);
  return { ...verdict, harms: verdict.drop ? [] : harmsByEnds(terrain, path, verdict) };
}

/**
 * A GM's drag or a script's move may only be a way of getting somewhere, so its ends count for more than the way between.
 * @type {typeof sweep}
 */
function sweepByEnds(terrain, path, mover) {
  const origin = path[0];
  const end = path[path.length - 1];
  // A script that takes a token from stairs is most likely those stairs' own.
  if (mover.script && stairsAt(terrain, origin, origin.elevation, origin.elevation, { beside: false }).length)
    return new Journey(terrain, [origin, { ...end, gait: "teleport" }], { ...mover, lifts: true }).verdict();

  const walked = new Journey(terrain, path, mover).verdict();
  const ends = path.filter(
    (sample) => sample === origin || sample === end || (sample.gait !== "walk" && !sample.between),
  );
  const direct = path.length < 3 ? walked : new Journey(terrain, ends, mover).verdict();
  if (direct.stop || (walked.stop && !mover.gm)) return walked;
  if (!direct.drop) {
    if (!mover.script || walked.stop) return direct;
    return walked.drop ? { ...direct, drop: walked.drop, doubt: walked.doubt ?? "gap" } : walked;
  }
  if (!walked.drop && !walked.stop) return walked;
  const { floor } = direct.drop;
  // A drag that ends on a staircase, or has come part of the way down one, was most likely meant to follow it.
  if (mover.lifts && floor?.slope)
    return { ...direct, drop: undefined, doubt: undefined, height: floor.height, level: floor.level };
  if (direct.doubt) return direct;
  if (walked.stop || crossesWall(terrain, path)) return { ...direct, doubt: "wall" };
  const wentDownSlope = walked.passed.some(
    (place) =>
      place.elevation < origin.elevation - terrain.space - tolerance(terrain) &&
      groundUnder(terrain, place.points, place.elevation, place.level)?.slope,
  );
  return wentDownSlope ? { ...direct, doubt: "unsure" } : direct;
}

/** @type {(terrain: Terrain, path: Sample[], verdict: Verdict) => string[]} Only ground that the token is left on hurts. */
function harmsByEnds(terrain, path, { height, level, stop, passed }) {
  const last = (stop ? passed : path).at(-1) ?? path[0];
  const harm = footing(terrain, last.points, { ...last, elevation: height, level }).harm;
  return harm && last.gait !== "air" && !footing(terrain, path[0].points, path[0]).harm ? [harm] : [];
}

/**
 * Foundry lets only a GM or a script through a wall, and that is more often a way of putting a token outside than a fall.
 * @param {Terrain} terrain
 * @param {Sample[]} path
 */
function crossesWall({ walls }, path) {
  const stops = path.filter(({ between }) => !between);
  return stops
    .slice(1)
    .some((stop, index) => walls.block(middleOf(stops[index].points), middleOf(stop.points), stops[index]));
}
