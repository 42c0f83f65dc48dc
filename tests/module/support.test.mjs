// Everything but a floor that can hold a token, and every way in which support can end without a step.

import { same } from "./checks.mjs";
import { startBridge, stopBridge } from "./delays.mjs";
import { after, CLIFF, stage, versions } from "./staging.mjs";

const test = versions();
const FLY = (name) => `await token('${name}').actor.toggleStatusEffect('fly');`;
const attach = (name, base) => `await token('${name}').setFlag('token-attacher', 'parent', token('${base}').id);`;
const ride = (name, mount) =>
  `await ${mount}.setFlag('Rideable', 'RidersFlag', [token('${name}').id]);
  await token('${name}').setFlag('Rideable', 'RidingFlag', true);`;
const carry = (x) =>
  `await walk('Carpet', [[${x}, 1]]); await token('A').update({ x: ${x * 100} }, { 'token-attacher': { update: true } });`;
const BRIDGE = "ground(box(5, 0, 4, 4), 30, { overhead: true }, { name: 'Bridge' })";
const theBridge = "scene().regions.getName('Bridge')";

for (const [how, [mount, leave]] of Object.entries({
  "Token Attacher": [attach("A", "Carpet"), "token('A').unsetFlag('token-attacher', 'parent')"],
  Rideable: [ride("A", "token('Carpet')"), "token('Carpet').setFlag('Rideable', 'RidersFlag', [])"],
})) {
  for (const [end, script] of Object.entries({ "let go": leave, "its carpet is deleted": "token('Carpet').delete()" }))
    test(`a passenger by ${how} is carried off a cliff, and offered a fall once ${end}`, async (table) => {
      const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30", "'Carpet', 4, 1, 30"]);
      same(await after(table, gm, FLY("Carpet") + mount + carry(9)), [[], [], [9, 1, 30]]);
      same(await after(table, gm, script), [[], ["support"], [9, 1, 30]]);
    });

  test(`a passenger by ${how} falls once with a carpet that stops flying`, async (table) => {
    const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30", "'Carpet', 4, 1, 30"]);
    await after(table, gm, FLY("Carpet") + mount + carry(9));
    same(await after(table, gm, FLY("Carpet")), [["3d6", "3d6"], [], [9, 1, 0]]);
  });
}

test("a tile can be ridden, and a rider whom it leaves flagged is not held", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"], "{ tiles: [{}] }");
  const move = "await token('A').update({ x: 900 }, { RidingMovement: true });";
  same(await after(table, gm, ride("A", "scene().tiles.contents[0]") + move), [[], [], [9, 1, 30]]);
  same(await after(table, gm, "scene().tiles.contents[0].delete()"), [[], ["support"], [9, 1, 30]]);
});

test("a rider who gets off on the ground is left alone, whichever write comes first", async (table) => {
  const [gm] = await stage(table, "", ["'A', 4, 1, 10", "'Horse', 4, 1"]);
  await after(table, gm, ride("A", "token('Horse')"));
  const dismount = `await token('A').setFlag('Rideable', 'RidingFlag', false);
    await token('A').update({ elevation: 0 }, { RidingMovement: true });`;
  same(await after(table, gm, dismount), [[], [], [4, 1, 0]]);
});

const deck = (x) => `await ${theBridge}.update({ shapes: [box(${x}, 0, 4, 4)] });`;
const passenger = (x) => `await token('A').update({ x: ${x * 100} });`;
const deckAt = (height) => `await ${theBridge}.behaviors.contents[0].update({ 'system.height': ${height} });`;
const lower = "await token('A').update({ elevation: 10 });";
for (const [order, [script, place]] of Object.entries({
  "deck first": [deck(15) + passenger(16), [16, 1, 30]],
  "passenger first": [passenger(16) + deck(15), [16, 1, 30]],
  "a lift, deck first": [deckAt(10) + lower, [6, 1, 10]],
  "a lift, passenger first": [lower + deckAt(10), [6, 1, 10]],
}))
  test(`a script moves a deck and its passenger in two writes (${order})`, async (table) => {
    const [gm] = await stage(table, BRIDGE, ["'A', 6, 1, 30"]);
    same(await after(table, gm, script), [[], [], place]);
    same(await gm.js("cards().length"), 0);
  });

const pile = (data) => `flags: { 'item-piles': { data: ${data} } }`;
const summon = (type, walk, max) =>
  `actor: { type: 'npc', flags: { dnd5e: { summon: { level: 1 } } }, system: { details: { type: { value: '${type}' } },
    attributes: { hp: { value: ${max}, max: ${max} }, movement: { walk: '${walk}' } } } }`;
