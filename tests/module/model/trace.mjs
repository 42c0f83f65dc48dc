// Shows one sequence step by step: node tests/module/model/trace.mjs SEED [FIRST_ACTION] [LAST_ACTION] [WAY]
//
// Each action is followed by what it changed on the undisturbed table. The disturbed table's cards follow each time
// that the two are brought level.

import { playSequence } from "./play.mjs";
import { wayFor } from "./session.mjs";

const [seed, first = 1, last = Infinity] = process.argv.slice(2, 5).map(Number);
const editions = { calm: 0, rough: 0 };
let shownSheets = {};
let current = 0;

const print = (line) => current >= first && current <= last && console.log(line);

function printCards(which, { chat }) {
  for (const { text } of chat.changedSince(editions[which])) print(`    ${which} card: ${text}`);
  editions[which] = chat.edition;
}

function log(step, { calm, rough, action, number }) {
  if (step !== "action") {
    print(`  ${step}`);
    return printCards("rough", rough);
  }
  current = number;
  print(`${number} ${JSON.stringify(action)}`);
  print(
    `    rough: leader ${rough.leader?.user}, bridge ${rough.table.bridge.isUp ? "up" : "down"}, failing writes ${rough.troubled?.user ?? "none"}`,
  );
  const { sheets, ground } = calm.referee.last;
  const now = { ...sheets, Bridge: ground.Bridge, Pit: ground.Pit };
  for (const [name, state] of Object.entries(now))
    if (JSON.stringify(state) !== JSON.stringify(shownSheets[name])) print(`    ${name}: ${JSON.stringify(state)}`);
  shownSheets = now;
  printCards("calm", calm);
}

await playSequence(seed, process.argv[5] ?? wayFor(seed), log).then(
  () => console.log("Nothing is wrong."),
  (error) => console.log(error.findings ? error.message : error),
);
