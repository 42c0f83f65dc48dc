/** Gives a token the place and icons that its timeline says it has. A repeat changes nothing. */

import { Refusal } from "../core/refusal.mjs";
import { onFloor } from "../core/ground/ground.mjs";
import { derivedId } from "../core/ids.mjs";
import { enqueue, hasQueuedMove, isAt, isBusy, TRACKS } from "../core/record/timeline.mjs";
import { now } from "../foundry/combat.mjs";
import { putToken } from "../foundry/movement.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { placeOf, tokenOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { moveTo } from "./decisions.mjs";
import { settleAll } from "./jobs.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { OfferAnswer, RecordRef, Timeline } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

export class NotMoved extends Refusal {}

/** @type {(timeline: Timeline, place: Place) => boolean} */
function isStillAway({ scene, token: id }, place) {
  const token = tokenOf(scene, id);
  return !!token && !isAt(placeOf(token), place);
}

/** @param {Timeline} timeline */
export const needsWriting = ({ unwritten, position, place }) =>
  !!unwritten || (!!position && position.arrivedAt === undefined && !hasQueuedMove(place));

/**
 * Puts a token where its timeline says that it belongs, with the icons of what is ongoing.
 * @param {Engine} engine
 * @param {Timeline} timeline
 */
export async function writeToken(engine, timeline) {
  const scene = engine.store.scene(timeline.scene);
  // The token may have moved again already, and that move must be judged first.
  await engine.admitted();
  const { position, unwritten } = timeline;
  const wanted = () => JSON.stringify(TRACKS.map((name) => timeline[name].ongoing?.icon));
  const icons = wanted();
  if (unwritten) await scene.saved(timeline);
  await engine.admitted();
  const isCurrent = () => timeline.position === position && wanted() === icons && timeline.unwritten === unwritten;
  if (!isCurrent()) return writeToken(engine, timeline);

  const token = tokenOf(timeline.scene, timeline.token);
  const isDue = position && position.arrivedAt === undefined && !hasQueuedMove(timeline.place);
  engine.guard();
  await settleAll([
    ...(token && isDue && !isAt(placeOf(token), position.to) ? [putToken(token, position.to, engine.id)] : []),
    ...(unwritten ? [writeIcons(engine, timeline, token)] : []),
  ]);
  await engine.admitted();
  if (!isCurrent()) return writeToken(engine, timeline);
  // A game system or another module can refuse a move, or cut it short.
  const isRefused = !!isDue && !hasQueuedMove(timeline.place) && isStillAway(timeline, position.to);
  if (position?.offer) showOnOffer(engine, position.offer, isRefused);
  if (isRefused) throw new NotMoved(phrase("Error.notMoved", { name: token?.name ?? "" }));
  if (isDue) position.arrivedAt = now();
  if (token && isDue && position.onGround && meetChangedGround(engine, timeline, token, position.to))
    return writeToken(engine, timeline);
  if (!unwritten) return;
  timeline.unwritten = undefined;
  if (token || TRACKS.some((name) => isBusy(timeline[name]))) scene.change(timeline, { lazily: true });
  else engine.store.removeTimeline(timeline);
  if (!engine.jobs.has(engine.workOn(timeline.token))) engine.commit(timeline.scene);
}

/**
 * @param {Engine} engine
 * @param {RecordRef} ref An offer that set its token down.
 * @param {boolean} isRefused
 */
function showOnOffer(engine, ref, isRefused) {
  const [record, answer] = [
    engine.store.recordOf(ref),
    /** @type {OfferAnswer} */ (isRefused ? "notMoved" : "setDown"),
  ];
  if (!record?.offer || record.offer.answer === answer) return;
  record.offer.answer = answer;
  engine.store.save(record);
  engine.wake();
}

/**
 * The ground that a fall or an Undo was bound for may have been edited since.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TokenDocument} token
 * @param {Place} place
 * @returns {boolean} Whether the token now belongs somewhere else.
 */
function meetChangedGround(engine, timeline, token, place) {
  const { floor, inside, airborne } = footingOf(token, place);
  if (inside && floor) moveTo(engine, timeline, onFloor(place, floor));
  if (airborne) {
    const [command, at] = [derivedId(timeline.token, now()), now()];
    enqueue(timeline.place, {
      type: "lostSupport",
      command,
      at,
      loss: "ground",
      group: command,
      mover: "",
      certain: false,
    });
    engine.store.saveTimeline(timeline);
    engine.wake();
  }
  return inside;
}

/**
 * An actor shows the icons of all its tokens, on any scene.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TokenDocument | undefined} token
 */
async function writeIcons({ store, sheets }, timeline, token) {
  const former = timeline.actor && timeline.actor !== token?.actor?.uuid ? await fromUuid(timeline.actor) : null;
  const actors = [token?.actor, former].filter((actor) => actor instanceof Actor);
  const wanted = (/** @type {Actor} */ actor) => {
    const isTheirs = (/** @type {Timeline} */ each) =>
      TRACKS.some((name) => each[name].ongoing) && tokenOf(each.scene, each.token)?.actor?.uuid === actor.uuid;
    const theirs = (token && !token.actorLink ? [timeline] : store.timelines).filter(isTheirs);
    return theirs.flatMap((each) => TRACKS.map((name) => each[name].ongoing?.icon));
  };
  await settleAll(actors.map((actor) => sheets.writeIcons(actor, () => wanted(actor))));
  if (token) timeline.actor = token.actor?.uuid ?? null;
}
