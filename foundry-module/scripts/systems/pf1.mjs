/** Pathfinder 1e. Names are from the system's 10.8, module/documents/actor/actor-pf.mjs and public/template.json. */

import { resisting } from "./resistances.mjs";
import { CLIMBING, D20_SHEET, ENERGIES, REFLEX, VULNERABLE } from "./d20-sheets.mjs";
import { declared } from "./declared.mjs";
import { at, includesAt, systemSetting } from "./sheet-paths.mjs";

/** @typedef {{ getConditionImmunities?(): Set<string> }} ActorPf1 */

// The system stores each value as an offset from its maximum, and converts what is written to these paths.
const HIT_POINTS = [
  { path: "system.attributes.hp.temp", isExtra: true },
  { path: "system.attributes.hp.value", min: null },
];
const WOUNDS_AND_VIGOR = [
  { path: "system.attributes.vigor.temp", isExtra: true },
  { path: "system.attributes.vigor.value" },
  { path: "system.attributes.wounds.value" },
];

/** @param {Actor} actor */
function usesVigor(actor) {
  const kind = String(actor.type) === "character" ? "pc" : actor.type;
  return at(Object(systemSetting.get("pf1", "healthConfig")), `variants.${kind}.useWoundsAndVigor`) === true;
}

/**
 * Reads the actor's defence against a damage type. Resistances do not stack, and damage reduction is only for weapons.
 * @type {Parameters<typeof resisting>[0]}
 */
function defenceOf(actor, type) {
  const energy = ENERGIES[type];
  if (!energy) return { taken: (amount) => amount };
  // Version 11 has each list as `total`.
  const isIn = (/** @type {string} */ trait) =>
    includesAt(
      actor,
      `system.traits.${trait}.${at(actor, `system.traits.${trait}.total`) ? "total" : "value"}`,
      energy,
    );
  const entries = Array.from(Object(at(actor, "system.traits.eres.value")), Object);
  const amounts = entries.filter(({ types }) => types?.includes(energy)).map(({ amount }) => Number(amount) || 0);
  const typed = String(at(actor, "system.traits.eres.custom") ?? "").trim();
  const times = isIn("di") ? 0 : isIn("dv") ? VULNERABLE : 1;
  return { taken: (amount) => Math.floor(amount * times) - Math.max(0, ...amounts), unread: typed };
}

/** @type {import("./adapter").Adapter} */
export const pf1 = {
  ...declared({
    ...D20_SHEET,
    ...resisting(defenceOf),
    pools: (actor) => (usesVigor(actor) ? WOUNDS_AND_VIGOR : HIT_POINTS),
    // Unlike 3.5, this game lands a hurt faller prone, and weighs falling objects by size.
    options: () => ({ d20: { prone: true, objects_by_size: true } }),
    notCreatures: ["haunt", "trap"],
    grounding: ["helpless", "paralyzed", "petrified", "pinned", "sleep", "stunned", "unconscious", "dying"],
    traits: { d20: { bonus: "system.skills.acr.mod", reflex: REFLEX, ...CLIMBING } },
    scratch: { type: "npc", system: { attributes: { hp: { base: 200 }, vigor: { base: 200 } } } },
  }),
  pools: HIT_POINTS,
  isImmune: (actor, status) => !!(/** @type {ActorPf1} */ (actor).getConditionImmunities?.().has(status)),
};
