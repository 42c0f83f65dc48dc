// Pushes that wait: for the GM's Apply, or behind another push.

import assert from "node:assert/strict";
import { contains, lacks, same } from "./checks.mjs";
import { CLIFF, gmWith, offering, play } from "./delays.mjs";
import { RULES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const FLAT = `${RULES} await makeScene(); await addToken('P', 5, 5); await addToken('A', 6, 5, 0, { owner: null });`;
const push = (distance, { from = "token('P')", pull = false } = {}) =>
  `api().push({ tokens: [token('A')], from: ${from}, distance: ${distance}, pull: ${pull} })`;

tableTest("a requested push goes in the direction that it had when the player asked", async (table) => {
  const gm = await gmWith(table, FLAT);
  await play(await table.open("player"), push(10), "walk('P', [[6, 4]])");
  await gm.card().click("Apply");
  same(await gm.js("at('A')"), [8, 5, 0]);
});

tableTest("a requested pull goes towards where the player stood when they asked", async (table) => {
  const gm = await gmWith(table, FLAT + "await walk('A', [[9, 5]]);");
  await play(await table.open("player"), push(10, { pull: true }), "walk('P', [[9, 1]])");
  await gm.card().click("Apply");
  same(await gm.js("at('A')"), [7, 5, 0]);
});

async function changeTo(gm, distance) {
  await gm.card(0).click("Change…");
  gm.dialog.fill("How far", distance);
  await gm.submit("Push");
}

tableTest("Change… on a request keeps the direction that it had", async (table) => {
  const gm = await gmWith(table, FLAT);
  await play(await table.open("player"), push(10), "walk('P', [[6, 4]])");
  await changeTo(gm, 20);
  same(await gm.js("at('A')"), [10, 5, 0]);
});

tableTest("a request that the GM changed no longer gives the distance that was asked for", async (table) => {
  const gm = await gmWith(table, FLAT);
  await play(await table.open("player"), push(10));
  await changeTo(gm, 20);
  contains(gm.cardWith("A is pushed").text, "20 ft");
  for (const { text } of gm.cards) lacks(text, "10 ft");
});

const together = (...pushes) =>
  `(await Promise.allSettled([${pushes}])).flatMap(({ reason }) => reason?.message ?? [])`;

for (const [label, second, end] of [
  ["the same push", push(10), [10, 5, 0]],
  ["a shorter push", push(5), [9, 5, 0]],
  ["a push from another side", push(10, { from: "{ x: 850, y: -5000 }" }), [8, 7, 0]],
]) {
  tableTest(`${label} that a macro starts at the same time queues behind the first`, async (table) => {
    const gm = await gmWith(table, FLAT);
    same(await gm.js(together(push(10), second)), []);
    await gm.idle();
    same([await gm.js("at('A')"), gm.cards.length], [end, 2]);
  });
}

tableTest("a push that queues behind a push off a cliff starts from the landing", async (table) => {
  const gm = await gmWith(table, `${RULES} ${CLIFF} await addToken('P', 3, 5, 30); await addToken('A', 4, 5, 30);`);
  same(await gm.js(together(push(5), push(10))), []);
  await gm.idle();
  same(await gm.js("[at('A'), hp('A')]"), [[7, 5, 0], 485]);
});

tableTest("the same push by two GMs at once counts once", async (table) => {
  const gm = await gmWith(table, FLAT);
  for (const tab of [await table.open("gm2"), gm]) tab.start(push(10));
  await gm.idle();
  same([await gm.js("at('A')"), gm.cards.length], [[8, 5, 0], 1]);
});

const requests = (count, from = "token('P')") =>
  `Promise.allSettled(Array.from({ length: ${count} }, (_, index) => ${push("5 + 5 * index", { from })}))`;

tableTest("a token has at most three open push requests, however many its player sends", async (table) => {
  const gm = await gmWith(table, FLAT);
  await play(await table.open("player"), requests(200));
  same([offering(gm, "Apply").length, gm.cards.length], [3, 3]);
});

tableTest("the limit on push requests is each token's own, and counts only the open ones", async (table) => {
  const gm = await gmWith(table, FLAT + "await addToken('Q', 6, 4);");
  const player = await table.open("player");
  await play(player, requests(3));
  await assert.rejects(player.js(push(25)));
  await offering(gm, "Dismiss")[0].click("Dismiss");
  await play(player, push(25), push(5, { from: "token('Q')" }));
  same(offering(gm, "Apply").length, 4);
});

/** Asks for a push, and keeps the socket message in place of sending it. */
const KEEP_REQUEST = `const { emit } = game.socket;
  game.socket.emit = (_event, message) => void (globalThis.kept = JSON.stringify(message));
  ${push(10)}.catch(() => {});
  await new Promise((resolve) => setTimeout(resolve, 50));
  game.socket.emit = emit;`;
const SEND_WITH_ID = "emit(JSON.parse(kept, (key, old) => (key === 'id' ? value : old)));";

for (const id of [{ toString: 1 }, [{ toString: null }], null]) {
  tableTest(`a push request whose id is ${JSON.stringify(id)} is ignored`, async (table) => {
    const gm = await gmWith(table, FLAT);
    const player = await table.open("player");
    await player.js(KEEP_REQUEST);
    await player.js(SEND_WITH_ID, id);
    await gm.idle();
    same([table.errors, gm.cards.length], [[], 0]);
    await play(player, push(10));
    same(offering(gm, "Apply").length, 1);
  });
}

tableTest("a request lapses when its target walks off, and not when an earlier request pushes it", async (table) => {
  const gm = await gmWith(table, FLAT);
  await play(await table.open("player"), push(5), push(5), push(5));
  for (const index of [0, 1]) await gm.card(index).click("Apply");
  same(await gm.js("at('A')"), [8, 5, 0]);
  await play(gm, "walk('A', [[15, 15]])");
  same(gm.card(2).buttons, []);
  contains(gm.card(2).text, "No longer applies");
});
