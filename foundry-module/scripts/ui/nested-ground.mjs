/**
 * Heights are stored as elevations, but a GM thinks of a pit by its depth. So what lies in a region follows a change
 * of that region's height, and the GM is told of any other edit that makes it deeper or higher.
 */

import { areasMeeting, groundAround, reliefOf } from "../core/ground/relief.mjs";
import { randomId } from "../core/ids.mjs";
import { showMeasure } from "../core/measures.mjs";
import { groundBehaviorOf, WITH_NESTED } from "../foundry/ground-behavior.mjs";
import { writeIn } from "../foundry/hooks.mjs";
import { terrainOf } from "../foundry/terrain.mjs";
import { notify, report, t } from "../foundry/words.mjs";

/** @import { Terrain } from "../core/ground/types" */

const MAX_WARNINGS = 3;

/** @param {unknown} written A region, or one of its behaviours. */
function regionOf(written) {
  const document = /** @type {RegionDocument | RegionBehavior} */ (written);
  return document.documentName === "Region" ? document : document.parent;
}

export function watchNestedGround() {
  /** @type {WeakMap<RegionDocument, Terrain>} */
  const before = new WeakMap();
  // Only the tab that made an edit knows how things were before it, and one GM may have two.
  const tab = randomId();
  const note = (/** @type {unknown[]} */ ...args) => {
    const { document, options } = writeIn(args);
    const region = regionOf(document);
    if (!region?.parent) return;
    before.set(region, terrainOf(region.parent));
    Object.assign(options, { hardLandingEditedIn: tab });
  };
  const compare = (/** @type {unknown[]} */ ...args) => {
    const { document, changed, options } = writeIn(args);
    const region = regionOf(document);
    const terrain = region && before.get(region);
    if (!terrain || Object(options).hardLandingEditedIn !== tab || "hardLandingWithNested" in options) return;
    if (foundry.utils.hasProperty(changed, "system.height")) moveNested(region, terrain).catch(report);
    else tellOfNested(region, terrain);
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
 * @param {RegionDocument} region One whose height has changed, or that has just become ground.
 * @param {Terrain} before
 */
export async function moveNested(region, before) {
  const scene = region.parent;
  const now = scene && terrainOf(scene);
  const old = before.solids.find(({ id }) => id === region.id);
  const outer = now?.solids.find(({ id }) => id === region.id);
  if (!scene || !now || !outer) return tellOfNested(region, before);
  const by = outer.height - (old?.height ?? groundAround(before, outer));
  // A bridge's height is typed as an elevation, so new ground under it leaves it where it is.
  const nested = areasMeeting(now, outer).flatMap(({ area, isWithin }) =>
    by && isWithin && (old || !area.bridge) ? area : [],
  );
  await Promise.all(
    nested.map(({ id, height }) =>
      groundBehaviorOf(scene.regions.get(id))?.update({ system: { height: height + by } }, Object({ ...WITH_NESTED })),
    ),
  );
  if (nested.length) notify("info", t("Draw.movedWith", { names: nested.map(({ name }) => name).join("; ") }));
  tellOfNested(region, before);
}

/**
 * Names what an edit of a region has made deeper or higher, and the bridges that no longer meet it.
 * @param {RegionDocument} region
 * @param {Terrain} before
 */
function tellOfNested({ id, parent: scene }, before) {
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
    if (!was || reliefOf(before, was) === relief) return [];
    const height = showMeasure({ value: Math.abs(relief) }, scene.grid.units);
    return t(`Draw.${relief > 0 ? "nowAbove" : relief < 0 ? "nowBelow" : "nowLevel"}`, { name: area.name, height });
  });
  for (const text of texts.slice(0, MAX_WARNINGS)) notify("warn", text);
}
