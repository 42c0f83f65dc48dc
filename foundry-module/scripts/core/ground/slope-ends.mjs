/** Works out what the GM left blank about slopes and ladders, from the ground that they join. */

import { middleOf } from "./contact.mjs";
import { areaOf, floorAt, isStep, overheadsAt, tolerance, without } from "./ground.mjs";
import { isWithin } from "./nearness.mjs";
import { apart, cornersOf, offset, sidesOf, stretchesOf } from "./outlines.mjs";
import { areasMeeting, groundAround } from "./relief.mjs";
import { along, heightAt } from "./slopes.mjs";

/** @import { Stretch } from "./outlines.mjs" */
/** @import { Floor, Ground, GroundArea, Incline, Point, Terrain } from "./types" */
/** @typedef {{ incline: Incline, endsInPit: boolean }} Candidate */

const MOST_DIRECTIONS = 8;
/** Cosines: a side that faces within about 35 degrees of a direction is an end, and closer directions are the same. */
const FACING = 0.8;
/** Of two directions that both join different heights, the longer is taken only if it is longer by this much. */
const CLEARLY_LONGER = 1.4;
/** A slope that is shorter than this, and rises by more than `STEEPEST_RISE`, has no room for steps. Both are in spaces. */
const SHORTEST_FLIGHT = 1.5;
const STEEPEST_RISE = 2;
/** In spaces. A slope that is treated as a ladder stays solid if its area is larger than this. */
const LARGEST_LADDER = 2;
/** In spaces. The outline of a straight flight has dents no deeper than this, as when it follows hexes. */
const DEEPEST_DENT = 1 / 3;

/**
 * Gives each slope its incline, and each ladder its reach. A slope whose ends cannot be worked out becomes a ladder.
 * @param {Terrain} terrain As it is stored.
 * @param {() => Terrain} [asBuilt] With the ground that is switched off. Stairs keep their shape when their ledge collapses.
 * @returns {Pick<Ground, "solids" | "overheads">}
 */
export function withSlopesAndLadders(terrain, asBuilt) {
  const { solids, overheads } = terrain;
  if (![...solids, ...overheads].some(({ slope, ladder }) => slope || ladder)) return { solids, overheads };
  const shaped = (/** @type {GroundArea} */ area) => withShape(terrain, area, asBuilt);
  const bySolidity = Object.groupBy(solids.map(shaped), (area) => (area.isOpen ? "open" : "solid"));
  return { solids: bySolidity.solid ?? [], overheads: [...overheads.map(shaped), ...(bySolidity.open ?? [])] };
}

/**
 * Gives one slope its incline, or one ladder its reach.
 * @type {(terrain: Terrain, area: GroundArea, asBuilt?: () => Terrain) => GroundArea}
 */
export function withShape(terrain, area, asBuilt) {
  if (!area.slope && !area.ladder) return area;
  if (area.ladder) return asLadder(terrain, area);
  const incline = inclineOf(terrain, area) ?? (asBuilt && inclineOf(asBuilt(), area));
  if (incline && !mayRunAlongCliff(terrain, area, incline)) return { ...area, incline };
  return { ...area, incline, reach: reachOf(terrain, area), isOpen: !incline && isOpenLadder(terrain, area) };
}

/**
 * Shapes an area as a ladder. Its floor is at its foot, so that tokens walking past are not lifted.
 * @type {(terrain: Terrain, area: GroundArea) => GroundArea}
 */
function asLadder(terrain, area) {
  const reach = reachOf(terrain, area);
  return { ...area, height: reach.bottom, reach, isOpen: true };
}

/**
 * Whether a slope that is treated as a ladder lets tokens pass under it. A large or sunken slope stays solid.
 * @type {(terrain: Terrain, area: GroundArea) => boolean}
 */
const isOpenLadder = (terrain, area) =>
  area.size <= LARGEST_LADDER * terrain.pixels ** 2 && area.height >= groundAround(terrain, area);

/**
 * Whether stairs are wide, short and steep. They may really be long stairs that run along their cliff, so they also
 * work as a ladder.
 * @type {(terrain: Terrain, area: GroundArea, incline: Incline) => boolean}
 */
function mayRunAlongCliff({ space, pixels }, { uphill, size }, { low, high, length }) {
  const isSteep = (high - low) / space > length / pixels;
  return uphill === undefined && isSteep && size / length > CLEARLY_LONGER * length;
}

/**
 * The areas that lie wholly inside an area at another height, such as a hilltop or the floor of a crater.
 * @type {(terrain: Terrain, area: GroundArea) => GroundArea[]}
 */
