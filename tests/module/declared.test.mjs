// What every declared adapter shares, and what Undo does about a system's defeated mark.

import { contains, lacks, same } from "./checks.mjs";
import { tableTest } from "./table/index.mjs";
import { patch } from "./table/modules.mjs";

const declaring = (more) =>
  patch("scripts/systems/shadowdark.mjs", "scratch:", `fallRules: "dnd5e", ${more}, scratch:`);

function declaredTest(name, more, play) {
  tableTest(name, { system: "shadowdark" }, (table) => {
    const restore = declaring(more);
    return play(table).finally(restore);
  });
}

const HP = "token('A').actor.system.attributes.hp.value";
const DEFEATED = "[combat().combatants.contents[0].defeated, token('A').actor.statuses.has('dead')]";

async function start(table, actor, grid = {}) {
  const gm = await table.open("gm");
  await gm.js(
    `await makeScene([ground(box(0, 0, 5, 20), 30)], { grid: { size: 100, distance: 5, units: 'ft', ...value.grid } });
    await addToken('A', 4, 1, 30, { actor: value.actor });`,
    { actor, grid },
  );
  return gm;
}

const withPoints = (type, value, more = {}) => ({ type, system: { attributes: { hp: { value, max: 500 } }, ...more } });
const fall = (gm, feet) => gm.js(`await api().fall({ token: token('A'), distance: ${feet} });`);
const undo = (gm, index) => gm.js(`await api().undo(cards()[${index}]);`);

async function startFight(table) {
  const gm = await start(table, withPoints("npc", 20));
  await gm.js("await fight('A');");
  return gm;
}

for (const [label, [falls, undone, after]] of Object.entries({
  "the fall that slew it": [[60], [0], false],
  "an earlier fall, without which it lives": [[30, 30], [0], false],
  "an earlier fall, without which it still dies": [[20, 60], [0], true],
  "a fall of its corpse, which the system does not hurt": [[60, 60], [1], true],
  "both of two falls": [[20, 60], [0, 1], false],
  "both, the later first": [[20, 60], [1, 0], false],
})) {
  tableTest(`pf2e's defeated mark follows Undo of ${label}`, { system: "pf2e" }, async (table) => {
    const gm = await startFight(table);
    for (const feet of falls) await fall(gm, feet);
    same(await gm.js(DEFEATED), [true, true]);
    for (const index of undone) await undo(gm, index);
    await table.settle();
    same(await gm.js(DEFEATED), [after, after]);
  });
}

tableTest("pf2e is left to take its own defeated icon off", { system: "pf2e", lag: 80 }, async (table) => {
  const gm = await startFight(table);
  await fall(gm, 60);
  table.writes = [];
  await undo(gm, 0);
  await table.settle();
  same(await gm.js(DEFEATED), [false, false]);
  same(
    table.writes.filter(({ field }) => field === "effects").map(({ action }) => action),
    ["delete"],
  );
});

tableTest("pf2e's own undo button clears the defeated mark too", { system: "pf2e" }, async (table) => {
  const gm = await startFight(table);
  await fall(gm, 60);
  await table.settle();
  await gm.messages.find(({ buttons }) => buttons.includes("Revert damage")).click("Revert damage");
  same([await gm.js(HP), await gm.js(DEFEATED)], [20, [false, false]]);
});

tableTest("a defeated mark that the GM set before the fall stays", { system: "pf2e" }, async (table) => {
  const gm = await startFight(table);
  await gm.js("await combat().combatants.contents[0].toggleDefeated();");
  await fall(gm, 60);
  await undo(gm, 0);
  same([await gm.js(HP), await gm.js(DEFEATED)], [20, [true, true]]);
});

tableTest(
  "pf2e's defeated mark goes from a combat that the system does not look at",
  { system: "pf2e" },
  async (table) => {
    const gm = await startFight(table);
    await fall(gm, 60);
    await gm.js("Object.defineProperty(token('A').actor.constructor.prototype, 'combatant', { value: null });");
    await undo(gm, 0);
    await table.settle();
    same([await gm.js(HP), await gm.js(DEFEATED)], [20, [false, false]]);
    contains(gm.card().text, "Undone");
  },
);

for (const [label, [path, direction, expected]] of Object.entries({
  "another number": ["system.luck", "down", (rolled) => [3, 100 - rolled]],
  "only the card": ["", "down", () => [3, 100]],
  "the same number": ["system.attributes.hp.value", "down", () => [0, 100]],
  "the same number, below zero": ["system.attributes.hp.value", "negative", (rolled) => [3 - rolled, 100]],
})) {
  tableTest(`a choice from before the adapter stands (${label})`, { system: "shadowdark" }, async (table) => {
    const gm = await start(table, withPoints("NPC", 3, { luck: 100 }));
    await gm.js(`await set('hpPath', '${path}'); await set('hpDirection', '${direction}');`);
    await gm.js("await set('fallRules', 'd20'); watchEvents();");
    await fall(gm, 60);
    same(await gm.js(`[${HP}, token('A').actor.system.luck]`), expected(await gm.js("rolled()")));
    same(await gm.js("events[0].rules"), "d20");
  });
}

tableTest("such a choice can be given up, and is not offered otherwise", { system: "shadowdark" }, async (table) => {
  const gm = await start(table, withPoints("NPC", 500));
  await gm.js("await set('hpPath', ''); await set('fallRules', 'd20');");
  await gm.openMenu("Rules and options");
  contains(gm.dialog.text, "Hit points are");
  gm.dialog.fill("Hit points are", "Where the game system keeps them");
  await gm.submit("Save");
  await fall(gm, 60);
  same(await gm.js(`${HP} + rolled()`), 500);
  await gm.openMenu("Rules and options");
  lacks(gm.dialog.text, "Hit points are");
});

tableTest("a defeated mark that is only in the tracker outlasts two falls", { system: "pf2e" }, async (table) => {
  const gm = await startFight(table);
  await gm.js("await combat().combatants.contents[0].update({ defeated: true });");
  for (const feet of [20, 60]) await fall(gm, feet);
  for (const index of [0, 1]) await undo(gm, index);
  same([await gm.js(HP), await gm.js(DEFEATED)], [20, [true, false]]);
});

for (const [units, meaning, formula] of [
  ["", "'': { value: 10, unit: 'ft', isSpace: true }", "6d6"],
  ["In.", "in: { value: 2, unit: 'yd' }", "18d6"],
  ["ft", "in: { value: 2, unit: 'yd' }", "3d6"],
]) {
  declaredTest(`a system says what a scene's unit means ("${units}")`, `units: { ${meaning} }`, async (table) => {
    const gm = await start(table, withPoints("NPC", 500), { units });
    await gm.js("await walk('A', [[5, 1]]); await idle();");
    same([await gm.js("formulas()"), gm.dialogs.length], [[formula], 0]);
  });
}

declaredTest("a status goes by the system's own id", `statuses: { prone: "sleep" }`, async (table) => {
  const gm = await start(table, withPoints("NPC", 500));
  await fall(gm, 60);
  same(await gm.js("statuses('A')"), ["sleep"]);
  await undo(gm, 0);
  same(await gm.js("statuses('A')"), []);
});

tableTest("dragonbane reads Acrobatics and size", { system: "dragonbane" }, async (table) => {
  const items = [{ name: "ACROBATICS", type: "skill", system: { value: 12 } }];
  const gm = await start(table, { type: "monster", system: { size: "huge" }, items });
  await gm.js("watchEvents();");
  await fall(gm, 30);
  same(await gm.js("[events[0].subject.traits, events[0].subject.size]"), [{ acrobatics: 12 }, "huge"]);
});
