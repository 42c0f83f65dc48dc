/** The two cases in which Undo asks first: a macro names no card, or a sheet's history since the hit is not known. */

import { undoableEntries } from "../../core/ledger/cards.mjs";
import { isEvent } from "../../core/ledger/entries.mjs";
import { actorOfTarget } from "../../foundry/sheet-flags.mjs";
import { cardOn, timelineOf } from "../../foundry/stored.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { notify, show, t } from "../../foundry/words.mjs";
import { onEntries } from "../commands.mjs";
import { el } from "../dom.mjs";
import { openForm } from "../form.mjs";

/** @import { Command } from "../../core/commands" */
/** @import { Entry, Part } from "../../core/kinds/types" */

/**
 * Confirms undoing the selected tokens' latest card.
 * @param {Scene} scene
 * @param {TokenDocument[]} selected If empty, the scene's latest card is used.
 * @returns {Promise<Command | undefined>}
 */
export async function askForUndo(scene, selected) {
  const candidates = (selected.length ? selected : scene.tokens.contents).flatMap((token) =>
    timelineOf(token).cards.flatMap((id) => {
      const card = cardOn(game.messages.get(id));
      return card && undoableEntries(card, idOf(token)).length ? [card] : [];
    }),
  );
  const timeOf = (/** @type {{ entries: Entry[] }} */ { entries }) => Math.max(...entries.map(({ at }) => at));
  const card = candidates.sort((a, b) => timeOf(a) - timeOf(b)).at(-1);
  if (!card) return void notify("info", t("Error.nothingToUndo"));
  const entries = undoableEntries(card);
  return openForm({
    title: t("Action.undo"),
    about: card.id,
    content: entries.map((entry) => el("p", {}, titleOf(entry))),
    actions: [[t("Action.undo"), () => ({ type: /** @type {const} */ ("undo"), ...onEntries(entries) })]],
  }).answer;
}

/** @param {Entry} entry */
function titleOf(entry) {
  if (entry.kind === "collapse") return t(`Collapse.${entry.changes[0].what}`);
  return isEvent(entry) && entry.outcome && show(entry.outcome.card.title);
}

/**
 * Submits an Undo. If a sheet's healing and damage since the hit were not recorded, first asks the GM to confirm the
 * hit points to restore.
 * @param {import("../../services").Services} services
 * @param {Part[]} parts
 * @param {Extract<Command, { type: "undo" }>} command
 */
export function undoUnlessInDoubt(services, parts, command) {
  const doubts = parts.flatMap(({ entry, target }) => {
    const actor = target?.state === "applied" ? actorOfTarget(entry.scene, target) : undefined;
    const amount = actor && target && services.uncertainRefund(actor, target.key, target.receipt);
    return actor && amount ? [t("Form.refund", { name: actor.name, amount })] : [];
  });
  if (!doubts.length) return services.submit(command);
  return openForm({
    title: t("Action.undo"),
    about: command.card,
    content: doubts.map((doubt) => el("p", {}, doubt)),
    actions: [[t("Action.undo"), () => services.submit(command)]],
  }).answer;
}
