// What differs between builds of Foundry 14.

import test from "node:test";
import { actionsServedBy } from "../../foundry-module/scripts/foundry/versions.mjs";
import { same } from "./checks.mjs";

test("a Change Level behaviour with no list of movement actions serves them all", () => {
  same(actionsServedBy({ type: "changeLevel", system: {} }), []);
  same(actionsServedBy({ type: "changeLevel", system: { movementActions: new Set(["climb"]) } }), ["climb"]);
});
