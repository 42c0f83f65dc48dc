/** A scene's ground from all sources, and its walls. Both are cached until they are edited. */

import { footing } from "../core/ground/footing.mjs";
import { areaOf, groundUnder, samePlace, without, withoutBase } from "../core/ground/ground.mjs";
import { withSlopesAndLadders } from "../core/ground/slope-ends.mjs";
import { heightAt } from "../core/ground/slopes.mjs";
import { Walls } from "../core/ground/walls.mjs";
import { now } from "./combat.mjs";
import { activeBehaviors, allBehaviors, GROUND_SOURCES, ONLY_LEVEL, wallsOf } from "./ground-sources.mjs";
import { HEIGHT_TOOLS, heightToolsSettings } from "./height-tools.mjs";
import { holderOf, parseHookArgs, WRITES } from "./hooks.mjs";
import { attachedRegionsOf, mayBeStairs, WALL_HEIGHT } from "./other-modules.mjs";
import { mapOf, setupOf } from "./scene-setup.mjs";
import { onSetting, setting } from "./settings.mjs";
import { TERRAIN_MAPPER } from "./terrain-mapper.mjs";
import { placeOf, pointsOf, sceneOf } from "./tokens.mjs";
import { attachmentOf } from "./versions.mjs";

/** @import { Floor, Footing, Ground, GroundArea, Hold, Imported, Place, Terrain } from "../core/ground/types" */
/** @typedef {(scene: Scene, options: object, userId: string) => void} Listener */

/** @type {Record<string, number>} */
const SHARES = { any: 0, half: 0.5, most: 0.75 };
const RECENT_MS = 1500;
const KEPT_CHANGES = 4;

// The scene fields whose changes can affect the ground. Light, weather and the like cannot.
const SCENE_GEOMETRY = ["grid", "width", "height", "padding", "background", "shiftX", "shiftY"];
const SCENE_CONTENTS = ["levels", "regions", "walls", "tiles", "drawings", "tokens"];

/** @type {WeakMap<Scene, Ground>} */
const grounds = new WeakMap();
/** @type {WeakMap<Scene, Walls>} */
const walls = new WeakMap();
/** @type {WeakMap<Scene, { at: number, before: Ground | undefined }[]>} */
const recentChanges = new WeakMap();
/** @type {WeakMap<Floor, GroundArea[]>} The overhead ground as it was when each floor was found. */
const overheadsThen = new WeakMap();
/** @type {Listener[]} */
const listeners = [];

/**
 * Adds a listener that is called after any write that may have changed what a token stands on.
 * @param {Listener} listener
 */
export const onGroundChange = (listener) => void listeners.push(listener);

/** @param {Scene} scene */
export const groundChangedAt = (scene) => recentChanges.get(scene)?.at(-1)?.at ?? 0;

/**
 * Whether a place had ground for a token before one of the edits in the last `RECENT_MS`.
 * @param {TokenDocument} token
 * @param {Place} place
 */
export function stoodThereJustNow(token, place) {
  const scene = sceneOf(token);
  const points = pointsOf(token, place);
  return !!recentChanges
    .get(scene)
    ?.some(
      ({ at, before }) =>
        before && now() - at < RECENT_MS && !footing({ ...terrainOf(scene), ...before }, points, place).airborne,
    );
}

