/** Opens the walls along a rim to movement, and closes them again. The region keeps a record of what was changed. */

import { isSame } from "../core/equality.mjs";
import { apart } from "../core/ground/outlines.mjs";
import { rimAlong } from "../core/ground/rims.mjs";
import { randomId } from "../core/ids.mjs";
import { flagsOf, parseStored } from "./flags.mjs";
import { hasWallHeights, wallHeightOf } from "./other-modules.mjs";
import { terrainOf } from "./terrain.mjs";
import { idOf } from "./tokens.mjs";
import { levelIdsOf } from "./versions.mjs";

/** @import { DrawnWall, RimWall } from "../core/ground/rims.mjs" */
/** @import { Line } from "../core/ground/types" */

/**
 * A wall that is not all rim is cut down to `part`, and new walls take the place of the `rest`.
 * @typedef {{ id: string, c: number[], move: number }} Piece
 * @typedef {{ id: string, move: number, whole: number[], part: number[], rest: Piece[] }} OpenedWall
 * @typedef {{ region: string, walls: OpenedWall[], cards: string[] }} RimRecord
 */

/** The region flag that holds a RimRecord. */
export const RIM = "rim";
// The constants for these have different names in v13 and v14.
const NONE = 0;
const LIMITED = 10;
/** In pixels. Walls end on whole pixels, so a shorter piece might have no length. */
const SHORTEST_PIECE = 2;

/**
 * A region's record of opened walls. A pasted region carries the original's record, which is ignored.
 * @type {(region: RegionDocument) => RimRecord}
 */
export function rimRecordOf(region) {
  const stored = /** @type {RimRecord | undefined} */ (parseStored(flagsOf(region)[RIM]));
  return stored?.region === region.id ? stored : { region: idOf(region), walls: [], cards: [] };
}

/**
 * The walls on some levels, including walls that block nothing. An empty `levels` means every level.
 * @type {(scene: Scene, levels: string[]) => DrawnWall[]}
 */
export function drawnWalls(scene, levels) {
  const isOnLevel = (/** @type {string[]} */ own) =>
    !own.length || !levels.length || own.some((id) => levels.includes(id));
  return scene.walls
    .filter((wall) => isOnLevel(levelIdsOf(wall)))
    .map((wall) => ({
      id: idOf(wall),
      from: { x: wall.c[0], y: wall.c[1] },
      to: { x: wall.c[2], y: wall.c[3] },
      isDoor: !!wall.door,
      isSeeThrough: wall.sight === NONE || wall.sight === LIMITED,
    }));
}

/**
 * The rim walls along some edges, whether open or closed. Leaves out walls that a lower storey needs.
 * @type {(scene: Scene, levels: string[], edges: Line[]) => RimWall[]}
 */
export function rimOf(scene, levels, edges) {
  const terrain = terrainOf(scene);
  const bottoms = terrain.levels.flatMap(({ id, bottom }) => (id && levels.includes(id) ? bottom : []));
  const lower = terrain.levels.filter(({ bottom }) => bottoms.length && bottom < Math.min(...bottoms));
  const isNeededBelow = (/** @type {WallDocument} */ wall) =>
    (hasWallHeights(scene) && wallHeightOf(wall).top <= 0) ||
    lower.some(({ id }) => id && levelIdsOf(wall).includes(id));
  const rim = rimAlong(drawnWalls(scene, levels), edges, terrain);
  return rim.filter(({ wall }) => !isNeededBelow(Object(scene.walls.get(wall.id))));
}

/** @type {(scene: Scene, rim: RimWall[]) => RimWall[]} */
export const blocking = (scene, rim) => rim.filter(({ wall }) => !!scene.walls.get(wall.id)?.move);

/** @param {Line} line */
const coordinatesOf = ({ from, to }) => [from.x, from.y, to.x, to.y].map(Math.round);

/**
 * Plans the changes to walls that open a rim. A wall that a neighbouring region has opened is listed too, so that the
 * wall stays open while either region exists.
 * @type {(scene: Scene, rim: RimWall[]) => OpenedWall[]}
 */
export function planOpening(scene, rim) {
  const recorded = scene.regions.contents.flatMap((each) => rimRecordOf(each).walls);
  const byNeighbours = new Map(recorded.flatMap((each) => openIdsOf(each).map((id) => [id, each])));
  const opened = rim.flatMap(({ wall, parts }) => {
    const move = scene.walls.get(wall.id)?.move;
    if (!move) return byNeighbours.get(wall.id) ?? [];
    const corners = [wall.from, ...parts.flatMap(({ from, to }) => [from, to]), wall.to];
    const rest = corners.slice(1).flatMap((to, index) => {
      const from = corners[index];
      const isPart = index % 2 === 1;
      if (index === 1 || apart(from, to) < SHORTEST_PIECE) return [];
      return { id: randomId(), c: coordinatesOf({ from, to }), move: isPart ? NONE : move };
    });
    return { id: wall.id, move, whole: coordinatesOf(wall), part: coordinatesOf(parts[0]), rest };
  });
  return [...new Set(opened)];
}

/** @param {OpenedWall} opened */
const openIdsOf = ({ id, rest }) => [id, ...rest.filter(({ move }) => move === NONE).map(({ id }) => id)];

/**
 * Opens walls to movement, and returns how many of them had blocked it.
 * @type {(scene: Scene, opened: OpenedWall[]) => Promise<number>}
 */
export async function openWalls(scene, opened) {
  const due = opened.filter(({ id }) => scene.walls.get(id)?.move);
  const added = due.flatMap(({ id, rest }) =>
    rest
      .filter((each) => !scene.walls.has(each.id))
      .map((each) => ({ ...scene.walls.get(id)?.toObject(), _id: each.id, c: each.c, move: each.move })),
  );
  if (added.length) await scene.createEmbeddedDocuments("Wall", Object(added), { keepId: true });
  const changes = due.map(({ id, part, rest }) => ({ _id: id, move: NONE, ...(rest.length ? { c: part } : {}) }));
  if (changes.length) await scene.updateEmbeddedDocuments("Wall", Object(changes));
  return due.length;
}

/**
 * Closes the walls that were opened for a region, unless another region needs them or the GM has changed them since.
 * @type {(scene: Scene, region: RegionDocument) => Promise<void>}
 */
export async function closeWalls(scene, region) {
  const others = scene.regions.filter(({ id }) => id !== region.id);
  const needed = new Set(others.flatMap((other) => rimRecordOf(other).walls.map(({ id }) => id)));
  const due = rimRecordOf(region).walls.filter(({ id }) => !needed.has(id) && scene.walls.get(id)?.move === NONE);
  /** @type {(id: string, c: number[]) => boolean} */
  const liesAt = (id, c) => isSame([...(scene.walls.get(id)?.c ?? [])], c);
  const isAsCut = (/** @type {Piece} */ { id, c, move }) => liesAt(id, c) && scene.walls.get(id)?.move === move;
  const rejoined = due.filter(({ id, part, rest }) => rest.length && liesAt(id, part) && rest.every(isAsCut));
  const changes = due.flatMap((each) =>
    rejoined.includes(each)
      ? [{ _id: each.id, move: each.move, c: each.whole }]
      : openIdsOf(each)
          .filter((id) => scene.walls.get(id)?.move === NONE)
          .map((_id) => ({ _id, move: each.move })),
  );
  if (changes.length) await scene.updateEmbeddedDocuments("Wall", Object(changes));
  const spare = rejoined.flatMap(({ rest }) => rest.map(({ id }) => id));
  if (spare.length) await scene.deleteEmbeddedDocuments("Wall", spare);
}
