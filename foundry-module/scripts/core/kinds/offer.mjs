/** An offer: a private card that asks the GM whether something happened. No damage is dealt until the GM accepts. */

import { distanceBetween } from "../ground/contact.mjs";
import { onFloor, samePlace } from "../ground/ground.mjs";
import { derivedId } from "../ids.mjs";
import { addToCard } from "../ledger/adding.mjs";
import { eventsOn, isAppliedTo } from "../ledger/cards.mjs";
import { refTo, rowsOf } from "../ledger/entries.mjs";
import { isOwnSlip, landingRows } from "../ledger/landings.mjs";
import { isAboutSupport, openOffers, withdrawOffers } from "../ledger/open-offers.mjs";
import { mayGoOn, oweRound } from "../ledger/owed-rounds.mjs";
import { isBusy, MOVEMENT, placeOnTimeline, sendTo, withLatest } from "../ledger/timeline.mjs";
import { Refusal } from "../refusal.mjs";
import { plain, wording } from "../text.mjs";
import { canStayUp } from "./descent.mjs";
import { startFall } from "./fall.mjs";
import { undoWhole } from "./undo-whole.mjs";

/** @import { Sent } from "../commands" */
/** @import { Drop } from "../ground/types" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Cause } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { FallReason, Kind, Offer, OfferAnswer, Proposal } from "./types" */

const SHARED_CARD_MS = 5 * 60 * 1000;
const KEPT_OFFER_CARDS = 10;
const MAX_OPEN_PUSH_REQUESTS = 3;

/**
 * The reasons for which Set down is shown. With other reasons, the token is not in the air or has no known floor.
 * @type {FallReason[]}
 */
const CAN_SET_DOWN = [
  "teleport",
  "arrived",
  "absurd",
  "stairs",
  "no-floor",
  "unsure",
  "flight",
  "ground",
  "support",
  "letGo",
  "offMap",
  "wall",
  "pushed",
  "swimming",
  "slope",
  "imported",
  "unseen",
];

/**
 * Returns the key for the title and text of a proposal's card.
 * @param {Proposal} proposal
 */
export function reasonOf(proposal) {
  if (proposal.type === "push" && proposal.roll) return "roll";
  if (proposal.type === "undo" && proposal.why) return proposal.why;
  return proposal.type === "fall" ? proposal.reason : proposal.type;
}

/**
 * Adds an offer for a token. Offers with the same reason share a card while the card is open and recent.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {Proposal} given
 * @param {Pick<Cause, "command" | "at">} cause
 * @param {{ card: string, id: string }} [named] The ids to use, if the caller must find the offer again.
 */
export function addOffer(ledger, token, given, { command, at }, named) {
  const scene = token.scene.id;
  const timeline = ledger.timeline(scene, token.id);
  const reason = reasonOf(given);
  const proposal = given.type === "fall" ? { ...given, inAir: isUnsupported(token, given) } : given;
  if (reason === "push") refuseIfTooMany(ledger, token);

  const open = openCardFor(ledger, scene, reason, at);
  const shared = open && mayJoin(open, token.id, proposal) ? open : undefined;
  if (shared) shared.entries = shared.entries.filter((entry) => entry.kind === "offer" && entry.token !== token.id);
  if (proposal.type === "fall") {
    withdrawOffers(ledger, timeline, isAboutSupport);
    timeline.clingsAt = undefined;
  }
  const card = named?.card ?? shared?.id ?? derivedId(command, scene, reason);
  const id = named?.id ?? derivedId(command, token.id, reason);
  const name = token.publicName || plain(ledger.world.standIns().someone);
  const place = { id, scene, card, batch: id, command, at, group: card };
  addToCard(ledger, { ...place, kind: "offer", token: token.id, name, proposal, stage: "offered" });
  timeline.offers = withLatest(timeline.offers, card, KEPT_OFFER_CARDS);
}

/**
 * Whether an offer may join an open card, where it replaces the token's earlier offer. Each ram and each push has a
 * card of its own, and an offer to undo one fall must not replace the offer for another.
 * @type {(card: import("../ledger/types").Card, token: string, proposal: Proposal) => boolean}
 */
