// What a fight brings: pushes from the game's own rolls, spells that spend a slot, climbs, Long Jumps and fliers.

import { deleteCard, send } from "./gestures.mjs";
import { sheets } from "./observe.mjs";
import { nobodyDescends, rowOf, stage, STAGED } from "./staged-actions.mjs";
import { CAST, CRAG } from "./world.mjs";

const MAX_CHECKS = 6;

/** Takes one step with troubles around it, and lets the table come to rest. */
async function underTroubles(session, step) {
  await session.troubles?.before({ needsRules: true });
  await step();
  await session.troubles?.after({});
  await session.rest();
}

/** Walks to an edge or a cliff, and answers the question there. */
async function walkAndAnswer(session, name, x, answer) {
  const { player } = session;
  await session.tab.js("await set('askAtEdges', true); await roundTrip();");
  await session.rest();
  await player.js(`await walk('${name}', [[${x}, ${CRAG.row}]]); await roundTrip();`);
  await session.pass(5000);
  const [question] = player.dialogs;
  const button = question?.buttons.find((label) => label.startsWith(answer));
  if (!button) session.referee?.report("the question at an edge has its answer", `${answer}: ${question?.buttons}`);
  await underTroubles(session, () => question?.click(button ?? "Stay", { wait: false }));
  await session.tab.js("await set('askAtEdges', false);");
}

const goHome = (session, name) => stage(session, session.tab, { [name]: [7, rowOf(name), 30] });

/** For each system: the roll that pushes 10 ft, whose tab makes it, and what overturns it. */
const PUSHING_ROLLS = {
  "dnd5e@5": {
    roll: "await dnd5eRolls.save(await dnd5eRolls.use(token('Scout'), 'Thunderwave'), token('Goblin'), 2)",
    overturn: "dnd5eRolls.resist(game.messages.get(value))",
  },
  pf2e: {
    roll: "await pf2eRolls.shove(token('Scout'), token('Goblin'), 'criticalSuccess')",
    overturn: "pf2eRolls.reroll(game.messages.get(value), 'failure')",
  },
};

