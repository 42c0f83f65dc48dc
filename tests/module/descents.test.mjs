// Long falls and parachute jumps: turns, being moved or set down, Skip and Finish.

import assert from "node:assert/strict";
import { contains, same } from "./checks.mjs";
import { applyAll, CLIFF, gmWith, play, turns, underEachDelay } from "./delays.mjs";
import { JUMP, PAIR, TWO_ON_LEDGE } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const ROUND_BUTTONS = /Rescue|Put out|Next round|Skip/;
const EXPERT = "await addTraits('A', { parachuting: { bonus: 30 } });";

for (const [label, rescue] of Object.entries({
  "put back": "walk('A', [[2, 1, 900]])",
  "teleported down": "walk('A', [[9, 1, 0]], { action: 'blink' })",
  "ctrl z": "token('A').move({ x: 400, elevation: 900 }, { method: 'undo' })",
  supported: "markSupported('A')",
})) {
  tableTest(`a long faller who is set down or supported is unharmed (${label})`, async (table) => {
    const gm = await table.open("gm");
    await gm.js(`
    await set('fallRules', 'harnmaster'); await makeScene([ground(box(0, 0, 5, 20), 900)]);
    await addToken('A', 4, 1, 900); await fight('A'); await walk('A', [[5, 1]]); await idle();
    await ${rescue}; await combat().nextRound(); await idle();
  `);
    same(await gm.js("[hp('A'), statuses('A')]"), [500, []]);
  });
}

tableTest("a rescue is on the card, for players too, and its round buttons go", async (table) => {
  const gm = await gmWith(table, TWO_ON_LEDGE + "await fight('A');");
  const player = await table.open("player");
  await play(gm, "set('askSeconds', 0)", "api().fall({ token: token('A'), distance: 5000, rules: 'harnmaster' })");
  await turns(gm, "nextRound");
  await gm.card().click("Rescue: A");
  for (const tab of [gm, player]) contains(tab.card().text, "Rescued");
  assert.doesNotMatch(String(gm.card().buttons), ROUND_BUTTONS);
});

tableTest("no finished card has a button for its next round", async (table) => {
  const gm = await gmWith(
    table,
    TWO_ON_LEDGE +
      `await api().burn({ token: token('A'), inputs: { pulse: 3 } }); await api().advance(token('A'));
      await api().advance(token('A'), { inputs: { stop: true } });
      await api().jump({ tokens: [token('B')], distance: 500 }); await fight('A');
      await api().fall({ token: token('A'), distance: 900, rules: 'harnmaster' }); await combat().nextRound();
      while (at('B')[2] > 30) await api().advance(token('B'));`,
  );
  for (const { buttons } of gm.cards) assert.doesNotMatch(String(buttons), ROUND_BUTTONS);
});

underEachDelay("a jumper descends for each of three turns", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');" + JUMP);
  await delayed(gm, () => turns(gm, "nextRound", "nextRound", "nextRound"));
  same([await gm.js("at('A')[2]"), gm.cards.length], [3200, 1]);
});

tableTest("a jumper's turn counts while its player is still choosing", async (table) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');" + JUMP);
  const player = await table.open("player");
  await turns(gm, "nextRound", "nextRound", "nextRound");
  for (const altitude of [4400, 3800, 3200]) {
    same(player.dialogs.length, 1);
    await player.submit("Confirm");
    same(await gm.js("at('A')[2]"), altitude);
  }
  same(player.dialogs.length, 0);
});

for (const [how, setDown] of Object.entries({
  "in one write": ["token('A').update({ x: 400, y: 100, elevation: 30 })"],
  "dragged, then lowered": ["walk('A', [[4, 1]])", "token('A').update({ elevation: 30 })"],
})) {
  underEachDelay(`a jump ends when the GM sets it on a ledge, ${how}`, async (table, delayed) => {
    const gm = await gmWith(table, CLIFF + "await addToken('A', 9, 1); await fight('A');" + JUMP);
    await delayed(gm, async () => {
      await turns(gm, "nextRound");
      await play(gm, ...setDown);
      same(await gm.js("[at('A'), statuses('A')]"), [[4, 1, 30], []]);
      await play(gm, "walk('A', [[5, 1]])");
      await turns(gm, "nextRound");
    });
    contains(await gm.js("api().advance(token('A')).catch((error) => error.message)"), "Nobody here");
    same(await gm.js("[formulas(), hp('A') + rolled(), at('A')]"), [["3d6"], 500, [5, 1, 0]]);
    contains(gm.card(0).text, "Set down by the GM");
  });
}

