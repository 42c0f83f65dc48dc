/** Checks a fall that has not been applied against the map as it is now. */

import { isSame } from "../equality.mjs";
import { onFloor } from "../ground/ground.mjs";
import { eventsOfGroup } from "../ledger/adding.mjs";
import { withdraw } from "../ledger/endings.mjs";
import { bodiesOf, targetOf } from "../ledger/entries.mjs";
import { landingRows } from "../ledger/landings.mjs";
import { isUndecided, revise } from "../ledger/resolving.mjs";
import { isBusy } from "../ledger/timeline.mjs";
import { wording } from "../text.mjs";
import { canStayUp, comesDown, isFromMap } from "./descent.mjs";
import { fallersWith, fallTo, surfaceOf, wayDown, withSeat } from "./fall-ground.mjs";
import { fallsOfRiders } from "./riders.mjs";

/** @import { Floor } from "../ground/types" */
/** @import { Action } from "../ledger/allowed.mjs" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Cancellation } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { EventEntry, Fall, Push } from "./types" */

/**
 * Returns the fields of a floor that affect a fall's result. Whether a pit is hidden is not among them.
 * @param {Floor | null} floor
 */
const landingFieldsOf = (floor) => floor && { id: floor.id, height: floor.height, ...surfaceOf(floor) };

/** @type {(entry: Fall | Push, token: TokenView) => boolean} */
const hasGroundChanged = ({ event: { groundSeen, start } }, token) =>
  groundSeen !== undefined && !isSame(landingFieldsOf(groundSeen), landingFieldsOf(token.groundBelow(start)));

/**
 * Updates a fall's height and surface, or withdraws the fall if its token would no longer fall. Riders' falls are
 * updated with their mount's.
 * @param {Ledger} ledger
 * @param {Fall | Push} entry
 */
export function reviewFall(ledger, entry) {
  const { event } = entry;
  const token = ledger.world.token(entry.scene, event.subject);
  const isUnapplied = entry.stage === "waiting" || entry.targets[0]?.state === "held";
  if (!token || !event.start || event.mount || !isUnapplied) return;

  const falls = isFromMap(entry) && !!event.distance?.value;
  if (falls && !event.couldFly && canStayUp(token)) return withdrawAll(ledger, entry, "heldUp");
  if (!hasGroundChanged(entry, token)) return;
  const { floor, airborne } = token.footing(event.start);
  if (!isUndecided(entry) || (isFromMap(entry) && (!floor || !airborne)))
    return withdrawAll(ledger, entry, "groundChanged");
  const previous = event.afterSkip ?? event.previous;
  if (previous) return revise(entry, wayDown(ledger, token, previous));
  if (!floor || !event.floor) return revise(entry, { mapped: undefined, groundSeen: undefined });

  const other = token.landsOn(onFloor(event.start, floor), fallersWith(ledger, entry.group));
  revise(entry, { ...fallTo(token, event.start, floor), other });
  revise(entry, { needsApply: [...(entry.event.needsApply ?? []), ...(other ? [other] : [])] });
  for (const rider of fallsOfRiders(ledger, entry).filter(isUndecided)) {
    const seat = (rider.event.floor?.height ?? 0) - event.floor.height;
    revise(rider, { floor: withSeat(floor, seat), distance: entry.event.distance, mapped: surfaceOf(floor) });
  }
}

/** @type {(ledger: Ledger, entry: Fall | Push, why: Cancellation) => void} */
function withdrawAll(ledger, entry, why) {
  for (const each of [entry, ...fallsOfRiders(ledger, entry)]) {
    // A held fall goes back to waiting first, so that its card says why it was cancelled and drops the old figure.
    if (isUndecided(each)) revise(each, {});
    for (const token of bodiesOf(each.event)) if (each.stage !== "cancelled") withdraw(ledger, each, token, why);
  }
}

/**
 * Returns why a fall cannot be applied, if it cannot: the ground has changed, the mount stayed up, or the token has
 * fallen the same drop again. A hit on the token below cannot be applied while the fall itself is taken back.
 * @param {Ledger} ledger
 * @param {Action<Fall | Push>} action
 */
export function obstacleToFallingAgain(ledger, action) {
  if (action.type !== "apply") return undefined;
  const { entry, target, together = [] } = action;
  if (target.token !== entry.event.subject) {
    const state = targetOf(entry, entry.event.subject)?.state;
    const isTakenBack = (state === "undone" || state === "dismissed") && !together.includes(entry);
    return isTakenBack ? wording("Error.nobodyFell") : undefined;
  }
  const { mount, collapse, floor } = entry.event;
  const mountEntry = mount && eventsOfGroup(ledger, entry.group).find(({ id }) => id === mount);
  const leader = mountEntry && isFromMap(mountEntry) ? mountEntry : entry;
  const token = ledger.world.token(entry.scene, leader.event.subject);
  if (!token || !isFromMap(entry) || !floor) return undefined;
  if (leader !== entry && !comesDown(leader)) return wording("Cancelled.mountStayed");

  const collapsesToo = together.some(({ id }) => id === (collapse ?? leader.event.collapse)?.entry);
  if (!collapsesToo && hasGroundChanged(leader, token)) return wording("Error.groundChanged");
  if (target.state === "held") return undefined;
  const timeline = ledger.peekTimeline(entry.scene, target.token);
  const [head] = timeline.tracks.movement.queue;
  const isFallingNow = isBusy(timeline.tracks.movement) && !(head?.type === "entry" && head.played);
  const since = target.takenBackAt ?? entry.at;
  const hasFallenAgain = landingRows(ledger, timeline).some((later) =>
    later.entry.at > since
      ? (later.target.home?.elevation ?? -Infinity) > floor.height
      : (later.target.broughtBackAt ?? 0) > since && sharesDrop(entry, later.entry),
  );
  return isFallingNow || hasFallenAgain ? wording("Error.fellAgain", { name: token.name }) : undefined;
}

/**
 * Whether two falls from the map pass through the same heights.
 * @type {(one: EventEntry, other: EventEntry) => boolean}
 */
function sharesDrop(one, other) {
  if (!isFromMap(one) || !isFromMap(other)) return false;
  const top = Math.min(one.event.start?.elevation ?? -Infinity, other.event.start?.elevation ?? -Infinity);
  return top > Math.max(one.event.floor.height, other.event.floor.height);
}
