// Burns: a pulse for each turn, Put out and Undo, whatever holds the table up.

import { contains, lacks, same } from "./checks.mjs";
import { gmWith, offering, play, turns, underEachDelay } from "./delays.mjs";
import { BURN, BURN_IN_COMBAT, LEDGE, PAIR, STEP_OFF } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

tableTest("a burn goes on while its token's queue of moves is full", async (table) => {
  const gm = await gmWith(table, LEDGE + `await set('confirm', true); await ${STEP_OFF};`);
  await play(gm, "set('confirm', false)", BURN_IN_COMBAT);
  await play(gm, "for (let step = 0; step < 200; step++) await walk('A', [[6 + (step % 2), 1]]);");
  await turns(gm, "nextRound");
  same(await gm.js("hp('A')"), 485);
});

for (const button of ["Undo", "Dismiss"]) {
  tableTest(
    `after ${button} on a pulse whose earlier card was deleted, its own card can put the burn out`,
    async (table) => {
      const gm = await gmWith(table, LEDGE + BURN_IN_COMBAT + `await set('confirm', ${button === "Dismiss"});`);
      await play(gm, "combat().nextRound()", "cards()[0].delete()");
      await gm.card().click(button);
      await gm.card().click("Put out: A");
      same([await gm.js("[hp('A'), statuses('A')]"), offering(gm, "Put out: A").length], [[495, []], 0]);
    },
  );
}

tableTest("a burn is undone from its latest pulse back, and an old round never relights it", async (table) => {
  const gm = await table.open("gm");
  await gm.js(`
    await addTraits('Knight', { 'chaos-fantasy': { armour: 'other' } });
    await api().burn({ token: token('Knight'), inputs: { blast: 4, pulse: 2 } });
    await api().advance(token('Knight'));
  `);
  contains(await gm.js("api().undo(cards()[0]).catch((error) => error.message)"), "Undo or cancel those first");
  same(await gm.js("[hp('Knight'), statuses('Knight')]"), [39, ["burning", "hardLandingScorched"]]);
  await gm.card().click("Put out: Knight");
  await gm.card(1).click("Undo");
  same(await gm.js("[hp('Knight'), statuses('Knight')]"), [41, []]);
  lacks(String(gm.card(1).buttons), "Apply again");
  lacks(String(gm.card(2).buttons), "Undo");
  contains(await gm.js("api().undo(cards()[2]).catch((error) => error.message)"), "Later rounds");
  await gm.card(0).click("Undo");
  same(await gm.js("[hp('Knight'), statuses('Knight')]"), [45, []]);
});

underEachDelay("a burn has a pulse for each of three turns", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + "await fight('A', 'B');" + BURN);
  await delayed(gm, () => turns(gm, "nextRound", "nextRound", "nextRound"));
  same([await gm.js("hp('A')"), gm.cards.length], [465, 4]);
  contains(gm.card().text, "Running total 35");
});

underEachDelay("the turns count even if the blast itself is waiting", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + "await fight('A', 'B');");
  await delayed(gm, async () => {
    await play(gm, BURN);
    await turns(gm, "nextRound", "nextRound", "previousRound", "nextRound", "nextRound");
  });
  same(await gm.js("hp('A')"), 465);
});

underEachDelay("Put out comes after the pulses that are owed, and before later turns", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + "await fight('A', 'B');" + BURN);
  await delayed(gm, async () => {
    await turns(gm, "nextRound", "nextRound");
    await offering(gm, "Put out: A").at(-1).click("Put out: A");
    await turns(gm, "nextRound");
  });
  same(await gm.js("[hp('A'), statuses('A'), leftOnScene()]"), [475, [], []]);
});
