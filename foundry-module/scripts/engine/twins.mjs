/** What befalls tokens that share their hit points hurts once. One takes the harm; the rest are twins. */

import { rowsOf } from "../core/record/cards.mjs";
import { decide } from "../core/record/lifecycle.mjs";
import { harms } from "../core/record/reading.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { recordsOfGroup } from "./records.mjs";

/** @import { CardRecord, Target } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

/**
 * Settles who takes the harm, after a target has been applied or undone. A public card must not point at a hidden token.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 */
export function shareHarm(engine, record, target) {
  const others = hurtWith(engine, record, target);
  const own = target.state === "applied" && harms(record, target.token) ? [{ record, target }] : [];
  const rank = (/** @type {Target} */ each) => 2 * Number(each.hidden) + Number(!!each.twin);
  const [taker] = [...others, ...own].sort((a, b) => rank(a.target) - rank(b.target));
  target.twin = (own.length > 0 && taker.target !== target) || undefined;
  // Sheets are written in this order. A troop must get one hit back before the next, or it could reach 0 in between.
  if (target.troop && !own.length) engine.store.save(record);
  for (const other of others) {
    if (!other.target.twin === (other === taker)) continue;
    decide(other.record, other.target, "amend");
    other.target.twin = other !== taker || undefined;
    engine.store.save(other.record);
  }
}

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 */
function hurtWith(engine, { group, scene }, { actor, token, troop }) {
  if (!actor || !(troop || tokenOf(scene, token)?.actorLink)) return [];
  const shares = (/** @type {Target} */ other) => (troop ? other.troop === troop : other.actor === actor);
  return rowsOf(recordsOfGroup(engine, group)).filter(
    ({ record, target }) =>
      target.token !== token && target.state === "applied" && shares(target) && harms(record, target.token),
  );
}
