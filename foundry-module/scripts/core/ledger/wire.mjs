/** Converts an entry's event to the protocol's form. */

import { Refusal } from "../refusal.mjs";

/** @import { EventEntry, EventKind } from "../kinds/types" */
/** @import { Body, Event, FieldInfo, RulesInfo } from "../protocol" */
/** @import { Values } from "../sheet/types" */
/** @import { EventFacts, EventKindName, Measure, Role } from "./types" */

/** @type {(rules: RulesInfo | undefined, kind: EventKindName) => FieldInfo[]} */
export const inputFields = (rules, kind) => rules?.kinds.find((known) => known.kind === kind)?.inputs ?? [];

/** @type {(fields: FieldInfo[], role: Role) => FieldInfo | undefined} */
export const fieldWithRole = (fields, role) => fields.find((field) => field.role === role);

/**
 * Merges edits into values. An edit of null removes the value.
 * @type {(values: Values | undefined, edits: Values | undefined) => Values}
 */
export const withValues = (values, edits) =>
  Object.fromEntries(Object.entries({ ...values, ...edits }).filter(([, value]) => value !== null));

/**
 * Moves an event's `roles` into its `inputs`, under the names of the rule set's fields that have those roles.
 * @param {EventFacts} event
 * @param {FieldInfo[]} fields
 */
export function fillRoles(event, fields) {
  const given = fields.flatMap(({ name, role, role_value: meant }) => {
    const value = role ? event.roles?.[role] : undefined;
    return value === undefined ? [] : [[name, value === true ? (meant ?? true) : value]];
  });
  // Other roles can be dropped if the rule set lacks them, but a throw without `thrown` would be a different event.
  if (event.roles?.thrown && !fieldWithRole(fields, "thrown")) throw new Refusal({ key: "Error.cannotThrow" });
  event.inputs = { ...Object.fromEntries(given), ...event.inputs };
  event.roles = undefined;
}

/**
 * @param {EventKind<EventEntry>} kind
 * @param {Pick<EventEntry, "id" | "event">} entry Its sheets and its scene must have been read.
 * @returns {Event}
 */
export function wireEvent(kind, { id, event }) {
  const { scale } = event;
  const inScene = (/** @type {number} */ value) => ({ value: value * (scale?.perUnit ?? 1), unit: scale?.unit ?? "" });
  const length = (/** @type {Measure | undefined} */ measure) =>
    measure && (measure.unit === undefined ? inScene(measure.value) : { value: measure.value, unit: measure.unit });
  const body = (/** @type {string} */ id) => /** @type {Body} */ (event.bodies?.[id]);
  return {
    type: "event",
    id: event.diceId ?? id,
    seed: event.seed,
    first_seed: event.firstSeed,
    kind: kind.eventKind,
    rules: event.rules,
    subject: body(event.subject),
    other: event.other ? body(event.other) : undefined,
    stick: event.stick?.length ? event.stick.map(body) : undefined,
    distance: length(event.distance),
    depth: length(event.depth),
    speed: event.speed && { value: event.speed.value, unit: event.speed.unit ?? "km/h" },
    surface: event.surface,
    extra: event.extra,
    skips: event.skips,
    is_lava: event.isLava,
    save_dc: event.saveDc,
    round_seconds: event.pace === "finish" ? undefined : event.timing?.seconds,
    scene_unit: scale?.unit,
    inputs: event.inputs,
    options: event.options,
    state: (event.afterSkip ?? event.previous)?.state,
    ...kind.wireFields?.(event, inScene),
  };
}

/** @type {(rules: RulesInfo, options: Values | undefined, name: string) => unknown} */
export const optionValue = (rules, options, name) =>
  options?.[name] ?? rules.options.find((field) => field.name === name)?.default;

/**
 * Whether a row of a rule set's table applies under the given options.
 * @type {(rules: RulesInfo, options: Values | undefined, row: { when?: Values }) => boolean}
 */
export const appliesUnder = (rules, options, { when = {} }) =>
  Object.entries(when).every(([name, value]) => optionValue(rules, options, name) === value);

/** @type {(catalogue: { rules: RulesInfo[] } | null | undefined, name: string | undefined) => RulesInfo | undefined} */
export const rulesNamed = (catalogue, name) => catalogue?.rules.find((rules) => rules.name === name);
