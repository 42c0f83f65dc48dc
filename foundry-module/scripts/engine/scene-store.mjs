/** Saves the ledger's state to a scene's flags. All pending changes go in one write. */

import { isSame } from "../core/equality.mjs";
import { MODULE_ID } from "../core/ids.mjs";
import { hasWorkLeft } from "../core/ledger/cards.mjs";
import { newTimeline } from "../core/ledger/timeline.mjs";
import { flagsOf, writtenBy } from "../foundry/flags.mjs";
import { entryTexts, packEntry, packNotes, packTimeline, timelineTexts, unpackEntry } from "../foundry/stored.mjs";

/** @import { Card, LedgerState, Timeline } from "../core/ledger/types" */
/** @import { Lead } from "./lead.mjs" */

export class SceneStore {
  /** @type {Map<string, string>} What each flag is to hold, by its path. */
  #wanted = new Map();
  /** @type {Set<string>} The paths whose flags may differ from `#wanted`. */
  #pathsToCheck = new Set();
  /** @type {Map<string, { card: string, slot: number }>} Where each stored entry is, by its id. */
  #slots = new Map();
  /** @type {Map<string, Timeline>} Each timeline as it was last stored. */
  #storedTimelines = new Map();
  /** The ids of the cards and tokens that have changed since the last write began. */
  #changed = { cards: new Set(), tokens: new Set(), notes: false };
  /** @type {Set<string>} The cards and tokens that must be saved before they are acted on. */
  #unsaved = new Set();
  /** @type {Set<string>} The cards and tokens that the current write is saving. */
  #saving = new Set();
  /** @type {Promise<void>} */
  #current = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #next;
  #id;
  #lead;
  #state;
  #gather;

