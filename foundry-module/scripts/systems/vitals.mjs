/** How a hit left a creature, and what state a creature is in, as far as most game systems agree. */

import { sum } from "../core/sheet/pools.mjs";
import { hasAny } from "./sheet-paths.mjs";

/** @import { Marker, Vitals } from "../core/sheet/types" */
/** @import { Adapter, State } from "./adapter" */

/** Foundry's own ids, and those of the systems that we have read. */
const HELPLESS = [
  ...["unconscious", "sleep", "paralysis"],
  ...["sleeping", "paralyzed", "petrified", "helpless", "dying", "cpr-unconscious"],
];
const UNABLE_TO_REACT = ["stun", "stunned", "incapacitated"];
const CONCENTRATING = ["concentrating", "concentration"];

/** @type {(system: Adapter, actor: Actor) => State} */
export const stateOf = (system, actor) =>
  system.stateOf?.(actor) ?? {
    isHelpless: hasAny(actor, [CONFIG.specialStatusEffects.DEFEATED, ...HELPLESS]),
    canReact: !hasAny(actor, UNABLE_TO_REACT),
  };

/**
 * The state that a hit left an actor in. Undefined if its last pool lost nothing, or it was already dead.
 * @type {(system: Adapter, actor: Actor, marker: Marker) => Vitals | undefined}
 */
export function vitalsOf(system, actor, { amount, lost, left }) {
  const pool = system.poolsOf(actor).at(-1);
  if (!pool || !amount || !(pool.path in lost)) return undefined;
  const value = left?.[pool.path] ?? pool.value;
  const points = pool.countsUp ? pool.max - value : value;
  const wasDown = points + lost[pool.path] <= 0;
  if (wasDown && actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED)) return undefined;
  return {
    amount,
    excess: amount - sum(Object.values(lost)) + Math.min(lost[pool.path], Math.max(0, -points)),
    max: pool.max,
    isDown: points <= 0,
    wasDown,
    isCharacter: system.isCharacter?.(actor) ?? actor.hasPlayerOwner,
    concentrates: hasAny(actor, CONCENTRATING) && !system.asksForConcentration?.(),
  };
}
