/** Finds the ground that a fall will land on. */

import { isSame } from "../equality.mjs";
import { asSeen, onFloor } from "../ground/ground.mjs";
import { eventsOfGroup } from "../ledger/adding.mjs";
import { effectsOn } from "../ledger/entries.mjs";
import { placeInDescent } from "../ledger/timeline.mjs";
import { isSlide } from "./descent.mjs";
import { heightIfChanged } from "./travel.mjs";

/** @import { Floor, Place } from "../ground/types" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Ongoing, Row } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { FallFacts } from "./types" */

/**
 * Returns a floor's landing surface. Harmful ground with no landing damage deals its per-round damage instead.
 * @param {Floor} floor
 */
export const surfaceOf = ({ surface, depth, extra, eachRound }) => ({ surface, depth, extra: extra ?? eachRound });

/**
 * Whether a floor comes from the map. A typed fall may end in mid-air, on a made-up floor.
 * @param {Floor} floor
 */
const followsMap = ({ id, assumed, seat }) => !!(id ?? assumed) || seat !== undefined;

/**
 * Returns a rider's landing floor: the ground raised by the height of the rider's seat.
 * @type {(ground: Floor, seat: number | undefined) => Floor}
 */
export const withSeat = (ground, seat) =>
  seat === undefined ? ground : { ...surfaceOf(ground), level: ground.level, height: ground.height + seat, seat };

/**
 * Returns the tokens that fall in a group. They never land on each other.
 * @type {(ledger: Ledger, group: string) => string[]}
 */
export const fallersWith = (ledger, group) =>
  eventsOfGroup(ledger, group).flatMap((entry) => (isSlide(entry) ? [] : entry.event.subject));

/**
 * The facts of a fall from a place onto a floor.
 * @param {TokenView} token
 * @param {Place} start
 * @param {Floor} floor
 */
export const fallTo = (token, start, floor) => ({
  floor,
  distance: { value: Math.round((start.elevation - floor.height) * 1e6) / 1e6 },
  mapped: surfaceOf(floor),
  groundSeen: token.groundBelow(start),
});

/**
 * Returns the start and the ground for a fall's next round. The GM may have moved the token or edited the ground.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {Ongoing} ongoing
 * @returns {Partial<FallFacts>}
 */
export function wayDown(ledger, token, ongoing) {
  const { descent, group } = ongoing;
  const shown = placeInDescent(ongoing);
  if (!descent || !shown) return {};
  const start = descent.movedTo ?? descent.at;
  const isElsewhere = shown.x !== descent.shown.x || shown.y !== descent.shown.y;
  const groundSeen = isElsewhere || followsMap(descent.floor) ? token.groundBelow(shown) : undefined;
  const floor = groundSeen ? withSeat(groundSeen, descent.floor.seat) : descent.floor;
  const other = token.landsOn(onFloor(shown, floor), fallersWith(ledger, group));
  // If the ground is different, clear the old ground's extra damage, such as spikes.
  const isOtherGround = floor.id !== descent.floor.id || !isSame(surfaceOf(floor), surfaceOf(descent.floor));
  const onOtherGround = isOtherGround && { ...surfaceOf(floor), extra: surfaceOf(floor).extra ?? "" };
  const mapped = onOtherGround || (isElsewhere ? surfaceOf(floor) : {});
  return { start, floor, groundSeen, distance: heightIfChanged(descent, start, floor), other, mapped };
}

/**
 * Returns a descent's remaining height above the ground that players now see. The rules measured from the floor that
 * they were given, which may be a hidden pit's, the first jumper's, or a floor that has since been edited.
 * @param {Ledger} ledger
 * @param {Row} row
 */
export function heightToGo({ world }, { entry, target: { token, descent } }) {
  const [ongoing] = effectsOn(entry, token, "ongoing");
  if (ongoing?.height == null) return undefined;
  const below = descent && asSeen(world.token(entry.scene, token)?.groundBelow(descent.shown));
  const further = below
    ? (descent.floor.height - withSeat(below, descent.floor.seat).height) * (entry.event.scale?.perUnit ?? 1)
    : 0;
  const followsGround = entry.kind === "parachute" || (descent && followsMap(descent.floor));
  const value = ongoing.height + (followsGround ? further : Math.min(0, further));
  return { value: Math.max(0, Math.round(value)), unit: ongoing.state.unit };
}
