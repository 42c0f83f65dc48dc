// Undoing or amending any blow leaves a sheet as a replay of its whole history would.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, isDeepStrictEqual } from "node:util";
import { counterChanges } from "../../foundry-module/scripts/core/sheet/counters.mjs";
import { doubtfulRefund, healingToNote } from "../../foundry-module/scripts/core/sheet/history.mjs";
import { placeAmong, statusChanges, statusDue, withMarker } from "../../foundry-module/scripts/core/sheet/markers.mjs";
import { replayPools } from "../../foundry-module/scripts/core/sheet/pools.mjs";
import { readMarker, receiptOf, storedMarker } from "../../foundry-module/scripts/core/sheet/stored.mjs";
import { same, sum } from "./checks.mjs";
import { seeded } from "./terrain.mjs";

const SEEDS = 300;
const STEPS = 18;
const MAX_BLOWS = 6;
const STATUSES = ["prone", "burning"];
const SHAPES = {
  "hit points": ({ int }) => [{ path: "hp", value: int(0, 30), min: 0, max: 30 }],
  "temporary hit points first": ({ int }) => [
    { path: "temp", value: int(0, 8), min: 0, max: Infinity },
    { path: "hp", value: int(0, 30), min: 0, max: 30 },
  ],
  "hit points that go below zero": ({ int }) => [{ path: "hp", value: int(0, 30), min: -Infinity, max: 30 }],
  "wounds that count up": ({ int }) => [{ path: "hp", value: int(0, 30), min: 0, max: 30, countsUp: true }],
};

const withValues = (pools, values) => pools.map((pool) => ({ ...pool, value: values[pool.path] }));
const valuesOf = (pools) => pools.map(({ value }) => value);

/** A sheet that keeps markers as an actor does, written as `writePools` writes one. */
class Sheet {
  markers = [];
  counters = {};
  receipts = new Map();

  constructor(pools, statuses = []) {
    this.pools = structuredClone(pools);
    this.statuses = new Set(statuses);
  }

  /** Sets a pool as a user does, in a tab that watches the sheet's history. */
  set(path, value) {
    const latest = this.markers.at(-1);
    const valueAfter = (pool) => (pool.path === path ? value : pool.value);
    if (latest) latest.healed = healingToNote(this.pools, latest, valueAfter) ?? latest.healed;
    this.pools = this.pools.map((pool) => ({ ...pool, value: valueAfter(pool) }));
  }

  refundInDoubt(key) {
    return doubtfulRefund(this.pools, this.markers, key, this.receipts.get(key));
  }

  write({ key, amount, statuses = [], red }) {
    const { prior, earlier, later, place } = placeAmong(this.markers, key, this.receipts.get(key), amount > 0);
    const replayed = replayPools(this.pools, amount && !prior?.amount ? undefined : prior, amount, later);
    const wanted = statuses.map((status) => ({ status, active: true }));
    const { later: updated, ...given } = statusChanges(wanted, prior, replayed.later, (id) => this.statuses.has(id));
    const wounds = red ? [{ counter: "red", label: "Red", location: "Torso", amount: red }] : [];
    const { counters, ...counts } = counterChanges(wounds, prior, this.counters);
    const marker = { key, revision: (prior?.revision ?? 0) + 1, ...place, ...replayed.own, ...given, ...counts };
    this.markers = withMarker(earlier, marker, updated).map((each) => ({
      ...readMarker(JSON.parse(JSON.stringify(storedMarker(each)))),
      healed: this.markers.find(({ seq }) => each.left && seq === each.seq)?.healed,
    }));
    this.receipts.set(key, receiptOf(marker));
    this.pools = withValues(this.pools, replayed.values);
    this.counters = counters;
    for (const [status, active] of Object.entries(given.toggles)) this.statuses[active ? "add" : "delete"](status);
  }
}

/** One point at a time, on the first pool with room. */
function hurt(pools, amount) {
  for (let point = 0; point < amount; point++) {
    const pool = pools.find(({ value, min, max, countsUp }) => (countsUp ? value < max : value > min));
    if (pool) pool.value += pool.countsUp ? 1 : -1;
  }
}

const shift = (pool, by) => (pool.value = Math.min(Math.max(pool.value + by, pool.min), pool.max));

function replay(start, history) {
  const pools = structuredClone(start);
  for (const { amount = 0, shifts = [] } of history) {
    hurt(pools, amount);
    shifts.forEach((by, index) => shift(pools[index], by));
  }
  return valuesOf(pools);
}

