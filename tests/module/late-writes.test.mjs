// A leader's connection stalls, another tab takes over, and the first one's last write then arrives after all.

import assert from "node:assert/strict";
import { same } from "./checks.mjs";
import { ENDING } from "./ending.mjs";
import { tableTest } from "./table/index.mjs";

const FALL = "api().fall({ token: token('A'), distance: 60 }).finally(() => (globalThis.over = true))";
const FINISHED = "cardsOn(scene(), cards().slice(-3)).some(({ rolls }) => rolls.length) && !openEntries().length";
const HURT_ONCE = { each: [["hurt once", true, [1, 1, 40]]], stages: [["done", 60, ["applied"]]], open: [] };

/** Lets so many writes leave, not counting settings and round trips, and holds the rest. */
function holdAfter(tab, count) {
  let writes = 0;
  tab.holdFrom(({ field }) => !["settings", "users"].includes(field) && writes++ >= count);
}

/** Says whether the tab is holding a write, once it is or the expression has come true. */
async function stallsBefore(table, tab, expression) {
  const isTrue = tab.global.Function(`return ${expression}`);
  await table.until(() => tab.isHolding || isTrue());
  return tab.isHolding;
}

/** The old leader's write number `late` lands after so many of the new one's. Says whether each made that many. */
async function takeOver(table, [old, next], bridge, late, after) {
  const { link } = table.bridge;
  await next.js("await set('link', '');");
  await old.js("await set('link', value);", link);
  await old.linkIs("connected");
  await old.js("globalThis.over = false; await makeScene(); await addToken('A', 1, 1, 100); await idle();");
  await old.js("await set('link', value);", bridge === "here" ? link : "");
  await old.idle();
  holdAfter(next, after);
  if (bridge === "returning") await old.js(`await ${FALL};`);
  holdAfter(old, late);
  if (bridge === "returning") await old.js("await set('link', value);", link);
  else await old.js(`void ${FALL};`);
  const oldStalled = await stallsBefore(table, old, bridge === "away" ? "over" : FINISHED);
  await old.js("await set('link', '');");
  await next.js("await set('link', value);", link);
  await next.linkIs("connected");
  await next.js("globalThis.over = false; idle().then(() => (over = true));");
  const nextStalled = await stallsBefore(table, next, `over && ${FINISHED}`);
  old.resume();
  await old.js("await roundTrip();");
  next.resume();
  await next.js("await idle();");
  await old.until("over");
  await next.idle();
  return { oldStalled, nextStalled };
}

for (const quirks of ["", "duplicate-id-replaces"]) {
  for (const bridge of ["away", "here", "returning"]) {
    const title = `a former leader's late write changes nothing (bridge ${bridge}, ${quirks || "no quirks"})`;
    tableTest(title, { quirks }, async (table) => {
      const tabs = await table.openAll("gm", "gm2");
      let late = 0;
      let after = 0;
      for (;;) {
        const { oldStalled, nextStalled } = await takeOver(table, tabs, bridge, late, after);
        same({ late, after, ending: await tabs[1].js(ENDING) }, { late, after, ending: HURT_ONCE });
        if (nextStalled) after++;
        else if (oldStalled) [late, after] = [late + 1, 0];
        else break;
      }
      assert.ok(late >= 2);
    });
  }
}
