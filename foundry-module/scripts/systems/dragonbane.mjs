/** Dragonbane. Names are from pafvel/dragonbane 3.2 and 4.1, modules/actor.js and modules/data/actors/. */

import { declared } from "./declared.mjs";
import { numberAt } from "./sheet-paths.mjs";

/**
 * The actor's Acrobatics. A skill is an item that can be recognised only by its name.
 * @param {Actor} actor
 */
function acrobaticsOf(actor) {
  const skill = actor.items.find(({ type, name }) => String(type) === "skill" && name.toLowerCase() === "acrobatics");
  return skill && numberAt(skill, "system.value");
}

export const dragonbane = declared({
  fallRules: "dragonbane",
  pools: [{ path: "system.hitPoints.value" }],
  traits: { dragonbane: { acrobatics: acrobaticsOf } },
  size: { from: "system.size", names: { normal: "medium" } },
  scratch: { type: "monster", system: { size: "normal", hitPoints: { base: 200 } } },
});
