// The sheet writer and the migration of actors, called directly, as two leaders in one tab.

import assert from "node:assert/strict";
import { same } from "./checks.mjs";
import { gmWith } from "./delays.mjs";
import { tableTest } from "./table/index.mjs";
import { patch } from "./table/modules.mjs";

patch(
  "scripts/engine/sheet-writer.mjs",
  "export class SheetWriter {",
  "globalThis.newWriter = (...args) => new SheetWriter(...args); export class SheetWriter {",
);
for (const [file, name] of [
  ["migrate/actors.mjs", "actorMigration"],
  ["systems/sheet-history.mjs", "uncertainRefund"],
])
  patch(`scripts/${file}`, `export function ${name}`, `globalThis.${name} = ${name}; export function ${name}`);

const SET_UP = `await makeScene();
  await addToken('A', 5, 5, 0, { actor: { system: { health: { value: 50, max: 50 } } } });
  globalThis.actor = token('A').actor;
  globalThis.late = [];
  globalThis.leader = (id) => {
    const lead = { id, since: Infinity, persist: (work) => work(), guard() { if (lead.isOver) throw new Error('deposed'); } };
    const writer = newWriter(lead, (status) => late.push(status));
    Hooks.on('updateActor', (updated) => lead.isOver || writer.noticeUpdate(updated));
    return Object.assign(writer, { lead });
  };
  globalThis.order = (key, revision, amount) => ({
    scene: scene().id, token: token('A').id, actor: actor.uuid, key, revision, isSecret: false, wounds: [],
    harm: amount ? [{ amount, damage_type: 'blunt' }] : [],
    statuses: amount ? [{ status: 'prone', active: true }] : [],
  });`;

tableTest("writes are made in the order of their calls, and a receipt is short", async (table) => {
  const gm = await gmWith(table, SET_UP);
  const [{ receipt }] = await gm.js(`const writer = leader('one');
    return Promise.all([order('a', 1, 20), order('a', 1, 20), order('a', 2, 5)].map((each) => writer.write(each)));`);
  same(await gm.js("[hp('A'), statuses('A')]"), [45, ["prone"]]);
  same(receipt.amount, 20);
  assert.ok(JSON.stringify(receipt).length < 250);
});

tableTest("a status write that outlasts its leader is reported, and the next leader puts it right", async (table) => {
  const gm = await gmWith(table, SET_UP);
  await gm.js(`const old = leader('old');
    globalThis.next = leader('next');
    const toggle = actor.toggleStatusEffect.bind(actor);
    actor.toggleStatusEffect = async (...args) => {
      actor.toggleStatusEffect = toggle;
      old.lead.isOver = true;
      await next.write(order('a', 2, 0));
      await toggle(...args);
    };
    await old.write(order('a', 1, 20));`);
  same(await gm.js("[hp('A'), statuses('A'), late.map(({ key, status }) => [key, status])]"), [
    50,
    ["prone"],
    [["a", "prone"]],
  ]);
  await gm.js("await next.putStatusRight(late[0]);");
  same(await gm.js("statuses('A')"), []);
});

tableTest("a late write over another hit's slot is taken back, and its hit is then dealt once", async (table) => {
  const gm = await gmWith(table, SET_UP);
  await gm.js(`const old = leader('old');
    const next = leader('next');
    const update = actor.update.bind(actor);
    actor.update = async (changes) => {
      actor.update = update;
      old.lead.isOver = true;
      await next.write(order('b', 1, 5));
      await update(changes);
    };
    await old.write(order('a', 1, 20)).catch(() => {});
    await next.write(order('a', 1, 20));
    await next.write(order('b', 1, 5));`);
  same(await gm.js("hp('A')"), 25);
});

const OLD_MARKER = { key: "a", revision: 1, rolled: 20, amount: 20, lost: { "system.health.value": 20 } };
const OLD_FLAGS = {
  1: {
    markers: { version: 1, markers: [{ ...OLD_MARKER, red: { Torso: 2 }, redTotals: { Torso: 3 } }] },
    red: { version: 1, areas: { Torso: 3 } },
  },
  2: {
    markers: {
      version: 2,
      markers: [{ ...OLD_MARKER, left: { "system.health.value": 30 }, counted: { red: { Torso: 2 } } }],
    },
    red: { version: 1, areas: { Torso: 9 } },
    counters: { version: 2, counters: { red: { label: "Red", areas: { Torso: 3 } } } },
  },
};

for (const [format, flags] of Object.entries(OLD_FLAGS)) {
  tableTest(`an actor of format ${format} is migrated once, and its Undo asks only after healing`, async (table) => {
    const gm = await gmWith(table, SET_UP);
    const texts = Object.fromEntries(Object.entries(flags).map(([flag, value]) => [flag, JSON.stringify(value)]));
    await gm.js(
      `await scene().createEmbeddedDocuments('Token', [{ name: 'Copy', actorId: actor.id, actorLink: false }]);
      await idle();
      await actor.update({ 'system.health.value': 30, flags: { 'hard-landing': value } });`,
      texts,
    );
    const isDue = (name) => gm.js(`!!actorMigration(token('${name}').actor, () => undefined)`);
    same([await isDue("A"), await isDue("Copy")], [true, false]);
    await gm.js("await actor.update(actorMigration(actor, () => undefined));");
    same([await isDue("A"), await isDue("Copy")], [false, false]);

    same(await gm.js("uncertainRefund(actor, 'a') ?? null"), null);
    await gm.js("await actor.update({ 'system.health.value': 38 });");
    same(await gm.js("uncertainRefund(actor, 'a')"), 12);
    await gm.js("await set('hpPath', ''); await leader('one').write(order('a', 2, 0));");
    same(await gm.js("[hp('A'), JSON.parse(actor.flags['hard-landing'].counters).counters.red.areas]"), [
      50,
      { Torso: 1 },
    ]);
  });
}
