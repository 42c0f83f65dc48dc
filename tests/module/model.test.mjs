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

for (const [seed, way, what] of [
  [441, "bridge", "a late move is put right after two moves have crossed"],
  [530, "bridge", "a player's answer counts though the leader's connection stalls as the time runs out"],
  [602, "bridge", "a card that a late write sets back is restored by the leader after next"],
  [2000165, "bridge", "a deleted card that a hidden jumper's round brings back shows nothing of the old"],
  [2000329, "switching", "a jumper who crashes is in the way of one who lands later, whichever is resolved first"],
  [2000332, "switching", "two who are finished together take the same spaces, whichever is resolved first"],
  [3000143, "switching", "a timeline that a late write sets back catches up with its card"],
  [3000428, "bridge", "Undo of a typed fall onto ground that has gone is an offer"],
  [3000499, "switching", "a GM's drag counts, though a typed fall of a token that hangs on an edge is still waiting"],
])
  test(what, async () => assert.ok((await playSequence(seed, way))["times compared"] > 0));
