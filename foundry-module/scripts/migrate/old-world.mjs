/** Reads a world's old-format data, and builds the updates that migrate its scenes and chat messages. */

import { MODULE_ID } from "../core/ids.mjs";
import { batchOf } from "../core/ledger/cards.mjs";
import { NO_GRID } from "../core/ledger/grid-frames.mjs";
import { newTimeline } from "../core/ledger/timeline.mjs";
import { flagsOf, parseStored } from "../foundry/flags.mjs";
import { hitPointOwner } from "../foundry/game-system.mjs";
import { frameOf } from "../foundry/scene-setup.mjs";
import { flagPath } from "../foundry/sheet-flags.mjs";
import { FORMAT, intoCards, packEntry, packNotes, packTimeline, storedTimeline } from "../foundry/stored.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { boxOf, idOf, placeOf, tokenOf } from "../foundry/tokens.mjs";
import { followersIn, recordsOfCard, sceneOfFormat1, trackOfKind } from "./format-1.mjs";
import { entryOf, isReveal, timelineOf } from "./format-2.mjs";

/** @import { SceneNotes } from "../core/ledger/types" */
/** @import { Context } from "./format-2.mjs" */
/** @import { Ongoing1, Record1, Record2, Timeline2 } from "./formats" */
/** @typedef {{ timelines: Timeline2[], records: Record2[] }} OldScene */

const MESSAGES_AT_ONCE = 200;

/** @param {string} key */
export const isOldSceneKey = (key) => key === "records" || /^(timeline|record|matter)-/.test(key);

/** @type {(texts: unknown) => Record2[]} */
const recordsIn = (texts) =>
  Object.values(texts ?? {}).flatMap((text) => /** @type {Record2 | undefined} */ (parseStored(text, 2)) ?? []);

/**
 * The format 1 record on a message. Only a GM's message counts as a card.
 * @param {ChatMessage | undefined} message
 */
export function format1On(message) {
  const old = /** @type {Record1 | undefined} */ (message && parseStored(flagsOf(message).record));
  return old?.id === message?.id && message?.author?.isGM ? old : undefined;
}

/** @param {ChatMessage} message */
export const format2On = (message) =>
  message.author?.isGM ? recordsIn(flagsOf(message).records).filter(({ card }) => card === message.id) : [];

/** @type {(scene: Scene, prefix: string, version: number) => unknown[]} */
const storedUnder = (scene, prefix, version) =>
  Object.entries(flagsOf(scene)).flatMap(([key, text]) => (key.startsWith(prefix) && parseStored(text, version)) || []);

/** @param {Scene} scene */
const timelinesOn = (scene) => /** @type {Timeline2[]} */ (storedUnder(scene, "timeline-", 2));

/** A world's old-format data. Build all updates before writing any, because records are converted from each other. */
export class OldWorld {
  /** @type {Map<string, OldScene | undefined>} */
  #scenes = new Map();
  #messages;
  #format1Cards;
  #format2Records;
  #groundRecords;