function mayJoin({ entries }, token, proposal) {
  if (proposal.type !== "undo") return proposal.type !== "ram" && proposal.type !== "push";
  const own = entries.flatMap((entry) => (entry.kind === "offer" && entry.token === token ? [entry.proposal] : []));
  return own.every((earlier) => earlier.type !== "undo" || earlier.card === proposal.card);
}

/** @type {(token: TokenView, proposal: Extract<Proposal, { type: "fall" }>) => boolean} */
const isUnsupported = (token, { seen, ignoresBase }) =>
  token.footing(seen, { ignoresBase }).airborne && !canStayUp(token);

/** @type {(ledger: Ledger, scene: string, reason: string, at: number) => ReturnType<Ledger["card"]>} */
function openCardFor(ledger, scene, reason, at) {
  const open = ledger.findEntries(
    (entry) =>
      entry.kind === "offer" &&
      entry.scene === scene &&
      entry.stage === "offered" &&
      reasonOf(entry.proposal) === reason,
  );
  const card = ledger.card(open.at(-1)?.card ?? "");
  return card && at - card.entries[0].at < SHARED_CARD_MS ? card : undefined;
}

/**
 * Refuses a push request if the token has too many open, so that a player cannot flood the GM's chat.
 * @type {(ledger: Ledger, token: TokenView) => void}
 */
function refuseIfTooMany(ledger, token) {
  const requests = openOffers(ledger, ledger.timeline(token.scene.id, token.id)).filter(
    (entry) => reasonOf(entry.proposal) === "push" && stillApplies(ledger, entry),
  );
  if (requests.length >= MAX_OPEN_PUSH_REQUESTS)
    throw new Refusal(wording("Error.tooManyRequests", { name: token.name, limit: MAX_OPEN_PUSH_REQUESTS }));
}

/** @type {Kind<Offer>} */
export const offer = {
  icon: "falling",

  obstacle(ledger, { type, entry }) {
    if (type === "dismiss") return undefined;
    const { proposal } = entry;
    const canSetDown =
      proposal.type === "fall" && CAN_SET_DOWN.includes(proposal.reason) && dropNow(ledger, entry)?.floor;
    return (type === "setDown" ? canSetDown : stillApplies(ledger, entry)) ? undefined : wording("Error.movedOn");
  },
};

/**
 * Whether an offer's proposal can still be carried out.
 * @type {(ledger: Ledger, offer: Offer) => boolean}
 */
function stillApplies(ledger, entry) {
  const { scene, proposal } = entry;
  if (proposal.type === "undo") {
    const card = ledger.card(proposal.card);
    if (!card || card.isDeleted) return false;
    return proposal.why === "asked" ? isOwnSlip(ledger, card, entry.token) : isAppliedTo(card, entry.token);
  }
  const tokenOf = (/** @type {string} */ id) => ledger.world.token(scene, id);
  const token = tokenOf(entry.token);
  if (!token) return false;
  if (proposal.type === "fall") return !!dropNow(ledger, entry);
  if (proposal.type === "mid-air") return mayGoOn(ledger, ledger.peekTimeline(scene, token.id), MOVEMENT);
  if (proposal.type === "push") return stillPushable(ledger, scene, proposal).length > 0;
  const other = tokenOf(proposal.other);
  return !!other && distanceBetween(token.box(), other.box()) < token.scene.grid.size / 2;
}

/**
 * Returns the tokens of a push request that have not moved away. A token moved by another push still counts, since a
 * player may ask for several in a turn. The exception is a roll's push and a manual push, which are probably the same.
 * @param {Ledger} ledger
 * @param {string} scene
 * @param {import("./types").PushRequest} request
 */
export function stillPushable(ledger, scene, { origins, roll }) {
  return Object.keys(origins).filter((id) => {
    const token = ledger.world.token(scene, id);
    if (!token) return false;
    const timeline = ledger.peekTimeline(scene, id);
    const latest = landingRows(ledger, timeline).at(-1);
    const isSameSort = latest?.entry.kind === "push" && Boolean(latest.entry.event.byRoll) === Boolean(roll);
    const pushedTo = isSameSort ? latest.target.placed : undefined;
    const places = [token.place, placeOnTimeline(timeline, token)];
    return places.some(({ x, y }) => [origins[id], pushedTo].some((known) => known?.x === x && known.y === y));
  });
}

/**
 * An offer's drop, from where its token is now and onto the ground as it is now.
 * @param {Ledger} ledger
 * @param {Offer} offer
 * @returns {Drop | undefined} Undefined if the token would no longer fall.
 */
