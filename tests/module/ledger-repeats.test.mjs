// A command may reach the ledger more than once, and counts once.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onCliff } from "./ledger/game.mjs";

const burn = (game) => game.start("burn", { subject: "ayla" });
const fall = (game) => game.move("ayla", 3);

// Each ends with the command that is then repeated. Ayla's fall takes three rounds.
const COMMANDS = {
  move: fall,
  "typed fall": (game) => game.start("fall", { subject: "ayla", distance: { value: 10 } }),
  burn,
  ram: (game) => game.start("ram", { subject: "object", other: "ayla", speed: { value: 5 } }),
  push: (game) => game.push(["ayla"], 5),
  collapse: (game) => game.collapse("cliff"),
  offer: (game) => game.offer("ayla", { type: "push", origins: { ayla: {} } }),
  acceptance: (game) => game.accept(game.move("ayla", 6, { gait: "teleport" })),
  turn(game) {
    fall(game);
    game.turn("ayla", 1);
  },
  "Next round"(game) {
    fall(game);
    game.advance("ayla");
  },
  "Put out"(game) {
    burn(game);
    game.send({ type: "stop", token: "ayla", track: "burn" });
  },
  "Undo of a round"(game) {
    const card = fall(game);
    game.advance("ayla");
    game.click("undo", card);
  },
  Reroll: (game) => game.click("reroll", burn(game)),
  "end of a combat"(game) {
    fall(game);
    game.send({ type: "combatEnded", combat: "combat", scenes: ["scene"] });
  },
};

for (const [name, play] of Object.entries(COMMANDS))
  test(`a repeated ${name} changes nothing more`, () => {
    const game = onCliff(1200);
    play(game);
    const { state, lastCommand } = game;
    assert.ok(state.cards.size);
    game.send(lastCommand);
    assert.deepEqual(game.state, state);
  });

test("a repeat of a move that is still queued is not queued again", () => {
  const game = onCliff(30);
  game.areRulesAway = true;
  fall(game);
  game.move("ayla", 4);
  const repeat = game.lastCommand;
  game.move("ayla", 5);
  game.send(repeat);
  game.bringRulesBack();
  assert.equal(game.look("ayla"), "space 5, 0 ft, 9 damage");
});

test("a late repeat of Undo does not take back what has been applied again", () => {
  const game = onCliff(30);
  const card = fall(game);
  game.click("undo", card);
  const undo = game.lastCommand;
  game.click("apply", card, { again: true });
  game.send(undo);
  assert.equal(game.look("ayla"), "space 3, 0 ft, 9 damage");
});

test("a repeated start is known by its card, long after its token has forgotten it", () => {
  const game = onCliff(30);
  COMMANDS["typed fall"](game);
  const start = game.lastCommand;
  for (let round = 1; round <= 20; round++) game.turn("ayla", round);
  const { cards } = game.state;
  game.send(start);
  assert.deepEqual(game.state.cards, cards);
});
