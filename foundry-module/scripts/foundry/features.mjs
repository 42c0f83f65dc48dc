/** Every Foundry feature that the module relies on, by name, for the self-check. */

import { GROUND_TYPE } from "../core/ids.mjs";
import { hasLevels } from "./versions.mjs";

const GLOBALS = `
  game.socket.on() game.socket.emit() game.socket.connected game.user.can() game.user.targets game.users.activeGM
  game.user.getHotbarMacros() game.user.assignHotbarMacro() game.world.id game.world.lastPlayed game.paused
  game.time.serverTime game.combats game.macros
  game.settings.registerMenu() game.i18n.localize() ui.notifications.notify() ui.controls.render()
  CONFIG.Token.movement.actions.displace CONFIG.Token.movement.defaultAction CONFIG.time.roundTime
  CONFIG.Token.documentClass.getTrackedAttributes() CONFIG.specialStatusEffects.FLY CONFIG.specialStatusEffects.HOVER
  CONST.TOKEN_DISPLAY_MODES.HOVER CONST.TOKEN_DISPLAY_MODES.ALWAYS ChatMessage.getWhisperRecipients() Macro.create()
  foundry.utils.escapeHTML() foundry.utils.hasProperty() foundry.utils.setProperty() foundry.utils.getProperty() fromUuid()
  Hooks.call() ChatMessage.updateDocuments()`;

const ON_THE_CANVAS = `
  canvas.tokens.controlled canvas.regions.controlled canvas.regions.activate() canvas.regions.releaseAll() canvas.hud.token.bind()
  canvas.activeLayer`;

const ON_DOCUMENTS = `
  scene.dimensions.sceneX scene.dimensions.sceneWidth scene.grid.isGridless scene.grid.isHexagonal
  scene.grid.getCenterPoint() scene.tiles scene.walls scene.drawings scene.view() scene.unsetFlag()
  scene.grid.getOffset() scene.grid.measurePath()
  region.bounds.width region.polygons region.polygonTree.testPoint() region.elevation
  token.move() token.stopMovement() token.movementAction token.getCompleteMovementPath() token.getCenterPoint()
  token.getSize() token.getSnappedPosition() token.getOccupiedGridSpaceOffsets()
  token.actor.statuses token.actor.toggleStatusEffect() token.actor.testUserPermission() token.actor.hasPlayerOwner`;

const ON_V14_DOCUMENTS = `
  scene.levels.contents.0.elevation.base region.levels region.hidden token._source.level token.getContainmentTestPoints()`;

/**
 * @param {object} root
 * @param {string} names Paths from the root. A path that ends in `()` must be a function.
 * @returns {[string, boolean][]}
 */
function present(root, names) {
  return names
    .trim()
    .split(/\s+/)
    .map((name) => {
      const steps = name.replace("()", "").split(".");
      const value = steps.reduce(
        (/** @type {unknown} */ holder, key) => (key in Object(holder) ? Object(holder)[key] : undefined),
        root,
      );
      return [name, name.endsWith("()") ? typeof value === "function" : value !== undefined];
    });
}

/** @returns {[string, boolean][]} */
export const globalFeatures = () => [
  ...present({ game, ui, canvas, CONFIG, CONST, ChatMessage, Macro, Hooks, foundry, fromUuid }, GLOBALS),
  // The canvas features cannot be checked with no scene on view, or with the canvas switched off.
  ...(canvas.scene ? present({ canvas }, ON_THE_CANVAS) : []),
  [`region behaviour ${GROUND_TYPE}`, GROUND_TYPE in CONFIG.RegionBehavior.dataModels],
];

/** @param {{ scene: Scene, region: RegionDocument, token: TokenDocument }} documents */
export const documentFeatures = (documents) => present(documents, ON_DOCUMENTS + (hasLevels() ? ON_V14_DOCUMENTS : ""));
