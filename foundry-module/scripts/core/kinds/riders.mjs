/** Riders who fall because their mount falls. Each rider has its own entry, in the mount's group. */

import { distanceBetween } from "../ground/contact.mjs";
import { samePlace } from "../ground/ground.mjs";
import { addEvent, eventsOfGroup } from "../ledger/adding.mjs";
import { allowed } from "../ledger/allowed.mjs";
import { withdraw } from "../ledger/endings.mjs";
import { rowsOf } from "../ledger/entries.mjs";
import { isUndecided, revise } from "../ledger/resolving.mjs";
import { isBusy, placeOnTimeline } from "../ledger/timeline.mjs";
import { applyDescent, canStayUp, comesDown, isFromMap, undoDescent, withdrawAndPutBack } from "./descent.mjs";
import { surfaceOf, withSeat } from "./fall-ground.mjs";

/** @import { Drop, Floor, Place } from "../ground/types" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Cause, QueueItem } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { FallCause } from "./fall.mjs" */
/** @import { EventEntry, Fall, Push } from "./types" */

/**
 * Returns the riders who fall with a mount. A token attached from a distance is left to the module that carries it.
 * @param {Ledger} ledger
 * @param {TokenView} mount
 * @param {Place} back Where the mount last stood.
 */
export function ridersFallingWith(ledger, mount, back) {
  const isOnMount = (/** @type {TokenView} */ rider) =>
    rider.isRiding() || [mount.place, back].some((place) => distanceBetween(rider.box(), mount.box(place)) <= 0);
  const isDescending = (/** @type {TokenView} */ rider) =>
    !!ledger.peekTimeline(mount.scene.id, rider.id).tracks.movement.ongoing;
  return mount.riders().filter((rider) => isOnMount(rider) && !isDescending(rider));
}

/**
 * @param {Ledger} ledger
 * @param {TokenView[]} riders
 * @param {TokenView} token The mount.
 * @param {{ drop: Drop & { floor: Floor }, mount: EventEntry, cause: FallCause }} fall
 */
export function addRiders(ledger, riders, token, { drop, mount, cause }) {
  const { rules, distance, timing, byPlayer } = mount.event;
  for (const rider of riders) {
    const event = {
      rules,
      subject: rider.id,
      distance,
      inputs: {},
      timing,
      byPlayer,
      ...seatOf(rider, token, drop),
      mapped: surfaceOf(drop.floor),
      mount: mount.id,
      couldFly: canStayUp(rider),
      needsApply: byPlayer && !rider.isOwnedBy(cause.mover ?? "") ? [rider.id] : undefined,
    };
    addEvent(ledger, mount.scene, "fall", event, mount, { index: prepareRiderTrack(ledger, rider, cause) });
  }
}

/**
 * A mount's drop, raised to where its rider sits.
 * @param {TokenView} rider
 * @param {TokenView} mount
 * @param {Drop & { floor: Floor }} drop
 */
function seatOf(rider, mount, { start, back, floor }) {
  // The mount may be shown lower than it fell from, or still higher.
  const seats = [start, mount.place].map(({ elevation }) => rider.place.elevation - elevation);
  const lift = seats.some((seat) => seat >= 0) ? Math.min(...seats.filter((seat) => seat >= 0)) : 0;
  const above = (/** @type {Place} */ place) => ({ ...place, elevation: place.elevation + lift });
  return {
    start: above(start),
    back: above(back),
    floor: withSeat(floor, lift),
  };
}

/**
 * Prepares a rider's track for its fall, and returns the fall's index in the queue. The fall goes after everything that
 * the rider had done by the time of the mount's move.
 * @param {Ledger} ledger
 * @param {TokenView} rider
 * @param {Cause} cause
 */