const groundWithin = (terrain, area) =>
  areasMeeting(terrain, area).flatMap(({ area: inner, isWithin }) =>
    isWithin && !inner.bridge && !inner.hidden && inner.height !== area.height ? inner : [],
  );

/**
 * Whether a slope is one straight flight. False for stairs that turn, and for a hillside.
 * @type {(terrain: Terrain, area: GroundArea) => boolean}
 */
function isStraightFlight(terrain, area) {
  const corners = area.outlines.flatMap(cornersOf);
  const isConvex = corners.every((from, index) =>
    corners.slice(index + 2).every((to) => isWithin(area, middleOf([from, to]), DEEPEST_DENT * terrain.pixels)),
  );
  return isConvex && !groundWithin(terrain, area).length;
}

/**
 * The floors just outside a stretch of an area's outline: the one at or below the area, and any deck that begins above it.
 * @param {Terrain} terrain
 * @param {GroundArea} area
 * @param {Stretch} stretch
 * @returns {Pick<Floor, "height" | "sunken">[]}
 */
function floorsBeyond(terrain, area, { middle, outward }) {
  const others = without(terrain, ({ id, hidden, ladder }) => id === area.id || !!hidden || !!ladder);
  const point = offset(middle, outward, terrain.pixels / 2);
  const level =
    area.levels[0] ?? terrain.levels.findLast(({ bottom, top }) => bottom <= area.height && area.height < top)?.id;
  const below = floorAt(others, point, area.height, level);
  const within = offset(middle, outward, -terrain.pixels / 2);
  const decks = overheadsAt(others, point)
    .filter((deck) => deck.height > (below?.height ?? -Infinity) && !deck.contains(within))
    .sort((a, b) => a.height - b.height);
  const floors = [
    ...(below ? [{ ...below, area: areaOf(terrain, below) }] : []),
    ...decks.slice(0, 1).map((deck) => ({ height: deck.height, area: deck })),
  ];
  return floors.map(({ area: next, ...floor }) =>
    next?.slope ? { height: whereSlopesMeet(terrain, area, next, middle) } : floor,
  );
}

/** @type {(terrain: Terrain, area: GroundArea, next: GroundArea, point: Point) => number} */
function whereSlopesMeet(terrain, area, next, point) {
  const { low, high, uphill } = next;
  if (low === undefined || high === undefined || uphill === undefined) return (area.height + next.height) / 2;
  return heightAt({ ...next, incline: inclineAlong(terrain, next, directionOf(uphill), low, high) }, point);
}

/**
 * The lowest and highest floors that a ladder or a slope joins.
 * @type {(terrain: Terrain, area: GroundArea) => { bottom: number, top: number }}
 */
function reachOf(terrain, area) {
  const joined = stretchesOf(area, terrain.pixels).flatMap((stretch) => floorsBeyond(terrain, area, stretch));
  const around = groundAround(terrain, area);
  // A ladder at the foot of a cliff does not also lead down a chasm that lies behind it.
  const leadsUp = area.ladder && joined.some(({ height }) => height > around);
  const floors = [
    ...joined.filter(({ height, sunken }) => !(leadsUp && sunken && height < Math.min(around, area.height))),
    ...(area.ladder ? [] : groundWithin(terrain, area)),
  ];
  const heights = [area.height, area.low ?? [], area.high ?? [], floors.map(({ height }) => height)].flat();
  return { bottom: Math.min(...heights), top: Math.max(...heights) };
}

/** @type {(degrees: number) => Point} 0 is north, and 90 east. */
const directionOf = (degrees) => ({ x: Math.sin((degrees * Math.PI) / 180), y: -Math.cos((degrees * Math.PI) / 180) });

/** @type {(terrain: Terrain, area: GroundArea, uphill: Point, low: number, high: number) => Incline} */
function inclineAlong({ space }, area, uphill, low, high) {
  const corners = area.outlines.flatMap(cornersOf).map((corner) => along(uphill, corner));
  const foot = Math.min(...corners);
  // Heights are whole feet on a 5 ft grid, and tenths on a metric one.
  const precision = 10 ** Math.floor(Math.log10(space / 5) + 1e-9);
  return { low, high, uphill, foot, length: Math.max(...corners) - foot || 1, precision };
}

