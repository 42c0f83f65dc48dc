// Plays the seeds that run.mjs sends, and reports on each.

import { ACTIONS_PER_SEQUENCE, playSequence } from "./play.mjs";
import { wayFor } from "./session.mjs";

process.on("message", async ({ seed, way = wayFor(seed) }) => {
  try {
    process.send({ seed, length: ACTIONS_PER_SEQUENCE, tally: await playSequence(seed, way) });
  } catch (error) {
    if (!error.findings) throw error;
    process.send({
      seed,
      length: error.actions,
      tally: error.counts,
      message: error.message,
      rules: error.findings.map(({ rule }) => rule),
    });
  }
});
process.send({});
