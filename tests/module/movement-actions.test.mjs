// What holds a token comes from what it can do and where it is, and not only from the movement action that was picked.

import { contains, same } from "./checks.mjs";
import { after, CLIFF, pushFrom, stage, versions, wall } from "./staging.mjs";

const test = versions();
const WINGS = "token('A').actor.toggleStatusEffect('fly')";
const picked = (action) => `{ movementAction: '${action}' }`;

for (const [how, [elevation, rise]] of Object.entries({ flown: [0, "walk('A', [[9, 5, 50]])"], placed: [50, "null"] }))
  test(`one who loses flight falls, though Fly is still picked (${how} there)`, async (table) => {
    const [gm, player] = await stage(table, "", [`'A', 9, 5, ${elevation}, ${picked("fly")}`]);
    await after(table, gm, WINGS);
    await after(table, player, rise);
    same(await after(table, gm, WINGS), [["5d6"], [], [9, 5, 0]]);
  });

test("the Fly action does not hold one whose flight has ended, until they have walked", async (table) => {
  const [gm, player] = await stage(table, CLIFF, [`'A', 2, 5, 30, ${picked("fly")}`]);
  await after(table, gm, WINGS);
  await after(table, player, "walk('A', [[3, 5]])");
  await after(table, gm, WINGS);
  same(await after(table, player, "walk('A', [[7, 5]])"), [["3d6"], [], [5, 5, 0]]);
  await after(table, gm, "token('A').actor.toggleStatusEffect('prone', { active: false })");
  await after(table, player, "walk('A', [[6, 5]], { action: 'walk' })");
  same(await after(table, player, "walk('A', [[9, 5, 20]])"), [["3d6"], [], [9, 5, 20]]);
});

for (const action of ["climb", "swim", "burrow"]) {
  test(`one who is set to ${action} falls into a hidden pit`, async (table) => {
    const [, player] = await stage(table, "ground(box(5, 0, 1, 20), -10, { hidden: true })", [
      `'A', 2, 5, 0, ${picked(action)}`,
    ]);
    same(await after(table, player, "walk('A', [[9, 5]])"), [["1d6"], [], [5, 5, -10]]);
  });

  test(`one who is set to ${action} is hurt by lava`, async (table) => {
    const [gm, player] = await stage(table, "ground(box(5, 0, 1, 20), 0, { eachRound: '7 fire' })", [
      `'A', 2, 5, 0, ${picked(action)}`,
    ]);
    await after(table, player, "walk('A', [[9, 5]])");
    same(await gm.js("hp('A')"), 493);
  });
}

test("a climber gets no further than the first space with no hold, and the GM is asked", async (table) => {
  const [, player] = await stage(table, `${CLIFF}, ground(box(12, 0, 5, 20), 30)`, [
    `'A', 2, 5, 30, ${picked("climb")}`,
  ]);
  same(await after(table, player, "walk('A', [[14, 5]])"), [[], ["letGo"], [6, 5, 30]]);
});

test("a climber who would cross open air is asked at the edge", async (table) => {
  const [, player] = await stage(table, CLIFF, [`'A', 2, 5, 30, ${picked("climb")}`], "{ asks: true }");
  same(await after(table, player, "walk('A', [[14, 5]])"), [[], [], [4, 5, 30]]);
  await player.submit("Climb down");
  same(await after(table, player, "null"), [[], [], [5, 5, 0]]);
});

test("a climber is held along a wall, and straight above where they left the ground", async (table) => {
  const [, player] = await stage(table, "", [`'A', 5, 2, 0, ${picked("climb")}`], `{ walls: [${wall(5, 0, 5, 9)}] }`);
  same(await after(table, player, "walk('A', [[5, 2, 20], [5, 7, 20], [5, 7, 0], [9, 7, 0], [9, 7, 30]])"), [
    [],
    [],
    [9, 7, 30],
  ]);
  same(await after(table, player, "walk('A', [[12, 7]])"), [[], ["letGo"], [12, 7, 30]]);
});

