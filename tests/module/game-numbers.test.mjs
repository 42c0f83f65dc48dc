// What damage comes to on each game's sheet, what it means there, and the checks that players roll themselves.

import assert from "node:assert/strict";
import { contains, same } from "./checks.mjs";
import { asked, creature, hitPoints, onCliff, play } from "./fights.mjs";
import { tableTest } from "./table/index.mjs";

const drop = (name, damage, more = "") => `api().drop({ other: token('${name}'), damage: '${damage}', ${more} })`;
const meaning = (gm) => gm.card().all(".hl-details strong")[0]?.textContent ?? "";
const hero = (name, y, hp, system) => creature(name, [8, y, 0], { owner: "player", hp, system });

tableTest("the GM is told what damage means in D&D 5e, and players are not", { system: "dnd5e" }, async (table) => {
  const [gm, player] = await onCliff(table, [
    hero("A", 1, 12),
    hero("B", 2, 12),
    hero("Mage", 3, 90),
    creature("Goblin", [8, 4, 0], { hp: 7 }),
  ]);
  const after = async (name, damage) => (await play(table, gm, drop(name, damage)), meaning(gm));
  contains(await after("A", 24), "Dead outright");
  same(meaning(player), "");
  contains(await after("B", 23), "unconscious");
  contains(await after("B", 11), "one failed death save");
  contains(await after("B", 12), "Dead outright");
  same(await after("Goblin", 6), "");
  contains(await after("Goblin", 72), "a monster dies");
  await gm.card().click("Undo");
  assert.doesNotMatch(gm.card().text, /dies/);
  await play(table, gm, "token('Mage').actor.toggleStatusEffect('concentrating')");
  same(await after("Mage", 4), "");
  await play(table, gm, "game.settings.set('dnd5e', 'disableConcentration', true)");
  contains(await after("Mage", 25), "DC 12");
});

tableTest("Pathfinder's meanings, basic saves and resistance to falls", { system: "pf2e" }, async (table) => {
  const feathered = { attributes: { resistances: [{ type: "custom", definition: ["fall-damage"], value: 10 }] } };
  const [gm] = await onCliff(table, [hero("A", 1, 12), hero("B", 2, 100, feathered), hero("C", 3, 12)]);
  await gm.js("await set('askSeconds', 0);");
  await play(table, gm, drop("A", 12));
  contains(meaning(gm), "dying 1");
  await play(table, gm, drop("C", 12, "save_dc: 20, inputs: { other_save: 10 }"));
  contains(meaning(gm), "Dead outright");
  await play(table, gm, "api().fall({ token: token('B'), distance: 30 })");
  await play(table, gm, drop("B", 15));
  same(await hitPoints(gm, "B"), [80]);
  await play(table, gm, "api().fall({ token: token('B'), distance: 30, extra: '12 piercing' })");
  contains(gm.card().text, "resistance to falls");
  same(await hitPoints(gm, "B"), [80]);
});

tableTest("Drop something takes a book's own dice and DC, from its dialog", async (table) => {
  const [gm, player] = await onCliff(table, ["'A', 8, 5"]);
  const dialog = await asked(table, gm, "api().drop({ other: token('A') })", gm);
  dialog.fill("own damage", "4d10").fill("Its save DC", "DC 15").click("Drop something", { wait: false });
  await table.until(() => player.dialogs.length);
  contains(player.dialog.fill("total that you rolled", 15).text, "DC 15");
  await player.submit("Confirm");
  const [{ formula, total }] = await gm.js("cards().at(-1).flags['hard-landing'].outcome.rolls");
  same([formula, await gm.js("500 - hp('A')")], ["4d10", Math.floor(total / 2)]);
});

tableTest("a jump down names who is below, and the card turns the optional rule on", async (table) => {
  const [gm, player] = await onCliff(table, ["'A', 4, 5, 30", "'Orc', 5, 5, 0, { owner: null }"]);
  await gm.js("await api().setTraits(token('Orc'), 'dnd5e', { dex_save: -20 });");
  await player.js("select('A');");
  await player.tool("Jump down");
  player.dialog.fill("Where", "Onto Orc: 30 ft down");
  await player.submit("Jump down");
  same(await gm.js("hp('Orc')"), 500);
  await gm.card().click("Turn on “Landing on a creature”");
  const [own, theirs] = await gm.js("[hp('A'), hp('Orc')]");
  assert.ok(own === theirs && own < 500);
  contains(await gm.js("game.settings.get('hard-landing', 'options')"), '"land_on_creatures":true');
});

