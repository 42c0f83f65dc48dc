// Ways to hold a table up and let it go again, and other steps that tests of overlapping events share.

import { tableTest } from "./table/index.mjs";

export const CLIFF = "await makeScene([ground(box(0, 0, 5, 20), 30)]);";

export async function gmWith(table, script) {
  const gm = await table.open("gm");
  await play(gm, script);
  return gm;
}

/** Runs each script, and lets the table come to rest after it. */
export async function play(tab, ...scripts) {
  for (const script of scripts) {
    await tab.js(script.includes(";") ? script : `await ${script};`);
    await tab.idle();
  }
}

export const turns = (tab, ...steps) => play(tab, ...steps.map((step) => `combat().${step}()`));

export const offering = (tab, button) => tab.cards.filter(({ buttons }) => buttons.includes(button));

/** Undoes a whole card. The button's name depends on how many results the card has. */
export const undoOn = (card) => card.click(card.buttons.includes("Undo all") ? "Undo all" : "Undo");

/** Clicks Apply until no card has one. */
export async function applyAll(gm) {
  for (let clicks = 0; ; clicks++) {
    const [card] = offering(gm, "Apply");
    if (!card) return;
    if (clicks > 50) throw new Error(`Apply never goes away: ${card.text}`);
    await card.click("Apply");
    await gm.idle();
  }
}

export async function change(gm, card, fields) {
  await card.click("Change…");
  for (const [label, value] of Object.entries(fields)) gm.dialog.fill(label, value);
  await gm.submit("Apply the difference");
}

export const facesOn = (tab, text) => tab.cardWith(text).all(".hl-die").map(numberIn);
const numberIn = ({ textContent }) => Number(textContent.replace(",", ""));
export const totalOn = (card, name = "") =>
  card
    .part(".hl-target", name)
    .all(".hl-total")
    .reduce((sum, total) => sum + numberIn(total), 0);

export async function stopBridge(table, gm) {
  table.bridge.stop();
  await gm.linkIs("down");
}

export async function startBridge(table, gm) {
  table.bridge.start();
  await gm.linkIs("connected");
  await gm.idle();
}

export const DELAYS = {
  "no delay": { begin() {}, end() {} },
  "bridge off": { begin: stopBridge, end: startBridge },
  "bridge off for five minutes": {
    begin: stopBridge,
    async end(table, gm) {
      await table.advance(300_000);
      await startBridge(table, gm);
      await applyAll(gm);
    },
  },
  "bridge off across a reload": {
    begin: stopBridge,
    async end(table, gm) {
      await gm.reload();
      await startBridge(table, gm);
    },
  },
  "held for Apply": { begin: (_table, gm) => play(gm, "set('confirm', true)"), end: (_table, gm) => applyAll(gm) },
};

/** A test for each delay. It is given `delayed(gm, steps)`, which takes those steps while the table is held up. */
export function underEachDelay(name, test) {
  for (const [label, { begin, end }] of Object.entries(DELAYS))
    tableTest(`${name} (${label})`, (table) =>
      test(table, async (gm, steps) => {
        await begin(table, gm);
        await steps();
        await end(table, gm);
      }),
    );
}
