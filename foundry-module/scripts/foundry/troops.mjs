/**
 * Pathfinder's troops. Each segment is a token with its own actor, and the system copies hit points between them. They
 * share one combatant, which has no token id. Names are from the module pf2e-trooper's notes on pf2e 8.4.
 */

import { tokenOf } from "./tokens.mjs";

const SYSTEMS = ["pf2e", "sf2e"];

/** @type {(document: { flags: object }, path: string) => string | undefined} */
function systemFlag({ flags }, path) {
  const value = SYSTEMS.includes(game.system.id) && foundry.utils.getProperty(flags, `${game.system.id}.${path}`);
  return typeof value === "string" ? value : undefined;
}

/** @param {TokenDocument} token */
export const troopOf = (token) => systemFlag(token, "troop.id");

/** @param {TokenDocument | undefined} token The same for tokens that share their hit points. */
export const hitPointOwner = (token) => token && (troopOf(token) ?? token.actor?.uuid);

/**
 * @param {Combatant} combatant
 * @returns {TokenDocument[]} Those whose turn it is.
 */
export function tokensOf(combatant) {
  const [troop, scene] = [systemFlag(combatant, "troop"), combatant.sceneId ?? ""];
  if (troop) return game.scenes.get(scene)?.tokens.filter((token) => troopOf(token) === troop) ?? [];
  const token = tokenOf(scene, combatant.tokenId ?? "");
  return token ? [token] : [];
}
