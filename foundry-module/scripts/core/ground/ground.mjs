/** What a token stands on. */

import { Cells } from "./cells.mjs";

/** @import { Area, Floor, GroundArea, Level, Place, Point, Terrain } from "./types" */

/** @type {readonly import("./types").Surface[]} */
export const SURFACES = ["rocky", "hard", "medium", "soft", "mud", "water", "spikes", "cushioned"];

export const ROUNDING = 1e-6;

/**
 * Heights this close are one height: stairs and ramps from other modules leave stray fractions.
 * @param {Terrain} terrain
 */
export const tolerance = (terrain) => terrain.space / 10 + ROUNDING;

/**
 * @param {Terrain} terrain
 * @param {number} rise
 */
export const isStep = (terrain, rise) => Math.abs(rise) <= terrain.space + ROUNDING;

/**
 * @param {Area} area
 * @param {Point} point
 */
export function covers(area, point) {
  return inBounds(area, point) && area.contains(point);
}

/**
 * @param {Pick<Area, "bounds">} area
 * @param {Point} point
 */
export function inBounds({ bounds }, { x, y }) {
  return x >= bounds.x && y >= bounds.y && x <= bounds.x + bounds.width && y <= bounds.y + bounds.height;
}

/** @type {WeakMap<GroundArea[], Cells<GroundArea>>} */
const indexes = new WeakMap();

/** @type {(areas: GroundArea[], point: Point) => GroundArea[]} */
function areasAt(areas, point) {
  const cells = indexes.get(areas) ?? new Cells(areas, ({ bounds }) => bounds);
  indexes.set(areas, cells);
  return cells.at(point).filter((area) => covers(area, point));
}

/**
 * A region on every level still leaves alone the storeys above both itself and the ground.
 * @param {GroundArea} solid
 * @param {Level} level
 */
function shapes(solid, level) {
  if (solid.levels.length) return level.id === undefined || solid.levels.includes(level.id);
  return (level.base ?? level.bottom) <= Math.max(solid.height, 0);
}

/**
 * A level's solid ground at a point: the smallest region there, else its base.
 * @param {GroundArea[]} here
 * @param {Level} level
 * @returns {Floor | null}
 */
function solidOf(here, level) {
  const [best, ...around] = here
    .filter((solid) => shapes(solid, level))
    .sort((a, b) => a.size - b.size || b.height - a.height);
  const rim = Math.max(level.base ?? level.bottom, ...around.map(({ height }) => height));
  const cover = best?.hidden ? (around.find(({ hidden }) => !hidden)?.height ?? level.base ?? undefined) : undefined;
  if (best) return { ...floorOf(best, level.id), sunken: best.height < rim, ...(cover === undefined ? {} : { cover }) };
  return level.base === null ? null : { height: level.base, level: level.id, assumed: true };
}

/** @type {(floor: Floor | null | undefined) => Floor | undefined} A floor as players see it, with a hidden pit covered. */
export const asSeen = (floor) =>
  floor?.cover === undefined ? (floor ?? undefined) : { height: floor.cover, level: floor.level };

/**
 * @param {GroundArea} area
 * @param {string | undefined} level
 * @returns {Floor}
 */
function floorOf({ id, height, surface, depth, slope, extra, eachRound, saveDc, hidden }, level) {
  return { id, height, surface, depth, slope, extra, eachRound, saveDc, hidden, level };
}

/**
 * The level that a token belongs to once it stands on overhead ground.
 * @param {Terrain} terrain
 * @param {GroundArea} area
 * @param {string | undefined} current
 */
function homeLevel(terrain, area, current) {
  const around = terrain.levels.filter((level) => level.bottom <= area.height && area.height < level.top);
  const assigned = around.filter(({ id }) => id !== undefined && area.levels.includes(id));
  const homes = assigned.length ? assigned : around;
  const highest = Math.max(...homes.map((level) => level.bottom));
  const ids = homes.filter((level) => level.bottom === highest).map((level) => level.id);
  return ids.includes(current) ? current : (ids[0] ?? current);
}

/**
 * The highest floor at or below a height, on any level; or the token's own solid ground, where that is above it.
 * @param {Terrain} terrain
 * @param {Point} point
 * @param {number} height
 * @param {string | undefined} levelId
 * @returns {Floor | null}
 */
function floorAt(terrain, point, height, levelId) {
  const reach = height + tolerance(terrain);
  const here = areasAt(terrain.solids, point);
  const own = terrain.levels.find((level) => level.id === levelId) ?? terrain.levels[0];
  let best = own ? solidOf(here, own) : null;
  if (best && best.height > reach) return best;
  for (const level of terrain.levels) {
    const floor = level === own ? null : solidOf(here, level);
    // Nobody drew a base, so it catches no token that belongs to a level below it.
    if (floor?.assumed && own && level.bottom > own.bottom) continue;
    if (floor && floor.height <= reach && (!best || floor.height > best.height)) best = floor;
  }
  for (const area of areasAt(terrain.overheads, point)) {
    if (area.height > reach || (best && area.height <= best.height)) continue;
    best = floorOf(area, homeLevel(terrain, area, levelId));
  }
  return best;
}

/**
 * The ground of a token whose spaces are at `points`. It lies above `height` when the token is inside it.
 * @param {Terrain} terrain
 * @param {Point[]} points
 * @param {number} height
 * @param {string | undefined} level
 * @returns {Floor | null}
 */
export function groundUnder(terrain, points, height, level) {
  const needed = Math.max(1, Math.ceil(points.length * terrain.share - ROUNDING));
  const floors = points.flatMap((point) => floorAt(terrain, point, height, level) ?? []);
  floors.sort((a, b) => b.height - a.height);
  // A large token that still has enough floor under it is not inside the cliff that it leans on.
  const holding = floors.filter((floor) => Math.abs(floor.height - height) <= tolerance(terrain));
  const floor = holding[needed - 1] ?? floors[needed - 1] ?? null;
  // On its way down to that floor, a large token passes any bridge that held only some of it.
  const straddles = floor && points.length > 1 && floor.height < height - tolerance(terrain);
  return straddles ? groundUnder(terrain, points, floor.height, level) : floor;
}

/**
 * @param {Terrain} terrain
 * @param {Floor | null} floor
 * @param {number} height
 */
export function standsOn(terrain, floor, height) {
  return floor !== null && Math.abs(floor.height - height) <= tolerance(terrain);
}

/**
 * @param {Terrain} terrain
 * @param {Floor | null} floor
 * @param {number} height
 */
export function isInside(terrain, floor, height) {
  return floor !== null && floor.height - height > tolerance(terrain);
}

/**
 * @param {Place | undefined} a
 * @param {Place | undefined} b
 */
export function samePlace(a, b) {
  return !!a && !!b && a.x === b.x && a.y === b.y && Math.abs(a.elevation - b.elevation) < ROUNDING;
}

/**
 * @param {Place} place
 * @param {Floor} floor
 * @returns {Place}
 */
export function onFloor({ x, y, level }, floor) {
  return { x, y, elevation: floor.height, level: floor.level ?? level };
}
