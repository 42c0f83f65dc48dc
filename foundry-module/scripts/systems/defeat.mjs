/** Takes back the defeated mark that a game system gives at 0 hit points, once our damage no longer earns it. */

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
 * The same hit, with a marker that holds what `clearDefeat` needs.
 * @param {Actor} actor
 * @param {Hit} hit
 * @param {Pool[]} pools Before it.
 * @returns {Hit}
 */
export function notingDefeat(actor, hit, pools) {
  const isChange = !!hit.prior?.amount;
  // Only a mark that came while it had hit points left is surely someone's own choice.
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
 * Pathfinder toggles the icon by itself when hit points come back, so a removal of ours at the same time would fail,
 * or have it put back. This clears only what the system leaves, such as a mark in another combat. Safe to repeat.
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
