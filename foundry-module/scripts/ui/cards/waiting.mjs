/** The part of a card, for the GM, that says what is not finished and why. */

import { KINDS } from "../../core/kinds.mjs";
import { subjectsOf } from "../../core/record/reading.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { onRecords } from "../commands.mjs";
import { answerFor } from "../dialogs/choice.mjs";
import { askForUnit } from "../dialogs/unit.mjs";
import { button, el } from "../dom.mjs";
import { openStatusPanel } from "../status.mjs";
import { heading } from "./heading.mjs";
import { stopButton } from "./target.mjs";

/** @import { Card, CardRecord, Question } from "../../core/record/types" */
/** @import { Services } from "../../services" */

/**
 * @param {Services} services
 * @param {Card} card
 */
export function unresolved(services, card) {
  // A cancelled round is news only until the token's next one.
  const latest = new Map(card.records.map((record) => [record.event.subject, record]));
  const records = card.records.filter(
    (record) =>
      record.stage === "waiting" ||
      record.stage === "applying" ||
      (record.stage === "cancelled" && (!record.event.before || latest.get(record.event.subject) === record)),
  );
  const held = card.records.filter(({ stage }) => stage === "held");
  const groups = [...Map.groupBy(records, reasonOf)].map(([reason, alike]) => section(services, reason, alike));
  return [...groups, behind(held)];
}

/** @param {CardRecord} record */
function reasonOf({ stage, wait, cancelled, problem = "", scene, event }) {
  if (stage === "cancelled") return t(`Cancelled.${cancelled ?? "byGm"}`);
  const why = stage === "applying" ? "interrupted" : (wait ?? "starting");
  return t(`Wait.${why}`, { problem, rules: event.rules, unit: game.scenes.get(scene)?.grid.units ?? "" });
}

/**
 * @param {Services} services
 * @param {string} reason
 * @param {CardRecord[]} records
 */
function section(services, reason, records) {
  const [{ kind, stage, wait, event, scene: sceneId }] = records;
  const scene = game.scenes.get(sceneId);
  const nameOf = (/** @type {string} */ id) => tokenOf(sceneId, id)?.name ?? t("Card.something");
  const tokens = [...new Set(records.flatMap(({ event }) => subjectsOf(event)))];
  const first = event.ground ? "collapse" : event.push ? "push" : kind;
  const stop = event.roles?.stop ? KINDS[kind].stop : undefined;
  const what = t(`Action.${stop ?? (event.before ? "advance" : first)}`);
  const title = heading(kind, `${what}: ${tokens.map(nameOf).join(", ")}`);
  if (stage === "cancelled") return el("section", {}, title, el("p", { class: "hl-quiet" }, reason));

  const does = (/** @type {string} */ label, /** @type {"retry" | "dismiss"} */ type) =>
    button(label, () => services.submit({ type, ...onRecords(records) }));
  const stoppable = stage === "waiting" ? records.filter(({ event }) => event.before && !event.roles?.stop) : [];
  const questions = wait === "choice" ? records.flatMap(({ questions }) => questions ?? []) : [];
  const answer = (/** @type {Question} */ { id }, /** @type {unknown} */ picks) =>
    services.submit({ type: "answer", card: records[0].card, question: id, picks });
  return el(
    "section",
    { class: "hl-hold-up" },
    stage === "waiting" && title,
    el("p", {}, reason),
    behind(records),
    el(
      "div",
      { class: "hl-buttons" },
      (wait === "bridge" || wait === "houseRule") && button(t("Action.connection"), () => openStatusPanel(services)),
      questions.length > 0 && button(t("Action.answerFor"), () => answerFor(questions, answer)),
      wait === "unit" && scene && button(t("Action.setUnit"), () => askForUnit(services, scene)),
      (wait === "error" || stage === "applying") && does(t("Action.retry"), "retry"),
      ...stoppable.map((record) => stopButton(services, record, record.event.subject, { named: tokens.length > 1 })),
      stage === "waiting" && does(t("Action.cancel"), "dismiss"),
    ),
  );
}

/** @param {CardRecord[]} records */
function behind(records) {
  const queued = records.flatMap(({ behind }) => behind ?? []);
  if (!queued.length) return null;
  const rounds = Math.max(...queued.map(({ rounds }) => rounds));
  const items = [
    rounds > 0 && t(rounds > 1 ? "Behind.rounds" : "Behind.round", { count: rounds }),
    queued.some(({ end }) => end) && t(KINDS[records[0].kind].descends ? "Behind.skip" : "Behind.putOut"),
    queued.some(({ moves }) => moves) && t("Behind.moves"),
  ];
  return el("p", { class: "hl-behind" }, t("Behind.text", { items: items.filter(Boolean).join(", ") }));
}
