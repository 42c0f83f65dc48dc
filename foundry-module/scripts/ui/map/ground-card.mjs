/** The GM's card for ground that was filled from walls, or whose walls were opened. Its Undo takes back both. */

import { MODULE_ID } from "../../core/ids.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { inertHtml } from "../../core/text.mjs";
import { flagsOf, flagUpdate, newFlags, parseStored } from "../../foundry/flags.mjs";
import { WITH_NESTED } from "../../foundry/ground-behavior.mjs";
import { closeWalls, openWalls, RIM, rimRecordOf } from "../../foundry/rim-walls.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { report, t } from "../../foundry/words.mjs";
import { button, el } from "../dom.mjs";
import { withTokensSettled } from "./settling.mjs";

/** @import { Services } from "../../services" */
/**
 * `isNew` says that the region was made along with the card.
 * @typedef {{ scene: string, region: string, name: string, opened: number, isNew: boolean, isUndone?: boolean }} GroundCard
 */

const GROUND = "ground";

/** @type {(message: ChatMessage | undefined) => GroundCard | undefined} */
export const groundCardOn = (message) =>
  message?.author?.isGM ? /** @type {GroundCard | undefined} */ (parseStored(flagsOf(message)[GROUND])) : undefined;

/** @param {GroundCard} card */
const regionOn = ({ scene, region }) => game.scenes.get(scene)?.regions.get(region);

/** @type {(id: string, region: RegionDocument, what: Pick<GroundCard, "opened" | "isNew">) => Promise<ChatMessage | undefined>} */
export function postGroundCard(id, region, what) {
  const card = { scene: region.parent?.id, region: idOf(region), name: region.name, ...what };
  const data = {
    _id: id,
    content: `<p>${inertHtml(t("Card.forGm"))}</p>`,
    speaker: { alias: "Hard Landing" },
    whisper: ChatMessage.getWhisperRecipients("GM").map(idOf),
    // Macros may read an outcome from any of our messages.
    flags: { [MODULE_ID]: { ...newFlags(GROUND, card)[MODULE_ID], outcome: { rolls: [], effects: [] } } },
  };
  return ChatMessage.create(Object(data), { keepId: true });
}

/** @type {(services: Services, message: ChatMessage) => Promise<void>} */
export async function undoGroundCard(services, message) {
  const card = groundCardOn(message);
  const region = card && !card.isUndone ? regionOn(card) : undefined;
  const scene = region?.parent;
  if (!card || !region || !scene) throw new Refusal(t("Error.groundUndone"));
  await takeBackWalls(scene, region, card.isNew);
  const options = Object({ ...WITH_NESTED });
  if (card.isNew) await withTokensSettled(services, scene, () => region.delete(options));
  else
    await region.update(
      flagUpdate(RIM, { region: region.id, walls: [], cards: openCardsOf(region).map(idOf) }),
      options,
    );
}

/**
 * A region's ground cards. A region in a copied scene still lists the original's cards, which are left out.
 * @param {RegionDocument} region
 */
const cardsOf = (region) =>
  rimRecordOf(region)
    .cards.flatMap((id) => game.messages.get(id) ?? [])
    .filter((message) => groundCardOn(message)?.scene === region.parent?.id);

/** @param {RegionDocument} region */
const openCardsOf = (region) => cardsOf(region).filter((message) => !groundCardOn(message)?.isUndone);

/** @type {(messages: ChatMessage[], isUndone: boolean) => Promise<unknown>} */
const markCards = (messages, isUndone) =>
  Promise.all(messages.map((message) => message.update(flagUpdate(GROUND, { ...groundCardOn(message), isUndone }))));

/** @type {(scene: Scene, region: RegionDocument, withRegion: boolean) => Promise<void>} */
async function takeBackWalls(scene, region, withRegion) {
  await closeWalls(scene, region);
  const cards = openCardsOf(region).filter((message) => withRegion || !groundCardOn(message)?.isNew);
  await markCards(cards, true);
}

/**
 * Reopens the walls of a deleted region that Ctrl+Z has restored.
 * @type {(scene: Scene, region: RegionDocument) => Promise<void>}
 */
async function reopenWalls(scene, region) {
  const undone = cardsOf(region).filter((message) => groundCardOn(message)?.isUndone);
  if (!undone.length) return;
  await openWalls(scene, rimRecordOf(region).walls);
  await markCards(undone, false);
}

/** @param {Services} services */
export function watchGroundCards(services) {
  // Neighbouring regions share walls, so their changes are handled one at a time.
  let last = Promise.resolve();
  /** @type {(region: RegionDocument, work: (scene: Scene) => Promise<void>) => void} */
  const inTurn = ({ parent }, work) => {
    if (services.leader.isLeader && parent) last = last.then(() => work(parent)).catch(report);
  };
  // Close a region's rim walls however the region was deleted.
  Hooks.on("deleteRegion", (region) => inTurn(region, (scene) => takeBackWalls(scene, region, true)));
  Hooks.on("createRegion", (region) => inTurn(region, (scene) => reopenWalls(scene, region)));
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const card = message.isContentVisible && game.user.isGM ? groundCardOn(message) : undefined;
    if (!card) return;
    const region = card.isUndone ? undefined : regionOn(card);
    const undo = button(t("Action.undo"), () => undoGroundCard(services, message));
    const lines = [
      el("header", {}, el("strong", {}, t(card.isNew ? "Fill.made" : "Fill.openedFor", { name: card.name }))),
      !region && el("p", { class: "hl-quiet" }, t("Fill.undone")),
      region && card.opened > 0 && el("p", { class: "hl-quiet" }, t("Fill.opened", { count: card.opened })),
      region && el("div", { class: "hl-buttons" }, undo),
    ];
    html.querySelector(".message-content")?.replaceChildren(el("div", { class: `${MODULE_ID} hl-card` }, ...lines));
  });
}
