/**
 * Detects a former leader's late writes to a scene's flags, a card, a token's place or a sheet, so that the leader can
 * repair them. Foundry has no conditional write, so such writes cannot be prevented.
 */

import { MODULE_ID } from "../core/ids.mjs";
import { termOfWrite } from "../foundry/flags.mjs";
import { cardOn } from "../foundry/stored.mjs";
import { idOf, placeOf, sceneOf } from "../foundry/tokens.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { Report } from "../core/ledger/inputs" */
/** @import { Card } from "../core/ledger/types" */
/** @import { Runner } from "./runner.mjs" */

/**
 * Each token's last place. A late move's origin is only where its sender last saw the token, and may be stale.
 * @type {WeakMap<TokenDocument, Place>}
 */
const lastPlaces = new WeakMap();

/** @type {WeakMap<ChatMessage, Card>} Each card at its highest revisions. */
const latestCards = new WeakMap();

/**
 * Cards that a leader has deleted in order to repost them, or that a late write has reverted.
 * @type {Map<string, Card>}
 */
const lostCards = new Map();

/**
 * Remembers the card of a created or updated message. If a revision went backwards, marks the earlier card as lost.
 * @param {ChatMessage} message
 */
function noteCard(message) {
  const before = latestCards.get(message);
  const card = cardOn(message);
  const revisions = new Map(before?.entries.map(({ id, revision }) => [id, revision]));
  if (before && card?.entries.some(({ id, revision }) => revision < (revisions.get(id) ?? 0))) {
    lostCards.set(before.id, before);
  } else if (card) {
    latestCards.set(message, card);
    lostCards.delete(card.id);
  }
}

/**
 * Whether this tab has been open since before the token's last move.
 * @param {TokenDocument} token
 */
export const sawLastMove = (token) => lastPlaces.has(token);

/** Returns and clears the cards that were lost while there was no leader to restore them. */
export function takeLostCards() {
  const cards = [...lostCards.values()];
  lostCards.clear();
  return cards;
}

/**
 * @param {() => Pick<Runner, "lead" | "sheets" | "rewrite" | "hasTakenOver"> | undefined} current
 * @param {(report: Report) => void} report
 */
export function watchLateWrites(current, report) {
  const isFormerLeaders = (/** @type {object} */ options) =>
    !!current() && !!termOfWrite(options) && termOfWrite(options) !== current()?.lead.id;

  Hooks.on("updateScene", (scene, changed, options) => {
    const runner = current();
    if (!runner?.hasTakenOver || !(MODULE_ID in (changed.flags ?? {})) || termOfWrite(options) === runner.lead.id)
      return;
    runner.rewrite(idOf(scene));
    if ("tokens" in changed) report({ type: "flagsOverwritten", scene: idOf(scene) });
  });

  const cardWritten = (/** @type {ChatMessage} */ message, /** @type {object} */ options) => {
    const id = idOf(message);
    if (isFormerLeaders(options)) report({ type: "cardOverwritten", id, lost: lostCards.get(id) });
  };
  Hooks.on("createChatMessage", (message, options) => {
    noteCard(message);
    cardWritten(message, options);
  });
  Hooks.on("updateChatMessage", (message, _changed, options) => {
    noteCard(message);
    cardWritten(message, options);
  });
  Hooks.on("deleteChatMessage", (message, options) => {
    const card = termOfWrite(options) ? (latestCards.get(message) ?? cardOn(message)) : undefined;
    if (card) lostCards.set(idOf(message), card);
    else lostCards.delete(idOf(message));
    cardWritten(message, options);
  });

  Hooks.on("moveToken", (token, _movement, operation) => {
    if (!isFormerLeaders(operation)) return void lastPlaces.set(token, placeOf(token));
    const lastPlace = lastPlaces.get(token);
    report({ type: "movedByFormerLeader", scene: idOf(sceneOf(token)), token: idOf(token), lastPlace });
  });

  Hooks.on("updateActor", (actor) => current()?.sheets.noticeUpdate(actor));
}
