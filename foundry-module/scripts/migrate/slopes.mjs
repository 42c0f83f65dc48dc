/** Before format 3 a slope was flat, at its `height`. Moves tokens that stand at that height onto the incline. */

import { onFloor, restsOnSlope } from "../core/ground/ground.mjs";
import { groundOf } from "../foundry/ground-regions.mjs";
import { putToken } from "../foundry/movement.mjs";
import { terrainOf } from "../foundry/terrain.mjs";
import { placeOf, pointsOf } from "../foundry/tokens.mjs";

/**
 * @param {import("./world.mjs").Lead} lead
 * @param {Scene} scene
 */
export async function settleOnSlopes(lead, scene) {
  const terrain = terrainOf(scene);
  if (![...terrain.solids, ...terrain.overheads].some(({ incline }) => incline)) return;
  lead.guard();
  const moves = scene.tokens.map((token) => {
    const place = placeOf(token);
    const floor = restsOnSlope(terrain, pointsOf(token, place), place);
    // Only Draw ground stores a kind, and the slopes that it draws were never flat.
    const isOld = floor && !groundOf(scene.regions.get(floor.id ?? ""))?.picked;
    return isOld && putToken(token, onFloor(place, floor), lead.id);
  });
  await Promise.all(moves);
}
