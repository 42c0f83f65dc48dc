// Prints the practice table, the module and the systems' stand-ins as one script, which the browser tests serve in
// place of practice/boot.mjs. Chromium spends most of a short test on fetching some 240 separate files for each tab.
// The page's `systemName` picks a stand-in.

import { readdirSync, readFileSync } from "node:fs";
import { compile } from "./compile.mjs";
import { runModules } from "./link.mjs";

const ROOT = new URL("../../../", import.meta.url);
/** Each folder's path in the served module, and in the repository. */
const FOLDERS = {
  "scripts/": "foundry-module/scripts/",
  "practice/": "foundry-module/practice/",
  "practice/systems/": "tests/browser/systems/",
};

const entries = Object.entries(FOLDERS).flatMap(([served, path]) => {
  const folder = new URL(path, ROOT);
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".mjs") && !name.endsWith(".contract.mjs"))
    .map((name) => {
      const { specifiers, code } = compile(readFileSync(new URL(name, folder), "utf8"), name);
      const key = served + name.replaceAll("\\", "/");
      return `${JSON.stringify(key)}: { specifiers: ${JSON.stringify(specifiers)}, run: ${code} }`;
    });
});

console.log(`
const files = { ${entries.join(",\n")} };
if (globalThis.systemName) files["practice/system.mjs"] = files["practice/systems/" + systemName + ".mjs"];
const root = new URL("..", import.meta.url).href;
const load = (url) => files[url.slice(root.length)];
await (${runModules})(import.meta.url, load, (specifier, importer) => new URL(specifier, importer).href);
`);
