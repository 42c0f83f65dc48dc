/** What keeps a token in the air, and who counts as a creature, by its sheet and other modules' flags. */

import { canClimbAt } from "../core/ground/climbing.mjs";
import { samePlace } from "../core/ground/ground.mjs";
import { carriedBy, isCarried, isProp } from "../foundry/other-modules.mjs";
import { isSupported } from "../foundry/scene-setup.mjs";
import { timelineOf } from "../foundry/stored.mjs";
import { takesGroundAlong, terrainOf } from "../foundry/terrain.mjs";
import { idOf, placeOf, pointsOf, sceneOf, tokensUnder } from "../foundry/tokens.mjs";
import { adapter } from "./index.mjs";

/** @import { Hold, Lift, Place } from "../core/ground/types" */

/**
 * Whether a token never falls automatically and is never landed on.
 * @param {TokenDocument} token
 */
const isWeightless = (token) => !token.actor || isProp(token) || !!adapter().isWeightless?.(token.actor);

/** @type {(token: TokenDocument) => Lift} */
export function liftOf(token) {
  const { actor, movementAction } = token;
  if (!actor || isWeightless(token)) return { hold: "weightless", grounded: false, mayFly: true, intangible: true };
  const { flySpeed, hovers, grounded, intangible = false } = adapter().wings(actor);
  const { FLY, HOVER } = CONFIG.specialStatusEffects;
  const { clingsAt, hadWings } = timelineOf(token);
  const flies = hovers || actor.statuses.has(HOVER) || (!grounded && (flySpeed || actor.statuses.has(FLY)));
  const mayFly = flies || (!grounded && !hadWings);
  const carried = isCarried(token) || takesGroundAlong(token);
  /** @type {[Hold, boolean][]} */
  const holds = [
    ["carried", carried],
    ["marked", isSupported(token)],
    ["flying", flies],
    ["steering", movementAction === "fly" && mayFly],
    ["climbing", !grounded && !!clingsAt && stillClings(token, clingsAt)],
  ];
  return { hold: holds.find(([, applies]) => applies)?.[0], grounded, mayFly, intangible: intangible || carried };
}

/** @type {(token: TokenDocument, grip: Place & { onFace?: boolean | undefined }) => boolean} */
const stillClings = (token, grip) =>
  samePlace(grip, placeOf(token)) &&
  (!grip.onFace || canClimbAt(terrainOf(sceneOf(token)), { ...grip, points: pointsOf(token, grip) }));

/**
 * The riders that fall with a mount.
 * @param {TokenDocument} mount
 */
export const ridersOf = (mount) => carriedBy(mount).filter((rider) => !isWeightless(rider));

/** @param {TokenDocument} token */
const isDefeated = ({ actor }) => !!actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED);

/** @param {TokenDocument} token */
const isDead = (token) => isDefeated(token) || (!!token.actor && adapter().pointsLeft(token.actor) === 0);

/**
 * Whether a token can be hurt.
 * @param {TokenDocument} token
 */
export const isCreature = (token) => !isWeightless(token) && !isDefeated(token);

/** @param {TokenDocument} token */
const isIntangible = ({ actor }) => !!actor && !!adapter().wings(actor).intangible;

/** @type {import("../foundry/pushing.mjs").Sheets} */
export const PUSHING = {
  liftOf,
  // A hidden token is the GM's secret.
  isInTheWay: (token) => !token.hidden && !isWeightless(token) && !isDead(token),
  isObject: ({ actor }) => !!actor && !!adapter().isObject?.(actor),
  sharesSpace: (token) => isIntangible(token) || (!!token.actor && !!adapter().sharesSpace?.(token.actor)),
};

/**
 * The token that a falling token would land on. Prefers a living creature to a dead one.
 * @param {TokenDocument} token
 * @param {Place} landing
 * @param {string[]} alsoFalling
 */
export function tokenUnder(token, landing, alsoFalling) {
  const there = tokensUnder(token, landing).filter(
    (other) => !alsoFalling.includes(idOf(other)) && !isWeightless(other) && !isIntangible(other),
  );
  return there.find((other) => !isDead(other)) ?? there[0];
}
