// What a card or a question keeps from players.

import assert from "node:assert/strict";
import { contains, lacks } from "./checks.mjs";
import { CLIFF, gmWith, play } from "./delays.mjs";
import { TWO_ON_LEDGE } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

for (const [label, secret] of Object.entries({ hidden: "hidden: true", "with no nameplate": "displayName: 0" })) {
  tableTest(`a rammer who is ${label} is not named to the player`, async (table) => {
    const gm = await gmWith(
      table,
      TWO_ON_LEDGE +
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
