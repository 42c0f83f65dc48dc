// Dialogs as a GM uses them: for several tokens, twice over, and with mistakes.

import assert from "node:assert/strict";
import { contains, lacks, same } from "./checks.mjs";
import { tableTest } from "./table/index.mjs";

const FLAT = "await set('askSeconds', 0); await makeScene(); await addToken('A', 1, 1); await addToken('B', 2, 1);";
const savedTraits = (name) => `JSON.parse(token('${name}').actor.flags['hard-landing'].sheet).traits`;
const picked = (select) => select.options[select.selectedIndex].textContent;

async function flat(table, more = "") {
  const gm = await table.open("gm");
  await gm.js(FLAT + more);
  return gm;
}

async function open(gm, tool, ...names) {
  await gm.js("select(...value);", names);
  await gm.tool(tool);
  return gm.dialog;
}

tableTest("traits that differ show as mixed, what is picked goes to all, and the rest stays", async (table) => {
  const gm = await flat(table, "await addTraits('A', { dnd5e: { feather_fall: 'ring', monk_level: 4 } });");
  const dialog = await open(gm, "Traits", "A", "B");
  same([picked(dialog.field("Feather Fall")), dialog.field("Monk level").placeholder], ["Mixed", "Mixed"]);
  dialog.fill("Feather Fall", "Wears the ring");
  await gm.submit("Save");
  same(await gm.js(`[${savedTraits("A")}, ${savedTraits("B")}]`), [
    { dnd5e: { feather_fall: "ring", monk_level: 4 } },
    { dnd5e: { feather_fall: "ring" } },
  ]);
});

tableTest("two GMs who edit different traits of one token both keep theirs", async (table) => {
  const gm = await flat(table);
  const second = await table.open("gm2");
  (await open(gm, "Traits", "A")).fill("Monk level", 6).click("Save", { wait: false });
  (await open(second, "Traits", "A")).fill("Weight", "90 kg");
  await second.submit("Save");
  same(await gm.js("JSON.parse(token('A').actor.flags['hard-landing'].sheet)"), {
    version: 1,
    mass_kg: 90,
    traits: { dnd5e: { monk_level: 6 } },
  });
});

tableTest("saving Traits keeps Red that was dealt while it was open", async (table) => {
  const burn = "await api().advance(token('A'));";
  const gm = await flat(
    table,
    `await addTraits('A', { 'chaos-fantasy': { shock: 2 } });
    await api().burn({ token: token('A'), inputs: { blast: 4, pulse: 4 } });`,
  );
  (await open(gm, "Traits", "A")).fill("Natural PFb", 0);
  await gm.js(burn);
  await gm.submit("Save");
  await gm.js(burn);
  contains(gm.card().text, "2 Red: Torso (now 6)");
});

tableTest("Change… for everyone gives all the height that is typed, even the first one's own", async (table) => {
  const gm = await flat(
    table,
    "await token('A').update({ elevation: 20 }); await token('B').update({ elevation: 40 });",
  );
  await open(gm, "Fall", "A", "B");
  await gm.submit("Fall");
  await gm.cardWith("A falls").click("Change…");
  same([gm.dialog.field("Height").value, gm.dialog.field("Height").placeholder], ["", "Mixed"]);
  gm.dialog.fill("Height", 20);
  await gm.submit("Apply the difference");
  contains(gm.cardWith("A falls").text, "B falls 20 ft");
});

tableTest("Next round for burns with different pulses gives all the pulse that is typed", async (table) => {
  const gm = await flat(
    table,
    "for (const [name, pulse] of [['A', 2], ['B', 5]]) await api().burn({ token: token(name), inputs: { blast: 1, pulse } });",
  );
  (await open(gm, "Next round", "A", "B")).fill("Pulse", 2);
  await gm.submit("Next round");
  same(await gm.js("[hp('A'), hp('B')]"), [497, 497]);
});