const THINGS = {
  "a token with no actor": ["worldbuilding", "actorId: 'none'", true],
  "an unlinked loot pile": ["worldbuilding", `owner: null, ${pile("{ enabled: true }")}`, true],
  "a linked chest": ["worldbuilding", `actor: { ${pile("{ enabled: true, type: 'container' }")} }`, true],
  "a merchant": ["worldbuilding", `actor: { ${pile("{ enabled: true, type: 'merchant' }")} }`, false],
  "a pile turned back": ["worldbuilding", `owner: null, ${pile("{ enabled: false }")}`, false],
  "a Multilevel Tokens clone": ["worldbuilding", "flags: { 'multilevel-tokens': { stoken: 'x' } }", true],
  "a Dancing Light": ["dnd5e@5", summon("custom", "", 1), true],
  "a Flaming Sphere": ["dnd5e@5", summon("", "", 10), true],
  "an Unseen Servant": ["dnd5e@5", summon("custom", "15", 1), true],
  "an Arcane Hand, which has its caster's hit points": [
    "dnd5e@5",
    `owner: null, delta: { system: { attributes: { hp: { max: 40 } } } }, ${summon("custom", "60", 0)}`,
    true,
  ],
  "a summoned wolf": ["dnd5e@5", summon("beast", "40", 11), false],
  "an Otherworldly Steed": ["dnd5e@5", summon("custom", "60", 5), false],
  "a blank new NPC": ["dnd5e@5", "actor: { type: 'npc' }", false],
  "a group": ["dnd5e@5", "actor: { type: 'group' }", true],
  "a levitating wizard": ["dnd5e@5", "actor: { effects: [{ name: 'Levitating' }] }", true],
  "an ethereal wizard": ["dnd5e@5", "actor: { effects: [{ statuses: ['ethereal'] }] }", true],
  "pf2e's loot": ["pf2e", "actor: { type: 'loot' }", true],
  "pf2e's Levitate": [
    "pf2e",
    "actor: { items: [{ type: 'effect', system: { slug: 'spell-effect-levitate' } }] }",
    true,
  ],
  "HârnMaster's container": ["hm3", "actor: { type: 'container' }", true],
};
for (const [name, [system, data, floats]] of Object.entries(THINGS))
  versions({ system })(`${name} ${floats ? "floats" : "falls"}`, async (table) => {
    const [gm] = await stage(table, CLIFF, [`'A', 4, 1, 30, { ${data} }`]);
    const [, offers, place] = await after(table, gm, "walk('A', [[5, 1]])");
    same([offers, place[2], await gm.js("cards().length")], [[], floats ? 30 : 0, Number(!floats)]);
  });

for (const [name, [others, victim]] of Object.entries({
  "the living before a corpse": [
    ["'Dead', 5, 1, 0, { actor: { effects: [{ statuses: ['dead'] }] } }", "'B', 5, 1"],
    "B",
  ],
  "the living before one at 0": [
    ["'Down', 5, 1, 0, { actor: { system: { health: { value: 0 } } } }", "'B', 5, 1"],
    "B",
  ],
  "a corpse that lies alone": [["'Dead', 5, 1, 0, { actor: { effects: [{ statuses: ['dead'] }] } }"], "Dead"],
  "no loot pile": [[`'Loot', 5, 1, 0, { owner: null, ${pile("{ enabled: true }")} }`], undefined],
}))
  test(`a faller lands on ${name}`, async (table) => {
    const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30", ...others]);
    await after(table, gm, "await set('fallRules', 'harnmaster'); await walk('A', [[5, 1]]);");
    same(gm.card().part("header").text, `A falls 30 ft${victim ? ` onto ${victim}` : ""}`);
  });

