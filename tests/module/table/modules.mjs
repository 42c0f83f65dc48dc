// Loads the practice table and the module into a page's context, from the files that a browser would get.

import { readFileSync } from "node:fs";
import vm from "node:vm";
import { compile } from "./compile.mjs";
import { runModules } from "./link.mjs";

const ROOT = new URL("../../../", import.meta.url);
export const MODULE = new URL("foundry-module/", ROOT);
const PRACTICE = new URL("practice/", MODULE);
const DEFAULT_SYSTEM = new URL("system.mjs", PRACTICE).href;
const SERVED_SYSTEMS = new URL("systems/", PRACTICE).href;
const SYSTEMS = new URL("tests/browser/systems/", ROOT).href;

// Nothing is drawn until a test asks to see it.
const sources = new Map([
  // page.mjs gives every page the same Clipper.
  [new URL("standin/libraries.mjs", PRACTICE).href, ""],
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
  const fileOf = (url) => {
    const isSystem = system !== "worldbuilding" && url === DEFAULT_SYSTEM;
    return isSystem ? `${SYSTEMS}${system}.mjs` : url.replace(SERVED_SYSTEMS, SYSTEMS);
  };

  const load = (url) => {
    const file = fileOf(url);
    if (!compiled.has(file)) {
      const { specifiers, code } = compile(read(file), file);
      compiled.set(file, { specifiers, script: new vm.Script(code, { filename: file, lineOffset: -1 }) });
    }
    const { specifiers, script } = compiled.get(file);
    return { specifiers, run: context.functionOf(script) };
  };
  await runModules(new URL("boot.mjs", PRACTICE).href, load, resolve);
}
