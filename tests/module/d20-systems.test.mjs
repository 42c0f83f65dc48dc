// What is particular to the systems of the d20 family, beyond the contract.

import { contains, same } from "./checks.mjs";
import { CONTRACTS } from "./table/contracts.mjs";
import { tableTest } from "./table/index.mjs";

const ACTOR = "token('A').actor";

/** Runs `body` with token A on a ledge, as the contract's actor unless another is given. */
function systemTest(system, name, actor, body) {
  const contract = CONTRACTS.find((each) => each.system === system);
  tableTest(`${system} ${name}`, { system, core: contract.core }, async (table) => {
    const gm = await table.open("gm");
    await gm.js(
      `await makeScene([ground(box(0, 0, 5, 20), 30)], { grid: { size: 100, ...value.grid } });
      await addToken('A', 4, 1, 30, { actor: value.actor });
      watchEvents();`,
      { actor: actor ?? contract.actor, grid: contract.grid ?? { distance: 5, units: "ft" } },
    );
    await body(gm, table);
  });
}

const fall = (gm, distance) => gm.js(`await api().fall({ token: token('A'), distance: ${distance} });`);
const undo = (gm) => gm.js("await api().undo(cards().at(-1));");

for (const [system, isProne] of Object.entries({
  pf1: `${ACTOR}.statuses.has('prone')`,
  d35e: `${ACTOR}.system.attributes.conditions.prone`,
  sfrpg: `${ACTOR}.hasCondition('prone')`,
  a5e: `${ACTOR}.statuses.has('prone')`,
})) {
  systemTest(system, "is prone in its own way until the last fall is undone", undefined, async (gm) => {
    // A fall in 3.5 leaves nobody prone, unless the GM chooses so.
    if (system === "d35e")
      await gm.js("await set('options', JSON.stringify({ version: 1, values: { d20: { prone: true } } }));");
    await fall(gm, 60);
    await fall(gm, 60);
    same(await gm.js(isProne), true);
    await gm.js("await api().undo(cards()[1]);");
    same(await gm.js(isProne), true);
    await gm.js("await api().undo(cards()[0]);");
    same(await gm.js(isProne), false);
  });
}

for (const [system, flier, stop] of [
  ["pf1", { system: { attributes: { speed: { fly: { total: 30 } } } } }, "toggleStatusEffect('helpless')"],
  [
    "d35e",
    { system: { attributes: { speed: { fly: { total: 30 } } } } },
    "update({ 'system.attributes.conditions.stunned': true })",
  ],
  ["sfrpg", { system: { attributes: { speed: { flying: { value: 30 } } } } }, "setCondition('asleep', true)"],
  ["tormenta20", { system: { attributes: { movement: { fly: { value: 9 } } } } }, "toggleStatusEffect('caido')"],
  ["a5e", { system: { attributes: { movement: { fly: { distance: 30 } } } } }, "toggleStatusEffect('grappled')"],
  [
    "black-flag",
    { type: "npc", system: { traits: { movement: { types: { fly: 30 } } } } },
    "toggleStatusEffect('prone')",
  ],
]) {
  systemTest(system, "a flier stays up until a condition stops it", flier, async (gm) => {
    await gm.js("await walk('A', [[9, 1]]); await idle();");
    same(await gm.js("at('A')"), [9, 1, 30]);
    await gm.js(`await ${ACTOR}.${stop}; await idle();`);
    same(await gm.js("at('A')"), [9, 1, 0]);
  });
}

systemTest("d35e", "undo takes back death", { system: { attributes: { hp: { value: 1, max: 1 } } } }, async (gm) => {
  const state = `(({ hp, conditions }) => [hp.value > 0, conditions.dead, conditions.dying])(${ACTOR}.system.attributes)`;
  await fall(gm, 200);
  same(await gm.js(state), [false, true, false]);
  await undo(gm);
  same(await gm.js(state), [true, false, false]);
});

systemTest("d35e", "undo wakes the dying", { system: { attributes: { hp: { value: 1, max: 1 } } } }, async (gm) => {
  const conditions = `Object.entries(${ACTOR}.system.attributes.conditions).flatMap(([id, isOn]) => (isOn ? id : []))`;
  await gm.js(`await api().fall({ token: token('A'), distance: 0, extra: '5 fire' });`);
  same(await gm.js(conditions), ["dying", "unconscious", "helpless"]);
  await undo(gm);
  same(await gm.js(conditions), []);
});

systemTest("a5e", "a character who drops is made prone once", { type: "character" }, async (gm, table) => {
  const effects = `${ACTOR}.effects.map(({ name }) => name).sort()`;
  await fall(gm, 200);
  await table.settle();
  same(await gm.js(effects), ["prone", "unconscious"]);
  same(table.writes.filter(({ field }) => field === "effects").length, 2);
  await undo(gm);
  await table.settle();
  same(await gm.js(effects), []);
});

systemTest("sfrpg", "a vehicle's hit points are left to the GM", { type: "vehicle" }, async (gm, table) => {
  await fall(gm, 60);
  await table.settle();
  contains(gm.card().text, "No hit points were changed");
  same(await gm.js(`${ACTOR}.system.attributes.hp.value`), 10);
});

systemTest("pf2e@sf2e", "undo takes away the system's own undo button", undefined, async (gm, table) => {
  const reverts = () => gm.messages.filter(({ buttons }) => buttons.includes("Revert damage")).length;
  await fall(gm, 60);
  await table.settle();
  same([reverts(), await gm.js("game.messages.some(({ flags }) => flags.sf2e)")], [1, true]);
  await undo(gm);
  await table.settle();
  same(reverts(), 0);
});

const BEFORE_2_0_068 = { type: "pc", system: { traits: { movement: { unit: null, units: "foot" } } } };

for (const [system, actor, traits, when = ""] of [
  ["pf1", { system: { skills: { acr: { mod: 7 } } } }, { bonus: 7, reflex: 0 }],
  ["d35e", { system: { skills: { jmp: { mod: 2 }, tmb: { mod: 5 } } } }, { bonus: 5, reflex: 0 }],
  ["sfrpg", { system: { skills: { acr: { mod: 7 } } } }, { bonus: 7, reflex: 0 }],
  ["a5e", {}, { dex_save: 0, strength: 10 }],
  ["black-flag", { type: "pc" }, { dex_save: 0, speed: 30 }],
  ["black-flag", BEFORE_2_0_068, { dex_save: 0, speed: 30 }, " in an older version"],
]) {
  systemTest(system, `gives the rules what the sheet says${when}`, actor, async (gm) => {
    await fall(gm, 30);
    same(await gm.js("events[0].subject.traits"), traits);
  });
}
