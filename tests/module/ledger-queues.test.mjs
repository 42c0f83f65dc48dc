// A track works only on the head of its queue, so a delay changes when things happen and never what happens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MAX_QUEUED } from "../../foundry-module/scripts/core/ledger/timeline.mjs";
import { MINUTE, onCliff, refused } from "./ledger/game.mjs";

// From the cliff at 60 ft, two terraces lead down to the ground.
const ground = { upper: { spaces: [3, 4], height: 50 }, lower: { spaces: [5, 6], height: 30 } };
const heightsFallen = (game) => game.events.map(({ distance }) => distance.value);
const typedFall = (game, value) => game.start("fall", { subject: "ayla", distance: { value } });

for (const isDelayed of [false, true])
  test(`three walks down terraces are three falls in order${isDelayed ? ", though the rules were away" : ""}`, () => {
    const game = onCliff(60, { ground });
    game.areRulesAway = isDelayed;
    for (const space of [3, 5, 7]) game.move("ayla", space);
    game.bringRulesBack();
    assert.deepEqual(heightsFallen(game), [10, 20, 30]);
    assert.equal(game.look("ayla"), "space 7, 0 ft, 18 damage");
  });

test("a held fall holds up its token's next move until the GM applies it", () => {
  const game = onCliff(60, { ground, confirm: true });
  const card = game.move("ayla", 3);
  game.move("ayla", 5);
  assert.deepEqual(heightsFallen(game), [10]);
  game.click("apply", card);
  assert.deepEqual(heightsFallen(game), [10, 20]);
});

test("one token's held fall does not hold up another token", () => {
  const game = onCliff(30, { tokens: { bron: { at: [1, 30] } }, confirm: true });
  game.move("ayla", 3);
  game.world.confirm = false;
  game.move("bron", 3);
  assert.deepEqual([game.damage("ayla"), game.damage("bron")], [0, 9]);
});

test("cancelling the head of a queue lets the rest through in order", () => {
  const game = onCliff(30);
  game.areRulesAway = true;
  const cards = [10, 20, 40].map((height) => typedFall(game, height));
  game.areRulesAway = false;
  game.click("dismiss", cards[0]);
  assert.deepEqual(heightsFallen(game), [20, 40]);
});

test("a failed write holds up its queue until Retry", () => {
  const game = onCliff(30);
  game.doWritesFail = true;
  const card = typedFall(game, 10);
  game.doWritesFail = false;
  typedFall(game, 20);
  assert.equal(game.damage("ayla"), 0);
  game.click("retry", card);
  assert.equal(game.damage("ayla"), 9);
});

test("a fall that was queued behind the start of a long one is cancelled", () => {
  const game = onCliff(30, { tokens: { ayla: { at: [9, 1200] } } });
  game.areRulesAway = true;
  typedFall(game, 1200);
  const second = typedFall(game, 10);
  game.bringRulesBack();
  assert.equal(game.entries(second)[0].cancelled, "busy");
});

test("Ctrl+Z takes back a fall that still waits", () => {
  const game = onCliff(30);
  game.areRulesAway = true;
  const card = game.move("ayla", 3);
  game.move("ayla", 2, { how: "undo" });
  game.bringRulesBack();
  assert.equal(game.entries(card)[0].cancelled, "moveUndone");
  assert.equal(game.look("ayla"), "space 2, 30 ft, 0 damage");
});

test("the GM is reminded once in two minutes of a card that holds up a token", () => {
  const game = onCliff(30, { confirm: true });
  game.move("ayla", 3);
  game.move("ayla", 4);
  assert.deepEqual(game.notices, []);
  game.world.time += 2 * MINUTE;
  game.move("ayla", 5);
  game.move("ayla", 6);
  assert.deepEqual(game.notices, ["Notice.cardHoldsUp"]);
});

test("a full queue refuses a new fall, and keeps only the end of further moves", () => {
  const game = onCliff(30);
  game.areRulesAway = true;
  game.move("ayla", 3);
  for (let count = 0; count < MAX_QUEUED + 5; count++) game.move("ayla", 4 + (count % 2));
  assert.equal(game.track("ayla").queue.length, MAX_QUEUED + 1);
  assert.deepEqual(game.notices, ["Notice.movesNotJudged"]);
  refused(() => typedFall(game, 10), "queueFull");
});
