/** The traits form: what a sheet lacks, saved on the actor. */

import { titleOf } from "../../foundry/rule-words.mjs";
import { chosenRules, PICKED_KINDS } from "../../foundry/rules-in-use.mjs";
import { countersOf, savedSheetOf } from "../../foundry/sheet-flags.mjs";
import { idOf, sceneOf } from "../../foundry/tokens.mjs";
import { notify, show, t, term } from "../../foundry/words.mjs";
import { row, select, typed } from "../controls/basic.mjs";
import { differ, editOf, fieldRows } from "../controls/fields.mjs";
import { readWeight, weightToType, weightUnitOn } from "../controls/weight.mjs";
import { el, folded } from "../dom.mjs";
import { openForm } from "../form.mjs";
import { ruleSet } from "../rule-sets.mjs";
import { namesLine } from "./action-fields.mjs";
import { saveTraits, traitRows } from "./trait-rows.mjs";

/** @import { FieldInfo, RulesInfo } from "../../core/protocol" */
/** @import { Amounts } from "../../core/sheet/types" */
/** @import { Services } from "../../services" */

/** @type {(legend: string, ...rows: import("../dom.mjs").Child[]) => HTMLElement} */
const fieldset = (legend, ...rows) => el("fieldset", {}, el("legend", {}, legend), ...rows);

/**
 * @param {Services} services
 * @param {TokenDocument[]} selected
 */
export function openTraitsDialog(services, selected) {
  const tokens = selected.filter(({ actor }) => actor);
  const actors = tokens.flatMap(({ actor }) => actor ?? []);
  if (!actors.length) return notify("info", t("Error.selectToken"));
  const weight = weightRow(services, tokens);
  const slot = el("div", { class: "hl-rows" });
  /** @type {{ rules: RulesInfo, rows: ReturnType<typeof traitRows> }[]} */
  const sections = [];
  const addSection = (/** @type {RulesInfo | undefined} */ rules) => {
    if (!rules || sections.some((section) => section.rules.name === rules.name)) return;
    const rows = traitRows(services, rules, tokens);
    sections.push({ rules, rows });
    slot.append(fieldset(show(titleOf(rules)), ...rows.common, folded(t("Form.more"), ...rows.rare)));
  };
  rulesFor(services, actors).forEach(addSection);
  const others = (services.rules.catalogue?.rules ?? [])
    .filter(
      ({ name, base, traits }) => name === base && traits.length && !sections.some(({ rules }) => rules.name === name),
    )
    .map((rules) => ({ value: rules, label: show(titleOf(rules)) }));
  const another = select([{ value: undefined, label: t("Form.unset") }, ...others], undefined);
  another.element.addEventListener("input", () => addSection(another.read()));
  const counters = Object.entries(actors.length === 1 ? countersOf(actors[0]) : {})
    .filter(([, { areas }]) => Object.keys(areas).length)
    .map(([id, { label, areas }]) => ({
      id,
      label: term(id, label),
      rows: fieldRows(Object.keys(areas).map(totalField), { values: areas }),
    }));

  const save = () => {
    // Only the totals that were edited are sent, since more may have been dealt while the form was open.
    const totals = counters.flatMap(({ id, rows }) => {
      const edits = Object.entries(rows.edits()).map(([area, total]) => [area, total ?? 0]);
      return edits.length ? [[id, /** @type {Amounts} */ (Object.fromEntries(edits))]] : [];
    });
    const more = { mass_kg: weight.edit(), counters: totals.length ? Object.fromEntries(totals) : undefined };
    return saveTraits(
      services,
      tokens,
      sections.map(({ rules, rows }) => [rules, rows.edits()]),
      more,
    );
  };
  openForm({
    title: t("Action.traits"),
    about: tokens.map(idOf).join(" "),
    content: [
      namesLine(tokens),
      weight.element,
      !services.rules.catalogue && el("p", { class: "hint" }, t("Form.needsRules")),
      slot,
      ...counters.map(({ label, rows }) => fieldset(t("Form.counter", { label }), ...rows.common)),
      others.length > 0 && folded(t("Form.otherRules"), row(t("Form.rules"), another).element),
    ],
    actions: [[t("Action.save"), save]],
  });
}

/**
 * The world's chosen rule sets, and any others that these actors already have traits for.
 * @param {Services} services
 * @param {Actor[]} actors
 */
function rulesFor(services, actors) {
  const names = [
    ...PICKED_KINDS.map((kind) => chosenRules(services.rules.catalogue, kind)),
    ...actors.flatMap((actor) => Object.keys(savedSheetOf(actor).traits)),
  ];
  const bases = new Set(names.map((name) => ruleSet(services, String(name))?.base ?? ""));
  return [...bases].flatMap((base) => ruleSet(services, base) ?? []).filter(({ traits }) => traits.length);
}

/**
 * @param {Services} services
 * @param {TokenDocument[]} tokens
 */
function weightRow(services, tokens) {
  const saved = tokens.map(({ actor }) => actor && savedSheetOf(actor).mass_kg);
  const isMixed = differ(saved) || differ(tokens.map((token) => services.bodyOf(token, undefined).mass_kg));
  const fromSheet = services.bodyOf(tokens[0], undefined, { added: false }).mass_kg ?? 0;
  const unit = weightUnitOn(services, sceneOf(tokens[0]));
  const placeholder = isMixed ? t("Form.mixed") : weightToType(fromSheet, unit);
  const shown = isMixed || saved[0] == null ? "" : weightToType(saved[0], unit);
  const control = row(
    t("Form.weight"),
    typed(shown, (text) => readWeight(text, unit), { name: "weight", placeholder }),
    t("Form.weightIn", { unit }),
  );
  return { element: control.element, edit: editOf(control, isMixed) };
}

/**
 * @param {string} area
 * @returns {FieldInfo}
 */
const totalField = (area) => ({
  name: area,
  label: area ? term(area) : t("Form.total"),
  hint: "",
  type: "integer",
  rare: false,
  when: "both",
  default: 0,
  minimum: 0,
  maximum: 1e6,
});
