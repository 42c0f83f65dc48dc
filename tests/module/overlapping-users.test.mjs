// Several people at once: two GMs on one card, clocks that differ, and a player who is being asked.

import assert from "node:assert/strict";
import { contains, lacks, same } from "./checks.mjs";
import { CLIFF, gmWith, offering, play, startBridge, stopBridge, turns } from "./delays.mjs";
import { tableTest } from "./table/index.mjs";

const LEDGE = CLIFF + "await addToken('A', 4, 1, 30);";
const MONK = LEDGE + "await addTraits('A', { dnd5e: { monk_level: 20 } });";
const BURN = "await api().burn({ token: token('A'), inputs: { blast: 5, pulse: 10 } });";
// Its altitude is above the ledge.
const JUMP = `await addTraits('A', { parachuting: { bonus: 30 } });
  await api().jump({ tokens: [token('A')], distance: 5000 });`;
const SKIP = "Skip to the next roll";

/** Each tab clicks on the last card as it stands now. Gives what each was then told. */
async function race(table, ...clicks) {
  const seen = clicks.map(([tab, button]) => ({ tab, button, card: tab.card(), told: tab.notifications.length }));
  for (const { card, button } of seen) card.click(button, { wait: false });
  await table.settle();
  return seen.map(({ tab, told }) => tab.notifications.slice(told));
}

for (const seed of [1, 2, 3]) {
  const options = { seed, jitter: 30, lag: seed === 3 ? 80 : 0 };

  for (const [label, start, button, probe, expected] of [
    ["a burn", BURN, "Next round", "hp('A')", 485],
    ["a jump", JUMP, "Next round", "at('A')[2]", 4430],
    ["a jump", JUMP, SKIP, "at('A')[2] > 1000 && at('A')[2] < 2100", true],
    ["a burn", BURN, "Put out: A", "[statuses('A'), cards().length]", [[], 2]],
    ["a jump", JUMP, "Rescue: A", "statuses('A')", []],
  ]) {
    tableTest(`two GMs click ${button} on ${label}, and one is told (seed ${seed})`, options, async (table) => {
      const gm = await gmWith(table, LEDGE + start);
      const gm2 = await table.open("gm2");
      const told = await race(table, [gm, button], [gm2, button]);
      same([await gm.js(probe), told.flat().length], [expected, 1]);
    });
  }

  for (const order of [
    ["Apply", "Dismiss"],
    ["Dismiss", "Apply"],
    ["Apply", "Apply"],
  ]) {
    tableTest(`of ${order.join(" and ")} at once, the loser is told (seed ${seed})`, options, async (table) => {
      const gm = await gmWith(table, LEDGE + "await set('confirm', true); await walk('A', [[5, 1]]);");
      const gm2 = await table.open("gm2");
      const told = await race(table, [gm, order[0]], [gm2, order[1]]);
      same(told.flat().length, 1);
      const isApplied = order[told.findIndex(({ length }) => !length)] === "Apply";
      same(await gm.js("500 - hp('A')"), isApplied ? await gm.js("rolled()") : 0);
      same(gm.card().text.includes("Dismissed"), !isApplied);
    });
  }
}

for (const [label, between] of Object.entries({
  "the round has been played": async () => {},
  "the leader has reloaded": (gm) => gm.reload(),
})) {
  tableTest(`a click on a card as it was does nothing after ${label}`, async (table) => {
    const gm = await gmWith(table, LEDGE + BURN);
    const gm2 = await table.open("gm2");
    const stale = gm2.card();
    await gm.card().click("Next round");
    await between(gm);
    await stale.click("Next round");
    await table.advance(10_000);
    same(await gm.js("hp('A')"), 485);
    contains(gm2.notifications.at(-1), "nothing was done");
  });
}

tableTest("two clicks on Next round make one round while the bridge is off", async (table) => {
  const gm = await gmWith(table, LEDGE + BURN);
  const gm2 = await table.open("gm2");
  await stopBridge(table, gm);
  await race(table, [gm, "Next round"], [gm2, "Next round"]);
  await startBridge(table, gm);
  await table.advance(10_000);
  same(await gm.js("hp('A')"), 485);
});

tableTest("a Next round that was meant for one burn does nothing to the next", async (table) => {
  const gm = await gmWith(table, LEDGE + BURN + "await api().advance(token('A'));");
  const gm2 = await table.open("gm2");
  const stale = gm2.card();
  await gm.card().click("Put out: A");
  await play(gm, BURN, "api().advance(token('A'))");
  await stale.click("Next round");
  same(await gm.js("hp('A')"), 470);
});

tableTest("two GMs accept one offer", async (table) => {
  const gm = await gmWith(table, LEDGE + "await walk('A', [[8, 1]], { action: 'blink' });");
  const gm2 = await table.open("gm2");
  const told = await race(table, [gm, "Fall"], [gm2, "Fall"]);
  same([await gm.js("[formulas(), hp('A') + rolled()]"), told.flat().length], [[["3d6"], 500], 1]);
});

for (const [slow, clockOffset] of [
  ["gm", -180_000],
  ["gm", 180_000],
  ["gm2", -180_000],
  ["player", -180_000],
  ["player", 180_000],
]) {
  for (const mover of ["gm2", "player"]) {
    tableTest(`a clock ${clockOffset} ms out (${slow}'s) makes no difference to ${mover}'s move`, async (table) => {
      const tabs = {};
      for (const user of ["gm", "gm2", "player"])
        tabs[user] = await table.open(user, { clockOffset: user === slow ? clockOffset : 0 });
      await play(tabs.gm, MONK);
      await play(tabs[mover], "walk('A', [[5, 1]])");
      assert.match(tabs.player.dialog.part("[role=timer]").text, /in (19|20) s/);
      await tabs.player.submit("Confirm");
      same(await tabs.gm.js("[hp('A') + rolled(), at('A')]"), [500, [5, 1, 0]]);
    });
  }
}

