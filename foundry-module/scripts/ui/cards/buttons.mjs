/** The GM's buttons at the foot of a card. Each is shown only while it can act. */

import { KINDS } from "../../core/kinds.mjs";
import { hasRounds, rowsOf, shownTargets, undoableRecords } from "../../core/record/cards.mjs";
import { isUnderWay } from "../../core/record/reading.mjs";
import { timingOf } from "../../foundry/combat.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { onRecords } from "../commands.mjs";
import { openAmendDialog } from "../dialogs/amend.mjs";
import { button, el } from "../dom.mjs";
import { canAmend, canApply, canUndo } from "./target.mjs";

/** @import { Command } from "../../core/commands" */
/** @import { Row } from "../../core/record/cards.mjs" */
/** @import { Card, Pace } from "../../core/record/types" */
/** @import { Services } from "../../services" */

/** @param {Row[]} rows */
const recordsOf = (rows) => [...new Set(rows.map(({ record }) => record))];

/**
 * @param {Services} services
 * @param {Card} card
 */
export function cardButtons(services, card) {
  const [shown, descends] = [shownTargets(card), card.records.some(({ kind }) => KINDS[kind].descends)];
  const rows = rowsOf(card.records).filter(({ target }) => shown.has(target));
  const inState = (/** @type {string} */ state) => rows.filter(({ target }) => target.state === state);
  const [held, undone, dismissed] = ["held", "undone", "dismissed"].map(inState);
  const going = rows.filter(({ record, target }) => isUnderWay(record, target));
  const latest = undoableRecords(card);
  const undoable = inState("applied").filter((row) => latest.includes(row.record) && canUndo(card, row));
  const amendable = recordsOf(rows).filter((record) => canAmend(record));
  const withDice = amendable.filter(({ event }) => event.outcome?.rolls.length);
  const hasWhole =
    hasRounds(card) &&
    rowsOf(card.records).some(({ record, target }) => !record.event.before && target.state === "applied");
  const again = (undone.length || rows.length > 1 ? undone : dismissed).filter(canApply);

  /** @type {(label: string, some: unknown[], command: () => Command) => HTMLElement | false} */
  const does = (label, some, command) => some.length > 0 && button(label, () => services.submit(command()));
  const on = (/** @type {Row[]} */ some) => onRecords(recordsOf(some));
  const undoLabel = t(hasRounds(card) ? "Action.undoRound" : rows.length > 1 ? "Action.undoAll" : "Action.undo");
  const buttons = [
    does(t("Action.apply"), held.filter(canApply), () => ({ type: "apply", ...on(held) })),
    does(t("Action.dismiss"), held, () => ({ type: "dismiss", ...on(held) })),
    does(t("Action.advance"), going, () => nextRound(card, going, "round")),
    descends && does(t("Action.skip"), going, () => nextRound(card, going, "skip")),
    does(undoLabel, undoable, () => ({ type: "undo", ...on(undoable) })),
    does(t("Action.undoWhole"), hasWhole ? rows : [], () => ({ type: "undo", whole: true, ...on(rows) })),
    does(t("Action.applyAgain"), again, () => ({
      type: "apply",
      again: true,
      ...on(again),
      token: undone.length ? undefined : again[0].target.token,
    })),
    amendable.length > 0 && button(t("Action.amend"), () => openAmendDialog(services, amendable)),
    does(t("Action.reroll"), withDice, () => ({ type: "reroll", ...onRecords(withDice) })),
  ];
  const hasPlayers = descends && going.some(({ target }) => target.playerOwned);
  const skipNote = hasPlayers && el("p", { class: "hl-quiet" }, t("Card.skipNote"));
  return buttons.some(Boolean) && el("div", { class: "hl-buttons" }, ...buttons, skipNote);
}

/**
 * @param {Card} card
 * @param {Row[]} rows
 * @param {Pace} pace
 * @returns {Command}
 */
function nextRound({ scene }, rows, pace) {
  const rounds = rows.flatMap(({ record, target }) => {
    const [token, { track }] = [tokenOf(scene, target.token), KINDS[record.kind]];
    const seen = { saw: record.round, group: record.group };
    return token && track ? [{ token: target.token, track, ...seen, timing: timingOf(token) }] : [];
  });
  return { type: "advance", scene, rounds, pace };
}
