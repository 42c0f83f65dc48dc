/** Helpers that send noticed events to the leader as commands. */

import { derivedId, randomId } from "../core/ids.mjs";
import { idOf, sceneOf } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";

/** @import { Command } from "../core/commands" */
/** @import { Proposal } from "../core/kinds/types" */
/** @import { Services } from "../services" */

/**
 * Submits a command without waiting. Every GM's tab submits the same command, so only the leader reports a failure.
 * @param {Services} services
 * @param {Command} command
 * @param {string} [id]
 */
export function submitInBackground(services, command, id) {
  services.submit(command, id).catch((error) => services.leader.isLeader && report(error));
}

/**
 * Derives a command id from a document write. Every GM's tab gets the same id, so duplicates are ignored.
 * @param {unknown} modifiedTime The time of the write. Without it, the id is random.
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
