// A tab's `cards` are freshly drawn, but the chat log keeps each drawing until its message is updated or redrawn.

import { same } from "./checks.mjs";
import { play } from "./delays.mjs";

const KEEP_DRAWINGS = `
  if (!globalThis.drawings) {
    globalThis.drawings = new Map();
    Hooks.on('renderChatMessageHTML', ({ id }, html) => {
      drawings.get(id)?.remove();
      drawings.set(id, html);
      document.body.append(html);
    });
    for (const hook of ['createChatMessage', 'updateChatMessage']) Hooks.on(hook, (message) => void message.renderHTML());
  }`;
const REDRAW = "for (const card of cards()) await card.renderHTML();";
const KEPT_TEXTS = "cards().map(({ id }) => drawings.get(id)?.querySelector('.hl-card')?.textContent)";

/** Plays the scripts, and asserts that no card in the tab's chat log is left out of date. */
export async function playWatchingChat(tab, ...scripts) {
  await tab.js(KEEP_DRAWINGS + REDRAW);
  await play(tab, ...scripts);
  const inLog = await tab.js(KEPT_TEXTS);
  await tab.js(REDRAW);
  same(inLog, await tab.js(KEPT_TEXTS));
}
