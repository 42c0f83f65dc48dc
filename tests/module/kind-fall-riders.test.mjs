// A rider shares its mount's fate when a correction changes the mount's save at an edge.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onCliff } from "./ledger/game.mjs";

const mounted = () =>
  onCliff(30, {
    ground: { cliff: { spaces: [0, 2], height: 30, saveDc: 4 } },
    tokens: { ayla: { at: [2, 35], hold: "carried" }, horse: { at: [2, 30], riders: ["ayla"] } },
  });

test("a rider is back in the saddle when a reroll makes its mount's save", () => {
  const game = mounted();
  const card = game.move("horse", 3);
  game.world.die = 5;
  game.click("reroll", card);
  assert.equal(game.look("horse"), "space 2, 30 ft, 0 damage");
  assert.equal(game.look("ayla"), "space 2, 35 ft, 0 damage");
});

test("a rider falls when a reroll fails its mount's save", () => {
  const game = mounted();
  game.world.die = 5;
  const card = game.move("horse", 3);
  game.world.die = 3;
  game.click("reroll", card);
  assert.equal(game.look("horse"), "space 3, 0 ft, 9 damage");
  assert.equal(game.look("ayla"), "space 3, 5 ft, 9 damage");
});

test("a rider follows its mount through rerolls that fail and make the save by turns", () => {
  const game = mounted();
  const card = game.move("horse", 3);
  for (const die of [5, 3, 5, 3]) {
    game.world.die = die;
    game.click("reroll", card);
    assert.match(game.look("ayla"), die === 5 ? /^space 2, 35 ft, 0 damage/ : /^space 3, 5 ft, [1-9]\d* damage/);
  }
});
