/** The rule sets, as dialogs need them. */

import { OBJECT_ID } from "../core/ids.mjs";
import { knowsSpell } from "../core/ledger/reactions.mjs";
import { inputFields, rulesNamed } from "../core/ledger/wire.mjs";
import { Refusal } from "../core/refusal.mjs";
import { titleOf } from "../foundry/rule-words.mjs";
import { chosenRules, NOT_USED, RULES_FOR } from "../foundry/rules-in-use.mjs";
import { setting } from "../foundry/settings.mjs";
import { show } from "../foundry/words.mjs";
import { select } from "./controls/basic.mjs";

/** @import { Body, FieldInfo, RulesInfo } from "../core/protocol" */
/** @import { EventKindName } from "../core/ledger/types" */
/** @import { Values } from "../core/sheet/types" */
/** @import { Services } from "../services" */

const REHEARSAL_TIMEOUT_MS = 1500;

/**
 * @param {Services} services
 * @param {string} name
 */
export const ruleSet = (services, name) => rulesNamed(services.rules.catalogue, name);

/**
 * A kind's input fields. If `bodies` are given, fields that depend on traits are adjusted to those bodies.
 * @param {Services} services
 * @param {string} name
 * @param {EventKindName} kind
 * @param {Body[]} [bodies]
 * @returns {(FieldInfo & { isGiven?: boolean })[]}
 */
export function inputsOf(services, name, kind, bodies = []) {
  const rules = ruleSet(services, name);
  const traits = bodies.map((body) => body.traits ?? {});
  return inputFields(rules, kind).map((field) => {
    const givers = Object.entries(field.given_by ?? {});
    const isGiven = traits.length > 0 && traits.every((own) => givers.some(([trait, value]) => own[trait] === value));
    const trait = field.role === "locations" && rules?.traits.find(({ role }) => role === field.role);
    if (!trait || !traits.length) return { ...field, isGiven };
    // Of several bodies, only the locations that all have can be picked.
    const [first, ...rest] = traits.map((own) => {
      const rows = own[trait.name];
      return Array.isArray(rows)
        ? rows.map(({ name }) => String(name))
        : (field.options ?? []).map(({ value }) => value);
    });
    const shared = first.filter((name) => rest.every((names) => names.includes(name)));
    return { ...field, options: shared.map((value) => ({ value, label: String(value) })) };
  });
}

/**
 * Has the rules check options or traits now, rather than at the next fall. Throws their Refusal, if they can be asked.
 * @param {Services} services
 * @param {RulesInfo} rules
 * @param {{ options?: Values, assumed?: Values }} values
 */
export async function tryOut(services, rules, values) {
  const [scene] = game.scenes.contents;
  const measures = { distance: { value: 30, unit: "ft" }, speed: { value: 30 } };
  const intent = { rules: rules.name, subject: OBJECT_ID, inputs: {}, ...values, ...measures };
  if (!scene) return;
  await throwIfRefused(services.rehearse("event", scene, rules.kinds[0].kind, intent));
}

/**
 * Rethrows a rehearsal's Refusal if it comes in time. Ignores unavailable or slow rules, since the real event can wait.
 * @param {Promise<unknown>} rehearsal
 */
export function throwIfRefused(rehearsal) {
  const refusal = rehearsal.catch((error) => {
    if (error instanceof Refusal) throw error;
  });
  return Promise.race([refusal, new Promise((resolve) => setTimeout(resolve, REHEARSAL_TIMEOUT_MS))]);
}

/**
 * Leaves out the inputs that can do nothing in an event, and folds away those that its bodies are unlikely to need.
 * @template {FieldInfo & { isGiven?: boolean }} Field
 * @param {Field[]} fields
 * @param {{ bodies: Body[], casters: Body[], hasOther: boolean, hasSaveDc: boolean, isAtEdge: boolean }} facts
 * @returns {Field[]}
 */
export function relevantFields(fields, { bodies, casters, hasOther, hasSaveDc, isAtEdge }) {
  const isLikely = (/** @type {Field} */ field) => {
    if (field.cast) return field.isGiven || casters.some((body) => knowsSpell(body, field));
    if (field.needs_trait) return bodies.some(({ traits }) => traits?.[field.needs_trait ?? ""]);
    return isAtEdge || !(field.reaction && field.when === "round");
  };
  return fields
    .filter(({ needs_other, role }) => (hasOther || !needs_other) && (hasSaveDc || role !== "edge_save"))
    .map((field) => (isLikely(field) ? field : { ...field, rare: true }));
}

/**
 * Whether a dialog shows an input. The module sets a ram's recoil, and who is thrown, by itself. A climb or a
 * Long Jump begins only on the map. The GM can take a reaction at any stage.
 * @param {import("../core/protocol").FieldInfo} field
 * @param {"start" | "round"} stage
 */
export const isAskedFor = ({ when, role, reaction }, stage) =>
  (when === stage || when === "both" || !!reaction) && !["recoil", "thrown", "climb", "long_jump"].includes(role ?? "");

/**
 * Whether a kind has a toolbar button. A single-game system shows only its own kinds, until the GM picks rules for
 * another.
 * @param {Services} services
 * @param {EventKindName} kind
 */
export const hasButton = ({ rules, system }, kind) =>
  !!chosenRules(rules.catalogue, kind) || (!system.isOneGame && setting(RULES_FOR[kind].setting) !== NOT_USED);

/**
 * @param {Services} services
 * @param {EventKindName} kind
 * @param {string} current Always listed, even if unavailable now, so that it is not changed by accident.
 * @param {{ value: string, label: string }[]} [others] Listed first.
 */
export function ruleSetPicker(services, kind, current, others = []) {
  const able = (services.rules.catalogue?.rules ?? []).filter(({ kinds }) => kinds.some((it) => it.kind === kind));
  const options = [...others, ...able.map((rules) => ({ value: rules.name, label: show(titleOf(rules)) }))];
  const isListed = options.some(({ value }) => value === current);
  return select(isListed ? options : [{ value: current, label: current }, ...options], current);
}
