/**
 * Foundry has no conditional write, so a former leader's write to a sheet can land after the new leader's. This file
 * remembers what each sheet should hold for a while after a change of leader, and works out the update that restores it.
 */

import { now } from "../foundry/combat.mjs";
import { flagPath, MARKER_FLAGS, markersOf, readSlot } from "../foundry/sheet-flags.mjs";
import { adapter } from "../systems/index.mjs";
import { at } from "../systems/sheet-paths.mjs";

/** @import { Values } from "../core/sheet/types" */

/**
 * What a sheet should hold, by path: the texts of its marker flags, and its pools and counters.
 * @typedef {{ slots: Values, values: Values, isOverwritten: boolean }} Expected
 */

/** For how long after a change of leader the former leader's writes may still arrive. */
const LATE_MS = 3 * 60 * 1000;
const SLOTS = MARKER_FLAGS.map(flagPath);
const COUNTERS = flagPath("counters");

/**
 * Reads a value from an actor. A missing flag reads as blank.
 * @type {(actor: Actor, path: string) => unknown}
 */
const read = (actor, path) => (path.startsWith("flags.") ? (at(actor, path) ?? "") : at(actor, path));

/** @type {(actor: Actor, paths: string[]) => Values} */
const readAll = (actor, paths) => Object.fromEntries(paths.map((path) => [path, read(actor, path)]));

/** @param {Actor} actor */
function valuesOf(actor) {
  const pools = adapter().poolsOf(actor);
  const drained = markersOf(actor).flatMap(({ lost }) => Object.keys(lost));
  return readAll(actor, [COUNTERS, ...pools.map(({ path }) => path), ...drained]);
}

/** @type {(actor: Actor) => Expected} */
const snapshotOf = (actor) => ({ slots: readAll(actor, SLOTS), values: valuesOf(actor), isOverwritten: false });

export class SheetRepairs {
  /** @type {Map<string, Expected>} By the actor's uuid. */
  #sheets = new Map();
  #lead;

  /** @param {{ id: string, since: number }} lead */
  constructor(lead) {
    this.#lead = lead;
  }

  get #isRecent() {
    return now() - this.#lead.since < LATE_MS;
  }

  /**
   * Starts to follow a sheet. Call before writing to it.
   * @param {Actor} actor
   */
  follow(actor) {
    if (this.#isRecent && !this.#sheets.has(actor.uuid)) this.#sheets.set(actor.uuid, snapshotOf(actor));
  }

  /**
   * Takes note of an update to an actor, and says whether the sheet needs repair.
   * @param {Actor} actor
   */
  notice(actor) {
    const sheet = this.#sheets.get(actor.uuid);
    if (!sheet) return false;
    const changed = SLOTS.filter((path) => read(actor, path) !== sheet.slots[path]);
    const ours = changed.filter((path) => readSlot(actor, read(actor, path))?.term === this.#lead.id);
    const others = changed.filter((path) => !ours.includes(path));
    // This leader's write sets the pools outright, even when it lands just after a late write.
    if (ours.length) sheet.values = valuesOf(actor);
    Object.assign(sheet.slots, readAll(actor, ours));
    sheet.isOverwritten =
      others.length > 0 &&
      (sheet.isOverwritten || this.#isRecent) &&
      others.every((path) => isLate(actor, sheet, path));
    if (sheet.isOverwritten) return true;
    if (this.#isRecent) this.#sheets.set(actor.uuid, snapshotOf(actor));
    else this.#sheets.delete(actor.uuid);
    return false;
  }

  /**
   * The update that takes back a late write. Undefined if the sheet has had none.
   * @param {Actor} actor
   */
  updateFor(actor) {
    const sheet = this.#sheets.get(actor.uuid);
    if (!sheet?.isOverwritten) return undefined;
    const expected = Object.entries({ ...sheet.slots, ...sheet.values });
    return Object.fromEntries(expected.filter(([path, value]) => value !== undefined && value !== read(actor, path)));
  }
}

/**
 * Whether a change to a slot can be a former leader's late write. A GM who imports an actor's saved data also changes
 * slots, and that must stand. An import empties a slot or brings back an older `seq`, which a late write never does.
 * @param {Actor} actor
 * @param {Expected} sheet
 * @param {string} path
 */
function isLate(actor, { slots }, path) {
  const found = readSlot(actor, read(actor, path));
  if (!found?.term) return false;
  const { seq, key, revision } = found.marker;
  if (seq < (readSlot(actor, slots[path])?.marker.seq ?? -Infinity)) return false;
  const known = Object.values(slots).flatMap((text) => readSlot(actor, text)?.marker ?? []);
  return revision <= (known.find((marker) => marker.key === key)?.revision ?? Infinity);
}
