// A click, a reply or a write that was meant for an earlier revision of an entry does not count for the present one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { resolution } from "../../foundry-module/scripts/core/ledger/resolving.mjs";
import { onCliff, refused } from "./ledger/game.mjs";

for (const type of ["apply", "dismiss", "undo", "reroll"])
  test(`${type} is refused on a held fall that has been rerolled since its sender looked`, () => {
    const game = onCliff(30, { confirm: true });
    const card = game.move("ayla", 3);
    const saw = game.saw(card);
    game.click("reroll", card, { saw });
    refused(() => game.click(type, card, { saw }), "cardChanged");
    assert.doesNotThrow(() => game.click(type, card, { saw: game.saw(card) }));
  });

test("two GMs' Undo of the same round takes back one round", () => {
  const game = onCliff(1200);
  const card = game.move("ayla", 3);
  game.advance("ayla");
  const { id, revision } = game.entries(card).at(-1);
  const undo = () => game.click("undo", card, { saw: { [id]: revision } });
  undo();
  refused(undo, "cardChanged");
  assert.equal(game.look("ayla"), "space 3, 700 ft, 0 damage, falling");
});

test("two GMs' Next round makes one round, even while the first waits", () => {
  const game = onCliff(1200);
  game.move("ayla", 3);
  game.areRulesAway = true;
  game.advance("ayla", { saw: 1 });
  refused(() => game.advance("ayla", { saw: 1 }), "roundGiven");
  game.bringRulesBack();
  refused(() => game.advance("ayla", { saw: 1 }), "roundGiven");
  assert.equal(game.look("ayla"), "space 3, 200 ft, 0 damage, falling");
});

test("a click that names an entry which is not on the card is refused", () => {
  const game = onCliff(30);
  const card = game.move("ayla", 3);
  refused(() => game.click("undo", card, { saw: { dropped: 1 } }), "cardChanged");
  refused(() => game.click("undo", "no such card"), "notACard");
});

test("a reroll is refused if its entry changed while it was with the rules", () => {
  const game = onCliff(30);
  const card = game.move("ayla", 3);
  const reroll = game.withTrials(game.stamped({ type: "reroll", card }));
  game.click("amend", card, { changes: { inputs: { brace: true } } });
  refused(() => game.feed(reroll), "cardChanged");
});

test("Apply shows the new result, and applies nothing, if the ground has changed unseen", () => {
  const game = onCliff(30, { confirm: true });
  const card = game.move("ayla", 3);
  game.world.ground.pit = { spaces: [3, 3], height: -20 };
  assert.equal(game.click("apply", card).warning.key, "Error.cardChanged");
  assert.equal(game.damage("ayla"), 0);
  game.click("apply", card);
  assert.equal(game.look("ayla"), "space 3, -20 ft, 15 damage");
});

test("the rules' reply is dropped if the ground changed while they worked", () => {
  const game = onCliff(30);
  game.areRulesAway = true;
  const card = game.move("ayla", 3);
  game.areRulesAway = false;
  game.feed({ type: "rulesAvailabilityChanged" });
  const [entry] = game.entries(card);
  const reply = game.ask(resolution(game.view, entry));
  game.world.ground.ledge = { spaces: [3, 3], height: 20 };
  game.report({ type: "resolved", entry, resolution: reply });
  assert.equal(game.look("ayla"), "space 3, 20 ft, 3 damage");
});

test("the write of an earlier revision does not finish an entry", () => {
  const game = onCliff(30);
  const card = game.move("ayla", 3);
  game.feed(game.stamped({ type: "undo", card }));
  const [{ id, revision }] = game.entries(card);
  game.feed(game.stamped({ type: "apply", card, again: true }));
  game.feed({ type: "written", card, entry: id, revision, sheets: [] });
  assert.equal(game.entries(card)[0].stage, "applying");
});
