// What release 0.2.0 left unfinished in its saved worlds can be carried on: rounds, waiting cards, questions and offers.

import assert from "node:assert/strict";
import { contains, lacks, same } from "./checks.mjs";
import { applyAll, facesOn, offering, play, startBridge, totalOn, turns } from "./delays.mjs";
import {
  assertHurtBy,
  assertState,
  cardWith,
  click,
  hurtOf,
  inWorlds,
  isProne,
  open,
  placeOf,
} from "./released-0.2.0.mjs";

const ROUNDS = ["rounds-v13", "rounds-v14"];
const STICK = "['JumperOne', 'JumperTwo'].map((name) => [at(name)[2], statuses(name)])";
const inFreeFall = (altitude) => Array(2).fill([altitude, ["hardLandingFalling"]]);

async function redOnTorso(gm, name) {
  await gm.js("select(value);", name);
  await gm.tool("Traits");
  const total = gm.dialog.text.includes("Red so far") ? Number(gm.dialog.field("Torso").value) : 0;
  await gm.dialog.click("Close");
  return total;
}

/** Undoes the burn of `Burning`, which has had three pulses, from the last pulse back to the blast. */
async function undoBurn(gm) {
  same([await hurtOf(gm, "Burning"), await redOnTorso(gm, "Burning")], [12, 6]);
  for (const expected of [
    [9, 4],
    [6, 3],
    [3, 1],
    [0, 0],
  ]) {
    await offering(gm, "Put out: Burning").at(-1).click("Undo");
    same([await hurtOf(gm, "Burning"), await redOnTorso(gm, "Burning")], expected);
  }
  same(await gm.js("statuses('Burning')"), []);
}

inWorlds(ROUNDS, "a burn and a stick go on, and are undone to their start", async (table) => {
  const gm = await open(table);
  await click(gm, "burning Burning", "Next round");
  contains(gm.card().text, "Running total 13");
  await undoBurn(gm);

  await click(gm, "A stick of 2", "Next round");
  same(await gm.js(STICK), inFreeFall(3200));
  for (const altitude of [3800, 4400]) {
    await click(gm, "A stick of 2", "Undo this round");
    same(await gm.js(STICK), inFreeFall(altitude));
  }
  await click(gm, "A stick of 2", "Undo from the start");
  same(await gm.js("[at('JumperOne'), at('JumperTwo'), statuses('JumperOne')]"), [[20, 20, 0], [20, 21, 0], []]);
});

inWorlds(ROUNDS, "queued pulses and moves follow Apply, and the combat and the stick go on", async (table) => {
  const gm = await open(table);
  contains(cardWith(gm, "burning PulsesOwed").text, "2 more rounds");
  contains(cardWith(gm, "MovesQueued falls").text, "the moves that this token has made since");
  await applyAll(gm);
  same(await hurtOf(gm, "PulsesOwed"), 13);
  await assertHurtBy(gm, "MovesQueued falls", "MovesQueued", [7, 5, 0]);

  await turns(gm, "nextTurn", "previousTurn");
  same([await hurtOf(gm, "InLava"), await placeOf(gm, "LongFall")], [7, [10, 8, 1507]]);
  await click(gm, "InLava is on harmful ground", "Undo");
  same(await hurtOf(gm, "InLava"), 0);
  await turns(gm, "nextRound", "nextTurn");
  same([await hurtOf(gm, "InLava"), await placeOf(gm, "LongFall")], [7, [10, 8, 446]]);
  await turns(gm, "nextRound", "nextTurn");
  await assertHurtBy(gm, "LongFall falls", "LongFall", [10, 8, 0]);

  await play(
    gm,
    `for (const name of ['JumperOne', 'JumperTwo'])
      while (at(name)[2]) await api().advance(token(name), { skip: true });`,
  );
  for (const [, statuses] of await gm.js(STICK)) lacks(String(statuses), "hardLanding");
});

