/** Terrain Height Tools' solid shapes, as ground. The names are from its 0.7.5, commit 0775d7e. */

import { boundsOf, footprintOf } from "../core/ground/outlines.mjs";
import { pointIn } from "../core/ground/relief.mjs";
import { derivedId } from "../core/ids.mjs";
import { isActive } from "./other-modules.mjs";

/** @import { Ground, GroundArea, Point } from "../core/ground/types" */
/** @typedef {{ terrainTypeId: string, height: number, elevation?: number }} Block Its heights are in grid spaces. */
/** @typedef {Block & Pick<GroundArea, "bounds" | "contains" | "outlines" | "size">} Shape */

export const HEIGHT_TOOLS = "terrain-height-tools";

/** @type {(key: string) => unknown} */
function heightToolsSetting(key) {
  const settings = /** @type {{ settings: Map<string, unknown>, get(module: string, key: string): unknown }} */ (
    game.settings
  );
  return settings.settings.has(`${HEIGHT_TOOLS}.${key}`) ? settings.get(HEIGHT_TOOLS, key) : undefined;
}

/** The settings of Terrain Height Tools that affect its ground. */
export const heightToolsSettings = () =>
  isActive(HEIGHT_TOOLS) ? [heightToolsSetting("terrainTypes"), heightToolsSetting("tokenElevationChange")] : [];

/** @type {(scene: Scene) => Partial<Ground>} */
export function heightToolsGround(scene) {
  const [types, movesTokens] = heightToolsSettings();
  if (!Array.isArray(types)) return {};
  const solidTypes = types.filter(({ isSolid = true, usesHeight = true }) => isSolid && usesHeight);
  const names = new Map(solidTypes.map(({ id, name }) => [id, String(name ?? id)]));
  const { grid } = scene;
  // On a grid, Terrain Height Tools rounds heights to whole spaces.
  const inSceneUnits = (/** @type {number} */ spaces) =>
    (grid.isGridless ? spaces : Math.round(spaces)) * grid.distance;
  const imported = { holdsByMiddle: false, movesTokens: !!movesTokens };
  const blocks = shapesOn(scene)
    .filter(({ terrainTypeId, height }) => names.has(terrainTypeId) && height > 0)
    .map(({ terrainTypeId, height: tall, elevation = 0, ...footprint }) => {
      const height = inSceneUnits(elevation + tall);
      const id = derivedId(terrainTypeId, height, ...footprint.outlines[0].slice(0, 4));
      const area = { ...footprint, id, name: names.get(terrainTypeId) ?? "", levels: [], height, imported };
      return { area, bottom: inSceneUnits(elevation) };
    });
  /**
   * Whether a block stands on the ground, directly or on other blocks.
   * @type {(block: typeof blocks[number]) => boolean}
   */
  const isSolid = ({ area, bottom }) =>
    bottom <= 0 ||
    blocks.some(
      (lower) =>
        lower.bottom < bottom &&
        lower.area.height >= bottom &&
        lower.area.size >= area.size &&
        lower.area.contains(pointIn(area)) &&
        isSolid(lower),
    );
  const { solids = [], overheads = [] } = Object.groupBy(blocks, (block) => (isSolid(block) ? "solids" : "overheads"));
  return { solids: solids.map(({ area }) => area), overheads: overheads.map(({ area }) => area) };
}

/** @type {(points: Point[]) => number[]} */
const outlineOf = (points) => points.flatMap(({ x, y }) => [x, y]);

/**
 * Reads a scene's shapes in any of four formats. Terrain Height Tools upgrades a scene's data only when it is edited.
 * @type {(scene: Scene) => Shape[]}
 */
function shapesOn(scene) {
  const stored = Object(scene.flags)[HEIGHT_TOOLS]?.heightData;
  if (Array.isArray(stored))
    return shapesOfCells(
      scene,
      stored.map(({ position, ...block }) => [position.join("|"), [block]]),
    );
  if (stored?.v === 1) return shapesOfCells(scene, Object.entries(stored.data));
  if (stored?.v === 2) return shapesOfCells(scene, stored.data);
  /** @type {(Block & { polygon: Point[], holes?: Point[][] })[]} */
  const shapes = stored?.v === 3 ? stored.data.shapes : [];
  return shapes.map(({ polygon, holes = [], ...block }) => ({
    ...block,
    ...footprintOf(outlineOf(polygon), holes.map(outlineOf)),
  }));
}

/**
 * Merges cells with the same type and heights into shapes. Each cell's key is its row and column.
 * @type {(scene: Scene, cells: [string, Block[]][]) => Shape[]}
 */
function shapesOfCells({ grid }, cells) {
  const filled = grid.isGridless ? [] : cells.flatMap(([key, blocks]) => blocks.map((block) => ({ key, block })));
  const alike = Map.groupBy(filled, ({ block }) => [block.terrainTypeId, block.height, block.elevation ?? 0].join());
  return [...alike.values()].map((group) => {
    const keys = new Set(group.map(({ key }) => key));
    const outlines = [...keys].map((key) => {
      const [i, j] = key.split("|").map(Number);
      return outlineOf(grid.getVertices({ i, j }));
    });
    const contains = (/** @type {Point} */ { x, y }) => {
      const { i, j } = grid.getOffset({ x, y });
      return keys.has(`${i}|${j}`);
    };
    const size = keys.size * footprintOf(outlines[0]).size;
    return { ...group[0].block, bounds: boundsOf(outlines.flat()), outlines, size, contains };
  });
}
