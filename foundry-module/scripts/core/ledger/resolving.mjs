/** Takes a waiting entry to its outcome, and then applies that, holds it, or asks the entry's players first. */

import { noteReactions } from "./reactions.mjs";
import { harmTo } from "./harm.mjs";
import { isSame } from "../equality.mjs";
import { OBJECT_ID } from "../ids.mjs";
import { markerKey } from "./cards.mjs";
import { cancelEntry, endOngoing } from "./endings.mjs";
import { bodiesOf, changesAnything, isEvent, refTo, rowsOf } from "./entries.mjs";
import { isReady, reopen, resolve, resume, waitFor } from "./lifecycle.mjs";
import { questionsFor } from "./questions.mjs";
import { ongoingAfter } from "./rounds.mjs";
import { ruleSetOf, trialOf, tryOut } from "./trials.mjs";
import { fieldWithRole, inputFields, rulesNamed } from "./wire.mjs";

/** @import { Asking, EventEntry } from "../kinds/types" */
/** @import { FieldInfo } from "../protocol" */
/** @import { Handler, Resolution, Trial } from "./inputs" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Row } from "./types" */

/** A result that has waited longer than this is held, since the table has moved on. */
const OVERDUE_MS = 2 * 60 * 1000;
const MAX_SKIPPED = 2000;

/** @type {(ledger: Ledger, entry: EventEntry) => boolean} */
export const isOverdue = ({ world }, { at, dueSince = at }) => world.now() - dueSince > OVERDUE_MS;

/**
 * Whether an entry continues through uneventful rounds, as Skip and Finish do.
 * @param {EventEntry} entry
 */
export const skipsRounds = ({ event: { pace, asked } }) => pace === "finish" || (pace === "skip" && !asked);

/**
 * Resolves an entry that is ready for the rules. Skip and Finish pass over rounds that only descend, and those rounds
 * get no entry.
 * @param {() => Ledger} view
 * @param {EventEntry} entry
 * @returns {Asking<Resolution>}
 */
export function* resolution(view, entry) {
  const trial = trialOf(entry);
  const kind = view().kindOf(entry);
  const rules = ruleSetOf(view(), entry);
  const fields = inputFields(rules, kind.eventKind);
  if (entry.event.roles?.stop && !fieldWithRole(fields, "stop")) return { type: "ends" };

  for (let skipped = 0; ; skipped++) {
    trial.event.seed = (!skipped && entry.event.seed) || view().world.drawSeed();
    trial.event.skips = skipped > 0 || undefined;
    yield* tryOut(view, trial);
    delete trial.event.skips;
    const { subject } = trial.event;
    const goesOn = skipsRounds(entry) && skipped < MAX_SKIPPED && isQuiet(trial, fields);
    const next = goesOn ? ongoingAfter(view(), trial, subject, trial.descents[subject]) : undefined;
    const facts = next?.descent && kind.rounds?.afterSkip?.(view(), trial, next);
    if (!facts) break;
    Object.assign(trial.event, { afterSkip: next, inputs: {} }, facts);
  }
  const questions = questionsFor(view(), trial, rules);
  if (questions.length) return { type: "questions", trial, questions };
  const wait = kind.complete && (yield* kind.complete(view, trial, trial.event.inputs));
  return { type: wait ? "yields" : "outcome", trial };
}

/**
 * Whether a round only moves its token. A round with a typed action or check is not quiet, even if it rolls no dice.
 * @param {Trial} trial
 * @param {FieldInfo[]} fields
 */
function isQuiet({ outcome, event: { inputs } }, fields) {
  const onlyTravels = outcome?.effects.every(({ type }) => type === "ongoing" || type === "move");
  return (
    !!onlyTravels && !outcome?.rolls.length && !fields.some(({ name, when }) => when === "round" && name in inputs)
  );
}

/**
 * Returns the ledger's current entry, if it is still ready and has not changed since it was sent to the rules.
 * @param {Ledger} ledger
 * @param {EventEntry} sent
 */
export function stillCurrent(ledger, sent) {
  const entry = ledger.eventEntry(refTo(sent));
  const isUnchanged = entry?.revision === sent.revision && isSame(entry.event, sent.event);
  return isUnchanged && isReady(entry) ? entry : undefined;
}

/** @type {Handler<"resolved">} */
export function resolved(ledger, { entry: sent, resolution }) {
  const known = stillCurrent(ledger, sent);
  if (known) review(ledger, known);
  const entry = stillCurrent(ledger, sent);
  if (!entry) return;
  if (resolution.type === "outcome") conclude(ledger, entry, resolution.trial);
  if (resolution.type === "wait") waitFor(entry, resolution.wait, resolution.problem);
  if (resolution.type === "vetoed") cancelEntry(ledger, entry, "byHook");
  if (resolution.type === "ends")
    endOngoing(ledger, ledger.timeline(entry.scene, entry.event.subject), entry.track ?? "", "putOut");
  if (resolution.type === "yields") {
    Object.assign(entry, { event: { ...resolution.trial.event, asked: true } });
    waitFor(entry, "earlier");
  }
  if (resolution.type === "questions") {
    // The seed is thrown away, so that no dice are saved before the players have chosen.
    const { event } = resolution.trial;
    const isSettled = hasFirstCheck(event) && !resolution.questions.some(({ choices }) => choices[0].isFirst);
    const firstSeed = event.firstSeed ?? (isSettled ? event.seed : undefined);
    Object.assign(entry, { event: { ...event, seed: undefined, firstSeed } });
    if (!isOverdue(ledger, entry)) entry.dueSince = ledger.world.now();
    waitFor(entry, "choice");
    entry.questions = resolution.questions;
  }
}

