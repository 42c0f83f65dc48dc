/** Messages between this module's tabs. Foundry names the sender, so nobody can claim to be a GM. */

import { MODULE_ID } from "../core/ids.mjs";

/** @import { Measure, Question } from "../core/ledger/types" */
/** @import { Words } from "../core/text.mjs" */
/** @import { Result, Sent } from "../core/commands" */

/**
 * What a player may ask of the GM's tabs, for a token that they own.
 * @typedef {{ type: "leap" } | { type: "undo", card: string } | { type: "jumpDown" | "stopFlying" } | { type: "push", tokens: string[], distance: Measure, pull: boolean }} PlayerRequest
 */

/**
 * @typedef {object} Messages
 * @property {{ command: Sent }} command
 * @property {{ id: string }} heard The leader has received the command.
 * @property {{ id: string, result?: Result, error?: { words: Words, message: string, field?: string | undefined } }} done
 * @property {{}} joined A GM's tab has opened, and wants a copy of each unfinished command.
 * @property {{}} ungranted The leader has no grant from a bridge.
 * @property {{}} rollCall A tab with no bridge asks whether any tab leads.
 * @property {{}} leading The leader's answer.
 * @property {{ tab: string }} leaving The leader's tab is closing.
 * @property {{ cues: import("../core/kinds/cues.mjs").Cue[] }} cues
 * @property {Question} question
 * @property {{}} askAgain A player's tab has loaded, and wants any questions that are open for it.
 * @property {{ user: string, scene: string, token: string }} askFlier This player's flier has not flown in its turn.
 * @property {{ id: string, picks: unknown, ticked?: number | undefined }} answer `ticked` is how many fallers a caster chose.
 * @property {PlayerRequest & { id: string, scene: string, token: string }} request
 * @property {{ id: string, value?: unknown, error?: Words }} reply
 * @property {{ questions: string[] }} closed These questions no longer need answers.
 */

const EVENT = `module.${MODULE_ID}`;
const FROM_PLAYERS = ["answer", "askAgain", "request"];

/**
 * Sends a message to every other tab. This tab does not receive it.
 * @template {keyof Messages} Type
 * @param {Type} type
 * @param {Messages[Type]} body
 */
export function send(type, body) {
  game.socket.emit(EVENT, { type, body });
}

/**
 * @template {keyof Messages} Type
 * @param {Type} type
 * @param {(body: Messages[Type], sender: string) => void} listener
 */
export function listen(type, listener) {
  game.socket.on(
    EVENT,
    (/** @type {{ type?: string, body?: Messages[Type] } | null} */ message, /** @type {string} */ sender) => {
      if (message?.type !== type || !message.body) return;
      if (FROM_PLAYERS.includes(type) || game.users.get(sender)?.isGM) listener(message.body, sender);
    },
  );
}
