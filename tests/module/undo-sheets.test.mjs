// Undo and Change… when the sheet, or the GM's choice of hit points, has changed since the fall.

import assert from "node:assert/strict";
import { same } from "./checks.mjs";
import { change, gmWith, play } from "./delays.mjs";
import { CONTRACTS } from "./table/contracts.mjs";
import { tableTest } from "./table/index.mjs";

const ACTOR = "token('A').actor";
const HEALTH = "system.health.value";
const LINKS = { linked: "owner: 'player'", unlinked: "owner: null" };
const DND5E = { system: "dnd5e@5", core: 13 };

/** Pathfinder's rules deal half the distance, with no dice. */
const fallFor = (damage) => `api().fall({ token: token('A'), distance: ${2 * damage}, rules: 'pf2e' })`;
const put = (path, value) => `${ACTOR}.update({ '${path}': ${value} })`;
const valueAt = (path) => `foundry.utils.getProperty(${ACTOR}, '${path}')`;
const creature = (system, link = LINKS.linked) =>
  `await makeScene(); await addToken('A', 5, 5, 0, { ${link}, actor: { system: ${JSON.stringify(system)} } });`;
const FIFTY = { health: { value: 50, max: 50 }, power: { value: 40, max: 40 } };
const withTemp = (temp) => ({ attributes: { hp: { value: 50, max: 50, temp } } });

const TEMPORARY = {
  "dnd5e@5": "system.attributes.hp.temp",
  pf2e: "system.attributes.hp.temp",
  a5e: "system.attributes.hp.temp",
  "black-flag": "system.attributes.hp.temp",
  d35e: "system.attributes.hp.temp",
  pf1: "system.attributes.hp.temp",
  sfrpg: "system.attributes.hp.temp",
  tormenta20: "system.attributes.pv.temp",
  "draw-steel": "system.stamina.temporary",
  lancer: "system.overshield.value",
};

for (const [system, path] of Object.entries(TEMPORARY)) {
  const { core, actor } = CONTRACTS.find((contract) => contract.system === system);
  tableTest(`temporary points gained since a fall are not added to (${system})`, { system, core }, async (table) => {
    const gm = await gmWith(
      table,
      `await makeScene([], { grid: { size: 100, distance: 5, units: 'ft' } });
      await addToken('A', 5, 5, 0, { actor: ${JSON.stringify(actor)} });`,
    );
    await play(gm, put(path, 8), fallFor(20));
    same(await gm.js(valueAt(path)), 0);
    await play(gm, put(path, 10), "api().undo(cards().at(-1))");
    same(await gm.js(valueAt(path)), 10);
  });
}

tableTest("a smaller fall leaves temporary hit points gained since as they are", DND5E, async (table) => {
  const gm = await gmWith(table, creature(withTemp(8)));
  await play(gm, fallFor(20), put("system.attributes.hp.temp", 10));
  await change(gm, gm.card(), { Height: 10 });
  same(await gm.js(`[${ACTOR}.system.attributes.hp.temp, ${ACTOR}.system.attributes.hp.value]`), [10, 50]);
});

for (const [label, link] of Object.entries(LINKS)) {
  tableTest(`damage taken after healing to full survives Change… and Undo (${label})`, async (table) => {
    const gm = await gmWith(table, creature(FIFTY, link));
    await play(gm, fallFor(20), put(HEALTH, 50), put(HEALTH, 38));
    await change(gm, gm.card(), { Height: 20 });
    same(await gm.js("hp('A')"), 38);
    await gm.card().click("Undo");
    same(await gm.js("hp('A')"), 38);
  });
}

tableTest("healing and damage that a player enters are known to the GM's Undo", async (table) => {
  const gm = await gmWith(table, creature(FIFTY));
  const player = await table.open("player");
  await play(gm, fallFor(20));
  await player.js(`await ${put(HEALTH, 45)}; await ${put(HEALTH, 33)};`);
  await table.settle();
  await gm.card().click("Undo");
  same(await gm.js("hp('A')"), 38);
});

for (const options of [DND5E, { system: "pf2e" }]) {
  tableTest(`healing between two falls and after them is kept (${options.system})`, options, async (table) => {
    const path = "system.attributes.hp.value";
    const gm = await gmWith(table, creature(withTemp(0)));
    await play(gm, fallFor(20), put(path, 50), put(path, 45), fallFor(10), put(path, 40), put(path, 30));
    await play(gm, "api().undo(cards()[0])");
    same(await gm.js(valueAt(path)), 30);
    await play(gm, "api().undo(cards()[1])");
    same(await gm.js(valueAt(path)), 40);
  });
}

