// How the ends and direction of a slope are worked out, and when it becomes a ladder.

import assert from "node:assert/strict";
import { test } from "node:test";
import { groundUnder } from "../../foundry-module/scripts/core/ground/ground.mjs";
import { area, sample, terrain } from "./terrain.mjs";

const CLIFF = area(0, 0, 5, 20, 40);
const slope = (column, row, columns, rows, height, more) =>
  area(column, row, columns, rows, height, { slope: true, ...more });

function heights(land, spaces) {
  return spaces.map(([column, row]) => groundUnder(land, sample(column, row, 0).points, Infinity, undefined).height);
}
const eastwards = (from, count, row = 5) => Array.from({ length: count }, (_, step) => [from + step, row]);
const southwards = (column, from, count) => Array.from({ length: count }, (_, step) => [column, from + step]);

for (const [name, [areas, spaces, expected, more]] of Object.entries({
  "stairs down from a cliff": [[CLIFF, slope(5, 5, 4, 1, 20)], eastwards(5, 4), [35, 25, 15, 5]],
  "the same with no height": [[CLIFF, slope(5, 5, 4, 1, 0)], eastwards(5, 4), [35, 25, 15, 5]],
  "stairs that are wider than they are long": [[CLIFF, slope(5, 2, 2, 9, 20)], eastwards(5, 2), [30, 10]],
  "stairs that are cut into the cliff": [[CLIFF, slope(1, 5, 4, 1, 20)], eastwards(1, 4), [35, 25, 15, 5]],
  "stairs along the cliff, from a landing": [
    [CLIFF, area(5, 3, 1, 1, 40), slope(5, 4, 1, 4, 20)],
    southwards(5, 4, 4),
    [35, 25, 15, 5],
  ],
  "a ramp beside a pit": [[CLIFF, area(5, 7, 2, 3, -50), slope(5, 5, 2, 2, 20)], eastwards(5, 2), [30, 10]],
  "a ramp into a pit": [[area(5, 0, 9, 9, -20), slope(5, 5, 2, 1, -10)], eastwards(5, 2), [-5, -15]],
  "two flights in a row": [[CLIFF, slope(5, 5, 2, 1, 30), slope(7, 5, 2, 1, 10)], eastwards(5, 4), [35, 25, 15, 5]],
  "stairs up to a roof": [[slope(5, 5, 2, 1, 10)], eastwards(5, 2), [15, 5], { overheads: [area(0, 0, 5, 9, 20)] }],
  "stairs with a hidden pit at their foot": [
    [CLIFF, area(9, 5, 1, 1, -30, { hidden: true }), slope(5, 5, 4, 1, 20)],
    eastwards(5, 4),
    [35, 25, 15, 5],
  ],
  "a typed direction": [
    [CLIFF, area(5, 0, 2, 5, 40), slope(5, 5, 2, 2, 20, { uphill: 0 })],
    southwards(5, 5, 2),
    [30, 10],
  ],
  "one typed end": [[CLIFF, slope(5, 5, 2, 1, 0, { low: 20 })], eastwards(5, 2), [35, 25]],
  "typed ends and direction, with nothing to join": [
    [slope(5, 5, 2, 1, 0, { low: 0, high: 20, uphill: 90 })],
    eastwards(5, 2),
    [5, 15],
  ],
  "a metric grid": [[area(0, 0, 5, 9, 10), slope(5, 5, 3, 1, 5)], eastwards(5, 3), [8.3, 5, 1.7], { space: 1.5 }],
}))
  test(`heights on ${name}`, () => assert.deepEqual(heights(terrain(areas, more), spaces), expected));

for (const [name, [areas, reach]] of Object.entries({
  "that joins nothing": [[slope(5, 5, 2, 1, 10)], { bottom: 0, top: 10 }],
  "in the corner between two cliffs": [[CLIFF, area(5, 0, 2, 5, 40), slope(5, 5, 2, 2, 20)], { bottom: 0, top: 40 }],
  "of one space, against a high cliff": [[CLIFF, slope(5, 5, 1, 1, 20)], { bottom: 0, top: 40 }],
  "that only its side joins to a cliff": [[CLIFF, slope(5, 2, 1, 7, 20)], { bottom: 0, top: 40 }],
  "that is a hollow in level ground": [[slope(5, 5, 2, 2, -10)], { bottom: -10, top: 0 }],
}))
  test(`a slope ${name} becomes a ladder, and keeps its height`, () => {
    const land = terrain(areas);
    const ladder = [...land.solids, ...land.overheads].find((each) => each.slope);
    assert.deepEqual([ladder.incline, ladder.reach], [undefined, reach]);
    assert.deepEqual(heights(land, [[5, 5]]), [ladder.height]);
  });
