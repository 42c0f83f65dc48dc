// Falls that outlive a forgotten bridge, a reload of the only GM, or a change of leader.

import assert from "node:assert/strict";
import { contains, lacks, same } from "./checks.mjs";
import { gmWith, offering, play, stopBridge } from "./delays.mjs";
import { editGround, LEDGE, region, RULES } from "./setups.mjs";
import { CLIFF, stage } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const FALL = "api().fall({ token: token('A'), distance: 30 })";
const rulesWindows = (gm) => gm.dialogs.filter(({ text }) => text.includes("Hit points count"));

async function withHouseRule(table) {
  table.bridge.added = { gritty: "dnd5e" };
  const gm = await gmWith(table, LEDGE + "await set('fallRules', 'gritty');");
  await stopBridge(table, gm);
  await table.until(() => gm.rules === "browser");
  return gm;
}

async function forgetBridge(table, gm) {
  await gm.openMenu("Connection");
  await gm.dialog.click("Forget this bridge");
  await table.advance(3000);
}

async function pickOtherRules(gm) {
  await rulesWindows(gm)[0].fill("Falls", "Your own numbers").click("Save");
  await gm.idle();
}

const runtimeTest = (name, test) => tableTest(name, { runtime: true }, test);

runtimeTest("forgetting a house rule's bridge asks for other rules, and the waiting cards go on", async (table) => {
  const gm = await withHouseRule(table);
  await play(gm, "addToken('B', 4, 3, 30)", FALL, "walk('B', [[5, 3]])");
  for (const { text } of gm.cards) contains(text, "Waiting");
  await forgetBridge(table, gm);
  same(rulesWindows(gm).length, 1);
  await pickOtherRules(gm);
  same(await gm.js("[hp('A') < 500, hp('B') < 500, at('B')]"), [true, true, [5, 3, 0]]);
  for (const { text } of gm.cards) lacks(text, "Waiting");
});

runtimeTest("forgetting a house rule's bridge asks for other rules though nothing waits yet", async (table) => {
  const gm = await withHouseRule(table);
  await forgetBridge(table, gm);
  same(rulesWindows(gm).length, 1);
  await pickOtherRules(gm);
  same(await gm.js(`(await ${FALL}).status`), "applied");
});

runtimeTest("forgetting a bridge asks nothing of a table that uses built-in rules", async (table) => {
  const gm = await gmWith(table, LEDGE);
  await forgetBridge(table, gm);
  same(rulesWindows(gm).length, 0);
});

const ON_LEDGE = `${RULES} await makeScene([ground(box(0, 0, 5, 20), 30, {}, { name: 'Ledge' })]);
  await addToken('A', 4, 1, 30);`;

for (const [label, change] of Object.entries({
  "a script's move": "await token('A').update({ x: 500 });",
  "a drag": "await walk('A', [[5, 1]]);",
  "deleting the ledge": `await ${region("Ledge")}.delete();`,
  "switching the ledge off": editGround("Ledge", "{ disabled: true }"),
  "moving the ledge": `await ${region("Ledge")}.update({ shapes: [box(10, 0, 5, 20)] });`,
})) {
  tableTest(`the only GM gets the fall or an offer after reloading just after ${label}`, async (table) => {
    const gm = await gmWith(table, ON_LEDGE);
    await gm.js(change);
    await gm.reload();
    await table.advance(3000);
    same(gm.cards.length, 1);
    for (const offer of offering(gm, "Fall")) await offer.click("Fall");
    same(await gm.js("[hp('A'), at('A')[2]]"), [485, 0]);
  });
}

tableTest("a reload does not offer again a fall that the GM has dismissed", async (table) => {
  const gm = await gmWith(table, ON_LEDGE);
  await play(gm, `${region("Ledge")}.delete()`);
  await gm.card().click("Dismiss");
  await gm.reload();
  await table.advance(3000);
  same([offering(gm, "Fall").length, await gm.js("[hp('A'), at('A')]")], [0, [500, [4, 1, 30]]]);
});

/** The first GM's tab stalls at its next write of a status, and a second GM's tab finishes the work. */
async function stallAtStatus(table, old, script) {
  const next = await table.open("gm2");
  old.holdFrom(({ field }) => field === "effects");
  old.start(script);
  await table.until(() => old.isHolding);
  old.stall();
  await table.advance(30_000);
  await next.idle();
  return next;
}

async function resume(table, old) {
  old.resume();
  await table.advance(5000);
}

tableTest("a former leader's late Prone is taken off a token whose fall has been undone", async (table) => {
  const old = await gmWith(table, LEDGE);
  const next = await stallAtStatus(table, old, FALL);
  same(await next.js("[hp('A'), statuses('A')]"), [485, ["prone"]]);
  await next.card().click("Undo");
  await resume(table, old);
  same(await next.js("[hp('A'), statuses('A')]"), [500, []]);
});

tableTest("a former leader's late icon is taken off a jumper who has been rescued", async (table) => {
  const old = await gmWith(table, LEDGE);
  const next = await stallAtStatus(table, old, "api().jump({ token: token('A'), distance: 5000 })");
  assert.ok(await next.js("statuses('A').length"));
  await next.card().click("Rescue: A");
  await resume(table, old);
  same(await next.js("statuses('A')"), []);
});

tableTest("Prone is put back after a former leader's Undo takes it off late", async (table) => {
  const old = await gmWith(table, `${LEDGE} await ${FALL};`);
  const next = await stallAtStatus(table, old, "api().undo(cards()[0])");
  await next.card().click("Apply again");
  await resume(table, old);
  same(await next.js("[hp('A'), statuses('A')]"), [485, ["prone"]]);
});

tableTest("a token that left a ledge on another scene while no GM was there is offered its fall", async (table) => {
  const first = await gmWith(table, "await makeScene([ground(box(0, 0, 5, 20), 30)], { active: false });");
  await play(first, "addToken('A', 4, 1, 30)");
  const player = await table.open("player");
  first.close({ crashes: true });
  await player.js("await walk('A', [[5, 1]]);");
  const gm = await table.open("gm");
  await table.advance(20_000);
  await gm.js("await scene().activate();");
  await table.advance(3000);
  contains(gm.card().text, "Found in the air");
  await gm.card().click("Fall");
  same(await gm.js("[at('A'), hp('A') < 500]"), [[5, 1, 0], true]);
});

tableTest("the tab with the grant takes the lead back from a closed tab whose claim arrived late", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
  const second = await table.open("gm2");
  const claim = "{ version: 1, id: 'late', follows: 'earlier', user: userId('gm2'), tab: 'closed', granted: true }";
  await second.js(`await set('writer', JSON.stringify(${claim}));`);
  await gm.js("await walk('A', [[5, 1]]);");
  await table.advance(5000);
  same(await gm.js("[formulas(), at('A')]"), [["3d6"], [5, 1, 0]]);
});
