/** Moves damage in and out of a sheet's pools of hit points. */

/** @import { Amounts, Marker } from "./types" */
/** @typedef {Pick<Marker, "amount" | "lost" | "left" | "excess" | "cutOff" | "healed" | "hitPoints">} Blow */

/**
 * Damage drains pools in order, or fills a pool that `countsUp`. Points gained by a pool that `isTemporary` replace
 * the points that it had.
 * @typedef {{ path: string, value: number, min: number, max: number, countsUp?: boolean, isTemporary?: boolean }} Pool
 */

/**
 * What other sources did to a pool between one hit and the next, in points of health.
 * @typedef {object} Gap
 * @property {number} change The net change, which is negative for damage.
 * @property {number} healed The most that the pool rose above the value that the hit left.
 * @property {number} peak The pool's best health in the gap.
 * @property {number} end The pool's health at the end of the gap.
 */

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {<T>(pools: Pool[], valueOf: (pool: Pool) => T) => Record<string, T>} */
const byPath = (pools, valueOf) => Object.fromEntries(pools.map((pool) => [pool.path, valueOf(pool)]));

/**
 * Turns a pool's value into health, where more is always better. It also turns health back into a value.
 * @type {(pool: Pool, value: number) => number}
 */
export const health = ({ countsUp }, value) => (countsUp ? 0 - value : value);

/** @type {(pool: Pool) => number} */
const fullHealth = (pool) => health(pool, pool.countsUp ? pool.min : pool.max);

/** @type {(pool: Pool) => number} */
const leastHealth = (pool) => health(pool, pool.countsUp ? pool.max : pool.min);

/** @type {(pool: Pool, value: number, harm: number) => number} */
const harmed = (pool, value, harm) => value - health(pool, harm);

/** @type {(pool: Pool, value: number) => number} How much more harm a pool can take. */
const room = (pool, value) => Math.max(0, health(pool, value) - leastHealth(pool));

