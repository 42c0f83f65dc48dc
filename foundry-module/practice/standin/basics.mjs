/** Foundry's hooks and helpers, and the strictness that every stand-in object has. */

/** @typedef {Record<string, any>} Data */

// Properties that `await` and JSON.stringify look for on any object, so reading them must not throw.
const PROBES = new Set(["then", "toJSON"]);

/** @type {ProxyHandler<object>} */
const REFUSE_UNKNOWN = {
  get(target, key, receiver) {
    if (typeof key === "symbol" || key in target || PROBES.has(key)) return Reflect.get(target, key, receiver);
    throw new Error(`The stand-in does not implement "${key}" on ${receiver.constructor.name}.`);
  },
};

/** A base class that throws on reading a missing property, so that gaps in the stand-in cannot go unnoticed. */
export class Strict {}
Object.setPrototypeOf(Strict.prototype, new Proxy({}, REFUSE_UNKNOWN));

/**
 * @template {object} T
 * @param {T} object
 * @returns {T}
 */
export const strict = (object) => Object.setPrototypeOf(object, Strict.prototype);

/** @type {Map<string, Map<number, Function>>} */
const hooks = new Map();
let lastHook = 0;

/** @type {(listener: Function, args: unknown[]) => unknown} */
const callHook = (listener, args) => {
  try {
    return listener(...args);
  } catch (error) {
    reportError(error);
  }
};

export const Hooks = strict({
  /** @type {(name: string, listener: Function) => number} */
  on(name, listener) {
    hooks.set(name, (hooks.get(name) ?? new Map()).set(++lastHook, listener));
    return lastHook;
  },
  /** @type {(name: string, listener: Function) => number} */
  once(name, listener) {
    const id = Hooks.on(name, (/** @type {unknown[]} */ ...args) => (Hooks.off(name, id), listener(...args)));
    return id;
  },
  /** @type {(name: string, id: number) => void} */
  off: (name, id) => void hooks.get(name)?.delete(id),
  /**
   * Calls listeners until one returns `false`, and then returns false. Listeners are not awaited.
   * @type {(name: string, ...args: unknown[]) => boolean}
   */
  call: (name, ...args) =>
    [...(hooks.get(name)?.values() ?? [])].every((listener) => callHook(listener, args) !== false),
  /** @type {(name: string, ...args: unknown[]) => void} */
  callAll: (name, ...args) => [...(hooks.get(name)?.values() ?? [])].forEach((listener) => callHook(listener, args)),
});

/**
 * @param {unknown} value
 * @returns {value is Data}
 */
export const isPlain = (value) =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/**
 * Copies arrays and plain objects. Other values are shared, not copied.
 * @type {<T>(data: T) => T}
 */
export function deepClone(data) {
  if (Array.isArray(data)) return /** @type {any} */ (data.map(deepClone));
  if (!isPlain(data)) return data;
  /** @type {any} */
  const copy = { ...data };
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = deepClone(copy[key]);
  return copy;
}

/** @type {(object: any, path: string) => any} */
export const getProperty = (object, path) =>
  path
    .split(".")
    .reduce((value, key) => (typeof value === "object" && value && key in value ? value[key] : undefined), object);

/** @type {(object: Data, path: string, value: unknown) => void} */
export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop() ?? "";
  keys.reduce((inner, key) => (inner[key] ??= {}), object)[last] = value;
}

/**
 * Expands dotted keys, at any depth, into nested objects.
 * @type {(object: Data) => Data}
 */
export function expandObject(object) {
  /** @type {Data} */
  const expanded = {};
  for (const path of Object.keys(object)) {
    const value = object[path];
    const inner = isPlain(value) ? expandObject(value) : value;
    if (path.includes(".") || path in expanded) {
      const piece = {};
      setProperty(piece, path, inner);
      merge(expanded, piece, false);
    } else if (inner !== undefined) expanded[path] = inner;
  }
  return expanded;
}

/**
 * Merges `changes` into `target` recursively. Only a `-=key` removes a key.
 * @type {(target: Data, changes: Data, deletes?: boolean) => Data}
 */
export function merge(target, changes, deletes = true) {
  for (const key of Object.keys(changes)) {
    const value = changes[key];
    if (deletes && key.startsWith("-=")) delete target[key.slice(2)];
    else if (isPlain(value)) target[key] = merge(isPlain(target[key]) ? target[key] : {}, value, deletes);
    else if (value !== undefined) target[key] = value;
  }
  return target;
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
export const randomID = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => LETTERS[n % LETTERS.length]).join("");

export const utils = strict({
  getProperty,
  setProperty,
  expandObject,
  randomID,
  /** @type {(object: Data, path: string) => boolean} */
  hasProperty: (object, path) => getProperty(object, path) !== undefined,
  /** @type {(text: string) => string} */
  escapeHTML: (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
});
