/** Watches for changes to the world that can make an unapplied card, or one of its buttons, out of date. */

import { MODULE_ID } from "../core/ids.mjs";
import { WRITES } from "./hooks.mjs";
import { onceStill } from "./stillness.mjs";
import { onGroundChange } from "./terrain.mjs";
import { idOf } from "./tokens.mjs";

const SHEETS_REST_MS = 100;

/**
 * Calls the listener with a scene's id after its ground or setup changes, and with undefined after a sheet changes.
 * @param {(scene: string | undefined) => void} listener
 */
export function watchWorldChanges(listener) {
  /** @type {Set<Scene>} */
  const changing = new Set();
  // A script may change the ground in several writes, and only the end result counts.
  const sceneChanged = async (/** @type {Scene} */ scene) => {
    if (changing.has(scene)) return;
    changing.add(scene);
    await onceStill(scene);
    changing.delete(scene);
    listener(idOf(scene));
  };
  onGroundChange((scene) => void sceneChanged(scene));
  Hooks.on("updateScene", (scene, changed) => {
    if (foundry.utils.hasProperty(changed, `flags.${MODULE_ID}.setup`)) void sceneChanged(scene);
  });

  let isDue = false;
  const sheetChanged = () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      listener(undefined);
    }, SHEETS_REST_MS);
  };
  Hooks.on("updateActor", sheetChanged);
  for (const action of WRITES) {
    Hooks.on(`${action}ActiveEffect`, sheetChanged);
    Hooks.on(`${action}Item`, sheetChanged);
  }
}
