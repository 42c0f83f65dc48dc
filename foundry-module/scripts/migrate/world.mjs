/**
 * Brings a world's documents to the current format, once: as a GM opens the world, or as a document is imported.
 * No other code knows the old formats. Each document is migrated in one write, so an interrupted migration carries on.
 */

import { MODULE_ID } from "../core/ids.mjs";
import { batchOf, fromMarkerKey } from "../core/ledger/cards.mjs";
import { NO_GRID } from "../core/ledger/grid-frames.mjs";
import { newTimeline } from "../core/ledger/timeline.mjs";
import { flagsOf, parseStored, writtenBy } from "../foundry/flags.mjs";
import { hitPointOwner } from "../foundry/game-system.mjs";
import { frameOf } from "../foundry/scene-setup.mjs";
import { saveSetting, setting } from "../foundry/settings.mjs";
import { FORMAT, intoCards, packEntry, packNotes, packTimeline, storedTimeline } from "../foundry/stored.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { boxOf, idOf, placeOf, tokenOf } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";
import { actorMigration } from "./actors.mjs";
import { followersIn, recordsOfCard, sceneOfFormat1, trackOfKind } from "./format-1.mjs";
import { entryOf, isReveal, timelineOf } from "./format-2.mjs";

/** @import { SceneNotes } from "../core/ledger/types" */
/** @import { Values } from "../core/sheet/types" */
/** @import { Context } from "./format-2.mjs" */
/** @import { Ongoing1, Record1, Record2, Timeline2 } from "./formats" */
/** @typedef {{ id: string, guard(): void }} Lead */
/** @typedef {{ timelines: Timeline2[], records: Record2[] }} OldScene */

const MESSAGES_AT_ONCE = 200;

/** @param {string} key */
const isOldSceneKey = (key) => key === "records" || /^(timeline|record|matter)-/.test(key);

/** @param {string} key */
const flagPath = (key) => `flags.${MODULE_ID}.${key}`;

/** @type {(texts: unknown) => Record2[]} */
const recordsIn = (texts) =>
  Object.values(texts ?? {}).flatMap((text) => /** @type {Record2 | undefined} */ (parseStored(text, 2)) ?? []);

/** @param {ChatMessage | undefined} message Only a GM's message is a card. */
function format1On(message) {
  const old = /** @type {Record1 | undefined} */ (message && parseStored(flagsOf(message).record));
  return old?.id === message?.id && message?.author?.isGM ? old : undefined;
}

/** @param {ChatMessage} message */
const format2On = (message) =>
  message.author?.isGM ? recordsIn(flagsOf(message).records).filter(({ card }) => card === message.id) : [];

/**
 * Scenes and actors are looked at each time, since that is quick. The chat log is read only while the world's own
 * format is an old one.
 * @param {Lead} lead
 */
export async function migrateWorld(lead) {
  const isOldWorld = setting("format") < FORMAT;
  const messages = isOldWorld
    ? game.messages.filter((message) => !!(flagsOf(message).record || flagsOf(message).records))
    : [];
  const old = new OldWorld(messages);
  const sceneUpdates = game.scenes.contents.flatMap((scene) => {
    const update = old.sceneUpdate(scene, isOldWorld);
    return update ? [{ scene, update }] : [];
  });
  const messageUpdates = old.messageUpdates();

  // Actors come first, because their markers are completed from the cards of format 1.
  await migrateActors(lead, [...game.actors, ...game.scenes.contents.flatMap(unlinkedActorsOn)]);
  lead.guard();
  await Promise.all(sceneUpdates.map(({ scene, update }) => scene.update(update, writtenBy(lead.id))));
  await updateMessages(lead, messageUpdates);
  await Promise.all(game.scenes.map((scene) => dropOldKeys(lead, scene)));
  if (!isOldWorld) return;
  lead.guard();
  await saveSetting("format", FORMAT);
}

/** @param {() => Lead | undefined} currentLead An imported scene inherits no timelines, so its old ones are dropped. */
export function watchImports(currentLead) {
  /** @type {(work: (lead: Lead) => Promise<unknown>) => void} */
  const whileLeading = (work) => {
    const lead = currentLead();
    if (lead) work(lead).catch((error) => currentLead() === lead && report(error));
  };
  const sceneImported = (/** @type {Scene} */ scene) =>
    whileLeading((lead) => Promise.all([dropOldKeys(lead, scene), migrateActors(lead, unlinkedActorsOn(scene))]));
  const actorsImported = (/** @type {Actor[]} */ actors) => whileLeading((lead) => migrateActors(lead, actors));
  Hooks.on("createScene", sceneImported);
  Hooks.on("updateScene", (scene, changed) => void ("tokens" in changed && sceneImported(scene)));
  Hooks.on("createToken", ({ actor, actorLink }) => actorsImported(actor && !actorLink ? [actor] : []));
  Hooks.on("createActor", (actor) => actorsImported([actor]));
  Hooks.on("updateActor", (actor, changed) => void ("flags" in changed && actorsImported([actor])));
  Hooks.on("createChatMessage", (message) => {
    if (format1On(message) || format2On(message).length)
      whileLeading((lead) => updateMessages(lead, new OldWorld([message]).messageUpdates()));
  });
}

