// A fall of one round, straight on the ledger. The toy rules do 3 damage for each 10 ft.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, MINUTE, onCliff, refused } from "./ledger/game.mjs";

test("a walk off a cliff is applied, undone and applied again with the same dice", () => {
  const game = onCliff(30);
  const card = game.move("ayla", 3);
  assert.equal(game.look("ayla"), "space 3, 0 ft, 9 damage");
  game.click("undo", card);
  assert.equal(game.look("ayla"), "space 2, 30 ft, 0 damage");
  game.world.die = 6;
  game.click("apply", card, { again: true });
  assert.equal(game.look("ayla"), "space 3, 0 ft, 9 damage");
});

test("a walk along the top is no fall", () => {
  const game = onCliff(30);
  assert.equal(game.move("ayla", 0), undefined);
  assert.equal(game.look("ayla"), "space 0, 30 ft, 0 damage");
});

test("the rules are told the height, surface and damage of the ground that is landed on", () => {
  const game = onCliff(30, { ground: { spikes: { spaces: [3, 3], height: 10, surface: "spikes", extra: "7" } } });
  game.move("ayla", 3);
  assert.deepEqual(game.events[0].distance, { value: 20, unit: "ft" });
  assert.equal(game.events[0].surface, "spikes");
  assert.equal(game.look("ayla"), "space 3, 10 ft, 13 damage");
});

for (const [name, elevation, distance, expected] of [
  ["hurts a token on the ground and leaves it there", 0, { value: 40 }, "0 ft, 12 damage"],
  ["lowers a token by that much", 100, { value: 10, unit: "yd" }, "70 ft, 9 damage"],
  ["takes a token no lower than the ground", 20, { value: 50 }, "0 ft, 15 damage"],
])
  test(`a typed fall ${name}`, () => {
    const game = new Game({ tokens: { ayla: { at: [5, elevation] } } });
    const card = game.start("fall", { subject: "ayla", distance });
    assert.equal(game.look("ayla"), `space 5, ${expected}`);
    game.click("undo", card);
    assert.equal(game.look("ayla"), `space 5, ${elevation} ft, 0 damage`);
  });

test("Change… keeps the dice, Reroll draws new ones, and each replaces the damage", () => {
  const game = onCliff(40);
  const card = game.move("ayla", 3);
  game.world.die = 5;
  game.click("amend", card, { changes: { inputs: { brace: true } } });
  assert.equal(game.damage("ayla"), 6);
  game.click("reroll", card);
  assert.equal(game.damage("ayla"), 10);
});

test("a correction does not fetch back a token that has walked on", () => {
  const game = onCliff(30);
  const card = game.move("ayla", 3);
  game.move("ayla", 8);
  game.world.die = 1;
  game.click("reroll", card);
  assert.equal(game.look("ayla"), "space 8, 0 ft, 3 damage");
});

test("a save keeps the token on the edge, and a failed one does not", () => {
  const game = onCliff(30, { ground: { cliff: { spaces: [0, 2], height: 30, saveDc: 3 } } });
  const card = game.move("ayla", 3);
  assert.equal(game.look("ayla"), "space 2, 30 ft, 0 damage");
  game.world.die = 2;
  game.click("reroll", card);
  assert.equal(game.look("ayla"), "space 3, 0 ft, 6 damage");
});

test("whoever is landed on has a row that can be undone by itself", () => {
  const game = onCliff(30, { tokens: { orc: { at: [3, 0] } } });
  const card = game.move("ayla", 3);
  assert.equal(game.damage("orc"), 3);
  game.click("undo", card, { token: "orc" });
  assert.deepEqual([game.damage("ayla"), game.damage("orc")], [9, 0]);
});

test("a player's fall hurts someone else only on the GM's Apply", () => {
  const game = onCliff(30, { tokens: { orc: { at: [3, 0] } } });
  const card = game.move("ayla", 3, { by: "pat" });
  assert.deepEqual(game.rows(card), ["ayla applied", "orc held"]);
  assert.equal(game.damage("orc"), 0);
  game.click("apply", card);
  assert.deepEqual([game.damage("ayla"), game.damage("orc")], [9, 3]);
});

test("tokens that are moved together share a card and do not land on each other", () => {
  const game = onCliff(30, { tokens: { bron: { at: [2, 30] } } });
  const card = game.move("ayla", 3, { group: "both" });
  game.move("bron", 3, { group: "both" });
  assert.deepEqual(game.rows(card), ["ayla applied", "bron applied"]);
  assert.deepEqual([game.damage("ayla"), game.damage("bron")], [9, 9]);
});

test("a hidden token that falls with others has a card of its own", () => {
  const game = onCliff(30, { tokens: { spy: { at: [2, 30], hidden: true } } });
  const cards = ["ayla", "spy"].map((token) => game.move(token, 3, { group: "both" }));
  assert.deepEqual(
    cards.map((card) => game.rows(card)),
    [["ayla applied"], ["spy applied"]],
  );
});

test("a rider falls with its mount, and stays in the saddle", () => {
  const game = onCliff(30, {
    tokens: { ayla: { at: [2, 35], hold: "carried" }, horse: { at: [2, 30], riders: ["ayla"] } },
  });
  const card = game.move("horse", 3);
  assert.equal(game.look("ayla"), "space 3, 5 ft, 9 damage");
  game.click("undo", card);
  assert.equal(game.look("ayla"), "space 2, 35 ft, 0 damage");
});

test("a rider does not fall if its mount makes the save", () => {
  const ground = { cliff: { spaces: [0, 2], height: 30, saveDc: 3 } };
  const game = onCliff(30, { ground, tokens: { horse: { at: [2, 30], riders: ["ayla"] } } });
  const card = game.move("horse", 3);
  assert.equal(game.entries(card)[1].cancelled, "mountStayed");
  assert.equal(game.look("ayla"), "space 2, 30 ft, 0 damage");
});

