// Every change that an entry, or one of its targets, may and may not take.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as lifecycle from "../../foundry-module/scripts/core/ledger/lifecycle.mjs";
import { same } from "./checks.mjs";

const { answerOffer, canDecide, cancel, decide, fail, finish, isReady, reopen, resolve, resume, retry, waitFor } =
  lifecycle;

const EVENT = { id: "event", subject: "a" };
const targetIn = (state) => ({ token: "a", state, revision: 0, written: 0 });
const entryIn = (stage, ...states) => ({ event: EVENT, revision: 0, stage, targets: states.map(targetIn) });

// Each step, and the stage to which it leads from each stage that allows it.
const PLANNED = { applying: "applying", held: "applying", done: "applying" };
const STEPS = {
  answer: [(entry) => answerOffer(entry, "accepted"), { offered: "answered" }],
  wait: [(entry) => waitFor(entry, "bridge"), { waiting: "waiting" }],
  resume: [resume, { waiting: "waiting" }],
  cancel: [(entry) => cancel(entry, "byGm"), { waiting: "cancelled" }],
  decide: [(entry) => decide({ entry: entry, target: entry.targets[0] }, "undo"), PLANNED],
  fail: [(entry) => fail(entry, "No."), { applying: "applying" }],
  retry: [retry, { applying: "applying" }],
  reopen: [reopen, { held: "waiting" }],
  finish: [finish, { applying: "done" }],
};
const STAGES = ["offered", "answered", "waiting", "cancelled", "applying", "held", "done"];
const DECISIONS = {
  apply: { held: "applied", undone: "applied", dismissed: "applied" },
  amend: { held: "held", applied: "applied" },
  undo: { applied: "undone" },
  dismiss: { held: "dismissed" },
};
const STATES = ["held", "applied", "undone", "dismissed"];

function assertRefused(entry, step, reason) {
  const before = structuredClone(entry);
  assert.throws(() => step(entry), reason);
  same(entry, before);
}

test("these are all the stages and states", () => {
  same([Object.keys(lifecycle.STAGES), Object.keys(lifecycle.TARGET_STATES)], [STAGES, STATES]);
});

for (const [name, [step, leadsTo]] of Object.entries(STEPS)) {
  test(`${name} is allowed only from ${Object.keys(leadsTo).join(", ")}, and a refusal changes nothing`, () => {
    for (const stage of STAGES) {
      const entry = entryIn(stage, "applied");
      if (leadsTo[stage]) step(entry);
      else assertRefused(entry, step, new RegExp(`An entry that is ${stage} cannot`));
      same(entry.stage, leadsTo[stage] ?? stage);
    }
  });
}

for (const [decision, leadsTo] of Object.entries(DECISIONS)) {
  test(`a target can ${decision} only from ${Object.keys(leadsTo).join(", ")}`, () => {
    for (const state of STATES) {
      const entry = entryIn("done", state, "applied");
      const [target, other] = entry.targets;
      const step = () => decide({ entry: entry, target }, decision);
      same(canDecide(state, decision), state in leadsTo);
      if (!leadsTo[state]) assertRefused(entry, step, new RegExp(`A target that is ${state} cannot`));
      else {
        step();
        const changesSheet = ["applied", "undone"].includes(leadsTo[state]);
        same([entry.stage, entry.revision], ["applying", 1]);
        same([target.state, target.revision, other], [leadsTo[state], Number(changesSheet), targetIn("applied")]);
      }
    }
  });
}

test("an offer keeps its answer", () => {
  const entry = entryIn("offered");
  answerOffer(entry, "setDown");
  same([entry.answer, entry.revision], ["setDown", 1]);
});

test("an outcome leaves each target held and unwritten", () => {
  const entry = entryIn("waiting");
  resolve(entry, { event: EVENT }, [{ token: "a" }]);
  same([entry.stage, entry.event, entry.targets], ["applying", EVENT, [targetIn("held")]]);
});

test("only a waiting entry takes an outcome, so what was written to a sheet is never forgotten", () => {
  for (const stage of STAGES.filter((stage) => stage !== "waiting"))
    assertRefused(entryIn(stage, "applied"), (entry) => resolve(entry, { event: EVENT }, [{ token: "a" }]), /cannot/);
});

test("a held entry that is reopened drops its outcome, and its new one will be held too", () => {
  const entry = { ...entryIn("held", "held"), outcome: {} };
  reopen(entry);
  same([entry.outcome, entry.targets, entry.event.needsApply], [undefined, [], ["a"]]);
});

test("an entry is held for as long as any target is", () => {
  const entry = entryIn("applying", "applied", "held");
  finish(entry);
  same(entry.stage, "held");
  decide({ entry: entry, target: entry.targets[1] }, "dismiss");
  finish(entry);
  same(entry.stage, "done");
});

test("each step drops the last one's reason, and only a change that a GM could race raises the revision", () => {
  const entry = entryIn("waiting");
  const after = (step, ...rest) => {
    step(entry, ...rest);
    return [entry.wait, entry.problem, entry.revision, isReady(entry)];
  };
  same(after(waitFor, "error", "Bad input."), ["error", "Bad input.", 0, false]);
  same(after(waitFor, "bridge"), ["bridge", undefined, 0, false]);
  same(after(resume), [undefined, undefined, 0, true]);
  same(after(resolve, { event: EVENT }, []), [undefined, undefined, 1, true]);
  same(after(fail, ""), [undefined, "", 1, false]);
  same(after(retry), [undefined, undefined, 1, true]);
  same(after(finish), [undefined, undefined, 1, false]);
});

test("a cancelled entry keeps why, and is never ready", () => {
  const entry = entryIn("waiting");
  waitFor(entry, "choice");
  cancel(entry, "rescued");
  same([entry.cancelled, entry.wait, entry.revision], ["rescued", undefined, 1]);
  same(
    STAGES.filter((stage) => isReady(entryIn(stage))),
    ["waiting", "applying"],
  );
});
