// The stand-in and the headless table themselves.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable, tableTest, withTable } from "./table/index.mjs";

const same = assert.deepEqual;

async function fight(table) {
  const gm = await table.open("gm");
  const second = await table.open("gm2");
  const player = await table.open("player");
  player.start("walk('Scout', [[5, 2]])");
  for (const tab of [gm, second]) tab.start("api().fall({ token: token('Knight'), distance: 30 })");
  await table.settle();
  return JSON.stringify([table.now, table.world]);
}

test("a seed decides the whole run", async () => {
  const play = (seed) => withTable({ seed, jitter: 30 }, fight);
  assert.equal(await play(1), await play(1));
  assert.notEqual(await play(1), await play(2));
});

test("a saved world opens again, and play goes on", async () => {
  const [, world] = JSON.parse(await withTable({}, fight));
  await withTable({ world }, async (table) => {
    const gm = await table.open("gm");
    await gm.js("await api().fall({ token: token('Horse'), distance: 10 });");
    same(gm.cards.length, world.messages.length + 1);
  });
});

test("errors in timers, hooks and the console are noted", async () => {
  const table = await openTable();
  const player = await table.open("player");
  await player.js(`
    setTimeout(() => game.nothing);
    Hooks.once('test', () => null.a);
    Hooks.callAll('test');
    console.warn(new TypeError('Caught'));
  `);
  await table.settle();
  table.close();
  same(table.errors.length, 3);
});

tableTest("lagging writes overlap, and messages keep their place among them", { lag: 80 }, async (table) => {
  const one = await table.open("player");
  const other = await table.open("player2");
  await other.js(`
    globalThis.heard = [];
    Hooks.on('createChatMessage', ({ content }) => heard.push(content));
    game.socket.on('test', (text) => heard.push(text));
  `);
  const took = await one.js(`
    const start = Date.now();
    const first = ChatMessage.create({ content: 'a' });
    game.socket.emit('test', 'b');
    await Promise.all([first, ChatMessage.create({ content: 'c' })]);
    return Date.now() - start;
  `);
  same([took, await other.js("heard")], [82, ["a", "b", "c"]]);
});

tableTest("server time counts from the launch, even in a tab whose own clock is wrong", async (table) => {
  await table.relaunch(86_400_000);
  const launch = table.now;
  const tab = await table.open("player", { clockOffset: 3_600_000 });
  await table.advance(20_000);
  same(await tab.js("[Date.now(), game.time.serverTime]"), [table.now + 3_600_000, table.now - launch - 1]);
});

tableTest("a stalled tab hears nothing, loses the bridge, and catches up", async (table) => {
  const gm = await table.open("gm");
  const second = await table.open("gm2");
  gm.stall();
  gm.start("ChatMessage.create({ content: 'late' })");
  await second.js("await ChatMessage.create({ content: 'early' });");
  await table.advance(11_000);
  same([gm.messages.length, second.messages.length, second.link], [0, 1, "connected"]);
  gm.resume();
  await table.settle();
  same(gm.link, "standby");
  same(await gm.js("game.messages.map(({ content }) => content)"), ["early", "late"]);
});

tableTest("a bridge refuses a wrong key, and lets a test rewrite events", async (table) => {
  const gm = await table.open("gm");
  await gm.js("await set('link', value);", `${table.bridge.link}-wrong`);
  await gm.linkIs("wrongKey");
  await gm.js("await set('link', value);", table.bridge.link);
  await gm.linkIs("connected");
  Object.assign(table.bridge, { delay: 5000, onEvent: (event) => ({ ...event, rules: "nothing" }) });
  const start = table.now;
  await assert.rejects(gm.js("api().fall({ token: token('Knight'), distance: 30 })"), /nothing/);
  assert.ok(table.now - start > 5000);
});

tableTest("many documents are made and deleted in one write, or not at all", async (table) => {
  const gm = await table.open("gm");
  table.writes = [];
  await gm.js(`
    const made = await ChatMessage.createDocuments(Array.from({ length: 10_000 }, (_, n) => ({ content: String(n) })));
    globalThis.ids = made.map(({ id }) => id);
    await ChatMessage.deleteDocuments(ids.slice(20));
  `);
  same(table.writes.length, 2);
  await assert.rejects(gm.js("ChatMessage.deleteDocuments(ids.slice(19, 21))"), /does not exist/);
  same(await gm.js("[game.messages.get(ids[19]).content, game.messages.has(ids[20])]"), ["19", false]);
  same(table.world.messages.length, 20);
});

tableTest("a flag that holds an object can be unset, whole or in part", async (table) => {
  const gm = await table.open("gm");
  const flags = await gm.js(`
    await scene().update({ 'flags.test': { a: { b: 1 }, c: { d: { e: 1 }, f: 2 } } });
    await scene().unsetFlag('test', 'a');
    await scene().unsetFlag('test', 'c.d');
    return scene().flags.test;
  `);
  same(flags, { c: { f: 2 } });
});

tableTest("a copy of a scene has a new id, and keeps those of its tokens", async (table) => {
  const gm = await table.open("gm");
  await gm.js("await Scene.create({ ...scene().toObject(), active: false });");
  const [original, copy] = table.world.scenes;
  assert.notEqual(copy._id, original._id);
  same(copy.tokens, original.tokens);
});

tableTest("the turn survives the deletion of a combatant, or passes on", async (table) => {
  const gm = await table.open("gm");
  const turns = await gm.js(`
    await fight('Scout', 'Knight', 'Goblin');
    await combat().nextTurn();
    const turns = [];
    Hooks.on('combatTurnChange', (_combat, _prior, { turn, tokenId }) => turns.push([turn, scene().tokens.get(tokenId).name]));
    for (let n = 0; n < 2; n++) await combat().turns[0].delete();
    return turns;
  `);
  same(turns, [
    [0, "Knight"],
    [0, "Goblin"],
  ]);
});

for (const [owner, kept] of [
  ["player", { token: true, actor: false }],
  [null, { token: false, actor: true }],
]) {
  tableTest(
    `wild shape keeps the hit points of ${owner ? "a linked" : "an unlinked"} token`,
    { system: "dnd5e@5" },
    async (table) => {
      const gm = await table.open("gm");
      const seen = await gm.js(
        `
      await makeScene();
      const druid = await addToken('Druid', 1, 1, 0, { owner: value, actor: { 'system.attributes.hp.value': 9 } });
      const { id, actorId } = druid;
      await druid.actor.transformInto(await Actor.create({ name: 'Bear', 'system.traits.size': 'lg' }), { size: 2 });
      const look = ({ name, width, actor: { system } }) => [name, width, system.traits.size, system.attributes.hp.value];
      const [shaped, actor] = [look(druid), druid.actorId === actorId];
      await druid.actor.applyDamage(4);
      await druid.actor.revertOriginalForm();
      return [shaped, scene().tokens.map(look), { token: token('Druid').id === id, actor }];
      `,
        owner,
      );
      same(seen, [["Druid (Bear)", 2, "lg", 9], [["Druid", 1, "med", 5]], kept]);
    },
  );
}
