// Random scenes and random changes: nobody is hurt without surely losing support, and nobody loses it in silence.

import assert from "node:assert/strict";
import { after, stage, versions, wall } from "./staging.mjs";
import { seeded } from "./terrain.mjs";

const SCENES = Number(process.env.FOOTING_SCENES ?? 12);
const CHANGES = 40;
const SIDE = 9;
const NAMES = ["A", "B", "C", "D"];
const STEP = 5;

const STATE = `return ({
  regions: scene().regions.map(({ shapes: [box], behaviors }) => {
    const { disabled, system: { height, overhead } } = behaviors.contents[0];
    return { box, disabled, height, overhead };
  }),
  tokens: Object.fromEntries(value.map((name) => [name, {
    at: at(name), hp: hp(name), size: token(name).width, statuses: statuses(name), action: token(name).movementAction,
    marked: !!scene().flags['hard-landing']?.setup?.includes(token(name).id),
    base: !!scene().tokens.get(token(name).flags['token-attacher']?.parent ?? ''),
    offered: cards().flatMap(entries).some((entry) => entry.stage === 'offered' && entry.token === token(name).id),
  }])),
});`;

/** The slow, obvious way, which shares no code with the module. Gives every height that would hold a token. */
function floorsOf({ regions }, { at: [x, y], size }) {
  const spaces = Array.from({ length: size ** 2 }, (_, n) => [x + (n % size) + 0.5, y + Math.floor(n / size) + 0.5]);
  return spaces.map(([column, row]) => {
    const covers = ({ box }) =>
      column * 100 > box.x && column * 100 < box.x + box.width && row * 100 > box.y && row * 100 < box.y + box.height;
    const here = regions.filter((region) => !region.disabled && covers(region));
    const area = ({ box }) => box.width * box.height;
    const [solid] = here.filter(({ overhead }) => !overhead).sort((a, b) => area(a) - area(b) || b.height - a.height);
    return { solid: solid?.height ?? 0, decks: here.filter(({ overhead }) => overhead).map(({ height }) => height) };
  });
}

const describe = ({ box, height, overhead, disabled }) =>
  [box.x, box.y, box.width, box.height].map((n) => n / 100) +
  ` at ${height}${overhead ? " overhead" : ""}${disabled ? " off" : ""}`;

const flies = ({ statuses }) => statuses.includes("fly") && !statuses.includes("prone");
const isHeld = (token) => flies(token) || token.marked || token.base;

/** Whether at least half of a token's spaces have a floor at its height, or ground no more than `slack` below it. */
function stands(state, token, slack) {
  const floors = floorsOf(state, token);
  const height = token.at[2];
  const holds = ({ solid, decks }) =>
    (slack ? solid >= height - slack : solid === height) ||
    (solid <= height && decks.some((deck) => deck <= height && deck >= height - slack));
  return floors.filter(holds).length * 2 >= floors.length;
}

const randomBox = ({ int }) => `box(${int(0, SIDE)}, ${int(0, SIDE)}, ${int(1, 6)}, ${int(1, 6)})`;
const randomHeight = ({ pick }) => pick([-20, 5, 15, 30, 30, 60]);
const randomRegion = (random) =>
  `ground(${randomBox(random)}, ${randomHeight(random)}, { overhead: ${random.chance(0.35)} })`;

/** Gives who does it, whether it may hurt the named token and its passengers at once, and the script. */
function randomChange(random, name, state) {
  const { int, pick } = random;
  const x = int(0, SIDE);
  const y = int(0, SIDE);
  const own = `token('${name}')`;
  const region = `scene().regions.contents[${int(0, Math.max(0, state.regions.length - 1))}]?`;
  const other = pick(NAMES.filter((each) => each > name));
  return pick([
    ["player", true, `walk('${name}', [[${x}, ${y}]])`],
    ["player", true, `press('${name}', ${pick([-1, 1])}, ${int(-1, 1)}, 1)`],
    ["gm", true, `walk('${name}', [[${x}, ${y}]])`],
    [pick(["gm", "player"]), true, `${own}.update({ x: ${x * 100}, y: ${y * 100} })`],
    ["gm", true, `${own}.actor.toggleStatusEffect('${pick(["fly", "fly", "prone"])}')`],
    ["player", false, `walk('${name}', [[${x}, ${y}]], { action: 'blink' })`],
    ["gm", false, `${own}.update({ x: ${x * 100} }, { isPaste: true, tileTeleport: ${random.chance(0.5)} })`],
    ["gm", false, `${own}.update(${pick(["{ width: 1, height: 1 }", "{ width: 2, height: 2 }"])})`],
    ["gm", false, `markSupported('${name}')`],
    [
      "gm",
      false,
      `${own}.setFlag('token-attacher', 'parent', ${other && random.chance(0.5) ? `token('${other}').id` : "''"})`,
    ],
    ["gm", false, `scene().createEmbeddedDocuments('Region', [${randomRegion(random)}])`],
    ["gm", false, `${region}.delete()`],
    ["gm", false, `${region}.update({ shapes: [${randomBox(random)}] })`],
    ["gm", false, `${region}.behaviors.contents[0].update({ disabled: ${random.chance(0.5)} })`],
    ["gm", false, `${region}.behaviors.contents[0].update({ 'system.height': ${randomHeight(random)} })`],
  ]);
}

