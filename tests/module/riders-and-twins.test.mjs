// Tokens that fall as one: a mount and its rider, and linked tokens that share an actor.

import { contains, lacks, same } from "./checks.mjs";
import { CLIFF, gmWith, play, totalOn, turns, underEachDelay } from "./delays.mjs";
import { after, stage } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

// These rules deal half the height, with no dice.
const RULES = "await set('fallRules', 'pf2e');";
const cliff = (height) => `${RULES} await makeScene([ground(box(0, 0, 5, 20), ${height})]);`;
const TERRACES = `${RULES} await makeScene([ground(box(0, 0, 5, 20), 60), ground(box(5, 0, 5, 20), 30)]);`;
const mounted = (height, seat) => `
  await addToken('A', 4, 1, ${height});
  await addToken('B', 4, 1, ${height + seat}, { owner: null, flags: { Rideable: { RidingFlag: true } } });
  await token('A').setFlag('Rideable', 'RidersFlag', [token('B').id]);`;
const twins = (height, hidden = false) => `
  await addToken('A', 4, 1, ${height}, { hidden: ${hidden} });
  await addToken('B', 4, 3, ${height}, { actorId: token('A').actorId });`;
const moveBoth = (x) =>
  `scene().updateEmbeddedDocuments('Token', ['A', 'B'].map((name) => ({ _id: token(name).id, x: ${x * 100} })))`;

tableTest("a rider does not land on its own mount at the end of a long fall", async (table) => {
  const gm = await gmWith(table, cliff(600) + mounted(600, 1) + "await set('askSeconds', 0); await fight('A', 'B');");
  await play(gm, moveBoth(5));
  await turns(gm, "nextRound", "nextTurn");
  same(await gm.js("[hp('A'), hp('B')]"), [200, 200]);
});

tableTest("a rider stays up when its mount grabs the edge", async (table) => {
  const gm = await gmWith(table, cliff(30) + mounted(30, 1) + "await addTraits('A', { pf2e: { reflex: 50 } });");
  const player = await table.open("player");
  await gm.js(moveBoth(5));
  await table.settle();
  player.dialog.all("[type=radio]").at(-1).checked = true;
  await player.submit("Confirm");
  await gm.idle();
  same(await gm.js("[at('A')[2], at('B')[2], hp('B')]"), [30, 31, 500]);
  contains(gm.card().text, "their mount did not fall");
});

underEachDelay("a rider takes both of its mount's falls", async (table, delayed) => {
  const gm = await gmWith(table, TERRACES + mounted(60, 5));
  await delayed(gm, () => play(gm, moveBoth(5), moveBoth(9), moveBoth(10)));
  same(await gm.js("[hp('A'), at('A'), hp('B'), at('B')]"), [470, [10, 1, 0], 470, [10, 1, 5]]);
});

tableTest("a rider comes down with its mount when an offer from a paused game is accepted", async (table) => {
  const gm = await gmWith(table, RULES + CLIFF + mounted(30, 5) + "await game.togglePause(true, { broadcast: true });");
  await play(gm, moveBoth(5));
  await gm.card().click("Fall");
  same(await gm.js("[hp('B'), at('B')]"), [485, [5, 1, 5]]);
});

// In these systems the rider, B, is the one who is moved, and the system brings the mount after it.
const DARK_EYE = {
  seat: 1,
  flag: "dsa5.horseTokenId",
  riding: "horse.isRiding",
  flier: { system: { status: { speed: { air: 12 } } } },
};
const WARHAMMER = {
  seat: 0,
  flag: "wfrp4e.mount",
  riding: "status.mount.mounted",
  rider: { system: { status: { mount: { id: "any" } } } },
  flier: { items: [{ name: "Flight", type: "trait" }] },
};

for (const [system, game] of Object.entries({ dsa5: DARK_EYE, "dsa5@later": DARK_EYE, wfrp4e: WARHAMMER })) {
  const { seat, flag, riding, rider = {}, flier } = game;
  const mountUp = async (table, mount = {}) => {
    const gm = await gmWith(table, `${cliff(20)} await set('askSeconds', 0);`);
    await play(
      gm,
      `addToken('A', 2, 1, 20, { actor: ${JSON.stringify(mount)} })`,
      `addToken('B', 2, 1, 20, { actor: ${JSON.stringify(rider)} })`,
      `token('B').actor.update({ 'system.${riding}': true })`,
      `token('B').update({ 'flags.${flag}': token('A').id, elevation: ${20 + seat} })`,
    );
    return gm;
  };
  const ride = async (table, gm, script) => {
    await play(gm, script);
    await table.settle();
    const lost = "(({ value, max }) => max - value)(token(name).actor.system.status.wounds)";
    return gm.js(`[...['A', 'B'].map((name) => [...at(name), ${lost}]), offers()]`);
  };

  tableTest(
    `a rider keeps its seat on level ground, and falls with its mount (${system})`,
    { system },
    async (table) => {
      const gm = await mountUp(table);
      same(await ride(table, gm, "walk('B', [[4, 1]])"), [[4, 1, 20, 0], [4, 1, 20 + seat, 0], []]);
      same(await ride(table, gm, "walk('B', [[6, 1]])"), [[6, 1, 0, 10], [6, 1, seat, 10], []]);
      await play(gm, "api().undo(cards()[0])");
      same(await ride(table, gm, "0"), [[4, 1, 20, 0], [4, 1, 20 + seat, 0], []]);
    },
  );

  tableTest(`a rider stays on a mount that flies (${system})`, { system }, async (table) => {
    const gm = await mountUp(table, flier);
    same(await ride(table, gm, "walk('B', [[6, 1]])"), [[6, 1, 20, 0], [6, 1, 20 + seat, 0], []]);
  });

  if (system === "dsa5@later") continue;
  tableTest(`one who has dismounted is unhurt, and then falls alone (${system})`, { system }, async (table) => {
    const gm = await mountUp(table);
    const dismount = `await token('B').actor.update({ 'system.${riding}': false }); await token('B').update({ elevation: 20 });`;
    same(await ride(table, gm, dismount), [[2, 1, 20, 0], [2, 1, 20, 0], []]);
    same(await ride(table, gm, "walk('B', [[6, 1]])"), [[2, 1, 20, 0], [6, 1, 0, 10], []]);
  });
}

