/** Requests from a player's tab to a GM's tab. A player's tab cannot run the rules or write cards. */

import { randomId } from "../core/ids.mjs";
import { Refusal } from "../core/refusal.mjs";
import { listen, send } from "./channel.mjs";
import { idOf, sceneOf } from "./tokens.mjs";
import { t } from "./words.mjs";

/** @import { Messages, PlayerRequest } from "./channel.mjs" */

/** @type {Map<string, (reply: Messages["reply"]) => void>} */
const open = new Map();

export function listenForReplies() {
  listen("reply", (reply) => open.get(reply.id)?.(reply));
}

// A player's token stands still for this long at most. After that the GM's tab judges the whole move.
const LEAP_PATIENCE_MS = 1500;

/**
 * Asks a GM's tab how far a token can leap. Rejects if no GM's tab can answer.
 * @type {(token: TokenDocument) => Promise<import("../core/ground/types").Leap | null>}
 */
export const requestLeap = async (token) => Object(await requestOfGm(token, { type: "leap" }, LEAP_PATIENCE_MS)).leap;

/**
 * @param {TokenDocument} token
 * @param {PlayerRequest} request
 * @param {number} patienceMs
 * @returns {Promise<unknown>} The first reply.
 */
export function requestOfGm(token, request, patienceMs) {
  if (!game.users.activeGM) return Promise.reject(new Refusal(t("Error.noGm")));
  const id = randomId();
  return new Promise((resolve, reject) => {
    open.set(id, ({ value, error }) => (error === undefined ? resolve(value) : reject(new Refusal(error))));
    setTimeout(() => reject(new Refusal(t("Error.noReply"))), patienceMs);
    send("request", { ...request, id, scene: idOf(sceneOf(token)), token: idOf(token) });
  }).finally(() => open.delete(id));
}
