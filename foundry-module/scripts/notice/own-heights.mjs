/**
 * Remembers the ground height at which this user's latest move ended. The leader puts the token at that height a moment
 * later, and the next keyboard step may be sent first.
 */

import { begunAt, endOf } from "../core/ledger/timeline.mjs";
import { now } from "../foundry/combat.mjs";
import { sweepMove } from "../foundry/movement.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { Move } from "../core/ledger/types" */

const LONGEST_WAIT_MS = 5000;

/** @type {WeakMap<TokenDocument, { expected: Place, at: number }>} */
const heights = new WeakMap();

/** @type {(token: TokenDocument, move: Move) => Move} */
export function fromOwnHeight(token, move) {
  const known = heights.get(token);
  const [{ x, y }] = move.waypoints;
  // Compare only x and y: the leader's corrections lag, so the token may have any earlier step's elevation.
  if (known?.expected.x !== x || known.expected.y !== y) return move;
  const isOverdue = !!game.users.activeGM && now() - known.at > LONGEST_WAIT_MS;
  return isOverdue ? move : { ...move, waypoints: begunAt(move.waypoints, known.expected) };
}

/** @type {(token: TokenDocument, move: Move) => void} */
export function noteOwnHeight(token, move) {
  if (move.pending) return;
  if (move.how !== "walk" || !move.automatic || move.forced) return void heights.delete(token);
  const { drop, stop, height, level } = sweepMove(token, fromOwnHeight(token, move));
  const end = endOf(move);
  if (drop || stop || (height === end.elevation && level === end.level)) heights.delete(token);
  else heights.set(token, { expected: { ...end, elevation: height, level }, at: now() });
}

/**
 * Forgets the remembered height, after the token is placed directly or moved by someone else.
 * @param {TokenDocument} token
 */
export const forgetOwnHeight = (token) => heights.delete(token);
