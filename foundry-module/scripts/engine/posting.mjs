/** Shows a card in the chat. A repeat changes nothing. */

import { batchOf } from "../core/ledger/cards.mjs";
import { messageData } from "../foundry/cards.mjs";
import { flagsOf, writtenBy } from "../foundry/flags.mjs";
import { entryTexts, packEntry } from "../foundry/stored.mjs";
import { notify, t } from "../foundry/words.mjs";
import { adapter } from "../systems/index.mjs";

/** @import { Card } from "../core/ledger/types" */
/** @import { Lead } from "./lead.mjs" */

/**
 * Whether a card's message can be updated in place. A new result must be reposted at the foot of the chat, and a
 * player's message with the card's id must be replaced.
 * @param {Card} card
 */
export function isInPlace(card) {
  const message = game.messages.get(card.id);
  return !!message?.author?.isGM && flagsOf(message).batch === batchOf(card);
}

/** @type {(lead: Lead, card: Card) => Promise<void>} */
export async function writeCard(lead, card) {
  const message = game.messages.get(card.id);
  if (!message && card.isDeleted) return;
  const shown = message && isInPlace(card) ? entryTexts(flagsOf(message)) : undefined;
  const texts = new Map(card.entries.map((entry) => [entry.id, packEntry(entry)]));
  const changes = [
    ...[...texts].filter(([id, text]) => shown?.[id] !== text),
    ...Object.entries(shown ?? {}).flatMap(([id, text]) => (text && !texts.has(id) ? [[id, null]] : [])),
  ];
  if (!changes.length) return;
  const data = messageData(card, Object.fromEntries(changes), adapter().cardFlags);
  lead.guard();
  if (message && shown) return void (await message.update(data, writtenBy(lead.id)));
  await message?.delete(writtenBy(lead.id));
  lead.guard();
  const created = await ChatMessage.create({ ...data, _id: card.id }, { keepId: true, ...writtenBy(lead.id) });
  if (!created) notify("warn", t("Error.cardRefused"));
}
