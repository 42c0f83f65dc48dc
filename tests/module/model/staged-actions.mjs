// Actions of several steps. Each sets its own stage, so that rare situations come up often, and knows how it must end.

import { behaviorOf, setHidden } from "./edit-actions.mjs";
import { deleteCard } from "./gestures.mjs";
import { isDescending, sheets } from "./observe.mjs";
import { isUp } from "./trap-actions.mjs";
import { CAST, PIT } from "./world.mjs";

export const STAGED = { looks: true, isStaged: true, everyone: true };
const SEAT = 5;
const MAX_ROUNDS = 80;

export const rowOf = (name) => CAST.find((member) => member.name === name).row;
export const nobodyDescends = (all) => !Object.values(all).some(isDescending);

/** Teleports tokens to `[x, y, elevation]`, by name. Anyone else goes back to their own row. Gives the sheets then. */
export async function stage(session, tab, places) {
  const now = sheets(tab);
  const strays = CAST.filter(({ name, row }) => now[name].y !== row).map(({ name, row }) => [name, [6, row, 30]]);
  await tab.js(
    "await Promise.all(Object.entries(value).map(([name, place]) => walk(name, [place], { action: 'displace' })));",
    { ...Object.fromEntries(strays), ...places },
  );
  await session.finish();
  session.referee?.judge({ type: "stage" });
  return sheets(tab);
}

/** Ways to start an event that drops tokens: where they stand, and the script that drops them. */
const EVENTS = {
  collapse: { from: [8, 30], script: "api().collapse(scene().regions.getName('Bridge'))" },
  push: {
    from: [PIT - 1, 0],
    script: "api().push({ tokens: value.map(token), from: { x: -1e7, y: 600 }, distance: 5 })",
  },
  drag: { from: [PIT - 1, 0], script: `Promise.all(value.map((name) => walk(name, [[${PIT}, at(name)[1]]])))` },
};

/** What the GM does while that event waits. Each is given the cards that the event posted. */
const INTERRUPTIONS = {
  async undo(session, tab, cards) {
    const isUndo = (button) => button === "Undo all" || button === "Undo";
    const card = cards.find(
      ({ id, buttons }) => buttons.some(isUndo) && !tab.global.game.messages.get(id).whisper.length,
    );
    if (card) session.click(tab, card.id, card.buttons.findLast(isUndo));
    return { undone: card?.names };
  },
  async restoreBridge(_session, tab) {
    await tab.js(`await ${behaviorOf("Bridge")}.update({ disabled: false });`);
  },
  async deepenPit(_session, tab) {
    await tab.js(`const pit = ${behaviorOf("Pit")}; await pit.update({ system: { height: pit.system.height - 10 } });`);
  },
  async hideOgre(session, tab) {
    if (!sheets(tab).Ogre.hidden) await setHidden(session, tab, "Ogre", true);
  },
  async nextTurn(_session, tab) {
    await tab.js("await combat()?.nextTurn();");
  },
  async ram(_session, tab) {
    tab.start("api().ram({ token: token('Ogre'), other: token('Monk'), speed: 40 })");
  },
};

