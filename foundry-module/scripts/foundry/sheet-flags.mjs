/**
 * Our flags on an actor, in the current format. Each is a JSON string.
 *
 *   marker-0 to marker-19   A ring of markers. A marker's slot is its `seq` modulo 20, so a new hit writes one flag.
 *   healed-0 to healed-19   The healing that followed the marker in the same slot.
 *   counters                Running totals, such as Red damage.
 *   sheet                   The weight and traits that the GM has added.
 */

import { MODULE_ID } from "../core/ids.mjs";
import { KEPT_MARKERS } from "../core/sheet/markers.mjs";
import { fieldsOf, readAmounts, readCounters, readMarker, storedMarker } from "../core/sheet/stored.mjs";
import { flagsOf, flagUpdate, parseStored } from "./flags.mjs";
import { tokenOf } from "./tokens.mjs";
import { phrase } from "./words.mjs";

/** @import { Amounts, Counters, Marker, SavedSheet } from "../core/sheet/types" */

export const SHEET_FORMAT = 3;
/** The `sheet` flag has not changed since the first release. */
const SAVED_SHEET_FORMAT = 1;
const MAX_SEQ = 1e9;

export const MARKER_FLAGS = Array.from({ length: KEPT_MARKERS }, (_, slot) => `marker-${slot}`);

/** @param {string} flag */
export const flagPath = (flag) => `flags.${MODULE_ID}.${flag}`;

/**
 * A marker's slot in the ring. `seq` is negative for a hit that is older than the actor's first marker.
 * @param {number} seq
 */
const slotOf = (seq) => ((seq % KEPT_MARKERS) + KEPT_MARKERS) % KEPT_MARKERS;

/** @param {unknown} text */
const parse = (text) => fieldsOf(parseStored(text, SHEET_FORMAT));

/** @param {Actor} actor */
const isUnlinked = (actor) => actor.parent instanceof TokenDocument;

/**
 * Reads one slot of the ring. `term` identifies the leader that wrote the slot.
 * @param {Actor} actor
 * @param {unknown} text
 * @returns {{ marker: Marker, term: unknown } | undefined}
 */
export function readSlot(actor, text) {
  const stored = parse(text);
  const { seq } = stored;
  if (typeof seq !== "number" || !Number.isInteger(seq) || Math.abs(seq) > MAX_SEQ) return undefined;
  // An unlinked token inherits unwritten slots from its base actor. Those hits are not the token's, so ignore them.
  return isUnlinked(actor) && !stored.onToken ? undefined : { marker: readMarker(stored), term: stored.term };
}

/**
 * An actor's markers, oldest first.
 * @param {Actor} actor
 * @returns {Marker[]}
 */
export function markersOf(actor) {
  const flags = flagsOf(actor);
  const markers = MARKER_FLAGS.flatMap((flag, slot) => {
    const marker = readSlot(actor, flags[flag])?.marker;
    if (!marker || slotOf(marker.seq) !== slot) return [];
    const { seq, onToken, amounts } = parse(flags[`healed-${slot}`]);
    const isForMarker = seq === marker.seq && !!marker.left && (!!onToken || !isUnlinked(actor));
    return isForMarker ? { ...marker, healed: readAmounts(amounts) } : marker;
  });
  const latest = Math.max(...markers.map(({ seq }) => seq));
  return markers.filter(({ seq }) => seq > latest - KEPT_MARKERS).sort((a, b) => a.seq - b.seq);
}

/** @type {(actor: Actor, flag: string, value: object) => Record<string, string>} */
const slotUpdate = (actor, flag, value) =>
  flagUpdate(flag, { ...value, onToken: isUnlinked(actor) || undefined }, SHEET_FORMAT);

/**
 * The part of an actor update that saves markers.
 * @param {Actor} actor
 * @param {Marker[]} markers
 * @param {string} [term] The leader's term.
 * @returns {Record<string, string>}
 */
export function markersUpdate(actor, markers, term) {
  const slots = markers.map((marker) =>
    slotUpdate(actor, MARKER_FLAGS[slotOf(marker.seq)], { ...storedMarker(marker), term }),
  );
  return Object.assign({}, ...slots);
}

/** @type {(actor: Actor, marker: Marker, amounts: Amounts) => Record<string, string>} */
export const healedUpdate = (actor, { seq }, amounts) => slotUpdate(actor, `healed-${slotOf(seq)}`, { seq, amounts });

/** @param {Actor} actor */
export const countersOf = (actor) => readCounters(parse(flagsOf(actor).counters).counters);

/** @param {Counters} counters */
export const countersUpdate = (counters) => flagUpdate("counters", { counters }, SHEET_FORMAT);

/**
 * @param {Actor} actor
 * @returns {SavedSheet}
 */
export function savedSheetOf(actor) {
  const { mass_kg, traits } = fieldsOf(parseStored(flagsOf(actor).sheet, SAVED_SHEET_FORMAT));
  return {
    mass_kg: typeof mass_kg === "number" && mass_kg >= 0 ? mass_kg : undefined,
    traits: /** @type {SavedSheet["traits"]} */ (fieldsOf(traits)),
  };
}

/** @param {SavedSheet} sheet */
export const savedSheetUpdate = (sheet) => flagUpdate("sheet", sheet, SAVED_SHEET_FORMAT);

/**
 * The actor that a target's result belongs on. Undefined if that actor is gone, or the token now has another.
 * @param {string} scene
 * @param {{ token: string, actor: string | null }} target The token's id and the actor's uuid.
 */
export function actorOfTarget(scene, { token: id, actor: uuid }) {
  const token = tokenOf(scene, id);
  const actor = token ? token.actor : game.actors.get(uuid?.split(".").at(-1) ?? "");
  return actor && actor.uuid === uuid ? actor : undefined;
}

/**
 * Why a target's sheet cannot be changed. Undefined if it can.
 * @param {string} scene
 * @param {{ token: string, actor: string | null, name: string }} target
 */
export function sheetProblem(scene, target) {
  if (!target.actor || actorOfTarget(scene, target)) return undefined;
  const token = tokenOf(scene, target.token);
  return phrase(token?.actor ? "Error.otherForm" : "Error.sheetGone", {
    name: token?.name ?? (target.name || phrase("Card.someone")),
  });
}
