// What is particular to Cyberpunk RED, Call of Cthulhu, WFRP, Lancer, GURPS, Draw Steel, Daggerheart and The Dark Eye.

import { contains, lacks, same } from "./checks.mjs";
import { tableTest } from "./table/index.mjs";

const SYSTEM = "token('A').actor.system";
const spacesIn = (system) => ({ distance: 1, units: system === "lancer" ? "" : "sq" });

async function start(table, actor, { grid = {}, height = 6 } = {}) {
  const gm = await table.open("gm");
  await gm.js(
    `await makeScene([ground(box(0, 0, 5, 20), value.height)], { grid: { size: 100, distance: 5, units: 'ft', ...value.grid } });
    await addToken('A', 4, 1, value.height, { actor: value.actor, owner: null });
    watchEvents();`,
    { actor, grid, height },
  );
  return gm;
}

/** Deals a set amount, with no dice, and gives the card's text. */
async function deal(table, gm, amount, tokens = "[token('A')]") {
  await gm.js(`await api().fall({ tokens: ${tokens}, rules: 'pf2e', distance: '${amount * 2} ft' }); await idle();`);
  await table.settle();
  return gm.card().text;
}

const undo = (gm) => gm.js("await api().undo(cards()[0]); await idle();");

const armour = (sp, ablation, equipped = "equipped") => ({
  type: "armor",
  system: { equipped, isBodyLocation: true, bodyLocation: { sp, ablation } },
});

for (const [system, actor, traits] of [
  [
    "cyberpunk-red-core",
    {
      items: [
        armour(11, 2),
        armour(7, 0),
        armour(18, 0, "carried"),
        { name: "Athletics", type: "skill", system: { level: 4, stat: "dex" } },
      ],
    },
    { body_armour: 9, athletics: 10 },
  ],
  [
    "coc7",
    {
      items: [
        {
          name: "Sauter",
          type: "skill",
          flags: { CoC7: { cocidFlag: { id: "i.skill.jump" } } },
          system: { value: 45 },
        },
      ],
    },
    { jump: 45 },
  ],
  [
    "wfrp4e",
    { items: [{ name: "Athletics", type: "skill", system: { total: { value: 42 } } }] },
    { toughness_bonus: 3, athletics: 42 },
  ],
  [
    "gurps",
    {
      system: {
        HP: { value: 3, max: 12 },
        hitlocations: { a: { penalty: "-7", dr: "9" }, b: { penalty: "0", dr: "4", split: { cr: 2 } } },
        skills: { a: { name: "Athletic", collapsed: { a: { name: "Acrobatics", level: 13 } } } },
      },
    },
    { hp: 12, dr: 2, dx: 10, acrobatics: 13 },
  ],
  [
    "draw-steel",
    {
      type: "hero",
      system: { characteristics: { agility: { value: 2 }, might: { value: -1 } }, combat: { stability: 1 } },
    },
    { agility: 2, might: -1, stability: 1, size: 1 },
  ],
  ["daggerheart", {}, { major_threshold: 7, severe_threshold: 14 }],
]) {
  tableTest(`the rules get the sheet's traits (${system})`, { system }, async (table) => {
    const gm = await start(table, actor);
    await gm.js("void api().fall({ token: token('A'), distance: 60 });");
    await gm.until("events.length");
    same(await gm.js("events[0].subject.traits"), traits);
  });
}

const moving = (type, value) => ({ type: "creature", system: { special: { movement: [{ type, value }] } } });
const gurpsMode = (mode) => ({ system: { move: { "00001": { mode: `GURPS.moveMode${mode}`, basic: 10 } } } });
const terrain = (category) => ({ type: "object", system: { object: { category } } });

for (const [label, [system, actor, height]] of Object.entries({
  "a creature whose Move is flight": ["coc7", { type: "creature", system: { attribs: { mov: { type: "fly" } } } }, 30],
  "a creature that also flies": ["coc7", moving("fly", 16), 30],
  "a creature that also swims": ["coc7", moving("swim", 10), 0],
  "one with an Air move": ["gurps", gurpsMode("Air"), 30],
  "one with a Water move": ["gurps", gurpsMode("Water"), 0],
  loot: ["gurps@1", { type: "gcsLoot" }, 30],
  "one with an air speed": ["dsa5@later", { system: { status: { speed: { air: 12 } } } }, 30],
  "a group": ["dsa5@later", { type: "group" }, 30],
  "a dropped item": ["dsa5", { type: "npc", system: { merchant: { merchantType: "loot" } } }, 30],
  "a merchant": ["dsa5", { type: "npc", system: { merchant: { merchantType: "merchant" } } }, 0],
  "a hazard": ["draw-steel", terrain("hazard"), 30],
  "a siege engine": ["draw-steel", terrain("siegeEngine"), 0],
}))
  tableTest(`${label} ${height ? "stays up" : "falls"} past an edge (${system})`, { system }, async (table) => {
    const gm = await start(table, actor, { height: 30 });
    await gm.js("await set('askSeconds', 0); await walk('A', [[5, 1]]); await idle();");
    await table.settle();
    same(await gm.js("at('A')"), [5, 1, height]);
  });