  /**
   * @param {string} id
   * @param {Lead} lead
   * @param {() => LedgerState} state
   * @param {() => Promise<void>} gather Resolves once the changes that belong in one write have all been made.
   */
  constructor(id, lead, state, gather) {
    this.#id = id;
    this.#lead = lead;
    this.#state = state;
    this.#gather = gather;
    for (const [slot, text] of Object.entries(entryTexts(this.#flags))) {
      const entry = unpackEntry(text);
      if (entry && entry.scene === id) this.#slots.set(entry.id, { card: entry.card, slot: Number(slot) });
    }
    this.recheck();
  }

  get #flags() {
    const scene = game.scenes.get(this.#id);
    return scene ? flagsOf(scene) : {};
  }

  /**
   * @param {"cards" | "tokens"} what
   * @param {string} id
   * @param {boolean} isRepeatable Whether another leader would make this change again by itself.
   */
  noteChange(what, id, isRepeatable) {
    this.#changed[what].add(id);
    if (!isRepeatable) this.#unsaved.add(id);
  }

  noteChangedNotes() {
    this.#changed.notes = true;
  }

  /** Compares every flag at the next write. Foundry has no conditional write, so a former leader's can land late. */
  recheck() {
    const flags = this.#flags;
    const paths = [
      ...this.#wanted.keys(),
      ...Object.keys(entryTexts(flags)).map((slot) => `entries.${slot}`),
      ...Object.keys(timelineTexts(flags)).flatMap((token) => [`timelines.${token}.now`, `timelines.${token}.past`]),
      "notes",
    ];
    for (const path of paths) this.#pathsToCheck.add(path);
  }

  /**
   * Resolves once the changes so far to a card or a token are saved, leaving out those that are repeatable.
   * @param {string} id
   */
  async saved(id) {
    if (this.#unsaved.has(id)) await this.save();
    else if (this.#saving.has(id)) await this.#current;
  }

  /** Resolves once every change so far is saved. */
  save() {
    const { cards, tokens, notes } = this.#changed;
    if (!cards.size && !tokens.size && !notes && !this.#pathsToCheck.size) return this.#current;
    const write = () => {
      this.#next = undefined;
      return (this.#current = this.#write());
    };
    return (this.#next ??= this.#current.then(this.#gather, this.#gather).then(write));
  }

  async #write() {
    this.#serialise();
    const paths = [...this.#pathsToCheck];
    this.#pathsToCheck.clear();
    this.#saving = this.#unsaved;
    this.#unsaved = new Set();
    try {
      const scene = game.scenes.get(this.#id);
      if (scene) await this.#send(scene, paths);
    } catch (error) {
      this.recheck();
      if (!game.scenes.has(this.#id)) return;
      for (const id of this.#saving) this.#unsaved.add(id);
      throw error;
    } finally {
      this.#saving = new Set();
    }
  }

  #serialise() {
    const { cards, timelines, notes } = this.#state();
    for (const id of this.#changed.cards) this.#wantCard(id, cards.get(id));
    for (const token of this.#changed.tokens) this.#wantTimeline(token, timelines.get(this.#id)?.get(token));
    if (this.#changed.notes) this.#want("notes", packNotes(this.#id, notes.get(this.#id) ?? {}));
    this.#changed = { cards: new Set(), tokens: new Set(), notes: false };
  }

  /** @type {(path: string, text: string | undefined) => void} */
  #want(path, text) {
    if (text) this.#wanted.set(path, text);
    else this.#wanted.delete(path);
    this.#pathsToCheck.add(path);
  }

  /**
   * Assigns a card's entries to slots, and frees the slots that the card no longer needs. Slots are reused, because
   * removing a key takes a write of its own, or syntax that differs between v13 and v14.
   * @param {string} id
   * @param {Card | undefined} card
   */
  #wantCard(id, card) {
    const entries = card && hasWorkLeft(card) ? card.entries : [];
    const kept = new Set(entries.map((entry) => entry.id));
    for (const [entry, { card, slot }] of this.#slots) {
      if (card !== id || kept.has(entry)) continue;
      this.#slots.delete(entry);
      this.#want(`entries.${slot}`, undefined);
    }
    const taken = new Set([...this.#slots.values()].map(({ slot }) => slot));
    let free = 0;
    for (const entry of entries) {
      while (taken.has(free)) free++;
      const slot = this.#slots.get(entry.id)?.slot ?? free++;
      this.#slots.set(entry.id, { card: id, slot });
      this.#want(`entries.${slot}`, packEntry(entry));
    }
  }

  /** @type {(token: string, timeline: Timeline | undefined) => void} */
  #wantTimeline(token, timeline) {
    if (timeline && !this.#isWorthSaving(timeline)) return;
    if (timeline) this.#storedTimelines.set(token, timeline);
    else this.#storedTimelines.delete(token);
    const texts = timeline && packTimeline(timeline);
    this.#want(`timelines.${token}.now`, texts?.now);
    this.#want(`timelines.${token}.past`, texts?.past);
  }

  /**
   * Whether a timeline has changed enough to be saved. An ordinary step must not write to the scene, so its commands
   * and position are saved only with another change. The exception is a stored position that is outdated, because the
   * next leader would judge moves from there.
   * @param {Timeline} timeline
   */
  #isWorthSaving(timeline) {
    const { scene, token, grid } = timeline;
    const stored = this.#storedTimelines.get(token);
    if (!stored && token in timelineTexts(this.#flags)) return true;
    const before = stored ?? newTimeline(scene, token, grid);
    const position = before.position && timeline.position;
    return !isSame({ ...timeline, position, commands: before.commands, pushedBy: before.pushedBy }, before);
  }

  /**
   * @param {Scene} scene
   * @param {string[]} paths
   */
  async #send(scene, paths) {
    const changes = paths
      .filter((path) => (foundry.utils.getProperty(this.#flags, path) ?? undefined) !== this.#wanted.get(path))
      .map((path) => [`flags.${MODULE_ID}.${path}`, this.#wanted.get(path) ?? null]);
    this.#lead.guard();
    // A re-render would lose a GM's typing in the scene's configuration window.
    if (changes.length) await scene.update(Object.fromEntries(changes), { render: false, ...writtenBy(this.#lead.id) });
    this.#lead.guard();
    const emptied = Object.entries(timelineTexts(this.#flags)).filter(([, texts]) => !texts?.now);
    await Promise.all(emptied.map(([token]) => scene.unsetFlag(MODULE_ID, `timelines.${token}`)));
  }
}
