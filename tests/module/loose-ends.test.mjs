// What people do around a card: Ctrl+Z, deleting it, ignoring it, and changing the token or actor under it.

import assert from "node:assert/strict";
import { contains, same } from "./checks.mjs";
import { CLIFF, gmWith, offering, play, startBridge, stopBridge, turns } from "./delays.mjs";
import { tableTest } from "./table/index.mjs";

// These rules deal half the height, with no dice.
const RULES = "await set('fallRules', 'pf2e'); await set('askSeconds', 0);";
const LEDGE = `${RULES} ${CLIFF} await addToken('A', 4, 1, 30);`;
const TERRACES = `${RULES} await makeScene([ground(box(0, 0, 5, 20), 60), ground(box(5, 0, 5, 20), 30)]);
  await addToken('A', 4, 1, 60);`;
const BURN = "await fight('A'); await api().burn({ token: token('A'), inputs: { blast: 5, pulse: 10 } });";
const STEP_OFF = "walk('A', [[5, 1]])";
const ctrlZ = (to) => `token('A').move(${JSON.stringify(to)}, { method: 'undo' })`;

tableTest("Ctrl+Z takes back a step that is still queued", async (table) => {
  const [gm, player] = [await gmWith(table, TERRACES), await table.open("player")];
  await stopBridge(table, gm);
  await play(player, STEP_OFF, "walk('A', [[9, 1]])", "walk('A', [[10, 1]])", ctrlZ({ x: 900, elevation: 60 }));
  await startBridge(table, gm);
  same(await gm.js("[at('A'), hp('A')]"), [[9, 1, 30], 485]);
});

tableTest(
  "Ctrl+Z on the drop and then on the step offers the damage back, until it is undone by hand",
  async (table) => {
    const gm = await gmWith(table, LEDGE);
    await play(gm, STEP_OFF, ctrlZ({ elevation: 30 }), ctrlZ({ x: 400 }));
    same(await gm.js("offers()"), ["undo"]);
    await gm.card(0).click("Undo");
    same(gm.card().buttons, []);
  },
);

tableTest("giving the damage back heals whoever was landed on", async (table) => {
  const gm = await gmWith(table, LEDGE + "await addToken('B', 5, 1); await addTraits('B', { pf2e: { reflex: -20 } });");
  await play(gm, STEP_OFF, ctrlZ({ x: 400, elevation: 30 }));
  assert.ok(await gm.js("hp('B') < 500"));
  await gm.card().click("Give the damage back");
  same(await gm.js("[hp('A'), hp('B')]"), [500, 500]);
});

for (const [what, [before, act, left]] of Object.entries({
  "loss of flight": [
    "await token('A').actor.toggleStatusEffect('fly', { active: true }); await walk('A', [[8, 1]]);",
    "token('A').actor.toggleStatusEffect('fly', { active: false })",
    500,
  ],
  turn: [BURN, "combat().nextRound()", 495],
}))
  tableTest(`a slow tab's report of a ${what} does not repeat what was undone`, async (table) => {
    const [gm, second] = [await gmWith(table, LEDGE + before), await table.open("gm2")];
    second.stall();
    await play(gm, act);
    await gm.card().click("Undo");
    second.resume();
    await table.settle();
    same(await gm.js("hp('A')"), left);
  });

tableTest("Undo from the start takes back all of a fall whose token was revealed on the way", async (table) => {
  const gm = await gmWith(table, `${RULES} await makeScene([ground(box(0, 0, 5, 20), 2500)]);`);
  await play(gm, "addToken('A', 4, 1, 2500, { hidden: true })", "fight('A')", STEP_OFF, "combat().nextRound()");
  await play(gm, "token('A').update({ hidden: false })", "combat().nextRound()");
  same(await gm.js("[hp('A'), cards().length]"), [0, 2]);
  await gm.card(0).click("Undo from the start");
  same(await gm.js("[hp('A'), at('A'), statuses('A')]"), [500, [4, 1, 2500], []]);
});

tableTest("a half-applied fall is finished when the chat is cleared, and holds nothing up", async (table) => {
  const gm = await gmWith(table, TERRACES);
  await gm.js(`globalThis.update = Actor.prototype.update;
    Actor.prototype.update = () => Promise.reject(new Error('No.'));
    await ${STEP_OFF};`);
  await table.advance(5000);
  contains(gm.card().text, "interrupted");
  await play(gm, "Actor.prototype.update = update; await cards()[0].delete();", "walk('A', [[10, 1]])");
  same(await gm.js("[hp('A'), at('A'), cards().length]"), [470, [10, 1, 0], 2]);
});

