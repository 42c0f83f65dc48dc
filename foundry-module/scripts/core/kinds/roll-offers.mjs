/** Push offers that come from the game system's rolls. Each occasion has one card, with one entry per target. */

import { isSame } from "../equality.mjs";
import { derivedId } from "../ids.mjs";
import { cardIds, eventsOn, isAppliedTo } from "../ledger/cards.mjs";
import { targetOf } from "../ledger/entries.mjs";
import { answerOffer } from "../ledger/lifecycle.mjs";
import { addOffer } from "./offer.mjs";
import { takeBackUnapplied } from "./undo-whole.mjs";

/** @import { Sent } from "../commands" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Timeline } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { Offer } from "./types" */

const KEPT_TARGETS = 8;
const ONE_CASTING_MS = 60_000;

/**
 * Makes or withdraws the push offer for each target of a roll. An applied push is never offered again.
 * @param {Ledger} ledger
 * @param {TokenView} pusher
 * @param {Timeline} timeline The pusher's.
 * @param {Sent<"pushRoll">} roll
 */
export function followRoll(ledger, pusher, timeline, roll) {
  const { id: command, at, occasion, label, message, source, isReroll, isDeleted } = roll;
  for (const [target, { place, distance }] of Object.entries(roll.targets)) {
    const card = cardFor(ledger, timeline, roll, target);
    const others = Object.entries(timeline.rolls ?? {}).filter(([token]) => token !== target);
    if (!isDeleted)
      timeline.rolls = { ...Object.fromEntries(others.slice(1 - KEPT_TARGETS)), [target]: { occasion, card } };
    /** @type {(far: import("../ledger/types").Measure, on: string) => void} */
    const offer = (far, on) => {
      const push = { source, origins: { [target]: place }, distance: far, pull: false, roll: { label, message } };
      addOffer(ledger, pusher, { type: "push", ...push }, { command, at }, { card: on, id: derivedId(on, target) });
    };
    const earlier = offerOn(ledger, card, target);
    if (isDeleted || !distance) {
      if (earlier) takeBack(ledger, earlier, target, roll);
    } else if (
      !earlier?.answer ||
      earlier.answer === "unaffected" ||
      (isReroll && wasTakenBack(ledger, earlier, target))
    ) {
      offer(distance, card);
    } else if (isReroll && earlier.answer === "accepted" && earlier.proposal.type === "push") {
      const rest = distance.value - earlier.proposal.distance.value;
      if (rest > 0) offer({ ...distance, value: rest }, derivedId(occasion, "roll"));
      if (rest < 0) takeBack(ledger, earlier, target, roll);
    }
  }
}

/** @type {(ledger: Ledger, card: string, target: string) => Offer | undefined} */
function offerOn(ledger, card, target) {
  const entry = ledger.entry({ card, entry: derivedId(card, target) });
  return entry?.kind === "offer" ? entry : undefined;
}

/**
 * Returns the card for a target's offer. A reroll reuses the first roll's card. A save that does not name its casting
 * joins an open card for the same spell.
 * @type {(ledger: Ledger, timeline: Timeline, roll: Sent<"pushRoll">, target: string) => string}
 */
function cardFor(ledger, { rolls = {} }, { occasion, label, isReroll, mayJoin, at }, target) {
  const latest = rolls[target];
  if (latest && (isReroll || latest.occasion === occasion)) return latest.card;
  const isOpenForSpell = (/** @type {string} */ card, /** @type {string} */ other) => {
    const { stage, proposal, at: since = 0 } = offerOn(ledger, card, other) ?? {};
    const isSameSpell = proposal?.type === "push" && isSame(proposal.roll?.label, label);
    return stage === "offered" && at - since < ONE_CASTING_MS && isSameSpell && !offerOn(ledger, card, target);
  };
  const joined = mayJoin
    ? Object.entries(rolls).findLast(([other, { card }]) => isOpenForSpell(card, other))
    : undefined;
  return joined?.[1].card ?? derivedId(occasion, "roll");
}

/** @type {(ledger: Ledger, offer: Offer, target: string, roll: Sent<"pushRoll">) => void} */
function takeBack(ledger, offer, target, { id: command, at, scene, message, isDeleted }) {
  const { proposal } = offer;
  if (isDeleted && (proposal.type !== "push" || proposal.roll?.message !== message)) return;
  if (offer.stage === "offered") return answerOffer(offer, "unaffected");
  const token = ledger.world.token(scene, target);
  const cards = isDeleted ? [] : cardsOfPush(ledger, offer);
  for (const card of cards) takeBackUnapplied(ledger, eventsOn(card), target);
  const pushed = cards.find((card) => isAppliedTo(card, target));
  if (token && pushed) addOffer(ledger, token, { type: "undo", card: pushed.id, why: "resisted" }, { command, at });
}

/** @type {(ledger: Ledger, offer: Offer) => import("../ledger/types").Card[]} */
const cardsOfPush = (ledger, { acceptedBy }) =>
  acceptedBy ? cardIds(acceptedBy).flatMap((id) => ledger.card(id) ?? []) : [];

/**
 * Whether the GM has undone the push that an offer led to.
 * @type {(ledger: Ledger, offer: Offer, target: string) => boolean}
 */
const wasTakenBack = (ledger, offer, target) =>
  cardsOfPush(ledger, offer).some((card) =>
    eventsOn(card).some((entry) => targetOf(entry, target)?.state === "undone"),
  );
