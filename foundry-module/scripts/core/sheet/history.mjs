/**
 * Healing between hits. A sheet shows only its present value, so healing followed by damage looks like less healing.
 * Undo would then give back points that the healing had already restored, and erase the damage.
 */

import { placeAmong, withoutValues } from "./markers.mjs";
import { changesAfterHit, health, isHealedAndHurt, replayPools, sum } from "./pools.mjs";
import { readMarker } from "./stored.mjs";

/** @import { Pool } from "./pools.mjs" */
/** @import { Amounts, Marker, Receipt } from "./types" */

/**
 * The latest marker's new `healed`, if an update is about to hide some healing. Otherwise undefined.
 * @param {Pool[]} pools As they stand before the update.
 * @param {Pick<Marker, "amount" | "lost" | "left" | "cutOff" | "healed">} marker
 * @param {(pool: Pool) => number | undefined} valueAfter Undefined if the update may change the pool in an unknown way.
 * @returns {Amounts | undefined}
 */
export function healingToNote(pools, marker, valueAfter) {
  const notes = pools.flatMap((pool) => {
    const left = marker.left?.[pool.path];
    if (left === undefined) return [];
    const noted = marker.healed?.[pool.path] ?? 0;
    const after = valueAfter(pool);
    const gain = after === undefined ? -Infinity : health(pool, after - pool.value);
    if (gain < 0) {
      const { healed } = changesAfterHit(pool, marker, left, pool.value);
      return healed > noted ? [[pool.path, healed]] : [];
    }
    // Record new temporary points that are no more than the hit left. They would look like the rest of the old points.
    const isHidden = pool.isTemporary && gain > 0 && !changesAfterHit(pool, marker, left, pool.value + gain).healed;
    return isHidden ? [[pool.path, gain]] : [];
  });
  return notes.length ? { ...marker.healed, ...Object.fromEntries(notes) } : undefined;
}

/**
 * What Undo would give back, if unrecorded healing and damage could make that too much. Otherwise undefined.
 * @param {Pool[]} pools
 * @param {Marker[]} markers
 * @param {string} key
 * @param {Receipt | undefined} receipt
 */
export function doubtfulRefund(pools, markers, key, receipt) {
  const { prior, later } = placeAmong(markers, key, receipt, false);
  if (!prior?.unwatched) return undefined;
  // A receipt's values are too old to replay from, but they do show that the pool has risen.
  const left = prior.left ?? readMarker(receipt).left;
  const views = [{ ...prior, left }, ...(prior.left ? [] : [withoutValues(prior)])];
  if (!views.some((blow) => isHealedAndHurt(pools, blow, later))) return undefined;
  const { values } = replayPools(pools, prior, 0, later);
  return sum(pools.map((pool) => health(pool, values[pool.path] - pool.value))) || undefined;
}
