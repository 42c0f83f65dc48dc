/** Level Up: Advanced 5th Edition. Names are from a5e 1.2.4, src/dataModels/actor and src/documents/actor. */

import { resisting } from "./resistances.mjs";
import { setStatus } from "../foundry/statuses.mjs";
import { declared } from "./declared.mjs";
import { dnd5e, GROUNDING } from "./dnd5e.mjs";
import { at, includesAt, numberAt, SIZES, systemSetting } from "./sheet-paths.mjs";
import { comesTrue } from "../foundry/waiting.mjs";

/**
 * Whether the system is about to make the actor unconscious and prone. See
 * src/documents/activeEffect/utils/automateHpConditions.js.
 * @param {Actor} actor
 */
const isCollapsing = (actor) =>
  String(actor.type) !== "npc" &&
  numberAt(actor, "system.attributes.hp.value") === 0 &&
  !actor.statuses.has("unconscious") &&
  !!systemSetting.get("a5e", "automateUnconsciousApplication");

/**
 * Reads the actor's defence against a damage type. The lists may also hold free text, such as "fire while in water".
 * @type {Parameters<typeof resisting>[0]}
 */
function defenceOf(actor, type) {
  const own = dnd5e.damageNames?.[type] ?? type;
  const [immune, resistant, vulnerable] = ["Immunities", "Resistances", "Vulnerabilities"].map((list) =>
    Array.from(Object(at(actor, `system.traits.damage${list}`)), String),
  );
  const times = immune.includes(own) ? 0 : (resistant.includes(own) ? 0.5 : 1) * (vulnerable.includes(own) ? 2 : 1);
  const unread = [...immune, ...resistant, ...vulnerable].find(
    (text) => text !== own && text.toLowerCase().includes(own),
  );
  return { taken: (amount) => Math.floor(amount * times), unread };
}

/** @type {import("./adapter").Adapter} */
export const a5e = {
  ...declared({
    fallRules: "dnd5e",
    // This game does not have the 2024 edition's rule for diving into water.
    options: () => ({ dnd5e: { edition: "2014" } }),
    damageNames: dnd5e.damageNames,
    pools: [{ path: "system.attributes.hp.temp", isExtra: true }, { path: "system.attributes.hp.value" }],
    nonlethal: "asLethal",
    ...resisting(defenceOf),
    grounding: GROUNDING,
    traits: {
      dnd5e: { dex_save: "system.abilities.dex.save.deterministicBonus", strength: "system.abilities.str.value" },
    },
    size: { from: "system.traits.size", names: { ...SIZES, titan: "colossal" } },
    weight: { from: "system.details.weight" },
    fly: "system.attributes.movement.fly.distance",
    hover: "system.attributes.movement.traits.hover",
    // The maximum is derived from `baseMax`.
    scratch: { type: "npc", system: { attributes: { hp: { baseMax: 200 } } } },
    unprobed: ["system.details.weight"],
  }),
  async setStatus(actor, status, active, write) {
    // Wait for the system's own Prone. A condition has a fixed id, so Foundry would reject a second copy.
    if (status === "prone" && active && isCollapsing(actor)) await comesTrue(() => actor.statuses.has("prone"));
    await write(() => setStatus(actor, status, active));
  },
  isImmune: (actor, status) => includesAt(actor, "system.traits.conditionImmunities", status),
};
