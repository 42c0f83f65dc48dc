// The sweep on made-up terrain. sweep-properties.test.mjs holds it against a slow version.

import assert from "node:assert/strict";
import { test } from "node:test";
import { groundUnder } from "../../foundry-module/scripts/core/ground/ground.mjs";
import { sweep } from "../../foundry-module/scripts/core/ground/sweep.mjs";
import { area, GM, PLAYER, randomTerrain, sample, seeded, terrain } from "./terrain.mjs";

const row = (from, to, elevation, more) =>
  Array.from({ length: to - from + 1 }, (_, step) => sample(from + step, 0, elevation, more));
const plainly = ({ height, level, drop, stop }) => ({ height, level, ...(drop && { drop }), ...(stop && { stop }) });
const depth = ({ drop }) => drop && drop.start.elevation - drop.floor.height;

/** Random walks, each starting on the ground of a random terrain. */
function* walks(count) {
  for (let seed = 1; seed <= count; seed++) {
    const random = seeded(seed);
    const land = randomTerrain(random, random.int(1, 14), 10);
    const size = random.pick([1, 1, 2, 3]);
    let column = random.int(0, 12);
    let line = random.int(0, 12);
    const { height } = groundUnder(
      land,
      sample(column, line, 0, { size }).points,
      random.pick([0, 30, 1000]),
      undefined,
    );
    const path = [sample(column, line, height, { size })];
    for (let step = random.int(1, 14); step > 0; step--) {
      [column, line] = [column + random.int(-1, 1), line + random.int(-1, 1)];
      path.push(sample(column, line, height, { size }));
    }
    yield { seed, land, path };
  }
}

/** The slow, obvious way: every height that something at a point could hold a token at. */
function heightsAt(land, point) {
  const solids = land.solids
    .filter((solid) => solid.contains(point))
    .sort((a, b) => a.size - b.size || b.height - a.height);
  return [
    solids[0]?.height ?? 0,
    ...land.overheads.filter((overhead) => overhead.contains(point)).map(({ height }) => height),
  ];
}

test("a path that stays on one floor never falls", () => {
  let checked = 0;
  for (const { seed, land, path } of walks(4000)) {
    const { elevation } = path[0];
    const onIt = (point) => heightsAt(land, point).includes(elevation) && heightsAt(land, point)[0] <= elevation;
    if (!path.every(({ points }) => points.filter(onIt).length * 2 >= points.length)) continue;
    // A large token is stopped by rock across its front, though half of it would still have the floor.
    const isInRock = (point) => heightsAt(land, point)[0] > elevation + 5;
    if (path.some(({ points }) => points.filter(isInRock).length >= Math.sqrt(points.length))) continue;
    checked++;
    for (const mover of [PLAYER, GM]) {
      assert.deepEqual(plainly(sweep(land, path, mover)), { height: elevation, level: undefined }, `seed ${seed}`);
    }
  }
  assert.ok(checked > 1000);
});

test("a fall is from a real floor, and never longer than the real drop", () => {
  let checked = 0;
  for (const { seed, land, path } of walks(4000)) {
    for (const mover of [PLAYER, GM]) {
      const { drop, doubt } = sweep(land, path, mover);
      if (!drop || doubt) continue;
      checked++;
      const under = (place) =>
        path.find(({ x, y }) => x === place.x && y === place.y).points.map((point) => heightsAt(land, point));
      const before = under(drop.back);
      const after = under(drop.start);
      const passed = after.flat().filter((height) => height > drop.floor.height && height <= drop.start.elevation);
      const wouldHold = (height) => after.filter((heights) => heights.includes(height)).length * 2 >= after.length;
      assert.ok(
        before.flat().includes(drop.start.elevation) && after.flat().includes(drop.floor.height),
        `seed ${seed}`,
      );
      assert.ok(!passed.some(wouldHold) && depth({ drop }) > land.space, `seed ${seed}`);
    }
  }
  assert.ok(checked > 500);
});

test("a player's walk gives the same result by drag and by keys", () => {
  const harm = ({ drop, doubt, height, stop }) =>
    drop && !doubt ? { start: drop.start, floor: drop.floor } : { height, stop };
  for (const { seed, land, path } of walks(4000)) {
    let verdict = { height: path[0].elevation };
    for (let step = 1; step < path.length && !harm(verdict).floor && !verdict.stop; step++) {
      verdict = sweep(
        land,
        path.slice(step - 1, step + 1).map((stop) => ({ ...stop, elevation: verdict.height })),
        PLAYER,
      );
    }
    assert.deepEqual(harm(sweep(land, path, PLAYER)), harm(verdict), `seed ${seed}`);
  }
});

test("whatever stays up never falls", () => {
  for (const { seed, land, path } of walks(1000)) {
    assert.equal(sweep(land, path, { ...PLAYER, staysUp: true }).drop, undefined, `seed ${seed}`);
  }
});

test("a drop of one space is a step, and any more is a fall", () => {
  assert.deepEqual(plainly(sweep(terrain([area(0, 0, 1, 1, 5)]), row(0, 1, 5), PLAYER)), {
    height: 0,
    level: undefined,
  });
  assert.equal(depth(sweep(terrain([area(0, 0, 1, 1, 5.1)]), row(0, 1, 5.1), PLAYER)), 5.1);
});