const behavior = `${theBridge}.behaviors.contents[0]`;
for (const [change, [script, back]] of Object.entries({
  deleted: [`${theBridge}.delete()`, `scene().createEmbeddedDocuments('Region', [${BRIDGE}])`],
  moved: [deck(15), deck(5)],
  lowered: [deckAt(10), deckAt(30)],
  "switched off": [`${behavior}.update({ disabled: true })`, `${behavior}.update({ disabled: false })`],
})) {
  test(`a bridge that is ${change} gives one offer for the group, which goes if it comes back`, async (table) => {
    const [gm] = await stage(table, BRIDGE, ["'A', 6, 1, 30", "'B', 7, 1, 30", "'Under', 6, 2", "'Up', 7, 2, 60"]);
    await table.open("gm2");
    same(await after(table, gm, script), [[], ["ground"], [6, 1, 30]]);
    same(await gm.js("cards().map(offerSize)"), [2]);
    same(await after(table, gm, back), [[], [], [6, 1, 30]]);
    await after(table, gm, script);
    await gm.card().click("Fall");
    same(await gm.js("[formulas().length, offers(), at('A')[2], at('Up')[2]]"), [
      2,
      [],
      change === "lowered" ? 10 : 0,
      60,
    ]);
  });
}

test("a pit that is switched on is an offer, and one who is left over it is not offered again", async (table) => {
  const [gm, player] = await stage(table, "ground(box(5, 0, 4, 4), 0, {}, { name: 'Bridge' })", ["'A', 6, 1"]);
  same(await after(table, gm, deckAt(-20)), [[], ["ground"], [6, 1, 0]]);
  await gm.card().click("Dismiss");
  await after(table, gm, deckAt(-30));
  same(await after(table, player, "walk('A', [[7, 1]])"), [[], [], [7, 1, 0]]);
});

test("ground that sinks by a step is followed, and a flier is not asked about", async (table) => {
  const [gm] = await stage(table, BRIDGE, ["'A', 6, 1, 30", "'B', 7, 1, 30"]);
  same(await after(table, gm, FLY("B") + deckAt(25)), [[], [], [6, 1, 25]]);
  same(await gm.js("at('B')"), [7, 1, 30]);
});

test("a large token that shrinks off its ledge, or is held by a share that no longer counts, is offered", async (table) => {
  const large = "{ width: 2, height: 2 }";
  const [gm] = await stage(table, "ground(box(5, 0, 5, 20), 30)", [
    `'A', 4, 1, 30, ${large}`,
    `'B', 4, 5, 30, ${large}`,
  ]);
  same(await after(table, gm, "token('A').update({ width: 1, height: 1 })"), [[], ["ground"], [4, 1, 30]]);
  await after(table, gm, "set('support', 'most')");
  same(await gm.js("cards().map(offerSize)"), [2]);
});

test("a flier whose token is given an actor that cannot fly falls", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30", "'Druid', 9, 9"]);
  await after(table, gm, FLY("A") + "await walk('A', [[7, 1]]);");
  same(await after(table, gm, "token('A').update({ actorId: token('Druid').actorId })"), [["3d6"], [], [7, 1, 0]]);
});

test("taking Supported off in mid-air is an offer", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
  await after(table, gm, "await markSupported('A'); await walk('A', [[7, 1]]);");
  await gm.hud("A").click("Supported: never falls by itself");
  same(await gm.js("offers()"), ["support"]);
});

for (const [how, cling] of Object.entries({
  climbed: (_table, player) => player.js("await walk('A', [[5, 1]], { action: 'climb' });"),
  async "grabbed an edge"(table, player) {
    const rules = "await set('fallRules', 'pf2e'); await set('askSeconds', 20);";
    await after(table, table.tabs[0], `${rules} await addTraits('A', { pf2e: { reflex: 50 } });`);
    await after(table, player, "walk('A', [[5, 1]])");
    player.dialog.all("[type=radio]").at(-1).checked = true;
    await player.submit("Confirm");
  },
})) {
  for (const [what, [script, offers]] of Object.entries({
    "walks on air": ["walk('A', [[15, 1]])", ["letGo"]],
    "is knocked out": ["token('A').actor.toggleStatusEffect('unconscious')", ["letGo"]],
    "climbs on": ["walk('A', [[5, 2, 20]], { action: 'climb' })", []],
    "steps back up": ["walk('A', [[4, 1]])", []],
  }))
    test(`one who has ${how} and then ${what}`, async (table) => {
      const [gm, player] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
      await cling(table, player);
      same(await after(table, gm, "null"), [[], [], [5, 1, 30]]);
      same((await after(table, player, script))[1], offers);
    });
}

for (const [passengers, lag] of [
  [7, 80],
  [1, 300],
])
  versions({ lag })(`a deck that follows ${passengers} passengers at a lag of ${lag} ms hurts none`, async (table) => {
    const names = Array.from({ length: passengers }, (_, n) => `P${n}`);
    const [gm] = await stage(
      table,
      BRIDGE,
      names.map((name) => `'${name}', 6, 1, 30`),
    );
    const moves = names.map((name) => `await token('${name}').update({ x: 1600 });`).join("");
    same(await after(table, gm, moves + deck(15), "P0"), [[], [], [16, 1, 30]]);
  });

