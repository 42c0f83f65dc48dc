/** Finds the problems that Check scene lists. */

import { isBuilding } from "../../core/ground/buildings.mjs";
import { flawOf, hasBank, isTooSmall } from "../../core/ground/flaws.mjs";
import { importedGroundOf } from "../../core/ground/ground.mjs";
import { findLedges } from "../../core/ground/survey.mjs";
import { isBusy } from "../../core/ledger/timeline.mjs";
import { groundOf } from "../../foundry/ground-regions.mjs";
import { hasLevelsFloors } from "../../foundry/other-modules.mjs";
import { groundArea } from "../../foundry/region-areas.mjs";
import { blocking, rimOf } from "../../foundry/rim-walls.mjs";
import { isAutomatic, scaleOf } from "../../foundry/scene-setup.mjs";
import { timelineOf } from "../../foundry/stored.mjs";
import { footingOf, terrainOf } from "../../foundry/terrain.mjs";
import { hasMapperTiles, mapperMovesTokens } from "../../foundry/terrain-mapper.mjs";
import { isHidden } from "../../foundry/versions.mjs";
import { t } from "../../foundry/words.mjs";
import { problemWithDamage } from "./kind-rows.mjs";

/** @import { RimWall } from "../../core/ground/rims.mjs" */
/** @import { Ledge } from "../../core/ground/survey.mjs" */
/** @import { Point, Terrain } from "../../core/ground/types" */
/** @import { Services } from "../../services" */
/** @typedef {{ id?: string | null | undefined, name: string, rim?: RimWall[] }} Subject A region, a token or a level. */
/** @typedef {keyof ReturnType<typeof groundProblems> | keyof ReturnType<typeof otherProblems> | "unreadable"} Code */
/** @typedef {{ code: Code, text: string, subjects: Subject[] }} Finding */

/** The share of an edge that must be walled for ground to count as walled off: with see-through walls, and with any. */
const WALLED_OFF = { seeThrough: 0.5, any: 0.85 };

/** @type {WeakMap<Scene, { terrain: Terrain, ledges: Ledge[], problems: ReturnType<typeof groundProblems> }>} */
const surveys = new WeakMap();

/**
 * A scene's ledges and ground problems. Cached until the ground or a wall changes, as this is slow on a large map.
 * @param {Scene} scene
 */
export function surveyOf(scene) {
  const terrain = terrainOf(scene);
  const known = surveys.get(scene);
  if (known?.terrain.solids === terrain.solids && known.terrain.walls === terrain.walls) return known;
  const ledges = findLedges(terrain, middleOfSpaceOn(scene));
  const survey = { terrain, ledges, problems: groundProblems(scene, terrain, ledges) };
  surveys.set(scene, survey);
  return survey;
}

/** @type {(scene: Scene) => (point: Point) => Point} */
const middleOfSpaceOn =
  ({ grid }) =>
  (point) =>
    grid.isGridless ? point : grid.getCenterPoint(grid.getOffset(point));

/**
 * All findings except those of `damageFindingsOf`, which must ask the rules.
 * @type {(services: Services, scene: Scene) => Finding[]}
 */
export function findingsOf(services, scene) {
  const { off, ...others } = otherProblems(services, scene);
  const found = { off, ...surveyOf(scene).problems, ...others };
  return /** @type {(keyof typeof found)[]} */ (Object.keys(found)).flatMap((code) =>
    findingOf(scene, code, found[code]),
  );
}

/** @type {(services: Services, scene: Scene) => Promise<Finding[]>} */
export async function damageFindingsOf(services, scene) {
  const typed = scene.regions.contents.flatMap((region) => {
    const { extra = "", eachRound = "" } = groundOf(region)?.system ?? {};
    return [extra, eachRound].filter((text) => text.trim()).map((text) => ({ region, text }));
  });
  const asked = [...Map.groupBy(typed, ({ text }) => text)].map(async ([text, uses]) =>
    (await problemWithDamage(services, scene, text)) ? uses.map(({ region }) => region) : [],
  );
  return findingOf(scene, "unreadable", (await Promise.all(asked)).flat());
}

/** @type {(scene: Scene, code: Code, which: boolean | Subject[]) => Finding[]} */
function findingOf(scene, code, which) {
  const subjects = Array.isArray(which) ? [...new Set(which)] : [];
  if (which !== true && !subjects.length) return [];
  const names = [...new Set(subjects.map(({ name }) => name))];
  const separator = names.some((name) => name.includes(",")) ? "; " : ", ";
  return [{ code, subjects, text: t(`Finding.${code}`, { names: names.join(separator), unit: scene.grid.units }) }];
}

/**
 * @param {Scene} scene
 * @param {Terrain} terrain
 * @param {Ledge[]} ledges
 */
