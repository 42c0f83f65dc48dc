// Questions to players while the GM answers for them, or while another caster answers.

import assert from "node:assert/strict";
import { contains, lacks, same } from "./checks.mjs";
import { gmWith, play } from "./delays.mjs";
import { editGround } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const TOTAL = "Or the total that you rolled";
const STATE = "[at('A'), hp('A')]";

/** A's player is asked for a save that only a typed total can pass, and the GM has clicked Answer for them. */
async function gmAnswering(table) {
  const gm = await gmWith(
    table,
    `await set('askSeconds', 20); await makeScene([ground(box(5, 0, 3, 20), -20, {}, { name: 'Pit' })]);
    ${editGround("Pit", "{ system: { saveDc: 30 } }")} await addToken('A', 4, 5);`,
  );
  const player = await table.open("player");
  await player.js("await walk('A', [[5, 5]]);");
  await table.advance(5000);
  await gm.card().click("Answer for them");
  same([gm.dialogs.length, player.dialogs.length], [1, 1]);
  return { gm, player };
}

tableTest("the GM's answer counts though the player's countdown would have ended", async (table) => {
  const { gm, player } = await gmAnswering(table);
  await table.advance(60_000);
  same(await gm.js("hp('A')"), 500, "The countdown ran on.");
  gm.dialog.fill(TOTAL, 35);
  await gm.submit("Confirm");
  same([await gm.js(STATE), player.dialogs.length], [[[4, 5, 0], 500], 0]);
});

tableTest("the countdown starts again when the GM closes the dialog without answering", async (table) => {
  const { gm, player } = await gmAnswering(table);
  await table.advance(60_000);
  await gm.submit("Close");
  await table.advance(5000);
  same([await gm.js("hp('A')"), player.dialogs.length], [500, 1]);
  await table.advance(25_000);
  same([await gm.js("at('A')"), player.dialogs.length], [[5, 5, -20], 0]);
});

tableTest("the GM's dialog closes when the player answers first", async (table) => {
  const { gm, player } = await gmAnswering(table);
  player.dialog.fill(TOTAL, 35);
  await player.submit("Confirm");
  same([await gm.js(STATE), gm.dialogs.length], [[[4, 5, 0], 500], 0]);
});

tableTest("the GM's dialog closes when the card is cancelled", async (table) => {
  const { gm, player } = await gmAnswering(table);
  await gm.card().click("Cancel");
  same([gm.dialogs.length, player.dialogs.length], [0, 0]);
});

tableTest("a question does not wait for ever for a GM who reloaded while answering it", async (table) => {
  const { gm, player } = await gmAnswering(table);
  await gm.reload();
  await table.advance(60_000);
  same([await gm.js("at('A')"), player.dialogs.length], [[5, 5, -20], 0]);
});

const FALLERS = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Fay"];
const HURT = `${JSON.stringify(FALLERS)}.filter((name) => hp(name) < 500)`;

async function twoCasters(table) {
  const gm = await gmWith(
    table,
    `await set('askSeconds', 20); await makeScene();
    for (const [row, name] of ${JSON.stringify(FALLERS)}.entries()) await addToken(name, 6, row);
    await addToken('Mage', 8, 2, 0, { owner: 'player2' }); await addToken('Witch', 8, 3, 0, { owner: 'player3' });
    for (const name of ['Mage', 'Witch']) await api().setTraits(token(name), 'dnd5e', { feather_fall: 'spell' });`,
  );
  const [first, second] = await table.openAll("player2", "player3");
  await play(gm, `void api().fall({ tokens: ${JSON.stringify(FALLERS)}.map(token), distance: 40 });`);
  return { gm, first, second };
}

function tick(caster, names) {
  for (const name of names) caster.dialog.fill(name, true);
}

tableTest("a second caster who ticked the same five is offered only the sixth", async (table) => {
  const { gm, first, second } = await twoCasters(table);
  for (const caster of [first, second]) tick(caster, FALLERS.slice(0, 5));
  await first.submit("Confirm");
  same(second.dialog.all("[type=checkbox]").length, 1);
  assert.ok(!second.dialog.field("Fay").disabled);
  tick(second, ["Fay"]);
  await second.submit("Confirm");
  same(await gm.js(HURT), []);
});

tableTest("a second caster keeps their ticks for those whom the first did not save", async (table) => {
  const { gm, first, second } = await twoCasters(table);
  tick(first, ["Ann", "Bob"]);
  tick(second, ["Bob", "Cyd"]);
  await first.submit("Confirm");
  for (const name of ["Ann", "Bob"]) lacks(second.dialog.text, name);
  for (const name of FALLERS.slice(2)) contains(second.dialog.text, name);
  await second.submit("Confirm");
  same(await gm.js(HURT), ["Dee", "Eve", "Fay"]);
});
