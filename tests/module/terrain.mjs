// Made-up terrain for sweeps, in grid spaces of 100 pixels and 5 ft.

import "./group-by.mjs";
import { withSlopesAndLadders } from "../../foundry-module/scripts/core/ground/slope-ends.mjs";
import { Walls } from "../../foundry-module/scripts/core/ground/walls.mjs";

export function seeded(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const int = (low, high) => low + Math.floor(next() * (high - low + 1));
  return { int, chance: (share) => next() < share, pick: (list) => list[int(0, list.length - 1)] };
}

export function area(column, row, columns, rows, height, more = {}) {
  const [x, y, width, tall] = [column, row, columns, rows].map((spaces) => spaces * 100);
  return {
    id: `${[column, row, columns, rows, height]}`,
    name: "Area",
    bounds: { x, y, width, height: tall },
    outlines: [[x, y, x + width, y, x + width, y + tall, x, y + tall]],
    contains: (point) => point.x >= x && point.x < x + width && point.y >= y && point.y < y + tall,
    levels: [],
    actions: [],
    size: width * tall,
    height,
    ...more,
  };
}

export function terrain(solids = [], more = {}) {
  const stored = storedTerrain(solids, more);
  return { ...stored, ...withSlopesAndLadders(stored) };
}

const storedTerrain = (solids, more) => ({
  solids,
  overheads: [],
  stairs: [],
  heightless: [],
  levels: [{ id: undefined, bottom: -Infinity, top: Infinity, base: 0 }],
  walls: new Walls(() => []),
  map: { x: -1e6, y: -1e6, width: 2e6, height: 2e6 },
  space: 5,
  pixels: 100,
  share: 0.5,
  ...more,
});

export function sample(column, row, elevation, { size = 1, ...more } = {}) {
  const points = Array.from({ length: size * size }, (_, index) => ({
    x: (column + (index % size)) * 100 + 50,
    y: (row + Math.floor(index / size)) * 100 + 50,
  }));
  return { x: column * 100, y: row * 100, elevation, gait: "walk", points, ...more };
}

export function randomTerrain(random, regions, side) {
  const draw = () =>
    area(
      random.int(0, side),
      random.int(0, side),
      random.int(1, 6),
      random.int(1, 6),
      random.pick([-20, -5, 2.5, 5, 10, 15, 30, 60]),
    );
  const areas = Array.from({ length: regions }, draw);
  const overheads = areas.filter(() => random.chance(0.2));
  return terrain(
    areas.filter((each) => !overheads.includes(each)),
    { overheads },
  );
}

export const PLAYER = { gm: false, lifts: false, staysUp: false };
export const GM = { gm: true, lifts: true, staysUp: false };
