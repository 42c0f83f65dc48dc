/**
 * Foundry has no conditional write, so a tab that has lost the lead may still have writes on their way.
 * The leader puts right what they overwrite: a scene's flags, a card, a token's place or a sheet.
 */

import { MODULE_ID } from "../core/ids.mjs";
import { placeInDescent } from "../core/record/timeline.mjs";
import { leaderOf } from "../foundry/flags.mjs";
import { viewCard } from "../foundry/stored.mjs";
import { idOf, placeOf, sceneOf } from "../foundry/tokens.mjs";
import { moveTo } from "./decisions.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { Card } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

/** @type {WeakMap<TokenDocument, Place>} A late move's own origin is only where its sender last saw the token. */
const lastPlaces = new WeakMap();

/** @type {WeakMap<ChatMessage, Card>} Each card at its highest revisions. */
const latestCards = new WeakMap();

/** @type {Map<string, Card>} Cards that a leader has deleted in order to post them anew, or that a late write has set back. */
const lostCards = new Map();

/** @param {ChatMessage} message It has just been made or updated. */
function noteCard(message) {
  const [before, card] = [latestCards.get(message), viewCard(message)];
  const revisions = new Map(before?.records.map(({ id, revision }) => [id, revision]));
  if (before && card?.records.some(({ id, revision }) => revision < (revisions.get(id) ?? 0)))
    lostCards.set(before.id, before);
  else if (card) {
    latestCards.set(message, card);
    lostCards.delete(card.id);
  }
}

/** @param {TokenDocument} token Whether this tab has been open since before its last move. */
export const sawLastMove = (token) => lastPlaces.has(token);

/** @param {Engine} engine Writes again the cards that were lost while no leader could put them right. */
export function restoreLostCards(engine) {
  for (const [id, lost] of lostCards) {
    const card = engine.store.cards.get(id) ?? structuredClone(lost);
    engine.store.cards.set(id, card);
    engine.overwritten.add(id);
    for (const record of card.records) engine.store.save(record, { lazily: true });
  }
  lostCards.clear();
}

/** @param {() => Engine | undefined} current */
export function watchLateWrites(current) {
  /** @param {object} options Gives the engine, if a former leader made this write. */
  const overtaken = (options) => (leaderOf(options) && leaderOf(options) !== current()?.id ? current() : undefined);

  Hooks.on("updateScene", (scene, changed, options) => {
    const engine = current();
    const stored = engine?.store.scenes.get(idOf(scene));
    if (!engine || !stored || !(MODULE_ID in (changed.flags ?? {})) || leaderOf(options) === engine.id) return;
    stored.recheck();
    engine.commit(idOf(scene));
  });

  const cardWritten = (/** @type {ChatMessage} */ message, /** @type {object} */ options) => {
    const engine = overtaken(options);
    const card = engine && (engine.store.cards.get(idOf(message)) ?? structuredClone(lostCards.get(idOf(message))));
    if (!engine || !card) return;
    engine.store.cards.set(card.id, card);
    engine.overwritten.add(card.id);
    engine.post(card);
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
    const card = leaderOf(options) ? (latestCards.get(message) ?? viewCard(message)) : undefined;
    if (card) lostCards.set(idOf(message), card);
    else lostCards.delete(idOf(message));
    cardWritten(message, options);
  });

  Hooks.on("moveToken", (token, _movement, operation) => {
    const engine = overtaken(operation);
    if (!engine) return void lastPlaces.set(token, placeOf(token));
    const timeline = engine.store.timeline(idOf(sceneOf(token)), idOf(token));
    const [{ ongoing }, last] = [timeline.place, lastPlaces.get(token) ?? timeline.position?.to];
    moveTo(engine, timeline, (ongoing && placeInDescent(ongoing)) ?? engine.placeOf(timeline, token, last));
    engine.wake();
  });

  Hooks.on("updateActor", (actor) => current()?.sheets.noticeUpdate(actor));
}
