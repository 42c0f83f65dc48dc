/** Carries cues from the leader to every tab. They are not stored, so a reload plays nothing again. */

import { listen, send } from "./channel.mjs";

/** @import { Cue } from "../core/kinds/cues.mjs" */

/** @type {Cue[]} */
const due = [];
/** @type {(cues: Cue[]) => void} */
let play = () => {};

/**
 * Queues a cue for every tab. The cues of one step go in one message.
 * @param {Cue} cue
 */
export function giveCue(cue) {
  if (due.push(cue) > 1) return;
  queueMicrotask(() => {
    const cues = due.splice(0);
    send("cues", { cues });
    play(cues);
  });
}

/** @param {typeof play} listener */
export function onCues(listener) {
  play = listener;
  listen("cues", ({ cues }) => listener(cues));
}
