/** Players' answers. An answer is only ever a pick among the options that were offered, or a check's total. */

import { wording } from "../../text.mjs";
import { canCast } from "../reactions.mjs";
import { inputFields, rulesNamed } from "../wire.mjs";
import { totalsOf } from "../../vetting.mjs";
import { eventsOfGroup } from "../adding.mjs";
import { isEvent } from "../entries.mjs";
import { resume } from "../lifecycle.mjs";
import { namedEntries } from "./checks.mjs";

/** @import { EventEntry } from "../../kinds/types" */
/** @import { Handler } from "../inputs" */
/** @import { Ledger } from "../ledger.mjs" */
/** @import { Question } from "../types" */

/** @type {(ledger: Ledger, test: (question: Question) => unknown) => { entry: EventEntry, question: Question }[]} */
const openQuestions = (ledger, test) =>
  ledger
    .findEntries((entry) => isEvent(entry) && entry.questions?.some(test))
    .filter(isEvent)
    .flatMap((entry) => (entry.questions ?? []).filter(test).map((question) => ({ entry, question })));

/** @type {Handler<"playerAnswered">} */
export function playerAnswered(ledger, { user, question: id, picks, ticked }) {
  for (const { entry, question } of openQuestions(ledger, (each) => each.id === id && each.user === user)) {
    if (!hasRoomForSkippedFaller(ledger, entry, question, picks, ticked)) takeAnswer(ledger, entry, question, picks);
    else entry.questions = entry.questions?.map((each) => (each === question ? { ...each, id: `${id} again` } : each));
  }
}

/**
 * Whether a caster left a faller out for lack of room, and now has room because a second caster saved someone else.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {Question} question
 * @param {unknown} picks
 * @param {unknown} ticked How many fallers the caster ticked. Those answers were sent first.
 */
function hasRoomForSkippedFaller(ledger, entry, { id, spell }, picks, ticked) {
  if (!spell || ticked !== spell.most || id.endsWith(" again") || !Array.isArray(picks) || picks[0]) return false;
  return coveredBy(ledger, entry, spell.casting) < spell.most;
}

/** @type {(ledger: Ledger, entry: EventEntry, casting: string) => number} */
const coveredBy = (ledger, { group }, casting) =>
  eventsOfGroup(ledger, group).filter(({ castings }) => castings?.includes(casting)).length;

/** @type {Handler<"answer">} A GM answers for a player. */
export function answer(ledger, command) {
  for (const entry of namedEntries(ledger, command).entries.filter(isEvent)) {
    const question = entry.questions?.find(({ id }) => id === command.question);
    if (!question) continue;
    entry.dueSince = command.at;
    takeAnswer(ledger, entry, question, command.picks);
  }
}

/**
 * Pauses the countdowns while a GM answers, and restarts them if the GM closes the dialog.
 * @type {Handler<"answering">}
 */
export function answering(ledger, { questions, gm }) {
  for (const { entry, question } of openQuestions(ledger, ({ id }) => questions.includes(id)))
    pause(ledger, entry, question, gm);
}

/** @type {(ledger: Ledger, entry: EventEntry, question: Question, gm: string | undefined) => void} */
function pause({ world }, entry, question, gm) {
  if (question.pausedBy === gm) return;
  entry.dueSince = world.now();
  entry.questions = entry.questions?.map((each) => (each === question ? { ...each, pausedBy: gm } : each));
}

/**
 * Records that a question's time has run out. Saving this before giving up lets an answer in transit arrive.
 * @type {Handler<"timeRanOut">}
 */
export function timeRanOut(ledger, { question: id }) {
  for (const { entry } of openQuestions(ledger, (each) => each.id === id)) entry.overdueAt = ledger.world.now();
}

/**
 * Restarts the countdowns that a departing GM paused. A player keeps their question, since they may be reloading.
 * @type {Handler<"userLeft">}
 */
