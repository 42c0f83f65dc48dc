// Burns, straight on the ledger. The toy rules do 10 for the blast and 3 for each pulse.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, onCliff, refused } from "./ledger/game.mjs";

function burning() {
  const game = new Game({ tokens: { ayla: { at: [0, 0] } } });
  return { game, blast: game.start("burn", { subject: "ayla" }) };
}
const pulse = (game) => game.advance("ayla", { track: "burn" });
const putOut = (game) => game.send({ type: "stop", token: "ayla", track: "burn" });

test("a blast is applied, undone and applied again, and the burn goes with it", () => {
  const { game, blast } = burning();
  assert.equal(game.look("ayla"), "space 0, 0 ft, 10 damage, scorched");
  game.click("undo", blast);
  assert.equal(game.look("ayla"), "space 0, 0 ft, 0 damage");
  game.click("apply", blast, { again: true });
  assert.equal(game.look("ayla"), "space 0, 0 ft, 10 damage, scorched");
});

test("each pulse has a card of its own, and undoing one leaves the token burning", () => {
  const { game, blast } = burning();
  const cards = [blast, pulse(game), pulse(game)];
  assert.equal(new Set(cards).size, 3);
  assert.equal(game.damage("ayla"), 16);
  game.click("undo", cards[2]);
  assert.equal(game.look("ayla"), "space 0, 0 ft, 13 damage, scorched");
});

test("a blast cannot be corrected until the pulse that followed it is undone", () => {
  const { game, blast } = burning();
  const card = pulse(game);
  refused(() => game.click("undo", blast), "overtaken");
  refused(() => game.click("reroll", blast), "overtaken");
  game.click("undo", card);
  game.click("undo", blast);
  assert.equal(game.look("ayla"), "space 0, 0 ft, 0 damage");
});

test("Put out ends a burn with no damage, and undoing it lights the burn again", () => {
  const { game } = burning();
  putOut(game);
  assert.equal(game.look("ayla"), "space 0, 0 ft, 10 damage");
  game.click("undo", game.track("ayla", "burn").card);
  assert.equal(game.look("ayla"), "space 0, 0 ft, 10 damage, scorched");
});

test("Put out comes after the pulses that are owed, and only once", () => {
  const { game } = burning();
  game.areRulesAway = true;
  game.turn("ayla", 1);
  game.turn("ayla", 2);
  putOut(game);
  refused(() => putOut(game), "alreadyEnded");
  game.bringRulesBack();
  assert.equal(game.look("ayla"), "space 0, 0 ft, 16 damage");
});

test("a burning token cannot be set alight again until it is put out", () => {
  const { game } = burning();
  refused(() => game.start("burn", { subject: "ayla" }), "alreadyBurning");
  putOut(game);
  game.start("burn", { subject: "ayla" });
  assert.equal(game.look("ayla"), "space 0, 0 ft, 20 damage, scorched");
});

test("two tokens of one actor burn once between them", () => {
  const game = new Game({ tokens: { one: { at: [0, 0], actor: "ayla" }, two: { at: [1, 0], actor: "ayla" } } });
  const card = game.start("burn", { subject: "one" }, { subject: "two" });
  assert.deepEqual(game.rows(card), ["one applied"]);
  game.turn("one", 1);
  game.turn("two", 1);
  assert.equal(game.damage("ayla"), 13);
});

test("one turn gives a round to both a burn and a fall", () => {
  const game = onCliff(1200);
  game.start("burn", { subject: "ayla" });
  game.move("ayla", 3);
  game.turn("ayla", 1);
  assert.equal(game.look("ayla"), "space 3, 200 ft, 13 damage, falling, scorched");
});

test("a blast cannot be undone from under its pulses by asking for the whole", () => {
  const game = new Game({ tokens: { ayla: { at: [0, 0] } } });
  const blast = game.start("burn", { subject: "ayla" });
  game.turn("ayla", 1);
  const before = game.look("ayla");
  assert.throws(() => game.click("undo", blast, { whole: true }));
  assert.equal(game.look("ayla"), before);
});
