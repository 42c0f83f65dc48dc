/** Stairs: places where Foundry or another module takes tokens between floors, so that a drop there is no fall. */

import { covers, tolerance } from "./ground.mjs";

/** @import { Point, Sample, Stairs, Terrain } from "./types" */

/** A level change that covers more spaces than this is a trick of the map, and no staircase. */
const MAX_AREA = 100;
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y })));

/**
 * The stairs that a token is in or beside, between two heights. A floor's hole often begins a space before its stairs.
 * @param {Terrain} terrain
 * @param {Pick<Sample, "points" | "level">} sample
 * @param {number} bottom
 * @param {number} top
 * @param {{ beside?: boolean }} [where]
 */
export function stairsAt(terrain, sample, bottom, top, { beside = true } = {}) {
  const slack = tolerance(terrain);
  const { pixels, walls } = terrain;
  /** @type {(stairs: Stairs, point: Point) => boolean} */
  const isBeside = (stairs, point) =>
    (beside ? AROUND : [{ x: 0, y: 0 }]).some(({ x, y }) => {
      const next = { x: point.x + x * pixels, y: point.y + y * pixels };
      return covers(stairs, next) && !walls.block(point, next, { elevation: top, level: sample.level });
    });
  return terrain.stairs.filter(
    (stairs) =>
      stairs.size <= MAX_AREA * pixels ** 2 &&
      stairs.bottom <= top + slack &&
      // Stairs that end at the foot of a drop lead somewhere else.
      stairs.top >= Math.min(top - slack, bottom + 2 * slack) &&
      sample.points.some((point) => isBeside(stairs, point)),
  );
}

/** @type {(stairs: Stairs, sample: Sample) => boolean} */
export const serves = ({ actions }, { action }) => !actions.length || !action || actions.includes(action);