for (const [label, fighters] of Object.entries({ "in different rounds": "'A', 'B'", "with one out of combat": "'A'" }))
  tableTest(`twins who land ${label} hurt their actor once`, async (table) => {
    const gm = await gmWith(table, cliff(600) + twins(600) + `await fight(${fighters});`);
    await play(gm, moveBoth(5));
    await turns(gm, "nextRound");
    if (gm.card().buttons.includes("Next round")) await gm.card().click("Next round");
    same(await gm.js("[hp('A'), at('A')[2], at('B')[2]]"), [200, 0, 0]);
  });

tableTest("when the twin who took the harm is undone, the other takes it", async (table) => {
  const gm = await gmWith(table, cliff(30) + twins(30));
  await play(gm, moveBoth(5));
  await gm.card().click("Undo: A");
  same(await gm.js("[hp('B'), statuses('B')]"), [485, ["prone"]]);
  await gm.card().click("Apply again: A");
  same(await gm.js("hp('B')"), 485);
  await gm.card().click("Undo all");
  same(await gm.js("[hp('B'), statuses('B')]"), [500, []]);
});

tableTest("a public card does not point at a hidden twin", async (table) => {
  const gm = await gmWith(table, cliff(30) + twins(30, true) + "await set('askSeconds', 0);");
  const player = await table.open("player");
  await play(gm, moveBoth(5));
  lacks(player.card().text, "Same actor");
  same([totalOn(player.card()), await gm.js("hp('B')")], [15, 485]);
});

tableTest("a rammer's recoil is on the public card, though its first victim is hidden", async (table) => {
  const gm = await gmWith(table, "await makeScene(); await addToken('A', 4, 1);");
  const player = await table.open("player");
  await play(
    gm,
    "addToken('Spy', 5, 1, 0, { hidden: true, owner: null })",
    "addToken('Victim', 5, 2, 0, { owner: null })",
    "api().ram({ token: token('A'), other: [token('Spy'), token('Victim')], speed: 80 })",
  );
  same(totalOn(player.card(), "A"), 500 - (await gm.js("hp('A')")));
});

tableTest("a mount and its rider who are both pushed fall once each", async (table) => {
  const gm = await gmWith(table, cliff(30) + mounted(30, 1) + "await set('askSeconds', 0);");
  await gm.js("await api().push({ tokens: [token('B'), token('A')], from: { x: 50, y: 150 }, distance: 30 });");
  await table.settle();
  same(await gm.js("[hp('A'), hp('B'), at('B')[2], leftOnScene()]"), [485, 485, 1, []]);
});

const SADDLED = `await token('Horse').setFlag('Rideable', 'RidersFlag', [token('A').id]);
  await token('A').setFlag('Rideable', 'RidingFlag', true);`;
const RIDE_OFF = "Promise.all([walk('Horse', [[5, 1]]), walk('A', [[5, 1]])])";

tableTest("a rider whose move arrives after its mount has saved goes back too", async (table) => {
  const ledge = "ground(box(0, 0, 5, 20), 30, { saveDc: 0 })";
  const [gm] = await stage(table, ledge, ["'Horse', 4, 1, 30", "'A', 4, 1, 35"]);
  await after(table, gm, SADDLED);
  same(await after(table, gm, RIDE_OFF), [[], [], [4, 1, 35]]);
  same(await after(table, gm, "await walk('Horse', [[5, 1]]); await idle(); await walk('A', [[5, 1]]);"), [
    [],
    [],
    [4, 1, 35],
  ]);
});

for (const fighters of ["'A'", "'Horse'", "'Horse', 'A'"])
  tableTest(`a long fall keeps a rider in the saddle, over edited ground (${fighters} in combat)`, async (table) => {
    const spire = "ground(box(0, 0, 5, 20), 1300), ground(box(5, 0, 5, 20), 100, {}, { name: 'Shelf' })";
    const [gm] = await stage(table, spire, ["'Horse', 4, 1, 1300", "'A', 4, 1, 1305"]);
    const longFalls = "await set('options', JSON.stringify({ version: 1, values: { dnd5e: { long_falls: true } } }));";
    await after(table, gm, `${SADDLED} ${longFalls} await fight(${fighters});`);
    const heightsAfter = async (script) => {
      await after(table, gm, script);
      return gm.js("[at('Horse')[2], at('A')[2]]");
    };
    same(await heightsAfter(RIDE_OFF), [800, 805]);
    await after(table, gm, "scene().regions.getName('Shelf').behaviors.contents[0].update({ 'system.height': 200 })");
    same(gm.card().text.match(/\d+ ft to go/g), ["600 ft to go", "600 ft to go"]);
    same(await heightsAfter("combat().nextRound()"), [300, 305]);
    same(await heightsAfter("combat().nextRound()"), [200, 205]);
    contains(gm.card().text, "A falls 1,100 ft");
  });
