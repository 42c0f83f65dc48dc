/** Finds a token's open offers, and withdraws those that no longer apply. */

import { answerOffer } from "./lifecycle.mjs";

/** @import { Offer, Proposal } from "../kinds/types" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Timeline } from "./types" */

/** @type {(ledger: Ledger, timeline: Timeline) => Offer[]} */
const offersTo = (ledger, { offers, token }) =>
  offers
    .flatMap((card) => ledger.card(card)?.entries ?? [])
    .filter((entry) => entry.kind === "offer")
    .filter((offer) => offer.token === token);

/** @type {(ledger: Ledger, timeline: Timeline) => Offer[]} */
export const openOffers = (ledger, timeline) => offersTo(ledger, timeline).filter(({ stage }) => stage === "offered");

/** @param {Proposal} proposal */
const isAboutDescent = ({ type }) => type === "fall" || type === "mid-air";

/**
 * Whether a proposal is a fall that was offered because the token had no support.
 * @param {Proposal} proposal
 */
export const isAboutSupport = (proposal) => proposal.type === "fall" && !!proposal.inAir;

/**
 * Withdraws a token's open offers that match `isMoot`. The default matches offers to fall or to finish a descent, which
 * no longer apply once a descent has begun or ended.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {(proposal: Proposal) => boolean} [isMoot]
 */
export function withdrawOffers(ledger, timeline, isMoot = isAboutDescent) {
  if (!timeline.offers.length) return;
  for (const offer of openOffers(ledger, timeline)) if (isMoot(offer.proposal)) answerOffer(offer, "movedOn");
  timeline.offers = [...new Set(openOffers(ledger, timeline).map(({ card }) => card))];
}

/**
 * Finds an offer to undo a token's fall on a card, such as a player's request, unless the offer was accepted.
 * @type {(ledger: Ledger, card: import("./types").Card, token: string) => Offer | undefined}
 */
export const requestToUndo = (ledger, card, token) =>
  offersTo(ledger, ledger.peekTimeline(card.scene, token)).find(
    ({ proposal, answer }) => proposal.type === "undo" && proposal.card === card.id && answer !== "accepted",
  );
