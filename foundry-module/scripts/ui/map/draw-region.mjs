/** The region tools' buttons act on the selected regions, or else on the next one that the GM draws. */

import { MODULE_ID } from "../../core/ids.mjs";
import { flagsOf } from "../../foundry/flags.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { leaveTemplateMode } from "../../foundry/versions.mjs";
import { notify, report, t } from "../../foundry/words.mjs";

/**
 * An `Ask` opens a form for some regions, and resolves to true if the form was saved.
 * @typedef {(regions: RegionDocument[], how: { isNew: boolean }) => Promise<boolean | undefined>} Ask
 */

/** The region flag that names the user whose form is still open for it. */
const DRAFT = "draft";

/**
 * The form to open for the next region drawn. Cleared when the GM leaves the region tools or the scene.
 * @type {Ask | undefined}
 */
let pendingAsk;

export function watchDrawing() {
  // In v14 a spell's template is a region too, but is not placed from this layer.
  const isWanted = (/** @type {RegionDocument} */ region, /** @type {string} */ userId) =>
    !!pendingAsk &&
    userId === game.user.id &&
    region.parent === canvas.scene &&
    canvas.activeLayer === canvas.regions &&
    !region.behaviors.size;
  Hooks.on("activateCanvasLayer", (layer) => void (layer !== canvas.regions && stopDrawing()));
  Hooks.on("canvasTearDown", stopDrawing);
  Hooks.on("preCreateRegion", (region, _data, options, userId) => {
    if (!isWanted(region, userId)) return;
    // Otherwise Foundry's region sheet would open on top of the module's form.
    Object.assign(options, { renderSheet: false });
    region.updateSource(Object(draftOf(userId)));
  });
  Hooks.on("createRegion", (region, _options, userId) => {
    if (pendingAsk && isWanted(region, userId)) finishDraft(region, pendingAsk).catch(report);
  });
  Hooks.once("ready", () => void (game.user.isGM && deleteLeftDrafts().catch(report)));
}

export function stopDrawing() {
  pendingAsk = undefined;
}

/** @param {string | null} user */
const draftOf = (user) => ({ flags: { [MODULE_ID]: { [DRAFT]: user } } });

/** @type {(region: RegionDocument, ask: Ask) => Promise<void>} */
async function finishDraft(region, ask) {
  stopDrawing();
  const isSaved = await ask([region], { isNew: true });
  const left = region.parent?.regions.get(idOf(region));
  await (isSaved || left?.behaviors.size ? left?.update(Object(draftOf(null))) : left?.delete());
}

/** Deletes the blank regions whose form was open when its page was reloaded or closed. */
async function deleteLeftDrafts() {
  const isLeft = (/** @type {RegionDocument} */ region) => {
    const user = flagsOf(region)[DRAFT];
    return (
      typeof user === "string" && !region.behaviors.size && (user === game.user.id || !game.users.get(user)?.active)
    );
  };
  for (const scene of game.scenes) {
    const ids = scene.regions.filter(isLeft).map(idOf);
    if (ids.length) await scene.deleteEmbeddedDocuments("Region", ids);
  }
}

/** @param {Ask} ask */
export async function drawRegion(ask) {
  const selected = canvas.regions?.controlled.map(({ document }) => document) ?? [];
  pendingAsk = selected.length ? undefined : ask;
  if (selected.length) return ask(selected, { isNew: false });
  leaveTemplateMode();
  canvas.regions?.activate({ tool: "rectangle" });
  notify("info", t("Draw.now"));
}
