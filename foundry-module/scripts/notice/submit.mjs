/** How what was noticed reaches the leader. */

import { derivedId, randomId } from "../core/ids.mjs";
import { idOf, sceneOf } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";

/** @import { Command } from "../core/commands" */
/** @import { Proposal } from "../core/kinds/types" */
/** @import { Services } from "../services" */

/**
 * Every GM's tab notices the same things, so only the leader speaks of a failure.
 * @param {Services} services
 * @param {Command} command
 * @param {string} [id]
 */
export function submitInBackground(services, command, id) {
  services.submit(command, id).catch((error) => services.leader.isLeader && report(error));
}

/**
 * The id that every GM's tab gives to what one write has caused, so that a slow tab's report counts as a repeat.
 * @param {unknown} modifiedTime That write's.
 * @param {...(string | number)} parts
 */
export const idOfChange = (modifiedTime, ...parts) =>
  typeof modifiedTime === "number" ? derivedId(modifiedTime, ...parts) : randomId();

/** @param {TokenDocument} token */
export const about = (token) => ({ scene: idOf(sceneOf(token)), token: idOf(token) });

/** @type {(token: TokenDocument, proposal: Proposal) => Command} */
export const offerOf = (token, proposal) => ({ type: "offer", ...about(token), proposal });

/**
 * Whether the game is paused or the scene inactive, so that the GM is preparing and not playing.
 * @param {TokenDocument} token
 */
export const isOutOfPlay = (token) => game.paused || !sceneOf(token).active;
