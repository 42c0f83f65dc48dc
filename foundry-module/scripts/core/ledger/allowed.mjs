/** Decides which actions are possible now. Cards use this to choose buttons, and commands to check before they act. */

import { wording } from "../text.mjs";
import { rowOfRound, stateOf } from "./cards.mjs";
import { continues, isEvent, isOnMovementTrack, onlyEnds, takesRounds } from "./entries.mjs";
import { canDecide, hasFailed } from "./lifecycle.mjs";
import { isBeingStopped, mayGoOn } from "./owed-rounds.mjs";
import { trackStatusOf, wouldResume } from "./rounds.mjs";
import { MOVEMENT, roundsGiven, trackOf } from "./timeline.mjs";

/** @import { NextRound } from "../commands" */
/** @import { Entry, EventEntry, Kind, Part } from "../kinds/types" */
/** @import { Words } from "../text.mjs" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Row } from "./types" */

/**
 * A GM's action on a part of a card. For `apply`, `together` lists the other entries that the same click applies. For
 * `amend`, `trial` has the new outcome, if already known.
 * @template {Entry} [E=Entry]
 * @typedef {Part<E> & {
 *   type: "apply" | "amend" | "undo" | "undoWhole" | "dismiss" | "accept" | "setDown",
 *   together?: Entry[],
 *   trial?: EventEntry,
 * }} Action
 */

/**
 * A GM's action on an unfinished entry, or on one of a token's tracks.
 * @typedef {{ type: "retry" | "cancel", entry: Entry }} EntryAction
 * @typedef {{ type: "stop", scene: string, token: string, track: string }
 *   | ({ type: "advance", scene: string } & NextRound)} TrackAction
 */

/** @type {(ledger: Ledger, action: Action | EntryAction | TrackAction) => boolean} */
export const allowed = (ledger, action) => obstacleTo(ledger, action) === undefined;

/**
 * Why an action cannot be taken now, in words for the GM.
 * @param {Ledger} ledger
 * @param {Action | EntryAction | TrackAction} action
 * @returns {Words | undefined}
 */
export function obstacleTo(ledger, action) {
  switch (action.type) {
    case "stop":
    case "advance":
      return obstacleOnTrack(ledger, action);
    case "retry":
      return cardChangedUnless(canRetry(ledger, action.entry));
    case "cancel":
      return cardChangedUnless(action.entry.stage === "waiting");
    default: {
      const kind = /** @type {Kind<Entry>} */ (ledger.kinds[action.entry.kind]);
      return obstacleOfState(action) ?? obstacleOnRow(ledger, action) ?? kind.obstacle?.(ledger, action);
    }
  }
}

/**
 * Returns the entries that one click on Apply would apply and that its other parts may depend on: collapses, and events
 * that hit a second body.
 * @param {Ledger} ledger
 * @param {Part[]} parts
 * @returns {Entry[]}
 */
export function appliedTogether(ledger, parts) {
  const canApply = (/** @type {Part} */ part, /** @type {Entry[]} */ together) =>
    allowed(ledger, { type: "apply", ...part, together });
  const collapses = parts.filter((part) => !part.target && canApply(part, [])).map(({ entry }) => entry);
  const causes = parts.filter(
    ({ entry, target }) => isEvent(entry) && entry.event.other && target?.token === entry.event.subject,
  );
  return [...collapses, ...causes.filter((part) => canApply(part, collapses)).map(({ entry }) => entry)];
}

/** @param {boolean} isAsSeen */
const cardChangedUnless = (isAsSeen) => (isAsSeen ? undefined : wording("Error.cardChanged"));

/**
 * Whether Retry can do anything. An applying entry on a deleted scene counts, because a new leader resumes only the
 * work that is stored on a scene.
 * @type {(ledger: Ledger, entry: Entry) => boolean}
 */
function canRetry({ world }, entry) {
  if (entry.stage === "applying") return hasFailed(entry) || !world.scene(entry.scene);
  return isEvent(entry) && (entry.wait === "error" || entry.wait === "unit");
}

/** @param {Action} action */
function obstacleOfState(action) {
  const { type, entry } = action;
  if (entry.kind === "offer") return cardChangedUnless(entry.stage === "offered");
  if (type === "accept" || type === "setDown" || (type === "amend" && !isEvent(entry))) return cardChangedUnless(false);
  const state = stateOf(/** @type {Parameters<typeof stateOf>[0]} */ (action));
  return cardChangedUnless(canDecide(state, type === "undoWhole" ? "undo" : type));
}

/** @type {(ledger: Ledger, action: Action) => Words | undefined} */
function obstacleOnRow(ledger, { type, entry, target, trial }) {
  if (!target || !isEvent(entry)) return undefined;
  const row = { entry, target };
  const sheetProblem = () => ledger.world.sheetProblem(entry.scene, target);
  switch (type) {
    case "apply":
      if (takesRounds(row) && trackStatusOf(ledger, row)?.isFree === false) return wording("Error.cannotResume");
      // The result is on no sheet now, so it can be applied to the token's current actor.
      return ledger.world.token(entry.scene, target.token)?.actor ? undefined : sheetProblem();
    case "amend":
      if (target.followed) return wording("Error.overtaken");
      if (isBoundByLaterRounds(ledger, row, trial)) return wording("Error.cannotResume");
      return target.state === "applied" ? sheetProblem() : undefined;
    case "undo":
      if (target.followed || (onlyEnds(row) && !wouldResume(ledger, row))) return wording("Error.overtaken");
      if (isOldestKeptRound(ledger, row)) return wording("Error.oldestRound");
      return target.receipt && sheetProblem();
    case "undoWhole":
      return target.receipt && sheetProblem();
    default:
      return undefined;
  }
}

/** @type {(ledger: Ledger, row: Row, trial: EventEntry | undefined) => boolean} */
function isBoundByLaterRounds(ledger, row, trial = row.entry) {
  const { entry, target } = row;
  if (target.ended) return isOnMovementTrack(entry);
  const goesOn = continues(entry, target.token) || continues(trial, target.token);
  return goesOn && trackStatusOf(ledger, row)?.isFree === false;
}

/**
 * Whether the card has pruned the previous round, which Undo would need to return to.
 * @type {(ledger: Ledger, row: Row) => boolean}
 */
function isOldestKeptRound(ledger, { entry: { card, event }, target: { token } }) {
  const { previous } = event;
  return token !== event.other && previous?.card === card && !rowOfRound(ledger.card(card), token, previous.round);
}

/** @type {(ledger: Ledger, action: TrackAction) => Words | undefined} */
function obstacleOnTrack(ledger, action) {
  const { scene, track: name } = action;
  const token = ledger.world.token(scene, action.token);
  const timeline = ledger.peekTimeline(scene, action.token);
  const track = trackOf(timeline, name);
  const goesOn = !!token && mayGoOn(ledger, timeline, name);
  if (action.type === "advance") {
    if (!goesOn) return wording("Error.nothingToAdvance");
    const isAsSeen = roundsGiven(track) === action.saw && (!action.group || track.ongoing?.group === action.group);
    return isAsSeen ? undefined : wording("Error.roundGiven");
  }
  const canStop = goesOn && (name === MOVEMENT ? !!track.ongoing : !isBeingStopped(ledger, timeline, name));
  return canStop ? undefined : wording("Error.alreadyEnded", { name: token?.name ?? wording("Card.someone") });
}
