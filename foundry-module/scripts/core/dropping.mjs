/** How likely an event is to take all that a sheet has left. */

/** @import { Damage, TargetOdds } from "./protocol" */

/**
 * The odds do not say how the total splits between types of damage, so each type is tried as the whole of it.
 * @param {TargetOdds} odds
 * @param {number} pointsLeft
 * @param {(damage: Damage) => number} costOf What the sheet loses by it, which never shrinks as the damage grows.
 * @returns {[least: number, most: number]} The same, unless the sheet takes the types differently.
 */
export function chanceToDrop({ target, min, max, at_least, damage_types }, pointsLeft, costOf) {
  const chances = damage_types.map((damage_type) => {
    const drops = (/** @type {number} */ amount) =>
      costOf({ type: "damage", target, amount, damage_type }) >= pointsLeft;
    const needed = firstThat(drops, Math.max(1, min), max);
    return at_least.find(({ amount }) => amount >= needed)?.share ?? 0;
  });
  return chances.length ? [Math.min(...chances), Math.max(...chances)] : [0, 0];
}

/** @type {(odds: TargetOdds, costOf: (damage: Damage) => number) => boolean} Whether a sheet loses just what is rolled. */
export const takesInFull = ({ target, max, damage_types }, costOf) =>
  damage_types.every((damage_type) => costOf({ type: "damage", target, amount: max, damage_type }) === max);

/**
 * A binary search, as each test may run the game system's own damage code.
 * @param {(value: number) => boolean} passes
 * @param {number} low
 * @param {number} high
 * @returns {number} Past `high` if none passes.
 */
function firstThat(passes, low, high) {
  if (low > high) return low;
  const middle = Math.floor((low + high) / 2);
  return passes(middle) ? firstThat(passes, low, middle - 1) : firstThat(passes, middle + 1, high);
}
