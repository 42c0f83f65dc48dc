// Random maps and moves: the sweep against the slow version in cubes.mjs, and against what must always be true.

import assert from "node:assert/strict";
import { test } from "node:test";
import { footing } from "../../foundry-module/scripts/core/ground/footing.mjs";
import { asPlayersSee, floorsAt } from "../../foundry-module/scripts/core/ground/ground.mjs";
import { sweep } from "../../foundry-module/scripts/core/ground/sweep.mjs";
import { Walls } from "../../foundry-module/scripts/core/ground/walls.mjs";
import { follow, paint, SIDE, touchesWall } from "./cubes.mjs";
import { area, PLAYER, sample, seeded, terrain } from "./terrain.mjs";

const MAPS = Number(process.env.SWEEP_MAPS ?? 40);
const MOVES = 100;

function randomRegion({ int, pick, chance }, index) {
  const width = int(1, 5);
  const length = int(1, 5);
  const box = { id: `region ${index}`, x: int(0, SIDE - width), y: int(0, SIDE - length), width, length };
  // Which of two regions of one size and one height is on top is not defined, so each has a height of its own.
  const tieBreak = index / 1000;
  if (chance(0.3)) {
    const uphill = pick([0, 90, 180, 270]);
    const low = pick([0, 0, 0, 10, -20]);
    return { ...box, height: tieBreak, low, high: low + pick([4, 10, 20]) * (uphill % 180 ? width : length), uphill };
  }
  if (chance(0.12)) return { ...box, height: pick([-5, -20]), hidden: true };
  const height = pick([-20, -5, 0, 5, 10, 20, 20, 40]);
  return chance(0.2)
    ? { ...box, height, overhead: true }
    : { ...box, height, eachRound: chance(0.25) ? "7 fire" : undefined };
}

/** Its ends lie on the middles of spaces and on their corners and sides, and it is straight or diagonal. */
function randomWall({ int, pick }) {
  const x = int(0, 2 * SIDE);
  const y = int(0, 2 * SIDE);
  const length = int(1, 8);
  const [across, down] = pick([
    [1, 0],
    [0, 1],
    [1, 1],
    [1, -1],
  ]);
  return [x, y, x + across * length, y + down * length];
}

function terrainOf({ regions, walls }) {
  const areas = regions.map(({ x, y, width, length, height, ...more }) =>
    area(x, y, width, length, height, { ...more, slope: more.uphill !== undefined }),
  );
  const lines = walls.map((wall) => {
    const [x, y, toX, toY] = wall.map((half) => half * 50);
    return { a: { x, y }, b: { x: toX, y: toY }, bottom: -Infinity, top: Infinity, levels: [] };
  });
  const overheads = areas.filter(({ overhead }) => overhead);
  return terrain(
    areas.filter(({ overhead }) => !overhead),
    { overheads, walls: new Walls(() => lines) },
  );
}

function* maps() {
  for (let seed = 1; seed <= MAPS; seed++) {
    const random = seeded(seed);
    const drawn = Array.from({ length: random.int(4, 14) }, (_, index) => randomRegion(random, index));
    const sizeAndHeight = ({ width, length, height }) => `${width * length} ${height}`;
    const regions = [...new Map(drawn.map((region) => [sizeAndHeight(region), region])).values()];
    const map = { regions, walls: Array.from({ length: random.int(0, 8) }, () => randomWall(random)) };
    yield { seed, random, map, land: terrainOf(map) };
  }
}

/** A way from space to space that mostly keeps its heading. */
function randomSpaces({ int, chance }, size) {
  const spaces = [[int(0, SIDE - size), int(0, SIDE - size)]];
  let heading = [0, 0];
  for (let count = int(1, 12); count > 0; count--) {
    if (chance(0.3) || !heading.some(Boolean)) heading = [int(-1, 1), int(-1, 1)];
    const next = spaces.at(-1).map((each, axis) => each + heading[axis]);
    if (heading.some(Boolean) && next.every((each) => each >= 0 && each <= SIDE - size)) spaces.push(next);
  }
  return spaces;
}

