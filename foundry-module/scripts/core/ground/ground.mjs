/** What a token stands on. */

import { Cells } from "./cells.mjs";
import { heightAt } from "./slopes.mjs";

/** @import { Area, Floor, GroundArea, Imported, Level, Place, Point, Sample, Terrain } from "./types" */

/** @type {readonly import("./types").Surface[]} */
export const SURFACES = ["rocky", "hard", "medium", "soft", "mud", "water", "spikes", "cushioned"];

export const ROUNDING = 1e-6;

/**
 * The largest difference at which two heights count as equal. Other modules' stairs and ramps leave stray fractions.
 * @param {Terrain} terrain
 */
export const tolerance = (terrain) => terrain.space / 10 + ROUNDING;

/**
 * Whether a rise or a drop is at most one space, so that a token can simply step it.
 * @param {Terrain} terrain
 * @param {number} rise
 */
export const isStep = (terrain, rise) => Math.abs(rise) <= terrain.space + ROUNDING;

/**
 * @param {Pick<Area, "bounds" | "contains">} area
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

/** @type {WeakMap<GroundArea[], { cells: Cells<GroundArea>, byId: Map<string, GroundArea>, ladders: GroundArea[] }>} */
const indexes = new WeakMap();

/** @param {GroundArea[]} areas */
function indexOf(areas) {
  const index = indexes.get(areas) ?? {
    cells: new Cells(areas, ({ bounds }) => bounds),
    byId: new Map(areas.map((area) => [area.id, area])),
    ladders: areas.filter(({ reach }) => reach),
  };
  indexes.set(areas, index);
  return index;
}

/** @type {(terrain: Terrain, areas: GroundArea[], point: Point) => GroundArea[]} */
const areasAt = ({ leavesOut }, areas, point) =>
  indexOf(areas)
    .cells.at(point)
    .filter((area) => covers(area, point) && !leavesOut?.(area));

/** @type {(terrain: Terrain, point: Point) => GroundArea[]} */
export const overheadsAt = (terrain, point) => areasAt(terrain, terrain.overheads, point);

/**
 * The area that a floor belongs to. Undefined for a level's base.
 * @type {(terrain: Terrain, floor: Floor) => GroundArea | undefined}
 */
export const areaOf = ({ solids, overheads }, { id }) =>
  id === undefined ? undefined : (indexOf(solids).byId.get(id) ?? indexOf(overheads).byId.get(id));

/** @type {(terrain: Terrain, floor: Floor | null | undefined) => Imported | undefined} */
export const importedGroundOf = (terrain, floor) => (floor ? areaOf(terrain, floor)?.imported : undefined);

/**
 * Whether a floor is imported ground on which the module only offers falls, and moves no tokens.
 * @type {(terrain: Terrain, floor: Floor | null) => boolean}
 */
export const givesOffersOnly = (terrain, floor) => !!terrain.offersOnly && !!importedGroundOf(terrain, floor);

/** @type {(terrain: Terrain, isLeftOut: (area: GroundArea) => boolean) => Terrain} The ground as if some areas were not there. */
export const without = (terrain, isLeftOut) => ({
  ...terrain,
  leavesOut: (area) => isLeftOut(area) || !!terrain.leavesOut?.(area),
});

/** @type {(terrain: Terrain, level: string | undefined) => Terrain} The ground without the base that a level is assumed to have. */
export const withoutBase = (terrain, level) => ({
  ...terrain,
  levels: terrain.levels.map((each) => (each.id === level ? { ...each, base: null } : each)),
});

/**
 * The terrain without its hidden pits. Everything that is shown to a player must be worked out from this terrain.
 * @param {Terrain} terrain
 */
export const asPlayersSee = (terrain) => without(terrain, ({ hidden }) => !!hidden);

/**
 * The ladders at some points that reach a height.
 * @type {(terrain: Terrain, points: Point[], height: number) => GroundArea[]}
 */
export function laddersAt(terrain, points, height) {
  const slack = tolerance(terrain);
  const ladders = [...indexOf(terrain.solids).ladders, ...indexOf(terrain.overheads).ladders];
  const reaches = (/** @type {GroundArea} */ { reach }) =>
    reach && reach.bottom - slack <= height && height <= reach.top + slack;
  return ladders.filter(
    (area) => reaches(area) && points.some((point) => covers(area, point)) && !terrain.leavesOut?.(area),
  );
}