export const STAGED_ACTIONS = {
  /** The GM acts while a player is being asked, or while a card is held. After Undo all, nothing more may happen. */
  interrupt: {
    weight: 10,
    choose({ member, sheets: all, ground, pick, random }) {
      const event = pick(isUp(ground) ? ["collapse", "collapse", "push", "drag"] : ["push", "drag"]);
      const edit = event === "collapse" ? "restoreBridge" : "deepenPit";
      const other = pick(CAST.filter(({ owner }) => !owner)).name;
      const meanwhile = pick([
        edit,
        edit,
        "hideOgre",
        "nextTurn",
        "ram",
        ...(event === "drag" ? [] : ["undo", "undo", "undo"]),
      ]);
      const names = [member.name, other];
      return !!member.owner && nobodyDescends(all) && { ...STAGED, names, event, meanwhile, isHeld: random() < 0.4 };
    },
    async perform(session, { names, event, meanwhile, isHeld, gm }) {
      const { chat, referee, table } = session;
      const tab = session.gm(gm);
      const { from, script } = EVENTS[event];
      const before = await stage(
        session,
        tab,
        Object.fromEntries(names.map((name) => [name, [from[0], rowOf(name), from[1]]])),
      );
      const { edition } = chat;
      if (isHeld) await tab.js("await set('confirm', true);");
      tab.start(script, names);
      await session.pass(2000);
      await table.settle();
      referee?.judge({ type: event }, { isOpen: true });
      await session.troubles?.whileOpen();

      const { undone } = (await INTERRUPTIONS[meanwhile](session, tab, chat.changedSince(edition))) ?? {};
      await session.pass(2000);
      await table.settle();
      referee?.judge({ type: "stage" }, { isOpen: true });
      if (isHeld) await tab.js("await set('confirm', false);");
      await session.finish();

      const after = sheets(tab);
      for (const name of undone?.filter((each) => !before[each].hidden) ?? [])
        if (["x", "y", "elevation", "health"].some((key) => before[name][key] !== after[name][key]))
          referee?.report("nothing happens after Undo all", `${name}: ${JSON.stringify([before[name], after[name]])}`);
    },
  },

  /** A mount and its rider go over an edge, moved as the Rideable module moves them. The rider then leaves the scene. */
  ride: {
    weight: 7,
    choose: ({ sheets: all, count, random }) =>
      nobodyDescends(all) && {
        id: `rider${count}`.padEnd(16, "x"),
        undoes: random() < 0.4,
        looks: true,
        thenLevel: true,
        everyone: true,
      },
    async perform(session, { name, id, undoes, gm }) {
      await session.rest();
      const tab = session.gm(gm);
      await stage(session, tab, { [name]: [11, rowOf(name), 30] });
      await tab.js(
        `const { x, y, elevation } = token(value.name)._source;
        const flags = { Rideable: { RidingFlag: true } };
        const rider = { _id: value.id, name: 'Rider', actorId: token('Ogre').actorId, displayName: 50, x, y, flags };
        await token(value.name).setFlag('Rideable', 'RidersFlag', [value.id]);
        await scene().createEmbeddedDocuments('Token', [{ ...rider, elevation: elevation + ${SEAT} }], { keepId: true });`,
        { name, id },
      );
      await session.table.settle();
      const { edition } = session.chat;
      await session.troubles?.before({});
      await session
        .gm(gm)
        .js(
          "await scene().updateEmbeddedDocuments('Token', ['Rider', value].map((name) => ({ _id: token(name).id, x: 1000 })));",
          name,
        );
      await session.troubles?.after({});
      await session.rest();
      const card = session.chat.changedSince(edition).find(({ buttons }) => buttons.includes("Undo all"));
      if (undoes && card) {
        session.click(tab, card.id, "Undo all");
        // The click may come while no tab leads, and must be carried out before the rider is deleted.
        await session.rest();
      }
      const seen = await tab.js(
        `const { health, attributes } = token('Rider').actor.system;
        return { mount: at(value), rider: at('Rider'), health: (health ?? attributes.hp).value };`,
        name,
      );
      session.notes.push(seen);
      if (seen.rider[2] !== seen.mount[2] + SEAT)
        session.referee?.report("a rider keeps its seat", JSON.stringify(seen));
      await tab.js("await token('Rider').delete(); await token(value).setFlag('Rideable', 'RidersFlag', []);", name);
    },
  },

  /** A player asks for a push to the east, and walks round to the other side before the GM applies it. */
  askForPush: {
    weight: 3,
    choose: ({ member, sheets: all, pick }) =>
      !!member.owner &&
      nobodyDescends(all) &&
      !all.Goblin.hidden && { ...STAGED, button: pick(["Apply", "Apply", "Dismiss"]) },
    async perform(session, { name, button, gm }) {
      const tab = session.gm(gm);
      const row = rowOf("Goblin");
      await stage(session, tab, { [name]: [4, row, 30], Goblin: [5, row, 30] });
      const { edition } = session.chat;
      await session.player.js(
        "await api().push({ tokens: [token('Goblin')], from: token(value), distance: 5 });",
        name,
      );
      await session.table.settle();
      await stage(session, tab, { [name]: [7, row, 30], Goblin: [5, row, 30] });
      const [request] = session.chat.fresh((card) => card.edition > edition && card.buttons.includes(button));
      if (request) session.click(tab, request.id, button);
      await session.rest();
      const { x } = sheets(tab).Goblin;
      if (x < 5) session.referee?.report("a push goes as it was asked", `Goblin went west, to column ${x}`);
      await stage(session, tab, { [name]: [7, rowOf(name), 30] });
    },
  },

  /** Ends a descent round by round on the undisturbed table, and with Skip on the other. Both must end alike. */
  descend: {
    weight: 10,
    choose({ member, sheet, chat, done }) {
      const card = chat.cards.find(({ buttons }) => buttons.includes(`Rescue: ${member.name}`));
      // A stick's buttons move all its jumpers, also one who was hidden and so has had a card of their own.
      const latestJump = done.findLast(({ type, names }) => type === "jump" && names.includes(member.name));
      return isDescending(sheet) && card?.names.length === 1 && !(latestJump?.names.length > 1) && STAGED;
    },
    async perform(session, { name, gm }) {
      const { chat } = session;
      const tab = session.gm(gm);
      const button = session.troubles ? "Skip to the next roll" : "Next round";
      // Skip does not ask about the rounds that it passes over, so nobody is asked in either play.
      const seconds = await tab.js(
        "const was = game.settings.get('hard-landing', 'askSeconds'); await set('askSeconds', 0); return was;",
      );
      const { edition } = chat;
      session.roundsRollAlike = true;
      for (let round = 0; round < MAX_ROUNDS && isDescending(sheets(tab)[name]); round++) {
        const card = chat.cards.find(({ buttons }) => buttons.includes(`Rescue: ${name}`));
        session.click(tab, card.id, button);
        await session.finish();
        session.referee?.judge({ type: "nextRound" });
      }
      session.roundsRollAlike = false;
      await tab.js("await set('askSeconds', value);", seconds);
      // The two cards now hold different rounds, so Undo this round would differ too.
      const isOver = ({ rows, isOpen }) => rows.length > 0 && !isOpen;
      for (const card of chat.changedSince(edition).filter(isOver)) await deleteCard(session, tab, card);
    },
  },
};
