/** Tokens and scenes that appear. Arriving is never a fall. */

import { isStep } from "../core/ground/ground.mjs";
import { derivedId } from "../core/ids.mjs";
import { now } from "../foundry/combat.mjs";
import { isAutomatic } from "../foundry/scene-setup.mjs";
import { footingOf, terrainOf } from "../foundry/terrain.mjs";
import { idOf, sceneOf } from "../foundry/tokens.mjs";
import { about, offerOf, submitInBackground } from "./submit.mjs";

/** @import { Services } from "../services" */

const TELEPORT_MS = 10_000;

/** @param {Services} services */
export function watchArrivals(services) {
  // A teleport to another scene is a token made there and one deleted here, in either order.
  /** @type {{ token: TokenDocument, made: boolean, at: number }[]} */
  let lately = [];
  const note = (/** @type {TokenDocument} */ token, /** @type {boolean} */ made) => {
    lately = lately.filter(({ at }) => now() - at < TELEPORT_MS);
    const twin = lately.find(
      (other) =>
        other.made !== made &&
        other.token.parent !== token.parent &&
        other.token.actorId === token.actorId &&
        other.token.name === token.name,
    );
    lately = twin ? lately.filter((other) => other !== twin) : [...lately, { token, made, at: now() }];
    if (twin) offerToSetDown(services, made ? token : twin.token);
  };
  Hooks.on("createToken", (token) => {
    submitInBackground(services, { type: "tokenCreated", ...about(token) });
    note(token, true);
  });
  Hooks.on("deleteToken", (token) => note(token, false));
  Hooks.on("createScene", (scene) => submitInBackground(services, { type: "sceneCreated", scene: idOf(scene) }));
}

/**
 * @param {Services} services
 * @param {TokenDocument} token
 */
function offerToSetDown(services, token) {
  const { place, floor, height } = footingOf(token);
  if (services.liftOf(token).hold || !isAutomatic(sceneOf(token)) || isStep(terrainOf(sceneOf(token)), height)) return;
  submitInBackground(
    services,
    offerOf(token, { type: "fall", reason: "arrived", seen: place, drop: { start: place, floor, back: place } }),
    derivedId(token.uuid ?? "", "arrived"),
  );
}
