// Solid ground, and what a player is asked at a cliff face or an edge.

import { contains, lacks, same } from "./checks.mjs";
import { after, CLIFF, stage, versions, wall } from "./staging.mjs";

const test = versions();
const ASKS = "{ asks: true }";
const choicesOf = ({ dialog }) => dialog.buttons.filter((name) => name !== "Close");

test("by default a player is stopped at a cliff face, and can climb it", async (table) => {
  const [, player] = await stage(table, "ground(box(0, 0, 5, 20), 60)", ["'A', 9, 5"], ASKS);
  same(await after(table, player, "walk('A', [[2, 5]])"), [[], [], [5, 5, 0]]);
  contains(player.dialog.text, "It is 60 ft up.");
  same(choicesOf(player), ["Stay", "Climb up"]);
  await player.submit("Climb up");
  same(await after(table, player, "null"), [[], [], [4, 5, 60]]);
});

test("with the question off, a player is stopped at a cliff face and told why", async (table) => {
  const [, player] = await stage(table, CLIFF, ["'A', 9, 5"]);
  same(await after(table, player, "walk('A', [[2, 5]])"), [[], [], [5, 5, 0]]);
  same(player.dialogs.length, 0);
  contains(player.notifications.at(-1), "cliff face, 30 ft high");
});

test("a held key stops at an edge with one question, which closes when the token walks away", async (table) => {
  const [, player] = await stage(table, CLIFF, ["'A', 2, 5, 30"], ASKS);
  same(await after(table, player, "press('A', 1, 0, 6)"), [[], [], [4, 5, 30]]);
  same(player.dialogs.length, 1);
  await after(table, player, "press('A', -1, 0, 1)");
  same(player.dialogs.length, 0);
});

test("the question closes when the ground is edited", async (table) => {
  const [gm, player] = await stage(table, CLIFF, ["'A', 4, 5, 30"], ASKS);
  await after(table, player, "press('A', 1, 0, 1)");
  await after(table, gm, "scene().createEmbeddedDocuments('Region', [ground(box(5, 0, 3, 9), -50)])");
  same(player.dialogs.length, 0);
});

test("a GM's drag, a push and a hidden pit still fall at once", async (table) => {
  const regions = `${CLIFF}, ground(box(9, 0, 1, 9), -10, { hidden: true })`;
  const [gm, player] = await stage(table, regions, ["'A', 7, 1", "'B', 4, 3, 30"], ASKS);
  same(await after(table, player, "walk('A', [[12, 1]])"), [["1d6"], [], [9, 1, -10]]);
  same(await after(table, gm, "walk('B', [[6, 3]])", "B"), [["1d6", "3d6"], [], [6, 3, 0]]);
  same(player.dialogs.length, 0);
});

for (const [answer, place] of Object.entries({ "Climb down": [12, 0], Drop: [12, 0] }))
  test(`a player who comes down a slope to an edge can ${answer}`, async (table) => {
    const regions =
      "ground(box(0, 0, 5, 20), 60), ground(box(5, 5, 4, 1), 40, { slope: true }), ground(box(9, 0, 3, 20), 20)";
    const [, player] = await stage(table, regions, ["'A', 3, 5, 60"], ASKS);
    same(await after(table, player, "walk('A', [[15, 5]])"), [[], [], [11, 5, 20]]);
    await player.submit(answer);
    same(await after(table, player, "null"), [answer === "Drop" ? ["2d6"] : [], [], [place[0], 5, place[1]]]);
  });

test("with no grid a player walks up to the edge before being asked", async (table) => {
  const [gm, player] = await stage(table, CLIFF, ["'A', 1, 5, 30"], "{ asks: true, grid: { type: 0 } }");
  const [, , [x]] = await after(table, player, "walk('A', [[9, 5]])");
  same(x > 4 && x < 4.5, true);
  await player.submit("Drop");
  await table.settle();
  same(await gm.js("[formulas(), at('A')[2]]"), [["3d6"], 0]);
});