/** A sheet shows only how far each pool was moved from elsewhere, so that is what the history holds. */
function changeElsewhere({ pools }, random) {
  const before = valuesOf(pools);
  if (random.chance(0.5)) hurt(pools, random.int(1, 10));
  else shift(random.pick(pools), random.int(-10, 10));
  return { shifts: valuesOf(pools).map((value, index) => value - before[index]) };
}

/** Plays one seeded history. Gives its story as far as the first step at which `aspect` is wrong, if there is one. */
function firstMismatch(seed, shape, aspect, { elsewhere, again }) {
  const random = seeded(seed);
  const someStatuses = (share) => STATUSES.filter(() => random.chance(share));
  const start = shape(random);
  const had = someStatuses(0.2);
  const sheet = new Sheet(start, had);
  const history = [];
  const story = [];
  const dealt = () => ({ amount: random.int(1, 20), statuses: someStatuses(0.5), red: random.int(0, 3) });
  const write = (blow, changes) => {
    sheet.write(Object.assign(blow, changes));
    story.push(`${blow.key}: ${JSON.stringify(blow[aspect === "pools" ? "amount" : aspect])}`);
  };
  for (let step = 0; step < STEPS; step++) {
    const blows = history.filter(({ key }) => key);
    const blow = random.pick(blows);
    const last = history.at(-1);
    if (!blow || (blows.length < MAX_BLOWS && random.chance(0.4))) {
      history.push({ key: `blow ${blows.length}` });
      write(history.at(-1), dealt());
    } else if (elsewhere && last.key && random.chance(0.5)) {
      // A sheet cannot show the order of two such changes, so at most one lies between blows.
      history.push(changeElsewhere(sheet, random));
      story.push(`elsewhere: ${history.at(-1).shifts}`);
    } else if (blow.amount) write(blow, random.chance(0.5) ? dealt() : { amount: 0, statuses: [], red: 0 });
    else if (again) {
      // One that is applied again is the latest.
      history.splice(history.indexOf(blow), 1, {});
      history.push(blow);
      write(blow, dealt());
    }

    const [found, expected] = {
      pools: [valuesOf(sheet.pools), replay(start, history)],
      statuses: [sheet.statuses, new Set([...had, ...history.flatMap(({ statuses = [] }) => statuses)])],
      red: [sheet.counters.red?.areas.Torso ?? 0, sum(history.map(({ red = 0 }) => red))],
    }[aspect];
    if (!isDeepStrictEqual(found, expected)) return { seed, start: valuesOf(start), had, story, found, expected };
  }
  return undefined;
}

function assertAsReplayed(shape, aspect, how) {
  const mismatches = Array.from({ length: SEEDS }, (_, seed) => firstMismatch(seed, shape, aspect, how) ?? []).flat();
  const [shortest] = mismatches.toSorted((a, b) => a.story.length - b.story.length);
  assert.ok(
    !shortest,
    `${mismatches.length} histories differ, such as ${inspect(shortest, { breakLength: Infinity })}`,
  );
}

for (const [label, shape] of Object.entries(SHAPES)) {
  for (const [history, how] of Object.entries({
    "undos and amendments": {},
    "those, with healing and damage from elsewhere": { elsewhere: true },
    "those, with blows applied again": { again: true },
    "all of those": { elsewhere: true, again: true },
  }))
    test(`pools match a replay after ${history} (${label})`, () => assertAsReplayed(shape, "pools", how));
}

for (const aspect of ["statuses", "red"])
  test(`a sheet's ${aspect === "red" ? "counters" : aspect} match a replay`, () =>
    assertAsReplayed(SHAPES["hit points"], aspect, { again: true }));

test("any run of amendments leaves pools as the last amount alone would, and undo restores them", () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = seeded(seed);
    const start = [
      { path: "temp", value: random.int(0, 8), min: 0, max: Infinity },
      { path: "hp", value: random.int(0, 25), min: 0, max: 20 },
    ];
    let pools = start;
    let prior;
    for (const amount of [random.int(0, 40), random.int(0, 40), random.int(0, 40), 0]) {
      const { values, own } = replayPools(pools, prior, amount);
      pools = withValues(pools, values);
      prior = own;
      same(values, replayPools(start, undefined, amount).values, `seed ${seed}`);
    }
    same(pools, start);
  }
});

test("giving back never heals past the maximum", () => {
  const healed = [{ path: "hp", value: 18, min: 0, max: 20 }];
  same(replayPools(healed, { amount: 10, lost: { hp: 10 }, left: { hp: 10 } }, 0).values, { hp: 20 });
  same(replayPools(healed, { amount: 10, lost: { hp: 10 } }, 0).values, { hp: 20 });
});