tableTest("a surface is never remembered, and an attack's damage only for its token", async (table) => {
  const gm = await flat(table);
  (await open(gm, "Fall", "A")).fill("Height", 30).fill("Onto", "Water");
  await gm.submit("Fall");
  same(picked((await open(gm, "Fall", "B")).field("Onto")), "As the map says");
  (await open(gm, "Ram", "A", "B")).fill("Speed", 40).fill("Attack damage", 7);
  await gm.submit("Ram");
  same((await open(gm, "Ram", "B", "A")).field("Attack damage").value, "");
  same((await open(gm, "Ram", "A", "B")).field("Attack damage").value, "7");
});

for (const [tool, label, text, problem] of [
  ["Fall", "Height", "1.500 m", 'Height: "1.500 m" can be read in two ways. Type 1500 m or 1.5 m.'],
  ["Fall", "Height", "30 parsecs", 'Height: "parsecs" is not a known unit'],
  ["Fall", "Height", "3s", "Height: "],
  ["Burn", "Blast", "lots", "Blast: "],
  ["Burn", "Penetration", "2.5", "Penetration: Type a whole number"],
])
  tableTest(`${text} as ${label} is refused once, at that field`, async (table) => {
    const gm = await flat(table);
    const dialog = (await open(gm, tool, "A")).fill(label, text);
    await table.advance(300);
    await dialog.click(tool);
    same(dialog.text.split(problem).length, 2);
    same(dialog.all("[aria-invalid]"), [dialog.field(label)]);
    assert.doesNotMatch(dialog.text, /inputs\.|Input should/);
  });

tableTest("a burn takes dice, and HârnMaster a fall in seconds onto named locations", async (table) => {
  const gm = await flat(table, "await set('fallRules', 'harnmaster');");
  (await open(gm, "Burn", "A")).fill("Blast", "10d10");
  await gm.submit("Burn");
  (await open(gm, "Fall", "B")).fill("Height", "3s").fill("Number 1", "Left Knee").fill("Number 2", "Skull");
  await gm.submit("Fall");
  same(await gm.js("formulas()"), ["10d10", "9d6"]);
  contains(gm.card().text, "B falls 136 ft");
  same(
    gm
      .card()
      .all(".hl-what")
      .map(({ textContent }) => textContent),
    ["Left Knee", "Skull"],
  );
});

tableTest("a fall in seconds lowers a token by its height, in the scene's unit", async (table) => {
  const gm = await table.open("gm");
  await gm.js(`await set('fallRules', 'harnmaster'); await makeScene([], { grid: { distance: 1.5, units: 'm' } });
    await addToken('A', 1, 1, 100); await api().fall({ token: token('A'), distance: '2 s' });`);
  same(await gm.js("at('A')"), [1, 1, 81.4]);
});

tableTest("the dice table is replaced in a few clicks, and a missing cell is marked", async (table) => {
  const gm = await flat(table, "await set('fallRules', 'dice-table');");
  await gm.openMenu("Rules and options");
  const section = gm.dialog.part("details", "Your own table").part(".hl-table");
  await section.click("Remove all rows");
  section.fill("From", 5);
  await gm.dialog.click("Save");
  contains(gm.dialog.part(".hl-problem").text, "Rows, row 1, Dice: ");
  same(gm.dialog.all("[aria-invalid]"), [section.field("Dice")]);
  section.fill("Dice", "7d4");
  await gm.submit("Save");
  await gm.js("await api().fall({ token: token('A'), distance: 200 });");
  same(await gm.js("formulas()"), ["7d4"]);
});

tableTest("a second click opens no second dialog", async (table) => {
  const gm = await flat(table);
  for (const tool of ["Fall", "Fall", "Traits", "Traits"]) await open(gm, tool, "A");
  same(gm.dialogs.length, 2);
  await open(gm, "Fall", "B");
  same(gm.dialogs.length, 3);
});

