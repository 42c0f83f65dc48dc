/** What the module knows of other modules. Each name cites the version whose source it was read from. */

import { distanceBetween } from "../core/ground/contact.mjs";
import { gameSystem } from "./game-system.mjs";
import { boxOf, sceneOf } from "./tokens.mjs";
import { boxOfTile, levelIdsOf } from "./versions.mjs";

/** @import { Box, Place } from "../core/ground/types" */
/** @import { Movement } from "./game-system.mjs" */

const STOREY_SPACES = 4;

/** @type {(holder: object, path: string) => unknown} */
const at = (holder, path) => foundry.utils.getProperty(holder, path);

/** @type {(document: { flags: object }, path: string) => unknown} */
const flag = (document, path) => at(document.flags, path);

/** @type {(value: unknown) => unknown[]} */
const listIn = (value) => (Array.isArray(value) ? value : []);

// Saibot393/Rideable 5.0.10. A mount is a token or a tile, and lists its riders. A deleted tile leaves them flagged.
export const isRiding = (/** @type {TokenDocument} */ token) => flag(token, "Rideable.RidingFlag") === true;
/** @type {(mount: { flags: object }, rider: TokenDocument) => boolean} */
const isMountOf = (mount, rider) => isRiding(rider) && listIn(flag(mount, "Rideable.RidersFlag")).includes(rider.id);

// KayelGee/token-attacher 4.6.11. An attached token stores the id of its base token.
const baseIdOf = (/** @type {TokenDocument} */ token) => flag(token, "token-attacher.parent");

const carrierIdOf = (/** @type {TokenDocument} */ token) => baseIdOf(token) ?? gameSystem().mountIdOf?.(token);

/**
 * Whether a token rides, or is attached to, something that is still on its scene.
 * @param {TokenDocument} token
 */
export function isCarried(token) {
  const { tokens, tiles } = token.parent ?? {};
  if (!tokens || !tiles) return false;
  if (tokens.has(String(carrierIdOf(token)))) return true;
  return isRiding(token) && [...tokens, ...tiles].some((mount) => isMountOf(mount, token));
}

/**
 * The tokens that ride a mount or are attached to it, directly or through other tokens.
 * @param {TokenDocument} mount
 */
export function carriedBy(mount) {
  const found = new Set([mount]);
  for (const carrier of found) {
    for (const token of mount.parent?.tokens ?? [])
      if (carrierIdOf(token) === carrier.id || isMountOf(carrier, token)) found.add(token);
  }
  return [...found].slice(1);
}

/** @type {(token: TokenDocument, place: Place) => boolean} Whether Rideable would seat a token that walks there. */
export function isMountedOnEntry(token, place) {
  const { tokens, tiles } = sceneOf(token);
  const seats = (/** @type {{ flags: object }} */ mount) =>
    mount !== token && !!flag(mount, "Rideable.MountonEnterFlag");
  const boxes = [...tokens.filter(seats).map((mount) => boxOf(mount)), ...tiles.filter(seats).map(boxOfTile)];
  return boxes.some((box) => distanceBetween(box, boxOf(token, place)) < 0);
}

/** @type {(token: TokenDocument) => unknown[]} The ids of the regions that Token Attacher moves with a token. */
export const attachedRegionsOf = (token) => listIn(flag(token, "token-attacher.attached.Region"));

/** Rideable and Token Attacher refuse a move of what they carry, unless it has these options. */
export const MOVE_OF_THE_CARRIED = { RidingMovement: true, "token-attacher": { update: true } };

/**
 * Whether Rideable made a move. It may set a rider down after the rider's flag has been cleared.
 * @param {object} operation
 */
export const isMoveOfTheCarried = (operation) => at(operation, "RidingMovement") === true;

/**
 * Whether a token is a pile of items. A merchant, banker or auctioneer is a person.
 * fantasycalendar/FoundryVTT-ItemPiles 3.3.4.
 * @param {TokenDocument} token
 */
