/** The Rules panel: the world's rule sets, their options, and the sheet's hit point path. */

import { AUTOMATIC_PATH } from "../../core/ids.mjs";
import { withValues } from "../../core/ledger/wire.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { aboutOf, titleOf } from "../../foundry/rule-words.mjs";
import { chosenRules, NOT_USED, PICKED_KINDS, pickedRules, RULES_FOR } from "../../foundry/rules-in-use.mjs";
import { namedValues, onSetting, saveNamedValues, saveSetting, setting } from "../../foundry/settings.mjs";
import { report, show, t } from "../../foundry/words.mjs";
import { el, folded } from "../dom.mjs";
import { checkbox, row, RowProblem, select } from "../controls/basic.mjs";
import { differ, fieldRows } from "../controls/fields.mjs";
import { inputFor, openForm } from "../form.mjs";
import { ruleSet, ruleSetPicker, tryOut } from "../rule-sets.mjs";

/** @import { RulesInfo } from "../../core/protocol" */
/** @import { EventKindName } from "../../core/ledger/types" */
/** @import { Values } from "../../core/sheet/types" */
/** @import { Services } from "../../services" */
/** @import { Control } from "../controls/basic.mjs" */
/** @typedef {{ rules: RulesInfo, element: HTMLDetailsElement, read: () => Values, isEdited: () => boolean }} Section */

const DIRECTIONS = /** @type {const} */ (["down", "negative", "up"]);

/**
 * @param {Services} services
 * @param {string} [introduction]
 */
export function openRulesPanel(services, introduction) {
  const pickers = PICKED_KINDS.map((kind) => pickerRow(services, kind));
  const hitPoints =
    setting("hpPath") === AUTOMATIC_PATH ? [] : hitPointRows(services, !!introduction && !services.system.known);
  const rams = ramsRow(services);
  const sections = (services.rules.catalogue?.rules ?? []).flatMap((rules) => optionsSection(services, rules) ?? []);
  const save = async () => {
    const edited = sections.filter(({ isEdited }) => isEdited());
    for (const { rules, read, element } of edited) await tryOptions(services, rules, read(), element);
    for (const { rules, read } of edited) await saveNamedValues("options", rules.name, read());
    await Promise.all([...pickers, ...rams, ...hitPoints].map((each) => each.save()));
  };
  return openForm({
    title: t("Menu.rules.label"),
    about: "",
    position: { width: 600 },
    content: [
      introduction && el("p", {}, introduction),
      ...[...pickers, ...rams, ...hitPoints].map(({ element }) => element),
      services.rules.catalogue ? pickedFirst(sections, pickers) : el("p", { class: "hint" }, t("Form.needsRules")),
    ],
    actions: [[t("Action.save"), save]],
  }).answer;
}

/**
 * Asks the GM to pick another rule set after unpairing the bridge that provided the current one.
 * @param {Services} services
 */
export function askForRulesWhenLost(services) {
  const { rules } = services;
  let isDue = false;
  onSetting("link", () => (isDue = !setting("link")));
  rules.changes.add(() => {
    const lost = isDue && rules.isRunning ? pickedRules().find((name) => rules.lacks(name)) : undefined;
    if (!lost) return;
    isDue = false;
    openRulesPanel(services, t("Form.lostRules", { rules: lost })).catch(report);
  });
}

/**
 * A row that saves its setting only if it was changed here, since another GM may have changed it meanwhile.
 * @param {typeof RULES_FOR[EventKindName]["setting"] | "hpPath" | "hpDirection"} key
 * @param {Control<string>} control
 */
function settingRow(key, control) {
  const before = setting(key);
  return { ...control, save: async () => control.read() !== before && saveSetting(key, control.read()) };
}

/**
 * The row for the `offerRams` setting. Left out if no rule set is chosen for rams.
 * @param {Services} services
 */
function ramsRow({ rules }) {
  const before = setting("offerRams");
  const control = row(t("Setting.offerRams.name"), checkbox(before), t("Setting.offerRams.hint"));
  const save = async () => control.read() !== before && saveSetting("offerRams", control.read());
  return chosenRules(rules.catalogue, "ram") ? [{ ...control, save }] : [];
}

/**
 * @param {Services} services
 * @param {typeof PICKED_KINDS[number]} kind
 */
function pickerRow(services, kind) {
  const key = RULES_FOR[kind].setting;
  const usual = ruleSet(services, RULES_FOR[kind].usual);
  const rules = usual ? show(titleOf(usual)) : RULES_FOR[kind].usual;
  const others = [
    { value: "", label: services.system.isOneGame ? t("Form.asTheGame") : t("Form.usualRules", { rules }) },
    { value: NOT_USED, label: t("Form.notUsed") },
  ];
  return settingRow(
    key,
    row(t(`Uses.${kind}`), ruleSetPicker(services, kind, setting(key), kind === "fall" ? [] : others)),
  );
}

