/** Works out what to ask an entry's players before its dice are rolled. */

import { FROM_RULES, wording } from "../text.mjs";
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
  const spells = rules ? fields.flatMap((field) => spellQuestions(ledger, trial, rules, field)) : [];
  // A faller's own spell is asked about once, together with everyone else whom it could cover.
  const isCast = (/** @type {string} */ input) => spells.some(({ choices }) => choices[0].input === input);
  const choices = outcome.choices.filter(({ input, options, moot }) => options.length && !moot && !isCast(input));
  const bodies = [...new Set(choices.map(({ body }) => body))];
  return [
    ...spells,
    ...bodies.flatMap((body) => ownQuestion(ledger, trial, { ...outcome, choices }, fields, body) ?? []),
  ];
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
  // A jump's title would tell how the default's dice fell, and so would that of a fall that a save may stop.
  const titleTellsDice = trial.kind === "parachute" || ("saveDc" in event && event.saveDc !== undefined);
  const about = titleTellsDice ? "" : masked.card.title;
  return {
    id: `${id} ${body}`,
    entry: id,
    user,
    title: token.name,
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
function spellQuestions({ world }, trial, rules, field) {
  const { id, group, scene, event } = trial;
  const { name: input, cast } = field;
  const faller = cast && world.token(scene, event.subject);
  const start = "start" in event ? event.start : undefined;
  if (!cast || !faller || !start || !isWorthASpell(trial, faller, field)) return [];

  const isInRange = (/** @type {TokenView} */ caster) =>
    caster.id === faller.id || spacing(faller, start, caster) * (event.scale?.feet ?? Infinity) <= cast.feet;
  const able = faller.scene
    .tokens()
    .filter((token) => token.player() && isInRange(token) && token.body(rules).traits?.[cast.trait] === cast.value);
  // An actor with two tokens has one reaction.
  const casters = [...Map.groupBy(able, (token) => token.actor ?? token.id).values()].map(([first]) => first);

  const height = { value: event.distance?.value ?? 0, unit: event.distance?.unit ?? faller.scene.grid.units };
  const prompt = { key: `${FROM_RULES}${field.key}.label`, text: field.label };
  const options = [false, true].map((value) => ({ value, label: wording(value ? "Form.yes" : "Form.no") }));
  return casters.map((caster) => ({
    id: `${id} ${caster.id} ${input}`,
    entry: id,
    user: caster.player() ?? "",
    title: caster.name,
    about: "",
    choices: [{ body: event.subject, input, prompt, options, isHeading: false }],
    seconds: world.settings().askSeconds,
    spell: {
      casting: `${group} ${caster.id} ${input}`,
      most: cast.targets,
      faller: faller.publicName || world.standIns().someone,
      height,
    },
  }));
}

/**
 * Nobody wants to be asked to save each enemy that they push off a cliff, or someone who is safe already.
 * @param {Trial} trial
 * @param {TokenView} faller
 * @param {FieldInfo} field
 */
function isWorthASpell(trial, faller, { name, given_by: givers }) {
  const { event } = trial;
  if (event.previous || name in event.inputs || faller.hidden || !faller.isFriendly()) return false;
  const traits = event.bodies?.[event.subject].traits ?? {};
  const isGiven = Object.entries(givers ?? {}).some(([trait, value]) => traits[trait] === value);
  return !isGiven && !!event.distance?.value && (harms(trial, event.subject) || continues(trial, event.subject));
}

/**
 * The distance in scene units between the nearest spaces of two tokens. Height counts as a diagonal does in most games:
 * for nothing until it is the longer side.
 * @param {TokenView} faller
 * @param {Place} place
 * @param {TokenView} caster
 */
function spacing(faller, place, caster) {
  const own = caster.place;
  const across = faller.points(place).flatMap((from) => caster.points(own).map((to) => faller.measure(from, to)));
  return Math.max(Math.min(...across), Math.abs(place.elevation - own.elevation));
}
