// A stand-in for Warhammer Fantasy Roleplay 4th edition.
import { Actor } from "./standin/actors.mjs";
import { classes } from "./standin/documents.mjs";
import { standIn } from "./systems/paths.mjs";

const person = {
  status: { wounds: { value: 12, max: 12 }, mount: { id: "", mounted: false } },
  characteristics: { t: { value: 35, bonus: 3 } },
  details: { size: { value: "avg" } },
};
standIn({
  id: "wfrp4e",
  version: "9.6.4",
  actors: { character: person, npc: person, creature: person },
  statuses: ["prone", "unconscious", "ablaze", "dead"],
});

classes.actors = class extends Actor {
  get system() {
    const { system, items } = this._source;
    const canFly = items.find(({ type, name }) => type === "trait" && name === "Flight");
    return { ...system, canFly, isMounted: system.status.mount.mounted && system.status.mount.id };
  }
  // Like the system's, it does not wait for its write.
  async toggleStatusEffect(id, options) {
    void super.toggleStatusEffect(id, options);
  }
  addCondition(id) {
    return super.toggleStatusEffect(id, { active: true });
  }
  removeCondition(id) {
    return super.toggleStatusEffect(id, { active: false });
  }
};

// A mount follows its rider. The token keeps this flag after it has dismounted.
Hooks.on("updateToken", (rider, changed) => {
  const mount = rider.parent.tokens.get(rider.flags.wfrp4e?.mount);
  const { x, y } = rider._source;
  if (mount && game.users.activeGM?.isSelf && (changed.x || changed.y) && rider.actor.system.isMounted)
    void mount.update({ x, y });
});
