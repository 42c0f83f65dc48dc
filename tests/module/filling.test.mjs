// Fill from walls through the API: the outline, the walls that are opened, and Undo.

import assert from "node:assert/strict";
import { contains, same } from "./checks.mjs";
import { activate, after, findings, pushFrom, stage, versions, wall } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const test = versions();
const RIM = "sight: 10, light: 10";

/** Walls from corner to corner. */
const chain = (corners, more = RIM) => corners.slice(1).map((to, index) => wall(...corners[index], ...to, more));
const ring = (x, y, width, height, more) =>
  chain(
    [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
      [x, y],
    ],
    more,
  );
const house = (x, y, size) => {
  const [, ...others] = ring(x, y, size, size, "");
  return [wall(x, y, x + size, y, "door: 1"), ...others];
};
const walled = (table, walls, tokens = []) => stage(table, "", tokens, `{ walls: [${walls.flat()}] }`);
const fill = (x, y, height, openWalls = true) =>
  `api().fillGround({ at: { x: ${x * 100}, y: ${y * 100} }, height: ${height}, openWalls: ${openWalls} })`;
const WALLS = "scene().walls.map((each) => each.toObject())";
const MOVES = "scene().walls.map(({ move }) => move)";
const BOUNDS =
  "scene().regions.map(({ bounds }) => Object.values(bounds).map((pixels) => Math.round(pixels / 10) / 10))";

test("a filled cliff lifts who is on it, opens its rim, and can be pushed off", async (table) => {
  const [gm] = await walled(table, ring(2, 2, 8, 6), ["'A', 9, 4"]);
  const before = await gm.js(WALLS);
  same(await gm.js(`(await ${fill(5, 5, 30)}).region.name`), "Ledge at 30 ft");
  same(await after(table, gm, "null"), [[], [], [9, 4, 30]]);
  same(await gm.js(BOUNDS), [[2, 2, 8, 6]]);
  same(
    await gm.js(WALLS),
    before.map((each) => ({ ...each, move: 0 })),
  );
  same(await after(table, gm, pushFrom("A", [8, 4], 5)), [["3d6"], [], [10, 4, 0]]);
});

for (const [how, undo] of Object.entries({
  "the card's Undo": (gm) => gm.card().click("Undo"),
  "api.undo": (gm) => gm.js("await api().undo(cards()[0]);"),
  "deleting the region": (gm) => gm.js("await scene().regions.contents[0].delete();"),
}))
  test(`${how} takes back the region and the walls, also one that was cut`, async (table) => {
    const [gm, player] = await walled(table, [wall(0, 6, 25, 6, RIM), wall(8, 0, 8, 6, RIM)]);
    const before = await gm.js(WALLS);
    await gm.js(`await ${fill(3, 3, 20)};`);
    same(await gm.js(MOVES), [0, 0, 20]);
    same(player.cards.length, 0);
    await undo(gm);
    await table.settle();
    same([await gm.js(WALLS), await gm.js(BOUNDS)], [before, []]);
    contains(gm.card().text, "Taken back");
  });

test("Undo sets those who were lifted down unharmed", async (table) => {
  const [gm] = await walled(table, ring(2, 2, 8, 6), ["'A', 9, 4"]);
  await after(table, gm, fill(5, 5, 30));
  await gm.card().click("Undo");
  same(await after(table, gm, "null"), [[], [], [9, 4, 0]]);
});

tableTest("a wall between two terraces stays open until both are taken back", async (table) => {
  const [gm] = await walled(table, [wall(5, 0, 5, 20, RIM), wall(10, 0, 10, 20, RIM)]);
  await gm.js(`await ${fill(2, 5, 40)}; await ${fill(7, 5, 20)};`);
  await gm.card(0).click("Undo");
  same(await gm.js(MOVES), [0, 0]);
  await gm.card(1).click("Undo");
  same(await gm.js(MOVES), [20, 20]);
});

for (const [name, others] of Object.entries({
  "a house in the middle": house(5, 4, 2),
  "a tree in the middle": ring(6, 6, 1, 1),
  "a tree across the rim": ring(11.4, 6, 1.2, 1.2),
  "a loose wall": [wall(4, 4, 8, 4)],
}))
  tableTest(`${name} keeps its walls`, async (table) => {
    const [gm] = await walled(table, [ring(2, 2, 10, 8), others]);
    await gm.js(`await ${fill(3, 9, 30)};`);
    same((await gm.js(MOVES)).slice(0, 4 + others.length), [0, 0, 0, 0, ...others.map(() => 20)]);
  });

tableTest("a tree across the rim leaves no notch in the outline", async (table) => {
  const [gm] = await walled(table, [ring(2, 2, 10, 8), ring(10.8, 6, 1.6, 1.6)]);
  await gm.js(`await ${fill(3, 9, 30)};`);
  same(await gm.js("(await api().groundAt({ x: 1150, y: 650 })).height"), 30);
});

