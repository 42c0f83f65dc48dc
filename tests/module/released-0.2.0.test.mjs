// The worlds and macros that were saved from release 0.2.0: each opens whole, and its finished cards can be corrected.
// Their README lists each token's state.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { contains, lacks, same } from "./checks.mjs";
import { change, facesOn, offering, play, totalOn } from "./delays.mjs";
import {
  anywhere,
  assertHurtBy,
  assertState,
  cardWith,
  click,
  fixture,
  hurtOf,
  inWorlds,
  isProne,
  open,
  placeOf,
} from "./released-0.2.0.mjs";
import { tableTest } from "./table/index.mjs";

const WORLDS = readdirSync(new URL("../fixtures/0.2.0/", import.meta.url))
  .filter((file) => file.endsWith(".json"))
  .map((file) => file.replace(".json", ""));
const CARDS = ["cards-v13", "cards-v14"];
const GROUND = ["ground-v13", "ground-v14"];
const WITH_TEMPORARY = ["dnd5e-v13", "dnd5e-v14", "pf2e-v14"];

/** Tokens with work left, which a GM's tab takes up as it opens. */
const UNFINISHED = /^(Failed|InterruptedUnhurt|HalfUndone|RoundsOwed|JumpWaiting)$/;
const EVERYONE = `game.scenes.contents.flatMap(({ name: on, tokens }) => tokens.map(({ name, actor, _source }) =>
  [on, name, _source.x, _source.y, _source.elevation, actor.system, [...actor.statuses].sort(), actor.items.size]))`;

