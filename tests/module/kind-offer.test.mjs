// Offers, on which the GM says whether something happened, straight on the ledger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MINUTE, onCliff, placeAt, refused } from "./ledger/game.mjs";

const teleportOut = (game, token = "ayla", space = 6) => game.move(token, space, { gait: "teleport" });
const answers = (game, card) => game.entries(card).map(({ token, answer = "open" }) => `${token} ${answer}`);

test("a teleport into the air hurts nobody until its offer is accepted, and that fall can be undone", () => {
  const game = onCliff(30);
  const offer = teleportOut(game);
  assert.equal(game.look("ayla"), "space 6, 30 ft, 0 damage");
  const fall = game.accept(offer);
  assert.deepEqual(answers(game, offer), ["ayla accepted"]);
  assert.equal(game.look("ayla"), "space 6, 0 ft, 9 damage");
  game.click("undo", fall);
  assert.equal(game.look("ayla"), "space 6, 30 ft, 0 damage");
  game.click("apply", fall, { again: true });
  assert.equal(game.look("ayla"), "space 6, 0 ft, 9 damage");
});

test("setting an offer's token down does no damage", () => {
  const game = onCliff(30);
  const offer = teleportOut(game);
  game.accept(offer, { harm: false });
  assert.deepEqual(answers(game, offer), ["ayla setDown"]);
  assert.equal(game.look("ayla"), "space 6, 0 ft, 0 damage");
});

test("a dismissed offer cannot be accepted", () => {
  const game = onCliff(30);
  const offer = teleportOut(game);
  game.click("dismiss", offer);
  game.accept(offer);
  assert.deepEqual(answers(game, offer), ["ayla dismissed"]);
  assert.equal(game.look("ayla"), "space 6, 30 ft, 0 damage");
});

test("an offer whose token is back on the ground does nothing, and says so", () => {
  const game = onCliff(30);
  const offer = teleportOut(game);
  teleportOut(game, "ayla", 1);
  assert.equal(game.click("accept", offer, { harm: true }).warning.key, "Error.movedOn");
  assert.equal(game.look("ayla"), "space 1, 30 ft, 0 damage");
});

test("an offer is withdrawn when its token gains flight", () => {
  const game = onCliff(30);
  const offer = teleportOut(game);
  game.world.tokens.ayla.hold = "flying";
  game.send({ type: "supportReturned", tokens: ["ayla"] });
  assert.deepEqual(answers(game, offer), ["ayla movedOn"]);
});

test("an offer is accepted only at the height that the GM saw", () => {
  const game = onCliff(30);
  const offer = teleportOut(game);
  const [{ id }] = game.entries(offer);
  game.editGround("pit", { spaces: [6, 6], height: -20 });
  refused(() => game.accept(offer, { heights: { [id]: 30 } }), "cardChanged");
  game.accept(offer, { heights: { [id]: 50 } });
  assert.equal(game.look("ayla"), "space 6, -20 ft, 15 damage");
});

test("offers for one reason share a card for five minutes", () => {
  const game = onCliff(30, { tokens: { bron: { at: [1, 30] }, cato: { at: [0, 30] } } });
  const first = teleportOut(game);
  teleportOut(game, "bron", 7);
  game.world.time += 5 * MINUTE;
  const second = teleportOut(game, "cato", 8);
  assert.deepEqual(answers(game, first), ["ayla open", "bron open"]);
  assert.deepEqual(answers(game, second), ["cato open"]);
});

test("Ctrl+Z after a fall offers its damage back", () => {
  const game = onCliff(30);
  game.move("ayla", 3);
  const offer = game.move("ayla", 2, { elevation: 30, how: "undo" });
  assert.equal(game.damage("ayla"), 9);
  game.accept(offer);
  assert.equal(game.look("ayla"), "space 2, 30 ft, 0 damage");
});

test("the end of a combat offers to finish a long fall", () => {
  const game = onCliff(1200);
  game.move("ayla", 3);
  game.send({ type: "combatEnded", combat: "combat", scenes: ["scene"] });
  assert.equal(game.look("ayla"), "space 3, 700 ft, 0 damage, falling");
  game.accept([...game.state.cards.keys()].at(-1));
  assert.equal(game.look("ayla"), "space 3, 0 ft, 360 damage");
});

test("a token can have three requests for a push open, and no more", () => {
  const game = onCliff(30);
  const request = () => game.offer("ayla", { type: "push", origins: { ayla: placeAt(2, 30) }, distance: { value: 5 } });
  const cards = [request(), request(), request()];
  refused(request, "tooManyRequests");
  game.click("dismiss", cards[0]);
  assert.deepEqual(answers(game, request()), ["ayla open"]);
});
