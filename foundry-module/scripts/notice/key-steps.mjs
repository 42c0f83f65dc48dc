/** Corrects the elevation of keyboard moves. Foundry steps by whole grid spaces, but ground can be at any height. */

import { importedGroundOf, ROUNDING } from "../core/ground/ground.mjs";
import { footingOf, terrainOf } from "../foundry/terrain.mjs";
import { asPlace, sceneOf } from "../foundry/tokens.mjs";

/** @typedef {TokenDocument.MovementOperation["origin"]} Stop */

/**
 * The intended elevation of a keyboard step, or undefined if Foundry's is right. Foundry rounds a horizontal step to a
 * multiple of the grid distance, which would take a token off a 13 ft ledge. A step down may pass through the floor.
 * @type {(token: TokenDocument, origin: Stop, end: Stop | undefined) => number | undefined}
 */
export function meantElevation(token, origin, end) {
  const terrain = terrainOf(sceneOf(token));
  const { solids, overheads, space } = terrain;
  if (!end || end.elevation === origin.elevation || !(solids.length + overheads.length)) return undefined;
  const isOtherModulesDoing = [origin, end].some(
    (stop) => importedGroundOf(terrain, footingOf(token, asPlace(stop)).floor)?.movesTokens,
  );
  if (isOtherModulesDoing) return undefined;
  if (origin.x !== end.x || origin.y !== end.y)
    return Math.abs(end.elevation - origin.elevation) <= space / 2 + ROUNDING ? origin.elevation : undefined;
  const { airborne, floor } = footingOf(token, asPlace(origin));
  return airborne && floor && end.elevation < floor.height ? floor.height : undefined;
}