inWorlds("rounds-v14", "what has ended stays ended and can be undone, and landing hazards count", async (table) => {
  const gm = await open(table);
  for (const name of ["PutOut", "Rescued", "Landed", "SetDown"])
    await assert.rejects(gm.js("api().advance(token(value))", name), /Nobody here/);
  await click(gm, "burning PutOut", "Undo");
  same(await gm.js("[hp('PutOut'), statuses('PutOut')]"), [496, []]);
  await click(gm, "Rescued is falling", "Undo");
  await assertState(gm, "Rescued", 0, [10, 9, 900]);
  await click(gm, "Landed", "Undo from the start");
  await assertState(gm, "Landed", 0, [18, 16, 0]);
  await click(gm, "burning PulseUndone", "Apply again");
  await click(gm, "burning PulseUndone", "Next round");
  same(await hurtOf(gm, "PulseUndone"), 10);

  await play(
    gm,
    "api().setTraits(token('Landed'), 'parachuting', { bonus: 30, rig: 'static-line' })",
    "api().jump({ token: token('Landed'), distance: 500, zone: { x: 1800, y: 1600 } })",
    "while (at('Landed')[2]) await api().advance(token('Landed'));",
  );
  assert.match(gm.card().part(".hl-notes").text, /tree/);
});

inWorlds("rounds-v14", "the copied scene inherits no burn, jump or fall, and deleting it ends none", async (table) => {
  const gm = await open(table);
  const everyone = `game.scenes.contents.flatMap(({ tokens }) =>
    tokens.map(({ name, actor, _source }) => [name, _source.elevation, actor.system.health.value]))`;
  const before = await gm.js(everyone);
  await play(
    gm,
    `await combat().delete(); await game.scenes.getName('Copy').activate();
    const { id, tokens } = game.scenes.getName('Copy');
    const names = ['Burning', 'JumperOne', 'LongFall', 'PulsesOwed'];
    const combatants = names.map((name, index) => ({ tokenId: tokens.getName(name).id, initiative: -index }));
    await (await Combat.create({ scene: id, combatants })).startCombat();
    for (const _ of [...combatants, ...combatants]) await combat().nextTurn();`,
  );
  same(await gm.js(everyone), before);
  await play(gm, "game.scenes.getName('Copy').delete()", "api().advance(token('Burning'))");
  same(await gm.js(`[hp('Burning'), ${STICK}]`), [488, inFreeFall(3800)]);
});

inWorlds(["waiting-v13", "waiting-v14"], "cards wait for the bridge, and then finish once", async (table, world) => {
  table.bridge.stop();
  const gm = await open(table);
  contains(cardWith(gm, "Fall: Waiting").text, "Waiting for the bridge");
  await startBridge(table, gm);
  await assertState(gm, "Waiting", 0, [5, 6, 30]);
  await applyAll(gm);

  const falls = gm.cards.filter(({ text }) => text.startsWith("Waiting falls"));
  same(falls.length, 1);
  await assertState(gm, "Waiting", totalOn(falls[0]), [5, 6, 0]);
  await assertState(gm, "Cancelled", 0, [5, 5, 30]);
  same(await hurtOf(gm, "PulseWaiting"), 10);
  await assertHurtBy(gm, "RoundsOwed falls", "RoundsOwed", [10, 11, 0]);
  same(offering(gm, "Cancel"), []);
  if (world === "waiting-v13") return;

  await assertHurtBy(gm, "PushWaiting is pushed", "PushWaiting", [5, 8, 0]);
  await assertHurtBy(gm, "rams RamWaiting", "RamWaiting", [10, 9, 0]);
  await assertHurtBy(gm, "onto DropWaiting", "DropWaiting", [10, 10, 0]);
  await assertHurtBy(gm, "CollapseWaiting falls", "CollapseWaiting", [6, 12, 0]);
  same(await placeOf(gm, "CollapseQueued"), [7, 12, 0]);
  same(await gm.js("at('JumpWaiting')[2]"), 5000);
});

inWorlds("house-rule-v14", "a fall under a house rule waits for the bridge that has it", async (table) => {
  table.runtime.fails = undefined;
  table.bridge.added = { gritty: "dnd5e" };
  table.bridge.stop();
  const gm = await open(table);
  contains(gm.card().text, '"gritty" is a house rule');
  await startBridge(table, gm);
  await applyAll(gm);
  await assertHurtBy(gm, "HouseRule falls", "HouseRule", [5, 2, 0]);
  await click(gm, "Applied falls", "Undo");
  await assertState(gm, "Applied", 0, [4, 1, 30]);
});

