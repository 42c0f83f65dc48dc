// What Check scene finds.

import { contains, lacks, same, sum } from "./checks.mjs";
import { activate, after, CLIFF, findings, named, pushFrom, stage, wall } from "./staging.mjs";
import { onEach, tableTest } from "./table/index.mjs";

const sceneTest = onEach({ v13: { core: 13 }, v14: {} });

sceneTest("check scene names what cannot work", async (table) => {
  const gm = await table.open("gm");
  await activate(table, "terrainmapper");
  await gm.js(`await makeScene([], {
    grid: { units: 'sq' },
    tiles: [{ flags: { terrainmapper: { isFloor: true } } }],
    flags: { levels: { sceneLevels: [['0', '10', 'Hall']] } },
  });`);
  same(await findings(gm), ["noLedges", "unit", "levels", "terrainMapper"]);
  contains(gm.dialog.text, "convert them to Foundry's own surfaces");
  await gm.js("await scene().createEmbeddedDocuments('Region', [ground(box(1, 1, 4, 4), 10, { overhead: true })]);");
  lacks((await findings(gm)).join(), "levels");
});

sceneTest("check scene finds and lifts tokens inside ground", async (table) => {
  const gm = await table.open("gm");
  await gm.js("await makeScene([ground(box(2, 2, 5, 5), 30)], { tokens: [{ name: 'Mole', x: 300, y: 300 }] });");
  same(await findings(gm), ["inside"]);
  await table.settle();
  await gm.dialog.click("Set them on top");
  contains(gm.dialog.text, "Nothing is amiss");
  same(await gm.js("at('Mole')"), [3, 3, 30]);
});

tableTest("check scene finds floors without heights and edges over nothing", async (table) => {
  const gm = await table.open("gm");
  await gm.js(`await makeScene(
    [floor(box(2, 2, 5, 5), 20, [], { name: 'Deck' }), floor(box(9, 9, 2, 2), null, [], { name: 'Loft' })],
    { levels: [level('upper', 20, 40)] },
  );`);
  same(await findings(gm), ["heightless", "bottomless"]);
  await table.settle();
  contains(gm.dialog.text, "have no height, and are ignored: Loft");
  const labels = [...gm.global.canvas.hud.element.querySelectorAll(".hl-ledges text")];
  same([...new Set(labels.map(({ textContent }) => textContent))], ["nothing below"]);
});

sceneTest("tokens in the air are listed, and can be set down or marked", async (table) => {
  const tokens = ["'Up', 9, 1, 20", "'Bird', 9, 3, 20", "'Light', 9, 5, 20, { actorId: 'none' }"];
  const [gm] = await stage(table, CLIFF, tokens);
  await gm.js("await token('Bird').actor.toggleStatusEffect('fly');");
  for (const [remedy, elevation] of [
    ["Set down unharmed", 0],
    ["Mark as supported", 20],
  ]) {
    await gm.js("await token('Up').update({ elevation: 20 });");
    await gm.tool("Check scene");
    contains(gm.dialog.text, "by themselves: Up.");
    await gm.dialog.click(remedy);
    contains(gm.dialog.text, "Nothing is amiss");
    same(await gm.js("[at('Up')[2], cards().length]"), [elevation, 0]);
  }
});

sceneTest("ground that is level with what is around it is named, unless it is water or the like", async (table) => {
  const flat = (name, system) => `ground(box(1, ${name.length * 2}, 2, 2), 30, ${system}, { name: '${name}' })`;
  const [gm] = await stage(table, [CLIFF, flat("Pit", "{}"), flat("Pond", "{ surface: 'water' }")], []);
  await gm.tool("Check scene");
  contains(gm.dialog.text, "so they do nothing: Pit.");
});

/** How many spaces of edge are drawn. */
async function drawn(gm) {
  await gm.tool("Check scene");
  const paths = [...gm.global.canvas.hud.element.querySelectorAll(".hl-ledges path")];
  return sum(paths.map((path) => path.getAttribute("d").split("M").length - 1));
}

