/** Tokens and scenes that appear. Arriving is never a fall. */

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
  // A teleport to another scene is a token made there and one deleted here, in either order. dnd5e ends an unlinked
  // token's wild shape in the same way, on the spot.
  /** @type {{ token: TokenDocument, made: boolean, at: number }[]} */
  let lately = [];
  const note = (/** @type {TokenDocument} */ token, /** @type {boolean} */ made) => {
    lately = lately.filter(({ at }) => now() - at < TELEPORT_MS);
    const twin = lately.find(
      (other) => other.made !== made && (isTeleported(token, other.token) || isOnSameSpot(token, other.token)),
    );
    lately = twin ? lately.filter((other) => other !== twin) : [...lately, { token, made, at: now() }];
    if (twin) offerFall(services, made ? token : twin.token, isOnSameSpot(token, twin.token) ? "flight" : "arrived");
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
  // The new form inherits the old one's Fly action, and not its wings.
  const isHeld = reason === "flight" ? staysUp(hold) : !!hold;
  if (isHeld || !isAutomatic(sceneOf(token)) || isStep(terrainOf(sceneOf(token)), height)) return;
  submitInBackground(
    services,
    offerOf(token, { type: "fall", reason, seen: place, drop: { start: place, floor, back: place } }),
    derivedId(token.uuid ?? "", "arrived"),
  );
}
