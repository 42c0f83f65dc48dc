/** Check scene: shows the ledges, and says what cannot work and how to mend it. */

import { isBuilding } from "../core/ground/buildings.mjs";
import { onFloor } from "../core/ground/ground.mjs";
import { reliefOf } from "../core/ground/relief.mjs";
import { findLedges } from "../core/ground/survey.mjs";
import { isBusy } from "../core/ledger/timeline.mjs";
import { groundBehaviorOf, WITH_NESTED } from "../foundry/ground-behavior.mjs";
import { unreadHeights } from "../foundry/other-modules.mjs";
import { isAutomatic, markSupported, saveSetup, scaleOf, setupOf } from "../foundry/scene-setup.mjs";
import { timelineOf } from "../foundry/stored.mjs";
import { footingOf, terrainOf } from "../foundry/terrain.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { viewedLevel } from "../foundry/versions.mjs";
import { t } from "../foundry/words.mjs";
import { button, el, list } from "./dom.mjs";
import { row, surface } from "./controls/basic.mjs";
import { openForm } from "./form.mjs";
import { showLedges } from "./ledge-overlay.mjs";
import { askForUnit } from "./dialogs/unit.mjs";

/** @import { Ledge } from "../core/ground/survey.mjs" */
/** @import { GroundArea } from "../core/ground/types" */
/** @import { Services } from "../services" */

/** @type {import("../foundry/windows.mjs").Panel | undefined} */
let open;

/**
 * @param {Services} services
 * @param {Scene} scene
 * @returns {{ code: string, text: string }[]}
 */
export function checkScene(services, scene) {
  const { grid } = scene;
  const ledges = findLedges(terrainOf(scene), (point) =>
    grid.isGridless ? point : grid.getCenterPoint(grid.getOffset(point)),
  );
  const shown = ledges.filter(({ level }) => canvas.scene !== scene || level === (viewedLevel() ?? level));
  const findings = findingsOf(services, scene, ledges);
  /** @type {(label: string, mend: () => Promise<unknown>) => HTMLElement} */
  const remedy = (label, mend) => button(label, () => mend().then(() => checkScene(services, scene)));
  /** @type {Record<string, HTMLElement[]>} */
  const remedies = {
    inside: [remedy(t("Action.setOnTop"), () => setOnFloors(services, scene, buried(scene)))],
    inAir: [
      remedy(t("Action.setDown"), () => setOnFloors(services, scene, inTheAir(services, scene))),
      remedy(t("Action.markSupported"), () => markSupported(scene, inTheAir(services, scene), true)),
    ],
    building: [remedy(t("Action.makeRoof"), () => makeRoofs(scene))],
    unit: [remedy(t("Action.setUnit"), () => askForUnit(services, scene))],
  };
  const count = new Set(shown.filter(({ drop }) => drop !== null).map(({ area }) => area)).size;
  const usual = row(t("Scene.surface"), surface(setupOf(scene).surface ?? "medium"), t("Scene.surfaceHint"));
  void open?.close();
  const { panel, answer } = openForm({
    title: t("Scene.title", { scene: scene.name }),
    content: [
      count > 0 && el("p", {}, t("Scene.ledges", { count })),
      list(
        "hl-notes",
        findings.map(({ code, text }) =>
          el("span", {}, text, remedies[code] && el("span", { class: "hl-remedies" }, ...remedies[code])),
        ),
      ) ?? el("p", {}, t("Scene.fine")),
      usual.element,
      setupOf(scene).space && !findings.some(({ code }) => code === "unit") && remedies.unit[0],
    ],
    // Out of the middle, where the ledges are.
    position: { left: 20, top: Math.round(innerHeight / 2), width: 340 },
    actions: [[t("Action.save"), () => saveSetup(scene, { surface: usual.read() })]],
  });
  open = panel;
  void answer.then(showLedges(scene, shown, [...terrainOf(scene).solids, ...terrainOf(scene).overheads]));
  return findings;
}

/**
 * @param {Services} services
 * @param {Scene} scene
 * @param {Ledge[]} ledges
 */
function findingsOf(services, scene, ledges) {
  const units = services.rules.catalogue?.units;
  const terrain = terrainOf(scene);
  const lowest = Math.min(...terrain.levels.map(({ bottom }) => bottom));
  const isPlain = (/** @type {GroundArea} */ { surface, slope, extra, eachRound }) =>
    !(surface || slope || extra || eachRound);
  const found = {
    off: !isAutomatic(scene),
    noLedges: !ledges.length,
    heightless: terrain.heightless,
    noOutline: terrain.levels
      .filter(({ base, bottom }) => base !== null && base > 0 && bottom > lowest)
      .map(({ name }) => name),
    noEffect: terrain.solids.filter((solid) => isPlain(solid) && !reliefOf(terrain, solid)).map(({ name }) => name),
    bottomless: ledges.filter(({ drop }) => drop === null).map(({ area }) => area.name),
    building: buildingsOf(scene).map(({ name }) => name),
    endlessSlope: [...terrain.solids, ...terrain.overheads]
      .filter(({ reach, ladder }) => reach && !ladder)
      .map(({ name }) => name),
    inside: buried(scene).map(({ name }) => name),
    inAir: inTheAir(services, scene).map(({ name }) => name),
    unit: !!units && !scaleOf(scene, units),
    unitUnchecked: !units,
    ...unreadHeights(scene),
  };
  return /** @type {(keyof typeof found)[]} */ (Object.keys(found)).flatMap((code) => {
    const which = found[code];
    const names = Array.isArray(which) ? [...new Set(which)] : [];
    if (which !== true && !names.length) return [];
    const separator = names.some((name) => name.includes(",")) ? "; " : ", ";
    return { code, text: t(`Finding.${code}`, { names: names.join(separator), unit: scene.grid.units }) };
  });
}

/** @param {Scene} scene The ledges that a door leads into. */
function buildingsOf(scene) {
  const terrain = terrainOf(scene);
  return terrain.solids.filter((solid) => isBuilding(terrain, solid));
}

/** @param {Scene} scene */
function makeRoofs(scene) {
  const behaviors = buildingsOf(scene).flatMap(({ id }) => groundBehaviorOf(scene.regions.get(id)) ?? []);
  return Promise.all(behaviors.map((each) => each.update({ system: { overhead: true } }, Object({ ...WITH_NESTED }))));
}

/** @param {Scene} scene Those who are inside solid ground, other than indoors. */
function buried(scene) {
  return scene.tokens.filter((token) => {
    const { inside, indoors } = footingOf(token);
    return inside && !indoors;
  });
}

/**
 * Those whom nothing holds, and who are not on their way down.
 * @param {Services} services
 * @param {Scene} scene
 */
function inTheAir(services, scene) {
  return scene.tokens.filter((token) => {
    const { stance, onStairs, onCover } = footingOf(token, undefined, { holdOf: () => services.liftOf(token).hold });
    return stance === "air" && !onStairs && !onCover && !isBusy(timelineOf(token).tracks.movement);
  });
}

/**
 * @param {Services} services
 * @param {Scene} scene
 * @param {TokenDocument[]} tokens
 */
function setOnFloors(services, scene, tokens) {
  const places = tokens.flatMap((token) => {
    const { place, floor } = footingOf(token);
    return floor ? [[idOf(token), onFloor(place, floor)]] : [];
  });
  return services.submit({ type: "place", scene: idOf(scene), places: Object.fromEntries(places) });
}
