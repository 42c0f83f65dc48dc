// Pushes that follow from the game's own rolls, and the card on which the GM ticks who is pushed.

import assert from "node:assert/strict";
import { contains, same } from "./checks.mjs";
import { creature, dnd5eTest, hitPoints, item, onCliff, places, play } from "./fights.mjs";
import { activate, pushFrom } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const ARSENAL = ["Thunderwave", "Eldritch Blast", "Fire Bolt", "Thunderous Smite"].map((name) => item(name, "spell"));
const WEAPONS = ["Warhammer", "Unarmed Strike"].map((name) => item(name, "weapon"));
const sized = (size) => ({ system: { traits: { size } } });
const CAST = [
  creature("Mage", [2, 5, 30], { owner: "player", items: [...ARSENAL, ...WEAPONS, item("Repelling Blast", "feat")] }),
  creature("A", [3, 5, 30]),
  creature("B", [3, 6, 30]),
  creature("C", [2, 4, 30]),
  creature("Giant", [2, 8, 30], sized("huge")),
];
const offers = (gm) => gm.js("offers().length");

async function saves(table, totals, spell = "Thunderwave") {
  const [gm, player] = table.tabs;
  await play(table, player, `dnd5eRolls.use(token('Mage'), '${spell}')`);
  await gm.js(
    `const card = game.messages.contents.at(-1); globalThis.saves = {};
     for (const [name, total] of Object.entries(value)) saves[name] = await dnd5eRolls.save(card, token(name), total);`,
    totals,
  );
  await table.settle();
}

dnd5eTest("one click pushes those who failed against Thunderwave, and one Undo brings them back", async (table) => {
  const [gm, player] = await onCliff(table, CAST);
  await table.open("gm2");
  await saves(table, { A: 5, B: 13, C: 12 });
  contains(gm.card().text, "A: 10 ft to the edge, then falls 30 ft");
  contains(gm.card().text, "C: 10 ft");
  same([await offers(gm), gm.card().all("[type=checkbox]").length, player.cards.length], [1, 2, 0]);
  await gm.card().click("Push");
  same(await places(gm, "A", "B", "C"), [
    [5, 5, 0],
    [3, 6, 30],
    [2, 2, 30],
  ]);
  await gm.card().click("Undo all");
  same(
    [await places(gm, "A", "C"), await hitPoints(gm, "A")],
    [
      [
        [3, 5, 30],
        [2, 4, 30],
      ],
      [100],
    ],
  );
});

dnd5eTest("Legendary Resistance withdraws an offer, or afterwards offers the push back", async (table) => {
  const [gm] = await onCliff(table, CAST);
  await saves(table, { A: 5, C: 5 });
  await play(table, gm, "dnd5eRolls.resist(saves.C)");
  contains(gm.card().text, "Not pushed after all");
  await gm.card().click("Push");
  same(await places(gm, "A", "C"), [
    [5, 5, 0],
    [2, 4, 30],
  ]);
  await play(table, gm, "dnd5eRolls.resist(saves.A)");
  await gm.cardWith("resisted after all").click("Undo the push");
  same([await places(gm, "A"), await hitPoints(gm, "A")], [[[3, 5, 30]], [100]]);
});

