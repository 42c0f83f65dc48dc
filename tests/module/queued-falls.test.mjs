// Falls that queue behind something else of the same token's.

import { same } from "./checks.mjs";
import { gmWith, play, underEachDelay } from "./delays.mjs";
import { BURN, TERRACES, TWO_ON_LEDGE } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

tableTest("waiting falls heed what happened meanwhile", async (table) => {
  const gm = await table.open("gm");
  await gm.js(
    TWO_ON_LEDGE + "await addToken('C', 4, 5, 30); await addToken('Under', 5, 5); await addToken('D', 4, 7, 30);",
  );
  table.bridge.stop();
  await gm.linkIs("down");
  await gm.js(`
    for (const name of 'ABCD') { await press(name, 1, 0, 1); await idle(); }
    await walk('A', [[2, 1]]); await cards()[1].delete(); await token('Under').delete();
    await token('D').update({ elevation: 0 }); await idle();
  `);
  table.bridge.start();
  await gm.until("openEntries().length === 0");
  await table.settle();
  same(await gm.js("[...'ABCD'].map((name) => hp(name) < 500)"), [false, false, true, true]);
  same(await gm.js("[cards().length, offers(), at('A')]"), [3, [], [2, 1, 30]]);
});

for (const user of ["gm", "player"]) {
  underEachDelay(`the ${user} walks off two terraces, and each is a fall`, async (table, delayed) => {
    const gm = await gmWith(table, TERRACES);
    const mover = user === "gm" ? gm : await table.open(user);
    await play(gm, "set('askSeconds', 0)");
    await delayed(gm, () => play(mover, "walk('A', [[5, 1]])", "walk('A', [[9, 1]])", "walk('A', [[10, 1]])"));
    same(await gm.js("[hp('A'), at('A'), leftOnScene()]"), [470, [10, 1, 0], []]);
    same(gm.cards.filter(({ text }) => text.includes("A falls 30 ft")).length, 2);
  });
}

underEachDelay("a walk off a ledge follows an earlier typed fall", async (table, delayed) => {
  const gm = await gmWith(table, TERRACES);
  await delayed(gm, () => play(gm, "api().fall({ token: token('A'), distance: 20 })", "walk('A', [[5, 1]])"));
  same(await gm.js("[hp('A'), at('A')]"), [475, [5, 1, 30]]);
});

underEachDelay("a walk off a ledge does not lose a burn, nor the burn the fall", async (table, delayed) => {
  const gm = await gmWith(table, TERRACES + "await fight('A');");
  await delayed(gm, () => play(gm, BURN, "walk('A', [[5, 1]])", "combat().nextRound()"));
  same(await gm.js("[hp('A'), at('A')]"), [470, [5, 1, 30]]);
});

tableTest("a full queue keeps the falls that it has, and the GM is told once", async (table) => {
  const gm = await table.open("gm");
  await gm.js("await makeScene([ground(box(0, 0, 4, 4), 60), ground(box(4, 0, 4, 4), 30)]);");
  await gm.js("await addToken('A', 3, 1, 60); await set('fallRules', 'pf2e');");
  table.bridge.stop();
  await gm.js(`
    for (const x of [7, 8]) await walk('A', [[x, 1]]);
    for (let step = 0; step < 210; step++) await walk('A', [[9 + (step % 3), 1]]);
  `);
  table.bridge.start();
  await gm.linkIs("connected");
  await gm.idle();
  same(await gm.js("[hp('A'), at('A'), cards().length]"), [470, [11, 1, 0], 2]);
  same(gm.notifications.filter((text) => text.includes("will not be checked for falls")).length, 1);
});
