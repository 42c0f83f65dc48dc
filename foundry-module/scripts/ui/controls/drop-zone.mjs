/** The control for a jump's drop zone: a grid space that is typed or picked on the map. */

import { Refusal } from "../../core/refusal.mjs";
import { mapOf } from "../../foundry/scene-setup.mjs";
import { notify, t } from "../../foundry/words.mjs";
import { aimMark } from "../aim-points.mjs";
import { button, el } from "../dom.mjs";
import { pickOnMap } from "../map-overlay.mjs";
import { typed, typeInto } from "./basic.mjs";

/** @import { Point } from "../../core/ground/types" */

/**
 * @param {Scene} scene
 * @param {Point | undefined} given In pixels.
 * @param {(degrees: number) => void} setCourse
 * @returns {import("./basic.mjs").Control<Point | undefined>} The middle of that space.
 */
export function dropZone(scene, given, setCourse) {
  const map = mapOf(scene);
  const { size } = scene.grid;
  const columns = Math.ceil(map.width / size);
  const rows = Math.ceil(map.height / size);
  const within = (/** @type {number} */ pixels, /** @type {number} */ most) =>
    Math.min(Math.max(Math.floor(pixels / size) + 1, 1), most);
  const spaceAt = (/** @type {Point} */ { x, y }) => `${within(x - map.x, columns)}, ${within(y - map.y, rows)}`;
  const read = (/** @type {string} */ text) => {
    const [, column, row] = (/^(\d+)[\s,;x×/]+(\d+)$/.exec(text.normalize("NFKC")) ?? []).map(Number);
    if (!(column >= 1 && column <= columns && row >= 1 && row <= rows))
      throw new Refusal(t("Error.notAZone", { columns, rows }));
    return { x: map.x + (column - 0.5) * size, y: map.y + (row - 0.5) * size };
  };
  const space = typed(given ? spaceAt(given) : "", read, { name: "zone", placeholder: t("Form.belowThem") });

  const pick = async () => {
    if (canvas.scene !== scene) throw new Refusal(t("Error.sceneNotViewed"));
    notify("info", t("Form.pickZone"));
    element.classList.add("hl-away");
    const picked = await pickOnMap(scene, (from, to) => aimMark(scene, from, to));
    element.classList.remove("hl-away");
    space.element.focus();
    if (!picked) return;
    typeInto(space.element, spaceAt(picked.from));
    const east = picked.to.x - picked.from.x;
    const north = picked.from.y - picked.to.y;
    if (Math.hypot(east, north) > size / 2)
      setCourse(Math.round((Math.atan2(east, north) * 180) / Math.PI + 360) % 360);
  };
  const element = el("div", { class: "hl-beside" }, space.element, button(t("Form.pickOnMap"), pick));
  return { element, input: space.element, read: space.read };
}
