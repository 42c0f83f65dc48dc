/** Waits for a script that changes a scene in several writes to be done. */

import { now } from "./combat.mjs";
import { groundChangedAt } from "./terrain.mjs";

const QUIET_MS = 400;
const MAX_WAIT_MS = 5000;

/** @type {WeakMap<Scene, number>} */
const scriptedAt = new WeakMap();

/**
 * Records that a script has moved one of a scene's tokens into or out of the air.
 * @param {Scene} scene
 */
export const noteScriptedMove = (scene) => void scriptedAt.set(scene, now());

/**
 * Resolves once a scene's ground and scripted tokens have stopped changing, or after `MAX_WAIT_MS`.
 * @param {Scene} scene
 * @returns {Promise<boolean>} False if the wait timed out.
 */
export async function onceStill(scene) {
  const began = now();
  const stillAt = () => Math.max(began, scriptedAt.get(scene) ?? 0, groundChangedAt(scene)) + QUIET_MS;
  while (now() < stillAt() && now() - began < MAX_WAIT_MS)
    await new Promise((resolve) => setTimeout(resolve, Math.min(stillAt() - now(), QUIET_MS)));
  return now() >= stillAt();
}
