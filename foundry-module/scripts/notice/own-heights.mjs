/**
 * The height at which this user's latest move has left a token. The leader sets the token there a moment later, and the
 * next key step may be sent before that.
 */

import { begunAt, endOf } from "../core/ledger/timeline.mjs";
import { now } from "../foundry/combat.mjs";
import { sweepMove } from "../foundry/movement.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { Move } from "../core/ledger/types" */

const LONGEST_WAIT_MS = 5000;

/** @type {WeakMap<TokenDocument, { belongs: Place, at: number }>} */
const heights = new WeakMap();

/** @type {(token: TokenDocument, move: Move) => Move} */
export function fromOwnHeight(token, move) {
  const known = heights.get(token);
  const [{ x, y }] = move.waypoints;
  // The token may be at any earlier step's height, since the leader's moves cross with the mover's.
  if (known?.belongs.x !== x || known.belongs.y !== y) return move;
  const isOverdue = !!game.users.activeGM && now() - known.at > LONGEST_WAIT_MS;
  return isOverdue ? move : { ...move, waypoints: begunAt(move.waypoints, known.belongs) };
}

/** @type {(token: TokenDocument, move: Move) => void} */
export function noteOwnHeight(token, move) {
  if (move.pending) return;
  if (move.how !== "walk" || !move.automatic || move.forced) return void heights.delete(token);
  const { drop, stop, height, level } = sweepMove(token, fromOwnHeight(token, move));
  const end = endOf(move);
  if (drop || stop || (height === end.elevation && level === end.level)) heights.delete(token);
  else heights.set(token, { belongs: { ...end, elevation: height, level }, at: now() });
}

/** @param {TokenDocument} token It has been put somewhere, or moved by someone else. */
export const forgetOwnHeight = (token) => heights.delete(token);
