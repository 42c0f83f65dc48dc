// Plays the part of engine/runner.mjs, at once and with no I/O. Every state and input is frozen before `step` sees it,
// so a step that edits either one throws.

import { amendment, entriesToAmend } from "../../../foundry-module/scripts/core/ledger/amending.mjs";
import { batchOf } from "../../../foundry-module/scripts/core/ledger/cards.mjs";
import { refTo, subjectsOf } from "../../../foundry-module/scripts/core/ledger/entries.mjs";
import { sheetOrders } from "../../../foundry-module/scripts/core/ledger/harm.mjs";
import { isReady } from "../../../foundry-module/scripts/core/ledger/lifecycle.mjs";
import { resolution } from "../../../foundry-module/scripts/core/ledger/resolving.mjs";
import { step, viewOf } from "../../../foundry-module/scripts/core/ledger/step.mjs";
import { tokenOrder } from "../../../foundry-module/scripts/core/ledger/timeline.mjs";
import { Refusal } from "../../../foundry-module/scripts/core/refusal.mjs";
import "../group-by.mjs";
import { outcomeOf } from "./rules.mjs";
import { SCENE } from "./world.mjs";

const MAX_TASKS = 5000;

export const emptyState = () => ({ cards: new Map(), timelines: new Map(), notes: new Map() });

function refuseEdit() {
  throw new TypeError("A frozen Map was edited.");
}

function deepFreeze(value) {
  if (typeof value !== "object" || !value || Object.isFrozen(value)) return value;
  const isMap = value instanceof Map;
  if (isMap) for (const name of ["set", "delete", "clear"]) Object.defineProperty(value, name, { value: refuseEdit });
  Object.freeze(value);
  for (const inner of isMap ? value.values() : Object.values(value)) deepFreeze(inner);
  return value;
}

export class FakeRunner {
  state = emptyState();
  /** The tasks that have yet to be carried out. */
  tasks = [];
  /** While this is set, whatever needs the rules waits for the bridge. */
  areRulesAway = false;
  /** While this is set, every write of an entry fails. */
  doWritesFail = false;
  /** The damage that stands on the sheets, by marker: `{ actor, amount }`. */
  markers = new Map();
  /** The events that the rules were sent, the questions that are open, and the keys of the GM's notices. */
  events = [];
  questions = [];
  notices = [];

  constructor(world) {
    this.world = world;
  }

  view = () => viewOf(deepFreeze(this.state), this.world);

  /** Takes one step, and leaves its tasks for `work`. */
  feed(input) {
    const stepped = step(deepFreeze(this.state), deepFreeze(input), this.world);
    this.state = stepped.state;
    this.tasks.push(...stepped.tasks);
    return stepped;
  }

  /** Carries out tasks until there are none. Cards are posted last. */
  work() {
    for (let done = 0; this.tasks.length; done++) {
      if (done > MAX_TASKS) throw new Error("The ledger never comes to rest.");
      const index = this.tasks.findIndex(({ type }) => type !== "post");
      this.#perform(...this.tasks.splice(Math.max(index, 0), 1));
    }
  }

  /** Runs one of the ledger's generators against the toy rules. */
  ask(asking) {
    let next = asking.next();
    while (!next.done) {
      this.events.push(next.value);
      next = asking.next(outcomeOf(next.value));
    }
    return next.value;
  }

  /** A command as `step` takes it: Change… and Reroll come with their new outcomes. */
  withTrials(command) {
    if (command.type !== "amend" && command.type !== "reroll") return command;
    const entries = entriesToAmend(this.view(), command);
    return { ...command, trials: entries.map((entry) => this.ask(amendment(this.view, entry, command))) };
  }

  #perform(task) {
    switch (task.type) {
      case "resolve":
      case "apply": {
        const entry = this.state.cards.get(task.entry.card).entries.find(({ id }) => id === task.entry.id);
        if (!entry || !isReady(entry)) return;
        return entry.stage === "waiting" ? this.#resolve(entry) : this.#apply(entry);
      }
      case "writeToken":
        return this.#writeToken(task.token);
      case "post":
        return this.#post(task.card);
      case "ask":
        return this.questions.push(task.question);
      case "closeQuestions":
        return (this.questions = this.questions.filter(({ id }) => !task.questions.includes(id)));
      case "notify":
        // The ledger turns an error in a queued item into a notice, which must not hide a fault from a test.
        if (task.error && !(task.error instanceof Refusal)) throw task.error;
        return this.notices.push(task.words.key);
      case "announce":
      case "show":
        return;
      default:
        throw new Error(`The fake runner cannot ${task.type}.`);
    }
  }

  #resolve(entry) {
    const found = this.areRulesAway ? { type: "wait", wait: "bridge" } : this.ask(resolution(this.view, entry));
    this.feed({ type: "resolved", entry, resolution: found });
  }

  #apply(entry) {
    const report = { type: "written", ...refTo(entry), revision: entry.revision, sheets: [] };
    if (this.doWritesFail) return this.feed({ ...report, problem: "The server refused." });
    if (entry.kind === "collapse") {
      const side = entry.state === "applied" ? "after" : "before";
      for (const change of entry.changes) Object.assign(this.world.ground[change.region], change[side]);
      return this.feed(report);
    }
    const sheets = sheetOrders(entry).map(({ token, actor, key, revision, harm }) => {
      const amount = harm.reduce((sum, effect) => sum + effect.amount, 0);
      this.markers.set(key, { actor, amount });
      return { token, actor, revision, receipt: amount ? { amount } : undefined };
    });
    if (entry.track) for (const token of subjectsOf(entry.event)) this.#writeToken(token);
    this.feed({ ...report, sheets });
  }

  #writeToken(id) {
    const order = tokenOrder(this.view().peekTimeline(SCENE, id));
    if (!order) return;
    const token = this.world.tokens[id];
    if (token && order.moves) token.place = order.position.to;
    if (token && order.icons) token.icons = order.icons;
    this.feed({ type: "tokenWritten", scene: SCENE, token: id, order, isRefused: false });
  }

  #post(id) {
    const { chat } = this.world;
    const known = this.state.cards.get(id);
    if (!known?.isUnposted) return;
    if (!chat.has(id) || batchOf(chat.get(id)) !== batchOf(known)) this.feed({ type: "cardWillBeReposted", card: id });
    const card = this.state.cards.get(id);
    if (!card.isDeleted) chat.set(id, { ...card, isUnposted: undefined });
    this.feed({ type: "posted", card });
  }
}
