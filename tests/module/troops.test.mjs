// A Pathfinder troop: unlinked segments whose hit points the system keeps alike, with one combatant for them all.

import { contains, same } from "./checks.mjs";
import { change, gmWith, play, turns } from "./delays.mjs";
import { onEach } from "./table/index.mjs";

const troopTest = onEach({ pf2e: { system: "pf2e" }, "sf2e, slow": { system: "pf2e@sf2e", lag: 40 } });

const FIGHT = `(await Combat.create({ scene: scene().id, combatants: [
  { tokenId: token('C').id, initiative: 2 }, { flags: { [game.system.id]: { troop: 'one' } }, initiative: 1 }] })).startCombat()`;
const fall = (names, distance) => `api().fall({ tokens: [...'${names}'].map(token), distance: ${distance} })`;

/** A and B are one troop, and C is another. These rules deal half the height, with no dice. */
const withTroops = (table, { regions = "", a = "4, 1, 0", b = "4, 3, 0" } = {}) =>
  gmWith(
    table,
    `await set('askSeconds', 0); await makeScene([${regions}]);
     const actor = { type: 'npc', system: { attributes: { hp: { value: 500, max: 500 } } } };
     const of = (id) => ({ owner: null, actor, flags: { [game.system.id]: { troop: { id } } } });
     await addToken('A', ${a}, of('one')); await addToken('B', ${b}, of('one')); await addToken('C', 9, 9, 0, of('other'));`,
  );

async function lost(table, names = "AB") {
  await table.settle();
  return table.tabs[0].js("[...value].map((name) => 500 - token(name).actor.system.attributes.hp.value)", names);
}

troopTest("segments that fall together hurt their troop once, through Change… and Undo", async (table) => {
  const gm = await withTroops(table);
  await play(gm, fall("ABC", 30));
  same(await lost(table, "ABC"), [15, 15, 15]);
  await change(gm, gm.cardWith("Undo all"), { Height: 60 });
  same(await lost(table, "ABC"), [30, 30, 30]);
  await gm.cardWith("Undo all").click("Undo all");
  same(await lost(table, "ABC"), [0, 0, 0]);
});

troopTest("undoing one segment leaves the other's hit, and no more", async (table) => {
  const gm = await withTroops(table);
  await play(gm, fall("AB", 30));
  await gm.cardWith("Undo all").part(".hl-target", "A").click("Undo: A");
  same(await lost(table), [15, 15]);
  await gm.cardWith("Change…").part(".hl-target", "B").click("Undo: B");
  same(await lost(table), [0, 0]);
});

troopTest("a troop that could not take the hit twice is not killed by undoing one segment", async (table) => {
  const gm = await withTroops(table);
  await play(gm, fall("AB", 600));
  await gm.cardWith("Undo all").part(".hl-target", "A").click("Undo: A");
  same([await lost(table), await gm.js("statuses('B').includes('dead')")], [[300, 300], false]);
});

troopTest("Change… does not hurt a troop again once the segment that took the hit is gone", async (table) => {
  const gm = await withTroops(table);
  await play(gm, fall("AB", 30), "token('A').delete()");
  await change(gm, gm.cardWith("Change…"), { Height: 32 });
  same(await lost(table, "B"), [15]);
});

troopTest("a segment that lands on another hurts their troop once, by its own fall", async (table) => {
  const gm = await withTroops(table, { regions: "ground(box(0, 0, 5, 20), 40)", a: "4, 1, 40", b: "5, 1, 0" });
  await play(gm, "walk('A', [[5, 1]])");
  contains(gm.cardWith("Change…").text, "B");
  same(await lost(table), [20, 20]);
  await change(gm, gm.cardWith("Change…"), { Height: 60 });
  same(await lost(table), [30, 30]);
  await gm.cardWith("Undo all").click("Undo all");
  same(await lost(table), [0, 0]);
});

troopTest("two falls at one moment both count", async (table) => {
  const gm = await withTroops(table);
  await play(gm, `Promise.all([${fall("A", 30)}, ${fall("B", 20)}])`);
  same(await lost(table), [25, 25]);
});

for (const names of ["AB", "B"])
  troopTest(`a burn pulses once on each of the troop's turns (${names})`, async (table) => {
    const gm = await withTroops(table);
    const burn = (each) => `api().burn({ tokens: [...'${each}'].map(token), inputs: { blast: 5, pulse: 10 } })`;
    await play(gm, FIGHT, burn(names + "C"));
    await turns(gm, "nextTurn", "nextTurn", "nextTurn", "nextTurn");
    same(await lost(table, "ABC"), [25, 25, 25]);
  });

for (const [label, width] of Object.entries({ "its second segment": [3, 1], "both segments": [0, 5] }))
  troopTest(`lava under ${label} hurts a troop once a round`, async (table) => {
    const regions = `ground(box(4, ${width[0]}, 1, ${width[1]}), 0, { eachRound: '7 fire' })`;
    const gm = await withTroops(table, { regions });
    await play(gm, FIGHT);
    await turns(gm, "nextTurn", "nextTurn", "nextTurn");
    same(await lost(table), [14, 14]);
  });

troopTest("a long fall goes on with the troop's turns", async (table) => {
  const gm = await withTroops(table, { a: "4, 1, 600", b: "4, 3, 600" });
  await play(gm, FIGHT, fall("AB", 600));
  same(
    [await gm.js("[at('A')[2], at('B')[2]]"), await lost(table)],
    [
      [100, 100],
      [0, 0],
    ],
  );
  await turns(gm, "nextRound", "nextTurn");
  same(
    [await gm.js("[at('A')[2], at('B')[2]]"), await lost(table)],
    [
      [0, 0],
      [300, 300],
    ],
  );
});
