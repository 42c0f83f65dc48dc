// A write that fails while a world is migrated loses nothing.

import { contains, same } from "./checks.mjs";
import { gmWith } from "./delays.mjs";
import { inWorlds } from "./released-0.2.0.mjs";
import { JUMP, PAIR } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const UNDER_WAY = 6;
const stopButtons = (gm) => gm.cards.flatMap(({ buttons }) => buttons).filter((label) => /Put out|Rescue/.test(label));
const FALL = `void addToken('New', 1, 1).then((token) => api().fall({ token, distance: 30 }));`;

/** Opens a GM's tab in which updates of some documents fail, until the function that is returned is called. */
async function openFailing(table, type, isRefused) {
  const gm = await table.open("gm", { wait: false });
  await table.until(() => gm.global?.game?.actors?.size > 0);
  const { prototype } = gm.global[type];
  const { update } = prototype;
  prototype.update = function (...given) {
    return isRefused(this) ? Promise.reject(new Error("Refused.")) : update.apply(this, given);
  };
  await table.advance(5000);
  return [gm, () => (prototype.update = update)];
}

inWorlds(
  "rounds-v14",
  "a sheet that refuses its migration is named, and the rest of the world opens",
  async (table) => {
    let name;
    const [gm] = await openFailing(table, "Actor", (actor) => (name ??= actor.name) === actor.name);
    contains(gm.notifications.join(), `The sheet of ${name} refused`);
    same(stopButtons(gm).length, UNDER_WAY);
    await gm.reload();
    await table.advance(3000);
    same(await gm.js("game.actors.some(({ flags }) => flags['hard-landing']?.markers)"), false);
  },
);

inWorlds("rounds-v14", "a fall waits until the scenes have been migrated", async (table) => {
  const [gm, mend] = await openFailing(table, "Scene", () => true);
  contains(gm.notifications.join(), "Nothing is lost");
  await gm.js(FALL);
  await table.advance(5000);
  same(await gm.js("hp('New')"), 500);
  mend();
  await table.advance(20_000);
  same([stopButtons(gm).length, await gm.js("hp('New') < 500")], [UNDER_WAY, true]);
});

inWorlds("two-falls-v14", "a crash between the scenes and the chat keeps the way back for Undo", async (table) => {
  const gm = await table.open("gm", { wait: false });
  gm.holdFrom(({ field }) => field === "messages");
  await table.until(() => gm.isHolding);
  await gm.reload({ crashes: true });
  await table.advance(5000);
  await gm.card(1).click("Undo");
  same(await gm.js("[hp('A'), at('A')]"), [500, [4, 1, 60]]);
});

tableTest("a world that a later version has opened is left as it is", async (table) => {
  const gm = await gmWith(table, PAIR + JUMP + "await set('format', 4);");
  gm.close();
  for (const scene of table.world.scenes)
    scene.flags = JSON.parse(JSON.stringify(scene.flags).replaceAll('"3{', '"4{'));
  const stored = JSON.stringify(table.world.scenes);
  const later = await table.open("gm");
  await table.advance(3000);
  contains(later.notifications.join(), "Update the module");
  const refusal = "api().fall({ token: token('B'), distance: 30 }).catch(({ message }) => message)";
  contains(await later.js(refusal), "Update the module");
  same(JSON.stringify(table.world.scenes), stored);
});
