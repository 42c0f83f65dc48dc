// Work that is interrupted by a crash, by a change to the world, or by somebody else's document.

import { contains, same } from "./checks.mjs";
import { derivedId } from "../../foundry-module/scripts/core/ids.mjs";
import { CLIFF, gmWith, play } from "./delays.mjs";
import { LEDGE, monk, PAIR, RULES, STEP_OFF, TERRACES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const CONFIRMING = TERRACES + "await set('askSeconds', 0); await set('confirm', true);";

tableTest("an offer that a finished write lets through is made once, whenever the leader crashes", async (table) => {
  const gm = await gmWith(table, CONFIRMING);
  await play(gm, "walk('A', [[5, 1]])", "walk('A', [[12, 1, 30]], { action: 'blink' })", "set('confirm', false)");
  let isPosted = false;
  gm.holdFrom(({ field, action }) => (isPosted ||= field === "messages" && action === "create") && field === "scenes");
  await gm.card().click("Apply", { wait: false });
  await table.advance(2000);
  await gm.reload({ crashes: true });
  await table.advance(5000);
  same(await gm.js("offers()"), ["teleport"]);
});

tableTest("a token that a macro names twice falls once", async (table) => {
  const gm = await gmWith(table, RULES + PAIR);
  await play(gm, "api().fall({ tokens: [token('A'), token('A')], distance: 20 })");
  same(await gm.js("[hp('A'), openEntries()]"), [490, []]);
});

tableTest("a player's own message with a coming card's id does not cancel the fall", async (table) => {
  const gm = await gmWith(table, LEDGE);
  const player = await table.open("player");
  player.global.derivedId = derivedId;
  await player.js(`game.socket.on('module.hard-landing', async ({ type, body }) => {
    if (type !== 'command' || !body.command.move || globalThis.forged) return;
    const data = { _id: derivedId(body.command.move.group, 0), flags: { 'hard-landing': { x: 1 } } };
    globalThis.forged = ChatMessage.create(data, { keepId: true }).then((message) => message.delete());
  });`);
  table.bridge.delay = 100;
  await player.js("await walk('A', [[5, 1]]);");
  await table.advance(5000);
  same([await player.js("!!globalThis.forged"), await gm.js("[hp('A') < 500, at('A')]")], [true, [true, [5, 1, 0]]]);
});

tableTest("the GM is told when another module keeps a card out of the chat", async (table) => {
  const gm = await gmWith(table, CONFIRMING + "Hooks.on('preCreateChatMessage', () => false);");
  await play(gm, "walk('A', [[5, 1]])");
  contains(gm.notifications.join(), "kept a card out of the chat");
});

tableTest("an Undo that a crash interrupts can be finished, though its scene has been deleted", async (table) => {
  const gm = await gmWith(table, LEDGE);
  await play(gm, STEP_OFF, "scene().delete()");
  gm.holdFrom(({ field }) => field === "actors");
  await gm.card().click("Undo", { wait: false });
  await table.until(() => gm.isHolding);
  await gm.reload({ crashes: true });
  await gm.card().click("Retry");
  same(await gm.js("game.actors.getName('A').system.health.value"), 500);
});

tableTest("a fall is resolved though the grid is rescaled while it is with the rules", async (table) => {
  const gm = await gmWith(table, LEDGE);
  table.bridge.delay = 400;
  await gm.js("await walk('A', [[5, 1]]);");
  await table.advance(100);
  await gm.js(`
    const doubled = (data, ...keys) => ({ ...data, ...Object.fromEntries(keys.map((key) => [key, data[key] * 2])) });
    const { width, height, grid, tokens, regions } = scene().toObject();
    await scene().update({
      ...doubled({ width, height }, 'width', 'height'),
      grid: doubled(grid, 'size'),
      tokens: tokens.map((token) => doubled(token, 'x', 'y')),
      regions: regions.map((region) => ({
        ...region,
        shapes: region.shapes.map((shape) => doubled(shape, 'x', 'y', 'width', 'height')),
      })),
    });`);
  await table.advance(5000);
  same(await gm.js("[hp('A'), token('A').x, token('A').elevation]"), [485, 1000, 0]);
});

tableTest("deleting another scene does not restart a countdown that the GM has paused", async (table) => {
  const gm = await gmWith(table, CLIFF + "await addToken('A', 4, 1, 30); await set('askSeconds', 20);" + monk("A"));
  await play(gm, "Scene.create({ name: 'Empty' })");
  const player = await table.open("player");
  await player.js("await walk('A', [[5, 1]]);");
  await table.settle();
  await gm.card().click(gm.card().buttons.find((label) => label.includes("Answer")));
  await gm.js("await game.scenes.getName('Empty').delete();");
  await table.advance(40_000);
  same([await gm.js("hp('A')"), gm.dialogs.length], [500, 1]);
});
