/** What several commands check before they act. */

import { Refusal } from "../../refusal.mjs";
import { wording } from "../../text.mjs";
import { obstacleTo } from "../allowed.mjs";
import { cardIds } from "../cards.mjs";
import { hasTaken, MAX_QUEUED, noteCommand, trackOf } from "../timeline.mjs";

/** @import { OnCard } from "../../commands" */
/** @import { Words } from "../../text.mjs" */
/** @import { Ledger } from "../ledger.mjs" */
/** @import { Timeline } from "../types" */

/** @type {(ledger: Ledger, timeline: Timeline) => Words} */
export const nameOn = ({ world }, { scene, token }) => world.token(scene, token)?.name ?? wording("Card.someone");

/** @type {(ledger: Ledger, command: string) => boolean} Whether a command that makes a card has made it. */
export const hasMadeCard = (ledger, command) => cardIds(command).some((id) => ledger.card(id));

/**
 * The token that a command is about, and its timeline. Undefined if the token is gone or the command is a repeat.
 * @param {Ledger} ledger
 * @param {{ id: string, scene: string, token: string }} command
 */
export function takeOnce(ledger, { id, scene, token: tokenId }) {
  const token = ledger.world.token(scene, tokenId);
  const timeline = token && ledger.timeline(scene, tokenId);
  if (!token || !timeline || hasTaken(timeline, id)) return undefined;
  noteCommand(timeline, id);
  return { token, timeline };
}

/** @type {(ledger: Ledger, timeline: Timeline, track: string) => void} */
export function refuseIfFull(ledger, timeline, track) {
  if (trackOf(timeline, track).queue.length >= MAX_QUEUED)
    throw new Refusal(wording("Error.queueFull", { name: nameOn(ledger, timeline), limit: MAX_QUEUED }));
}

/**
 * A card, and the entries that a command names on it. The command is refused if they are no longer as its sender saw.
 * @param {Ledger} ledger
 * @param {OnCard & { id: string }} command
 */
export function namedEntries(ledger, { id, card: cardId, saw }) {
  const card = ledger.card(cardId);
  if (!card || card.isDeleted) throw new Refusal(wording("Error.notACard"));
  if (card.entries.some(({ corrections }) => corrections?.includes(id))) return { card, entries: [], isRepeat: true };
  const entries = card.entries.filter((entry) => !saw || Object.hasOwn(saw, entry.id));
  const isCurrent = entries.every((entry) => (saw?.[entry.id] ?? entry.revision) === entry.revision);
  if (!isCurrent || entries.length < Object.keys(saw ?? {}).length) throw new Refusal(wording("Error.cardChanged"));
  return { card, entries, isRepeat: false };
}

/**
 * The named entries, for a command that answers each offer by itself. An offer that has been withdrawn since the sender
 * looked does not spoil the click for the rest.
 * @param {Ledger} ledger
 * @param {OnCard & { id: string }} command
 */
export function namedUnlessWithdrawn(ledger, command) {
  const entries = ledger.card(command.card)?.entries ?? [];
  const withdrawn = entries.filter((entry) => entry.kind === "offer" && entry.answer === "movedOn").map(({ id }) => id);
  const rest = Object.entries(command.saw ?? {}).filter(([id]) => !withdrawn.includes(id));
  return namedEntries(ledger, rest.length ? { ...command, saw: Object.fromEntries(rest) } : command).entries;
}

/**
 * The actions that are allowed, and why the first of the others is not. If none is allowed, the command is refused.
 * @template {Parameters<typeof obstacleTo>[1]} Action
 * @param {Ledger} ledger
 * @param {Action[]} actions
 */
export function allowedAmong(ledger, actions) {
  const obstacles = actions.map((action) => obstacleTo(ledger, action));
  const warning = obstacles.find(Boolean);
  if (warning && obstacles.every(Boolean)) throw new Refusal(warning);
  return { actions: actions.filter((_, index) => !obstacles[index]), warning };
}
