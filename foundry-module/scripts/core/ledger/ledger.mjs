/**
 * A working copy of the ledger's state, for one step or one look.
 *
 * Cards and timelines are copied when they are first asked for, and the code that handles an input edits those copies.
 * `finish` compares them with the originals, so nobody has to say what is to be saved. The copies are shallow: a card,
 * its entries and their targets may be edited, and so may a timeline, its tracks and their queues. Anything deeper is
 * shared with the old state, and must be replaced as a whole.
 */

import { isSame } from "../equality.mjs";
import { onGrid } from "./grid-frames.mjs";
import { allOngoing, newTimeline } from "./timeline.mjs";

/** @import { Entry, EventEntry, EventKind } from "../kinds/types" */
/** @import { Task } from "./inputs" */
/** @import { Card, EntryRef, LedgerState, QueueItem, SceneNotes, Timeline } from "./types" */
/** @import { World } from "./world" */
/** @typedef {typeof import("../kinds/index.mjs").KINDS} Kinds */

/**
 * @template T
 * @typedef {{ original: T, copy: T }} Opened
 */

/** @type {LedgerState} */
export const EMPTY_STATE = { cards: new Map(), timelines: new Map(), notes: new Map() };

const KEPT_CARDS = 100;

/** @type {(entry: Entry) => Entry} */
const copyEntry = (entry) =>
  "targets" in entry ? { ...entry, targets: entry.targets.map((target) => ({ ...target })) } : { ...entry };

/** @type {(timeline: Timeline) => Timeline} */
function copyTimeline(timeline) {
  const tracks = { ...timeline.tracks };
  for (const [name, track] of Object.entries(tracks)) tracks[name] = track && { ...track, queue: [...track.queue] };
  return { ...timeline, tracks };
}

export class Ledger {
  /** @type {Task[]} Tasks that do not follow from the state, such as notices. */
  tasks = [];
  /** @type {Map<string, Opened<Card>>} */
  #cards = new Map();
  /** @type {Map<string, Opened<Timeline>>} By scene and token. */
  #timelines = new Map();
  /** @type {Set<Timeline>} */
  #removedTimelines = new Set();
  /** @type {Map<string, SceneNotes>} */
  #notes = new Map();
  #state;

  /**
   * @param {LedgerState} state
   * @param {World} world
   * @param {Kinds} kinds
   */
  constructor(state, world, kinds) {
    this.#state = state;
    this.world = world;
    this.kinds = kinds;
  }

  /** @param {Pick<EventEntry, "kind">} entry */
  kindOf({ kind }) {
    return /** @type {EventKind<EventEntry>} */ (this.kinds[kind]);
  }

  /** @param {string} id */
  card(id) {
    const opened = this.#cards.get(id);
    if (opened) return opened.copy;
    const stored = this.#state.cards.get(id) ?? this.world.card(id);
    return stored && this.#openCard(stored, stored);
  }

  /**
   * Returns a card from the leader's own state, without falling back to the chat.
   * @param {string} id
   */
  knownCard(id) {
    return this.#state.cards.get(id);
  }

  /**
   * Replaces the ledger's copy of a card and marks it as changed, so that it is posted and its work restarts.
   * @param {Card} card
   */
  restoreCard(card) {
    return this.#openCard({ ...card, entries: [] }, card);
  }

