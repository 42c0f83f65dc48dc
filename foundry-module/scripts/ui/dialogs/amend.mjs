/** The dialog that changes a card's height, surface or reactions afterwards, keeping its dice where possible. */

import { isClimb, isFromMap, isSlide } from "../../core/kinds/descent.mjs";
import { KINDS } from "../../core/kinds/index.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { onEntries } from "../commands.mjs";
import { damage, measure, row, select, surface } from "../controls/basic.mjs";
import { differ, editOf, fieldRows } from "../controls/fields.mjs";
import { el, folded } from "../dom.mjs";
import { openForm } from "../form.mjs";
import { inputsOf, isAskedFor, relevantFields, ruleSet } from "../rule-sets.mjs";
import { addCasterRow } from "./caster-row.mjs";

/** @import { Amendment } from "../../core/commands" */
/** @import { EventEntry } from "../../core/kinds/types" */
/** @import { Services } from "../../services" */

/** @param {EventEntry} entry */
const isFall = ({ kind }) => kind === "fall" || kind === "push";

/** @type {(field: import("../../core/protocol").FieldInfo, entry: EventEntry) => boolean} */
const isOwnCheck = ({ role }, entry) =>
  role === "climb" ? isClimb(entry) : role === "long_jump" && entry.kind === "fall" && !!entry.event.longJump;

/**
 * The landing ground as read from the map.
 * @param {EventEntry["event"]} event
 */
const mappedIn = (event) => ("mapped" in event ? event.mapped : undefined);

/**
 * @param {Services} services
 * @param {EventEntry[]} entries
 */
export function openAmendDialog(services, entries) {
  const nameOf = (/** @type {EventEntry} */ { scene, kind, event }) =>
    tokenOf(scene, ((kind === "ram" || kind === "fallingObject") && event.other) || event.subject)?.name ??
    t("Card.someone");
  const each = entries.map((entry) => ({ value: [entry], label: nameOf(entry) }));
  const who = select([{ value: entries, label: t("Form.everyone") }, ...each], entries);
  const slot = el("div", { class: "hl-rows" });
  let read = showEvents(services, entries, slot);
  who.element.addEventListener("input", () => (read = showEvents(services, who.read(), slot)));
  openForm({
    title: t("Action.amendTitle"),
    about: JSON.stringify(onEntries(entries)),
    content: [diceHint(services, entries), each.length > 1 && row(t("Form.who"), who).element, slot],
    actions: [
      [t("Action.amendApply"), () => services.submit({ type: "amend", ...onEntries(who.read()), changes: read() })],
    ],
  });
}

/**
 * A hint that says whether the dice will be kept. For a card with no seed, the rules must be asked.
 * @param {Services} services
 * @param {EventEntry[]} entries
 */
function diceHint(services, entries) {
  const hint = el(
    "p",
    { class: "hint" },
    t(entries.every(({ event }) => event.seed) ? "Form.diceStay" : "Form.diceMayChange"),
  );
  Promise.all(entries.map((entry) => services.keepsDice(entry))).then(
    (kept) => {
      hint.textContent = t(kept.every(Boolean) ? "Form.diceStay" : "Form.diceChange");
      hint.className = kept.every(Boolean) ? "hint" : "hl-risk";
    },
    // If the rules are unavailable, keep the first hint.
    () => {},
  );
  return hint;
}

/**
 * @param {EventEntry[]} entries
 * @param {"distance" | "speed"} name
 * @param {string} label
 */
function measureRow(entries, name, label) {
  const values = entries.map(({ event }) => (event.previous ? undefined : event[name]));
  if (!values.every(Boolean)) return [];
  const isMixed = differ(values);
  const hints = { name, "data-focus": true, placeholder: isMixed && t("Form.mixed") };
  const control = row(label, measure(isMixed ? undefined : values[0], hints));
  const edit = editOf(control, isMixed);
  return [{ name, element: control.element, edit: () => edit() ?? undefined }];
}

/**
 * The surface row. Starts with the surface that was landed on, even if that came from the map.
 * @param {EventEntry[]} entries
 */