for (const [seconds, isHeld] of [
  [90, false],
  [130, true],
]) {
  tableTest(`a result that is ${seconds} s old is ${isHeld ? "held" : "applied"}`, async (table) => {
    const gm = await table.open("gm", { clockOffset: -180_000 });
    await play(gm, LEDGE);
    await stopBridge(table, gm);
    await play(gm, "walk('A', [[5, 1]])");
    await table.advance(seconds * 1000);
    await startBridge(table, gm);
    same([offering(gm, "Apply").length, await gm.js("hp('A') === 500")], [Number(isHeld), isHeld]);
  });
}

async function asked(table) {
  const gm = await gmWith(table, MONK);
  const player = await table.open("player");
  await play(player, "walk('A', [[5, 1]])");
  contains(player.dialog.text, "Use Slow Fall?");
  return [gm, player];
}

for (const [label, upset] of Object.entries({
  reloads: (_table, gm) => gm.reload(),
  "reloads twice": async (_table, gm) => (await gm.reload()).reload(),
  "gives way to a second GM": async (table, gm) => {
    const gm2 = await table.open("gm2");
    gm.close();
    await table.advance(5000);
    return gm2;
  },
})) {
  tableTest(`the player keeps one dialog, and their answer counts, if the leader ${label}`, async (table) => {
    const [gm, player] = await asked(table);
    const first = player.dialog.fill("Yes", true);
    const leader = await upset(table, gm);
    await table.advance(2000);
    same(player.dialogs.length, 1);
    await first.click("Confirm");
    same([await leader.js("[hp('A'), at('A')]"), player.dialogs.length], [[500, [5, 1, 0]], 0]);
  });
}

tableTest("an answer that is given while no GM is there counts", async (table) => {
  const [gm, player] = await asked(table);
  gm.close();
  player.dialog.fill("Yes", true);
  await player.submit("Confirm");
  await gm.reload();
  await table.advance(2000);
  same([await gm.js("[hp('A'), at('A')]"), player.dialogs.length], [[500, [5, 1, 0]], 0]);
});

tableTest("an answer that is given while the bridge is off counts, even after a reload", async (table) => {
  const [gm, player] = await asked(table);
  await stopBridge(table, gm);
  player.dialog.fill("Yes", true);
  await player.submit("Confirm");
  await gm.reload();
  await startBridge(table, gm);
  same([await gm.js("[hp('A'), at('A')]"), player.dialogs.length], [[500, [5, 1, 0]], 0]);
});

tableTest("a ticked option counts at the countdown's end", async (table) => {
  const [gm, player] = await asked(table);
  player.dialog.fill("Yes", true);
  await table.advance(25_000);
  same([await gm.js("[hp('A'), at('A')]"), player.dialogs.length], [[500, [5, 1, 0]], 0]);
});

for (const [label, moot] of Object.entries({
  cancels: (gm) => gm.card().click("Cancel"),
  "reloads and cancels": async (gm) => (await gm.reload()).card().click("Cancel"),
  "deletes the card": (gm) => play(gm, "cards()[0].delete()"),
  "deletes the token": (gm) => play(gm, "token('A').delete()"),
  "deletes the scene": (gm) => play(gm, "scene().delete()"),
})) {
  tableTest(`the player's dialog closes when the GM ${label}`, async (table) => {
    const [gm, player] = await asked(table);
    await moot(gm);
    same(player.dialogs.length, 0);
    await table.advance(30_000);
    same(await gm.js("game.actors.getName('A').system.health.value"), 500);
    for (const { text } of gm.cards) lacks(text, "Waiting");
  });
}

for (const [label, rescue] of Object.entries({
  rescues: (gm) => gm.card().click("Rescue: A"),
  "sets it down": (gm) => play(gm, "token('A').update({ elevation: 30 })"),
})) {
  tableTest(`a jumper's dialog closes when the GM ${label}, and owed rounds lapse`, async (table) => {
    const gm = await gmWith(table, LEDGE + "await fight('A');" + JUMP);
    const player = await table.open("player");
    await turns(gm, "nextRound", "nextRound");
    same(player.dialogs.length, 1);
    await rescue(gm);
    const place = await gm.js("at('A')");
    same(player.dialogs.length, 0);
    await table.advance(60_000);
    same(await gm.js("[at('A'), hp('A'), statuses('A'), leftOnScene()]"), [place, 500, [], []]);
  });
}

for (const [button, falls] of Object.entries({ Fall: ["3d6"], Dismiss: [] })) {
  tableTest(`${button} on a group's offer counts though one of them has just found support`, async (table) => {
    const gm = await gmWith(table, LEDGE + "await addToken('B', 4, 3, 30);");
    await play(gm, "walk('A', [[8, 1]], { action: 'blink' })", "walk('B', [[8, 3]], { action: 'blink' })");
    const stale = gm.card();
    await play(gm, "token('B').actor.toggleStatusEffect('fly')");
    contains(gm.card().text, "No longer applies");
    await stale.click(button);
    same([await gm.js("[formulas(), hp('B'), offers()]"), gm.notifications], [[falls, 500, []], []]);
  });
}

tableTest("Fall on an offer that has just been withdrawn does nothing, and says so", async (table) => {
  const gm = await gmWith(table, LEDGE + "await walk('A', [[8, 1]], { action: 'blink' });");
  const stale = gm.card();
  await play(gm, "token('A').actor.toggleStatusEffect('fly')");
  await stale.click("Fall");
  contains(gm.notifications.at(-1), "Nothing was done");
});
