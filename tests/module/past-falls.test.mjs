// Undo and Change… on a fall whose token has done other things since.

import { contains, same } from "./checks.mjs";
import { gmWith, play } from "./delays.mjs";
import { RULES, STEP_OFF, TWO_ON_LEDGE } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

tableTest("Undo from the start takes back all of a fall whose token was revealed on the way", async (table) => {
  const gm = await gmWith(table, `${RULES} await makeScene([ground(box(0, 0, 5, 20), 2500)]);`);
  await play(gm, "addToken('A', 4, 1, 2500, { hidden: true })", "fight('A')", STEP_OFF, "combat().nextRound()");
  await play(gm, "token('A').update({ hidden: false })", "combat().nextRound()");
  same(await gm.js("[hp('A'), cards().length]"), [0, 2]);
  await gm.card(0).click("Undo from the start");
  same(await gm.js("[hp('A'), at('A'), statuses('A')]"), [500, [4, 1, 2500], []]);
});

tableTest("undoing an old fall leaves a jumper in the air", async (table) => {
  const gm = await table.open("gm");
  await gm.js(TWO_ON_LEDGE + "await walk('A', [[5, 1]]); await idle();");
  await gm.js("await api().jump({ tokens: [token('A')], distance: 3000 }); await api().undo(cards()[0]);");
  same(await gm.js("[hp('A'), at('A')[2]]"), [500, 3000]);
});

tableTest("a rescued fall can still be undone", async (table) => {
  const gm = await table.open("gm");
  await gm.js(
    TWO_ON_LEDGE +
      `
    await fight('A');
    await api().fall({ token: token('A'), distance: 900, rules: 'harnmaster' });
  `,
  );
  await table.settle();
  await gm.card().click("Rescue: A");
  await gm.js("await api().undo(cards()[0]);");
  same(await gm.js("[at('A'), statuses('A')]"), [[4, 1, 30], []]);
});

tableTest("changing a height does not fetch the token back", async (table) => {
  const gm = await table.open("gm");
  await gm.js(`
    await makeScene();
    await addToken('A', 4, 1, 30);
    await api().fall({ token: token('A'), distance: 30 });
  `);
  await gm.js("await walk('A', [[9, 9]]);");
  await table.settle();
  await gm.card().click("Change…");
  gm.dialog.fill("Height", "20");
  await gm.submit("Apply the difference");
  same(await gm.js("[formulas(), at('A')]"), [["2d6"], [9, 9, 0]]);
});

tableTest("undo with no card confirms the selected token's latest", async (table) => {
  const gm = await table.open("gm");
  await gm.js(TWO_ON_LEDGE + "for (const name of 'AB') await api().fall({ token: token(name), distance: 30 });");
  await gm.js("select('A'); void api().undo();");
  await table.settle();
  contains(gm.dialog.text, "A falls 30 ft");
  await gm.submit("Undo");
  await gm.until("hp('A') === 500 && hp('B') < 500");
});
