/** Changes a card's height, surface or reactions afterwards. The dice stay. */

import { KINDS } from "../../core/kinds.mjs";
import { isSlide } from "../../core/record/reading.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { onRecords } from "../commands.mjs";
import { damage, measure, row, select, surface } from "../controls/basic.mjs";
import { differ, editOf, fieldRows } from "../controls/fields.mjs";
import { el, folded } from "../dom.mjs";
import { openForm } from "../form.mjs";
import { inputsOf, isAskedFor } from "../rule-sets.mjs";

/** @import { Amendment } from "../../core/commands" */
/** @import { CardRecord } from "../../core/record/types" */
/** @import { Services } from "../../services" */

/**
 * @param {Services} services
 * @param {CardRecord[]} records
 */
export function openAmendDialog(services, records) {
  const nameOf = (/** @type {CardRecord} */ { scene, kind, event }) =>
    tokenOf(scene, (KINDS[kind].bodies === "victims" && event.other) || event.subject)?.name ?? t("Card.someone");
  const each = records.map((record) => ({ value: [record], label: nameOf(record) }));
  const who = select([{ value: records, label: t("Form.everyone") }, ...each], records);
  const slot = el("div", { class: "hl-rows" });
  let read = showEvents(services, records, slot);
  who.element.addEventListener("input", () => (read = showEvents(services, who.read(), slot)));
  openForm({
    title: t("Action.amendTitle"),
    about: JSON.stringify(onRecords(records)),
    content: [diceHint(services, records), each.length > 1 && row(t("Form.who"), who).element, slot],
    actions: [
      [t("Action.amendApply"), () => services.submit({ type: "amend", ...onRecords(who.read()), changes: read() })],
    ],
  });
}

/**
 * Says whether the dice stay, which for a card with no seed only the rules can tell.
 * @param {Services} services
 * @param {CardRecord[]} records
 */
function diceHint(services, records) {
  const hint = el(
    "p",
    { class: "hint" },
    t(records.every(({ event }) => event.seed) ? "Form.diceStay" : "Form.diceMayChange"),
  );
  Promise.all(records.map((record) => services.keepsDice(record))).then(
    (kept) => {
      hint.textContent = t(kept.every(Boolean) ? "Form.diceStay" : "Form.diceChange");
      hint.className = kept.every(Boolean) ? "hint" : "hl-risk";
    },
    // With no rules to ask here, the hint stays as it is.
    () => {},
  );
  return hint;
}

/**
 * @param {CardRecord[]} records
 * @param {"distance" | "speed"} name
 * @param {string} label
 */
function measureRow(records, name, label) {
  const values = records.map(({ event }) => (event.before ? undefined : event[name]));
  if (!values.every(Boolean)) return [];
  const isMixed = differ(values);
  const hints = { name, "data-focus": true, placeholder: isMixed && t("Form.mixed") };
  const control = row(label, measure(isMixed ? undefined : values[0], hints));
  const edit = editOf(control, isMixed);
  return [{ name, element: control.element, edit: () => edit() ?? undefined }];
}

/** @param {CardRecord[]} records The surface that was landed on is shown, so that the GM sees what they are changing. */
function surfaceRow(records) {
  if (!KINDS[records[0].kind].meetsGround) return [];
  const values = records.map(({ event }) => event.surface ?? event.mapped?.surface);
  const isMixed = differ(values);
  const picker = surface(isMixed ? undefined : values[0], t(isMixed ? "Form.mixed" : "Form.asTheMapSays"));
  const control = row(t("Form.surface"), picker);
  return [{ name: "surface", element: control.element, edit: editOf(control, isMixed) }];
}

/** @param {CardRecord[]} records Emptying it takes away the map's damage too. */
function damageRow(records) {
  const values = records.map(({ event }) => event.extra ?? event.mapped?.extra ?? event.before?.state.extra ?? "");
  const meetsGround = KINDS[records[0].kind].meetsGround;
  if (!meetsGround && !values.some(Boolean)) return [];
  const isMixed = differ(values);
  const label = t(`Ground.FIELDS.${meetsGround ? "extra" : "eachRound"}.label`);
  const control = row(label, damage(isMixed ? "" : values[0]), t("Ground.FIELDS.extra.hint"));
  const edit = editOf(control, isMixed);
  return [{ name: "extra", element: control.element, edit: () => (edit() === null ? "" : edit()) }];
}

/**
 * @param {Services} services
 * @param {CardRecord[]} records
 * @param {HTMLElement} slot
 * @returns {() => Amendment} Reads only what was changed, so that a group keeps its other differences.
 */
function showEvents(services, records, slot) {
  const [[{ kind, event }], events] = [records, records.map(({ event }) => event)];
  // Those who were only pushed along have no height, surface or reaction to change.
  const falls = events.some((each) => !isSlide(each));
  const rows = [
    ...(events.some(isSlide) ? [] : measureRow(records, "distance", t("Form.height"))),
    ...measureRow(records, "speed", t("Form.speed")),
    ...(falls ? surfaceRow(records) : []),
    ...damageRow(records),
  ];
  const stage = event.before ? "round" : "start";
  const bodies = events.flatMap(({ bodies, subject }) => bodies?.[subject] ?? []);
  const fields = inputsOf(services, event.rules, kind, bodies).filter((field) => falls && isAskedFor(field, stage));
  const sources = events.map(({ inputs, afterSkip, before }) => ({
    values: inputs,
    bases: (afterSkip ?? before)?.state.inputs,
  }));
  const inputs = fieldRows(fields, ...sources);
  slot.replaceChildren(
    ...rows.map(({ element }) => element),
    ...inputs.common,
    folded(t("Form.more"), ...inputs.rare) ?? "",
  );
  return () => {
    const edits = rows.map(({ name, edit }) => [name, edit()]).filter(([, value]) => value !== undefined);
    return { ...Object.fromEntries(edits), inputs: inputs.edits() };
  };
}
