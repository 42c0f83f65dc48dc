// Buttons, settings and tools that are used twice, in two tabs, or while another is open.

import { contains, lacks, same } from "./checks.mjs";
import { tableTest } from "./table/index.mjs";

const OPEN_MENU =
  "for (const key of value) await new (game.settings.menus.get('hard-landing.' + key).type)().render();";
const dialogsWith = (gm, text) => gm.dialogs.filter((dialog) => dialog.text.includes(text));

async function selfCheckReport(table, gm) {
  await table.until(() => !dialogsWith(gm, "Checking…").length);
  const dialogs = dialogsWith(gm, "bug report");
  same(dialogs.length, 1);
  return dialogs[0].field("Report").value;
}

tableTest("a double click is one round", async (table) => {
  const gm = await table.open("gm");
  await gm.js("await api().burn({ token: token('Knight'), inputs: { pulse: 2 } });");
  for (const count of [1, 2]) {
    gm.card()
      .part("button", "Next round")
      .element.dispatchEvent(new gm.global.MouseEvent("click", { detail: count }));
    await gm.idle();
  }
  same(await gm.js("hp('Knight')"), 43);
});

tableTest("two GMs who change different things in Rules both keep theirs", async (table) => {
  const [gm, second] = await table.openAll("gm", "gm2");
  for (const tab of [gm, second]) await tab.openMenu("Rules and options");
  gm.dialog.fill("Falls", "Your own numbers").fill("Hit points count", "Down, past 0");
  gm.dialog.part("details", "Your own numbers").fill("Damage for each step", "2d4");
  await gm.submit("Save");
  second.dialog.part("details", "Your own numbers").fill("Height of a step", 15);
  await second.submit("Save");
  await gm.js("await set('askSeconds', 0); await api().fall({ token: token('Scout'), distance: 30 });");
  same(await gm.js("[formulas(), game.settings.get('hard-landing', 'hpDirection')]"), [["4d4"], "negative"]);
});

tableTest("a double click on Create macros makes each once", async (table) => {
  const gm = await table.open("gm");
  await gm.js(OPEN_MENU, ["macros", "macros"]);
  await table.settle();
  const names = await gm.js("game.macros.map(({ name }) => name)");
  same([names.includes("Fall"), names], [true, [...new Set(names)]]);
});

tableTest("a double click on the self-check runs it once", async (table) => {
  const gm = await table.open("gm");
  await gm.js(OPEN_MENU, ["selfCheck", "selfCheck"]);
  await table.settle();
  lacks(await selfCheckReport(table, gm), "FAIL");
});

tableTest("the self-check passes with Connection and Rules open, and leaves them open", async (table) => {
  const gm = await table.open("gm");
  await gm.js(OPEN_MENU, ["connection", "rules", "selfCheck"]);
  await table.settle();
  lacks(await selfCheckReport(table, gm), "FAIL");
  same(gm.dialogs.length, 3);
});

tableTest("a scene's unit is asked for in one dialog, however often", async (table) => {
  const gm = await table.open("gm");
  await gm.js("await makeScene([], { grid: { units: 'paces?' } }); await addToken('A', 1, 1);");
  gm.start("api().fall({ token: token('A'), distance: 30 })");
  await table.settle();
  contains(gm.dialog.text, "One space is");
  await gm.card().click("Set the scene's unit");
  same(dialogsWith(gm, "One space is").length, 1);
});

tableTest("Answer for them opens one dialog, though the card is drawn again", async (table) => {
  const [gm] = await table.openAll("gm", "player");
  await gm.js("await addTraits('Scout', { dnd5e: { monk_level: 4 } });");
  gm.start("api().fall({ token: token('Scout'), distance: 30 })");
  await table.advance(3000);
  await gm.card().click("Answer for them");
  await gm.card().click("Answer for them");
  same(gm.dialogs.length, 1);
});