const TOWER = "ground(box(2, 2, 4, 4), 30)";
for (const [name, [walls, spaces]] of Object.entries({
  "no wall": ["", 16],
  "a wall along one side": [wall(6, 2, 6, 6), 12],
  "a wall a little inside it": [wall(5.7, 2, 5.7, 6), 12],
  "a wall a space inside it": [wall(5, 2, 5, 6), 16],
  "a door, which can be opened": [wall(6, 2, 6, 6, "door: 1"), 16],
  "a one-way wall that holds them in": [wall(6, 2, 6, 6, "dir: 2"), 12],
  "a one-way wall that lets them out": [wall(6, 2, 6, 6, "dir: 1"), 16],
}))
  sceneTest(`a tower's edges are drawn as far as they can be walked off, with ${name}`, async (table) => {
    const [gm] = await stage(table, TOWER, [], `{ walls: [${walls}] }`);
    same(await drawn(gm), spaces);
  });

sceneTest("an edge at the stairs is not drawn, and a wall that is built later counts", async (table) => {
  const [gm] = await stage(
    table,
    `${TOWER}, { shapes: [box(6, 3, 1, 2)], behaviors: [{ type: 'teleportToken' }] }`,
    [],
  );
  same(await drawn(gm), 10);
  await gm.js(`await scene().createEmbeddedDocuments('Wall', [${wall(2, 2, 2, 6)}]);`);
  same(await drawn(gm), 6);
});

tableTest("only the level that is being viewed is drawn, with its own walls", async (table) => {
  const regions =
    "floor(box(2, 2, 4, 4), 20, ['upper']), floor(box(2, 2, 2, 2), 40, ['attic']), ground(box(9, 9, 1, 1), -20)";
  const levels = "levels: [level('ground', 0, 20), level('upper', 20, 40), level('attic', 40, 60)]";
  const [gm] = await stage(
    table,
    regions,
    [],
    `{ ${levels}, walls: [${wall(2, 2, 2, 6, "levels: [userId('upper')]")}] }`,
  );
  for (const [level, spaces] of Object.entries({ ground: 4, upper: 12, attic: 8 })) {
    await gm.js(`await scene().view({ level: userId('${level}') });`);
    same([level, await drawn(gm)], [level, spaces]);
  }
});

sceneTest("a crack that holds the middle of no space is not drawn", async (table) => {
  const [gm] = await stage(table, "ground(box(4.6, 2, 0.8, 4), -30)", []);
  same(await drawn(gm), 0);
});

const labelsOn = (gm) =>
  [...gm.global.canvas.hud.element.querySelectorAll(".hl-ledges text")].map(({ textContent }) => textContent);

sceneTest("the drawing and the findings follow the map while it is edited", async (table) => {
  const [gm] = await stage(table, named("Tower", "2, 2, 2, 2", 30), []);
  const raise = async (height) => {
    await gm.js(
      "await scene().regions.contents[0].behaviors.contents[0].update({ system: { height: value } });",
      height,
    );
    await table.settle();
  };
  await gm.tool("Check scene");
  same(labelsOn(gm), ["30 ft"]);
  await raise(50);
  same(labelsOn(gm), ["50 ft"]);
  await raise(0);
  same(labelsOn(gm), []);
  contains(gm.dialog.text, "so they do nothing: Tower.");
  await gm.dialog.click("Close");
  await raise(20);
  same(labelsOn(gm), []);
});

sceneTest("each kind of ground has its own tint, and each drop of a joined edge its own label", async (table) => {
  const regions = [
    named("High", "0, 0, 3, 3", 40),
    named("Low", "0, 3, 3, 3", 20),
    named("Pit", "8, 0, 2, 4", -10),
    named("Plank", "8, 1, 2, 1", 0, "{ overhead: true }"),
    named("Lava", "14, 0, 2, 2", 0, "{ eachRound: '2d6 fire' }"),
  ];
  const [gm] = await stage(table, regions, []);
  await gm.tool("Check scene");
  const tints = [...gm.global.canvas.hud.element.querySelectorAll(".hl-tints path")];
  same(new Set(tints.map((path) => path.getAttribute("color"))).size, regions.length);
  same([...new Set(labelsOn(gm))].sort(), ["10 ft", "20 ft", "40 ft"]);
});

const BANKS = [named("West", "0, 0, 4, 6", 30), named("East", "8, 0, 4, 6", 30)];
const span = (shape, height) => named("X", shape, height, "{ overhead: true }");
const HILL = named("Hill", "0, 0, 4, 6", 20);

