// Ground that hurts each round, straight on the ledger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, onCliff } from "./ledger/game.mjs";

const ground = { lava: { spaces: [3, 5], height: 0, eachRound: "8" } };
const inLava = (tokens = { ayla: { at: [3, 0] } }) => new Game({ ground, tokens });

test("a turn that starts in lava hurts, and is undone and applied again", () => {
  const game = inLava();
  const card = game.turn("ayla", 1);
  assert.equal(game.damage("ayla"), 8);
  game.click("undo", card);
  assert.equal(game.damage("ayla"), 0);
  game.click("apply", card, { again: true });
  assert.equal(game.damage("ayla"), 8);
});

test("lava hurts once a round, however the GM steps back and forth", () => {
  const game = inLava();
  for (const round of [1, 1, 2, 1, 2, 3]) game.turn("ayla", round);
  assert.equal(game.damage("ayla"), 24);
});

test("lava spares a token beside it, one above it, and one that cannot be hurt", () => {
  const tokens = { beside: { at: [2, 0] }, above: { at: [3, 10] }, crate: { at: [4, 0], isObject: true } };
  const game = inLava(tokens);
  for (const token of Object.keys(tokens)) assert.equal(game.turn(token, 1), undefined, token);
});

test("lava hurts an actor with two tokens once a round", () => {
  const game = inLava({ one: { at: [3, 0], actor: "ayla" }, two: { at: [4, 0], actor: "ayla" } });
  game.turn("one", 1);
  game.turn("two", 1);
  assert.equal(game.damage("ayla"), 8);
});

test("a turn that comes while a fall into lava waits is judged after the landing", () => {
  const game = onCliff(30, { ground });
  game.areRulesAway = true;
  game.move("ayla", 3);
  game.turn("ayla", 1);
  game.bringRulesBack();
  // The fall, the lava on landing, and the lava at the turn.
  assert.equal(game.damage("ayla"), 9 + 8 + 8);
});

test("lava hurts again in rounds that the GM has renumbered", () => {
  const game = inLava();
  game.turn("ayla", 5);
  game.send({ type: "roundsRenumbered", combat: "combat", from: 5, to: 1 });
  game.turn("ayla", 1);
  assert.equal(game.damage("ayla"), 8);
  game.turn("ayla", 2);
  assert.equal(game.damage("ayla"), 16);
});

test("the rounds of a combat that has ended are forgotten", () => {
  const game = inLava();
  game.turn("ayla", 1);
  game.send({ type: "combatEnded", combat: "combat", scenes: [] });
  game.turn("ayla", 1);
  assert.equal(game.damage("ayla"), 16);
});
