/** Ends what is ongoing, and takes tokens out of what has not been applied yet. */

import { cancel } from "../core/record/lifecycle.mjs";
import { subjectsOf, targetOf } from "../core/record/reading.mjs";
import { TRACKS } from "../core/record/timeline.mjs";
import { dismissTarget, markPrevious, passOver } from "./decisions.mjs";
import { withdrawOffers } from "./offers.mjs";

/** @import { Cancellation, CardRecord, Ending, Timeline, TrackName } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Cancellation} why
 */
export function cancelRecord(engine, record, why) {
  cancel(record, why);
  engine.store.save(record);
  passOver(engine, record, record.event.subject);
}

/**
 * Takes one token out of a record that is waiting or held. The rest of its stick goes on.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {string} token
 * @param {Cancellation} why
 */
export function withdraw(engine, record, token, why) {
  const target = targetOf(record, token);
  if (target?.state === "held") dismissTarget(engine, record, target);
  if (record.stage !== "waiting") return;
  const [subject, ...stick] = subjectsOf(record.event).filter((id) => id !== token);
  if (!subject) return cancelRecord(engine, record, why);
  if (subject !== record.event.subject) Object.assign(record.event, { start: undefined, back: undefined });
  Object.assign(record.event, { subject, stick });
  engine.store.save(record);
}

/** @type {(engine: Engine, timeline: Timeline, name: TrackName) => CardRecord[]} */
export const queuedRecords = ({ store }, timeline, name) =>
  timeline[name].queue.flatMap((entry) => store.recordOf(entry) ?? []);

/**
 * Ends a descent or a burn at once, with any rounds that it is still owed. Its latest card says how.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TrackName} name
 * @param {Ending} ended
 * @param {{ keepHeld?: boolean }} [how]
 */
export function endOngoing(engine, timeline, name, ended, { keepHeld = false } = {}) {
  const track = timeline[name];
  const before = track.ongoing;
  if (!before) return;
  const rounds = queuedRecords(engine, timeline, name).filter(({ event }) => event.before);
  for (const record of rounds)
    if (!keepHeld || record.stage === "waiting") withdraw(engine, record, timeline.token, ended);
  // Rounds that are queued after a new fall, jump or burn belong to it, and stay.
  const restart = track.queue.findIndex(
    (entry) => entry.type === "record" && !entry.played && !engine.store.recordOf(entry)?.event.before,
  );
  track.queue = track.queue.filter(({ type }, index) => type !== "round" || (restart >= 0 && index > restart));
  track.ongoing = undefined;
  timeline.unwritten = true;
  markPrevious(engine, before, timeline.token, { ended });
  if (name === "place") withdrawOffers(engine, timeline);
  engine.store.saveTimeline(timeline);
}

/**
 * Nothing more may befall a token that is gone. A held result stays, since it can still be applied to the actor.
 * @param {Engine} engine
 * @param {Timeline} timeline
 */
export function endTimeline(engine, timeline) {
  for (const name of TRACKS) {
    endOngoing(engine, timeline, name, "tokenGone", { keepHeld: true });
    for (const record of queuedRecords(engine, timeline, name))
      if (record.stage === "waiting") withdraw(engine, record, timeline.token, "tokenGone");
    timeline[name].queue = [];
  }
  withdrawOffers(engine, timeline);
  timeline.unwritten = true;
  engine.store.saveTimeline(timeline);
}
