/** The Next round dialog. */

import { withValues } from "../../core/ledger/wire.mjs";
import { timelineOf } from "../../foundry/stored.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { notify, t } from "../../foundry/words.mjs";
import { nextRoundsOf } from "../commands.mjs";
import { namesLine } from "./action-fields.mjs";
import { el, folded } from "../dom.mjs";
import { fieldRows } from "../controls/fields.mjs";
import { openForm } from "../form.mjs";
import { inputsOf } from "../rule-sets.mjs";

/** @import { Command } from "../../core/commands" */

/**
 * @param {import("../../services").Services} services
 * @param {Scene} scene
 * @param {TokenDocument[]} selected If empty, the dialog is for every token on the scene.
 * @returns {Promise<Command | undefined>}
 */
export async function askForRound(services, scene, selected) {
  const all = scene.tokens.contents.flatMap((token) =>
    nextRoundsOf(token).map((round) => ({ token, round, ongoing: timelineOf(token).tracks[round.track]?.ongoing })),
  );
  const chosen = selected.length ? all.filter(({ token }) => selected.includes(token)) : all;
  if (!chosen.length) return void notify("info", t("Error.nothingToAdvance"));

  // Inputs belong to one rule set and kind, so a mixed selection gets none.
  const [{ ongoing: first }] = chosen;
  const alike = chosen.every(
    ({ ongoing }) => ongoing?.state.kind === first?.state.kind && ongoing?.state.rules === first?.state.rules,
  );
  const fields =
    first && alike
      ? inputsOf(services, first.state.rules, first.state.kind).filter(({ when }) => when !== "start")
      : [];
  const inputs = fieldRows(fields, ...chosen.map(({ ongoing }) => ({ bases: ongoing?.state.inputs })));
  /** @type {(some: typeof all, pace: "round" | "skip", withInputs: boolean) => Command} */
  const advance = (some, pace, withInputs) => ({
    type: "advance",
    scene: idOf(scene),
    rounds: some.map(({ round }) => round),
    inputs: withInputs ? withValues({}, inputs.edits()) : {},
    pace,
  });
  /** @type {[string, () => Command][]} */
  const actions = [[t("Action.advance"), () => advance(chosen, "round", true)]];
  const canSkip = chosen.some(({ ongoing }) => ongoing?.descent);
  if (canSkip) actions.push([t("Action.skip"), () => advance(chosen, "skip", true)]);
  if (all.length > chosen.length) actions.push([t("Action.advanceAll"), () => advance(all, "round", false)]);
  return openForm({
    title: t("Action.advance"),
    about: JSON.stringify(chosen.map(({ round }) => round)),
    content: [
      namesLine([...new Set(chosen.map(({ token }) => token))]),
      ...inputs.common,
      folded(t("Form.more"), ...inputs.rare),
      canSkip && el("p", { class: "hint" }, t("Card.skipNote")),
    ],
    actions,
  }).answer;
}
