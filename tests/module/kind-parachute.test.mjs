// Parachute jumps, straight on the ledger. The toy rules sink 100 ft and drift two spaces east each round.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, placeAt, refused } from "./ledger/game.mjs";

/** Ayla and any others just out of an aircraft at 200 ft, over space 5. */
function jumping({ tokens, intent, ...setup } = {}) {
  const game = new Game({ tokens: { ayla: { at: [5, 200] }, ...tokens }, ...setup });
  return { game, card: game.start("jump", { subject: "ayla", distance: { value: 200 }, ...intent }) };
}
const finish = (game, token) => game.advance(token, { pace: "finish" });

test("a jump is applied, undone and applied again", () => {
  const { game, card } = jumping();
  assert.equal(game.look("ayla"), "space 5, 200 ft, 0 damage, canopy");
  game.click("undo", card);
  assert.equal(game.look("ayla"), "space 5, 200 ft, 0 damage");
  game.click("apply", card, { again: true });
  assert.equal(game.look("ayla"), "space 5, 200 ft, 0 damage, canopy");
});

test("a jumper drifts down round by round, and Undo of the landing opens the canopy again", () => {
  const { game, card } = jumping();
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 7, 100 ft, 0 damage, canopy");
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 9, 0 ft, 0 damage");
  game.click("undo", card);
  assert.equal(game.look("ayla"), "space 7, 100 ft, 0 damage, canopy");
});

test("a stick leaves in one event, and each jumper then has rounds of their own", () => {
  const { game, card } = jumping({ tokens: { bron: { at: [5, 200] } }, intent: { stick: ["bron"] } });
  assert.equal(game.entries(card).length, 1);
  game.advance("bron");
  assert.equal(game.look("ayla"), "space 5, 200 ft, 0 damage, canopy");
  assert.equal(game.look("bron"), "space 11, 100 ft, 0 damage, canopy");
});

test("a hidden jumper is a stick of their own, on another card", () => {
  const { game } = jumping({ tokens: { spy: { at: [8, 200], hidden: true } }, intent: { stick: ["spy"] } });
  const rows = [...game.state.cards.keys()].map((card) => game.rows(card));
  assert.deepEqual(rows.sort(), [["ayla applied"], ["spy applied"]]);
});

test("a jump that is aimed begins over its zone, and Undo returns to the aircraft", () => {
  const { x, y } = placeAt(20, 0);
  const { game, card } = jumping({ intent: { zone: { x, y } } });
  assert.equal(game.look("ayla"), "space 20, 200 ft, 0 damage, canopy");
  game.click("undo", card);
  assert.equal(game.look("ayla"), "space 5, 200 ft, 0 damage");
});

test("a jumper who drifts over a hill lands on it", () => {
  const { game } = jumping({ ground: { hill: { spaces: [7, 8], height: 150 } } });
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 7, 150 ft, 0 damage");
});

test("a hazard counts only at the place of the landing", () => {
  const damages = [7, 9].map((space) => {
    const { game } = jumping({ hazards: { [space]: ["trees"] } });
    finish(game, "ayla");
    return game.damage("ayla");
  });
  assert.deepEqual(damages, [0, 5]);
});

test("a jumper whose space is taken lands in the next one", () => {
  const { game } = jumping({ tokens: { cow: { at: [9, 0] } } });
  finish(game, "ayla");
  const { ayla, cow } = game.world.tokens;
  assert.equal(Math.hypot(ayla.place.x - cow.place.x, ayla.place.y - cow.place.y), 100);
  assert.equal(ayla.place.elevation, 0);
});

test("of two jumpers who come down in one place, the later one meets the other", () => {
  const { game } = jumping({ tokens: { bron: { at: [5, 200] } } });
  game.start("jump", { subject: "bron", distance: { value: 200 } });
  finish(game, "bron");
  finish(game, "ayla");
  assert.deepEqual([game.damage("bron"), game.damage("ayla")], [0, 5]);
});

test("a jumper who gains flight keeps the canopy, and one who is carried does not", () => {
  const { game } = jumping();
  game.world.tokens.ayla.hold = "flying";
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 7, 100 ft, 0 damage, canopy");
  game.world.tokens.ayla.hold = "carried";
  game.advance("ayla");
  assert.equal(game.look("ayla"), "space 7, 100 ft, 0 damage");
});

test("a player's second click is refused while their jump waits", () => {
  const game = new Game({ tokens: { ayla: { at: [5, 200] } } });
  const jump = () => game.start("jump", { subject: "ayla", distance: { value: 200 }, byPlayer: true });
  game.areRulesAway = true;
  jump();
  refused(jump, "alreadyFalling");
});
