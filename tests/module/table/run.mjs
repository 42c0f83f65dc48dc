// Runs test files one after another in one process: node tests/module/table/run.mjs FILE...
// `node --test` gives each file a process, and each then spends seconds starting Python and warming up the table.

import "./tuning.mjs";

import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { closeAllTables } from "./index.mjs";
import { removePatches } from "./modules.mjs";

const files = process.argv.slice(2);
assert.ok(files.length, "Name the test files to run.");

for (const file of files) {
  let loadError;
  await import(pathToFileURL(file).href).catch((error) => (loadError = error));
  // Tests run in the order of their definition, so this test ends after all of the file's.
  await test(`${basename(file)} loads`, () => assert.ifError(loadError));
  closeAllTables();
  removePatches();
}
