// Moves by scripts, tiles and sheets; moves that are cut short; and our own moves that do not arrive.

import { contains, lacks, same } from "./checks.mjs";
import { activate, after, CLIFF, stage, versions, wall } from "./staging.mjs";

const test = versions();
const RAVINE = "ground(box(5, 0, 1, 20), -40)";
const PIT = "ground(box(5, 0, 3, 3), -20)";
const push = (x) => `await token('A').update({ x: ${x * 100} });`;

test("a tile's teleport into the air is an offer, and onto a cliff is set on top", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30", "'B', 9, 5"]);
  const teleport = (name, x) => `token('${name}').update({ x: ${x} }, { isPaste: true, tileTeleport: true })`;
  same(await after(table, gm, teleport("B", 200), "B"), [[], [], [2, 5, 30]]);
  same(await after(table, gm, teleport("A", 900)), [[], ["teleport"], [9, 1, 30]]);
});

for (const [name, [regions, token, script, result]] of Object.entries({
  "into a cliff stops at its foot": [CLIFF, "7, 1, 0", push(3), [[], [], [5, 1, 0]]],
  "into a cliff by displacing it is not lifted": [
    CLIFF,
    "5, 1, 0",
    "token('A').move({ x: 400, action: 'displace' })",
    [[], [], [4, 1, 0]],
  ],
  "off a cliff falls where it ends": [CLIFF, "3, 1, 30", push(7), [["3d6"], [], [7, 1, 0]]],
  "across a ravine is offered": [RAVINE, "4, 1, 0", push(6), [[], ["gap"], [6, 1, 0]]],
  "across it a space at a time is offered": [RAVINE, "4, 1, 0", push(5) + push(6) + push(7), [[], ["gap"], [7, 1, 0]]],
  "off a ledge while set to climb is offered": [
    CLIFF,
    "4, 1, 30, { movementAction: 'climb' }",
    push(6),
    [[], ["pushed"], [6, 1, 30]],
  ],
  "up a ramp follows it": [
    `${CLIFF}, ground(box(5, 0, 2, 4), 15, { slope: true })`,
    "8, 1, 0",
    push(3),
    [[], [], [3, 1, 30]],
  ],
  "against a pit's side stops there": [PIT, "6, 1, -20", push(10), [[], [], [7, 1, -20]]],
}))
  for (const [index, mover] of ["GM", "player"].entries())
    test(`a token that a ${mover}'s script moves ${name}`, async (table) => {
      same(await after(table, (await stage(table, regions, [`'A', ${token}`]))[index], script), result);
    });

test("a GM's script takes a token to the far side of a hill, and a player's stops at its foot", async (table) => {
  const [gm, player] = await stage(table, "ground(box(5, 0, 2, 20), 30)", ["'A', 3, 1"]);
  same(await after(table, player, push(9)), [[], [], [4, 1, 0]]);
  same(await after(table, gm, push(9)), [[], [], [9, 1, 0]]);
});

test("accepting a push across a ravine drops the token into it", async (table) => {
  const [gm] = await stage(table, RAVINE, ["'A', 4, 1"]);
  await after(table, gm, push(6));
  await gm.card().click("Fall");
  same(await gm.js("[formulas(), at('A')]"), [["4d6"], [5, 1, -40]]);
});

test("lowering a token in its sheet is offered as it is from the HUD", async (table) => {
  const [gm] = await stage(table, "", ["'A', 4, 1, 40"]);
  const edit = "token('A').move({ elevation: 0, action: 'displace' }, { method: 'config' })";
  same(await after(table, gm, edit), [[], ["lowered"], [4, 1, 0]]);
});

const TRAP =
  "{ shapes: [box(3, 0, 6, 20)], behaviors: [{ type: 'executeScript', system: { events: ['tokenMoveIn'] } }] }";
const WATCH = "globalThis.xs = []; Hooks.on('moveToken', (_token, { destination }) => xs.push(destination.x));";
for (const [name, [regions, scene]] of Object.entries({
  "a ravine": [RAVINE],
  "a ravine with other modules' checkpoints around it": [`${RAVINE}, ${TRAP}`],
  "a ravine with no grid": [RAVINE, "{ grid: { type: 0 } }"],
}))
  test(`a player's drag never gets beyond ${name}`, async (table) => {
    const [gm, player] = await stage(table, regions, ["'A', 1, 1"], scene);
    await gm.js(WATCH);
    const [dice, , [x, , elevation]] = await after(table, player, "walk('A', [[2, 1], [12, 1], [12, 5]])");
    same([dice, elevation, x <= 5, await gm.js("Math.max(...xs)")], [["4d6"], -40, true, x * 100]);
  });

