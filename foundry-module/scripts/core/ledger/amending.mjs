/** Asks the rules on behalf of a command or a dialog. None of this changes the ledger. */

import { isSame } from "../equality.mjs";
import { derivedId } from "../ids.mjs";
import { KIND_OF_EVENT } from "../kinds/index.mjs";
import { unitSize } from "../measures.mjs";
import { wireName } from "../text.mjs";
import { isEvent } from "./entries.mjs";
import { namedEntries } from "./inputs/checks.mjs";
import { canDecide } from "./lifecycle.mjs";
import { withWholeLists } from "./list-edits.mjs";
import { isCastByHand } from "./reactions.mjs";
import { askRules, readEvent, trialOf, tryOut } from "./trials.mjs";
import { withValues } from "./wire.mjs";

/** @import { Sent } from "../commands" */
/** @import { Asking, EventEntry } from "../kinds/types" */
/** @import { Outcome } from "../protocol" */
/** @import { Values } from "../sheet/types" */
/** @import { Trial } from "./inputs" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { EventFacts, EventKindName } from "./types" */

/** @type {(ledger: Ledger, command: Sent<"amend" | "reroll">) => EventEntry[]} */
export const entriesToAmend = (ledger, command) =>
  namedEntries(ledger, command)
    .entries.filter(isEvent)
    .filter(({ targets }) => targets.some(({ state }) => canDecide(state, "amend")));

/**
 * An entry's new outcome after Change… or Reroll.
 * @param {() => Ledger} view
 * @param {EventEntry} entry
 * @param {Sent<"amend" | "reroll">} command
 * @returns {Asking<Trial>}
 */
export function* amendment(view, entry, command) {
  const trial = trialOf(entry);
  if (isCastByHand(view(), entry)) trial.event.caster = null;
  if (command.type === "reroll") {
    Object.assign(trial.event, { seed: view().world.drawSeed(), firstSeed: undefined });
  } else {
    const { inputs: edits, options, surface = entry.event.surface, ...rest } = command.changes;
    const inputs = withWholeLists(edits, {
      ...(entry.event.afterSkip ?? entry.event.previous)?.state.inputs,
      ...entry.event.inputs,
    });
    if (options) trial.event.options = withValues(entry.event.options, options);
    Object.assign(trial.event, rest, { surface: surface ?? undefined, inputs: withValues(entry.event.inputs, inputs) });
  }
  yield* tryOut(view, trial);
  const { complete } = view().kindOf(entry);
  if (complete) yield* complete(view, trial, entry.event.inputs);
  return trial;
}

/**
 * Whether Change… would keep an entry's dice. An entry with no seed keeps them only while the bridge's key is the same.
 * @param {() => Ledger} view
 * @param {EventEntry} entry
 * @returns {Asking<boolean>}
 */
export function* keepsDice(view, entry) {
  const rolls = entry.outcome?.rolls ?? [];
  if (entry.event.seed || !rolls.length) return true;
  const trial = trialOf(entry);
  yield* askRules(view, trial);
  const facesOf = (/** @type {typeof rolls} */ some) => some.map(({ faces }) => faces);
  return isSame(facesOf(trial.outcome?.rolls ?? []), facesOf(rolls));
}

/**
 * Makes a trial, with a fresh id, for an event that has no entry.
 * @param {Ledger} ledger
 * @param {string} scene
 * @param {EventKindName} kind
 * @param {EventFacts} event
 */
export function trialOfIntent({ world }, scene, kind, event) {
  const id = derivedId(world.drawSeed());
  const entry = { id, scene, kind: KIND_OF_EVENT[kind], group: id, card: id, stage: "done", targets: [], event };
  return trialOf(/** @type {EventEntry} */ (/** @type {unknown} */ (entry)));
}

/**
 * Resolves an event or its odds for a dialog's preview, and returns the rules' raw reply.
 * @param {() => Ledger} view
 * @param {"event" | "odds"} type
 * @param {string} scene
 * @param {EventKindName} kind
 * @param {EventFacts & { assumed?: Values }} intent `assumed` are edits to everyone's traits.
 * @returns {Asking<unknown>}
 */
export function* rehearsal(view, type, scene, kind, intent) {
  const sent = readEvent(view(), trialOfIntent(view(), scene, kind, { ...intent, timing: undefined }));
  for (const body of [sent.subject, ...(sent.stick ?? [])]) body.traits = withValues(body.traits, intent.assumed);
  // Only the GM reads a rehearsal, so it has the names that players may not see.
  for (const body of [sent.subject, sent.other ?? [], sent.stick ?? []].flat())
    body.name = wireName(view().world.token(scene, body.id)?.name ?? body.name ?? "");
  const unit = sent.distance?.unit;
  const units = view().world.catalogue()?.units ?? {};
  const isInSeconds = unit !== undefined && unit !== sent.scene_unit && !unitSize(units, unit);
  const distance = isInSeconds ? /** @type {Outcome} */ (yield sent).distance : undefined;
  if (distance && distance.unit !== unit) return yield* rehearsal(view, type, scene, kind, { ...intent, distance });
  return yield { ...sent, type };
}
