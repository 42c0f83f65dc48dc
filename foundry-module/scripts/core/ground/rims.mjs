/** Finds the walls that form the rim of a ledge or a pit, leaving out those of houses and trees that stand there. */

import { Cells } from "./cells.mjs";
import { boundsOfLines, clustersOf, cornerKey, isTree, linesByEnd } from "./clusters.mjs";
import { distanceBetween } from "./contact.mjs";
import { inBounds } from "./ground.mjs";
import { apart, boxAround, nearestOn, pointOn } from "./outlines.mjs";

/** @import { Box, Line, Point } from "./types" */
/** @typedef {Line & { id: string, isDoor: boolean, isSeeThrough: boolean }} DrawnWall */
/** @typedef {{ wall: DrawnWall, parts: Line[] }} RimWall `parts` are the wall's sections along the edge. */

/** In spaces. A wall this near to an edge stands between the middles of the spaces on each side. */
const NEAR = 0.55;
const PROBES_PER_SPACE = 4;
/** A cosine: lines within about 40 degrees of each other run the same way. */
const SAME_WAY = 0.75;
/** In spaces. */
const WIDEST_HOUSE = 30;

/** @param {Line[]} lines */
const lengthOf = (lines) => lines.reduce((sum, { from, to }) => sum + apart(from, to), 0);

/**
 * The walls that run along an area's edges.
 * @param {DrawnWall[]} walls All the walls on the area's level.
 * @param {Line[]} edges
 * @param {{ map: Box, pixels: number }} scene
 * @returns {RimWall[]}
 */
export function rimAlong(walls, edges, { map, pixels }) {
  const inner = edges.filter((edge) => !isOnBorder(edge, map, pixels));
  if (!inner.length) return [];
  const bounds = boundsOfLines(inner);
  const near = walls.filter((wall) => distanceBetween(boxAround(wall), bounds) < WIDEST_HOUSE * pixels);
  const cells = new Cells(inner, (edge) => boxAround(edge, NEAR * pixels));
  const houses = houseBoxes(near, bounds, pixels);
  const along = near.flatMap((wall) => {
    const parts = wall.isDoor || isOnBorder(wall, map, pixels) ? [] : partsAlong(wall, cells, houses, pixels);
    return parts.length ? { wall, parts } : [];
  });
  const others = wallsOfHousesAndTrees(
    near,
    along.map(({ wall }) => wall),
    bounds,
    pixels,
  );
  const rim = along.filter(({ wall }) => !others.has(wall));
  // If some rim walls are see-through, the map draws its cliffs that way. The opaque walls are then mountains or ruins.
  const seeThrough = rim.filter(({ wall }) => wall.isSeeThrough);
  return seeThrough.length ? seeThrough : rim;
}

/** @type {(line: Line, map: Box, pixels: number) => boolean} */
function isOnBorder(line, { x, y, width, height }, pixels) {
  const inner = boxAround({ from: { x, y }, to: { x: x + width, y: y + height } }, -pixels / PROBES_PER_SPACE);
  return distanceBetween(boxAround(line), inner) > 0;
}

/**
 * Whether a ring of walls is small enough to be a room in the area. A front door also borders the area's own ring.
 * @type {(lines: Line[], area: Box) => boolean}
 */
function isRoomIn(lines, area) {
  const { width, height } = boundsOfLines(lines);
  return 2 * width * height < area.width * area.height;
}

/**
 * The bounding boxes of houses. A cliff's wall may run through a house, or be the house's back wall.
 * @type {(walls: DrawnWall[], area: Box, pixels: number) => Cells<Box>}
 */
function houseBoxes(walls, area, pixels) {
  const wallsAt = linesByEnd(walls.filter(({ isDoor, isSeeThrough }) => isDoor || !isSeeThrough));
  const doors = walls.filter(({ isDoor }) => isDoor);
  const boxes = clustersOf(doors, ({ from, to }) => [...wallsAt(from), ...wallsAt(to)])
    .filter((house) => isRoomIn(house, area))
    .map(boundsOfLines)
    .map(({ x, y, width, height }) =>
      boxAround({ from: { x, y }, to: { x: x + width, y: y + height } }, pixels / PROBES_PER_SPACE),
    );
  return new Cells(boxes, (box) => box);
}

/**
 * The sections of a wall that run along an edge and are outside houses.
 * @type {(wall: Line, edges: Cells<Line>, houses: Cells<Box>, pixels: number) => Line[]}
 */
