/** Reports deleted cards, tokens and scenes to the leader. */

import { flagsOf, termOfWrite } from "../foundry/flags.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { about, submitInBackground } from "./submit.mjs";

/** @param {import("../services").Services} services */
export function watchDeletions(services) {
  Hooks.on("deleteChatMessage", (message, options) => {
    const isCard = message.author?.isGM && Object.keys(flagsOf(message)).length > 0;
    if (isCard && !termOfWrite(options)) submitInBackground(services, { type: "cardDeleted", card: idOf(message) });
  });
  Hooks.on("deleteToken", (token) => submitInBackground(services, { type: "tokenDeleted", ...about(token) }));
  Hooks.on("deleteScene", (scene) =>
    submitInBackground(services, { type: "sceneDeleted", scene: idOf(scene), flags: flagsOf(scene) }),
  );
}
