/**
 * Foundry redraws a message only when that message changes. A card also depends on its tokens, their timelines and the
 * ground, so this redraws the cards in the chat log when those change.
 */

import { MODULE_ID } from "../../core/ids.mjs";
import { isClimb } from "../../core/kinds/descent.mjs";
import { bodiesOf, isEvent } from "../../core/ledger/entries.mjs";
import { cardOn, timelineTexts } from "../../foundry/stored.mjs";
import { onGroundChange } from "../../foundry/terrain.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { WRITES } from "../../foundry/hooks.mjs";

/** @import { Entry } from "../../core/kinds/types" */
/** @import { Card } from "../../core/ledger/types" */

/**
 * @typedef {{ id: string, scene: string, tokens: string[], followsToken: boolean, showsPush: boolean,
 *   element: HTMLElement }} Drawn
 */

const REDRAW_DELAY_MS = 100;
/** The largest share of time to spend on redrawing. Slow redraws lengthen the delay before the next. */
const SHARE_OF_TIME = 0.05;
const MAX_REDRAW_DELAY_MS = 1000;

/** @param {Entry} entry */
function tokensOf(entry) {
  if (isEvent(entry)) return bodiesOf(entry.event);
  if (entry.kind === "collapse") return [];
  const { token, proposal } = entry;
  return [
    token,
    ...(proposal.type === "ram" ? [proposal.other] : proposal.type === "push" ? Object.keys(proposal.origins) : []),
  ];
}

/**
 * Whether an entry's display depends on where its token is now: an open offer, a player's undo button, a climb, or a
 * parachutist's height.
 * @param {Entry} entry
 */
const followsToken = (entry) =>
  entry.stage === "offered" ||
  (entry.kind === "fall" && !!entry.event.byPlayer && !game.user.isGM) ||
  isClimb(entry) ||
  (entry.kind === "parachute" && !entry.targets[0]?.followed);

/**
 * @param {(id: string) => HTMLElement | undefined} draw
 * @returns {(card: Card, element: HTMLElement) => void} Call this with each card that is drawn.
 */
export function keepUpToDate(draw) {
  /** @type {Set<Drawn>} */
  const drawn = new Set();
  /** @type {Set<Drawn>} */
  const due = new Set();

  let delayMs = REDRAW_DELAY_MS;

  const redraw = () => {
    const began = performance.now();
    for (const each of due) {
      const fresh = each.element.isConnected ? draw(each.id) : undefined;
      // Foundry re-renders a message on each update, which detaches its earlier elements.
      if (!fresh) drawn.delete(each);
      else if (fresh.textContent !== each.element.textContent) replaceContent(each.element, fresh);
    }
    due.clear();
    delayMs = Math.min(MAX_REDRAW_DELAY_MS, Math.max(REDRAW_DELAY_MS, (performance.now() - began) / SHARE_OF_TIME));
  };
  /** @param {(card: Drawn) => unknown} isAffected */
  const changed = (isAffected) => {
    const wasIdle = !due.size;
    for (const each of drawn) if (isAffected(each)) due.add(each);
    if (wasIdle && due.size) setTimeout(redraw, delayMs);
  };
  /** @type {(token: TokenDocument) => (card: Drawn) => boolean} */
  const isAbout = (token) => (card) => card.scene === token.parent?.id && card.tokens.includes(idOf(token));

  onGroundChange((scene) => changed((card) => card.scene === scene.id));
  Hooks.on("updateScene", (scene, update) => {
    const flags = foundry.utils.getProperty(update, `flags.${MODULE_ID}`);
    if (typeof flags !== "object" || !flags) return;
    const tokens = Object.keys(timelineTexts({ ...flags }));
    changed((card) => card.scene === scene.id && ("setup" in flags || card.tokens.some((id) => tokens.includes(id))));
  });
  Hooks.on("deleteScene", (scene) => changed((card) => card.scene === scene.id));
  Hooks.on("createToken", (token) => changed(isAbout(token)));
  Hooks.on("deleteToken", (token) => changed(isAbout(token)));
  Hooks.on("updateToken", (token, update) => {
    const isAnotherSheet = ["actorId", "actorLink", "name"].some((key) => key in update);
    changed((card) => (card.followsToken || isAnotherSheet) && isAbout(token)(card));
    // Any token may come to stand in the way of a push that is on offer.
    changed((card) => card.showsPush && card.scene === token.parent?.id);
  });
  Hooks.on("deleteActor", () => changed(() => true));
  Hooks.on("deleteChatMessage", (message) => {
    const gone = [...drawn].find(({ id }) => id === message.id);
    if (gone) changed((card) => card.tokens.some((id) => gone.tokens.includes(id)));
  });
  // A player's card shows the status of their request, which is stored on another card.
  Hooks.on("updateChatMessage", (message) => {
    const asking = cardOn(message)?.entries.flatMap((entry) => (entry.kind === "offer" ? entry.token : [])) ?? [];
    if (asking.length) changed((card) => card.followsToken && card.tokens.some((id) => asking.includes(id)));
  });
  // Gaining flight ends an offer to fall.
  for (const action of WRITES) Hooks.on(`${action}ActiveEffect`, () => changed((card) => card.followsToken));

  return ({ id, scene, entries }, element) => {
    const showsPush = entries.some(
      (entry) => entry.kind === "offer" && !entry.answer && entry.proposal.type === "push",
    );
    drawn.add({
      id,
      scene,
      tokens: entries.flatMap(tokensOf),
      followsToken: entries.some(followsToken),
      showsPush,
      element,
    });
  };
}

/**
 * Replaces a card's content, and keeps the working unfolded if the user had unfolded it.
 * @type {(element: HTMLElement, fresh: HTMLElement) => void}
 */
function replaceContent(element, fresh) {
  const isUnfolded = !!element.querySelector("details[open]");
  element.replaceChildren(...fresh.childNodes);
  if (isUnfolded) element.querySelector("details")?.setAttribute("open", "");
}