test("a drag that only cuts a pit's corner at another module's checkpoint is no fall", async (table) => {
  const corner =
    "{ shapes: [box(5, 1, 1, 1)], behaviors: [{ type: 'executeScript', system: { events: ['tokenMoveIn'] } }] }";
  const [, player] = await stage(table, `ground([box(5, 1, 1, 1), box(4, 2, 1, 1)], -20), ${corner}`, ["'A', 4, 1"]);
  same(await after(table, player, "walk('A', [[6, 3]])"), [[], [], [6, 3, 0]]);
});

for (const [index, mover] of ["GM", "player"].entries())
  test(`a ${mover}'s keys stop at the side of a pit, and they are told how to climb`, async (table) => {
    const tabs = await stage(table, PIT, ["'A', 6, 1, -20"]);
    same(await after(table, tabs[index], "press('A', 1, 0, 4)"), [[], [], [7, 1, -20]]);
    contains(tabs[index].notifications.at(-1), "pick the Climb movement action");
    same(await after(table, tabs[index], "walk('A', [[8, 1]], { action: 'climb' })"), [[], [], [8, 1, 0]]);
  });

test("a player's drag stops there too, and a GM's sets on top one who has strayed under the map", async (table) => {
  const [gm, player] = await stage(table, PIT, ["'A', 5, 1, -20", "'B', 12, 1"]);
  same(await after(table, player, "walk('A', [[12, 1]])"), [[], [], [7, 1, -20]]);
  await after(table, gm, "token('B').move({ elevation: -20, action: 'burrow' })");
  same(await after(table, gm, "walk('B', [[14, 1]])", "B"), [[], [], [14, 1, 0]]);
});

test("a flier who meets a cliff ends on top of it", async (table) => {
  const [gm, player] = await stage(table, CLIFF, ["'A', 7, 1"]);
  await gm.js("await token('A').actor.toggleStatusEffect('fly');");
  same(await after(table, player, "walk('A', [[3, 1]])"), [[], [], [3, 1, 30]]);
});

for (const [name, [data, offers]] of Object.entries({
  "a wall": ["", ["wall"]],
  "a closed door": ["door: 1", ["wall"]],
  "an open door": ["door: 1, ds: 1", []],
  "a wall that only blocks sight": ["move: 0", []],
  "a parapet lower than the ledge": ["flags: { 'wall-height': { top: 20 } }", []],
}))
  test(`a GM's drag off a ledge through ${name}, on a scene that they are not viewing`, async (table) => {
    await table.openAll("gm", "player");
    await activate(table, "wall-height");
    const [gm] = await stage(table, CLIFF, ["'A', 3, 1, 30"], `{ walls: [${wall(5, 0, 5, 9, data)}] }`);
    await gm.js("await game.scenes.getName('Cliffside').view();");
    same((await after(table, gm, "walk('A', [[7, 1]])")).slice(0, 2), [offers.length ? [] : ["3d6"], offers]);
  });

test("a rotated ledge has its edge where it is drawn", async (table) => {
  const [, player] = await stage(table, "ground({ ...box(4, 4, 6, 2), rotation: 90 }, 30)", []);
  const [x, y] = table.options.core === 13 ? [6, 3] : [2, 5];
  await after(table, table.tabs[0], `addToken('A', ${x}, ${y}, 30)`);
  same(await after(table, player, `walk('A', [[${x}, ${y + 3}], [${x + 5}, ${y + 3}]])`), [
    ["3d6"],
    [],
    [x + 2, y + 3, 0],
  ]);
});

versions({ system: "dnd5e@5" })(
  "under dnd5e a faller lands in an enemy's space, and its dice are not offered again",
  async (table) => {
    const [gm, player] = await stage(table, CLIFF, [
      "'A', 4, 1, 30, { disposition: 1 }",
      "'Orc', 5, 1, 0, { owner: null }",
    ]);
    same(await after(table, player, "walk('A', [[5, 1]])"), [["3d6"], [], [5, 1, 0]]);
    same(await gm.js("cards().map(({ rolls, canApplyDamage }) => [rolls.length, canApplyDamage])"), [[1, false]]);
    same(await after(table, player, "walk('A', [[6, 1], [5, 1]])"), [["3d6"], [], [6, 1, 0]]);
  },
);

