// Slopes whose shape does not say which way they rise. They are as safe to walk as they were when every slope was flat.

import { contains, same } from "./checks.mjs";
import { after, pushFrom, stage, versions } from "./staging.mjs";

const test = versions();
const TOP = "ground(box(0, 0, 5, 20), 40)";
const slope = (shape, height) => `ground(${shape}, ${height}, { slope: true })`;
const STAIRS = `${TOP}, ${slope("box(5, 5, 7, 2)", 20)}`;

// Each has its regions, a place at the top, and the way from there to the ground.
const WAYS_DOWN = {
  "stairs two spaces wide along a cliff": [`${TOP}, ${slope("box(5, 3, 2, 8)", 20)}`, "4, 3, 40", "[5, 3], [5, 11]"],
  "stairs that turn back": [
    `${TOP}, ${slope("[box(5, 5, 6, 1), box(10, 6, 1, 1), box(6, 7, 5, 1)]", 20)}`,
    "4, 5, 40",
    "[10, 5], [10, 7], [5, 7]",
  ],
  "stairs that turn a corner": [
    `${TOP}, ${slope("[box(5, 5, 2, 1), box(6, 6, 1, 6)]", 20)}`,
    "4, 5, 40",
    "[6, 5], [6, 12]",
  ],
  "stairs whose foot faces a cliff": [`${STAIRS}, ground(box(12, 0, 4, 20), 60)`, "4, 5, 40", "[11, 5], [11, 4]"],
  "stairs whose foot faces a pit": [`${STAIRS}, ground(box(12, 0, 4, 20), -60)`, "4, 5, 40", "[11, 5], [11, 4]"],
  "a hill": [`${slope("box(5, 5, 9, 9)", 15)}, ground(box(8, 8, 3, 3), 30)`, "9, 9, 30", "[2, 9]"],
  "a hill beside a pit": [
    `${slope("box(5, 5, 12, 7)", 15)}, ground(box(8, 7, 3, 3), 30), ground(box(17, 0, 5, 20), -20)`,
    "9, 8, 30",
    "[2, 8]",
  ],
  "a crater": [`${slope("box(5, 5, 9, 9)", -15)}, ground(box(8, 8, 3, 3), -30)`, "9, 9, -30", "[2, 9]"],
};

for (const [name, [regions, start, way]] of Object.entries(WAYS_DOWN))
  test(`nobody is hurt or stopped on ${name}`, async (table) => {
    const [, player] = await stage(table, regions, [`'A', ${start}`], "{ asks: true }");
    const top = JSON.parse(`[${start}]`);
    const stops = JSON.parse(`[${way}]`);
    same(await after(table, player, `walk('A', [${way}])`), [[], [], [...stops.at(-1), 0]]);
    const back = [...stops.toReversed().slice(1), top.slice(0, 2)];
    same(await after(table, player, `walk('A', ${JSON.stringify(back)})`), [[], [], top]);
  });

test("one who is pushed at a mound goes up onto it", async (table) => {
  const [gm] = await stage(table, slope("box(5, 5, 3, 3)", 20), ["'A', 3, 6"]);
  same(await after(table, gm, pushFrom("A", [2, 6], 15)), [[], [], [6, 6, 20]]);
});

test("a push off a hill's side is an offer, and a push or a jump up it is harmless", async (table) => {
  const [gm, player] = await stage(table, WAYS_DOWN["a hill"][0], ["'A', 5, 9, 15", "'B', 7, 8, 15", "'C', 3, 11"]);
  same(await after(table, gm, pushFrom("B", [6, 8], 5), "B"), [[], [], [8, 8, 30]]);
  same(await after(table, player, "walk('C', [[6, 11]], { action: 'jump' })", "C"), [[], [], [6, 11, 15]]);
  same(await after(table, gm, pushFrom("A", [6, 9], 5)), [[], ["ground"], [4, 9, 15]]);
});

test("a push into a crater and a jump off a hill's side are offers", async (table) => {
  const regions = `${WAYS_DOWN["a crater"][0]}, ${slope("box(18, 5, 9, 9)", 15)}, ground(box(21, 8, 3, 3), 30)`;
  const [gm, player] = await stage(table, regions, ["'A', 4, 9", "'B', 18, 9, 15"]);
  same(await after(table, player, "walk('B', [[16, 9]], { action: 'jump' })", "B"), [[], ["slope"], [16, 9, 15]]);
  same(await after(table, gm, pushFrom("A", [3, 9], 5)), [[], ["slope", "ground"], [5, 9, 0]]);
});

test("two flights side by side are joined only by their landing", async (table) => {
  const flights = `${slope("box(5, 5, 6, 1)", 45)}, ${slope("box(5, 6, 6, 1)", 15)}`;
  const regions = `ground(box(0, 0, 5, 6), 60), ground(box(11, 5, 1, 2), 30), ${flights}`;
  const [gm, player] = await stage(table, regions, ["'A', 4, 5, 60", "'B', 5, 5, 58"]);
  same(await after(table, player, "walk('A', [[11, 5], [11, 6], [3, 6]])"), [[], [], [3, 6, 0]]);
  same(await after(table, gm, pushFrom("B", [5, 4], 5), "B"), [["5d6"], [], [5, 6, 3]]);
});

test("stairs keep their shape while the ledge that they lead to is switched off", async (table) => {
  const [gm, player] = await stage(table, STAIRS, ["'A', 11, 5, 3"]);
  const switchOff = "scene().regions.contents[0].behaviors.contents[0].update({ disabled: true })";
  same(await after(table, gm, switchOff), [[], [], [11, 5, 3]]);
  same(await after(table, player, "walk('A', [[5, 5]])"), [[], [], [5, 5, 37]]);
});

test("the GM is told when an edit changes the slope beside it", async (table) => {
  const [gm] = await stage(table, STAIRS, ["'A', 15, 5"]);
  await after(table, gm, "scene().regions.contents[0].behaviors.contents[0].update({ system: { height: 60 } })");
  contains(gm.notifications.at(-1), "now rises from 0 to 60 ft");
});

test("a ladder lifts nobody who walks past it, and does not lead down a chasm behind it", async (table) => {
  const regions = `${TOP}, ground(box(5, 5, 1, 1), 20, { ladder: true }), ground(box(6, 0, 3, 20), -200)`;
  const [, player] = await stage(table, regions, ["'A', 5, 3"], "{ asks: true }");
  same(await after(table, player, "walk('A', [[5, 5]])"), [[], [], [5, 5, 0]]);
  same(await after(table, player, "walk('A', [[6, 5]])"), [[], [], [5, 5, 0]]);
  contains(player.dialog.text, "200 ft down");
  same(await after(table, player, "walk('A', [[4, 5]])"), [[], [], [4, 5, 40]]);
});
