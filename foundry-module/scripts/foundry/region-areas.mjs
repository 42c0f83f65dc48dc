/** A region's footprint, as the ground's code takes it. */

import { signedArea } from "../core/ground/outlines.mjs";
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
  // Holes wind the other way, so their area is taken off.
  const size = Math.abs(outlines.reduce((total, outline) => total + signedArea(outline), 0));
  return { ...areaOf(region), height, outlines, size };
}
