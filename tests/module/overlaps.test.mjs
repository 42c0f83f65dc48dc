// Things that happen to a token while something else of its own is waiting or under way.

import assert from "node:assert/strict";
import { contains, lacks, same } from "./checks.mjs";
import { applyAll, CLIFF, gmWith, offering, play, startBridge, stopBridge, turns, underEachDelay } from "./delays.mjs";
import { tableTest } from "./table/index.mjs";

const PAIR = "await makeScene(); await addToken('A', 5, 5); await addToken('B', 8, 8);";
const BURN = "await api().burn({ token: token('A'), inputs: { blast: 5, pulse: 10 } });";
const EXPERT = "await addTraits('A', { parachuting: { bonus: 30 } });";
const JUMP = "await api().jump({ tokens: [token('A')], distance: 5000 });";
const CHATTER = "ChatMessage.createDocuments(Array.from({ length: 101 }, () => ({ content: 'Hello' })))";
const TERRACES = `
  await set('fallRules', 'pf2e');
  await makeScene([ground(box(0, 0, 5, 20), 60), ground(box(5, 0, 5, 20), 30)]); await addToken('A', 4, 1, 60);
`;

underEachDelay("a burn has a pulse for each of three turns", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + "await fight('A', 'B');" + BURN);
  await delayed(gm, () => turns(gm, "nextRound", "nextRound", "nextRound"));
  same([await gm.js("hp('A')"), gm.cards.length], [465, 4]);
  contains(gm.card().text, "Running total 35");
});

underEachDelay("the turns count even if the blast itself is waiting", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + "await fight('A', 'B');");
  await delayed(gm, async () => {
    await play(gm, BURN);
    await turns(gm, "nextRound", "nextRound", "previousRound", "nextRound", "nextRound");
  });
  same(await gm.js("hp('A')"), 465);
});

underEachDelay("Put out comes after the pulses that are owed, and before later turns", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + "await fight('A', 'B');" + BURN);
  await delayed(gm, async () => {
    await turns(gm, "nextRound", "nextRound");
    await offering(gm, "Put out: A").at(-1).click("Put out: A");
    await turns(gm, "nextRound");
  });
  same(await gm.js("[hp('A'), statuses('A'), leftOnScene()]"), [475, [], []]);
});

underEachDelay("a jumper descends for each of three turns", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');" + JUMP);
  await delayed(gm, () => turns(gm, "nextRound", "nextRound", "nextRound"));
  same([await gm.js("at('A')[2]"), gm.cards.length], [3200, 1]);
});

tableTest("a jumper's turn counts while its player is still choosing", async (table) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');" + JUMP);
  const player = await table.open("player");
  await turns(gm, "nextRound", "nextRound", "nextRound");
  for (const altitude of [4400, 3800, 3200]) {
    same(player.dialogs.length, 1);
    await player.submit("Confirm");
    same(await gm.js("at('A')[2]"), altitude);
  }
  same(player.dialogs.length, 0);
});

for (const user of ["gm", "player"]) {
  underEachDelay(`the ${user} walks off two terraces, and each is a fall`, async (table, delayed) => {
    const gm = await gmWith(table, TERRACES);
    const mover = user === "gm" ? gm : await table.open(user);
    await play(gm, "set('askSeconds', 0)");
    await delayed(gm, () => play(mover, "walk('A', [[5, 1]])", "walk('A', [[9, 1]])", "walk('A', [[10, 1]])"));
    same(await gm.js("[hp('A'), at('A'), leftOnScene()]"), [470, [10, 1, 0], []]);
    same(gm.cards.filter(({ text }) => text.includes("A falls 30 ft")).length, 2);
  });
}

underEachDelay("a walk off a ledge follows an earlier typed fall", async (table, delayed) => {
  const gm = await gmWith(table, TERRACES);
  await delayed(gm, () => play(gm, "api().fall({ token: token('A'), distance: 20 })", "walk('A', [[5, 1]])"));
  same(await gm.js("[hp('A'), at('A')]"), [475, [5, 1, 30]]);
});

underEachDelay("a walk off a ledge does not lose a burn, nor the burn the fall", async (table, delayed) => {
  const gm = await gmWith(table, TERRACES + "await fight('A');");
  await delayed(gm, () => play(gm, BURN, "walk('A', [[5, 1]])", "combat().nextRound()"));
  same(await gm.js("[hp('A'), at('A')]"), [470, [5, 1, 30]]);
});

tableTest("the second fall gets its card once the first is applied", async (table) => {
  const gm = await gmWith(table, TERRACES + "await set('confirm', true);");
  await play(gm, "walk('A', [[5, 1]])", "walk('A', [[10, 1]])");
  same(gm.cards.length, 1);
  contains(gm.card().text, "Waiting behind this");
  await gm.card().click("Apply");
  same([gm.cards.length, await gm.js("hp('A')")], [2, 485]);
  lacks(gm.card(0).text, "Waiting");
});