tableTest("wounds taken after all were healed survive Undo", async (table) => {
  const gm = await gmWith(table, creature({ health: { value: 0, max: 50 } }));
  await play(gm, "set('hpDirection', 'up')", fallFor(20), put(HEALTH, 0), put(HEALTH, 12));
  await gm.card().click("Undo");
  same(await gm.js("hp('A')"), 12);
});

tableTest("Undo stops at a maximum that has been lowered", async (table) => {
  const gm = await gmWith(table, creature(FIFTY));
  await play(gm, fallFor(20), put("system.health.max", 35));
  await gm.card().click("Undo");
  same(await gm.js("hp('A')"), 35);
});

const BOTH_POOLS = `[hp('A'), ${ACTOR}.system.power.value]`;

for (const choice of ["set('hpPath', 'system.power.value')", "set('hpPath', '')", "set('hpDirection', 'up')"]) {
  tableTest(`Change… and Undo use the first pool after ${choice}`, async (table) => {
    const gm = await gmWith(table, creature(FIFTY));
    await play(gm, fallFor(20), choice);
    await change(gm, gm.card(), { Height: 20 });
    same(await gm.js(BOTH_POOLS), [40, 40]);
    await gm.card().click("Undo");
    same(await gm.js(BOTH_POOLS), [50, 40]);
  });
}

tableTest("falls on two pools are each undone on their own, and Apply again takes the new pool", async (table) => {
  const gm = await gmWith(table, creature(FIFTY));
  await play(gm, fallFor(20), "set('hpPath', 'system.power.value')", fallFor(10));
  await gm.card(0).click("Undo");
  same(await gm.js(BOTH_POOLS), [50, 30]);
  await gm.card(1).click("Undo");
  same(await gm.js(BOTH_POOLS), [50, 40]);
  await gm.card(0).click("Apply again");
  same(await gm.js(BOTH_POOLS), [50, 20]);
});

tableTest("Undo uses the system's own pools after the GM has chosen none", DND5E, async (table) => {
  const gm = await gmWith(table, creature(withTemp(8)));
  await play(gm, fallFor(20), "set('hpPath', '')");
  await gm.card().click("Undo");
  same(await gm.js(`[${ACTOR}.system.attributes.hp.temp, ${ACTOR}.system.attributes.hp.value]`), [8, 50]);
});

tableTest("an unlinked token's Undo ignores the falls of its base actor", async (table) => {
  const gm = await gmWith(table, creature(FIFTY));
  await play(
    gm,
    `await scene().createEmbeddedDocuments('Token', [{ name: 'Copy', actorId: ${ACTOR}.id, actorLink: false }]);`,
    fallFor(10).replace("'A'", "'Copy'"),
    fallFor(5),
    fallFor(5),
  );
  await gm.card(0).click("Undo");
  same(await gm.js("[hp('Copy'), hp('A')]"), [50, 40]);
});

for (const options of [{ system: "worldbuilding" }, DND5E, { system: "pf2e" }]) {
  tableTest(`the 22nd fall writes under 700 bytes to its actor (${options.system})`, options, async (table) => {
    const isPlain = options.system === "worldbuilding";
    const path = isPlain ? HEALTH : "system.attributes.hp.value";
    const full = { value: 500, max: 500, temp: 0 };
    const gm = await gmWith(table, creature(isPlain ? { health: full } : { attributes: { hp: full } }, LINKS.unlinked));
    await play(gm, ...Array(21).fill(fallFor(10)), put(path, 500));
    await play(
      gm,
      `${ACTOR}.${options.system === "pf2e" ? "toggleCondition" : "toggleStatusEffect"}('prone', { active: false })`,
    );
    table.writes = [];
    await play(gm, fallFor(10));
    const updates = table.writes.map(({ docs }) => JSON.stringify(docs)).filter((json) => json.includes("marker-"));
    const sizes = updates.map(({ length }) => length);
    assert.ok(sizes.length === 1 && sizes[0] < 700, `${sizes} bytes`);
  });
}

tableTest("an update that is not recursive is given no flags of ours", async (table) => {
  const gm = await gmWith(table, "await set('askSeconds', 0); await makeScene(); await addToken('A', 4, 4);");
  const heal = (value, options) => `token('A').actor.update({ 'system.health.value': ${value} }, ${options})`;
  await play(gm, "api().fall({ token: token('A'), distance: 40 })", heal(500, "{}"));
  table.writes = [];
  await play(gm, heal(488, "{ diff: false, recursive: false }"));
  same(
    table.writes.flatMap(({ field, docs }) => (field === "actors" ? docs : [])).map((update) => "flags" in update),
    [false],
  );
});
