/** Statuses on actors, and the icons for things that take rounds. */

import { MODULE_ID } from "../core/ids.mjs";

/** @type {Record<string, string>} */
const OWN = { falling: "hardLandingFalling", canopy: "hardLandingCanopy", scorched: "hardLandingScorched" };

export const ICON_NAMES = Object.keys(OWN);

/** @param {string} status */
export const isIcon = (status) => Object.hasOwn(OWN, status);

/** @param {string} status */
const idOf = (status) => (isIcon(status) ? OWN[status] : status);

/** @param {string} name */
export const iconPath = (name) => `modules/${MODULE_ID}/icons/${name}.svg`;

/** Adds our icons to the status effects. Call after `init`, because game systems rebuild or replace the list. */
export function registerStatuses() {
  for (const [icon, id] of Object.entries(OWN)) {
    const status = {
      id,
      name: `HARDLANDING.Status.${icon}`,
      img: iconPath(icon),
      hud: false,
    };
    if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
    else Object.assign(CONFIG.statusEffects, { [id]: status });
  }
}

/**
 * @param {Actor} actor
 * @param {string} status
 */
export const hasStatus = (actor, status) => actor.statuses.has(idOf(status));

/** @param {string} status */
export const isKnownStatus = (status) => Object.values(CONFIG.statusEffects).some(({ id }) => id === idOf(status));

/**
 * @param {Actor} actor
 * @param {string} status
 * @param {boolean} active
 */
export async function setStatus(actor, status, active) {
  if (isKnownStatus(status)) await actor.toggleStatusEffect(idOf(status), { active });
}