function isItemPile(token) {
  const holder = token.actorLink ? token.actor : flag(token, "item-piles.data") ? token : token.actor;
  const [isPile, type] = ["enabled", "type"].map((key) => holder && flag(holder, `item-piles.data.${key}`));
  return isPile === true && !["merchant", "banker", "auctioneer"].includes(String(type));
}

// League-of-Foundry-Developers/torch at 46db321. Its lights are tokens of the caster's own actor, with no flags.
const isTorchLight = (/** @type {TokenDocument} */ token) => token.name === "Dancing Light" && !token.actorLink;

// grandseiken/foundryvtt-multilevel-tokens 1.7.0. A clone only shows a token that is on another floor.
const isClone = (/** @type {TokenDocument} */ token) => !!flag(token, "multilevel-tokens.stoken");

/**
 * Whether another module uses a token to show something that is not a creature.
 * @param {TokenDocument} token
 */
export const isProp = (token) => isItemPile(token) || isTorchLight(token) || isClone(token);

/**
 * ironmonk108/monks-active-tiles 14.01 teleports with a paste that has this option.
 * @param {object} operation
 */
export const isTileTeleport = (operation) => !!at(operation, "tileTeleport");

// chrisk123999/covens-automation-toolkit, which Chris's Premades 2 uses; Draw Steel Combat Tools 1.1.8.6; Crucible 0.10.2.
const FORCED_ACTIONS = ["catForce", "forced", "push"];

/**
 * Whether a movement action means that the token was pushed, pulled or slid.
 * @param {string} action
 */
export const isForced = (action) => FORCED_ACTIONS.includes(action);

/**
 * svirfnebli76/action-effects-5e 0.4.1.11 uses one movement action for pushes and for passengers.
 * @param {object} operation
 */
export const isMarkedForced = (operation) => at(operation, "actionEffects5e.agency") === "forced";

// These modules push tokens after a roll. thatlonelybugbear/wm5e 14.533.6 does so only for weapon masteries.
const PUSHING_MODULES = ["chris-premades", "gambits-premades", "action-effects-5e"];

/**
 * Whether another module would make the push for a roll with these marks.
 * @param {string[]} marks
 */
export const isPushedByOthers = (marks) =>
  PUSHING_MODULES.some(isActive) || (marks.includes("mastery:push") && isActive("wm5e"));

/** @param {string} module */
export const isActive = (module) => !!game.modules.get(module)?.active;

/**
 * How far a script has moved a token straight up. It is negative for a drop, and undefined for any other kind of move.
 * @param {Movement | undefined} movement
 */
export function scriptedRise(movement) {
  if (movement?.method !== "api") return undefined;
  const { origin, destination } = movement;
  const isVertical = origin.x === destination.x && origin.y === destination.y;
  return isVertical ? destination.elevation - origin.elevation : undefined;
}

/**
 * Whether a move is part of a slam or a fall whose damage another module or the game system deals.
 * @param {object} operation
 * @param {Movement} [movement]
 */
export function dealsItsOwnDamage(operation, movement) {
  // TheGenieOfTheCode/draw-steel-combat-tools 1.1.8.6 marks each step sideways, but lifts and drops by a plain update.
  if (at(operation, "dsMovement") === true) return true;
  if (isActive("draw-steel-combat-tools") && scriptedRise(movement) !== undefined) return true;
  return !!gameSystem().dealsDamageFor?.(operation, movement);
}

/**
 * Whether a tile of Monk's Active Tiles teleports tokens or changes their elevation.
 * @param {{ flags: object }} tile
 */
const movesTokens = (tile) =>
  !!flag(tile, "monks-active-tiles.active") &&
  listIn(flag(tile, "monks-active-tiles.actions")).some((step) =>
    ["teleport", "elevation"].includes(Object(step).action),
  );

/**
 * Whether another module's region behaviour takes tokens between floors.
 * @param {{ type: string, system: object }} behavior
 * @param {Scene} scene
 */
