// Undo and the other corrections, when more has happened since the card was posted.

import assert from "node:assert/strict";
import { contains, lacks, same, sum } from "./checks.mjs";
import { change, CLIFF, facesOn, gmWith, offering, play, totalOn } from "./delays.mjs";
import { tableTest } from "./table/index.mjs";

const LEDGE = CLIFF + "await addToken('A', 4, 1, 30); await addToken('B', 4, 3, 30);";
const TEN = "await api().fall({ token: token('A'), distance: 20, rules: 'pf2e' });";
const SHEET = "[hp('A'), statuses('A')]";
const POOLS = `((actor, { value, temp } = actor.system.attributes.hp) =>
  [value, temp, 'hasCondition' in actor ? actor.hasCondition('prone') : actor.statuses.has('prone')])(token('A').actor)`;
const DND5E = { system: "dnd5e@5", core: 13 };
const LINKS = { linked: "owner: 'player'", unlinked: "owner: null" };

const creature = (link, hp, more = "") => `await makeScene();
  await addToken('A', 5, 5, 0, { ${link}, actor: { system: { attributes: { hp: ${JSON.stringify(hp)}, ${more} } } } });`;

for (const [label, link] of Object.entries(LINKS)) {
  const GOBLIN = `await makeScene();
    await addToken('A', 5, 5, 0, { ${link}, actor: { system: { health: { value: 14, max: 14 } } } });`;

  for (const first of [0, 1]) {
    tableTest(`a 14 HP goblin falls twice for 10, and card ${first} is undone first (${label})`, async (table) => {
      const gm = await gmWith(table, GOBLIN + TEN + TEN);
      same(await gm.js(SHEET), [0, ["prone"]]);
      await gm.card(first).click("Undo");
      same(await gm.js(SHEET), [4, ["prone"]]);
      await gm.card(1 - first).click("Undo");
      same(await gm.js(SHEET), [14, []]);
      for (const index of [1, 0]) await gm.card(index).click("Apply again");
      await gm.card(first).click("Undo");
      same(await gm.js(SHEET), [4, ["prone"]]);
    });
  }

  tableTest(`changing the first of two falls counts what the second would take (${label})`, async (table) => {
    const gm = await gmWith(table, GOBLIN + TEN + TEN);
    await change(gm, gm.card(0), { Height: 6 });
    same(await gm.js(SHEET), [1, ["prone"]]);
  });

  tableTest(`dnd5e's temporary hit points go to the fall that still stands (${label})`, DND5E, async (table) => {
    const gm = await gmWith(table, creature(link, { value: 14, max: 14, temp: 5 }) + TEN + TEN);
    same(await gm.js(POOLS), [0, 0, true]);
    await gm.card(0).click("Undo");
    same(await gm.js(POOLS), [9, 0, true]);
    await gm.card(1).click("Undo");
    same(await gm.js(POOLS), [14, 5, false]);
  });

  for (const buttons of [
    ["Undo", "Undo"],
    ["Revert damage", "Revert damage"],
    ["Undo", "Revert damage"],
    ["Revert damage", "Undo"],
  ]) {
    tableTest(`pf2e, oldest first by ${buttons.join(" and ")} (${label})`, { system: "pf2e" }, async (table) => {
      const gm = await gmWith(table, creature(link, { value: 14, max: 14, temp: 0 }) + TEN + TEN);
      for (const [index, expected] of [
        [4, 0, true],
        [14, 0, false],
      ].entries()) {
        await gm.messages.find((message) => message.buttons.includes(buttons[index])).click(buttons[index]);
        await gm.idle();
        same(await gm.js(POOLS), expected);
        contains(gm.card(index).text, "Undone");
      }
    });
  }

  for (const [form, keep] of Object.entries({ "keeps its hit points": ["hp"], "has its own hit points": [] })) {
    tableTest(`Undo after a wild shape that ${form} has ended (${label})`, DND5E, async (table) => {
      const gm = await gmWith(table, creature(link, { value: 30, max: 30, temp: 0 }));
      await play(
        gm,
        `const wolf = await Actor.create({ name: 'Wolf', system: { attributes: { hp: { value: 11, max: 11 } } } });
        await token('A').actor.transformInto(wolf, { keep: ${JSON.stringify(keep)} });`,
        "api().fall({ token: token('A (Wolf)'), distance: 20, rules: 'pf2e' })",
        "token('A (Wolf)').actor.revertOriginalForm()",
      );
      const before = await gm.js(`${POOLS}[0]`);
      same(before, keep.length ? 20 : 30);
      const canUndo = gm.card().buttons.includes("Undo");
      if (canUndo) await gm.card().click("Undo");
      const isUndone = gm.card().text.includes("Undone");
      same(await gm.js(`${POOLS}[0]`), isUndone ? 30 : before);
      if (!isUndone) assert.match(canUndo ? gm.notifications.at(-1) : gm.card().text, /changed form|deleted/);
    });
  }

  tableTest(`Undo during a wild shape, of a fall from before it (${label})`, DND5E, async (table) => {
    const gm = await gmWith(table, creature(link, { value: 30, max: 30, temp: 0 }) + TEN);
    await play(gm, "token('A').actor.transformInto(await Actor.create({ name: 'Wolf' }))");
    const isUndone = gm.card().buttons.includes("Undo");
    if (isUndone) await gm.card().click("Undo");
    contains(gm.card().text, isUndone ? "Undone" : "changed form");
    await play(gm, "token('A (Wolf)').actor.revertOriginalForm()");
    same(await gm.js(`${POOLS}[0]`), isUndone ? 30 : 20);
  });

  for (const [button, held] of [
    ["Reroll", false],
    ["Undo", false],
    ["Apply", true],
  ]) {
    for (const seenBefore of [false, true]) {
      const when = seenBefore ? "drawn before" : "drawn after";
      tableTest(`${button} on a card ${when} its token was deleted (${label})`, async (table) => {
        const gm = await gmWith(table, `await makeScene(); await addToken('A', 5, 5, 0, { ${link} });`);
        await play(gm, `set('confirm', ${held})`, "api().fall({ token: token('A'), distance: 200 })");
        const earlier = gm.card();
        const total = totalOn(gm.card());
        await play(gm, "token('A').delete()");
        const card = seenBefore ? earlier : gm.card();
        if (card.buttons.includes(button)) await card.click(button);
        const lost = await gm.js("500 - game.actors.getName('A').system.health.value");
        lacks(gm.card().text, "taken");
        if (/deleted/.test(gm.card().text + gm.notifications)) {
          same([totalOn(gm.card()), lost], [total, label === "linked" && !held ? total : 0]);
        } else same([label, lost], ["linked", button === "Undo" ? 0 : await gm.js("rolled()")]);
      });
    }
  }
}

