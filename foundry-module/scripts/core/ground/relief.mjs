/** How high a solid region stands above the ground around it. GMs type and think of heights in this way. */

import { centre, distanceBetween } from "./contact.mjs";
import { covers, groundUnder } from "./ground.mjs";

/** @import { GroundArea, Point, Terrain } from "./types" */

/**
 * A point inside an area: its middle, or a point near its first corner if the middle is outside, as in a ring.
 * @param {GroundArea} area
 * @returns {Point}
 */
export function pointIn(area) {
  const middle = centre(area.bounds);
  const [cornerX, cornerY] = area.outlines[0] ?? [];
  const nearCorner = [2, -2].flatMap((dx) => [2, -2].map((dy) => ({ x: cornerX + dx, y: cornerY + dy })));
  return [middle, ...nearCorner].find((point) => area.contains(point)) ?? middle;
}

/**
 * The height of the ground that surrounds an area.
 * @param {Terrain} terrain
 * @param {GroundArea} area
 */
export function groundAround(terrain, area) {
  const point = pointIn(area);
  const level = terrain.levels.find(({ id }) => id !== undefined && id === area.levels[0]);
  const base = level ? (level.base ?? Math.max(level.bottom, 0)) : 0;
  const larger = terrain.solids.filter((solid) => solid.size > area.size && covers(solid, point));
  const floor = groundUnder({ ...terrain, solids: larger }, [point], base, level?.id);
  return floor && !floor.assumed ? floor.height : base;
}

/**
 * An area's height above the surrounding ground. Negative for a pit.
 * @type {(terrain: Terrain, area: GroundArea) => number}
 */
export const reliefOf = (terrain, area) => Math.round((area.height - groundAround(terrain, area)) * 1e6) / 1e6;

/**
 * The smaller solids and the bridges that overlap `outer`, and whether each lies wholly inside it.
 * @param {Terrain} terrain
 * @param {GroundArea} outer
 */
export function areasMeeting({ solids, overheads }, outer) {
  const sharesLevel = (/** @type {GroundArea} */ { levels }) =>
    !levels.length || !outer.levels.length || levels.some((id) => outer.levels.includes(id));
  const others = [...solids.filter(({ size }) => size < outer.size), ...overheads.filter(({ bridge }) => bridge)];
  return others
    .filter((area) => area.id !== outer.id && distanceBetween(area.bounds, outer.bounds) <= 0 && sharesLevel(area))
    .flatMap((area) => {
      const middle = pointIn(area);
      // Each corner is moved a pixel inwards, since the two areas may share an edge.
      const corners = area.outlines.flatMap((outline) =>
        outline.flatMap((x, index) =>
          index % 2
            ? []
            : { x: x + Math.sign(middle.x - x), y: outline[index + 1] + Math.sign(middle.y - outline[index + 1]) },
        ),
      );
      const inside = [middle, ...corners].map((point) => covers(outer, point));
      return inside.includes(true) ? [{ area, isWithin: !inside.includes(false) }] : [];
    });
}
