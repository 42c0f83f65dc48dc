/** Terrain Mapper's plateaus and ramps, as ground. The names are from caewok/fvtt-terrain-mapper 0.5.2. */

import { footprintOf } from "../core/ground/outlines.mjs";
import { groundBehaviorOf } from "./ground-behavior.mjs";
import { isActive } from "./other-modules.mjs";
import { groundArea } from "./region-areas.mjs";
import { mapOf } from "./scene-setup.mjs";
import { isHidden } from "./versions.mjs";

/** @import { Ground, GroundArea, Imported } from "../core/ground/types" */

export const TERRAIN_MAPPER = "terrainmapper";

/** @type {(document: { flags: object }) => Record<string, unknown>} */
const flagsOn = ({ flags }) => Object(Object(flags)[TERRAIN_MAPPER]);

/**
 * Whether a region is a plateau, a ramp or a hill. Only Terrain Mapper's releases for v14 have hills.
 * @param {RegionDocument} region
 */
const isRaised = (region) => ["plateau", "ramp", "hill"].includes(String(flagsOn(region).elevationAlgorithm));

/** @param {Scene} scene */
export const hasMapperTiles = (scene) =>
  isActive(TERRAIN_MAPPER) && scene.tiles.some((tile) => !!flagsOn(tile).isFloor);

/**
 * Whether Terrain Mapper sets walking tokens' elevation on a scene. It does unless the GM has switched that off.
 * @param {Scene} scene
 */
export const mapperMovesTokens = (scene) => isActive(TERRAIN_MAPPER) && !!(flagsOn(scene).constrainElevation ?? true);

let movesUnderWay = 0;

/**
 * Makes a `displace` move that Terrain Mapper must leave alone. That module counts the action as a walk, and would set
 * a parachutist, or a token in one of our pits, on its own ground. It leaves an unlisted action alone.
 * @param {() => Promise<unknown>} move
 */
export async function bypassingMapper(move) {
  const isConfigured = TERRAIN_MAPPER in CONFIG;
  const walkActions = isConfigured && foundry.utils.getProperty(CONFIG, `${TERRAIN_MAPPER}.terrainWalkActions`);
  if (!(walkActions instanceof Set) || !(walkActions.delete("displace") || movesUnderWay)) return move();
  movesUnderWay += 1;
  try {
    return await move();
  } finally {
    movesUnderWay -= 1;
    if (!movesUnderWay) walkActions.add("displace");
  }
}

/**
 * Reads Terrain Mapper's ground. Skips regions that also have our ground behaviour.
 * @type {(scene: Scene) => Partial<Ground>}
 */
export function mapperGround(scene) {
  if (!isActive(TERRAIN_MAPPER)) return {};
  const base = Number(flagsOn(scene).backgroundElevation) || 0;
  const imported = { holdsByMiddle: true, movesTokens: mapperMovesTokens(scene) };
  const regions = scene.regions.filter((region) => isRaised(region) && !isHidden(region) && !groundBehaviorOf(region));
  const floats = (/** @type {RegionDocument} */ { elevation }) => (elevation.bottom ?? -Infinity) > base;
  const areasOf = (/** @type {RegionDocument} */ region) => ({ ...areaOf(region), imported });
  const solids = regions.filter((region) => !floats(region)).map(areasOf);
  const overheads = regions.filter(floats).map(areasOf);
  // Ramps also count as stairs, because Terrain Mapper sets the elevation of tokens on them.
  const stairs = [...solids, ...overheads]
    .filter(({ slope }) => slope)
    .map((ramp) => ({ ...ramp, size: 0, bottom: -Infinity, top: Infinity, actions: [] }));
  const floor = base && regions.length ? [sceneFloor(scene, base, imported)] : [];
  return { solids: [...solids.filter(({ height }) => height >= base), ...floor], overheads, stairs };
}

/** @type {(region: RegionDocument) => GroundArea} */
function areaOf(region) {
  const { elevationAlgorithm, plateauElevation, rampFloor, rampDirection, splitPolygons } = flagsOn(region);
  const high = Number(plateauElevation) || 0;
  const area = groundArea(region, high);
  if (elevationAlgorithm === "plateau") return area;
  // Terrain Mapper's direction 0 rises to the south. A hill, or several ramps in one region, has no single direction.
  const isStraight = elevationAlgorithm === "ramp" && !(splitPolygons && area.outlines.length > 1);
  const uphill = isStraight ? ((Number(rampDirection) || 0) + 180) % 360 : undefined;
  return { ...area, slope: true, low: Number(rampFloor) || 0, high, uphill };
}

/** @type {(scene: Scene, height: number, imported: Imported) => GroundArea} */
function sceneFloor(scene, height, imported) {
  const { x, y, width, height: length } = mapOf(scene);
  const outline = [x, y, x + width, y, x + width, y + length, x, y + length];
  return { ...footprintOf(outline), id: TERRAIN_MAPPER, name: scene.name, levels: [], height, imported };
}
