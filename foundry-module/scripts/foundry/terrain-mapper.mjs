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

/** @param {RegionDocument} region Its releases for v14 also have hills. */
const isRaised = (region) => ["plateau", "ramp", "hill"].includes(String(flagsOn(region).elevationAlgorithm));

/** @param {Scene} scene */
export const hasMapperTiles = (scene) =>
  isActive(TERRAIN_MAPPER) && scene.tiles.some((tile) => !!flagsOn(tile).isFloor);

/** @param {Scene} scene Whether it sets each walker on its own ground, which it does unless the GM has switched that off. */
export const mapperMovesTokens = (scene) => isActive(TERRAIN_MAPPER) && !!(flagsOn(scene).constrainElevation ?? true);

/** @type {(scene: Scene) => Partial<Ground>} A region that the GM has marked as our ground is left to that. */
export function mapperGround(scene) {
  if (!isActive(TERRAIN_MAPPER)) return {};
  const base = Number(flagsOn(scene).backgroundElevation) || 0;
  const imported = { holdsByMiddle: true, movesTokens: mapperMovesTokens(scene) };
  const regions = scene.regions.filter((region) => isRaised(region) && !isHidden(region) && !groundBehaviorOf(region));
  const floats = (/** @type {RegionDocument} */ { elevation }) => (elevation.bottom ?? -Infinity) > base;
  const areasOf = (/** @type {RegionDocument} */ region) => ({ ...areaOf(region), imported });
  const solids = regions.filter((region) => !floats(region)).map(areasOf);
  const overheads = regions.filter(floats).map(areasOf);
  // Its ramps are also stairs to us, since it gives their tokens heights of its own.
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
  // Its direction 0 rises to the south. A hill, or several ramps in one region, has no one direction.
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
