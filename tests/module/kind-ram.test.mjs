// Rams, straight on the ledger. Under the toy rules a victim takes the rammer's speed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, onCliff } from "./ledger/game.mjs";

const street = () => new Game({ tokens: { cart: { at: [0, 0] }, ayla: { at: [1, 0] }, bron: { at: [2, 0] } } });
const hit = (other, more) => ({ subject: "cart", other, speed: { value: 20 }, ...more });
const RECOIL = { roles: { recoil: true } };

test("a ram hurts both sides and moves neither, and is undone and applied again", () => {
  const game = street();
  const card = game.start("ram", hit("ayla", RECOIL));
  const both = () => [game.look("cart"), game.look("ayla")];
  const hurt = ["space 0, 0 ft, 1 damage", "space 1, 0 ft, 20 damage"];
  assert.deepEqual(both(), hurt);
  game.click("undo", card);
  assert.deepEqual(both(), ["space 0, 0 ft, 0 damage", "space 1, 0 ft, 0 damage"]);
  game.click("apply", card, { again: true });
  assert.deepEqual(both(), hurt);
});

test("a rammer has a row with a later victim only if that hit hurts the rammer", () => {
  const game = street();
  const unhurt = game.start("ram", hit("ayla"), hit("bron"));
  assert.deepEqual(game.rows(unhurt), ["cart applied", "ayla applied", "bron applied"]);
  const hurt = game.start("ram", hit("ayla", RECOIL), hit("bron", RECOIL));
  assert.deepEqual(game.rows(hurt), ["cart applied", "ayla applied", "cart applied", "bron applied"]);
  assert.equal(game.damage("cart"), 2);
});

test("Change… gives a ram a new speed", () => {
  const game = street();
  const card = game.start("ram", hit("ayla"));
  assert.deepEqual(game.events[0].speed, { value: 20, unit: "km/h" });
  game.click("amend", card, { changes: { speed: { value: 35 } } });
  assert.equal(game.damage("ayla"), 35);
});

test("a ram does not wait for its rammer's held fall", () => {
  const game = onCliff(30, { tokens: { orc: { at: [9, 0] } }, confirm: true });
  game.move("ayla", 3);
  game.world.confirm = false;
  game.start("ram", hit("orc", { subject: "ayla" }));
  assert.deepEqual([game.damage("ayla"), game.damage("orc")], [0, 20]);
});

test("a waiting ram is cancelled for the victim who is deleted, and goes on for the other", () => {
  const game = street();
  game.areRulesAway = true;
  const card = game.start("ram", hit("ayla"), hit("bron"));
  game.deleteToken("ayla");
  game.bringRulesBack();
  assert.equal(game.entries(card)[0].cancelled, "tokenGone");
  assert.deepEqual([game.damage("ayla"), game.damage("bron")], [0, 20]);
});