tableTest("Cyberpunk RED's Undo gives back only what was lost", { system: "cyberpunk-red-core" }, async (table) => {
  const gm = await start(table, { system: { derivedStats: { hp: { value: 10 } } } });
  await deal(table, gm, 25);
  await undo(gm);
  same(await gm.js(`${SYSTEM}.derivedStats.hp.value`), 10);
});

tableTest("our icons outlast Lancer's new lists of statuses", { system: "lancer", core: 13 }, async (table) => {
  const gm = await table.open("gm");
  const count = "CONFIG.statusEffects.filter(({ id }) => id === 'hardLandingFalling').length";
  same(await gm.js(`[${count}, (rebuildStatuses(), ${count})]`), [1, 1]);
});

for (const [hp, amount, isPulp, due] of [
  [12, 5, false, []],
  [12, 6, false, ["Major Wound"]],
  [5, 5, false, ["Unconscious"]],
  [6, 6, false, ["Major Wound", "Unconscious", "Dying"]],
  [12, 12, false, ["Dead"]],
  [12, 6, true, ["CON roll"]],
  [6, 6, true, ["Dying"]],
]) {
  tableTest(`CoC7 names the conditions due (${amount} of ${hp}, pulp ${isPulp})`, { system: "coc7" }, async (table) => {
    const gm = await start(table, { system: { attribs: { hp: { value: hp } } } });
    await gm.js(`await game.settings.set('CoC7', 'pulpRuleIgnoreMajorWounds', ${isPulp});`);
    const text = await deal(table, gm, amount);
    same(
      ["Major Wound", "Unconscious", "Dying", "Dead", "CON roll"].filter((word) => text.includes(word)),
      due,
    );
    await undo(gm);
    await table.settle();
    for (const word of due) lacks(gm.card().text, word);
  });
}

for (const [statuses, left] of [
  [[], 7],
  [["exposed"], 5],
  [["exposed", "shredded"], 0],
]) {
  tableTest(`Lancer counts resistance and no armour (${statuses})`, { system: "lancer", core: 13 }, async (table) => {
    const effects = statuses.map((id) => ({ statuses: [id] }));
    const gm = await start(table, { type: "mech", effects, system: { armor: 2, resistances: { kinetic: true } } });
    const text = await deal(table, gm, 5);
    same([await gm.js(`${SYSTEM}.hp.value`), text.includes("structure damage")], [left, left === 0]);
  });
}

const reducing = (damageReduction) => ({ type: "adversary", system: { rules: { damageReduction } } });

for (const [label, [actor, amount, marked]] of Object.entries({
  "under major": [{}, 6, [1, 0]],
  major: [{}, 7, [2, 0]],
  severe: [{}, 14, [3, 0]],
  resistant: [{ system: { resistance: { physical: { resistance: true } } } }, 14, [2, 0]],
  immune: [{ system: { resistance: { physical: { immunity: true } } } }, 14, [0, 0]],
  "less severe": [reducing({ reduceSeverity: { physical: 1 } }), 14, [2, 0]],
  "a character's less severe": [{ ...reducing({ reduceSeverity: { physical: 1 } }), type: "character" }, 14, [2, 0]],
  "immune to minor": [reducing({ thresholdImmunities: { minor: true } }), 6, [0, 0]],
  companion: [{ type: "companion" }, 14, [0, 1]],
})) {
  tableTest(`Daggerheart turns damage into marks (${label})`, { system: "daggerheart" }, async (table) => {
    const gm = await start(table, actor);
    await deal(table, gm, amount);
    same(await gm.js(`['hitPoints', 'stress'].map((name) => ${SYSTEM}.resources[name]?.value ?? 0)`), marked);
  });
}

for (const [label, [actor, amount, left]] of Object.entries({
  "a hero goes below 0": [{ type: "hero" }, 40, -10],
  "a monster does not": [{ type: "npc" }, 40, 0],
  "weakness and immunity": [
    { type: "npc", system: { damage: { weaknesses: { all: 1 }, immunities: { all: 3, fire: 9 } } } },
    10,
    12,
  ],
  "a minion with no squad": [{ type: "npc", system: { monster: { organization: "minion" } } }, 10, 10],
})) {
  tableTest(`Draw Steel Stamina (${label})`, { system: "draw-steel" }, async (table) => {
    const gm = await start(table, actor);
    await deal(table, gm, amount);
    same(await gm.js(`${SYSTEM}.stamina.value`), left);
  });
}

const STAMINA = `[combat().groups.contents[0].system.staminaValue, ${SYSTEM}.stamina.value]`;

async function startSquad(table) {
  const actor = { type: "npc", system: { monster: { organization: "minion" } } };
  const gm = await start(table, actor);
  await gm.js(
    `await addToken('B', 4, 3, 6, { actor: value, owner: null });
    const group = 'squad00000000000';
    const combatants = ['A', 'B'].map((name) => ({ tokenId: token(name).id, group }));
    await Combat.create({ scene: scene().id, combatants, groups: [{ _id: group, system: { staminaValue: 40 } }] });`,
    actor,
  );
  return gm;
}