for (const [how, setDown] of Object.entries({
  "in one write": ["token('A').update({ x: 400, y: 100, elevation: 30 })"],
  "dragged, then lowered": ["walk('A', [[4, 1]])", "token('A').update({ elevation: 30 })"],
})) {
  underEachDelay(`a jump ends when the GM sets it on a ledge, ${how}`, async (table, delayed) => {
    const gm = await gmWith(table, CLIFF + "await addToken('A', 9, 1); await fight('A');" + JUMP);
    await delayed(gm, async () => {
      await turns(gm, "nextRound");
      await play(gm, ...setDown);
      same(await gm.js("[at('A'), statuses('A')]"), [[4, 1, 30], []]);
      await play(gm, "walk('A', [[5, 1]])");
      await turns(gm, "nextRound");
    });
    contains(await gm.js("api().advance(token('A')).catch((error) => error.message)"), "Nobody here");
    same(await gm.js("[formulas(), hp('A') + rolled(), at('A')]"), [["3d6"], 500, [5, 1, 0]]);
    contains(gm.card(0).text, "Set down by the GM");
  });
}

underEachDelay("a long faller who steps back towards the cliff is put back", async (table, delayed) => {
  const gm = await gmWith(
    table,
    `await set('fallRules', 'harnmaster'); await set('askSeconds', 0);
    await makeScene([ground(box(0, 0, 5, 20), 1500)]); await addToken('A', 4, 1, 1500); await fight('A');`,
  );
  const player = await table.open("player");
  await play(player, "walk('A', [[5, 1]])");
  same(await gm.js("at('A')"), [5, 1, 1007]);
  await delayed(gm, async () => {
    await play(player, "press('A', -1, 0, 1)");
    same(await gm.js("[at('A'), statuses('A')]"), [[5, 1, 1007], ["hardLandingFalling"]]);
    await turns(gm, "nextRound");
  });
  same(await gm.js("[at('A'), formulas().length, hp('A') + rolled()]"), [[5, 1, 0], 1, 500]);
});

for (const [label, move] of Object.entries({
  "types elevation 0": "token('A').update({ elevation: 0 })",
  "types a greater height": "token('A').update({ elevation: 9000 })",
  "walks against the drift": "press('A', -1, 0, 3)",
  teleports: "walk('A', [[1, 1, 0]], { action: 'blink' })",
  "presses Ctrl+Z": "token('A').move({ elevation: 0 }, { method: 'undo' })",
})) {
  for (const [state, check, altitude] of [
    ["fouled chute", 2, 4400],
    ["canopy", 30, 4850],
  ]) {
    tableTest(`a player under a ${state} who ${label} is put back`, async (table) => {
      const gm = await gmWith(table, PAIR + EXPERT + "await set('askSeconds', 0);" + JUMP);
      const player = await table.open("player");
      const inputs = { action: "deploy", check, wind: "heavy", wind_heading: 90 };
      await gm.js("await api().advance(token('A'), { inputs: value }); await idle();", inputs);
      const before = await gm.js("[at('A'), statuses('A')]");
      same(before[0][2], altitude);
      await play(player, move);
      same(await gm.js("[at('A'), statuses('A')]"), before);
      await play(gm, "api().advance(token('A'), { inputs: { action: 'none' } })");
      same(await gm.js("at('A')[2]"), 2 * altitude - 5000);
    });
  }
}

underEachDelay("Finish the descent lands a jumper when it can", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');" + JUMP);
  await delayed(gm, async () => {
    await turns(gm, "nextRound", "endCombat");
    await gm.cardWith("Combat ended in mid-air").click("Finish the descent");
  });
  same(await gm.js("[at('A')[2], hp('A'), statuses('A'), leftOnScene()]"), [0, 500, [], []]);
  assert.ok(gm.cards.some(({ text }) => text.includes("A lands")));
});

tableTest("Finish the descent waits for an open choice, and then lands", async (table) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');" + JUMP);
  const player = await table.open("player");
  await turns(gm, "nextRound", "endCombat");
  await gm.cardWith("Combat ended in mid-air").click("Finish the descent");
  same(await gm.js("at('A')[2]"), 5000);
  await player.submit("Confirm");
  same([await gm.js("[at('A')[2], statuses('A')]"), player.dialogs.length], [[0, []], 0]);
});

underEachDelay("combat ends while the exit itself is waiting", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + EXPERT + "await fight('A', 'B');");
  await delayed(gm, () => play(gm, JUMP, "combat().endCombat()"));
  await gm.cardWith("Combat ended in mid-air").click("Finish the descent");
  await applyAll(gm);
  same(await gm.js("[at('A')[2], statuses('A')]"), [0, []]);
});

