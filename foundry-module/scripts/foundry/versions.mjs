/** Wraps the features that only v14 has. On v13 each function returns an empty value or falls back. */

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

/**
 * The ids of the levels that a region, wall, tile or drawing is on.
 * @param {unknown} document
 */
export const levelIdsOf = (document) => (hasLevels() ? [.../** @type {Region14} */ (document).levels] : []);

/**
 * @param {{ type: string, system: unknown }} behavior
 * @returns {string[]} None means all.
 */
export function actionsServedBy({ type, system }) {
  const { movementActions = [] } = type === "changeLevel" ? /** @type {ChangeLevel14} */ (system) : {};
  return [...movementActions];
}

/**
 * A tile's bounding box. In v14 a tile's x and y are those of its anchor, which defaults to its middle.
 * @param {TileDocument} tile
 */
export function boxOfTile({ x, y, width, height, texture }) {
  const [anchorX, anchorY] = hasLevels() ? [texture.anchorX ?? 0, texture.anchorY ?? 0] : [0, 0];
  return { x: x - width * anchorX, y: y - height * anchorY, width, height };
}

/**
 * The id of the token that a region is attached to.
 * @param {unknown} region
 */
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

/** Turns off template mode, in which a drawn region is a spell's template: walls cut it, and players see it. */
export function leaveTemplateMode() {
  if (canvas.regions && "templateMode" in canvas.regions) canvas.regions.templateMode = false;
}

/**
 * Whether a region is hidden, which switches its behaviours off.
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

/**
 * A token's height in spaces, which only v14 stores.
 * @param {{ _source: object }} token
 */
export const depthOf = ({ _source }) => ("depth" in _source ? Number(_source.depth) : undefined);
