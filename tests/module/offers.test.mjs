// Offers to the GM: who falls when one is accepted, and what it says of the rest.

import { contains, same } from "./checks.mjs";
import { gmWith, play } from "./delays.mjs";
import { LEDGE, STEP_OFF, TWO_ON_LEDGE } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

tableTest("a deleted offer does not come back with the next", async (table) => {
  const gm = await gmWith(table, LEDGE + "await addToken('B', 4, 3, 30);");
  await play(gm, "game.togglePause(true, { broadcast: true })", STEP_OFF, "cards()[0].delete()", "walk('B', [[5, 3]])");
  await gm.card().click("Fall");
  same(await gm.js("[hp('A'), hp('B')]"), [500, 485]);
});

tableTest("an accepted offer lands on ground that has been built under it since", async (table) => {
  const gm = await gmWith(table, LEDGE);
  await play(gm, "walk('A', [[8, 1]], { action: 'blink' })");
  await play(gm, "scene().createEmbeddedDocuments('Region', [ground(box(8, 0, 2, 4), 10)])");
  await gm.card().click("Fall");
  same(await gm.js("[hp('A'), at('A')]"), [490, [8, 1, 10]]);
});

tableTest("a typed fall that knocks a flier prone is not followed by a second", async (table) => {
  const gm = await table.open("gm");
  await gm.js(`
    await makeScene(); await addToken('A', 5, 5, 60); await token('A').actor.toggleStatusEffect('fly');
    await api().fall({ token: token('A'), distance: 30 }); await idle();
  `);
  same(await gm.js("[formulas(), offers(), at('A')[2]]"), [["3d6"], ["flight"], 30]);
});

tableTest("an old offer spares whoever has fallen since got back up or been left out", async (table) => {
  const gm = await table.open("gm");
  await gm.js(
    TWO_ON_LEDGE +
      `
    await addToken('C', 4, 5, 30); await addToken('D', 4, 7, 30);
    for (const [row, name] of [...'ABCD'].entries()) await walk(name, [[8, 1 + 2 * row]], { action: 'blink' });
    await idle(); await api().fall({ token: token('A'), distance: 30 }); await token('A').update({ elevation: 30 });
    await walk('B', [[2, 3]]); await idle();
  `,
  );
  const offer = () => gm.cardWith("Teleported");
  await offer().click("Dismiss: C: 30 ft");
  contains(offer().text, "C: 30 ftDismissed");
  await offer().click("Fall");
  await gm.idle();
  same(await gm.js("[formulas().length, hp('B'), hp('C'), hp('D') + rolled()]"), [2, 500, 500, 500]);
});

for (const [label, leave] of Object.entries({
  "walked back": "walk('B', [[2, 3]])",
  "been deleted": "token('B').delete()",
  "taken wing": "token('B').actor.toggleStatusEffect('fly')",
})) {
  tableTest(`a group offer says who did not fall, having ${label}`, async (table) => {
    const gm = await gmWith(table, TWO_ON_LEDGE);
    await play(gm, "walk('A', [[8, 1]], { action: 'blink' })", "walk('B', [[8, 3]], { action: 'blink' })", leave);
    await gm.cardWith("Teleported").click("Fall");
    contains(gm.cardWith("Teleported").part("li", "A: 30 ft").text, "Falls");
    contains(gm.cardWith("Teleported").part("li", "B: 30 ft").text, "No longer applies");
    same(await gm.js("[hp('A') < 500, game.actors.getName('B').system.health.value]"), [true, 500]);
  });
}

tableTest("a token that was lowered from 60 to 40 comes down to the ground when it falls", async (table) => {
  const gm = await gmWith(table, "await makeScene(); await addToken('A', 5, 5, 60);");
  await play(gm, "token('A').update({ elevation: 40 })");
  await gm.card().click("Fall");
  same(await gm.js("[at('A')[2], formulas()]"), [0, ["6d6"]]);
  contains(gm.card().text, "A falls 60 ft");
});
