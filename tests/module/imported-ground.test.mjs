// Ground that Terrain Mapper or Terrain Height Tools keeps, and Wall Height's heights.
// Their moves are played as their sources send them: a walk whose waypoints are already at the new height.

import { contains, same } from "./checks.mjs";
import { activate, after, CLIFF, findings, named, pushFrom, stage, versions, wall } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const test = versions();
const TOOLS = "terrain-height-tools";
const TYPES = [
  { id: "rock", name: "Rock" },
  { id: "smoke", name: "Smoke", isSolid: false },
  { id: "mud", name: "Mud", usesHeight: false },
];

const mapped = (shape, flags) => `{ name: 'Mesa', shapes: [box(${shape})], flags: { terrainmapper: { ${flags} } } }`;
const PLATEAU = mapped("0, 0, 5, 5", "elevationAlgorithm: 'plateau', plateauElevation: 30");
const heightData = (data) => `{ flags: { '${TOOLS}': { heightData: ${JSON.stringify(data)} } } }`;
const square = [
  [0, 0],
  [500, 0],
  [500, 500],
  [0, 500],
].map(([x, y]) => ({ x, y }));
const shapes = (block) => ({ v: 3, data: { shapes: [{ polygon: square, holes: [], elevation: 0, ...block }] } });
const ROCK = { terrainTypeId: "rock", height: 6 };

const MODULES = {
  "Terrain Mapper": { id: "terrainmapper", regions: PLATEAU },
  "Terrain Height Tools": { id: TOOLS, scene: heightData(shapes(ROCK)) },
};

async function stageWith(table, { id, regions = "", scene }, tokens = ["'A', 4, 2, 30"]) {
  await table.openAll("gm", "player");
  await activate(table, id, id === TOOLS ? { terrainTypes: TYPES, tokenElevationChange: true } : {});
  return stage(table, regions, tokens, scene);
}

async function makeAutomatic(gm) {
  await gm.tool("Check scene");
  await gm.dialog.click("Make falls automatic here");
  contains(gm.dialog.text, "Nothing is amiss");
}

const heightAt = (gm, x, y) => gm.js(`(await api().groundAt({ x: ${x * 100 + 50}, y: ${y * 100 + 50} })).height`);

for (const [name, module] of Object.entries(MODULES)) {
  test(`${name}: a step that arrives landed is an offer, and its Fall hurts once`, async (table) => {
    const [gm, player] = await stageWith(table, module);
    same(await findings(gm), ["offersOnly"]);
    same(await after(table, player, "walk('A', [[5, 2, 0]])"), [[], ["landed"], [5, 2, 0]]);
    await gm.card().click("Fall");
    same(await after(table, gm, "null"), [["3d6"], [], [5, 2, 0]]);
    same(await gm.js("hp('A') + rolled()"), 500);
  });

  test(`${name}: once automatic, that step is a fall, and Undo restores the rim`, async (table) => {
    const [gm, player] = await stageWith(table, module);
    await makeAutomatic(gm);
    same(await after(table, player, "walk('A', [[7, 2, 0]])"), [["3d6"], [], [7, 2, 0]]);
    await gm.card().click("Undo");
    same(await gm.js("[at('A'), hp('A')]"), [[4, 2, 30], 500]);
  });

  for (const [move, [who, script, end]] of Object.entries({
    "a climb down": [1, "walk('A', [[5, 2, 0]], { action: 'climb' })", [5, 2, 0]],
    "a GM's drag": [0, "walk('A', [[5, 2, 0]])", [5, 2, 0]],
    "a walk on top": [1, "walk('A', [[1, 1, 30]])", [1, 1, 30]],
    "a climb down and a walk up": [
      1,
      "await walk('A', [[5, 2, 0]], { action: 'climb' }); await walk('A', [[4, 3, 30]]);",
      [4, 3, 30],
    ],
  }))
    tableTest(`${name}: ${move} is no fall`, async (table) => {
      const tabs = await stageWith(table, module);
      await makeAutomatic(tabs[0]);
      same(await after(table, tabs[who], script), [[], [], end]);
    });

  tableTest(`${name}: a step that it does not lower is offered, and the token keeps its height`, async (table) => {
    const [, player] = await stageWith(table, module);
    same(await after(table, player, "walk('A', [[5, 2]])"), [[], ["imported"], [5, 2, 30]]);
  });

  tableTest(`${name}: the Push button falls at once`, async (table) => {
    const [gm] = await stageWith(table, module);
    same(await after(table, gm, pushFrom("A", [3, 2], 5)), [["3d6"], [], [5, 2, 0]]);
  });

  tableTest(`${name}: its data is no ground while it is switched off`, async (table) => {
    const [gm] = await stage(table, module.regions ?? "", [], module.scene);
    same([await heightAt(gm, 2, 2), await findings(gm)], [0, ["noLedges"]]);
  });
}

tableTest("Terrain Mapper's ramp rises its own way, and a drop on it is never a fall", async (table) => {
  const ramp = mapped(
    "5, 0, 6, 5",
    "elevationAlgorithm: 'ramp', plateauElevation: 30, rampFloor: 0, rampDirection: 90",
  );
  const [gm, player] = await stageWith(table, { id: "terrainmapper", regions: [PLATEAU, ramp] });
  await makeAutomatic(gm);
  same([await heightAt(gm, 5, 2), await heightAt(gm, 10, 2)], [27, 2]);
  same(await after(table, player, "walk('A', [[6, 2, 0]])"), [[], [], [6, 2, 0]]);
});