tableTest("a ring's Feather Fall shows ticked", async (table) => {
  const gm = await flat(table, "await addTraits('A', { dnd5e: { feather_fall: 'ring' } });");
  await gm.js("await api().fall({ token: token('A'), distance: 30 });");
  await gm.card().click("Change…");
  const { checked, disabled } = gm.dialog.field("Feather Fall");
  same([checked, disabled], [true, true]);
  contains(gm.card().text, "Unhurt");
  same(gm.card().all(".hl-total"), []);
});

tableTest("a ram's dialog names the penalty and the damage, and names a cart", async (table) => {
  const gm = await flat(table);
  const dialog = await open(gm, "Ram", "A", "B");
  dialog.fill("Rammer", "Something with no token").fill("Its name", "Hay cart").fill("Speed", 40).fill("A", true);
  await table.advance(300);
  await table.settle();
  for (const text of ["Moving penalty", "5 damage"]) contains(dialog.part(".hl-odds").text, text);
  await gm.submit("Ram");
  contains(gm.card().text, "Hay cart rams B");
});

tableTest("several occupants are thrown at once, on one card with one Undo", async (table) => {
  const gm = await flat(table);
  (await open(gm, "Ram", "A", "B")).fill("What happens", "Thrown from a vehicle or mount").fill("Speed", 50);
  await gm.submit("Ram");
  same(await gm.js("[hp('A'), hp('B'), cards().length]"), [493, 493, 1]);
  await gm.card().click("Undo all");
  same(await gm.js("[hp('A'), hp('B')]"), [500, 500]);
});

tableTest(
  "a dialog opened before the rules are there keeps a macro's inputs, and gains its fields",
  { runtime: true },
  async (table) => {
    table.runtime.fails = { why: "unreachable", file: "runtime.json" };
    const gm = await table.open("gm", { paired: false });
    gm.start("api().fall({ token: token('Horse'), inputs: { feather_fall: true } })");
    await table.settle();
    contains(gm.dialog.text, "The rules are not running yet");
    table.runtime.fails = undefined;
    await table.advance(6000);
    await gm.idle();
    await table.advance(1000);
    lacks(gm.dialog.text, "not running");
    same(gm.dialog.field("Feather Fall").checked, true);
    gm.dialog.fill("Height", 30);
    await gm.submit("Fall");
    same(await gm.js("hp('Horse')"), 35);
  },
);

tableTest("a 5e table has only its own buttons, traits and words", { system: "dnd5e@5", core: 13 }, async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  const tools = () => gm.page.part("#tools").buttons.filter((name) => /Ram|Parachute|Burn|hazard/.test(name));
  same(tools(), []);
  await gm.js(`await set('askSeconds', 0); await makeScene([], { width: 4000 });
    await addToken('Monk', 0, 2); await addToken('Guard', 26, 2, 0, { owner: null }); await fight('Monk', 'Guard');`);
  assert.doesNotMatch((await open(gm, "Traits", "Monk")).text, /PFb|Shock|Rig/);
  await player.js("await walk('Monk', [[25, 2]]);");
  await gm.idle();
  same(await gm.js("offers()"), []);
  await gm.js("await set('fallRules', 'dice-table'); await api().fall({ token: token('Monk'), distance: 10 });");
  contains(player.card().text, "bludgeoning");

  await gm.js("await set('ramRules', 'chaos-fantasy'); await set('jumpRules', 'parachuting');");
  same(tools(), ["Ram", "Parachute", "Burn", "Draw landing hazard"]);
  await gm.js("await set('burnRules', 'none');");
  same(tools(), ["Ram", "Parachute", "Draw landing hazard"]);
});

tableTest("a target's speed is not remembered for a crash into a wall", async (table) => {
  const gm = await flat(table);
  (await open(gm, "Ram", "A", "B")).fill("Speed", 10).fill("Target's speed", 60);
  await gm.submit("Ram");
  const before = await gm.js("hp('A')");
  const { hidden } = (await open(gm, "Ram", "A")).field("Target's speed").closest(".form-group");
  await gm.submit("Ram");
  same([hidden, await gm.js("hp('A')")], [true, before]);
});

