// Draw ground on regions that are there already, and what an edit does to other regions.

import { contains, same } from "./checks.mjs";
import { after, draw, edit, named, stage, versions } from "./staging.mjs";

const test = versions();
const HILL = named("Hill", "0, 0, 10, 10", 30);
const PIT = named("Well", "2, 2, 4, 4", 20);
const POST = named("Post", "3, 3, 1, 1", 25);
const GROUNDS =
  "Object.fromEntries(scene().regions.map(({ name, behaviors }) => [name, behaviors.contents[0].system.height]))";

test("the form is prefilled, and only what is edited changes", async (table) => {
  const regions = [named("Bog", "0, 0, 2, 2", 15, "{ surface: 'mud', depth: 3 }"), named("Step", "4, 0, 2, 2", 15)];
  const [gm] = await stage(table, regions, []);
  const systems =
    "scene().regions.map(({ behaviors }) => { const { height, slope, surface, depth } = behaviors.contents[0].system; return [height, slope, surface, depth]; });";
  const form = await edit(gm, "Bog");
  same([form.field("How high").value, form.field("Depth").value], ["15", "3"]);
  await form.click("Close");
  (await edit(gm, "Bog", "Step")).fill("How high", "20");
  await gm.submit("Save");
  same(await gm.js(`return ${systems}`), [
    [20, false, "mud", 3],
    [20, false, "", null],
  ]);
});

test("a token under a bridge stays there, and one on it goes with it", async (table) => {
  const [gm] = await stage(table, "", ["'A', 1, 1"]);
  (await draw(table, gm, "0, 0, 6, 3")).fill("Kind", "Bridge").fill("Elevation", "20");
  await gm.submit("Save");
  await after(table, gm, "addToken('B', 2, 1, 20)");
  for (const height of [40, 10]) {
    const name = await gm.js("scene().regions.contents[0].name");
    (await edit(gm, name)).fill("Elevation", height);
    await gm.submit("Save");
    await table.settle();
    same(await gm.js(`[at('A')[2], at('B')[2], cards().length, ${GROUNDS}]`), [
      0,
      height,
      0,
      { [`Bridge at ${height} ft`]: height },
    ]);
  }
});

const tick = (form, ...names) => {
  for (const label of form.all(".hl-boxes label"))
    if (names.includes(label.textContent)) label.querySelector("input").checked = true;
};

test("the regions inside a ledge are listed, and move with it if they are ticked", async (table) => {
  const [gm] = await stage(
    table,
    [HILL, PIT, POST, named("Tower", "20, 0, 2, 2", 30)],
    ["'A', 2, 2, 20", "'B', 8, 8, 30"],
  );
  same((await edit(gm, "Well")).field("How deep").value, "10");
  await gm.dialog.click("Close");
  const form = await edit(gm, "Hill");
  same(
    form.all(".hl-boxes label").map(({ textContent }) => textContent),
    ["Well", "Post"],
  );
  tick(form.fill("How high", "10"), "Well");
  await gm.submit("Save");
  await table.settle();
  same(await gm.js(GROUNDS), { Hill: 10, Well: 0, Post: 25, Tower: 30 });
  same(await gm.js("[at('A')[2], at('B')[2], cards().length]"), [0, 10, 0]);
  contains(gm.notifications.join(), '"Post" now stands 25 ft above');
});

test("an edit in Foundry's own form changes that region alone, and the GM is told what follows", async (table) => {
  const [gm] = await stage(table, [HILL, PIT, POST], ["'A', 20, 2"]);
  await after(table, gm, "scene().regions.getName('Hill').behaviors.contents[0].update({ system: { height: 60 } })");
  same(await gm.js(GROUNDS), { Hill: 60, Well: 20, Post: 25 });
  contains(gm.notifications.join(), '"Well" now lies 40 ft below');
});

