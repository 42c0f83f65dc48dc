// A card stays true as the table moves on, and shows only the buttons that would be accepted.

import assert from "node:assert/strict";
import { playWatchingChat } from "./chat-log.mjs";
import { contains, lacks, same } from "./checks.mjs";
import { gmWith, offering, play } from "./delays.mjs";
import { BURN, JUMP, LEDGE, PAIR, region, RULES, STEP_OFF } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

const LONG_FALL = `${RULES} await makeScene([ground(box(0, 0, 5, 20), 1000)]);
  await addToken('A', 4, 1, 1000); await fight('A'); await ${STEP_OFF};`;
const PARACHUTE = `${RULES} ${PAIR} ${JUMP} await api().advance(token('A'));`;

for (const [label, [start, end]] of Object.entries({
  "a faller is rescued": [LONG_FALL, (gm) => gm.card().click("Rescue: A")],
  "a jumper is rescued": [PARACHUTE, (gm) => gm.card().click("Rescue: A")],
  "a faller is set down": [LONG_FALL, (gm) => play(gm, "walk('A', [[2, 1, 1000]])")],
  "a faller is deleted": [LONG_FALL, (gm) => play(gm, "token('A').delete()")],
})) {
  tableTest(`a card gives no height to go once ${label}`, async (table) => {
    const gm = await gmWith(table, start);
    const player = await table.open("player");
    contains(gm.card(0).text, "ft to go");
    await end(gm);
    for (const tab of [gm, player]) lacks(tab.card(0).text, "to go");
  });
}

tableTest("the card in the chat loses Undo when its token is deleted with its sheet", async (table) => {
  const gm = await gmWith(table, LEDGE + "await addToken('Orc', 4, 3, 30, { owner: null });");
  await play(gm, "walk('Orc', [[5, 3]])");
  assert.ok(gm.card().buttons.includes("Undo"));
  await playWatchingChat(gm, "token('Orc').delete()");
  lacks(String(gm.card().buttons), "Undo");
});

tableTest("Undo on a deleted token whose actor remains gives the hit points back", async (table) => {
  const gm = await gmWith(table, LEDGE);
  await play(gm, STEP_OFF, "token('A').delete()");
  await gm.card().click("Undo");
  same([await gm.js("game.actors.getName('A').system.health.value"), gm.notifications], [500, []]);
});

for (const [label, [start, next]] of Object.entries({
  "a burn, once another has begun": [PAIR + BURN, BURN],
  "a long fall, once a jump has begun": [LONG_FALL, JUMP],
  "a fall, once the actor is deleted": [`${LEDGE} await ${STEP_OFF};`, "token('A').actor.delete()"],
  "a burn, once the actor is deleted": [PAIR + BURN, "token('A').actor.delete()"],
})) {
  tableTest(`Apply again is not both shown and refused for ${label}`, async (table) => {
    const gm = await gmWith(table, start);
    await gm.card(0).click("Undo");
    await playWatchingChat(gm, next);
    if (gm.card(0).buttons.includes("Apply again")) await gm.card(0).click("Apply again");
    same(gm.notifications, []);
  });
}

const CHARGE = `await makeScene(); await addToken('Horse', 0, 2, 0, { owner: null }); await addToken('Guard', 25, 2);
  await set('ramRules', 'chaos-fantasy'); await set('offerRams', true); await fight('Horse', 'Guard');
  await walk('Horse', [[24, 2]]);`;

for (const [label, moves] of Object.entries({
  "both have left": ["walk('Horse', [[24, 9]])", "walk('Guard', [[28, 0]])"],
  "the target has left": ["walk('Guard', [[28, 0]])"],
  "the target is deleted": ["token('Guard').delete()"],
})) {
  tableTest(`a ram offer has no buttons once ${label}`, async (table) => {
    const gm = await gmWith(table, CHARGE);
    same(offering(gm, "Ram…").length, 1);
    await playWatchingChat(gm, ...moves);
    same(gm.card(0).buttons, []);
  });
}

tableTest("a ram offer stays while the two are still side by side", async (table) => {
  const gm = await gmWith(table, CHARGE);
  await play(gm, "walk('Guard', [[25, 3]])");
  same(offering(gm, "Ram…").length, 1);
});

tableTest("there is no Undo for someone who was landed on and is unhurt", async (table) => {
  const gm = await gmWith(
    table,
    LEDGE + "await addToken('B', 5, 1); await api().setTraits(token('B'), 'pf2e', { reflex: 40 });",
  );
  await play(gm, STEP_OFF);
  same(await gm.js("[hp('A'), hp('B')]"), [485, 500]);
  contains(gm.card().text, "Unhurt");
  lacks(String(gm.card().buttons), "Undo: B");
});

tableTest("someone who was pushed and is unhurt keeps their Undo", async (table) => {
  const gm = await gmWith(table, RULES + PAIR);
  await play(gm, "api().push({ tokens: [token('A'), token('B')], from: { x: 50, y: 50 }, distance: 5 })");
  await gm.card().click("Undo: B");
  same(await gm.js("at('B')"), [8, 8, 0]);
});

tableTest("Collapse on a plain pit is refused without saying that it has given way", async (table) => {
  const gm = await gmWith(table, "await makeScene([ground(box(5, 0, 3, 3), -20, {}, { name: 'Pit' })]);");
  const refusal = await gm.js(`api().collapse(${region("Pit")}).then(() => '', ({ message }) => message)`);
  contains(refusal, "Pit");
  for (const words of ["already given way", "Undo on its card"]) lacks(refusal, words);
});

tableTest("Reroll can turn a fall into a save at the edge, and back", async (table) => {
  const gm = await gmWith(table, "await makeScene([ground(box(5, 0, 3, 20), -20, { saveDc: 11 })]);");
  await play(gm, "addToken('Orc', 4, 5, 0, { owner: null })", "walk('Orc', [[5, 5]])");
  const places = new Set();
  for (let reroll = 0; reroll < 20; reroll++) {
    const [place, isHurt] = await gm.js("[at('Orc').join(), hp('Orc') < 500]");
    places.add(`${place} ${isHurt}`);
    await gm.card().click("Reroll");
  }
  same([[...places].sort(), gm.notifications], [["4,5,0 false", "5,5,-20 true"], []]);
});
