/** What the GM has told us about a scene, and its scale. */

import { unitSize } from "../core/measures.mjs";
import { flagsOf, flagUpdate, parseStored } from "./flags.mjs";
import { gameSystem } from "./game-system.mjs";
import { setting } from "./settings.mjs";

/**
 * @typedef {object} SceneSetup
 * @property {import("../core/ground/types").Surface} [surface] Where no region says otherwise.
 * @property {boolean} [off] Whether automatic falls are off here.
 * @property {boolean} [importedFalls] Whether tokens fall by themselves from ground that another module keeps.
 * @property {string[]} [supported] Tokens that never fall by themselves.
 * @property {{ label: string, value: number, unit: string }} [space] One grid space, while the scene's unit is `label`.
 */

/**
 * @param {Scene} scene
 * @returns {SceneSetup}
 */
export const setupOf = (scene) => parseStored(flagsOf(scene).setup) ?? {};

/**
 * @param {Scene} scene
 * @param {SceneSetup} changes
 */
export const saveSetup = (scene, changes) => scene.update(flagUpdate("setup", { ...setupOf(scene), ...changes }));

/** @param {Scene} scene */
export const isAutomatic = (scene) => setting("automatic") && !setupOf(scene).off;

/** @param {TokenDocument} token */
export const isSupported = (token) => !!token.parent && !!setupOf(token.parent).supported?.includes(token.id ?? "");

/**
 * @param {Scene} scene
 * @param {TokenDocument[]} tokens
 * @param {boolean} supported
 */
export function markSupported(scene, tokens, supported) {
  const ids = tokens.map((token) => token.id ?? "");
  const others = (setupOf(scene).supported ?? []).filter((id) => !ids.includes(id) && scene.tokens.has(id));
  return saveSetup(scene, { supported: supported ? [...others, ...ids] : others });
}

/**
 * The real length of a scene's unit. The GM's setting for the scene takes priority over the game system's units.
 * @param {Scene} scene
 */
function meaningOfUnit(scene) {
  const { units: label, distance } = scene.grid;
  const { space } = setupOf(scene);
  if (space?.label === label) return { unit: space.unit, perUnit: space.value / distance };
  const spelling = label.trim().toLowerCase().replaceAll(".", "");
  const systemUnits = gameSystem().units ?? {};
  if (!Object.hasOwn(systemUnits, spelling)) return { unit: label.trim(), perUnit: 1 };
  const { value, unit, isSpace } = systemUnits[spelling];
  return { unit, perUnit: isSpace ? value / distance : value, spaces: isSpace ? 1 / distance : undefined };
}

/**
 * One scene unit is `perUnit` of `unit`, and `feet` feet. Null until the GM has said what an unknown unit means.
 * @param {Scene} scene
 * @param {Record<string, number>} units The bridge's table.
 * @param {import("../core/protocol").RulesInfo} [rules] Gets spaces if both it and the scene count them.
 * @returns {import("../core/ledger/types").Scale | null}
 */
export function scaleOf(scene, units, rules) {
  const { unit, perUnit, spaces } = meaningOfUnit(scene);
  const feet = unitSize(units, unit);
  if (feet && spaces && rules?.spaces) return { unit: "sq", perUnit: spaces, feet: feet * perUnit };
  return feet ? { unit, perUnit, feet: feet * perUnit } : null;
}

/** The rules' names for a space. The catalogue lists them only for a rule set that counts spaces, and any push may use them. */
const SPACES = { sq: 1, square: 1, squares: 1, space: 1, spaces: 1, hex: 1, hexes: 1 };

/**
 * Converts a measure to scene units. Undefined if either the measure's unit or the scene's is unknown.
 * @param {Scene} scene
 * @param {Record<string, number>} units
 * @param {import("../core/ledger/types").Measure} measure
 */
export function inSceneUnits(scene, units, { value, unit }) {
  if (unit === undefined) return value;
  if (unitSize(SPACES, unit)) return value * scene.grid.distance;
  const feet = unitSize(units, unit);
  const scale = scaleOf(scene, units);
  return feet && scale ? Math.round(((value * feet) / scale.feet) * 1e9) / 1e9 : undefined;
}

/**
 * The map itself, without its padding, in pixels.
 * @param {Scene} scene
 */
export function mapOf(scene) {
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  return { x: sceneX, y: sceneY, width: sceneWidth, height: sceneHeight };
}

/**
 * The grid on which places are measured now.
 * @param {Scene} scene
 * @returns {import("../core/ledger/types").GridFrame}
 */
export function frameOf(scene) {
  const { sceneX, sceneY } = scene.dimensions;
  return [scene.grid.size, sceneX, sceneY];
}
