/** The Check scene window, which draws the ground and lists its problems. It updates as the map is edited. */

import { holderOf, WRITES } from "../../foundry/hooks.mjs";
import { saveSetup, setupOf } from "../../foundry/scene-setup.mjs";
import { terrainOf } from "../../foundry/terrain.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { viewedLevel } from "../../foundry/versions.mjs";
import { report, t } from "../../foundry/words.mjs";
import { row, surface } from "../controls/basic.mjs";
import { askForUnit } from "../dialogs/unit.mjs";
import { button, el, list, present } from "../dom.mjs";
import { openForm } from "../form.mjs";
import { damageFindingsOf, findingsOf, surveyOf } from "./findings.mjs";
import { showLedges } from "./ledge-overlay.mjs";
import { remediesFor } from "./remedies.mjs";

/** @import { Services } from "../../services" */
/** @import { Finding } from "./findings.mjs" */

/** The delay before redrawing, because one edit may take several writes. */
const REDRAW_DELAY_MS = 150;
const WIDTH = 340;
const WATCHED = /** @type {const} */ (["Region", "RegionBehavior", "Level", "Wall", "Tile", "Token", "ActiveEffect"]);

/** @type {{ scene: Scene, panel: import("../../foundry/windows.mjs").Panel, changed: () => void } | undefined} */
let open;

export function watchCheckedScene() {
  const changed = (/** @type {unknown} */ document) => {
    if (open && (holderOf(document, Scene) ?? open.scene) === open.scene) open.changed();
  };
  for (const action of WRITES) for (const name of WATCHED) Hooks.on(`${action}${name}`, changed);
  for (const hook of /** @type {const} */ (["updateScene", "createSetting", "updateSetting"])) Hooks.on(hook, changed);
  Hooks.on("canvasReady", () => open?.changed());
  Hooks.on("hardLanding.connected", () => open?.changed());
  Hooks.on("deleteScene", (scene) => void (scene === open?.scene && open.panel.close()));
}

/** @type {(services: Services, scene: Scene) => Promise<{ code: string, text: string }[]>} */
export async function checkScene(services, scene) {
  const body = el("div", { class: "hl-rows" });
  /** @type {{ survey: object, view: string, remove: () => void } | undefined} */
  let drawing;
  let pass = 0;
  let isClosed = false;
  const redraw = async () => {
    const survey = surveyOf(scene);
    const view = [canvas.scene?.id, viewedLevel()].join();
    if (drawing?.survey !== survey || drawing.view !== view) {
      drawing?.remove();
      drawing = { survey, view, remove: draw(scene) };
    }
    const ownPass = ++pass;
    const findings = findingsOf(services, scene);
    if (!body.childElementCount) body.append(...contentOf(services, scene, findings, t("Check.running")));
    findings.push(...(await damageFindingsOf(services, scene)));
    if (ownPass === pass) replaceIfChanged(body, contentOf(services, scene, findings, t("Scene.fine")));
    return findings;
  };
  let isDue = false;
  const changed = () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      if (!isClosed && game.scenes.has(idOf(scene))) redraw().catch(report);
    }, REDRAW_DELAY_MS);
  };

  void open?.panel.close();
  const found = redraw();
  const usual = row(t("Scene.surface"), surface(setupOf(scene).surface ?? "medium"), t("Scene.surfaceHint"));
  const { panel, answer } = openForm({
    title: t("Scene.title", { scene: scene.name }),
    content: [body, usual.element],
    // Clear of the map's middle, and of the tools that the GM edits it with.
    position: { left: innerWidth - WIDTH, top: Math.round(innerHeight / 2), width: WIDTH },
    actions: [[t("Action.save"), () => saveSetup(scene, { surface: usual.read() })]],
  });
  open = { scene, panel, changed };
  void answer.then(() => {
    isClosed = true;
    drawing?.remove();
    if (open?.panel === panel) open = undefined;
  });
  return (await found).map(({ code, text }) => ({ code, text }));
}

/**
 * Replaces the content only if its text changed, so that a token's move does not replace a button during a click.
 * @type {(body: HTMLElement, content: (Node | string)[]) => void}
 */
function replaceIfChanged(body, content) {
  const fresh = el("div", {}, ...content);
  if (fresh.textContent !== body.textContent) body.replaceChildren(...fresh.childNodes);
}

/** @param {Scene} scene */
function ledgesInView(scene) {
  return surveyOf(scene).ledges.filter(({ level }) => canvas.scene !== scene || level === (viewedLevel() ?? level));
}

/** @param {Scene} scene */
function draw(scene) {
  const { solids, overheads } = terrainOf(scene);
  const level = viewedLevel();
  const areas = [...solids, ...overheads].filter(({ levels }) => !level || !levels.length || levels.includes(level));
  return showLedges(scene, ledgesInView(scene), areas);
}

/** @type {(services: Services, scene: Scene, findings: Finding[], ifNone: string) => (Node | string)[]} */
function contentOf(services, scene, findings, ifNone) {
  const drops = ledgesInView(scene).filter(({ drop, isWalled }) => drop !== null && !isWalled);
  const count = new Set(drops.map(({ area }) => area)).size;
  const line = (/** @type {Finding} */ finding) => {
    const remedies = remediesFor(services, scene, finding);
    return el("span", {}, finding.text, remedies.length > 0 && el("span", { class: "hl-remedies" }, ...remedies));
  };
  const { space, importedFalls } = setupOf(scene);
  return present([
    count > 0 && el("p", {}, t("Scene.ledges", { count })),
    list("hl-notes", findings.map(line)) ?? el("p", {}, ifNone),
    space &&
      !findings.some(({ code }) => code === "unit") &&
      button(t("Action.setUnit"), () => askForUnit(services, scene)),
    importedFalls && button(t("Action.offersOnly"), () => saveSetup(scene, { importedFalls: false })),
  ]);
}
