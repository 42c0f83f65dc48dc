/** What collapsing does to a region's ground, and the write that does it or takes it back. */

import { reliefOf } from "../core/ground/relief.mjs";
import { Refusal } from "../core/refusal.mjs";
import { GroundBehavior, groundBehaviorOf, WITH_NESTED } from "./ground-behavior.mjs";
import { groundArea } from "./ground-sources.mjs";
import { terrainOf } from "./terrain.mjs";
import { idOf } from "./tokens.mjs";
import { isHidden, surfaceOf } from "./versions.mjs";
import { phrase } from "./words.mjs";

/** @import { RegionChange } from "../core/record/types" */

/**
 * @param {RegionDocument} region
 * @returns {RegionChange}
 */
export function collapseOf(region) {
  const floors = region.behaviors.filter((each) => !!surfaceOf(each)?.move);
  const behavior = groundBehaviorOf(region) ?? floors.find(({ disabled }) => !disabled) ?? floors.at(0);
  if (!behavior || !region.parent) throw new Refusal(phrase("Error.notGround", { name: region.name }));
  const [{ system, disabled }, ids] = [behavior, { region: idOf(region), behavior: idOf(behavior) }];
  const own = system instanceof GroundBehavior ? system : undefined;
  const isPit = own && !own.overhead && reliefOf(terrainOf(region.parent), groundArea(region, own.height)) < 0;
  const isOff = disabled || isHidden(region);
  if (isPit ? !isOff && !own.hidden : isOff) throw new Refusal(phrase("Error.alreadyCollapsed", { name: region.name }));
  if (isPit) {
    const [before, after] = [
      { disabled, hidden: own.hidden },
      { disabled: false, hidden: false },
    ];
    return { ...ids, what: "pit", before, after, ...(isHidden(region) ? { showsRegion: true } : {}) };
  }
  const what = !own ? "floor" : own.overhead ? "bridge" : "ledge";
  return { ...ids, what, before: { disabled: false }, after: { disabled: true } };
}

/**
 * A repeat changes nothing.
 * @param {string} scene
 * @param {RegionChange} change
 * @param {"before" | "after"} state
 */
export async function writeRegion(scene, change, state) {
  const region = game.scenes.get(scene)?.regions.get(change.region);
  const { disabled, hidden } = change[state];
  const options = () => Object({ ...WITH_NESTED });
  const behavior = region?.behaviors.get(change.behavior);
  await behavior?.update({ disabled, ...(hidden === undefined ? {} : { system: { hidden } }) }, options());
  if (change.showsRegion) await region?.update(Object({ hidden: state === "before" }), options());
}
