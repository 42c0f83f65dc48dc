/** The chance that an event reduces a sheet to 0 hit points. */

/** @import { Damage, TargetOdds } from "./protocol" */

/**
 * Returns the lowest and highest chance that the damage takes all of `pointsLeft`. The odds do not split the total by
 * damage type, so each type is tried as the whole total.
 * @param {TargetOdds} odds
 * @param {number} pointsLeft
 * @param {(damage: Damage) => number} damageTaken The points that the sheet loses. Must not shrink as the damage grows.
 * @returns {[least: number, most: number]} Equal, unless the sheet treats the damage types differently.
 */
export function chanceToDrop({ target, min, max, at_least, damage_types }, pointsLeft, damageTaken) {
  const chances = damage_types.map((damage_type) => {
    const drops = (/** @type {number} */ amount) =>
      damageTaken({ type: "damage", target, amount, damage_type }) >= pointsLeft;
    const needed = lowestPassing(drops, Math.max(1, min), max);
    return at_least.find(({ amount }) => amount >= needed)?.share ?? 0;
  });
  return chances.length ? [Math.min(...chances), Math.max(...chances)] : [0, 0];
}

/**
 * Whether a sheet loses exactly the rolled damage, tested at the maximum roll.
 * @type {(odds: TargetOdds, damageTaken: (damage: Damage) => number) => boolean}
 */
export const takesInFull = ({ target, max, damage_types }, damageTaken) =>
  damage_types.every((damage_type) => damageTaken({ type: "damage", target, amount: max, damage_type }) === max);

/**
 * Finds the lowest value that passes. Uses a binary search, as each test may run the game system's damage code.
 * @param {(value: number) => boolean} passes
 * @param {number} low
 * @param {number} high
 * @returns {number} Past `high` if none passes.
 */
function lowestPassing(passes, low, high) {
  if (low > high) return low;
  const middle = Math.floor((low + high) / 2);
  return passes(middle) ? lowestPassing(passes, low, middle - 1) : lowestPassing(passes, middle + 1, high);
}
