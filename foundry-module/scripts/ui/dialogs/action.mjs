/** The Fall, Drop something, Ram, Parachute and Burn dialogs. */

import { defaultRules } from "../../foundry/rules-in-use.mjs";
import { namedValues, saveNamedValues } from "../../foundry/settings.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { row } from "../controls/basic.mjs";
import { fieldRows } from "../controls/fields.mjs";
import { el, folded } from "../dom.mjs";
import { openForm } from "../form.mjs";
import { intentsOf } from "../intents.mjs";
import { inputsOf, isAskedFor, relevantFields, ruleSet, ruleSetPicker, throwIfRefused } from "../rule-sets.mjs";
import { sectionFor } from "./action-fields.mjs";
import { addCasterRow } from "./caster-row.mjs";
import { oddsView } from "./odds-view.mjs";
import { saveTraits, traitRows } from "./trait-rows.mjs";

/** @import { FieldInfo } from "../../core/protocol" */
/** @import { AskedKind, EventKindName, Intent } from "../../core/ledger/types" */
/** @import { Services } from "../../services" */
/** @import { Order } from "../intents.mjs" */
/** @import { Given } from "./action-fields.mjs" */

/**
 * @param {Services} services
 * @param {AskedKind} kind
 * @param {Scene} scene
 * @param {Given} given
 * @returns {Promise<Intent[] | undefined>} Undefined if the GM dismisses it.
 */
export function askForAction(services, kind, scene, given) {
  // The last inputs are reused for any jump on the same scene, and for other kinds only with the same tokens.
  const about = [scene, ...(kind === "jump" ? [] : [...given.tokens, ...given.others])].map(idOf).join(" ");
  /** @type {Partial<Order> & { about?: string }} */
  const last = namedValues("lastAnswers")[kind] ?? {};
  const picker = ruleSetPicker(services, kind, given.rules ?? defaultRules(services.rules.catalogue, kind));
  const commonSlot = el("div", { class: "hl-rows" });
  const rareSlot = el("div", { class: "hl-rows" });
  const inputWith = (/** @type {string} */ role) => {
    const field = inputsOf(services, picker.read(), kind).find((each) => each.role === role);
    return field && { input: [...commonSlot.querySelectorAll("input")].find(({ name }) => name === field.name) };
  };
  const section = sectionFor(kind, { services, scene, given, last, inputWith });

  const showRules = () => {
    const rules = ruleSet(services, picker.read());
    const bodies = given.tokens.map((token) => services.bodyOf(token, rules));
    const asked = inputsOf(services, picker.read(), kind, bodies).filter((field) => isAskedFor(field, "start"));
    const casters = asked.some(({ cast }) => cast) ? scene.tokens.map((token) => services.bodyOf(token, rules)) : [];
    const facts = { hasOther: section.mayHaveOther ?? true, hasSaveDc: given.saveDc !== undefined, isAtEdge: false };
    const fields = relevantFields(asked, { bodies, casters, ...facts });
    const isAgain = last.about === about && last.rules === picker.read();
    const inputs = fieldRows(fields, { values: { ...(isAgain ? last.inputs : {}), ...given.inputs } });
    const traits = rules && kind === "jump" ? traitRows(services, rules, given.tokens) : undefined;
    commonSlot.replaceChildren(...(traits?.common ?? []), ...inputs.common);
    rareSlot.replaceChildren(...(traits?.rare ?? []), ...inputs.rare);
    section.rulesChanged?.(commonSlot);
    const readCaster = addCasterRow(
      services,
      { rules, fields, rows: [...inputs.common, ...inputs.rare] },
      given.tokens,
      given.caster,
    );
    return { rules, fields, inputs, traits, readCaster };
  };
  let shown = showRules();
  picker.element.addEventListener("input", () => (shown = showRules()));

  /**
   * Reads the form. Keeps a macro's inputs that have no field, unless the rule set was changed.
   * @returns {Order}
   */
  const readOrder = () => {
    const hasField = (/** @type {string} */ name) => shown.fields.some((field) => field.name === name);
    const isAsGiven = picker.read() === (given.rules ?? defaultRules(services.rules.catalogue, kind));
    const unseen = Object.entries((isAsGiven && given.inputs) || {}).filter(([name]) => !hasField(name));
    return {
      ...section.read(),
      rules: picker.read(),
      caster: shown.readCaster(),
      inputs: { ...Object.fromEntries(unseen), ...shown.inputs.read() },
    };
  };
  /** @type {(type: "event" | "odds", intent: Intent) => Promise<unknown>} */
  const rehearse = (type, intent) =>
    services.rehearse(type, scene, kind, { ...intent, assumed: shown.traits?.edits() });
  const odds = oddsView(services, kind, scene, () => intentsOf(kind, readOrder()), rehearse);
  const stop = services.rules.changes.add(() => {
    if (!shown.rules && ruleSet(services, picker.read())) shown = showRules();
    odds.refresh();
  });
  odds.refresh();

  const submit = async () => {
    const order = readOrder();
    const intents = intentsOf(kind, order);
    await throwIfRefused(rehearse("event", intents[0]));
    if (shown.rules && shown.traits) await saveTraits(services, order.tokens, [[shown.rules, shown.traits.edits()]]);
    await remember(kind, about, order, shown.fields);
    return intents;
  };
  // A world has one set of rules for falls. The other kinds may borrow from another game.
  const picksRules = (kind !== "fall" && kind !== "drop") || !!given.rules;
  const more = folded(t("Form.more"), picksRules && row(t("Form.rules"), picker).element, ...section.rare, rareSlot);
  return openForm({
    title: t(`Action.${kind}`),
    about: [...given.tokens, ...given.others].map(idOf).join(" "),
    content: [...section.common, commonSlot, more],
    preview: odds.element,
    actions: [[t(`Action.${kind}`), submit]],
    changed: odds.refresh,
  }).answer.finally(() => {
    stop();
    odds.stop();
  });
}

/**
 * Saves the answers for next time, except the surface, reactions and checks, which apply only to this event.
 * @param {EventKindName} kind
 * @param {string} about
 * @param {Order} order
 * @param {FieldInfo[]} fields
 */
function remember(kind, about, { distance, speed, rules, inputs }, fields) {
  const lasts = (/** @type {FieldInfo} */ { rare, type, options }) =>
    !rare && type !== "boolean" && type !== "check" && !options?.some(({ value }) => value === "roll");
  const kept = fields.filter((field) => lasts(field) && field.name in inputs).map(({ name }) => [name, inputs[name]]);
  return saveNamedValues("lastAnswers", kind, { about, distance, speed, rules, inputs: Object.fromEntries(kept) });
}