export function watchTerrain() {
  const groundChanged = (/** @type {unknown[]} */ ...args) => {
    const { document, options, userId } = parseHookArgs(args);
    const scene = holderOf(document, Scene);
    if (!scene) return;
    const earlier = (recentChanges.get(scene) ?? []).slice(1 - KEPT_CHANGES);
    recentChanges.set(scene, [...earlier, { at: now(), before: grounds.get(scene) }]);
    grounds.delete(scene);
    for (const listener of listeners) listener(scene, options, userId);
  };
  const forget = (/** @type {WeakMap<Scene, unknown>} */ known, /** @type {unknown} */ document) => {
    const scene = holderOf(document, Scene);
    if (scene) known.delete(scene);
  };
  for (const action of WRITES) {
    Hooks.on(`${action}Region`, groundChanged);
    Hooks.on(`${action}RegionBehavior`, groundChanged);
    Hooks.on(`${action}Level`, groundChanged);
    Hooks.on(`${action}Wall`, (/** @type {unknown} */ wall) => forget(walls, wall));
    const stairsChanged = (/** @type {{ flags: object }} */ document) =>
      void (mayBeStairs(document) && forget(grounds, document));
    Hooks.on(`${action}Tile`, stairsChanged);
    Hooks.on(`${action}Drawing`, stairsChanged);
  }
  Hooks.on("updateScene", (scene, changed, options, userId) => {
    if (mayBeStairs(Object(changed))) grounds.delete(scene);
    /** @type {(part: object, keys: string[]) => boolean} */
    const touches = (part, keys) => keys.some((key) => ["", "==", "-="].some((operator) => operator + key in part));
    const touchesFlags = touches(Object(changed.flags), [TERRAIN_MAPPER, HEIGHT_TOOLS, WALL_HEIGHT]);
    if (!touchesFlags && !touches(changed, [...SCENE_GEOMETRY, ...SCENE_CONTENTS])) return;
    walls.delete(scene);
    groundChanged(scene, options, userId);
  });
  const everyGroundChanged = () => game.scenes.forEach((scene) => groundChanged(scene, {}, ""));
  onSetting("support", everyGroundChanged);
  let otherSettings = "";
  const compareOtherSettings = () => {
    const was = otherSettings;
    otherSettings = JSON.stringify(heightToolsSettings());
    if (was && was !== otherSettings) everyGroundChanged();
  };
  Hooks.once("ready", compareOtherSettings);
  Hooks.on("createSetting", compareOtherSettings);
  Hooks.on("updateSetting", compareOtherSettings);
}

/**
 * @param {Scene} scene
 * @returns {Terrain}
 */
export function terrainOf(scene) {
  const ownWalls = walls.get(scene) ?? new Walls(() => wallsOf(scene));
  walls.set(scene, ownWalls);
  const { distance: space, size: pixels } = scene.grid;
  const rest = { walls: ownWalls, map: mapOf(scene), space, pixels, share: SHARES[setting("support")] ?? SHARES.half };
  let ground = grounds.get(scene);
  if (!ground) {
    const stored = readGround(scene, activeBehaviors(scene));
    /** @type {Terrain | undefined} */
    let built;
    const asBuilt = () => (built ??= { ...readGround(scene, allBehaviors(scene)), ...rest });
    ground = { ...stored, ...withSlopesAndLadders({ ...stored, ...rest }, asBuilt) };
    grounds.set(scene, ground);
  }
  return { ...ground, ...rest, ...rulesOfImports(scene, ground) };
}

/** @type {WeakMap<Ground, Imported[]>} */
const importsIn = new WeakMap();

/**
 * Terrain settings for imported ground. Large tokens follow the support rule of the module that moves them.
 * @type {(scene: Scene, ground: Ground) => Partial<Terrain>}
 */
function rulesOfImports(scene, ground) {
  const imports = importsIn.get(ground) ?? [
    ...new Set([...ground.solids, ...ground.overheads].flatMap(({ imported }) => imported ?? [])),
  ];
  importsIn.set(ground, imports);
  if (!imports.length) return {};
  const holdsByAnySpace = imports.some(({ holdsByMiddle }) => !holdsByMiddle);
  return { offersOnly: !setupOf(scene).importedFalls, ...(holdsByAnySpace ? { share: SHARES.any } : {}) };
}

/**
 * @param {Scene} scene
 * @param {import("./ground-sources.mjs").Behaviors} behaviors
 * @returns {Ground}
 */
function readGround(scene, behaviors) {
  const found = GROUND_SOURCES.map((source) => source(scene, behaviors));
  const levels = found.flatMap((ground) => ground.levels ?? []);
  return {
    solids: found.flatMap((ground) => ground.solids ?? []),
    overheads: found.flatMap((ground) => ground.overheads ?? []),
    stairs: found.flatMap((ground) => ground.stairs ?? []),
    heightless: found.flatMap((ground) => ground.heightless ?? []),
    levels: levels.length ? levels : [ONLY_LEVEL],
  };
}

