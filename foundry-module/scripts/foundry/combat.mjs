/** Time: the server's clock, and combat rounds. */

import { idOf } from "./tokens.mjs";
import { carriedBy } from "./other-modules.mjs";
import { tokensOf } from "./game-system.mjs";

const USUAL_ROUND_SECONDS = 6;

/** When the server launched this world, by its own clock. */
const launchTime = () => Date.parse(game.world.lastPlayed ?? "");

/**
 * The server's time. Computers' clocks may differ by minutes, so only the server's is ever stored or compared.
 * Foundry's `serverTime` restarts from zero each time that the world is launched.
 */
export const now = () => (launchTime() || 0) + game.time.serverTime;

export const roundSeconds = () => CONFIG.time.roundTime || USUAL_ROUND_SECONDS;

/**
 * The round and turn of the running combat that includes some tokens. A mount counts as in its rider's combat.
 * @param {...TokenDocument} given
 * @returns {import("../core/ledger/types").Timing | undefined}
 */
export function timingOf(...given) {
  if (!game.combats.some(({ started }) => started)) return undefined;
  const tokens = given.flatMap((token) => [token, ...carriedBy(token)]);
  const theirs = (/** @type {Combatant} */ combatant) => tokensOf(combatant).filter((token) => tokens.includes(token));
  const combat = game.combats.find(
    ({ started, combatants }) => started && combatants.some((each) => theirs(each).length > 0),
  );
  if (!combat) return undefined;
  const toAct = combat.turns.slice((combat.turn ?? -1) + 1).flatMap((next) => theirs(next).map(idOf));
  return { combat: idOf(combat), round: combat.round, turn: combat.turn ?? 0, seconds: roundSeconds(), toAct };
}

/** @type {(combat: string, token: TokenDocument) => number | undefined} A token's place in the order of turns. */
export function turnIn(combat, token) {
  const index = game.combats.get(combat)?.turns.findIndex((combatant) => tokensOf(combatant).includes(token)) ?? -1;
  return index < 0 ? undefined : index;
}
