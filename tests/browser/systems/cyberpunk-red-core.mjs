// A stand-in for Cyberpunk RED.
import { Actor, Item } from "./standin/actors.mjs";
import { classes } from "./standin/documents.mjs";
import { standIn } from "./systems/paths.mjs";

const person = { derivedStats: { hp: { value: 40, max: 40 } }, stats: { dex: { value: 6 } } };
standIn({
  id: "cyberpunk-red-core",
  version: "1.3.7",
  actors: { character: person, mook: person, blackIce: {}, demon: {}, container: {} },
  statuses: ["cpr-prone", "cpr-unconscious"],
});

classes.items = class extends Item {
  getTotalUpgradeValues() {
    return { type: "modifier", value: 0 };
  }
};

classes.actors = class extends Actor {
  get system() {
    const { system, items } = this._source;
    const skills = items
      .filter(({ type }) => type === "skill")
      .map(({ name, system: { level, stat } }) => [
        name.toLowerCase(),
        { level, stat: system.stats[stat].value, mods: 0 },
      ]);
    // The schema lets hit points go no lower than 0.
    const hp = system.derivedStats?.hp;
    const derivedStats = hp && { hp: { ...hp, value: Math.max(0, hp.value) } };
    return { ...system, derivedStats, skills: Object.fromEntries(skills) };
  }
  getEquippedArmors() {
    return this.items.filter(
      ({ type, system }) => type === "armor" && system.equipped === "equipped" && system.isBodyLocation,
    );
  }
};