/**
 * Whether a floor is a solid slope whose shape is in doubt, such as a hill's side. Its heights are then only a guess.
 * @type {(terrain: Terrain, floor: Floor | null | undefined) => boolean}
 */
export function isUnclearSlope(terrain, floor) {
  const area = floor && areaOf(terrain, floor);
  return !!area?.reach && !area.isOpen;
}

/**
 * Whether a solid region is part of a level's ground. A region with no levels applies to all, except to a storey whose
 * base is above both the region and 0.
 * @param {GroundArea} solid
 * @param {Level} level
 */
function appliesToLevel(solid, level) {
  if (solid.levels.length) return level.id === undefined || solid.levels.includes(level.id);
  return (level.base ?? level.bottom) <= Math.max(solid.incline?.high ?? solid.height, 0);
}

/**
 * Removes imported areas that lie under a higher area. Other modules have no pits, so the highest area is the ground.
 * @type {(here: GroundArea[], point: Point) => GroundArea[]}
 */
function withoutBuriedImports(here, point) {
  if (here.length < 2) return here;
  const top = Math.max(...here.map((area) => heightAt(area, point)));
  return here.filter((area) => !area.imported || heightAt(area, point) === top);
}

/**
 * A level's solid ground at a point: the smallest region there, else its base.
 * @param {GroundArea[]} here
 * @param {Point} point
 * @param {Level} level
 * @returns {Floor | null}
 */
function solidOf(here, point, level) {
  const [best, ...around] = withoutBuriedImports(here, point)
    .filter((solid) => appliesToLevel(solid, level))
    .sort((a, b) => a.size - b.size || b.height - a.height)
    .map((solid) => floorOf(solid, point, level.id));
  if (!best) return level.base === null ? null : { height: level.base, level: level.id, assumed: true };
  const rim = Math.max(level.base ?? level.bottom, ...around.map(({ height }) => height));
  const cover = best.hidden ? (around.find(({ hidden }) => !hidden)?.height ?? level.base ?? undefined) : undefined;
  return { ...best, sunken: best.height < rim, ...(cover === undefined ? {} : { cover }) };
}

/** @type {(terrain: Terrain, floor: Floor | null, height: number) => boolean} Whether a token stands on top of a hidden pit. */
export const isOnCover = (terrain, floor, height) =>
  floor?.cover !== undefined && floor.cover > floor.height && Math.abs(floor.cover - height) <= tolerance(terrain);

/**
 * Whether a floor is hidden, deals extra damage on landing, or is a pit that allows a save.
 * @param {Floor} floor
 */
export const isTrap = ({ extra, hidden, saveDc, sunken }) => !!(extra || hidden || (sunken && saveDc !== undefined));

/** @type {(floor: Floor | null | undefined) => Floor | undefined} A floor as players see it, with a hidden pit covered. */
export const asSeen = (floor) =>
  floor?.cover === undefined ? (floor ?? undefined) : { height: floor.cover, level: floor.level };

/** @type {(area: GroundArea, point: Point, level: string | undefined) => Floor} */
function floorOf(area, point, level) {
  const { id, surface, depth, incline, extra, eachRound, saveDc, climbDc, hidden } = area;
  const slope = incline && true;
  return { id, height: heightAt(area, point), surface, depth, slope, extra, eachRound, saveDc, climbDc, hidden, level };
}

/**
 * The level that a token belongs to once it stands on overhead ground.
 * @param {Terrain} terrain
 * @param {GroundArea} area
 * @param {number} height
 * @param {string | undefined} current
 */
function homeLevel(terrain, area, height, current) {
  const around = terrain.levels.filter((level) => level.bottom <= height && height < level.top);
  const assigned = around.filter(({ id }) => id !== undefined && area.levels.includes(id));
  const homes = assigned.length ? assigned : around;
  const highest = Math.max(...homes.map((level) => level.bottom));
  const ids = homes.filter((level) => level.bottom === highest).map((level) => level.id);
  return ids.includes(current) ? current : (ids[0] ?? current);
}

/**
 * The floors at a point, for a token of one level: its own solid ground, and those that are not buried in that.
 * @param {Terrain} terrain
 * @param {Point} point
 * @param {string | undefined} levelId
 * @returns {{ solid: Floor | null, floors: Floor[] }} Highest first. In a tie, the token's own floor is first.
 */