test("a climber whose cliff is deleted is offered, and one who is pushed off it falls", async (table) => {
  const [gm, player] = await stage(table, CLIFF, ["'A', 4, 5, 30", "'B', 4, 9, 30"]);
  await after(table, player, "for (const name of 'AB') await walk(name, [[5, at(name)[1]]], { action: 'climb' });");
  same(await after(table, gm, pushFrom("B", [4, 9], 10), "B"), [["3d6"], [], [7, 9, 0]]);
  same((await after(table, gm, "scene().regions.contents[0].delete()"))[1], ["letGo"]);
});

test("a swimmer who goes over an edge is an offer, and a burrower goes into a cliff", async (table) => {
  const [, player] = await stage(table, CLIFF, [
    `'A', 4, 5, 30, ${picked("swim")}`,
    `'B', 6, 9, 0, ${picked("burrow")}`,
  ]);
  same(await after(table, player, "walk('B', [[2, 9]])", "B"), [[], [], [2, 9, 0]]);
  same(await after(table, player, "walk('A', [[7, 5]])"), [[], ["swimming"], [7, 5, 30]]);
});

for (const order of ["made first", "deleted first"])
  test(`a flier whose token is replaced by one with no wings is offered (${order})`, async (table) => {
    const [gm] = await stage(table, "", ["'A', 9, 5, 60, { owner: null }"]);
    await after(table, gm, WINGS);
    await table.advance(20_000);
    const steps = ["await scene().createEmbeddedDocuments('Token', [{ ...data, delta: {} }]);", "await old.delete();"];
    const script = `const old = token('A'); const data = old.toObject(); ${(order === "made first" ? steps : steps.toReversed()).join("")}`;
    same(await after(table, gm, script), [[], ["flight"], [9, 5, 60]]);
  });

const FORCED = { plain: "{}", "a teleport, as in Lancer": "{ teleport: true }" };
const force = (config, x) =>
  `CONFIG.Token.movement.actions.forced = ${config}; await walk('A', [[${x}, 5]], { action: 'forced' });`;
const CHASM = "ground(box(5, 0, 2, 20), -30)";

async function stageForced(table, config, regions, token) {
  const tabs = await stage(table, regions, [token]);
  for (const tab of tabs) await tab.js(`CONFIG.Token.movement.actions.forced = ${config};`);
  return tabs;
}

for (const [name, config] of Object.entries(FORCED)) {
  test(`a GM's Forced drag into a cliff is a push that stops there (${name})`, async (table) => {
    const [gm] = await stageForced(table, config, CLIFF, "'A', 7, 5");
    same(await after(table, gm, force(config, 2)), [[], [], [5, 5, 0]]);
    contains(gm.card().text, "A is pushed 10 ft");
    await gm.card().click("Undo");
    same(await after(table, gm, "null"), [[], [], [7, 5, 0]]);
  });

  test(`a GM's Forced drag across a pit is a push into it (${name})`, async (table) => {
    const [gm] = await stageForced(table, config, CHASM, "'A', 3, 5");
    same(await after(table, gm, force(config, 9)), [["3d6"], [], [5, 5, -30]]);
    contains(gm.card().text, "A is pushed 10 ft and falls 30 ft");
  });
}

test("in Draw Steel a push goes its whole way, and a slam into a cliff hurts", async (table) => {
  const [gm] = await stageForced(table, "{}", `${CHASM}, ground(box(12, 0, 5, 20), 30)`, "'A', 3, 5");
  await gm.js("await set('fallRules', 'draw-steel');");
  same(await after(table, gm, force("{}", 9)), [[], [], [9, 5, 0]]);
  await after(table, gm, force("{}", 14));
  same(await gm.js("[at('A'), hp('A')]"), [[11, 5, 0], 495]);
  same((await after(table, gm, pushFrom("A", [12, 5], 35)))[2], [4, 5, 0]);
  same((await after(table, gm, pushFrom("A", [3, 5], 10)))[2], [6, 5, -30]);
});
