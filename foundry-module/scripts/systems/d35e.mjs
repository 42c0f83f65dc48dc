/** D&D 3.5. Names are from D35E 2.4.3, template.json and module/actor/update/actorUpdater.js. */

import { resisting } from "./resistances.mjs";
import { CLIMBING, D20_SHEET, ENERGIES, REFLEX, VULNERABLE } from "./d20-sheets.mjs";
import { declared } from "./declared.mjs";
import { withOwnConditions } from "./own-conditions.mjs";
import { at, bestOf, numberAt } from "./sheet-paths.mjs";

const HP = "system.attributes.hp.value";
const CONDITIONS = "system.attributes.conditions";
/** The system sets each condition at or below these hit points, and leaves it on when they come back. */
const SET_AT = { dead: -10, dying: -1, unconscious: -1, helpless: -1 };

/** @type {(actor: Actor, id: string) => boolean} */
const has = (actor, id) => at(actor, `${CONDITIONS}.${id}`) === true;

/**
 * Reads the actor's defence against a damage type. A resistance that names no known energy is left to the GM, because a
 * world can add its own types.
 * @type {Parameters<typeof resisting>[0]}
 */
function defenceOf(actor, type) {
  const energy = ENERGIES[type];
  const listed = at(actor, "system.combinedResistances") ?? at(actor, "system.energyResistance");
  const entries = Array.from(Object(energy && listed), Object).filter(
    ({ value, immunity, vulnerable, half }) => Number(value) || immunity || vulnerable || half,
  );
  const own = entries.filter(({ uid }) => String(uid).includes(String(energy)));
  const unknown = entries.find(
    ({ uid }) => !Object.values(ENERGIES).some((each) => String(uid).includes(String(each))),
  );
  /** The order and the rounding are those of the system's `calculateDamageToActor`. */
  const taken = (/** @type {number} */ amount) => {
    // The system heals the undead with negative energy. The healing is left to the GM.
    const isHealed = type === "necrotic" && at(actor, "system.attributes.creatureType") === "undead";
    if (isHealed || own.some(({ immunity }) => immunity)) return 0;
    if (own.some(({ vulnerable }) => vulnerable)) return Math.ceil(amount * VULNERABLE);
    const resisted = amount - Math.max(0, ...own.map(({ value }) => Number(value) || 0));
    return own.some(({ half }) => half) ? Math.ceil(resisted / 2) : resisted;
  };
  return { taken, unread: own.length || !unknown ? undefined : String(unknown.name ?? unknown.uid) };
}

const sheet = declared({
  ...D20_SHEET,
  ...resisting(defenceOf),
  pools: [
    { path: "system.attributes.hp.temp", isExtra: true },
    { path: HP, min: -100 },
  ],
  notCreatures: ["trap"],
  traits: {
    d20: {
      bonus: (actor) => bestOf(actor, ["system.skills.jmp.mod", "system.skills.tmb.mod"]),
      reflex: REFLEX,
      ...CLIMBING,
    },
  },
  scratch: { type: "npc" },
});

/** @type {import("./adapter").Adapter} */
export const d35e = {
  ...withOwnConditions(sheet, {
    has,
    set: (actor, id, active) => actor.update({ [`${CONDITIONS}.${id}`]: active }),
    grounding: ["prone", "helpless", "paralyzed", "pinned", "stunned", "unconscious", "dying", "dead"],
  }),

  stateOf: (actor) => ({
    isHelpless: ["helpless", "paralyzed", "unconscious", "dying", "dead"].some((id) => has(actor, id)),
    canReact: true,
  }),

  async harm(actor, hit) {
    const before = numberAt(actor, HP) ?? 0;
    await sheet.harm(actor, hit);
    const after = numberAt(actor, HP) ?? 0;
    const ended = Object.entries(SET_AT).filter(([id, most]) => before <= most && after > most && has(actor, id));
    if (!ended.length) return;
    await hit.write(() => actor.update(Object.fromEntries(ended.map(([id]) => [`${CONDITIONS}.${id}`, false]))));
  },
};
