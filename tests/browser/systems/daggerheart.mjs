// A stand-in for Daggerheart.
import { Actor } from "./standin/actors.mjs";
import { classes } from "./standin/documents.mjs";
import { standIn } from "./systems/paths.mjs";

const stress = { value: 0, max: 6 };
const creature = {
  resources: { hitPoints: { value: 0, max: 6 }, stress },
  damageThresholds: { major: 7, severe: 14 },
  resistance: { physical: { resistance: false, immunity: false, reduction: 0 } },
};
standIn({
  id: "daggerheart",
  version: "1",
  actors: {
    character: creature,
    adversary: creature,
    companion: { resources: { stress } },
    npc: {},
    environment: {},
    party: {},
  },
  statuses: ["unconscious", "defeated", "dead"],
});

classes.actors = class extends Actor {
  calculateDamage(amount, [type]) {
    const { resistance, immunity, reduction } = this.system.resistance[type];
    return immunity ? 0 : Math.max(0, Math.ceil(amount / (resistance ? 2 : 1)) - reduction);
  }
  // Like the system's older versions, it gives one mark for no damage.
  convertDamageToThreshold(amount) {
    return 1 + Object.values(this.system.damageThresholds).filter((threshold) => amount >= threshold).length;
  }
};
