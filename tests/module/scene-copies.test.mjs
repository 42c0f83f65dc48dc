// Scenes that are copied, imported or rescaled while their cards are in the chat.

import { same } from "./checks.mjs";
import { gmWith, play, startBridge, stopBridge, turns } from "./delays.mjs";
import { BURN, PAIR, TERRACES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

for (const isBurning of [false, true]) {
  tableTest(`a copy of a scene has no burn (the original's ${isBurning ? "goes on" : "is put out"})`, async (table) => {
    const gm = await gmWith(table, PAIR + BURN);
    await play(gm, "Scene.create({ ...scene().toObject(), _id: undefined, name: 'Copy', active: false })");
    if (!isBurning) await gm.card().click("Put out: A");
    await play(gm, "scene().update({ name: 'Original' })", "game.scenes.getName('Copy').update({ name: 'Test' })");
    await play(gm, "scene().activate()", "fight('B', 'A')");
    await turns(gm, "nextTurn", "nextTurn", "nextTurn");
    same(await gm.js("hp('A')"), 495);
    await play(gm, "scene().delete()");
    same(await gm.js("game.actors.getName('A').statuses.has('hardLandingScorched')"), isBurning);
  });
}

tableTest("a copy of a scene does not repeat a fall that was waiting", async (table) => {
  const gm = await gmWith(table, TERRACES);
  await stopBridge(table, gm);
  await play(gm, "walk('A', [[5, 1]])", "Scene.create({ ...scene().toObject(), _id: undefined, name: 'Copy' })");
  await gm.reload();
  await startBridge(table, gm);
  same([await gm.js("hp('A')"), gm.cards.length], [485, 1]);
});
