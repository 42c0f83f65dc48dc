// A fall that takes rounds, straight on the ledger. The toy rules fall 500 ft a round.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onCliff, refused } from "./ledger/game.mjs";

/** Ayla after the first round of a fall of 1,200 ft. */
function falling(setup) {
  const game = onCliff(1200, setup);
  return { game, card: game.move("ayla", 3) };
}
const endingOn = (game, card) => game.entries(card).at(-1).targets[0].ended;

test("a long fall comes down round by round on one card, and hurts only at the landing", () => {
  const { game, card } = falling();
  assert.equal(game.look("ayla"), "space 3, 700 ft, 0 damage, falling");
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 3, 200 ft, 0 damage, falling");
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 3, 0 ft, 360 damage");
  assert.deepEqual([...game.state.cards.keys()], [card]);
  refused(() => game.advance("ayla"), "nothingToAdvance");
});

test("Undo takes back one round of a long fall at a time", () => {
  const { game, card } = falling();
  game.advance("ayla");
  game.advance("ayla");
  for (const expected of ["3, 200 ft, 0 damage, falling", "3, 700 ft, 0 damage, falling", "2, 1200 ft, 0 damage"]) {
    game.click("undo", card);
    assert.equal(game.look("ayla"), `space ${expected}`);
  }
});

test("an undone landing can be applied again", () => {
  const { game, card } = falling();
  game.advance("ayla", { pace: "finish" });
  game.click("undo", card);
  game.click("apply", card, { again: true });
  assert.equal(game.look("ayla"), "space 3, 0 ft, 360 damage");
});

test("undoing the whole of a long fall returns the token to the top", () => {
  const { game, card } = falling();
  game.advance("ayla");
  game.advance("ayla");
  game.click("undo", card, { whole: true });
  assert.equal(game.look("ayla"), "space 2, 1200 ft, 0 damage");
});

for (const pace of ["skip", "finish"])
  test(`a long fall lands with one ${pace}, and its quiet rounds get no entry`, () => {
    const game = onCliff(2200);
    const card = game.move("ayla", 3);
    game.advance("ayla", { pace });
    assert.equal(game.look("ayla"), "space 3, 0 ft, 660 damage");
    assert.equal(game.entries(card).length, 2);
  });

test("a rescue ends a long fall where the token is", () => {
  const { game, card } = falling();
  game.send({ type: "stop", token: "ayla", track: "movement" });
  assert.equal(game.look("ayla"), "space 3, 700 ft, 0 damage");
  assert.equal(endingOn(game, card), "rescued");
  refused(() => game.send({ type: "stop", token: "ayla", track: "movement" }), "alreadyEnded");
});

test("a faller who gains flight is held up at the next round", () => {
  const { game, card } = falling();
  game.world.tokens.ayla.hold = "flying";
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 3, 700 ft, 0 damage");
  assert.equal(endingOn(game, card), "heldUp");
});

test("a player's move of a falling token is put back", () => {
  const { game } = falling();
  game.move("ayla", 9, { by: "pat" });
  assert.equal(game.look("ayla"), "space 3, 700 ft, 0 damage, falling");
});

test("a GM's move carries a falling token along, onto the ground that is there", () => {
  const { game } = falling({ ground: { tower: { spaces: [9, 9], height: 400 } } });
  game.move("ayla", 9);
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 9, 400 ft, 240 damage");
});

test("a GM who puts a falling token on the ground ends its fall unhurt", () => {
  const { game, card } = falling();
  game.move("ayla", 9, { elevation: 0 });
  assert.equal(game.look("ayla"), "space 9, 0 ft, 0 damage");
  assert.equal(endingOn(game, card), "setDown");
});

test("a falling token cannot be given a second fall", () => {
  const { game } = falling();
  refused(() => game.start("fall", { subject: "ayla", distance: { value: 10 } }), "alreadyFalling");
});

test("deleting a falling token ends its fall and drops its timeline", () => {
  const { game, card } = falling();
  game.deleteToken("ayla");
  assert.equal(endingOn(game, card), "tokenGone");
  assert.deepEqual(game.view().peekTimelines(), []);
});
