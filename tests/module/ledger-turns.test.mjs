// Something ongoing gets one round for each round of a combat. Each round of the toy rules' fall is 500 ft.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inRound, onCliff } from "./ledger/game.mjs";

/** Ayla one round into a fall of ten, which began at a point of the combat. */
function fallingSince(timing) {
  const game = onCliff(5000);
  return { game, card: game.move("ayla", 3, { timing }) };
}
const roundsFallen = (game) => (5000 - game.world.tokens.ayla.place.elevation) / 500;

for (const [name, timing, turns, expected] of [
  ["each turn gives a fall one round", inRound(1), [2, 3, 4], 4],
  ["a turn that is reported twice counts once", inRound(1), [2, 2], 2],
  ["turns that the GM rewinds and plays again count once", inRound(1), [2, 3, 2, 3, 4], 4],
  ["rounds that the GM skips are not made up", inRound(1), [7], 2],
  ["a fall's start is its round, even if the token has yet to act", inRound(1, ["ayla"]), [1], 1],
  ["a fall that began outside combat goes on at the first turn", undefined, [1], 2],
])
  for (const isDelayed of [false, true])
    test(`${name}${isDelayed ? ", while the rules are away" : ""}`, () => {
      const { game } = fallingSince(timing);
      game.areRulesAway = isDelayed;
      for (const round of turns) game.turn("ayla", round);
      game.bringRulesBack();
      assert.equal(roundsFallen(game), expected);
    });

test("a burn pulses in the round of its blast only if the token has yet to act", () => {
  const damages = [["ayla"], []].map((toAct) => {
    const game = onCliff(30);
    game.start("burn", { subject: "ayla", timing: inRound(1, toAct) });
    game.turn("ayla", 1);
    return game.damage("ayla");
  });
  assert.deepEqual(damages, [13, 10]);
});

test("Next round uses up that round's turn", () => {
  const { game } = fallingSince(inRound(1));
  game.advance("ayla", { timing: inRound(2, ["ayla"]) });
  game.turn("ayla", 2);
  assert.equal(roundsFallen(game), 2);
});

test("a dismissed round leaves the token where it was, and uses up its turn", () => {
  const { game, card } = fallingSince(inRound(1));
  game.world.confirm = true;
  game.turn("ayla", 2);
  game.click("dismiss", card);
  game.world.confirm = false;
  game.turn("ayla", 2);
  assert.equal(roundsFallen(game), 1);
  game.turn("ayla", 3);
  assert.equal(roundsFallen(game), 2);
});

test("an undone round can have its turn again", () => {
  const { game, card } = fallingSince(inRound(1));
  game.turn("ayla", 2);
  game.click("undo", card);
  assert.equal(roundsFallen(game), 1);
  game.turn("ayla", 2);
  assert.equal(roundsFallen(game), 2);
});

test("another combat counts its own rounds", () => {
  const { game } = fallingSince(inRound(9));
  game.send({ type: "turn", token: "ayla", timing: { ...inRound(1), combat: "another" } });
  assert.equal(roundsFallen(game), 2);
});

test("once the GM has renumbered the rounds, the next one counts", () => {
  const { game } = fallingSince(inRound(9));
  game.send({ type: "roundsRenumbered", combat: "combat", from: 9, to: 1 });
  game.turn("ayla", 1);
  assert.equal(roundsFallen(game), 1);
  game.turn("ayla", 2);
  assert.equal(roundsFallen(game), 2);
});
