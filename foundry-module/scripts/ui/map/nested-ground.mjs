/**
 * After a region is edited, warns the GM if that changed another region's relative height, and updates the edited
 * region's name and colour.
 */

import { areasMeeting, reliefOf } from "../../core/ground/relief.mjs";
import { randomId } from "../../core/ids.mjs";
import { showMeasure } from "../../core/measures.mjs";
import { WITH_NESTED } from "../../foundry/ground-behavior.mjs";
import { updateLooks } from "../../foundry/ground-regions.mjs";
import { parseHookArgs } from "../../foundry/hooks.mjs";
import { terrainOf } from "../../foundry/terrain.mjs";
import { length, notify, report, t } from "../../foundry/words.mjs";

/** @import { Terrain } from "../../core/ground/types" */

const MAX_WARNINGS = 3;

/** @param {unknown} written A region, or one of its behaviours. */
function regionOf(written) {
  const document = /** @type {RegionDocument | RegionBehavior} */ (written);
  return document.documentName === "Region" ? document : document.parent;
}

export function watchNestedGround() {
  /** @type {WeakMap<RegionDocument, Terrain>} */
  const before = new WeakMap();
  // Only the editing tab knows the earlier terrain. Identify the tab and not the user, since a GM may have two tabs.
  const tab = randomId();
  const note = (/** @type {unknown[]} */ ...args) => {
    const { document, options } = parseHookArgs(args);
    const region = regionOf(document);
    if (!region?.parent) return;
    before.set(region, terrainOf(region.parent));
    Object.assign(options, { hardLandingEditedIn: tab });
  };
  const compare = (/** @type {unknown[]} */ ...args) => {
    const { document, options } = parseHookArgs(args);
    const region = regionOf(document);
    const terrain = region && before.get(region);
    if (!terrain || Object(options).hardLandingEditedIn !== tab || "hardLandingWithNested" in options) return;
    tellOfNested(region, terrain);
    if (document !== region) updateLooks(region, { ...WITH_NESTED }).catch(report);
  };
  for (const hook of /** @type {const} */ (["Update", "Delete"])) {
    Hooks.on(`pre${hook}Region`, note);
    Hooks.on(`pre${hook}RegionBehavior`, note);
  }
  Hooks.on("preCreateRegionBehavior", note);
  for (const hook of /** @type {const} */ (["updateRegion", "deleteRegion"])) Hooks.on(hook, compare);
  for (const action of /** @type {const} */ (["create", "update", "delete"]))
    Hooks.on(`${action}RegionBehavior`, compare);
}

/**
 * Warns about ground that a region's edit has made deeper or higher, bridges that no longer meet it, and changed
 * slopes.
 * @param {RegionDocument} region
 * @param {Terrain} before
 */
export function tellOfNested({ id, parent: scene }, before) {
  if (!scene) return;
  const now = terrainOf(scene);
  const [old, outer] = [before, now].map(({ solids }) => solids.find((solid) => solid.id === id));
  const met = new Set([old, outer].flatMap((each) => (each ? areasMeeting(now, each).map(({ area }) => area) : [])));
  const texts = [...met].flatMap((area) => {
    const was = [...before.solids, ...before.overheads].find((each) => each.id === area.id);
    if (area.bridge)
      return outer && was?.height === old?.height && area.height !== outer.height
        ? t("Draw.unmet", { name: area.name })
        : [];
    const relief = reliefOf(now, area);
    if (!was || area.slope || area.ladder || reliefOf(before, was) === relief) return [];
    const height = showMeasure({ value: Math.abs(relief) }, scene.grid.units);
    return t(`Draw.${relief > 0 ? "nowAbove" : relief < 0 ? "nowBelow" : "nowLevel"}`, { name: area.name, height });
  });
  const reshaped = reshapedSlopes(scene, before, now, id);
  for (const text of [...texts, ...reshaped].slice(0, MAX_WARNINGS)) notify("warn", text);
}

/**
 * Warnings for the slopes that an edit changed. A slope's blank ends take their height from the adjoining ground.
 * @type {(scene: Scene, before: Terrain, now: Terrain, edited: string | null) => string[]}
 */
function reshapedSlopes({ grid }, before, now, edited) {
  const inclines = new Map([...before.solids, ...before.overheads].map(({ id, incline }) => [id, incline]));
  return [...now.solids, ...now.overheads].flatMap(({ id, name, incline }) => {
    const was = inclines.get(id);
    if (id === edited || !was || (was.low === incline?.low && was.high === incline.high)) return [];
    if (!incline) return t("Draw.nowLadder", { name });
    return t("Draw.nowRises", { name, low: length(incline.low, ""), high: length(incline.high, grid.units) });
  });
}
