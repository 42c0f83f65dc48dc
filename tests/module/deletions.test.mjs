// Cards, tokens, actors and scenes that are deleted or replaced while a result needs them.

import { contains, lacks, same } from "./checks.mjs";
import { gmWith, offering, play, startBridge, stopBridge, turns } from "./delays.mjs";
import { BURN, BURN_IN_COMBAT, LEDGE, PAIR, STEP_OFF, UNASKED_TERRACES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

tableTest("a half-applied fall is finished when the chat is cleared, and holds nothing up", async (table) => {
  const gm = await gmWith(table, UNASKED_TERRACES);
  await gm.js(`globalThis.update = Actor.prototype.update;
    Actor.prototype.update = () => Promise.reject(new Error('No.'));
    await ${STEP_OFF};`);
  await table.advance(5000);
  contains(gm.card().text, "interrupted");
  await play(gm, "Actor.prototype.update = update; await cards()[0].delete();", "walk('A', [[10, 1]])");
  same(await gm.js("[hp('A'), at('A'), cards().length]"), [470, [10, 1, 0], 2]);
});

tableTest("an actor's saved data can be imported over later falls", async (table) => {
  const fall = (distance) => `api().fall({ token: token('A'), distance: ${distance} })`;
  const gm = await gmWith(table, LEDGE);
  await play(gm, fall(10), "globalThis.saved = token('A').actor.toObject();", fall(100));
  await play(gm, "token('A').actor.update({ system: saved.system, flags: saved.flags })");
  same(await gm.js("hp('A')"), 495);
});

tableTest("a pulse on a deleted actor says that no sheet was changed", async (table) => {
  const gm = await gmWith(table, LEDGE + BURN_IN_COMBAT + "await token('A').actor.delete();");
  await turns(gm, "nextRound");
  contains(gm.card().text, "sheet was gone");
});

tableTest("deleting a token clears its actor's icons", async (table) => {
  const gm = await table.open("gm");
  await gm.js(`
    await api().jump({ tokens: [token('Knight')], distance: 3000 });
    await token('Knight').delete(); await idle();
  `);
  same(await gm.js("[game.actors.getName('Knight').statuses.size, leftOnScene()]"), [0, []]);
});

for (const what of ["scene()", "token('A')"]) {
  tableTest(`deleting ${what} during a burn clears the icon, and its cards still undo`, async (table) => {
    const gm = await gmWith(table, PAIR + BURN + "await api().advance(token('A'));");
    const sheet = "(({ system, statuses }) => [system.health.value, [...statuses]])(game.actors.getName('A'))";
    await play(gm, `${what}.delete()`);
    same(await gm.js(sheet), [485, []]);
    for (const button of ["Next round", "Put out: A"]) same(offering(gm, button).length, 0, button);
    await gm.card(1).click("Undo");
    same(await gm.js(sheet), [495, []]);
    await gm.card(0).click("Undo");
    same(await gm.js(sheet), [500, []]);
  });
}

tableTest("deleting the scene while a pulse waits leaves no icon and no waiting card", async (table) => {
  const gm = await gmWith(table, PAIR + BURN);
  await stopBridge(table, gm);
  await play(gm, "api().advance(token('A'))", "scene().delete()");
  await startBridge(table, gm);
  same(await gm.js("[game.actors.getName('A').statuses.size]"), [0]);
  for (const { text } of gm.cards) lacks(text, "Waiting");
});
