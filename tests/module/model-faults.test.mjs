// The model must be able to fail. Each of these faults is planted in the module's source, and must be caught.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playSequence } from "./model/play.mjs";
import { patch } from "./table/modules.mjs";

// The file, what is replaced and by what, and a seed that meets the fault soon.
const FAULTS = {
  "a turn is dropped while an earlier round waits": [
    "scripts/core/ledger/inputs/rounds.mjs",
    "if (!mayGoOn(ledger, timeline, name) ||",
    "if (trackOf(timeline, name).queue.length || !mayGoOn(ledger, timeline, name) ||",
  ],
  "a repeated write deals its damage again": [
    "scripts/core/sheet/markers.mjs",
    "const index = markers.findIndex((marker) => marker.key === key);",
    "const index = receipt ? markers.findIndex((marker) => marker.key === key) : -1;",
  ],
  "a move is judged from where the token was shown": [
    "scripts/core/ledger/judging.mjs",
    "unseenByMover ? fromTrueHeight(token, move, unseenByMover) : move.waypoints",
    "move.waypoints",
  ],
  "Undo gives back what a later card would have taken": [
    "scripts/systems/sheet-paths.mjs",
    "taken.amount, hit.later,",
    "taken.amount, [],",
    48,
  ],
};

const RULES = ["both plays end alike", "cards agree with sheets"];

for (const [name, [path, from, to, firstSeed = 1]] of Object.entries(FAULTS)) {
  test(`the model catches that ${name}`, async (context) => {
    context.after(patch(path, from, to));
    for (let seed = firstSeed; seed < firstSeed + 25; seed++) {
      const { findings = [] } = await playSequence(seed).catch((error) =>
        error.findings ? error : assert.ifError(error),
      );
      const caught = findings.find(
        ({ rule, text }) => RULES.includes(rule) && /health|elevation|hit points/.test(text),
      );
      if (caught) return context.diagnostic(`Sequence ${seed}, action ${caught.at}: ${caught.rule}`);
    }
    assert.fail("No sequence caught it.");
  });
}
