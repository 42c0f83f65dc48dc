/** Processes each track's queue until the first item has to wait. */

import { hurtByGround } from "../kinds/harmful-ground.mjs";
import { addOffer } from "../kinds/offer.mjs";
import { isPushFirstForAll, startPush } from "../kinds/push.mjs";
import { wordsOf } from "../refusal.mjs";
import { withdraw } from "./endings.mjs";
import { blocks, subjectsOf } from "./entries.mjs";
import { judgeLostSupport, judgeMove } from "./judging.mjs";
import { resume } from "./lifecycle.mjs";
import { review } from "./resolving.mjs";
import { endOf, hasHad, trackNames, trackOf } from "./timeline.mjs";

/** @import { EventEntry } from "../kinds/types" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { ItemOf, QueueItem, Timeline } from "./types" */
/** @import { TokenView } from "./world" */

/**
 * @param {Ledger} ledger
 * @param {Timeline} timeline
 * @returns {boolean} Whether anything was done.
 */
export function advanceTracks(ledger, timeline) {
  let hasAdvanced = false;
  for (const name of trackNames(timeline)) while (advance(ledger, timeline, name)) hasAdvanced = true;
  return hasAdvanced;
}

/**
 * Advances the head of a queue by one stage. Returns false if the queue is empty or must wait.
 * @type {(ledger: Ledger, timeline: Timeline, name: string) => boolean}
 */
function advance(ledger, timeline, name) {
  const { queue } = trackOf(timeline, name);
  const [item] = queue;
  if (!item) return false;
  const entry = ledger.eventEntry(item);
  if (entry && subjectsOf(entry.event).includes(timeline.token) && blocks(entry, timeline.token))
    return entry.wait === "earlier" && begin(ledger, entry, name);

  const token = ledger.world.token(timeline.scene, timeline.token);
  if (token && mustWait(ledger, token, timeline, item)) return false;
  queue.shift();
  try {
    if (token) processItem(ledger, token, item, timeline, name);
  } catch (error) {
    // A failing item must not block the queue, or discard the input that unblocked it.
    ledger.tasks.push({ type: "notify", level: "error", words: wordsOf(error), error });
  }
  return true;
}

/** @type {(ledger: Ledger, token: TokenView, timeline: Timeline, item: QueueItem) => boolean} */
function mustWait(ledger, token, timeline, item) {
  if (item.type === "lostSupport") return ledger.entry(item.collapse)?.stage === "applying";
  if (item.type === "push") return !isPushFirstForAll(ledger, timeline.scene, item);
  if (item.type !== "move") return false;
  const { movement } = timeline.tracks;
  const awaits = item.awaits ?? (movement.ongoing ? undefined : whatMoveAwaits(token, item));
  if (awaits !== item.awaits) movement.queue[0] = { ...item, awaits };
  return !!awaits;
}

/**
 * Returns what a move must wait for before it is judged. A script's move waits for stillness, since the script's next
 * write may move the floor or add a step. A move over a gap waits for the rules to say how far the token leaps.
 * @param {TokenView} token
 * @param {ItemOf<"move">} move
 * @returns {ItemOf<"move">["awaits"]}
 */
function whatMoveAwaits(token, move) {
  if (move.how === "script" && !move.pending && move.automatic && move.cameToRest === undefined) {
    const { drop, stop, height, harms } = token.sweep(move);
    if (drop || stop || harms.length || height !== endOf(move).elevation) return "stillness";
  }
  return move.leap === undefined && token.crossesGap(move) ? "leap" : undefined;
}

/** @type {(ledger: Ledger, token: TokenView, item: QueueItem, timeline: Timeline, name: string) => void} */
function processItem(ledger, token, item, timeline, name) {
  const { ongoing } = trackOf(timeline, name);
  if (item.type === "move") judgeMove(ledger, token, item, timeline);
  if (item.type === "lostSupport") judgeLostSupport(ledger, token, item, timeline);
  if (item.type === "push") startPush(ledger, token, item);
  if (item.type === "turn") hurtByGround(ledger, token, item, timeline);
  if (item.type === "combatEnded" && ongoing) addOffer(ledger, token, { type: "mid-air" }, item);
  if (item.type === "round" && ongoing && !(item.isTurn && item.timing && hasHad(ongoing.roundsHad, item.timing)))
    ledger.kindOf(ongoing).rounds?.next(ledger, timeline, ongoing, item);
}

/**
 * Sends an entry to the rules, once it is first on the track of each of its subjects.
 * @param {Ledger} ledger
 * @param {EventEntry} entry
 * @param {string} name
 * @returns {boolean} Whether the entry has changed.
 */
function begin(ledger, entry, name) {
  const timelines = subjectsOf(entry.event).map((token) => ledger.timeline(entry.scene, token));
  const heads = timelines.map((timeline) => trackOf(timeline, name).queue[0]);
  if (!heads.every((head) => head?.type === "entry" && head.entry === entry.id)) return false;
  const busy = timelines.filter((timeline) => !entry.event.previous && trackOf(timeline, name).ongoing);
  for (const { token } of busy) withdraw(ledger, entry, token, "busy");
  if (busy.length) return true;
  if (ledger.kindOf(entry).begin?.(ledger, entry) === false) return entry.stage !== "waiting";

  if (heads.some(({ late }) => late) || entry.event.seed) entry.dueSince = ledger.world.now();
  resume(entry);
  review(ledger, entry);
  return true;
}