tableTest("damage and healing from elsewhere are kept", async (table) => {
  const gm = await gmWith(table, LEDGE + TEN);
  const add = (amount) => `token('A').actor.update({ 'system.health.value': hp('A') + ${amount} })`;
  await play(gm, add(-100), TEN, add(30));
  await gm.card(0).click("Undo");
  same(await gm.js(SHEET), [420, ["prone"]]);
});

for (const options of [{ system: "worldbuilding" }, DND5E, { system: "pf2e" }]) {
  tableTest(`Apply again after healing deals all of its damage (${options.system})`, options, async (table) => {
    const path = options.system === "worldbuilding" ? "system.health" : "system.attributes.hp";
    const hitPoints = (value) => `token('A').actor.update({ '${path}': { value: ${value}, max: 30 } })`;
    const gm = await gmWith(table, LEDGE);
    await play(gm, hitPoints(2), TEN, "api().undo(cards()[0])", hitPoints(30));
    await gm.card().click("Apply again");
    same(await gm.js(`token('A').actor.${path}.value`), 20);
  });
}

tableTest("a fall that is applied again comes last, and a change to the one before it still counts", async (table) => {
  const gm = await gmWith(table, LEDGE + TEN + TEN + "await api().undo(cards()[0]);");
  await gm.card(0).click("Apply again");
  await gm.card(1).click("Undo");
  same(await gm.js(SHEET), [490, ["prone"]]);
  await gm.card(0).click("Undo");
  same(await gm.js(SHEET), [500, []]);
});

