/** Clears the defeated mark that a system sets at 0 hit points, after Undo or an amendment restores hit points. */

import { areSpent } from "../core/sheet/pools.mjs";
import { setStatus } from "../foundry/statuses.mjs";
import { tokensOf } from "../foundry/game-system.mjs";
import { comesTrue } from "../foundry/waiting.mjs";

/** @import { Pool } from "../core/sheet/pools.mjs" */
/** @import { Marker } from "../core/sheet/types" */
/** @import { Hit, Write } from "./adapter" */

/** @param {Actor} actor */
const defeatedCombatants = (actor) =>
  game.combats.contents.flatMap(({ combatants }) =>
    combatants.filter((each) => each.defeated && tokensOf(each).some((token) => token.actor?.uuid === actor.uuid)),
  );

/** @param {Actor} actor */
const hasIcon = (actor) => actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED);

/**
 * Wraps a hit so that its marker records `wasDefeated` and `mayRevive`, for `clearDefeat`.
 * @param {Actor} actor
 * @param {Hit} hit
 * @param {Pool[]} pools Before the hit.
 * @returns {Hit}
 */
export function notingDefeat(actor, hit, pools) {
  const isChange = !!hit.prior?.amount;
  // A defeated mark was certainly set by hand only if the actor still had hit points.
  const wasDefeated = isChange
    ? hit.prior?.wasDefeated
    : !areSpent(pools) && (hasIcon(actor) || defeatedCombatants(actor).length > 0);
  const isKept = wasDefeated || hit.later.some((marker) => marker.wasDefeated);
  const notes = {
    ...(wasDefeated && { wasDefeated }),
    ...(isChange && !isKept && areSpent(pools) && { mayRevive: true }),
  };
  /** @type {Hit["markerUpdate"]} */
  const markerUpdate = (taken, later = hit.later) =>
    hit.markerUpdate({ ...taken, ...notes }, wasDefeated ? later.map((marker) => ({ ...marker, wasDefeated })) : later);
  return { ...hit, markerUpdate };
}

/**
 * Clears any defeated mark that the system leaves behind, such as one in another combat. Safe to repeat. Waits first,
 * because Pathfinder toggles the icon itself when hit points return, and a simultaneous removal would fail or be
 * reversed.
 * @param {Actor} actor
 * @param {Marker} marker
 * @param {Pool[]} pools After the hit.
 * @param {Write} write
 */
export async function clearDefeat(actor, marker, pools, write) {
  if (!marker.mayRevive || areSpent(pools)) return;
  await comesTrue(() => !hasIcon(actor));
  await Promise.all([
    ...defeatedCombatants(actor).map((combatant) => write(() => combatant.update({ defeated: false }))),
    hasIcon(actor) && write(() => setStatus(actor, CONFIG.specialStatusEffects.DEFEATED, false)),
  ]);
}
