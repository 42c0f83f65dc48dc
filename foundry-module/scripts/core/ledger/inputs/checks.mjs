/** Checks that several commands share. */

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

/**
 * Whether a command has already made its card.
 * @type {(ledger: Ledger, command: string) => boolean}
 */
export const hasMadeCard = (ledger, command) => cardIds(command).some((id) => ledger.card(id));

/**
 * Records a command on its token's timeline, and returns the token and the timeline. Returns undefined if the token is
 * gone or the command is a repeat.
 * @param {Ledger} ledger
 * @param {{ id: string, scene: string, token: string }} command
 */
export function recordCommandIfNew(ledger, { id, scene, token: tokenId }) {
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
 * Returns a card and the entries that a command names. Refuses the command if they changed after its sender saw them.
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
 * Returns the entries that a command names, without any offers that were withdrawn after the sender saw them. A
 * withdrawn offer must not cause the click to be refused for the other offers.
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
 * Returns the allowed actions, and the first obstacle as a warning. Refuses the command if every action is blocked.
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
