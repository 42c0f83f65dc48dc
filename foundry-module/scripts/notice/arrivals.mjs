/** Reports new tokens and scenes. A token that is teleported or transformed in mid-air gets an offer to fall. */

import { staysUp } from "../core/ground/footing.mjs";
import { isStep, samePlace } from "../core/ground/ground.mjs";
import { derivedId } from "../core/ids.mjs";
import { now } from "../foundry/combat.mjs";
import { isAutomatic } from "../foundry/scene-setup.mjs";
import { footingOf, terrainOf } from "../foundry/terrain.mjs";
import { idOf, placeOf, sceneOf } from "../foundry/tokens.mjs";
import { about, offerOf, submitInBackground } from "./submit.mjs";

/** @import { Services } from "../services" */

const TELEPORT_MS = 10_000;

/** @param {Services} services */
export function watchArrivals(services) {
  // A teleport between scenes creates a token on one scene and deletes a token on the other, in either order. dnd5e
  // also replaces an unlinked token, in place, when its wild shape ends.
  /** @type {{ token: TokenDocument, made: boolean, at: number }[]} */
  let recentTokens = [];
  const note = (/** @type {TokenDocument} */ token, /** @type {boolean} */ made) => {
    recentTokens = recentTokens.filter(({ at }) => now() - at < TELEPORT_MS);
    const counterpart = recentTokens.find(
      (other) => other.made !== made && (isTeleported(token, other.token) || isOnSameSpot(token, other.token)),
    );
    recentTokens = counterpart
      ? recentTokens.filter((other) => other !== counterpart)
      : [...recentTokens, { token, made, at: now() }];
    if (counterpart)
      offerFall(
        services,
        made ? token : counterpart.token,
        isOnSameSpot(token, counterpart.token) ? "flight" : "arrived",
      );
  };
  Hooks.on("createToken", (token) => {
    submitInBackground(services, { type: "tokenCreated", ...about(token) });
    note(token, true);
  });
  Hooks.on("deleteToken", (token) => note(token, false));
  Hooks.on("createScene", (scene) => submitInBackground(services, { type: "sceneCreated", scene: idOf(scene) }));
}

/** @type {(a: TokenDocument, b: TokenDocument) => boolean} */
const isTeleported = (a, b) => a.parent !== b.parent && a.actorId === b.actorId && a.name === b.name;

/** @type {(a: TokenDocument, b: TokenDocument) => boolean} */
const isOnSameSpot = (a, b) =>
  a !== b && a.parent === b.parent && a.actorId === b.actorId && samePlace(placeOf(a), placeOf(b));

/**
 * @param {Services} services
 * @param {TokenDocument} token
 * @param {"arrived" | "flight"} reason
 */
function offerFall(services, token, reason) {
  const { place, floor, height } = footingOf(token);
  const { hold } = services.liftOf(token);
  // The new token inherits the old token's Fly movement action, but may have no fly speed.
  const isHeld = reason === "flight" ? staysUp(hold) : !!hold;
  if (isHeld || !isAutomatic(sceneOf(token)) || isStep(terrainOf(sceneOf(token)), height)) return;
  submitInBackground(
    services,
    offerOf(token, { type: "fall", reason, seen: place, drop: { start: place, floor, back: place } }),
    derivedId(token.uuid ?? "", "arrived"),
  );
}
