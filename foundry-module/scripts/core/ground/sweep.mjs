/**
 * The sweep: what happens to a body that travels along a path. Walks, key steps, leaps, pushes, previews, the question
 * at an edge and Check scene all call it.
 */

import { middleOf } from "./contact.mjs";
import { footing } from "./footing.mjs";
import { groundUnder, tolerance, withoutBase } from "./ground.mjs";
import { importedGroundAlong, leftToModule, sweepLanded } from "./imported.mjs";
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
  const imported = importedGroundAlong(terrain, path);
  if (!imported) return sweepLevels(terrain, path, mover);
  // The user who asks for one of our own pushes has seen its preview, so a fall from imported ground needs no offer.
  if (mover.crowd) return sweepLevels({ ...terrain, offersOnly: false }, path, mover);
  return sweepLanded(terrain, path, mover, imported) ?? leftToModule(terrain, path, sweepLevels(terrain, path, mover));
}

/**
 * Sweeps a path, and sweeps it again without the level's base if the level may have a floor outline of its own.
 * @type {typeof sweep}
 */
function sweepLevels(terrain, path, mover) {
  const verdict = sweepOver(terrain, path, mover);
  const { level } = path[0];
  if (verdict.drop || verdict.stop || mover.forced || !terrain.levels.find(({ id }) => id === level)?.mayHaveOutline)
    return verdict;
  // The token has left what may be its level's only floor, so offer the fall to the GM.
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
 * Sweeps a GM's drag or a script's move. Such a move may only be repositioning the token, so its ends count for more
 * than the path between them.
 * @type {typeof sweep}
 */
function sweepByEnds(terrain, path, mover) {
  const origin = path[0];
  const end = path[path.length - 1];
  // A script that moves a token off stairs is most likely the stairs' own teleport.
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

/**
 * The harmful ground for a GM's or a script's move. Only the ground where the token ends up counts.
 * @type {(terrain: Terrain, path: Sample[], verdict: Verdict) => string[]}
 */
function harmsByEnds(terrain, path, { height, level, stop, passed }) {
  const last = (stop ? passed : path).at(-1) ?? path[0];
  const harm = footing(terrain, last.points, { ...last, elevation: height, level }).harm;
  return harm && last.gait !== "air" && !footing(terrain, path[0].points, path[0]).harm ? [harm] : [];
}

/**
 * Whether a path crosses a wall. Only a GM or a script can do that, and is usually placing the token, not dropping it.
 * @param {Terrain} terrain
 * @param {Sample[]} path
 */
function crossesWall({ walls }, path) {
  const stops = path.filter(({ between }) => !between);
  return stops
    .slice(1)
    .some((stop, index) => walls.block(middleOf(stops[index].points), middleOf(stop.points), stops[index]));
}
