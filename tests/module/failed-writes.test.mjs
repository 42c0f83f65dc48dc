// Each write of a fall, a change and an undo fails in turn, and the run still ends as a clean one does.

import assert from "node:assert/strict";
import { same } from "./checks.mjs";
import { ENDING } from "./ending.mjs";
import { tableTest } from "./table/index.mjs";

const HIT_POINTS = { system: { attributes: { hp: { value: 500, max: 500, temp: 4 } } } };
const FALL = "api().fall({ tokens: scene().tokens.contents, distance: 60 })";

async function amend(tab) {
  await tab.card().click("Change…");
  tab.dialog.fill("Height", 90).click("Apply the difference", { wait: false });
}

// For each step: what comes before it, and how it is started.
const STEPS = {
  apply: ["0", (tab) => void tab.start(FALL)],
  amend: [FALL, amend],
  undo: [FALL, (tab) => void tab.start("api().undo(cards().at(-1))")],
};
const FAULTS = {
  "tab dies": { once: false, lands: false },
  "write fails": { once: true, lands: false },
  "reply lost": { once: true, lands: true },
};
const PASSING = ["write fails", "reply lost"];
const CASES = {
  "one target": { targets: 1, faults: Object.keys(FAULTS) },
  "two targets": { targets: 2, faults: Object.keys(FAULTS) },
  dnd5e: { system: "dnd5e@5", targets: 1, faults: PASSING, actor: HIT_POINTS },
  pf2e: { system: "pf2e", targets: 1, faults: PASSING, actor: HIT_POINTS },
  hm3: { system: "hm3", targets: 1, faults: PASSING },
};

/** Gives the ending, and how many writes the leader made. The leader is the first of `tabs`, before and after. */
async function run(table, tabs, step, { targets, actor = {} }, fault, failAfter = Infinity) {
  const [leader, other] = tabs;
  const [before, begin] = STEPS[step];
  await leader.js(
    `
    await makeScene();
    for (let n = 0; n < ${targets}; n++) await addToken('T' + n, n, 1, 100, { actor: value, owner: n ? null : 'player' });
    await (${before});
    `,
    actor,
  );
  await table.settle();
  const { practice } = leader.global;
  Object.assign(practice, FAULTS[fault], { writes: 0, failAfter });
  await begin(leader);
  if (fault === "tab dies") {
    await leader.until(`practice.writes > ${failAfter}`);
    await leader.reload();
    await other.linkIs("connected");
    await leader.linkIs("standby");
    tabs.reverse();
  } else await table.settle();
  const { writes } = practice;
  practice.failAfter = Infinity;
  await tabs[0].idle();
  return { ending: await tabs[0].js(ENDING), writes };
}

for (const [label, { system, faults, ...cast }] of Object.entries(CASES)) {
  for (const step of Object.keys(STEPS)) {
    tableTest(`failing after each write ends as a clean run does (${label}, ${step})`, { system }, async (table) => {
      const tabs = await table.openAll("gm", "gm2");
      const { ending: clean, writes } = await run(table, tabs, step, cast);
      assert.ok(writes >= 4);
      same(
        clean.each.map(([hurt]) => hurt),
        Array(cast.targets).fill(step === "undo" ? "unhurt" : "hurt once"),
      );
      for (const fault of faults) {
        for (let after = 0; after < writes; after++) {
          const { ending } = await run(table, tabs, step, cast, fault, after);
          same({ fault, after, ending }, { fault, after, ending: clean });
        }
      }
    });
  }
}
