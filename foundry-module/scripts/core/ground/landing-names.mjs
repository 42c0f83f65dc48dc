/** Names for the kinds of ground that matter to a token about to land. */

/** @import { Floor, Terrain } from "./types" */

/**
 * Whether a floor is lava. Other ground can deal damage each round too, so the region's name decides.
 * @type {(terrain: Terrain, floor: Floor | null | undefined) => boolean}
 */
export const isLava = ({ solids }, floor) =>
  !!floor?.eachRound && solids.some(({ id, name }) => id === floor.id && /lava|magma/i.test(name));

/** @type {(terrain: Terrain, floor: Floor | null | undefined) => "lava" | "spikes" | "harmful" | "water" | undefined} */
export function landingName(terrain, floor) {
  const { eachRound, extra, surface } = floor ?? {};
  if (isLava(terrain, floor)) return "lava";
  if (surface === "spikes" || /piercing/i.test(extra ?? "")) return "spikes";
  if (eachRound || extra) return "harmful";
  return surface === "water" ? surface : undefined;
}
