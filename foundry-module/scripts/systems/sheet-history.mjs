/** Records the healing between hits, and detects when Undo lacks that history. */

import { doubtfulRefund, healingToNote } from "../core/sheet/history.mjs";
import { placeAmong } from "../core/sheet/markers.mjs";
import { wentTo } from "../core/sheet/pools.mjs";
import { flagPath, healedUpdate, MARKER_FLAGS, markersOf } from "../foundry/sheet-flags.mjs";
import { adapterFor } from "./index.mjs";
import { at, isBeingDealt, numberAt } from "./sheet-paths.mjs";

/** @import { Pool } from "../core/sheet/pools.mjs" */
/** @import { Receipt } from "../core/sheet/types" */

/**
 * Adds the healing record to actor updates. Call in every user's tab: only the tab that makes an update can add to it.
 */
export function watchSheetHistory() {
  Hooks.on("preUpdateActor", (actor, changed, options) => {
    // Flags that are added to an update which is not recursive would replace every module's flags.
    if (options.recursive === false) return;
    // A new marker itself records the value that its hit started from.
    const isOurWrite = isBeingDealt(actor) || MARKER_FLAGS.some((flag) => at(changed, flagPath(flag)) !== undefined);
    if (isOurWrite || !("system" in changed)) return;
    for (const [path, text] of Object.entries(historyUpdate(actor, changed)))
      foundry.utils.setProperty(changed, path, text);
  });
}

/**
 * The flags to add to an update, for the latest marker of each choice of hit points.
 * @param {Actor} actor
 * @param {object} changed
 * @returns {Record<string, string>}
 */
function historyUpdate(actor, changed) {
  const markers = markersOf(actor).filter(({ left }) => left);
  const latestByChoice = new Map(markers.map((marker) => [marker.hitPoints, marker]));
  const updates = [...latestByChoice.values()].map((marker) => {
    const pools = adapterFor(marker).poolsOf(actor);
    const isLatest = markers.findLast((each) => wentTo(each, pools, marker.hitPoints)) === marker;
    const healed = isLatest && healingToNote(pools, marker, (pool) => valueAfter(pool, changed));
    return healed ? healedUpdate(actor, marker, healed) : {};
  });
  return Object.assign({}, ...updates);
}

/**
 * A pool's value after an update. Undefined if the update changes only a field beside the value, because some systems
 * derive the value from such a field.
 * @param {Pool} pool
 * @param {object} changed
 */
function valueAfter({ path, value }, changed) {
  if (at(changed, path) !== undefined) return numberAt(changed, path) ?? 0;
  return at(changed, path.replace(/\.[^.]*$/, "")) === undefined ? value : undefined;
}

/**
 * The amount that Undo would give back, if that amount is in doubt: the sheet's history since the hit was not
 * recorded, the pool has been healed since, and it is not full now. Otherwise undefined.
 * @param {Actor} actor
 * @param {string} key
 * @param {Receipt | undefined} receipt
 */
export function uncertainRefund(actor, key, receipt) {
  const markers = markersOf(actor);
  const { prior } = placeAmong(markers, key, receipt, false);
  return doubtfulRefund(adapterFor(prior).poolsOf(actor), markers, key, receipt);
}
