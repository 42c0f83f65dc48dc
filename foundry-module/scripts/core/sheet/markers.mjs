/** Markers: an actor's own list of what each hit has done to it, oldest first. */

import { readMarker } from "./stored.mjs";

/** @import { Damage, Status } from "../protocol" */
/** @import { Marker, Receipt } from "./types" */

export const KEPT_MARKERS = 20;

/**
 * A marker without its pool values. Those values cannot be replayed once later markers have been dropped.
 * @type {(marker: Marker) => Marker}
 */
export const withoutValues = (marker) => ({ ...marker, left: undefined, cutOff: undefined, healed: undefined });

/**
 * The marker that replaces an undone hit when the hit is applied again. It keeps the record of later healing and
 * damage.
 * @type {(marker: Marker) => Marker}
 */
function placeholderFor({ seq, lost, left, excess, cutOff, healed, hitPoints }) {
  return { ...readMarker({}), seq, lost, left, excess, cutOff, healed, hitPoints };
}

/**
 * Finds a hit's place among an actor's markers. A hit that deals damage for the first time, or again after an undo,
 * goes last. An actor keeps only its latest markers, so an older hit is read from its receipt and goes first.
 * @param {Marker[]} markers
 * @param {string} key
 * @param {Receipt | undefined} receipt
 * @param {boolean} deals
 * @returns {{ prior: Marker | undefined, earlier: Marker[], later: Marker[], place: Pick<Marker, "seq" | "unwatched"> }}
 */
export function placeAmong(markers, key, receipt, deals) {
  const index = markers.findIndex((marker) => marker.key === key);
  const kept = markers[index];
  const next = (markers.at(-1)?.seq ?? -1) + 1;
  let prior = /** @type {Marker | undefined} */ (kept);
  if (receipt && (!kept || kept.revision < receipt.revision)) {
    const copy = { ...readMarker(receipt), key, unwatched: true };
    const first = markers[0]?.seq ?? 1;
    prior = kept
      ? { ...copy, seq: kept.seq }
      : withoutValues({ ...copy, seq: Math.max(first - 1, next - KEPT_MARKERS) });
  }
  if (!prior || (deals && !prior.amount)) {
    const earlier = markers.map((marker) => (marker === kept ? placeholderFor(marker) : marker));
    return { prior, earlier, later: [], place: { seq: next } };
  }
  const place = { seq: prior.seq, unwatched: prior.unwatched };
  return { prior, earlier: markers.slice(0, Math.max(0, index)), later: markers.slice(index + 1), place };
}

/**
 * Inserts a marker into the list. The marker is always kept, because it is how a repeated write is detected. If the
 * list is full, a marker made from a receipt replaces the oldest marker, whose statuses pass to later markers.
 * @param {Marker[]} earlier
 * @param {Marker} marker
 * @param {Marker[]} later
 */
export function withMarker(earlier, marker, later) {
  if (later[0]?.seq !== marker.seq) return [...earlier, marker, ...later].slice(-KEPT_MARKERS);
  const [oldest, ...rest] = later;
  return [withoutValues(marker), ...statusChanges([], oldest, rest, () => true).later];
}

/** @param {Pick<Damage, "damage_type">[]} harm */
export const damageTypesOf = (harm) => [...new Set(harm.map(({ damage_type }) => damage_type))].sort().join();

/**
 * Works out which statuses a hit owns, and which to switch now. A hit never removes a status that the actor had
 * already. When a hit stops giving a status that a later hit also gives, the later hit takes it over.
 * @param {Pick<Status, "status" | "active">[]} wanted
 * @param {Marker | undefined} prior
 * @param {Marker[]} later
 * @param {(status: string) => boolean} has
 * @returns {Pick<Marker, "gives" | "owned" | "toggles"> & { later: Marker[] }}
 */
export function statusChanges(wanted, prior, later, has) {
  const gives = new Map(wanted.map(({ status, active }) => [status, active]));
  const gave = new Map(Object.entries(prior?.gives ?? {}));
  const owned = new Map(Object.entries(prior?.owned ?? {}));
  const toggles = new Map();
  const updated = later.map((marker) => ({ ...marker, owned: { ...marker.owned } }));
  const nextToGive = (/** @type {string} */ status) => updated.find((marker) => Object.hasOwn(marker.gives, status));
  for (const [status, active] of [...owned]) {
    if (gives.get(status) === active) continue;
    owned.delete(status);
    const next = nextToGive(status);
    if (!next) toggles.set(status, !active);
    else if (next.gives[status] === active) next.owned[status] = active;
    else delete next.owned[status];
  }
  for (const [status, active] of gives) {
    if (gave.get(status) === active) continue;
    // A changed hit comes before the later hit that first gave the status, and so takes the status over.
    const next = nextToGive(status);
    if (has(status) !== active) toggles.set(status, active);
    else if (next?.owned[status] === active) delete next.owned[status];
    else continue;
    owned.set(status, active);
  }
  return {
    gives: Object.fromEntries(gives),
    owned: Object.fromEntries(owned),
    toggles: Object.fromEntries(toggles),
    later: updated,
  };
}

/**
 * Whether an actor should have a status that one hit has switched, going by that hit and the later hits.
 * @param {Marker[]} markers
 * @param {string} key
 * @param {string} status
 * @returns {boolean | undefined} Undefined if the actor has no marker for the hit.
 */
export function statusDue(markers, key, status) {
  const index = markers.findIndex((marker) => marker.key === key);
  if (index < 0) return undefined;
  const giver = markers.slice(index).findLast(({ gives }) => Object.hasOwn(gives, status));
  return (giver?.gives ?? markers[index].toggles)[status] === true;
}
