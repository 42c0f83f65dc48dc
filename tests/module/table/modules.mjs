// Loads the practice table and the module into a page's context, from the files that a browser would get.

import { readFileSync } from "node:fs";
import { compile } from "./compile.mjs";

const ROOT = new URL("../../../", import.meta.url);
export const MODULE = new URL("foundry-module/", ROOT);
const PRACTICE = new URL("practice/", MODULE);
const DEFAULT_SYSTEM = new URL("system.mjs", PRACTICE).href;
const SERVED_SYSTEMS = new URL("systems/", PRACTICE).href;
const SYSTEMS = new URL("tests/browser/systems/", ROOT).href;

// Nothing is drawn until a test asks to see it.
const sources = new Map([
  [new URL("table/board.mjs", PRACTICE).href, "export function showBoard() {}"],
  [new URL("table/chat.mjs", PRACTICE).href, "export function showChat() {}"],
]);

export function read(url) {
  if (!sources.has(String(url))) sources.set(String(url), readFileSync(new URL(url), "utf8"));
  return sources.get(String(url));
}

const compiled = new Map();
const resolved = new Map();

/** The URL of an import. Cached, since each page resolves the same thousand. */
function resolve(specifier, importer) {
  if (!resolved.has(importer)) resolved.set(importer, new Map());
  const urls = resolved.get(importer);
  if (!urls.has(specifier)) urls.set(specifier, new URL(specifier, importer).href);
  return urls.get(specifier);
}

/** The unpatched source of each file that has been patched, by URL. */
const originals = new Map();

function setSource(url, source) {
  sources.set(url, source);
  compiled.delete(url);
}

/** Changes a piece of the module's source for the tabs that open from now on. Gives a function that changes it back. */
export function patch(path, from, to) {
  const url = new URL(path, MODULE).href;
  const before = read(url);
  if (!before.includes(from)) throw new Error(`${path} no longer holds: ${from}`);
  if (!originals.has(url)) originals.set(url, before);
  setSource(url, before.replace(from, to));
  return () => setSource(url, before);
}

export function removePatches() {
  for (const [url, source] of originals) setSource(url, source);
  originals.clear();
}

/** Runs the practice table's boot script. `system` names a file in tests/browser/systems/. */
export async function boot(context, system) {
  const modules = new Map();
  const fileOf = (url) => {
    const isSystem = system !== "worldbuilding" && url === DEFAULT_SYSTEM;
    return isSystem ? `${SYSTEMS}${system}.mjs` : url.replace(SERVED_SYSTEMS, SYSTEMS);
  };

  /** Starts a module, which declares its names and then waits for its imports. */
  function start(url) {
    const file = fileOf(url);
    if (!compiled.has(file)) compiled.set(file, compile(read(file), file));
    const { specifiers, script } = compiled.get(file);
    const urls = new Map(specifiers.map((specifier) => [specifier, resolve(specifier, url)]));
    const module = { isDone: false, whenDone: [] };
    modules.set(url, module);

    const importLater = async (specifier) => {
      const wanted = resolve(specifier, url);
      const other = modules.get(wanted) ?? start(wanted);
      await other.running;
      return other.exports;
    };
    const link = async (exports, bind) => {
      module.exports = exports;
      for (const wanted of urls.values()) {
        // One that has started and is not done is further up a cycle, and is read again when it is.
        if (!modules.has(wanted)) await start(wanted).running;
        else if (!modules.get(wanted).isDone) modules.get(wanted).whenDone.push(() => bind(readImport));
      }
      bind(readImport);
    };
    const readImport = (specifier, name) => {
      const { exports, isDone } = modules.get(urls.get(specifier));
      if (name === undefined) return exports;
      if (!(name in exports)) throw new SyntaxError(`${specifier} has no export ${name}, which ${url} imports.`);
      try {
        return exports[name];
      } catch (error) {
        if (isDone) throw error;
      }
    };

    module.running = context
      .functionOf(script)(Object.assign(importLater, { meta: { url } }), link)
      .then(() => {
        module.isDone = true;
        for (const bindAgain of module.whenDone) bindAgain();
      });
    return module;
  }

  await start(new URL("boot.mjs", PRACTICE).href).running;
}
