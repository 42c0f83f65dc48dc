// Climbs with a DC, Long Jumps, and fliers who have not flown.

import assert from "node:assert/strict";
import { contains, same } from "./checks.mjs";
import { asked, creature, hitPoints, onCliff, places, play } from "./fights.mjs";
import { pushFrom } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const test5e = (name, body) => tableTest(name, { system: "dnd5e" }, body);
const testPf2e = (name, body) => tableTest(name, { system: "pf2e" }, body);
const STEEP = "ground(box(0, 0, 5, 20), 30, { climbDc: 18 })";
const hero = (place, system) => creature("Hero", place, { owner: "player", system });
const ASKS = "{ asks: true }";

/** Clicks a button that leads to a check, and answers that with a total. */
async function check(table, player, view, button, total, howFar) {
  view.click(button, { wait: false });
  await table.until(() => player.dialogs.some(({ text }) => text.includes("total that you rolled")));
  const { text } = player.dialog.fill("total that you rolled", total);
  if (howFar) player.dialog.fill(howFar, true);
  await player.submit("Confirm");
  return text;
}

test5e("a climber gains half their Speed with each check, and falls from where they slip", async (table) => {
  const [gm, player] = await onCliff(table, [hero([5, 5, 0])], STEEP, ASKS);
  const cliff = await asked(table, player, "walk('Hero', [[4, 5]])", player);
  contains(cliff.text, "DC 18");
  contains(await check(table, player, cliff, "Climb up", 18, "One check"), "DC 18");
  same([await places(gm, "Hero"), await gm.js("offers()")], [[[5, 5, 15]], []]);
  await check(table, player, player.card(), "Climb on", 14);
  contains(player.card().text, "makes no progress");
  await check(table, player, player.card(), "Climb on", 13);
  same([await places(gm, "Hero"), await gm.js("formulas()")], [[[5, 5, 0]], ["1d6"]]);
  await gm.card().click("Undo");
  same([await places(gm, "Hero"), await hitPoints(gm, "Hero"), await gm.js("offers()")], [[[5, 5, 15]], [100], []]);
  same(player.cardWith("no progress").buttons, ["Climb on"]);
  await play(table, gm, pushFrom("Hero", [4, 5], 5));
  same(await places(gm, "Hero"), [[6, 5, 0]]);
});

test5e("outside combat one total stands for the whole climb, down as well as up", async (table) => {
  const [gm, player] = await onCliff(table, [hero([4, 5, 30])], STEEP, ASKS);
  const edge = () => asked(table, player, "walk('Hero', [[5, 5]])", player);
  await check(table, player, await edge(), "Climb down", 17);
  same(await places(gm, "Hero"), [[4, 5, 30]]);
  await check(table, player, await edge(), "Climb down", 20);
  same(await places(gm, "Hero"), [[5, 5, 0]]);
  await check(table, player, await asked(table, player, "walk('Hero', [[4, 5]])", player), "Climb up", 20);
  same(await places(gm, "Hero"), [[4, 5, 30]]);
  await check(table, player, await edge(), "Climb down", 2);
  same([await places(gm, "Hero"), await gm.js("formulas()")], [[[5, 5, 0]], ["3d6"]]);
});

test5e("a climb speed, a ladder, or ground with no DC needs no check", async (table) => {
  const spider = creature("Spider", [5, 3, 0], {
    owner: "player",
    system: { attributes: { movement: { climb: 30 } } },
  });
  const regions = `${STEEP}, ground(box(5, 5, 1, 1), 30, { ladder: true }), ground(box(10, 0, 5, 20), 30)`;
  const [gm, player] = await onCliff(
    table,
    [spider, hero([5, 5, 0]), creature("B", [9, 5, 0], { owner: "player" })],
    regions,
  );
  for (const [name, to] of [
    ["Spider", "4, 3"],
    ["Hero", "4, 5"],
    ["B", "10, 5"],
  ])
    await play(table, player, `walk('${name}', [[${to}]], { action: 'climb' })`);
  same([(await places(gm, "Spider", "Hero", "B")).map((place) => place[2]), gm.cards.length], [[30, 30, 30], 0]);
});

testPf2e(
  "a ledge's climb DC is that of Grab an Edge, and a critical failure at the foot is only prone",
  async (table) => {
    const [gm, player] = await onCliff(
      table,
      [hero([4, 5, 30]), creature("B", [5, 8, 0], { owner: "player" })],
      STEEP,
      ASKS,
    );
    contains((await asked(table, gm, pushFrom("Hero", [3, 5], 5), player)).text, "DC 18");
    await player.submit("Confirm");
    await check(table, player, await asked(table, player, "walk('B', [[4, 8]])", player), "Climb up", 8);
    same([await places(gm, "B"), await hitPoints(gm, "B")], [[[5, 8, 0]], [100]]);
    assert.ok(await gm.js("token('B').actor.hasCondition('prone')"));
  },
);