export function isStairsBehavior({ type, system }, scene) {
  // caewok/fvtt-terrain-mapper 0.5.2
  if (type === "terrainmapper.setElevation" || type === "terrainmapper.elevator") return true;
  if (type === "monks-active-tiles.triggerTile")
    return scene.tiles.some((tile) => tile.uuid === at(system, "uuid") && movesTokens(tile));
  // theripper93/Levels 6.1.0 has a script or macro call its handler.
  const callsLevels = (/** @type {unknown} */ script) => /RegionHandler\.(stair|elevator)/.test(String(script));
  if (type === "executeMacro") return callsLevels(game.macros.find(({ uuid }) => uuid === at(system, "uuid"))?.command);
  return type === "executeScript" && callsLevels(at(system, "source"));
}

/**
 * Whether a drawing is stairs from Levels (before it used regions), or a teleport from Multilevel Tokens.
 * @param {{ flags: object }} drawing
 */
const isStairsDrawing = (drawing) =>
  ([2, 3, 21, 22].includes(Number(flag(drawing, "levels.drawingMode"))) && !flag(drawing, "levels.stairLocked")) ||
  (["in", "level"].some((key) => flag(drawing, `multilevel-tokens.${key}`)) &&
    !flag(drawing, "multilevel-tokens.disabled"));

/**
 * Stairs that are not regions.
 * @param {Scene} scene
 * @returns {{ bounds: Box, bottom: number, top: number, levels: string[] }[]}
 */
export function stairsBoxes({ tiles, drawings, flags, grid: { size, distance } }) {
  // Stairways 0.10.6 keeps its points in a list on the scene.
  const points = listIn(at(flags, "stairways")).map((point) => Object(point));
  /** @type {(document: TileDocument | DrawingDocument, bounds: Box) => ReturnType<typeof stairsBoxes>[number]} */
  const stairsOn = (document, bounds) => {
    const bottom = document.elevation;
    const top = flag(document, "levels.rangeTop");
    // Stairs with no top serve about one storey, so that they do not also serve the roofs above.
    return {
      bounds,
      bottom,
      top: typeof top === "number" ? top : bottom + STOREY_SPACES * distance,
      levels: levelIdsOf(document),
    };
  };
  return [
    ...tiles.filter(movesTokens).map((tile) => stairsOn(tile, boxOfTile(tile))),
    ...drawings.filter(isStairsDrawing).map((drawing) => {
      const { x, y, shape } = drawing;
      return stairsOn(drawing, { x, y, width: shape.width ?? 0, height: shape.height ?? 0 });
    }),
    ...points
      .filter(({ disabled }) => !disabled)
      .map(({ x, y }) => ({ x: x - size / 2, y: y - size / 2, width: size, height: size }))
      .map((bounds) => ({ bounds, bottom: -Infinity, top: Infinity, levels: [] })),
  ];
}

/**
 * Whether a change to a tile, drawing or scene can change `stairsBoxes`.
 * @param {{ flags?: object }} document
 */
export const mayBeStairs = ({ flags = {} }) =>
  ["monks-active-tiles", "levels", "multilevel-tokens", "stairways"].some((scope) => scope in flags);

// theripper93/wall-height at 605795c. Published maps carry its flags even when it is not active.
export const WALL_HEIGHT = "wall-height";

/** @param {Scene} scene */
export const hasWallHeights = (scene) => isActive(WALL_HEIGHT) && !!(flag(scene, "wall-height.advancedVision") ?? true);

/** @param {{ flags: object }} wall */
export function wallHeightOf(wall) {
  const [bottom, top] = ["bottom", "top"].map((end) => flag(wall, `wall-height.${end}`));
  return { bottom: typeof bottom === "number" ? bottom : -Infinity, top: typeof top === "number" ? top : Infinity };
}

/**
 * Whether the Levels module has floors on a scene. Their outlines are in images, so we cannot read them.
 * @param {Scene} scene
 */
export const hasLevelsFloors = (scene) =>
  listIn(flag(scene, "levels.sceneLevels")).length > 0 ||
  scene.tiles.some((tile) => flag(tile, "levels.rangeTop") != null || !!flag(tile, "levels.blockSightMovement"));
