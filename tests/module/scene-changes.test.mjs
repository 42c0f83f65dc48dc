// Changes to a scene, its surfaces and its hidden regions, and how much is read to notice them.

import { contains, same } from "./checks.mjs";
import { after, CLIFF, stage, versions } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const COUNT_READS = `
  globalThis.reads = 0;
  const regions = Object.getPrototypeOf(scene().regions.contents[0]);
  const { get } = Object.getOwnPropertyDescriptor(regions, 'polygons');
  Object.defineProperty(regions, 'polygons', { get() { reads++; return get.call(this); } });`;

tableTest("a scene's ground is read again for a new grid, and not for dusk or a name", versions(), async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
  await gm.js(COUNT_READS);
  await after(table, gm, "scene().update({ navName: 'Dusk', environment: { darknessLevel: 0.5 } })");
  same(await gm.js("reads"), 0);
  const [dice, offers] = await after(table, gm, "scene().update({ grid: { size: 300 } })");
  same([dice, offers.length], [[], 1]);
});

tableTest("a script's push is a sure fall while the light is fading", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
  await gm.js(`
    await token('A').move({ x: 500 });
    for (let step = 0; step < 30; step++) {
      await scene().update({ environment: { darknessLevel: step / 30 } });
      await new Promise((resolve) => setTimeout(resolve, 200));
    }`);
  same(await after(table, gm, "null"), [["3d6"], [], [5, 1, 0]]);
});

tableTest("scenes that are not in play are read after start-up, and then watched", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
  await gm.js(`for (const name of ['Far', 'Farther'])
    await addToken(name, 4, 1, 30, {}, await Scene.create({ name, regions: [${CLIFF}] }));`);
  gm.close();
  const second = await table.open("gm2", { wait: false });
  await second.js(COUNT_READS);
  await table.settle();
  same(await second.js("reads > 0"), true);
  await second.js("await game.scenes.getName('Farther').regions.contents[0].delete();");
  await table.settle();
  contains(second.card().text, "Farther");
});

const ROOM = `floor(box(0, 0, 5, 5), 20, [], {
  elevation: { bottom: 20, top: 40 }, behaviors: [{ type: 'defineSurface', system: { placement: 'both' } }] })`;
const room = "scene().regions.contents[0]";

for (const edit of [
  `${room}.update({ elevation: { bottom: 5 } })`,
  `${room}.behaviors.contents[0].update({ system: { placement: 'top' } })`,
]) {
  tableTest(`one whose floor goes is not put on the roof (${edit})`, async (table) => {
    const [gm] = await stage(table, ROOM, ["'A', 1, 1, 20"]);
    const [dice, offers, place] = await after(table, gm, edit);
    same([dice, offers.length, place], [[], 1, [1, 1, 20]]);
  });
}

tableTest("when a room is raised, those in it and those on its roof each keep their floor", async (table) => {
  const [gm] = await stage(table, ROOM, ["'A', 1, 1, 20", "'Roof', 2, 2, 40"]);
  await after(table, gm, `${room}.update({ elevation: { bottom: 50, top: 70 } })`);
  same(await gm.js("[at('A')[2], at('Roof')[2], offers()]"), [50, 70, []]);
});

for (const system of ["{}", "{ hidden: true }"]) {
  tableTest(`Collapse opens a pit whose region is hidden, and Undo hides it (${system})`, async (table) => {
    const [gm] = await stage(table, `ground(box(0, 0, 5, 5), -20, ${system}, { hidden: true })`, ["'A', 1, 1"]);
    same(await after(table, gm, `api().collapse(${room})`), [["2d6"], [], [1, 1, -20]]);
    await gm.card().click("Undo all");
    await table.settle();
    same(await gm.js(`[${room}.hidden, at('A'), hp('A'), offers()]`), [true, [1, 1, 0], 500, []]);
  });
}

tableTest("Collapse takes the surface that is switched on", async (table) => {
  const behaviors = "[{ type: 'defineSurface', disabled: true }, { type: 'defineSurface' }]";
  const [gm] = await stage(table, `floor(box(0, 0, 5, 5), 10, [], { behaviors: ${behaviors} })`, ["'A', 1, 1, 10"]);
  same(await after(table, gm, `api().collapse(${room})`), [["1d6"], [], [1, 1, 0]]);
});

const SURFACE = "{ type: 'defineSurface' }";
const ours = (system, disabled = false) => `{ type: 'hard-landing.ground', disabled: ${disabled}, system: ${system} }`;

for (const [label, [height, behaviors]] of Object.entries({
  "a bridge and a surface": [10, [ours("{ height: 10, overhead: true }"), SURFACE]],
  "a ledge and a surface": [10, [SURFACE, ours("{ height: 10 }")]],
  "a surface and a ledge that is off": [10, [ours("{ height: 10 }", true), SURFACE]],
  "two surfaces": [10, [SURFACE, SURFACE]],
  "a trapdoor and its lid": [0, [ours("{ height: -10 }", true), SURFACE]],
}))
  tableTest(`Collapse takes all of a region's floors, and Undo restores them (${label})`, async (table) => {
    const region = `floor(box(0, 0, 5, 5), ${height}, [], { behaviors: [${behaviors}] })`;
    const [gm] = await stage(table, region, [`'A', 1, 1, ${height}`]);
    const switches = `${room}.behaviors.map(({ disabled }) => disabled)`;
    const before = await gm.js(switches);
    same(await after(table, gm, `api().collapse(${room})`), [["1d6"], [], [1, 1, height - 10]]);
    await gm.card().click("Undo all");
    await table.settle();
    same(await gm.js(`[${switches}, at('A'), hp('A'), offers()]`), [before, [1, 1, height], 500, []]);
  });
