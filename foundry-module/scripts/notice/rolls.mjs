/**
 * Reports game system rolls that push a token. Roll hooks fire only in the roller's tab, so rolls are read from chat.
 */

import { derivedId } from "../core/ids.mjs";
import { rulesNamed } from "../core/ledger/wire.mjs";
import { isSmallEnough, rowsAbout } from "../core/roll-pushes.mjs";
import { isPushedByOthers } from "../foundry/other-modules.mjs";
import { sourceOf } from "../foundry/pushing.mjs";
import { setting } from "../foundry/settings.mjs";
import { idOf, placeOf } from "../foundry/tokens.mjs";
import { about, submitInBackground } from "./submit.mjs";

/** @import { Services } from "../services" */
/** @import { SystemRoll } from "../systems/adapter" */

/** @param {Services} services */
export function watchRolls(services) {
  const { rollIn } = services.system;
  if (!rollIn) return;
  /** @type {(message: ChatMessage, isDeleted?: boolean) => void} */
  const read = (message, isDeleted) => {
    const roll = rollIn(message);
    // This runs in the background on other packages' messages, so errors are logged and not shown.
    if (roll && setting("rollPushes") !== "never") reportRoll(services, message, roll, isDeleted).catch(console.warn);
  };
  Hooks.on("createChatMessage", (message) => read(message));
  // Legendary Resistance changes a save afterwards. Ignore updates that touch only other modules' data.
  Hooks.on("updateChatMessage", (message, changed) => {
    const { flags, system, rolls } = Object(changed);
    if (system || rolls || flags?.[game.system.id]) read(message);
  });
  Hooks.on("deleteChatMessage", (message) => read(message, true));
}

/** @type {(services: Services, message: ChatMessage, roll: SystemRoll, isDeleted: boolean | undefined) => Promise<void>} */
async function reportRoll(services, message, roll, isDeleted) {
  const { actor, occasion, isReroll } = roll;
  const results = roll.results.filter(({ token }) => token !== actor && token.parent === actor.parent);
  await services.rules.started();
  const rules = rulesNamed(services.rules.catalogue, setting("fallRules"));
  const rows = (rules ? rowsAbout(rules, services.optionsOf(rules), roll) : []).filter(
    ({ isOwn, marks }) => isOwn || setting("rollPushes") === "always" || !isPushedByOthers(marks),
  );
  if (!rows.length || !results.length) return;

  const sizeOf = (/** @type {TokenDocument} */ token) => services.bodyOf(token, undefined).size;
  const pushes = results.map(({ token, triggers }) => ({
    token,
    row: rows.find((row) => triggers.includes(row.trigger) && isSmallEnough(row, sizeOf(actor), sizeOf(token))),
  }));
  const targets = Object.fromEntries(
    pushes.map(({ token, row }) => [
      idOf(token),
      { place: placeOf(token), distance: row && { value: row.feet, unit: "ft" } },
    ]),
  );
  const { label } = pushes.find(({ row }) => row)?.row ?? rows[0];
  const facts = { occasion, message: idOf(message), label, source: sourceOf(actor), targets, isReroll, isDeleted };
  const mayJoin = occasion === message.id && roll.possible.includes("failed-save");
  const id = derivedId(idOf(message), String(isDeleted), ...pushes.map(({ row }) => row?.feet ?? 0));
  submitInBackground(services, { type: "pushRoll", ...about(actor), ...facts, mayJoin }, id);
}
