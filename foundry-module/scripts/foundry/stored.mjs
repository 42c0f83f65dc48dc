/** Reads what is stored in the world: cards, timelines, and an actor's markers, counters and added traits. */

import { KINDS } from "../core/kinds.mjs";
import { fromMarkerKey } from "../core/record/cards.mjs";
import { followersIn, isFormat1Key, migrateCard, migrateScene } from "../core/record/format-1.mjs";
import { newTimeline } from "../core/record/timeline.mjs";
import { flagsOf, parseStored } from "./flags.mjs";
import { idOf, placeOf, sceneOf, tokenOf } from "./tokens.mjs";

/** @import { Ongoing1, Record1 } from "../core/record/format-1" */
/** @import { Card, CardRecord, Timeline, Values } from "../core/record/types" */

export const FORMAT = 2;
const TIMELINE = "timeline-";

/** @param {string} token */
export const timelineKey = (token) => TIMELINE + token;

/** @param {string} key Whether a scene's flag is one that the leader keeps. */
export const isLeadersKey = (key) => key.startsWith(TIMELINE) || isFormat1Key(key);

/** @type {(flags: Values) => Values} The texts of a scene's or a message's records, by id. A null is none. */
export const recordTexts = (flags) => Object(flags.records);

/** @type {(text: unknown) => CardRecord | undefined} */
const parseRecord = (text) => /** @type {CardRecord | undefined} */ (parseStored(text, FORMAT));

/**
 * @param {(CardRecord | undefined)[]} records
 * @returns {Card[]}
 */
function intoCards(records) {
  const ordered = records.flatMap((record) => record ?? []).sort((a, b) => a.order - b.order);
  return [...Map.groupBy(ordered, ({ card }) => card)].map(([id, records]) => ({
    id,
    scene: records[0].scene,
    records,
  }));
}

/**
 * Only a GM's message is a card: a player can write any flag on one of their own.
 * @param {ChatMessage | undefined} message
 * @param {typeof parseRecord} [parse]
 * @returns {Card | undefined}
 */
export function cardOn(message, parse = parseRecord) {
  if (!message?.author?.isGM) return undefined;
  const card = intoCards(Object.values(recordTexts(flagsOf(message))).map(parse)).find(({ id }) => id === message.id);
  const old = card ? undefined : format1On(message);
  if (!old) return card;
  const scene = game.scenes.get(old.scene);
  return migrateCard(old, {
    followers: (followers ??= followersIn(format1Cards(), migratedRounds())),
    ongoingCard: (kind, token) => scene && storedTimeline(scene, token)[KINDS[kind].track ?? "place"].ongoing?.card,
  });
}

/** @type {WeakMap<ChatMessage, Map<unknown, CardRecord | undefined>>} */
const parsedRecords = new WeakMap();

/**
 * A card to look at and not to change. Only the records that differ since the last look are parsed.
 * @param {ChatMessage | undefined} message
 */
export function viewCard(message) {
  if (!message) return undefined;
  const [before, now] = [parsedRecords.get(message), new Map()];
  parsedRecords.set(message, now);
  return cardOn(message, (text) => now.set(text, before?.get(text) ?? parseRecord(text)).get(text));
}

/** @type {ReturnType<typeof followersIn> | undefined} */
let followers;

/** @param {ChatMessage | undefined} message */
function format1On(message) {
  const old = /** @type {Record1 | undefined} */ (message && parseStored(flagsOf(message).record));
  return old?.id === message?.id && message?.author?.isGM ? old : undefined;
}

/** The records in the chat that follow an earlier round. */
function migratedRounds() {
  const texts = game.messages.contents.flatMap((message) =>
    message.author?.isGM ? Object.values(recordTexts(flagsOf(message))) : [],
  );
  return texts.flatMap((text) => (String(text).includes('"before"') && parseRecord(text)) || []);
}

/** Format 1 kept no list of its cards, so its migration alone reads the chat log. */
export const format1Cards = () => game.messages.contents.flatMap((message) => format1On(message) ?? []);

/**
 * A scene's timelines, and the cards that have work left. What a copy of a scene holds is its original's, and left out.
 * @param {string} id
 * @param {Values} flags
 * @param {() => Record1[]} [oldCards] Read only if the scene has yet to be migrated.
 * @returns {{ timelines: Timeline[], cards: Card[] }}
 */
export function readScene(id, flags, oldCards = format1Cards) {
  const under = (/** @type {string} */ prefix, /** @type {number} */ version) =>
    Object.entries(flags).flatMap(([key, text]) => (key.startsWith(prefix) && parseStored(text, version)) || []);
  if (flags.format !== FORMAT) {
    return migrateScene(id, {
      cards: oldCards(),
      open: /** @type {Record1[]} */ (under("record-", 1)),
      ongoing: /** @type {Ongoing1[]} */ (under("matter-", 1)),
      placeOf: (token) => {
        const found = tokenOf(id, token);
        return found && placeOf(found);
      },
    });
  }
  return {
    timelines: /** @type {Timeline[]} */ (under(TIMELINE, FORMAT)).filter(({ scene }) => scene === id),
    cards: intoCards(Object.values(recordTexts(flags)).map(parseRecord)).filter(({ scene }) => scene === id),
  };
}

/**
 * A token's timeline as the leader last saved it.
 * @param {Scene} scene
 * @param {string} token
 */
function storedTimeline(scene, token) {
  const [id, flags] = [idOf(scene), flagsOf(scene)];
  const isUnmigrated = flags.format !== FORMAT && Object.keys(flags).some(isFormat1Key);
  const stored = isUnmigrated
    ? readScene(id, flags).timelines.find((timeline) => timeline.token === token)
    : /** @type {Timeline | undefined} */ (parseStored(flags[timelineKey(token)], FORMAT));
  return stored?.scene === id ? stored : newTimeline(id, token);
}

/** @param {TokenDocument} token */
export const timelineOf = (token) => storedTimeline(sceneOf(token), idOf(token));

export { countersOf, savedSheetOf, sheetOf, sheetProblem } from "./sheet-flags.mjs";

/** @param {string} key */
export function format1TargetOf(key) {
  const { card, token } = fromMarkerKey(key);
  return format1On(game.messages.get(card))?.targets.find((target) => target.token === token);
}