tableTest("a held card that was let lie comes back to the foot of the chat when its token moves", async (table) => {
  const gm = await gmWith(table, LEDGE + `await set('confirm', true); await ${STEP_OFF};`);
  await play(gm, "ChatMessage.create({ content: 'Later.' })");
  await table.advance(3_600_000);
  await play(gm, "walk('A', [[6, 1]])", "walk('A', [[7, 1]])");
  same(gm.notifications.filter((text) => text.includes("settle their earlier card")).length, 1);
  contains(gm.messages.at(-1).text, "Waiting behind this");
  await gm.card().click("Apply");
  same(await gm.js("[hp('A'), at('A'), cards().length]"), [485, [7, 1, 0], 1]);
});

tableTest("a burn goes on while its token's queue of moves is full", async (table) => {
  const gm = await gmWith(table, LEDGE + `await set('confirm', true); await ${STEP_OFF};`);
  await play(gm, "set('confirm', false)", BURN);
  await play(gm, "for (let step = 0; step < 200; step++) await walk('A', [[6 + (step % 2), 1]]);");
  await turns(gm, "nextRound");
  same(await gm.js("hp('A')"), 485);
});

tableTest("an actor's saved data can be imported over later falls", async (table) => {
  const fall = (distance) => `api().fall({ token: token('A'), distance: ${distance} })`;
  const gm = await gmWith(table, LEDGE);
  await play(gm, fall(10), "globalThis.saved = token('A').actor.toObject();", fall(100));
  await play(gm, "token('A').actor.update({ system: saved.system, flags: saved.flags })");
  same(await gm.js("hp('A')"), 495);
});

tableTest("a deleted offer does not come back with the next", async (table) => {
  const gm = await gmWith(table, LEDGE + "await addToken('B', 4, 3, 30);");
  await play(gm, "game.togglePause(true, { broadcast: true })", STEP_OFF, "cards()[0].delete()", "walk('B', [[5, 3]])");
  await gm.card().click("Fall");
  same(await gm.js("[hp('A'), hp('B')]"), [500, 485]);
});

tableTest("an accepted offer lands on ground that has been built under it since", async (table) => {
  const gm = await gmWith(table, LEDGE);
  await play(gm, "walk('A', [[8, 1]], { action: 'blink' })");
  await play(gm, "scene().createEmbeddedDocuments('Region', [ground(box(8, 0, 2, 4), 10)])");
  await gm.card().click("Fall");
  same(await gm.js("[hp('A'), at('A')]"), [490, [8, 1, 10]]);
});

tableTest("a pulse on a deleted actor says that no sheet was changed", async (table) => {
  const gm = await gmWith(table, LEDGE + BURN + "await token('A').actor.delete();");
  await turns(gm, "nextRound");
  contains(gm.card().text, "sheet was gone");
});

tableTest("Undo is refused for a token that is not on the card", async (table) => {
  const gm = await gmWith(table, LEDGE + `await addToken('B', 8, 3); await ${STEP_OFF};`);
  contains(await gm.js("api().undo(cards()[0], token('B')).catch(({ message }) => message)"), "not on that card");
});

tableTest(
  "an offer to give damage back is withdrawn when the game system has done that",
  { system: "pf2e" },
  async (table) => {
    const gm = await gmWith(table, LEDGE);
    await play(gm, STEP_OFF, ctrlZ({ x: 400, elevation: 30 }));
    same(await gm.js("offers()"), ["undo"]);
    await gm.messages.find(({ buttons }) => buttons.includes("Revert damage")).click("Revert damage");
    await gm.idle();
    same(await gm.js("offers()"), []);
  },
);

tableTest("an offer to give damage back is withdrawn by Undo from the start", async (table) => {
  const gm = await gmWith(table, `${RULES} await makeScene([ground(box(0, 0, 5, 20), 900)]);`);
  await play(gm, "addToken('A', 4, 1, 900)", "fight('A')", STEP_OFF, "combat().nextRound()");
  await play(gm, ctrlZ({ x: 400, elevation: 900 }));
  same(await gm.js("offers()"), ["undo"]);
  await gm.card(0).click("Undo from the start");
  same(await gm.js("offers()"), []);
});

for (const button of ["Undo", "Dismiss"]) {
  tableTest(
    `after ${button} on a pulse whose earlier card was deleted, its own card can put the burn out`,
    async (table) => {
      const gm = await gmWith(table, LEDGE + BURN + `await set('confirm', ${button === "Dismiss"});`);
      await play(gm, "combat().nextRound()", "cards()[0].delete()");
      await gm.card().click(button);
      await gm.card().click("Put out: A");
      same([await gm.js("[hp('A'), statuses('A')]"), offering(gm, "Put out: A").length], [[495, []], 0]);
    },
  );
}
