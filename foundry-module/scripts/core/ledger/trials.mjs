/**
 * Resolves a trial with the rules. To avoid I/O, these generators yield each event to send and receive the reply. They
 * change only their trial. `view` returns the current ledger, which may change between replies.
 */

import { isLava } from "../ground/landing-names.mjs";
import { hasReacted } from "./reactions.mjs";
import { OBJECT_ID } from "../ids.mjs";
import { Refusal } from "../refusal.mjs";
import { messageOf, plain, wireName, withNames, wording } from "../text.mjs";
import { vetOutcome } from "../vetting.mjs";
import { bodiesOf } from "./entries.mjs";
import { fillRoles, inputFields, rulesNamed, wireEvent } from "./wire.mjs";

/** @import { Asking, EventEntry } from "../kinds/types" */
/** @import { Event } from "../protocol" */
/** @import { Phrase, Words } from "../text.mjs" */
/** @import { Trial } from "./inputs" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { StoredOutcome } from "./types" */

/** The rules do not recognise the scene's unit, and the GM has not defined it. */
export class UnknownScale extends Error {}

/** @type {(entry: EventEntry) => Trial} */
export const trialOf = (entry) => /** @type {Trial} */ ({ ...entry, event: { ...entry.event }, descents: {} });

/** @type {(ledger: Ledger, entry: Pick<EventEntry, "event">) => import("../protocol").RulesInfo | undefined} */
export const ruleSetOf = ({ world }, { event }) => rulesNamed(world.catalogueFor(event.rules), event.rules);

/**
 * Reads the scene, sheets and options into a trial's event, and returns the event to send. Sheet values and options
 * from an earlier reading are kept.
 * @param {Ledger} ledger
 * @param {Trial} trial
 * @returns {Event}
 */
export function readEvent(ledger, trial) {
  const { world } = ledger;
  const { event } = trial;
  const kind = ledger.kindOf(trial);
  const { units } = world.catalogueFor(event.rules);
  const rules = ruleSetOf(ledger, trial);
  const scene = world.scene(trial.scene);
  if (scene) {
    event.scale = scene.scale(units, rules) ?? event.scale;
    const hasBareLength = [event.distance, event.depth].some((measure) => measure && measure.unit === undefined);
    if (!event.scale && hasBareLength) throw new UnknownScale();
    kind.readScene?.(ledger, trial, units);
  }
  const readBody = (/** @type {string} */ id) => {
    const token = world.token(trial.scene, id);
    const earlier = event.bodies?.[id];
    if (!token && !earlier && id !== OBJECT_ID) throw new Refusal(wording("Error.tokenGone"));
    const fresh = token ? token.body(rules) : { id, name: plain(world.standIns().something) };
    const told = id === event.subject ? event.body : undefined;
    // Keep `helpless` and `cannot_react` as first read, because the fall itself may have knocked the body out since.
    const { helpless, cannot_react: isUnable, ...lasting } = fresh.traits ?? {};
    const hasReactions = !!token && id === event.subject && rules?.traits.some(({ name }) => name === "cannot_react");
    const cannotReact = !earlier && (isUnable || (hasReactions && hasReacted(ledger, token, trial)));
    const state = { ...(!earlier && helpless ? { helpless } : {}), ...(cannotReact ? { cannot_react: true } : {}) };
    const traits = { ...lasting, ...state, ...earlier?.traits, ...told?.traits };
    const body = { ...fresh, ...earlier, ...told, traits, id };
    return { ...body, name: wireName(body.name ?? "") };
  };
  event.bodies = Object.fromEntries(bodiesOf(event).map((id) => [id, readBody(id)]));
  distinguishSecretNames(world.standIns(), event);
  event.isLava = isHurtByLava(ledger, trial) || undefined;
  if (rules && rules.base !== rules.name) event.base = rules.base;
  event.options ??= event.previous ? {} : world.optionsOf(rules);
  fillRoles(event, inputFields(rules, kind.eventKind));
  return wireEvent(kind, trial);
}

/**
 * Whether the event's extra damage comes from lava.
 * @type {(ledger: Ledger, trial: Trial) => boolean}
 */
function isHurtByLava({ world }, { scene, event, descents }) {
  const damage = event.extra ?? ("mapped" in event ? event.mapped?.extra : undefined);
  const token = damage && world.token(scene, event.subject);
  if (!token) return false;
  const landedOn = descents[event.subject]?.floor ?? ("floor" in event ? event.floor : undefined);
  const terrain = token.scene.terrain();
  if (landedOn?.id) return isLava(terrain, landedOn) && damage === landedOn.eachRound;
  // The token may have left the ground that hurt it, so look for that ground by its damage.
  const sources = terrain.solids.filter(({ eachRound }) => eachRound === damage);
  return sources.length > 0 && sources.every((area) => isLava(terrain, area));
}

/**
 * Gives two bodies with secret names different placeholders, so that the GM's card can tell them apart.
 * @type {(standIns: ReturnType<Ledger["world"]["standIns"]>, event: Trial["event"]) => void}
 */
function distinguishSecretNames({ someone, someoneElse }, { bodies = {}, subject, other }) {
  if (other && [subject, other].every((id) => bodies[id].name === plain(someone)))
    bodies[other] = { ...bodies[other], name: plain(someoneElse) };
}

/**
 * Sends a trial's event to the rules, and stores the vetted outcome on the trial.
 * @param {() => Ledger} view
 * @param {Trial} trial
 * @returns {Asking}
 */
export function* askRules(view, trial) {
  const unread = { ...trial.event };
  const sent = readEvent(view(), trial);
  const outcome = vetted(yield sent, sent);
  if (outcome.distance && outcome.distance.unit !== sent.distance?.unit) {
    // For a fall given in seconds, the reply supplies the height. Ask again, since the height decides the landing.
    Object.assign(trial, { event: { ...unread, distance: outcome.distance } });
    return yield* askRules(view, trial);
  }
  // The rules treat a placeholder as an ordinary name, so replace it with its translatable phrase.
  const standIns = Object.values(view().world.standIns());
  trial.outcome = renamed(outcome, new Map(standIns.map((standIn) => [plain(standIn), standIn])));
}

/**
 * Gives a trial its outcome and descents, using its kind's own `resolve` if there is one.
 * @type {(view: () => Ledger, trial: Trial) => Asking}
 */
export const tryOut = (view, trial) => (view().kindOf(trial).resolve ?? askRules)(view, trial);

/** @type {(reply: unknown, sent: Event) => StoredOutcome} */
function vetted(reply, sent) {
  try {
    return vetOutcome(reply, sent);
  } catch (error) {
    throw new Refusal(wording("Error.badReply", { field: messageOf(error) }));
  }
}

/**
 * An outcome with some names in its sentences replaced.
 * @param {StoredOutcome} outcome
 * @param {Map<string, Words>} names
 * @returns {StoredOutcome}
 */
export function renamed({ card, choices, ...rest }, names) {
  const one = (/** @type {Words} */ words) => withNames(words, names);
  const inCard = (/** @type {import("./types").CardWords} */ words) => ({
    ...words,
    title: one(words.title),
    lead: one(words.lead),
    tags: words.tags.map(one),
  });
  const [working, notes] = [card.working, card.notes].map((lines) => lines.map(one));
  return {
    ...rest,
    card: { ...inCard(card), working, notes, public: card.public && inCard(card.public) },
    choices: choices.map((choice) => ({
      ...choice,
      prompt: one(choice.prompt),
      options: choice.options.map(({ value, label }) => ({ value, label: one(label) })),
    })),
  };
}
