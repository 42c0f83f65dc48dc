/** Takes a waiting record to its final outcome, or to what it must wait for. */

import { samePlace } from "../core/ground/ground.mjs";
import { randomSeed } from "../core/ids.mjs";
import { KINDS } from "../core/kinds.mjs";
import { resolve, resume, waitFor } from "../core/record/lifecycle.mjs";
import { ongoingAfter } from "../core/record/plans.mjs";
import { changesTrack, isDrop } from "../core/record/reading.mjs";
import { fieldWithRole, inputFields } from "../core/record/wire.mjs";
import { Refusal, wordsOf } from "../core/refusal.mjs";
import { now } from "../foundry/combat.mjs";
import { setting } from "../foundry/settings.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { notify, t } from "../foundry/words.mjs";
import { NeedsBridge, NoRules } from "../rules-client/replies.mjs";
import { questionsFor } from "./ask.mjs";
import { applyTarget, targetsFor } from "./decisions.mjs";
import { UnknownScale, wayDown } from "./describe.mjs";
import { withHazards } from "./drop-zone.mjs";
import { cancelRecord, endOngoing } from "./endings.mjs";
import { passesHooks } from "./hooks.mjs";
import { fetchOutcome, refuseIfUnknown } from "./outcomes.mjs";
import { fallersWith } from "./records.mjs";

/** @import { FieldInfo } from "../core/protocol" */
/** @import { CardRecord, Flight, Question, RecordedEvent, Target } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

const STALE_MS = 2 * 60 * 1000;
const MAX_SKIPPED = 2000;
const SKIPS_AT_ONCE = 4;

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 */
export async function resolveRecord(engine, record) {
  const { revision, kind } = record;
  const stick = String(record.event.stick);
  // The seed and the outcome stay on this copy until they are final, so that no dice are saved before a choice.
  const event = structuredClone(record.event);
  const isCurrent = () =>
    record.revision === revision && record.event.subject === event.subject && String(record.event.stick) === stick;
  try {
    if (!event.before && !isDrop(record)) refuseIfUnknown(engine.rules, event.rules);
    const rules = engine.rules.catalogueFor(event.rules).rules.find(({ name }) => name === event.rules);
    const fields = inputFields(rules, kind);
    if (event.roles?.stop && !fieldWithRole(fields, "stop"))
      return endOngoing(
        engine,
        engine.store.timeline(record.scene, event.subject),
        KINDS[kind].track ?? "burn",
        "putOut",
      );
    const trial = { ...record, event };
    let flights = await playUntilItMatters(engine, trial, fields);
    const questions = questionsFor(trial, rules);
    if (!questions.length && KINDS[kind].drifts) flights = await engine.saveAfter(withHazards(engine, trial, flights));
    engine.guard();
    if (!isCurrent()) return;
    if (questions.length) askFirst(engine, record, event, questions);
    else if (!passesHooks(trial)) cancelRecord(engine, record, "byHook");
    else conclude(engine, record, event, flights, fields);
  } catch (error) {
    engine.guard();
    if (!isCurrent()) return;
    if (error instanceof NoRules) waitForRules(engine, record, error);
    else if (error instanceof UnknownScale) waitFor(record, "unit");
    else waitFor(record, "error", wordsOf(error));
    if (record.wait === "error" && !(error instanceof Refusal)) console.warn("Hard Landing |", error);
    engine.store.save(record);
  }
}

/**
 * Resolves an event. Skip goes on through rounds in which nothing happens but descent, and those need no record.
 * @param {Engine} engine
 * @param {CardRecord} trial
 * @param {FieldInfo[]} fields
 */
