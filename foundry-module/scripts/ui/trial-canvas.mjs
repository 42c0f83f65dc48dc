/** The self-check's trials that need a drawn token: a landing on an enemy, a pit, the HUD and each window. */

import { PICKED_KINDS } from "../foundry/rules-in-use.mjs";
import { comesTrue } from "../foundry/waiting.mjs";
import { onFloor } from "../core/ground/ground.mjs";
import { MODULE_ID } from "../core/ids.mjs";
import { messageOf } from "../core/text.mjs";
import { groundBelow } from "../foundry/terrain.mjs";
import { idOf, placeOf, sceneOf } from "../foundry/tokens.mjs";
import { Panel } from "../foundry/windows.mjs";
import { t } from "../foundry/words.mjs";
import { checkScene } from "./map/check-scene.mjs";
import { askForAction } from "./dialogs/action.mjs";
import { openRulesPanel } from "./dialogs/rules.mjs";
import { openTraitsDialog } from "./dialogs/traits.mjs";
import { askForUnit } from "./dialogs/unit.mjs";
import { editGround } from "./map/draw-ground.mjs";
import { openStatusPanel } from "./status.mjs";

/** @import { PlaceableHud } from "../foundry/declarations" */
/** @import { Services } from "../services" */
/** @import { CheckRecorder } from "./trial-fall.mjs" */

/**
 * @param {Services} services
 * @param {TokenDocument} token It stands on the scratch scene's ledge.
 * @param {CheckRecorder} recorder
 */
export async function tryOnCanvas(services, token, { check }) {
  const scene = sceneOf(token);
  /** @type {(name: string, trial: () => Promise<unknown>) => Promise<unknown>} */
  const attempt = (name, trial) =>
    trial().then(
      (passed) => check(name, !!passed),
      (error) => check(`${name}: ${messageOf(error)}`, false),
    );
  const putInColumn = async (/** @type {number} */ column) => {
    const above = { ...placeOf(token), x: column * scene.grid.size };
    const to = onFloor(above, groundBelow(token, above) ?? { height: 0 });
    await services.submit({ type: "place", scene: idOf(scene), places: { [idOf(token)]: to } });
    return placeOf(token).x === to.x && placeOf(token).elevation === to.elevation;
  };

  await attempt("a token can land in an enemy's space", async () => {
    const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
    const enemy = { name: token.name, actorId: token.actorId, x: 4 * scene.grid.size, y: placeOf(token).y };
    await token.update({ disposition: FRIENDLY });
    await scene.createEmbeddedDocuments("Token", [{ ...enemy, disposition: HOSTILE }]);
    return putInColumn(4);
  });
  await attempt("a token in a pit is drawn over the map", async () => {
    let isDrawnAtBase = false;
    const hook = Hooks.on("refreshToken", ({ document, mesh }) => {
      if (document === token && token.elevation < 0) isDrawnAtBase = mesh?.elevation === 0;
    });
    const passed = (await putInColumn(7)) && (await comesTrue(() => isDrawnAtBase));
    Hooks.off("refreshToken", hook);
    return passed;
  });
  await attempt("the token HUD has our buttons", async () => {
    const hud = canvas.hud?.token;
    if (!token.object || !hud) return false;
    await /** @type {PlaceableHud} */ (/** @type {unknown} */ (hud)).bind(token.object);
    const found = await comesTrue(() => hud.element?.querySelector(`.col.right [data-${MODULE_ID}]`));
    await hud.close();
    return found;
  });

  const given = { tokens: [token], others: [] };
  /** @type {Record<string, () => unknown>} */
  const windows = {
    Connection: () => openStatusPanel(services),
    Rules: () => openRulesPanel(services),
    Traits: () => openTraitsDialog(services, [token]),
    "Check scene": () => checkScene(services, scene),
    "Draw ground": () => editGround(services, [scene.regions.contents[0]]),
    Unit: () => askForUnit(services, scene),
    ...Object.fromEntries(PICKED_KINDS.map((kind) => [kind, () => askForAction(services, kind, scene, given)])),
  };
  /**
   * The titles of the single-instance windows, which the GM may have open already.
   * @type {Record<string, string>}
   */
  const titles = { Connection: t("Link.panel"), Rules: t("Menu.rules.label") };
  const isOpen = (/** @type {string} */ name) =>
    [...Panel.shown].some(({ options }) => options.window.title === titles[name]);
  for (const [name, open] of Object.entries(windows))
    await attempt(`the ${name} window opens`, async () => isOpen(name) || opens(open));
}

/**
 * Whether `open` shows a window that lies wholly on the screen. The window is then closed.
 * @param {() => unknown} open
 */
async function opens(open) {
  const earlier = new Set(Panel.shown);
  const opened = () => [...Panel.shown].filter((panel) => !earlier.has(panel));
  const fits = (/** @type {Panel} */ { element }) => element.getBoundingClientRect().bottom <= innerHeight + 1;
  /**
   * Rejects if `open` fails, and never resolves. A form's own promise resolves only when the form closes.
   * @type {Promise<never>}
   */
  const failure = Promise.resolve()
    .then(open)
    .then(() => new Promise(() => {}));
  const isShown = await Promise.race([comesTrue(() => opened().some(fits)), failure]);
  for (const panel of opened()) await panel.close();
  return isShown;
}
