// Sequences that once failed. Each takes some seconds, so scripts/test-long plays them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playSequence } from "./play.mjs";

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
  [10000058, "bridge", "a pit that one faller opens does not change a jumper who is finished at the same time"],
  [13000094, "bridge", "a jumper is not buried by a floor that rises past them"],
  [14000844, "switching", "a late write that lands while the system deals a hit is not taken for that hit"],
  [17000013, "browser", "a reaction on a deleted card counts alike for the leader of that time and for the next"],
  [18000585, "switching", "a late card names lava though its token has left the lava"],
])
  test(what, async () => assert.ok((await playSequence(seed, way))["times compared"] > 0));