test("a stray half foot still stands, and a whole one was raised by hand", () => {
  const cliff = terrain([area(0, 0, 1, 1, 30)]);
  assert.deepEqual(
    [29.5, 30.5, 31].map((height) => depth(sweep(cliff, row(0, 1, height), PLAYER))),
    [30, 30, undefined],
  );
});

test("a drop of over 1,000 spaces is absurd", () => {
  const doubt = (height) => sweep(terrain([area(0, 0, 1, 1, height)]), row(0, 1, height), PLAYER).doubt;
  assert.deepEqual([doubt(5000), doubt(5001)], [undefined, "absurd"]);
});

test("up to 16 spaces, a drop in a level change is stairs", () => {
  const stairs = [{ ...area(1, 0, 1, 1), bottom: -Infinity, top: Infinity }];
  const doubt = (height) => sweep(terrain([area(0, 0, 1, 1, height)], { stairs }), row(0, 1, height), PLAYER);
  assert.deepEqual([doubt(80).drop, doubt(81).doubt], [undefined, "stairs"]);
});

test("stairs on another storey excuse nothing", () => {
  const stairs = [{ ...area(1, 0, 1, 1), bottom: -40, top: -20 }];
  assert.equal(depth(sweep(terrain([area(0, 0, 1, 1, 30)], { stairs }), row(0, 1, 30), PLAYER)), 30);
});

test("a sliver between two regions swallows nobody", () => {
  const land = terrain([area(0, 0, 1, 1, 30), area(2, 0, 1, 1, 30)]);
  assert.equal(
    sweep(land, [sample(0, 0, 30), sample(1, 0, 30, { passing: true }), sample(2, 0, 30)], PLAYER).drop,
    undefined,
  );
});

test("a GM's drag counts only its ends, unless a ramp lay between", () => {
  const pit = area(1, 0, 1, 1, -50);
  const ramp = area(1, 0, 1, 1, 15, { slope: true });
  assert.equal(sweep(terrain([pit]), row(0, 2, 0), GM).drop, undefined);
  assert.deepEqual(plainly(sweep(terrain([area(0, 0, 1, 1, 30), ramp]), row(0, 3, 30), GM)), {
    height: 0,
    level: undefined,
  });
  assert.deepEqual(plainly(sweep(terrain([ramp, area(2, 0, 1, 1, 30)]), row(0, 3, 0), GM)), {
    height: 0,
    level: undefined,
  });
  assert.equal(depth(sweep(terrain([area(0, 0, 1, 1, 30), pit]), row(0, 3, 30), GM)), 30);
});

test("a bridge holds those on it, even a little above its bank, and ignores those under it", () => {
  const land = terrain([area(0, 0, 1, 1, 30), area(3, 0, 1, 1, 30)], { overheads: [area(1, 0, 2, 1, 32)] });
  assert.deepEqual(plainly(sweep(land, row(0, 2, 30), PLAYER)), { height: 32, level: undefined });
  assert.deepEqual(plainly(sweep(land, row(1, 2, 0), PLAYER)), { height: 0, level: undefined });
});

test("walking into the side of a pit does not drop a token into the cellar", () => {
  const levels = [
    { id: "cellar", bottom: -40, top: 0, base: -40 },
    { id: "ground", bottom: 0, top: 20, base: 0 },
  ];
  const land = terrain([area(0, 0, 1, 1, -10, { levels: ["ground"] })], { levels });
  assert.equal(sweep(land, row(0, 2, -10, { level: "ground" }), PLAYER).drop, undefined);
});

test("a pit on every level does not open the storey above it", () => {
  const levels = [
    { id: "ground", bottom: 0, top: 20, base: 0 },
    { id: "upper", bottom: 20, top: 40, base: 20 },
  ];
  const land = terrain([area(1, 0, 1, 1, -10)], { levels });
  assert.equal(sweep(land, row(0, 2, 20, { level: "upper" }), PLAYER).drop, undefined);
  assert.equal(depth(sweep(land, row(0, 2, 0, { level: "ground" }), PLAYER)), 10);
});

test("a GM who lets go under a higher bridge is asked, and a player just falls", () => {
  const land = terrain([area(1, 0, 3, 1, -50)], { overheads: [area(1, 0, 3, 1, 10, { bridge: true })] });
  assert.deepEqual(
    [GM, PLAYER].map((mover) => sweep(land, row(0, 2, 0), mover).doubt),
    ["unsure", undefined],
  );
});

test("a GM's drag lifts a token out of a pit, but not one kept under the bare base", () => {
  assert.equal(sweep(terrain([area(0, 0, 1, 1, -20)]), row(0, 2, -20), GM).height, 0);
  assert.equal(sweep(terrain(), row(0, 2, -20), GM).height, -20);
});

test("a teleport off a step follows the ground", () => {
  const path = [sample(0, 0, 5), sample(3, 0, 5, { gait: "teleport" })];
  assert.deepEqual(plainly(sweep(terrain([area(0, 0, 1, 1, 5)]), path, PLAYER)), { height: 0, level: undefined });
});
