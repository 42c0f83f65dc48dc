// Stairs, ramps and ladders at the table.

import { contains, same } from "./checks.mjs";
import { after, pushFrom, stage, versions } from "./staging.mjs";

const test = versions();
const TOP = "ground(box(0, 0, 5, 20), 40)";
const STAIRS = `${TOP}, ground(box(5, 5, 7, 2), 20, { slope: true })`;
const STEEP = `${TOP}, ground(box(5, 5, 2, 2), 20, { slope: true })`;
const LARGE = "{ width: 2, height: 2 }";

async function heightsByKeys(table, tab, way, count) {
  const heights = [];
  for (let step = 0; step < count; step++) heights.push((await after(table, tab, `press('A', ${way}, 0, 1)`))[2][2]);
  return heights;
}

test("a staircase has a height for each space, down and up", async (table) => {
  const [gm, player] = await stage(table, STAIRS, ["'A', 4, 5, 40"], "{ asks: true }");
  same(await heightsByKeys(table, player, 1, 8), [37, 31, 26, 20, 14, 9, 3, 0]);
  same(await heightsByKeys(table, player, -1, 8), [3, 9, 14, 20, 26, 31, 37, 40]);
  same([await gm.js("cards().length"), player.dialogs.length], [0, 0]);
});

test("a key that is held down a staircase hurts nobody, however slow the GM's tab", async (table) => {
  const [gm, player] = await stage(table, STEEP, ["'A', 4, 5, 40"], "{ asks: true }");
  gm.lag = 400;
  same(await after(table, player, "press('A', 1, 0, 5)"), [[], [], [9, 5, 0]]);
});

for (const [name, regions] of Object.entries({
  long: STAIRS,
  steep: STEEP,
  narrow: `${TOP}, ground(box(5, 5, 7, 1), 20, { slope: true })`,
}))
  for (const [index, mover] of ["GM", "player"].entries())
    test(`a ${mover} drags a large token down and up a ${name} staircase`, async (table) => {
      const tabs = await stage(table, regions, [`'A', 2, 5, 40, ${LARGE}`], "{ asks: true }");
      same(await after(table, tabs[index], "walk('A', [[13, 5]])"), [[], [], [13, 5, 0]]);
      same(await after(table, tabs[index], "walk('A', [[5, 5]])").then(([dice, offers]) => [dice, offers]), [[], []]);
      same(await after(table, tabs[index], "walk('A', [[2, 5]])"), [[], [], [2, 5, 40]]);
    });

test("a large token takes a narrow staircase by keys", async (table) => {
  const regions = `${TOP}, ground(box(5, 5, 4, 1), 20, { slope: true })`;
  const [, player] = await stage(table, regions, [`'A', 3, 5, 40, ${LARGE}`], "{ asks: true }");
  same(await heightsByKeys(table, player, 1, 6), [40, 25, 15, 5, 0, 0]);
  same(await heightsByKeys(table, player, -1, 6), [0, 5, 15, 25, 40, 40]);
});

for (const grid of [0, 2, 4])
  test(`stairs are followed, and their side is an edge, on grid type ${grid}`, async (table) => {
    const regions = `${TOP}, ground(box(5, 4, 7, 3), 20, { slope: true })`;
    const [gm, player] = await stage(table, regions, ["'A', 2, 5, 40"], `{ grid: { type: ${grid} } }`);
    const to = (x, y) => `token('A').move(token('A').getSnappedPosition({ x: ${x}, y: ${y} }), { method: 'dragging' })`;
    const height = async (script) => (await after(table, player, script))[2][2];
    same([await height(to(1400, 500)), await height(to(200, 500))], [0, 40]);
    const midway = await height(to(800, 500));
    same([midway > 14 && midway < 26, await gm.js("cards().length")], [true, 0]);
    same([await height(to(800, 1000)), await gm.js("formulas().length")], [0, 1]);
  });

test("one who is pushed off the side of a staircase falls, and one who is pushed down it does not", async (table) => {
  const [gm] = await stage(table, STAIRS, ["'A', 6, 6, 31", "'B', 6, 5, 31"]);
  same(await after(table, gm, pushFrom("A", [6, 5], 10)), [["3d6"], [], [6, 7, 0]]);
  same(await after(table, gm, pushFrom("B", [5, 5], 10), "B"), [["3d6"], [], [8, 5, 20]]);
});