for (const [name, [walls, at, bounds]] of Object.entries({
  "the map's border closes it": [[wall(5, 0, 5, 20, RIM)], [2, 5], [0, 0, 5, 20]],
  "its walls miss each other by a hair": [
    chain([
      [2.1, 2],
      [8, 2],
      [8, 8],
      [2, 8],
      [2, 2.1],
    ]),
    [5, 5],
    [2, 2, 6, 6],
  ],
  "the click is on a wall": [ring(2, 2, 6, 6), [2.05, 5], [2, 2, 6, 6]],
  "it is as small as a tree": [ring(2, 2, 2, 2), [3, 3], [2, 2, 2, 2]],
  "its walls block nothing": [ring(2, 2, 6, 6, "move: 0, sight: 0"), [5, 5], [2, 2, 6, 6]],
}))
  tableTest(`an area is filled where ${name}`, async (table) => {
    const [gm] = await walled(table, walls);
    await gm.js(`await ${fill(...at, 20)};`);
    same(await gm.js(BOUNDS), [bounds]);
  });

tableTest(
  "a negative height makes a pit, walls stay shut unless asked, and a second fill edits the first",
  async (table) => {
    const [gm] = await walled(table, ring(2, 2, 6, 6));
    await gm.js(`await ${fill(5, 5, -10, false)}; await ${fill(4, 4, "'-20 ft'", false)};`);
    same(await gm.js(`[scene().regions.map(({ name }) => name), ${MOVES}]`), [["Pit at -20 ft"], [20, 20, 20, 20]]);
  },
);

tableTest("a call that cannot work is refused with its remedy, and changes nothing", async (table) => {
  const [gm, player] = await walled(table, [ring(2, 2, 6, 6).slice(1), ring(12, 2, 4, 4)]);
  table.writes = [];
  await assert.rejects(gm.js(fill(5, 5, 20)), /do not close.*closing line/);
  await assert.rejects(gm.js(fill(50, 5, 20)), /not on the map/);
  await assert.rejects(gm.js(fill(14, 4, undefined)), /Give the elevation/);
  await assert.rejects(gm.js(fill(14, 4, "'tall'")), /tall/);
  await assert.rejects(player.js(fill(14, 4, 20)), /GM/);
  same(table.writes, []);
});

tableTest("only the viewed level's walls bound the area, and the ground is on that level", async (table) => {
  const walls = [
    ring(2, 2, 8, 8, `${RIM}, levels: [userId('upper')]`),
    wall(5, 2, 5, 10, "levels: [userId('ground')]"),
  ];
  const levels = "levels: [level('ground', 0, 20), level('upper', 20, 60)]";
  const [gm] = await stage(table, "", [], `{ ${levels}, walls: [${walls}] }`);
  await gm.js(`await scene().view({ level: userId('upper') }); await ${fill(3, 3, 40)};`);
  same(await gm.js(`[${BOUNDS}, [...scene().regions.contents[0].levels], ${MOVES}]`), [
    [[2, 2, 8, 8]],
    ["upper00000000000"],
    [0, 0, 0, 0, 20],
  ]);
});

const ON_RIM = [
  wall(8, 4, 8, 5),
  wall(8, 5, 8, 6, "door: 1, ds: 1"),
  chain(
    [
      [8, 6],
      [8, 8],
      [12, 8],
      [12, 4],
      [8, 4],
    ],
    "",
  ),
];
const ON_BORDER = [
  wall(8, 0, 8, 5),
  wall(8, 5, 8, 6, "door: 1, ds: 1"),
  chain(
    [
      [8, 6],
      [11, 6],
      [11, 0],
    ],
    "",
  ),
];
for (const [name, walls] of Object.entries({
  "the rim": [ring(2, 2, 10, 8), ON_RIM.flat()],
  "the map's border": [wall(14, 0, 14, 20, RIM), ON_BORDER.flat()],
}))
  tableTest(`a house that touches ${name} stands on the filled ground`, async (table) => {
    const [gm, player] = await walled(table, walls, ["'A', 7, 5", "'B', 9, 5"]);
    await after(table, gm, fill(3, 9, 30));
    same(await after(table, player, "walk('A', [[8, 5]])"), [[], [], [8, 5, 30]]);
    same([await gm.js("at('B')"), await findings(gm)], [[9, 5, 30], []]);
  });

tableTest("a room as large as the area is not filled with it, though a door joins them", async (table) => {
  const between = [wall(8, 2, 8, 4), wall(8, 4, 8, 5, "door: 1"), wall(8, 5, 8, 8)];
  const [gm] = await walled(table, [ring(2, 2, 12, 6, ""), between]);
  await gm.js(`await ${fill(3, 3, -20, false)};`);
  same(await gm.js(BOUNDS), [[2, 2, 6, 6]]);
});

