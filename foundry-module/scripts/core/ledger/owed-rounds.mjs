/** Rounds that a combat turn or a button has queued on a track, and that have yet to be played. */

import { queuedEntries } from "./endings.mjs";
import { continues } from "./entries.mjs";
import { enqueue, noteCommand, trackOf } from "./timeline.mjs";

/** @import { Ledger } from "./ledger.mjs" */
/** @import { Round, Timeline } from "./types" */

/**
 * Whether a track has something ongoing, or may have once its queue has been worked through.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {string} name
 */
export function mayGoOn(ledger, timeline, name) {
  const { ongoing, queue } = trackOf(timeline, name);
  if (ongoing || queue.some(({ type }) => type === "move" || type === "push" || type === "lostSupport")) return true;
  return queuedEntries(ledger, timeline, name).some(
    (entry) => entry.stage === "waiting" || continues(entry, timeline.token),
  );
}

/**
 * Whether a Put out is pending on a track, with no new entry queued after it.
 * @type {(ledger: Ledger, timeline: Timeline, name: string) => boolean}
 */
export function isBeingStopped(ledger, timeline, name) {
  const { queue } = trackOf(timeline, name);
  const latest = queue.findLast((item) => item.type === "entry" || (item.type === "round" && item.stop));
  const entry = ledger.eventEntry(latest);
  return latest?.type === "round" || (entry?.stage === "waiting" && !!entry.event.roles?.stop);
}

/** @type {(timeline: Timeline, name: string, command: { id: string, at: number }, round: Round) => void} */
export function oweRound(timeline, name, { id, at }, round) {
  enqueue(timeline, name, { type: "round", command: id, at, ...round });
  noteCommand(timeline, id);
}
