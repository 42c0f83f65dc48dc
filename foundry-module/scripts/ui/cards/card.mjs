/** Draws each card from its entries, as the current user may see it. */

import { MODULE_ID } from "../../core/ids.mjs";
import { cardOn } from "../../foundry/stored.mjs";
import { el } from "../dom.mjs";
import { cardButtons } from "./buttons.mjs";
import { offerCard } from "./offer.mjs";
import { keepUpToDate } from "./redrawing.mjs";
import { resultCard } from "./result.mjs";
import { slipButton } from "./slip.mjs";
import { unresolved } from "./waiting.mjs";

/** @import { Ledger } from "../../core/ledger/ledger.mjs" */
/** @import { Card } from "../../core/ledger/types" */
/** @import { Services } from "../../services" */

/**
 * The context passed to every function that draws part of a card.
 * @typedef {{ services: Services, ledger: Ledger, card: Card }} Drawing
 */

/** @param {Services} services */
export function drawCards(services) {
  const noteDrawn = keepUpToDate((id) => drawCard(services, id));
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const content = html.querySelector(".message-content");
    const card = content && message.isContentVisible ? cardOn(message) : undefined;
    const element = card && drawCard(services, card.id);
    if (!content || !card || !element) return;
    content.replaceChildren(element);
    noteDrawn(card, element);
  });
}

/** @type {(services: Services, id: string) => HTMLElement | undefined} */
function drawCard(services, id) {
  const ledger = services.ledger();
  const card = ledger.card(id);
  if (!card) return undefined;
  const drawing = { services, ledger, card };
  const body =
    card.entries[0].kind === "offer"
      ? offerCard(drawing)
      : [
          ...resultCard(drawing),
          ...(game.user.isGM ? [...unresolved(drawing), ...cardButtons(drawing)] : [slipButton(drawing)]),
        ];
  return el("div", { class: `${MODULE_ID} hl-card` }, ...body);
}
