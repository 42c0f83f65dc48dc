/** Warhammer Fantasy Roleplay 4th edition. Read in moo-man/WFRP4e-FoundryVTT 9.6.4. */

import { phrase } from "../foundry/words.mjs";
import { declared } from "./declared.mjs";
import { withReminders } from "./reminders.mjs";
import { at, numberAt } from "./sheet-paths.mjs";

/** @typedef {Record<"addCondition" | "removeCondition", (id: string) => Promise<unknown>>} Conditions */

const WOUNDS = "system.status.wounds.value";

/** @param {Actor} actor */
function athleticsOf(actor) {
  const name = game.i18n.localize("NAME.Athletics");
  const skill = actor.items.find((item) => String(item.type) === "skill" && [name, "Athletics"].includes(item.name));
  return skill && numberAt(skill, "system.total.value");
}

const base = declared({
  fallRules: "wfrp",
  pools: [{ path: WOUNDS }],
  grounding: ["unconscious"],
  traits: { wfrp: { toughness_bonus: "system.characteristics.t.bonus", athletics: athleticsOf } },
  size: {
    from: "system.details.size.value",
    names: { ltl: "tiny", sml: "small", avg: "medium", lrg: "large", enor: "huge", mnst: "gargantuan" },
  },
  // The system derives `canFly` from the Flight trait.
  fly: (actor) => !!at(actor, "system.canFly"),
  scratch: { type: "npc", system: { settings: { autoCalc: { wounds: false } } } },
  methods: ["addCondition", "removeCondition"],
});

/** @type {import("./adapter").Adapter} */
export const wfrp4e = {
  ...withReminders(base, (_actor, { left }) => (left?.[WOUNDS] === 0 ? [phrase("Sheet.noWoundsLeft")] : [])),

  // A rider's flag can outlast the ride, so the sheet must agree.
  mountIdOf: ({ actor, flags }) => (actor && at(actor, "system.isMounted") ? at(flags, "wfrp4e.mount") : undefined),

  // The system's `toggleStatusEffect` does not wait for its write.
  async setStatus(actor, status, active, write) {
    if (status !== "prone") return base.setStatus(actor, status, active, write);
    const conditions = /** @type {Conditions} */ (/** @type {unknown} */ (actor));
    await write(() => (active ? conditions.addCondition(status) : conditions.removeCondition(status)));
  },
};
