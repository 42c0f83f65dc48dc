/** Hides a sprung, self-resetting pit again once it is empty. */

import { covers, tolerance } from "../core/ground/ground.mjs";
import { neighboursOf } from "../core/ground/nearness.mjs";
import { groundAround } from "../core/ground/relief.mjs";
import { MODULE_ID } from "../core/ids.mjs";
import { isBusy } from "../core/ledger/timeline.mjs";
import { SPRUNG } from "../foundry/collapsing.mjs";
import { flagsOf } from "../foundry/flags.mjs";
import { GroundBehavior, WITH_NESTED } from "../foundry/ground-behavior.mjs";
import { activeBehaviors } from "../foundry/ground-sources.mjs";
import { holderOf } from "../foundry/hooks.mjs";
import { groundArea } from "../foundry/region-areas.mjs";
import { onceStill } from "../foundry/stillness.mjs";
import { timelineOf } from "../foundry/stored.mjs";
import { terrainOf } from "../foundry/terrain.mjs";
import { idOf, placeOf, pointsOf } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";

/** @import { Services } from "../services" */

/** @param {Services} services */
export function watchPitResets({ leader, liftOf }) {
  /** @type {Set<Scene>} */
  const due = new Set();
  /** @type {WeakSet<RegionDocument>} */
  const hadVictim = new WeakSet();
  const review = async (/** @type {Scene} */ scene) => {
    if (!leader.isLeader || due.has(scene) || !sprungPits(scene).length) return;
    due.add(scene);
    await onceStill(scene);
    due.delete(scene);
    const creatures = scene.tokens.filter((token) => !token.hidden && liftOf(token).hold !== "weightless");
    const empty = sprungPits(scene).filter(({ region }) => {
      const isOccupied = creatures.some((token) => isIn(token, region));
      if (isOccupied) hadVictim.add(region);
      // A pit that nobody fell into stays visible until the creature that saved at its edge steps away.
      return !isOccupied && (hadVictim.delete(region) || !creatures.some((token) => isBeside(token, region)));
    });
    const hidden = { system: { hidden: true }, flags: { [MODULE_ID]: { [SPRUNG]: false } } };
    if (leader.isLeader && game.scenes.has(idOf(scene)))
      await Promise.all(empty.map(({ behavior }) => behavior.update(Object(hidden), Object({ ...WITH_NESTED }))));
  };
  const changed = (/** @type {unknown} */ document) => {
    const scene = holderOf(document, Scene);
    if (scene) review(scene).catch(report);
  };
  for (const hook of /** @type {const} */ (["updateToken", "deleteToken", "updateRegionBehavior", "updateScene"]))
    Hooks.on(hook, changed);
  leader.changes.add(() => game.scenes.forEach(changed));
}

/** @param {Scene} scene */
const sprungPits = (scene) =>
  activeBehaviors(scene).filter(
    ({ behavior }) =>
      flagsOf(behavior)[SPRUNG] &&
      behavior.system instanceof GroundBehavior &&
      behavior.system.resets &&
      !behavior.system.hidden,
  );

/**
 * Whether a token is in a pit, hanging on its edge or falling into it.
 * @type {(token: TokenDocument, region: RegionDocument) => boolean}
 */
function isIn(token, region) {
  if (!region.parent) return false;
  const terrain = terrainOf(region.parent);
  const area = groundArea(region, 0);
  const { position, tracks } = timelineOf(token);
  const places = [placeOf(token), ...(position && position.arrivedAt === undefined ? [position.to] : [])];
  const top = isBusy(tracks.movement) ? Infinity : groundAround(terrain, area) + tolerance(terrain);
  return places.some((place) => place.elevation <= top && pointsOf(token, place).some((point) => covers(area, point)));
}

/** @type {(token: TokenDocument, region: RegionDocument) => boolean} */
function isBeside(token, region) {
  const area = groundArea(region, 0);
  const near = pointsOf(token, placeOf(token)).flatMap((point) => neighboursOf(point, region.parent?.grid.size ?? 0));
  return near.some((point) => covers(area, point));
}
