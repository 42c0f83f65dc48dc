/** While a player drags a token, shows the height of the first drop on its way. */

import { landingName } from "../core/ground/landing-names.mjs";
import { centre } from "../core/ground/contact.mjs";
import { staysUp } from "../core/ground/footing.mjs";
import { dragWaypointsOf, sweepMove } from "../foundry/movement.mjs";
import { isAutomatic } from "../foundry/scene-setup.mjs";
import { terrainOf } from "../foundry/terrain.mjs";
import { boxOf, placeOf, sceneOf } from "../foundry/tokens.mjs";
import { length, t } from "../foundry/words.mjs";
import { AS_SEEN, walk } from "./dialogs/edge.mjs";
import { overlayOn, svg } from "./map-overlay.mjs";

/** @import { Services } from "../services" */

/** @param {Services} services */
export function showDropsAhead(services) {
  /**
   * The overlay for each drag, keyed by its preview token.
   * @type {Map<object, { overlay: ReturnType<typeof overlayOn>, at?: string }>}
   */
  const drags = new Map();
  Hooks.on("refreshToken", (copy) => {
    const token = copy.isPreview ? copy._original?.document : undefined;
    if (!token || game.user.isGM) return;
    const drag = drags.get(copy) ?? { overlay: overlayOn(sceneOf(token), "hl-drop-ahead") };
    drags.set(copy, drag);
    const { x, y } = token.getSnappedPosition({ x: copy.document.x, y: copy.document.y });
    if (drag.at === `${x} ${y}`) return;
    drag.at = `${x} ${y}`;
    drag.overlay.element.replaceChildren(...labelsTo(services, token, { x, y }));
  });
  Hooks.on("destroyToken", (copy) => {
    drags.get(copy)?.overlay.remove();
    drags.delete(copy);
  });
}

/** @type {(services: Services, token: TokenDocument, end: { x: number, y: number }) => Element[]} */
function labelsTo(services, token, end) {
  const scene = sceneOf(token);
  if (!isAutomatic(scene) || staysUp(services.liftOf(token).hold)) return [];
  const from = placeOf(token);
  const route = [...dragWaypointsOf(token), end].map((point) => ({ ...from, ...point }));
  const { drop, doubt } = sweepMove(token, walk(from, ...route), AS_SEEN);
  if (!drop?.floor || doubt) return [];
  const box = boxOf(token, drop.start);
  const { visibility } = canvas;
  const edge = { ...centre(boxOf(token, drop.back)), elevation: drop.back.elevation };
  if (visibility?.tokenVision && !visibility.testVisibility(edge)) return [];
  const height = length(drop.start.elevation - drop.floor.height, scene.grid.units);
  const name = landingName(terrainOf(scene), drop.floor);
  const text = `↓ ${name ? t(`Landing.${name}`, { text: height }) : height}`;
  // The label goes above the space, where the dragged token does not cover it.
  return [svg("text", { class: "hl-drop", x: centre(box).x, y: box.y - scene.grid.size / 5 }, text)];
}
