// A stick with a hidden jumper is two sticks, each with a card of its own.

import { contains, lacks, same } from "./checks.mjs";
import { gmWith, play } from "./delays.mjs";
import { RULES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const NAMES = ["Ann", "Bob", "Spy"];
const jump = (order) => `${RULES} await makeScene();
  await addToken('Ann', 5, 5); await addToken('Bob', 6, 5); await addToken('Spy', 7, 5, 0, { hidden: true, owner: null });
  const tokens = ${JSON.stringify(order)}.map(token);
  for (const each of tokens) await api().setTraits(each, 'parachuting', { bonus: 30, rig: 'static-line' });
  await api().jump({ tokens, distance: 900 });`;
const namesOn = (tab) => tab.cards.map(({ text }) => NAMES.filter((name) => text.includes(name)).join(" ")).sort();
const HEIGHTS = `${JSON.stringify(NAMES)}.map((name) => at(name)[2])`;

for (const order of [NAMES, NAMES.toReversed()]) {
  tableTest(`each card shows its own jumpers and their true heights (${order[0]} leaves first)`, async (table) => {
    const gm = await gmWith(table, jump(order));
    const player = await table.open("player");
    same([namesOn(gm), namesOn(player)], [["Ann Bob", "Spy"], ["Ann Bob"]]);
    for (const height of [750, 600]) {
      await play(gm, "api().advance(scene().tokens.contents)");
      same(await gm.js(HEIGHTS), [height, height, height]);
      same([namesOn(gm), namesOn(player)], [["Ann Bob", "Spy"], ["Ann Bob"]]);
      for (const { text } of [...gm.cards, ...player.cards]) contains(text, `${height} ft`);
    }
    lacks(player.card().text, "A creature");
  });
}

tableTest("the buttons of each card move only the jumpers that it shows", async (table) => {
  const gm = await gmWith(table, jump(NAMES));
  await gm.cardWith("Spy").click("Next round");
  same(await gm.js(HEIGHTS), [900, 900, 750]);
  await gm.cardWith("Ann").click("Next round");
  await gm.cardWith("Ann").click("Next round");
  same(await gm.js(HEIGHTS), [600, 600, 750]);
  await gm.cardWith("Ann").click("Undo from the start");
  same(await gm.js(HEIGHTS), [0, 0, 750]);
});
