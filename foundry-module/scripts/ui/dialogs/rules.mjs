/** The world's rule sets, their options, and where hit points are. */

import { AUTOMATIC_PATH } from "../../core/ids.mjs";
import { KIND_NAMES, KINDS } from "../../core/kinds.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { aboutOf, titleOf } from "../../foundry/rule-words.mjs";
import { NOT_USED } from "../../foundry/rules-in-use.mjs";
import { namedValues, saveNamedValues, saveSetting, setting } from "../../foundry/settings.mjs";
import { show, t } from "../../foundry/words.mjs";
import { el, folded } from "../dom.mjs";
import { row, RowProblem, select } from "../controls/basic.mjs";
import { fieldRows } from "../controls/fields.mjs";
import { inputFor, openForm } from "../form.mjs";
import { ruleSetPicker, tryOut } from "../rule-sets.mjs";

/** @import { RulesInfo } from "../../core/protocol" */
/** @import { Values } from "../../core/record/types" */
/** @import { Services } from "../../services" */

const DIRECTIONS = /** @type {const} */ (["down", "negative", "up"]);

/**
 * @param {Services} services
 * @param {string} [introduction]
 */
export function openRulesPanel(services, introduction) {
  const others = [
    { value: "", label: t("Form.asTheGame") },
    { value: NOT_USED, label: t("Form.notUsed") },
  ];
  const pickers = KIND_NAMES.map((kind) => {
    const key = KINDS[kind].setting;
    return {
      key,
      ...row(t(`Uses.${kind}`), ruleSetPicker(services, kind, setting(key), KINDS[kind].meetsGround ? [] : others)),
    };
  });
  const hitPoints = setting("hpPath") === AUTOMATIC_PATH ? undefined : hitPointRows(services, !!introduction);
  const sections = (services.rules.catalogue?.rules ?? []).map((rules) => {
    const rows = fieldRows(rules.options, {
      values: namedValues("options")[rules.name],
      bases: services.systemOptions(rules),
    });
    const about = el("p", { class: "hint" }, show(aboutOf(rules)));
    const element = rules.options.length ? folded(show(titleOf(rules)), about, ...rows.common, ...rows.rare) : null;
    return { rules, rows, element };
  });
  const save = async () => {
    const changed = sections.filter(({ rows }) => Object.keys(rows.edits()).length);
    for (const { rules, rows, element } of changed) await tryOptions(services, rules, rows.read(), element);
    for (const { rules, rows } of changed) await saveNamedValues("options", rules.name, rows.read());
    await Promise.all(pickers.map(({ key, read }) => read() !== setting(key) && saveSetting(key, read())));
    await hitPoints?.save();
  };
  // The table's own rule sets come first.
  const isUsed = (/** @type {RulesInfo} */ { name }) => pickers.some(({ key }) => setting(key) === name);
  const [used, unused] = [true, false].map((wanted) =>
    sections.filter(({ rules }) => isUsed(rules) === wanted).map(({ element }) => element),
  );
  const options = [...used, folded(t("Form.otherRules"), ...unused)];
  return openForm({
    title: t("Menu.rules.label"),
    about: "",
    content: [
      introduction && el("p", {}, introduction),
      ...pickers.map(({ element }) => element),
      ...(hitPoints?.elements ?? []),
      services.rules.catalogue
        ? el("fieldset", {}, el("legend", {}, t("Form.options")), ...options)
        : el("p", { class: "hint" }, t("Form.needsRules")),
    ],
    actions: [[t("Action.save"), save]],
  }).answer;
}

/**
 * Several rule sets may have a field of one name, so a refusal is tied to this one's section.
 * @param {Services} services
 * @param {RulesInfo} rules
 * @param {Values} options
 * @param {HTMLElement | null} section
 */
async function tryOptions(services, rules, options, section) {
  await tryOut(services, rules, { options }).catch((/** @type {Refusal} */ error) => {
    const input = section && error.field ? inputFor(section, error.field) : undefined;
    throw input
      ? new RowProblem(show(error.words), input)
      : new Refusal(t("Error.field", { label: titleOf(rules), problem: error.words }));
  });
}

/** Simple Worldbuilding's own way of listing them throws, unless it is given each type's data. */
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
  return {
    elements: [path.element, direction.element],
    async save() {
      await saveSetting("hpPath", path.read());
      await saveSetting("hpDirection", direction.read());
    },
  };
}
