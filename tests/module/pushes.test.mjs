// Pushes and pulls: where each token ends up, what stops it, and who may ask.

import assert from "node:assert/strict";
import { contains, lacks, same } from "./checks.mjs";
import { after, CLIFF, pushFrom, stage, versions, wall } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const foe = (name, x, y, elevation = 0, more = "") => `'${name}', ${x}, ${y}, ${elevation}, { owner: null, ${more} }`;
const push = (names, distance, more = "") =>
  `(await api().push({ tokens: ${JSON.stringify(names)}.map(token), from: token('P'), distance: ${JSON.stringify(distance)}, ${more} })).status`;
const target = (...names) =>
  `for (const name of ${JSON.stringify(names)}) token(name).object.setTarget(true, { releaseOthers: false });`;

tableTest("a push over an edge is one card, and Undo puts everyone back", versions(), async (table) => {
  const [gm] = await stage(table, CLIFF, ["'P', 2, 5, 30", foe("A", 3, 5, 30), foe("B", 2, 6, 30)]);
  same(await gm.js(push(["A", "B"], 15)), "applied");
  await table.settle();
  same(
    await gm.js("[at('A'), at('B'), hp('A') + rolled(), hp('B'), statuses('B'), formulas(), cards().length, offers()]"),
    [[5, 5, 0], [2, 9, 30], 500, 500, [], ["3d6"], 1, []],
  );
  contains(gm.card().text, "A is pushed 10 ft and falls 30 ft");
  contains(gm.card().text, "B is pushed 15 ft");
  await gm.card().click("Undo all");
  await table.settle();
  same(await gm.js("[at('A'), at('B'), hp('A'), statuses('A'), offers(), leftOnScene()]"), [
    [3, 5, 30],
    [2, 6, 30],
    500,
    [],
    [],
    [],
  ]);
});

tableTest("a wall, a creature, a cliff face and the map's edge each stop a push", async (table) => {
  const tokens = [
    "'P', 8, 2",
    foe("East", 9, 2),
    foe("South", 8, 3),
    foe("West", 7, 2),
    foe("North", 8, 1),
    foe("Post", 8, 6),
  ];
  const [gm] = await stage(table, CLIFF, tokens, `{ walls: [${wall(11, 0, 11, 9)}] }`);
  await gm.js(push(["East", "South", "West", "North"], "30 ft"));
  same(await gm.js("['East', 'South', 'West', 'North'].map((name) => [...at(name), hp(name)])"), [
    [10, 2, 0, 500],
    [8, 5, 0, 500],
    [5, 2, 0, 500],
    [8, 0, 0, 500],
  ]);
  for (const word of ["wall", "creature", "cliff"]) contains(gm.card().text, word);
});

tableTest("those in a line make room for each other, and a pull ends beside the puller", async (table) => {
  const [gm] = await stage(table, "", [
    "'P', 2, 2",
    foe("A", 3, 2),
    foe("B", 4, 2),
    foe("Ghost", 5, 2, 0, "hidden: true"),
  ]);
  await gm.js(push(["A", "B"], 10));
  same(await gm.js("[at('A'), at('B')]"), [
    [5, 2, 0],
    [6, 2, 0],
  ]);
  await gm.js(push(["A", "B"], "9 m", "pull: true"));
  same(await gm.js("[at('A'), at('B')]"), [
    [3, 2, 0],
    [4, 2, 0],
  ]);
});

tableTest(
  "large tokens go straight out from a side, and a flier is pushed over a drop without falling",
  async (table) => {
    const big = "width: 2, height: 2";
    const [gm] = await stage(table, CLIFF, [foe("P", 1, 4, 30, big), foe("A", 3, 4, 30), foe("Ogre", 1, 6, 30, big)]);
    await gm.js("await token('A').actor.toggleStatusEffect('fly', { active: true });");
    await gm.js(push(["A", "Ogre"], 20));
    await table.settle();
    same(await gm.js("[at('A'), at('Ogre'), formulas(), offers()]"), [[7, 4, 30], [1, 10, 30], [], []]);
  },
);

