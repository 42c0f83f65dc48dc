// Gaps: who clears one, who falls in, and what a player is asked at its edge.

import { contains, same } from "./checks.mjs";
import { after, CLIFF, stage, versions } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const banks = (width, far = 30) => `${CLIFF}, ground(box(${5 + width}, 0, 9, 20), ${far})`;

async function leaper(table, regions, strength, x = 2, scene = "{}") {
  const [gm, player] = await stage(table, regions, [`'A', ${x}, 5, 30`], scene);
  if (strength) await gm.js(`await addTraits('A', { dnd5e: { strength: ${strength} } });`);
  return [gm, player];
}

const CASES = [
  ["a run clears as many feet as the score", banks(2), 10, 2, "walk", [[], [], [8, 5, 30]]],
  ["one foot too few does not", banks(2), 9, 2, "walk", [["3d6"], [], [5, 5, 0]]],
  ["from standing it is half", banks(2), 18, 4, "walk", [["3d6"], [], [5, 5, 0]]],
  ["half may be enough", banks(2), 20, 4, "walk", [[], [], [8, 5, 30]]],
  ["choosing Jump adds nothing", banks(3), 10, 2, "jump", [["3d6"], [], [5, 5, 0]]],
  ["a lower bank is reached with a fall", banks(2, 20), 10, 2, "walk", [["1d6"], [], [7, 5, 20]]],
  ["with no score a walker falls", banks(1), 0, 2, "walk", [["3d6"], [], [5, 5, 0]]],
  ["with no score a jump is judged where it ends", banks(3), 0, 2, "jump", [[], [], [8, 5, 30]]],
  [
    "nobody leaps a hidden pit",
    "ground(box(0, 0, 20, 20), 30), ground(box(5, 0, 1, 20), 10, { hidden: true })",
    20,
    2,
    "walk",
    [["2d6"], [], [5, 5, 10]],
  ],
];

for (const [name, regions, strength, from, action, expected] of CASES) {
  tableTest(`at a gap, ${name}`, versions(), async (table) => {
    const [, player] = await leaper(table, regions, strength, from);
    same(await after(table, player, `walk('A', [[8, 5]], { action: '${action}' })`), expected);
  });
}

tableTest("a leap that falls short never shows its token on the far side, and its card says why", async (table) => {
  const [gm, player] = await leaper(table, banks(3), 10);
  await gm.js("globalThis.reached = []; Hooks.on('updateToken', ({ _source }) => reached.push(_source.x));");
  await after(table, player, "walk('A', [[9, 5]])");
  same(await gm.js("Math.max(...reached)"), 500);
  contains(gm.card().text, "15 ft");
});

tableTest("a GM's tab that has no rules never makes a leaper fall", async (table) => {
  const [gm, player] = await leaper(table, banks(2), 10);
  await table.open("gm2", { paired: false });
  same(await after(table, player, "walk('A', [[8, 5]])"), [[], [], [8, 5, 30]]);
  await after(table, gm, "walk('A', [[2, 5]])");
  table.bridge.stop();
  await player.js("await walk('A', [[8, 5]]);");
  await table.advance(8000);
  same(await after(table, gm, "null"), [[], ["leap"], [8, 5, 30]]);
});

tableTest("a hidden pit beyond a gap is taken for its far side", async (table) => {
  const pits = "ground(box(5, 0, 1, 20), 0), ground(box(6, 0, 2, 20), 10, { hidden: true })";
  const [, player] = await leaper(table, `ground(box(0, 0, 20, 20), 30), ${pits}`, 10);
  same(await after(table, player, "walk('A', [[9, 5]])"), [["2d6"], [], [6, 5, 10]]);
});

tableTest("Leap is not offered to one whose reach is unknown", async (table) => {
  const [gm, player] = await leaper(table, banks(8), 0);
  await gm.js("await set('askAtEdges', true);");
  await after(table, player, "walk('A', [[6, 5]])");
  same(
    player.dialog.buttons.filter((name) => name !== "Close"),
    ["Stay", "Climb down", "Drop"],
  );
});

tableTest("a second click on Jump down while the first waits is refused", async (table) => {
  const [gm, player] = await stage(table, "", ["'A', 9, 5, 30"]);
  await gm.js("await markSupported('A'); await set('confirm', true);");
  await player.js("select('A');");
  for (let click = 0; click < 2; click++) {
    await player.tool("Jump down");
    await player.submit("Jump down");
    await table.settle();
  }
  await gm.cardWith("falls 30 ft").click("Apply");
  same((await after(table, gm, "null"))[0], ["3d6"]);
  same(await gm.js("leftOnScene()"), []);
});