const GAP = "ground(box(0, 0, 5, 20), 30), ground(box(7, 0, 5, 20), 30)";

testPf2e("Speed 25, a run-up and a gap of 10 ft is a Long Jump", async (table) => {
  const [gm, player] = await onCliff(table, [hero([2, 5, 30])], GAP, ASKS);
  const edge = () => asked(table, player, "walk('Hero', [[7, 5]])", player);
  contains(await check(table, player, await edge(), "Long Jump (a check)", 15), "DC 15");
  same([await places(gm, "Hero"), await hitPoints(gm, "Hero")], [[[7, 5, 30]], [100]]);
  await gm.card().click("Change…");
  gm.dialog.fill("Long Jump", 14);
  await gm.submit("Apply the difference");
  same([await places(gm, "Hero"), await hitPoints(gm, "Hero")], [[[5, 5, 0]], [85]]);
  await gm.card().click("Undo");
  same(await places(gm, "Hero"), [[4, 5, 30]]);
});

testPf2e("a walk straight across is a Long Jump too, but not without the run", async (table) => {
  const [gm, player] = await onCliff(table, [hero([2, 5, 30]), creature("B", [4, 8, 30], { owner: "player" })], GAP);
  (await asked(table, player, "walk('Hero', [[9, 5]])", player)).fill("total that you rolled", 30);
  await player.submit("Confirm");
  contains((await asked(table, player, "walk('B', [[7, 8]])", player)).text, "Grab an Edge");
  await player.submit("Confirm");
  same(await places(gm, "Hero", "B"), [
    [7, 5, 30],
    [5, 8, 0],
  ]);
});

testPf2e("a flier who has not flown is asked, and hovers unless they choose to fall", async (table) => {
  const wings = { movement: { speeds: { fly: { value: 30 } } } };
  const [gm, player] = await onCliff(table, [hero([8, 5, 40], wings), creature("Foe", [12, 1, 0])]);
  await play(table, gm, "fight('Hero', 'Foe')");
  await play(table, player, "walk('Hero', [[9, 5]], { action: 'fly' })");
  await play(table, gm, "combat().nextTurn()");
  same(player.dialogs.length, 0);
  const question = async () => {
    await play(table, gm, "combat().nextTurn()");
    return asked(table, gm, "combat().nextTurn()", player);
  };
  contains((await question()).text, "the fall is 40 ft");
  await table.advance(21_000);
  same([player.dialogs.length, await places(gm, "Hero")], [0, [[9, 5, 40]]]);
  (await question()).click("Fall", { wait: false });
  await table.until(() => player.dialogs[0]?.text.includes("Arrest a Fall"));
  await player.submit("Confirm");
  same([await places(gm, "Hero"), await hitPoints(gm, "Hero")], [[[9, 5, 0]], [80]]);
});

async function answerCheck(table, player, total) {
  await table.until(() => player.dialogs.some(({ text }) => text.includes("total that you rolled")));
  player.dialog.fill("total that you rolled", total);
  await player.submit("Confirm");
}

const climbTo = (...stops) => `walk('Hero', ${JSON.stringify(stops)}, { action: 'climb' })`;

for (const [total, place, left] of [
  [17, [5, 5, 0], 100],
  [20, [4, 5, 30], 90],
])
  test5e(`ground at the top of a climb hurts only one who gets there, with a total of ${total}`, async (table) => {
    const hot = "ground(box(0, 0, 5, 20), 30, { climbDc: 18, eachRound: '10 fire' })";
    const [gm, player] = await onCliff(table, [hero([5, 5, 0])], hot);
    player.start(climbTo([4, 5]));
    await answerCheck(table, player, total);
    same([await places(gm, "Hero"), await hitPoints(gm, "Hero")], [[place], [left]]);
    await gm.card().click(total > 17 ? "Undo all" : "Undo");
    same(await hitPoints(gm, "Hero"), [100]);
    await gm.card().click("Apply again");
    same(await hitPoints(gm, "Hero"), [left]);
  });

test5e("a drag stops at its first climb with a DC, whatever comes before or after it", async (table) => {
  const regions = "ground(box(6, 0, 2, 20), 10), ground(box(5, 0, 1, 20), 40, { climbDc: 18 })";
  const [gm, player] = await onCliff(table, [hero([8, 5, 0])], regions);
  player.start(climbTo([1, 5]));
  await answerCheck(table, player, 20);
  same([await places(gm, "Hero"), await hitPoints(gm, "Hero")], [[[5, 5, 40]], [100]]);
});

test5e("steps that are taken while the check is open do not get a climber any further", async (table) => {
  const [gm, player] = await onCliff(table, [hero([5, 5, 0])], "ground(box(4, 0, 1, 20), 30, { climbDc: 18 })");
  await asked(table, player, climbTo([4, 5]), player);
  await table.advance(1000);
  await player.js("await walk('Hero', [[3, 5]]);");
  contains(player.notifications.at(-1), "must make their check");
  await answerCheck(table, player, 17);
  same([await places(gm, "Hero"), await hitPoints(gm, "Hero"), await gm.js("offers()")], [[[5, 5, 0]], [100], []]);
});

