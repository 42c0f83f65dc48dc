/** Lengths that the module uses itself, so they must be in the scene's units. */

import { Refusal } from "../../core/refusal.mjs";
import { inSceneUnits } from "../../foundry/scene-setup.mjs";
import { t } from "../../foundry/words.mjs";

/** @param {Scene} scene */
export const lengthHint = (scene) => t("Form.lengthHint", { unit: scene.grid.units || t("Form.sceneUnits") });

/**
 * @param {import("../../services").Services} services
 * @param {Scene} scene
 * @param {import("../../core/ledger/types").Measure} measure
 * @param {string} [field] Where a refusal is shown.
 */
export function sceneLength(services, scene, { value, unit }, field) {
  if (unit === undefined || unit === scene.grid.units) return value;
  const length = inSceneUnits(scene, services.rules.catalogue?.units ?? {}, { value, unit });
  if (length === undefined) throw new Refusal(t("Error.cannotConvert", { unit }), { field });
  return length;
}
