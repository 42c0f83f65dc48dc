/** One token's line on a card. */

import { allowed } from "../../core/ledger/allowed.mjs";
import { changesAnything, isUnderWay } from "../../core/ledger/entries.mjs";
import { trackOf } from "../../core/ledger/timeline.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { show, t } from "../../foundry/words.mjs";
import { onEntries } from "../commands.mjs";
import { undoUnlessInDoubt } from "../dialogs/undo.mjs";
import { button, el } from "../dom.mjs";
import { details, lookOf, nameIn, totals } from "./effects.mjs";
import { followUps } from "./follow-ups.mjs";
import { viewedOutcome } from "./viewed.mjs";

/** @import { EventEntry } from "../../core/kinds/types" */
/** @import { Row } from "../../core/ledger/types" */
/** @import { Drawing } from "./card.mjs" */

/**
 * @param {Drawing} drawing
 * @param {Row} row
 * @param {boolean} isGroup Whether the card shows other tokens too.
 */
export function targetRow(drawing, row, isGroup) {
  return el(
    "div",
    { class: lookOf(row) },
    el(
      "div",
      { class: "hl-who" },
      el("span", { class: "hl-name" }, nameIn(row)),
      " ",
      details(drawing.card, row),
      followUps(drawing, row),
    ),
    ownButtons(drawing, row, isGroup),
    totals(drawing.services, row),
  );
}

/**
 * The tags of a row's round, if that is the token's current round.
 * @param {Row} row
 */
export const tagsOf = ({ entry, target: { state, ended, followed } }) =>
  (state === "applied" || state === "held") && !ended && !followed
    ? (viewedOutcome(entry)?.card.tags.map(show) ?? [])
    : [];

/**
 * Whether undoing this round returned the burn to a round whose card was deleted. Put out must then appear on this row.
 * @param {Drawing} drawing
 * @param {Row} row
 */
function followsDeletedCard({ ledger }, { entry, target }) {
  const { previous } = entry.event;
  if (!previous || !entry.track || target.state === "applied" || ledger.card(previous.card)) return false;
  const { ongoing, card } = trackOf(ledger.peekTimeline(entry.scene, target.token), entry.track);
  return card === entry.card && ongoing?.card === previous.card;
}

/**
 * Rescue or Put out, for one token.
 * @param {Drawing} drawing
 * @param {EventEntry} entry
 * @param {string} token
 * @param {{ named?: boolean }} [how]
 */
export function stopButton({ services, ledger }, entry, token, { named = false } = {}) {
  const stop = ledger.kindOf(entry).rounds?.stop;
  const command = /** @type {const} */ ({ type: "stop", scene: entry.scene, token, track: entry.track ?? "" });
  if (!stop || !allowed(ledger, command)) return null;
  const label = `${t(`Action.${stop}`)}: ${tokenOf(entry.scene, token)?.name}`;
  return button(named ? label : t(`Action.${stop}`), () => services.submit(command), { "aria-label": label });
}

/** @type {(drawing: Drawing, row: Row, isGroup: boolean) => HTMLElement | null} */
export function ownButtons(drawing, row, isGroup) {
  if (!game.user.isGM) return null;
  const { services, ledger } = drawing;
  const { entry, target } = row;
  const { token, state } = target;
  const on = { ...onEntries([entry]), token };
  /** @type {(type: "apply" | "undo" | "dismiss", label: string, action: () => unknown) => HTMLElement | false} */
  const own = (type, label, action) =>
    isGroup &&
    changesAnything(row) &&
    allowed(ledger, { type, ...row }) &&
    button(label, action, { "aria-label": `${label}: ${nameIn(row)}` });
  const isHeldRound = state === "held" && !!entry.event.previous && token === entry.event.subject;
  const applyLabel = t(state === "undone" ? "Action.applyAgain" : "Action.apply");
  return el(
    "span",
    { class: "hl-own-buttons" },
    (isUnderWay(row) || isHeldRound || followsDeletedCard(drawing, row)) && stopButton(drawing, entry, token),
    own("undo", t("Action.undo"), () => undoUnlessInDoubt(services, [row], { type: "undo", ...on })),
    own("apply", applyLabel, () => services.submit({ type: "apply", again: state !== "held", ...on })),
    own("dismiss", t("Action.dismiss"), () => services.submit({ type: "dismiss", ...on })),
  );
}
