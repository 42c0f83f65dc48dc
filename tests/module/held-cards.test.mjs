// Cards that wait for the GM's Apply, and what waits behind them.

import { contains, lacks, same } from "./checks.mjs";
import { applyAll, gmWith, offering, play } from "./delays.mjs";
import { BURN, JUMP, LEDGE, STEP_OFF, TERRACES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const CHATTER = "ChatMessage.createDocuments(Array.from({ length: 101 }, () => ({ content: 'Hello' })))";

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

tableTest("the second fall gets its card once the first is applied", async (table) => {
  const gm = await gmWith(table, TERRACES + "await set('confirm', true);");
  await play(gm, "walk('A', [[5, 1]])", "walk('A', [[10, 1]])");
  same(gm.cards.length, 1);
  contains(gm.card().text, "Waiting behind this");
  await gm.card().click("Apply");
  same([gm.cards.length, await gm.js("hp('A')")], [2, 485]);
  lacks(gm.card(0).text, "Waiting");
});

tableTest("101 messages do not hide a held fall", async (table) => {
  const gm = await gmWith(table, TERRACES + "await set('confirm', true);");
  await play(gm, "walk('A', [[5, 1]])", CHATTER, "api().fall({ token: token('A'), distance: 30 }).catch(() => {})");
  same([offering(gm, "Apply").length, await gm.js("hp('A')")], [1, 500]);
});

for (const [label, [start, again]] of Object.entries({
  fall: ["await token('A').update({ elevation: 200 });", "api().fall({ token: token('A'), distance: 30 })"],
  pulse: [BURN, "api().advance(token('A'))"],
  "round of a jump": [JUMP, "api().advance(token('A'))"],
})) {
  tableTest(`a second ${label} behind a held one goes the same with 101 messages between`, async (table) => {
    const gm = await table.open("gm");
    const endings = [];
    for (const between of ["null", CHATTER]) {
      await play(gm, "await set('confirm', false);" + TERRACES + start, "set('confirm', true)", again, between);
      const reply = await gm.js(`${again}.then(({ status }) => status, (error) => error.message)`);
      await gm.idle();
      const held = offering(gm, "Apply").length;
      await applyAll(gm);
      endings.push([reply, held, await gm.js("[hp('A'), at('A'), cardsOn(scene()).length]")]);
    }
    same(endings[1], endings[0]);
    same(endings[0][1], 1);
  });
}
