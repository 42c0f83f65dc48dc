/** Applies resistances, for game systems whose own damage method does not. */

import { sum } from "../core/sheet/pools.mjs";
import { phrase } from "../foundry/words.mjs";
import { totalOf } from "./sheet-paths.mjs";

/** @import { Harm } from "../core/sheet/types" */
/** @import { Declaration } from "./declaration" */

/**
 * An actor's defence against one damage type. `taken` gives what gets through of an amount. `unread` is free text on
 * the sheet that may also apply.
 * @typedef {{ taken: (amount: number) => number, unread?: string | undefined }} Defence
 */

/**
 * @param {(actor: Actor, type: Harm["damage_type"]) => Defence} defenceOf
 * @returns {Pick<Declaration, "amount" | "doubtAbout">}
 */
export const resisting = (defenceOf) => ({
  amount: (actor, harm) =>
    sum(
      [...Map.groupBy(harm, ({ damage_type }) => damage_type)].map(([type, parts]) =>
        Math.max(0, defenceOf(actor, type).taken(totalOf(parts))),
      ),
    ),

  doubtAbout(actor, harm) {
    const unread = harm.map(({ damage_type }) => defenceOf(actor, damage_type).unread).find(Boolean);
    return unread ? phrase("Doubt.resistance", { text: unread.slice(0, 100) }) : undefined;
  },
});
