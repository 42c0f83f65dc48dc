/** Moves damage in and out of a sheet's pools of hit points. */

/** @import { Amounts, Taken } from "./types" */
/** @typedef {Pick<Taken, "amount" | "lost" | "left" | "cutOff">} Blow */

/**
 * `value` may lie from `min` to `max`. Damage drains pools in order, or fills one that `countsUp`.
 * @typedef {{ path: string, value: number, min: number, max: number, countsUp?: boolean }} Pool
 */

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(pools: Pool[], valueOf: (pool: Pool) => number) => Amounts} */
const byPath = (pools, valueOf) => Object.fromEntries(pools.map((pool) => [pool.path, valueOf(pool)]));

/** @type {(pool: Pool, value: number, harm: number) => number} */
const harmed = ({ countsUp }, value, harm) => (countsUp ? value + harm : value - harm);

/** @type {(pool: Pool, value: number) => number} How much more harm it can take. */
const room = ({ min, max, countsUp }, value) => Math.max(0, countsUp ? max - value : value - min);

/** @param {Pool[]} pools The harm that brings them all to zero, or fills them. Infinite if a sheet has none. */
export const pointsIn = (pools) =>
  pools.length ? sum(pools.map((pool) => room({ ...pool, min: Math.max(0, pool.min) }, pool.value))) : Infinity;

/** @param {Pool[]} pools Whether a sheet has pools, and they are all at zero or full. */
export const areSpent = (pools) => pointsIn(pools) === 0;

/**
 * Gives the pools as they would be had a record dealt `amount` all along. It rewinds them to just before that record,
 * then plays it again, with the later records and whatever else has changed the pools in between.
 * @template {Blow} Later
 * @param {Pool[]} pools
 * @param {Blow | undefined} prior What the record has dealt so far.
 * @param {number} amount
 * @param {Later[]} [later]
 * @returns {{ values: Amounts, own: Blow, later: Later[] }}
 */
export function replayPools(pools, prior, amount, later = []) {
  const { before, steps } = rewind(pools, [prior ?? { amount: 0, lost: {} }, ...later]);
  let values = before;
  const [own, ...others] = steps.map(({ dealt, elsewhere, reached }, index) => {
    const { lost, left } = drain(pools, values, index ? dealt : amount);
    const wanted = (/** @type {Pool} */ { path }) => left[path] + elsewhere[path];
    // A pool may be outside its limits if the sheet already had it so.
    values = byPath(pools, (pool) => {
      const seen = [left[pool.path], reached[pool.path]];
      return Math.min(Math.max(wanted(pool), Math.min(pool.min, ...seen)), Math.max(pool.max, ...seen));
    });
    const cutOff = byPath(pools, (pool) => wanted(pool) - values[pool.path]);
    return { lost, left, cutOff: Object.values(cutOff).some(Boolean) ? cutOff : undefined };
  });
  return {
    values,
    own: { amount, ...own },
    later: later.map((blow, index) => ({ ...blow, ...others[index] })),
  };
}

/**
 * @param {Pool[]} pools
 * @param {Blow[]} blows Oldest first.
 */
function rewind(pools, blows) {
  let before = byPath(pools, ({ value }) => value);
  const steps = blows.toReversed().map((blow) => {
    const reached = before;
    const lost = byPath(pools, ({ path }) => blow.lost[path] ?? 0);
    const left = byPath(
      pools,
      (pool) => blow.left?.[pool.path] ?? likelyLeft(pool, reached[pool.path], lost[pool.path]),
    );
    before = byPath(pools, (pool) => harmed(pool, left[pool.path], -lost[pool.path]));
    const ranOut = pools.every((pool) => pool.path in blow.lost && !room(pool, left[pool.path]));
    return {
      dealt: ranOut ? blow.amount : sum(Object.values(lost)),
      elsewhere: byPath(pools, ({ path }) => reached[path] - left[path] + (blow.cutOff?.[path] ?? 0)),
      reached,
    };
  });
  return { before, steps: steps.reverse() };
}

/**
 * What a blow left, when that is not known: the value that followed it, unless that is too good for a pool so hurt.
 * @param {Pool} pool
 * @param {number} value
 * @param {number} lost
 */
function likelyLeft(pool, value, lost) {
  return pool.countsUp
    ? Math.max(value, Math.min(pool.min, value) + lost)
    : Math.min(value, Math.max(pool.max, value) - lost);
}

/**
 * @param {Pool[]} pools
 * @param {Amounts} values
 * @param {number} amount
 */
function drain(pools, values, amount) {
  let more = amount;
  const lost = byPath(pools, (pool) => {
    const share = Math.min(more, room(pool, values[pool.path]));
    more -= share;
    return share;
  });
  return { lost, left: byPath(pools, (pool) => harmed(pool, values[pool.path], lost[pool.path])) };
}

/**
 * What a game system's own update takes from each pool, and leaves in it.
 * @param {Pool[]} pools As they stood before it.
 * @param {(path: string) => unknown} valueAfter
 */
export function lossBy(pools, valueAfter) {
  const lost = byPath(pools, ({ path, value, countsUp }) => {
    const after = valueAfter(path);
    return typeof after === "number" ? Math.max(0, countsUp ? after - value : value - after) : 0;
  });
  return { lost, left: byPath(pools, (pool) => harmed(pool, pool.value, lost[pool.path])) };
}
