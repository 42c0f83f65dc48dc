// Walking or being pushed into harmful ground and shallow traps.

import { contains, same } from "./checks.mjs";
import { after, pushFrom, stage, versions } from "./staging.mjs";

const test = versions();
const lava = (x, width = 2, more = "") => `ground(box(${x}, 0, ${width}, 20), 0, { eachRound: '7 fire', ${more} })`;

async function lostAfter(table, tab, script) {
  await after(table, tab, script);
  return 500 - (await table.tabs[0].js("hp('A')"));
}

test("outside combat, lava hurts each time that it is entered, and not for each step in it", async (table) => {
  const [gm, player] = await stage(table, [lava(5, 3), lava(10, 1), lava(11, 1)], ["'A', 3, 5"]);
  await table.open("gm2");
  same(await lostAfter(table, player, "press('A', 1, 0, 5)"), 7);
  same(await lostAfter(table, player, "walk('A', [[13, 5], [3, 5]])"), 28);
  await gm.card().click("Undo");
  same(await lostAfter(table, gm, "null"), 21);
});

for (const [name, second] of Object.entries({ "the same space": "1, 0", "two spaces of it": "1, 1" }))
  test(`two key steps from the rim of lava into ${name}, sent before either is back, hurt once`, async (table) => {
    const [, player] = await stage(table, lava(5), ["'A', 4, 5"]);
    player.lag = 80;
    same(await lostAfter(table, player, `Promise.all([press('A', 1, 0, 1), press('A', ${second}, 1)])`), 7);
    same(await lostAfter(table, player, "await press('A', -1, 0, 1); await press('A', 1, 0, 1);"), 14);
  });

test("in combat, lava hurts once a turn, whoever's turn that is", async (table) => {
  const [gm, player] = await stage(table, lava(5), ["'A', 3, 5", "'B', 3, 9"]);
  await gm.js("await fight('A', 'B');");
  same(await lostAfter(table, player, "await walk('A', [[8, 5]]); await walk('A', [[4, 5]]);"), 7);
  await after(table, gm, "combat().nextTurn()");
  same(await lostAfter(table, gm, pushFrom("A", [3, 5], 5)), 14);
  same(await lostAfter(table, gm, "combat().nextTurn()"), 21);
  same(await lostAfter(table, player, "await walk('A', [[4, 5]]); await walk('A', [[8, 5]]);"), 21);
});

for (const [name, [distance, more, lost]] of Object.entries({
  through: [25, "", 7],
  into: [10, "", 7],
  "into lava that has damage on landing": [10, "extra: '9 fire'", 9],
}))
  test(`a push ${name} hurts once, on the push's own card`, async (table) => {
    const [gm] = await stage(table, lava(5, 2, more), ["'A', 3, 5"]);
    same([await lostAfter(table, gm, pushFrom("A", [2, 5], distance)), gm.cards.length], [lost, 1]);
    await gm.card().click("Undo");
    same(await lostAfter(table, gm, "null"), 0);
  });

test("a hit that is undone does not use up the turn's", async (table) => {
  const [gm] = await stage(table, lava(5), ["'A', 3, 5"]);
  await gm.js("await fight('A');");
  same(await lostAfter(table, gm, pushFrom("A", [2, 5], 10)), 7);
  await gm.card().click("Undo");
  same(await lostAfter(table, gm, pushFrom("A", [2, 5], 10)), 7);
});

test("each kind of harmful ground hurts, where one adjoins another", async (table) => {
  const acid = "ground(box(7, 0, 1, 20), 0, { eachRound: '50 acid' })";
  const [, player] = await stage(table, [lava(5), acid], ["'A', 3, 5"]);
  same(await lostAfter(table, player, "walk('A', [[9, 5]])"), 57);
});

test("one who can fly is hurt by lava that they walk into and stop in", async (table) => {
  const [gm, player] = await stage(table, lava(5), ["'A', 3, 5"]);
  await after(table, gm, "token('A').actor.toggleStatusEffect('fly')");
  same(await lostAfter(table, player, "walk('A', [[5, 5]], { action: 'walk' })"), 7);
});