tableTest("an undone fall is applied again from under a later one, which is then undone", async (table) => {
  const gm = await gmWith(table, LEDGE + "await token('A').actor.update({ 'system.health.value': 14 });");
  await play(gm, TEN, TEN, "api().undo(cards()[0])", TEN);
  await gm.card(0).click("Apply again");
  for (const index of [1, 2]) await gm.card(index).click("Undo");
  same(await gm.js(SHEET), [4, ["prone"]]);
});

tableTest("prone stays while a fall that was changed to give it still stands", async (table) => {
  const gm = await gmWith(table, LEDGE + "await api().fall({ token: token('A'), distance: 4, rules: 'pf2e' });" + TEN);
  await change(gm, gm.card(0), { Height: 20 });
  await gm.card(1).click("Undo");
  same(await gm.js(SHEET), [490, ["prone"]]);
});

tableTest("prone stays until the last of 25 falls is undone, oldest first", async (table) => {
  const gm = await gmWith(table, LEDGE + TEN.repeat(25));
  await gm.card(0).click("Undo");
  same(await gm.js(SHEET), [260, ["prone"]]);
  for (let index = 1; index < 25; index++) {
    await gm.card(index).click("Undo");
    // An actor remembers 20 hits. Undo of an older one asks first, since the sheet has gained points after it.
    if (gm.dialogs.length) await gm.submit("Undo");
    same(await gm.js(SHEET), [260 + 10 * index, index < 24 ? ["prone"] : []]);
  }
});

tableTest("a fall into the pond can be changed back to what the map says", async (table) => {
  const gm = await gmWith(table, "await set('fallRules', 'harnmaster'); await walk('Scout', [[4, 0], [5, 0]]);");
  const wet = await gm.js("hp('Scout')");
  const title = gm.card().part("header").text;
  contains(title, "water");
  for (const surfaces of [["As the map says"], ["Rocky ground", "As the map says"]]) {
    for (const Onto of surfaces) await change(gm, gm.card(), { Onto });
    same([gm.card().part("header").text, await gm.js("hp('Scout')")], [title, wet]);
  }
  same(wet, 30);
});

for (const [label, elsewhere] of Object.entries({
  "the key is replaced": async (table, gm) => {
    gm.close();
    return table.open("gm", { bridge: table.addBridge() });
  },
  "a second GM leads, with a bridge of their own": async (table, gm) => {
    gm.close();
    table.storage.clear();
    return table.open("gm2", { bridge: table.addBridge() });
  },
})) {
  tableTest(`the six dice stay when ${label}`, async (table) => {
    const first = await gmWith(table, LEDGE + "await api().fall({ token: token('A'), distance: 60 });");
    const six = facesOn(first, "A falls");
    const gm = await elsewhere(table, first);
    table.bridge.stop();
    await change(gm, gm.card(), { Height: 70 });
    const seven = facesOn(gm, "A falls 70 ft");
    same([seven.slice(0, 6), seven.length, await gm.js("500 - hp('A')")], [six, 7, sum(seven)]);
  });
}

for (const [options, immune] of [
  [{ system: "pf2e" }, "{ attributes: { hp: { value: 50, max: 50 }, immunities: [{ type: 'fire' }] } }"],
  [DND5E, "{ attributes: { hp: { value: 50, max: 50 } }, traits: { di: { value: ['fire'] } } }"],
]) {
  tableTest(`acid changed to fire meets an immunity to fire (${options.system})`, options, async (table) => {
    const gm = await gmWith(
      table,
      `await makeScene(); await addToken('A', 5, 5, 0, { actor: { system: ${immune} } });
      await api().burn({ token: token('A'), inputs: { source: 'acid', blast: 20 } });`,
    );
    for (const [Source, lost] of [
      ["Fire", 0],
      ["Acid", 20],
    ]) {
      await change(gm, gm.card(), { Source });
      same([await gm.js(`${POOLS}[0]`), totalOn(gm.card())], [50 - lost, lost]);
    }
  });
}

