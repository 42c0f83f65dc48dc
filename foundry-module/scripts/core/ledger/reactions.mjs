/** Tracks which reactions and spells are available and used. The runner charges casters for the applied castings. */

import { derivedId } from "../ids.mjs";
import { FROM_RULES } from "../text.mjs";
import { eventsOfGroup } from "./adding.mjs";
import { isEvent, refTo, targetOf } from "./entries.mjs";
import { inputFields, rulesNamed } from "./wire.mjs";

/** @import { EventEntry } from "../kinds/types" */
/** @import { Body, FieldInfo } from "../protocol" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Reaction, Timing } from "./types" */
/** @import { TokenView } from "./world" */

/** How many entries a timeline remembers as using its reaction. One casting makes an entry for each faller. */
const KEPT_REACTIONS = 8;

/** @type {(field: FieldInfo) => import("../text.mjs").Phrase} */
export const labelOfField = ({ key, label }) => ({ key: `${FROM_RULES}${key}.label`, text: label });

/**
 * Returns a casting's id. Tokens that fall in the same group share a casting.
 * @type {(group: string, caster: string, input: string) => string}
 */
export const castingOf = (group, caster, input) => `${group} ${caster} ${input}`;

/** @type {(body: Body | undefined, field: FieldInfo) => boolean} */
export const knowsSpell = (body, { cast }) => !!cast && body?.traits?.[cast.trait] === cast.value;

/**
 * Returns an id for the period from a token's turn to its next, in which it has one reaction. Undefined outside combat.
 * @type {(token: TokenView, event: EventEntry["event"]) => string | undefined}
 */
function windowOf(token, event) {
  // A caster may be in a combat that the faller is not in.
  const timing = event.timing ?? (token.id === event.subject ? undefined : token.timing());
  if (!timing) return undefined;
  const isStillToAct = (token.turnIn(timing.combat) ?? 0) > (timing.turn ?? 0);
  return `${timing.combat} ${timing.round - Number(isStillToAct)}`;
}

/** @param {EventEntry} entry */
const stateOf = (entry) => targetOf(entry, entry.event.subject)?.state;

/**
 * Whether the subject's target is applied or held, so that the entry's reactions count as used.
 * @param {EventEntry} entry
 */
export const isAppliedOrHeld = (entry) => stateOf(entry) === "applied" || stateOf(entry) === "held";

/**
 * Whether a token in combat has used its reaction, or has promised it to another fall.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {EventEntry} entry
 * @param {string} [casting] A casting that the entry may share, which does not count as a used reaction.
 */
export function hasReacted(ledger, token, entry, casting) {
  const window = windowOf(token, entry.event);
  if (!window) return false;
  const shared = casting && derivedId(casting);
  const isSpent = (/** @type {Reaction} */ each) =>
    each.isUsed && each.token === token.id && each.window === window && each.key !== shared;
  const refs = ledger.peekTimeline(entry.scene, token.id).reactions ?? [];
  // A deleted card is left out, because only the tab that led at its deletion still knows it.
  const known = refs.filter(({ card }) => !ledger.card(card)?.isDeleted);
  const earlier = known.flatMap((ref) => ledger.eventEntry(ref) ?? []).filter(({ id }) => id !== entry.id);
  if (earlier.some((other) => isAppliedOrHeld(other) && other.reactions?.some(isSpent))) return true;
  return unpaidCastings(ledger, token, entry).some((other) => windowOf(token, other.event) === window);
}

/**
 * Returns the falls in other groups for which a token has cast a spell but not yet paid.
 * @type {(ledger: Ledger, token: TokenView, entry: EventEntry) => EventEntry[]}
 */
function unpaidCastings(ledger, token, { scene, group }) {
  const isUnpaid = (/** @type {EventEntry} */ other) =>
    other.stage === "waiting" || other.stage === "applying" || stateOf(other) === "held";
  return ledger
    .findEntries((other) => isEvent(other) && other.event.caster === token.id && isUnpaid(other))
    .filter(isEvent)
    .filter((other) => other.scene === scene && other.group !== group);
}