test("a script that moves a token into the air and then marks it supported does not drop it", async (table) => {
  const [gm] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
  same(await after(table, gm, passenger(7) + "await markSupported('A');"), [[], [], [7, 1, 30]]);
});

test("a step from a cliff onto a mount that seats whoever enters is no fall", async (table) => {
  const carpet = "'Carpet', 5, 1, 30, { flags: { Rideable: { MountonEnterFlag: true } } }";
  const [gm, player] = await stage(table, CLIFF, ["'A', 4, 1, 30", carpet]);
  same(await after(table, player, "walk('A', [[5, 1]])"), [[], ["unsure"], [5, 1, 30]]);
  same(await after(table, gm, ride("A", "token('Carpet')")), [[], [], [5, 1, 30]]);
});

test("a ship does not fall off the deck that is attached to it", async (table) => {
  const [gm, player] = await stage(table, BRIDGE, ["'A', 6, 1, 30"]);
  const byCore = `${theBridge}.update({ attachment: { token: token('A').id } })`;
  const byModule = `token('A').setFlag('token-attacher', 'attached', { Region: [${theBridge}.id] })`;
  await after(table, gm, table.options.core > 13 ? byCore : byModule);
  same(await after(table, player, "walk('A', [[16, 1]])"), [[], [], [16, 1, 30]]);
});

for (const [what, [regions, start, script, height]] of Object.entries({
  "a bridge that is raised": [BRIDGE, 30, deckAt(60), 60],
  "a ledge that is raised": ["ground(box(5, 0, 4, 4), 30, {}, { name: 'Bridge' })", 30, deckAt(60), 60],
  "a pit that is deleted": ["ground(box(5, 0, 4, 4), -20, {}, { name: 'Bridge' })", -20, `${theBridge}.delete()`, 0],
}))
  test(`a token comes up with ${what}`, async (table) => {
    const [gm] = await stage(table, regions, [`'A', 6, 1, ${start}`]);
    same(await after(table, gm, script), [[], [], [6, 1, height]]);
  });

test("a token that is set to climb is still offered when its bridge goes, and falls from wherever it then is", async (table) => {
  const [gm] = await stage(table, BRIDGE, ["'A', 6, 1, 30, { movementAction: 'climb' }"]);
  same(await after(table, gm, `${theBridge}.delete()`), [[], ["ground"], [6, 1, 30]]);
  await after(table, gm, "token('A').move({ elevation: 25, action: 'walk' }, { method: 'keyboard' })");
  await gm.card().click("Fall");
  same(await gm.js("[formulas(), at('A')]"), [["2d6"], [6, 1, 0]]);
});

test("a fall that waited lands on the ground as it then is", async (table) => {
  const deckBelow = "ground(box(5, 0, 4, 4), 10, { overhead: true }, { name: 'Bridge' })";
  const [gm, player] = await stage(table, `${CLIFF}, ${deckBelow}`, ["'A', 4, 1, 30"]);
  await stopBridge(table, gm);
  await after(table, player, "walk('A', [[5, 1]])");
  await after(table, gm, `${theBridge}.delete()`);
  await startBridge(table, gm);
  same(await gm.js("[formulas(), offers(), at('A')]"), [["3d6"], [], [5, 1, 0]]);
});

test("Undo onto a ledge that has since been deleted is an offer", async (table) => {
  const [gm, player] = await stage(table, CLIFF, ["'A', 4, 1, 30"]);
  await after(table, player, "walk('A', [[5, 1]])");
  await after(table, gm, "scene().regions.contents[0].delete()");
  same((await after(table, gm, "api().undo(cards()[0])")).slice(1), [["ground"], [4, 1, 30]]);
});

test("a long fall ends on the ground as it has since been edited", async (table) => {
  const [gm] = await stage(table, "ground(box(5, 0, 4, 4), -2000, {}, { name: 'Bridge' })", ["'A', 4, 1"]);
  await after(table, gm, "await set('fallRules', 'harnmaster'); await fight('A'); await walk('A', [[5, 1]]);");
  await after(table, gm, deckAt(-3000));
  same((await after(table, gm, "api().advance(token('A'), { skip: true })")).slice(1), [[], [5, 1, -3000]]);
});
