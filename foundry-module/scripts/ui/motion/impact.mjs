/** A landing's dust or splash, its shake and its sound. */

import { centre } from "../../core/ground/contact.mjs";
import { MODULE_ID } from "../../core/ids.mjs";
import { setting } from "../../foundry/settings.mjs";
import { boxOf } from "../../foundry/tokens.mjs";
import { el } from "../dom.mjs";

const DUST_MS = 900;
const SHAKE_MS = 380;
/** In pixels of the screen. */
const WIDEST_SHAKE = 12;
/** The damage at which a landing's dust and shake reach their maximum. */
const FULL_IMPACT_DAMAGE = 60;
/** Landings within this time of each other play only one sound. */
const ONE_SOUND_MS = 400;

let shakesUntil = 0;
let shakeWidth = 0;
let soundedAt = -Infinity;

/** @type {(token: TokenDocument, landing: { damage: number, isSplash: boolean }) => void} */
export function showImpact(token, { damage, isSplash }) {
  const force = Math.sqrt(Math.min(1, damage / FULL_IMPACT_DAMAGE));
  const box = boxOf(token);
  const { x, y } = centre(box);
  const size = Math.max(box.width, box.height) * (1.6 + 2 * force);
  const cloud = el("div", { class: `${MODULE_ID} ${isSplash ? "hl-splash" : "hl-dust"}` });
  Object.assign(cloud.style, {
    left: `${x - size / 2}px`,
    top: `${y - size / 2}px`,
    width: `${size}px`,
    height: `${size}px`,
    animationDuration: `${DUST_MS}ms`,
  });
  canvas.hud?.element.append(cloud);
  setTimeout(() => cloud.remove(), DUST_MS);
  if (!isSplash && damage) shake(WIDEST_SHAKE * force);
}

/**
 * Shakes the map, unless a shake at least as strong is already playing.
 * @param {number} width
 */
function shake(width) {
  if (performance.now() < shakesUntil && width <= shakeWidth) return;
  shakesUntil = performance.now() + SHAKE_MS;
  shakeWidth = width;
  const swings = [0, 1, -0.7, 0.45, -0.2, 0].map((share) => ({
    translate: `${(share * width) / 2}px ${share * width}px`,
  }));
  const { view } = canvas.app ?? {};
  if (view instanceof HTMLElement) view.animate(swings, SHAKE_MS);
}

export function playSound() {
  const src = setting("landingSound");
  if (!src || performance.now() - soundedAt < ONE_SOUND_MS) return;
  soundedAt = performance.now();
  foundry.audio.AudioHelper.play({ src, channel: "environment" }, false).catch(console.warn);
}
