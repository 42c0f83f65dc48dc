// The GM's buttons and dialogs, and the API behind them.

import { contains, same } from "./checks.mjs";
import { tableTest } from "./table/index.mjs";

async function flat(table) {
  const gm = await table.open("gm");
  await gm.js("await makeScene(); await addToken('A', 2, 2); await addToken('B', 3, 2); select('A');");
  return gm;
}

for (const [typed, dice] of [
  ["9 m", "3d6"],
  ["30'", "3d6"],
  [" 4,5M ", "1d6"],
  ["1,500 ft", "20d6"],
]) {
  tableTest(`measures are taken as typed (${typed})`, async (table) => {
    const gm = await flat(table);
    await gm.tool("Fall");
    gm.dialog.fill("Height", typed);
    await gm.submit("Fall");
    await gm.until("cards().length");
    same(await gm.js("formulas()"), [dice]);
  });
}

tableTest("all selected fall on one card each from its own height", async (table) => {
  const gm = await flat(table);
  await gm.js(`
    await token('A').update({ elevation: 20 });
    await token('B').update({ elevation: 40 });
    select('A', 'B');
  `);
  await gm.tool("Fall");
  await gm.submit("Fall");
  await gm.until("cards().length");
  same(await gm.js("[cards().length, formulas(), at('A')[2], at('B')[2]]"), [1, ["2d6", "4d6"], 0, 0]);
  await table.settle();
  await gm.card().click("Undo: B");
  await gm.until("hp('B') === 500");
  same(await gm.js("[hp('A') < 500, at('B')[2]]"), [true, 40]);
  await table.settle();
  await gm.card().click("Undo all");
  await gm.until("hp('A') === 500 && at('A')[2] === 20");
});

for (const [distance, elevation] of [
  [30, 70],
  ["9 m", 70],
  [500, 0],
]) {
  tableTest(`a typed distance lowers only as far as known ground (${distance})`, async (table) => {
    const gm = await flat(table);
    await gm.js(
      `
    await token('A').update({ elevation: 100 });
    await api().fall({ token: token('A'), distance: value });
  `,
      distance,
    );
    same(await gm.js("at('A')"), [2, 2, elevation]);
  });
}

tableTest("the API rejects bad calls and leaves nothing behind", async (table) => {
  const gm = await flat(table);
  const player = await table.open("player");
  async function error(call) {
    return gm.js(`api().${call}.then(() => 'resolved', (error) => error.message)`);
  }

  contains(await error("fall({ token: token('A'), distance: 30, rules: 'nope' })"), "harnmaster");
  contains(await error("fall({ token: token('A'), distance: 30, inputs: { slowfall: true } })"), "slow_fall");
  contains(await error("fall({ token: token('Nobody'), distance: 30 })"), "not a token");
  contains(await error("fall({ token: token('A'), distance: NaN })"), "not a measure");
  contains(await error("fall({ token: token('A'), height: 30 })"), "distance");
  contains(await error("advance(token('A'))"), "ready for its next round");
  contains(
    await player.js("api().fall({ token: token('A'), distance: 30 }).catch((error) => error.message)"),
    "Only a GM",
  );
  same(await gm.js("[game.messages.size, openEntries(), hp('A')]"), [0, [], 500]);
});

tableTest("a dismissed dialog is cancelled", async (table) => {
  const gm = await flat(table);
  await gm.js("globalThis.reply = api().fall();");
  await table.settle();
  await gm.dialog.click("Close");
  same(await gm.js("await reply"), { status: "cancelled", id: null, message: null });
});

tableTest("a ram may hit a wall or come from a cart", async (table) => {
  const gm = await flat(table);
  await gm.js("await api().ram({ token: token('A'), speed: '50 km/h' });");
  await gm.js("select('B');");
  await gm.tool("Ram");
  gm.dialog.fill("Rammer", "Something with no token");
  gm.dialog.fill("B", true);
  gm.dialog.fill("Speed", "100");
  gm.dialog.fill("Weight", "600 kg");
  await gm.submit("Ram");
  await gm.until("cards().length === 2");
  same(await gm.js("[hp('A'), hp('B')]"), [493, 471]);
});

tableTest("a charge in combat offers a prefilled ram", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await gm.js(`
    await makeScene([], { width: 4000 }); await set('askSeconds', 0); await set('ramRules', 'chaos-fantasy');
    await addToken('Horse', 0, 2, 0, { width: 2, height: 2 }); await addToken('Guard', 26, 2, 0, { owner: null });
    await fight('Horse', 'Guard');
  `);
  await player.js("await walk('Horse', [[10, 2]]); await walk('Horse', [[24, 2]]);");
  await table.settle();
  contains(gm.card().text, "Horse into Guard at 21.6 km/h");
  same(await gm.js("hp('Guard')"), 500);
  same(player.cards.length, 0);
  await gm.card().click("Ram…");
  same(gm.dialog.field("Speed").value, "21.6");
  same(gm.dialog.field("Weight").placeholder, "1102.3 lb");
  await gm.submit("Ram");
  await gm.until("offers().length === 0");
  same(await gm.js("[hp('Guard'), hp('Horse')]"), [489, 499]);
});

for (const [start, end, inCombat] of [
  [3, [25, 2], true],
  [0, [25, 2], false],
  [0, [26, 3], true],
  [0, [24, 2], true],
]) {
  tableTest(`no ram is offered if slow out of combat alongside or short (${start})`, async (table) => {
    const gm = await table.open("gm");
    await gm.js(`await makeScene(); await addToken('A', ${start}, ${end[1]}); await addToken('B', 26, 2);`);
    if (inCombat) {
      await gm.js("await fight('A', 'B');");
    }
    await gm.js("await walk('A', [value]); await idle();", end);
    same(await gm.js("game.messages.size"), 0);
  });
}

for (const typed of ["30", "30'", "9 m"]) {
  tableTest(`a typed fall and its preview meet the map's surface in any unit (${typed})`, async (table) => {
    const gm = await table.open("gm");
    await gm.js(`
    await makeScene([ground(box(0, 0, 9, 9), -30, { surface: 'spikes' })]);
    await set('fallRules', 'harnmaster');
  `);
    await gm.js("await addToken('A', 2, 2); select('A');");
    await gm.tool("Fall");
    gm.dialog.fill("Height", typed);
    await table.settle();
    contains(gm.dialog.part(".hl-odds[aria-busy=false]").text, "5d6");
    await gm.submit("Fall");
    contains(gm.card().text, "onto spikes");
  });
}

tableTest("a hidden and a visible token of one actor hurt it once", async (table) => {
  const gm = await flat(table);
  await gm.js("await addToken('Twin', 9, 9, 0, { actorId: token('A').actorId, hidden: true });");
  await gm.js("await api().fall({ tokens: [token('A'), token('Twin')], distance: 30, rules: 'pf2e' });");
  same(await gm.js("hp('A')"), 485);
});
