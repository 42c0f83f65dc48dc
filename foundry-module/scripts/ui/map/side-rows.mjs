/**
 * Draw ground's rows for the sides of a rim that may face higher ground. Opening such a side would make a false drop.
 */

import { boundsOfLines } from "../../core/ground/clusters.mjs";
import { sidesInDoubt } from "../../foundry/rim-sides.mjs";
import { blocking } from "../../foundry/rim-walls.mjs";
import { t } from "../../foundry/words.mjs";
import { checkbox, row } from "../controls/basic.mjs";
import { compassName } from "./remarks.mjs";

/** @import { RimWall } from "../../core/ground/rims.mjs" */

/** @type {(scene: Scene, plots: import("./save-ground.mjs").Plot[], rims: RimWall[][]) => { elements: HTMLElement[], staysShut: (wall: RimWall) => boolean }} */
export function sideRows(scene, plots, rims) {
  const sides = plots.flatMap(({ area }, index) =>
    sidesInDoubt(scene, area, rims[index])
      .map((side) => blocking(scene, side).map(({ wall }) => wall))
      .filter((walls) => walls.length)
      .map((walls) => {
        const label = t("Draw.sideIsLower", { way: compassName(wayTo(area.bounds, boundsOfLines(walls))) });
        return { ids: new Set(walls.map(({ id }) => id)), control: row(label, checkbox(false), t("Draw.sideHint")) };
      }),
  );
  return {
    elements: sides.map(({ control }) => control.element),
    staysShut: ({ wall }) => sides.some(({ ids, control }) => ids.has(wall.id) && !control.read()),
  };
}

/** @typedef {import("../../core/ground/types").Box} Box */

/**
 * The vector from one box's centre to another's.
 * @type {(from: Box, to: Box) => { x: number, y: number }}
 */
const wayTo = (from, to) => ({
  x: to.x + to.width / 2 - from.x - from.width / 2,
  y: to.y + to.height / 2 - from.y - from.height / 2,
});
