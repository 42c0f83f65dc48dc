/**
 * Brings an actor's flags, and the receipts on old cards, to format 3. Formats 1 and 2 kept all of an actor's markers
 * in one flag, `markers`. Format 1 knew only one counter, Red damage, which it kept in the flag `red`.
 */

import { damageTypesOf, KEPT_MARKERS } from "../core/sheet/markers.mjs";
import { fieldsOf, readAmounts, readCounters, readMarker, receiptOf } from "../core/sheet/stored.mjs";
import { flagsOf, parseStored } from "../foundry/flags.mjs";
import { countersUpdate, flagPath, markersUpdate, SHEET_FORMAT } from "../foundry/sheet-flags.mjs";
import { isIcon } from "../foundry/statuses.mjs";

/** @import { Damage, Status } from "../core/protocol" */
/** @import { Marker, Statuses, Values } from "../core/sheet/types" */

/**
 * A target on a format 1 card. Its `goal` has the damage types and statuses that a format 1 marker lacks.
 * @typedef {{ goal: { harm: Damage[], statuses: Status[] } }} Format1Target
 */

/**
 * The update that migrates an actor and blanks its old flags. Undefined if the actor needs none.
 * @param {Actor} actor A world actor, or an unlinked token's. They may be migrated in any order.
 * @param {(markerKey: string) => Format1Target | undefined} format1TargetOf
 * @returns {Record<string, string> | undefined}
 */
export function actorMigration(actor, format1TargetOf) {
  const { markers, red, counters } = ownFlagsOf(actor);
  const update = {
    ...(markers ? markersUpdate(actor, oldMarkers(markers, format1TargetOf)) : {}),
    ...(markers ? { [flagPath("markers")]: "" } : {}),
    ...countersMigration(counters, red),
    ...(red ? { [flagPath("red")]: "" } : {}),
  };
  return Object.keys(update).length ? update : undefined;
}

/**
 * Migrates the receipt on an old card.
 * @param {object} marker
 * @param {Format1Target} [format1Target] Undefined for format 2.
 */
export const migrateReceipt = (marker, format1Target) =>
  receiptOf(format1Target ? fromFormat1(marker, format1Target) : fromFormat2(marker));

/**
 * An actor's flags, without those that an unlinked token only inherits. Those are migrated on the base actor.
 * @param {Actor} actor
 * @returns {Values}
 */
function ownFlagsOf(actor) {
  const base = actor.parent instanceof TokenDocument ? game.actors.get(actor.parent.actorId ?? "") : undefined;
  const inherited = base ? flagsOf(base) : {};
  return Object.fromEntries(Object.entries(flagsOf(actor)).filter(([flag, text]) => text !== inherited[flag]));
}

/**
 * @param {unknown} counters
 * @param {unknown} red Format 2 left this flag in place, and ignored it once `counters` had been written.
 */
function countersMigration(counters, red) {
  if (parseStored(counters, SHEET_FORMAT)) return {};
  const { areas } = fieldsOf(parseStored(red, 1));
  const old = fieldsOf(parseStored(counters, 2)).counters ?? (areas && { red: { label: "Red", areas } });
  return old ? countersUpdate(readCounters(old)) : {};
}

/**
 * @param {unknown} text
 * @param {(markerKey: string) => Format1Target | undefined} format1TargetOf
 * @returns {Marker[]}
 */
function oldMarkers(text, format1TargetOf) {
  const format1 = parseStored(text, 1);
  const { markers } = fieldsOf(format1 ?? parseStored(text, 2));
  return (Array.isArray(markers) ? markers : []).slice(-KEPT_MARKERS).map((old, seq) => {
    const marker = format1 ? fromFormat1(old, format1TargetOf(readMarker(old).key)) : fromFormat2(old);
    return { ...marker, seq, unwatched: true };
  });
}

/**
 * Converts a format 2 marker, which stored `left` by path.
 * @type {(old: unknown) => Marker}
 */
const fromFormat2 = (old) => ({ ...readMarker(old), left: readAmounts(fieldsOf(old).left) });

/**
 * Removes the module's icons, which format 1 listed among a marker's statuses.
 * @type {(statuses: Statuses) => Statuses}
 */
const withoutIcons = (statuses) => Object.fromEntries(Object.entries(statuses).filter(([status]) => !isIcon(status)));

/**
 * @param {unknown} old
 * @param {Format1Target | undefined} target Undefined if the card has been deleted.
 * @returns {Marker}
 */
function fromFormat1(old, target) {
  const marker = fromFormat2(old);
  const red = readAmounts(fieldsOf(old).red) ?? {};
  const hasRed = Object.keys(red).length > 0;
  const wanted = (target?.goal.statuses ?? []).filter(({ if_damaged }) => !if_damaged || marker.amount);
  const given = Object.fromEntries(wanted.map(({ status, active }) => [status, active]));
  return {
    ...marker,
    damageTypes: target && damageTypesOf(target.goal.harm),
    gives: withoutIcons({ ...given, ...marker.owned }),
    owned: withoutIcons(marker.owned),
    toggles: withoutIcons(marker.toggles),
    counted: hasRed ? { red } : {},
    totals: hasRed ? { red: readAmounts(fieldsOf(old).redTotals) ?? {} } : {},
  };
}
