/** Draws a scene's ground, edges and slopes over the map, in this browser alone. */

import { clustersOf, cornerKey } from "../../core/ground/clusters.mjs";
import { colorOf } from "../../core/ground/kinds.mjs";
import { apart, pointOn } from "../../core/ground/outlines.mjs";
import { groundOf } from "../../foundry/ground-regions.mjs";
import { length, t } from "../../foundry/words.mjs";
import { overlayOn, svg } from "../map-overlay.mjs";
import { arrowUp, linesPath, outlinePath } from "./drawings.mjs";

/** @import { Ledge } from "../../core/ground/survey.mjs" */
/** @import { GroundArea } from "../../core/ground/types" */

/** The distance between repeated height labels on a long edge, in spaces. */
const BETWEEN_LABELS = 8;

/**
 * @param {Scene} scene
 * @param {Ledge[]} ledges
 * @param {GroundArea[]} areas
 * @returns {() => void} Takes the drawing away.
 */
export function showLedges(scene, ledges, areas) {
  const tints = overlayOn(scene, "hl-tints");
  const edges = overlayOn(scene, "hl-ledges");
  const walled = overlayOn(scene, "hl-walled");
  tints.element.append(...areas.toSorted((a, b) => b.size - a.size).map((area) => tint(scene, area)));
  const alike = Map.groupBy(
    ledges.filter(({ isWalled }) => !isWalled),
    ({ area, drop }) => `${area.id} ${area.incline ? "" : drop}`,
  );
  for (const stretches of alike.values()) edges.element.append(...runsOf(stretches).map((run) => edge(scene, run)));
  for (const area of areas) if (area.incline) edges.element.append(arrowUp(scene, area, area.incline));
  walled.element.append(svg("path", { d: linesPath(ledges.filter(({ isWalled }) => isWalled)) }));
  return () => [tints, edges, walled].forEach(({ remove }) => remove());
}

/** @type {(scene: Scene, area: GroundArea) => Element} */
function tint(scene, area) {
  const kind = groundOf(scene.regions.get(area.id))?.kind ?? (area.slope ? "stairs" : "ledge");
  return svg("path", { d: outlinePath(area), color: colorOf(kind, area.height / scene.grid.distance) });
}

/**
 * Groups ledges that join end to end.
 * @param {Ledge[]} stretches
 */
function runsOf(stretches) {
  const byStart = Map.groupBy(stretches, ({ from }) => cornerKey(from));
  const byEnd = Map.groupBy(stretches, ({ to }) => cornerKey(to));
  const order = new Map(stretches.map((stretch, index) => [stretch, index]));
  const runs = clustersOf(stretches, ({ from, to }) => [
    ...(byEnd.get(cornerKey(from)) ?? []),
    ...(byStart.get(cornerKey(to)) ?? []),
  ]);
  return runs.map((run) => run.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)));
}

/** @type {(scene: Scene, run: Ledge[]) => Element} */
function edge({ grid }, run) {
  const [{ area, drop }] = run;
  const text = drop === null ? t("Scene.nothingBelow") : length(drop, grid.units);
  const spaces = run.reduce((sum, { from, to }) => sum + apart(from, to), 0) / grid.size;
  // The drop at a slope's side differs at every space, and its arrow gives the range.
  const count = area.incline ? 0 : Math.ceil(spaces / BETWEEN_LABELS);
  const labels = Array.from({ length: count }, (_, index) => {
    const { x, y } = pointOn(run[Math.floor(((index + 0.5) * run.length) / count)], 0.5);
    return svg("text", { x, y }, text);
  });
  return svg(
    "g",
    { class: drop === null ? "hl-bottomless" : "hl-drop" },
    svg("path", { d: linesPath(run) }),
    ...labels,
  );
}