/**
 * @param {Services} services
 * @param {RulesInfo} rules
 * @returns {Section | undefined}
 */
function optionsSection(services, rules) {
  const stored = () => namedValues("options")[rules.name] ?? {};
  const before = stored();
  const rows = fieldRows(rules.options, { values: before, bases: services.systemOptions(rules) });
  const about = el("p", { class: "hint" }, show(aboutOf(rules)));
  const element = rules.options.length > 0 && folded(show(titleOf(rules)), about, ...rows.common, ...rows.rare);
  const read = () => {
    const now = stored();
    const edits = rows.edits();
    // Keep options that another GM has saved meanwhile, unless they were edited here too.
    const theirs = rules.options.filter(({ name }) => !(name in edits) && differ([before[name], now[name]]));
    return withValues(rows.read(), Object.fromEntries(theirs.map(({ name }) => [name, now[name] ?? null])));
  };
  return element ? { rules, element, read, isEdited: () => Object.keys(rows.edits()).length > 0 } : undefined;
}

/**
 * Lists the picked rule sets' options first, and folds the rest. Unfolds a rule set's section when it is picked.
 * @param {Section[]} sections
 * @param {Control<string>[]} pickers
 */
function pickedFirst(sections, pickers) {
  const first = el("div", { class: "hl-rows" });
  const rest = el("div", { class: "hl-rows" });
  const arrange = () => {
    const picked = new Set(pickers.flatMap(({ read }) => sections.filter(({ rules }) => rules.name === read())));
    first.replaceChildren(...[...picked].map(({ element }) => element));
    rest.replaceChildren(...sections.filter((section) => !picked.has(section)).map(({ element }) => element));
  };
  arrange();
  for (const picker of pickers)
    picker.element.addEventListener("input", () => {
      arrange();
      for (const { rules, element } of sections) element.open = rules.name === picker.read();
    });
  return el("fieldset", {}, el("legend", {}, t("Form.options")), first, folded(t("Form.otherRules"), rest));
}

/**
 * Has the rules validate one rule set's options. Looks for a refused field only within `section`, because several rule
 * sets may use the same field name.
 * @param {Services} services
 * @param {RulesInfo} rules
 * @param {Values} options
 * @param {HTMLElement} section
 */
async function tryOptions(services, rules, options, section) {
  await tryOut(services, rules, { options }).catch((/** @type {Refusal} */ error) => {
    const input = error.field ? inputFor(section, error.field) : undefined;
    throw input
      ? new RowProblem(show(error.words), input)
      : new Refusal(t("Error.field", { label: titleOf(rules), problem: error.words }));
  });
}

/**
 * Lists the actors' tracked attributes. Simple Worldbuilding's method throws unless it is given each actor type's data.
 */
function trackedAttributes() {
  const tokens = CONFIG.Token.documentClass;
  if (game.system.id !== "worldbuilding") return tokens.getTrackedAttributes();
  const lists = Object.values(game.model.Actor).map((data) => tokens.getTrackedAttributes(data));
  return { bar: lists.flatMap(({ bar }) => bar), value: lists.flatMap(({ value }) => value) };
}

/**
 * @param {Services} services
 * @param {boolean} suggest Whether to start from the game system's own first token bar.
 */
function hitPointRows({ system }, suggest) {
  const { bar, value } = trackedAttributes();
  const paths = [...bar.map((steps) => [...steps, "value"]), ...value].map((steps) => `system.${steps.join(".")}`);
  const primary = game.system.primaryTokenAttribute;
  const suggestion = paths.find((path) => path === `system.${primary}.value` || path === `system.${primary}`);
  const current = setting("hpPath") || (suggest && suggestion) || "";
  const choices = [...new Set(["", current, ...paths])].map((path) => ({
    value: path,
    label: path.replace(/^system\.|\.value$/g, "") || t("Form.noHitPoints"),
  }));
  if (system.hpPath === AUTOMATIC_PATH) choices.unshift({ value: AUTOMATIC_PATH, label: t("Form.systemHitPoints") });
  const path = row(t("Form.hitPoints"), select(choices, current), t("Form.hitPointsHint"));
  const ways = DIRECTIONS.map((way) => ({ value: way, label: t(`Direction.${way}`) }));
  const direction = row(t("Form.direction"), select(ways, setting("hpDirection")));
  return [settingRow("hpPath", path), settingRow("hpDirection", direction)];
}
