/** Makes records, and puts them on their tokens' timelines. */

import { gap } from "../core/ground/contact.mjs";
import { onFloor } from "../core/ground/ground.mjs";
import { derivedId } from "../core/ids.mjs";
import { KINDS } from "../core/kinds.mjs";
import { cardId, cardIds } from "../core/record/cards.mjs";
import { newRecord, waitFor } from "../core/record/lifecycle.mjs";
import { bodiesOf, isSlide, subjectsOf } from "../core/record/reading.mjs";
import { enqueue, isBusy, noteCard } from "../core/record/timeline.mjs";
import { isRiding } from "../foundry/other-modules.mjs";
import { setting } from "../foundry/settings.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { boxOf, idOf, placeOf, sceneOf, tokenOf } from "../foundry/tokens.mjs";
import { canStayUp, ridersOf, tokenUnder } from "../systems/holds.mjs";
import { surfaceOf } from "./describe.mjs";

/** @import { Drop, Floor, Place } from "../core/ground/types" */
/** @import { CardRecord, Entry, Kind, RecordedEvent, Timing } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

/**
 * What a record comes from. Records of one `group` share a card.
 * @typedef {{ command: string, at: number, group: string, late?: boolean | undefined }} Cause
 */

/**
 * @param {Engine} engine
 * @param {string} scene
 * @param {Kind} kind
 * @param {Omit<RecordedEvent, "id">} facts
 * @param {Cause} cause
 * @param {{ index?: number, batch?: string }} [how] Without an `index`, it goes last in each queue.
 */
export function addRecord({ store }, scene, kind, facts, { command, at, group }, { index, batch } = {}) {
  const [{ track, descends }, { subject, other, before }] = [KINDS[kind], facts];
  const hidden = bodiesOf(facts).some((id) => tokenOf(scene, id)?.hidden);
  const card = cardId(before && !descends ? derivedId(group, command, before.round) : group, hidden);
  const round = (before?.round ?? 0) + 1;
  const id = derivedId(command, subject, other ?? "", kind, round);
  const event = { ...facts, id };
  const record = newRecord({ id, scene, kind, group, card, order: 0, batch: batch ?? card, round, command, at, event });
  if (track) waitFor(record, "earlier");
  store.add(record);
  for (const token of bodiesOf(event).filter((id) => tokenOf(scene, id))) {
    const timeline = store.timeline(scene, token);
    noteCard(timeline, card, at);
    store.saveTimeline(timeline);
    if (!track || !subjectsOf(event).includes(token)) continue;
    const entry = { type: /** @type {const} */ ("record"), command, at, card, record: id };
    enqueue(timeline[track], entry, index);
    timeline[track].card = card;
  }
  return record;
}

/** @type {(engine: Engine, group: string) => CardRecord[]} Those of its public card and of its private one. */
export const recordsOfGroup = ({ store }, group) => cardIds(group).flatMap((id) => store.card(id)?.records ?? []);

/** @type {(engine: Engine, group: string) => string[]} Those who fall together never land on each other. */
export const fallersWith = (engine, group) =>
  recordsOfGroup(engine, group).flatMap(({ event }) => (isSlide(event) ? [] : event.subject));

/**
 * A token's drop onto known ground, and that of each rider with it. It goes first on the token's track.
 * @param {Engine} engine
 * @param {TokenDocument} token
 * @param {Drop & { floor: Floor }} drop
 * @param {Cause & { mover?: string | undefined, timing?: Timing | undefined, together?: string[] }} cause
 * @param {Partial<RecordedEvent>} [more]
 */
