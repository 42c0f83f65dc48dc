/** Converts typed lengths to the scene's units, for lengths that the module uses without asking the rules. */

import { Refusal } from "../../core/refusal.mjs";
import { inSceneUnits } from "../../foundry/scene-setup.mjs";
import { t } from "../../foundry/words.mjs";
import { readMeasure } from "./basic.mjs";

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

/**
 * Parses a typed elevation, which may be negative, into the scene's units.
 * @type {(services: import("../../services").Services, scene: Scene, text: string) => number}
 */
export function elevationIn(services, scene, text) {
  const sign = /^[-\u2212]/.test(text) ? -1 : 1;
  return sign * sceneLength(services, scene, readMeasure(/^[-+\u2212]/.test(text) ? text.slice(1).trim() : text)) + 0;
}
