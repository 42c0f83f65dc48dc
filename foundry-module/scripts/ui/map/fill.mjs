/** Fill from walls: the GM clicks inside a walled area, and it becomes ground. */

import { inBounds } from "../../core/ground/ground.mjs";
import { apart, footprintOf, nearestOn, sidesOf } from "../../core/ground/outlines.mjs";
import { groundAround } from "../../core/ground/relief.mjs";
import { randomId } from "../../core/ids.mjs";
import { isSame } from "../../core/equality.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { groundOf } from "../../foundry/ground-regions.mjs";
import { groundArea } from "../../foundry/region-areas.mjs";
import { drawnWalls, rimOf } from "../../foundry/rim-walls.mjs";
import { terrainOf } from "../../foundry/terrain.mjs";
import { levelsOf, viewedLevel } from "../../foundry/versions.mjs";
import { outlineAround } from "../../foundry/walled-areas.mjs";
import { notify, t } from "../../foundry/words.mjs";
import { overlayOn, pickOnMap, svg } from "../map-overlay.mjs";
import { askForGround } from "./draw-ground.mjs";
import { linesPath } from "./drawings.mjs";
import { saveGround } from "./save-ground.mjs";

/** @import { GroundArea, Line, Point } from "../../core/ground/types" */
/** @import { Services } from "../../services" */
/** @import { Plot } from "./save-ground.mjs" */

/** In spaces: a shorter drag is a click, and a closing line's end jumps to a wall that is this near. */
const SHORTEST_LINE = 0.3;
const SNAP = 1;

/**
 * The levels for new ground: the viewed level, or an empty list (all levels) if the scene has only one.
 * @param {Scene} scene
 */
const levelsInView = (scene) => (levelsOf(scene).length > 1 ? [viewedLevel() ?? []].flat() : []);

/**
 * @param {Scene} scene
 * @param {Point} point
 * @param {Line[]} closing
 * @returns {Plot | undefined} Includes the region if the area is already ground, so that it is edited.
 */
function plotAround(scene, point, closing) {
  const levels = levelsInView(scene);
  const outline = outlineAround([...drawnWalls(scene, levels), ...closing], point, terrainOf(scene));
  if (!outline) return undefined;
  const area = { ...footprintOf(outline), id: randomId(), name: "", levels, height: 0 };
  const isSameArea = (/** @type {GroundArea} */ other) =>
    isSame(other.bounds, area.bounds) && Math.abs(other.size - area.size) < 1 && isSame(other.levels, levels);
  const region = scene.regions.find((each) => isSameArea(groundArea(each, 0)) && !!groundOf(each));
  return region ? { area: groundArea(region, 0), region, isNew: false } : { area, isNew: true };
}

/** @type {(services: Services, scene: Scene, call: { at: Point, height: number, openWalls: boolean }) => ReturnType<typeof saveGround>} */
export function fillGround(services, scene, { at, height, openWalls }) {
  const terrain = terrainOf(scene);
  if (!inBounds({ bounds: terrain.map }, at)) throw new Refusal(t("Error.offTheMap"));
  const plot = plotAround(scene, at, []);
  if (!plot) throw new Refusal(t("Error.notWalledIn"));
  const { area, isNew } = plot;
  const rims = openWalls ? [rimOf(scene, area.levels, sidesOf(area.outlines))] : [];
  const kind = !isNew ? undefined : height < groundAround(terrain, area) ? "pit" : "ledge";
  return saveGround(services, scene, [plot], { kind, height: { elevation: height }, system: {}, isOff: false, rims });
}

/** @type {AbortController | undefined} */
let filling;
let hasExplained = false;

export const stopFilling = () => filling?.abort();

/**
 * Runs the Fill from walls tool. A click picks the area, and a drag draws a line that closes a gap in the walls.
 * @type {(services: Services, scene: Scene) => Promise<void>}
 */
export async function fillFromWalls(services, scene) {
  // Explain the tool on first use and on a repeated click only. A notice for every fill would pile up over the map.
  if (filling || !hasExplained) notify("info", t("Fill.now"));
  hasExplained = true;
  if (filling) return;
  filling = new AbortController();
  const { element, remove } = overlayOn(scene, "hl-filling");
  const walls = drawnWalls(scene, levelsInView(scene));
  // Foundry shows walls only on their own layer.
  element.append(svg("path", { class: "hl-walls", d: linesPath(walls) }));
  /** @type {Line[]} */
  const closing = [];
  /** @type {Point | undefined} */
  let point;
  const drawn = (/** @type {Line} */ line) => svg("path", { class: "hl-closing", d: linesPath([line]) });
  const snapped = (/** @type {Line} */ line) => snapLine(scene, [...walls, ...closing], line);
  const isClick = (/** @type {Line} */ { from, to }) => apart(from, to) < SHORTEST_LINE * scene.grid.size;
  /** @type {(from: Point, to: Point) => Element} */
  const preview = (from, to) => (isClick({ from, to }) ? svg("g", {}) : drawn(snapped({ from, to })));
  try {
    for (;;) {
      const picked = await pickOnMap(scene, preview, filling.signal);
      if (!picked) return;
      if (isClick(picked)) point = picked.to;
      else {
        const line = snapped(picked);
        closing.push(line);
        element.append(drawn(line));
      }
      const plot = point && plotAround(scene, point, closing);
      if (!plot && isClick(picked)) notify("warn", t("Fill.notClosed"));
      const how = { isWalledAround: !closing.length, otherAction: t("Fill.drawLine") };
      if (plot && (await askForGround(services, scene, [plot], how)) !== false) return;
    }
  } finally {
    filling = undefined;
    remove();
  }
}

/**
 * Snaps both ends of a line. Across a narrow gap both would go to the same wall's end, so only the nearer does.
 * @type {(scene: Scene, lines: Line[], line: Line) => Line}
 */
function snapLine(scene, lines, line) {
  const from = snap(scene, lines, line.from);
  const to = snap(scene, lines, line.to);
  if (apart(from, to) > 0) return { from, to };
  const others = lines.filter((each) => apart(nearestOn(each, from), from) > 0);
  return apart(line.from, from) < apart(line.to, to)
    ? { from, to: snap(scene, others, line.to) }
    : { from: snap(scene, others, line.from), to };
}

/**
 * Snaps a point to a nearby wall's end, or else to a nearby wall or the map's border.
 * @type {(scene: Scene, lines: Line[], point: Point) => Point}
 */
function snap(scene, lines, point) {
  const { map, pixels } = terrainOf(scene);
  const { x, y, width, height } = map;
  const border = sidesOf([[x, y, x + width, y, x + width, y + height, x, y + height]]);
  const nearest = (/** @type {Point[]} */ points) =>
    points.filter((each) => apart(each, point) <= SNAP * pixels).sort((a, b) => apart(a, point) - apart(b, point))[0];
  const ends = lines.flatMap(({ from, to }) => [from, to]);
  return nearest(ends) ?? nearest([...lines, ...border].map((line) => nearestOn(line, point))) ?? point;
}
