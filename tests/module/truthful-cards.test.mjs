// What a card says and offers for each of its tokens, and what it keeps from players.

import assert from "node:assert/strict";
import { contains, lacks, same } from "./checks.mjs";
import { CLIFF, gmWith, play, turns } from "./delays.mjs";
import { tableTest } from "./table/index.mjs";

const LEDGE = CLIFF + "await addToken('A', 4, 1, 30); await addToken('B', 4, 3, 30);";
const BOTH = "await api().fall({ tokens: [token('A'), token('B')], distance: 30, rules: 'pf2e' });";

tableTest("one target of a group is undone and applied again", async (table) => {
  const gm = await gmWith(table, LEDGE + BOTH);
  await gm.card().click("Undo: B");
  same(await gm.js("[hp('A'), hp('B')]"), [485, 500]);
  await gm.card().click("Apply again: B");
  same(await gm.js("[hp('A'), hp('B'), statuses('B')]"), [485, 485, ["prone"]]);
});

tableTest("each target of a held group has its own Apply and Dismiss", async (table) => {
  const gm = await gmWith(table, LEDGE + "await set('confirm', true);" + BOTH);
  await gm.card().click("Apply: B");
  same(await gm.js("[hp('A'), hp('B')]"), [500, 485]);
  contains(gm.card().text, "Waiting for the GM");
  await gm.card().click("Dismiss: A");
  same(await gm.js("[hp('A'), hp('B'), leftOnScene()]"), [500, 485, []]);
  await gm.card().click("Apply: A");
  same(await gm.js("[hp('A'), hp('B')]"), [485, 485]);
});

const ROUND_BUTTONS = /Rescue|Put out|Next round|Skip/;

tableTest("a rescue is on the card, for players too, and its round buttons go", async (table) => {
  const gm = await gmWith(table, LEDGE + "await fight('A');");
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
    LEDGE +
      `await api().burn({ token: token('A'), inputs: { pulse: 3 } }); await api().advance(token('A'));
      await api().advance(token('A'), { inputs: { stop: true } });
      await api().jump({ tokens: [token('B')], distance: 500 }); await fight('A');
      await api().fall({ token: token('A'), distance: 900, rules: 'harnmaster' }); await combat().nextRound();
      while (at('B')[2] > 30) await api().advance(token('B'));`,
  );
  for (const { buttons } of gm.cards) assert.doesNotMatch(String(buttons), ROUND_BUTTONS);
});

for (const [label, leave] of Object.entries({
  "walked back": "walk('B', [[2, 3]])",
  "been deleted": "token('B').delete()",
  "taken wing": "token('B').actor.toggleStatusEffect('fly')",
})) {
  tableTest(`a group offer says who did not fall, having ${label}`, async (table) => {
    const gm = await gmWith(table, LEDGE);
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

for (const [label, secret] of Object.entries({ hidden: "hidden: true", "with no nameplate": "displayName: 0" })) {
  tableTest(`a rammer who is ${label} is not named to the player`, async (table) => {
    const gm = await gmWith(
      table,
      LEDGE +
        `await addToken('Assassin', 9, 9, 0, { owner: null, ${secret} });
        await addTraits('A', { 'chaos-fantasy': { shock: 2 } });`,
    );
    const player = await table.open("player");
    await play(player, "globalThis.heard = []; game.socket.on('module.hard-landing', (said) => heard.push(said));");
    await play(gm, "void api().ram({ token: token('Assassin'), other: token('A'), speed: 50 });");
    contains(player.dialog.text, "Tumble");
    lacks(player.dialog.element.outerHTML, "Assassin");
    await player.submit("Confirm");
    assert.ok(await gm.js("hp('A') < 500"));
    lacks(
      player.messages.map(({ element }) => element.outerHTML) + (await player.js("JSON.stringify(heard)")),
      "Assassin",
    );
  });
}

tableTest("a monster's save is not among the message's public rolls", { system: "pf2e" }, async (table) => {
  const gm = await gmWith(
    table,
    CLIFF +
      `await addToken('A', 4, 1, 30);
      await addToken('Ogre', 5, 1, 0, { owner: null, actor: { system: { saves: { reflex: { mod: 13 } } } } });
      await walk('A', [[5, 1]]);`,
  );
  const player = await table.open("player");
  contains(gm.card().text, "1d20+13");
  lacks(await player.js("JSON.stringify(cards().map(({ rolls }) => rolls))"), "d20");
  lacks(player.card().text, "1d20+13");
});