test("a pit beside a ramp is fallen into, and its side stops the way back", async (table) => {
  const [, player] = await stage(table, `${STAIRS}, ground(box(5, 7, 7, 3), -50)`, ["'A', 8, 6, 20"]);
  same(await after(table, player, "walk('A', [[8, 7]])"), [["7d6"], [], [8, 7, -50]]);
  same(await after(table, player, "walk('A', [[8, 6]])"), [["7d6"], [], [8, 7, -50]]);
});

test("the side of a staircase stops a walker where it is high, and is a step where it is low", async (table) => {
  const [, player] = await stage(table, STAIRS, ["'A', 7, 8"]);
  same(await after(table, player, "walk('A', [[7, 5]])"), [[], [], [7, 7, 0]]);
  same(await after(table, player, "walk('A', [[11, 7], [11, 6]])"), [[], [], [11, 6, 3]]);
});

test("a GM's drag off the side of a staircase falls, and one that goes part of the way down is offered", async (table) => {
  const [gm] = await stage(table, STAIRS, ["'A', 6, 6, 31", "'B', 3, 5, 40", "'C', 3, 12, 40"]);
  same(await after(table, gm, "walk('C', [[8, 6]])", "C"), [[], [], [8, 6, 20]]);
  same(await after(table, gm, "walk('A', [[6, 8]])"), [["3d6"], [], [6, 8, 0]]);
  same((await after(table, gm, "walk('B', [[9, 5], [9, 9]])", "B")).slice(0, 2), [["3d6"], ["unsure"]]);
});

test("a token that a macro puts on a slope at the slope's own height stands on it", async (table) => {
  const [gm] = await stage(table, STAIRS, ["'A', 11, 5, 20", "'B', 5, 5, 20"]);
  same(await gm.js("[at('A'), at('B'), cards().length]"), [[11, 5, 3], [5, 5, 37], 0]);
});

test("the tokens on an imported scene's slope are set on it", async (table) => {
  const tokens =
    "{ tokens: [{ name: 'A', x: 1100, y: 500, elevation: 20 }, { name: 'B', x: 500, y: 500, elevation: 20 }] }";
  const [gm] = await stage(table, STAIRS, [], tokens);
  same(await gm.js("[at('A'), at('B'), cards().length]"), [[11, 5, 3], [5, 5, 37], 0]);
});

for (const [name, ladder] of Object.entries({
  "at the foot of a cliff": "ground(box(5, 5, 1, 1), 0, { ladder: true })",
  "with a height of its own": "ground(box(5, 5, 1, 1), 20, { ladder: true })",
  "drawn over the edge": "ground(box(4, 5, 2, 1), 0, { ladder: true })",
  "made from a slope with no room for steps": "ground(box(5, 5, 1, 1), 20, { slope: true })",
})) {
  test(`a ladder ${name} is walked down and up`, async (table) => {
    const [, player] = await stage(table, `${TOP}, ${ladder}`, ["'A', 2, 5, 40"], "{ asks: true }");
    same(await after(table, player, "walk('A', [[8, 5]])"), [[], [], [8, 5, 0]]);
    same((await heightsByKeys(table, player, -1, 5)).at(-1), 40);
    same(await after(table, player, "press('A', 1, 0, 4)"), [[], [], [7, 5, 0]]);
  });

  test(`one who is pushed falls past a ladder ${name}, and is not pushed up it`, async (table) => {
    const [gm] = await stage(table, `${TOP}, ${ladder}`, ["'A', 3, 5, 40"]);
    same(await after(table, gm, pushFrom("A", [2, 5], 15)), [["4d6"], [], [5, 5, 0]]);
    same(await after(table, gm, pushFrom("A", [6, 5], 15)), [["4d6"], [], [5, 5, 0]]);
    contains(gm.card().text, "cliff");
  });
}

test("a ladder leads up to a roof, and excuses no drop from a higher one", async (table) => {
  const roofs = [20, 60].map((height) => `ground(box(0, 0, 5, 20), ${height}, { overhead: true })`);
  const [, player] = await stage(
    table,
    [...roofs, "ground(box(5, 5, 1, 1), 0, { ladder: true })"],
    ["'A', 7, 5", "'B', 4, 5, 60"],
  );
  same(await after(table, player, "walk('A', [[2, 5]])"), [[], [], [2, 5, 20]]);
  same(await after(table, player, "walk('B', [[5, 5]])", "B"), [["6d6"], [], [5, 5, 0]]);
});

test("Check scene names a slope that works as a ladder", async (table) => {
  const [gm] = await stage(table, `${STAIRS}, ground(box(20, 5, 2, 2), 10, { slope: true }, { name: 'Mound' })`, []);
  await gm.tool("Check scene");
  contains(gm.dialog.text, "so they work as ladders: Mound.");
});
