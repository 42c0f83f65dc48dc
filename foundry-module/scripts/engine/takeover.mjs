/** Carries on from where an earlier leader stopped. */

import { derivedId } from "../core/ids.mjs";
import { enqueue, isAt, isBusy, placeInDescent } from "../core/record/timeline.mjs";
import { now } from "../foundry/combat.mjs";
import { placeOf, tokenOf } from "../foundry/tokens.mjs";
import { endTimeline } from "./endings.mjs";
import { endOf } from "./judge.mjs";
import { restoreLostCards, sawLastMove } from "./late-writes.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { Timeline } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

/** @param {Engine} engine */
export function takeOver(engine) {
  // A GM's tab that saw a move keeps it as a command, and hands that over.
  const hasWitness = game.users.some(({ active, isGM, isSelf }) => active && isGM && !isSelf);
  for (const timeline of engine.store.timelines) {
    const token = tokenOf(timeline.scene, timeline.token);
    if (!token) {
      endTimeline(engine, timeline);
      continue;
    }
    const { place: track, position, unwritten } = timeline;
    const here = engine.placeBeforeNewMoves(timeline, placeOf(token));
    if (!isBusy(track) && !unwritten) {
      if (position && !isAt(here, position.to)) timeline.position = undefined;
    } else if (!hasWitness && !sawLastMove(token)) {
      const expected = expectedPlaces(engine, timeline, here);
      if (expected.length && !expected.some((place) => isAt(here, place)))
        queueUnseenMove(engine, timeline, expected[0], here);
    }
  }
  restoreLostCards(engine);
  engine.start();
}

/**
 * Where the former leader may have left a token that it was working on. It is empty if that is unknown.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {Place} here
 * @returns {Place[]}
 */
function expectedPlaces({ store }, { place: track, position, unwritten }, here) {
  const descent = (track.ongoing && placeInDescent(track.ongoing)) ?? [];
  const queued = track.queue.findLast((entry) => entry.type === "move");
  // It may have judged that move already, and put the token at its true height.
  if (queued)
    return [endOf(queued), { ...endOf(queued), elevation: here.elevation, level: here.level }, descent].flat();
  const isOnItsWay =
    unwritten || position?.arrivedAt === undefined || track.queue.some((entry) => store.recordOf(entry)?.event.floor);
  return [position && isOnItsWay ? [position.seen, position.to] : [], descent].flat();
}

/**
 * A token was moved while no GM was there to see it. Nobody knows by whom, so it counts as a GM's doing.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {Place} from
 * @param {Place} to
 */
function queueUnseenMove({ store }, timeline, from, to) {
  const id = derivedId(timeline.token, now());
  const waypoints = [from, to].map((place) => ({ ...place, gait: /** @type {const} */ ("teleport") }));
  enqueue(timeline.place, {
    type: "move",
    command: id,
    at: now(),
    drag: id,
    group: id,
    how: "put",
    waypoints,
    mover: "",
    gm: true,
    automatic: true,
  });
  store.saveTimeline(timeline);
}