for (const [name, [regions, codes, walls = ""]] of Object.entries({
  "a sound bridge": [[...BANKS, span("4, 2, 4, 1", 30)], []],
  "a bridge that falls short": [[...BANKS, span("4, 2, 3, 1", 30)], ["adrift"]],
  "a bridge above its banks": [[...BANKS, span("4, 2, 4, 1", 50)], ["adrift"]],
  "a bridge inside a hill": [[HILL, span("1, 1, 2, 1", 10)], ["buried"]],
  "a roof on open ground": [[span("4, 2, 3, 3", 15)], []],
  "a pit exactly over a ledge": [[named("X", "2, 2, 3, 3", 20), named("X", "2, 2, 3, 3", -10)], ["covered"]],
  "a spur that overlaps its hill": [[HILL, named("X", "1, 2, 5, 2", 20)], []],
  "a hill with a gate at the top of its stairs": [
    [HILL, named("X", "4, 2, 3, 1", 0, "{ slope: true }")],
    [],
    wall(4, 2, 4, 3, "door: 1"),
  ],
  "a ledge whose region is hidden": [
    [HILL, "ground(box(9, 2, 3, 3), 20, {}, { name: 'X', hidden: true })"],
    ["regionHidden"],
  ],
  "a shut trapdoor that is a sliver": [
    ["ground(box(9.6, 2, 0.8, 4), -10, {}, { name: 'X', hidden: true })"],
    ["tooSmall"],
  ],
  "lava alone": [[named("X", "2, 2, 3, 3", 0, "{ eachRound: '2d6 fire' }")], []],
  "a sliver": [[HILL, named("X", "9.6, 2, 0.8, 4", -30)], ["tooSmall"]],
  "stairs to the hill": [[HILL, named("X", "4, 2, 3, 1", 0, "{ slope: true }")], []],
  "stairs that overshoot": [
    [HILL, named("X", "4, 2, 3, 1", 0, "{ slope: true, low: 0, high: 60, uphill: 270 }")],
    ["endsInAir"],
  ],
  "stairs with a wall across their top": [
    [HILL, named("X", "4, 2, 3, 1", 0, "{ slope: true }")],
    ["walledWay"],
    wall(4, 1, 4, 4),
  ],
  "a ladder in a field": [[HILL, named("X", "9, 2, 1, 1", 0, "{ ladder: true }")], ["leadsNowhere"]],
  "a hidden ledge": [[named("X", "2, 2, 3, 3", 20, "{ hidden: true }"), named("Y", "9, 2, 3, 3", 20)], ["notAPit"]],
  "unreadable damage on landing": [[named("X", "2, 2, 3, 3", -10, "{ extra: 'lots' }")], ["unreadable"]],
  "unreadable damage each round": [[named("X", "2, 2, 3, 3", -10, "{ eachRound: '2d' }")], ["unreadable"]],
}))
  tableTest(`with ${name}, Check scene finds: ${codes.join() || "nothing"}`, async (table) => {
    const [gm] = await stage(table, regions, [], `{ walls: [${walls}] }`);
    same(await findings(gm), codes);
    (codes.length ? lacks : contains)(gm.dialog.text, "Nothing is amiss");
    if (codes.length) contains(gm.dialog.text, ": X.");
  });

sceneTest("a ledge that is walled off is named, and a button opens its rim", async (table) => {
  const walls = `{ walls: [${wall(5, 0, 5, 20, "sight: 10")}] }`;
  const [gm] = await stage(table, CLIFF, ["'A', 4, 3, 30"], walls);
  same(await findings(gm), ["walledOff"]);
  await gm.dialog.click("Open the walls");
  contains(gm.dialog.text, "Nothing is amiss");
  same(await after(table, gm, pushFrom("A", [3, 3], 5)), [["3d6"], [], [5, 3, 0]]);
});

sceneTest("nothing is amiss on the sample map, before and after its walled cliff is filled", async (table) => {
  const gm = await table.open("gm");
  same(await findings(gm), []);
  await gm.js("await api().fillGround({ at: { x: 1250, y: 950 }, height: 25, openWalls: true });");
  same(await findings(gm), []);
});
