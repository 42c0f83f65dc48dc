// Draw ledge, pit and bridge on regions that are there already, and what an edit does to other regions.

import { contains, same } from "./checks.mjs";
import { after, stage, versions } from "./staging.mjs";

const test = versions();
const named = (name, shape, height, system = "{}") =>
  `ground(box(${shape}), ${height}, ${system}, { name: '${name}' })`;
const HILL = named("Hill", "0, 0, 10, 10", 30);
const PIT = named("Well", "2, 2, 4, 4", 20);
const POST = named("Post", "3, 3, 1, 1", 25);
const GROUNDS =
  "Object.fromEntries(scene().regions.map(({ name, behaviors }) => [name, behaviors.contents[0].system.height]))";

async function edit(gm, tool, ...names) {
  await gm.js("canvas.regions.controlled = value.map((name) => ({ document: scene().regions.getName(name) }));", names);
  await gm.tool(tool);
  return gm.dialog;
}

async function draw(table, gm, tool, shape) {
  await gm.tool(tool);
  await gm.js(`await scene().createEmbeddedDocuments('Region', [{ shapes: [box(${shape})] }]);`);
  await table.settle();
  return gm.dialog;
}

test("the form is prefilled, and only what is edited changes", async (table) => {
  const regions = [
    named("Ramp", "0, 0, 2, 2", 15, "{ slope: true, surface: 'mud', depth: 3 }"),
    named("Step", "4, 0, 2, 2", 15),
  ];
  const [gm] = await stage(table, regions, []);
  const systems =
    "scene().regions.map(({ behaviors }) => { const { height, slope, surface, depth } = behaviors.contents[0].system; return [height, slope, surface, depth]; });";
  const form = await edit(gm, "Draw ledge", "Ramp");
  same([form.field("How high").value, form.field("Slope").checked, form.field("Depth").value], ["15", true, "3"]);
  await form.click("Close");
  (await edit(gm, "Draw ledge", "Ramp", "Step")).fill("How high", "20");
  await gm.submit("Save");
  same(await gm.js(`return ${systems}`), [
    [20, true, "mud", 3],
    [20, false, "", null],
  ]);
});

test("a token under a bridge stays there, and one on it goes with it", async (table) => {
  const [gm] = await stage(table, "", ["'A', 1, 1"]);
  (await draw(table, gm, "Draw bridge", "0, 0, 6, 3")).fill("Deck elevation", "20");
  await gm.submit("Save");
  await after(table, gm, "addToken('B', 2, 1, 20)");
  for (const height of [40, 10]) {
    const name = await gm.js("scene().regions.contents[0].name");
    (await edit(gm, "Draw bridge", name)).fill("Deck elevation", height);
    await gm.submit("Save");
    await table.settle();
    same(await gm.js(`[at('A')[2], at('B')[2], cards().length, ${GROUNDS}]`), [
      0,
      height,
      0,
      { [`Bridge, ${height} ft`]: height },
    ]);
  }
});

test("a pit keeps its depth when the ledge around it is lowered, and so does what is in the pit", async (table) => {
  const [gm] = await stage(
    table,
    [HILL, PIT, POST, named("Tower", "20, 0, 2, 2", 30)],
    ["'A', 2, 2, 20", "'B', 8, 8, 30"],
  );
  same((await edit(gm, "Draw pit", "Well")).field("How deep").value, "10");
  await gm.dialog.click("Close");
  (await edit(gm, "Draw ledge", "Hill")).fill("How high", "10");
  await gm.submit("Save");
  await table.settle();
  same(await gm.js(GROUNDS), { Hill: 10, Well: 0, Post: 5, Tower: 30 });
  same(await gm.js("[at('A')[2], at('B')[2], cards().length]"), [0, 10, 0]);
  contains(gm.notifications.join(), "as deep or high as before: Well; Post");
});

test("it does so from Foundry's own form too, once, with two GMs", async (table) => {
  const [gm] = await stage(table, [HILL, PIT, POST], ["'A', 20, 2"]);
  await table.open("gm2");
  await after(table, gm, "scene().regions.getName('Hill').behaviors.contents[0].update({ system: { height: 60 } })");
  same(await gm.js(GROUNDS), { Hill: 60, Well: 50, Post: 55 });
});

test("a ledge that is drawn around a pit takes the pit up with it", async (table) => {
  const [gm] = await stage(table, named("Well", "2, 2, 2, 2", -10), []);
  (await draw(table, gm, "Draw ledge", "0, 0, 10, 10")).fill("How high", "30");
  await gm.submit("Save");
  same(await gm.js(GROUNDS), { Well: 20, "Ledge, 30 ft": 30 });
});

for (const script of ["delete()", "update({ shapes: [box(15, 0, 10, 10)] })"])
  test(`the GM is told when a pit becomes a pillar (${script})`, async (table) => {
    const [gm] = await stage(table, [HILL, PIT], ["'A', 28, 2"]);
    await after(table, gm, `scene().regions.getName('Hill').${script}`);
    contains(gm.notifications.join(), '"Well" now stands 20 ft above the ground around it');
  });

test("Escape at the height question removes a region that was just drawn, and no other", async (table) => {
  const [gm] = await stage(table, HILL, []);
  await (await draw(table, gm, "Draw pit", "2, 2, 2, 2")).click("Close");
  await (await edit(gm, "Draw ledge", "Hill")).click("Close");
  same(await gm.js(GROUNDS), { Hill: 30 });
});

test("the scene's toggle is off while the world's switch is, and says why", async (table) => {
  const [gm] = await stage(table, "", []);
  const isOn = () => gm.page.all("#tools [aria-pressed]").map(({ ariaPressed }) => ariaPressed);
  await gm.js("await set('automatic', false);");
  await gm.tool("Automatic falls on this scene");
  same(isOn(), ["false"]);
  contains(gm.notifications.at(-1), "off for the whole world");
  await gm.js("await set('automatic', true);");
  same(isOn(), ["true"]);
});

test("drawing ground leaves v14's Measured Template Mode", async (table) => {
  const [gm] = await stage(table, "", []);
  await gm.js("if (game.release.generation > 13) canvas.regions.templateMode = true;");
  await gm.tool("Draw pit");
  same(await gm.js("'templateMode' in canvas.regions && canvas.regions.templateMode"), false);
});

test("a bridge in a hill goes up with it, and what only crosses the hill is left and named", async (table) => {
  const overhead = "{ overhead: true }";
  const others = [
    named("Plank", "2, 3, 4, 1", 30, overhead),
    named("Span", "9, 1, 9, 1", 30, overhead),
    named("Ravine", "0, 8, 16, 1", -20),
  ];
  const [gm] = await stage(table, [HILL, PIT, ...others], []);
  (await edit(gm, "Draw ledge", "Hill")).fill("How high", "60");
  await gm.submit("Save");
  same(await gm.js(GROUNDS), { Hill: 60, Well: 50, Plank: 60, Span: 30, Ravine: -20 });
  contains(gm.notifications.join(), '"Span" is no longer level');
  contains(gm.notifications.join(), '"Ravine" now lies 80 ft below');
});