tableTest("a parachutist types their checks, sees the DCs, and lands on the spikes", async (table) => {
  const [gm, player] = await onCliff(
    table,
    ["'A', 8, 5"],
    "ground(box(0, 0, 30, 20), -10, { surface: 'spikes', extra: '7 piercing' })",
  );
  await play(table, gm, "api().jump({ token: token('A'), distance: 700 })");
  const opening = await asked(table, gm, "api().advance(token('A'))", player);
  contains(opening.fill("Deploy a chute", true).fill("total that you rolled", 16).text, "Parachuting, DC 16");
  await player.submit("Confirm");
  contains(gm.card().text, "The chute opens");
  const landing = await asked(table, gm, "api().advance(token('A'), { skip: true })", player);
  landing.part("fieldset", "Landing check, DC 16").fill("total that you rolled", 16);
  await player.submit("Confirm");
  assert.doesNotMatch(gm.card().text, /safe landing/);
  same(await gm.js("hp('A')"), 493);
});

tableTest("a HârnMaster player types their d100, and rolls Shock from the card", { system: "hm3" }, async (table) => {
  const [gm, player] = await onCliff(table, ["'A', 8, 5"]);
  await gm.js(
    "await token('A').actor.createEmbeddedDocuments('Item', [{ name: 'Acrobatics', type: 'skill', system: { masteryLevel: 40 } }]);",
  );
  contains((await asked(table, gm, "api().fall({ token: token('A'), distance: 40 })", player)).text, "(40)");
  await player.dialog.fill("total that you rolled", 101).click("Confirm");
  contains(player.dialog.text, "1 to 100");
  player.dialog.fill("total that you rolled", 95);
  await player.submit("Confirm");
  contains(gm.card().text, "critical failure");
  await player.card().click("Shock roll");
  same(await gm.js("game.messages.contents.at(-1).content"), "Shock Roll for A");
});

const FIRE = "20 fire";
const RESISTING = [
  ["pf1", { traits: { eres: { value: [{ amount: 5, types: ["fire", ""] }] } } }, FIRE, 15],
  ["pf1", { traits: { dv: { value: ["fire"] } } }, FIRE, 30],
  ["pf1", { traits: { eres: { custom: "fire 10 in water" } } }, FIRE, "fire 10 in water"],
  ["D35E", { combinedResistances: [{ uid: "energy-fire", value: 5 }] }, FIRE, 15],
  ["D35E", { combinedResistances: [{ uid: "own", name: "Hellfire", value: 5 }] }, FIRE, "Hellfire"],
  ["D35E", { combinedResistances: [{ uid: "energy-fire", vulnerable: true, value: 10 }] }, "11 fire", 17],
  ["D35E", { combinedResistances: [{ uid: "energy-fire", half: true, value: 5 }] }, FIRE, 8],
  ["D35E", { combinedResistances: [{ uid: "energy-force", immunity: true }] }, "9 force, 4 piercing", 4],
  ["D35E", { attributes: { creatureType: "undead" } }, "9 necrotic, 4 piercing", 4],
  ["pf1", { traits: { di: { value: ["negative"] } } }, "9 necrotic, 4 piercing", 4],
  ["a5e", { traits: { damageResistances: ["fire"] } }, "21 fire, 4 piercing", 14],
  ["a5e", { traits: { damageResistances: ["fire from spells"] } }, FIRE, "fire from spells"],
  ["lancer", { armor: 2 }, "7 piercing", 5],
  ["lancer", { armor: 2, resistances: { kinetic: true } }, "4 piercing, 4 fire", 4],
];
for (const [system, sheet, damage, expected] of RESISTING)
  tableTest(
    `${system}: ${JSON.stringify(sheet)} against ${damage}`,
    { system: system.toLowerCase() },
    async (table) => {
      const type = system === "lancer" ? "mech" : "npc";
      const [gm] = await onCliff(table, [
        `'A', 8, 5, 0, ${JSON.stringify({ owner: null, actor: { type, system: sheet } })}`,
      ]);
      await play(table, gm, drop("A", damage));
      const target = await gm.js("entries(cards().at(-1))[0].targets[0]");
      if (typeof expected === "number") return same(target.receipt.amount, expected);
      same(target.state, "held");
      contains(gm.card().text, expected);
    },
  );

tableTest("a troop takes its largest segment's fall", { system: "pf2e" }, async (table) => {
  const segment = (name, y, height) => creature(name, [8, y, height], { flags: { pf2e: { troop: { id: "one" } } } });
  const [gm] = await onCliff(table, [segment("A", 1, 20), segment("B", 3, 60), segment("C", 5, 40)]);
  await play(table, gm, "api().fall({ tokens: [...'ABC'].map(token), distance: 'ground' })");
  same(await hitPoints(gm, "A", "B", "C"), [70, 70, 70]);
});
