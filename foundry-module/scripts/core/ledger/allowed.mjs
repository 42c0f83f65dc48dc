/** The one place that says what can be done. Cards ask it which buttons to show, and commands ask it before they act. */

import { wording } from "../text.mjs";
import { rowOfRound, stateOf } from "./cards.mjs";
import { continues, descends, isEvent, onlyEnds, takesRounds } from "./entries.mjs";
import { canDecide, hasFailed } from "./lifecycle.mjs";
import { isBeingStopped, mayGoOn } from "./owed-rounds.mjs";
import { standingOf, wouldResume } from "./rounds.mjs";
import { MOVEMENT, roundsGiven, trackOf } from "./timeline.mjs";

/** @import { NextRound } from "../commands" */
/** @import { Entry, EventEntry, Kind, Part } from "../kinds/types" */
/** @import { Words } from "../text.mjs" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Row } from "./types" */

/**
 * What a GM can do to a part of a card. For `apply`, `together` are the other entries that the same click applies. For
 * `amend`, `trial` has the new outcome, if that is known yet.
 * @template {Entry} [E=Entry]
 * @typedef {Part<E> & {
 *   type: "apply" | "amend" | "undo" | "undoWhole" | "dismiss" | "accept" | "setDown",
 *   together?: Entry[],
 *   trial?: EventEntry,
 * }} Action
 */

/**
 * What a GM can do to a whole entry that is not finished, or to one of a token's tracks.
 * @typedef {{ type: "retry" | "cancel", entry: Entry }} EntryAction
 * @typedef {{ type: "stop", scene: string, token: string, track: string } | ({ type: "advance", scene: string } & NextRound)} TrackAction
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
      return unless(canRetry(ledger, action.entry));
    case "cancel":
      return unless(action.entry.stage === "waiting");
    default: {
      const kind = /** @type {Kind<Entry>} */ (ledger.kinds[action.entry.kind]);
      return obstacleOfState(action) ?? obstacleOnRow(ledger, action) ?? kind.obstacle?.(ledger, action);
    }
  }
}

/**
 * The entries that one click on Apply would bring about, and on which its other parts may depend.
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
const unless = (isAsSeen) => (isAsSeen ? undefined : wording("Error.cardChanged"));

/** @type {(ledger: Ledger, entry: Entry) => boolean} A new leader takes up only the work that it finds on a scene. */
function canRetry({ world }, entry) {
  if (entry.stage === "applying") return hasFailed(entry) || !world.scene(entry.scene);
  return isEvent(entry) && (entry.wait === "error" || entry.wait === "unit");
}

/** @param {Action} action */
function obstacleOfState(action) {
  const { type, entry } = action;
  if (entry.kind === "offer") return unless(entry.stage === "offered");
  if (type === "accept" || type === "setDown" || (type === "amend" && !isEvent(entry))) return unless(false);
  const state = stateOf(/** @type {Parameters<typeof stateOf>[0]} */ (action));
  return unless(canDecide(state, type === "undoWhole" ? "undo" : type));
}

/** @type {(ledger: Ledger, action: Action) => Words | undefined} */
function obstacleOnRow(ledger, { type, entry, target, trial }) {
  if (!target || !isEvent(entry)) return undefined;
  const row = { entry, target };
  const sheetProblem = () => ledger.world.sheetProblem(entry.scene, target);
  switch (type) {
    case "apply":
      if (takesRounds(row) && standingOf(ledger, row)?.isFree === false) return wording("Error.cannotResume");
      // Nothing of this result is on any sheet now, so it can go to whichever sheet the token has.
      return ledger.world.token(entry.scene, target.token)?.actor ? undefined : sheetProblem();
    case "amend":
      if (target.followed) return wording("Error.overtaken");
      if (isBoundByLaterRounds(ledger, row, trial)) return wording("Error.cannotResume");
      return target.state === "applied" ? sheetProblem() : undefined;
    case "undo":
      if (target.followed || (onlyEnds(row) && !wouldResume(ledger, row))) return wording("Error.overtaken");
      if (isOldestKept(ledger, row)) return wording("Error.oldestRound");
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
  if (target.ended) return descends(entry);
  const goesOn = continues(entry, target.token) || continues(trial, target.token);
  return goesOn && standingOf(ledger, row)?.isFree === false;
}

/** @type {(ledger: Ledger, row: Row) => boolean} Whether its card has dropped the round before, which Undo would go back to. */
function isOldestKept(ledger, { entry: { card, event }, target: { token } }) {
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