tableTest("two GMs who open Fall for a token in the air drop it once", async (table) => {
  const gm = await flat(table, "await token('A').update({ elevation: 30 });");
  const second = await table.open("gm2");
  for (const tab of [gm, second]) await open(tab, "Fall", "A");
  await gm.submit("Fall");
  await second.dialog.click("Fall");
  contains(second.dialog.text, "A is on the ground");
  same(await gm.js("formulas()"), ["3d6"]);
});

tableTest("the Fall dialog names who is landed on", async (table) => {
  const gm = await flat(table, "await set('fallRules', 'harnmaster');");
  (await open(gm, "Fall", "A")).fill("Height", 30).fill("Lands on", "B");
  await gm.submit("Fall");
  assert.ok((await gm.js("hp('B')")) < 500);
});

tableTest("a stored number with three decimals opens and saves as it is", async (table) => {
  const gm = await flat(table, "await addTraits('A', {}, { mass_kg: 68.125 });");
  (await open(gm, "Traits", "A")).fill("Rules", "Chaos Fantasy").fill("Shock", 3);
  await gm.submit("Save");
  const { mass_kg, traits } = await gm.js("JSON.parse(token('A').actor.flags['hard-landing'].sheet)");
  same([mass_kg, traits], [68.125, { "chaos-fantasy": { shock: 3 } }]);
});

tableTest("tables of locations that differ are kept, unless something is put in their place", async (table) => {
  const gm = await flat(
    table,
    `await set('fallRules', 'harnmaster');
    for (const name of ['A', 'B']) await addTraits(name, { harnmaster: { locations: [{ name }] } });`,
  );
  await (await open(gm, "Traits", "A", "B")).click("Add a row");
  await gm.submit("Save");
  same(await gm.js(`${savedTraits("B")}.harnmaster.locations`), [{ name: "B" }]);
});

tableTest("a fall in seconds meets the surface that its height would, in the preview and in Change…", async (table) => {
  const gm = await table.open("gm");
  await gm.js(`await set('fallRules', 'harnmaster'); await makeScene([ground(box(0, 0, 9, 9), 0, { surface: 'water' })]);
    await addToken('A', 1, 1, 62);`);
  (await open(gm, "Fall", "A")).fill("Height", "2s");
  await table.advance(300);
  contains(gm.dialog.part(".hl-odds").text, "2d6");
  await gm.submit("Fall");
  await gm.card().click("Change…");
  gm.dialog.fill("Height", "2 s").fill("Acrobatics", "Not attempted");
  await gm.submit("Apply the difference");
  same(await gm.js("formulas()"), ["2d6"]);
});

tableTest("the options of a rule set that is picked come first, open, and keep what is typed", async (table) => {
  const gm = await flat(table);
  await gm.openMenu("Rules and options");
  const isOpen = () => gm.dialog.all("details[open] > summary").map(({ textContent }) => textContent);
  gm.dialog.fill("Falls", "Your own numbers");
  same(isOpen(), ["Your own numbers"]);
  same(gm.dialog.all("fieldset details")[0].open, true);
  gm.dialog.part("details[open]").fill("Damage for each step", "2d4").fill("Height of a step", 15);
  gm.dialog.fill("Falls", "Dice table");
  same(isOpen(), ["Dice table"]);
  gm.dialog.fill("Falls", "Your own numbers");
  await gm.submit("Save");
  await gm.js("await api().fall({ token: token('A'), distance: 30 });");
  same(await gm.js("formulas()"), ["4d4"]);
});

tableTest("a weight with no unit in Traits is in pounds on a map in feet", async (table) => {
  const gm = await flat(table);
  (await open(gm, "Traits", "A")).fill("Weight", 1000);
  await gm.submit("Save");
  same(await gm.js("Math.round(JSON.parse(token('A').actor.flags['hard-landing'].sheet).mass_kg)"), 454);
  same((await open(gm, "Traits", "A")).field("Weight").value, "1000 lb");
});