test("a rider who was dragged over the edge with its mount goes back with it when the mount makes the save", () => {
  const ground = { cliff: { spaces: [0, 2], height: 30, saveDc: 3 } };
  const tokens = { ayla: { at: [3, 35], hold: "carried" }, horse: { at: [2, 30], riders: ["ayla"] } };
  const game = onCliff(30, { ground, tokens });
  game.move("horse", 3);
  assert.equal(game.look("horse"), "space 2, 30 ft, 0 damage");
  assert.equal(game.look("ayla"), "space 2, 35 ft, 0 damage");
});

test("undoing two falls, the earlier one first, returns the token to the top", () => {
  const game = onCliff(30, { ground: { ledge: { spaces: [3, 3], height: 20 } } });
  const cards = [game.move("ayla", 3), game.move("ayla", 4)];
  game.click("undo", cards[0]);
  assert.equal(game.look("ayla"), "space 4, 0 ft, 6 damage");
  game.click("undo", cards[1]);
  assert.equal(game.look("ayla"), "space 2, 30 ft, 0 damage");
});

test("an undone fall cannot be applied again once the token has taken that drop anew", () => {
  const game = onCliff(30);
  const card = game.move("ayla", 3);
  game.click("undo", card);
  game.move("ayla", 3);
  refused(() => game.click("apply", card, { again: true }), "fellAgain");
});

for (const [order, first, second] of [
  ["older", 0, 1],
  ["newer", 1, 0],
])
  test(`of two undone falls off one ledge, only one can be applied again, the ${order} first`, () => {
    const game = onCliff(30);
    const cards = [1, 2].map(() => {
      const card = game.move("ayla", 3);
      game.click("undo", card);
      return card;
    });
    game.click("apply", cards[first], { again: true });
    refused(() => game.click("apply", cards[second], { again: true }), "fellAgain");
    assert.equal(game.look("ayla"), "space 3, 0 ft, 9 damage");
  });

test("whoever was landed on is hurt again only together with the fall", () => {
  const game = onCliff(30, { tokens: { orc: { at: [3, 0] } } });
  const card = game.move("ayla", 3);
  game.click("undo", card);
  refused(() => game.click("apply", card, { again: true, token: "orc" }), "nobodyFell");
  game.click("apply", card, { again: true });
  assert.deepEqual([game.damage("ayla"), game.damage("orc")], [9, 3]);
});

for (const [type, confirm, state] of [
  ["undo", false, "undone"],
  ["dismiss", true, "dismissed"],
])
  test(`a held hit on whoever was below is dismissed once the faller's own row is ${state}`, () => {
    const game = onCliff(30, { tokens: { orc: { at: [3, 0] } }, confirm });
    const card = game.move("ayla", 3, { by: "pat" });
    game.click(type, card, { token: "ayla" });
    assert.deepEqual(game.rows(card), [`ayla ${state}`, "orc dismissed"]);
  });

test("Reroll of a typed fall does not lower a token whose ground has gone since", () => {
  const game = onCliff(30);
  const card = game.start("fall", { subject: "ayla", distance: { value: 10 } });
  game.editGround("cliff", { height: 10 });
  game.click("reroll", card);
  assert.equal(game.look("ayla"), "space 2, 30 ft, 3 damage");
});

test("an undone fall cannot be applied again onto other ground", () => {
  const game = onCliff(30);
  const card = game.move("ayla", 3);
  game.click("undo", card);
  game.editGround("ledge", { spaces: [3, 3], height: 20 });
  refused(() => game.click("apply", card, { again: true }), "groundChanged");
});

test("a held fall is worked out anew, with its dice, when the ground below is edited", () => {
  const game = onCliff(30, { confirm: true });
  const card = game.move("ayla", 3);
  game.world.die = 6;
  game.editGround("ledge", { spaces: [3, 3], height: 10 });
  assert.equal(game.look("ayla"), "space 3, 30 ft, 0 damage");
  game.click("apply", card);
  assert.equal(game.look("ayla"), "space 3, 10 ft, 6 damage");
});

test("a held fall is cancelled when ground is drawn under the token", () => {
  const game = onCliff(30, { confirm: true });
  const card = game.move("ayla", 3);
  game.editGround("cliff", { spaces: [0, 3] });
  assert.equal(game.entries(card)[0].cancelled, "groundChanged");
});

test("a fall that has waited more than two minutes is held for the GM", () => {
  const game = onCliff(30);
  game.areRulesAway = true;
  const card = game.move("ayla", 3);
  game.world.time += 2 * MINUTE + 1;
  game.bringRulesBack();
  assert.deepEqual(game.rows(card), ["ayla held"]);
});

test("landing in a hidden pit reveals it, and Undo hides it again", () => {
  const pit = { spaces: [3, 3], height: -20, hidden: true };
  const game = new Game({ ground: { pit }, tokens: { ayla: { at: [2, 0] } } });
  const card = game.move("ayla", 3);
  assert.equal(game.world.ground.pit.hidden, false);
  game.click("undo", card);
  assert.equal(game.world.ground.pit.hidden, true);
});

test("a hidden token's fall leaves a hidden pit hidden", () => {
  const pit = { spaces: [3, 3], height: -20, hidden: true };
  const game = new Game({ ground: { pit }, tokens: { spy: { at: [2, 0], hidden: true } } });
  game.move("spy", 3);
  assert.equal(game.look("spy"), "space 3, -20 ft, 6 damage");
  assert.equal(game.world.ground.pit.hidden, true);
});
