/** Asks once what a scene's unknown unit means. */

import { eventsOn } from "../../core/ledger/cards.mjs";
import { unitSize } from "../../core/measures.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { saveSetup, setupOf } from "../../foundry/scene-setup.mjs";
import { flagsOf } from "../../foundry/flags.mjs";
import { readScene, cardOn } from "../../foundry/stored.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { report, t } from "../../foundry/words.mjs";
import { el } from "../dom.mjs";
import { measure, row } from "../controls/basic.mjs";
import { openForm } from "../form.mjs";

/** @import { Services } from "../../services" */

/** @param {import("../../core/ledger/types").Card} card */
const waitsForUnit = (card) => eventsOn(card).some(({ wait }) => wait === "unit");

/** @param {Services} services */
export function askForUnitsWhenNeeded(services) {
  const asked = new WeakSet();
  const ask = (/** @type {ChatMessage} */ message) => {
    const card = services.leader.isLeader ? cardOn(message) : undefined;
    const scene = card && waitsForUnit(card) && game.scenes.get(card.scene);
    if (!scene || asked.has(scene)) return;
    asked.add(scene);
    askForUnit(services, scene).catch(report);
  };
  Hooks.on("createChatMessage", ask);
  Hooks.on("updateChatMessage", ask);
}

/**
 * @param {Services} services
 * @param {Scene} scene
 */
export async function askForUnit(services, scene) {
  const label = scene.grid.units;
  const space = row(t("Form.space"), measure(setupOf(scene).space, { name: "space", placeholder: "5 ft" }));
  const save = async () => {
    const { value = 0, unit = "" } = space.read() ?? {};
    const units = services.rules.catalogue?.units;
    if (!value || !unit || (units && !unitSize(units, unit))) throw new Refusal(t("Error.notASpace"));
    await saveSetup(scene, { space: { label, value, unit } });
    return true;
  };
  const content = [el("p", {}, t("Form.spaceQuestion", { scene: scene.name, unit: label })), space.element];
  const form = openForm({
    title: t("Action.setUnit"),
    about: idOf(scene),
    content,
    actions: [[t("Action.save"), save]],
  });
  if (!(await form.answer)) return;
  const waiting = readScene(idOf(scene), flagsOf(scene)).cards.filter(waitsForUnit);
  await Promise.all(waiting.map(({ id }) => services.submit({ type: "retry", card: id })));
}
