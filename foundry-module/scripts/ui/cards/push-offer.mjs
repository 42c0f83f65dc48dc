/**
 * The card for a push that a player requests or a roll allows. The GM ticks who is pushed, and sees where each token
 * would end up.
 */

import { stillPushable } from "../../core/kinds/offer.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { length, t } from "../../foundry/words.mjs";
import { onEntries } from "../commands.mjs";
import { button, el } from "../dom.mjs";
import { askForPush, previewsOf, pushCommand } from "../push.mjs";

/** @import { Offer, PushRequest } from "../../core/kinds/types" */
/** @import { Push } from "../push.mjs" */
/** @import { Drawing } from "./card.mjs" */

/**
 * The unticked rows, as "cardId tokenId". Kept here so that they survive a redraw of the card.
 * @type {Set<string>}
 */
const unticked = new Set();

/**
 * @param {Drawing} drawing
 * @param {Scene} scene
 * @param {Offer[]} open All from one pusher.
 * @param {string} hint
 */
export function openPush({ services, ledger, card }, scene, open, hint) {
  const requests = open.flatMap(({ proposal }) => (proposal.type === "push" ? proposal : []));
  const from = scene.tokens.get(open[0].token);
  if (!from) return [];
  const tokens = requests
    .flatMap((request) => stillPushable(ledger, idOf(scene), request))
    .flatMap((id) => scene.tokens.get(id) ?? []);
  const keyOf = (/** @type {TokenDocument} */ token) => `${card.id} ${token.id}`;
  const asTicked = () =>
    pushOf(
      from,
      requests,
      tokens.filter((token) => !unticked.has(keyOf(token))),
    );

  const rows = tokens.map((token) => {
    const box = el("input", { type: "checkbox", checked: !unticked.has(keyOf(token)) });
    box.addEventListener("input", () => {
      if (box.checked) unticked.delete(keyOf(token));
      else unticked.add(keyOf(token));
      showPreviews();
    });
    return { token, box, preview: el("span") };
  });
  // An unticked token may block the others, so every tick updates all the previews.
  const showPreviews = () => {
    const previews = previewsOf(services, asTicked());
    for (const { token, box, preview } of rows) {
      const { text, falls } = previews.get(idOf(token)) ?? {};
      preview.textContent = text ?? (box.checked ? token.name : t("Push.leftOut", { name: token.name }));
      preview.className = falls ? "hl-falls" : "";
    }
  };
  showPreviews();

  const on = onEntries(open);
  const apply = (/** @type {Push} */ push) => {
    const granted = { distance: push.distance ?? requests[0].distance, pull: push.pull };
    return services.submit({ ...pushCommand(services, push), offer: { ...on, granted } });
  };
  const dismiss = () => services.submit({ type: "dismiss", ...on });
  /**
   * Wraps an action so that it dismisses the offer instead if no token is ticked.
   * @param {(push: Push) => unknown} action
   */
  const ifAny = (action) => () => (asTicked().tokens.length ? action(asTicked()) : dismiss());
  const { distance, pull, roll } = requests[0];
  const sizes = { name: from.name, distance: length(distance.value, distance.unit ?? scene.grid.units) };
  return [
    el("p", {}, t(pull ? "Push.wouldPull" : "Push.wouldPush", sizes)),
    ...rows.map(({ box, preview }) => el("label", { class: "hl-option" }, box, preview)),
    rows.length > 1 && el("p", { class: "hl-quiet" }, hint),
    el(
      "div",
      { class: "hl-buttons" },
      button(t(roll ? "Action.push" : "Action.apply"), ifAny(apply)),
      button(
        t("Action.amend"),
        ifAny((push) => askForPush(services, push, apply)),
      ),
      button(t("Action.dismiss"), dismiss),
    ),
  ];
}

/**
 * Builds a push from requests. Its direction comes from where the tokens stood when it was requested.
 * @type {(from: TokenDocument, requests: PushRequest[], tokens: TokenDocument[]) => Push}
 */
function pushOf(from, requests, tokens) {
  const [{ source, distance, pull, roll }] = requests;
  const origins = Object.assign({}, ...requests.map((request) => request.origins));
  return { from, tokens, distance, pull, asAsked: { source, origins, byRoll: roll && true } };
}
