/** Makes offers, and withdraws those that are moot. */

import { derivedId } from "../core/ids.mjs";
import { isAppliedTo } from "../core/record/cards.mjs";
import { answerOffer, newRecord } from "../core/record/lifecycle.mjs";
import { noteOffer } from "../core/record/timeline.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { idOf, placeOf, publicName, sceneOf } from "../foundry/tokens.mjs";
import { canStayUp } from "../systems/holds.mjs";

/** @import { Card, CardRecord, Offer, Timeline } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */
/** @import { Cause } from "./records.mjs" */

const GATHER_OFFERS_MS = 5 * 60 * 1000;

/**
 * In doubt nobody is hurt. Offers with the same reason share one private card while it is open and recent.
 * @param {Engine} engine
 * @param {TokenDocument} token
 * @param {Pick<Offer, "reason"> & Partial<Offer>} details
 * @param {Pick<Cause, "command" | "at">} cause
 */
export function addOffer(engine, token, details, { command, at }) {
  const { store, latestOffers } = engine;
  const [scene, subject, { reason }] = [idOf(sceneOf(token)), idOf(token), details];
  const latest = store.card(latestOffers.get(`${scene} ${reason}`) ?? "");
  const isOpen =
    latest?.records.some(({ stage }) => stage === "offered") && at - latest.records[0].at < GATHER_OFFERS_MS;
  // A ram or a push is about one moment, so it never joins an older card.
  const isAboutMoment = reason === "ram" || reason === "push";
  const joined = !isAboutMoment && isOpen ? latest : undefined;
  const card = joined?.id ?? derivedId(command, scene, reason);
  if (joined) joined.records = joined.records.filter(({ event }) => event.subject !== subject);
  latestOffers.set(`${scene} ${reason}`, card);

  if (details.drop) withdrawOffers(engine, store.timeline(scene, subject), ({ inAir }) => inAir);
  const id = derivedId(command, subject, reason);
  const offer = {
    token: subject,
    name: publicName(token),
    seen: placeOf(token),
    inAir:
      !!details.drop &&
      footingOf(token, details.seen, { ignoresBase: details.ignoresBase }).airborne &&
      !canStayUp(token),
    ...details,
  };
  const event = { id, rules: "", subject, inputs: {} };
  const kind = reason === "ram" ? "ram" : "fall";
  store.add(
    newRecord({ id, scene, kind, group: card, card, order: 0, batch: id, round: 1, command, at, event, offer }),
  );
  const timeline = store.timeline(scene, subject);
  if (details.drop) timeline.clingsAt = undefined;
  if (!isAboutMoment && reason !== "undo") noteOffer(timeline, card);
  store.saveTimeline(timeline);
}

/**
 * @param {Engine} engine
 * @param {CardRecord[]} records Those that are still offered have been acted on.
 */
export function acceptOffers({ store }, records) {
  for (const record of records.filter(({ stage }) => stage === "offered")) {
    answerOffer(record, "accepted");
    store.save(record);
  }
}

/**
 * A token's offers to fall or to finish are moot once it has begun another fall, or its descent has ended.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {(offer: Offer) => unknown} [only]
 */
export function withdrawOffers({ store }, timeline, only) {
  for (const record of (only ? timeline.offers : timeline.offers.splice(0)).flatMap(
    (card) => store.card(card)?.records ?? [],
  )) {
    if (record.stage !== "offered" || record.event.subject !== timeline.token) continue;
    if (only && record.offer && !only(record.offer)) continue;
    answerOffer(record, "movedOn");
    store.save(record);
  }
}

/**
 * An offer to give a card's damage back is moot once that has been undone by hand.
 * @param {Engine} engine
 * @param {Card} card
 */
export function withdrawOffersBack({ store, latestOffers }, card) {
  for (const record of store.card(latestOffers.get(`${card.scene} undo`) ?? "")?.records ?? []) {
    if (record.stage !== "offered" || record.offer?.card !== card.id || isAppliedTo(card, record.offer.token)) continue;
    answerOffer(record, "movedOn");
    store.save(record);
  }
}
