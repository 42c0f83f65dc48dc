/** Ends descents and burns early, and removes tokens from entries that have not been applied. */

import { isOnMovementTrack, subjectsOf, targetOf } from "./entries.mjs";
import { cancel, decide, resume } from "./lifecycle.mjs";
import { withdrawOffers } from "./open-offers.mjs";
import { markPrevious, roundsHadAfter, setOngoing } from "./rounds.mjs";
import { trackNames, trackOf } from "./timeline.mjs";

/** @import { EventEntry } from "../kinds/types" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Cancellation, Ending, Row, Timeline } from "./types" */

/** @type {(ledger: Ledger, timeline: Timeline, track: string) => EventEntry[]} */
export const queuedEntries = (ledger, timeline, track) =>
  trackOf(timeline, track).queue.flatMap((item) => ledger.eventEntry(item) ?? []);

/** @type {(ledger: Ledger, entry: EventEntry, why: Cancellation) => void} */
export function cancelEntry(ledger, entry, why) {
  cancel(entry, why);
  skipRound(ledger, entry, entry.event.subject);
}

/** @type {(ledger: Ledger, row: Row) => void} */
export function dismissRow(ledger, row) {
  decide(row, "dismiss");
  row.target.takenBackAt = ledger.world.now();
  skipRound(ledger, row.entry, row.target.token);
  dismissLandedOn(ledger, row);
}

/**
 * Dismisses the held hit on the token that was landed on, once the fall itself is taken back.
 * @type {(ledger: Ledger, row: Row) => void}
 */
export function dismissLandedOn(ledger, { entry, target: { token } }) {
  const { subject, other } = entry.event;
  const target = other && token === subject && isOnMovementTrack(entry) ? targetOf(entry, other) : undefined;
  if (target?.state === "held") dismissRow(ledger, { entry, target });
}

/**
 * Records that a round was dismissed or cancelled. The ongoing state stays, but the combat turn is used up.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {string} token
 */
function skipRound(ledger, entry, token) {
  const { previous, subject } = entry.event;
  if (!entry.track || !previous || token !== subject) return;
  const track = trackOf(ledger.timeline(entry.scene, token), entry.track);
  if (track.ongoing) track.ongoing = { ...track.ongoing, roundsHad: roundsHadAfter(ledger, entry, token) };
  markPrevious(ledger, previous, token, track.ongoing ? {} : { ended: "tokenGone" });
}

/**
 * Removes one token from a waiting or held entry. The other jumpers of its stick continue.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {string} token
 * @param {Cancellation} why
 */
export function withdraw(ledger, entry, token, why) {
  const target = targetOf(entry, token);
  if (target?.state === "held") dismissRow(ledger, { entry, target });
  if (entry.stage !== "waiting") return;
  const [subject, ...stick] = subjectsOf(entry.event).filter((id) => id !== token);
  if (!subject) return cancelEntry(ledger, entry, why);
  const newStart = subject === entry.event.subject ? {} : { start: undefined, back: undefined };
  Object.assign(entry, { event: { ...entry.event, ...newStart, subject, stick } });
  // The open questions may be for the removed token, so ask the remaining players again.
  if (entry.wait === "choice") resume(entry);
}

/**
 * Ends a descent or a burn at once, drops its queued rounds, and records the reason on its latest card.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @param {string} name The track's name.
 * @param {Ending} ended
 * @param {{ keepHeld?: boolean }} [how]
 */
export function endOngoing(ledger, timeline, name, ended, { keepHeld = false } = {}) {
  const track = trackOf(timeline, name);
  const { ongoing } = track;
  if (!ongoing) return;
  for (const entry of queuedEntries(ledger, timeline, name))
    if (entry.event.previous && (!keepHeld || entry.stage === "waiting"))
      withdraw(ledger, entry, timeline.token, ended);
  // Keep the rounds that are queued after a new fall, jump or burn, because they belong to the new event.
  const restart = track.queue.findIndex(
    (item) => item.type === "entry" && !item.played && !ledger.eventEntry(item)?.event.previous,
  );
  track.queue = track.queue.filter(({ type }, index) => type !== "round" || (restart >= 0 && index > restart));
  setOngoing(ledger, timeline, name, undefined);
  markPrevious(ledger, ongoing, timeline.token, { ended });
}

/**
 * Cancels a deleted token's queued and ongoing work. A held result stays, since it can still be applied to the actor.
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 */
export function endTimeline(ledger, timeline) {
  for (const name of trackNames(timeline)) {
    endOngoing(ledger, timeline, name, "tokenGone", { keepHeld: true });
    for (const entry of queuedEntries(ledger, timeline, name))
      if (entry.stage === "waiting") withdraw(ledger, entry, timeline.token, "tokenGone");
    trackOf(timeline, name).queue = [];
  }
  withdrawOffers(ledger, timeline, ({ type }) => type !== "undo");
  timeline.isUnwritten = true;
}