tableTest("a house of two rooms on a rim of plain walls keeps all of its own", async (table) => {
  const rim = chain(
    [
      [16, 4],
      [16, 2],
      [2, 2],
      [2, 14],
      [16, 14],
      [16, 10],
    ],
    "",
  );
  const rooms = [
    ...[wall(10, 4, 10, 6, "door: 1"), wall(10, 6, 11, 6, "door: 1")],
    ...chain(
      [
        [11, 6],
        [16, 6],
        [16, 4],
        [10, 4],
      ],
      "",
    ),
    ...chain(
      [
        [10, 6],
        [10, 8],
        [10, 10],
        [16, 10],
        [16, 6],
      ],
      "",
    ),
  ];
  const [gm] = await walled(table, [rim, rooms]);
  await gm.js(`await ${fill(3, 9, 30)};`);
  same(await gm.js(MOVES), [...rim.map(() => 0), ...rooms.map(() => 20)]);
});

tableTest("a wall that a lower level also has stays shut", async (table) => {
  const walls = ring(2, 2, 8, 8, "levels: [userId('upper'), userId('ground')]");
  const levels = "levels: [level('ground', 0, 20), level('upper', 20, 60)]";
  const [gm] = await stage(table, "", [], `{ ${levels}, walls: [${walls}] }`);
  await gm.js(`await scene().view({ level: userId('upper') }); await ${fill(3, 3, 40)};`);
  same(await gm.js(MOVES), [20, 20, 20, 20]);
});

tableTest("a cellar's walls under the rim stay shut", async (table) => {
  await table.openAll("gm", "player");
  await activate(table, "wall-height");
  const cellar = ring(2, 2, 8, 8, "flags: { 'wall-height': { bottom: -40, top: -20 } }");
  const [gm] = await walled(table, [ring(2, 2, 8, 8, ""), cellar]);
  await gm.js(`await ${fill(3, 3, 30)};`);
  same(await gm.js(MOVES), [0, 0, 0, 0, 20, 20, 20, 20]);
});

tableTest("a pasted copy of a region does not keep the original's walls open", async (table) => {
  const [gm] = await walled(table, ring(2, 2, 4, 4));
  await gm.js(`const { region } = await ${fill(3, 3, 20)};
    await scene().createEmbeddedDocuments('Region', [{ ...region.toObject(), shapes: [box(12, 12, 4, 4)] }]);`);
  await gm.card().click("Undo");
  same(await gm.js(MOVES), [20, 20, 20, 20]);
});

tableTest(
  "neighbours can be deleted together, and a region that is brought back opens its walls again",
  async (table) => {
    const [gm] = await walled(table, [wall(0, 6, 25, 6, RIM), wall(8, 0, 8, 6, RIM), wall(8, 6, 8, 20, RIM)]);
    const before = await gm.js(WALLS);
    await gm.js(`await ${fill(3, 3, 20)}; await ${fill(3, 9, 40)};
    globalThis.saved = scene().regions.contents[0].toObject();
    await scene().deleteEmbeddedDocuments('Region', scene().regions.map(({ id }) => id));`);
    await table.settle();
    same([await gm.js(WALLS), gm.notifications], [before, []]);
    await gm.js("await scene().createEmbeddedDocuments('Region', [saved], { keepId: true });");
    await table.settle();
    same([await gm.js(MOVES), gm.card(0).buttons], [[0, 0, 20, 20], ["Undo"]]);
  },
);

for (const [name, corners] of Object.entries({
  "overhangs the rim": [
    [13, 6],
    [13, 8],
    [18, 8],
    [18, 4],
    [13, 4],
    [13, 5],
  ],
  "has the cliff's wall for its back wall": [
    [13, 6],
    [13, 8],
    [16, 8],
  ],
}))
  test(`the rim stays shut where a house ${name}, and Undo makes it one wall again`, async (table) => {
    const north =
      corners.length === 3
        ? chain(
            [
              [16, 4],
              [13, 4],
              [13, 5],
            ],
            "",
          )
        : [];
    const walls = [ring(2, 2, 14, 10), wall(13, 5, 13, 6, "door: 1"), chain(corners, ""), north];
    const [gm] = await walled(table, walls, ["'A', 15, 6", "'B', 15, 2", "'C', 15, 10"]);
    const before = await gm.js(WALLS);
    await after(table, gm, fill(5, 5, 20));
    same(await after(table, gm, pushFrom("A", [14, 6], 10)), [[], [], [15, 6, 20]]);
    await after(table, gm, pushFrom("B", [14, 2], 5));
    same((await after(table, gm, pushFrom("C", [14, 10], 5)))[0], ["2d6", "2d6"]);
    await gm.card(0).click("Undo");
    same(await gm.js(WALLS), before);
  });
