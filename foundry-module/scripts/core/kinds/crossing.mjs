/** The end of a climb or a Long Jump, where harmful ground and hidden pits take effect as they would for a walk. */

import { samePlace } from "../ground/ground.mjs";
import { derivedId } from "../ids.mjs";
import { enqueue, MOVEMENT } from "../ledger/timeline.mjs";
import { isCrossing } from "./descent.mjs";
import { hurtOnEntering } from "./harmful-ground.mjs";

/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Target } from "../ledger/types" */
/** @import { Fall, Push } from "./types" */

/**
 * Triggers the harmful ground or hidden pit at the end of a successful climb or Long Jump. Runs once per entry, so that
 * Apply again and Change… do not repeat the damage.
 * @type {(ledger: Ledger, row: { entry: Fall | Push, target: Target }) => void}
 */
export function meetGroundReached(ledger, { entry, target }) {
  const { scene, event, outcome, group } = entry;
  const token = ledger.world.token(scene, target.token);
  const isAcross = isCrossing(entry) && outcome?.stays && event.edge && samePlace(target.placed, event.edge);
  if (!token || !isAcross || target.token !== event.subject || event.hasArrived) return;
  Object.assign(entry, { event: { ...event, hasArrived: true } });
  const cause = { command: derivedId(entry.id, "arrival"), at: ledger.world.now(), timing: event.timing };
  const { harm, onCover } = token.footing(event.edge);
  if (harm && !onCover) hurtOnEntering(ledger, token, [harm], { ...cause, onCardOf: group });
  if (!onCover) return;
  const timeline = ledger.timeline(scene, token.id);
  timeline.clingsAt = undefined;
  const behindEntry =
    timeline.tracks.movement.queue.findIndex((item) => item.type === "entry" && item.entry === entry.id) + 1;
  const facts = { group, mover: "", certain: true, opensPit: true };
  enqueue(timeline, MOVEMENT, { type: "lostSupport", loss: "ground", ...cause, ...facts }, behindEntry);
}
