// Every roll that deals damage is among the dice on the face of its card.

import assert from "node:assert/strict";
import { same, sum } from "./checks.mjs";
import { gmWith, play, totalOn } from "./delays.mjs";
import { tableTest } from "./table/index.mjs";

const ORCS = `await set('askSeconds', 0); await makeScene();
  await addToken('Orc', 5, 5, 0, { owner: null }); await addToken('Ogre', 6, 5, 0, { owner: null });`;
const diceOn = (card) =>
  card
    .all(".hl-die")
    .filter((die) => !die.closest("details"))
    .map(({ textContent }) => Number(textContent));
const ROLLED_IN_CHAT = "cards().at(-1).toObject().rolls.map((roll) => JSON.parse(roll).total)";

for (const [label, more] of Object.entries({ "": "", ", with damage on landing": "extra: '2d10 piercing'" })) {
  tableTest(`the dice of Your own numbers add up to the total, added damage included${label}`, async (table) => {
    const gm = await gmWith(table, ORCS);
    await gm.openMenu("Rules and options");
    gm.dialog.fill("Falls", "Your own numbers").part("details", "Your own numbers").fill("Damage added once", "2d4");
    await gm.submit("Save");
    await play(gm, `api().fall({ token: token('Orc'), distance: 30, ${more} })`);
    const lost = 500 - (await gm.js("hp('Orc')"));
    for (const tab of [gm, await table.open("player")]) {
      same(diceOn(tab.card()).length, more ? 7 : 5);
      same([sum(diceOn(tab.card())), totalOn(tab.card())], [lost, lost]);
    }
    same(sum(await gm.js(ROLLED_IN_CHAT)), lost);
  });
}

tableTest("a ram's attachment dice are on the card, and account for the damage that they add", async (table) => {
  const gm = await gmWith(table, ORCS);
  const ram = async (attachment) => {
    const before = await gm.js("hp('Ogre')");
    const inputs = `{ attachment_damage: ${attachment} }`;
    await play(gm, `api().ram({ token: token('Orc'), other: token('Ogre'), speed: 30, inputs: ${inputs} })`);
    return before - (await gm.js("hp('Ogre')"));
  };
  const plain = await ram(0);
  const spiked = await ram("'3d6'");
  for (const tab of [gm, await table.open("player")]) {
    same(diceOn(tab.card()).length, 3);
    same(sum(diceOn(tab.card())), spiked - plain);
  }
});

tableTest("a save is not among the damage dice", async (table) => {
  const gm = await gmWith(table, "await makeScene([ground(box(5, 0, 3, 20), -20, { saveDc: 30 })]);");
  await play(gm, "addToken('Orc', 4, 5, 0, { owner: null })", "walk('Orc', [[5, 5]])");
  assert.match(gm.card().text, /1d20/);
  same([diceOn(gm.card()).length, sum(diceOn(gm.card()))], [2, totalOn(gm.card())]);
});
