/**
 * The text in which entries and timelines are stored. It is the format's number, then JSON with three changes
 * that make it shorter:
 *
 * - A repeated long string or flat object is written as "~" and the index of its first occurrence among such values.
 * - The commonest keys are written as one character.
 * - Single and double quotes are swapped, since Foundry sends each flag inside JSON, which escapes every double quote.
 *
 * A string or a key that could be mistaken for one of those short forms gets a "~" in front.
 */

const FORMAT = "3";
const SHORTEST_SHARED = 8;

// Stored data depends on these two lists, so neither may be reordered.
const CODES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ!#$%&()*+,-./:;<=>?@[]^_{|}";
const COMMON_KEYS = `elevation level revision command subject inputs byPlayer start floor height distance value mapped
  groundSeen couldFly scale perUnit bodies mass_kg traits options targets token actor playerOwned descent shown state
  written placed receipt amount damageTypes hitPoints outcome formula is_damage effects target damage_type status
  if_damaged values length summary working choices scene position movement assumed onGround active`.split(/\s+/);
const CODE_OF_KEY = new Map(COMMON_KEYS.map((key, index) => [key, CODES[index]]));
const KEY_OF_CODE = new Map(COMMON_KEYS.map((key, index) => [CODES[index], key]));

/** @param {string} key */
const shortKey = (key) => CODE_OF_KEY.get(key) ?? (KEY_OF_CODE.has(key) || key.startsWith("~") ? `~${key}` : key);

/** @param {string} key */
const wholeKey = (key) => KEY_OF_CODE.get(key) ?? (key.startsWith("~") ? key.slice(1) : key);

/** @param {string} text */
const swapQuotes = (text) => text.replace(/["']/g, (quote) => (quote === '"' ? "'" : '"'));

/** @type {(value: unknown) => value is object} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @param {object} value */
function isShared(value) {
  const values = Array.isArray(value) ? value : Object.values(value).filter((inner) => inner !== undefined);
  return values.length > 1 && !values.some(isObject);
}

/** @type {(value: object, change: (inner: unknown) => unknown, rename?: (key: string) => string) => object} */
function mapped(value, change, rename = String) {
  if (Array.isArray(value)) return value.map(change);
  const fields = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return Object.fromEntries(fields.map(([key, inner]) => [rename(key), change(inner)]));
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
    const write = () => mapped(value, shorten, shortKey);
    return isShared(value) ? shared(value, write) : write();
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
  const earlier = (/** @type {number} */ number) => {
    if (number in seen) return seen[number];
    throw new RangeError("The text refers to a value that it has not given.");
  };
  /** @type {(value: unknown) => unknown} */
  const expand = (value) => {
    if (typeof value === "string") {
      if (value.startsWith("~") && !value.startsWith("~~")) return earlier(Number(value.slice(1)));
      const whole = value.startsWith("~") ? value.slice(1) : value;
      if (whole.length >= SHORTEST_SHARED) seen.push(whole);
      return whole;
    }
    if (!isObject(value)) return value;
    const whole = mapped(value, expand, wholeKey);
    if (isShared(whole)) seen.push(whole);
    return whole;
  };
  try {
    return expand(JSON.parse(swapQuotes(text.slice(FORMAT.length))));
  } catch {
    return undefined;
  }
}
