// Scenes that are copied, imported or rescaled while their cards are in the chat.

import { same } from "./checks.mjs";
import { gmWith, play, startBridge, stopBridge, turns } from "./delays.mjs";
import { BURN, JUMP, LEDGE, PAIR, STEP_OFF, TERRACES } from "./setups.mjs";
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

/** Gives the grid another size, and keeps every token and region in its spaces. */
const rescale = (factor) => `
  const scaled = (data, keys) => ({ ...data, ...Object.fromEntries(keys.map((key) => [key, data[key] * ${factor}])) });
  const { width, height, grid, tokens, regions } = scene().toObject();
  await scene().update({
    ...scaled({ width, height }, ['width', 'height']),
    grid: scaled(grid, ['size']),
    tokens: tokens.map((token) => scaled(token, ['x', 'y'])),
    regions: regions.map((region) => ({
      ...region,
      shapes: region.shapes.map((shape) => scaled(shape, ['x', 'y', 'width', 'height'])),
    })),
  });`;
const SPACE = "(({ x, y, elevation }, { size }) => [x / size, y / size, elevation])(token('A')._source, scene().grid)";

for (const factor of [2, 0.5]) {
  tableTest(`Undo and Apply again keep to their spaces on a grid that is ${factor} times the size`, async (table) => {
    const gm = await gmWith(table, LEDGE);
    await play(gm, STEP_OFF, rescale(factor));
    same(await gm.js(SPACE), [5, 1, 0]);
    await gm.card(0).click("Undo");
    same(await gm.js(`[${SPACE}, hp('A')]`), [[4, 1, 30], 500]);
    await gm.card(0).click("Apply again");
    same(await gm.js(`[${SPACE}, hp('A')]`), [[5, 1, 0], 485]);
  });
}

tableTest("a jumper comes down in the same space after the grid is rescaled", async (table) => {
  const gm = await gmWith(table, PAIR + JUMP);
  await play(gm, rescale(2));
  await gm.card(0).click("Next round");
  same(await gm.js(SPACE), [5, 5, 4400]);
});

const EXPORT = "globalThis.exported = scene().toObject();";

for (const [how, load] of Object.entries({
  "over the scene": "await scene().update(exported, { diff: false, recursive: false });",
  "in place of the deleted scene": "await scene().delete(); await Scene.create(exported, { keepId: true });",
})) {
  tableTest(`a burn that was put out stays out when an earlier export is imported ${how}`, async (table) => {
    const gm = await gmWith(table, PAIR + BURN);
    await play(gm, EXPORT);
    await gm.card().click("Put out: A");
    await play(gm, load);
    await gm.reload();
    await play(gm, "fight('B', 'A')");
    await turns(gm, "nextTurn", "nextTurn", "nextTurn");
    same(await gm.js("[hp('A'), statuses('A')]"), [495, []]);
  });
}

tableTest("a copy of a scene leaves a flier over newly drawn stairs where it is", async (table) => {
  const stairs = `ground(box(5, 0, 6, 2), 30, { slope: true, low: 0, high: 30, uphill: 270 })`;
  const gm = await gmWith(table, `await makeScene([${stairs}]); await addToken('A', 9, 1, 30);`);
  await play(gm, "scene().regions.contents[0].behaviors.contents[0].setFlag('hard-landing', 'kind', 'stairs')");
  await play(gm, "token('A').update({ elevation: 30 })");
  await play(gm, "Scene.create({ ...scene().toObject(), _id: undefined, name: 'Copy', active: false })");
  same(await gm.js("game.scenes.getName('Copy').tokens.contents[0].elevation"), 30);
});

tableTest("an actor keeps its icon when one of its two burning tokens is unlinked", async (table) => {
  const gm = await gmWith(table, PAIR + BURN);
  await play(gm, "addToken('Twin', 9, 9, 0, { actorId: token('A').actorId })", BURN.replace("'A'", "'Twin'"));
  await play(gm, "token('Twin').update({ actorLink: false })");
  await gm.card().click("Put out: Twin");
  same(await gm.js("token('A').actor.statuses.has('hardLandingScorched')"), true);
});
