/** What this tab has seen of each token's latest moves: where it has been, and how far it has just run. */

import { samePlace } from "../core/ground/ground.mjs";
import { now } from "../foundry/combat.mjs";
import { asPlace } from "../foundry/tokens.mjs";

/** @import { Place } from "../core/ground/types" */

const KEPT_PLACES = 100;
/** The longest pause between two moves of one run-up. */
const RUN_UP_MS = 120_000;

/** @type {WeakMap<TokenDocument, Place[]>} */
const origins = new WeakMap();
/** @type {WeakMap<TokenDocument, { mover: User, end: Place, distance: number, at: number }>} */
const runs = new WeakMap();

/** @type {(token: TokenDocument, movement: TokenDocument.MovementOperation) => void} */
export function noteOrigin(token, { origin }) {
  origins.set(token, [...(origins.get(token) ?? []), asPlace(origin)].slice(-KEPT_PLACES));
}

/**
 * Whether one of the token's recent moves started at this place, so that an undo can return there.
 * @type {(token: TokenDocument, place: Place) => boolean}
 */
export const hasBeenAt = (token, place) => !!origins.get(token)?.some((origin) => samePlace(origin, place));

/** @type {(token: TokenDocument, movement: TokenDocument.MovementOperation, mover: User, isOnFoot: boolean) => void} */
export function noteRun(token, { origin, destination, passed }, mover, isOnFoot) {
  const distance = isOnFoot ? runUpTo(token, mover, asPlace(origin)) + passed.distance : 0;
  runs.set(token, { mover, end: asPlace(destination), distance, at: now() });
}

/** @type {(token: TokenDocument, mover: User, place: Place) => number} How far a token has just run to get to a place. */
export function runUpTo(token, mover, { x, y }) {
  const run = runs.get(token);
  const goesOn = run?.mover === mover && run.end.x === x && run.end.y === y && now() - run.at < RUN_UP_MS;
  return goesOn ? run.distance : 0;
}
