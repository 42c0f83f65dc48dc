// What a plain fall writes, and that other work does not hold it up.

import assert from "node:assert/strict";
import { same, sum } from "./checks.mjs";
import { CLIFF, gmWith, play } from "./delays.mjs";
import { onEach, tableTest } from "./table/index.mjs";

const MOST_SCENE_UPDATES = 2;
const MOST_TRIPS = 4;
const BYTE_LIMIT = 8000;

const onEachTable = onEach({
  "worldbuilding, v13": { core: 13 },
  "worldbuilding, v14": { core: 14 },
  "dnd5e, v13": { core: 13, system: "dnd5e" },
  "dnd5e, v14": { core: 14, system: "dnd5e" },
});

const STURDY = `game.system.id === 'dnd5e' ? { actor: { system: { attributes: { hp: { value: 900, max: 900 } } } } } : {}`;
const CLIMB_BACK = `await walk('A', [[4, 1, 30]], { action: 'blink' });
  await token('A').actor.toggleStatusEffect('prone', { active: false });`;

function costOf(writes) {
  const sceneUpdates = writes.filter(({ field }) => field === "scenes");
  const bytes = sum(writes.map((write) => write.bytes));
  return [
    sceneUpdates.length > MOST_SCENE_UPDATES && `${sceneUpdates.length} updates of the Scene`,
    sceneUpdates.some(({ options }) => options?.render !== false) && "an update of the Scene without render: false",
    bytes >= BYTE_LIMIT && `${bytes} bytes`,
  ].filter(Boolean);
}

onEachTable("a token's first and thirtieth falls each write little, and redraw no scene", async (table) => {
  const gm = await gmWith(table, `await set('askSeconds', 0); ${CLIFF} await addToken('A', 4, 1, 30, ${STURDY});`);
  const player = await table.open("player");
  const excess = {};
  for (let fall = 1; fall <= 30; fall++) {
    table.writes = [];
    await player.js("await walk('A', [[5, 1]]);");
    // Long enough to take in writes that are put off.
    await table.advance(10_000);
    same(await gm.js("[at('A'), cards().length]"), [[5, 1, 0], fall]);
    if (fall === 1 || fall === 30) excess[fall] = costOf(table.writes.filter(({ user }) => user === "gm"));
    await gm.js(CLIMB_BACK);
    await table.advance(10_000);
  }
  same(excess, { 1: [], 30: [] });
});

tableTest("saving the traits of 20 tokens does not hold up another token's fall", async (table) => {
  const names = Array.from({ length: 20 }, (_, index) => `T${index}`);
  const gm = await gmWith(table, "await set('askSeconds', 0); await makeScene();");
  await gm.js("for (const [column, name] of value.entries()) await addToken(name, column, 1);", [...names, "A", "B"]);
  await play(gm, `select(...${JSON.stringify(names)});`);
  await gm.tool("Traits");
  gm.lag = 80;
  const timeFall = async (name) => {
    const start = table.now;
    await gm.js("await api().fall({ token: token(value), distance: 30 });", name);
    return table.now - start;
  };
  const alone = await timeFall("A");
  await table.settle();
  gm.dialog.fill("Monk level", 4).click("Save", { wait: false });
  await table.advance(10);
  const meanwhile = await timeFall("B");
  assert.ok(meanwhile < alone + 100, `The fall took ${meanwhile} ms in place of ${alone}.`);
  await table.settle();
  same(gm.dialogs.length, 0);
  await gm.tool("Traits");
  same(gm.dialog.field("Monk level").value, "4");
});

for (const count of [1, 64]) {
  tableTest(`the card for a fall of ${count} is the fourth trip to the server at the latest`, async (table) => {
    const tokens = `for (let n = 0; n < ${count}; n++) await addToken('T' + n, 6 + (n % 14), 2 * Math.floor(n / 14), 30);`;
    const gm = await gmWith(table, `await set('askSeconds', 0); await set('automatic', false); ${CLIFF} ${tokens}`);
    gm.lag = 100;
    table.writes = [];
    await gm.js("await api().fall({ tokens: scene().tokens.contents, distance: 30 });");
    const posted = table.writes.findLastIndex(({ field }) => field === "messages");
    const trips = new Set(
      table.writes.slice(0, posted + 1).map(({ at }) => Math.round((at - table.writes[0].at) / 100)),
    );
    assert.ok(posted > 0 && trips.size <= MOST_TRIPS, `It took ${trips.size} trips.`);
  });
}
