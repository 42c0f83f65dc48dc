// A ledge with a door is a building.

import { same } from "./checks.mjs";
import { after, CLIFF, pushFrom, stage, versions, wall } from "./staging.mjs";

const test = versions();
const HOUSE = "ground(box(5, 2, 4, 5), 15)";
const WITH_DOOR = `{ asks: true, walls: [${wall(5, 4, 5, 5, "door: 1, ds: 1")}] }`;

// Each is who moves the token, and a script that takes it from one column to another.
const MEANS = {
  "a GM's drag": ["gm", (_, to) => `walk('A', [[${to}, 4]])`],
  "a push": ["gm", (from, to) => pushFrom("A", [from - Math.sign(to - from), 4], Math.abs(to - from) * 5)],
  "the Climb action": ["player", (_, to) => `walk('A', [[${to}, 4]], { action: 'climb' })`],
  "the Fly action": ["player", (_, to) => `walk('A', [[${to}, 4]], { action: 'fly' })`],
};

for (const [name, [who, script]] of Object.entries(MEANS))
  test(`${name} takes a token in by the door, across the room and out again, on the floor`, async (table) => {
    const [gm, player] = await stage(table, HOUSE, ["'A', 4, 4"], WITH_DOOR);
    const tab = { gm, player }[who];
    same(await after(table, tab, script(4, 6)), [[], [], [6, 4, 0]]);
    same(await after(table, tab, script(6, 7)), [[], [], [7, 4, 0]]);
    same(await after(table, tab, script(7, 3)), [[], [], [3, 4, 0]]);
  });

test("a Blink within a room or through its door ends on its floor, and any other on its roof", async (table) => {
  const [, player] = await stage(table, HOUSE, ["'A', 4, 4", "'B', 4, 4", "'C', 4, 2"], WITH_DOOR);
  await after(table, player, "walk('A', [[6, 4]])");
  same(await after(table, player, "walk('A', [[7, 5]], { action: 'blink' })"), [[], [], [7, 5, 0]]);
  same(await after(table, player, "walk('B', [[6, 4]], { action: 'blink' })", "B"), [[], [], [6, 4, 0]]);
  same(await after(table, player, "walk('C', [[6, 2]], { action: 'blink' })", "C"), [[], [], [6, 2, 15]]);
});

test("a door on top of a cliff is no way into the rock", async (table) => {
  const [, player] = await stage(table, CLIFF, ["'A', 8, 5"], `{ walls: [${wall(4, 5, 4, 6, "door: 1")}] }`);
  same(await after(table, player, "walk('A', [[4, 5]])"), [[], [], [5, 5, 0]]);
});
