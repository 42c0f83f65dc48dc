// Who has Feather Fall or Gentle Landing ready, and what else the adapters read for leaps and edges.

import { same } from "./checks.mjs";
import { tableTest } from "./table/index.mjs";
import { patch } from "./table/modules.mjs";

patch("scripts/systems/index.mjs", "export const adapter =", "export const adapter = globalThis.adapter =");

/** Each sheet's traits, by the name of its case. */
async function traitsOf(table, rules, sheets) {
  const gm = await table.open("gm");
  return gm.js(`
    const found = {};
    for (const [name, data] of Object.entries(${JSON.stringify(sheets)}))
      found[name] = adapter().read(await Actor.create({ name, type: 'character', ...data })).traits.${rules};
    return found;
  `);
}

const having = (found, test) => Object.keys(found).filter((name) => test(found[name]));

const featherFall = (system, more) => ({ name: "Feather Fall", type: "spell", system, ...more });
const caster = (spell, { spells = { spell1: { value: 1 } }, items = [], ...more } = {}) => ({
  system: { spells },
  items: [featherFall(spell), ...items],
  ...more,
});
const PREPARED = { method: "spell", prepared: 1 };
const NO_SLOTS = { spells: { spell1: { value: 0 }, pact: { value: 0 } } };
const suffering = (status) => caster(PREPARED, { effects: [{ name: status, statuses: [status] }] });
const ofClass = (preparation, source = { sourceItem: "class:bard" }) =>
  caster(
    { method: "spell", prepared: 0, ...source },
    { items: [{ name: "Bard", type: "class", system: { spellcasting: { preparation } } }] },
  );
const spending = (type, more) => ({ cast: { consumption: { targets: [{ type, value: "1" }] }, ...more } });
const withStaff = (system) => ({
  system: { spells: { spell1: { value: 1 } } },
  items: [
    { _id: "staff00000000000", name: "Staff", type: "weapon", system },
    featherFall({ method: "spell" }, { flags: { dnd5e: { cachedFor: ".Item.staff00000000000.Activity.cast" } } }),
  ],
});
const perDay = (spent) => ({ max: 3, spent });

const READY_5E = {
  prepared: caster(PREPARED),
  "always prepared": caster({ method: "spell", prepared: 2 }),
  "only a higher slot": caster(PREPARED, { spells: { spell1: { value: 0 }, spell3: { value: 1 } } }),
  "only a pact slot": caster(PREPARED, { spells: { pact: { value: 1 } } }),
  "known by a class that prepares none": ofClass({}),
  "known by such a class, before 5.3": ofClass({}, { sourceClass: "bard" }),
  "prepared, in 5.0": caster({ preparation: { mode: "prepared", prepared: true } }),
  "always prepared, in 5.0": caster({ preparation: { mode: "always", prepared: false } }),
  "at will": caster({ method: "atwill" }, NO_SLOTS),
  "innate with a use": caster({ method: "innate", uses: perDay(2) }, NO_SLOTS),
  "a free use and no slot": caster({ ...PREPARED, uses: perDay(0) }, NO_SLOTS),
  "its activity has a use": caster({ method: "innate", activities: spending("activityUses", { uses: perDay(2) }) }),
  "a staff with a charge": withStaff({ uses: perDay(2), activities: spending("itemUses") }),
  "surprised under the 2024 rules": suffering("surprised"),
  prone: suffering("prone"),
};
const UNREADY_5E = {
  unprepared: caster({ method: "spell", prepared: 0 }),
  "unprepared by a class that prepares": ofClass({ formula: "4" }),
  "unprepared, in 5.0": caster({ preparation: { mode: "prepared", prepared: false } }),
  "no slot": caster(PREPARED, NO_SLOTS),
  "no slot, in 5.0": caster({ preparation: { mode: "prepared", prepared: true } }, NO_SLOTS),
  "only as a ritual": caster({ method: "ritual", prepared: 1 }),
  "innate and spent": caster({ method: "innate", uses: perDay(3) }),
  "its activity is spent": caster({ method: "innate", activities: spending("activityUses", { uses: perDay(3) }) }),
  "an empty staff": withStaff({ uses: perDay(3), activities: spending("itemUses") }),
  "a staff not attuned": withStaff({ activities: { cast: { visibility: { requireAttunement: true } } } }),
  "a staff that no longer casts it": withStaff({}),
  "loot of that name": { items: [featherFall({}, { type: "loot" })] },
  "no hit points": { ...caster({ method: "atwill" }), system: { attributes: { hp: { value: 0 } } } },
  "a group": { type: "group", items: [featherFall(PREPARED)] },
  ...Object.fromEntries(["dead", "incapacitated", "unconscious", "stunned"].map((id) => [id, suffering(id)])),
};

tableTest("dnd5e: Feather Fall counts only while it could be cast", { system: "dnd5e@5", core: 13 }, async (table) => {
  const found = await traitsOf(table, "dnd5e", { ...READY_5E, ...UNREADY_5E });
  same(
    having(found, (traits) => traits.feather_fall === "spell"),
    Object.keys(READY_5E),
  );
});

