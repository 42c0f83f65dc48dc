/** How a token is supported, and which support it has lost after a change. */

import { buildingAround } from "./buildings.mjs";
import { groundUnder, harmOn, isInside, isOnCover, laddersAt, standsOn } from "./ground.mjs";
import { stairsAt } from "./stairs.mjs";

/** @import { Footing, Hold, Loss, Place, Point, Terrain } from "./types" */

/** @type {Record<Hold, Loss>} */
const LOSSES = {
  weightless: "support",
  carried: "support",
  marked: "support",
  flying: "flight",
  steering: "flight",
  climbing: "letGo",
};

/**
 * @param {Terrain} terrain
 * @param {Point[]} points One in each space that the token covers.
 * @param {Place} place
 * @param {() => Hold | undefined} [holdOf] Asked only in the air, since reading a sheet is slow.
 * @returns {Footing}
 */
export function footing(terrain, points, place, holdOf) {
  const floor = groundUnder(terrain, points, place.elevation, place.level);
  const inside = isInside(terrain, floor, place.elevation);
  const airborne = !inside && !standsOn(terrain, floor, place.elevation);
  const hold = airborne ? holdOf?.() : undefined;
  const stance = inside ? "inside" : !airborne ? "ground" : hold ? "held" : "air";
  const { elevation } = place;
  const onStairs =
    stance === "air" &&
    stairsAt(terrain, { ...place, points }, elevation, elevation).length +
      laddersAt(terrain, points, elevation).length >
      0;
  return {
    stance,
    onStairs,
    onCover: isOnCover(terrain, floor, elevation),
    hold,
    place,
    floor,
    inside,
    indoors: !!buildingAround(terrain, floor, elevation),
    airborne,
    harm: harmOn(terrain, { ...place, points }, stance === "ground" ? floor : null),
    height: airborne && floor ? place.elevation - floor.height : 0,
  };
}

/**
 * Whether a hold keeps a token up on any move. Climbing and steering do so only on a climb or a Fly move.
 * @param {Hold | undefined} hold
 */
export const staysUp = (hold) => !!hold && hold !== "steering" && hold !== "climbing";

/**
 * Why a token that has not moved is now in the air, if it was not before.
 * @param {Footing} before
 * @param {Footing} now
 * @returns {Loss | undefined}
 */
export function lossBetween(before, now) {
  // A token that has lost its flight falls, even if its movement action is still Fly.
  if (before.hold === "flying" && now.hold === "steering") return "flight";
  if (now.stance !== "air" || (before.stance === "air" && !(before.onStairs && !now.onStairs))) return undefined;
  return before.hold ? LOSSES[before.hold] : "ground";
}
