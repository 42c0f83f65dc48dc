/**
 * The ledger: a pure state machine. An input is a command, a reply from the rules, a finished write or a timer. `step`
 * hands it to its handler, moves every track on as far as it can go, and says what the runner must now do and save.
 */

import { KINDS } from "../kinds/index.mjs";
import { hasWorkLeft } from "./cards.mjs";
import { isEvent, subjectsOf } from "./entries.mjs";
import { sheetOrders } from "./harm.mjs";
import * as answers from "./inputs/answers.mjs";
import * as corrections from "./inputs/corrections.mjs";
import * as documents from "./inputs/documents.mjs";
import * as moves from "./inputs/moves.mjs";
import * as recovery from "./inputs/recovery.mjs";
import * as rounds from "./inputs/rounds.mjs";
import * as starts from "./inputs/starts.mjs";
import * as writes from "./inputs/writes.mjs";
import { Ledger } from "./ledger.mjs";
import { isReady } from "./lifecycle.mjs";
import { resolved, worldChanged } from "./resolving.mjs";
import { isBusy, tokenOrder, withLatest } from "./timeline.mjs";
import { advanceTracks } from "./tracks.mjs";

/** @import { Entry, Kind } from "../kinds/types" */
/** @import { Handler, Input, Stepped, Task } from "./inputs" */
/** @import { Card, LedgerState, Timeline } from "./types" */
/** @import { World } from "./world" */

const KEPT_CORRECTIONS = 3;

/** @type {{ [Type in Input["type"]]: Handler<Type> }} */
const HANDLERS = {
  ...moves,
  ...starts,
  ...rounds,
  ...corrections,
  ...answers,
  ...documents,
  ...writes,
  ...recovery,
  resolved,
  worldChanged,
};

/**
 * Returns a working copy of the state. Edits to the copy never change `state`.
 * @type {(state: LedgerState, world: World) => Ledger}
 */
export const viewOf = (state, world) => new Ledger(state, world, KINDS);

/**
 * Handles one input, and returns the new state and the runner's tasks. Throws a Refusal if a command is not possible.
 * @param {LedgerState} state
 * @param {Input} input
 * @param {World} world
 * @returns {Stepped}
 */
export function step(state, input, world) {
  const ledger = viewOf(state, world);
  const handler = /** @type {Handler<Input["type"]>} */ (HANDLERS[input.type]);
  const reply = handler(ledger, input) ?? {};
  if ("card" in input && "at" in input)
    for (const { entry } of ledger.changedEntries().filter(({ entry }) => entry.card === input.card))
      entry.corrections = withLatest(entry.corrections ?? [], input.id, KEPT_CORRECTIONS);
  settle(ledger);

  const changedEntries = ledger.changedEntries();
  const { state: next, cards, timelines, notes } = ledger.finish(hasWorkLeft);
  const tasks = [
    ...changedEntries.flatMap(({ entry, before }) => questionTasks(entry, before)),
    ...entryTasks(changedEntries.map(({ entry }) => entry)),
    ...timelines.flatMap(timelineTasks),
    ...cards.flatMap((card) => postTask(card, changedEntries)),
    ...ledger.tasks,
  ];
  return { state: next, tasks, reply, changed: { cards, timelines, notes }, concerned: ledger.openTimelines };
}

/**
 * Advances every track that a change may have unblocked, until none can go further.
 * @param {Ledger} ledger
 */
function settle(ledger) {
  for (let hasAdvanced = true; hasAdvanced;) {
    for (const { entry } of ledger.changedEntries()) {
      const subjects = isEvent(entry) && entry.track ? subjectsOf(entry.event) : [];
      const dependants = /** @type {Kind<Entry>} */ (KINDS[entry.kind]).dependants?.(ledger, entry) ?? [];
      for (const token of [...subjects, ...dependants]) ledger.timeline(entry.scene, token);
    }
    hasAdvanced = false;
    for (const timeline of ledger.openTimelines) if (advanceTracks(ledger, timeline)) hasAdvanced = true;
  }
  for (const timeline of ledger.openTimelines) noteIfLeftInAir(ledger, timeline);
}

/**
 * Records whether an idle token is in mid-air. A new leader offers a fall to any token in mid-air without this record.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 */
function noteIfLeftInAir({ world }, timeline) {
  if (isBusy(timeline.tracks.movement) || tokenOrder(timeline)) return;
  const token = world.token(timeline.scene, timeline.token);
  const footing = token?.footing(token.placeBeforeNewMoves(), { withHold: true });
  timeline.isLeftInAir = footing?.stance === "air" || undefined;
}

/**
 * Returns the `resolve` and `apply` tasks for the entries that are ready. Refunds of damage come before new damage, or
 * a troop could reach 0 hit points in between.
 * @param {Entry[]} entries
 * @returns {Task[]}
 */
function entryTasks(entries) {
  const hurts = (/** @type {Entry} */ entry) => isEvent(entry) && sheetOrders(entry).some(({ harm }) => harm.length);
  const { true: hurting = [], false: others = [] } = Object.groupBy(
    entries.filter(isReady),
    (entry) => `${hurts(entry)}`,
  );
  return [...others, ...hurting].map((entry) => ({ type: entry.stage === "waiting" ? "resolve" : "apply", entry }));
}

/**
 * Returns the tasks that ask an entry's new questions and close its ended questions.
 * @type {(entry: Entry, before: Entry | undefined) => Task[]}
 */
function questionTasks(entry, before) {
  const open = (isEvent(entry) && entry.questions) || [];
  const earlier = (before && isEvent(before) && before.questions) || [];
  const closed = earlier.filter(({ id }) => !open.some((question) => question.id === id)).map(({ id }) => id);
  const fresh = open.filter((question) => !earlier.includes(question));
  return [
    ...(closed.length ? [/** @type {const} */ ({ type: "closeQuestions", questions: closed })] : []),
    ...fresh.map((question) => /** @type {const} */ ({ type: "ask", scene: entry.scene, card: entry.card, question })),
  ];
}

/** @type {(timeline: Timeline) => Task[]} */
function timelineTasks(timeline) {
  const { scene, token } = timeline;
  const [head] = timeline.tracks.movement.queue;
  const awaits = head?.type === "move" ? head.awaits : undefined;
  /** @type {Task[]} */
  const tasks = [];
  if (tokenOrder(timeline)) tasks.push({ type: "writeToken", scene, token });
  if (awaits) tasks.push({ type: awaits === "leap" ? "learnLeap" : "awaitStillness", scene, token });
  return tasks;
}

/** @type {(card: Card, changed: { entry: Entry }[]) => Task[]} */
function postTask({ id, isUnposted }, changed) {
  const own = changed.filter(({ entry }) => entry.card === id);
  const tokens = own.flatMap(({ entry }) =>
    isEvent(entry) ? subjectsOf(entry.event) : entry.kind === "offer" ? entry.token : [],
  );
  return isUnposted ? [{ type: "post", card: id, tokens }] : [];
}
