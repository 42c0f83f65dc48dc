/** Queries on one entry. */

import { MOVEMENT } from "./timeline.mjs";

/** @import { Entry, EventEntry } from "../kinds/types" */
/** @import { Effect, EntryRef, Intent, Row, Target } from "./types" */

/**
 * Whether the rules resolve an entry. Offers and collapses are not events.
 * @type {(entry: Entry) => entry is EventEntry}
 */
export const isEvent = (entry) => "event" in entry;

/** @type {(entry: Entry) => EntryRef} */
export const refTo = ({ card, id }) => ({ card, entry: id });

/**
 * Returns the ids of the bodies that fall, ram, jump or burn, without the body that they hit.
 * @param {Intent} event
 */
export const subjectsOf = (event) => [event.subject, ...(event.stick ?? [])];

/** @param {Intent} event */
export const bodiesOf = (event) => [...subjectsOf(event), ...(event.other ? [event.other] : [])];

/** @type {(entry: EventEntry, token: string) => Target | undefined} */
export const targetOf = (entry, token) => entry.targets.find((target) => target.token === token);

/** @type {(entries: Entry[]) => Row[]} */
export const rowsOf = (entries) =>
  entries.filter(isEvent).flatMap((entry) => entry.targets.map((target) => ({ entry, target })));

/**
 * @template {Effect["type"]} Type
 * @param {Pick<EventEntry, "outcome">} entry
 * @param {string} token
 * @param {Type} type
 */
export function effectsOn({ outcome }, token, type) {
  const effects = outcome?.effects.filter((effect) => effect.type === type && effect.target === token);
  return /** @type {Extract<Effect, { type: Type }>[]} */ (effects ?? []);
}

/** @type {(entry: EventEntry, token: string) => boolean} */
export const harms = (entry, token) =>
  effectsOn(entry, token, "damage").length + effectsOn(entry, token, "wound").length > 0;

/**
 * Whether an entry's outcome gives a token another round.
 * @type {(entry: EventEntry, token: string) => boolean}
 */
export const continues = (entry, token) => effectsOn(entry, token, "ongoing").length > 0;

/**
 * Whether a row is one round of a long fall, a jump or a burn.
 * @type {(row: Row) => boolean}
 */
export const takesRounds = ({ entry, target: { token } }) =>
  subjectsOf(entry.event).includes(token) && (!!entry.event.previous || continues(entry, token));

/**
 * Whether a row is the latest applied round of a fall, jump or burn that is still going.
 * @type {(row: Row) => boolean}
 */
export const isUnderWay = ({ entry, target: { token, state, followed, ended } }) =>
  state === "applied" && !followed && !ended && continues(entry, token);

/**
 * Whether an entry is on the movement track: a fall, a push or a jump. All the rounds of a descent share one card.
 * @param {EventEntry} entry
 */
export const isOnMovementTrack = ({ track }) => track === MOVEMENT;

/**
 * Whether a row is a round that only ends a burn, as Put out does.
 * @type {(row: Row) => boolean}
 */
export const onlyEnds = ({ entry, target: { token } }) =>
  !!entry.event.previous && !isOnMovementTrack(entry) && !continues(entry, token) && !harms(entry, token);

/**
 * Whether later items on the token's track depend on a row.
 * @type {(row: Row) => boolean}
 */
export const changesTrack = (row) => takesRounds(row) || !!row.target.descent;

/**
 * Whether applying a row changes a sheet, a token's place or a track, or uses a reaction.
 * @type {(row: Row) => boolean}
 */
export const changesAnything = (row) =>
  changesTrack(row) ||
  (row.target.token === row.entry.event.subject && !!row.entry.reactions?.some(({ isUsed }) => isUsed)) ||
  !!row.entry.outcome?.effects.some(({ target }) => target === row.target.token);

/**
 * Whether a token's track must wait for an entry.
 * @param {EventEntry} entry
 * @param {string} token
 */
export function blocks(entry, token) {
  if (entry.stage === "waiting" || entry.stage === "applying") return true;
  const target = targetOf(entry, token);
  return target?.state === "held" && changesTrack({ entry, target });
}
