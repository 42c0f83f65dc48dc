/** One token's line on a card. */

import { KINDS } from "../../core/kinds.mjs";
import { isOldestKept } from "../../core/record/cards.mjs";
import { isUnderWay } from "../../core/record/reading.mjs";
import { timelineOf } from "../../foundry/stored.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { show, t } from "../../foundry/words.mjs";
import { onRecords } from "../commands.mjs";
import { button, el } from "../dom.mjs";
import { details, isSheetGone, lookOf, nameIn, totals } from "./effects.mjs";

/** @import { Command } from "../../core/commands" */
/** @import { Row } from "../../core/record/cards.mjs" */
/** @import { Card, CardRecord, Target } from "../../core/record/types" */
/** @import { Services } from "../../services" */

/** @type {(card: Card, row: Row) => boolean} */
export const canUndo = (card, row) => !row.target.followed && !isOldestKept(card, row) && !isSheetGone(row);

/** @param {Row} row */
export const canApply = (row) => !isSheetGone(row) && !row.target.outdated;

/** @param {CardRecord} record */
export function canAmend(record) {
  const live = record.targets.filter(({ state }) => state === "applied" || state === "held");
  const isFixed = (/** @type {Target} */ target) =>
    target.followed || (target.ended && KINDS[record.kind].descends) || isSheetGone({ record, target });
  return !record.event.ground && live.length > 0 && !live.some(isFixed);
}

/**
 * @param {Services} services
 * @param {Card} card
 * @param {Row} row
 * @param {boolean} isGroup Whether the card shows other tokens too.
 */
export function targetRow(services, card, row, isGroup) {
  return el(
    "div",
    { class: lookOf(row) },
    el("div", { class: "hl-who" }, el("span", { class: "hl-name" }, nameIn(row)), " ", details(row)),
    ownButtons(services, card, row, isGroup),
    totals(services, row),
  );
}

/** @param {Row} row What holds for this round, if this is the round that they are in. */
export const tagsOf = ({ record, target: { state, ended, followed } }) =>
  (state === "applied" || state === "held") && !ended && !followed
    ? (record.event.outcome?.card.tags.map(show) ?? [])
    : [];

/**
 * Whether a burn has gone back from this pulse to one whose card was deleted. Put out then has no other place.
 * @param {Row} row
 */
function followsDeletedCard({ record: { id, scene, event }, target }) {
  const token = tokenOf(scene, target.token);
  if (!token || !event.before || target.state === "applied" || target.outdated) return false;
  return !game.messages.has(event.before.card) && timelineOf(token).burn.takenBack?.at(-1)?.record === id;
}

/**
 * Rescue or Put out, for one token.
 * @param {Services} services
 * @param {CardRecord} record
 * @param {string} token
 * @param {{ named?: boolean }} [how]
 */
export function stopButton(services, { scene, kind, behind }, token, { named = false } = {}) {
  const { stop, track, descends } = KINDS[kind];
  if (!stop || !track || (behind?.end && !descends)) return null;
  const label = `${t(`Action.${stop}`)}: ${tokenOf(scene, token)?.name}`;
  const submit = () => services.submit({ type: "stop", scene, token, track });
  return button(named ? label : t(`Action.${stop}`), submit, { "aria-label": label });
}

/**
 * @param {Services} services
 * @param {Card} card
 * @param {Row} row
 * @param {boolean} isGroup
 */
export function ownButtons(services, card, row, isGroup) {
  if (!game.user.isGM) return null;
  const [{ record, target }, name] = [row, nameIn(row)];
  const [{ token, state }, on] = [target, { ...onRecords([record]), token: target.token }];
  /** @type {(label: string, command: Command) => HTMLElement | false} */
  const does = (label, command) =>
    isGroup && button(label, () => services.submit(command), { "aria-label": `${label}: ${name}` });
  const isHeldRound =
    state === "held" && !!record.event.before && token === record.event.subject && !!tokenOf(record.scene, token);
  return el(
    "span",
    { class: "hl-own-buttons" },
    (isUnderWay(record, target) || isHeldRound || followsDeletedCard(row)) && stopButton(services, record, token),
    state === "applied" && canUndo(card, row) && does(t("Action.undo"), { type: "undo", ...on }),
    state !== "applied" &&
      canApply(row) &&
      does(t(state === "undone" ? "Action.applyAgain" : "Action.apply"), {
        type: "apply",
        again: state !== "held",
        ...on,
      }),
    state === "held" && does(t("Action.dismiss"), { type: "dismiss", ...on }),
  );
}
