// Lava hurts once a round, whatever the GM does with the combat tracker.

import { same } from "./checks.mjs";
import { gmWith, play, turns } from "./delays.mjs";
import { RULES } from "./setups.mjs";
import { tableTest } from "./table/index.mjs";

/** B is in the lava and acts second, and it is A's turn in round 1. */
const LAVA = `${RULES} await makeScene([ground(box(5, 0, 3, 20), 0, { eachRound: '7 fire' })]);
  await addToken('A', 2, 5); await addToken('B', 5, 5); await addToken('C', 2, 7); await fight('A', 'B', 'C');`;
const WHOLE_ROUND = ["nextTurn", "nextTurn", "nextTurn"];
const hits = async (gm) => (500 - (await gm.js("hp('B')"))) / 7;

for (const round of [1, 2]) {
  tableTest(`setting round 4 back to round ${round} starts a new count`, async (table) => {
    const gm = await gmWith(table, LAVA);
    await turns(gm, ...WHOLE_ROUND, ...WHOLE_ROUND, ...WHOLE_ROUND);
    await play(gm, `combat().update({ round: ${round} })`);
    same(await hits(gm), 3);
    await turns(gm, ...WHOLE_ROUND, ...WHOLE_ROUND);
    same(await hits(gm), 5);
  });
}

tableTest("stepping back two rounds with Previous is a rewind, and those rounds do not hurt again", async (table) => {
  const gm = await gmWith(table, LAVA);
  await turns(gm, ...WHOLE_ROUND, ...WHOLE_ROUND, ...Array(6).fill("previousTurn"), ...WHOLE_ROUND, ...WHOLE_ROUND);
  same(await hits(gm), 2);
  await turns(gm, "nextTurn");
  same(await hits(gm), 3);
});

tableTest("a token that is deleted and placed again is hurt once in that round, and in the next", async (table) => {
  const gm = await gmWith(table, LAVA);
  await turns(gm, "nextTurn", "nextTurn");
  await play(
    gm,
    `const { id, actorId } = token('B');
    await combat().combatants.find(({ tokenId }) => tokenId === id).delete();
    await token('B').delete();
    const again = await addToken('B', 5, 5, 0, { actorId });
    await combat().createEmbeddedDocuments('Combatant', [{ tokenId: again.id, initiative: -9 }]);`,
  );
  await turns(gm, "nextTurn");
  same([await gm.js("combat().turns[combat()._source.turn].token.name"), await hits(gm)], ["B", 1]);
  await turns(gm, ...WHOLE_ROUND);
  same(await hits(gm), 2);
});

tableTest("a rewind does not hurt again a token that is in two combats", async (table) => {
  const gm = await gmWith(table, LAVA + "await fight('C', 'B');");
  await play(gm, "combat().nextTurn()", "game.combats.contents[1].nextTurn()");
  const before = await hits(gm);
  await turns(gm, "previousTurn", "nextTurn");
  await play(gm, "game.combats.contents[1].previousTurn()", "game.combats.contents[1].nextTurn()");
  same(await hits(gm), before);
});

tableTest("a turn that Next Round skips counts", async (table) => {
  const gm = await gmWith(table, LAVA);
  await table.open("gm2");
  await turns(gm, "nextRound");
  same(await hits(gm), 1);
  await turns(gm, "nextRound", "nextTurn");
  same(await hits(gm), 3);
});

tableTest("Next Round does not hurt again a token that has had its turn", async (table) => {
  const gm = await gmWith(table, LAVA);
  await turns(gm, "nextTurn", "nextRound");
  same(await hits(gm), 1);
});

tableTest("a skipped turn counts once, though the GM steps back and plays it", async (table) => {
  const gm = await gmWith(table, LAVA);
  await turns(gm, "nextRound", "previousTurn", "previousTurn", "previousTurn", "nextTurn", "nextRound");
  same(await hits(gm), 1);
});

tableTest("a defeated combatant whose turn is passed over is left alone", async (table) => {
  const gm = await gmWith(table, LAVA);
  await play(gm, "combat().turns[1].update({ defeated: true })");
  await turns(gm, "nextRound");
  same(await hits(gm), 0);
});

tableTest("a combatant that is marked dead on its token counts as defeated", async (table) => {
  const gm = await gmWith(table, LAVA);
  await play(gm, "api().burn({ token: token('C'), inputs: { blast: 5, pulse: 10 } })");
  await play(gm, "token('C').actor.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED)");
  await turns(gm, "nextRound");
  same(await gm.js("hp('C')"), 495);
});
