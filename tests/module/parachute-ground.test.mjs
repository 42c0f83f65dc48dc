// A jumper who drifts over uneven ground: the height that is left, and where the jump ends.

import assert from "node:assert/strict";
import { contains, same } from "./checks.mjs";
import { gmWith, play, turns } from "./delays.mjs";
import { RULES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const SKIP = "Skip to the next roll";

/** On the sample map. The wind carries the Horse over the 30 ft cliff just as it comes down to 30 ft. */
async function horseJumps(table) {
  const gm = await table.open("gm");
  await gm.js("select('Horse');");
  await gm.tool("Parachute");
  gm.dialog.fill("Altitude", 630).fill("Drop zone", "9, 4").fill("Parachuting bonus", 20);
  await gm.dialog.fill("Rig", "Static line").fill("Wind", "Light").click("West");
  await gm.submit("Parachute");
  return gm;
}

async function clickUntilLanded(gm, button) {
  for (let clicks = 0; clicks < 9 && gm.card().buttons.includes(button); clicks++) await gm.card().click(button);
}

for (const [how, descend] of Object.entries({
  "round by round": (gm) => clickUntilLanded(gm, "Next round"),
  "by two Skips": async (gm) => {
    await gm.card().click(SKIP);
    await gm.card().click(SKIP);
  },
  "by Finish the descent": async (gm) => {
    await play(gm, "fight('Horse')");
    await turns(gm, "endCombat");
    await gm.cardWith("Combat ended in mid-air").click("Finish the descent");
  },
})) {
  tableTest(`a jumper who drifts onto a cliff at its own height lands there, ${how}`, async (table) => {
    const gm = await horseJumps(table);
    await descend(gm);
    contains(gm.cardWith("Horse lands").text, "A safe landing");
    same(await gm.js("[at('Horse'), statuses('Horse')]"), [[4, 3, 30], []]);
  });
}

/** The wind carries A two spaces east in each round, from column 9. The other ground begins at column 10. */
const jumpBeside = (height, altitude) => `${RULES}
  await makeScene([ground(box(10, 0, 20, 20), ${height})]); await addToken('A', 9, 5);
  await api().setTraits(token('A'), 'parachuting', { bonus: 30, rig: 'static-line' });
  await api().jump({ token: token('A'), distance: ${altitude}, inputs: { wind: 'heavy', wind_heading: 90 } });`;

for (const [label, height] of Object.entries({ cliff: 200, pit: -100 })) {
  tableTest(`the height to go is from the ${label} that a jumper has just drifted over`, async (table) => {
    const gm = await gmWith(table, jumpBeside(height, 900));
    for (const [column, elevation] of [
      [11, 750],
      [13, 600],
    ]) {
      await gm.card().click("Next round");
      same(await gm.js("at('A')"), [column, 5, elevation]);
      contains(gm.card().text, `${elevation - height} ft to go`);
    }
  });
}

tableTest("a jumper who drifts towards a cliff is never inside it", async (table) => {
  const gm = await gmWith(table, jumpBeside(200, 300));
  for (let round = 0; round < 4 && gm.card().buttons.includes("Next round"); round++) {
    await gm.card().click("Next round");
    const [column, , elevation] = await gm.js("at('A')");
    assert.ok(column + 0.5 < 10 || elevation >= 200, `A is in column ${column} at ${elevation} ft.`);
  }
  same(await gm.js("statuses('A')"), []);
});

for (const [height, altitude] of [
  [200, 650],
  [-100, 450],
]) {
  tableTest(`Skip ends where single rounds do, from ${altitude} ft onto ground at ${height} ft`, async (table) => {
    const gm = await table.open("gm");
    const endings = [];
    for (const button of ["Next round", SKIP]) {
      await play(gm, jumpBeside(height, altitude));
      await clickUntilLanded(gm, button);
      endings.push(await gm.js("[at('A'), hp('A'), statuses('A')]"));
    }
    same(endings[1], endings[0]);
    same(endings[0][0][2], height);
  });
}

tableTest("a landing can be rerolled after its ground has gone and the jumper has fallen again", async (table) => {
  const gm = await horseJumps(table);
  await clickUntilLanded(gm, "Next round");
  const [, , landedAt] = await gm.js("at('Horse')");
  await gm.js("await api().collapse('Cliff');");
  await table.settle();
  const fallen = await gm.js("at('Horse')");
  same([landedAt, fallen[2]], [30, 0]);
  await gm.cardWith("Horse lands").click("Reroll");
  same([gm.notifications, await gm.js("at('Horse')")], [[], fallen]);
});
