/**
 * An entry's lifecycle: the only code that changes its stage, or the state of one of its parts.
 * docs/architecture.md draws both tables, and a test holds the drawings to them.
 */

/** @import { Collapse, Entry, EventEntry, Offer, OfferAnswer } from "../kinds/types" */
/** @import { Words } from "../text.mjs" */
/** @import { Cancellation, Row, Stage, Target, TargetState, Wait } from "./types" */
/**
 * @typedef {"answer" | "wait" | "cancel" | "resolve" | "plan" | "fail" | "retry" | "hold" | "reopen" | "finish"} Change
 */
/** @typedef {"apply" | "amend" | "undo" | "dismiss"} Decision */

/** @type {Record<Stage, Partial<Record<Change, Stage>>>} */
export const STAGES = {
  offered: { answer: "answered" },
  answered: {},
  waiting: { wait: "waiting", cancel: "cancelled", resolve: "applying" },
  cancelled: {},
  applying: { plan: "applying", fail: "applying", retry: "applying", hold: "held", finish: "done" },
  held: { plan: "applying", reopen: "waiting" },
  done: { plan: "applying" },
};

/** @type {Record<TargetState, Partial<Record<Decision, TargetState>>>} */
export const TARGET_STATES = {
  held: { apply: "applied", amend: "held", dismiss: "dismissed" },
  applied: { amend: "applied", undo: "undone" },
  undone: { apply: "applied" },
  dismissed: { apply: "applied" },
};

/** @type {Change[]} The changes that alter what a GM could decide. */
const NEW_REVISIONS = ["answer", "cancel", "resolve", "plan", "reopen"];

/**
 * @param {Entry} entry
 * @param {Change} change
 * @param {Pick<EventEntry, "wait" | "cancelled" | "problem">} [why]
 */
function changeStage(entry, change, { wait, cancelled, problem } = {}) {
  const stage = STAGES[entry.stage][change];
  if (!stage) throw new Error(`An entry that is ${entry.stage} cannot ${change}.`);
  Object.assign(entry, { stage, wait, cancelled, problem });
  if ("event" in entry && wait !== "choice") entry.questions = undefined;
  if (NEW_REVISIONS.includes(change)) entry.revision++;
}

/** @type {(offer: Offer, answer: OfferAnswer) => void} */
export function answerOffer(offer, answer) {
  changeStage(offer, "answer");
  offer.answer = answer;
}

/** @type {(entry: EventEntry, wait: Wait, problem?: Words) => void} */
export const waitFor = (entry, wait, problem) => changeStage(entry, "wait", { wait, problem });

/** @type {(entry: EventEntry) => void} Ends an entry's wait, so that it goes to the rules. */
export const resume = (entry) => changeStage(entry, "wait");

/** @type {(entry: EventEntry, cancelled: Cancellation) => void} */
export const cancel = (entry, cancelled) => changeStage(entry, "cancel", { cancelled });

/**
 * Gives an entry its final outcome. Each target starts out held.
 * @param {EventEntry} entry
 * @param {Pick<EventEntry, "event" | "outcome">} result
 * @param {Omit<Target, "state" | "revision" | "written">[]} targets
 */
export function resolve(entry, { event, outcome }, targets) {
  changeStage(entry, "resolve");
  Object.assign(entry, { event, outcome, overdueAt: undefined });
  entry.targets = targets.map((target) => ({ ...target, state: "held", revision: 0, written: 0 }));
}

/**
 * Sends a held entry back to the rules, because the ground or the unit has changed. The dice and the players' choices
 * are kept, and the new result is held too.
 * @param {EventEntry} entry None of its targets may be applied.
 */
export function reopen(entry) {
  changeStage(entry, "reopen");
  entry.event = { ...entry.event, asked: true, needsApply: entry.targets.map(({ token }) => token) };
  entry.outcome = undefined;
  entry.targets = [];
}

/** @type {(state: TargetState, decision: Decision) => boolean} */
export const canDecide = (state, decision) => decision in TARGET_STATES[state];

/** @type {(row: Row, decision: Decision) => void} */
export function decide({ entry, target }, decision) {
  const state = TARGET_STATES[target.state][decision];
  if (!state) throw new Error(`A target that is ${target.state} cannot ${decision}.`);
  changeStage(entry, "plan");
  if (state === "applied" || state === "undone") target.revision++;
  target.state = state;
}

/** @type {(collapse: Collapse, state: Collapse["state"]) => void} */
export function decideCollapse(collapse, state) {
  changeStage(collapse, "plan");
  collapse.state = state;
}

/**
 * Marks an entry whose writes have failed too often. The entry then waits for Retry.
 * @type {(entry: Entry, problem: Words) => void}
 */
export const fail = (entry, problem) => changeStage(entry, "fail", { problem });

/** @type {(entry: Entry) => void} */
export const retry = (entry) => changeStage(entry, "retry");

/** @type {(entry: Entry) => void} Called once all of an entry's writes are done. */
export function finish(entry) {
  const isHeld = "targets" in entry && entry.targets.some(({ state }) => state === "held");
  changeStage(entry, isHeld ? "hold" : "finish");
}

/** @param {Entry} entry */
export const hasFailed = ({ stage, problem }) => stage === "applying" && problem !== undefined;

/**
 * Whether the runner can take an entry further now.
 * @param {Entry} entry
 */
export function isReady(entry) {
  if (entry.stage === "applying") return !hasFailed(entry);
  return entry.stage === "waiting" && "event" in entry && !entry.wait;
}
