// Which turns of a combat give a burn or a descent its next round.

import { same } from "./checks.mjs";
import { gmWith, play, turns, underEachDelay } from "./delays.mjs";
import { BURN, BURN_IN_COMBAT, JUMP, LEDGE, PAIR } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

for (const [what, [before, act, left]] of Object.entries({
  "loss of flight": [
    "await token('A').actor.toggleStatusEffect('fly', { active: true }); await walk('A', [[8, 1]]);",
    "token('A').actor.toggleStatusEffect('fly', { active: false })",
    500,
  ],
  turn: [BURN_IN_COMBAT, "combat().nextRound()", 495],
}))
  tableTest(`a slow tab's report of a ${what} does not repeat what was undone`, async (table) => {
    const gm = await gmWith(table, LEDGE + before);
    const second = await table.open("gm2");
    second.stall();
    await play(gm, act);
    await gm.card().click("Undo");
    second.resume();
    await table.settle();
    same(await gm.js("hp('A')"), left);
  });

for (const [label, start, probe, expected] of [
  ["a burn pulses", BURN, "hp('A')", [485, 475]],
  ["a jumper descends", JUMP, "at('A')[2]", [4400, 3800]],
]) {
  underEachDelay(`${label} on its first own turn, in the round that it began`, async (table, delayed) => {
    const gm = await gmWith(table, PAIR + "await fight('B', 'A');");
    await delayed(gm, () => play(gm, start, "combat().nextTurn()"));
    same(await gm.js(probe), expected[0]);
  });

  tableTest(`${label} again after Undo, a turn back and a turn forward`, async (table) => {
    const gm = await gmWith(table, PAIR + "await fight('B', 'A');" + start);
    await turns(gm, "nextTurn", "nextTurn", "nextTurn");
    same(await gm.js(probe), expected[1]);
    await play(gm, "api().undo(cards().at(-1))");
    await turns(gm, "previousTurn");
    same(await gm.js(probe), expected[0]);
    await turns(gm, "nextTurn", "previousTurn", "nextTurn");
    same(await gm.js(probe), expected[1]);
  });

  tableTest(`${label} in round 1 of a second combat`, async (table) => {
    const gm = await gmWith(table, PAIR + "await fight('B', 'A');" + start);
    await turns(gm, "nextTurn", "endCombat");
    await play(gm, "fight('B', 'A')", "combat().nextTurn()");
    same(await gm.js(probe), expected[1]);
  });
}
