// Ledges on v13 and v14. The numbered tests each stand for a kind of fault that other automation has had.

import { contains, same } from "./checks.mjs";
import { CLIFF } from "./staging.mjs";
import { onEach } from "./table/index.mjs";

const EVERY_QUIRK = [
  "origin-in-passed",
  "no-intermediate-steps",
  "stop-stays-local",
  "drag-outlives-other-moves",
  "duplicate-id-replaces",
  "unbounded-stays-null",
  "slow-animation",
].join();

const groundTest = onEach({ "v13, quirks": { core: 13, quirks: EVERY_QUIRK }, v14: {} });

/** Each token is the arguments of `addToken`. A last argument `{ scene }` holds more of the scene's data. */
async function stage(gm, regions, ...tokens) {
  const { scene } = typeof tokens.at(-1) === "object" ? tokens.pop() : { scene: "{}" };
  await gm.js(
    `await makeScene([${regions}], ${scene}); ${tokens.map((token) => `await addToken(${token});`).join("")}`,
  );
  await gm.idle();
}

/** The dice of each fall so far, the open offers, and where the token is. */
async function seen(gm, name = "A") {
  await gm.idle();
  return gm.js("[formulas(), offers(), at(value)]", name);
}

groundTest("a player falls at the first space by drag or keys and a GM where the drag ends", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'A', 3, 1, 30", "'B', 3, 3, 30", "'C', 3, 5, 30");
  await player.js("await walk('A', [[9, 1]]); await press('B', 1, 0, 2);");
  await gm.js("await walk('C', [[9, 5]]); await idle();");
  same(await gm.js("[formulas(), at('A'), at('B'), at('C')]"), [
    ["3d6", "3d6", "3d6"],
    [5, 1, 0],
    [5, 3, 0],
    [9, 5, 0],
  ]);
});

groundTest("a drag in several parts is one fall at the pit", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, "ground(box(4, 0, 1, 20), -20, { surface: 'spikes' })", "'A', 1, 1");
  await player.js("await walk('A', [[2, 1], [6, 1], [6, 4], [1, 4]]);");
  await table.settle();
  same(await seen(gm), [["2d6"], [], [4, 1, -20]]);
  contains(gm.card().text, "onto spikes");
  await gm.js("await api().undo(cards()[0]);");
  same(await gm.js("at('A')"), [3, 1, 0]);
});

groundTest("a key held past the edge is one fall", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'A', 4, 1, 30");
  await player.js("await press('A', 1, 0, 4);");
  const [dice, offers, place] = await seen(gm);
  same([dice, offers, place[2]], [["3d6"], [], 0]);
});

groundTest("a GM's drag a jump and a teleport cross a pit", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, "ground(box(3, 0, 2, 20), -20)", "'A', 1, 1", "'B', 1, 3", "'C', 1, 5", "'D', 1, 7");
  await gm.js("await walk('A', [[3, 1], [7, 1]]);");
  await player.js(`
    await walk('B', [[3, 3], [6, 3]], { action: 'jump' });
    await walk('C', [[7, 5]], { action: 'blink' });
  `);
  await gm.until("at('A')[0] === 7 && at('B')[0] === 6");
  same((await seen(gm)).slice(0, 2), [[], []]);
  await player.js("await walk('D', [[4, 7]], { action: 'jump' });");
  same(await seen(gm, "D"), [["2d6"], [], [4, 7, -20]]);
});

groundTest("a checkpoint on the corner between two floors is no fall", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, "ground([box(0, 0, 2, 2), box(2, 2, 2, 2)], 30)", "'A', 1, 1, 30");
  await player.js("await token('A').move([{ x: 151, y: 149, checkpoint: true }, { x: 200, y: 200, snapped: true }]);");
  await gm.until("at('A')[0] === 2");
  same(await seen(gm), [[], [], [2, 2, 30]]);
});

for (const grid of [0, 2, 3, 4, 5]) {
  groundTest(`hex and gridless scenes (${grid})`, async (table) => {
    const [gm, player] = await table.openAll("gm", "player");
    await stage(gm, "ground(box(0, 0, 8, 20), 30)", "'A', 1, 2, 30", "'B', 1, 8, 30, { width: 2, height: 2 }", {
      scene: `{ grid: { type: ${grid} } }`,
    });
    const go = `for (const name of 'AB') {
    await token(name).move(token(name).getSnappedPosition({ x: value }), { method: 'dragging' });
  }`;
    await player.js(go, 500);
    same((await seen(gm)).slice(0, 2), [[], []]);
    await player.js(go, 1500);
    same((await seen(gm)).slice(0, 2), [["3d6", "3d6"], []]);
    for (const [x, , elevation] of await gm.js("['A', 'B'].map(at)")) same([x > 6.5 && x < 9, elevation], [true, 0]);
  });
}

