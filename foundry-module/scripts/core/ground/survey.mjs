/** Walks the edges of a scene's ground, to see what a token would meet there. */

import { groundUnder, standsOn } from "./ground.mjs";
import { offset, stretchesOf } from "./outlines.mjs";
import { heightAt } from "./slopes.mjs";
import { sweep } from "./sweep.mjs";

/** @import { GroundArea, Line, Point, Sample, Terrain } from "./types" */

/**
 * A stretch of edge for a token of one level. `drop` is null where nothing lies below it.
 * @typedef {{ area: GroundArea, level: string | undefined, drop: number | null, isWalled: boolean } & Line} Ledge
 */

const WALKER = { gm: false, lifts: false, staysUp: false };

/**
 * @param {Terrain} terrain
 * @param {(point: Point) => Point} middleOfSpace
 * @returns {Ledge[]}
 */
export function findLedges(terrain, middleOfSpace) {
  const { map } = terrain;
  const isOnMap = (/** @type {Point} */ { x, y }) =>
    x > map.x && y > map.y && x < map.x + map.width && y < map.y + map.height;
  /** @type {Map<string, Ledge>} */
  const ledges = new Map();
  for (const area of [...terrain.solids, ...terrain.overheads]) {
    for (const { from, to, middle, outward } of stretchesOf(area, terrain.pixels)) {
      const beside = (/** @type {number} */ spaces) =>
        [spaces, -spaces].map((each) => offset(middle, outward, each * terrain.pixels));
      const sides = beside(1 / 8);
      // A wall counts if it stands anywhere between the middles of the spaces on each side.
      const middles = beside(0.55);
      // The map's own border is no ledge.
      if (!sides.every(isOnMap)) continue;
      for (const [high, low] of [
        [0, 1],
        [1, 0],
      ]) {
        for (const { level, elevation, drop } of dropsFrom(terrain, area, sides[high], sides[low])) {
          // A crack that holds the middle of no space is stepped over.
          const next = [0.55, 0.9].map((spaces) => middleOfSpace(beside(spaces)[low]));
          if (next.every((point) => standsOn(terrain, groundUnder(terrain, [point], elevation, level), elevation)))
            continue;
          const isWalled = terrain.walls.block(middles[high], middles[low], { elevation, level }, { openDoors: true });
          const key = [Math.round(sides[high].x), Math.round(sides[high].y), level, elevation].join();
          // An edge that two areas share belongs to the higher area.
          if (!ledges.has(key) || area.contains(sides[high]))
            ledges.set(key, { area, level, from, to, drop, isWalled });
        }
      }
    }
  }
  return [...ledges.values()];
}

/**
 * Has a token of each level step across an area's edge, and gives the falls that follow.
 * @param {Terrain} terrain
 * @param {GroundArea} area
 * @param {Point} start
 * @param {Point} end
 */
function dropsFrom(terrain, area, start, end) {
  const isOnArea = area.contains(start);
  if (!isOnArea && !terrain.solids.includes(area)) return [];
  return terrain.levels.flatMap(({ id: level, base, bottom }) => {
    const height = isOnArea ? heightAt(area, start) : (base ?? bottom);
    const top = groundUnder(terrain, [start], height, level);
    if (!top || top.level !== level || (isOnArea && !standsOn(terrain, top, height))) return [];
    const elevation = top.height;
    /** @type {Sample[]} */
    const path = [start, end].map((point) => ({
      ...point,
      elevation,
      level,
      gait: "walk",
      action: "walk",
      points: [point],
    }));
    const { drop, doubt } = sweep({ ...terrain, offersOnly: undefined }, path, WALKER);
    if (!drop || (doubt && doubt !== "bottomless")) return [];
    return [{ level, elevation, drop: drop.floor && elevation - drop.floor.height }];
  });
}