dnd5eTest("a hit pushes with the mastery or Repelling Blast, within the size limit", async (table) => {
  const [gm, player] = await onCliff(table, CAST);
  const offered = async (weapon, target, total, how = "{}") => {
    await play(table, player, `dnd5eRolls.attack(token('Mage'), '${weapon}', token('${target}'), ${total}, ${how})`);
    const count = await offers(gm);
    if (count) await gm.card().click("Dismiss");
    return count;
  };
  const push = "{ mastery: 'push' }";
  same(await offered("Warhammer", "A", 13, push), 1);
  same(await offered("Warhammer", "A", 12, push), 0);
  same(await offered("Warhammer", "A", 5, "{ mastery: 'push', face: 20 }"), 1);
  same(await offered("Warhammer", "A", 30, "{ mastery: 'push', face: 1 }"), 0);
  same(await offered("Warhammer", "A", 30, "{ mastery: 'push', ac: null }"), 0);
  same(await offered("Warhammer", "A", 30, "{ mastery: 'sap' }"), 0);
  same(await offered("Warhammer", "Giant", 30, push), 0);
  same(await offered("Fire Bolt", "A", 30), 0);
  same(await offered("Eldritch Blast", "A", 30), 1);
  same(await offered("Eldritch Blast", "Giant", 30), 0);
  await play(table, gm, "game.settings.set('dnd5e', 'rulesVersion', 'legacy')");
  same(await offered("Eldritch Blast", "Giant", 30), 1);
});

const test5e = (name, body) => tableTest(name, { system: "dnd5e" }, body);

test5e("one who is unticked stays, and a second failed save pushes nobody twice", async (table) => {
  const [gm] = await onCliff(table, CAST);
  await saves(table, { A: 5, C: 5 });
  const card = gm.card().fill("A: 10 ft", false);
  contains(card.text, "A: not pushed");
  await gm.card().click("Push");
  await play(table, gm, "dnd5eRolls.save(saves.C.getOriginatingMessage(), token('C'), 2)");
  same(
    [await places(gm, "A", "C"), await offers(gm)],
    [
      [
        [3, 5, 30],
        [2, 2, 30],
      ],
      0,
    ],
  );
});

test5e("a save that is rolled again replaces the first, and a Shove goes 5 ft", async (table) => {
  const [gm] = await onCliff(table, CAST);
  await saves(table, { A: 5, Giant: 5 }, "Unarmed Strike");
  same(
    gm
      .card()
      .all("label")
      .map(({ textContent }) => textContent),
    ["A: 5 ft"],
  );
  await play(table, gm, "dnd5eRolls.save(saves.A.getOriginatingMessage(), token('A'), 18)");
  same(await offers(gm), 0);
  await play(table, gm, "dnd5eRolls.save(saves.A.getOriginatingMessage(), token('A'), 3)");
  same(await offers(gm), 1);
});

test5e("an offer ends once its target is pushed by hand, but two beams push twice", async (table) => {
  const [gm, player] = await onCliff(table, CAST);
  await saves(table, { C: 5 });
  await play(table, gm, pushFrom("C", [2, 5], 5));
  same(gm.cardWith("Thunderwave").buttons, []);
  for (let beam = 0; beam < 2; beam++)
    await play(table, player, "dnd5eRolls.attack(token('Mage'), 'Eldritch Blast', token('B'), 20)");
  for (let beam = 0; beam < 2; beam++) await gm.cardWith("can push").click("Push");
  assert.ok((await places(gm, "B"))[0][1] > 8);
});

test5e("we stand down for a module that pushes, unless the GM says otherwise or has added the spell", async (table) => {
  const [gm] = await onCliff(table, CAST);
  await activate(table, "chris-premades");
  await saves(table, { A: 5 });
  same(await offers(gm), 0);
  const own_pushes = [{ name: "thunderous  smite", feet: 15 }];
  await gm.js("await set('options', JSON.stringify({ version: 1, values: { dnd5e: value } }));", { own_pushes });
  await saves(table, { C: 5 }, "Thunderous Smite");
  await gm.card().click("Push");
  same(await places(gm, "C"), [[2, 1, 30]]);
  await gm.js("await set('rollPushes', 'always');");
  await saves(table, { A: 5 });
  same(await offers(gm), 1);
});

test5e("a save from the sheet, or one that a player posts for a monster, offers nothing", async (table) => {
  const [gm, player] = await onCliff(table, CAST);
  await play(table, gm, "dnd5eRolls.save(undefined, token('A'), 2)");
  await play(table, player, "dnd5eRolls.save(await dnd5eRolls.use(token('Mage'), 'Thunderwave'), token('A'), 2)");
  same(await offers(gm), 0);
});

