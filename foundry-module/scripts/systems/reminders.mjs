/** Card lines that remind the GM of what the system's own damage method would do besides changing hit points. */

/** @import { Taken } from "../core/sheet/types" */
/** @import { Adapter, Hit } from "./adapter" */

/**
 * Adds reminder lines to an adapter's hits. The changes are not made automatically, because they cannot be written
 * together with the marker and a repeat would make them twice.
 * @param {Adapter} adapter
 * @param {(actor: Actor, taken: Taken) => NonNullable<Taken["lines"]>} remind Asked only if a pool lost something.
 * @returns {Adapter}
 */
export const withReminders = (adapter, remind) => ({
  ...adapter,
  harm(actor, hit) {
    /** @type {Hit["markerUpdate"]} */
    const markerUpdate = (taken, later) => {
      const more = taken.amount && Object.keys(taken.lost).length ? remind(actor, taken) : [];
      return hit.markerUpdate({ ...taken, lines: [...(taken.lines ?? []), ...more] }, later);
    };
    return adapter.harm(actor, { ...hit, markerUpdate });
  },
});
