/** What a fall is going to land on. */

import { onFloor } from "../ground/ground.mjs";
import { eventsOfGroup } from "../ledger/adding.mjs";
import { placeInDescent } from "../ledger/timeline.mjs";
import { isSlide } from "./descent.mjs";
import { heightIfChanged } from "./travel.mjs";

/** @import { Floor, Place } from "../ground/types" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Ongoing } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { FallFacts } from "./types" */

/** @param {Floor} floor */
export const surfaceOf = ({ surface, depth, extra }) => ({ surface, depth, extra });

/** @type {(ledger: Ledger, group: string) => string[]} Those who fall together never land on each other. */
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
 * Where a later round of a fall begins, and what lies below. The GM may have moved the token or edited the ground.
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
  // A typed fall may end in the air, at a floor that is none of the map's.
  const isMapGround = descent.floor.id ?? descent.floor.assumed;
  const groundSeen = isElsewhere || isMapGround ? token.groundBelow(shown) : undefined;
  const floor = groundSeen ?? descent.floor;
  const other = token.landsOn(onFloor(shown, floor), fallersWith(ledger, group));
  // On other ground, the spikes that the token was falling towards no longer count.
  const onOtherGround = floor.id !== descent.floor.id && { ...surfaceOf(floor), extra: floor.extra ?? "" };
  const mapped = onOtherGround || (isElsewhere ? surfaceOf(floor) : {});
  return { start, floor, groundSeen, distance: heightIfChanged(descent, start, floor), other, mapped };
}