function partsAlong(wall, edges, houses, pixels) {
  const length = apart(wall.from, wall.to);
  const runsWith = (/** @type {Line} */ { from, to }) =>
    Math.abs((to.x - from.x) * (wall.to.x - wall.from.x) + (to.y - from.y) * (wall.to.y - wall.from.y)) >
    SAME_WAY * length * apart(from, to);
  const edgeAt = (/** @type {Point} */ point) =>
    edges.at(point).find((edge) => runsWith(edge) && apart(point, nearestOn(edge, point)) <= NEAR * pixels);
  const count = Math.ceil((length / pixels) * PROBES_PER_SPACE);
  /** @type {Point[][]} The points that are at the edge, with a new run after each house. */
  const runs = [[]];
  for (let index = 0; index < count; index++) {
    const point = pointOn(wall, (index + 0.5) / count);
    const edge = edgeAt(point);
    if (edge && houses.at(point).some((bounds) => inBounds({ bounds }, point))) runs.push([]);
    else if (edge) runs[runs.length - 1].push(nearestOn(wall, nearestOn(edge, point)));
  }
  /** @type {(end: Point, reached: Point) => Point} */
  const endOfPart = (end, reached) => (apart(end, reached) > pixels ? reached : end);
  return runs.flatMap((run, index) => {
    const [first] = run;
    const last = run[run.length - 1];
    // Skip short runs: a wall that begins where the edge ends is also near the edge for a few probes.
    const shortest = runs.length > 1 ? NEAR * pixels : Math.min(length / 2, NEAR * pixels);
    if (!first || apart(first, last) + length / count < shortest) return [];
    return {
      from: index ? first : endOfPart(wall.from, first),
      to: index < runs.length - 1 ? last : endOfPart(wall.to, last),
    };
  });
}

/**
 * The walls that belong to houses and trees, and so are not part of the rim.
 * @param {DrawnWall[]} walls
 * @param {DrawnWall[]} suspects Only the clusters that contain these walls are examined.
 * @param {Box} bounds The area's bounds, so that a small pit's own walls are not taken for a tree.
 * @param {number} pixels
 */
function wallsOfHousesAndTrees(walls, suspects, bounds, pixels) {
  const wallsAt = linesByEnd(walls);
  const isOtherTree = (/** @type {DrawnWall[]} */ cluster) => {
    const { width, height } = boundsOfLines(cluster);
    const isArea = bounds.width < width + pixels && bounds.height < height + pixels;
    return !isArea && isTree(cluster, wallsAt, pixels);
  };
  const roomsOf = (/** @type {DrawnWall} */ door) => {
    const way = wayBetween(door.from, door.to, (point) => wallsAt(point).filter((wall) => wall !== door));
    if (!way) return undefined;
    const room = [door, ...way];
    const othersAt = (/** @type {Point} */ point) => wallsAt(point).filter((wall) => !room.includes(wall));
    const corners = new Map(room.flatMap(({ from, to }) => [from, to]).map((corner) => [cornerKey(corner), corner]));
    const forks = [...corners.values()].filter((corner) => othersAt(corner).length);
    const beside = forks.flatMap((start, index) =>
      forks.slice(index + 1).map((end) => wayBetween(start, end, othersAt) ?? []),
    );
    return [room, ...beside.filter((ring) => ring.length && isRoomIn(ring, bounds))];
  };
  const housesIn = (/** @type {DrawnWall[]} */ cluster) =>
    cluster
      .filter(({ isDoor }) => isDoor)
      .flatMap((door) => roomsOf(door) ?? [cluster.filter(({ isSeeThrough }) => !isSeeThrough)])
      .filter((room) => lengthOf(room.filter(({ isSeeThrough }) => isSeeThrough)) < lengthOf(room) / 2);
  const clusters = clustersOf(suspects, ({ from, to }) => [...wallsAt(from), ...wallsAt(to)]);
  return new Set(clusters.flatMap((cluster) => (isOtherTree(cluster) ? cluster : housesIn(cluster).flat())));
}

/**
 * The fewest walls that join two corners.
 * @type {(start: Point, end: Point, wallsAt: (point: Point) => DrawnWall[]) => DrawnWall[] | undefined}
 */
function wayBetween(start, end, wallsAt) {
  const ways = new Map([[cornerKey(start), { point: start, walls: /** @type {DrawnWall[]} */ ([]) }]]);
  for (const [key, { point, walls }] of ways) {
    if (key === cornerKey(end)) return walls;
    for (const wall of wallsAt(point)) {
      const next = cornerKey(wall.from) === key ? wall.to : wall.from;
      if (!ways.has(cornerKey(next))) ways.set(cornerKey(next), { point: next, walls: [...walls, wall] });
    }
  }
  return undefined;
}
