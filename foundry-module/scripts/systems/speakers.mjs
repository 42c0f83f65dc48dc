/** The tokens that a chat message names. */

import { tokenOf } from "../foundry/tokens.mjs";

/**
 * The one token on a scene whose actor matches. Undefined if there are none or several.
 * @type {(scene: Scene | null | undefined, isMeant: (actor: Actor) => boolean) => TokenDocument | undefined}
 */
export function onlyTokenOf(scene, isMeant) {
  const tokens = scene?.tokens.filter(({ actor }) => !!actor && isMeant(actor)) ?? [];
  return tokens.length === 1 ? tokens[0] : undefined;
}

/** @param {unknown} uuid */
export function tokenByUuid(uuid) {
  const [, scene = "", , token = ""] = String(uuid).split(".");
  return tokenOf(scene, token);
}

/**
 * The token that a message speaks for. A player can forge the speaker, so the author must be a GM or the token's owner.
 * @param {ChatMessage} message
 */
export function speakerOf({ speaker, author }) {
  const scene = game.scenes.get(speaker.scene ?? "") ?? game.scenes.find(({ active }) => active);
  const token = scene?.tokens.get(speaker.token ?? "") ?? onlyTokenOf(scene, ({ id }) => id === speaker.actor);
  return author && token?.actor?.testUserPermission(author, "OWNER") ? token : undefined;
}