test5e("each target of a player's request has its preview, and can be unticked", async (table) => {
  const [gm, player] = await onCliff(table, CAST);
  await play(table, player, "api().push({ from: token('Mage'), tokens: ['A', 'B', 'C'].map(token), distance: 10 })");
  contains(gm.card().text, "A: 10 ft to the edge, then falls 30 ft");
  await gm.card().fill("B: ", false).click("Apply");
  same(await places(gm, "A", "B", "C"), [
    [5, 5, 0],
    [3, 6, 30],
    [2, 2, 30],
  ]);
  contains(gm.card(0).text, "Mage pushes A, C 10 ft");
});

tableTest(
  "a Pathfinder Shove goes 5 or 10 ft, follows a reroll, and heeds sizes",
  { system: "pf2e" },
  async (table) => {
    const huge = { system: { traits: { size: { value: "huge" } } } };
    const cast = [
      creature("Hero", [2, 5, 30], { owner: "player" }),
      creature("A", [3, 5, 30]),
      creature("Giant", [2, 7, 30], huge),
    ];
    const [gm, player] = await onCliff(table, cast);
    const shove = (name, outcome) =>
      play(table, player, `globalThis.shove = await pf2eRolls.shove(token('Hero'), token('${name}'), '${outcome}');`);
    const reroll = (outcome) => play(table, player, `globalThis.shove = await pf2eRolls.reroll(shove, '${outcome}');`);
    await shove("Giant", "success");
    await shove("A", "failure");
    same(await offers(gm), 0);
    await reroll("criticalSuccess");
    contains(gm.card().text, "A: 10 ft to the edge, then falls 30 ft");
    await reroll("failure");
    same(await offers(gm), 0);
    await shove("A", "success");
    await gm.card().click("Push");
    await reroll("success");
    same([await places(gm, "A"), await offers(gm)], [[[4, 5, 30]], 0]);
    await gm.js(
      "await token('Hero').actor.createEmbeddedDocuments('Item', [value]);",
      item("Titan", "feat", { slug: "titan-wrestler" }),
    );
    await shove("Giant", "success");
    same(await offers(gm), 1);
  },
);

tableTest(
  "stability shortens a Draw Steel push, and a slam hurts by what was hit",
  { system: "draw-steel" },
  async (table) => {
    const actor = (type, stability = 0) =>
      `{ owner: null, actor: { type: '${type}', system: { combat: { stability: ${stability} } } } }`;
    const cast = [
      ["Firm", 2, 1, "hero", 2],
      ["A", 2, 3, "hero"],
      ["Crate", 5, 3, "object"],
      ["B", 2, 5, "hero"],
      ["Ogre", 5, 5, "npc"],
    ];
    const tokens = cast.map(([name, x, y, type, stability]) => `'${name}', ${x}, ${y}, 0, ${actor(type, stability)}`);
    const [gm] = await onCliff(table, tokens, "", "{ grid: { distance: 1, units: 'sq' } }");
    for (const [name, y] of [
      ["Firm", 1],
      ["A", 3],
      ["B", 5],
    ])
      await play(table, gm, pushFrom(name, [1, y], 5));
    const lost = () => gm.js("['A', 'Crate', 'B', 'Ogre'].map((name) => 20 - token(name).actor.system.stamina.value)");
    same([await places(gm, "Firm"), await lost()], [[[5, 1, 0]], [5, 0, 3, 3]]);
    await gm.card().click("Undo all");
    same(await lost(), [5, 0, 0, 0]);
  },
);

