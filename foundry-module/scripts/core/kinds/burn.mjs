/** A burn: a blast, and then a pulse each round until it is put out. Each pulse has a card of its own. */

import { addEvent } from "../ledger/adding.mjs";
import { isBeingStopped } from "../ledger/owed-rounds.mjs";
import { addRound, applyRound, undoRound } from "../ledger/rounds.mjs";
import { trackOf } from "../ledger/timeline.mjs";
import { Refusal } from "../refusal.mjs";
import { wording } from "../text.mjs";

const TRACK = "burn";

/** @type {import("./types").EventKind<import("./types").Burn>} */
export const burn = {
  icon: "scorched",
  toolIcon: "fire",
  eventKind: "burn",
  track: TRACK,

  start(ledger, scene, intents, cause) {
    const tokenOf = (/** @type {{ subject: string }} */ { subject }) => ledger.world.token(scene, subject);
    // Start one burn per hit point owner, or tokens with shared hit points would take each pulse several times.
    const byOwner = Map.groupBy(intents, (intent) => tokenOf(intent)?.hitPointOwner ?? intent.subject);
    for (const [intent] of byOwner.values()) {
      const token = tokenOf(intent);
      const timeline = token && ledger.timeline(scene, token.id);
      if (timeline && trackOf(timeline, TRACK).ongoing && !isBeingStopped(ledger, timeline, TRACK))
        throw new Refusal(wording("Error.alreadyBurning", { name: token.name }));
      addEvent(ledger, scene, "burn", intent, cause);
    }
  },

  apply: applyRound,
  undo: undoRound,

  rounds: {
    stop: "putOut",
    next: (ledger, timeline, ongoing, round) => addRound(ledger, timeline, "burn", ongoing, round),
  },
};