tableTest("dnd5e: surprise costs the reaction in 2014", { system: "dnd5e@5", core: 13 }, async (table) => {
  const gm = await table.open("gm");
  const spell = await gm.js(`
    await game.settings.set('dnd5e', 'rulesVersion', 'legacy');
    const read = async (data) => adapter().read(await Actor.create({ name: 'A', ...data })).traits.dnd5e.feather_fall ?? 'none';
    return [await read(${JSON.stringify(suffering("prone"))}), await read(${JSON.stringify(suffering("surprised"))})];
  `);
  same(spell, ["spell", "none"]);
});

tableTest("dnd5e: the Strength score and Dexterity save are read", { system: "dnd5e@5", core: 13 }, async (table) => {
  const abilities = { str: { value: 17 }, dex: { save: { value: 5 } } };
  const { A } = await traitsOf(table, "dnd5e", { A: { system: { abilities } } });
  same([A.strength, A.dex_save], [17, 5]);
});

tableTest("dnd5e: Levitate holds a creature up only while it lasts", { system: "dnd5e@5", core: 14 }, async (table) => {
  const gm = await table.open("gm");
  const hovers = await gm.js(`
    const hovers = async (state) =>
      adapter().wings(await Actor.create({ name: 'A', effects: [{ name: 'Levitating', statuses: [], ...state }] })).hovers;
    return [await hovers({}), await hovers({ disabled: true }), await hovers({ duration: { expired: true } })];
  `);
  same(hovers, [true, false, false]);
});

const ENTRY = "entry00000000000";
const SPELL = "spell00000000000";
const casting = (prepared, slots, location = {}, ...conditions) => ({
  items: [
    { _id: ENTRY, name: "Spells", type: "spellcastingEntry", system: { prepared, slots } },
    {
      _id: SPELL,
      name: "Spell",
      type: "spell",
      system: { slug: "gentle-landing", location: { value: ENTRY, ...location } },
    },
    ...conditions.map((slug) => ({ name: slug, type: "condition", system: { slug } })),
  ],
});
const inSlot = (id, expended) => casting({ value: "prepared" }, { slot2: { prepared: [{ id, expended }] } });
const innate = (value, ...conditions) => casting({ value: "innate" }, {}, { uses: { value, max: 1 } }, ...conditions);
const focus = (value) => ({ ...casting({ value: "focus" }, {}), system: { resources: { focus: { value } } } });
const SPONTANEOUS = { value: "spontaneous" };
const FLEXIBLE = { value: "prepared", flexible: true };
const ONLY_RANK_2 = { slot0: { value: 5 }, slot1: { value: 0 }, slot2: { value: 1 } };

const READY_PF2E = {
  prepared: inSlot(SPELL, false),
  "in the repertoire": casting(SPONTANEOUS, { slot1: { value: 1 } }),
  "learnt at a higher rank": casting(SPONTANEOUS, ONLY_RANK_2, { heightenedLevel: 2 }),
  signature: casting(SPONTANEOUS, ONLY_RANK_2, { signature: true }),
  "in the collection": casting(FLEXIBLE, ONLY_RANK_2, { signature: true }),
  innate: innate(1),
  focus: focus(1),
  prone: innate(1, "prone"),
};
const UNREADY_PF2E = {
  expended: inSlot(SPELL, true),
  "only in the spellbook": inSlot("other00000000000", false),
  "no slot of its rank": casting(SPONTANEOUS, ONLY_RANK_2),
  "only cantrips left": casting(SPONTANEOUS, { slot0: { value: 5 } }, { signature: true }),
  "outside the collection": casting(FLEXIBLE, { slot1: { value: 1 } }),
  "innate and spent": innate(0),
  "no Focus Point": focus(0),
  "in no entry": casting(SPONTANEOUS, { slot1: { value: 1 } }, { value: null }),
  "an entry with no slots": casting({ value: "prepared" }, null),
  loot: { type: "loot", items: [{ name: "Spell", type: "spell", system: { slug: "feather-fall" } }] },
  ...Object.fromEntries(["unconscious", "stunned", "petrified", "confused"].map((slug) => [slug, innate(1, slug)])),
};

tableTest("pf2e: Gentle Landing counts only while it could be cast", { system: "pf2e", core: 14 }, async (table) => {
  const found = await traitsOf(table, "pf2e", { ...READY_PF2E, ...UNREADY_PF2E });
  same(
    having(found, (traits) => traits.knows_gentle_landing),
    Object.keys(READY_PF2E),
  );
});

tableTest(
  "pf2e: land Speed and Reflex are read, from older sheets too",
  { system: "pf2e", core: 14 },
  async (table) => {
    const { now, older } = await traitsOf(table, "pf2e", {
      now: { system: { movement: { speeds: { land: { value: 35 } } }, saves: { reflex: { mod: 9 } } } },
      older: { system: { movement: null, attributes: { speed: { total: 20 } } } },
    });
    same([now.speed, now.reflex, older.speed], [35, 9, 20]);
  },
);