const BLOCK = { ...ROCK, elevation: 0 };
for (const [format, data] of Object.entries({
  0: [{ position: [1, 2], ...ROCK }],
  1: { v: 1, data: { "1|2": [BLOCK] } },
  2: { v: 2, data: [["1|2", [BLOCK]]] },
}))
  tableTest(`Terrain Height Tools' format ${format} is read by row and column`, async (table) => {
    const [gm] = await stageWith(table, { id: TOOLS, scene: heightData(data) }, []);
    same([await heightAt(gm, 2, 1), await heightAt(gm, 1, 2)], [30, 0]);
  });

for (const terrainTypeId of ["smoke", "mud", "unknown"])
  tableTest(`Terrain Height Tools' ${terrainTypeId} is no ground`, async (table) => {
    const [gm] = await stageWith(table, { id: TOOLS, scene: heightData(shapes({ ...ROCK, terrainTypeId })) }, []);
    same(await heightAt(gm, 2, 2), 0);
  });

tableTest("a token that Terrain Height Tools put at a height in spaces does not fall", async (table) => {
  const [gm, player] = await stageWith(table, MODULES["Terrain Height Tools"], ["'A', 3, 2, 6"]);
  await gm.tool("Check scene");
  await gm.dialog.click("Make falls automatic here");
  same((await after(table, player, "walk('A', [[6, 2, 0]])"))[0], []);
});

for (const [name, [isActive, flags, falls]] of Object.entries({
  "it is on": [true, "{}", ["3d6"]],
  "it is off": [false, "{}", []],
  "it is off for the scene": [true, "{ 'wall-height': { advancedVision: false } }", []],
}))
  tableTest(`Wall Height lets a push over a low wall only while it counts: ${name}`, async (table) => {
    await table.openAll("gm", "player");
    if (isActive) await activate(table, "wall-height");
    const parapet = wall(5, 0, 5, 9, "flags: { 'wall-height': { top: 20 } }");
    const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"], `{ walls: [${parapet}], flags: ${flags} }`);
    same((await after(table, gm, pushFrom("A", [3, 1], 10)))[0], falls);
  });

const mapper = (...more) => ({ id: "terrainmapper", regions: [PLATEAU, ...more] });
const plateau = (shape, height) => mapped(shape, `elevationAlgorithm: 'plateau', plateauElevation: ${height}`);
const clickAutomatic = (gm) => gm.tool("Check scene").then(() => gm.dialog.click("Make falls automatic here"));

for (const [name, [region, way, offers]] of Object.entries({
  "down a ladder": [named("Ladder", "5, 2, 1, 1", 0, "{ ladder: true }"), "[5, 2, 0]", []],
  "down a teleport": ["{ shapes: [box(5, 2, 1, 1)], behaviors: [{ type: 'teleportToken' }] }", "[5, 2, 0]", []],
  "over a chasm to a lower bank": [plateau("8, 0, 5, 5", 25), "[9, 2, 25]", ["gap"]],
  "over a chasm to a higher bank": [plateau("8, 0, 5, 5", 35), "[9, 2, 35]", ["gap"]],
  "down into a chasm and up again": [plateau("8, 0, 5, 5", 30), "[6, 2, 0], [9, 2, 30]", ["gap"]],
}))
  tableTest(`a landed walk ${name} hurts nobody, and offers: ${offers.join() || "nothing"}`, async (table) => {
    const [gm, player] = await stageWith(table, mapper(region));
    await clickAutomatic(gm);
    same(await after(table, player, `walk('A', [${way}], { checkpoint: false })`), [
      [],
      offers,
      JSON.parse(`[${way}]`).at(-1),
    ]);
  });

tableTest("one who is taken over a plateau and down again has not fallen", async (table) => {
  const [gm, player] = await stageWith(table, mapper(plateau("8, 0, 2, 5", 10)), ["'A', 7, 2"]);
  await clickAutomatic(gm);
  same(await after(table, player, "walk('A', [[8, 2, 10], [11, 2, 0]])"), [[], [], [11, 2, 0]]);
});

tableTest("a low plateau inside our own ledge is buried, and Check scene says that the two disagree", async (table) => {
  const regions = [named("Ledge", "0, 0, 10, 10", 30), plateau("5, 2, 2, 2", 5)];
  const [gm] = await stageWith(table, { id: "terrainmapper", regions });
  same(await after(table, gm, pushFrom("A", [3, 2], 5)), [[], [], [5, 2, 30]]);
  contains((await findings(gm)).join(), "mapperMoves");
});

test("Terrain Mapper is kept from setting a token of ours on its own ground", async (table) => {
  const [gm] = await stageWith(table, MODULES["Terrain Mapper"], ["'A', 8, 2, 30"]);
  await gm.js(`const walks = new Set(['walk', 'displace']);
    CONFIG.terrainmapper = { terrainWalkActions: walks };
    globalThis.duringMove = [];
    Hooks.on('preMoveToken', () => void duringMove.push([...walks]));`);
  same(await after(table, gm, "api().fall({ token: token('A'), distance: 10 })"), [["1d6"], [], [8, 2, 20]]);
  same(await gm.js("[duringMove, [...CONFIG.terrainmapper.terrainWalkActions]]"), [[["walk"]], ["walk", "displace"]]);
});
