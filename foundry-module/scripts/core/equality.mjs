/**
 * Whether two pieces of plain data are deeply equal. A key whose value is undefined counts as missing.
 * @param {unknown} a
 * @param {unknown} b
 * @returns {boolean}
 */
export function isSame(a, b) {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const first = /** @type {Record<string, unknown>} */ (a);
  const second = /** @type {Record<string, unknown>} */ (b);
  for (const key in first) if (first[key] !== second[key] && !isSame(first[key], second[key])) return false;
  for (const key in second) if (first[key] === undefined && second[key] !== undefined) return false;
  return true;
}
