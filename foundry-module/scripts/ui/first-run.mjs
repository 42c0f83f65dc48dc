/**
 * A GM's one-time prompts: pair a bridge if this copy has no bundled rules, set up an unknown game system, or turn off
 * the system's own falling.
 */

import { saveSetting, setting } from "../foundry/settings.mjs";
import { report, t } from "../foundry/words.mjs";
import { el } from "./dom.mjs";
import { openForm } from "./form.mjs";
import { openRulesPanel } from "./dialogs/rules.mjs";
import { openStatusPanel } from "./status.mjs";

/** @import { Services } from "../services" */

/** @param {Services} services */
export function greet(services) {
  const { rules, leader } = services;
  void rules.started().then(() => {
    if (rules.browser.cause?.why === "absent" && !setting("link") && !setting("setupAsked")) openStatusPanel(services);
  });
  const stop = leader.changes.add(() => {
    if (!rules.isRunning || !leader.isLeader) return;
    stop();
    askOnce(services).catch(report);
  });
}

/** @param {Services} services */
async function askOnce(services) {
  const { known, ownFalling } = services.system;
  if (!setting("setupAsked")) {
    await saveSetting("setupAsked", true);
    if (!known) await openRulesPanel(services, t("Form.unknownSystem", { system: game.system.title }));
  }
  // A system may gain its own falling in an update, long after the first run.
  if (!ownFalling?.isOn() || setting("rivalAsked")) return;
  await saveSetting("rivalAsked", true);
  openForm({
    title: t("OwnFalling.title"),
    content: [el("p", {}, t("OwnFalling.text", { system: game.system.title }))],
    actions: [
      [t("OwnFalling.turnOff"), () => ownFalling.turnOff()],
      [t("OwnFalling.keep"), () => undefined],
    ],
  });
}