tableTest(
  "a reroll belongs to its own Shove, and offers again once the push is undone",
  { system: "pf2e" },
  async (table) => {
    const cast = [
      creature("Hero", [1, 5, 30], { owner: "player" }),
      creature("A", [2, 5, 30]),
      creature("B", [1, 6, 30]),
    ];
    const [gm, player] = await onCliff(table, cast);
    const reroll = (outcome) => play(table, player, `globalThis.first = await pf2eRolls.reroll(first, '${outcome}');`);
    await play(table, player, "globalThis.first = await pf2eRolls.shove(token('Hero'), token('A'), 'success');");
    await gm.card().click("Push");
    await play(table, player, "pf2eRolls.shove(token('Hero'), token('B'), 'criticalSuccess')");
    await reroll("success");
    await gm.cardWith("B: 10 ft").click("Push");
    same((await places(gm, "A"))[0], [3, 5, 30]);
    await gm.card(1).click("Undo");
    await reroll("criticalSuccess");
    contains(gm.cardWith("A: 10 ft").buttons.join(), "Push");
  },
);

test5e("Legendary Resistance withdraws a push that is held", async (table) => {
  const [gm] = await onCliff(table, CAST);
  await gm.js("await set('confirm', true);");
  await saves(table, { A: 5 });
  await gm.card().click("Push");
  await play(table, gm, "dnd5eRolls.resist(saves.A)");
  same(
    [gm.card().buttons.includes("Apply"), await places(gm, "A"), await hitPoints(gm, "A")],
    [false, [[3, 5, 30]], [100]],
  );
});

test5e("Repelling Blast goes with each cantrip that it enchants", async (table) => {
  const first = "first00000000000";
  const second = "second0000000000";
  const invocation = (_id) => item("Repelling Blast", "feat", {}, { _id });
  const enchanted = (name, effect) => item(name, "spell", {}, { effects: [{ name: "Repelling", ...effect }] });
  const items = [
    invocation(first),
    invocation(second),
    enchanted("Fire Bolt", { origin: `Actor.a.Item.${first}.Activity.b` }),
    enchanted("Ray of Frost", { system: { origin: { activity: `Actor.a.Item.${second}.Activity.b` } } }),
    item("Eldritch Blast", "spell"),
  ];
  const [gm, player] = await onCliff(table, [creature("Mage", [2, 5, 30], { owner: "player", items }), CAST[1]]);
  const counts = [];
  for (const name of ["Eldritch Blast", "Fire Bolt", "Ray of Frost"]) {
    await play(table, player, `dnd5eRolls.attack(token('Mage'), '${name}', token('A'), 30)`);
    counts.push(await offers(gm));
  }
  same(counts, [0, 1, 2]);
});

tableTest(
  "Pathfinder saves against one spell share a card, and a better reroll offers the rest",
  { system: "pf2e" },
  async (table) => {
    const gust = item("Gust", "spell", { slug: "gust" });
    const cast = [
      creature("Hero", [1, 5, 30], { owner: "player", items: [gust] }),
      creature("A", [2, 5, 30]),
      creature("B", [1, 6, 30]),
    ];
    const [gm, player] = await onCliff(table, cast);
    const pf2e = { own_pushes: [{ name: "Gust", feet: 5 }] };
    await gm.js("await set('options', JSON.stringify({ version: 1, values: value }));", { pf2e });
    for (const name of ["A", "B"])
      await play(
        table,
        gm,
        `pf2eRolls.check({ type: 'saving-throw', origin: token('Hero'), target: token('${name}'), outcome: 'failure', item: 'Gust' })`,
      );
    same([await offers(gm), gm.card().all("[type=checkbox]").length], [1, 2]);
    await gm.card().click("Dismiss");
    await play(table, player, "globalThis.shove = await pf2eRolls.shove(token('Hero'), token('A'), 'success');");
    await gm.card().click("Push");
    await play(table, player, "pf2eRolls.reroll(shove, 'criticalSuccess')");
    await gm.card().click("Push");
    same(await places(gm, "A"), [[4, 5, 30]]);
  },
);