  /**
   * @param {Card} before The version that `finish` compares the copy with.
   * @param {Card} card
   */
  #openCard(before, card) {
    const grid = this.world.scene(card.scene)?.frame;
    const entries = card.entries.map((entry) => onGrid(entry, grid));
    const copy = { ...card, entries: entries.map(copyEntry) };
    this.#cards.set(card.id, { original: before === card ? { ...card, entries } : before, copy });
    return copy;
  }

  /** @param {EntryRef | QueueItem | undefined} ref */
  entry(ref) {
    return ref && "entry" in ref ? this.card(ref.card)?.entries.find(({ id }) => id === ref.entry) : undefined;
  }

  /** @param {EntryRef | QueueItem | undefined} ref */
  eventEntry(ref) {
    const entry = this.entry(ref);
    return entry && "event" in entry ? entry : undefined;
  }

  /**
   * The entries that pass a test, among the cards that have work left and the latest others.
   * @param {(entry: Entry) => unknown} test
   */
  findEntries(test) {
    const ids = new Set([...this.#state.cards.keys(), ...this.#cards.keys()]);
    const hasOne = (/** @type {string} */ id) =>
      (this.#cards.get(id)?.copy ?? this.#state.cards.get(id))?.entries.some(test);
    return [...ids].filter(hasOne).flatMap((id) => this.card(id)?.entries.filter(test) ?? []);
  }

  /**
   * @param {string} scene
   * @param {string} token
   */
  timeline(scene, token) {
    const key = `${scene} ${token}`;
    const opened = this.#timelines.get(key);
    if (opened) return opened.copy;
    const original = this.peekTimeline(scene, token);
    const copy = copyTimeline(original);
    this.#timelines.set(key, { original, copy });
    return copy;
  }

  /**
   * Loads a stored timeline and marks it as changed, so that its pending work restarts.
   * @param {Timeline} stored
   */
  restoreTimeline(stored) {
    const { scene, token } = stored;
    const copy = copyTimeline(onGrid(stored, this.world.scene(scene)?.frame));
    this.#timelines.set(`${scene} ${token}`, { original: newTimeline(scene, token), copy });
  }

  /**
   * Returns a timeline for reading only.
   * @param {string} scene
   * @param {string} token
   * @returns {Timeline}
   */
  peekTimeline(scene, token) {
    const opened = this.#timelines.get(`${scene} ${token}`);
    if (opened) return opened.copy;
    const grid = this.world.scene(scene)?.frame;
    const stored = this.#state.timelines.get(scene)?.get(token) ?? this.world.timeline(scene, token);
    return stored ? onGrid(stored, grid) : newTimeline(scene, token, grid);
  }

  /**
   * Returns every timeline of a scene, or of all scenes, for reading only.
   * @param {string} [scene]
   */
  peekTimelines(scene) {
    const scenes = scene === undefined ? [...this.#state.timelines.keys()] : [scene];
    const tokensOn = (/** @type {string} */ id) => [...(this.#state.timelines.get(id)?.keys() ?? [])];
    return scenes.flatMap((id) => tokensOn(id).map((token) => this.peekTimeline(id, token)));
  }

  /** Returns the timelines that had a fall, jump or burn ongoing when the step began, for reading only. */
  ongoingTimelines() {
    const all = [...this.#state.timelines.values()].flatMap((byToken) => [...byToken.values()]);
    return all.filter((timeline) => allOngoing(timeline).length);
  }

  /** The timelines that have been opened for editing, in the order of opening. */
  get openTimelines() {
    return [...this.#timelines.values()].map(({ copy }) => copy);
  }

  /** @param {Timeline} timeline */
  removeTimeline(timeline) {
    this.#removedTimelines.add(timeline);
  }

  /** @param {string} scene */
  notes(scene) {
    return this.#notes.get(scene) ?? this.#state.notes.get(scene) ?? {};
  }

  /** The scenes that have notes. */
  get scenesWithNotes() {
    return [...this.#state.notes.keys()];
  }

  /**
   * @param {string} scene
   * @param {SceneNotes} changes
   */
  changeNotes(scene, changes) {
    this.#notes.set(scene, { ...this.notes(scene), ...changes });
  }

  /** Returns each entry that has been added or edited so far, with its earlier version. */
  changedEntries() {
    return [...this.#cards.values()].flatMap(({ original, copy }) => {
      const before = new Map(original.entries.map((entry) => [entry.id, entry]));
      const pairs = copy.entries.map((entry) => ({ entry, before: before.get(entry.id) }));
      return pairs.filter(({ entry, before }) => !isSame(entry, before));
    });
  }

  /**
   * Returns the new state and the parts that changed. Unchanged parts keep their object identity.
   * @param {(card: Card) => boolean} hasWorkLeft
   */
  finish(hasWorkLeft) {
    const cards = [...this.#cards.values()].flatMap((opened) => changedCard(opened) ?? []);
    const timelines = [...this.#timelines.values()]
      .filter(({ original, copy }) => this.#removedTimelines.has(copy) || !isSame(original, copy))
      .map(({ copy }) => copy);
    /** @type {LedgerState} */
    const state = {
      cards: withCards(this.#state.cards, cards, hasWorkLeft),
      timelines: this.#withTimelines(timelines),
      notes: this.#notes.size ? new Map([...this.#state.notes, ...this.#notes]) : this.#state.notes,
    };
    return { state, cards, timelines, notes: [...this.#notes.keys()] };
  }

  /** @param {Timeline[]} changed */
  #withTimelines(changed) {
    if (!changed.length) return this.#state.timelines;
    const byScene = new Map(this.#state.timelines);
    for (const [scene, timelines] of Map.groupBy(changed, ({ scene }) => scene)) {
      const byToken = new Map(byScene.get(scene));
      for (const timeline of timelines) {
        if (this.#removedTimelines.has(timeline)) byToken.delete(timeline.token);
        else byToken.set(timeline.token, timeline);
      }
      byScene.set(scene, byToken);
    }
    return byScene;
  }
}

/**
 * Returns the version of an opened card to store, or undefined if the card is unchanged.
 * @param {Opened<Card>} opened
 * @returns {Card | undefined}
 */
function changedCard({ original, copy }) {
  const before = new Map(original.entries.map((entry) => [entry.id, entry]));
  const entries = copy.entries.map((entry) => {
    const old = before.get(entry.id);
    return old && isSame(entry, old) ? old : entry;
  });
  const isEdited =
    entries.length !== original.entries.length || entries.some((entry) => entry !== before.get(entry.id));
  if (isEdited) return { ...copy, entries, isUnposted: true };
  const card = { ...copy, entries: original.entries };
  return isSame(card, original) ? undefined : card;
}

/**
 * Adds changed cards, and forgets the oldest finished ones. Those are read from the chat again when they are wanted.
 * @param {LedgerState["cards"]} known
 * @param {Card[]} changed
 * @param {(card: Card) => boolean} hasWorkLeft
 */
function withCards(known, changed, hasWorkLeft) {
  if (!changed.length) return known;
  const cards = new Map(known);
  for (const card of changed) {
    cards.delete(card.id);
    cards.set(card.id, card);
  }
  for (const card of [...cards.values()].slice(0, -Math.max(KEPT_CARDS, changed.length)))
    if (!hasWorkLeft(card)) cards.delete(card.id);
  return cards;
}
