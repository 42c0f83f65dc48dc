/** Change… and Reroll: a card's records get new outcomes, and the engine then writes the difference. */

import { randomSeed } from "../core/ids.mjs";
import { KINDS } from "../core/kinds.mjs";
import { allows } from "../core/record/lifecycle.mjs";
import { continues } from "../core/record/reading.mjs";
import { withValues } from "../core/record/wire.mjs";
import { Refusal } from "../core/refusal.mjs";
import { applyTarget, standingOf } from "../engine/decisions.mjs";
import { UnknownScale } from "../engine/describe.mjs";
import { withHazards } from "../engine/drop-zone.mjs";
import { passesHooks } from "../engine/hooks.mjs";
import { fetchOutcome } from "../engine/outcomes.mjs";
import { sheetProblem } from "../foundry/stored.mjs";
import { phrase } from "../foundry/words.mjs";
import { NeedsBridge, NoRules } from "../rules-client/replies.mjs";
import { actOn, namedRecords, replyOn } from "./checks.mjs";

/** @import { Sent } from "../core/commands" */
/** @import { Row } from "../core/record/cards.mjs" */
/** @import { CardRecord, Flight, RecordedEvent } from "../core/record/types" */
/** @import { Engine } from "../engine/engine.mjs" */
/** @import { Handler } from "./handler" */
/** @typedef {{ record: CardRecord, event: RecordedEvent, flights: Map<string, Flight | undefined> }} NewOutcome */

/** @type {Handler<"amend", NewOutcome[]>} */
export const amend = {
  check: (engine, command) =>
    fetchAgain(engine, command, (event) => {
      const { inputs, surface = event.surface, ...measures } = command.changes;
      Object.assign(event, measures, { surface: surface ?? undefined, inputs: withValues(event.inputs, inputs) });
    }),
  run: replaceOutcomes,
};

/** @type {Handler<"reroll", NewOutcome[]>} */
export const reroll = {
  check: (engine, command) => fetchAgain(engine, command, (event) => (event.seed = randomSeed())),
  run: replaceOutcomes,
};

/**
 * Nothing changes until the rules have answered, so a refusal leaves the card as it was.
 * @param {Engine} engine
 * @param {Sent<"amend" | "reroll">} command
 * @param {(event: RecordedEvent) => unknown} change
 * @returns {Promise<NewOutcome[]>}
 */
async function fetchAgain(engine, command, change) {
  const records = namedRecords(engine, command).records.filter(
    ({ targets, event }) => !event.ground && targets.some((target) => allows(target, "amend")),
  );
  const fetch = async (/** @type {CardRecord} */ record) => {
    const event = structuredClone(record.event);
    change(event);
    const trial = { ...record, event };
    const flights = await withHazards(engine, trial, await fetchOutcome(engine.rules, trial), record.event.inputs);
    if (!passesHooks(trial)) throw new Refusal(phrase("Cancelled.byHook"));
    return { record, event, flights };
  };
  return Promise.all(records.map(fetch)).catch(async (error) => {
    // The bridge may have gone only just now. Later commands wait too, so that they still come after this one.
    if (error instanceof NoRules && engine.rules.where === "starting") {
      await engine.rules.started();
      return fetchAgain(engine, command, change);
    }
    if (error instanceof UnknownScale) throw new Refusal(phrase("Error.unknownScale"));
    if (error instanceof NeedsBridge) throw new Refusal(phrase("Error.needsBridge"));
    throw error instanceof NoRules ? new Refusal(phrase("Error.noRules")) : error;
  });
}

/**
 * @param {Engine} engine
 * @param {Sent<"amend" | "reroll">} command
 * @param {NewOutcome[]} outcomes
 */
function replaceOutcomes(engine, command, outcomes) {
  const amendable = (/** @type {CardRecord} */ record) => record.targets.filter((target) => allows(target, "amend"));
  const obstacle = (/** @type {NewOutcome} */ { record, event }) =>
    amendable(record)
      .map((target) => amendObstacle(engine, { record, target }, event))
      .find(Boolean);
  const warning = actOn(outcomes, obstacle, ({ record, event, flights }) => {
    record.event = event;
    for (const target of record.targets) target.flight = flights.get(target.token) ?? target.flight;
    for (const target of amendable(record)) applyTarget(engine, record, target, "amend");
  });
  return replyOn(command, warning);
}

/**
 * @param {Engine} engine
 * @param {Row} row
 * @param {RecordedEvent} event The new one.
 */
function amendObstacle(engine, { record, target }, event) {
  if (target.followed) return phrase("Error.overtaken");
  const goesOn = [record, { ...record, event }].some((version) => continues(version, target.token));
  const isBound = target.ended
    ? KINDS[record.kind].descends
    : goesOn && standingOf(engine, record, target)?.isFree === false;
  if (isBound) return phrase("Error.cannotResume");
  return target.state === "applied" ? sheetProblem(record.scene, target) : undefined;
}