groundTest("a ramp is followed by drag and by keys with stray heights", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(
    gm,
    `${CLIFF}, ground(box(5, 0, 2, 9), 15, { slope: true })`,
    "'A', 3, 1, 30",
    "'B', 3, 3, 30.5",
    "'C', 9, 5",
  );
  await player.js("await walk('A', [[9, 2]]); await press('B', 1, 0, 6); await press('C', -1, 0, 6);");
  await gm.idle();
  same(await gm.js("[game.messages.size, ...[...'ABC'].map((name) => at(name)[2])]"), [0, 0, 0, 30]);
});

groundTest("a passing absurd height hurts nobody", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, "", "'A', 1, 1");
  await player.js("for (const elevation of [-50000, 0, -50000, 0]) await token('A').update({ elevation });");
  same(await seen(gm), [[], [], [1, 1, 0]]);
  await player.js("await token('A').update({ elevation: -50000 });");
  same(await seen(gm), [[], ["absurd"], [1, 1, -50000]]);
  await player.js("await token('A').update({ elevation: 0 });");
  await gm.idle();
  same([gm.card().buttons, await gm.js("hp('A')")], [[], 500]);
  contains(gm.card().text, "No longer applies");
});

groundTest("a teleport that keeps its height is offered a soft landing", async (table) => {
  const gm = await table.open("gm");
  await stage(gm, "", "'A', 1, 1, 50");
  same(await seen(gm), [[], [], [1, 1, 50]]);
  await gm.js(`
    const there = await Scene.create({ name: 'There', padding: 0 });
    await there.createEmbeddedDocuments('Token', [token('A').toObject()]); await token('A').delete();
    await scene().update({ name: 'Left' }); await there.update({ name: 'Test' });
  `);
  same(await seen(gm), [[], ["arrived"], [1, 1, 50]]);
  await gm.card().click("Set down unharmed");
  same(await seen(gm), [[], [], [1, 1, 0]]);
});

groundTest("undo never starts a fall and offers the damage back", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'A', 4, 1, 30");
  await player.js(`
    await token('A').move({ x: 600 }, { method: 'undo' });
    await token('A').update({ x: 400 }, { isUndo: true });
  `);
  same(await seen(gm), [[], [], [4, 1, 30]]);
  await player.js("await walk('A', [[5, 1]]);");
  await gm.idle();
  await player.js("await token('A').move({ x: 400, elevation: 30 }, { method: 'undo' });");
  same(await seen(gm), [["3d6"], ["undo"], [4, 1, 30]]);
  await gm.card().click("Give the damage back");
  await gm.until("hp('A') === 500 && offers().length === 0");
});

groundTest("height alone proves nothing and the GM can mark a token supported", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'A', 7, 1, 20", "'B', 4, 3, 30", "'C', 4, 5, 30");
  await gm.hud("B").click("Supported: never falls by itself");
  await gm.idle();
  await player.js(`
    await walk('A', [[9, 1]]);
    await walk('B', [[9, 3]]);
    await token('C').update({ elevation: 40 });
    await walk('C', [[9, 5]]);
  `);
  await gm.idle();
  same(await gm.js("[game.messages.size, ...[...'ABC'].map((name) => at(name)[2])]"), [0, 20, 30, 40]);
});

for (const ending of ["fly", "prone"]) {
  groundTest(`a flier stays up until its flight ends (${ending})`, async (table) => {
    const [gm, player] = await table.openAll("gm", "player");
    await stage(gm, CLIFF, "'A', 4, 1, 30", "'B', 4, 3, 30, { owner: null }");
    await gm.js(`
    for (const name of 'AB') { await token(name).actor.toggleStatusEffect('fly');
    } await walk('B', [[9, 3]]);
  `);
    await player.js("await walk('A', [[9, 1]]);");
    same(await seen(gm), [[], [], [9, 1, 30]]);
    await gm.js(`for (const name of 'AB') await token(name).actor.toggleStatusEffect('${ending}');`);
    same(await seen(gm), [["3d6", "3d6"], [], [9, 1, 0]]);
  });
}

