// Prints the median milliseconds to sweep 30 spaces, on scenes of 100 and 1,000 regions with five walls for each.
// One region in five is a slope. The moves are a push, which is held to the walls, and a GM's drag that ends in a drop.
import { sweep } from "../../foundry-module/scripts/core/ground/sweep.mjs";
import { Walls } from "../../foundry-module/scripts/core/ground/walls.mjs";
import { area, GM, PLAYER, sample, seeded, terrain } from "../module/terrain.mjs";

// An outline of 32 corners, tested as Foundry tests one, so that a point in a region's box is not free.
function rounded(region) {
  const { x, y, width, height } = region.bounds;
  const corners = Array.from({ length: 32 }, (_, n) => (n * Math.PI) / 16).map((angle) => ({
    x: x + (width / 2) * (1 + Math.cos(angle)),
    y: y + (height / 2) * (1 + Math.sin(angle)),
  }));
  const crosses = (point) => (a, n) => {
    const b = corners[(n + 1) % corners.length];
    return a.y > point.y !== b.y > point.y && point.x < a.x + ((b.x - a.x) * (point.y - a.y)) / (b.y - a.y);
  };
  return { ...region, contains: (point) => corners.filter(crosses(point)).length % 2 === 1 };
}

// The walls lie above the tokens' heads, so each is tested and none ends a move.
function randomWall({ int }) {
  const a = { x: int(0, 6500), y: int(0, 6500) };
  return { a, b: { x: a.x + int(-200, 200), y: a.y + int(-200, 200) }, bottom: 50, top: Infinity, levels: [] };
}

function medianMs(regions, mover) {
  const random = seeded(regions);
  // No drop on the way is more than a step, so that every move is swept to its end.
  const shape = () => (random.chance(0.2) ? { slope: true, low: 0, high: 5, uphill: random.int(0, 359) } : {});
  const box = () => [random.int(0, 60), random.int(0, 60), random.int(1, 6), random.int(1, 6)];
  const draw = () => rounded(area(...box(), random.pick([2.5, 5]), shape()));
  const walls = Array.from({ length: 5 * regions }, () => randomWall(random));
  const ends = Array.from({ length: 61 }, (_, row) => [
    area(row % 2, row, 1, 1, 0, { size: 1 }),
    area(30 + (row % 2), row, 1, 1, mover.gm ? -50 : 0, { size: 1 }),
  ]);
  const land = terrain([...Array.from({ length: regions }, draw), ...ends.flat()], { walls: new Walls(() => walls) });
  const times = Array.from({ length: 3000 }, () => {
    const row = random.int(0, 60);
    const column = row % 2;
    const path = Array.from({ length: 31 }, (_, step) => sample(column + step, row, 0, { between: step % 30 > 0 }));
    const start = performance.now();
    const { drop, stop } = sweep(land, path, mover);
    if (stop || !!drop !== mover.gm) throw new Error("The move did not end as it should.");
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[times.length / 2];
}

const PUSH = { ...PLAYER, forced: true, meetsWalls: true };
medianMs(300, GM);
console.log(JSON.stringify([medianMs(100, PUSH), medianMs(1000, PUSH), medianMs(1000, GM)]));
