// A stand-in for Call of Cthulhu 7th edition.
import { standIn } from "./systems/paths.mjs";

const person = {
  attribs: { hp: { value: 12, max: 12, auto: true }, mov: { value: 8, type: "walk" } },
  conditions: { criticalWounds: { value: false } },
};
const npc = { ...person, special: { movement: [] } };
standIn({
  id: "CoC7",
  version: "8.15",
  actors: { character: person, npc, creature: npc, vehicle: { stats: { hp: null } }, container: {} },
});
Hooks.once("init", () =>
  game.settings.register("CoC7", "pulpRuleIgnoreMajorWounds", { scope: "world", default: false }),
);
