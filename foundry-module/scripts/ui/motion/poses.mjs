/** Where a token is drawn, and how large, at each moment of a cue. */

/** @import { Cue } from "../../core/kinds/cues.mjs" */

const MS_A_SPACE = 110;
const LONGEST_SLIDE_MS = 600;
const DRIFT_MS = 1100;
const DROP_MS = 480;
const RECOVERY_MS = 170;
/** A token's scale as it hits the ground. Parachute and harmless landings use `drift`. */
const SMALLEST = { fall: 0.5, drift: 0.8 };

/**
 * Whether a landing has no damage and no splash. Such a landing has no dust or sound.
 * @param {NonNullable<Cue["landing"]>} landing
 */
export const isSoft = ({ damage, isSplash }) => !damage && !isSplash;

/** @type {(from: number, to: number, share: number) => number} */
const between = (from, to, share) => from + (to - from) * share;

/** @type {(elapsed: number, duration: number) => number} */
const shareOf = (elapsed, duration) => (duration ? Math.min(1, Math.max(0, elapsed / duration)) : 1);

/**
 * A cue's times, in milliseconds from its start. The token travels, then drops, and then comes back to its size.
 * @param {Cue} cue
 * @param {number} pixels In one space.
 */
export function timesOf({ from, to, drifts, landing }, pixels) {
  const spaces = Math.hypot(to.x - from.x, to.y - from.y) / pixels;
  const arrives = spaces && (drifts ? DRIFT_MS : Math.min(LONGEST_SLIDE_MS, (spaces + 1) * MS_A_SPACE));
  const sinks = !!landing || to.elevation < from.elevation;
  const lands = arrives + (sinks ? DROP_MS : 0);
  return { arrives, lands, ends: lands + (sinks ? RECOVERY_MS : 0) };
}

/**
 * A token's offset and scale at a moment of a cue. `x` and `y` are relative to its final position.
 * @type {(cue: Cue, times: ReturnType<typeof timesOf>, elapsed: number) => { x: number, y: number, scale: number }}
 */
export function poseAt({ from, to, drifts, landing }, { arrives, lands, ends }, elapsed) {
  const left = (1 - shareOf(elapsed, arrives)) ** 2;
  const smallest = lands === arrives ? 1 : landing && !drifts && !isSoft(landing) ? SMALLEST.fall : SMALLEST.drift;
  const scale =
    elapsed < lands
      ? between(1, smallest, shareOf(elapsed - arrives, lands - arrives) ** 2)
      : between(smallest, 1, shareOf(elapsed - lands, ends - lands));
  return { x: (from.x - to.x) * left, y: (from.y - to.y) * left, scale };
}
