// A stand-in for Draw Steel. With the version "falling", it has the fall card that came after 1.0.0.
import { Actor } from "./standin/actors.mjs";
import { classes, Document } from "./standin/documents.mjs";
import { Combat } from "./standin/play.mjs";
import { standIn } from "./systems/paths.mjs";

const creature = {
  stamina: { value: 20, max: 20, temporary: 0 },
  characteristics: { agility: { value: 0 }, might: { value: 0 } },
  combat: { stability: 0, size: { value: 1, letter: "M" } },
  movement: { types: ["walk"], hover: false },
  damage: { immunities: { all: 0 }, weaknesses: { all: 0 } },
};
standIn({
  id: "draw-steel",
  version: "1.0.0",
  actors: {
    hero: creature,
    npc: { ...creature, monster: { organization: "" } },
    object: { ...creature, object: { category: "" } },
    party: {},
  },
  statuses: ["prone", "restrained", "fly", "dead"],
});
CONFIG.Token.movement.actions.forced = { teleport: false };
CONFIG.DRAW_STEEL = { MessagePart: globalThis.systemVersion === "falling" ? { falling: {} } : {} };

class CombatantGroup extends Document {
  static documentName = "CombatantGroup";
  static field = "groups";
  static defaults = { type: "squad", system: { staminaValue: 0 } };
}
CombatantGroup.define();
Combat.embedded.push("groups");
Combat.define();

classes.actors = class extends Actor {
  get system() {
    const { system, type } = this._source;
    if (type === "party") return system;
    const groups = game.combats.contents.flatMap((combat) =>
      combat.combatants
        .filter(({ token }) => token?.actor?.uuid === this.uuid)
        .flatMap(({ _source }) => combat.groups.get(_source.group) ?? []),
    );
    return {
      ...system,
      stamina: { ...system.stamina, min: type === "hero" ? -Math.floor(system.stamina.max / 2) : 0 },
      movement: { ...system.movement, types: new Set(system.movement.types) },
      isMinion: system.monster?.organization === "minion",
      combatGroups: new Set(groups),
    };
  }
};
