// v14 levels and surfaces, with the quirks that published maps have.

import { contains, same } from "./checks.mjs";
import { onEach } from "./table/index.mjs";

const HOUSE = "[level('cellar', -20, 0), level('ground', 0, 20), level('upper', 20, 40)]";

const levelTest = onEach({ usual: {}, quirks: { quirks: "unbounded-stays-null,no-intermediate-steps" } });

/** Gives the dice, the offers, and the token's elevation and level. */
async function walk(gm, player, regions, [x, elevation, level], to, { levels = HOUSE } = {}) {
  await gm.js(`
    await makeScene([${regions}], { levels: ${levels} });
    await addToken('A', ${x}, 1, ${elevation}, { level: userId('${level}') });
  `);
  await player.js(`await walk('A', [[${to}, 1]]);`);
  await gm.idle();
  return gm.js("[formulas(), offers(), at('A')[2], token('A')._source.level.replace(/0+$/, '')]");
}

levelTest("a balcony drops to the level below and undo restores the level", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  same(await walk(gm, player, "floor(box(0, 0, 5, 5), 20, ['upper'])", [3, 20, "upper"], 8), [
    ["2d6"],
    [],
    0,
    "ground",
  ]);
  await gm.js("await api().undo(cards()[0]);");
  same(await gm.js("[at('A'), token('A')._source.level === userId('upper')]"), [[4, 1, 20], true]);
});

levelTest("the floor below is found on a level of its own", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  const regions = "floor(box(0, 0, 5, 5), 20, ['upper']), floor(box(0, 0, 30, 20), 0, ['ground'])";
  same(await walk(gm, player, regions, [3, 20, "upper"], 8), [["2d6"], [], 0, "ground"]);
});

levelTest("a hole through two floors ends in a cellar that has no surface", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  const shapes = "[box(0, 0, 9, 9), box(5, 1, 1, 1, true)]";
  const regions = `floor(${shapes}, 20, ['upper']), floor(${shapes}, 0, ['ground', 'cellar'])`;
  same(await walk(gm, player, regions, [3, 20, "upper"], 8), [["4d6"], [], -20, "cellar"]);
});

levelTest("with nothing below the GM is told", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  const found = await walk(gm, player, "floor(box(0, 0, 5, 5), 20, ['upper'])", [3, 20, "upper"], 8, {
    levels: "[level('upper', 20, 40)]",
  });
  same(found, [[], ["bottomless"], 20, "upper"]);
  await table.settle();
  await gm.card().click("Fall…");
  gm.dialog.fill("Height", "60");
  await gm.submit("Fall");
  await gm.until("offers().length === 0 && formulas()[0] === '6d6'");
});

levelTest("a level without surfaces is a floor everywhere", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  same(await walk(gm, player, "", [3, 20, "upper"], 20), [[], [], 20, "upper"]);
});

for (const [label, region] of Object.entries({
  "no height": "floor(box(0, 0, 5, 5), null, ['upper'])",
  hidden: "floor(box(0, 0, 5, 5), 20, ['upper'], { hidden: true })",
  "not solid":
    "floor(box(0, 0, 5, 5), 20, ['upper'], { behaviors: [{ type: 'defineSurface', system: { move: false } }] })",
  disabled: "floor(box(0, 0, 5, 5), 20, ['upper'], { behaviors: [{ type: 'defineSurface', disabled: true }] })",
  "solid named hole": "floor(box(0, 0, 30, 5), 20, ['upper'], { name: 'Hole', elevation: { bottom: 20, top: 20 } })",
  ellipse: "floor({ type: 'ellipse', x: 500, y: 150, radiusX: 600, radiusY: 200 }, 20, [])",
})) {
  levelTest(`odd surfaces cause no fall (${label})`, async (table) => {
    const [gm, player] = await table.openAll("gm", "player");
    same(await walk(gm, player, region, [3, 20, "upper"], 8), [[], [], 20, "upper"]);
  });
}

levelTest("a cellar whose ceiling is at minus one leaves the ground floor whole", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  const both =
    "{ elevation: { bottom: -20, top: -1 }, behaviors: [{ type: 'defineSurface', system: { placement: 'both' } }] }";
  same(await walk(gm, player, `floor(box(0, 0, 5, 5), 0, ['cellar'], ${both})`, [3, 0, "ground"], 8), [
    [],
    [],
    0,
    "ground",
  ]);
});

levelTest("leaving a house whose yard has no floor is only an offer", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  same(await walk(gm, player, "floor(box(0, 0, 5, 5), 0, ['ground'])", [3, 0, "ground"], 8), [
    [],
    ["unsure"],
    0,
    "ground",
  ]);
});

levelTest("stairs never hurt and a missing floor is a note", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  const regions = "floor(box(0, 0, 5, 5), 20, ['upper']), stairs(box(5, 0, 2, 3))";
  same(await walk(gm, player, regions, [3, 20, "upper"], 5), [[], [], 20, "upper"]);
  await player.js(`
    await token('A').move({ elevation: 0, level: userId('ground') }); await walk('A', [[6, 1]]);
    await token('A').move({ elevation: 20, level: userId('upper') });
    await walk('A', [[8, 1]]); await walk('A', [[9, 1]]);
  `);
  await table.settle();
  contains(gm.card().text, "No floor by these stairs");
  await gm.idle();
  same(await gm.js("[cards().length, hp('A'), at('A')]"), [1, 500, [9, 1, 20]]);
});

levelTest("a deliberate drop built as a level change is offered", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  const regions = "floor(box(0, 0, 5, 5), 100, ['top']), stairs(box(5, 0, 2, 3))";
  const levels = "[level('ground', 0, 100), level('top', 100, null)]";
  same(await walk(gm, player, regions, [3, 100, "top"], 5, { levels: levels }), [[], ["stairs"], 100, "top"]);
  await gm.card().click("Fall");
  await gm.until("formulas()[0] === '10d6' && at('A')[2] === 0");
});
