/**
 * Packs and unpacks what the ledger stores, in the current format. Each value is packed text (core/packing.mjs).
 *
 *   Message   entries.ID              One entry of its card.
 *   Scene     entries.0, entries.1…   The entries of cards that have work left. A free slot holds null.
 *             timelines.TOKEN.now     A timeline, in two parts. `past` changes only once in a fall.
 *             timelines.TOKEN.past
 *             notes
 */

import { onGrid } from "../core/ledger/grid-frames.mjs";
import { newTimeline } from "../core/ledger/timeline.mjs";
import { pack, unpack } from "../core/packing.mjs";
import { flagsOf } from "./flags.mjs";
import { frameOf } from "./scene-setup.mjs";
import { idOf, sceneOf } from "./tokens.mjs";

/** @import { Entry } from "../core/kinds/types" */
/** @import { Card, SceneNotes, StoredScene, Timeline } from "../core/ledger/types" */
/** @import { Values } from "../core/sheet/types" */

export const FORMAT = 3;

/** @type {(value: unknown) => Values} */
const fieldsOf = (value) => (typeof value === "object" && value ? /** @type {Values} */ (value) : {});

/** @type {(flags: Values) => Values} The texts of a message's entries by id, or of a scene's by slot. A null is none. */
export const entryTexts = (flags) => fieldsOf(flags.entries);

/** @type {(flags: Values) => Record<string, Values>} The two texts of each of a scene's timelines, by token. */
export const timelineTexts = (flags) => /** @type {Record<string, Values>} */ (fieldsOf(flags.timelines));

/**
 * A cache of packed text. It is safe because the ledger never changes an entry that it has returned.
 * @type {WeakMap<Entry, string>}
 */
const packedEntries = new WeakMap();

/** @param {Entry} entry */
export function packEntry(entry) {
  const text = packedEntries.get(entry) ?? pack(entry);
  packedEntries.set(entry, text);
  return text;
}

/** @param {unknown} text */
export const unpackEntry = (text) => /** @type {Entry | undefined} */ (unpack(text));

/** @param {Timeline} timeline */
export function packTimeline({ landings, cards, commands, ...now }) {
  return { now: pack(now), past: pack({ landings, cards, commands }) };
}

/** @type {(texts: Values | undefined) => Timeline | undefined} */
function unpackTimeline(texts) {
  const now = /** @type {Timeline | undefined} */ (unpack(texts?.now));
  return now && { ...newTimeline(now.scene, now.token), ...now, ...fieldsOf(unpack(texts?.past)) };
}

/** @type {(scene: string, notes: SceneNotes) => string | undefined} */
export const packNotes = (scene, notes) => (Object.values(notes).some(Boolean) ? pack({ scene, ...notes }) : undefined);

/**
 * Groups entries into cards, keeping the latest revision of each entry.
 * @param {(Entry | undefined)[]} entries A former leader's late write can leave an outdated duplicate.
 * @returns {Card[]}
 */
export function intoCards(entries) {
  const byRevision = entries.flatMap((entry) => entry ?? []).sort((a, b) => a.revision - b.revision);
  const ordered = [...new Map(byRevision.map((entry) => [entry.id, entry])).values()].sort((a, b) => a.order - b.order);
  return [...Map.groupBy(ordered, ({ card }) => card)].map(([id, entries]) => ({
    id,
    scene: entries[0].scene,
    entries,
  }));
}

/** @type {WeakMap<ChatMessage, { texts: unknown[], entries: (Entry | undefined)[], card: Card | undefined }>} */
const readCards = new WeakMap();

/**
 * A message's card, which callers must not change. Only a GM's message counts, since players can write any flag on
 * their own messages. Only the entries that have changed since the last call are unpacked.
 * @param {ChatMessage | undefined} message
 */
export function cardOn(message) {
  if (!message?.author?.isGM) return undefined;
  const texts = Object.values(entryTexts(flagsOf(message)));
  const last = readCards.get(message);
  if (last?.texts.length === texts.length && last.texts.every((text, index) => text === texts[index])) return last.card;
  const known = new Map(last?.texts.map((text, index) => [text, last.entries[index]]));
  const entries = texts.map((text) => known.get(text) ?? unpackEntry(text));
  const card = intoCards(entries).find(({ id }) => id === message.id);
  readCards.set(message, { texts, entries, card });
  return card;
}

/**
 * Reads a scene's cards, timelines and notes. A copied scene carries data that names the original, which is ignored.
 * @param {string} id
 * @param {Values} flags
 * @returns {StoredScene}
 */
export function readScene(id, flags) {
  const timelines = Object.values(timelineTexts(flags)).flatMap((texts) => unpackTimeline(texts) ?? []);
  const cards = intoCards(Object.values(entryTexts(flags)).map(unpackEntry));
  const { scene, ...notes } = fieldsOf(unpack(flags.notes));
  return {
    timelines: timelines.filter(({ scene }) => scene === id),
    cards: cards.filter(({ scene }) => scene === id),
    notes: scene === id ? notes : {},
  };
}

/** @type {WeakMap<Scene, Map<string, { now: unknown, past: unknown, timeline: Timeline | undefined }>>} */
const readTimelines = new WeakMap();

/**
 * A token's timeline as the leader last saved it, if it has one.
 * @param {Scene} scene
 * @param {string} token
 */
export function storedTimeline(scene, token) {
  const texts = timelineTexts(flagsOf(scene))[token];
  if (!texts) return undefined;
  const known = readTimelines.get(scene) ?? new Map();
  readTimelines.set(scene, known);
  const { now, past } = texts;
  const last = known.get(token);
  if (!last || last.now !== now || last.past !== past) known.set(token, { now, past, timeline: unpackTimeline(texts) });
  /** @type {Timeline | undefined} */
  const timeline = known.get(token).timeline;
  return timeline?.scene === scene.id ? onGrid(timeline, frameOf(scene)) : undefined;
}

/** @param {TokenDocument} token */
export const timelineOf = (token) =>
  storedTimeline(sceneOf(token), idOf(token)) ?? newTimeline(idOf(sceneOf(token)), idOf(token));