export function dropNow(ledger, { scene, token: id, proposal }) {
  const token = ledger.world.token(scene, id);
  const timeline = ledger.peekTimeline(scene, id);
  if (!token || proposal.type !== "fall" || isBusy(timeline.tracks.movement)) return undefined;
  const { drop, seen, reason, inAir, ignoresBase } = proposal;
  const { place, airborne, floor: ownFloor } = token.footing(placeOnTimeline(timeline, token), { ignoresBase });
  if (airborne && canStayUp(token)) return undefined;
  const isAsOffered = samePlace(place, seen);
  if (!isAsOffered && !(place.elevation === seen.elevation || (inAir && airborne))) return undefined;
  const hasCrossedGap = (reason === "gap" || reason === "leap") && isAsOffered;
  if (!airborne && place.elevation === drop.start.elevation && !hasCrossedGap) return undefined;
  // The token comes down where it is now, and is not pulled back to where the offer was made.
  const elevation = place.elevation === seen.elevation ? drop.start.elevation : place.elevation;
  const start = isAsOffered ? drop.start : { ...drop.start, x: place.x, y: place.y, elevation };
  const below = token.footing(start, { ignoresBase });
  // A token that was lowered by hand may have passed a bridge on the way to where it is, or gone below all ground.
  const wasLowered = (reason === "lowered" || reason === "absurd") && place.elevation < start.elevation;
  const floor = wasLowered ? (ownFloor && ownFloor.height <= place.elevation ? ownFloor : drop.floor) : below.floor;
  return wasLowered || below.airborne
    ? { start, floor, back: drop.back, gap: drop.gap, farSide: isAsOffered ? drop.farSide : undefined }
    : undefined;
}

/** @param {Drop | undefined} drop */
export const heightOf = (drop) => (drop?.floor ? drop.start.elevation - drop.floor.height : undefined);

/**
 * Returns the answer and the action for an accepted offer. Rams, pushes and falls with no known floor are not handled
 * here: they have their own dialogs and commands.
 * @param {Ledger} ledger
 * @param {Offer} entry An offer that still applies.
 * @param {Sent<"accept">} command
 * @returns {{ answer: OfferAnswer, act?: () => void }} Record the answer first, since `act` withdraws open offers.
 */
export function acceptance(ledger, entry, command) {
  const { scene, proposal } = entry;
  const timeline = ledger.timeline(scene, entry.token);
  const token = ledger.world.token(scene, entry.token);
  const card = proposal.type === "undo" ? ledger.card(proposal.card) : undefined;
  if (proposal.type === "undo" && card)
    return { answer: "accepted", act: () => giveBack(ledger, card, entry.token, !proposal.why) };
  if (proposal.type === "mid-air")
    return { answer: "accepted", act: () => oweRound(timeline, MOVEMENT, command, { pace: "finish" }) };

  const drop = dropNow(ledger, entry);
  if (!token || !drop?.floor || proposal.type !== "fall") return { answer: "movedOn" };
  const { floor } = drop;
  if (!command.harm) {
    const { place, floor: below } = token.footing(placeOnTimeline(timeline, token), proposal);
    return {
      answer: "setDown",
      act: () => sendTo(timeline, token, onFloor(place, below ?? floor), { offer: refTo(entry) }),
    };
  }
  const heightSeen = command.heights?.[entry.id];
  if (heightSeen !== undefined && heightSeen !== heightOf(drop)) throw new Refusal(wording("Error.cardChanged"));
  const cause = { command: command.id, at: command.at, group: command.id, timing: command.timings?.[token.id] };
  return { answer: "accepted", act: () => startFall(ledger, token, { ...drop, floor }, cause) };
}

/**
 * Undoes a token's fall. After Ctrl+Z the token `isPutBack` already, and stays wherever it has gone since.
 * @type {(ledger: Ledger, card: import("../ledger/types").Card, token: string, isPutBack: boolean) => void}
 */
function giveBack(ledger, card, token, isPutBack) {
  for (const { target } of isPutBack ? rowsOf(card.entries) : []) if (target.token === token) target.placed = undefined;
  const { warning, undone } = undoWhole(ledger, eventsOn(card), token);
  if (warning && !undone) throw new Refusal(warning);
}
