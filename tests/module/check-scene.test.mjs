// What Check scene finds.

import { contains, same, sum } from "./checks.mjs";
import { CLIFF, stage, wall } from "./staging.mjs";
import { onEach, tableTest } from "./table/index.mjs";

const sceneTest = onEach({ v13: { core: 13 }, v14: {} });

const findings = (gm) => gm.js("(await api().checkScene(scene())).findings.map(({ code }) => code)");

sceneTest("check scene names what cannot work", async (table) => {
  const gm = await table.open("gm");
  await gm.js(`const flags = { terrainmapper: { elevationAlgorithm: 'plateau' } };
  await makeScene([{ shapes: [box(1, 1, 2, 2)], flags }], {
    grid: { units: 'sq' },
    flags: {
      levels: { sceneLevels: [['0', '10', 'Hall']] },
      'terrain-height-tools': { heightData: { v: 3, data: { shapes: [] } } },
    },
  });`);
  same(await findings(gm), ["noLedges", "unit", "levels", "terrainMapper", "heightTools"]);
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
  same(
    labels.map(({ textContent }) => textContent),
    ["nothing below"],
  );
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
