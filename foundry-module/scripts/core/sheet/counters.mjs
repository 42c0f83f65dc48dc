/** Counters: an actor's running totals by area of the body, such as Red damage. */

/** @import { Wound } from "../protocol" */
/** @import { Amounts, Counters, Marker } from "./types" */

/**
 * Takes back what a hit has added to the counters so far, and adds its present wounds.
 * @param {Wound[]} wounds
 * @param {Marker | undefined} prior
 * @param {Counters} before The actor's counters as they stand.
 * @returns {Pick<Marker, "counted" | "totals"> & { counters: Counters }}
 */
export function counterChanges(wounds, prior, before) {
  const counters = new Map(Object.entries(before));
  /** @type {Map<string, Amounts>} */
  const counted = new Map();
  /** @type {(id: string, area: string, amount: number, label?: string) => void} */
  const add = (id, area, amount, label = counters.get(id)?.label ?? id) =>
    void counters.set(id, { label, areas: plus(counters.get(id)?.areas, area, amount) });
  for (const [id, areas] of Object.entries(prior?.counted ?? {}))
    for (const [area, amount] of Object.entries(areas)) add(id, area, -amount);
  for (const { counter, label, location, amount } of wounds) {
    add(counter, location, amount, label);
    counted.set(counter, plus(counted.get(counter), location, amount));
  }
  return {
    counted: Object.fromEntries(counted),
    totals: Object.fromEntries([...counted.keys()].map((id) => [id, counters.get(id)?.areas ?? {}])),
    counters: Object.fromEntries(counters),
  };
}

/**
 * Sets some totals outright, and drops those at zero.
 * @param {Counters} counters
 * @param {Record<string, Amounts>} typed The totals that the GM has changed.
 * @returns {Counters}
 */
export function withTotals(counters, typed) {
  const entries = Object.entries(counters).map(([id, { label, areas }]) => {
    const totals = Object.entries({ ...areas, ...typed[id] }).filter(([, total]) => total > 0);
    return [id, { label, areas: Object.fromEntries(totals) }];
  });
  return Object.fromEntries(entries);
}

/**
 * Adds to one area's total. A total of zero or less is left out.
 * @param {Amounts | undefined} amounts
 * @param {string} area
 * @param {number} amount
 * @returns {Amounts}
 */
function plus(amounts, area, amount) {
  const totals = new Map(Object.entries(amounts ?? {}));
  totals.set(area, (totals.get(area) ?? 0) + amount);
  return Object.fromEntries([...totals].filter(([, total]) => total > 0));
}