tableTest("101 messages do not hide a held fall", async (table) => {
  const gm = await gmWith(table, TERRACES + "await set('confirm', true);");
  await play(gm, "walk('A', [[5, 1]])", CHATTER, "api().fall({ token: token('A'), distance: 30 }).catch(() => {})");
  same([offering(gm, "Apply").length, await gm.js("hp('A')")], [1, 500]);
});

for (const [label, [start, again]] of Object.entries({
  fall: ["await token('A').update({ elevation: 200 });", "api().fall({ token: token('A'), distance: 30 })"],
  pulse: [BURN, "api().advance(token('A'))"],
  "round of a jump": [JUMP, "api().advance(token('A'))"],
})) {
  tableTest(`a second ${label} behind a held one goes the same with 101 messages between`, async (table) => {
    const gm = await table.open("gm");
    const endings = [];
    for (const between of ["null", CHATTER]) {
      await play(gm, "await set('confirm', false);" + TERRACES + start, "set('confirm', true)", again, between);
      const reply = await gm.js(`${again}.then(({ status }) => status, (error) => error.message)`);
      await gm.idle();
      const held = offering(gm, "Apply").length;
      await applyAll(gm);
      endings.push([reply, held, await gm.js("[hp('A'), at('A'), cardsOn(scene()).length]")]);
    }
    same(endings[1], endings[0]);
    same(endings[0][1], 1);
  });
}

for (const [label, start, probe, expected] of [
  ["a burn pulses", BURN, "hp('A')", [485, 475]],
  ["a jumper descends", JUMP, "at('A')[2]", [4400, 3800]],
]) {
  underEachDelay(`${label} on its first own turn, in the round that it began`, async (table, delayed) => {
    const gm = await gmWith(table, PAIR + "await fight('B', 'A');");
    await delayed(gm, () => play(gm, start, "combat().nextTurn()"));
    same(await gm.js(probe), expected[0]);
  });

  tableTest(`${label} again after Undo, a turn back and a turn forward`, async (table) => {
    const gm = await gmWith(table, PAIR + "await fight('B', 'A');" + start);
    await turns(gm, "nextTurn", "nextTurn", "nextTurn");
    same(await gm.js(probe), expected[1]);
    await play(gm, "api().undo(cards().at(-1))");
    await turns(gm, "previousTurn");
    same(await gm.js(probe), expected[0]);
    await turns(gm, "nextTurn", "previousTurn", "nextTurn");
    same(await gm.js(probe), expected[1]);
  });

  tableTest(`${label} in round 1 of a second combat`, async (table) => {
    const gm = await gmWith(table, PAIR + "await fight('B', 'A');" + start);
    await turns(gm, "nextTurn", "endCombat");
    await play(gm, "fight('B', 'A')", "combat().nextTurn()");
    same(await gm.js(probe), expected[1]);
  });
}

for (const [label, start] of Object.entries({
  jumper: JUMP,
  faller: "await api().fall({ token: token('A'), distance: 5000, rules: 'harnmaster' });",
})) {
  tableTest(`a ${label} who was taken off the tracker is offered a finish when combat ends`, async (table) => {
    const gm = await gmWith(table, PAIR + EXPERT + "await fight('B', 'A');" + start);
    await play(gm, "combat().combatants.find(({ tokenId }) => tokenId === token('A').id).delete()");
    await turns(gm, "endCombat");
    await gm.cardWith("Combat ended in mid-air").click("Finish the descent");
    same(await gm.js("[at('A')[2], leftOnScene()]"), [0, []]);
  });
}

underEachDelay("Deploy and a typed check count for one round of a Skip", async (table, delayed) => {
  const gm = await gmWith(table, PAIR + EXPERT + JUMP + "select('A');");
  await delayed(gm, async () => {
    await gm.tool("Next round");
    gm.dialog.fill("Action", "Deploy").fill("Check total", "12");
    await gm.submit("Skip to the next roll");
  });
  same(await gm.js("[at('A')[2], hp('A')]"), [4400, 500]);
  assert.match(gm.card().text, /foul/i);
});

tableTest("a typed check does not outlive its round", async (table) => {
  const gm = await gmWith(table, PAIR + EXPERT + JUMP);
  await play(gm, "api().advance(token('A'), { inputs: { action: 'deploy', check: 12 } })");
  for (let skips = 0; skips < 9 && (await gm.js("at('A')[2]")); skips++) await gm.card().click("Skip to the next roll");
  same(await gm.js("[at('A')[2], hp('A')]"), [0, 500]);
});