test5e("a height that the GM types for a climber asks for no check", async (table) => {
  const [gm, player] = await onCliff(table, [hero([5, 5, 0])], STEEP, ASKS);
  await check(table, player, await asked(table, player, "walk('Hero', [[4, 5]])", player), "Climb up", 18, "One check");
  await play(table, gm, "token('Hero').update({ elevation: 25 })");
  same([player.dialogs.length, await places(gm, "Hero")], [0, [[5, 5, 25]]]);
});

test5e("a climb down onto a hidden pit takes its check, and then the pit opens", async (table) => {
  const regions = `${STEEP}, ground(box(5, 5, 1, 1), -20, { hidden: true })`;
  const [gm, player] = await onCliff(table, [hero([4, 5, 30])], regions, ASKS);
  await check(table, player, await asked(table, player, "walk('Hero', [[5, 5]])", player), "Climb down", 20);
  same([await places(gm, "Hero"), await gm.js("formulas()")], [[[5, 5, -20]], ["2d6"]]);
});

testPf2e("a Long Jump onto a hidden pit opens it", async (table) => {
  const regions =
    "ground(box(0, 0, 5, 20), 30), ground(box(7, 0, 5, 20), 30), ground(box(7, 5, 1, 1), 10, { hidden: true })";
  const [gm, player] = await onCliff(table, [hero([2, 5, 30])], regions, ASKS);
  await check(table, player, await asked(table, player, "walk('Hero', [[7, 5]])", player), "Long Jump (a check)", 20);
  same([await places(gm, "Hero"), await hitPoints(gm, "Hero")], [[[7, 5, 10]], [90]]);
});

for (const [what, regions, system, place, answer] of [
  ["climber", STEEP, "dnd5e", [4, 5, 30], "Climb down"],
  ["long jumper", GAP, "pf2e", [2, 5, 30], "Long Jump (a check)"],
])
  tableTest(`a ${what} waits at the edge for the check, and is still there after Cancel`, { system }, async (table) => {
    const [gm, player] = await onCliff(table, [hero(place)], regions, ASKS);
    (await asked(table, player, "walk('Hero', [[7, 5]])", player)).click(answer, { wait: false });
    await table.advance(2000);
    same(await places(gm, "Hero"), [[4, 5, 30]]);
    await gm.card().click("Cancel");
    same(await places(gm, "Hero"), [[4, 5, 30]]);
  });

test5e("a player who reloads is asked again", async (table) => {
  const [gm, player] = await onCliff(table, [hero([5, 5, 0])], STEEP);
  await asked(table, player, climbTo([4, 5]), player);
  await player.reload({ wait: false });
  await answerCheck(table, player, 17);
  contains(gm.card().text, "own roll (Athletics): 17");
});

for (const [what, ground, place, left] of [
  ["lava", "0, { eachRound: '10 fire' }", [5, 5, 0], /^90$/],
  ["a hidden pit", "-20, { hidden: true }", [5, 5, -20], /^\d\d$/],
])
  test5e(`in combat, ${what} at the foot is met with the climb's last check`, async (table) => {
    const cast = [hero([4, 5, 30]), creature("Foe", [12, 1, 0])];
    const [gm, player] = await onCliff(table, cast, `${STEEP}, ground(box(5, 5, 1, 1), ${ground})`, ASKS);
    await play(table, gm, "fight('Hero', 'Foe')");
    await check(table, player, await asked(table, player, "walk('Hero', [[5, 5]])", player), "Climb down", 20);
    same([player.card().text.includes("pit"), await hitPoints(gm, "Hero")], [false, [100]]);
    await check(table, player, player.card(), "Climb on", 20);
    same(await places(gm, "Hero"), [place]);
    assert.match(String(await hitPoints(gm, "Hero")), left);
  });

test5e("a GM's Climb drag makes the check from wherever it begins", async (table) => {
  const [gm] = await onCliff(table, [creature("Orc", [8, 5, 0])], "ground(box(0, 0, 5, 20), 30, { climbDc: 40 })");
  await play(table, gm, "walk('Orc', [[2, 5]], { action: 'climb' })");
  same(await places(gm, "Orc"), [[5, 5, 0]]);
});

tableTest("a climber who is knocked out cannot climb on, in any system", { system: "pf1" }, async (table) => {
  const [gm, player] = await onCliff(table, [hero([5, 5, 0])], STEEP, ASKS);
  await play(table, gm, "fight('Hero')");
  await check(table, player, await asked(table, player, "walk('Hero', [[4, 5]])", player), "Climb up", 18);
  same(player.card().buttons, ["Climb on"]);
  await play(table, gm, "token('Hero').actor.toggleStatusEffect('sleep')");
  await player.reload();
  same(player.cardWith("climbs").buttons, []);
});
