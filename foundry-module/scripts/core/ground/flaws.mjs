/** Ground that cannot work as it is drawn. */

import { areaOf, covers, floorAt, floorsAt, inBounds, isStep, laddersAt, tolerance, without } from "./ground.mjs";
import { offset, stretchesOf } from "./outlines.mjs";
import { along, heightAt } from "./slopes.mjs";
import { stairsAt } from "./stairs.mjs";

/** @import { Stretch } from "./outlines.mjs" */
/** @import { GroundArea, Point, Terrain } from "./types" */
/** @typedef {"tooSmall" | "noEffect" | "covered" | "buried" | "adrift" | "endsInAir" | "leadsNowhere" | "walledWay"} Flaw */

/** In spaces: how far beyond an outline the next floor is looked for. */
const BEYOND = 0.5;

/**
 * The first problem found with an area, if any.
 * @param {Terrain} terrain
 * @param {GroundArea} area An area that the GM drew.
 * @param {{ middleOfSpace: (point: Point) => Point, isBridge: boolean }} facts A bridge must meet banks.
 * @returns {Flaw | undefined}
 */
export function flawOf(terrain, area, { middleOfSpace, isBridge }) {
  const level = area.levels[0] ?? terrain.levels.findLast(({ bottom }) => bottom <= area.height)?.id;
  const someSpace = (/** @type {(point: Point) => boolean} */ test) => hasSpace(terrain, area, middleOfSpace, test);
  if (isTooSmall(terrain, area, middleOfSpace)) return "tooSmall";
  const isFloorAt = (/** @type {Point} */ point) => floorsAt(terrain, point, level).some(({ id }) => id === area.id);
  if (!area.isOpen && !someSpace(isFloorAt)) return area.bridge ? "buried" : "covered";
  const isPlain = !(area.surface || area.slope || area.ladder || area.extra || area.eachRound);
  const others = without(terrain, ({ id }) => id === area.id);
  const changesFloorAt = (/** @type {Point} */ point) =>
    floorAt(others, point, -Infinity, level)?.height !== area.height;
  if (isPlain && terrain.solids.includes(area) && !someSpace(changesFloorAt)) return "noEffect";
  if (area.ladder && area.reach && isStep(terrain, area.reach.top - area.reach.bottom)) return "leadsNowhere";
  if (!area.ladder && !area.incline && !isBridge) return undefined;

  const stretches = stretchesOf(area, terrain.pixels);
  const joins = stretches.map((stretch) => joinAt(terrain, area, stretch, level));
  if (
    leadsThrough(
      terrain,
      area,
      stretches,
      joins.map((join) => join === "open"),
    )
  )
    return undefined;
  if (leadsThrough(terrain, area, stretches, joins.map(Boolean))) return "walledWay";
  return area.ladder ? undefined : area.incline ? "endsInAir" : "adrift";
}

/** @type {(terrain: Terrain, area: GroundArea, middleOfSpace: (point: Point) => Point) => boolean} */
export const isTooSmall = (terrain, area, middleOfSpace) => !hasSpace(terrain, area, middleOfSpace, () => true);

/** @type {(terrain: Terrain, area: GroundArea) => boolean} Whether the ground rises at some side of an overhead area. */
export function hasBank(terrain, area) {
  const ground = { ...terrain, overheads: [] };
  return stretchesOf(area, terrain.pixels).some(({ middle, outward }) => {
    const [beyond, beneath] = [BEYOND, -BEYOND].map(
      (spaces) => floorsAt(ground, offset(middle, outward, spaces * terrain.pixels), area.levels[0])[0]?.height ?? 0,
    );
    return beyond > beneath && !isStep(terrain, beyond - beneath);
  });
}

/**
 * Whether the middle of any space of an area, on the map, passes a test.
 * @type {(terrain: Terrain, area: GroundArea, middleOfSpace: (point: Point) => Point, test: (point: Point) => boolean) => boolean}
 */
function hasSpace({ pixels, map }, area, middleOfSpace, test) {
  const { x, y, width, height } = area.bounds;
  const stride = pixels / 2;
  for (let down = Math.min(stride, height) / 2; down < height; down += stride)
    for (let across = Math.min(stride, width) / 2; across < width; across += stride) {
      const point = middleOfSpace({ x: x + across, y: y + down });
      if (covers(area, point) && inBounds({ bounds: map }, point) && test(point)) return true;
    }
  return false;
}

/**
 * Whether a walker can leave an area across a stretch of its outline. A ladder is tested at its top.
 * @type {(terrain: Terrain, area: GroundArea, stretch: Stretch, level: string | undefined) => "open" | "walled" | undefined}
 */
function joinAt(terrain, area, { middle, outward }, level) {
  const others = without(terrain, ({ id, hidden }) => id === area.id || !!hidden);
  const point = offset(middle, outward, BEYOND * terrain.pixels);
  if (!inBounds({ bounds: terrain.map }, point)) return area.ladder ? undefined : "open";
  const elevation = area.ladder && area.reach ? area.reach.top : heightAt(area, middle);
  const floor = floorAt(others, point, elevation + terrain.space - tolerance(terrain), level);
  const isSlope = !area.ladder && !!floor && !!areaOf(terrain, floor)?.slope;
  const hasWayOn =
    laddersAt(others, [point], elevation).length > 0 ||
    stairsAt(others, { points: [point], level }, elevation, elevation).length > 0;
  if (!(isSlope || hasWayOn || (floor && isStep(terrain, floor.height - elevation)))) return undefined;
  const within = offset(middle, outward, -BEYOND * terrain.pixels);
  const walker = { elevation: area.ladder ? area.height : elevation, level };
  /** @type {(from: Point, to: Point) => boolean} */
  const isBlocked = (from, to) => terrain.walls.block(from, to, walker, { openDoors: true });
  return isBlocked(within, point) || isBlocked(point, within) ? "walled" : "open";
}

/**
 * Whether enough of an area's outline joins other ground: a ladder's top, both ends of a slope, or two banks of a
 * bridge.
 * @type {(terrain: Terrain, area: GroundArea, stretches: Stretch[], isJoined: boolean[]) => boolean}
 */
function leadsThrough({ pixels }, { incline, ladder }, stretches, isJoined) {
  if (ladder) return isJoined.includes(true);
  if (incline) {
    const isJoinedNear = (/** @type {number} */ end) =>
      stretches.some(({ middle }, index) => isJoined[index] && Math.abs(along(incline.uphill, middle) - end) <= pixels);
    return isJoinedNear(incline.foot) && isJoinedNear(incline.foot + incline.length);
  }
  const banks = isJoined.filter((joined, index) => joined && !isJoined.at(index - 1)).length;
  return banks > 1 || !isJoined.includes(false);
}
