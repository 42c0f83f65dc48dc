/**
 * The facts about the game system that foundry/ and notice/ need. They may not import the adapter, so it is passed in.
 */

import { tokenOf } from "./tokens.mjs";

/**
 * What one of a scene's units means in a game system, by its label in lower case. With `isSpace`, it is what one grid
 * space means, whatever the scene's grid distance.
 * @typedef {Record<string, { value: number, unit: string, isSpace?: boolean }>} SystemUnits
 */

/** @typedef {Pick<TokenDocument.MovementOperation, "method" | "origin" | "destination" | "passed">} Movement */

/**
 * The part of an adapter that does not depend on any setting.
 * @typedef {object} GameSystem
 * @property {SystemUnits | undefined} [units] What its scenes' units mean, where that is not plain.
 * @property {(document: TokenDocument | Combatant) => string | undefined} [troopIdOf] A troop is several tokens that
 *   share their hit points and one combatant.
 * @property {(rider: TokenDocument) => unknown} [mountIdOf] The id of the token that a rider is on.
 * @property {(operation: object, movement?: Movement) => boolean} [dealsDamageFor] Whether a move is a fall or a slam
 *   whose damage the system, or a module made for the system, deals.
 * @property {() => boolean} [dropsFliers] Whether something else drops a token that stops flying.
 */

/** @type {GameSystem} */
let system = {};

/**
 * Called once, at init.
 * @param {GameSystem} adapter
 */
export function useGameSystem(adapter) {
  system = adapter;
}

export const gameSystem = () => system;

/** @param {TokenDocument} token */
export const troopOf = (token) => system.troopIdOf?.(token);

/**
 * An id that is the same for all tokens that share their hit points.
 * @param {TokenDocument | undefined} token
 */
export const hitPointOwner = (token) => token && (troopOf(token) ?? token.actor?.uuid);

/**
 * The `hitPointOwner` of an actor's tokens.
 * @param {Actor} actor
 */
export function hitPointOwnerOfActor(actor) {
  if (!system.troopIdOf) return actor.uuid;
  if (actor.parent instanceof TokenDocument) return troopOf(actor.parent) ?? actor.uuid;
  const linked = game.scenes.contents.flatMap(({ tokens }) =>
    tokens.filter(({ actorLink, actorId }) => actorLink && actorId === actor.id),
  );
  return linked.map(troopOf).find(Boolean) ?? actor.uuid;
}

/**
 * The tokens that act on a combatant's turn.
 * @param {Combatant} combatant
 * @returns {TokenDocument[]}
 */
export function tokensOf(combatant) {
  const troop = system.troopIdOf?.(combatant);
  const scene = combatant.sceneId ?? "";
  if (troop) return game.scenes.get(scene)?.tokens.filter((token) => troopOf(token) === troop) ?? [];
  const token = tokenOf(scene, combatant.tokenId ?? "");
  return token ? [token] : [];
}