async function questionOn(table, regions, script = "walk('A', [[6, 5]])") {
  const [gm, player] = await stage(table, regions, ["'A', 3, 5, 30"], ASKS);
  await gm.js("await addTraits('A', { dnd5e: { strength: 20 } });");
  await after(table, player, script);
  return player;
}

for (const [where, pit] of Object.entries({ "further on": "8, 5, 2, 1", "at the foot": "5, 5, 2, 1" })) {
  const regions = `${CLIFF}, ground(box(${pit}), -10, { hidden: true })`;

  test(`the question at an edge tells nothing of a hidden pit ${where}`, async (table) => {
    const player = await questionOn(table, regions);
    contains(player.dialog.text, "It is 30 ft down.");
    same(choicesOf(player), ["Stay", "Climb down", "Drop"]);
  });

  test(`Jump down tells nothing of a hidden pit ${where}`, async (table) => {
    const player = await questionOn(table, regions, "await walk('A', [[4, 5]]); select('A');");
    await player.tool("Jump down");
    contains(player.dialog.text, "East: 30 ft down");
  });
}

test("one who climbs down onto a hidden pit falls into it", async (table) => {
  const player = await questionOn(table, `${CLIFF}, ground(box(5, 5, 2, 1), -10, { hidden: true })`);
  await player.submit("Climb down");
  same(await after(table, player, "null"), [["1d6"], [], [5, 5, -10]]);
});

test("Jump down from the air counts no hidden pit", async (table) => {
  const [gm, player] = await stage(table, "ground(box(5, 5, 2, 1), -10, { hidden: true })", ["'A', 5, 5, 30"]);
  await gm.js("await markSupported('A');");
  await player.js("select('A');");
  await player.tool("Jump down");
  contains(player.dialog.text, "It is 30 ft down.");
});

for (const [name, beyond] of Object.entries({
  "lower ground and a second terrace": "ground(box(5, 0, 3, 20), 10), ground(box(13, 0, 3, 20), 10)",
  "a much higher bank": "ground(box(5, 0, 2, 20), 10), ground(box(7, 0, 3, 20), 60)",
}))
  test(`a terrace with ${name} beyond it is a drop, and no gap`, async (table) => {
    const player = await questionOn(table, `${CLIFF}, ${beyond}`);
    contains(player.dialog.text, "It is 20 ft down.");
    lacks(player.dialog.text, "Leap");
  });

test("Leap is not offered through a wall", async (table) => {
  const banks = `${CLIFF}, ground(box(7, 0, 3, 20), 30)`;
  const [gm, player] = await stage(table, banks, ["'A', 3, 5, 30"], `{ asks: true, walls: [${wall(7, 0, 7, 9)}] }`);
  await gm.js("await addTraits('A', { dnd5e: { strength: 20 } });");
  await after(table, player, "walk('A', [[6, 5]])");
  same(choicesOf(player), ["Stay", "Climb down", "Drop"]);
});

const HOUSE = "ground(box(5, 2, 4, 5), 30, { eachRound: '7 fire' }, { name: 'House' })";
const DOOR = `{ asks: true, walls: [${wall(5, 4, 5, 5, "door: 1, ds: 1")}] }`;

test("a ledge that is entered through a door is a building, and its burning roof hurts nobody indoors", async (table) => {
  const [gm, player] = await stage(table, HOUSE, ["'A', 3, 4"], DOOR);
  same(await after(table, player, "walk('A', [[7, 4], [7, 3]])"), [[], [], [7, 3, 0]]);
  await after(table, gm, "await fight('A'); await combat().nextRound();");
  same(await after(table, player, "walk('A', [[7, 4], [3, 4]])"), [[], [], [3, 4, 0]]);
  same(await gm.js("[hp('A'), cards().length]"), [500, 0]);
});

test("Check scene turns a building into a roof with one click", async (table) => {
  const [gm, player] = await stage(table, HOUSE, ["'A', 3, 2"], DOOR);
  await gm.tool("Check scene");
  contains(gm.dialog.text, "count as buildings: House.");
  await gm.dialog.click("Make them roofs");
  contains(gm.dialog.text, "Nothing is amiss");
  same(await after(table, player, "walk('A', [[7, 2]])"), [[], [], [7, 2, 0]]);
});

