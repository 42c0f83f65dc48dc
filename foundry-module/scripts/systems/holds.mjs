/** What keeps a token in the air, and who counts as a creature, by its sheet and other modules' flags. */

import { staysUp } from "../core/ground/footing.mjs";
import { samePlace } from "../core/ground/ground.mjs";
import { carriedBy, isCarried, isProp } from "../foundry/other-modules.mjs";
import { isSupported } from "../foundry/scene-setup.mjs";
import { timelineOf } from "../foundry/stored.mjs";
import { takesGroundAlong } from "../foundry/terrain.mjs";
import { idOf, placeOf, tokensUnder } from "../foundry/tokens.mjs";
import { adapter } from "./index.mjs";

/** @import { Hold, Place } from "../core/ground/types" */

/** @param {TokenDocument} token It never falls by itself, and is never landed on. */
const isWeightless = (token) => !token.actor || isProp(token) || !!adapter().isWeightless?.(token.actor);

/**
 * @param {TokenDocument} token
 * @returns {{ hold: Hold | undefined, grounded: boolean }} `grounded` is prone, incapacitated or unable to move.
 */
export function liftOf(token) {
  const { actor, movementAction } = token;
  if (!actor || isWeightless(token)) return { hold: "weightless", grounded: false };
  const { flySpeed, hovers, grounded } = adapter().wings(actor);
  const { FLY, HOVER } = CONFIG.specialStatusEffects;
  /** @type {[Hold, boolean][]} */
  const holds = [
    ["carried", isCarried(token) || takesGroundAlong(token)],
    ["marked", isSupported(token)],
    ["flying", hovers || actor.statuses.has(HOVER) || (!grounded && (flySpeed || actor.statuses.has(FLY)))],
    ["steering", movementAction === "fly" && !grounded],
    ["climbing", !grounded && samePlace(timelineOf(token).clingsAt, placeOf(token))],
  ];
  return { hold: holds.find(([, applies]) => applies)?.[0], grounded };
}

/** @param {TokenDocument} token */
export const canStayUp = (token) => staysUp(liftOf(token).hold);

/** @param {TokenDocument} mount Those who fall when it does. */
export const ridersOf = (mount) => carriedBy(mount).filter((rider) => !isWeightless(rider));

/** @param {TokenDocument} token */
const isDefeated = ({ actor }) => !!actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED);

/** @param {TokenDocument} token */
const isDead = (token) => isDefeated(token) || (!!token.actor && adapter().pointsLeft(token.actor) === 0);

/** @param {TokenDocument} token Whether it can be hurt. */
export const isCreature = (token) => !isWeightless(token) && !isDefeated(token);

/** @param {TokenDocument} token Whether it stops a push. A hidden one is the GM's secret. */
export const isInTheWay = (token) => !token.hidden && !isWeightless(token) && !isDead(token);

/**
 * Whoever a token would land on. The dead count only if nobody alive is there.
 * @param {TokenDocument} token
 * @param {Place} landing
 * @param {string[]} alsoFalling
 */
export function tokenUnder(token, landing, alsoFalling) {
  const there = tokensUnder(token, landing).filter(
    (other) => !alsoFalling.includes(idOf(other)) && !isWeightless(other),
  );
  return there.find((other) => !isDead(other)) ?? there[0];
}
