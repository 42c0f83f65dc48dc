/** The only button at the foot of a player's card. It asks the GM to undo an accidental fall. */

import { eventsOn } from "../../core/ledger/cards.mjs";
import { isOwnSlip } from "../../core/ledger/landings.mjs";
import { requestToUndo } from "../../core/ledger/open-offers.mjs";
import { requestOfGm } from "../../foundry/requests.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { button, el } from "../dom.mjs";

const REQUEST_TIMEOUT_MS = 10_000;

/** @param {import("./card.mjs").Drawing} drawing */
export function slipButton({ ledger, card }) {
  const events = eventsOn(card).map(({ event }) => event);
  // Undoing a mount's fall also restores its riders.
  const riders = events.flatMap((event) => ("riders" in event && event.riders) || []);
  const slipped = [...new Set(events.map(({ subject }) => subject))]
    .filter((id) => !riders.includes(id) && isOwnSlip(ledger, card, id))
    .flatMap((id) => tokenOf(card.scene, id) ?? [])
    .filter((token) => token.actor?.isOwner);
  if (!slipped.length) return null;
  const request = requestToUndo(ledger, card, slipped[0].id ?? "");
  if (request)
    return el("p", { class: "hl-quiet" }, t(request.stage === "offered" ? "Card.undoAsked" : "Card.undoRefused"));
  const ask = () =>
    Promise.all(slipped.map((token) => requestOfGm(token, { type: "undo", card: card.id }, REQUEST_TIMEOUT_MS)));
  return el("div", { class: "hl-buttons" }, button(t("Action.askToUndo"), ask));
}