const REFUSE = "globalThis.refusal = Hooks.on('preMoveToken', (_token, { destination }) => destination.elevation > 0);";
for (const [remedy, mend] of Object.entries({
  Retry: "Hooks.off('preMoveToken', refusal);",
  "a move by hand and Retry": "Hooks.off('preMoveToken', refusal); await walk('A', [[5, 1, 0]], { action: 'climb' });",
}))
  test(`a card does not report a landing that was refused, until ${remedy}`, async (table) => {
    const [gm, player] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
    await gm.js(REFUSE);
    await player.js("await walk('A', [[5, 1]]);");
    await table.advance(60_000);
    contains(gm.card().text, "A could not be moved");
    contains(player.card().text, "Not finished");
    await after(table, gm, mend);
    await gm.card().click("Retry");
    lacks(gm.card().text, "could not be moved");
    same(await gm.js("[at('A'), hp('A') + rolled(), cards().length]"), [[5, 1, 0], 500, 1]);
  });

test("the Rules window opens in Simple Worldbuilding, and a window that cannot open says so", async (table) => {
  const gm = await table.open("gm");
  await gm.openMenu("Rules and options");
  same([...gm.dialog.field("Hit points are").options].map(({ text }) => text).slice(1), ["health", "power"]);
  await gm.js("CONFIG.Token.documentClass.getTrackedAttributes = () => { throw new Error('Broken.'); };");
  await gm.openMenu("Rules and options");
  contains(gm.notifications.at(-1), "Broken.");
});

test("a token that is dragged from high ground into the map's margin is offered a fall there", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 1, 1, 30"]);
  same(await after(table, gm, "walk('A', [[-2, 1]])"), [[], ["offMap"], [-2, 1, 30]]);
  await gm.card().click("Fall");
  same(await gm.js("at('A')"), [-2, 1, 0]);
});

for (const [name, [regions, token, script, result]] of Object.entries({
  "down a step": [
    `${CLIFF}, ground(box(5, 0, 2, 20), 25)`,
    "1, 1, 30",
    "walk('A', [[12, 1]])",
    [["2d6"], [], [7, 1, 0]],
  ],
  "from a stray height": [CLIFF, "4, 1, 30.2", "press('A', 1, 0, 1)", [["3d6"], [], [5, 1, 0]]],
  "onto a shelf in a pit": [
    `${PIT}, ground(box(7, 0, 1, 3), -15)`,
    "5, 1, -20",
    "walk('A', [[12, 1]])",
    [[], [], [7, 1, -15]],
  ],
}))
  test(`a walk ${name} is cut short once`, async (table) => {
    const [, player] = await stage(table, regions, [`'A', ${token}`]);
    await player.js("let tries = 0; Hooks.on('preMoveToken', () => ++tries < 5);");
    same(await after(table, player, script), result);
  });

test("an offer is not acted on once the ravine that it names has gone", async (table) => {
  const [gm] = await stage(table, RAVINE, ["'A', 4, 1"]);
  await after(table, gm, push(6));
  await after(table, gm, "scene().regions.contents[0].delete()");
  same(gm.card().buttons, []);
  contains(gm.card().text, "No longer applies");
  same(await gm.js("[hp('A'), at('A')]"), [500, [6, 1, 0]]);
});

test("a token that a script takes from stairs in a pit is set on the ground where it arrives", async (table) => {
  const [gm] = await stage(table, PIT, ["'A', 6, 1, -20"], "{ flags: { stairways: [{ x: 650, y: 150 }] } }");
  same(await after(table, gm, push(20)), [[], [], [20, 1, 0]]);
});

test("a push is judged by the next leader if its own closes while it waits", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
  const second = await table.open("gm2");
  await gm.js(push(6));
  await table.advance(100);
  gm.close();
  same(await after(table, second, "idle()"), [["3d6"], [], [6, 1, 0]]);
});

test("an offer's card says so when its token could not be set down", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
  await after(table, gm, "walk('A', [[7, 1]], { action: 'blink' })");
  await gm.js(REFUSE);
  await gm.card().click("Set down unharmed");
  await table.advance(5000);
  contains(gm.card().text, "Could not be moved");
});
