// A player is not trusted.

import { test } from "node:test";
import { contains, lacks, same } from "./checks.mjs";
import { tableTest, withTable } from "./table/index.mjs";

tableTest("a player cannot read the key", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await player.js("game.socket.on('module.hard-landing', (message) => (globalThis.heard ??= []).push(message));");
  await gm.js("await api().fall({ token: token('Scout'), distance: 30 });");
  const readable = await player.js(`JSON.stringify([
    heard,
    [...game.settings.settings.values()].map(({ namespace, key }) => game.settings.get(namespace, key)),
    [game.scenes, game.actors, game.messages].map((all) => all.map((document) => document.toObject())),
  ])`);
  contains(readable, "hard-landing");
  lacks(readable, table.bridge.key);
});

tableTest("a player's commands and answers for others are ignored", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  for (const message of await gm.js("forgedRequests('Goblin')")) await player.js("emit(value);", message);
  await gm.idle();
  same(await gm.js("[game.messages.size, hp('Goblin')]"), [0, 14]);

  const meddler = await table.open("player2");
  await meddler.js("answerForOthers();");
  await gm.js(`
    await addTraits('Scout', { dnd5e: { feather_fall: 'spell' } });
    void api().fall({ token: token('Scout'), distance: 30 });
  `);
  await table.settle();
  await player.submit("Confirm");
  await gm.until("formulas().length === 1");
});

tableTest("a forged card has no buttons and cannot be acted on", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await gm.js("await api().fall({ token: token('Goblin'), distance: 10 });");
  const forged = await player.js(`
    const _id = 'forged0000000000';
    await ChatMessage.create({ _id, content: 'Click Undo', flags: forgedFlags(cards()[0], _id) }, { keepId: true });
    return _id;
  `);
  await table.settle();
  same(gm.messages.length, 2);
  same(gm.cards.length, 1);
  contains(await gm.js("api().undo(value).catch((error) => error.message)", forged), "not a Hard Landing card");
});

test("a player cannot take a card's id first, or spoil a fall with flags", async () => {
  const play = (takenId) =>
    withTable({}, async (table) => {
      const [gm, player, meddler] = await table.openAll("gm", "player", "player2");
      await player.js("await spoilFlags('Scout');");
      if (takenId)
        await meddler.js("await ChatMessage.create({ _id: value, content: 'Mine' }, { keepId: true });", takenId);
      await player.js("await stepOff('Scout', [5, 2]);");
      await gm.idle();
      same(await gm.js("[game.messages.size, cards()[0].author.isGM, hp('Scout') + rolled()]"), [1, true, 30]);
      return gm.js("cards()[0].id");
    });
  // A run repeats for its seed, so the first shows the id that the second will want.
  await play(await play());
});

tableTest("a player cannot hurt another by calling it a rider", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await gm.js("await token('Goblin').setFlag('Rideable', 'RidingFlag', true);");
  await player.js(`
    await token('Scout').setFlag('Rideable', 'RidersFlag', [token('Goblin').id, token('Horse').id]);
    await stepOff('Scout', [5, 2]);
  `);
  await gm.idle();
  same(await gm.js("[hp('Scout') < 30, hp('Goblin'), at('Goblin'), hp('Horse')]"), [true, 14, [3, 6, 30], 35]);
});
