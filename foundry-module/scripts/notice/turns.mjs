/** Reports combat turns, which advance long falls, jumps and burns. */

import { derivedId } from "../core/ids.mjs";
import { roundSeconds } from "../foundry/combat.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { tokensOf } from "../foundry/game-system.mjs";
import { about, idOfChange, submitInBackground } from "./submit.mjs";

/** @typedef {{ round: number, turn: number }} CombatTime */

/** Previous Round goes back by one, so going back by this many or more means that the GM typed a round number. */
const RENUMBERED_BY = 2;

/** @param {import("../services").Services} services */
export function watchTurns(services) {
  Hooks.on("combatTurnChange", (combat, prior, current) => {
    const before = { round: prior.round ?? 0, turn: prior.turn ?? 0 };
    const now = { round: current.round ?? 0, turn: current.turn ?? 0 };
    const submit = (
      /** @type {import("../core/commands").Command} */ command,
      /** @type {(string | number)[]} */ ...parts
    ) => submitInBackground(services, command, idOfChange(combat._stats.modifiedTime, idOf(combat), ...parts));
    if (before.round - now.round >= RENUMBERED_BY || (before.round && !now.round))
      return submit(
        { type: "roundsRenumbered", combat: idOf(combat), from: before.round, to: now.round },
        "renumbered",
      );
    const isRewind =
      now.round === before.round
        ? now.turn < before.turn && current.combatantId !== prior.combatantId
        : now.round < before.round;
    if (!now.round || isRewind) return;

    const own = combat.combatants.get(current.combatantId ?? "");
    const skipped =
      current.combatantId === prior.combatantId && now.round === before.round ? [] : turnsBetween(combat, before, now);
    for (const { combatant, round } of [...skipped, ...(own ? [{ combatant: own, round: now.round }] : [])]) {
      const timing = { combat: idOf(combat), round, turn: combat.turns.indexOf(combatant), seconds: roundSeconds() };
      for (const token of tokensOf(combatant)) submit({ type: "turn", ...about(token), timing }, round, idOf(token));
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

/**
 * The turns skipped between two combat times, as by Next Round, which still count as a round for their tokens. Leaves
 * out defeated combatants, because Foundry can skip them and the GM then expects nothing to happen to them.
 * @param {Combat} combat
 * @param {CombatTime} from
 * @param {CombatTime} to
 */
function turnsBetween({ turns }, from, to) {
  /** @type {(round: number, first: number, end?: number) => { combatant: Combatant, round: number }[]} */
  const inRound = (round, first, end) =>
    turns.slice(first, end).flatMap((combatant) => (combatant.isDefeated ? [] : { combatant, round }));
  if (from.round === to.round) return inRound(to.round, from.turn + 1, to.turn);
  return [...(from.round ? inRound(from.round, from.turn + 1) : []), ...inRound(to.round, 0, to.turn)];
}
