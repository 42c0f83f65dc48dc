/** Makes offers, and acts on the GM's answers. */

import { onFloor, samePlace } from "../core/ground/ground.mjs";
import { cardIds, isAppliedTo } from "../core/record/cards.mjs";
import { answerOffer } from "../core/record/lifecycle.mjs";
import { isBusy } from "../core/record/timeline.mjs";
import { Refusal } from "../core/refusal.mjs";
import { moveTo } from "../engine/decisions.mjs";
import { addOffer, withdrawOffers } from "../engine/offers.mjs";
import { addDrop } from "../engine/records.mjs";
import { timingOf } from "../foundry/combat.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { canStayUp, liftOf } from "../systems/holds.mjs";
import { namedUnlessWithdrawn, takeOnce } from "./checks.mjs";
import { undoWhole } from "./correct.mjs";
import { mayGoOn, oweRound } from "./rounds.mjs";

/** @import { Sent } from "../core/commands" */
/** @import { Drop, Floor } from "../core/ground/types" */
/** @import { CardRecord, Offer, OfferAnswer, Timeline } from "../core/record/types" */
/** @import { Engine } from "../engine/engine.mjs" */
/** @import { Handler } from "./handler" */

/** @type {Handler<"offer">} */
export const offer = {
  run(engine, { id, at, scene, offer }) {
    const { token, timeline } = takeOnce(engine, { id, scene, token: offer.token }) ?? {};
    if (token && timeline && !(offer.drop && isBusy(timeline.place)))
      addOffer(engine, token, offer, { command: id, at });
  },
};

/** @type {Handler<"supportReturned">} */
export const supportReturned = {
  run(engine, { id, scene, tokens }) {
    for (const each of tokens) {
      const { token, timeline } = takeOnce(engine, { id, scene, token: each }) ?? {};
      if (!token || !timeline) continue;
      const holdOf = () => liftOf(token).hold;
      withdrawOffers(
        engine,
        timeline,
        ({ inAir, ignoresBase }) => inAir && footingOf(token, undefined, { holdOf, ignoresBase }).stance !== "air",
      );
    }
  },
};

/** @type {Handler<"accept">} */
export const accept = {
  run(engine, command) {
    const open = namedUnlessWithdrawn(engine, command).filter(({ stage }) => stage === "offered");
    const answers = open.map((record) => {
      const timeline = engine.store.timeline(record.scene, record.event.subject);
      // Acting on one offer withdraws the token's others, and this is not among them.
      const offers = timeline.offers;
      timeline.offers = offers.filter((card) => card !== record.card);
      const answer = (record.offer && act(engine, command, record, record.offer, timeline)) ?? "movedOn";
      answerOffer(record, answer);
      engine.store.save(record);
      return answer;
    });
    const cards = () => cardIds(command.id);
    return { cards, warning: answers.includes("movedOn") ? phrase("Error.movedOn") : undefined };
  },
};

/**
 * @param {Engine} engine
 * @param {Sent<"accept">} command
 * @param {CardRecord} record
 * @param {Offer} offer
 * @param {Timeline} timeline
 * @returns {OfferAnswer | undefined} Undefined if the offer no longer stands.
 */
function act(engine, command, record, offer, timeline) {
  if (offer.reason === "undo") return giveBack(engine, offer);
  const token = tokenOf(timeline.scene, offer.token);
  if (!token) return undefined;
  if (offer.reason === "mid-air") {
    if (!mayGoOn(engine, timeline, "place")) return undefined;
    oweRound(engine, timeline, "place", command, { pace: "finish" });
    return "accepted";
  }
  const drop = isBusy(timeline.place) ? undefined : dropAsItStands(token, offer);
  if (!drop) return undefined;
  if (!command.harm) {
    const { place, floor } = footingOf(token, undefined, offer);
    if (!floor) return undefined;
    moveTo(engine, timeline, onFloor(place, floor), { offer: { card: record.card, record: record.id } });
    return "setDown";
  }
  const cause = { command: command.id, at: command.at, group: command.id, timing: timingOf(token) };
  addDrop(engine, token, drop, cause);
  return "accepted";
}

/**
 * An offer's drop, from where its token is now and onto the ground as it is now.
 * @param {TokenDocument} token
 * @param {Offer} offer
 * @returns {(Drop & { floor: Floor }) | undefined} Undefined if it no longer makes sense.
 */
function dropAsItStands(token, offer) {
  const [{ place, airborne }, { drop, seen, reason, inAir }] = [footingOf(token, undefined, offer), offer];
  if (!drop || (airborne && canStayUp(token))) return undefined;
  const isAsOffered = samePlace(place, seen);
  if (!isAsOffered && !(place.elevation === seen.elevation || (inAir && airborne))) return undefined;
  if (!airborne && place.elevation === drop.start.elevation && !(["gap", "leap"].includes(reason) && isAsOffered))
    return undefined;
  // It comes down where it is now, and is not pulled back to where it was offered.
  const elevation = place.elevation === seen.elevation ? drop.start.elevation : place.elevation;
  const start = isAsOffered ? drop.start : { ...drop.start, x: place.x, y: place.y, elevation };
  const below = footingOf(token, start, offer);
  // One who was lowered by hand may have passed a bridge on the way to where they are.
  const floor = reason === "lowered" ? footingOf(token).floor : below.floor;
  return below.airborne && floor ? { start, floor, back: drop.back, gap: drop.gap } : undefined;
}

/**
 * @param {Engine} engine
 * @param {Offer} offer
 * @returns {OfferAnswer | undefined}
 */
function giveBack(engine, { card: id, token }) {
  const card = engine.store.card(id ?? "");
  if (!card || !isAppliedTo(card, token)) return undefined;
  try {
    undoWhole(engine, card, token);
    return "accepted";
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