function groundProblems(scene, terrain, ledges) {
  const drawn = [...terrain.solids, ...terrain.overheads].flatMap((area) => {
    const ground = area.imported ? undefined : groundOf(scene.regions.get(area.id));
    return ground ? { area, ...ground } : [];
  });
  const areasOf = (/** @type {(each: typeof drawn[number]) => unknown} */ test) =>
    drawn.filter(test).map(({ area }) => area);
  const flaws = new Map(
    drawn.map(({ area, kind, picked }) => {
      // Ground that was not made with Draw ground does not say whether it is a roof or a bridge.
      const looksLikeBridge = () =>
        hasBank(terrain, area) && !terrain.walls.doorstepsOf(area, terrain.pixels / 2).length;
      const isBridge = kind === "bridge" && !!area.bridge && (picked === "bridge" || looksLikeBridge());
      return [area, flawOf(terrain, area, { middleOfSpace: middleOfSpaceOn(scene), isBridge })];
    }),
  );
  const withFlaw = (/** @type {ReturnType<typeof flawOf>} */ flaw) => areasOf(({ area }) => flaws.get(area) === flaw);
  const trapdoors = scene.regions
    .filter((region) => (groundOf(region)?.relief ?? 0) < 0 && !drawn.some(({ area }) => area.id === region.id))
    .map((region) => groundArea(region, 0));
  const hasOtherUse = trapdoors.length > 0 || areasOf(({ area }) => area.slope || area.eachRound).length > 0;
  const lowest = Math.min(...terrain.levels.map(({ bottom }) => bottom));
  const building = terrain.solids.filter((solid) => !solid.imported && isBuilding(terrain, solid));
  return {
    noLedges: !ledges.length && !hasOtherUse,
    walledOff: walledOff(
      scene,
      ledges.filter(({ area }) => terrain.solids.includes(area) && !building.includes(area) && !area.slope),
    ),
    heightless: terrain.heightless.map((name) => ({ name })),
    noOutline: terrain.levels.filter(({ base, bottom }) => base !== null && base > 0 && bottom > lowest),
    noEffect: withFlaw("noEffect"),
    tooSmall: [
      ...withFlaw("tooSmall"),
      ...trapdoors.filter((area) => isTooSmall(terrain, area, middleOfSpaceOn(scene))),
    ],
    covered: withFlaw("covered"),
    buried: withFlaw("buried"),
    adrift: withFlaw("adrift"),
    endsInAir: withFlaw("endsInAir"),
    leadsNowhere: withFlaw("leadsNowhere"),
    walledWay: withFlaw("walledWay"),
    notAPit: areasOf(({ area, relief }) => area.hidden && (relief >= 0 || area.bridge)),
    regionHidden: scene.regions.filter(isHiddenByMistake),
    bottomless: ledges.filter(({ drop, isWalled }) => drop === null && !isWalled).map(({ area }) => area),
    building,
    endlessSlope: areasOf(({ area }) => area.reach && !area.ladder),
  };
}

/**
 * Whether a ground region is probably hidden by mistake. A plain pit with a hidden region is a trapdoor, so it is not.
 * @param {RegionDocument} region
 */
function isHiddenByMistake(region) {
  const ground = isHidden(region) ? groundOf(region) : undefined;
  return !!ground && !ground.isOff && (ground.system.hidden || ground.relief > 0);
}

/**
 * The ground whose edges are mostly walled off. Each of the module's own regions lists the walls that could be opened.
 * @type {(scene: Scene, ledges: Ledge[]) => Subject[]}
 */
function walledOff(scene, ledges) {
  return [...Map.groupBy(ledges, ({ area }) => area)].flatMap(([{ id, name, levels, imported }, edges]) => {
    const walled = edges.filter(({ isWalled }) => isWalled);
    const share = walled.length / edges.length;
    if (imported) return share >= WALLED_OFF.any && !terrainOf(scene).offersOnly ? { name } : [];
    if (share <= WALLED_OFF.seeThrough) return [];
    const rim = blocking(scene, rimOf(scene, levels, walled));
    return share >= WALLED_OFF.any || rim.some(({ wall }) => wall.isSeeThrough) ? { id, name, rim } : [];
  });
}

/**
 * @param {Services} services
 * @param {Scene} scene
 */
function otherProblems(services, scene) {
  const units = services.rules.catalogue?.units;
  const tokens = scene.tokens.map((token) => ({
    token,
    ...footingOf(token, undefined, { holdOf: () => services.liftOf(token).hold }),
  }));
  const tokensThat = (/** @type {(each: typeof tokens[number]) => boolean} */ test) =>
    tokens.filter(test).map(({ token }) => token);
  return {
    off: !isAutomatic(scene),
    inside: tokensThat(
      ({ inside, indoors, floor }) =>
        inside && !indoors && !(floor?.slope && importedGroundOf(terrainOf(scene), floor)),
    ),
    inAir: tokensThat(
      ({ token, stance, onStairs, onCover }) =>
        stance === "air" && !onStairs && !onCover && !isBusy(timelineOf(token).tracks.movement),
    ),
    unit: !!units && !scaleOf(scene, units),
    unitUnchecked: !units,
    // Levels keeps its flags after the floors have been converted or marked.
    levels: hasLevelsFloors(scene) && !terrainOf(scene).overheads.length,
    mapperMoves: mapperMovesTokens(scene) && scene.regions.some((region) => !!groundOf(region)?.relief),
    terrainMapper: hasMapperTiles(scene),
    offersOnly: !!terrainOf(scene).offersOnly,
  };
}