/** The GM answers what is open, and puts some tokens on their feet on high ground. */
async function tidyUp(table, gm, random) {
  for (const card of gm.cards.filter(({ buttons }) => buttons.includes("Fall") && random.chance(0.5)))
    await card.click("Fall");
  const state = await gm.js(STATE, NAMES);
  const high = state.regions.filter(({ disabled, height }) => !disabled && height > STEP);
  for (const name of NAMES.filter(() => high.length && random.chance(0.4))) {
    const { box, height } = random.pick(high);
    await gm.js(`await token('${name}').actor.toggleStatusEffect('prone', { active: false });
      await token('${name}').move({ x: ${box.x}, y: ${box.y}, elevation: ${height}, action: 'displace' }, { method: 'undo' });`);
  }
  await table.settle();
  await gm.js("await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id));");
  await table.settle();
}

versions()(
  "nobody is hurt without surely losing support, and nobody loses it without a fall or an offer",
  async (table) => {
    const tabs = {};
    [tabs.gm, tabs.player] = await stage(table, "", []);
    const { gm } = tabs;
    const seen = { falls: 0, offers: 0 };
    for (let seed = 1; seed <= SCENES; seed++) {
      const random = seeded(seed * table.options.core);
      const regions = Array.from({ length: 7 }, () => randomRegion(random));
      const walls = Array.from({ length: 3 }, () => wall(...Array.from({ length: 4 }, () => random.int(0, SIDE))));
      await gm.js(
        `await makeScene([${regions}], { walls: [${walls}] });
      for (const [n, name] of value.entries())
        await addToken(name, 2 * n + 1, 4, 0, { actor: { system: { health: { value: 9000, max: 9000 } } } });`,
        NAMES,
      );
      for (let count = 0; count < CHANGES; count++) {
        await tidyUp(table, gm, random);
        const before = await gm.js(STATE, NAMES);
        const name = random.pick(NAMES);
        const [user, mayHurt, script] = randomChange(random, name, before);
        await after(table, tabs[user], script);
        const now = await gm.js(STATE, NAMES);
        for (const each of NAMES) {
          const was = before.tokens[each];
          const is = now.tokens[each];
          const story = `${each}, scene ${seed}, change ${count}: ${user}: ${script}\n${JSON.stringify([was, is])} among ${now.regions.map(describe).join("; ")}`;
          const wasSupported = stands(before, was, 0) || isHeld(was);
          if (is.hp < was.hp) {
            // A walk that begins in the air may cross a floor at its own height, and fall off that.
            const [x, y, elevation] = was.at;
            const [toX, toY] = is.at;
            const between = (from, to) =>
              Array.from({ length: Math.abs(to - from) + 1 }, (_, n) => Math.min(from, to) + n);
            const crossedFloor = between(x, toX).some((column) =>
              between(y, toY).some((row) => stands(before, { ...was, at: [column, row, elevation] }, 0)),
            );
            assert.ok(
              mayHurt && (wasSupported || crossedFloor) && (each === name || was.base),
              `Hurt with no sure cause: ${story}`,
            );
            assert.ok(was.base || (stands(now, is, STEP / 10) && !was.marked), `Hurt, and not on a floor: ${story}`);
            seen.falls++;
          } else if (wasSupported && !isHeld(is) && !stands(now, is, STEP)) {
            assert.ok(is.offered, `Left in the air in silence: ${story}`);
            seen.offers++;
          }
        }
      }
    }
    assert.ok(seen.falls >= SCENES && seen.offers >= SCENES, JSON.stringify(seen));
  },
);