export const FIGHT_ACTIONS = {
  /** The goblin is pushed off the top terrace by a roll. The roll may be overturned first, and both GMs may click. */
  rollPush: {
    weight: 10,
    choose: ({ setUp, sheets: all, random }) =>
      setUp.system in PUSHING_ROLLS &&
      nobodyDescends(all) && { ...STAGED, isOverturned: random() < 0.3, both: random() < 0.4 },

    async perform(session, { isOverturned, both, gm }) {
      const { roll, overturn } = PUSHING_ROLLS[session.setUp.system];
      const row = rowOf("Goblin");
      await stage(session, session.gm(gm), { Scout: [2, row, 60], Goblin: [3, row, 60] });
      let id;
      await underTroubles(session, async () => (id = await session.gm(gm).js(`(${roll}).id`)));
      if (isOverturned) await underTroubles(session, () => session.gm(gm).js(`await ${overturn};`, id));
      const [offer] = session.chat.fresh(({ buttons }) => buttons.includes("Push"));
      if (offer)
        await underTroubles(session, async () => {
          for (const tab of both ? session.gms : [session.gm(gm)]) session.click(tab, offer.id, "Push");
          await session.gm(gm).js("await roundTrip();");
        });
      const { Goblin } = sheets(session.tab);
      session.notes.push(Goblin);
      // A creature that grabs the edge stops at it.
      if (!(isOverturned ? [3] : [4, 5]).includes(Goblin.x))
        session.referee?.report("a roll pushes once, while it stands", JSON.stringify(Goblin));
      await goHome(session, "Scout");
    },
  },

  /** The scout has one slot ready, and two falls are typed beside them. */
  cast: {
    weight: 10,
    choose: ({ setUp, sheets: all, member }) =>
      setUp.system === "dnd5e@5" && !!member.owner && nobodyDescends(all) && STAGED,

    async perform(session, { name, gm }) {
      const prepare = (prepared) =>
        session.tab.js(
          "await token('Scout').actor.items.getName('Feather Fall').update({ 'system.prepared': value });",
          prepared,
        );
      await stage(session, session.gm(gm), { Scout: [6, rowOf("Scout"), 30], [name]: [6, rowOf(name), 30] });
      await session.tab.js("await token('Scout').actor.update({ 'system.spells.spell1.value': 1 });");
      await prepare(1);
      await session.rest();
      const { edition } = session.chat;
      for (const distance of [30, 40])
        await underTroubles(session, () =>
          send(session.gm(gm), `api().fall({ tokens: [token('${name}')], distance: ${distance} })`),
        );
      const castings = session.chat.changedSince(edition).filter(({ text }) => text.includes("slot spent")).length;
      const { slots } = sheets(session.tab).Scout;
      if (slots !== 1 - castings)
        session.referee?.report("each casting spends one slot", `${castings} castings left ${slots} of 1`);
      await prepare(0);
    },
  },

  climb: {
    weight: 6,
    choose: ({ setUp, member, sheets: all, random }) =>
      ["dnd5e", "pf2e"].includes(setUp.rules) &&
      !!member.owner &&
      !all[member.name].hidden &&
      nobodyDescends(all) && { ...STAGED, isUp: random() < 0.6 },

    async perform(session, { name, isUp, gm }) {
      const top = CRAG.x;
      const foot = top - 1;
      await stage(session, session.gm(gm), { [name]: isUp ? [foot, CRAG.row, 0] : [top, CRAG.row, CRAG.height] });
      const { edition } = session.chat;
      await walkAndAnswer(session, name, isUp ? top : foot, isUp ? "Climb up" : "Climb down");
      for (let count = 0; count < MAX_CHECKS; count++) {
        session.notes.push(sheets(session.tab)[name]);
        const [card] = session.chat.fresh((each) => each.edition > edition && each.buttons.includes("Climb on"));
        if (!card) break;
        session.referee?.allowPerch(name, sheets(session.tab)[name]);
        session.epoch++;
        await underTroubles(session, () => session.click(session.player, card.id, "Climb on"));
      }
      await goHome(session, name);
    },
  },

  longJump: {
    weight: 20,
    choose: ({ setUp, member, sheet, sheets: all }) =>
      setUp.rules === "pf2e" && !!member.owner && !sheet.statuses.includes("prone") && nobodyDescends(all) && STAGED,

    async perform(session, { name, gm }) {
      await stage(session, session.gm(gm), { [name]: [CRAG.x, CRAG.row, CRAG.height] });
      await walkAndAnswer(session, name, CRAG.across, "Long Jump");
      session.notes.push(sheets(session.tab)[name]);
      await goHome(session, name);
    },
  },

  /** A flier's turn ends with no move, and its player answers the question. */
  hover: {
    weight: 4,
    choose: ({ setUp, member, sheets: all, pick }) =>
      setUp.rules === "pf2e" &&
      !!member.owner &&
      !all[member.name].hidden &&
      nobodyDescends(all) && { ...STAGED, answer: pick(["Hover", "Fall"]) },

    async perform(session, { name, answer }) {
      const setSpeed = (value) =>
        session.tab.js(`await token('${name}').actor.update({ 'system.movement.speeds.fly.value': ${value} });`);
      const { edition } = session.chat;
      await setSpeed(30);
      await stage(session, session.tab, { [name]: [CRAG.x - 2, CRAG.row, 0] });
      await session.tab.js(`await walk('${name}', [[${CRAG.x - 2}, ${CRAG.row}, 40]], { action: 'fly' });`);
      await session.rest();
      await session.tab.js("await combat()?.endCombat(); await fight(...value);", [
        name,
        ...CAST.map((member) => member.name).filter((other) => other !== name),
      ]);
      await session.rest();
      await session.tab.js("await combat().nextTurn();");
      await session.pass(2000);
      const question = session.player.dialogs.find(({ buttons }) => buttons.includes("Hover"));
      if (question) await underTroubles(session, () => question.click(answer, { wait: false }));
      await session.rest();
      const flier = sheets(session.tab)[name];
      session.notes.push(flier);
      if (flier.elevation !== (question && answer === "Fall" ? 0 : 40))
        session.referee?.report("a flier falls only by choice", `${answer}: ${JSON.stringify(flier)}`);
      await goHome(session, name);
      await setSpeed(0);
      // Undo would put them back in the air, where they could no longer fly.
      const isOwnFall = ({ titles }) => titles[0]?.startsWith(`${name} falls 40 ft`);
      for (const card of session.chat.changedSince(edition).filter(isOwnFall))
        await deleteCard(session, session.tab, card);
    },
  },

  bookDrop: {
    weight: 3,
    choose: ({ setUp, pick }) => ["dnd5e", "pf2e"].includes(setUp.rules) && { dc: pick([5, 15]) },
    perform: (session, { name, dc, gm }) =>
      send(session.gm(gm), `api().drop({ other: token('${name}'), damage: '2d10', save_dc: ${dc} })`),
  },
};