/**
 * @param {TokenDocument} token
 * @param {Place} [place]
 * @param {string[]} [leftOut] The ids of regions to ignore.
 * @returns {Floor | null}
 */
export function groundBelow(token, place = placeOf(token), leftOut = []) {
  const whole = terrainOf(sceneOf(token));
  const terrain = leftOut.length ? without(whole, ({ id }) => leftOut.includes(id)) : whole;
  return groundUnder(terrain, pointsOf(token, place), place.elevation, place.level);
}

/**
 * @param {TokenDocument} token
 * @param {Place} [place]
 * @param {object} [how]
 * @param {() => Hold | undefined} [how.holdOf] Without it, only the ground counts.
 * @param {boolean | undefined} [how.ignoresBase] Whether to do without the base that its level is assumed to have.
 */
export function footingOf(token, place = placeOf(token), { holdOf, ignoresBase } = {}) {
  const whole = terrainOf(sceneOf(token));
  const terrain = ignoresBase ? withoutBase(whole, place.level) : whole;
  const found = footing(terrain, pointsOf(token, place), place, holdOf);
  if (found.floor) overheadsThen.set(found.floor, terrain.overheads);
  return found;
}

/**
 * The ids of the tokens that v14 attaches ground to, cached for each list of solids.
 * @type {WeakMap<object, Set<unknown>>}
 */
const carriers = new WeakMap();

/**
 * Whether ground is attached to a token, as to a ship or a lift. The ground then moves in a later write.
 * @param {TokenDocument} token
 */
export function takesGroundAlong(token) {
  const scene = sceneOf(token);
  const { solids, overheads } = terrainOf(scene);
  const ids = () => [...solids, ...overheads].map(({ id }) => id);
  const regions = () => ids().flatMap((id) => scene.regions.get(id) ?? []);
  if (!carriers.has(solids)) carriers.set(solids, new Set(regions().map(attachmentOf)));
  return carriers.get(solids)?.has(token.id) || attachedRegionsOf(token).some((id) => ids().includes(String(id)));
}

/**
 * A token's floor after an edit to the ground: the region that it stood on, or else whatever is under it now.
 * @param {TokenDocument} token
 * @param {Footing} before From `footingOf`.
 * @param {Footing} now
 * @returns {Floor | null}
 */
export function followedFloor(token, { stance, floor: old }, now) {
  if (stance !== "ground" || !old?.id) return now.floor;
  const terrain = terrainOf(sceneOf(token));
  const [were, are] = [overheadsThen.get(old) ?? [], terrain.overheads].map((overheads) =>
    overheads.filter(({ id }) => id === old.id).sort((a, b) => a.height - b.height),
  );
  // One region may give both a floor and a roof. A token that loses one of the two must not move to the other.
  const deck =
    are.length < were.length ? undefined : (are[were.findIndex(({ height }) => height === old.height)] ?? are[0]);
  const area = were.length > 1 ? deck : areaOf(terrain, old);
  if (!area) return now.floor;
  const heights = pointsOf(token, now.place).map((point) => heightAt(area, point));
  return groundBelow(token, { ...now.place, elevation: Math.max(...heights) });
}

/**
 * The floor that a token should be lifted to after an edit: its own region was raised, or its pit was deleted.
 * @param {TokenDocument} token
 * @param {Footing} before
 * @param {Footing} [now]
 * @returns {Floor | undefined}
 */
export function risenFloor(token, before, now = footingOf(token)) {
  const scene = sceneOf(token);
  const old = before.floor;
  if (before.inside || !old?.id || !samePlace(before.place, now.place)) return undefined;
  if (now.inside) return now.floor?.id === old.id || !scene.regions.has(old.id) ? (now.floor ?? undefined) : undefined;
  if (before.airborne) return undefined;
  const floor = followedFloor(token, before, now);
  return floor?.id === old.id && floor.height > old.height && now.airborne ? floor : undefined;
}