/** @type {(amounts: Amounts) => Amounts | undefined} */
function withoutZeros(amounts) {
  const entries = Object.entries(amounts).filter(([, amount]) => amount);
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/** @type {(pools: Pool[]) => Amounts | undefined} */
const excessOf = (pools) =>
  withoutZeros(byPath(pools, (pool) => Math.max(0, health(pool, pool.value) - fullHealth(pool))));

/**
 * The harm that brings every pool to zero, or fills it. Infinite for a sheet with no pools.
 * @param {Pool[]} pools
 */
export const pointsIn = (pools) =>
  pools.length ? sum(pools.map((pool) => room({ ...pool, min: Math.max(0, pool.min) }, pool.value))) : Infinity;

/**
 * Whether a sheet has pools, and has no points left in them.
 * @param {Pool[]} pools
 */
export const areSpent = (pools) => pointsIn(pools) === 0;

/**
 * Whether a hit went to these pools. The GM may have chosen other hit points for it.
 * @param {Blow} blow
 * @param {Pool[]} pools
 * @param {string | undefined} hitPoints The choice that gives these pools.
 */
export function wentTo(blow, pools, hitPoints) {
  if (hitPoints && blow.hitPoints && blow.hitPoints !== hitPoints) return false;
  return pools.some(({ path }) => path in blow.lost);
}

/**
 * Gives the pools as they would be had a hit dealt `amount` all along. It rewinds them to just before that hit, and
 * then plays that hit, the later hits, and the healing and damage from elsewhere that came between them.
 * @template {Blow} Later
 * @param {Pool[]} pools
 * @param {Blow | undefined} prior What the hit has dealt so far.
 * @param {number} amount
 * @param {Later[]} [later]
 * @param {string} [hitPoints] The choice that gives these pools.
 * @returns {{ values: Amounts, own: Blow, later: Later[] }}
 */
export function replayPools(pools, prior, amount, later = [], hitPoints = prior?.hitPoints) {
  const first = prior ?? { amount: 0, lost: {}, left: byPath(pools, ({ value }) => value), excess: excessOf(pools) };
  const related = later.filter((blow) => wentTo(blow, pools, hitPoints));
  const blows = [first, ...related];
  const { before, steps } = rewind(pools, blows);
  let values = before;
  const [own, ...others] = steps.map(({ dealt, gaps }, index) => {
    const { lost, left } = drain(pools, values, index ? dealt : amount);
    values = byPath(pools, (pool) => {
      const gap = gaps[pool.path];
      const end = replayGap(pool, health(pool, left[pool.path]), gap);
      return health(pool, index === blows.length - 1 ? Math.min(end, maxHealthAfterReplay(pool, blows)) : end);
    });
    const cutOff = byPath(pools, (pool) => left[pool.path] + health(pool, gaps[pool.path].change) - values[pool.path]);
    return { lost, left, cutOff: withoutZeros(cutOff) };
  });
  return {
    values,
    own: { amount, excess: first.excess, ...own },
    later: later.map((blow) =>
      related.includes(blow) ? { ...blow, ...others[related.indexOf(blow)] } : shifted(blow, pools, values),
    ),
  };
}

/**
 * Replays the healing and damage between two hits from a new starting health. Healing comes first, so that healing
 * which the maximum now cuts off does not cancel the damage that followed. A pool may stay outside its limits if the
 * sheet already had it so.
 * @param {Pool} pool
 * @param {number} start
 * @param {Gap} gap
 */
function replayGap(pool, start, { change, healed, peak, end }) {
  if (pool.isTemporary && healed > 0) return end;
  const top = Math.min(start + healed, Math.max(fullHealth(pool), start, peak));
  return Math.max(top - (healed - change), Math.min(leastHealth(pool), start, end));
}

/**
 * The most health that a replay may leave. The maximum may have been lowered since the hits.
 * @param {Pool} pool
 * @param {Blow[]} blows
 */
function maxHealthAfterReplay(pool, blows) {
  const excess = Math.max(...blows.map((blow) => blow.excess?.[pool.path] ?? 0));
  return Math.max(fullHealth(pool) + excess, health(pool, pool.value));
}

/**
 * Updates a later hit that used another choice of hit points, and so is not replayed. Its recorded value for any shared
 * path moves by as much as that pool does.
 * @template {Blow} Later
 * @param {Later} blow
 * @param {Pool[]} pools
 * @param {Amounts} values
 * @returns {Later}
 */
function shifted(blow, pools, values) {
  if (!blow.left) return blow;
  const left = { ...blow.left };
  for (const { path, value } of pools) if (path in left) left[path] += values[path] - value;
  return { ...blow, left };
}

/**
 * Works back from the pools' present values to their values before the first hit.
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
      (pool) => blow.left?.[pool.path] ?? estimateLeft(pool, reached[pool.path], lost[pool.path]),
    );
    before = byPath(pools, (pool) => harmed(pool, left[pool.path], -lost[pool.path]));
    const ranOut = pools.every((pool) => pool.path in blow.lost && !room(pool, left[pool.path]));
    return {
      dealt: ranOut ? blow.amount : sum(Object.values(lost)),
      gaps: byPath(pools, (pool) => changesAfterHit(pool, blow, left[pool.path], reached[pool.path])),
    };
  });
  return { before, steps: steps.reverse() };
}

/**
 * The healing and damage from elsewhere that came between a hit and the next hit.
 * @param {Pool} pool
 * @param {Blow} blow
 * @param {number} left The pool's value after the hit.
 * @param {number} reached Its value before the next hit, or now.
 * @returns {Gap}
 */
export function changesAfterHit(pool, blow, left, reached) {
  const cutOff = health(pool, blow.cutOff?.[pool.path] ?? 0);
  const end = health(pool, reached);
  const change = end - health(pool, left) + cutOff;
  const healed = Math.max(0, change, blow.healed?.[pool.path] ?? 0);
  return { change, healed, peak: Math.max(end, health(pool, left) + healed - Math.max(0, cutOff)), end };
}

/**
 * Estimates a pool's value after an old hit that did not store it. Uses the next known value, capped at the maximum
 * minus that hit's damage.
 * @param {Pool} pool
 * @param {number} value
 * @param {number} lost
 */
function estimateLeft(pool, value, lost) {
  const known = health(pool, value);
  return health(pool, Math.min(known, Math.max(fullHealth(pool), known) - lost));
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
 * @param {Pool[]} pools As they stood before the update.
 * @param {(path: string) => unknown} valueAfter
 */
export function lossBy(pools, valueAfter) {
  const lost = byPath(pools, (pool) => {
    const after = valueAfter(pool.path);
    return typeof after === "number" ? Math.max(0, health(pool, pool.value - after)) : 0;
  });
  return { lost, left: byPath(pools, (pool) => harmed(pool, pool.value, lost[pool.path])), excess: excessOf(pools) };
}

/**
 * Whether a pool that a hit drained has been healed since then, and is not full now.
 * @param {Pool[]} pools
 * @param {Blow} blow
 * @param {Blow[]} later
 */
export function isHealedAndHurt(pools, blow, later) {
  const { steps } = rewind(pools, [blow, ...later.filter((each) => wentTo(each, pools, blow.hitPoints))]);
  return pools.some(
    (pool) =>
      !pool.isTemporary &&
      blow.lost[pool.path] > 0 &&
      health(pool, pool.value) < fullHealth(pool) &&
      steps.some(({ gaps }) => gaps[pool.path].healed > 0),
  );
}
