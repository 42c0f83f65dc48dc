/** The self-check's trial: a scratch token walks off a scratch ledge and takes damage, and the fall is undone. */

import { GROUND_TYPE } from "../core/ids.mjs";
import { isEvent } from "../core/ledger/entries.mjs";
import { foundryRoll } from "../foundry/cards.mjs";
import { documentFeatures } from "../foundry/features.mjs";
import { answerOpenQuestions } from "../foundry/open-questions.mjs";
import { setting } from "../foundry/settings.mjs";
import { cardOn } from "../foundry/stored.mjs";
import { idOf, placeOf, selectedTokens } from "../foundry/tokens.mjs";
import { firstLevel, viewedLevel, viewScene } from "../foundry/versions.mjs";
import { t } from "../foundry/words.mjs";
import { tryOnCanvas } from "./trial-canvas.mjs";

/** @import { Services } from "../services" */

/**
 * @typedef {object} CheckRecorder
 * @property {(name: string, passed: boolean) => boolean} check
 * @property {(name: string, answer: string) => void} note
 * @property {(document: { delete(): Promise<unknown> }) => void} made Each document to remove afterwards.
 */

const SPACE = 100;
const HEIGHT = 60;
const OFFER_MS = 5000;

/**
 * @param {Services} services
 * @param {CheckRecorder} recorder
 */
export async function tryAFall(services, recorder) {
  const { check, note, made } = recorder;
  const { scene, region, token, actor } = await makeScratch(services, made);
  for (const [name, found] of [
    ...documentFeatures({ scene, region, token }),
    ...Object.entries(services.system.features(actor)),
  ]) {
    check(name, found);
  }
  made({ delete: () => removeTraces(scene, token) });
  const shown = canvas.scene;
  const level = viewedLevel();
  const selected = selectedTokens();
  const hasCanvas = !game.settings.get("core", "noCanvas");
  try {
    const isDrawn = hasCanvas && check("the scratch scene is viewed", await viewScene(scene));
    if (!hasCanvas) note("What needs a drawn token", "not tried, as the canvas is switched off");
    await walkOff(services, token, actor, recorder);
    if (isDrawn) await tryOnCanvas(services, token, recorder);
  } finally {
    if (hasCanvas && shown) check("the view is put back", await viewScene(shown, level));
    for (const each of selected) each.object?.control({ releaseOthers: false });
    for (const [question, answer] of await answerOpenQuestions(region, made)) note(question, answer);
  }
}

/**
 * @param {Services} services
 * @param {CheckRecorder["made"]} made
 */
async function makeScratch(services, made) {
  const name = t("Check.scratch");
  const type =
    game.documentTypes.Actor.find((type) => String(type) === "character") ??
    game.documentTypes.Actor.find((type) => type !== "base");
  const actor = await Actor.create(/** @type {Actor.CreateData} */ ({ name, type, ...services.system.scratchActor() }));
  if (!actor) throw new Error("The scratch actor was not created.");
  made(actor);
  const grid = { type: CONST.GRID_TYPES.SQUARE, size: SPACE, distance: 5, units: "ft" };
  const scene = await Scene.create({
    name,
    navigation: false,
    tokenVision: false,
    active: false,
    width: 10 * SPACE,
    height: 5 * SPACE,
    padding: 0,
    grid,
    ...firstLevel(name),
  });
  if (!scene) throw new Error("The scratch scene was not created.");
  made(scene);
  const shapes = [{ type: /** @type {const} */ ("rectangle"), x: 0, y: 0, width: 2 * SPACE, height: 5 * SPACE }];
  const pit = [{ ...shapes[0], x: 7 * SPACE }];
  await scene.createEmbeddedDocuments("Region", [
    { name, shapes, behaviors: [{ name, type: GROUND_TYPE, system: { height: HEIGHT } }] },
    { name, shapes: pit, behaviors: [{ name, type: GROUND_TYPE, system: { height: -HEIGHT } }] },
  ]);
  // Hidden, so that players are not shown its card.
  const standing = {
    x: SPACE,
    y: SPACE,
    elevation: HEIGHT,
    hidden: true,
    displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
  };
  await scene.createEmbeddedDocuments("Token", [{ name, actorId: actor.id, actorLink: true, ...standing }]);
  return { scene, region: scene.regions.contents[0], token: scene.tokens.contents[0], actor };
}

