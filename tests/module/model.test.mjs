// Delay changes when, never what, and the invariants hold after every action. model/run.mjs is the long form.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ALL_ACTIONS, playSequence } from "./model/play.mjs";
import { WAYS } from "./model/session.mjs";
import { FIRST_SEED_WITH_EDITS } from "./model/world.mjs";

/** From here, few sequences are needed to meet everything. Any other seed would do, more slowly. */
const FIRST_SEED = FIRST_SEED_WITH_EDITS + 107;
const MAX_SEQUENCES = 30;
const SET_UPS = 5;

const TROUBLES = [
  "bridge stopped",
  "delays changed",
  "holding switched",
  "writes failed",
  "leader reloaded",
  "leader reloaded while a card was open",
  "leader stalled",
  "world relaunched",
  "events in the browser",
];

test("every action and trouble leaves both tables alike, and breaks no invariant", async (context) => {
  const unseen = new Set([...Object.keys(ALL_ACTIONS), ...TROUBLES]);
  let played = 0;
  for (; played < SET_UPS || (unseen.size && played < MAX_SEQUENCES); played++) {
    const way = WAYS[(FIRST_SEED + played) % WAYS.length];
    const counts = await playSequence(FIRST_SEED + played, way);
    assert.ok(way !== "browser" || !counts["bridge stopped"]);
    for (const name of Object.keys(counts)) unseen.delete(name);
  }
  context.diagnostic(`${played} sequences`);
  assert.deepEqual([...unseen], []);
});
