/** What collapsing does to a region's ground, and the write that does it or takes it back. */

import { reliefOf } from "../core/ground/relief.mjs";
import { MODULE_ID } from "../core/ids.mjs";
import { Refusal } from "../core/refusal.mjs";
import { GroundBehavior, groundBehaviorOf, WITH_NESTED } from "./ground-behavior.mjs";
import { PICKED_KIND } from "./ground-regions.mjs";
import { groundArea } from "./region-areas.mjs";
import { terrainOf } from "./terrain.mjs";
import { idOf } from "./tokens.mjs";
import { isHidden, surfaceOf } from "./versions.mjs";
import { phrase } from "./words.mjs";

/** @import { RegionChange } from "../core/kinds/types" */

/**
 * The behaviour flag of a hidden pit that a fall or a collapse has revealed. A pit that the GM reveals does not reset.
 */
export const SPRUNG = "sprung";

const SWITCH_OFF = { before: { disabled: false }, after: { disabled: true } };

/**
 * The changes that collapse a region. Our ground and all v14 surfaces must go, since any floor left would hold tokens
 * up.
 * @param {RegionDocument} region
 * @returns {RegionChange[]}
 */
export function collapseOf(region) {
  const floors = region.behaviors.filter((each) => !!surfaceOf(each)?.move);
  if (!groundBehaviorOf(region) && !floors.length) throw new Refusal(phrase("Error.notGround", { name: region.name }));
  const own = groundCollapseOf(region);
  const standing = floors.filter(({ disabled }) => !disabled && (own?.showsRegion || !isHidden(region)));
  /** @type {RegionChange[]} */
  const surfaces = standing.map((floor) => ({
    region: idOf(region),
    behavior: idOf(floor),
    what: "floor",
    ...SWITCH_OFF,
  }));
  if (own || surfaces.length) return own ? [own, ...surfaces] : surfaces;
  throw new Refusal(phrase(isPit(region) ? "Error.openPit" : "Error.alreadyCollapsed", { name: region.name }));
}

/**
 * Whether our ground in a region lies below the surrounding ground.
 * @param {RegionDocument} region
 */
function isPit(region) {
  const system = groundBehaviorOf(region)?.system;
  if (!(system instanceof GroundBehavior) || !region.parent || system.overhead) return false;
  return reliefOf(terrainOf(region.parent), groundArea(region, system.height)) < 0;
}

/**
 * The change that reveals a region's pit. Undefined unless the pit is hidden and switched on.
 * @param {RegionDocument} region
 */
export function revealOf(region) {
  const change = groundCollapseOf(region);
  return change?.before.hidden && !change.before.disabled && !change.showsRegion ? change : undefined;
}

/**
 * Whether a region now matches a change's `before` or `after` state. Undefined if it matches neither.
 * @type {(region: RegionDocument, change: RegionChange) => "before" | "after" | undefined}
 */
export function collapseStateOf(region, change) {
  const behavior = region.behaviors.get(change.behavior);
  const hidden = behavior?.system instanceof GroundBehavior ? behavior.system.hidden : undefined;
  const isOn = (/** @type {"before" | "after"} */ side) =>
    change[side].disabled === behavior?.disabled &&
    (change[side].hidden ?? hidden) === hidden &&
    (!change.showsRegion || isHidden(region) === (side === "before"));
  return /** @type {const} */ (["before", "after"]).find(isOn);
}

/**
 * The change that collapses our own ground in a region.
 * @param {RegionDocument} region
 * @returns {RegionChange | undefined} Undefined if there is none, or it has already collapsed.
 */
function groundCollapseOf(region) {
  const behavior = groundBehaviorOf(region);
  if (!(behavior?.system instanceof GroundBehavior) || !region.parent) return undefined;
  const { disabled } = behavior;
  const { overhead, hidden } = behavior.system;
  const ids = { region: idOf(region), behavior: idOf(behavior) };
  const isOff = disabled || isHidden(region);
  if (!isPit(region)) return isOff ? undefined : { ...ids, what: overhead ? "bridge" : "ledge", ...SWITCH_OFF };
  if (!isOff && !hidden) return undefined;
  const states = { before: { disabled, hidden }, after: { disabled: false, hidden: false } };
  return { ...ids, what: "pit", ...states, ...(isHidden(region) ? { showsRegion: true } : {}) };
}

/**
 * Puts a region into a change's `before` or `after` state. A repeat changes nothing.
 * @param {string} scene
 * @param {RegionChange} change
 * @param {"before" | "after"} state
 * @param {() => void} guard Throws if this tab may no longer write.
 */
export async function writeRegion(scene, change, state, guard) {
  const region = game.scenes.get(scene)?.regions.get(change.region);
  const { disabled, hidden } = change[state];
  const options = () => Object({ ...WITH_NESTED });
  const behavior = region?.behaviors.get(change.behavior);
  const isSprung = state === "after" && !!change.before.hidden;
  const secret = hidden === undefined ? {} : { "system.hidden": hidden, [`flags.${MODULE_ID}.${SPRUNG}`]: isSprung };
  // An open trapdoor has the fields of a plain pit.
  const isTrapdoor = change.before.disabled && !change.before.hidden;
  const kind = isTrapdoor ? { [`flags.${MODULE_ID}.${PICKED_KIND}`]: "trapdoor" } : {};
  await behavior?.update(Object({ disabled, ...secret, ...kind }), options());
  guard();
  if (change.showsRegion) await region?.update(Object({ hidden: state === "before" }), options());
}