/**
 * Whether a check decides if there is a fall at all.
 * @param {EventEntry["event"]} event
 */
const hasFirstCheck = (event) =>
  "start" in event && (event.saveDc !== undefined || "climb" in event || ("longJump" in event && !!event.longJump));

/**
 * Gives an entry its outcome, and applies each share of it that need not wait for the GM.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {Trial} trial
 */
function conclude(ledger, entry, trial) {
  const { world } = ledger;
  const { event } = trial;
  const kind = ledger.kindOf(entry);
  const rules = rulesNamed(world.catalogue(), event.rules);
  const stops = event.inputs[fieldWithRole(inputFields(rules, kind.eventKind), "stop")?.name ?? ""] === true;
  const holdsAll = !stops && (world.settings().confirm || isOverdue(ledger, entry) || kind.needsApply?.(ledger, entry));
  const mustWait = (/** @type {Row} */ row) => {
    const { token } = row.target;
    const isSomeoneElses = event.needsApply?.includes(token) || (event.byPlayer && token === event.other);
    return changesAnything(row) && (holdsAll || isSomeoneElses || !!row.target.doubt);
  };

  resolve(entry, { event, outcome: outcomeToKeep(trial) }, targetsFor(ledger, trial));
  noteReactions(ledger, entry);
  for (const target of entry.targets)
    target.doubt = world.token(entry.scene, target.token)?.doubtAbout(harmTo(entry, target.token));
  const card = ledger.card(entry.card);
  if (card) card.isDeleted = undefined;
  for (const row of rowsOf([entry])) if (!mustWait(row)) kind.apply(ledger, row, "apply");
}

/**
 * Returns a trial's outcome for storing. Drops the answered choices, and the brief title that only later rounds show.
 * @param {Trial} trial
 */
export function outcomeToKeep({ outcome, event }) {
  return outcome && { ...outcome, choices: [], card: { ...outcome.card, brief: event.previous && outcome.card.brief } };
}

/**
 * @param {Ledger} ledger
 * @param {Trial} trial
 */
function targetsFor(ledger, trial) {
  const ids = ledger.kindOf(trial).rowsFor?.(ledger, trial) ?? bodiesOf(trial.event);
  const tokens = ids.flatMap((id) => (id === OBJECT_ID ? [] : (ledger.world.token(trial.scene, id) ?? [])));
  return tokens.map(({ id, actor = null, publicName, hidden, playerOwned, troop }) => ({
    token: id,
    actor,
    key: markerKey(trial, id),
    name: publicName,
    hidden: hidden || undefined,
    playerOwned: playerOwned || undefined,
    troop,
    descent: trial.descents[id],
  }));
}

/**
 * Whether no target of an entry has been applied or dismissed, so that the entry can still be resolved again.
 * @param {EventEntry} entry
 */
export const isUndecided = ({ stage, targets }) =>
  stage === "waiting" || (stage === "held" && targets.every(({ state }) => state === "held"));

/**
 * Sends an undecided entry to the rules again with some of its facts changed.
 * @template {EventEntry} E
 * @param {E} entry
 * @param {Partial<E["event"]>} facts
 */
export function revise(entry, facts) {
  if (entry.stage === "held") reopen(entry);
  else if (entry.wait === "choice") resume(entry);
  entry.event = { ...entry.event, ...facts };
}

/**
 * Checks a waiting or held entry against the scene's current unit, and then runs its kind's own review.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 */
export function review(ledger, entry) {
  if (entry.stage !== "waiting" && entry.stage !== "held") return;
  const catalogue = ledger.world.catalogue();
  const rules = rulesNamed(catalogue, entry.event.rules);
  const scale = rules && catalogue && ledger.world.scene(entry.scene)?.scale(catalogue.units, rules);
  const hasNewUnit = scale && entry.event.scale && !isSame(scale, entry.event.scale);
  if (hasNewUnit && !entry.event.previous && isUndecided(entry)) revise(entry, { scale });
  ledger.kindOf(entry).review?.(ledger, entry);
}

/** @type {Handler<"worldChanged">} The ground, a scene's unit or a sheet has changed. */
export function worldChanged(ledger, { scene }) {
  const isOpen = (/** @type {import("../kinds/types").Entry} */ entry) =>
    (entry.stage === "waiting" || entry.stage === "held") && (scene ?? entry.scene) === entry.scene;
  for (const entry of ledger.findEntries(isOpen).filter(isEvent)) review(ledger, entry);
}