for (const isBurning of [false, true]) {
  tableTest(`a copy of a scene has no burn (the original's ${isBurning ? "goes on" : "is put out"})`, async (table) => {
    const gm = await gmWith(table, PAIR + BURN);
    await play(gm, "Scene.create({ ...scene().toObject(), _id: undefined, name: 'Copy', active: false })");
    if (!isBurning) await gm.card().click("Put out: A");
    await play(gm, "scene().update({ name: 'Original' })", "game.scenes.getName('Copy').update({ name: 'Test' })");
    await play(gm, "scene().activate()", "fight('B', 'A')");
    await turns(gm, "nextTurn", "nextTurn", "nextTurn");
    same(await gm.js("hp('A')"), 495);
    await play(gm, "scene().delete()");
    same(await gm.js("game.actors.getName('A').statuses.has('hardLandingScorched')"), isBurning);
  });
}

tableTest("a copy of a scene does not repeat a fall that was waiting", async (table) => {
  const gm = await gmWith(table, TERRACES);
  await stopBridge(table, gm);
  await play(gm, "walk('A', [[5, 1]])", "Scene.create({ ...scene().toObject(), _id: undefined, name: 'Copy' })");
  await gm.reload();
  await startBridge(table, gm);
  same([await gm.js("hp('A')"), gm.cards.length], [485, 1]);
});

for (const what of ["scene()", "token('A')"]) {
  tableTest(`deleting ${what} during a burn clears the icon, and its cards still undo`, async (table) => {
    const gm = await gmWith(table, PAIR + BURN + "await api().advance(token('A'));");
    const sheet = "(({ system, statuses }) => [system.health.value, [...statuses]])(game.actors.getName('A'))";
    await play(gm, `${what}.delete()`);
    same(await gm.js(sheet), [485, []]);
    for (const button of ["Next round", "Put out: A"]) same(offering(gm, button).length, 0, button);
    await gm.card(1).click("Undo");
    same(await gm.js(sheet), [495, []]);
    await gm.card(0).click("Undo");
    same(await gm.js(sheet), [500, []]);
  });
}

tableTest("deleting the scene while a pulse waits leaves no icon and no waiting card", async (table) => {
  const gm = await gmWith(table, PAIR + BURN);
  await stopBridge(table, gm);
  await play(gm, "api().advance(token('A'))", "scene().delete()");
  await startBridge(table, gm);
  same(await gm.js("[game.actors.getName('A').statuses.size]"), [0]);
  for (const { text } of gm.cards) lacks(text, "Waiting");
});

for (const user of ["gm", "player"]) {
  underEachDelay(`three tokens that the ${user} drags off together share one card`, async (table, delayed) => {
    const gm = await gmWith(table, CLIFF + "for (const row of [1, 2, 3]) await addToken('T' + row, 5 - row, row, 30);");
    const mover = user === "gm" ? gm : await table.open(user);
    const each = "[1, 2, 3].map((row) => [hp('T' + row) < 500, at('T' + row)[2]])";
    const drag =
      "scene().updateEmbeddedDocuments('Token', scene().tokens.map(({ id, x }) => ({ _id: id, x: x + 500 })))";
    await delayed(gm, () => play(mover, drag));
    same([gm.cards.length, await gm.js(each)], [1, Array(3).fill([true, 0])]);
    await gm.card().click("Undo all");
    same(await gm.js(each), Array(3).fill([false, 30]));
  });
}

for (const jitter of [0, 40]) {
  tableTest(`three moves sent together share one card (jitter ${jitter})`, { jitter, lag: 80 }, async (table) => {
    const gm = await gmWith(table, CLIFF + "for (const row of [1, 2, 3]) await addToken('T' + row, 4, row, 30);");
    await play(await table.open("player"), "Promise.all([1, 2, 3].map((row) => walk('T' + row, [[6, row]])))");
    same([gm.cards.length, gm.card().all(".hl-target").length], [1, 3]);
  });
}

tableTest("a full queue keeps the falls that it has, and the GM is told once", async (table) => {
  const gm = await table.open("gm");
  await gm.js("await makeScene([ground(box(0, 0, 4, 4), 60), ground(box(4, 0, 4, 4), 30)]);");
  await gm.js("await addToken('A', 3, 1, 60); await set('fallRules', 'pf2e');");
  table.bridge.stop();
  await gm.js(`
    for (const x of [7, 8]) await walk('A', [[x, 1]]);
    for (let step = 0; step < 210; step++) await walk('A', [[9 + (step % 3), 1]]);
  `);
  table.bridge.start();
  await gm.linkIs("connected");
  await gm.idle();
  same(await gm.js("[hp('A'), at('A'), cards().length]"), [470, [11, 1, 0], 2]);
  same(gm.notifications.filter((text) => text.includes("will not be checked for falls")).length, 1);
});