export function userLeft(ledger, { user }) {
  for (const { entry, question } of openQuestions(ledger, ({ pausedBy }) => pausedBy === user))
    pause(ledger, entry, question, undefined);
}

/** @type {Handler<"userReturned">} */
export function userReturned(ledger, { user }) {
  for (const { entry, question } of openQuestions(ledger, (each) => each.user === user))
    ledger.tasks.push({ type: "ask", scene: entry.scene, card: entry.card, question });
}

/**
 * Puts an answer among an entry's inputs. The entry goes back to the rules once all its questions are answered.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {Question} question
 * @param {unknown} picks One for each of its choices.
 */
function takeAnswer(ledger, entry, question, picks) {
  const { choices, spell } = question;
  if (!entry.questions?.includes(question)) return;
  const given = Object.fromEntries(answersTo(choices, Array.isArray(picks) ? picks : []));
  const [{ input }] = choices;
  const isCast = spell && given[input] && isCastingOpen(ledger, entry, spell, input);
  if (isCast) entry.castings = [...(entry.castings ?? []), spell.casting];
  // Close the other casters' questions about this spell, because the faller is already saved.
  const isMoot = (/** @type {Question} */ other) => isCast && other.spell && other.choices[0].input === input;
  entry.questions = entry.questions.filter((other) => other !== question && !isMoot(other));
  const inputs = spell && !isCast ? entry.event.inputs : { ...entry.event.inputs, ...given };
  const stage = choices.some(({ isFirst }) => isFirst) ? "askedFirst" : "asked";
  const caster = isCast ? spell.caster : entry.event.caster;
  Object.assign(entry, { event: { ...entry.event, inputs, caster, [stage]: !entry.questions.length || undefined } });
  if (!entry.questions.length) resume(entry);
}

/**
 * Whether a casting can cover one more faller. The caster may have spent the slot on another fall since being asked.
 * @type {(ledger: Ledger, entry: EventEntry, spell: NonNullable<Question["spell"]>, input: string) => boolean}
 */
function isCastingOpen(ledger, entry, { casting, caster, most }, input) {
  const covered = coveredBy(ledger, entry, casting);
  const token = caster ? ledger.world.token(entry.scene, caster) : undefined;
  const rules = rulesNamed(ledger.world.catalogue(), entry.event.rules);
  const field = inputFields(rules, ledger.kindOf(entry).eventKind).find(({ name }) => name === input);
  if (covered || !token || !rules || !field) return covered < most;
  if (canCast(ledger, token, entry, rules, field)) return true;
  ledger.tasks.push({ type: "notify", level: "warn", words: wording("Notice.cannotCast", { name: token.name }) });
  return false;
}

/**
 * Converts picks to inputs. A body has one reaction, so only the first picked reaction is kept.
 * @param {Question["choices"]} choices
 * @param {unknown[]} picks
 * @returns {[string, unknown][]}
 */
function answersTo(choices, picks) {
  const answers = choices.flatMap((choice, index) => {
    const answer = answerTo(choice, picks[index]);
    return answer ? [{ answer, reacts: choice.isReaction && picks[index] !== 0 }] : [];
  });
  const reaction = answers.find(({ reacts }) => reacts);
  return answers.filter((each) => !each.reacts || each === reaction).map(({ answer }) => answer);
}

/**
 * @param {Question["choices"][number]} choice
 * @param {unknown} pick An option's index, or `{ total }`.
 * @returns {[string, unknown] | undefined}
 */
function answerTo(choice, pick) {
  const { input, options, takesTotal, ownRoll } = choice;
  if (typeof pick === "number")
    return Number.isInteger(pick) && options[pick] ? [input, options[pick].value] : undefined;
  const total = typeof pick === "object" && pick && "total" in pick ? pick.total : undefined;
  const { low, high } = totalsOf(choice);
  const isTotal = typeof total === "number" && Number.isInteger(total) && total >= low && total <= high;
  return takesTotal && isTotal ? [ownRoll?.input ?? input, total] : undefined;
}
