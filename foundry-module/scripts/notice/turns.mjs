/** Combat turns advance whatever takes rounds. */

import { derivedId } from "../core/ids.mjs";
import { roundSeconds } from "../foundry/combat.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { tokensOf } from "../foundry/game-system.mjs";
import { about, idOfChange, submitInBackground } from "./submit.mjs";

/** @param {import("../services").Services} services */
export function watchTurns(services) {
  Hooks.on("combatTurnChange", (combat, prior, { combatantId, round, turn }) => {
    const combatant = combat.combatants.get(combatantId ?? "");
    const isRewind =
      round === prior.round
        ? (turn ?? 0) < (prior.turn ?? 0) && combatantId !== prior.combatantId
        : (round ?? 0) < (prior.round ?? 0);
    if (!combatant || !round || isRewind) return;
    const timing = { combat: idOf(combat), round, seconds: roundSeconds() };
    for (const token of tokensOf(combatant)) {
      const id = idOfChange(combat._stats.modifiedTime, idOf(combat), round, idOf(token));
      submitInBackground(services, { type: "turn", ...about(token), timing }, id);
    }
  });
  Hooks.on("deleteCombat", (combat) => {
    const scenes = [combat._source.scene, ...combat.combatants.map(({ sceneId }) => sceneId)].flatMap((id) => id ?? []);
    const id = idOf(combat);
    submitInBackground(
      services,
      { type: "combatEnded", combat: id, scenes: [...new Set(scenes)] },
      derivedId(id, "ended"),
    );
  });
}
