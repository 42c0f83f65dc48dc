/** Lets macros and other modules alter a result before it is applied, and tells them once it has been. */

import { isSame } from "../core/equality.mjs";
import { KINDS } from "../core/kinds/index.mjs";
import { bodiesOf, continues, isOnMovementTrack, subjectsOf, targetOf } from "../core/ledger/entries.mjs";
import { Refusal } from "../core/refusal.mjs";
import { messageOf } from "../core/text.mjs";
import { vetEffects } from "../core/vetting.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";

/** @import { EventEntry } from "../core/kinds/types" */
/** @import { Trial } from "../core/ledger/inputs" */
/** @import { Effect } from "../core/ledger/types" */

/**
 * Whether an effect moves a token or continues its fall. Hooks may not alter these: the descent is already planned.
 * @param {Effect} effect
 */
const isTravel = ({ type }) => type === "move" || type === "ongoing";

/** @param {EventEntry} entry */
const harmIn = ({ outcome }) => (outcome?.effects ?? []).filter((effect) => !isTravel(effect));

/** @param {EventEntry} entry */
const about = ({ card, kind, event }) => ({ id: card, kind: KINDS[kind].eventKind, rules: event.rules });

/**
 * Calls the `preApply` hook, and replaces the trial's effects with those that the listeners leave.
 * @param {Trial} trial
 * @returns {boolean} False if a listener cancels the result.
 */
export function passesHooks(trial) {
  const { scene, event, outcome } = trial;
  const effects = harmIn(trial);
  const [token, other] = [event.subject, event.other ?? ""].map((body) => tokenOf(scene, body) ?? null);
  const result = { ...about(trial), token, other, effects: structuredClone(effects) };
  if (!Hooks.call("hardLanding.preApply", result)) return false;
  if (!outcome || isSame(result.effects, effects)) return true;
  try {
    if (!Array.isArray(result.effects)) throw new TypeError("effects");
    // Drop any effect whose amount a listener has reduced to 0.
    const left = result.effects.filter((effect) => Object(effect).amount !== 0);
    const altered = vetEffects(left, bodiesOf(event)).filter((effect) => !isTravel(effect));
    const card = { ...outcome.card, notes: [...outcome.card.notes, phrase("Card.altered")] };
    trial.outcome = { ...outcome, card, effects: [...altered, ...outcome.effects.filter(isTravel)] };
    return true;
  } catch (error) {
    throw new Refusal(phrase("Error.badHook", { field: messageOf(error) }));
  }
}

/**
 * Calls the `applied` hook for one target.
 * @param {EventEntry} entry
 * @param {string} id A token whose sheet and place have just been written.
 */
export function announce(entry, id) {
  const token = tokenOf(entry.scene, id);
  const target = targetOf(entry, id);
  if (!token || !target) return;
  const { descent, revision } = target;
  const cameDown = isOnMovementTrack(entry) && subjectsOf(entry.event).includes(id) && !entry.outcome?.stays;
  const isOnFloor = !descent || descent.at.elevation <= descent.floor.height;
  const isRepeat = revision > 1;
  Hooks.callAll("hardLanding.applied", {
    ...about(entry),
    token,
    isRepeat,
    effects: structuredClone(harmIn(entry).filter((effect) => effect.target === id)),
    landed: cameDown && isOnFloor && entry.event.distance?.value !== 0 && !continues(entry, id) && !isRepeat,
  });
}
