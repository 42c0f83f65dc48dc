// A stand-in for black-flag 2.0.068, which renamed `units` to `unit`.
import { standIn } from "./systems/paths.mjs";
import { Actor } from "./standin/actors.mjs";
import { classes } from "./standin/documents.mjs";

const npc = {
  attributes: { hp: { value: 10, max: 10, temp: null } },
  abilities: { dexterity: { save: { mod: 0 } } },
  traits: {
    size: "medium",
    movement: { types: { walk: 30 }, tags: [], unit: "foot" },
    condition: { immunities: { value: [] } },
    damage: { immunities: { value: [] }, resistances: { value: [] }, vulnerabilities: { value: [] } },
  },
};
standIn({
  id: "black-flag",
  version: "2.0.068",
  actors: { pc: { ...npc, biography: { weight: "" } }, npc, lair: {} },
  statuses: ["dead", "fly", "grappled", "hovering", "prone"],
});

classes.actors = class extends Actor {
  get system() {
    const system = structuredClone(this._source.system);
    if (!system.traits) return system;
    const { movement, condition } = system.traits;
    movement.tags = new Set(movement.tags);
    condition.immunities.value = new Set(condition.immunities.value);
    return system;
  }

  // Halves are left unrounded.
  calculateDamage(damages) {
    const factors = Object.entries({ immunities: 0, resistances: 0.5, vulnerabilities: 2 });
    const weigh = ({ value, type }) =>
      factors.reduce(
        (left, [kind, by]) => (this.system.traits.damage[kind].value.includes(type) ? left * by : left),
        value,
      );
    return damages.map((damage) => ({ ...damage, value: weigh(damage) }));
  }
};
