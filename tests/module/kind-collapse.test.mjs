// Collapses, straight on the ledger. The toy rules do 3 damage for each 10 ft.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, refused } from "./ledger/game.mjs";

/** Ayla on a bridge over spaces 3 to 5. */
const onBridge = ({ height = 30, saveDc, tokens, ...settings } = {}) =>
  new Game({
    ground: { bridge: { spaces: [3, 5], height, saveDc, bridge: true } },
    tokens: { ayla: { at: [4, height] }, ...tokens },
    ...settings,
  });
const seen = (game) => `${game.world.ground.bridge.disabled ? "no bridge" : "bridge"}, ${game.look("ayla")}`;

test("a collapse and its fall are applied, undone and applied again together", () => {
  const game = onBridge();
  const card = game.collapse("bridge");
  assert.equal(seen(game), "no bridge, space 4, 0 ft, 9 damage");
  game.click("undo", card);
  assert.equal(seen(game), "bridge, space 4, 30 ft, 0 damage");
  game.click("apply", card, { again: true });
  assert.equal(seen(game), "no bridge, space 4, 0 ft, 9 damage");
});

test("a collapse drops only those who stood on it and cannot fly", () => {
  const tokens = {
    bron: { at: [5, 30] },
    below: { at: [3, 0] },
    above: { at: [3, 60] },
    bird: { at: [3, 30], hold: "flying" },
  };
  const game = onBridge({ tokens });
  assert.deepEqual(game.rows(game.collapse("bridge")), ["ayla applied", "bron applied"]);
});

test("nobody falls until the ground has been taken away", () => {
  const game = onBridge();
  game.doWritesFail = true;
  const card = game.collapse("bridge");
  assert.equal(game.entries(card).length, 1);
  refused(() => game.collapse("bridge"), "alreadyCollapsed");
  game.doWritesFail = false;
  game.click("retry", card);
  assert.equal(seen(game), "no bridge, space 4, 0 ft, 9 damage");
});

test("undoing a collapse cancels a fall that waits for the rules", () => {
  const game = onBridge();
  game.areRulesAway = true;
  const card = game.collapse("bridge");
  game.click("undo", card);
  game.bringRulesBack();
  assert.equal(game.entries(card)[1].stage, "cancelled");
  assert.equal(seen(game), "bridge, space 4, 30 ft, 0 damage");
});

test("undoing a collapse dismisses a fall that is held", () => {
  const game = onBridge({ confirm: true });
  const card = game.collapse("bridge");
  game.click("undo", card);
  assert.deepEqual(game.rows(card), ["ayla dismissed"]);
  assert.equal(seen(game), "bridge, space 4, 30 ft, 0 damage");
});

test("undoing the whole of a collapse ends a long fall, and brings the token back up", () => {
  const game = onBridge({ height: 1200 });
  const card = game.collapse("bridge");
  game.advance("ayla");
  game.click("undo", card, { whole: true });
  assert.equal(seen(game), "bridge, space 4, 1200 ft, 0 damage");
});

test("undoing a collapse also undoes a hidden token's fall, which is on another card", () => {
  const game = onBridge({ tokens: { spy: { at: [5, 30], hidden: true } } });
  game.collapse("bridge");
  const [card] = [...game.state.cards].find(([, { entries }]) => entries[0].kind === "collapse");
  assert.deepEqual(game.rows(card), ["ayla applied"]);
  assert.equal(game.look("spy"), "space 5, 0 ft, 9 damage");
  game.click("undo", card);
  assert.equal(game.look("spy"), "space 5, 30 ft, 0 damage");
});

test("the rules are told the save that the collapsed ground allows", () => {
  const game = onBridge({ saveDc: 15 });
  game.collapse("bridge");
  assert.equal(game.events[0].save_dc, 15);
});

test("a fall cannot be applied again through the bridge that has been put back", () => {
  const game = onBridge();
  const card = game.collapse("bridge");
  game.click("undo", card);
  refused(() => game.click("apply", card, { again: true, token: "ayla" }), "groundChanged");
});

test("a region that is gone cannot collapse", () => {
  refused(() => onBridge().collapse("tower"), "notARegion");
});
