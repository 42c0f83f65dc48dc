/** What Draw ground says about the ground that it would make, before that is saved. */

import { clustersOf, linesByEnd } from "../../core/ground/clusters.mjs";
import { overheadsAt } from "../../core/ground/ground.mjs";
import { recipeOf } from "../../core/ground/kinds.mjs";
import { pointIn } from "../../core/ground/relief.mjs";
import { terrainOf } from "../../foundry/terrain.mjs";
import { length, t } from "../../foundry/words.mjs";
import { COMPASS } from "./kind-rows.mjs";

/** @import { GroundArea, Line } from "../../core/ground/types" */

/**
 * @param {Scene} scene
 * @param {import("../../core/ground/kinds.mjs").GroundKind} kind
 * @param {GroundArea} area
 * @param {{ isCollapsed: boolean, opened: Line[] }} facts
 */
export function remarksOn(scene, kind, area, { isCollapsed, opened }) {
  const { lies } = recipeOf(kind);
  const [above] = lies === "below" ? overheadsAt(terrainOf(scene), pointIn(area)) : [];
  const linesAt = linesByEnd(opened);
  const rims = clustersOf(opened, ({ from, to }) => [...linesAt(from), ...linesAt(to)]);
  return [
    isCollapsed && t("Draw.collapsed"),
    lies === "joined" && describeRise(scene, area),
    above && t("Draw.underFloor", { name: above.name }),
    lies === "above" && rims.length > 1 && t("Draw.severalRims"),
  ].filter(Boolean);
}

/** @type {(scene: Scene, area: GroundArea) => string} */
function describeRise({ grid }, { incline, reach, ladder }) {
  /** @type {(low: number, high: number) => { low: string, high: string }} */
  const ends = (low, high) => ({ low: length(low, ""), high: length(high, grid.units) });
  if (incline) {
    const eighths = Math.round(Math.atan2(incline.uphill.x, -incline.uphill.y) / (Math.PI / 4));
    const way = t(`Compass.${COMPASS.at(eighths) ?? "n"}.name`);
    return t("Draw.rises", { ...ends(incline.low, incline.high), way });
  }
  if (!reach || reach.top === reach.bottom) return t(ladder ? "Draw.ladderJoinsNothing" : "Draw.stairsJoinNothing");
  return t(ladder ? "Draw.ladderJoins" : "Draw.stairsUnclear", ends(reach.bottom, reach.top));
}
