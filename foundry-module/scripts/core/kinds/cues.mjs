/** Animation cues for descents. A cue is sent once, when its round is first applied. */

import { sum } from "../sheet/pools.mjs";
import { continues, effectsOn } from "../ledger/entries.mjs";

/** @import { Place } from "../ground/types" */
/** @import { Row } from "../ledger/types" */

/**
 * @typedef {object} Cue
 * @property {string} scene
 * @property {string} token
 * @property {Place} from
 * @property {Place} to
 * @property {boolean} drifts Whether it comes down slowly.
 * @property {{ damage: number, isSplash: boolean }} [landing] Without one, the token only travels.
 */

/** @type {(row: Row, from: Place) => Cue} */
export function cueOf({ entry, target }, from) {
  const { scene, kind, event, outcome } = entry;
  const { token } = target;
  const damage = sum(effectsOn(entry, token, "damage").map(({ amount }) => amount));
  const isSlide = kind === "push" && !event.distance?.value;
  const hangs = !!target.descent && target.descent.at.elevation > target.descent.floor.height;
  const hasLanded = !continues(entry, token) && !outcome?.stays && !isSlide && !hangs;
  const surface =
    event.surface ?? ("mapped" in event ? event.mapped?.surface : undefined) ?? event.previous?.state.surface;
  const cue = { scene, token, from, to: target.placed ?? from, drifts: kind === "parachute" };
  return hasLanded ? { ...cue, landing: { damage, isSplash: surface === "water" } } : cue;
}