groundTest("hoverers climbers and those flying by action stay up", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'A', 4, 1, 30", "'B', 4, 3, 30", "'C', 4, 5, 30, { movementAction: 'fly' }");
  await player.js(`
    await token('A').actor.toggleStatusEffect('hover'); await walk('A', [[9, 1]]);
    await token('A').actor.toggleStatusEffect('prone');
    await walk('B', [[5, 3], [5, 3, 10]], { action: 'climb' }); await walk('C', [[9, 5]]);
  `);
  await gm.until("at('B')[2] === 10");
  same((await seen(gm)).slice(0, 2), [[], []]);
  await player.js("await token('C').update({ movementAction: 'walk' });");
  same(await seen(gm, "C"), [[], ["flight"], [9, 5, 30]]);
});

groundTest("a rider stays on its mount and each falls once", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'Mount', 2, 1, 30", "'A', 2, 1, 35, { flags: { Rideable: { RidingFlag: true } } }");
  await gm.js("await token('Mount').setFlag('Rideable', 'RidersFlag', [token('A').id]);");
  const ride = `const changes = ['Mount', 'A'].map((name) => ({ _id: token(name).id, x: value }));
    await scene().updateEmbeddedDocuments('Token', changes);`;
  await player.js(ride, 400);
  same(await seen(gm), [[], [], [4, 1, 35]]);
  await player.js(ride, 500);
  same(await seen(gm), [["3d6", "3d6"], [], [5, 1, 5]]);
  same(await gm.js("[cards().length, hp('A') + hp('Mount') + rolled()]"), [1, 1000]);
});

groundTest("height edits are one offer and tokens moved together are judged alone", async (table) => {
  const gm = await table.open("gm");
  await stage(gm, CLIFF, "'A', 9, 1, 40", "'B', 9, 3, 20", "'C', 4, 5, 30", "'D', 4, 7, 30", "'E', 1, 9, 30");
  const edit = `const changes = value.map(([name, change]) => ({ _id: token(name).id, ...change }));
    await scene().updateEmbeddedDocuments('Token', changes);`;
  await gm.js(edit, [
    ["A", { elevation: 0 }],
    ["B", { elevation: 0 }],
  ]);
  same(await seen(gm), [[], ["lowered"], [9, 1, 0]]);
  await gm.card().click("Fall");
  await gm.idle();
  await gm.js(edit, [
    ["C", { x: 600 }],
    ["D", { x: 600 }],
    ["E", { x: 300 }],
  ]);
  same(await seen(gm, "E"), [["4d6", "2d6", "3d6", "3d6"], [], [3, 9, 30]]);
  same(await gm.js("cards().length"), 3);
});

for (const [rule, heldUntil] of [
  ["half", 4],
  ["most", 3],
  ["any", 4],
]) {
  groundTest(`a large token is held by the stated share (${rule})`, async (table) => {
    const [gm, player] = await table.openAll("gm", "player");
    await stage(gm, CLIFF, "'A', 1, 1, 30, { width: 2, height: 2 }");
    await gm.js(`await set('support', '${rule}');`);
    await player.js(`await walk('A', [[${heldUntil}, 1]]);`);
    same((await seen(gm))[0], []);
    await player.js("await walk('A', [[9, 1]]);");
    same(await seen(gm), [["3d6"], [], [heldUntil + 1, 1, 0]]);
  });
}

groundTest("the GM is on another scene", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'A', 4, 1, 30", { scene: "{ active: false }" });
  await player.js("await walk('A', [[5, 1]]);");
  same(await gm.js("canvas.scene.name"), "Cliffside");
  same(await seen(gm), [["3d6"], [], [5, 1, 0]]);
});

for (const backstage of ["game.togglePause(true)", "scene().update({ active: false })"]) {
  groundTest(`a GM setting the stage sets tokens down unharmed (${backstage})`, async (table) => {
    const gm = await table.open("gm");
    await stage(gm, CLIFF, "'A', 4, 1, 30", "'B', 4, 3, 30");
    await gm.js(`await ${backstage}; await walk('A', [[7, 1]]); await walk('B', [[7, 3]]);`);
    same(await seen(gm), [[], ["paused"], [7, 1, 0]]);
    await gm.card().click("Fall");
    same(await seen(gm), [["3d6", "3d6"], [], [7, 1, 0]]);
  });
}