/** @param {Scene} scene Reading a token's own flags first saves making an actor for each token in the world. */
const unlinkedActorsOn = ({ tokens }) =>
  tokens.contents.flatMap((token) => {
    const hasFlags = foundry.utils.hasProperty(token._source, `delta.flags.${MODULE_ID}`);
    return hasFlags && !token.actorLink && token.actor ? [token.actor] : [];
  });

/** @type {(lead: Lead, actors: Actor[]) => Promise<unknown>} */
async function migrateActors(lead, actors) {
  const format1TargetOf = (/** @type {string} */ key) => {
    const { card, token } = fromMarkerKey(key);
    return format1On(game.messages.get(card))?.targets.find((target) => target.token === token);
  };
  const updates = actors.map((actor) => ({ actor, update: actorMigration(actor, format1TargetOf) }));
  lead.guard();
  return Promise.all(updates.map(({ actor, update }) => update && actor.update(update)));
}

/** @type {(lead: Lead, batches: Values[][]) => Promise<void>} */
async function updateMessages(lead, batches) {
  for (const batch of batches) {
    lead.guard();
    const updates = batch.filter(({ _id }) => game.messages.has(String(_id)));
    await ChatMessage.updateDocuments(/** @type {ChatMessage.UpdateData[]} */ (updates), writtenBy(lead.id));
  }
}

/** @type {(lead: Lead, scene: Scene) => Promise<unknown>} */
async function dropOldKeys(lead, scene) {
  const keys = Object.keys(flagsOf(scene)).filter((key) => isOldSceneKey(key) || key === "format");
  lead.guard();
  return Promise.all(keys.map((key) => scene.unsetFlag(MODULE_ID, key)));
}

/** All that is stored in old formats, read before any of it is changed. */
class OldWorld {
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

  /** @param {string} id A scene's timelines and live records in format 2, unless it has none in an old format. */
  #scene(id) {
    if (!this.#scenes.has(id)) this.#scenes.set(id, this.#readScene(id));
    return this.#scenes.get(id);
  }

  /** @type {(id: string) => OldScene | undefined} */
  #readScene(id) {
    const scene = game.scenes.get(id);
    const flags = scene ? flagsOf(scene) : {};
    if (!scene || flags.timelines || flags.format === FORMAT) return undefined;
    const under = (/** @type {string} */ prefix, /** @type {number} */ version) =>
      Object.entries(flags).flatMap(([key, text]) => (key.startsWith(prefix) && parseStored(text, version)) || []);
    // A copy of a scene has its original's flags, which name that scene.
    const isOwn = (/** @type {{ scene: string }} */ stored) => stored.scene === id;
    if (flags.format === 2) {
      const timelines = /** @type {Timeline2[]} */ (under("timeline-", 2));
      return { timelines: timelines.filter(isOwn), records: recordsIn(flags.records).filter(isOwn) };
    }
    return sceneOfFormat1(id, {
      cards: this.#format1Cards,
      open: /** @type {Record1[]} */ (under("record-", 1)),
      ongoing: /** @type {Ongoing1[]} */ (under("matter-", 1)),
      placeOf: this.#context(id).placeOf,
    });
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
        this.#scene(id)
          ?.timelines.find((timeline) => timeline.token === token)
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
    // Whoever is in the air already was left there by the GM, and must not be asked about as if newly fallen.
    for (const token of scene.tokens.filter((token) => token._source.elevation !== 0 || scene.regions.size > 0)) {
      const timeline = timelines.get(idOf(token)) ?? newTimeline(id, idOf(token), context.grid);
      if (footingOf(token).airborne) timelines.set(idOf(token), { ...timeline, isLeftInAir: true });
    }
    const notes = packNotes(id, this.#notesOf(id, old));
    const values = [
      ...[...timelines].map(([token, timeline]) => [`timelines.${token}`, packTimeline(timeline)]),
      ...old.records.map((record, slot) => [`entries.${slot}`, packEntry(entryOf(record, context))]),
      ...(notes ? [["notes", notes]] : []),
      ...oldKeys.map((key) => [key, null]),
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

  /** The updates for the chat, in batches. Cards of format 1 are completed from each other, so they share the first. */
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
