/**
 * Judges moves over another module's ground. That module may lower a token during the token's own move without marking
 * the move, so falls are inferred from the heights under the path.
 */

import { middleOf } from "./contact.mjs";
import {
  areaOf,
  floorAt,
  floorsAt,
  groundUnder,
  harmOn,
  importedGroundOf,
  isStep,
  laddersAt,
  standsOn,
  without,
} from "./ground.mjs";
import { neighboursOf } from "./nearness.mjs";
import { stairsAt } from "./stairs.mjs";

/** @import { Floor, Imported, Mover, Place, Point, Sample, Terrain, Verdict } from "./types" */

/** @type {(terrain: Terrain, points: Point[], level: string | undefined) => Floor[]} */
const importedFloorsAt = (terrain, points, level) =>
  points.flatMap((point) => floorsAt(terrain, point, level)).filter((floor) => importedGroundOf(terrain, floor));

/** @type {(terrain: Terrain, path: Sample[]) => Imported | undefined} The first imported ground that a path crosses. */
export function importedGroundAlong(terrain, path) {
  if (terrain.offersOnly === undefined) return undefined;
  const [floor] = path.flatMap(({ points, level }) => importedFloorsAt(terrain, points, level));
  return importedGroundOf(terrain, floor);
}

/** @type {(sample: Sample, elevation?: number) => Place} */
const placeOf = ({ x, y, level, ...sample }, elevation = sample.elevation) => ({ x, y, elevation, level });

/**
 * Judges a walk whose elevation the other module has changed. The token always stays where that module put it.
 * @param {Terrain} terrain
 * @param {Sample[]} path
 * @param {Mover} mover
 * @param {Imported} imported
 * @returns {Verdict | undefined} Undefined for any other move.
 */
export function sweepLanded(terrain, path, mover, imported) {
  const [origin] = path;
  const end = path[path.length - 1];
  const travels = origin.x !== end.x || origin.y !== end.y;
  const isOnFoot = path.every(({ gait }) => gait === "walk" || gait === "jump" || gait === "climb");
  const isLevel = path.every(({ elevation }) => elevation === origin.elevation);
  if (!travels || !isOnFoot || mover.forced || isLevel || end.level !== origin.level) return undefined;

  const floor = floorHolding(terrain, end);
  const harm = harmOn(terrain, end, floor ?? null);
  const isNewHarm = harm && harm !== harmOn(terrain, origin, floorHolding(terrain, origin) ?? null);
  const asMoved = { passed: path, harms: isNewHarm ? [harm] : [], height: end.elevation, level: end.level };
  const isSafe = mover.lifts || mover.staysUp || path.some(({ gait }) => gait === "climb");
  const isLower = end.elevation < origin.elevation && !isStep(terrain, origin.elevation - end.elevation);
  const edge = !isSafe && floorHolding(terrain, origin) && firstEdge(terrain, path, imported);
  const startsOnTop = edge && isStep(terrain, edge.top - origin.elevation);
  // A token that the module carried over a boulder on the way has not fallen off the boulder.
  if (!edge || !(isLower || startsOnTop)) return asMoved;

  const { rim, top } = edge;
  const below = floor ?? groundUnder(terrain, end.points, end.elevation, end.level);
  const isSure = startsOnTop && floor && standsOn(terrain, floor, edge.bottom) && !terrain.offersOnly && !mover.script;
  // If the token went on over further edges, only the first drop is offered.
  const landing = standsOn(terrain, below, edge.bottom) ? { at: end, floor: below } : edge.landing;
  const drop = { start: placeOf(landing.at, top), floor: landing.floor, back: placeOf(rim, top) };
  return { ...asMoved, harms: [], drop, doubt: isSure ? undefined : isLower ? "landed" : "gap", hasLanded: true };
}

/**
 * A floor at the token's elevation, under any of its spaces or its middle.
 * @type {(terrain: Terrain, sample: Sample) => Floor | undefined}
 */
const floorHolding = (terrain, { points, elevation, level }) =>
  [...points, middleOf(points)]
    .flatMap((point) => floorAt(terrain, point, elevation, level) ?? [])
    .find((floor) => standsOn(terrain, floor, elevation));

/**
 * The first drop of more than a step along a path, by the other module's rule for supporting a token. Drops on or
 * beside a ramp do not count, because that module's ramps drop tokens by mistake. Nor do drops at ladders or stairs.
 * @param {Terrain} terrain
 * @param {Sample[]} path
 * @param {Imported} imported
 */
function firstEdge(terrain, path, { holdsByMiddle }) {
  const isBySlope = (/** @type {Sample} */ { points, level }) =>
    points
      .flatMap((point) => [point, ...neighboursOf(point, terrain.pixels)])
      .some((point) => floorsAt(terrain, point, level).some((floor) => areaOf(terrain, floor)?.slope));
  let top = path[0].elevation;
  for (const [index, sample] of path.slice(1).entries()) {
    const points = holdsByMiddle ? [middleOf(sample.points)] : sample.points;
    const floor = groundUnder({ ...terrain, share: 0 }, points, top, sample.level);
    if (!floor) return undefined;
    const rim = path[index];
    const hasWayDown = (/** @type {Sample} */ place) =>
      isBySlope(place) ||
      laddersAt(terrain, place.points, top).length > 0 ||
      stairsAt(terrain, place, floor.height, top).length > 0;
    if (floor.height < top && !isStep(terrain, top - floor.height) && ![rim, sample].some(hasWayDown))
      return { rim, top, bottom: floor.height, landing: { at: sample, floor } };
    top = floor.height;
  }
  return undefined;
}

/**
 * Adjusts a verdict so that the other module keeps control of its ground. Drops become offers and the token keeps its
 * elevation, unless the GM has switched on falls from imported ground.
 * @type {(terrain: Terrain, path: Sample[], verdict: Verdict) => Verdict}
 */
export function leftToModule(terrain, path, verdict) {
  const end = path[path.length - 1];
  const { drop, doubt, stop, height } = verdict;
  if (drop) {
    if (doubt || !terrain.offersOnly || isOwnDrop(terrain, path, drop)) return verdict;
    const hasCrossedGap = !!floorHolding(terrain, end);
    return { ...verdict, doubt: hasCrossedGap ? "gap" : "imported", height: end.elevation };
  }
  const floor = groundUnder(terrain, end.points, height, end.level);
  const imported =
    importedGroundOf(terrain, floor) ?? (floor?.assumed ? importedGroundAlong(terrain, path) : undefined);
  const keepsHeight = !stop && imported && (terrain.offersOnly || (imported.movesTokens && floor?.slope));
  return keepsHeight ? { ...verdict, height: end.elevation } : verdict;
}

/**
 * Whether the drop also exists on the GM's own ground, with imported areas left out.
 * @type {(terrain: Terrain, path: Sample[], drop: NonNullable<Verdict["drop"]>) => boolean}
 */
function isOwnDrop(terrain, [origin], { start, back, floor }) {
  const own = without(terrain, ({ imported }) => !!imported);
  const groundAt = (/** @type {Place} */ { x, y, elevation, level }) => {
    const points = origin.points.map((point) => ({ x: point.x + x - origin.x, y: point.y + y - origin.y }));
    return groundUnder(own, points, elevation, level);
  };
  return standsOn(own, groundAt(back), back.elevation) && groundAt(start)?.height === floor?.height;
}
