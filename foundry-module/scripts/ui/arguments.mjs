/** Parses and validates the arguments that macros pass to the API. */

import { Refusal } from "../core/refusal.mjs";
import { sceneOf } from "../foundry/tokens.mjs";
import { t } from "../foundry/words.mjs";
import { readMeasure } from "./controls/basic.mjs";
import { elevationIn, sceneLength } from "./controls/length.mjs";

/** @import { Point } from "../core/ground/types" */
/** @import { Measure } from "../core/ledger/types" */
/** @typedef {TokenDocument | foundry.canvas.placeables.Token} AnyToken */
/** @typedef {AnyToken | AnyToken[]} Tokens */
/** @typedef {number | string | Measure} AnyMeasure */

/** @type {(call: object, names: string[]) => void} */
export function refuseUnknown(call, names) {
  const name = Object.keys(call).find((key) => !names.includes(key));
  if (name) throw new Refusal(t("Error.unknownArgument", { name, names: names.join(", ") }));
}

/** @type {(given: Point) => Point & { elevation?: number }} */
export function pointOf(given) {
  const { x, y, elevation } = Object(given);
  if (![x, y].every(Number.isFinite)) throw new Refusal(t("Error.notAPoint"));
  return Number.isFinite(elevation) ? { x, y, elevation } : { x, y };
}

/**
 * Resolves an argument to a region. A name or id is looked up on the viewed scene.
 * @param {RegionDocument | { document: RegionDocument } | string} given
 */
export function regionOf(given) {
  const regions = canvas.scene?.regions;
  const region =
    typeof given === "string"
      ? (regions?.get(given) ?? regions?.getName(given))
      : given && "document" in Object(given)
        ? Object(given).document
        : given;
  if (region?.documentName !== "Region" || !region.parent) throw new Refusal(t("Error.notARegion"));
  return /** @type {RegionDocument & { parent: Scene }} */ (region);
}

/** @param {Tokens | null | undefined} given */
export function documentsOf(given) {
  const documents = [given].flat().map((token) => {
    const document = token instanceof TokenDocument ? token : typeof token === "object" ? token?.document : undefined;
    if (!(document instanceof TokenDocument)) throw new Refusal(t("Error.notAToken"));
    return document;
  });
  return [...new Set(documents)];
}

/** @param {TokenDocument[]} tokens */
export function sharedScene(tokens) {
  const scenes = new Set(tokens.map(sceneOf));
  if (scenes.size !== 1) throw new Refusal(t("Error.oneScene"));
  return [...scenes][0];
}

/**
 * @param {AnyMeasure | undefined} given
 * @returns {Measure | undefined}
 */
export function measureOf(given) {
  if (given == null) return undefined;
  const measure = typeof given === "string" ? readMeasure(given) : typeof given === "number" ? { value: given } : given;
  if (measure && Number.isFinite(measure.value) && measure.value >= 0)
    return { value: measure.value, unit: measure.unit };
  throw new Refusal(t("Error.notAMeasure", { text: String(measure?.value ?? given).slice(0, 40) }));
}

/**
 * Parses an elevation, which may be negative, into the scene's units.
 * @type {(services: import("../services").Services, scene: Scene, given: AnyMeasure | undefined) => number}
 */
export function elevationOf(services, scene, given) {
  if (typeof given === "string" && given.trim()) return elevationIn(services, scene, given.trim());
  const { value, unit } = typeof given === "number" ? { value: given } : Object(given);
  if (!Number.isFinite(value)) throw new Refusal(t("Error.needElevation"));
  return sceneLength(services, scene, { value, unit });
}
