// A stand-in for GURPS. With the version "1", a sheet stores the damage, and works out the HP that are left.
import { Actor } from "./standin/actors.mjs";
import { classes } from "./standin/documents.mjs";
import { standIn } from "./systems/paths.mjs";

const storesDamage = globalThis.systemVersion === "1";
const person = {
  HP: { [storesDamage ? "damage" : "value"]: 0, min: 0, max: 0 },
  attributes: { DX: { value: 10 } },
  traits: { weight: "" },
  hitlocations: {},
  skills: {},
};
standIn({
  id: "gurps",
  version: "0.18.22",
  actors: { character: person, ...(storesDamage ? { gcsLoot: {} } : { enemy: person }) },
  statuses: ["prone", "stun", "sleeping", "burn", "fly", "dead"],
});

if (storesDamage)
  classes.actors = class extends Actor {
    get system() {
      const { system } = this._source;
      return { ...system, HP: system.HP && { ...system.HP, value: system.HP.max - system.HP.damage } };
    }
  };