function surfaceRow(entries) {
  if (!isFall(entries[0])) return [];
  const values = entries.map(({ event }) => event.surface ?? mappedIn(event)?.surface);
  const isMixed = differ(values);
  const picker = surface(isMixed ? undefined : values[0], t(isMixed ? "Form.mixed" : "Form.asTheMapSays"));
  const control = row(t("Form.surface"), picker);
  return [{ name: "surface", element: control.element, edit: editOf(control, isMixed) }];
}

/**
 * The row for extra damage. Clearing the field also removes the damage that came from the map.
 * @param {EventEntry[]} entries
 */
function damageRow(entries) {
  const values = entries.map(({ event }) => event.extra ?? mappedIn(event)?.extra ?? event.previous?.state.extra ?? "");
  const [{ kind, event }] = entries;
  const isOnLanding = isFall(entries[0]) || (kind === "parachute" && !!mappedIn(event));
  if (!isOnLanding && !values.some(Boolean)) return [];
  const isMixed = differ(values);
  const label = t(
    kind === "fallingObject" ? "Form.damage" : `Ground.FIELDS.${isOnLanding ? "extra" : "eachRound"}.label`,
  );
  const control = row(label, damage(isMixed ? "" : values[0]), t("Ground.FIELDS.extra.hint"));
  const edit = editOf(control, isMixed);
  return [{ name: "extra", element: control.element, edit: () => (edit() === null ? "" : edit()) }];
}

/**
 * @param {Services} services
 * @param {EventEntry[]} entries
 * @param {HTMLElement} slot
 * @returns {() => Amendment} Reads only what was changed, so that a group keeps its other differences.
 */
function showEvents(services, entries, slot) {
  const [{ kind, event }] = entries;
  const events = entries.map(({ event }) => event);
  // A token that was pushed without falling has no height, surface or reaction to change.
  const falls = entries.some((each) => !isSlide(each));
  const rows = [
    ...(entries.some((each) => isSlide(each) || isClimb(each))
      ? []
      : measureRow(entries, "distance", t("Form.height"))),
    ...measureRow(entries, "speed", t("Form.speed")),
    ...(falls ? surfaceRow(entries) : []),
    ...damageRow(entries),
  ];
  const stage = event.previous ? "round" : "start";
  const bodies = events.flatMap(({ bodies, subject }) => bodies?.[subject] ?? []);
  const asked = inputsOf(services, event.rules, KINDS[kind].eventKind, bodies).filter(
    (field) => falls && (isAskedFor(field, stage) || entries.every((entry) => isOwnCheck(field, entry))),
  );
  const rules = ruleSet(services, event.rules);
  const casters = asked.some(({ cast }) => cast)
    ? game.scenes.get(entries[0].scene)?.tokens.map((token) => services.bodyOf(token, rules))
    : [];
  const fields = relevantFields(asked, {
    bodies,
    casters: casters ?? [],
    hasOther: events.some(({ other }) => other),
    hasSaveDc: events.some(({ saveDc }) => saveDc !== undefined),
    isAtEdge: entries.some(isFromMap),
  });
  const sources = events.map(({ inputs, afterSkip, previous }) => ({
    values: inputs,
    bases: (afterSkip ?? previous)?.state.inputs,
  }));
  const inputs = fieldRows(fields, ...sources);
  slot.replaceChildren(
    ...rows.map(({ element }) => element),
    ...inputs.common,
    folded(t("Form.more"), ...inputs.rare) ?? "",
  );
  const fallers = entries.flatMap(({ scene, event }) => tokenOf(scene, event.subject) ?? []);
  const cast = entries.flatMap(({ reactions = [] }) => reactions).find(({ spell, isUsed }) => spell && isUsed);
  const wasTicked = fields.some(({ cast, name }) => cast && events.some((each) => each.inputs[name]));
  const current = cast?.token ?? (wasTicked ? null : undefined);
  const readCaster = addCasterRow(services, { rules, fields, rows: [slot] }, fallers, current);
  return () => {
    const isNewlyTicked = fields.some(({ cast, name }) => cast && inputs.edits()[name]);
    const picked = readCaster();
    const caster = picked !== undefined && (picked !== current || isNewlyTicked) ? { caster: picked } : {};
    const edits = rows.map(({ name, edit }) => [name, edit()]).filter(([, value]) => value !== undefined);
    return { ...Object.fromEntries(edits), ...caster, inputs: inputs.edits() };
  };
}
