/** The GM's buttons at the foot of a card. The ledger decides which actions are allowed. */

import { allowed, appliedTogether } from "../../core/ledger/allowed.mjs";
import { hasRounds, partsOf, shownTargets, stateOf, undoableEntries } from "../../core/ledger/cards.mjs";
import { changesAnything, isEvent, isOnMovementTrack, isUnderWay, rowsOf } from "../../core/ledger/entries.mjs";
import { canDecide } from "../../core/ledger/lifecycle.mjs";
import { timingOf } from "../../foundry/combat.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { onEntries } from "../commands.mjs";
import { openAmendDialog } from "../dialogs/amend.mjs";
import { undoUnlessInDoubt } from "../dialogs/undo.mjs";
import { button, el } from "../dom.mjs";

/** @import { Command } from "../../core/commands" */
/** @import { EventEntry } from "../../core/kinds/types" */
/** @import { Pace } from "../../core/ledger/types" */
/** @import { Drawing } from "./card.mjs" */
/** @typedef {ReturnType<typeof partsOf>} Parts */

/** @param {Parts} parts */
const entriesOf = (parts) => [...new Set(parts.map(({ entry }) => entry))];

/** @type {(drawing: Drawing) => import("../dom.mjs").Child[]} */
export function cardButtons(drawing) {
  const { services, ledger, card } = drawing;
  const shown = shownTargets(card);
  const parts = partsOf(card.entries).filter(({ target }) => !target || shown.has(target));
  const inState = (/** @type {string} */ state) => parts.filter((part) => stateOf(part) === state);
  const held = inState("held");
  const undone = inState("undone");
  const together = appliedTogether(ledger, undone);
  const canApply = (/** @type {Parts[number]} */ part) => allowed(ledger, { type: "apply", ...part, together });
  const again = (undone.length || parts.length > 1 ? undone : inState("dismissed")).filter(canApply);

  /** @type {(label: string, some: unknown[], command: () => Command) => HTMLElement | false} */
  const commandButton = (label, some, command) => some.length > 0 && button(label, () => services.submit(command()));
  const applicable = held.filter(canApply);
  const amendable = entriesOf(parts)
    .filter(isEvent)
    .filter((entry) => canAmend(drawing, entry));
  const withDice = amendable.filter(({ outcome }) => outcome?.rolls.length);
  const buttons = [
    commandButton(t("Action.apply"), applicable, () => ({ type: "apply", ...onEntries(entriesOf(applicable)) })),
    commandButton(t("Action.dismiss"), held, () => ({ type: "dismiss", ...onEntries(entriesOf(held)) })),
    ...undoButtons(drawing, parts),
    commandButton(t("Action.applyAgain"), again, () => ({
      type: "apply",
      again: true,
      ...onEntries(entriesOf(again)),
      token: undone.length ? undefined : again[0].target?.token,
    })),
    amendable.length > 0 && button(t("Action.amend"), () => openAmendDialog(services, amendable)),
    commandButton(t("Action.reroll"), withDice, () => ({ type: "reroll", ...onEntries(withDice) })),
  ];
  return [roundRow(drawing, parts), buttons.some(Boolean) && el("div", { class: "hl-buttons" }, ...buttons)];
}

/** @type {(drawing: Drawing, entry: EventEntry) => boolean} */
function canAmend({ ledger }, entry) {
  const rows = rowsOf([entry]).filter(({ target }) => canDecide(target.state, "amend"));
  return rows.length > 0 && rows.every((row) => allowed(ledger, { type: "amend", ...row }));
}

/** @type {(drawing: Drawing, parts: Parts) => (HTMLElement | false)[]} */
function undoButtons({ services, ledger, card }, parts) {
  const latest = undoableEntries(card);
  const undoable = parts.filter((part) => latest.includes(part.entry) && allowed(ledger, { type: "undo", ...part }));
  const hasChangesToUndo = undoable.some((part) => !part.target || changesAnything(part));
  const waiting = card.entries.filter(({ stage }) => stage === "waiting");
  const label = hasRounds(card) ? "undoRound" : parts.length + waiting.length > 1 ? "undoAll" : "undo";
  const firstRounds = partsOf(card.entries).filter((part) => part.target && !part.entry.event.previous);
  const hasWhole = hasRounds(card) && firstRounds.some((part) => allowed(ledger, { type: "undoWhole", ...part }));
  const undo = () => undoUnlessInDoubt(services, undoable, { type: "undo", ...onEntries(entriesOf(undoable)) });
  const undoWhole = () =>
    undoUnlessInDoubt(services, parts, { type: "undo", whole: true, ...onEntries(entriesOf(parts)) });
  return [hasChangesToUndo && button(t(`Action.${label}`), undo), hasWhole && button(t("Action.undoWhole"), undoWhole)];
}

/**
 * The row with Next round and Skip. After a descent's last round the row shows a note instead, so that one click too
 * many does not land on Undo.
 * @type {(drawing: Drawing, parts: Parts) => HTMLElement | false}
 */
function roundRow({ services, ledger, card: { scene } }, parts) {
  const going = parts.flatMap((part) => {
    if (!part.target || !part.entry.track || !isUnderWay(part)) return [];
    const { track, round: saw, group } = part.entry;
    const round = { token: part.target.token, track, saw, group };
    return allowed(ledger, { type: "advance", scene, ...round }) ? [{ ...part, round }] : [];
  });
  const advance = (/** @type {Pace} */ pace) => () => {
    const rounds = going.map(({ round }) => {
      const token = tokenOf(scene, round.token);
      return { ...round, timing: token && timingOf(token) };
    });
    return services.submit({ type: "advance", scene, rounds, pace });
  };
  const canSkip = going.some(({ entry }) => isOnMovementTrack(entry));
  const isLaterRound = parts.some(({ entry }) => isEvent(entry) && entry.event.previous && isOnMovementTrack(entry));
  const row = [
    going.length > 0 ? button(t("Action.advance"), advance("round")) : el("p", {}, t("Card.noMoreRounds")),
    canSkip && button(t("Action.skip"), advance("skip"), { "data-tooltip": t("Card.skipNote") }),
  ];
  return (going.length > 0 || isLaterRound) && el("div", { class: "hl-buttons hl-rounds" }, ...row);
}