/** Random moves of a token that stands on the ground, by its own feet or by a push. */
function* moves(random, land, size) {
  for (let count = 0; count < MOVES; count++) {
    const spaces = randomSpaces(random, size);
    const first = sample(...spaces[0], 0, { size });
    const { height } = random.pick(floorsAt(land, first.points[0], undefined));
    const path = spaces.map((space) => sample(...space, height, { size }));
    const mover = { ...PLAYER, meetsWalls: true, forced: random.chance(0.5) };
    if (footing(land, first.points, path[0]).stance === "ground") yield { spaces, path, mover };
  }
}

const endOf = ({ obstacle, drop }) => obstacle ?? (drop ? `falls to ${drop.floor.height}` : "arrives");
const summaryOf = (verdict) => ({
  heights: verdict.passed.map(({ elevation }) => elevation),
  harms: verdict.harms,
  end: endOf(verdict),
});

test("the sweep agrees with the slow version", () => {
  const seen = { wall: 0, cliff: 0, falls: 0, arrives: 0, harm: 0, steep: 0 };
  for (const { seed, random, map, land } of maps()) {
    const painted = paint(map);
    for (const { spaces, path, mover } of moves(random, land, 1)) {
      const expected = follow(painted, spaces, path[0].elevation);
      assert.deepEqual(
        summaryOf(sweep(land, path, mover)),
        expected,
        `map ${seed}: ${spaces.join(" ")} from ${path[0].elevation}`,
      );
      seen[expected.end.split(" ")[0]]++;
      seen.harm += expected.harms.length;
      seen.steep += expected.heights.some((height, index) => Math.abs(height - expected.heights[index - 1]) > 5);
    }
  }
  assert.ok(
    Object.values(seen).every((count) => count >= MAPS),
    JSON.stringify(seen),
  );
});

for (const size of [1, 2, 3])
  test(`a token of ${size} by ${size} always stands or falls, and passes no wall and no floor`, () => {
    for (const { seed, random, map, land } of maps())
      for (const { spaces, path, mover } of moves(random, land, size)) {
        const story = `map ${seed}: ${spaces.join(" ")} from ${path[0].elevation}`;
        const { passed, drop, stop } = sweep(land, path, mover);
        for (const place of passed) assert.equal(footing(land, place.points, place).stance, "ground", story);
        if (stop) assert.equal(stop.elevation, passed.at(-1).elevation, story);

        const travelled = spaces.slice(0, passed.length + Number(!!drop));
        const corners = [0, size - 1].flatMap((across) => [0, size - 1].map((down) => [across, down]));
        for (const [index, to] of travelled.slice(1).entries())
          for (const corner of corners) {
            const shifted = (space) => space.map((each, axis) => each + corner[axis]);
            assert.ok(!touchesWall(map.walls, shifted(travelled[index]), shifted(to)), story);
          }
        if (!drop) continue;
        const { floor, stance } = footing(land, path[passed.length].points, drop.start);
        assert.deepEqual([stance, floor.height], ["air", drop.floor.height], story);
      }
  });

test("what a player is shown is the same as on the map without its hidden pits", () => {
  for (const { seed, random, map, land } of maps()) {
    const bare = terrainOf({ ...map, regions: map.regions.filter(({ hidden }) => !hidden) });
    for (const { path, mover } of moves(random, bare, random.int(1, 2)))
      assert.deepEqual(sweep(asPlayersSee(land), path, mover), sweep(bare, path, mover), `map ${seed}`);
  }
});

test("an edit to one region changes the ground nowhere else", () => {
  for (const { seed, random, map, land } of maps()) {
    const edited = random.pick(map.regions.filter(({ uphill }) => uphill === undefined)) ?? map.regions[0];
    const after = terrainOf({
      ...map,
      regions: map.regions.map((each) => (each === edited ? { ...each, height: each.height - 15 } : each)),
    });
    for (let space = 0; space < SIDE ** 2; space++) {
      const x = space % SIDE;
      const y = Math.floor(space / SIDE);
      if (x >= edited.x && x < edited.x + edited.width && y >= edited.y && y < edited.y + edited.length) continue;
      const heightsOn = (ground) => floorsAt(ground, sample(x, y, 0).points[0], undefined).map(({ height }) => height);
      assert.deepEqual(heightsOn(after), heightsOn(land), `map ${seed}`);
    }
  }
});