underEachDelay("a long faller who steps back towards the cliff is put back", async (table, delayed) => {
  const gm = await gmWith(
    table,
    `await set('fallRules', 'harnmaster'); await set('askSeconds', 0);
    await makeScene([ground(box(0, 0, 5, 20), 1500)]); await addToken('A', 4, 1, 1500); await fight('A');`,
  );
  const player = await table.open("player");
  await play(player, "walk('A', [[5, 1]])");
  same(await gm.js("at('A')"), [5, 1, 1007]);
  await delayed(gm, async () => {
    await play(player, "press('A', -1, 0, 1)");
    same(await gm.js("[at('A'), statuses('A')]"), [[5, 1, 1007], ["hardLandingFalling"]]);
    await turns(gm, "nextRound");
  });
  same(await gm.js("[at('A'), formulas().length, hp('A') + rolled()]"), [[5, 1, 0], 1, 500]);
});

for (const [label, move] of Object.entries({
  "types elevation 0": "token('A').update({ elevation: 0 })",
  "types a greater height": "token('A').update({ elevation: 9000 })",
  "walks against the drift": "press('A', -1, 0, 3)",
  teleports: "walk('A', [[1, 1, 0]], { action: 'blink' })",
  "presses Ctrl+Z": "token('A').move({ elevation: 0 }, { method: 'undo' })",
})) {
  for (const [state, check, altitude] of [
    ["fouled chute", 2, 4400],
    ["canopy", 30, 4850],
  ]) {
    tableTest(`a player under a ${state} who ${label} is put back`, async (table) => {
      const gm = await gmWith(table, PAIR + EXPERT + "await set('askSeconds', 0);" + JUMP);
      const player = await table.open("player");
      const inputs = { action: "deploy", check, wind: "heavy", wind_heading: 90 };
      await gm.js("await api().advance(token('A'), { inputs: value }); await idle();", inputs);
      const before = await gm.js("[at('A'), statuses('A')]");
      same(before[0][2], altitude);
      await play(player, move);
      same(await gm.js("[at('A'), statuses('A')]"), before);
      await play(gm, "api().advance(token('A'), { inputs: { action: 'none' } })");
      same(await gm.js("at('A')[2]"), 2 * altitude - 5000);
    });
  }
}

underEachDelay("Finish the descent lands a jumper when it can", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');" + JUMP);
  await delayed(gm, async () => {
    await turns(gm, "nextRound", "endCombat");
    await gm.cardWith("Combat ended in mid-air").click("Finish the descent");
  });
  same(await gm.js("[at('A')[2], hp('A'), statuses('A'), leftOnScene()]"), [0, 500, [], []]);
  assert.ok(gm.cards.some(({ text }) => text.includes("A lands")));
});

tableTest("Finish the descent waits for an open choice, and then lands", async (table) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');" + JUMP);
  const player = await table.open("player");
  await turns(gm, "nextRound", "endCombat");
  await gm.cardWith("Combat ended in mid-air").click("Finish the descent");
  same(await gm.js("at('A')[2]"), 5000);
  await player.submit("Confirm");
  same([await gm.js("[at('A')[2], statuses('A')]"), player.dialogs.length], [[0, []], 0]);
});

underEachDelay("combat ends while the exit itself is waiting", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');");
  await delayed(gm, () => play(gm, JUMP, "combat().endCombat()"));
  await gm.cardWith("Combat ended in mid-air").click("Finish the descent");
  await applyAll(gm);
  same(await gm.js("[at('A')[2], statuses('A')]"), [0, []]);
});

for (const [label, start] of Object.entries({
  jumper: JUMP,
  faller: "await api().fall({ token: token('A'), distance: 5000, rules: 'harnmaster' });",
})) {
  tableTest(`a ${label} who was taken off the tracker is offered a finish when combat ends`, async (table) => {
    const gm = await gmWith(table, PAIR + EXPERT + "await fight('B', 'A');" + start);
    await play(gm, "combat().combatants.find(({ tokenId }) => tokenId === token('A').id).delete()");
    await turns(gm, "endCombat");
    await gm.cardWith("Combat ended in mid-air").click("Finish the descent");
    same(await gm.js("[at('A')[2], leftOnScene()]"), [0, []]);
  });
}

underEachDelay("Deploy and a typed check count for one round of a Skip", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + EXPERT + JUMP + "select('A');");
  await delayed(gm, async () => {
    await gm.tool("Next round");
    gm.dialog.fill("Action", "Deploy").fill("Check total", "12");
    await gm.submit("Skip to the next roll");
  });
  same(await gm.js("[at('A')[2], hp('A')]"), [4400, 500]);
  assert.match(gm.card().text, /foul/i);
});

tableTest("a typed check does not outlive its round", async (table) => {
  const gm = await gmWith(table, PAIR + EXPERT + JUMP);
  await play(gm, "api().advance(token('A'), { inputs: { action: 'deploy', check: 12 } })");
  for (let skips = 0; skips < 9 && (await gm.js("at('A')[2]")); skips++) await gm.card().click("Skip to the next roll");
  same(await gm.js("[at('A')[2], hp('A')]"), [0, 500]);
});