groundTest("two linked tokens hurt their actor once", async (table) => {
  const gm = await table.open("gm");
  await stage(
    gm,
    CLIFF,
    "'A', 4, 1, 30",
    "'B', 4, 3, 30, { actorId: token('A').actorId }",
    "'C', 9, 9, 0, { actorId: token('A').actorId }",
  );
  await gm.js(
    "await scene().updateEmbeddedDocuments('Token', ['A', 'B'].map((name) => ({ _id: token(name).id, x: 500 })));",
  );
  same((await seen(gm, "B"))[2], [5, 3, 0]);
  same(await gm.js("[cards().length, hp('A') + cards()[0].rolls[0].total]"), [1, 500]);
});

groundTest("a metric scene has its card in metres", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, "ground(box(0, 0, 5, 20), 15)", "'A', 4, 1, 15", {
    scene: "{ grid: { distance: 1.5, units: 'Metres' } }",
  });
  await player.js("await walk('A', [[5, 1]]);");
  same(await seen(gm), [["5d6"], [], [5, 1, 0]]);
  contains(gm.card().text, "1d6 for each 3 Metres");
});

for (const unit of ["", "sq"]) {
  groundTest(`an unknown unit is asked about once (${unit})`, async (table) => {
    const [gm, player] = await table.openAll("gm", "player");
    await stage(gm, "ground(box(0, 0, 5, 20), 4)", "'A', 4, 1, 4", "'B', 4, 3, 4", {
      scene: `{ grid: { distance: 1, units: '${unit}' } }`,
    });
    await player.js("await walk('A', [[5, 1]]);");
    await table.settle();
    gm.dialog.fill("One space is", "1.5 m");
    same(await gm.js("hp('A')"), 500);
    await gm.submit("Save");
    await player.js("await walk('B', [[5, 3]]);");
    same(await seen(gm), [["2d6", "2d6"], [], [5, 1, 0]]);
  });
}

groundTest("who is set on top of higher ground", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  const row = [..."ABCDE"].map((name, y) => `'${name}', 4, ${y}`);
  await stage(gm, "ground(box(5, 0, 3, 20), 30)", ...row, "'F', 6, 9");
  await player.js(`
    await walk('A', [[6, 0]]);
    await walk('B', [[9, 1]]);
    await walk('C', [[5, 2]], { action: 'climb' });
    await walk('D', [[6, 3]], { action: 'blink' });
  `);
  await gm.js("await walk('E', [[6, 4]]); await idle();");
  same(await gm.js("[game.messages.size, ...[...'ABCDEF'].map((name) => at(name)[2])]"), [0, 0, 0, 30, 30, 30, 30]);
});

groundTest("a teleport or a paste into the air is an offer, unless the token was in the air already", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'A', 4, 1, 30", "'B', 4, 3, 30", "'C', 7, 5, 30", "'D', 7, 7, 30");
  await gm.js("for (const name of 'BC') await token(name).update({ x: 900 }, { isPaste: true });");
  await player.js("for (const name of 'AD') await walk(name, [[9, at(name)[1]]], { action: 'blink' });");
  same(await seen(gm), [[], ["teleport"], [9, 1, 30]]);
  same(await gm.js("[at('B')[2], entries(cards()[0]).map(({ name }) => name)]"), [30, ["B", "A"]]);
});

groundTest("harm to someone underneath waits for the GM when a player moved", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'A', 4, 1, 30", "'Guard', 5, 1, 0, { owner: null }");
  await gm.js("await set('fallRules', 'harnmaster');");
  await player.js("await walk('A', [[5, 1]]);");
  await table.settle();
  contains(gm.card().text, "A falls 30 ft onto Guard");
  same(await gm.js("[hp('A') < 500, hp('Guard')]"), [true, 500]);
  await gm.card().click("Apply");
  await gm.until("hp('A') + hp('Guard') + rolled() === 1000");
});

groundTest("automatic falls can be switched off for a scene or the world", async (table) => {
  const [gm, player] = await table.openAll("gm", "player");
  await stage(gm, CLIFF, "'A', 4, 1, 30", "'B', 4, 3, 30", "'C', 4, 5, 30");
  for (const [name, toggle] of [
    ["A", () => gm.tool("Automatic falls on this scene")],
    ["B", () => gm.js("await set('automatic', !game.settings.get('hard-landing', 'automatic'));")],
  ]) {
    await toggle();
    await gm.idle();
    await player.js(`await press('${name}', 1, 0, 1);`);
    await gm.idle();
    await toggle();
    await gm.idle();
  }
  await player.js("await press('C', 1, 0, 1);");
  same(await seen(gm), [["3d6"], [], [5, 1, 30]]);
});
