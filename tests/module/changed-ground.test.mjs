// Offers and held falls whose ground is edited before the GM answers them.

import { playWatchingChat } from "./chat-log.mjs";
import { contains, lacks, same } from "./checks.mjs";
import { applyAll, gmWith, offering, play } from "./delays.mjs";
import { editGround, region, RULES, STEP_OFF } from "./setups.mjs";
import { after, stage } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const PIT = `${RULES} await makeScene([ground(box(5, 0, 5, 5), -20, {}, { name: 'Pit' })]); await addToken('A', 4, 1);`;
const BLINK = "walk('A', [[6, 1]], { action: 'blink' })";
const HOLD = "set('confirm', true)";
const dig = (depth) => editGround("Pit", `{ system: { height: ${-depth} } }`);

for (const depth of [60, 10]) {
  tableTest(`an open offer shows the drop after its 20 ft pit becomes ${depth} ft deep`, async (table) => {
    const gm = await gmWith(table, PIT);
    await play(gm, BLINK);
    contains(gm.card().text, "A: 20 ft");
    await playWatchingChat(gm, dig(depth));
    same(offering(gm, "Fall").length, 1);
    const [offer] = offering(gm, "Fall");
    contains(offer.text, `A: ${depth} ft`);
    await offer.click("Fall");
    same(await gm.js("[hp('A'), at('A')]"), [500 - depth / 2, [6, 1, -depth]]);
  });

  tableTest(`a held fall does not say 20 ft after its pit becomes ${depth} ft deep`, async (table) => {
    const gm = await gmWith(table, PIT);
    await play(gm, HOLD, STEP_OFF);
    contains(gm.card().text, "A falls 20 ft");
    await playWatchingChat(gm, dig(depth));
    // The card may show the new figure, or withdraw itself in favour of an offer.
    const open = [...offering(gm, "Apply"), ...offering(gm, "Fall")];
    same(open.length, 1);
    contains(open[0].text, `${depth} ft`);
    lacks(open[0].text, "20 ft");
    if (open[0].buttons.includes("Fall")) await open[0].click("Fall");
    await applyAll(gm);
    same(await gm.js("[hp('A'), at('A')]"), [500 - depth / 2, [5, 1, -depth]]);
  });
}

tableTest("an offer has no Fall button once its pit is deleted", async (table) => {
  const gm = await gmWith(table, PIT);
  await play(gm, BLINK, `${region("Pit")}.delete()`);
  same([offering(gm, "Fall").length, await gm.js("[hp('A'), at('A')]")], [0, [500, [6, 1, 0]]]);
});

tableTest("a held fall withdraws itself once its pit is deleted", async (table) => {
  const gm = await gmWith(table, PIT);
  await play(gm, HOLD, STEP_OFF, `${region("Pit")}.delete()`);
  same([offering(gm, "Apply").length, await gm.js("[hp('A'), at('A')]")], [0, [500, [5, 1, 0]]]);
});

tableTest("a held fall withdraws itself once a bridge is restored under it", async (table) => {
  const gm = await gmWith(
    table,
    `${RULES} await makeScene([
      ground(box(0, 0, 5, 20), 30), ground(box(5, 1, 4, 1), 30, { overhead: true }, { name: 'Bridge' })]);
    ${editGround("Bridge", "{ disabled: true }")} await addToken('A', 4, 1, 30);`,
  );
  await play(gm, HOLD, STEP_OFF);
  same(offering(gm, "Apply").length, 1);
  await playWatchingChat(gm, editGround("Bridge", "{ disabled: false }"));
  same([offering(gm, "Apply").length, await gm.js("[hp('A'), at('A')]")], [0, [500, [5, 1, 30]]]);
  await play(gm, "set('confirm', false)", "walk('A', [[5, 2]])");
  same(await gm.js("[hp('A'), at('A')]"), [485, [5, 2, 0]]);
});

tableTest("a token in the air in a pit is not buried when the pit's floor rises past it", async (table) => {
  const [gm] = await stage(table, "ground(box(5, 0, 3, 3), -40)", ["'A', 6, 1, -40"]);
  const setHeight = (height) =>
    `scene().regions.contents[0].behaviors.contents[0].update({ system: { height: ${height} } })`;
  same(await after(table, gm, setHeight(-50)), [[], ["ground"], [6, 1, -40]]);
  same(await after(table, gm, setHeight(-20)), [[], [], [6, 1, -20]]);
});

tableTest("Undo of a fall from the air does not bury a token under a floor that has risen since", async (table) => {
  const [gm] = await stage(table, "ground(box(2, 2, 3, 3), -40)", ["'A', 3, 3, -40"]);
  const setFloor = (height) =>
    `scene().regions.contents[0].behaviors.contents[0].update({ system: { height: ${height} } })`;
  await after(table, gm, setFloor(-60));
  await gm.card().click("Fall");
  await after(table, gm, setFloor(-20));
  await gm.cardWith("falls 20 ft").click("Undo");
  same(await gm.js("[at('A'), hp('A')]"), [[3, 3, -20], 500]);
});

tableTest("a jumper is lifted by a floor that rises past them, and lands on it in the next round", async (table) => {
  const [gm] = await stage(table, "ground(box(2, 2, 9, 9), -60)", ["'A', 6, 6, -60"]);
  await after(table, gm, "api().jump({ tokens: [token('A')], distance: 10 })");
  const raise = "scene().regions.contents[0].behaviors.contents[0].update({ system: { height: -40 } })";
  same([(await after(table, gm, raise))[2], await gm.js("hp('A')")], [[6, 6, -40], 500]);
  await gm.card().click("Next round");
  same([await gm.js("at('A')[2]"), gm.card().buttons.includes("Next round")], [-40, false]);
});
