// What people do on the map that has a bridge, a gap and lava. An action that `shifts` tokens may leave them anywhere.

import { ACTIONS } from "./actions.mjs";
import { send } from "./gestures.mjs";
import { isDescending } from "./observe.mjs";
import { BRIDGE, CAST, LAST_COLUMN, OUTCROP } from "./world.mjs";

const BEHAVIOR = "scene().regions.getName('Bridge').behaviors.contents[0]";
export const isUp = (ground) => ground.Bridge?.disabled === false;

export const TRAP_ACTIONS = {
  /** A move across a gap is a leap, which needs the rules. One who is on the outcrop may just have made a save. */
  walk: {
    ...ACTIONS.walk,
    choose(context) {
      const walk = ACTIONS.walk.choose(context);
      const { x } = context.sheet;
      return walk && (walk.x < OUTCROP || x >= OUTCROP) && { ...walk, looks: walk.looks || x === OUTCROP };
    },
  },

  /** A player's steps are void while their save at an edge is rolled, so they wait to see how it went. */
  drag: {
    ...ACTIONS.drag,
    choose(context) {
      const drag = ACTIONS.drag.choose(context);
      return drag && { ...drag, shifts: drag.x > OUTCROP };
    },
  },

  leap: {
    weight: 8,
    choose: ({ member, sheet, pick }) =>
      !!member.owner &&
      sheet.elevation === 30 &&
      !isDescending(sheet) &&
      sheet.x < OUTCROP && { x: pick([OUTCROP, OUTCROP + 1]), y: sheet.y, looks: true, needsRules: true, shifts: true },
    async perform(session, action) {
      await ACTIONS.walk.perform(session, action);
      await session.pass(2000);
    },
  },

  /** Now and then a macro pushes twice at once, and the second push must queue, unless the first could start a long fall. */
  push: {
    weight: 12,
    choose: ({ sheet, pick, random }) =>
      !isDescending(sheet) &&
      sheet.x < LAST_COLUMN && {
        from: { x: sheet.x * 100 - 50, y: sheet.y * 100 + 50 },
        distance: pick([5, 10, 20]),
        twice: random() < 0.3 && sheet.elevation < 100,
        looks: true,
        shifts: true,
      },
    async perform(session, { name, from, distance, twice, gm }) {
      const script = "api().push({ tokens: [token(value.name)], from: value.from, distance: value.distance })";
      const push = () => session.gm(gm).start(script, { name, from, distance });
      push();
      if (twice) push().catch(({ message }) => session.referee?.report("a second push queues", message));
      await session.gm(gm).js("await roundTrip();");
    },
  },

  collapse: {
    weight: 8,
    choose: ({ ground, sheets }) =>
      isUp(ground) &&
      CAST.some(({ name }) => BRIDGE.includes(sheets[name].x) && sheets[name].elevation === 30) && {
        looks: true,
        everyone: true,
        shifts: true,
      },
    perform: (session, { gm }) => send(session.gm(gm), "api().collapse(scene().regions.getName('Bridge'))"),
  },

  rebuild: {
    weight: 4,
    choose: ({ ground }) =>
      ground.Bridge?.disabled && { editsRegion: "Bridge", looks: true, everyone: true, shifts: true },
    perform: (session, { gm }) => session.gm(gm).js(`await ${BEHAVIOR}.update({ disabled: false });`),
  },

  drop: {
    weight: 2,
    choose: ({ pick }) => ({ distance: pick([20, 60]) }),
    perform: (session, { name, distance, gm }) =>
      send(session.gm(gm), `api().drop({ other: token('${name}'), distance: ${distance}, size: 'large' })`),
  },
};
