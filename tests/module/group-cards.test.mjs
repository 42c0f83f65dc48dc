// Several tokens on one card, each with buttons of its own.

import { contains, same } from "./checks.mjs";
import { CLIFF, gmWith, play, underEachDelay } from "./delays.mjs";
import { LEDGE, STEP_OFF, TWO_ON_LEDGE } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const BOTH = "await api().fall({ tokens: [token('A'), token('B')], distance: 30, rules: 'pf2e' });";

tableTest("Undo is refused for a token that is not on the card", async (table) => {
  const gm = await gmWith(table, LEDGE + `await addToken('B', 8, 3); await ${STEP_OFF};`);
  contains(await gm.js("api().undo(cards()[0], token('B')).catch(({ message }) => message)"), "not on that card");
});

tableTest("one target of a group is undone and applied again", async (table) => {
  const gm = await gmWith(table, TWO_ON_LEDGE + BOTH);
  await gm.card().click("Undo: B");
  same(await gm.js("[hp('A'), hp('B')]"), [485, 500]);
  await gm.card().click("Apply again: B");
  same(await gm.js("[hp('A'), hp('B'), statuses('B')]"), [485, 485, ["prone"]]);
});

tableTest("each target of a held group has its own Apply and Dismiss", async (table) => {
  const gm = await gmWith(table, TWO_ON_LEDGE + "await set('confirm', true);" + BOTH);
  await gm.card().click("Apply: B");
  same(await gm.js("[hp('A'), hp('B')]"), [500, 485]);
  contains(gm.card().text, "Waiting for the GM");
  await gm.card().click("Dismiss: A");
  same(await gm.js("[hp('A'), hp('B'), leftOnScene()]"), [500, 485, []]);
  await gm.card().click("Apply: A");
  same(await gm.js("[hp('A'), hp('B')]"), [485, 485]);
});

for (const user of ["gm", "player"]) {
  underEachDelay(`three tokens that the ${user} drags off together share one card`, async (table, delayed) => {
    const gm = await gmWith(table, CLIFF + "for (const row of [1, 2, 3]) await addToken('T' + row, 5 - row, row, 30);");
    const mover = user === "gm" ? gm : await table.open(user);
    const each = "[1, 2, 3].map((row) => [hp('T' + row) < 500, at('T' + row)[2]])";
    const drag =
      "scene().updateEmbeddedDocuments('Token', scene().tokens.map(({ id, x }) => ({ _id: id, x: x + 500 })))";
    await delayed(gm, () => play(mover, drag));
    same([gm.cards.length, await gm.js(each)], [1, Array(3).fill([true, 0])]);
    await gm.card().click("Undo all");
    same(await gm.js(each), Array(3).fill([false, 30]));
  });
}

for (const jitter of [0, 40]) {
  tableTest(`three moves sent together share one card (jitter ${jitter})`, { jitter, lag: 80 }, async (table) => {
    const gm = await gmWith(table, CLIFF + "for (const row of [1, 2, 3]) await addToken('T' + row, 4, row, 30);");
    await play(await table.open("player"), "Promise.all([1, 2, 3].map((row) => walk('T' + row, [[6, row]])))");
    same([gm.cards.length, gm.card().all(".hl-target").length], [1, 3]);
  });
}
