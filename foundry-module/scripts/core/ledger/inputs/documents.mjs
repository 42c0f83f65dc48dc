/** Follows tokens, scenes and cards as they are made and deleted. */

import { samePlace } from "../../ground/ground.mjs";
import { cancelEntry, endTimeline, withdraw } from "../endings.mjs";
import { blocks, bodiesOf, isEvent, subjectsOf } from "../entries.mjs";
import { onTop } from "../judging.mjs";
import { answerOffer, hasFailed, retry } from "../lifecycle.mjs";
import { sendTo } from "../timeline.mjs";
import { takeOnce } from "./checks.mjs";

/** @import { Handler } from "../inputs" */
/** @import { Ledger } from "../ledger.mjs" */
/** @import { TokenView } from "../world" */

/** @type {Handler<"tokenCreated">} */
export function tokenCreated(ledger, command) {
  const { token, timeline } = takeOnce(ledger, command) ?? {};
  if (!token || !timeline) return;
  const top = onTop(token, token.place);
  if (token.scene.isAutomatic() && !samePlace(token.place, top)) sendTo(timeline, token, top);
  clearCopiedIcons(ledger, token);
}

/** @type {Handler<"sceneCreated">} A copy or an import inherits nothing that was ongoing. */
export function sceneCreated(ledger, { scene }) {
  for (const token of ledger.world.scene(scene)?.tokens() ?? []) {
    clearCopiedIcons(ledger, token);
    // Opening its timeline notes a token that the scene has in the air.
    if (token.footing().airborne) ledger.timeline(scene, token.id);
  }
}

/** @type {Handler<"flagsOverwritten">} An import over a scene brings back its unlinked tokens' icons too. */
export function flagsOverwritten(ledger, { scene }) {
  for (const token of ledger.world.scene(scene)?.tokens() ?? []) clearCopiedIcons(ledger, token);
}

/** @type {(ledger: Ledger, token: TokenView) => void} A copy of an unlinked token has its original's icons. */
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

/** @type {Handler<"cardDeleted">} Drops what was waiting on a deleted card, which could no longer be applied. */
export function cardDeleted(ledger, { card: id }) {
  const card = ledger.world.card(id) ? undefined : ledger.card(id);
  if (!card) return;
  // What is half applied must be finished, and its card comes back to say how that went.
  if (!card.entries.some(hasFailed)) card.isDeleted = true;
  for (const entry of card.entries) {
    if (hasFailed(entry)) retry(entry);
    if (entry.kind === "offer" && entry.stage === "offered") answerOffer(entry, "dismissed");
    if (!isEvent(entry)) continue;
    for (const token of subjectsOf(entry.event)) if (blocks(entry, token)) withdraw(ledger, entry, token, "byGm");
  }
}