for (const [name, [height, grid, dice]] of Object.entries({
  "13 ft": [13, "{}", "1d6"],
  "12 ft": [12, "{}", "1d6"],
  "10 m, on a 1.5 m grid": [10, "{ distance: 1.5, units: 'm' }", "3d6"],
}))
  for (const [index, mover] of ["GM", "player"].entries())
    test(`a ${mover}'s keys keep a token on a ledge of ${name}, and take it off`, async (table) => {
      const tabs = await stage(
        table,
        `ground(box(0, 0, 5, 20), ${height})`,
        [`'A', 2, 5, ${height}`],
        `{ grid: ${grid} }`,
      );
      same(await after(table, tabs[index], "press('A', 1, 0, 2)"), [[], [], [4, 5, height]]);
      same(await after(table, tabs[index], "press('A', 1, 0, 1)"), [[dice], [], [5, 5, 0]]);
    });

test("the side of a 12 ft pit stops a key step", async (table) => {
  const [, player] = await stage(table, "ground(box(5, 0, 2, 20), -12)", ["'A', 5, 5, -12"]);
  same(await after(table, player, "press('A', 1, 0, 4)"), [[], [], [6, 5, -12]]);
});

test("a jump does not go through a cliff, and nor does a drag that also changes height", async (table) => {
  const [, player] = await stage(table, "ground(box(5, 0, 2, 20), 30)", ["'A', 4, 5"]);
  same(await after(table, player, "walk('A', [[9, 5]], { action: 'jump' })"), [[], [], [4, 5, 0]]);
  same(await after(table, player, "walk('A', [[5, 5, 5]])"), [[], [], [4, 5, 0]]);
  same(await after(table, player, "walk('A', [[9, 5, 5]])"), [[], [], [4, 5, 0]]);
});

for (const [to, offer] of [
  ["x: 500, elevation: 0", "lowered"],
  ["x: 500", "unsure"],
])
  test(`a player's undo to a place that the token never left is an offer (${to})`, async (table) => {
    const [, player] = await stage(table, CLIFF, ["'A', 4, 5, 30"]);
    same((await after(table, player, `token('A').move({ ${to} }, { method: 'undo' })`)).slice(0, 2), [[], [offer]]);
  });

test("a player's undo of a climb is no offer", async (table) => {
  const [, player] = await stage(table, CLIFF, ["'A', 5, 5"]);
  await after(table, player, "walk('A', [[4, 5]], { action: 'climb' })");
  same(await after(table, player, "token('A').move({ x: 500, elevation: 0 }, { method: 'undo' })"), [
    [],
    [],
    [5, 5, 0],
  ]);
});

for (const lag of [0, 400])
  test(`a held key is stopped and asked at an edge beyond stairs, with ${lag} ms of lag`, async (table) => {
    const regions =
      "ground(box(0, 0, 5, 20), 60), ground(box(5, 5, 3, 1), 50, { slope: true }), ground(box(8, 0, 1, 20), 40)";
    const [gm, player] = await stage(table, regions, ["'A', 4, 5, 60"], ASKS);
    gm.lag = lag;
    same(await after(table, player, "press('A', 1, 0, 6)"), [[], [], [8, 5, 40]]);
    contains(player.dialog.text, "40 ft down");
  });

test("a held key does not go through a ridge behind a step", async (table) => {
  const [, player] = await stage(
    table,
    "ground(box(5, 0, 1, 20), 5), ground(box(6, 0, 2, 20), 60)",
    ["'A', 4, 5"],
    ASKS,
  );
  same(await after(table, player, "press('A', 1, 0, 6)"), [[], [], [5, 5, 5]]);
});

test("a key step down ends on the ledge that it would pass", async (table) => {
  const [, player] = await stage(table, "ground(box(0, 0, 5, 20), 13)", ["'A', 2, 5, 15, { movementAction: 'fly' }"]);
  const step = "walk('A', [[2, 5, 10]], { method: 'keyboard', action: 'fly' })";
  same(await after(table, player, step), [[], [], [2, 5, 13]]);
});

