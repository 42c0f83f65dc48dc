/** An offer's card, which only GMs see. */

import { idOf } from "../../foundry/tokens.mjs";
import { length, t } from "../../foundry/words.mjs";
import { askForAction } from "../dialogs/action.mjs";
import { onRecords } from "../commands.mjs";
import { askForPush, pushCommand } from "../push.mjs";
import { heading } from "./heading.mjs";
import { button, el, list } from "../dom.mjs";

/** @import { Card, CardRecord, Offer, OfferAnswer, OfferReason } from "../../core/record/types" */
/** @import { Services } from "../../services" */

const NOT_FALLS = /** @type {const} */ (["ram", "push", "undo", "mid-air"]);

/** @type {OfferReason[]} Those in which the token is still in the air, over known ground. */
const CAN_SET_DOWN = [
  "teleport",
  "arrived",
  "absurd",
  "stairs",
  "no-floor",
  "unsure",
  "flight",
  "ground",
  "support",
  "letGo",
  "offMap",
  "wall",
  "pushed",
];

/**
 * @param {Services} services
 * @param {Card} card
 */
export function offerCard(services, card) {
  const scene = game.scenes.get(card.scene);
  const entries = card.records.flatMap((record) => (record.offer ? [{ record, offer: record.offer }] : []));
  const open = card.records.filter(({ stage }) => stage === "offered");
  const [{ kind }, { reason }] = [entries[0].record, entries[0].offer];
  const line = (/** @type {typeof entries[number]} */ { record, offer }) => {
    const leaveOut = () => services.submit({ type: "dismiss", ...onRecords([record]) });
    const label = { "aria-label": `${t("Action.dismiss")}: ${describe(scene, offer)}` };
    const end = offer.answer
      ? el("em", {}, answerText(offer.answer, reason))
      : open.length > 1 && button("×", leaveOut, label);
    return el("span", {}, describe(scene, offer), end);
  };
  return [
    heading(kind, t(`Offer.${reason}.title`)),
    list("hl-entries", entries.map(line)),
    open.length > 0 && el("p", { class: "hl-quiet" }, scene ? t(`Offer.${reason}.text`) : t("Error.sceneGone")),
    open.length > 0 &&
      scene &&
      game.user.isGM &&
      el("div", { class: "hl-buttons" }, ...buttons(services, scene, reason, open)),
  ];
}

/** @type {(answer: OfferAnswer, reason: OfferReason) => string} */
function answerText(answer, reason) {
  if (answer !== "accepted") return t(`Answer.${answer}`);
  return t(`Accepted.${NOT_FALLS.find((each) => each === reason) ?? "fall"}`);
}

/**
 * @param {Scene | undefined} scene
 * @param {Offer} offer
 */
function describe(scene, { token, name, drop, other, speed, push }) {
  const nameOf = (/** @type {string} */ id) => scene?.tokens.get(id)?.name;
  const who = nameOf(token) ?? name;
  if (push) {
    const others = push.tokens.map((id) => nameOf(id) ?? t("Card.someone"));
    const distance = length(push.distance.value, push.distance.unit ?? scene?.grid.units ?? "");
    return t(push.pull ? "Push.pulls" : "Push.pushes", { name: who, others, distance });
  }
  if (other) return t("Card.rams", { name: who, other: nameOf(other) ?? t("Card.someone"), speed: speed ?? 0 });
  return drop?.floor ? `${who}: ${length(drop.start.elevation - drop.floor.height, scene?.grid.units ?? "")}` : who;
}

/**
 * A push that a player asked for goes from where everyone stands when the GM applies it.
 * @param {Services} services
 * @param {Scene} scene
 * @param {Offer} offer
 * @param {import("../../core/commands").OnCard} on
 */
function pushButtons(services, { tokens: all }, { token, push }, on) {
  const [from, tokens] = [all.get(token), push?.tokens.flatMap((id) => all.get(id) ?? []) ?? []];
  if (!from || !push || !tokens.length) return [];
  const asked = { ...push, from, tokens };
  const apply = (/** @type {import("../push.mjs").Push} */ each) =>
    services.submit({ ...pushCommand(services, each), offer: on });
  return [
    button(t("Action.apply"), () => apply(asked)),
    button(t("Action.amend"), () => askForPush(services, asked, apply)),
  ];
}

/**
 * @param {Services} services
 * @param {Scene} scene
 * @param {OfferReason} reason
 * @param {CardRecord[]} open
 */
function buttons(services, scene, reason, open) {
  const [on, entries] = [onRecords(open), open.flatMap(({ offer }) => offer ?? [])];
  const tokensIn = (/** @type {(string | undefined)[]} */ ids) => ids.flatMap((id) => scene.tokens.get(id ?? "") ?? []);
  const accept = (/** @type {boolean} */ harm) => () => services.submit({ type: "accept", ...on, harm });
  const dismiss = button(t("Action.dismiss"), () => services.submit({ type: "dismiss", ...on }));
  const byDialog = (/** @type {"fall" | "ram"} */ kind) => async () => {
    const [{ other, speed }] = entries;
    const given = {
      tokens: tokensIn(entries.map(({ token }) => token)),
      others: tokensIn([other]),
      speed: speed ? { value: speed } : undefined,
    };
    if (!given.tokens.length) return accept(true)();
    const intents = await askForAction(services, kind, scene, given);
    if (intents) await services.submit({ type: "start", scene: idOf(scene), kind, intents, offer: on });
  };
  if (reason === "ram") return [button(t("Action.ramAsk"), byDialog("ram")), dismiss];
  if (reason === "push") return [...pushButtons(services, scene, entries[0], on), dismiss];
  if (reason === "undo") return [button(t("Action.giveBack"), accept(true)), dismiss];
  if (reason === "mid-air") return [button(t("Action.finish"), accept(true)), dismiss];
  if (entries.some(({ drop }) => !drop?.floor)) return [button(t("Action.fallAsk"), byDialog("fall")), dismiss];
  return [
    button(t("Action.fall"), accept(true)),
    CAN_SET_DOWN.includes(reason) && button(t("Action.setDown"), accept(false)),
    dismiss,
  ];
}