function prepareRiderTrack(ledger, rider, cause) {
  const timeline = ledger.timeline(rider.scene.id, rider.id);
  const track = timeline.tracks.movement;
  if (!isBusy(track)) timeline.position = { seen: rider.place, to: rider.place, at: 0 };
  const isEarlier = (/** @type {QueueItem} */ item) =>
    item.type === "entry" || item.at <= cause.at || ("group" in item && item.group === cause.group);
  return track.queue.findLastIndex(isEarlier) + 1;
}

/** @type {(ledger: Ledger, mount: Fall | Push) => Fall[]} */
export const fallsOfRiders = (ledger, mount) =>
  eventsOfGroup(ledger, mount.group)
    .filter((entry) => entry.kind === "fall")
    .filter(({ event }) => event.mount === mount.id);

/**
 * Updates the riders' falls after a correction changes whether their mount falls, such as a rerolled save at an edge.
 * @param {Ledger} ledger
 * @param {Fall | Push} mount
 * @param {Fall | Push} before
 */
export function followMount(ledger, mount, before) {
  if (comesDown(mount) === comesDown(before)) return;
  for (const rider of fallsOfRiders(ledger, mount))
    if (comesDown(mount)) restoreRiderFall(ledger, rider, mount);
    else takeBackRiderFall(ledger, rider, mount);
}

/** @type {(ledger: Ledger, rider: Fall, mount: Fall | Push) => void} */
function takeBackRiderFall(ledger, rider, mount) {
  const [row] = rowsOf([rider]);
  if (row?.target.state === "applied") {
    if (allowed(ledger, { type: "undo", ...row })) undoDescent(ledger, { ...row, entry: rider });
  } else if (isUndecided(rider)) {
    revise(rider, {});
    staysWithMount(ledger, rider, mount);
  }
}

/**
 * Cancels a rider's fall. A rider who was moved over the edge goes back with the mount, unless the mount hangs there.
 * @param {Ledger} ledger
 * @param {EventEntry} rider
 * @param {EventEntry} mount
 */
export function staysWithMount(ledger, rider, mount) {
  const hangs = isFromMap(mount) && samePlace(mount.targets[0]?.descent?.shown, mount.event.start);
  (hangs ? withdraw : withdrawAndPutBack)(ledger, rider, rider.event.subject, "mountStayed");
  // The rider's own move over the edge may still be on its way, and must not strand the rider there.
  const timeline = ledger.timeline(rider.scene, rider.event.subject);
  const seen = isFromMap(rider) && rider.event.start;
  if (seen && timeline.position && !hangs) timeline.position = { ...timeline.position, seen };
}

/**
 * Restores a rider's fall after a correction makes the mount fall. A rider who has moved away is left alone.
 * @type {(ledger: Ledger, rider: Fall, mount: Fall | Push) => void}
 */
function restoreRiderFall(ledger, rider, mount) {
  const { scene, event } = rider;
  const token = ledger.world.token(scene, event.subject);
  const place = token && placeOnTimeline(ledger.peekTimeline(scene, token.id), token);
  if (!place || ![event.back, event.start].some((seat) => samePlace(place, seat))) return;
  if (rider.cancelled === "mountStayed") return void addEvent(ledger, scene, "fall", event, rider, { index: 0 });
  const [row] = rowsOf([rider]);
  const isDue = row?.target.state === "undone" && mount.targets[0]?.state === "applied";
  if (isDue && allowed(ledger, { type: "apply", ...row })) applyDescent(ledger, { ...row, entry: rider }, "apply");
}

/**
 * Returns a token, its mount and all their riders. In a long fall they take each round together.
 * @param {TokenView} token
 * @returns {TokenView[]}
 */
export function withFellowTravellers(token) {
  const carries = (/** @type {TokenView} */ mount) => mount.riders().some(({ id }) => id === token.id);
  const mounts = token.hold() === "carried" ? token.scene.tokens().filter(carries) : [];
  const all = [token, ...mounts].flatMap((each) => [each, ...each.riders()]);
  return [...new Map(all.map((each) => [each.id, each])).values()];
}