for (const [label, afterwards] of Object.entries({
  "Undo all and Apply again": async (gm) => {
    await gm.card().click("Undo all");
    await gm.card().click("Apply again");
  },
  Reroll: (gm) => gm.card().click("Reroll"),
  "Change…": (gm) => change(gm, gm.card(), { Height: 40 }),
})) {
  tableTest(`harm to whoever was landed on stays dismissed through ${label}`, async (table) => {
    const gm = await gmWith(table, LEDGE + "await addToken('Guard', 5, 1, 0, { owner: null });");
    await play(gm, "set('fallRules', 'harnmaster')", "set('askSeconds', 0)");
    await play(await table.open("player"), "walk('A', [[5, 1]])");
    await gm.card().click("Dismiss: Guard");
    await afterwards(gm);
    same(await gm.js("[hp('Guard'), 500 - hp('A'), at('A')]"), [500, totalOn(gm.card(), "Undo"), [5, 1, 0]]);
    contains(gm.card().part(".hl-target", "Guard").text, "Dismissed");
  });
}

tableTest("a burn's earlier round is refused with the reason, and its totals agree afterwards", async (table) => {
  const gm = await gmWith(
    table,
    LEDGE +
      `await addTraits('A', { 'chaos-fantasy': { natural_pfb: 1, shock: 2 } });
      await api().burn({ token: token('A'), inputs: { blast: 4, pulse: 3 } });
      await api().advance(token('A')); await api().advance(token('A'));`,
  );
  contains(await gm.js("api().undo(cards()[1]).catch((error) => error.message)"), "Later rounds");
  same([await gm.js("hp('A')"), gm.card(1).buttons], [491, []]);
  await gm.card(2).click("Undo");
  await gm.card(1).click("Undo");
  await gm.card(0).click("Next round");
  same(await gm.js("hp('A')"), 494);
  for (const part of ["Running total 7", "now 3"]) contains(gm.card().text, part);
  same(offering(gm, "Apply again").length, 0);
});

for (const order of [
  [0, 1],
  [1, 0],
]) {
  tableTest(
    `two falls undone in the order ${order} leave the token at the top, and applied again at the foot`,
    async (table) => {
      const gm = await gmWith(
        table,
        "await makeScene([ground(box(0, 0, 5, 20), 60), ground(box(5, 0, 5, 20), 30)]); await addToken('A', 4, 1, 60);",
      );
      await play(gm, "walk('A', [[5, 1]])", "walk('A', [[9, 1]])", "walk('A', [[10, 1]])");
      for (const index of order) await gm.card(index).click("Undo");
      same(await gm.js("[hp('A'), statuses('A'), at('A')]"), [500, [], [4, 1, 60]]);
      for (const index of order) await gm.card(index).click("Apply again");
      same(await gm.js("at('A')"), [10, 1, 0]);
    },
  );
}

tableTest("a jump is undone by the round, or from the start", async (table) => {
  const gm = await gmWith(table, LEDGE + "await api().jump({ tokens: [token('A'), token('B')], distance: 5000 });");
  for (let round = 0; round < 3; round++) await gm.card().click("Next round");
  await gm.card().click("Undo this round");
  same([await gm.js("[at('A')[2], at('B')[2]]"), gm.cards.length], [[3830, 3830], 1]);
  await gm.card().click("Undo from the start");
  same(await gm.js("[at('A'), at('B'), statuses('A'), leftOnScene()]"), [[4, 1, 30], [4, 3, 30], [], []]);
});