  /** @param {ChatMessage[]} messages */
  constructor(messages) {
    this.#messages = messages;
    this.#format1Cards = messages.flatMap((message) => format1On(message) ?? []);
    this.#format2Records = new Map(messages.map((message) => [message, format2On(message)]));
    const onScenes = game.scenes.contents.flatMap((scene) => recordsIn(flagsOf(scene).records));
    this.#groundRecords = [...[...this.#format2Records.values()].flat(), ...onScenes].filter(
      ({ event }) => event.ground,
    );
  }

  /**
   * A scene's timelines and unfinished records in format 2. Undefined if the scene is gone or already migrated.
   * @param {string} id
   */
  #scene(id) {
    if (!this.#scenes.has(id)) this.#scenes.set(id, this.#readScene(id));
    return this.#scenes.get(id);
  }

  /** @type {(id: string) => OldScene | undefined} */
  #readScene(id) {
    const scene = game.scenes.get(id);
    const flags = scene ? flagsOf(scene) : {};
    if (!scene || flags.timelines || flags.format === FORMAT) return undefined;
    // A copy of a scene has its original's flags, which name that scene.
    const isOwn = (/** @type {{ scene: string }} */ stored) => stored.scene === id;
    if (flags.format === 2) {
      return { timelines: timelinesOn(scene).filter(isOwn), records: recordsIn(flags.records).filter(isOwn) };
    }
    return sceneOfFormat1(id, {
      cards: this.#format1Cards,
      open: /** @type {Record1[]} */ (storedUnder(scene, "record-", 1)),
      ongoing: /** @type {Ongoing1[]} */ (storedUnder(scene, "matter-", 1)),
      placeOf: this.#context(id).placeOf,
    });
  }

  /**
   * A scene's timelines in format 2, even if an interrupted migration has already converted the scene.
   * @param {string} id
   */
  #timelinesOf(id) {
    const scene = game.scenes.get(id);
    return this.#scene(id)?.timelines ?? (scene ? timelinesOn(scene) : []);
  }

  /** @type {(id: string) => Context} */
  #context(id) {
    const scene = game.scenes.get(id);
    return {
      grid: scene ? frameOf(scene) : NO_GRID,
      placeOf(token) {
        const found = tokenOf(id, token);
        return found && placeOf(found);
      },
      boxOf(token, place) {
        const found = tokenOf(id, token);
        return found ? boxOf(found, place) : { x: place.x, y: place.y, width: 0, height: 0 };
      },
      collapseOf: (group) => {
        const record = this.#groundRecords.find((each) => each.group === group && !isReveal(each));
        return record && { card: record.card, entry: record.id };
      },
      inheritedHome: (card, token) =>
        this.#timelinesOf(id)
          .find((timeline) => timeline.token === token)
          ?.landings.find((landing) => landing.card === card)?.inherited,
    };
  }

  /**
   * The update that migrates a scene and blanks its old flags, if it needs one.
   * @param {Scene} scene
   * @param {boolean} isOldWorld
   */
  sceneUpdate(scene, isOldWorld) {
    const id = idOf(scene);
    const oldKeys = Object.keys(flagsOf(scene)).filter((key) => isOldSceneKey(key) && flagsOf(scene)[key]);
    const old = isOldWorld || oldKeys.length ? this.#scene(id) : undefined;
    if (!old) return undefined;
    const context = this.#context(id);
    const timelines = new Map(old.timelines.map((timeline) => [timeline.token, timelineOf(timeline, context.grid)]));
    // Assume that the GM left airborne tokens there on purpose, so that migration does not offer to drop them.
    for (const token of scene.tokens.filter((token) => token._source.elevation !== 0 || scene.regions.size > 0)) {
      const timeline = timelines.get(idOf(token)) ?? newTimeline(id, idOf(token), context.grid);
      if (footingOf(token).airborne) timelines.set(idOf(token), { ...timeline, isLeftInAir: true });
    }
    const notes = packNotes(id, this.#notesOf(id, old));
    const values = [
      ...[...timelines].map(([token, timeline]) => [`timelines.${token}`, packTimeline(timeline)]),
      ...old.records.map((record, slot) => [`entries.${slot}`, packEntry(entryOf(record, context))]),
      ...(notes ? [["notes", notes]] : []),
      // Converting chat messages needs the old timelines, so those flags are removed later.
      ...oldKeys.filter((key) => !key.startsWith("timeline-")).map((key) => [key, null]),
    ];
    return values.length ? Object.fromEntries(values.map(([key, value]) => [flagPath(String(key)), value])) : undefined;
  }

  /** @type {(id: string, old: OldScene) => SceneNotes} */
  #notesOf(id, { timelines }) {
    const hurt = timelines.flatMap(({ token, hurtIn }) =>
      hurtIn && game.combats.has(hurtIn.combat)
        ? [[hitPointOwner(tokenOf(id, token)) ?? token, { [hurtIn.combat]: hurtIn.round }]]
        : [],
    );
    const reveals = this.#groundRecords
      .filter((record) => record.scene === id && isReveal(record))
      .map((record) => [record.event.ground?.[0].region, { card: record.card, entry: record.id }]);
    return {
      hurtRounds: hurt.length ? Object.fromEntries(hurt) : undefined,
      revealedPits: reveals.length ? Object.fromEntries(reveals) : undefined,
    };
  }

  /** The chat message updates, in batches. Format 1 cards depend on each other, so they all go in the first batch. */
  messageUpdates() {
    const followers = followersIn(this.#format1Cards, [...this.#format2Records.values()].flat());
    const fromFormat1 = (/** @type {Record1} */ old) =>
      recordsOfCard(old, {
        followers,
        ongoingCard: (kind, token) => this.#ongoingCard(old.scene, token, trackOfKind(kind)),
      });
    const updates = this.#messages.flatMap((message) => {
      const newer = this.#format2Records.get(message) ?? [];
      const old = newer.length ? undefined : format1On(message);
      const records = old ? fromFormat1(old) : newer;
      const [card] = intoCards(records.map((record) => entryOf(record, this.#context(record.scene))));
      if (!card) return [];
      const entries = Object.fromEntries(card.entries.map((entry) => [entry.id, packEntry(entry)]));
      const flags = { [MODULE_ID]: { entries, batch: batchOf(card), record: null, records: null } };
      return [{ isFormat1: !!old, update: { _id: card.id, flags } }];
    });
    const batches = Map.groupBy(updates, ({ isFormat1 }, index) =>
      isFormat1 ? -1 : Math.floor(index / MESSAGES_AT_ONCE),
    );
    return [...batches].sort(([a], [b]) => a - b).map(([, batch]) => batch.map(({ update }) => update));
  }

  /** @type {(id: string, token: string, track: "place" | "burn") => string | undefined} */
  #ongoingCard(id, token, track) {
    const scene = game.scenes.get(id);
    const old = this.#scene(id);
    if (old) return old.timelines.find((timeline) => timeline.token === token)?.[track].ongoing?.card;
    return scene && storedTimeline(scene, token)?.tracks[track === "place" ? "movement" : track]?.ongoing?.card;
  }
}