for (const [name, type] of Object.entries({ hexes: 2, "no grid": 0 })) {
  tableTest(`a push on ${name} goes as far as it is told, and falls where the floor ends`, async (table) => {
    const [gm] = await stage(
      table,
      CLIFF,
      ["'P', 0, 0, 30", foe("A", 1, 0, 30)],
      `{ grid: { type: ${type}, size: 100, distance: 5, units: 'ft' } }`,
    );
    await gm.js(`for (const name of ['P', 'A']) await token(name).update(token(name).getSnappedPosition());`);
    const [x, y] = await gm.js("at('A')");
    await gm.js(push(["A"], 10));
    same(await gm.js("at('A')"), [x + 2, y, 30]);
    await gm.js(push(["A"], 40));
    const [end, , height] = await gm.js("at('A')");
    same([end >= 4.5 && end <= 5.5, height, await gm.js("formulas()")], [true, 0, ["3d6"]]);
  });
}

tableTest("a token that is off its space goes whole spaces, and two who save at one edge stay apart", async (table) => {
  const pit = "ground(box(7, 0, 3, 20), -20, { saveDc: 0 })";
  const [gm] = await stage(table, pit, ["'P', 1, 5", foe("A", 2.1, 5), foe("B", 5, 5)]);
  await gm.js(push(["A"], 5));
  same(await gm.js("at('A')"), [3, 5, 0]);
  await gm.js(push(["A", "B"], 30));
  same(await gm.js("[at('A'), at('B')]"), [
    [5, 5, 0],
    [6, 5, 0],
  ]);
});

tableTest("the dialog shows where each will end up, and two GMs' clicks make one push", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'P', 2, 5, 30", foe("A", 3, 5, 30)]);
  const second = await table.open("gm2");
  await gm.js(`select('P'); ${target("A")}`);
  await gm.tool("Push");
  gm.dialog.fill("How far", 10);
  contains(gm.dialog.text, "A: 10 ft to the edge, then falls 30 ft");
  same(gm.global.canvas.hud.element.querySelectorAll(".hl-push circle").length, 1);
  second.start(push(["A"], 10));
  gm.dialog.click("Push", { wait: false });
  await table.settle();
  same(await gm.js("[at('A'), formulas()]"), [[5, 5, 0], ["3d6"]]);
});

tableTest("collision damage is a house rule, and a push that makes no sense says why", async (table) => {
  const [gm] = await stage(
    table,
    "",
    ["'P', 2, 2", foe("A", 3, 2), foe("Twin", 2, 2)],
    `{ walls: [${wall(4, 0, 4, 9)}] }`,
  );
  await gm.js("await set('options', JSON.stringify({ version: 1, values: { dnd5e: { collision_damage: true } } }));");
  await gm.js(push(["A"], 20));
  same(await gm.js("[at('A'), hp('A') + rolled(), rolled() > 0]"), [[3, 2, 0], 500, true]);
  await assert.rejects(gm.js(push(["Twin"], 10)), /no direction/);
  await assert.rejects(gm.js(push(["A"], 5000)), /200 spaces/);
  await assert.rejects(gm.js(push(["P"], 10)), /Target those/);
});

tableTest("a player's push waits for the GM's Apply, and only for their own token", async (table) => {
  const [gm, player] = await stage(table, CLIFF, ["'P', 3, 5, 30", foe("A", 4, 5, 30)]);
  await player.js(`select('P'); ${target("A")}`);
  await player.tool("Push");
  lacks(player.dialog.text, "falls");
  await player.submit("Ask the GM");
  await table.settle();
  same([await gm.js("[at('A'), offers()]"), player.cards.length], [[[4, 5, 30], ["push"]], 0]);
  await assert.rejects(player.js("api().push({ tokens: [token('P')], from: token('A'), distance: 5 })"), /your own/);
  await gm.card().click("Apply");
  await table.settle();
  same(await gm.js("[at('A'), offers(), formulas()]"), [[5, 5, 0], [], ["3d6"]]);
});

tableTest("another module's forced move is called a push, unless that module deals the damage", async (table) => {
  const [gm] = await stage(table, CLIFF, [foe("A", 3, 5, 30), foe("B", 4, 7, 30)]);
  await gm.js(`CONFIG.Token.movement.actions.catForce = {};
    await token('A').move({ x: 500, y: 500, action: 'catForce' });
    await token('B').update({ x: 500 }, { dsMovement: true });`);
  await table.settle();
  contains(gm.card().text, "A is pushed 10 ft and falls 30 ft");
  same(await gm.js("[at('B'), hp('B'), cards().length]"), [[5, 7, 30], 500, 1]);
});