export function addDrop(engine, token, { start, floor, back, gap: missed }, cause, more = {}) {
  const [scene, mover] = [idOf(sceneOf(token)), game.users.get(cause.mover ?? "")];
  const fallers = fallersWith(engine, cause.group);
  const own = fallers.includes(idOf(token)) ? { ...cause, group: cause.command } : cause;
  // One who is attached from a distance is left to the module that carries it.
  const isOnIt = (/** @type {TokenDocument} */ rider) =>
    [placeOf(token), back].some((place) => gap(boxOf(rider), boxOf(token, place)) <= 0);
  const riders = ridersOf(token).filter(
    (rider) => !engine.store.timeline(scene, idOf(rider)).place.ongoing && (isRiding(rider) || isOnIt(rider)),
  );
  const shared = {
    byPlayer: !!mover && !mover.isGM,
    rules: setting("fallRules"),
    distance: { value: Math.round((start.elevation - floor.height) * 1e6) / 1e6 },
    mapped: surfaceOf(floor),
    timing: cause.timing,
    inputs: {},
  };
  const other =
    tokenUnder(token, onFloor(start, floor), [...fallers, ...riders.map(idOf), ...(cause.together ?? [])])?.id ??
    undefined;
  const isFromEdge = start.x !== back.x || start.y !== back.y;
  const left = footingOf(token, more.edge ?? back).floor;
  const rimDc = left?.sunken ? undefined : left?.saveDc;
  const facts = {
    ...{ ...shared, subject: idOf(token), start, back, floor, other, couldFly: canStayUp(token) },
    gap: missed,
    saveDc: isFromEdge && missed === undefined && !more.roles?.deliberate ? (floor.saveDc ?? rimDc) : undefined,
    ...more,
    roles: { ...(isFromEdge && { edge: true }), ...more.roles },
    riders: riders.length ? riders.map(idOf) : undefined,
    // Whoever is underneath now may not have been there when the token moved.
    hold: cause.late && other ? [other] : undefined,
  };
  const record = addRecord(engine, scene, "fall", facts, own, { index: 0 });
  for (const rider of riders) {
    const hold =
      shared.byPlayer && mover && !rider.actor?.testUserPermission(mover, "OWNER") ? [idOf(rider)] : undefined;
    const places = seatOf(rider, token, { start, back, floor });
    const facts = { ...shared, ...places, subject: idOf(rider), hold, mount: record.id, couldFly: canStayUp(rider) };
    addRecord(engine, scene, "fall", facts, own, { index: joinMount(engine, rider, cause) });
  }
  return record;
}

/**
 * A mount's drop, raised to where its rider sits.
 * @param {TokenDocument} rider
 * @param {TokenDocument} mount
 * @param {Drop & { floor: Floor }} drop
 */
function seatOf(rider, mount, { start, back, floor }) {
  // The mount may be shown lower than it fell from, or still higher.
  const seats = [start, placeOf(mount)].map(({ elevation }) => placeOf(rider).elevation - elevation);
  const lift = seats.some((seat) => seat >= 0) ? Math.min(...seats.filter((seat) => seat >= 0)) : 0;
  const above = (/** @type {Place} */ place) => ({ ...place, elevation: place.elevation + lift });
  return {
    start: above(start),
    back: above(back),
    floor: { ...surfaceOf(floor), level: floor.level, height: floor.height + lift },
  };
}

/**
 * Readies a rider's track for its fall, and gives the place in its queue: after what it had done by the time of its
 * mount's move, and before the rest.
 * @param {Engine} engine
 * @param {TokenDocument} rider
 * @param {Cause} cause
 */
function joinMount({ store }, rider, cause) {
  const [timeline, seen] = [store.timeline(idOf(sceneOf(rider)), idOf(rider)), placeOf(rider)];
  if (!isBusy(timeline.place)) timeline.position = { seen, to: seen, at: 0 };
  const isEarlier = (/** @type {Entry} */ entry) =>
    entry.type === "record" || entry.at <= cause.at || ("group" in entry && entry.group === cause.group);
  return timeline.place.queue.findLastIndex(isEarlier) + 1;
}

/**
 * A push that ends with no fall. Ground that it reaches still does the damage of landing there.
 * @param {Engine} engine
 * @param {TokenDocument} token
 * @param {Pick<Drop, "start" | "back">} way
 * @param {Cause} cause
 * @param {Partial<RecordedEvent>} more
 */
export function addSlide(engine, token, { start, back }, cause, more) {
  const [from, to] = [footingOf(token, back), footingOf(token, start)];
  const mapped = { extra: to.airborne || to.floor?.id === from.floor?.id ? undefined : to.floor?.extra };
  const floor = { height: start.elevation, level: start.level };
  const facts = { rules: setting("fallRules"), subject: idOf(token), distance: { value: 0 }, inputs: {} };
  addRecord(engine, idOf(sceneOf(token)), "fall", { ...facts, start, back, floor, mapped, ...more }, cause, {
    index: 0,
  });
}
