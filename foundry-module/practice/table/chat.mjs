/** The chat log. */

import { Hooks } from "../standin/basics.mjs";
import { game } from "../standin/game.mjs";

/** @import { ChatMessage } from "../standin/play.mjs" */

const MAX_SHOWN = 50;

export function showChat() {
  const log = /** @type {HTMLElement} */ (document.getElementById("chat-log"));
  const shown = (/** @type {ChatMessage} */ message) => log.querySelector(`[data-message-id="${message.id}"]`);
  const draw = async (/** @type {ChatMessage} */ message) => {
    if (!message.visible) return;
    const element = await message.renderHTML();
    const old = shown(message);
    if (old) return old.replaceWith(element);
    log.append(element);
    if (log.children.length > MAX_SHOWN) log.firstElementChild?.remove();
    log.scrollTop = log.scrollHeight;
  };
  /**
   * Messages created by the current write. Only the last MAX_SHOWN are drawn.
   * @type {ChatMessage[]}
   */
  const fresh = [];
  Hooks.on("createChatMessage", (/** @type {ChatMessage} */ message) => message.visible && fresh.push(message));
  Hooks.on("practice.written", () => fresh.splice(0).slice(-MAX_SHOWN).forEach(draw));
  Hooks.on("updateChatMessage", (/** @type {ChatMessage} */ message) => shown(message) && draw(message));
  Hooks.on("deleteChatMessage", (/** @type {ChatMessage} */ message) => shown(message)?.remove());
  game.messages.contents.slice(-MAX_SHOWN).forEach(draw);
}
