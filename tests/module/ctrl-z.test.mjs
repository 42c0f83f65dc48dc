// Foundry's own undo of a move, while its fall is queued, waiting or applied.

import assert from "node:assert/strict";
import { contains, same } from "./checks.mjs";
import { gmWith, play, startBridge, stopBridge } from "./delays.mjs";
import { LEDGE, RULES, STEP_OFF, TWO_ON_LEDGE, UNASKED_TERRACES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const ctrlZ = (to) => `token('A').move(${JSON.stringify(to)}, { method: 'undo' })`;
const MOVE_BOTH = `
  const moves = ['A', 'B'].map((name) => ({ _id: token(name).id, x: value.x }));
  await scene().updateEmbeddedDocuments('Token', moves, value.options);
`;

tableTest("Ctrl+Z takes back a step that is still queued", async (table) => {
  const gm = await gmWith(table, UNASKED_TERRACES);
  const player = await table.open("player");
  await stopBridge(table, gm);
  await play(player, STEP_OFF, "walk('A', [[9, 1]])", "walk('A', [[10, 1]])", ctrlZ({ x: 900, elevation: 60 }));
  await startBridge(table, gm);
  same(await gm.js("[at('A'), hp('A')]"), [[9, 1, 30], 485]);
});

tableTest(
  "Ctrl+Z on the drop and then on the step offers the damage back, until it is undone by hand",
  async (table) => {
    const gm = await gmWith(table, LEDGE);
    await play(gm, STEP_OFF, ctrlZ({ elevation: 30 }), ctrlZ({ x: 400 }));
    same(await gm.js("offers()"), ["undo"]);
    await gm.card(0).click("Undo");
    same(gm.card().buttons, []);
  },
);

tableTest("giving the damage back heals whoever was landed on", async (table) => {
  const gm = await gmWith(table, LEDGE + "await addToken('B', 5, 1); await addTraits('B', { pf2e: { reflex: -20 } });");
  await play(gm, STEP_OFF, ctrlZ({ x: 400, elevation: 30 }));
  assert.ok(await gm.js("hp('B') < 500"));
  await gm.card().click("Give the damage back");
  same(await gm.js("[hp('A'), hp('B')]"), [500, 500]);
});

tableTest(
  "an offer to give damage back is withdrawn when the game system has done that",
  { system: "pf2e" },
  async (table) => {
    const gm = await gmWith(table, LEDGE);
    await play(gm, STEP_OFF, ctrlZ({ x: 400, elevation: 30 }));
    same(await gm.js("offers()"), ["undo"]);
    await gm.messages.find(({ buttons }) => buttons.includes("Revert damage")).click("Revert damage");
    await gm.idle();
    same(await gm.js("offers()"), []);
  },
);

tableTest("an offer to give damage back is withdrawn by Undo from the start", async (table) => {
  const gm = await gmWith(table, `${RULES} await makeScene([ground(box(0, 0, 5, 20), 900)]);`);
  await play(gm, "addToken('A', 4, 1, 900)", "fight('A')", STEP_OFF, "combat().nextRound()");
  await play(gm, ctrlZ({ x: 400, elevation: 900 }));
  same(await gm.js("offers()"), ["undo"]);
  await gm.card(0).click("Undo from the start");
  same(await gm.js("offers()"), []);
});

tableTest("Ctrl+Z takes back a group's waiting fall", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await gm.js(TWO_ON_LEDGE + "for (const name of 'AB') await addTraits(name, { dnd5e: { monk_level: 4 } });");
  await gm.js(MOVE_BOTH, { x: 600, options: {} });
  await table.settle();
  same(player.dialogs.length, 2);
  await gm.js(MOVE_BOTH, { x: 400, options: { isUndo: true } });
  await table.settle();
  contains(gm.card().text, "Cancelled");
  same(player.dialogs.length, 0);
  await gm.idle();
  same(await gm.js("[hp('A'), hp('B'), at('A'), at('B'), openEntries()]"), [500, 500, [4, 1, 30], [4, 3, 30], []]);
});

tableTest("Ctrl+Z on a held fall frees the token", async (table) => {
  const gm = await table.open("gm");
  await gm.js(TWO_ON_LEDGE + "await set('confirm', true); await walk('A', [[5, 1]]); await idle();");
  await gm.js(`
    await token('A').move({ x: 400 }, { method: 'undo' });
    await idle();
    await set('confirm', false);
  `);
  await gm.js("await walk('A', [[5, 1]]); await idle();");
  same(await gm.js("[cards().length, hp('A') + rolled()]"), [2, 500]);
});

tableTest("Ctrl+Z on two falls of one token offers the damage of each", async (table) => {
  const gm = await gmWith(table, LEDGE);
  const back = ctrlZ({ x: 400, elevation: 30 });
  await play(gm, STEP_OFF, back, STEP_OFF, back);
  same(await gm.js("offers()"), ["undo", "undo"]);
  for (let left = 2; left > 0; left--)
    await gm.cards.find(({ buttons }) => buttons.includes("Give the damage back")).click("Give the damage back");
  same(await gm.js("hp('A')"), 500);
});

const BACK_UP_TERRACES = {
  "in one step each": [{ x: 900, elevation: 30 }, { x: 500 }, { x: 400, elevation: 60 }],
  "with each drop as a step": [{ elevation: 30 }, { x: 900 }, { x: 500 }, { elevation: 60 }, { x: 400 }],
};
for (const [label, steps] of Object.entries(BACK_UP_TERRACES))
  for (const pick of ["find", "findLast"])
    tableTest(`Ctrl+Z back up two terraces offers both falls (${label}, ${pick})`, async (table) => {
      const gm = await gmWith(table, UNASKED_TERRACES);
      await play(gm, STEP_OFF, "walk('A', [[9, 1]])", "walk('A', [[10, 1]])", ...steps.map(ctrlZ));
      same(await gm.js("offers()"), ["undo", "undo"]);
      for (const health of [485, 500]) {
        const offer = gm.cards[pick](({ buttons }) => buttons.includes("Give the damage back"));
        contains(offer.text, "A falls 30 ft");
        await offer.click("Give the damage back");
        same(await gm.js("[hp('A'), at('A')]"), [health, [4, 1, 60]]);
      }
    });

tableTest("giving the damage back leaves a token that has walked on where it is", async (table) => {
  const gm = await gmWith(table, LEDGE);
  await play(gm, STEP_OFF, ctrlZ({ x: 400, elevation: 30 }), "walk('A', [[2, 1]])");
  await gm.card().click("Give the damage back");
  same(await gm.js("[hp('A'), at('A')]"), [500, [2, 1, 30]]);
});
