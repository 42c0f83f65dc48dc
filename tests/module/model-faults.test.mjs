// The model must be able to fail. Each of these faults is planted in the module's source, and must be caught.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playSequence } from "./model/play.mjs";
import { patch } from "./table/modules.mjs";

// The file, what is replaced and by what, and for a rare fault a seed that meets it soon.
const FAULTS = {
  "a turn is dropped while an earlier round waits": [
    "scripts/commands/rounds.mjs",
    "const track = timeline[name];",
    "const track = timeline[name]; if (track.queue.length) continue;",
  ],
  "a repeated write deals its damage again": [
    "scripts/core/sheet/markers.mjs",
    "const index = markers.findIndex((marker) => marker.key === key);",
    "const index = receipt ? markers.findIndex((marker) => marker.key === key) : -1;",
  ],
  "a move is judged from where the token was shown": [
    "scripts/engine/judge.mjs",
    "stale ? fromTrueHeight(token, move, stale) : move.waypoints",
    "move.waypoints",
  ],
  "Undo gives back what a later card would have taken": [
    "scripts/systems/sheet-paths.mjs",
    "taken.amount, hit.later,",
    "taken.amount, [],",
    48,
  ],
};

for (const [name, [path, from, to, firstSeed = 1]] of Object.entries(FAULTS)) {
  test(`the model catches that ${name}`, async (context) => {
    context.after(patch(path, from, to));
    const play = async () => {
      for (let seed = firstSeed; seed < firstSeed + 25; seed++) await playSequence(seed);
    };
    await assert.rejects(play, ({ code, message }) => {
      context.diagnostic(message.split("\n")[0]);
      return code === "ERR_ASSERTION" && /health|elevation|hit points/.test(message);
    });
  });
}
