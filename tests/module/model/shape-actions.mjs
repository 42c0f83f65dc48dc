// Walking, key steps and pushes on the hill, which has a ramp, a cliff, a ladder, lava, a shallow trap and a wall.

import { isBuried, isOnFloor } from "./floors.mjs";
import { groundOf, isDescending, sheets } from "./observe.mjs";
import { nobodyDescends, rowOf, stage, STAGED } from "./staged-actions.mjs";
import { HILL } from "./world.mjs";

const STARTS = [
  [1, 0],
  [3, 15],
  [7, 40],
  [8, 40],
  [10, 0],
  [12, 0],
];
const ANSWERS = ["Stay", "Climb down", "Climb up", "Drop"];

/** Each is a script for a token's name, a direction as `[east, south]`, and a number of spaces. */
const MOVES = {
  drag: (name, [east, south], spaces) =>
    `const [x, y] = at('${name}'); await walk('${name}', [[Math.max(0, x + ${east * spaces}), y + ${south}]]);`,
  keys: (name, [east, south], spaces) =>
    `await press('${name}', ${east}, ${south}, ${south ? 1 : `Math.min(${spaces}, ${east < 0 ? `at('${name}')[0]` : spaces})`});`,
  push: (name, [east, south], spaces) =>
    `const [x, y] = at('${name}');
    const from = { x: (x + 0.5 - ${east}) * 100, y: (y + 0.5 - ${south}) * 100 };
    api().push({ tokens: [token('${name}')], from, distance: ${south ? 5 : spaces * 5} });`,
};

export const SHAPE_ACTIONS = {
  roam: {
    weight: 6,
    choose({ member, sheets: all, pick, random }) {
      if (!member.owner || !nobodyDescends(all)) return undefined;
      const [x, elevation] = pick(STARTS);
      const heading = () =>
        pick([
          [1, 0],
          [1, 0],
          [1, 0],
          [-1, 0],
          [-1, 0],
          [0, 1],
        ]);
      const moves = [0, 1].map(() => [pick(Object.keys(MOVES)), heading(), pick([1, 2, 4, 7]), pick(ANSWERS)]);
      return { ...STAGED, start: [x, pick(HILL.rows), elevation], moves, asks: random() < 0.6 };
    },

    async perform(session, { name, start, moves, asks, gm }) {
      const { player, referee } = session;
      await stage(session, session.gm(gm), { [name]: start });
      for (const [how, heading, spaces, answer] of moves) {
        // Key steps that are sent before a fall has landed would be another move on each table.
        await session.gm(gm).js("await set('askAtEdges', value);", asks || how === "keys");
        const before = sheets(session.tab)[name];
        await session.troubles?.before({ needsRules: true });
        await (how === "push" ? session.gm(gm) : player).js(`${MOVES[how](name, heading, spaces)} await roundTrip();`);
        await session.troubles?.after({});
        await session.rest();
        const [question] = player.dialogs;
        question?.click(question.buttons.includes(answer) ? answer : "Stay", { wait: false });
        await session.table.settle();
        await session.rest();

        const now = sheets(session.tab)[name];
        const ground = groundOf(session.tab);
        session.notes.push(now);
        const story = `${how} ${heading} by ${spaces}: ${JSON.stringify([before, now])}`;
        if (now.x + 0.5 >= HILL.wall) referee?.report("nobody passes a wall", story);
        if (isBuried(ground, now)) referee?.report("nobody is inside solid ground", story);
        const hangsOn = session.chat.cards.at(-1)?.text.includes("edge");
        if (!isOnFloor(ground, now) && !hangsOn) referee?.report("nobody hangs in the air", story);
        // Stream and Stakes are the only ground that hurts, and both lie east of column 10.
        const mayBeHurt = now.elevation < before.elevation || Math.max(before.x, now.x) >= 11;
        if (now.health < before.health && !mayBeHurt)
          referee?.report("nobody is hurt by ground they did not touch", story);
        if (isDescending(now) || !isOnFloor(ground, now)) break;
      }
      await session.gm(gm).js("await set('askAtEdges', false);");
      await stage(session, session.gm(gm), { [name]: [7, rowOf(name), 30] });
    },
  },
};