for (const [name, [walls, step, end]] of Object.entries({
  "through the middle of a space": [wall(6.5, 0, 6.5, 9), [1, 0], [5, 4]],
  "that ends at the middle of a space": [wall(6.5, 4.5, 6.5, 9), [1, 0], [5, 4]],
  "across a corner": [wall(5, 7, 7, 5), [1, 1], [5, 5]],
  "that ends at a corner": [wall(6, 6, 6, 9), [1, 1], [5, 5]],
}))
  tableTest(`a wall ${name} stops a push`, async (table) => {
    const [gm] = await stage(table, "", [foe("A", 4, 4)], `{ walls: [${walls}] }`);
    same((await after(table, gm, pushFrom("A", [4 - step[0], 4 - step[1]], 30)))[2], [...end, 0]);
  });

const flier = (name) => `await token('${name}').actor.toggleStatusEffect('fly', { active: true });`;

for (const [name, [place, distance, pull, end]] of Object.entries({
  "a pull brings a flier down": [[3, 2, 15], 10, true, [3, 2, 5]],
  "a long pull ends just above the puller": [[3, 2, 15], 60, true, [2, 2, 5]],
  "a push takes a flier up": [[3, 2, 5], 10, false, [5, 2, 15]],
  "one who is straight above goes straight up": [[2, 2, 10], 15, false, [2, 2, 25]],
  "a far flier comes down a little": [[10, 2, 20], 20, true, [6, 2, 10]],
}))
  tableTest(name, versions(), async (table) => {
    const [gm] = await stage(table, "", ["'P', 2, 2", foe("A", ...place)]);
    same(await after(table, gm, `${flier("A")} ${push(["A"], distance, `pull: ${pull}`)};`), [[], [], end]);
    await gm.card().click("Undo");
    same((await after(table, gm, "null"))[2], place);
  });

tableTest("a flier is pushed no lower than the floor, and no higher than a ceiling", async (table) => {
  const roof = "ground(box(0, 0, 9, 9), 40, { overhead: true })";
  const [gm] = await stage(table, roof, ["'P', 2, 2, 20", foe("A", 2, 2, 10), foe("B", 2, 2, 25)]);
  await after(table, gm, `${["P", "A", "B"].map(flier).join("")} ${push(["A", "B"], 30)};`);
  same(await gm.js("[at('A'), at('B')]"), [
    [2, 2, 0],
    [2, 2, 35],
  ]);
});

for (const [height, x] of [
  [10, 4],
  [20, 9],
])
  tableTest(
    `a giant 20 ft tall ${x === 4 ? "stops" : "is under"} a flier at ${height} ft`,
    versions(),
    async (table) => {
      const [gm] = await stage(table, "", [foe("A", 3, 2, height), foe("Giant", 5, 1, 0, "width: 4, height: 4")]);
      same((await after(table, gm, `${flier("A")} await ${pushFrom("A", [2, 2], 30)};`))[2], [x, 2, height]);
    },
  );

for (const [name, [system, actor]] of Object.entries({
  "an ethereal creature": ["dnd5e@5", "{ effects: [{ statuses: ['ethereal'] }] }"],
  "a swarm": [
    "dnd5e@5",
    "{ system: { details: { type: { value: 'beast', swarm: 'tiny' } }, attributes: { hp: { value: 9, max: 9 } } } }",
  ],
  "a Tiny creature in Pathfinder": [
    "pf2e",
    "{ system: { traits: { size: { value: 'tiny' } }, attributes: { hp: { value: 9, max: 9 } } } }",
  ],
}))
  tableTest(`${name} stops no push`, { system }, async (table) => {
    const solid = "actor: { system: { attributes: { hp: { value: 9, max: 9 } } } }";
    const [gm] = await stage(table, "", [
      foe("A", 3, 2),
      foe("B", 5, 2, 0, `actor: ${actor}`),
      foe("C", 8, 2, 0, solid),
    ]);
    same((await after(table, gm, pushFrom("A", [2, 2], 50)))[2], [7, 2, 0]);
  });