for (const side of [2, 3])
  test(`a token ${side} spaces wide stops at the foot of a thin ridge`, async (table) => {
    const token = `'A', 0, 5, 0, { width: ${side}, height: ${side} }`;
    const [, player] = await stage(table, "ground(box(5, 0, 1, 20), 60)", [token]);
    same(await after(table, player, "walk('A', [[9, 5]])"), [[], [], [5 - side, 5, 0]]);
  });

test("a huge token climbs far enough to stand on top", async (table) => {
  const [, player] = await stage(table, CLIFF, ["'A', 9, 5, 0, { width: 3, height: 3 }"], ASKS);
  same(await after(table, player, "walk('A', [[0, 5]])"), [[], [], [5, 5, 0]]);
  await player.submit("Climb up");
  same(await after(table, player, "null"), [[], [], [3, 5, 30]]);
});

test("a large token squeezes through a cleft", async (table) => {
  const regions = "ground(box(5, 0, 4, 5), 60), ground(box(5, 6, 4, 5), 60)";
  const [, player] = await stage(table, regions, ["'A', 2, 5, 0, { width: 2, height: 2 }"]);
  same(await after(table, player, "walk('A', [[10, 5]])"), [[], [], [10, 5, 0]]);
});

test("a flier goes over a ridge, and a player's macro stops at it", async (table) => {
  const [, player] = await stage(table, "ground(box(5, 0, 3, 20), 100)", ["'A', 2, 5, 10", "'B', 2, 9"]);
  same(await after(table, player, "walk('A', [[10, 5]], { action: 'fly' })"), [[], [], [10, 5, 100]]);
  same(await after(table, player, "token('B').update({ x: 1000 })", "B"), [[], [], [4, 9, 0]]);
});

test("a jump at a cliff stops at its foot, from where it can be climbed", async (table) => {
  const [, player] = await stage(table, CLIFF, ["'A', 9, 5"], ASKS);
  same(await after(table, player, "walk('A', [[2, 5]], { action: 'jump' })"), [[], [], [5, 5, 0]]);
  await player.submit("Climb up");
  same(await after(table, player, "null"), [[], [], [4, 5, 30]]);
});

for (const floor of [20, 0])
  test(`a cliff face looks whole where a hidden pit in its rim goes down to ${floor} ft`, async (table) => {
    const regions = `${CLIFF}, ground(box(4, 5, 1, 1), ${floor}, { hidden: true })`;
    const [, player] = await stage(table, regions, ["'A', 8, 5"], ASKS);
    same(await after(table, player, "walk('A', [[2, 5]])"), [[], [], [5, 5, 0]]);
    contains(player.dialog.text, "It is 30 ft up.");
  });

test("a roof high overhead is nothing for a climber to hold", async (table) => {
  const regions = `${CLIFF}, ground(box(0, 0, 20, 20), 200, { overhead: true })`;
  const [, player] = await stage(table, regions, ["'A', 4, 5, 30"]);
  same(await after(table, player, "walk('A', [[12, 5]], { action: 'climb' })"), [[], ["letGo"], [6, 5, 30]]);
});

test("a Forced move stops at a wall, whoever makes it", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 1, 5, 30"], `{ walls: [${wall(3, 0, 3, 20)}] }`);
  await gm.js("CONFIG.Token.movement.actions.forced = { ...CONFIG.Token.movement.actions.walk };");
  const move = "token('A').move({ x: 700, action: 'forced' }, { constrainOptions: { ignoreWalls: true } })";
  same(await after(table, gm, move), [[], [], [2, 5, 30]]);
});

test("a token that no ridge top would hold is stopped at its foot, and is offered no climb", async (table) => {
  const huge = "'A', 1, 5, 0, { width: 3, height: 3 }";
  const [, player] = await stage(table, "ground(box(5, 0, 1, 20), 20)", [huge], "{ asks: true }");
  same(await after(table, player, "walk('A', [[8, 5]])"), [[], [], [2, 5, 0]]);
  contains(player.notifications.at(-1), "A is stopped by a cliff face.");
});
