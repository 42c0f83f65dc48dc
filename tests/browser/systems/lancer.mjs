// A stand-in for Lancer.
import { Actor } from "./standin/actors.mjs";
import { classes } from "./standin/documents.mjs";
import { standIn } from "./systems/paths.mjs";

const STATUSES = ["prone", "flying", "exposed", "shredded", "immobilized", "stunned", "downandout"];
const body = {
  hp: { value: 10, max: 10 },
  overshield: { value: 0, max: 0 },
  armor: 0,
  resistances: { kinetic: false },
};
const frame = { ...body, structure: { value: 4, max: 4 } };
standIn({
  id: "lancer",
  version: "3.1.3",
  actors: { mech: frame, npc: frame, pilot: body, deployable: body },
  statuses: STATUSES,
});
CONFIG.specialStatusEffects.DEFEATED = "downandout";

// The system builds the list anew once the game is ready, and whenever a status item changes.
globalThis.rebuildStatuses = () => {
  CONFIG.statusEffects = STATUSES.map((id) => ({ id, name: id }));
  Hooks.callAll("lancer.statusInitComplete");
};
Hooks.once("ready", globalThis.rebuildStatuses);

classes.actors = class extends Actor {
  get system() {
    return { ...this._source.system, statuses: Object.fromEntries(STATUSES.map((id) => [id, this.statuses.has(id)])) };
  }
};