async function playUntilItMatters(engine, trial, fields) {
  const { event, scene } = trial;
  const skips = event.pace === "finish" || (event.pace === "skip" && !event.asked);
  for (let skipped = 0; ; skipped++) {
    Object.assign(event, { seed: randomSeed(), outcome: undefined });
    const ask = () => fetchOutcome(engine.rules, trial, event.mapped ? [] : fallersWith(engine, trial.group));
    // Only a few skipped rounds are with the rules at once, so that another token's fall does not queue behind them.
    const flights = await (skips
      ? engine.locks.hold(`skip ${trial.order % SKIPS_AT_ONCE}`, ask)
      : engine.saveAfter(ask()));
    engine.guard();
    const token = tokenOf(scene, event.subject);
    const next =
      skips &&
      skipped < MAX_SKIPPED &&
      isQuiet(event, fields) &&
      ongoingAfter(trial, event.subject, flights.get(event.subject));
    if (!token || !next || !next.flight) return flights;
    Object.assign(event, { afterSkip: next, inputs: {}, ...wayDown(token, next, fallersWith(engine, trial.group)) });
  }
}

/**
 * A round with a typed action or check is not quiet, though it may roll nothing.
 * @param {RecordedEvent} event
 * @param {FieldInfo[]} fields
 */
function isQuiet({ outcome, inputs }, fields) {
  const onlyTravels = outcome?.effects.every(({ type }) => type === "ongoing" || type === "move");
  return onlyTravels && !outcome?.rolls.length && !fields.some(({ name, when }) => when === "round" && name in inputs);
}

/** @param {CardRecord} record */
const isStale = (record) => now() - record.at > STALE_MS;

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {RecordedEvent} event
 * @param {Question[]} questions
 */
function askFirst(engine, record, event, questions) {
  Object.assign(record, { event: { ...event, seed: undefined, outcome: undefined }, questioned: true, questions });
  if (!isStale(record)) record.at = now();
  waitFor(record, "choice");
  engine.store.save(record);
  engine.questions.ask(record, questions);
}

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {RecordedEvent} event
 * @param {Map<string, Flight | undefined>} flights
 * @param {FieldInfo[]} fields
 */
function conclude(engine, record, event, flights, fields) {
  engine.store.save(record);
  const stops = event.inputs[fieldWithRole(fields, "stop")?.name ?? ""] === true;
  const holdsAll = !stops && (setting("confirm") || isStale(record) || isBackOnTop(engine, record));
  const mustWait = (/** @type {Target} */ target) => {
    const hasEffects =
      event.outcome?.effects.some((effect) => effect.target === target.token) || changesTrack(record, target);
    const isOthers = event.hold?.includes(target.token) || (event.byPlayer && target.token === event.other);
    return hasEffects && (holdsAll || isOthers);
  };

  resolve(record, event, targetsFor(engine, { ...record, event }, flights));
  engine.store.deletedCards.delete(record.card);
  for (const target of record.targets) if (!mustWait(target)) applyTarget(engine, record, target);
}

/**
 * Whether a token that walked off a ledge was put back on it while its fall waited.
 * @param {Engine} engine
 * @param {CardRecord} record
 */
function isBackOnTop({ store }, record) {
  const [token, { position, place: track }] = [
    tokenOf(record.scene, record.event.subject),
    store.timeline(record.scene, record.event.subject),
  ];
  if (!token || !isDrop(record) || !track.queue.some(({ type }) => type === "move")) return false;
  const { place, airborne } = footingOf(token);
  return !airborne && place.elevation === record.event.start?.elevation && !samePlace(place, position?.seen);
}

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {NoRules} error
 */
function waitForRules(engine, record, error) {
  const wait = error instanceof NeedsBridge ? "houseRule" : engine.rules.where === "nowhere" ? "bridge" : "starting";
  waitFor(record, wait);
  // The rules may have moved while this event was with them, too soon to find it waiting.
  if (wait === "starting" && engine.rules.isRunning) return resume(record);
  if (wait === "starting" || engine.warned) return;
  notify("warn", t(`Notice.${wait}`, { rules: record.event.rules }));
  engine.warned = true;
}
