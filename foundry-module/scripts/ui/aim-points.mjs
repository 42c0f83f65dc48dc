/** Marks each parachute jump's aim point on the map, for as long as someone is on the way down. */

import { MODULE_ID } from "../core/ids.mjs";
import { timelineOf } from "../foundry/stored.mjs";
import { t } from "../foundry/words.mjs";
import { overlayOn, svg } from "./map-overlay.mjs";

/** @import { Point } from "../core/ground/types" */

/**
 * @param {Scene} scene
 * @param {Point} at
 * @param {Point} [towards] A point on the flight path.
 */
export function aimMark({ grid: { size } }, { x, y }, towards) {
  const ring = size * 0.62;
  const arm = size * 0.8;
  // Leave the centre clear, because the first jumper's token is there.
  const tick = arm - ring;
  const cross = `M${x - arm} ${y}h${tick}M${x + ring} ${y}h${tick}M${x} ${y - arm}v${tick}M${x} ${y + ring}v${tick}`;
  return svg(
    "g",
    { class: "hl-aim", "stroke-width": size / 20 },
    svg("circle", { cx: x, cy: y, r: ring }),
    svg("path", { d: `${cross}${towards ? `M${x} ${y}L${towards.x} ${towards.y}` : ""}` }),
    svg("text", { x, y: y - arm - size / 6, "font-size": size / 4 }, t("Card.aimPoint")),
  );
}

/** @param {Scene} scene */
function aimPointsOn(scene) {
  const tokens = scene.tokens.filter((token) => game.user.isGM || !token.hidden);
  const points = tokens.flatMap((token) => timelineOf(token).tracks.movement.ongoing?.descent?.aim ?? []);
  return [...new Map(points.map((point) => [`${point.x} ${point.y}`, point])).values()];
}

export function showAimPoints() {
  /** @type {ReturnType<typeof overlayOn> | undefined} */
  let overlay;
  const draw = () => {
    const { scene } = canvas;
    const marks = scene ? aimPointsOn(scene).map((point) => aimMark(scene, point)) : [];
    overlay?.remove();
    overlay = scene && marks.length ? overlayOn(scene, "hl-aim-points") : undefined;
    overlay?.element.append(...marks);
  };
  Hooks.on("canvasReady", draw);
  // Rendering the HUD container removes the overlay, so draw it again.
  Hooks.on("renderHeadsUpDisplayContainer", draw);
  Hooks.on("updateScene", (scene, changed) => {
    if (scene === canvas.scene && foundry.utils.hasProperty(changed, `flags.${MODULE_ID}`)) draw();
  });
  Hooks.on("updateToken", (_token, changed) => void ("hidden" in changed && draw()));
}
