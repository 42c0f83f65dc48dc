/** For a system that keeps its conditions apart from Foundry's status effects, and has no place for our icons. */

import { isIcon, isKnownStatus } from "../foundry/statuses.mjs";

/** @import { Adapter } from "./adapter" */

/**
 * @param {Adapter} adapter
 * @param {object} conditions
 * @param {(actor: Actor, id: string) => boolean} conditions.has
 * @param {(actor: Actor, id: string, active: boolean) => Promise<unknown>} conditions.set
 * @param {string[]} conditions.grounding The conditions that stop a flier.
 * @returns {Adapter}
 */
export function withOwnConditions(adapter, { has, set, grounding }) {
  const exists = (/** @type {string} */ id) => !isIcon(id) && isKnownStatus(id);
  /** @type {Adapter["hasStatus"]} */
  const hasStatus = (actor, id) => exists(id) && has(actor, id);
  return {
    ...adapter,
    hasStatus,
    canHaveStatus: (_actor, id) => exists(id),
    async setStatus(actor, id, active, write) {
      if (exists(id)) await write(() => set(actor, id, active));
    },
    wings: (actor) => ({ ...adapter.wings(actor), grounded: grounding.some((id) => hasStatus(actor, id)) }),
  };
}