/** @type {(terrain: Terrain, area: GroundArea) => Incline | undefined} */
function inclineOf(terrain, area) {
  const stretches = stretchesOf(area, terrain.pixels);
  if (area.uphill !== undefined) {
    const { incline } = candidateFor(terrain, area, stretches, directionOf(area.uphill)) ?? {};
    return incline?.low === incline?.high ? undefined : incline;
  }
  const rising = directionsOf(area)
    .flatMap((uphill) => [uphill, { x: -uphill.x, y: -uphill.y }])
    .flatMap((uphill) => candidateFor(terrain, { ...area, low: undefined, high: undefined }, stretches, uphill) ?? [])
    .filter(({ incline }) => incline.high - incline.low > tolerance(terrain) && hasRoomForSteps(terrain, incline));
  const isTyped = area.low !== undefined || area.high !== undefined;
  const incline = likeliest(area, isTyped ? rising : rising.filter((each) => fitsItsPlace(terrain, area, each)));
  if (!incline || !(isTyped || isStraightFlight(terrain, area))) return undefined;
  return { ...incline, low: area.low ?? incline.low, high: area.high ?? incline.high };
}

/**
 * Whether an incline suits the ground around the area. Stairs whose foot faces another cliff or a pit are entered from
 * the side, so the floor beyond that end is misleading.
 * @type {(terrain: Terrain, area: GroundArea, candidate: Candidate) => boolean}
 */
function fitsItsPlace(terrain, area, { incline: { low, high }, endsInPit }) {
  const around = groundAround(terrain, area);
  if (isStep(terrain, around - low) || isStep(terrain, around - high)) return true;
  return low <= area.height && area.height <= high && !(endsInPit && low < around && around < high);
}

/** @type {(terrain: Terrain, incline: Incline) => boolean} */
const hasRoomForSteps = (terrain, { low, high, length }) =>
  length >= SHORTEST_FLIGHT * terrain.pixels || isStep(terrain, (high - low) / STEEPEST_RISE);

/**
 * The directions that an area's longest sides face.
 * @type {(area: GroundArea) => Point[]}
 */
function directionsOf(area) {
  const sides = sidesOf(area.outlines)
    .map(({ from, to }) => ({ from, to, length: apart(from, to) }))
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length);
  return sides
    .slice(0, MOST_DIRECTIONS)
    .map(({ from, to, length }) => ({ x: (to.y - from.y) / length, y: (from.x - to.x) / length }));
}

/**
 * The incline that an area would have in one direction.
 * @param {Terrain} terrain
 * @param {GroundArea} area
 * @param {Stretch[]} stretches
 * @param {Point} uphill
 * @returns {Candidate | undefined} Undefined if one of its ends meets no floor.
 */
function candidateFor(terrain, area, stretches, uphill) {
  const { foot, length } = inclineAlong(terrain, area, uphill, 0, 0);
  /** @type {(sign: number, end: number) => Pick<Floor, "height" | "sunken"> | undefined} */
  const floorAtEnd = (sign, end) => {
    const isAtEnd = (/** @type {Stretch} */ { middle, outward }) =>
      sign * along(uphill, outward) > FACING / 2 && Math.abs(along(uphill, middle) - end) <= terrain.pixels / 2;
    // Stairs may lead up to a deck, but a deck at their foot is more likely a roof over the path.
    const floors = stretches
      .filter(isAtEnd)
      .flatMap((each) => floorsBeyond(terrain, area, each).at(sign > 0 ? -1 : 0) ?? []);
    const byHeight = [...Map.groupBy(floors, ({ height }) => height).values()];
    return byHeight.sort((a, b) => b.length - a.length || sign * (b[0].height - a[0].height))[0]?.[0];
  };
  const bottom = floorAtEnd(-1, foot);
  const low = area.low ?? bottom?.height;
  const high = area.high ?? floorAtEnd(1, foot + length)?.height;
  if (low === undefined || high === undefined) return undefined;
  return { incline: inclineAlong(terrain, area, uphill, low, high), endsInPit: !!bottom?.sunken };
}

/**
 * Picks the most likely incline, or undefined if none clearly wins. Stairs along a cliff or beside a pit join different
 * heights in two directions.
 * @param {GroundArea} area
 * @param {Candidate[]} candidates
 */
function likeliest(area, candidates) {
  /** @type {((candidate: Candidate) => boolean)[]} Each narrows the choice, unless it would leave nothing. */
  const preferences = [
    ({ incline }) => (area.low ?? incline.low) === incline.low && (area.high ?? incline.high) === incline.high,
    ({ incline }) => incline.low < area.height && area.height < incline.high,
    ({ endsInPit }) => !endsInPit,
  ];
  const left = preferences.reduce(
    (kept, isPreferred) => (kept.some(isPreferred) ? kept.filter(isPreferred) : kept),
    candidates,
  );
  const [longest, ...rest] = left.map(({ incline }) => incline).sort((a, b) => b.length - a.length);
  const isRival = (/** @type {Incline} */ other) =>
    along(longest.uphill, other.uphill) < FACING && other.length * CLEARLY_LONGER > longest.length;
  return rest.some(isRival) ? undefined : longest;
}
