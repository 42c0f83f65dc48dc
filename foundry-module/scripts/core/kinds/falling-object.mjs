/** An object with no token that is dropped on tokens. Each token that it hits gets its own event. */

import { addEvent } from "../ledger/adding.mjs";
import { applyHarm, undoHarm } from "../ledger/harm.mjs";

/** @type {import("./types").EventKind<import("./types").FallingObject>} */
export const fallingObject = {
  icon: "falling",
  toolIcon: "cube",
  eventKind: "drop",

  start(ledger, scene, intents, cause) {
    for (const intent of intents) addEvent(ledger, scene, "fallingObject", intent, cause);
  },

  apply: applyHarm,
  undo: undoHarm,
};
