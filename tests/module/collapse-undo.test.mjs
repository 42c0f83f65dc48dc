// Undo on a collapse or a group's push takes back everything that belongs to the card.

import assert from "node:assert/strict";
import { playWatchingChat } from "./chat-log.mjs";
import { contains, lacks, same } from "./checks.mjs";
import { CLIFF, gmWith, offering, play, startBridge, stopBridge, undoOn } from "./delays.mjs";
import { editGround, groundAt, monk, region, RULES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const trio = (column, elevation) => `await addToken('A', ${column}, 4, ${elevation});
  await addToken('B', ${column}, 5, ${elevation}, { owner: null });
  await addToken('C', ${column}, 6, ${elevation}, { owner: null });`;
const BRIDGE = `await makeScene([ground(box(5, 4, 4, 3), 30, { overhead: true }, { name: 'Floor' })]); ${trio(6, 30)}`;
const TRAPDOOR = `await makeScene([ground(box(5, 4, 4, 3), -30, {}, { name: 'Floor' })]);
  ${editGround("Floor", "{ disabled: true }")} ${trio(6, 0)}`;
const COLLAPSE = `void api().collapse(${region("Floor")});`;
const PUSH = "void api().push({ tokens: [...'ABC'].map(token), from: { x: -5000, y: 550 }, distance: 10 });";
const EVERYONE = "scene().tokens.map(({ name }) => [name, at(name), hp(name), statuses(name)])";

const GROUPS = {
  "a bridge's collapse": { setUp: BRIDGE, act: COLLAPSE },
  "a trapdoor's opening": { setUp: TRAPDOOR, act: COLLAPSE },
  "a push off a cliff": { setUp: CLIFF + trio(4, 30), act: PUSH },
};

async function assertNothingFollows(table, gm, before) {
  await table.advance(60_000);
  await gm.idle();
  same(await gm.js(EVERYONE), before);
  for (const { text } of gm.cards) lacks(text, "Waiting");
  for (const button of ["Fall", "Answer for them"]) same(offering(gm, button).length, 0, button);
}

for (const [label, { setUp, act }] of Object.entries(GROUPS)) {
  tableTest(`Undo all on ${label} cancels the fall of a player who is being asked`, async (table) => {
    const gm = await gmWith(table, setUp + monk("A"));
    const player = await table.open("player");
    const before = await gm.js(EVERYONE);
    const floor = await gm.js(`${groundAt(6, 4)}.height`);
    await play(gm, act);
    same(player.dialogs.length, 1);
    await gm.card().click("Undo all");
    same(player.dialogs.length, 0, "The question is still open.");
    await assertNothingFollows(table, gm, before);
    same(await gm.js(`${groundAt(6, 4)}.height`), floor);
  });
}

tableTest("a fall that Undo all cancelled stays cancelled after the GM reloads", async (table) => {
  const gm = await gmWith(table, BRIDGE + monk("A"));
  const player = await table.open("player");
  const before = await gm.js(EVERYONE);
  await play(gm, COLLAPSE);
  await gm.card().click("Undo all");
  await gm.reload();
  await assertNothingFollows(table, gm, before);
  same(player.dialogs.length, 0);
});

tableTest("undoing a collapse cancels the falls that wait for the rules", async (table) => {
  const gm = await gmWith(table, RULES + BRIDGE);
  const before = await gm.js(EVERYONE);
  await stopBridge(table, gm);
  await play(gm, COLLAPSE);
  await undoOn(gm.card());
  await startBridge(table, gm);
  await assertNothingFollows(table, gm, before);
});

tableTest("undoing a collapse cancels the falls that wait for the GM's Apply", async (table) => {
  const gm = await gmWith(table, RULES + BRIDGE + "await set('confirm', true);");
  const before = await gm.js(EVERYONE);
  await play(gm, COLLAPSE);
  await undoOn(gm.card());
  await assertNothingFollows(table, gm, before);
  same(offering(gm, "Apply").length, 0);
});

tableTest("Undo all on a collapse takes in the hidden tokens that fell", async (table) => {
  const gm = await gmWith(table, RULES + BRIDGE + "await addToken('Spy', 7, 5, 30, { hidden: true });");
  const before = await gm.js(EVERYONE);
  await play(gm, COLLAPSE);
  same(await gm.js("[hp('Spy'), at('Spy')]"), [485, [7, 5, 0]]);
  await gm.cardWith("B falls 30 ft").click("Undo all");
  await assertNothingFollows(table, gm, before);
});

tableTest("undoing the collapse of a bridge that has been deleted offers the fall again", async (table) => {
  const gm = await gmWith(table, RULES + BRIDGE);
  await play(gm, COLLAPSE, `${region("Floor")}.delete()`);
  await gm.card(0).click("Undo all");
  await gm.idle();
  same(await gm.js("[hp('A'), at('A')]"), [500, [6, 4, 30]]);
  lacks(gm.card(0).text, "the ground is as it was");
  same(offering(gm, "Fall").length, 1);
  contains(offering(gm, "Fall")[0].text, "A: 30 ft");
  await offering(gm, "Fall")[0].click("Fall");
  same(await gm.js("[hp('A'), at('A')]"), [485, [6, 4, 0]]);
});

tableTest("undoing the collapse of a bridge that has been moved away offers the fall again", async (table) => {
  const gm = await gmWith(table, RULES + BRIDGE);
  await play(gm, COLLAPSE, `${region("Floor")}.update({ shapes: [box(15, 4, 4, 3)] })`);
  await gm.card(0).click("Undo all");
  await gm.idle();
  same([await gm.js("hp('A')"), offering(gm, "Fall").length], [500, 1]);
  contains(offering(gm, "Fall")[0].text, "A: 30 ft");
});

for (const [label, setUp] of Object.entries({ bridge: BRIDGE, trapdoor: TRAPDOOR })) {
  tableTest(`an undone collapse of a ${label} has no Apply again once it has collapsed anew`, async (table) => {
    const gm = await gmWith(table, RULES + setUp);
    await play(gm, COLLAPSE);
    await gm.card(0).click("Undo all");
    assert.ok(gm.card(0).buttons.includes("Apply again"));
    await playWatchingChat(gm, COLLAPSE);
    same([await gm.js("hp('A')"), gm.cards.length], [485, 2]);
    lacks(String(gm.card(0).buttons), "Apply again");
  });
}