test("a cliff that is deleted and drawn again leaves its pit as it was", async (table) => {
  const [gm] = await stage(table, [HILL, PIT], ["'A', 20, 2"]);
  await after(table, gm, "scene().regions.getName('Hill').delete()");
  (await draw(table, gm, "0, 0, 10, 10")).fill("How high", "30");
  await gm.submit("Save");
  same(await gm.js(GROUNDS), { Well: 20, "Ledge at 30 ft": 30 });
});

test("a bridge stays where it is when the pit under it is deepened", async (table) => {
  const regions = [named("Chasm", "5, 0, 3, 9", -20), named("Plank", "5, 3, 3, 1", 0, "{ overhead: true }")];
  const [gm, player] = await stage(table, regions, ["'A', 4, 3"]);
  (await edit(gm, "Chasm")).fill("How deep", "60");
  await gm.submit("Save");
  same(await gm.js(GROUNDS), { Chasm: -60, Plank: 0 });
  same(await after(table, player, "walk('A', [[9, 3]])"), [[], [], [9, 3, 0]]);
});

for (const [ticked, height] of [
  [[], 20],
  [["Well", "Plank"], 10],
])
  test(`a token in a pit under a bridge stays in the pit when the ledge is lowered (ticked: ${ticked})`, async (table) => {
    const plank = named("Plank", "2, 3, 4, 1", 30, "{ overhead: true }");
    const [gm] = await stage(table, [HILL, PIT, plank], ["'A', 3, 3, 20"]);
    tick((await edit(gm, "Hill")).fill("How high", "20"), ...ticked);
    await gm.submit("Save");
    same(await after(table, gm, "null"), [[], [], [3, 3, height]]);
  });

test("a slope's ends and direction can be typed", async (table) => {
  const [gm] = await stage(table, named("Ramp", "4, 0, 4, 1", 10, "{ slope: true }"), ["'A', 7, 0, 10"]);
  (await edit(gm, "Ramp")).fill("Low end", "0").fill("High end", "40 ft").fill("Rises towards", "East");
  await gm.submit("Save");
  same(await after(table, gm, "null"), [[], [], [7, 0, 35]]);
});

test("a hidden pit that is drawn under a token leaves it standing", async (table) => {
  const [gm] = await stage(table, "", ["'A', 3, 3"]);
  (await draw(table, gm, "2, 2, 3, 3")).fill("Kind", "Hidden pit").fill("How deep", 10);
  await gm.submit("Save");
  same(await after(table, gm, "null"), [[], [], [3, 3, 0]]);
});

for (const script of ["delete()", "update({ shapes: [box(15, 0, 10, 10)] })"])
  test(`the GM is told when a pit becomes a pillar (${script})`, async (table) => {
    const [gm] = await stage(table, [HILL, PIT], ["'A', 28, 2"]);
    await after(table, gm, `scene().regions.getName('Hill').${script}`);
    contains(gm.notifications.join(), '"Well" now stands 20 ft above the ground around it');
  });

test("Escape at the height question removes a region that was just drawn, and no other", async (table) => {
  const [gm] = await stage(table, HILL, []);
  await (await draw(table, gm, "2, 2, 2, 2")).click("Close");
  await (await edit(gm, "Hill")).click("Close");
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
  await gm.tool("Draw ground");
  same(await gm.js("'templateMode' in canvas.regions && canvas.regions.templateMode"), false);
});

test("what only crosses a hill is not listed, and is named once the hill has changed", async (table) => {
  const overhead = "{ overhead: true }";
  const others = [
    named("Plank", "2, 3, 4, 1", 30, overhead),
    named("Span", "9, 1, 9, 1", 30, overhead),
    named("Ravine", "0, 8, 16, 1", -20),
  ];
  const [gm] = await stage(table, [HILL, PIT, ...others], []);
  tick((await edit(gm, "Hill")).fill("How high", "60"), "Well", "Plank", "Span", "Ravine");
  await gm.submit("Save");
  same(await gm.js(GROUNDS), { Hill: 60, Well: 50, Plank: 60, Span: 30, Ravine: -20 });
  contains(gm.notifications.join(), '"Span" is no longer level');
  contains(gm.notifications.join(), '"Ravine" now lies 80 ft below');
});
