// What people do. `choose` makes an action up from the undisturbed table, and `perform` does it on either.
//
// Most actions go ahead whatever is waiting. One with `looks` depends on what its doer sees: nobody clicks a card that
// has not been posted, or walks a token that is still shown in the air. For those the disturbed table catches up first.

import { clickWhenShown, deleteCard, findCard, pickCard, send } from "./gestures.mjs";
import { isBurning, isDescending } from "./observe.mjs";
import { CAST, groundAt, LAST_COLUMN } from "./world.mjs";

const CORRECTIONS = /^(Undo|Apply again|Reroll|Change…)/;
export const standing = (sheet) => !isDescending(sheet) && sheet.elevation === groundAt(sheet);

export const ACTIONS = {
  /** A player's step east, which may be off a terrace or against a descent. Now and then it is a long drag. */
  walk: {
    weight: 12,
    choose({ member, sheet, random, since }) {
      if (!member.owner || sheet.x >= LAST_COLUMN || !(standing(sheet) || isDescending(sheet))) return undefined;
      const x = Math.floor(sheet.x) + (random() < 0.2 ? 5 : 1);
      const looks = since.astray || (since.descent && !isDescending(sheet));
      return { x, y: sheet.y, looks, astray: x > sheet.x + 1 || isDescending(sheet) };
    },
    perform: ({ player }, { name, x, y }) => player.js(`await walk('${name}', [[${x}, ${y}]]); await roundTrip();`),
  },

  /** A GM drags a token along its row: off a terrace, or back up one. */
  drag: {
    weight: 12,
    choose({ member, sheet, pick, since }) {
      const x = pick([2, 3, 3, 3, 4, 7, 7, 8, 12]);
      if (isDescending(sheet) || x === sheet.x) return undefined;
      return {
        x,
        y: member.row,
        looks: since.astray || since.descent || !standing(sheet),
        changesRow: sheet.y !== member.row,
      };
    },
    perform: (session, { name, x, y, gm }) => session.gm(gm).js(`await walk('${name}', [[${x}, ${y}]]);`),
  },

  fall: {
    weight: 5,
    choose({ member, sheet, sheets, pick, since, sinceOf }) {
      const other = pick(CAST.filter((each) => each !== member && !isDescending(sheets[each.name])));
      const names = [member.name, ...(other && pick([true, false]) ? [other.name] : [])];
      const looks = [since, ...names.map(sinceOf)].some(({ moved, descent }) => moved || descent);
      return !isDescending(sheet) && { names, distance: pick([10, 20, 30, 70, 900]), looks };
    },
    perform: (session, { names, distance, gm }) =>
      send(session.gm(gm), "api().fall({ tokens: value.names.map(token), distance: value.distance })", {
        names,
        distance,
      }),
  },

  ram: {
    weight: 3,
    choose: ({ member, pick }) => ({
      other: pick(CAST.filter((each) => each !== member)).name,
      speed: pick([25, 40, 70]),
    }),
    perform: (session, { name, other, speed, gm }) =>
      send(session.gm(gm), `api().ram({ token: token('${name}'), other: token('${other}'), speed: ${speed} })`),
  },

  jump: {
    weight: 3,
    choose({ member, sheet, sheets, pick, random, sinceOf }) {
      const other = pick(CAST.filter((each) => each !== member && !isDescending(sheets[each.name])));
      const names = [member.name, ...(other && random() < 0.15 ? [other.name] : [])];
      const looks = names.map(sinceOf).some(({ moved, descent }) => moved || descent);
      // If it overtook the other GM's typed fall on the way to the leader, that fall would rightly be refused.
      const order = { looks, heard: true, changesRow: names.length > 1 };
      return !isDescending(sheet) && { names, distance: pick([700, 1500, 2600]), ...order };
    },
    perform: (session, { names, distance, wind = 90, gm }) =>
      send(
        session.gm(gm),
        "api().jump({ tokens: value.names.map(token), distance: value.distance, inputs: { heading: 90, wind: 'light', wind_heading: value.wind } })",
        { names, distance, wind },
      ),
  },

  burn: {
    weight: 4,
    choose: ({ sheet, pick }) => !isBurning(sheet) && { blast: pick([0, 3, 8]), pulse: pick([1, 2, 5]) },
    perform: (session, { name, blast, pulse, gm }) =>
      send(session.gm(gm), `api().burn({ token: token('${name}'), inputs: { blast: ${blast}, pulse: ${pulse} } })`),
  },

  putOut: {
    weight: 3,
    choose: ({ sheet, since }) => isBurning(sheet) && { looks: since.lit },
    perform: (session, { name, gm }) => clickWhenShown(session, session.gm(gm), `Put out: ${name}`),
  },

  turn: {
    weight: 20,
    choose: ({ tab, random }) => ({
      step: !tab.global.combat() ? "start" : random() < 0.12 ? "previousTurn" : "nextTurn",
      everyone: true,
    }),
    perform: (session, { step, gm }) =>
      session.gm(gm).js(
        step === "start" ? "await fight(...value);" : `await combat().${step}();`,
        CAST.map(({ name }) => name),
      ),
  },

  /** Ends the combat, and has whoever is in the air finish their descent. */
  endCombat: {
    weight: 1,
    choose({ tab, sheets, sinceOf }) {
      const finishes = Object.values(sheets).some(isDescending);
      return !!tab.global.combat() && { finishes, looks: CAST.some(({ name }) => sinceOf(name).began), everyone: true };
    },
    async perform(session, { finishes, gm }) {
      const tab = session.gm(gm);
      const { chat } = session;
      const isOffer = ({ buttons }) => buttons.includes("Finish the descent");
      const earlier = chat.cards.filter(isOffer).map(({ flags }) => flags);
      await tab.js("await combat().endCombat();");
      if (!finishes) return;
      // An offer from an earlier combat may still be open, and is about to be replaced.
      let isOffered = false;
      await session.until(
        () => (isOffered ||= chat.hasNews && chat.cards.some((card) => isOffer(card) && !earlier.includes(card.flags))),
      );
      await clickWhenShown(session, tab, "Finish the descent");
    },
  },

  /** Next round or Skip, by one GM or by both at once. */
  nextRound: {
    weight: 8,
    choose: ({ sheet, random }) =>
      (isDescending(sheet) || isBurning(sheet)) && { skip: random() < 0.4, both: random() < 0.4, heard: true },
    async perform(session, { name, skip, both, gm }) {
      const tabs = both ? session.gms : [session.gm(gm)];
      for (const tab of tabs) tab.start(`api().advance(token('${name}'), { skip: ${skip} })`);
      await session.gm(gm).js("await roundTrip();");
    },
  },

  setDown: {
    weight: 2,
    choose: ({ member, sheet, pick, since }) =>
      isDescending(sheet) && {
        x: pick([6, 10]),
        y: member.row,
        looks: since.began,
        changesRow: sheet.y !== member.row,
      },
    perform: (session, { name, x, y, gm }) =>
      session.gm(gm).js(`await walk('${name}', [[${x}, ${y}, ${groundAt({ x, y })}]]);`),
  },

  rescue: {
    weight: 1,
    choose: ({ sheet }) => isDescending(sheet) && { looks: true },
    perform: (session, { name, gm }) => clickWhenShown(session, session.gm(gm), `Rescue: ${name}`),
  },

  /** Any button that corrects a card, by one GM or by both at once. */
  correct: {
    weight: 9,
    choose(context) {
      const { member, pick, random } = context;
      const { card, ...which } =
        pickCard(context, member.name, ({ buttons }) => buttons.some((name) => CORRECTIONS.test(name))) ?? {};
      const button = card && pick(card.buttons.filter((name) => CORRECTIONS.test(name)));
      const needsRules = button === "Reroll" || button === "Change…";
      const both = button !== "Change…" && random() < 0.3;
      if (!card) return undefined;
      // Such a card changes the ground, and nobody steps on a bridge before they see that it is back.
      const thenLevel = /gives way|A pit opens/.test(card.text);
      return { which, button, height: pick([10, 40, 120]), both, needsRules, thenLevel, looks: true, changesRow: true };
    },
    async perform(session, { which, button, height, both, needsRules, gm }) {
      const tabs = both ? session.gms : [session.gm(gm)];
      const { id } = findCard(session, which);
      for (const tab of tabs) session.click(tab, id, button);
      const [tab] = tabs;
      if (button === "Change…") {
        await session.until(() => tab.dialogs.length);
        const { dialog } = tab;
        const label = ["Height", "Speed", "Pulse", "Check total"].find((each) =>
          dialog.all("label").some(({ textContent }) => textContent === each),
        );
        if (label) dialog.fill(label, label === "Check total" ? height / 10 : height);
        dialog.click("Apply the difference", { wait: false });
        await session.until(() => !dialog.element.isConnected || dialog.all(".hl-problem").length);
        if (dialog.element.isConnected) dialog.click("Close", { wait: false });
      }
      await (needsRules ? session.table.settle() : session.gm(gm).js("await roundTrip();"));
    },
  },

  /** A linked token is deleted, and its actor placed again. */
  replaceToken: {
    weight: 1,
    choose: ({ member, count }) =>
      !!member.owner && { id: `token${count}`.padEnd(16, "x"), row: member.row, looks: true, changesRow: true },
    perform: (session, { name, id, row, gm }) =>
      session.gm(gm).js(
        `const data = { ...token(value.name).toObject(), _id: value.id, x: 700, y: value.row * 100, elevation: 30 };
        await token(value.name).delete();
        await combat()?.endCombat();
        await scene().createEmbeddedDocuments('Token', [data], { keepId: true });`,
        { name, id, row },
      ),
  },

  deleteCard: {
    weight: 1,
    choose(context) {
      const isOver = ({ buttons, text }) => !/Rescue|Put out|Undo this|Undo from/.test(buttons + text);
      const { card, ...which } = pickCard(context, context.member.name, isOver) ?? {};
      return !!card && { which, looks: true };
    },
    perform: (session, { which, gm }) => deleteCard(session, session.gm(gm), findCard(session, which)),
  },
};
