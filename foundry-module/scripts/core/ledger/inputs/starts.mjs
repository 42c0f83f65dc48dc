/** Commands that start an event, a push, a collapse or an offer, or that accept an offer. */

import { followRoll } from "../../kinds/roll-offers.mjs";
import { startCollapse } from "../../kinds/collapse.mjs";
import { KIND_OF_EVENT } from "../../kinds/index.mjs";
import { acceptance, addOffer } from "../../kinds/offer.mjs";
import { queuePush } from "../../kinds/push.mjs";
import { Refusal } from "../../refusal.mjs";
import { wording } from "../../text.mjs";
import { allowed } from "../allowed.mjs";
import { cardIds } from "../cards.mjs";
import { subjectsOf } from "../entries.mjs";
import { answerOffer } from "../lifecycle.mjs";
import { hasTaken, isBusy, MOVEMENT, noteCommand } from "../timeline.mjs";
import { hasMadeCard, namedEntries, namedUnlessWithdrawn, recordCommandIfNew, refuseIfFull } from "./checks.mjs";

/** @import { OnCard } from "../../commands" */
/** @import { Offer } from "../../kinds/types" */
/** @import { Handler } from "../inputs" */
/** @import { Ledger } from "../ledger.mjs" */

/** @type {Handler<"start">} */
export function start(ledger, { id, at, scene, kind: eventKind, intents, offer }) {
  const kind = ledger.kindOf({ kind: KIND_OF_EVENT[eventKind] });
  if (!ledger.world.scene(scene)) throw new Refusal(wording("Error.sceneGone"));
  if (isFirstTime(ledger, id, scene, intents.flatMap(subjectsOf), kind.track)) {
    for (const entry of openOffersOn(ledger, id, offer)) answerOffer(entry, "accepted");
    kind.start?.(ledger, scene, intents, { command: id, at, group: id });
  }
  return { cards: cardIds(id) };
}

/** @type {Handler<"push">} */
export function push(ledger, command) {
  const { id, scene, places, offer } = command;
  const tokens = Object.keys(places).flatMap((token) => ledger.world.token(scene, token) ?? []);
  if (isFirstTime(ledger, id, scene, Object.keys(places), MOVEMENT)) {
    if (!tokens.length) throw new Refusal(wording("Error.tokenGone"));
    for (const request of openOffersOn(ledger, id, offer)) answerPush(request, command);
    queuePush(ledger, command, tokens);
  }
  return { cards: cardIds(id), queues: tokens.map((token) => ({ scene, token: token.id, track: MOVEMENT })) };
}

/**
 * Answers a push offer, keeping only the tokens that the GM left ticked.
 * @type {(offer: Offer, command: import("../../commands").Sent<"push">) => void}
 */
function answerPush(offer, { id, places, offer: on }) {
  const { proposal } = offer;
  if (proposal.type !== "push") return;
  const pushed = Object.entries(proposal.origins).filter(([token]) => token in places);
  answerOffer(offer, pushed.length ? "accepted" : "dismissed");
  if (!pushed.length) return;
  offer.acceptedBy = id;
  offer.proposal = { ...proposal, ...on?.granted, origins: Object.fromEntries(pushed) };
}

/** @type {Handler<"pushRoll">} */
export function pushRoll(ledger, command) {
  const { token, timeline } = recordCommandIfNew(ledger, command) ?? {};
  if (token && timeline) followRoll(ledger, token, timeline, command);
}

/** @type {Handler<"collapse">} */
export function collapse(ledger, command) {
  if (!hasMadeCard(ledger, command.id)) startCollapse(ledger, command);
  return { cards: cardIds(command.id) };
}

/** @type {Handler<"offer">} */
export function offer(ledger, command) {
  const { token, timeline } = recordCommandIfNew(ledger, command) ?? {};
  const { id, at, proposal } = command;
  if (token && timeline && !(proposal.type === "fall" && isBusy(timeline.tracks.movement)))
    addOffer(ledger, token, proposal, { command: id, at });
}

/** @type {Handler<"accept">} */
export function accept(ledger, command) {
  const open = namedUnlessWithdrawn(ledger, command)
    .filter((entry) => entry.kind === "offer")
    .filter(({ stage }) => stage === "offered");
  for (const entry of open) {
    // Acting on an earlier offer of the same card may have withdrawn this one.
    if (entry.stage !== "offered") continue;
    const isAllowed = allowed(ledger, { type: command.harm ? "accept" : "setDown", entry });
    const { answer = "movedOn", act } = isAllowed ? acceptance(ledger, entry, command) : {};
    answerOffer(entry, answer);
    act?.();
  }
  const hasMovedOn = open.some(({ answer }) => answer === "movedOn");
  return { cards: cardIds(command.id), warning: hasMovedOn ? wording("Error.movedOn") : undefined };
}

/**
 * Records a command on its tokens' timelines. Returns false if this leader or an earlier leader has already run it.
 * @param {Ledger} ledger
 * @param {string} command
 * @param {string} scene
 * @param {string[]} tokens
 * @param {string | undefined} track The track that the command will queue on.
 */
function isFirstTime(ledger, command, scene, tokens, track) {
  const timelines = tokens.filter((id) => ledger.world.token(scene, id)).map((id) => ledger.timeline(scene, id));
  if (timelines.some((timeline) => hasTaken(timeline, command)) || hasMadeCard(ledger, command)) return false;
  for (const timeline of timelines) {
    if (track) refuseIfFull(ledger, timeline, track);
    noteCommand(timeline, command);
  }
  return true;
}

/**
 * Returns the open offers that a command names.
 * @type {(ledger: Ledger, command: string, on: OnCard | undefined) => Offer[]}
 */
function openOffersOn(ledger, id, on) {
  const named = on ? namedEntries(ledger, { ...on, id }).entries : [];
  return named.filter((entry) => entry.kind === "offer").filter(({ stage }) => stage === "offered");
}