inWorlds("errors-v14", "cards that failed, or wait for a unit or an earlier card, finish once", async (table) => {
  const gm = await open(table);
  for (const dialog of gm.dialogs) await dialog.click("Close");
  for (const card of offering(gm, "Retry")) await card.click("Retry");
  contains(cardWith(gm, "Fall: Earlier").text, "Waiting for an earlier card");
  await cardWith(gm, "Fall: NoUnit").click("Set the scene's unit");
  gm.dialog.fill("space", "5 ft");
  await gm.submit("Save");
  await applyAll(gm);

  await assertHurtBy(gm, "Failed falls", "Failed", [10, 1, 0]);
  await assertHurtBy(gm, "Error falls", "Error", [5, 2, 0]);
  await assertHurtBy(gm, "NoUnit falls", "NoUnit", [5, 1, 0]);
  same(facesOn(gm, "NoUnit falls").length, 2);
  await assertState(gm, "Vetoed", 0, [10, 3, 0]);
  const total = (text, name) => totalOn(cardWith(gm, text), name);
  same(await hurtOf(gm, "Queued"), total("Queued falls 20") + total("Queued falls 40"));
  same(await hurtOf(gm, "Earlier"), total("Earlier falls 10", "Earlier") + total("Mount falls 30", "Earlier"));
  same(offering(gm, "Cancel"), []);
});

for (const [label, begin] of Object.entries({
  "at once": (table) => open(table),
  "when two GMs arrive together": async (table) => {
    await table.open("gm2", { wait: false });
    return open(table);
  },
  ...Object.fromEntries(
    [0, 1, 2, 3].map((count) => [
      `when the first tab dies after ${count} writes to scenes, sheets or cards`,
      async (table) => {
        const first = await table.open("gm", { wait: false });
        let writes = 0;
        first.holdFrom(({ field }) => field !== "settings" && field !== "users" && ++writes > count);
        await table.advance(3000);
        assert.ok(first.isHolding);
        first.close();
        return open(table);
      },
    ]),
  ),
})) {
  inWorlds("interrupted-v14", `a half-applied fall and a half-done Undo finish once, ${label}`, async (table) => {
    const gm = await begin(table);
    await table.advance(10_000);
    same(gm.cards.length, 2);
    await assertHurtBy(gm, "InterruptedHurt falls", "InterruptedHurt", [10, 1, 0]);
    await assertHurtBy(gm, "InterruptedHurt falls", "InterruptedUnhurt", [10, 2, 0]);
    same([await hurtOf(gm, "HalfUndone"), await isProne(gm, "HalfUndone")], [0, false]);
    contains(cardWith(gm, "HalfUndone falls").text, "Apply again");
  });
}

async function assertAnswersCount(gm) {
  await applyAll(gm);
  await assertState(gm, "Chooser", 0, [4, 1, 0]);
  same(await hurtOf(gm, "FallerOne"), 0);
  await assertHurtBy(gm, "FallerTwo falls", "FallerTwo", [20, 21, 0]);
}

inWorlds("questions-v14", "open questions go to their players again", async (table) => {
  const [player, caster] = await table.openAll("player", "player2");
  const gm = await open(table);
  player.dialog.fill("Or the total that you rolled", 15);
  await player.submit("Confirm");
  caster.dialog.fill("FallerOne", true);
  await caster.submit("Confirm");
  await assertAnswersCount(gm);
});

inWorlds("questions-v14", "a GM can answer open questions", async (table) => {
  await table.openAll("player", "player2");
  const gm = await open(table);
  for (const [text, label, answer] of [
    ["Fall: Chooser", "Or the total that you rolled", 15],
    ["Fall: FallerOne", "FallerOne", true],
  ]) {
    await cardWith(gm, text).click("Answer for them");
    gm.dialog.fill(label, answer);
    await gm.submit("Confirm");
  }
  await assertAnswersCount(gm);
});

inWorlds(
  "questions-v14",
  "open questions whose players are away take their defaults once their time is up",
  async (table) => {
    const gm = await open(table);
    await table.advance(100_000);
    await applyAll(gm);
    await assertHurtBy(gm, "FallerOne falls", "FallerOne", [20, 20, 0]);
    same(offering(gm, "Cancel"), []);
  },
);

