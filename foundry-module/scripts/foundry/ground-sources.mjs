/** The sources of ground. Each source reads a scene and returns its part of the ground. */

import { SURFACES } from "../core/ground/ground.mjs";
import { boundsOf, signedArea } from "../core/ground/outlines.mjs";
import { GROUND_TYPE, HAZARD_TYPE } from "../core/ids.mjs";
import { GroundBehavior } from "./ground-behavior.mjs";
import { heightToolsGround } from "./height-tools.mjs";
import { hasWallHeights, isStairsBehavior, stairsBoxes, wallHeightOf } from "./other-modules.mjs";
import { areaOf, groundArea } from "./region-areas.mjs";
import { mapperGround } from "./terrain-mapper.mjs";
import { actionsServedBy, isHidden, levelIdsOf, levelsOf, surfaceOf } from "./versions.mjs";

/** @import { Ground, Level, Stairs, Wall } from "../core/ground/types" */

/** @typedef {ReturnType<typeof allBehaviors>} Behaviors */

/** @type {((scene: Scene, behaviors: Behaviors) => Partial<Ground>)[]} */
export const GROUND_SOURCES = [ourRegions, levelsAndSurfaces, stairs, mapperGround, heightToolsGround];

// The constants for these have different names in v13 and v14.
const OPEN_DOOR = 1;
const FROM_THE_LEFT = 1;

/** @param {Scene} scene */
export function activeBehaviors(scene) {
  return allBehaviors(scene).filter(({ region, behavior }) => !isHidden(region) && !behavior.disabled);
}

/**
 * All of a scene's region behaviours, including those that are switched off.
 * @param {Scene} scene
 */
export const allBehaviors = (scene) =>
  scene.regions.contents.flatMap((region) => region.behaviors.map((behavior) => ({ region, behavior })));

/** @type {(scene: Scene, behaviors: Behaviors) => Partial<Ground>} */
function ourRegions(_scene, behaviors) {
  /** @type {Pick<Ground, "solids" | "overheads">} */
  const ground = { solids: [], overheads: [] };
  for (const { region, behavior } of behaviors) {
    if (!(behavior.system instanceof GroundBehavior)) continue;
    const { height, depth, slope, overhead, surface, extra, eachRound, saveDc, climbDc, hidden } = behavior.system;
    const { low, high, uphill, ladder } = behavior.system;
    const shape = { slope, ladder, low: low ?? undefined, high: high ?? undefined, uphill: uphill ?? undefined };
    const area = { ...groundArea(region, height), surface: SURFACES.find((name) => name === surface), ...shape };
    const trap = {
      extra: extra.trim() || undefined,
      eachRound: eachRound.trim() || undefined,
      saveDc: saveDc ?? undefined,
      climbDc: climbDc ?? undefined,
      hidden: hidden || undefined,
    };
    ground[overhead ? "overheads" : "solids"].push({ ...area, ...trap, depth: depth ?? undefined, bridge: overhead });
  }
  return ground;
}

/**
 * Reads v14's levels and surfaces. Surfaces come from their regions, since Scene#getSurfaces has been stale for scenes
 * that nobody is viewing.
 * @param {Scene} scene
 * @param {Behaviors} behaviors
 */
function levelsAndSurfaces(scene, behaviors) {
  /** @type {Omit<Ground, "solids" | "stairs">} */
  const ground = { overheads: [], heightless: [], levels: [] };
  /** @type {{ height: number, levels: string[], isCeiling: boolean }[]} */
  const surfaces = [];
  for (const { region, behavior } of behaviors) {
    const surface = surfaceOf(behavior);
    if (!surface?.move) continue;
    const range = rangeOf(region);
    const ends = surface.placement === "both" ? [range.bottom, range.top] : [range[surface.placement]];
    const heights = [...new Set(ends.filter(Number.isFinite))];
    if (!heights.length) ground.heightless.push(region.name);
    ground.overheads.push(...heights.map((height) => groundArea(region, height)));
    const isTop = (/** @type {number} */ height) => surface.placement !== "bottom" && height === range.top;
    surfaces.push(...heights.map((height) => ({ height, levels: levelIdsOf(region), isCeiling: isTop(height) })));
  }
  ground.levels = levelsOf(scene).map(({ id, name, elevation }) => {
    const base = Number.isFinite(elevation.base) ? elevation.base : 0;
    // The ceiling of a room below lies at this level's base too, and says nothing of where this level's floor ends.
    const atBase = surfaces.filter(({ height }) => Math.abs(height - base) < 1e-6);
    const hasSurface = atBase.some(({ levels, isCeiling }) => (levels.length ? levels.includes(id) : !isCeiling));
    return {
      id,
      name,
      bottom: elevation.bottom ?? -Infinity,
      top: elevation.top ?? Infinity,
      base: hasSurface ? null : base,
      mayHaveOutline: !hasSurface && atBase.some(({ isCeiling }) => !isCeiling),
    };
  });
  return ground;
}

/** @param {RegionDocument} region */
const rangeOf = ({ elevation }) => ({ bottom: elevation.bottom ?? -Infinity, top: elevation.top ?? Infinity });

/**
 * Reads a scene's stairs. Each shape of a region is a separate staircase, since one region may hold all of a map's
 * stairs.
 * @param {Scene} scene
 * @param {Behaviors} behaviors
 * @returns {{ stairs: Stairs[] }}
 */
function stairs(scene, behaviors) {
  const regions = behaviors.flatMap(({ region, behavior }) => {
    const type = String(behavior.type);
    if (type === GROUND_TYPE || type === HAZARD_TYPE) return [];
    if (type !== "changeLevel" && type !== "teleportToken" && !isStairsBehavior(behavior, scene)) return [];
    const shared = { ...areaOf(region), ...rangeOf(region), actions: actionsServedBy(behavior) };
    return region.polygons.map(({ points }) => ({
      ...shared,
      bounds: boundsOf(points),
      size: Math.abs(signedArea(points)),
    }));
  });
  const plain = { id: "", name: "", actions: [], contains: () => true };
  const boxes = stairsBoxes(scene).map((box) => ({ ...plain, ...box, size: box.bounds.width * box.bounds.height }));
  return { stairs: [...regions, ...boxes] };
}

/**
 * A scene's walls that block movement. Reads the documents, since Foundry's collision tests know only the viewed scene.
 * @param {Scene} scene
 * @returns {Wall[]}
 */
export function wallsOf(scene) {
  const hasHeights = hasWallHeights(scene);
  return scene.walls
    .filter(({ move }) => !!move)
    .map((wall) => ({
      a: { x: wall.c[0], y: wall.c[1] },
      b: { x: wall.c[2], y: wall.c[3] },
      onlyFrom: !wall.dir ? undefined : wall.dir === FROM_THE_LEFT ? "left" : "right",
      isDoor: !!wall.door,
      isOpen: wall.ds === OPEN_DOOR,
      levels: levelIdsOf(wall),
      ...(hasHeights ? wallHeightOf(wall) : { bottom: -Infinity, top: Infinity }),
    }));
}

/** @type {Level} A v13 scene is one level, with its base at 0. */
export const ONLY_LEVEL = { id: undefined, name: "", bottom: -Infinity, top: Infinity, base: 0 };
