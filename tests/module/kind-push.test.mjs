// Pushes, straight on the ledger. In the fake world every push goes east.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, onCliff, placeAt, refused } from "./ledger/game.mjs";

const backFromEdge = (tokens) => onCliff(30, { tokens: { ayla: { at: [0, 30] }, ...tokens } });

test("a push over an edge is a fall, and Undo goes back to where the push began", () => {
  const game = backFromEdge();
  const card = game.push(["ayla"], 20);
  assert.equal(game.look("ayla"), "space 3, 0 ft, 9 damage");
  game.click("undo", card);
  assert.equal(game.look("ayla"), "space 0, 30 ft, 0 damage");
  game.click("apply", card, { again: true });
  assert.equal(game.look("ayla"), "space 3, 0 ft, 9 damage");
});

test("the rules are told how far a push was meant to go, and how far it went", () => {
  const game = backFromEdge();
  game.push(["ayla"], 20);
  const [{ push }] = game.events;
  assert.deepEqual(push.distance, { value: 20, unit: "ft" });
  assert.deepEqual(push.moved, { value: 15, unit: "ft" });
});

test("a push that stops short of the edge only moves the token, and can be undone", () => {
  const game = backFromEdge();
  const card = game.push(["ayla"], 10);
  assert.equal(game.look("ayla"), "space 2, 30 ft, 0 damage");
  game.click("undo", card);
  assert.equal(game.look("ayla"), "space 0, 30 ft, 0 damage");
});

test("a push onto spikes does their damage, and a push along them does not", () => {
  const ground = { spikes: { spaces: [1, 5], height: 0, extra: "7" } };
  const game = new Game({ ground, tokens: { ayla: { at: [0, 0] } } });
  game.push(["ayla"], 5);
  game.push(["ayla"], 5);
  assert.equal(game.look("ayla"), "space 2, 0 ft, 7 damage");
});

test("a save leaves a pushed token at the edge, not where the push began", () => {
  const game = backFromEdge();
  game.editGround("cliff", { saveDc: 3 });
  game.push(["ayla"], 20);
  assert.equal(game.look("ayla"), "space 2, 30 ft, 0 damage");
});

test("one push of several tokens makes one card", () => {
  const game = backFromEdge({ bron: { at: [2, 30] } });
  const card = game.push(["ayla", "bron"], 5);
  assert.deepEqual(game.rows(card), ["ayla applied", "bron applied"]);
  assert.equal(game.look("ayla"), "space 1, 30 ft, 0 damage");
  assert.equal(game.look("bron"), "space 3, 0 ft, 9 damage");
});

test("the same push by a second GM is refused", () => {
  const game = backFromEdge();
  game.push(["ayla"], 5);
  refused(() => game.push(["ayla"], 5, { user: "other", places: { ayla: placeAt(0, 30) } }), "notStill");
});

test("a GM's second push waits for the first, and begins where that ends", () => {
  const game = backFromEdge();
  game.areRulesAway = true;
  game.push(["ayla"], 10);
  game.push(["ayla"], 5);
  assert.equal(game.look("ayla"), "space 0, 30 ft, 0 damage");
  game.bringRulesBack();
  assert.equal(game.look("ayla"), "space 3, 0 ft, 9 damage");
});

test("a push off a high cliff goes on as a fall, during which the token cannot be pushed", () => {
  const game = onCliff(600);
  game.push(["ayla"], 5);
  refused(() => game.push(["ayla"], 5), "notStill");
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 3, 0 ft, 180 damage");
});