tableTest("a waypoint in mid-leap is no fall, and a second gap is judged too", versions(), async (table) => {
  const [, player] = await leaper(table, `${CLIFF}, ground(box(7, 0, 2, 20), 30), ground(box(13, 0, 4, 20), 30)`, 10);
  same(await after(table, player, "walk('A', [[5, 5], [14, 5]])"), [["3d6"], [], [9, 5, 0]]);
});

tableTest("in combat, the run-up may be an earlier move of that turn", async (table) => {
  const [gm, player] = await leaper(table, banks(2), 10);
  await gm.js("await fight('A');");
  await after(table, player, "walk('A', [[4, 5]])");
  same(await after(table, player, "walk('A', [[7, 5]])"), [[], [], [7, 5, 30]]);
});

tableTest("with no grid, a gap is as wide as it is drawn", async (table) => {
  const scene = "{ grid: { type: 0, size: 100, distance: 5, units: 'ft' } }";
  const [, player] = await leaper(table, banks(2), 10, 1, scene);
  same(await after(table, player, "walk('A', [[8, 5]])"), [[], [], [8, 5, 30]]);
});

tableTest("a GM's drag crosses any gap, and a GM's jump that is too far is an offer", async (table) => {
  const [gm] = await leaper(table, banks(3), 10);
  same(await after(table, gm, "walk('A', [[9, 5]])"), [[], [], [9, 5, 30]]);
  same(await after(table, gm, "walk('A', [[2, 5]], { action: 'jump' })"), [[], ["leap"], [2, 5, 30]]);
  await gm.card().click("Fall");
  same(await gm.js("at('A')"), [7, 5, 0]);
});

for (const [answer, expected] of Object.entries({
  Stay: [[], [], [4, 5, 30]],
  Leap: [[], [], [7, 5, 30]],
  "Climb down": [[], [], [5, 5, 0]],
  Drop: [["3d6"], [], [5, 5, 0]],
})) {
  tableTest(`a player who is stopped at an edge can ${answer}`, versions(), async (table) => {
    const [gm, player] = await leaper(table, banks(2), 10);
    await gm.js("await set('askAtEdges', true);");
    same(await after(table, player, "walk('A', [[6, 5]])"), [[], [], [4, 5, 30]]);
    contains(player.dialog.text, "10 ft wide and 30 ft deep");
    await player.submit(answer);
    same(await after(table, player, "null"), expected);
  });
}

tableTest(
  "Jump down takes a player over the edge beside them as a dive, or down from where they hang",
  async (table) => {
    const water = "ground(box(5, 0, 3, 20), 0, { surface: 'water', depth: 40 })";
    const [gm, player] = await stage(table, `${CLIFF}, ${water}`, ["'A', 4, 5, 30", "'B', 9, 5, 30"]);
    await gm.js("await set('fallRules', 'pf2e'); await markSupported('B');");
    await player.js("select('A');");
    await player.tool("Jump down");
    contains(player.dialog.text, "East: 30 ft down, into water");
    await player.submit("Jump down");
    await table.settle();
    same(await gm.js("[at('A'), hp('A'), entries(cards().at(-1))[0].event.inputs.dive]"), [[5, 5, 0], 500, true]);
    await player.js("select('B');");
    await player.tool("Jump down");
    await player.submit("Jump down");
    await table.settle();
    same(await gm.js("[at('B'), hp('B')]"), [[9, 5, 0], 485]);
  },
);

for (const [how, approach] of Object.entries({ drag: "walk('A', [[4, 5]])", keys: "press('A', 1, 0, 2)" }))
  tableTest(`outside combat, the run-up may be the ${how} just before`, async (table) => {
    const [, player] = await leaper(table, banks(2), 10);
    await after(table, player, approach);
    same(await after(table, player, "walk('A', [[7, 5]])"), [[], [], [7, 5, 30]]);
  });

for (const [who, [before, action]] of Object.entries({
  "is prone": ["token('A').actor.toggleStatusEffect('prone')", "walk"],
  "is prone and picks Jump": ["token('A').actor.toggleStatusEffect('prone')", "jump"],
  crawls: ["null", "crawl"],
}))
  tableTest(`one who ${who} does not leap`, async (table) => {
    const [gm, player] = await leaper(table, banks(2), 20);
    await after(table, gm, before);
    same(await after(table, player, `walk('A', [[8, 5]], { action: '${action}' })`), [["3d6"], [], [5, 5, 0]]);
  });
