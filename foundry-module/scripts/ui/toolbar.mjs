/** Toolbar buttons, token HUD buttons and hotbar macros. */

import { ASKED_KINDS, KIND_OF_EVENT, KINDS } from "../core/kinds/index.mjs";
import { MODULE_ID } from "../core/ids.mjs";
import { PICKED_KINDS, RULES_FOR } from "../foundry/rules-in-use.mjs";
import { flagsOf } from "../foundry/flags.mjs";
import { isAutomatic, isSupported, markSupported, saveSetup } from "../foundry/scene-setup.mjs";
import { onSetting, setting } from "../foundry/settings.mjs";
import { iconPath } from "../foundry/statuses.mjs";
import { sceneOf, selectedTokens } from "../foundry/tokens.mjs";
import { notify, report, t } from "../foundry/words.mjs";
import { button, el } from "./dom.mjs";
import { watchCheckedScene } from "./map/check-scene.mjs";
import { editGround } from "./map/draw-ground.mjs";
import { askForHazard } from "./map/draw-hazard.mjs";
import { drawRegion, stopDrawing, watchDrawing } from "./map/draw-region.mjs";
import { fillFromWalls, stopFilling } from "./map/fill.mjs";
import { watchGroundCards } from "./map/ground-card.mjs";
import { watchNestedGround } from "./map/nested-ground.mjs";
import { hasButton } from "./rule-sets.mjs";
import { jumpDown } from "./dialogs/edge.mjs";
import { openTraitsDialog } from "./dialogs/traits.mjs";

/** @import { Services } from "../services" */
/** @import { Api } from "./api.mjs" */

/** @param {Services} services */
const actionsOf = (services) => [
  ...PICKED_KINDS.filter((kind) => hasButton(services, kind)),
  /** @type {const} */ ("push"),
  ...ASKED_KINDS.filter((kind) => !PICKED_KINDS.some((picked) => picked === kind)),
  /** @type {const} */ ("advance"),
];

const KIND_ICONS = Object.fromEntries(ASKED_KINDS.map((kind) => [kind, KINDS[KIND_OF_EVENT[kind]].toolIcon]));

/** Font Awesome 6 names. */
const ICONS = {
  .../** @type {Record<import("../core/ledger/types").AskedKind, string>} */ (KIND_ICONS),
  push: "hand",
  jumpDown: "arrow-down",
  collapse: "house-crack",
  advance: "forward-step",
  traits: "weight-hanging",
  supported: "anchor",
  drawGround: "mountain",
  fillGround: "fill-drip",
  landingHazard: "tree",
  checkScene: "magnifying-glass-location",
  automatic: "person-falling-burst",
};

/**
 * @param {Services} services
 * @param {Api} api
 */
