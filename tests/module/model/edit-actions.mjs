// What a GM does between events: hiding tokens, editing the map, answering offers and changing settings.

import { ACTIONS } from "./actions.mjs";
import { findCard, pickCard } from "./gestures.mjs";
import { isDescending } from "./observe.mjs";
import { TRAP_ACTIONS } from "./trap-actions.mjs";
import { BRIDGE_REGION, PIT } from "./world.mjs";

const NO_GROUND = "Nothing under them now";
/** An edit is noticed once the scene is still, so the next action must not overtake it. */
const EDIT = { looks: true, everyone: true, thenLevel: true };

/** Whether a card offers a fall to someone whose ground has gone. */
export const offersFall = ({ titles, offered }) => titles[0] === NO_GROUND && offered.length > 0;

export const behaviorOf = (region) => `scene().regions.getName('${region}').behaviors.contents[0]`;

const SETTINGS = {
  askSeconds: [0, 20, 20],
  support: ["any", "half", "most"],
  offerRams: [true, false],
  fallRules: ["dnd5e", "pf2e", "harnmaster"],
  options: [true, false].map((isOn) =>
    JSON.stringify({ version: 1, values: { dnd5e: { long_falls: isOn, land_on_creatures: !isOn } } }),
  ),
};

function noteHiding(session, name) {
  session.postedBeforeHiding[name] = new Set(session.chat.cards.map(({ id }) => id));
}

export async function setHidden(session, tab, name, hidden) {
  noteHiding(session, name);
  await tab.js("await token(value.name).update({ hidden: value.hidden });", { name, hidden });
}

export const EDIT_ACTIONS = {
  /** A long drag stops in the pit, since crossing it would be a leap. */
  walk: {
    ...TRAP_ACTIONS.walk,
    choose(context) {
      const walk = TRAP_ACTIONS.walk.choose(context);
      return walk && { ...walk, x: Math.min(walk.x, PIT + 1) };
    },
  },

  /** Some drags end on the bridge or in the pit. */
  drag: {
    ...TRAP_ACTIONS.drag,
    choose(context) {
      const drag = TRAP_ACTIONS.drag.choose(context);
      const x = context.pick([PIT, PIT + 1, 9, ...Array(9)]);
      return drag && x && x !== context.sheet.x ? { ...drag, x, shifts: true } : drag;
    },
  },

  /** A west wind carries jumpers over rising ground. */
  jump: {
    ...ACTIONS.jump,
    choose(context) {
      const jump = ACTIONS.jump.choose(context);
      return jump && { ...jump, wind: context.pick([90, 270]) };
    },
  },

  // With so many more actions to choose from, these would hardly come up.
  rescue: { ...ACTIONS.rescue, weight: 5 },
  deleteCard: { ...ACTIONS.deleteCard, weight: 3 },
  replaceToken: { ...ACTIONS.replaceToken, weight: 2 },

  hideOrShow: {
    weight: 8,
    choose: ({ member, sheet }) => !member.owner && { hidden: !sheet.hidden, looks: true },
    perform: (session, { name, hidden, gm }) => setHidden(session, session.gm(gm), name, hidden),
  },

  /** Makes the pit deeper or shallower, and hides it again if it is empty. */
  editPit: {
    weight: 3,
    choose({ ground, sheets, pick }) {
      const height = pick([-20, -40, -60].filter((each) => each !== ground.Pit.height));
      const isEmpty = Object.values(sheets).every(({ elevation }) => elevation >= 0);
      return { ...EDIT, editsRegion: "Pit", system: { height, hidden: ground.Pit.hidden || isEmpty } };
    },
    async perform(session, { system, gm }) {
      noteHiding(session, "Pit");
      await session.gm(gm).js(`await ${behaviorOf("Pit")}.update({ system: value });`, system);
    },
  },

  deleteBridge: {
    weight: 2,
    choose: ({ ground }) => !!ground.Bridge && { ...EDIT, editsRegion: "Bridge" },
    perform: (session, { gm }) => session.gm(gm).js("await scene().regions.getName('Bridge').delete();"),
  },

  drawBridge: {
    weight: 6,
    choose: ({ ground }) => !ground.Bridge && { ...EDIT, editsRegion: "Bridge" },
    perform: (session, { gm }) =>
      session.gm(gm).js(`await scene().createEmbeddedDocuments('Region', [${BRIDGE_REGION}]);`),
  },

  /** Every card with that title gets the same answer. */
  answerOffer: {
    weight: 25,
    choose: ({ chat, pick }) =>
      chat.cards.some(offersFall) && {
        button: pick(["Fall", "Fall", "Set down unharmed", "Dismiss"]),
        ...EDIT,
      },
    async perform(session, { button, gm }) {
      const tab = session.gm(gm);
      const offers = session.chat.fresh(({ titles, buttons }) => titles[0] === NO_GROUND && buttons.includes(button));
      for (const { id } of offers) session.click(tab, id, button);
      await tab.js("await roundTrip();");
    },
  },

  changeSetting: {
    weight: 4,
    choose({ setUp, pick }) {
      const key = pick(Object.keys(SETTINGS));
      return (key !== "fallRules" || setUp.system === "worldbuilding") && { key, to: pick(SETTINGS[key]), ...EDIT };
    },
    perform: (session, { key, to, gm }) => session.gm(gm).js("await set(value.key, value.to);", { key, to }),
  },

  /** Undo while the settings say that hit points count the other way. It must restore what the hit took. */
  undoInOtherPool: {
    weight: 2,
    choose(context) {
      const { member, sheet, setUp } = context;
      if (setUp.system !== "worldbuilding" || isDescending(sheet)) return undefined;
      const { card, ...which } = pickCard(context, member.name, ({ buttons }) => buttons.includes("Undo")) ?? {};
      return !!card && { which, looks: true, isStaged: true };
    },
    async perform(session, { which, gm }) {
      const tab = session.gm(gm);
      const { id } = findCard(session, which);
      await tab.js("await set('hpDirection', 'up');");
      session.click(tab, id, "Undo");
      await session.table.settle();
      await tab.js("await set('hpDirection', 'down');");
    },
  },
};
