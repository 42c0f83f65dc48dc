// `step` is pure: it edits nothing, gives the same result for the same input, and reports what it changed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { step } from "../../foundry-module/scripts/core/ledger/step.mjs";
import { pack, unpack } from "../../foundry-module/scripts/core/packing.mjs";
import { onCliff, refused, SCENE } from "./ledger/game.mjs";
import { emptyState } from "./ledger/runner.mjs";

const fallOf = (subject) => ({ rules: "toy", inputs: {}, subject, distance: { value: 10 } });
const withBron = (height) => onCliff(height, { tokens: { bron: { at: [9, 0] } } });

/** Every kind of entry, with corrections. */
function playEverything(game) {
  const fall = game.move("ayla", 3);
  game.start("burn", { subject: "ayla" });
  game.turn("ayla", 1);
  game.turn("ayla", 2);
  game.turn("ayla", 3);
  game.click("undo", fall, { whole: true });
  game.click("reroll", game.start("drop", { subject: "object", other: "bron", distance: { value: 20 } }));
  game.start("ram", { subject: "ayla", other: "bron", speed: { value: 5 } });
  game.push(["bron"], 5);
  game.click("undo", game.collapse("cliff"));
  game.accept(game.move("ayla", 6, { gait: "teleport" }));
  game.advance("ayla", { pace: "finish" });
  game.start("jump", { subject: "bron", distance: { value: 100 } });
}

test("a step that is taken twice from one state gives the same result, and draws no dice", () => {
  const game = onCliff(1200, {
    ground: { lava: { spaces: [3, 3], height: 0, eachRound: "8" } },
    tokens: { bron: { at: [9, 0] } },
  });
  const diceless = { ...game.world, drawSeed: () => assert.fail("A step drew a seed.") };
  const feed = game.feed.bind(game);
  game.feed = (input) => {
    const rehearsed = step(structuredClone(game.state), structuredClone(input), diceless);
    const stepped = feed(input);
    assert.deepEqual(stepped, rehearsed);
    return stepped;
  };
  playEverything(game);
  const kinds = [...game.state.cards.values()].flatMap(({ entries }) => entries.map(({ kind }) => kind));
  assert.deepEqual(new Set(kinds), new Set(Object.keys(game.view().kinds)));
});

test("a step only plans: the rules, the sheets and the token are left to its tasks", () => {
  const game = withBron(30);
  const { tasks } = game.feed(game.stamped({ type: "start", kind: "fall", intents: [fallOf("bron")] }));
  assert.deepEqual(
    tasks.map(({ type }) => type),
    ["resolve", "post"],
  );
  assert.equal(tasks[0].entry.outcome, undefined);
});

test("a step reports what it changed, and shares the rest with the old state", () => {
  const game = withBron(30);
  const earlier = game.move("ayla", 3);
  const before = game.state;
  const { state, changed } = game.feed(game.stamped({ type: "start", kind: "fall", intents: [fallOf("bron")] }));
  assert.deepEqual(
    changed.timelines.map(({ token }) => token),
    ["bron"],
  );
  assert.deepEqual([...state.cards.keys()], [earlier, ...changed.cards.map(({ id }) => id)]);
  assert.equal(state.cards.get(earlier), before.cards.get(earlier));
  assert.equal(state.timelines.get(SCENE).get("ayla"), before.timelines.get(SCENE).get("ayla"));
});

test("an input that changes nothing has nothing to save and nothing to do", () => {
  const game = onCliff(1200);
  game.move("ayla", 3);
  const { tasks, changed } = game.feed({ type: "worldChanged" });
  assert.deepEqual({ tasks, ...changed }, { tasks: [], cards: [], timelines: [], notes: [] });
});

test("a command that is refused half way leaves no trace, and can be sent again", () => {
  const game = withBron(30);
  const blast = game.start("burn", { subject: "bron" });
  const before = structuredClone(game.state);
  // Ayla's entry is added before Bron's is refused.
  refused(() => game.start("burn", { subject: "ayla" }, { subject: "bron" }), "alreadyBurning");
  assert.deepEqual(game.state, before);
  const command = game.lastCommand;
  game.click("undo", blast);
  game.send(command);
  assert.deepEqual([game.damage("ayla"), game.damage("bron")], [10, 10]);
});

test("what is edited in a view is thrown away", () => {
  const game = onCliff(30);
  const card = game.move("ayla", 3);
  const view = game.view();
  view.card(card).entries[0].targets[0].state = "undone";
  view.timeline(SCENE, "ayla").tracks.movement.queue.push({ type: "combatEnded" });
  assert.deepEqual(game.rows(card), ["ayla applied"]);
  assert.deepEqual(game.track("ayla").queue, []);
});

test("an old finished card is forgotten but can still be undone, and one with work left is kept", () => {
  const game = withBron(1200);
  const falling = game.move("ayla", 3);
  const bump = () => game.start("ram", { subject: "object", other: "bron", speed: { value: 1 } });
  const [oldest] = Array.from({ length: 101 }, bump);
  assert.deepEqual([game.state.cards.has(oldest), game.state.cards.has(falling)], [false, true]);
  game.click("undo", oldest);
  assert.equal(game.damage("bron"), 100);
});

test("a new leader carries on from the stored text of a fall that was waiting", () => {
  const game = onCliff(1200);
  game.move("ayla", 3);
  game.areRulesAway = true;
  game.turn("ayla", 1);
  game.turn("ayla", 2);
  const text = pack({ cards: [...game.state.cards.values()], timelines: game.view().peekTimelines(), notes: {} });
  Object.assign(game, { state: emptyState(), areRulesAway: false });
  game.report({ type: "tookOver", scenes: { [SCENE]: unpack(text) }, lostCards: [], unwatchedTokens: [] });
  assert.equal(game.look("ayla"), "space 3, 0 ft, 360 damage");
});