inWorlds(WORLDS, "every card draws, opening changes nothing finished, and a reload nothing at all", async (table) => {
  const player = await open(table, "player");
  const before = await player.js(EVERYONE);
  const count = await player.js("cards().length");
  const gm = await open(table);
  const after = await gm.js(EVERYONE);
  const finished = (states) => states.filter(([, name]) => !UNFINISHED.test(name));
  same(finished(after), finished(before));

  const texts = gm.cards.map(({ text }) => text);
  assert.ok(texts.length >= count);
  same([texts.length, gm.notifications], [await gm.js("cards().length"), []]);
  const playersCards = player.cards;
  for (const text of [...texts, ...playersCards.map(({ text }) => text)])
    assert.doesNotMatch(text, /undefined|NaN|HARDLANDING|\[object|^$/);
  for (const { text } of playersCards) assert.doesNotMatch(text, /Hidden|Spy/);

  await gm.reload();
  await table.advance(3000);
  same([await gm.js(EVERYONE), gm.cards.map(({ text }) => text)], [after, texts]);
});

inWorlds([...CARDS, ...WITH_TEMPORARY, "hm3-v14"], "falls are applied, changed and undone", async (table, world) => {
  const gm = await open(table);
  const isHarn = world === "hm3-v14";
  const faces = facesOn(gm, "Applied falls");
  const hurt = await hurtOf(gm, "Applied");
  for (const Height of [60, 30]) await change(gm, cardWith(gm, "Applied falls"), { Height });
  same([facesOn(gm, "Applied falls"), await hurtOf(gm, "Applied")], [faces, hurt]);
  await click(gm, "Applied falls", "Undo");

  for (const [row, name, button] of [
    [1, "Applied", "Apply again"],
    [2, "Held", "Apply"],
    [3, "Undone", "Apply again"],
  ]) {
    const card = () => gm.cards.find(({ text }) => text.startsWith(`${name} falls`));
    const due = isHarn ? card().all(".hl-total").length : totalOn(card());
    await card().click(button);
    await assertState(gm, name, due, [5, row, 0]);
    same(await isProne(gm, name), !isHarn);
    await card().click("Undo");
    await assertState(gm, name, 0, [4, row, 30]);
    same(await isProne(gm, name), false);
  }

  assert.ok(await hurtOf(gm, "Unlinked"));
  await click(gm, "Unlinked falls", "Undo");
  same([await hurtOf(gm, "Unlinked"), await isProne(gm, "Unlinked")], [0, false]);
  if (!WITH_TEMPORARY.includes(world)) return;

  const pools = "const { hp } = token('Temporary').actor.system.attributes; return [hp.value, hp.temp];";
  same(await gm.js(pools), [488, 0]);
  await click(gm, "Temporary falls", "Undo");
  same(await gm.js(pools), [500, 8]);
});

inWorlds(CARDS, "each kind of card is undone, and applied again", async (table) => {
  const gm = await open(table);
  await click(gm, "Twice falls 20 ft", "Undo");
  await assertHurtBy(gm, "Twice falls 50 ft", "Twice", [10, 5, 0]);
  same(await isProne(gm, "Twice"), true);
  await click(gm, "Dismissed falls", "Apply again");
  await assertHurtBy(gm, "Dismissed falls", "Dismissed", [5, 4, 0]);
  await click(gm, "GroupKept falls", "Apply again: GroupUndone");
  await assertHurtBy(gm, "GroupKept falls", "GroupUndone", [10, 7, 0]);

  for (const [text, button, homes] of [
    ["Twice falls 50 ft", "Undo", { Twice: [10, 5, 0] }],
    ["GroupKept falls", "Undo all", { GroupKept: [10, 6, 0], GroupUndone: [10, 7, 0] }],
    ["Hidden falls", "Undo", { Hidden: [4, 8, 30] }],
    ["PushedOff is pushed", "Undo", { PushedOff: [4, 10, 30] }],
    ["PushedAlong is pushed", "Undo", { PushedAlong: [10, 11, 0] }],
    ["Rammer rams", "Undo all", { Rammer: [10, 12, 0], Rammed: [11, 12, 0] }],
    ["Thrown is thrown", "Undo", { Thrown: [10, 13, 0] }],
    ["onto Struck", "Undo", { Struck: [10, 14, 0] }],
    ["Mount falls", "Undo all", { Mount: [4, 15, 30], Rider: [4, 15, 35] }],
  ]) {
    const states = async () => {
      const found = [];
      for (const name of Object.keys(homes)) found.push([name, await hurtOf(gm, name), await placeOf(gm, name)]);
      return found;
    };
    const applied = await states();
    await click(gm, text, button);
    for (const [name, home] of Object.entries(homes)) {
      await assertState(gm, name, 0, home);
      same([name, await isProne(gm, name)], [name, false]);
    }
    await click(gm, text, "Apply again");
    same(await states(), applied);
  }
  for (const { text } of (await open(table, "player")).cards) lacks(text, "Hidden");
});

inWorlds(
  "cards-v14",
  "held and undone pushes, rams and objects apply, and a shared actor is hurt once",
  async (table) => {
    const gm = await open(table);
    for (const [text, button, name, place] of [
      ["Lander falls", "Apply: LandedOn", "LandedOn", [5, 16, 0]],
      ["PushHeld is pushed", "Apply", "PushHeld", [5, 19, 0]],
      ["rams CartHeld", "Apply", "CartHeld", [10, 20, 0]],
      ["onto RockHeld", "Apply", "RockHeld", [10, 21, 0]],
      ["PushUndone is pushed", "Apply again", "PushUndone", [5, 22, 0]],
      ["rams WagonUndone", "Apply again", "WagonUndone", [10, 23, 0]],
    ]) {
      same([name, await hurtOf(gm, name)], [name, 0]);
      await click(gm, text, button);
      await assertHurtBy(gm, text, name, place);
    }

    await click(gm, "Twin falls", "Undo: Twin");
    await assertHurtBy(gm, "Twin falls", "OtherTwin", [10, 18, 0]);
    await click(gm, "Twin falls", "Undo: OtherTwin");
    same(await hurtOf(gm, "Twin"), 0);

    await change(gm, cardWith(gm, "Rammer rams"), { Speed: 80 });
    assert.ok((await hurtOf(gm, "Rammed")) > 8);
    await assertHurtBy(gm, "Rammer rams", "Rammed", [11, 12, 0]);
    await click(gm, "onto Struck", "Reroll");
    await assertHurtBy(gm, "onto Struck", "Struck", [10, 14, 0]);
  },
);

inWorlds("pf2e-v14", "a troop is hurt once, and the system's own Revert undoes a card", async (table) => {
  const gm = await open(table);
  const troop = async () => [await hurtOf(gm, "TroopOne"), await hurtOf(gm, "TroopTwo")];
  await change(gm, cardWith(gm, "TroopOne falls"), { Height: 60 });
  same(await troop(), [30, 30]);
  await click(gm, "TroopOne falls", "Undo all");
  same(await troop(), [0, 0]);

  await gm.messages.find(({ buttons }) => buttons.includes("Revert damage")).click("Revert damage");
  await assertState(gm, "Applied", 0, [4, 1, 30]);
  await click(gm, "burning Burning", "Put out: Burning");
  same([await hurtOf(gm, "Burning"), offering(gm, "Next round")], [6, []]);
});

inWorlds("draw-steel-v14", "a squad's Stamina is taken and given back", async (table) => {
  const gm = await open(table);
  const stamina = () => gm.js("combat().groups.contents[0].system.staminaValue");
  same(await stamina(), 28);
  for (const [text, button, left] of [
    ["MinionHeld falls", "Apply", 23],
    ["MinionOne falls", "Undo: MinionOne", 29],
    ["MinionOne falls", "Undo: MinionTwo", 35],
    ["MinionHeld falls", "Undo", 40],
  ]) {
    await click(gm, text, button);
    same(await stamina(), left);
  }
});

const behaviorOf = (region) => `scene().regions.getName('${region}').behaviors.contents[0]`;

inWorlds(GROUND, "slopes, nested regions and bridges hold their tokens, and traps still work", async (table) => {
  const gm = await open(table);
  const count = gm.cards.length;
  for (const [name, place] of Object.entries({
    OnRamp: [8, 0, 0],
    OnLoneSlope: [19, 0, 0],
    OnPlateau: [16, 5, 20],
    InWell: [17, 4, 5],
    OnBridge: [5, 20, 30],
    UnderBridge: [7, 19, 0],
    Supported: [9, 7, 30],
  })) {
    await play(gm, `walk('${name}', [[${place.slice(0, 2)}]])`);
    await assertState(gm, name, 0, place);
  }
  same(gm.cards.length, count);
  const { height, surface } = await gm.js("api().groundAt({ x: 1750, y: 350 }).then(({ region, ...rest }) => rest)");
  same([height, surface], [5, "water"]);

  for (const [name, step, place] of [
    ["OnTower", "walk('OnTower', [[15, 3]])", [15, 3, 20]],
    ["BySpikes", "walk('BySpikes', [[10, 10]])", [10, 10, -20]],
    ["ByTrap", "walk('ByTrap', [[10, 12]])", [10, 12, -20]],
    ["OnTrapdoor", "api().collapse('Trapdoor')", [10, 16, -20]],
  ]) {
    await play(gm, step);
    await assertHurtBy(gm, `${name} falls 20 ft`, name, place);
  }
  contains(cardWith(gm, "BySpikes falls").text, "7 piercing");
  same(await gm.js(`${behaviorOf("Trap")}.system.hidden`), false);
  await play(gm, "walk('Saved', [[10, 18]])");
  await assertState(gm, "Saved", 0, [9, 18, 0]);

  await play(gm, "walk('Climber', [[7, 5]], { action: 'walk' })");
  contains(gm.card().text, "Did they let go?");
  await click(gm, "Did they let go?", "Fall");
  await assertHurtBy(gm, "Climber falls 20 ft", "Climber", [7, 5, 0]);
});

async function stepOffOnScene(gm, scene, name) {
  await play(
    gm,
    `game.scenes.getName('${scene}').activate()`,
    `${anywhere(name)}.move({ x: 500 }, { method: 'dragging' })`,
  );
}

inWorlds(GROUND, "a collapse and a revealed pit are undone, and each scene keeps its set-up", async (table) => {
  const gm = await open(table);
  await click(gm, "Trapped falls", "Undo");
  await assertState(gm, "Trapped", 0, [9, 14, 0]);
  same(await gm.js(`${behaviorOf("Sprung trap")}.system.hidden`), true);
  await click(gm, "Spy falls", "Undo");
  await click(gm, "Collapsed falls", "Undo all");
  await assertState(gm, "Spy", 0, [7, 22, 30]);
  await assertState(gm, "Collapsed", 0, [6, 22, 30]);
  same(await gm.js(`${behaviorOf("Fallen bridge")}.disabled`), false);

  await stepOffOnScene(gm, "Squares", "OnSquares");
  same(facesOn(gm, "OnSquares falls").length, 2);
  contains(gm.card().text, "rocky");
  await stepOffOnScene(gm, "Off", "SwitchedOff");
  await assertState(gm, "SwitchedOff", 0, [5, 1, 30]);
});

inWorlds("ground-v14", "held and undone collapses apply, and Undo returns a faller to its level", async (table) => {
  const gm = await open(table);
  await click(gm, "CollapseHeld falls", "Apply");
  await assertHurtBy(gm, "CollapseHeld falls", "CollapseHeld", [6, 26, 0]);
  await click(gm, "Restored falls", "Apply again");
  await assertHurtBy(gm, "Restored falls", "Restored", [6, 24, 0]);
  same(await gm.js(`${behaviorOf("Restored bridge")}.disabled`), true);
  await click(gm, "Hanging stays", "Undo all");
  await assertState(gm, "Hanging", 0, [6, 28, 30]);
  same(await gm.js(`${behaviorOf("Frayed bridge")}.disabled`), false);

  await click(gm, "Upstairs falls", "Undo");
  await assertState(gm, "Upstairs", 0, [4, 1, 20]);
  same(await gm.js(`${anywhere("Upstairs")}._source.level === userId('upper')`), true);
});

const SETTINGS = {
  fallRules: "pf2e",
  ramRules: "chaos-fantasy",
  jumpRules: "none",
  burnRules: "chaos-fantasy",
  hpPath: "system.power.value",
  hpDirection: "up",
  automatic: false,
  offerRams: false,
  askAtEdges: true,
  confirm: true,
  askSeconds: 45,
  support: "most",
};

inWorlds("settings-v14", "settings, options, traits and hotbar macros are honoured", async (table) => {
  const gm = await open(table);
  const read = "Object.fromEntries(value.map((key) => [key, game.settings.get('hard-landing', key)]))";
  same([await gm.js(read, Object.keys(SETTINGS)), gm.dialogs.length], [SETTINGS, 0]);
  await play(gm, "walk('Walker', [[5, 2]])");
  await assertState(gm, "Walker", 0, [5, 2, 30]);

  const wounds = (name) => gm.js("token(value).actor.system.power.value", name);
  same(await wounds("Wounded"), 15);
  await click(gm, "Wounded falls", "Undo");
  same(await wounds("Wounded"), 0);
  await play(gm, "watchEvents()", "api().fall({ token: token('Wounded'), distance: 500, rules: 'dnd5e' })");
  same([facesOn(gm, "Wounded falls 500").length, await wounds("Wounded")], [15, 0]);

  await play(gm, "api().fall({ token: token('Traits'), distance: 60 })");
  same(totalOn(gm.card()), 10);
  await gm.card().click("Dismiss");
  await play(gm, "api().fall({ token: token('Traits'), distance: 10, rules: 'harnmaster' })");
  const { subject, options } = await gm.js("events.at(-1)");
  same([subject.mass_kg, subject.traits.armour, subject.traits.acrobatics, options.strict_armour], [82, 7, 60, true]);

  await gm.js("select('Walker');");
  gm.start(`${await gm.js("game.macros.getName('Fall').command")};`);
  await table.until(() => gm.dialogs.length);
  assert.ok(gm.dialog.field("Height"));
});

tableTest("the first macro from the manual of 0.2.0 still runs", async (table) => {
  const gm = await table.open("gm");
  same(await gm.js(`select('Scout', 'Knight'); { ${fixture("macro.js.txt")} return findings; }`), []);
  await table.settle();
  contains(gm.card(0).text, "Undone");
  for (const text of ["Knight rams Scout", "A cart rams Knight", "is thrown", "is stopped", "A stick of 2"])
    cardWith(gm, text);
});

tableTest("the macro for pushes, traps and traits from the manual of 0.2.0 still runs", async (table) => {
  const gm = await table.open("gm");
  const script = `select('Scout', 'Knight'); { ${fixture("macro-traps.js.txt")} return [height, region.name]; }`;
  same(await gm.js(script), [30, "Cliff"]);
  await table.settle();
  for (const text of ["Scout is pushed", "Scout is pulled", "A boulder falls", "piercing", "The bridge gives way"])
    cardWith(gm, text);
});

tableTest("the recipes from the manual of 0.2.0 still run", async (table) => {
  const gm = await table.open("gm");
  await play(
    gm,
    `globalThis.cracks = [];
    globalThis.Sequence = class {
      effect() { return this; }
      file() { return this; }
      scaleToObject() { return this; }
      atLocation({ name }) { this.name = name; return this; }
      play() { cracks.push(this.name); }
    };
    ${fixture("macro-landing-hook.js.txt")}`,
    `const token = scene().tokens.getName('Horse'); ${fixture("macro-tile-pit.js.txt")}`,
  );
  same(await gm.js("cracks"), ["Horse"]);
  contains(gm.card().text, "piercing");

  const tile = "const tile = { parent: scene() };";
  await play(gm, `${behaviorOf("Trap")}.update({ disabled: true })`, tile + fixture("macro-tile-trapdoor.js.txt"));
  same(await gm.js(`${behaviorOf("Trap")}.disabled`), false);
});

inWorlds(
  "two-falls-v14",
  "a fall that 0.2.0 undid, once applied again, rules out another of that drop",
  async (table) => {
    const gm = await open(table);
    await gm.card(1).click("Undo");
    await play(gm, "walk('A', [[5, 1]])");
    await gm.card(2).click("Undo");
    await gm.card(0).click("Apply again");
    same([await placeOf(gm, "A"), gm.card(2).buttons], [[5, 1, 30], []]);
  },
);
