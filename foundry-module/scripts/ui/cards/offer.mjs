/** An offer's card, which only GMs see. Open offers are drawn from the scene's current state. */

import { dropNow, heightOf, reasonOf } from "../../core/kinds/offer.mjs";
import { allowed } from "../../core/ledger/allowed.mjs";
import { eventsOn } from "../../core/ledger/cards.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { length, show, t } from "../../foundry/words.mjs";
import { onEntries, timingsOf } from "../commands.mjs";
import { askForAction } from "../dialogs/action.mjs";
import { button, el, list } from "../dom.mjs";
import { heading } from "./heading.mjs";
import { openPush } from "./push-offer.mjs";

/** @import { Offer, OfferAnswer } from "../../core/kinds/types" */
/** @import { Drawing } from "./card.mjs" */

/** @param {Drawing} drawing */
export function offerCard(drawing) {
  const { services, ledger, card } = drawing;
  const scene = game.scenes.get(card.scene);
  const offers = card.entries.filter((entry) => entry.kind === "offer");
  const open = offers.filter((entry) => allowed(ledger, { type: "accept", entry }));
  const [{ proposal }] = offers;
  const reason = reasonOf(proposal);
  const line = (/** @type {Offer} */ offer) => {
    const text = describe(drawing, offer, open.includes(offer));
    const leaveOut = () => services.submit({ type: "dismiss", ...onEntries([offer]) });
    const end = open.includes(offer)
      ? open.length > 1 && button("×", leaveOut, { "aria-label": `${t("Action.dismiss")}: ${text}` })
      : el("em", {}, answerText(offer, offer.answer ?? "movedOn"));
    return el("span", {}, text, end);
  };
  if (proposal.type === "push") {
    const closed = offers.filter((offer) => !open.includes(offer));
    return [
      heading("offer", show(proposal.roll?.label ?? "") || t(`Offer.${reason}.title`)),
      list(open.length ? "hl-entries" : "hl-entries hl-spent", closed.map(line)),
      ...(scene && open.length > 0 && game.user.isGM ? openPush(drawing, scene, open, t(`Offer.${reason}.text`)) : []),
    ];
  }
  const isUnanswered = offers.some(({ stage }) => stage === "offered");
  return [
    heading(proposal.type === "ram" ? "ram" : "offer", t(`Offer.${reason}.title`)),
    list(reason === "asked" && !open.length ? "hl-entries hl-spent" : "hl-entries", offers.map(line)),
    !scene && isUnanswered && el("p", { class: "hl-quiet" }, t("Error.sceneGone")),
    scene && open.length > 0 && el("p", { class: "hl-quiet" }, t(`Offer.${reason}.text`)),
    scene && open.length > 0 && game.user.isGM && el("div", { class: "hl-buttons" }, ...buttons(drawing, scene, open)),
  ];
}

const UNDO_LABELS = /** @type {const} */ ({ resisted: "undoPush", asked: "undoFall" });

/** @type {(offer: Offer, answer: OfferAnswer) => string} */
const answerText = ({ proposal }, answer) =>
  t(answer === "accepted" ? `Accepted.${reasonOf(proposal) === "roll" ? "roll" : proposal.type}` : `Answer.${answer}`);

/** @type {(drawing: Drawing, offer: Offer, isOpen: boolean) => string} */
function describe({ ledger }, offer, isOpen) {
  const { proposal } = offer;
  const scene = game.scenes.get(offer.scene);
  const units = scene?.grid.units ?? "";
  const nameOf = (/** @type {string} */ id) => scene?.tokens.get(id)?.name ?? t("Card.someone");
  const name = scene?.tokens.get(offer.token)?.name ?? offer.name;
  if (proposal.type === "push") {
    const others = Object.keys(proposal.origins).map(nameOf);
    const distance = length(proposal.distance.value, proposal.distance.unit ?? units);
    if (proposal.roll) return others.join(", ");
    return t(proposal.pull ? "Push.pulls" : "Push.pushes", { name, others, distance });
  }
  const toUndo = proposal.type === "undo" && proposal.why !== "resisted" ? ledger.card(proposal.card) : undefined;
  const fall = toUndo && eventsOn(toUndo).find(({ event }) => event.subject === offer.token)?.outcome;
  if (fall) return show(fall.card.title);
  if (proposal.type === "ram") return t("Card.rams", { name, other: nameOf(proposal.other), speed: proposal.speed });
  const height = proposal.type === "fall" ? heightOf(isOpen ? dropNow(ledger, offer) : proposal.drop) : undefined;
  return height === undefined ? name : `${name}: ${length(height, units)}`;
}

/** @type {(drawing: Drawing, scene: Scene, open: Offer[]) => (HTMLElement | false)[]} */
function buttons({ services, ledger }, scene, open) {
  const on = onEntries(open);
  const [{ proposal }] = open;
  const tokensIn = (/** @type {string[]} */ ids) => ids.flatMap((id) => scene.tokens.get(id) ?? []);
  const tokens = tokensIn(open.map((offer) => offer.token));
  const heights = Object.fromEntries(open.map((offer) => [offer.id, heightOf(dropNow(ledger, offer))]));
  const accept = (/** @type {boolean} */ harm) => () =>
    services.submit({ type: "accept", ...on, harm, heights, timings: timingsOf(tokens) });
  const dismiss = button(t("Action.dismiss"), () => services.submit({ type: "dismiss", ...on }));
  /** @type {(kind: "fall" | "ram", more?: object) => () => Promise<void>} */
  const byDialog = (kind, more) => async () => {
    const intents = await askForAction(services, kind, scene, { tokens, others: [], ...more });
    if (intents) await services.submit({ type: "start", scene: idOf(scene), kind, intents, offer: on });
  };

  if (proposal.type === "undo")
    return [button(t(`Action.${proposal.why ? UNDO_LABELS[proposal.why] : "giveBack"}`), accept(true)), dismiss];
  if (proposal.type === "mid-air") return [button(t("Action.finish"), accept(true)), dismiss];
  if (proposal.type === "ram") {
    const given = { others: tokensIn([proposal.other]), speed: { value: proposal.speed } };
    return [button(t("Action.ramAsk"), byDialog("ram", given)), dismiss];
  }
  if (Object.values(heights).includes(undefined)) return [button(t("Action.fallAsk"), byDialog("fall")), dismiss];
  const canSetDown = open.every((entry) => allowed(ledger, { type: "setDown", entry }));
  return [button(t("Action.fall"), accept(true)), canSetDown && button(t("Action.setDown"), accept(false)), dismiss];
}
