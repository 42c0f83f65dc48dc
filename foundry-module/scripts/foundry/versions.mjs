/** What only v14 has. On v13 each of these gives nothing, or does without. */

/** @import { Point } from "../core/ground/types" */
/** @import { Canvas14, ChangeLevel14, Level14, Region14, Scene14, Surface14, Token14 } from "./declarations" */

/** The level that a token is on unless it says otherwise. */
const DEFAULT_LEVEL = "defaultLevel0000";

export const hasLevels = () => game.release.generation >= 14;

/**
 * @param {unknown} scene
 * @returns {Level14[]}
 */
export const levelsOf = (scene) => (hasLevels() ? /** @type {Scene14} */ (scene).levels.contents : []);

/**
 * Data that gives a new scene its one level.
 * @param {string} name
 */
export const firstLevel = (name) => (hasLevels() ? { levels: [{ _id: DEFAULT_LEVEL, name }] } : {});

/** @param {unknown} document A region, wall, tile or drawing. */
export const levelIdsOf = (document) => (hasLevels() ? [.../** @type {Region14} */ (document).levels] : []);

/**
 * @param {{ type: string, system: unknown }} behavior
 * @returns {string[]} None means all.
 */
export const actionsServedBy = ({ type, system }) =>
  type === "changeLevel" ? [.../** @type {ChangeLevel14} */ (system).movementActions] : [];

/**
 * In v14 a tile's place is that of its anchor, which begins at its middle.
 * @param {TileDocument} tile
 */
export function boxOfTile({ x, y, width, height, texture }) {
  const [anchorX, anchorY] = hasLevels() ? [texture.anchorX ?? 0, texture.anchorY ?? 0] : [0, 0];
  return { x: x - width * anchorX, y: y - height * anchorY, width, height };
}

/** @param {unknown} region Gives the id of the token that it moves with. */
export function attachmentOf(region) {
  const token = hasLevels() ? /** @type {Region14} */ (region).attachment?.token : undefined;
  return typeof token === "string" ? token : token?.id;
}

/** @returns {string | undefined} */
export const viewedLevel = () =>
  hasLevels() ? /** @type {Canvas14} */ (/** @type {unknown} */ (canvas)).level?.id : undefined;

/**
 * @param {Scene} scene
 * @param {string} [level]
 * @returns {Promise<boolean>} Whether it is now on view. Foundry refuses while it is loading another.
 */
export async function viewScene(scene, level) {
  await /** @type {Scene14} */ (/** @type {unknown} */ (scene)).view(level ? { level } : undefined);
  return canvas.scene === scene;
}

/** In that mode a drawn region is a spell's template: walls cut it, and players see it. */
export function leaveTemplateMode() {
  if (canvas.regions && "templateMode" in canvas.regions) canvas.regions.templateMode = false;
}

/**
 * Hiding a region switches its behaviours off.
 * @param {unknown} region
 */
export const isHidden = (region) => hasLevels() && /** @type {Region14} */ (region).hidden;

/**
 * @param {{ type: string, system: unknown }} behavior
 * @returns {Surface14 | null}
 */
export const surfaceOf = ({ type, system }) => (type === "defineSurface" ? /** @type {Surface14} */ (system) : null);

/**
 * @param {object} position
 * @returns {string | undefined}
 */
export const levelOf = (position) =>
  "level" in position && typeof position.level === "string" ? position.level : undefined;

/**
 * @param {unknown} token
 * @param {object} position
 * @returns {Point[] | null}
 */
export const containmentPoints = (token, position) =>
  hasLevels() ? /** @type {Token14} */ (token).getContainmentTestPoints(position) : null;

/** @param {{ _source: object }} token How many spaces tall it is, which only v14 stores. */
export const depthOf = ({ _source }) => ("depth" in _source ? Number(_source.depth) : undefined);
