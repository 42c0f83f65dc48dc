/** Reports that the runner has written a sheet, a region, a token or a card. */

import { meaningOf } from "../meanings.mjs";
import { isSame } from "../../equality.mjs";
import { onFloor } from "../../ground/ground.mjs";
import { derivedId } from "../../ids.mjs";
import { prunedEntries } from "../cards.mjs";
import { isEvent, targetOf } from "../entries.mjs";
import { fail, finish } from "../lifecycle.mjs";
import { enqueue, isBusy, MOVEMENT, sendTo, tokenOrder, trackNames, trackOf } from "../timeline.mjs";

/** @import { Place } from "../../ground/types" */
/** @import { Handler } from "../inputs" */
/** @import { Ledger } from "../ledger.mjs" */
/** @import { Timeline } from "../types" */
/** @import { TokenView } from "../world" */

/**
 * Records an entry's finished writes. An entry that changed meanwhile stays `applying`, and is written again.
 * @type {Handler<"written">}
 */
export function written(ledger, report) {
  const entry = ledger.entry(report);
  if (entry?.stage !== "applying") return;
  for (const { token, actor, revision, vitals, ...result } of report.sheets) {
    const target = isEvent(entry) && targetOf(entry, token);
    if (!target || target.actor !== actor) continue;
    Object.assign(target, result, { written: revision, meaning: vitals && meaningOf(ledger, entry, vitals) });
    if (target.state === "applied" && target.revision === revision)
      ledger.tasks.push({ type: "announce", entry, token });
  }
  for (const { key, paid } of report.castings ?? [])
    if (isEvent(entry)) entry.reactions = entry.reactions?.map((each) => (each.key === key ? { ...each, paid } : each));
  if (report.problem === undefined) {
    if (entry.revision === report.revision) finish(entry);
    return;
  }
  fail(entry, report.problem);
  const card = ledger.card(entry.card);
  if (card) card.isDeleted = undefined;
}

/**
 * Records a finished write to a token. If the timeline changed meanwhile, the token is written again.
 * @type {Handler<"tokenWritten">}
 */
export function tokenWritten(ledger, { scene, token: id, order, isRefused }) {
  const timeline = ledger.timeline(scene, id);
  const token = ledger.world.token(scene, id);
  if (!isSame(tokenOrder(timeline), order)) return;
  const { position, moves, icons } = order;
  const offer = ledger.entry(position?.offer);
  if (offer?.kind === "offer" && moves) offer.answer = isRefused ? "notMoved" : "setDown";
  if (isRefused) return;

  if (icons) Object.assign(timeline, { isUnwritten: undefined, actor: token?.actor ?? timeline.actor });
  if (moves && position) timeline.position = { ...position, arrivedAt: ledger.world.now() };
  if (moves && position?.onGround && token) meetChangedGround(ledger, token, timeline, position.to);
  if (!token && !trackNames(timeline).some((name) => isBusy(trackOf(timeline, name)))) ledger.removeTimeline(timeline);
}

/**
 * Rechecks the ground under a token that a fall or Undo has just moved, since the ground may have been edited.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {Timeline} timeline
 * @param {Place} place
 */
function meetChangedGround({ world }, token, timeline, place) {
  const { floor, inside, indoors, airborne } = token.footing(place);
  if (inside && !indoors && floor) sendTo(timeline, token, onFloor(place, floor));
  if (!airborne) return;
  const at = world.now();
  const command = derivedId(token.id, at);
  const facts = { loss: /** @type {const} */ ("ground"), group: command, mover: "", certain: false };
  enqueue(timeline, MOVEMENT, { type: "lostSupport", command, at, ...facts });
}

/**
 * Prunes the old rounds of a card that is about to be reposted.
 * @type {Handler<"cardWillBeReposted">}
 */
export function cardWillBeReposted(ledger, { card: id }) {
  const card = ledger.card(id);
  if (card) card.entries = prunedEntries(card);
}

/** @type {Handler<"posted">} */
export function posted(ledger, { card: shown }) {
  const card = ledger.card(shown.id);
  if (card && isSame(card.entries, shown.entries)) card.isUnposted = undefined;
}
