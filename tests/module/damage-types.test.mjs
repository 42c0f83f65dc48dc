// Each type of damage reaches a game system under that system's own name.

import { same } from "./checks.mjs";
import { tableTest } from "./table/index.mjs";
import { patch } from "./table/modules.mjs";

patch("scripts/systems/index.mjs", "export const adapter =", "export const adapter = globalThis.adapter =");

const NAMES = {
  blunt: ["bludgeoning", "bludgeoning", "Blunt"],
  slashing: ["slashing", "slashing", "Edged"],
  piercing: ["piercing", "piercing", "Piercing"],
  fire: ["fire", "fire", "Fire"],
  electricity: ["lightning", "electricity", "Fire"],
  acid: ["acid", "acid", "Fire"],
  cold: ["cold", "cold", "Fire"],
  poison: ["poison", "poison", "Fire"],
  force: ["force", "force", "Blunt"],
  sonic: ["thunder", "sonic", "Blunt"],
  necrotic: ["necrotic", "void", "Fire"],
  radiant: ["radiant", "untyped", "Fire"],
  psychic: ["psychic", "mental", "Fire"],
};

// For each system: its Foundry version, and the types that it was given.
const SYSTEMS = [
  ["dnd5e@5", 13, "given.map(({ type }) => type)"],
  ["pf2e", 14, "given.damage.instances.map(({ type }) => type)"],
  ["hm3", 14, "actor.items.filter(({ type }) => type === 'injury').map(({ system }) => system.notes.split(' ')[1])"],
];

for (const [column, [system, core, types]] of SYSTEMS.entries())
  tableTest(`${system} is given each type of damage by its own name`, { system, core }, async (table) => {
    const gm = await table.open("gm");
    const harm = Object.keys(NAMES).map((damage_type) => ({ damage_type, amount: 1, location: "Skull", band: 1 }));
    const found = await gm.js(`
      await makeScene([]);
      await addToken('A', 4, 1, 0);
      const { actor } = token('A');
      let given;
      actor.applyDamage = async (damage) => void (given = damage);
      const hit = { key: 'key', revision: 1, later: [], token: token('A'), markerUpdate: () => ({}), repair() {}, write: (send) => send() };
      await adapter().harm(actor, { ...hit, harm: ${JSON.stringify(harm)} });
      return ${types};
    `);
    same(
      found,
      Object.values(NAMES).map((names) => names[column]),
    );
  });
