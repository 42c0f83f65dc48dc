/** An offer's card, which only GMs see. It shows each open offer as things stand now. */

import { dropNow, heightOf, reasonOf, stillPushable } from "../../core/kinds/offer.mjs";
import { allowed } from "../../core/ledger/allowed.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { length, t } from "../../foundry/words.mjs";
import { onEntries, timingsOf } from "../commands.mjs";
import { askForAction } from "../dialogs/action.mjs";
import { button, el, list } from "../dom.mjs";
import { askForPush, pushCommand } from "../push.mjs";
import { heading } from "./heading.mjs";

/** @import { Offer, OfferAnswer, PushRequest } from "../../core/kinds/types" */
/** @import { Push } from "../push.mjs" */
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
  const isUnanswered = offers.some(({ stage }) => stage === "offered");
  return [
    heading(proposal.type === "ram" ? "ram" : "offer", t(`Offer.${reason}.title`)),
    list("hl-entries", offers.map(line)),
    !scene && isUnanswered && el("p", { class: "hl-quiet" }, t("Error.sceneGone")),
    scene && open.length > 0 && el("p", { class: "hl-quiet" }, t(`Offer.${reason}.text`)),
    scene && open.length > 0 && game.user.isGM && el("div", { class: "hl-buttons" }, ...buttons(drawing, scene, open)),
  ];
}

/** @type {(offer: Offer, answer: OfferAnswer) => string} */
const answerText = ({ proposal }, answer) =>
  t(answer === "accepted" ? `Accepted.${proposal.type}` : `Answer.${answer}`);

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
    return t(proposal.pull ? "Push.pulls" : "Push.pushes", { name, others, distance });
  }
  if (proposal.type === "ram") return t("Card.rams", { name, other: nameOf(proposal.other), speed: proposal.speed });
  const height = proposal.type === "fall" ? heightOf(isOpen ? dropNow(ledger, offer) : proposal.drop) : undefined;
  return height === undefined ? name : `${name}: ${length(height, units)}`;
}

/** @type {(drawing: Drawing, scene: Scene, open: Offer[]) => (HTMLElement | false)[]} */
function buttons({ services, ledger }, scene, open) {
  const on = onEntries(open);
  const [{ proposal, token }] = open;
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

  if (proposal.type === "undo") return [button(t("Action.giveBack"), accept(true)), dismiss];
  if (proposal.type === "mid-air") return [button(t("Action.finish"), accept(true)), dismiss];
  if (proposal.type === "push") {
    const pushed = tokensIn(stillPushable(ledger, idOf(scene), proposal));
    return [...pushButtons(services, scene.tokens.get(token), pushed, proposal, on), dismiss];
  }
  if (proposal.type === "ram") {
    const given = { others: tokensIn([proposal.other]), speed: { value: proposal.speed } };
    return [button(t("Action.ramAsk"), byDialog("ram", given)), dismiss];
  }
  if (Object.values(heights).includes(undefined)) return [button(t("Action.fallAsk"), byDialog("fall")), dismiss];
  const canSetDown = open.every((entry) => allowed(ledger, { type: "setDown", entry }));
  return [button(t("Action.fall"), accept(true)), canSetDown && button(t("Action.setDown"), accept(false)), dismiss];
}

/**
 * A push that a player asked for goes in the direction that it had then.
 * @param {Drawing["services"]} services
 * @param {TokenDocument | undefined} from
 * @param {TokenDocument[]} tokens
 * @param {PushRequest} request
 * @param {import("../../core/commands").OnCard} on
 */
function pushButtons(services, from, tokens, { source, origins, distance, pull }, on) {
  if (!from) return [];
  const asked = { from, tokens, distance, pull, asAsked: { source, origins } };
  const apply = (/** @type {Push} */ push) => {
    const granted = { distance: push.distance ?? distance, pull: push.pull };
    return services.submit({ ...pushCommand(services, push), offer: { ...on, granted } });
  };
  return [
    button(t("Action.apply"), () => apply(asked)),
    button(t("Action.amend"), () => askForPush(services, asked, apply)),
  ];
}
