// A stand-in for D35E 2.4.3, whose conditions are on the sheet.
import { standIn } from "./systems/paths.mjs";
import { Actor } from "./standin/actors.mjs";
import { classes } from "./standin/documents.mjs";

const conditions = { prone: false, stunned: false, dying: false, dead: false, unconscious: false, helpless: false };
const creature = {
  attributes: {
    hp: { value: 0, max: 0, temp: 0, nonlethal: 0 },
    conditions,
    speed: { fly: { total: null } },
    savingThrows: { ref: { total: 0 } },
  },
  skills: { jmp: { mod: 0 }, tmb: { mod: 0 } },
  traits: { size: "med" },
  details: { weight: "" },
};
standIn({
  id: "D35E",
  version: "2.4.3",
  actors: { character: creature, npc: creature, trap: creature },
  statuses: Object.keys(conditions),
});

classes.actors = class extends Actor {
  // Low hit points set dead, or dying with unconscious and helpless, and healing clears none of them.
  // Effects that the sheet does not call for are deleted.
  async update(changes, options) {
    const value = changes["system.attributes.hp.value"];
    const state = value < 0 && {
      "system.attributes.conditions.dead": value <= -10,
      "system.attributes.conditions.dying": value > -10,
      ...(value > -10 && {
        "system.attributes.conditions.unconscious": true,
        "system.attributes.conditions.helpless": true,
      }),
    };
    await super.update({ ...changes, ...state }, options);
    const stray = this.effects.map(({ id }) => id);
    if (stray.length) await this.deleteEmbeddedDocuments("ActiveEffect", stray);
    return this;
  }
};