function columnAt(terrain, point, levelId) {
  const here = areasAt(terrain, terrain.solids, point);
  const own = terrain.levels.find((level) => level.id === levelId) ?? terrain.levels[0];
  const solid = own ? solidOf(here, point, own) : null;
  const floors = solid ? [solid] : [];
  const add = (/** @type {Floor} */ floor) => (!solid || floor.height > solid.height) && floors.push(floor);
  for (const level of terrain.levels) {
    const floor = level === own ? null : solidOf(here, point, level);
    // A level's base is only assumed, so it is not a floor for tokens on lower levels.
    if (floor && !(floor.assumed && own && level.bottom > own.bottom)) add(floor);
  }
  for (const area of overheadsAt(terrain, point))
    add(floorOf(area, point, homeLevel(terrain, area, heightAt(area, point), levelId)));
  return { solid, floors: floors.sort((a, b) => b.height - a.height) };
}

/**
 * The floors at a point, highest first.
 * @type {(terrain: Terrain, point: Point, level: string | undefined) => Floor[]}
 */
export const floorsAt = (terrain, point, level) => columnAt(terrain, point, level).floors;

/**
 * The highest floor at or below a height, on any level. If there is none, the solid ground that the token is inside.
 * @param {Terrain} terrain
 * @param {Point} point
 * @param {number} height
 * @param {string | undefined} level
 * @returns {Floor | null}
 */
export function floorAt(terrain, point, height, level) {
  const { solid, floors } = columnAt(terrain, point, level);
  return floors.find((floor) => floor.height <= height + tolerance(terrain)) ?? solid;
}

/** @type {(terrain: Terrain, points: Point[]) => number} How many of a token's spaces must be over a floor for it to be held. */
export const spacesNeeded = (terrain, points) => Math.max(1, Math.ceil(points.length * terrain.share - ROUNDING));

/**
 * The floor under a token whose spaces are at `points`. The floor is above `height` if the token is inside solid
 * ground.
 * @param {Terrain} terrain
 * @param {Point[]} points
 * @param {number} height
 * @param {string | undefined} level
 * @returns {Floor | null}
 */
export function groundUnder(terrain, points, height, level) {
  const needed = spacesNeeded(terrain, points);
  const floors = points.flatMap((point) => floorAt(terrain, point, height, level) ?? []);
  floors.sort((a, b) => b.height - a.height);
  // A large token that overlaps a cliff is not inside the cliff while enough of its spaces have a floor. On a slope,
  // the uphill spaces count as supported too.
  const holding = floors.filter((floor) => standsOn(terrain, floor, height));
  const uphill = floors.filter((floor) => floor.slope && isInside(terrain, floor, height));
  const floor =
    (holding.length + uphill.length >= needed ? holding.at(Math.min(needed, holding.length) - 1) : undefined) ??
    floors[needed - 1] ??
    null;
  // A large token falls past any bridge that is under too few of its spaces, so look again from the lower floor.
  const straddles = floor && points.length > 1 && floor.height < height - tolerance(terrain);
  return straddles ? groundUnder(terrain, points, floor.height, level) : floor;
}

/**
 * The floor for a token whose elevation is a slope's `height` field, and not the slope's real height at that place.
 * @type {(terrain: Terrain, points: Point[], place: Place) => Floor | undefined}
 */
export function restsOnSlope(terrain, points, { elevation, level }) {
  const slopes = points.flatMap((point) => floorsAt(terrain, point, level).filter(({ slope }) => slope));
  const own = slopes.filter((floor) => areaOf(terrain, floor)?.height === elevation);
  if (
    own.length < spacesNeeded(terrain, points) ||
    standsOn(terrain, groundUnder(terrain, points, elevation, level), elevation)
  )
    return undefined;
  return groundUnder(terrain, points, Math.max(...own.map(({ height }) => height)), level) ?? undefined;
}

/**
 * The damage of any harmful ground that one of a token's spaces stands on.
 * @param {Terrain} terrain
 * @param {Pick<Sample, "points" | "elevation" | "level">} sample
 * @param {Floor | null} floor The floor that supports the token, if any.
 */
export function harmOn(terrain, { points, elevation, level }, floor) {
  if (!floor || points.length === 1) return floor?.eachRound;
  const floors = points.map((point) => floorAt(terrain, point, elevation, level));
  return floors.find((each) => each?.eachRound && standsOn(terrain, each, elevation))?.eachRound;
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