tableTest(
  "minions that fall together each hurt their squad, and Undo heals it",
  { system: "draw-steel", lag: 20 },
  async (table) => {
    const gm = await startSquad(table);
    contains(await deal(table, gm, 6, "[token('A'), token('B')]"), "squad's Stamina");
    same(await gm.js(STAMINA), [28, 20]);
    await undo(gm);
    same(await gm.js(STAMINA), [40, 20]);
  },
);

tableTest("a squad is hurt once if the minion's marker was never written", { system: "draw-steel" }, async (table) => {
  const gm = await startSquad(table);
  await gm.js("watchPlan();");
  await deal(table, gm, 6);
  await gm.js("await token('A').actor.update({ 'flags.hard-landing.marker-0': '' }); await restorePlan();");
  await gm.reload();
  await gm.until("openEntries().length === 0");
  same(await gm.js(STAMINA), [34, 20]);
});

tableTest(
  "a change after the fight does not hurt the minion in its squad's place",
  { system: "draw-steel" },
  async (table) => {
    const gm = await startSquad(table);
    await deal(table, gm, 6);
    await gm.js("await combat().delete();");
    await gm.card().click("Change…");
    gm.dialog.fill("Height", "30 ft");
    await gm.submit("Apply the difference");
    contains(gm.card().text, "The squad is gone");
    same(await gm.js(`${SYSTEM}.stamina.value`), 20);
  },
);

const AUTOMATIONS = "game.modules.set('lancer-automations', { active: true });";

for (const [system, type, setUp, drop, isTheirs] of [
  ["draw-steel@falling", "hero", "", "move({ action: 'forced', elevation: 0 })", true],
  ["draw-steel", "hero", "", "move({ action: 'forced', elevation: 0 })", false],
  ["lancer", "mech", AUTOMATIONS, "update({ elevation: 0 })", true],
  ["lancer", "mech", "", "update({ elevation: 0 })", false],
]) {
  tableTest(`a waiting fall gives way to the system's own drop (${system}, ${isTheirs})`, { system }, async (table) => {
    const gm = await start(table, { type }, { grid: spacesIn(system) });
    await gm.js(`${setUp} await set('confirm', true); await walk('A', [[5, 1]]); await idle();`);
    await table.settle();
    contains(gm.card().buttons, "Apply");
    await gm.js(`await token('A').${drop}; await idle();`);
    await table.settle();
    same(gm.card().buttons.includes("Apply"), !isTheirs);
  });
}

tableTest(
  "a flier that Lancer Automations drops is not hurt by us too",
  { system: "lancer", lag: 50 },
  async (table) => {
    const gm = await start(table, { type: "mech", effects: [{ statuses: ["flying"] }] }, { grid: spacesIn("lancer") });
    await gm.js(`${AUTOMATIONS} await walk('A', [[9, 1]]); await idle();`);
    same(await gm.js("at('A')"), [9, 1, 6]);
    await gm.js(`
    await token('A').actor.toggleStatusEffect('flying');
    await idle();
    await token('A').update({ elevation: 0 });
    await idle();
  `);
    same(await gm.js(`[${SYSTEM}.hp.value, offers()]`), [10, []]);
  },
);

tableTest(
  "Draw Steel's card counts squares, and other rules still get feet",
  { system: "draw-steel" },
  async (table) => {
    const gm = await start(table, { type: "hero" }, { grid: spacesIn("draw-steel") });
    await gm.js("await walk('A', [[5, 1]]); await idle();");
    await table.settle();
    contains(gm.card().text, "6 sq");
    same(await gm.js(`[at('A'), ${SYSTEM}.stamina.value]`), [[5, 1, 0], 8]);
    await gm.js("await api().fall({ token: token('A'), rules: 'pf2e', distance: 2 }); await idle();");
    same(await gm.js(`${SYSTEM}.stamina.value`), 3);
  },
);

tableTest("a push may be typed in spaces", { system: "draw-steel" }, async (table) => {
  const gm = await start(table, { type: "hero" }, { grid: spacesIn("draw-steel") });
  await gm.js("await api().push({ tokens: [token('A')], from: { x: 950, y: 150 }, distance: '2 sq' });");
  contains(gm.card().text, "pushed 2 sq");
});

tableTest("a GM gives an unknown game its falls from the settings alone", async (table) => {
  const gm = await table.open("gm");
  await gm.openMenu("Rules and options");
  gm.dialog.fill("Falls", "Your own numbers");
  gm.dialog.part("details[open]", "Your own numbers").fill("Damage for each step", "2d4").fill("Height of a step", 15);
  await gm.submit("Save");
  await gm.js("await walk('Goblin', [[5, 6]]); await idle();");
  same(await gm.js("formulas()"), ["4d4"]);
});