/** Where each token with an open offer to fall lands. */
const LANDINGS = {
  Lowered: [8, 2, 0],
  Paused: [5, 3, 0],
  Flier: [8, 4, 0],
  Unsupported: [8, 5, 0],
  ThroughWall: [6, 6, 0],
  LetGo: [8, 7, 0],
  Shoved: [8, 8, 0],
  GroundGone: [10, 9, 0],
  OverGap: [12, 10, -30],
  OffMap: [-2, 11, 0],
  Leaper: [5, 12, 0],
  ByStairs: [12, 14, -30],
  Unsure: [5, 16, 0],
  Arrived: [8, 17, 0],
  TeleportedOne: [8, 0, 0],
  NoFloor: [6, 8, 0],
};

inWorlds("offers-v14", "each sort of offer is accepted", async (table) => {
  const gm = await open(table);
  for (const [name, place] of Object.entries(LANDINGS)) {
    await click(gm, `${name}: `, "Fall");
    await assertHurtBy(gm, `${name} falls`, name, place);
  }
  await assertHurtBy(gm, "TeleportedTwo falls", "TeleportedTwo", [8, 1, 0]);

  await click(gm, "A fall's move was undone", "Give the damage back");
  await assertState(gm, "MoveUndone", 0, [4, 18, 30]);
  await click(gm, "Pusher can push", "Apply");
  await assertHurtBy(gm, "PushAsked is pushed", "PushAsked", [5, 19, 0]);
  await click(gm, "Combat ended in mid-air", "Finish the descent");
  await assertHurtBy(gm, "MidAir falls", "MidAir", [20, 24, 0]);
  await click(gm, "Charger into Charged", "Ram…");
  await gm.submit("Ram");
  await assertHurtBy(gm, "Charger rams Charged", "Charged", [29, 26, 0]);
  await click(gm, "Nothing lies below", "Fall…");
  gm.dialog.fill("Height", 30);
  await gm.submit("Fall");
  same(await hurtOf(gm, "Bottomless"), totalOn(cardWith(gm, "Bottomless falls")));
});

inWorlds("offers-v14", "offers are declined or withdrawn, and answered ones stay answered", async (table) => {
  const gm = await open(table);
  for (const name of ["Accepted", "SetDown", "LeftThere", "Withdrawn"]) same(cardWith(gm, `${name}: `).buttons, []);
  await click(gm, "Accepted falls", "Undo");
  await assertState(gm, "Accepted", 0, [8, 20, 30]);

  await click(gm, "Flier: ", "Set down unharmed");
  await assertState(gm, "Flier", 0, [8, 4, 0]);
  await click(gm, "Absurd: ", "Dismiss");
  same([cardWith(gm, "Absurd: ").buttons, await hurtOf(gm, "Absurd")], [[], 0]);
  await play(gm, "walk('TeleportedOne', [[4, 0]], { action: 'blink' })");
  await click(gm, "TeleportedTwo: ", "Fall");
  await assertState(gm, "TeleportedOne", 0, [4, 0, 30]);
  await assertHurtBy(gm, "TeleportedTwo falls", "TeleportedTwo", [8, 1, 0]);
});

inWorlds("from-0.1.0-v13", "what 0.1.0 began and 0.2.0 carried on is finished or undone", async (table) => {
  const gm = await open(table);
  await click(gm, "Applied falls 30 ft", "Undo");
  same([await hurtOf(gm, "Applied"), await isProne(gm, "Applied")], [10, true]);
  await click(gm, "Applied falls 20 ft", "Undo");
  same([await hurtOf(gm, "Applied"), await isProne(gm, "Applied")], [0, false]);
  await click(gm, "Twice falls 40 ft", "Undo");
  await click(gm, "Twice falls 20 ft", "Apply again");
  await assertHurtBy(gm, "Twice falls 20 ft", "Twice", [10, 4, 0]);
  await click(gm, "Waiting falls", "Apply");
  await assertHurtBy(gm, "Waiting falls", "Waiting", [5, 29, 0]);
  await click(gm, "OfferedOne: 30 ft", "Fall");
  await assertHurtBy(gm, "OfferedOne falls", "OfferedOne", [8, 15, 0]);
  await undoBurn(gm);

  same(await gm.js(STICK), inFreeFall(3200));
  for (const altitude of [3800, 4400]) {
    const card = offering(gm, "Rescue: JumperOne").at(-1);
    await card.click(card.buttons.find((name) => /^Undo( this round| all)$/.test(name)));
    same(await gm.js(STICK), inFreeFall(altitude));
  }
  await turns(gm, "nextRound");
  same(await gm.js("at('LongFall')[2]"), 446);
});