/**
 * Updates an entry's reactions to match its outcome. A spell that is no longer used stays listed, to be refunded.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 */
export function noteReactions(ledger, entry) {
  const rules = rulesNamed(ledger.world.catalogue(), entry.event.rules);
  const fields = inputFields(rules, ledger.kindOf(entry).eventKind);
  const taken = fields.filter(({ name }) => entry.outcome?.reactions?.includes(name));
  const earlier = entry.reactions ?? [];
  const used = taken
    .flatMap((field) => reactionFor(ledger, entry, field) ?? [])
    .map((reaction) => ({ ...(earlier.find(({ key }) => key === reaction.key) ?? reaction), isUsed: true }));
  const dropped = earlier.filter(({ key, spell }) => spell && !used.some((each) => each.key === key));
  const all = [...used, ...dropped.map((reaction) => ({ ...reaction, isUsed: false }))];
  entry.reactions = all.length ? all : undefined;
  for (const { token } of used.filter(({ window }) => window)) {
    const timeline = ledger.timeline(entry.scene, token);
    const others = (timeline.reactions ?? []).filter((ref) => ref.entry !== entry.id);
    timeline.reactions = [...others, refTo(entry)].slice(-KEPT_REACTIONS);
  }
}

/** @type {(ledger: Ledger, entry: EventEntry, field: FieldInfo) => Reaction | undefined} */
function reactionFor({ world }, { id, scene, group, event, reactions }, field) {
  const { subject, caster = knowsSpell(event.bodies?.[subject], field) ? subject : null } = event;
  const token = world.token(scene, (field.cast ? caster : subject) ?? "");
  // A caster whose token has been deleted has still cast the spell.
  if (!token) return reactions?.find((each) => each.input === field.name && each.token === caster);
  const input = field.name;
  const reaction = { input, token: token.id, isUsed: true, window: windowOf(token, event) };
  if (!field.cast) return { ...reaction, key: derivedId(id, input) };
  const { actor = null, playerOwned, publicName, hidden } = token;
  const spell = { label: labelOfField(field), caster: hidden ? "" : publicName, actor, playerOwned };
  return { ...reaction, key: derivedId(castingOf(group, token.id, input)), spell };
}

/**
 * Whether a casting must be paid for: at least one applied entry of the group uses it.
 * @type {(ledger: Ledger, group: string, key: string) => boolean}
 */
export const isCastingDue = (ledger, group, key) =>
  eventsOfGroup(ledger, group).some(
    (entry) => stateOf(entry) === "applied" && entry.reactions?.some((each) => each.key === key && each.isUsed),
  );

/**
 * Whether a token knows a field's spell, can react, and has a casting that is not promised to another fall.
 * @type {(
 *   ledger: Ledger, token: TokenView, entry: EventEntry, rules: import("../protocol").RulesInfo, field: FieldInfo,
 * ) => boolean}
 */
export function canCast(ledger, token, entry, rules, field) {
  const body = token.body(rules);
  const isAble = knowsSpell(body, field) && !body.traits?.helpless && !body.traits?.cannot_react;
  const promised = new Set(unpaidCastings(ledger, token, entry).map(({ group }) => group)).size;
  if (!isAble || (promised && promised >= token.castingsLeft(field.name))) return false;
  return !hasReacted(ledger, token, entry, castingOf(entry.group, token.id, field.name));
}

/**
 * Whether an entry uses a spell with no recorded caster or payment, as cards from 0.2.0 do.
 * @type {(ledger: Ledger, entry: EventEntry) => boolean}
 */
export function isCastByHand(ledger, entry) {
  const { rules, inputs, caster } = entry.event;
  const fields = inputFields(rulesNamed(ledger.world.catalogue(), rules), ledger.kindOf(entry).eventKind);
  return caster === undefined && !entry.reactions && fields.some(({ cast, name }) => cast && inputs[name] === true);
}
