// A stand-in for Dragonbane.
import { standIn } from "./systems/paths.mjs";

const creature = { hitPoints: { value: 10, base: 10, max: 10 } };
standIn({
  id: "dragonbane",
  version: "4.1",
  bar: "hitPoints",
  actors: { character: creature, npc: creature, monster: { ...creature, size: "" } },
});
