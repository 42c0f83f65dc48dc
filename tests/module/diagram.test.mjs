import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { STAGES, TARGET_STATES } from "../../foundry-module/scripts/core/ledger/lifecycle.mjs";

test("the manual's diagrams of the lifecycle are the tables that the code follows", () => {
  const page = readFileSync(new URL("../../docs/architecture.md", import.meta.url), "utf8");
  const drawn = [...page.matchAll(/^ {2}(\w+) --> (\w+): (.+)$/gm)].flatMap(([, from, to, steps]) =>
    steps.split(", ").map((step) => `${from} ${step} ${to}`),
  );
  const coded = [STAGES, TARGET_STATES]
    .flatMap(Object.entries)
    .flatMap(([from, steps]) => Object.entries(steps).map(([step, to]) => `${from} ${step} ${to}`));
  assert.deepEqual(drawn.sort(), coded.sort());
});
