/** Works out what to ask an entry's players before its dice are rolled. */

import { canCast, castingOf, labelOfField } from "./reactions.mjs";
import { wording } from "../text.mjs";
import { bodiesOf, continues, harms } from "./entries.mjs";
import { renamed } from "./trials.mjs";
import { inputFields } from "./wire.mjs";

/** @import { Place } from "../ground/types" */
/** @import { FieldInfo, RulesInfo } from "../protocol" */
/** @import { Trial } from "./inputs" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Question, StoredOutcome } from "./types" */
/** @import { TokenView } from "./world" */

/**
 * @param {Ledger} ledger
 * @param {Trial} trial With the outcome that it would have if nobody chose anything.
 * @param {RulesInfo | undefined} rules
 * @returns {Question[]}
 */
export function questionsFor(ledger, trial, rules) {
  const { outcome, event } = trial;
  if (!ledger.world.settings().askSeconds || !outcome || event.asked || event.pace === "finish") return [];
  const fields = inputFields(rules, ledger.kindOf(trial).eventKind);
  /** @type {(choices: StoredOutcome["choices"]) => Question[]} */
  const askEachBody = (choices) =>
    [...new Set(choices.map(({ body }) => body))].flatMap(
      (body) => ownQuestion(ledger, trial, { ...outcome, choices }, fields, body) ?? [],
    );
  const open = outcome.choices.filter(({ options, moot }) => options.length && !moot);
  // Which reactions matter is known only once the check that could prevent the fall has been made.
  const first = event.askedFirst ? [] : askEachBody(open.filter(({ isFirst }) => isFirst));
  if (first.length) return first;
  const spells = rules ? fields.flatMap((field) => spellQuestions(ledger, trial, rules, field)) : [];
  // Ask about a faller's own spell only once, in the dialog that lists everyone whom the spell could cover.
  const isCast = (/** @type {string} */ input) => spells.some(({ choices }) => choices[0].input === input);
  return [...spells, ...askEachBody(open.filter(({ input, isFirst }) => !isFirst && !isCast(input)))];
}

/**
 * @param {Ledger} ledger
 * @param {Trial} trial
 * @param {StoredOutcome} outcome
 * @param {FieldInfo[]} fields
 * @param {string} body
 * @returns {Question | undefined}
 */
function ownQuestion({ world }, trial, outcome, fields, body) {
  const { id, scene, event } = trial;
  const token = world.token(scene, body);
  const user = token?.player();
  if (!token || !user) return undefined;
  const hidden = bodiesOf(event).filter((other) => other !== body && world.token(scene, other)?.hidden);
  const names = hidden.flatMap((other) => event.bodies?.[other].name || []);
  const masked = renamed(outcome, new Map(names.map((name) => [name, world.standIns().someone])));
  const isHeading = (/** @type {string} */ input) =>
    fields.some(({ name, role }) => name === input && role === "course");
  const choices = masked.choices
    .filter((choice) => choice.body === body)
    .map((choice) => ({ ...choice, isHeading: isHeading(choice.input) }));
  // Hide the title of a jump, or of a fall that a check may prevent, because it would reveal the trial's dice.
  const isFirst = choices.some((choice) => choice.isFirst);
  const titleTellsDice = trial.kind === "parachute" || isFirst;
  const about = titleTellsDice ? "" : (masked.card.public ?? masked.card).title;
  return {
    id: isFirst ? `${id} ${body} first` : `${id} ${body}`,
    entry: id,
    user,
    title: token.name,
    token: token.id,
    about,
    choices,
    seconds: world.settings().askSeconds,
  };
}

/**
 * One question for each player who could cast a spell, such as Feather Fall, for the trial's subject.
 * @param {Ledger} ledger
 * @param {Trial} trial
 * @param {RulesInfo} rules
 * @param {FieldInfo} field
 * @returns {Question[]}
 */
function spellQuestions(ledger, trial, rules, field) {
  const { world } = ledger;
  const { id, group, scene, event } = trial;
  const { name: input, cast } = field;
  const faller = cast && world.token(scene, event.subject);
  const start = "start" in event ? event.start : undefined;
  if (!cast || !faller || !start || !isWorthASpell(trial, faller, field)) return [];

  const isInRange = (/** @type {TokenView} */ caster) =>
    caster.id === faller.id || distanceBetween(faller, start, caster) * (event.scale?.feet ?? Infinity) <= cast.feet;
  const able = faller.scene
    .tokens()
    .filter((token) => token.player() && isInRange(token) && canCast(ledger, token, trial, rules, field));
  // An actor with two tokens has one reaction.
  const casters = [...Map.groupBy(able, (token) => token.actor ?? token.id).values()].map(([first]) => first);

  const { climbedTo } = trial.outcome ?? {};
  const { value = 0, unit = faller.scene.grid.units } = event.distance ?? {};
  const height = climbedTo && event.scale ? { value: climbedTo, unit: event.scale.unit } : { value, unit };
  const prompt = labelOfField(field);
  const options = [false, true].map((value) => ({ value, label: wording(value ? "Form.yes" : "Form.no") }));
  return casters.map((caster) => ({
    id: `${id} ${caster.id} ${input}`,
    entry: id,
    user: caster.player() ?? "",
    title: caster.name,
    about: "",
    choices: [{ body: event.subject, input, prompt, options, isHeading: false }],
    seconds: world.settings().askSeconds,
    token: faller.id,
    spell: {
      casting: castingOf(group, caster.id, input),
      caster: caster.id,
      most: cast.targets,
      faller: faller.publicName || world.standIns().someone,
      height,
    },
  }));
}

/**
 * Whether to ask casters about a faller. Enemies, hidden tokens and fallers who are already safe are left out.
 * @param {Trial} trial
 * @param {TokenView} faller
 * @param {FieldInfo} field
 */
function isWorthASpell(trial, faller, { name, given_by: givers }) {
  const { event } = trial;
  if (event.previous || name in event.inputs || faller.hidden || !faller.isFriendly()) return false;
  const traits = event.bodies?.[event.subject].traits ?? {};
  const isGiven = Object.entries(givers ?? {}).some(([trait, value]) => traits[trait] === value);
  return (
    !isGiven &&
    !!(event.distance?.value || trial.outcome?.climbedTo) &&
    (harms(trial, event.subject) || continues(trial, event.subject))
  );
}

/**
 * Returns the distance in scene units between the nearest spaces of two tokens. As with diagonals in most games, this
 * is the larger of the horizontal and vertical distances.
 * @param {TokenView} faller
 * @param {Place} place
 * @param {TokenView} caster
 */
function distanceBetween(faller, place, caster) {
  const own = caster.place;
  const across = faller.points(place).flatMap((from) => caster.points(own).map((to) => faller.measure(from, to)));
  return Math.max(Math.min(...across), Math.abs(place.elevation - own.elevation));
}
