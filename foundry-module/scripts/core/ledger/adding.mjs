/** Adds entries to cards, and to their tokens' timelines. */

import { derivedId } from "../ids.mjs";
import { cardId, cardIds, hasWorkLeft } from "./cards.mjs";
import { bodiesOf, isEvent, subjectsOf } from "./entries.mjs";
import { NO_GRID } from "./grid-frames.mjs";
import { enqueue, MOVEMENT, noteCard, trackOf } from "./timeline.mjs";

/** @import { Entry, EventEntry, FactsOf } from "../kinds/types" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Cause } from "./types" */

/**
 * An entry of any one kind, without what `addToCard` fills in.
 * @template [E=Entry]
 * @typedef {E extends Entry ? Omit<E, "order" | "grid" | "revision"> : never} NewEntry
 */

/**
 * Appends an entry to its card, creating the card if needed. Replaces any entry with the same id.
 * @param {Ledger} ledger
 * @param {NewEntry} fields
 */
export function addToCard(ledger, fields) {
  const { card: id, scene } = fields;
  const card = ledger.card(id) ?? ledger.restoreCard({ id, scene, entries: [] });
  // A finished card that the GM has deleted comes back with its new entries alone.
  if (card.isDeleted && !hasWorkLeft({ ...card, isUnposted: undefined })) card.entries = [];
  const order = (card.entries.at(-1)?.order ?? -1) + 1;
  const grid = ledger.world.scene(scene)?.frame ?? NO_GRID;
  const replaced = card.entries.find((each) => each.id === fields.id);
  const entry = { ...fields, order, grid, revision: replaced ? replaced.revision + 1 : 0 };
  card.entries = [...card.entries.filter((each) => each !== replaced), entry];
  card.isDeleted = undefined;
  return entry;
}

/**
 * Adds an entry that is to go to the rules, and queues it on the track of each of its subjects.
 * @template {EventEntry["kind"]} Name
 * @param {Ledger} ledger
 * @param {string} scene
 * @param {Name} kind
 * @param {FactsOf<Name>} event
 * @param {Cause} cause
 * @param {{ index?: number, batch?: string }} [how] Without an `index`, the entry goes last in each queue.
 */
export function addEvent(ledger, scene, kind, event, { command, at, group }, { index, batch } = {}) {
  const { track } = ledger.kindOf({ kind });
  const { subject, other = "", previous } = event;
  const tokens = bodiesOf(event).flatMap((id) => ledger.world.token(scene, id) ?? []);
  const hasOwnCard = previous && track !== MOVEMENT;
  const isHidden = tokens.some(({ hidden }) => hidden);
  const card = cardId(hasOwnCard ? derivedId(group, command, previous.round) : group, isHidden);
  const round = (previous?.round ?? 0) + 1;
  const id = derivedId(command, subject, other, kind, round);
  const place = { id, scene, card, batch: batch ?? card, command, at, group };
  const fields = { ...place, kind, track, round, event, targets: [], stage: "waiting", wait: track && "earlier" };
  const entry = /** @type {EventEntry} */ (addToCard(ledger, /** @type {NewEntry} */ (fields)));
  for (const token of tokens) {
    const timeline = ledger.timeline(scene, token.id);
    noteCard(timeline, card);
    if (!track || !subjectsOf(event).includes(token.id)) continue;
    enqueue(timeline, track, { type: "entry", command, at, card, entry: id }, index);
    trackOf(timeline, track).card = card;
  }
  return entry;
}

/**
 * Returns the event entries on a group's public and private cards.
 * @type {(ledger: Ledger, group: string) => EventEntry[]}
 */
export const eventsOfGroup = (ledger, group) =>
  cardIds(group).flatMap((id) => ledger.card(id)?.entries.filter(isEvent) ?? []);
