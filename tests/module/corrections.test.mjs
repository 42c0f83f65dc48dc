// Choices before a result, and corrections after it.

import assert from "node:assert/strict";
import { contains, lacks, same, sum } from "./checks.mjs";
import { tableTest } from "./table/index.mjs";

async function monk(table) {
  const gm = await table.open("gm");
  await gm.js(`
    await makeScene([ground(box(0, 0, 5, 20), 100)]); await addToken('A', 4, 2, 100);
    await addTraits('A', { dnd5e: { monk_level: 4 } });
  `);
  return gm;
}

const faces = (tab) => tab.js("cards().at(-1).flags['hard-landing'].outcome.rolls.at(-1).faces");

tableTest("the owning player chooses before any dice are saved", async (table) => {
  const gm = await monk(table);
  const player = await table.open("player");
  await player.js("await walk('A', [[5, 2]]);");
  await table.settle();
  contains(player.dialog.text, "A falls 100 ft");
  contains(player.dialog.text, "Use Slow Fall?");
  contains(player.dialog.part("[role=timer]").text, "With no answer in");
  contains(gm.card().text, "Waiting for a player");
  lacks(await player.js("JSON.stringify([scene().flags, game.messages.map(({ flags }) => flags)])"), "faces");
  same(
    await gm.js(`
    await addToken('B', 9, 9);
    return (await api().fall({ token: token('B'), distance: 10 })).status;
  `),
    "applied",
  );
  player.dialog.fill("Yes", true);
  await player.submit("Confirm");
  await gm.until("at('A')[2] === 0");
  await gm.idle();
  same(await gm.js("[cards().length, 500 - hp('A')]"), [2, Math.max(0, sum(await faces(gm)) - 20)]);
});

tableTest("with no answer the default stands", async (table) => {
  const gm = await monk(table);
  const player = await table.open("player");
  const reply = await gm.js(`
    await set('askSeconds', 1);
    return (await api().fall({ token: token('A'), distance: 100 })).status;
  `);
  same([reply, await gm.js("500 - hp('A')")], ["applied", sum(await faces(gm))]);
  await table.settle();
  same(player.dialogs.length, 0);
});

tableTest("nobody is asked for a non-player actor", async (table) => {
  const gm = await monk(table);
  const player = await table.open("player");
  const start = table.now;
  await gm.js(`
    await addToken('N', 9, 9, 0, { owner: null }); await addTraits('N', { dnd5e: { monk_level: 9 } });
    await set('askSeconds', 90); await api().fall({ token: token('N'), distance: 50 });
  `);
  assert.ok(table.now - start < 1000);
  same(await gm.js("500 - hp('N')"), sum(await faces(gm)));
  await table.settle();
  same(player.dialogs.length, 0);
});

tableTest("changing the height keeps the dice and applies only the difference", async (table) => {
  const gm = await monk(table);
  await gm.js(`
    await api().fall({ token: token('A'), distance: 30 });
    await token('A').actor.update({ 'system.health.value': 500 });
  `);
  const before = await faces(gm);
  await table.settle();
  await gm.card().click("Change…");
  gm.dialog.fill("Height", "50");
  await gm.submit("Apply the difference");
  const after = await faces(gm);
  same([after.slice(0, 3), after.length], [before, 5]);
  same(await gm.js("[500 - hp('A'), cards().length]"), [sum(after.slice(3)), 1]);
});

tableTest("a late feather fall gives it all back and can be taken back", async (table) => {
  const gm = await monk(table);
  await gm.js("await walk('A', [[5, 2]]); await idle();");
  const hurt = await gm.js("hp('A')");
  for (const [ticked, expected] of [
    [true, [500, []]],
    [false, [hurt, ["prone"]]],
  ]) {
    await table.settle();
    await gm.card().click("Change…");
    gm.dialog.fill("Feather Fall", ticked);
    await gm.submit("Apply the difference");
    same(await gm.js("[hp('A'), statuses('A')]"), expected);
    same(await gm.js("at('A')"), [5, 2, 0]);
  }
});

