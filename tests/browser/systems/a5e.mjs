// A stand-in for a5e 1.2.4, which derives the maximum of hit points.
import { standIn } from "./systems/paths.mjs";
import { Actor } from "./standin/actors.mjs";
import { classes } from "./standin/documents.mjs";

const npc = {
  attributes: {
    hp: { value: 10, baseMax: 10, bonus: 0, temp: 0 },
    movement: { fly: { distance: 0 }, traits: { hover: false } },
  },
  abilities: { str: { value: 10 }, dex: { save: { deterministicBonus: 0 } } },
  traits: { size: "med", conditionImmunities: [] },
};
standIn({
  id: "a5e",
  version: "1.2.4",
  actors: { character: { ...npc, details: { weight: "" } }, npc },
  statuses: ["dead", "grappled", "prone", "unconscious"],
});

Hooks.once("init", () =>
  game.settings.register("a5e", "automateUnconsciousApplication", { scope: "world", default: true }),
);

classes.actors = class extends Actor {
  get system() {
    const system = structuredClone(this._source.system);
    const { hp } = system.attributes;
    hp.max = hp.baseMax + hp.bonus;
    return system;
  }

  // At 0 hit points an NPC dies, and a character falls unconscious and prone. Nothing waits for those writes.
  async update(changes, options) {
    await super.update(changes, options);
    const isWatched = game.settings.get("a5e", "automateUnconsciousApplication");
    if (!isWatched || !foundry.utils.expandObject(changes).system?.attributes?.hp) return this;
    const id = this.type === "npc" ? "dead" : "unconscious";
    const active = this.system.attributes.hp.value <= 0;
    if (active === this.statuses.has(id)) return this;
    void this.toggleStatusEffect(id, { active });
    if (active && id === "unconscious") void this.toggleStatusEffect("prone", { active });
    return this;
  }

  // Each condition has a fixed id, so that a second one is refused.
  async toggleStatusEffect(id, { active = true } = {}) {
    if (!active || this.statuses.has(id)) return super.toggleStatusEffect(id, { active });
    const effect = { _id: id.padEnd(16, "0").slice(0, 16), name: id, statuses: [id] };
    return (await this.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true }))[0];
  }
};