const HP = { path: "hp", value: 50, min: 0, max: 50 };
const TEMP = { path: "temp", value: 8, min: 0, max: Infinity, isTemporary: true };

for (const [label, pool] of Object.entries({
  "hit points": { path: "hp", value: 900, min: 0, max: 900 },
  "wounds that count up": { path: "hp", value: 0, min: 0, max: 900, countsUp: true },
})) {
  test(`any amount of healing and damage between hits survives undos and smaller hits (${label})`, () => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const random = seeded(seed);
      const sheet = new Sheet([pool]);
      const history = [];
      for (let step = 0; step < 2 * STEPS; step++) {
        const blow = random.pick(history.filter(({ key }) => key));
        if (blow && random.chance(0.6)) {
          const before = sheet.pools[0].value;
          sheet.set("hp", shift({ ...sheet.pools[0] }, random.int(-20, 20)));
          history.push({ shifts: [sheet.pools[0].value - before] });
        } else if (!blow || random.chance(0.4)) {
          history.push({ key: `blow ${step}`, amount: random.int(1, 20) });
          sheet.write(history.at(-1));
        } else if (blow.amount) {
          blow.amount = random.chance(0.5) ? 0 : random.int(0, blow.amount);
          sheet.write(blow);
        } else {
          history.push(...history.splice(history.indexOf(blow), 1));
          sheet.write(Object.assign(blow, { amount: random.int(1, 20) }));
        }
        same(valuesOf(sheet.pools), replay([pool], history), `seed ${seed}, step ${step}`);
      }
    }
  });
}

test("temporary points that are gained replace those that a hit would have left", () => {
  for (const [amount, steps, expected] of [
    [20, [10], 10],
    [20, [10, 0], 0],
    [3, [10, 6], 6],
    [3, [0, 4], 4],
    [3, [4], 7],
  ]) {
    const sheet = new Sheet([TEMP, HP]);
    sheet.write({ key: "a", amount });
    for (const value of steps) sheet.set("temp", value);
    for (const changed of [1, 30, 0]) sheet.write({ key: "a", amount: changed });
    same(valuesOf(sheet.pools), [expected, 50], `${amount}, then ${steps}`);
  }
});

test("undo stops at a maximum that has been lowered, and later hits still count from the old one", () => {
  const sheet = new Sheet([HP]);
  sheet.write({ key: "a", amount: 20 });
  sheet.write({ key: "b", amount: 10 });
  sheet.pools[0].max = 45;
  sheet.write({ key: "a", amount: 0 });
  same(valuesOf(sheet.pools), [40]);
  sheet.write({ key: "b", amount: 0 });
  same(valuesOf(sheet.pools), [45]);
});

test("a refund is in doubt only for an unwatched hit on a pool that has been healed and is not full", () => {
  for (const [unwatched, value, expected] of [
    [true, 38, 12],
    [true, 50, undefined],
    [true, 30, undefined],
    [true, 25, undefined],
    [false, 38, undefined],
  ]) {
    const sheet = new Sheet([HP]);
    sheet.write({ key: "a", amount: 20 });
    sheet.markers[0].unwatched = unwatched;
    sheet.set("hp", value);
    same(sheet.refundInDoubt("a"), expected, `${unwatched}, at ${value}`);
  }
});

test("a hit that is older than the markers kept is in doubt only after healing", () => {
  const sheet = new Sheet([HP]);
  sheet.write({ key: "old", amount: 20 });
  for (let count = 0; count < 22; count++) sheet.write({ key: `blow ${count}`, amount: 1 });
  same(sheet.refundInDoubt("old"), undefined);
  sheet.set("hp", 20);
  same(sheet.refundInDoubt("old"), 20);
  sheet.write({ key: "old", amount: 0 });
  same(valuesOf(sheet.pools), [40]);
  same(new Set(sheet.markers.map(({ seq }) => seq % 20)).size, 20);
});

test("a status is due by its own hit and later hits, and not by an earlier hit that the actor got up from", () => {
  const sheet = new Sheet([HP]);
  sheet.write({ key: "a", amount: 1, statuses: ["prone"] });
  sheet.statuses.clear();
  sheet.write({ key: "b", amount: 1, statuses: ["prone"] });
  same(statusDue(sheet.markers, "b", "prone"), true);
  sheet.write({ key: "b", amount: 0 });
  same(statusDue(sheet.markers, "b", "prone"), false);
  sheet.write({ key: "c", amount: 1, statuses: ["prone"] });
  same(statusDue(sheet.markers, "b", "prone"), true);
  same(statusDue(sheet.markers, "unknown", "prone"), undefined);
});
