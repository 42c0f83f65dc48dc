/**
 * Moves tokens with the ground that the GM draws or edits under them, without a fall. A token under a bridge stays put.
 */

import { onFloor } from "../../core/ground/ground.mjs";
import { followedFloor, footingOf } from "../../foundry/terrain.mjs";
import { idOf } from "../../foundry/tokens.mjs";

/**
 * @template T
 * @param {import("../../services").Services} services
 * @param {Scene} scene
 * @param {() => Promise<T>} edit
 */
export async function withTokensSettled(services, scene, edit) {
  const footings = new Map(scene.tokens.map((token) => [token, footingOf(token)]));
  const result = await edit();
  const places = [...footings].flatMap(([token, before]) => {
    const now = footingOf(token);
    const isAsBefore = now.floor?.height === before.floor?.height && now.floor?.id === before.floor?.id;
    if (isAsBefore || now.onCover || (before.airborne && !now.inside)) return [];
    const floor = followedFloor(token, before, now);
    return floor && floor.height !== now.place.elevation ? [[idOf(token), onFloor(now.place, floor)]] : [];
  });
  if (places.length) await services.submit({ type: "place", scene: idOf(scene), places: Object.fromEntries(places) });
  return result;
}