test("a fall into lava hurts once", async (table) => {
  const [gm, player] = await stage(table, `ground(box(0, 0, 5, 20), 8), ${lava(5)}`, ["'A', 4, 5, 8"]);
  same([await lostAfter(table, player, "walk('A', [[5, 5]])"), gm.cards.length], [7, 1]);
});

for (const [name, [regions, token, script]] of Object.entries({
  "on a bridge over it": [
    `${lava(5)}, ground(box(4, 5, 4, 1), 3, { overhead: true })`,
    "4, 5, 3",
    "walk('A', [[9, 5]])",
  ],
  "who jumps over it": [lava(5, 1), "3, 5", "walk('A', [[7, 5]], { action: 'jump' })"],
  "who flies over it": [
    lava(5),
    "3, 5",
    "await token('A').actor.toggleStatusEffect('fly'); await walk('A', [[9, 5]]);",
  ],
  "who is put back by an undo": [
    lava(5),
    "5, 5",
    "await walk('A', [[3, 5]]); await walk('A', [[5, 5]], { method: 'undo' });",
  ],
}))
  test(`lava does not hurt one ${name}`, async (table) => {
    const [, player] = await stage(table, regions, [`'A', ${token}`]);
    same(await lostAfter(table, player, script), 0);
  });

test("a GM's drag hurts only where it ends, and not while the game is paused", async (table) => {
  const [gm] = await stage(table, lava(5), ["'A', 3, 5"]);
  same(await lostAfter(table, gm, "walk('A', [[9, 5]])"), 0);
  same(await lostAfter(table, gm, "walk('A', [[6, 5]])"), 7);
  same(
    await lostAfter(table, gm, "await game.togglePause(true); await walk('A', [[9, 5]]); await walk('A', [[6, 5]]);"),
    7,
  );
});

test("a large token is hurt when any of its spaces is in lava", async (table) => {
  const [, player] = await stage(table, lava(5), ["'A', 1, 5, 0, { width: 3, height: 3 }"]);
  same(await lostAfter(table, player, "walk('A', [[3, 5]])"), 7);
});

const shallow = (system) => `ground(box(5, 0, 2, 20), -5, ${system}, { name: 'Pit' })`;

test("a spiked pit 5 ft deep hurts, and a plain one is a step", async (table) => {
  const [gm, player] = await stage(
    table,
    [shallow("{ extra: '7 piercing' }"), "ground(box(2, 0, 1, 20), -5)"],
    ["'A', 1, 5"],
  );
  same(await lostAfter(table, player, "walk('A', [[9, 5]])"), 7);
  same(await gm.js("[at('A'), cards().length]"), [[5, 5, -5], 1]);
  same(await lostAfter(table, player, "walk('A', [[9, 5]])"), 7);
});

test("a hidden pit 5 ft deep has its save, and is revealed", async (table) => {
  const [gm, player] = await stage(table, shallow("{ hidden: true, saveDc: 0 }"), ["'A', 3, 5"], "{ asks: true }");
  same(await after(table, player, "walk('A', [[9, 5]])"), [[], [], [4, 5, 0]]);
  contains(gm.card().text, "stays on the edge");
  same(await gm.js("scene().regions.getName('Pit').behaviors.contents[0].system.hidden"), false);
});

test("those who stand on a hidden pit fall when it is collapsed, and stand there again after Undo", async (table) => {
  const pit = "ground(box(5, 0, 2, 20), -20, { hidden: true }, { name: 'Pit' })";
  const [gm] = await stage(table, pit, ["'A', 5, 5", "'B', 6, 7"]);
  same(await after(table, gm, "api().collapse(scene().regions.getName('Pit'))"), [["2d6", "2d6"], [], [5, 5, -20]]);
  await gm.card().click("Undo all");
  same(await after(table, gm, "null"), [["2d6", "2d6"], [], [5, 5, 0]]);
});

test("a token that walks right through lava has a card that names lava", async (table) => {
  const flow = "ground(box(5, 0, 2, 20), 0, { eachRound: '7 fire' }, { name: 'Lava flow' })";
  const [gm, player] = await stage(table, flow, ["'A', 4, 5"]);
  same(await lostAfter(table, player, "walk('A', [[8, 5]])"), 7);
  contains(gm.card().text, "A is in lava");
});