/**
 * Walks the token off the ledge, checks the fall and undoes it. The scene stays inactive so that players are not moved
 * to it, so the walk gives an offer, which is then accepted.
 * @param {Services} services
 * @param {TokenDocument} token
 * @param {Actor} actor
 * @param {CheckRecorder} recorder
 */
async function walkOff(services, token, actor, { check, note }) {
  if (!setting("automatic")) return note("Walking off a ledge", "not tried, as Automatic falls is off in the settings");
  if (!services.rules.isRunning) return;
  // A system may store 0 where it had nothing, as dnd5e does for temporary hit points.
  // And dnd5e 6 marks any token above its level's base as falling.
  const statuses = () => [...actor.statuses].filter((status) => status !== "falling");
  const sheet = () =>
    JSON.stringify([actor.toObject().system, actor.items.map(idOf), statuses()], (_key, value) => value ?? 0);
  const before = sheet();
  const noticed = nextCard(token);
  await token.move({ x: 3 * SPACE, y: SPACE });
  const first = await noticed;
  if (!check("walking off the ledge is noticed", !!first) || !first) return;

  const card =
    first.entries[0].kind === "offer"
      ? (await services.submit({ type: "accept", card: first.id, harm: true })).id
      : first.id;
  if (card && setting("confirm")) await services.submit({ type: "apply", card });
  const message = game.messages.get(card ?? "");
  const [entry] = cardOn(message)?.entries.filter(isEvent) ?? [];
  const target = entry?.targets[0];
  if (!check("a card is posted", !!message && !!target) || !message || !card) return;
  check("the token lands", placeOf(token).elevation === 0);
  check("the sheet takes the damage", !!target.receipt?.amount && sheet() !== before);
  check("the card is drawn", !!(await message.renderHTML()).querySelector(".hl-card"));
  // A private card carries no rolls, so they are made here as a public one's would be.
  const dice = entry.outcome?.rolls.filter(({ is_damage }) => is_damage) ?? [];
  const rolls = dice.map((roll) => Roll.fromData(JSON.parse(foundryRoll(roll) ?? "{}")));
  const rendered = await Promise.all(rolls.map((roll) => roll.render()));
  check(
    "its dice are Foundry rolls",
    String(rolls.map(({ total }) => total)) === String(dice.map(({ total }) => total)) && rendered.every(Boolean),
  );

  await services.submit({ type: "undo", card });
  check("Undo restores the sheet", sheet() === before);
  check("Undo restores the position", placeOf(token).x === SPACE && placeOf(token).elevation === HEIGHT);
}

/**
 * @param {TokenDocument} token
 * @returns {Promise<import("../core/ledger/types").Card | undefined>}
 */
function nextCard(token) {
  return new Promise((resolve) => {
    const hook = Hooks.on("createChatMessage", (message) => {
      if (cardOn(message)?.scene === token.parent?.id) finish(cardOn(message));
    });
    /** @type {typeof resolve} */
    const finish = (card) => {
      Hooks.off("createChatMessage", hook);
      resolve(card);
    };
    setTimeout(finish, OFFER_MS);
  });
}

/**
 * Deletes the module's cards for the scratch scene, and any messages that the game system posted for its token.
 * @param {Scene} scene
 * @param {TokenDocument} token
 */
async function removeTraces(scene, token) {
  const isOurs = (/** @type {ChatMessage} */ message) =>
    cardOn(message)?.scene === scene.id || message.speaker.token === token.id;
  for (const message of game.messages.filter(isOurs)) await message.delete();
}
