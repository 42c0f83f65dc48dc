// The JavaScript contexts that pages run in. Contexts are reused, because V8 keeps optimised code for each context and
// a new one starts without any. Each page evaluates every module again, so it starts with fresh state.
// Globals are reset between pages. Changes to built-in objects, such as Array.prototype, are not.

import { readFileSync } from "node:fs";
import vm from "node:vm";

function script(path) {
  const url = new URL(path, import.meta.url);
  return new vm.Script(readFileSync(url, "utf8"), { filename: url.href });
}

const BUILTINS = script("builtins.js");
const HELPERS = script("../../browser/helpers.js");

// The helpers are a classic script and cannot import, so the reader of stored text is given to them as a global.
const packing = readFileSync(new URL("../../../foundry-module/scripts/core/packing.mjs", import.meta.url), "utf8");
const UNPACK = new vm.Script(
  `globalThis.unpackStored = (() => { ${packing.replaceAll("export ", "")}; return unpack; })();`,
);

/** @type {Context[]} */
const spare = [];

export class Context {
  global = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  #builtins;
  #functions = new WeakMap();

  constructor() {
    BUILTINS.runInContext(this.global);
    this.#builtins = new Map(Reflect.ownKeys(this.global).map((name) => [name, this.global[name]]));
  }

  /** A context that has only the language's built-ins and the tests' helpers. */
  static take() {
    const context = spare.pop() ?? new Context();
    context.#resetGlobals();
    UNPACK.runInContext(context.global);
    HELPERS.runInContext(context.global);
    return context;
  }

  /** Offers this context to a later page, once the closed page's pending promises have run. */
  release() {
    setImmediate(() => spare.push(this));
  }

  /** The function that a script evaluates to. The script runs once in each context. */
  functionOf(script) {
    if (!this.#functions.has(script)) this.#functions.set(script, script.runInContext(this.global));
    return this.#functions.get(script);
  }

  #resetGlobals() {
    const { global } = this;
    for (const name of Reflect.ownKeys(global)) if (!this.#builtins.has(name)) delete global[name];
    for (const [name, value] of this.#builtins) if (!Object.is(global[name], value)) global[name] = value;
  }
}
