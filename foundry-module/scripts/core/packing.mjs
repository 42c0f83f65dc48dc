/**
 * The text in which entries and timelines are stored. It is the format's number, then JSON with two changes that halve
 * what a fall writes:
 *
 * - A long string, or an object of plain values, that has come before is written as "~" and its number among those.
 *   A string that really begins with "~" gets a second one.
 * - Single and double quotes are swapped, since Foundry sends each flag inside JSON, which escapes every double quote.
 */

const FORMAT = "3";
const SHORTEST_SHARED = 8;

/** @param {string} text */
const swapQuotes = (text) => text.replace(/["']/g, (quote) => (quote === '"' ? "'" : '"'));

/** @type {(value: unknown) => value is object} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @param {object} value */
const isShared = (value) => Object.keys(value).length > 1 && !Object.values(value).some(isObject);

/** @type {(value: object, change: (inner: unknown) => unknown) => object} */
function mapped(value, change) {
  if (Array.isArray(value)) return value.map(change);
  const fields = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return Object.fromEntries(fields.map(([key, inner]) => [key, change(inner)]));
}

/** @param {object} data */
export function pack(data) {
  /** @type {Map<string, number>} By their JSON. */
  const numbers = new Map();
  /** @type {(value: unknown, write: () => unknown) => unknown} */
  const shared = (value, write) => {
    const json = JSON.stringify(value);
    if (numbers.has(json)) return `~${numbers.get(json)}`;
    const written = write();
    numbers.set(json, numbers.size);
    return written;
  };
  /** @type {(value: unknown) => unknown} */
  const shorten = (value) => {
    if (typeof value === "string") {
      const escaped = value.startsWith("~") ? `~${value}` : value;
      return value.length < SHORTEST_SHARED ? escaped : shared(value, () => escaped);
    }
    if (!isObject(value)) return value;
    const defined = mapped(value, (inner) => inner);
    return isShared(defined) ? shared(defined, () => mapped(defined, shorten)) : mapped(defined, shorten);
  };
  return FORMAT + swapQuotes(JSON.stringify(shorten(data)));
}

/**
 * @param {unknown} text
 * @returns {unknown} Undefined for anything that `pack` did not write.
 */
export function unpack(text) {
  if (typeof text !== "string" || !text.startsWith(`${FORMAT}{`)) return undefined;
  /** @type {unknown[]} */
  const seen = [];
  /** @type {(value: unknown) => unknown} */
  const expand = (value) => {
    if (typeof value === "string") {
      if (value.startsWith("~") && !value.startsWith("~~")) return seen[Number(value.slice(1))];
      const whole = value.startsWith("~") ? value.slice(1) : value;
      if (whole.length >= SHORTEST_SHARED) seen.push(whole);
      return whole;
    }
    if (!isObject(value)) return value;
    const whole = mapped(value, expand);
    if (isShared(whole)) seen.push(whole);
    return whole;
  };
  try {
    return expand(JSON.parse(swapQuotes(text.slice(FORMAT.length))));
  } catch {
    return undefined;
  }
}
