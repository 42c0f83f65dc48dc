/**
 * A token's landings: the falls and jumps that moved it and have not been undone. Undo uses them to place the token.
 */

import { cardIds, rowOfRound } from "./cards.mjs";

/** @import { EventEntry } from "../kinds/types" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Row, Timeline } from "./types" */

const KEPT_LANDINGS = 8;

/**
 * Whether a card belongs to an entry's descent. A token that is hidden mid-fall changes to the group's other card.
 * @type {(card: string, entry: EventEntry) => boolean}
 */
const isLandingOf = (card, entry) => card === entry.card || cardIds(entry.group).includes(card);

/**
 * Whether no later fall or jump has moved the token.
 * @type {(timeline: Timeline, entry: EventEntry) => boolean}
 */
export const isLatestLanding = ({ landings }, entry) =>
  !landings.length || isLandingOf(landings[landings.length - 1], entry);

/**
 * The first round of a landing, unless its card has been deleted.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {string | undefined} id The landing's card.
 */
export function landingRow(ledger, { token }, id) {
  const card = id === undefined ? undefined : ledger.card(id);
  return card?.isDeleted ? undefined : rowOfRound(card, token, 1);
}

/** @type {(ledger: Ledger, timeline: Timeline) => Row[]} Oldest first. */
export const landingRows = (ledger, timeline) =>
  timeline.landings.flatMap((id) => landingRow(ledger, timeline, id) ?? []);

/**
 * @param {Timeline} timeline
 * @param {EventEntry} entry
 * @param {Row} [later] The landing that the entry comes before, when it is applied again.
 */
export function addLanding(timeline, entry, later) {
  const { landings } = timeline;
  if (landings.some((card) => isLandingOf(card, entry))) return;
  if (later) later.target.inheritedHome = undefined;
  const index = later ? landings.indexOf(later.entry.card) : landings.length;
  timeline.landings = landings.toSpliced(index, 0, entry.card).slice(-KEPT_LANDINGS);
}

/**
 * Removes an undone landing. The next landing inherits its home, so that undoing both returns the token to the top.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {Row} row
 */
export function removeLanding(ledger, timeline, { entry, target }) {
  target.home = target.inheritedHome ?? target.home;
  target.inheritedHome = undefined;
  const index = timeline.landings.findIndex((card) => isLandingOf(card, entry));
  if (index < 0) return;
  timeline.landings = timeline.landings.toSpliced(index, 1);
  const next = landingRow(ledger, timeline, timeline.landings[index]);
  if (next) next.target.inheritedHome = target.home;
}

/**
 * Whether a token's latest fall is on this card, was caused by a player's move, and ended where the token still is.
 * @type {(ledger: Ledger, card: import("./types").Card, token: string) => boolean}
 */
export function isOwnSlip(ledger, card, token) {
  const { entry, target } = landingRows(ledger, ledger.peekTimeline(card.scene, token)).at(-1) ?? {};
  const place = ledger.world.token(card.scene, token)?.place;
  if (!place || place.x !== target?.placed?.x || place.y !== target.placed.y) return false;
  return entry?.card === card.id && entry.kind === "fall" && !!entry.event.byPlayer && !entry.outcome?.stays;
}
