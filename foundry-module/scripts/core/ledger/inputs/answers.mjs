/** Players' answers. An answer is only ever a pick among the options that were offered, or a check's total. */

import { TOTALS } from "../../vetting.mjs";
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
    if (!wasPassedOverInVain(ledger, entry, question, picks, ticked)) takeAnswer(ledger, entry, question, picks);
    else entry.questions = entry.questions?.map((each) => (each === question ? { ...each, id: `${id} again` } : each));
  }
}

/**
 * Whether a caster left a faller out in order to save others, whom a second caster has saved meanwhile.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {Question} question
 * @param {unknown} picks
 * @param {unknown} ticked How many fallers the caster ticked. Those answers were sent first.
 */
function wasPassedOverInVain(ledger, entry, { id, spell }, picks, ticked) {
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

/** @type {Handler<"answering">} Stops the countdowns while a GM answers, and starts them again if the GM gives up. */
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

/** @type {Handler<"timeRanOut">} This is saved before the question is given up, which lets an answer on its way arrive. */
export function timeRanOut(ledger, { question: id }) {
  for (const { entry } of openQuestions(ledger, (each) => each.id === id)) entry.overdueAt = ledger.world.now();
}

/** @type {Handler<"userLeft">} */
export function userLeft(ledger, { user }) {
  for (const { entry, question } of openQuestions(ledger, ({ pausedBy }) => pausedBy === user))
    pause(ledger, entry, question, undefined);
  for (const { entry, question } of openQuestions(ledger, (each) => each.user === user && !each.pausedBy))
    takeAnswer(ledger, entry, question, []);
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
  const values = choices.map((choice, index) => [
    choice.input,
    Array.isArray(picks) ? valueOf(choice, picks[index]) : undefined,
  ]);
  const given = Object.fromEntries(values.filter(([, value]) => value !== undefined));
  const [{ input }] = choices;
  const isCast = spell && given[input] && coveredBy(ledger, entry, spell.casting) < spell.most;
  if (isCast) entry.castings = [...(entry.castings ?? []), spell.casting];
  // Other casters need not spend theirs on a faller who is saved.
  const isMoot = (/** @type {Question} */ other) => isCast && other.spell && other.choices[0].input === input;
  entry.questions = entry.questions.filter((other) => other !== question && !isMoot(other));
  const inputs = spell && !isCast ? entry.event.inputs : { ...entry.event.inputs, ...given };
  Object.assign(entry, { event: { ...entry.event, inputs, asked: !entry.questions.length || undefined } });
  if (!entry.questions.length) resume(entry);
}

/**
 * @param {Question["choices"][number]} choice
 * @param {unknown} pick An option's index, or `{ total }`.
 */
function valueOf({ options, takesTotal }, pick) {
  if (typeof pick === "number") return Number.isInteger(pick) ? options[pick]?.value : undefined;
  const total = typeof pick === "object" && pick && "total" in pick ? pick.total : undefined;
  const isTotal = typeof total === "number" && Number.isInteger(total) && total >= TOTALS.low && total <= TOTALS.high;
  return takesTotal && isTotal ? total : undefined;
}
