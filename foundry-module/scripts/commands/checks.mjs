/** What several commands check, and how they reply. */

import { cardIds } from "../core/record/cards.mjs";
import { hasTaken, MAX_QUEUED, noteCommand } from "../core/record/timeline.mjs";
import { Refusal } from "../core/refusal.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { phrase, t } from "../foundry/words.mjs";

/** @import { OnCard } from "../core/commands" */
/** @import { Timeline, Track } from "../core/record/types" */
/** @import { Words } from "../core/text.mjs" */
/** @import { Engine } from "../engine/engine.mjs" */

/** @param {Timeline} timeline */
export const nameOn = ({ scene, token }) => tokenOf(scene, token)?.name ?? t("Card.someone");

/**
 * Whether a command has been carried out before, by this leader or an earlier one. Its sender still waits for that work.
 * @param {Engine} engine
 * @param {Timeline[]} timelines
 * @param {string} command
 */
export function isRepeat({ store }, timelines, command) {
  for (const timeline of timelines) store.touchedTimelines.add(timeline);
  return timelines.some((timeline) => hasTaken(timeline, command));
}

/** @type {(engine: Engine, command: string) => boolean} Whether a command that makes a card has made it. */
export const wasStarted = ({ store }, command) => cardIds(command).some((id) => store.card(id));

/**
 * The token that a command is about, and its timeline. Undefined if the token is gone or the command is a repeat.
 * @param {Engine} engine
 * @param {{ id: string, scene: string, token: string }} command
 */
export function takeOnce(engine, { id, scene, token: tokenId }) {
  const token = tokenOf(scene, tokenId);
  const timeline = token && engine.store.timeline(scene, tokenId);
  if (!token || !timeline || isRepeat(engine, [timeline], id)) return undefined;
  noteCommand(timeline, id);
  return { token, timeline };
}

/**
 * @param {Timeline} timeline
 * @param {Track} track
 */
export function refuseIfFull(timeline, track) {
  if (track.queue.length >= MAX_QUEUED)
    throw new Refusal(phrase("Error.queueFull", { name: nameOn(timeline), limit: MAX_QUEUED }));
}

/**
 * A card, and the records of it that a command names. It is refused if they are no longer as its sender saw them.
 * @param {Engine} engine
 * @param {OnCard & { id: string }} command
 */
export function namedRecords({ store }, { id, card: cardId, saw }) {
  const card = store.deletedCards.has(cardId) ? undefined : store.card(cardId);
  if (!card) throw new Refusal(phrase("Error.notACard"));
  if (card.records.some(({ corrections }) => corrections?.includes(id))) return { card, records: [], isRepeat: true };
  const records = card.records.filter((record) => !saw || Object.hasOwn(saw, record.id));
  const isCurrent = records.every((record) => (saw?.[record.id] ?? record.revision) === record.revision);
  if (!isCurrent || records.length < Object.keys(saw ?? {}).length) throw new Refusal(phrase("Error.cardChanged"));
  return { card, records, isRepeat: false };
}

/**
 * The named records, for a command that answers each offer by itself. One that has been withdrawn since its sender
 * looked does not spoil the click for the rest.
 * @param {Engine} engine
 * @param {OnCard & { id: string }} command
 */
export function namedUnlessWithdrawn(engine, command) {
  const records = engine.store.card(command.card)?.records ?? [];
  const withdrawn = records.filter(({ offer }) => offer?.answer === "movedOn").map(({ id }) => id);
  const rest = Object.entries(command.saw ?? {}).filter(([id]) => !withdrawn.includes(id));
  return namedRecords(engine, rest.length ? { ...command, saw: Object.fromEntries(rest) } : command).records;
}

/** @type {(command: OnCard, warning?: Words) => import("./handler").Reply} */
export const replyOn = ({ card }, warning) => ({ cards: () => [card], warning });

/**
 * Acts on each row that can be acted on. If none can, the command is refused; if some cannot, its sender is told.
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => Words | undefined} obstacle
 * @param {(row: Row) => void} act
 */
export function actOn(rows, obstacle, act) {
  const obstacles = rows.map(obstacle);
  const warning = obstacles.find(Boolean);
  if (warning && obstacles.every(Boolean)) throw new Refusal(warning);
  rows.filter((_, index) => !obstacles[index]).forEach(act);
  return warning;
}
