// Runs test files one after another in one process: node tests/module/table/run.mjs FILE...
// `node --test` gives each file a process, and each then spends seconds starting Python and warming up the table.
// A `beforeEach` or `after` at the top of a file would apply to the other files too, so put those in a `describe`.

import "./tuning.mjs";

import assert from "node:assert/strict";
import { createHook } from "node:async_hooks";
import { basename } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { closeAllTables } from "./index.mjs";
import { removePatches } from "./modules.mjs";

const files = process.argv.slice(2);
assert.ok(files.length, "Name the test files to run.");

// node:test tracks every promise with an async hook, which takes a seventh of the time. The hook tells it which suite
// defines a test, so it stays on while a file loads. Without the hook an uncaught error still fails the run, but only
// `node --test FILE` names the test that caused the error.
const hooks = new Set();
const hookPrototype = Object.getPrototypeOf(createHook({}));
const { enable } = hookPrototype;
hookPrototype.enable = function () {
  hooks.add(this);
  return enable.call(this);
};

for (const file of files) {
  let loadError;
  for (const hook of hooks) hook.enable();
  await import(pathToFileURL(file).href).catch((error) => (loadError = error));
  // Tests run in the order of their definition, so this test ends after all of the file's.
  const last = test(`${basename(file)} loads`, () => assert.ifError(loadError));
  for (const hook of hooks) hook.disable();
  await last;
  closeAllTables();
  removePatches();
}