export function addControls(services, api) {
  watchDrawing();
  watchNestedGround();
  watchGroundCards(services);
  watchCheckedScene();
  Hooks.on("activateCanvasLayer", (layer) => void (layer !== canvas.regions && stopFilling()));
  const draw = (/** @type {Parameters<typeof drawRegion>[0]} */ ask) => {
    stopFilling();
    return drawRegion(ask);
  };
  Hooks.on("getSceneControlButtons", (controls) => {
    /** @type {(group: string, name: keyof typeof ICONS, run: (active: boolean) => unknown, more?: object) => void} */
    const add = (group, name, run, more = { button: true }) => {
      const tools = controls[group]?.tools;
      if (!tools) return;
      const id = `${MODULE_ID}-${name}`;
      const look = {
        name: id,
        title: `HARDLANDING.Action.${name}`,
        icon: `fa-solid fa-${ICONS[name]}`,
        order: Object.keys(tools).length + 100,
      };
      tools[id] = {
        ...look,
        ...more,
        onChange: (_event, active) => void Promise.resolve(active).then(run).catch(report),
      };
    };
    if (!game.user.isGM) {
      add("tokens", "jumpDown", jumpDown);
      return add("tokens", "push", () => api.push());
    }
    for (const action of actionsOf(services)) add("tokens", action, () => api[action](undefined));
    add("tokens", "traits", () => openTraitsDialog(services, selectedTokens()));
    add("regions", "drawGround", () => draw((regions, how) => editGround(services, regions, how)));
    add("regions", "fillGround", () => {
      stopDrawing();
      return canvas.scene && fillFromWalls(services, canvas.scene);
    });
    if (hasButton(services, "jump")) add("regions", "landingHazard", () => draw(askForHazard));
    add("regions", "collapse", () => api.collapse());
    add("regions", "checkScene", () => api.checkScene());
    const { scene } = canvas;
    const switchScene = (/** @type {boolean} */ active) => {
      if (setting("automatic")) return canvas.scene && saveSetup(canvas.scene, { off: !active });
      notify("warn", t("Notice.offForWorld"));
      return rebuild();
    };
    add("regions", "automatic", switchScene, {
      toggle: true,
      active: scene ? isAutomatic(scene) : setting("automatic"),
    });
  });
  // The toggle shows the viewed scene's setting, and Foundry otherwise builds the toolbar only once.
  const rebuild = () => void (game.user.isGM && ui.controls?.render({ reset: true }));
  Hooks.on("canvasReady", rebuild);
  onSetting("automatic", rebuild);
  let shown = "";
  const rebuildIfNeeded = () => {
    const was = shown;
    shown = String(actionsOf(services));
    if (shown !== was) rebuild();
  };
  services.rules.changes.add(rebuildIfNeeded);
  for (const kind of PICKED_KINDS) onSetting(RULES_FOR[kind].setting, rebuildIfNeeded);
  Hooks.on("updateScene", (scene, changed) => {
    if (scene === canvas.scene && foundry.utils.hasProperty(changed, `flags.${MODULE_ID}.setup`)) rebuild();
  });

  Hooks.on("renderTokenHUD", (hud, element) => {
    const token = hud.object?.document;
    if (!game.user.isGM || !token) return;
    const tokens = () => [...new Set([token, ...selectedTokens()])];
    const anchor = hudButton("supported", async () => {
      await markSupported(sceneOf(token), tokens(), !isSupported(token));
      showSupport();
    });
    const showSupport = () => {
      anchor.classList.toggle("active", isSupported(token));
      anchor.ariaPressed = String(isSupported(token));
    };
    showSupport();
    (element.querySelector(".col.right") ?? element).append(
      hudButton("fall", () => api.fall({ tokens: tokens() })),
      anchor,
    );
  });
}

/**
 * @param {keyof typeof ICONS} name
 * @param {() => unknown} action
 */
function hudButton(name, action) {
  const label = t(`Action.${name}`);
  const element = button("", action, {
    class: "control-icon",
    "aria-label": label,
    "data-tooltip": label,
    [`data-${MODULE_ID}`]: name,
  });
  element.append(el("i", { class: `fa-solid fa-${ICONS[name]}`, inert: true }));
  return element;
}

/** @type {Promise<void> | undefined} */
let creating;

/**
 * Makes whichever of the buttons' macros are missing, and puts them in free hotbar slots.
 * @param {Services} services
 */
export const createMacros = (services) =>
  // Share one run, so that a double click does not create the macros twice.
  (creating ??= createMissingMacros(services).finally(() => (creating = undefined)));

/** @param {Services} services */
async function createMissingMacros(services) {
  for (const action of actionsOf(services)) {
    const macro =
      game.macros.find((macro) => flagsOf(macro).action === action) ??
      (await Macro.create({
        name: t(`Action.${action}`),
        type: "script",
        img:
          action === "advance"
            ? iconPath("next")
            : iconPath(KINDS[action === "push" ? "ram" : KIND_OF_EVENT[action]].icon),
        command: `await game.modules.get("${MODULE_ID}").api.${action}();`,
        flags: { [MODULE_ID]: { action } },
      }));
    const slots = [1, 2, 3, 4, 5].flatMap((page) => game.user.getHotbarMacros(page));
    const free = slots.find((slot) => !slot.macro);
    if (macro && free && !slots.some((slot) => slot.macro === macro))
      await game.user.assignHotbarMacro(macro, free.slot);
  }
  notify("info", t("Notice.macros"));
}
