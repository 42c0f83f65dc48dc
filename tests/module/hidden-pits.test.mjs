// When a hidden pit is revealed, and when Undo hides it again.

import { contains, lacks, same } from "./checks.mjs";
import { gmWith, play, turns, undoOn } from "./delays.mjs";
import { region, RULES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const PIT = "ground(box(5, 0, 3, 20), -20, { hidden: true }, { name: 'Pit' })";
const IS_HIDDEN = `${region("Pit")}.behaviors.contents[0].system.hidden`;
const JUMPER = `${RULES} await makeScene([${PIT}]); await addToken('A', 6, 5);
  await api().setTraits(token('A'), 'parachuting', { bonus: 30, rig: 'static-line' });`;
const NEXT = "api().advance(token('A'))";

async function assertSecret(gm, player) {
  same(await gm.js(IS_HIDDEN), true, "The pit has been revealed.");
  for (const { text } of player.cards) for (const words of ["A pit opens", "A creature"]) lacks(text, words);
}

tableTest("a jumper who drifts high over a hidden pit and lands beyond it never reveals it", async (table) => {
  const gm = await gmWith(table, JUMPER);
  const player = await table.open("player");
  const wind = "{ wind: 'heavy', wind_heading: 90 }";
  await play(gm, `api().jump({ token: token('A'), distance: 750, zone: { x: 350, y: 550 }, inputs: ${wind} })`);
  for (let round = 0; round < 5; round++) {
    await play(gm, NEXT);
    await assertSecret(gm, player);
  }
  same(await gm.js("at('A')"), [13, 5, 0]);
});

tableTest("a jumper who comes down into a hidden pit reveals it on landing", async (table) => {
  const gm = await gmWith(table, JUMPER);
  const player = await table.open("player");
  await play(gm, "api().jump({ token: token('A'), distance: 400, zone: { x: 650, y: 550 } })");
  for (let round = 0; round < 2; round++) {
    await play(gm, NEXT);
    await assertSecret(gm, player);
  }
  await play(gm, NEXT);
  same(await gm.js(`[at('A'), ${IS_HIDDEN}]`), [[6, 5, -20], false]);
  for (const { text } of gm.cards) lacks(text, "A creature");
});

const LONG_FALL = `${RULES} await makeScene([ground(box(0, 0, 5, 20), 900), ${PIT}]);
  await addToken('A', 4, 1, 900); await fight('A'); await walk('A', [[5, 1]]);`;

tableTest("a long fall that starts above a hidden pit reveals it on landing", async (table) => {
  const gm = await gmWith(table, LONG_FALL);
  await assertSecret(gm, await table.open("player"));
  await turns(gm, "nextRound");
  same(await gm.js(`[at('A'), ${IS_HIDDEN}]`), [[5, 1, -20], false]);
  await gm.card().click("Undo this round");
  same(await gm.js(IS_HIDDEN), true);
});

tableTest("a long fall's height to go leaves out a hidden pit, and follows an edit to the ground", async (table) => {
  const gm = await gmWith(table, LONG_FALL);
  const player = await table.open("player");
  contains(player.card().text, "500 ft fallen, 400 ft to go.");
  await play(gm, `${region("Pit")}.behaviors.contents[0].update({ system: { hidden: false, height: -60 } })`);
  contains(player.card().text, "500 ft fallen, 460 ft to go.");
});

tableTest("a long faller who is rescued above a hidden pit leaves it hidden", async (table) => {
  const gm = await gmWith(table, LONG_FALL);
  await gm.card().click("Rescue: A");
  await assertSecret(gm, await table.open("player"));
});

const TWO_WALKERS = `${RULES} await makeScene([${PIT}]); await addToken('A', 4, 1); await addToken('B', 4, 3);`;

tableTest("undoing the first fall into a hidden pit leaves it open while another is inside", async (table) => {
  const gm = await gmWith(table, TWO_WALKERS);
  await play(gm, "walk('A', [[5, 1]])", "walk('B', [[5, 3]])");
  await undoOn(gm.cardWith("A falls"));
  same(await gm.js("[at('A'), hp('A'), at('B'), hp('B')]"), [[4, 1, 0], 500, [5, 3, -20], 490]);
  same(await gm.js(IS_HIDDEN), false);
  lacks(gm.cardWith("A falls").text, "the ground is as it was");
});

tableTest("undoing one of two who fell into a hidden pit together leaves it open", async (table) => {
  const gm = await gmWith(table, TWO_WALKERS);
  await play(gm, "Promise.all([walk('A', [[5, 1]]), walk('B', [[5, 3]])])");
  await gm.card().click("Undo: A");
  same(await gm.js(`[at('A'), at('B'), ${IS_HIDDEN}]`), [[4, 1, 0], [5, 3, -20], false]);
});

tableTest("undoing both falls into a hidden pit, the later first, hides it again", async (table) => {
  const gm = await gmWith(table, TWO_WALKERS);
  await play(gm, "walk('A', [[5, 1]])", "walk('B', [[5, 3]])");
  for (const name of "BA") await undoOn(gm.cardWith(`${name} falls`));
  same(await gm.js(`[at('A'), at('B'), ${IS_HIDDEN}]`), [[4, 1, 0], [4, 3, 0], true]);
});

tableTest("a jumper's heights are the same above a hidden pit as above level ground", async (table) => {
  const gm = await gmWith(table, JUMPER);
  const player = await table.open("player");
  await play(gm, "api().jump({ token: token('A'), distance: 630, zone: { x: 650, y: 550 } })");
  same(await gm.js("at('A')[2]"), 630);
  await play(gm, NEXT);
  same(await gm.js("at('A')[2]"), 480);
  contains(player.card().text, "480 ft to go");
});

tableTest("players see a held fall into a hidden pit only once it is applied", async (table) => {
  const gm = await gmWith(table, `${RULES} await makeScene([${PIT}]); await addToken('A', 4, 5);`);
  const player = await table.open("player");
  const seen = () => player.js("game.messages.filter(({ visible }) => visible).length");
  await play(gm, "set('confirm', true)");
  await play(player, "walk('A', [[5, 5]])");
  same(await seen(), 0);
  await gm.card().click("Dismiss");
  same(await seen(), 0);
  await gm.card().click("Apply again");
  same([await seen(), await gm.js(IS_HIDDEN)], [1, false]);
});
