// Things that are dropped on tokens, straight on the ledger. The toy rules do 3 damage for each 10 ft.

import assert from "node:assert/strict";
import { test } from "node:test";
import { OBJECT_ID } from "../../foundry-module/scripts/core/ids.mjs";
import { Game } from "./ledger/game.mjs";

const ANVIL = { subject: OBJECT_ID, body: { name: "Anvil", mass_kg: 50 }, distance: { value: 20 } };

function dropOn(tokens) {
  const game = new Game({ tokens });
  return { game, card: game.start("drop", ...Object.keys(tokens).map((other) => ({ ...ANVIL, other }))) };
}

test("a falling object hurts each token under it, and is undone and applied again", () => {
  const { game, card } = dropOn({ ayla: { at: [0, 0] }, bron: { at: [1, 0] } });
  const damages = () => [game.damage("ayla"), game.damage("bron")];
  assert.deepEqual(damages(), [6, 6]);
  game.click("undo", card);
  assert.deepEqual(damages(), [0, 0]);
  game.click("apply", card, { again: true, token: "bron" });
  assert.deepEqual(damages(), [0, 6]);
});

test("the object goes to the rules as it was described, and has no row", () => {
  const { game, card } = dropOn({ ayla: { at: [0, 0] } });
  assert.deepEqual(game.events[0].subject, { id: OBJECT_ID, name: "Anvil", mass_kg: 50, traits: {} });
  assert.deepEqual(game.rows(card), ["ayla applied"]);
});

test("two tokens of one actor are hurt once, for as long as either hit stands", () => {
  const { game, card } = dropOn({ one: { at: [0, 0], actor: "ayla" }, two: { at: [1, 0], actor: "ayla" } });
  assert.equal(game.damage("ayla"), 6);
  game.click("undo", card, { token: "one" });
  assert.equal(game.damage("ayla"), 6);
  game.click("undo", card, { token: "two" });
  assert.equal(game.damage("ayla"), 0);
});

test("of two tokens of one actor, the visible one takes the harm", () => {
  const { game } = dropOn({ spy: { at: [0, 0], actor: "ayla", hidden: true }, seen: { at: [1, 0], actor: "ayla" } });
  const targets = [...game.state.cards.values()].flatMap(({ entries }) => entries[0].targets);
  assert.deepEqual(
    targets.filter(({ twin }) => !twin).map(({ token }) => token),
    ["seen"],
  );
  assert.equal(game.damage("ayla"), 6);
});
