/** Converts a region to the areas that core/ground uses. */

import { signedArea } from "../core/ground/outlines.mjs";
import { sum } from "../core/sheet/pools.mjs";
import { levelIdsOf } from "./versions.mjs";

/** @import { Area, GroundArea } from "../core/ground/types" */

/**
 * @param {RegionDocument} region
 * @returns {Omit<Area, "size">}
 */
export function areaOf(region) {
  const { x, y, width, height } = region.bounds;
  const { polygonTree } = region;
  return {
    id: region.id ?? "",
    name: region.name,
    bounds: { x, y, width, height },
    levels: levelIdsOf(region),
    contains: (point) => polygonTree.testPoint(point),
  };
}

/**
 * @param {RegionDocument} region
 * @param {number} height
 * @returns {GroundArea}
 */
export function groundArea(region, height) {
  const outlines = region.polygons.map((polygon) => polygon.points);
  const size = sum(
    [...region.polygonTree].map(({ isHole, points }) => (isHole ? -1 : 1) * Math.abs(signedArea(points ?? []))),
  );
  return { ...areaOf(region), height, outlines, size };
}