tableTest("changing the surface", async (table) => {
  const gm = await monk(table);
  await gm.js("await api().fall({ token: token('A'), distance: 30, rules: 'harnmaster' });");
  await table.settle();
  await gm.card().click("Change…");
  gm.dialog.fill("Onto", "Rocky ground");
  await gm.submit("Apply the difference");
  same(await gm.js("[formulas(), hp('A') + rolled()]"), [["5d6"], 500]);
});

tableTest("reroll then undo then apply again", async (table) => {
  const gm = await monk(table);
  await gm.js("await api().fall({ token: token('A'), distance: 200 });");
  const before = await faces(gm);
  await table.settle();
  await gm.card().click("Reroll");
  await gm.idle();
  assert.notDeepEqual(await faces(gm), before);
  same(await gm.js("hp('A') + rolled()"), 500);
  await gm.card().click("Undo");
  await gm.until("hp('A') === 500");
  await table.settle();
  await gm.card().click("Apply again");
  await gm.until("hp('A') + rolled() === 500");
});

for (const [click, hurt, elevation] of [
  ["Apply", true, 0],
  ["Dismiss", false, 100],
]) {
  tableTest(`every result can wait for the GM (${click})`, async (table) => {
    const gm = await monk(table);
    await gm.js("await set('confirm', true); await walk('A', [[5, 2]]); await idle();");
    await table.settle();
    contains(gm.card().text, "Waiting for the GM");
    same(await gm.js("[hp('A'), at('A')[2]]"), [500, 100]);
    await gm.card().click(click);
    await gm.idle();
    same(await gm.js("[hp('A') < 500, at('A')[2]]"), [hurt, elevation]);
  });
}

tableTest("players see no concealed name and no working of a non-player actor", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await gm.js(`
    await makeScene();
    await addToken('Assassin', 1, 1, 0, { owner: null, displayName: 40, actor: { name: 'The Duke' } });
    await addToken('Beggar', 2, 1, 0, { owner: null, actor: { name: 'The King' } });
    await api().fall({ tokens: [token('Assassin'), token('Beggar')], distance: 30 });
  `);
  await table.settle();
  contains(player.card().text, "A creature falls 30 ft");
  contains(player.card().text, "Beggar falls 30 ft");
  const readable =
    (await player.js("JSON.stringify(game.messages.map((message) => message.toObject()))")) +
    player.card().element.innerHTML;
  for (const secret of ["Assassin", "Duke", "King"]) lacks(readable, secret);
  await table.settle();
  same(player.card().all("details, button").length, 0);
  contains(gm.card().text, "Assassin");
});

tableTest("a hidden token's card is whispered without rolls", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await gm.js(`
    await makeScene(); await addToken('A', 1, 1); await addToken('Spy', 2, 1, 0, { owner: null, hidden: true });
    await api().fall({ tokens: [token('Spy'), token('A')], distance: 30 });
  `);
  same(await gm.js("cards().map(({ whisper, rolls }) => [whisper.length, rolls.length]).sort()"), [
    [0, 1],
    [2, 0],
  ]);
  await table.settle();
  same(player.messages.length, 1);
  assert.ok(await gm.js("hp('Spy') < 500"));
});

tableTest("an unlinked token is hurt and its base actor is not", async (table) => {
  const gm = await table.open("gm");
  await gm.js("await walk('Goblin', [[5, 6]]); await idle();");
  same(await gm.js("[hp('Goblin'), game.actors.getName('Goblin').system.health.value]"), [
    Math.max(0, 14 - (await gm.js("rolled()"))),
    14,
  ]);
  await gm.js("await api().undo(cards()[0]);");
  same(await gm.js("[hp('Goblin'), statuses('Goblin')]"), [14, []]);
});

tableTest("undo gives back only what changed and only once", async (table) => {
  const gm = await table.open("gm");
  await gm.js(`
    await token('Scout').actor.update({ 'system.health.value': 2 });
    await token('Scout').actor.toggleStatusEffect('prone');
    const { message } = await api().fall({ token: token('Scout').object, distance: 200 });
    await token('Scout').actor.update({ 'system.health.value': 5 });
    await api().undo(message); await api().undo(message.id);
  `);
  same(await gm.js("[hp('Scout'), statuses('Scout')]"), [7, ["prone"]]);
});
