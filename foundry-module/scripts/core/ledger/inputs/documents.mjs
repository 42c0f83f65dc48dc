/** Handles the creation and deletion of tokens, scenes and cards. */

import { samePlace } from "../../ground/ground.mjs";
import { cancelEntry, endTimeline, withdraw } from "../endings.mjs";
import { blocks, bodiesOf, isEvent, subjectsOf } from "../entries.mjs";
import { onTop } from "../judging.mjs";
import { answerOffer, hasFailed, retry } from "../lifecycle.mjs";
import { sendTo } from "../timeline.mjs";
import { recordCommandIfNew } from "./checks.mjs";

/** @import { Handler } from "../inputs" */
/** @import { Ledger } from "../ledger.mjs" */
/** @import { TokenView } from "../world" */

/** @type {Handler<"tokenCreated">} */
export function tokenCreated(ledger, command) {
  const { token, timeline } = recordCommandIfNew(ledger, command) ?? {};
  if (!token || !timeline) return;
  const top = onTop(token, token.place);
  if (token.scene.isAutomatic() && !samePlace(token.place, top)) sendTo(timeline, token, top);
  clearCopiedIcons(ledger, token);
}

/**
 * Clears the icons on a copied or imported scene, which inherits no ongoing fall, jump or burn.
 * @type {Handler<"sceneCreated">}
 */
export function sceneCreated(ledger, { scene }) {
  for (const token of ledger.world.scene(scene)?.tokens() ?? []) {
    clearCopiedIcons(ledger, token);
    // Opening the timeline makes `step` set `isLeftInAir`, so that a new leader does not offer this token a fall.
    if (token.footing().airborne) ledger.timeline(scene, token.id);
  }
}

/**
 * Clears the outdated icons that an import over a scene restores on its unlinked tokens.
 * @type {Handler<"flagsOverwritten">}
 */
export function flagsOverwritten(ledger, { scene }) {
  for (const token of ledger.world.scene(scene)?.tokens() ?? []) clearCopiedIcons(ledger, token);
}

/**
 * Schedules a rewrite of an unlinked token's icons, which a copy inherits from its original.
 * @type {(ledger: Ledger, token: TokenView) => void}
 */
function clearCopiedIcons(ledger, token) {
  if (!token.isLinked && token.showsIcons()) ledger.timeline(token.scene.id, token.id).isUnwritten = true;
}

/** @type {Handler<"tokenDeleted">} */
export function tokenDeleted(ledger, { scene, token }) {
  const isKnown = ledger.peekTimelines(scene).some((timeline) => timeline.token === token);
  if (isKnown && !ledger.world.token(scene, token)) forgetToken(ledger, scene, token);
}

/** @type {Handler<"sceneDeleted">} */
export function sceneDeleted(ledger, { scene }) {
  for (const { token } of ledger.peekTimelines(scene))
    if (!ledger.world.token(scene, token)) forgetToken(ledger, scene, token);
}

/** @type {(ledger: Ledger, scene: string, token: string) => void} */
function forgetToken(ledger, scene, token) {
  endTimeline(ledger, ledger.timeline(scene, token));
  const offTrack = ledger.findEntries(
    (entry) => entry.scene === scene && entry.stage === "waiting" && isEvent(entry) && !entry.track,
  );
  for (const entry of offTrack.filter(isEvent))
    if (bodiesOf(entry.event).includes(token)) cancelEntry(ledger, entry, "tokenGone");
}

/**
 * Withdraws a deleted card's open offers and the entries that block a track, since the GM can no longer act on them.
 * @type {Handler<"cardDeleted">}
 */
export function cardDeleted(ledger, { card: id }) {
  const card = ledger.world.card(id) ? undefined : ledger.card(id);
  if (!card) return;
  // A card with a failed write is not marked as deleted: the write is retried, and the card returns with the result.
  if (!card.entries.some(hasFailed)) card.isDeleted = true;
  for (const entry of card.entries) {
    if (hasFailed(entry)) retry(entry);
    if (entry.kind === "offer" && entry.stage === "offered") answerOffer(entry, "dismissed");
    if (!isEvent(entry)) continue;
    for (const token of subjectsOf(entry.event)) if (blocks(entry, token)) withdraw(ledger, entry, token, "byGm");
  }
}
