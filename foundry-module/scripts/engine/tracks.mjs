/** Works through each track's queue, for as long as its head need not wait. */

import { derivedId } from "../core/ids.mjs";
import { KINDS } from "../core/kinds.mjs";
import { resume } from "../core/record/lifecycle.mjs";
import { blocks, comesDown, continues, subjectsOf } from "../core/record/reading.mjs";
import { hasHad, placeInDescent, TRACKS } from "../core/record/timeline.mjs";
import { now } from "../foundry/combat.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";
import { canStayUp, liftOf } from "../systems/holds.mjs";
import { markPrevious, reviewTakenBack } from "./decisions.mjs";
import { wayDown } from "./describe.mjs";
import { endOngoing, withdraw } from "./endings.mjs";
import { hurtByGround } from "./hazards.mjs";
import { judgeLostSupport, judgeMove } from "./judge.mjs";
import { addOffer, withdrawOffers } from "./offers.mjs";
import { addRecord, fallersWith, recordsOfGroup } from "./records.mjs";
import { moveMustWait } from "./waits.mjs";

/** @import { CardRecord, Entry, EntryOf, Timeline, TrackName } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 */
export function advanceTracks(engine, timeline) {
  const { store } = engine;
  for (const name of TRACKS) {
    for (let entry; (entry = timeline[name].queue[0]);) {
      const record = store.recordOf(entry);
      if (record && subjectsOf(record.event).includes(timeline.token) && blocks(record, timeline.token)) {
        if (record.wait === "earlier") begin(engine, record, name);
        showWhatIsBehind(engine, record, name);
        break;
      }
      if (mustWait(engine, timeline, entry)) break;
      timeline[name].queue.shift();
      if (record?.behind) showWhatIsBehind(engine, record, name);
      // An entry that never had to queue was never saved, and most moves leave nothing to save.
      if (entry.late || entry.type === "record" || "after" in entry) store.saveTimeline(timeline, { lazily: true });
      try {
        take(engine, timeline, name, entry);
      } catch (error) {
        report(error);
      }
    }
    reviewTakenBack(engine, timeline, timeline[name]);
  }
}

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {Entry} entry
 */
function mustWait(engine, timeline, entry) {
  if (entry.type === "lostSupport") return engine.store.recordOf(entry.after)?.stage === "applying";
  return entry.type === "move" && moveMustWait(engine, timeline, entry);
}

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TrackName} name
 * @param {Entry} entry
 */
function take(engine, timeline, name, entry) {
  const token = tokenOf(timeline.scene, timeline.token);
  if (!token) return;
  if (entry.type === "move") judgeMove(engine, timeline, token, entry);
  if (entry.type === "lostSupport") judgeLostSupport(engine, timeline, token, entry);
  if (entry.type === "turn") hurtByGround(engine, timeline, token, entry);
  if (entry.type === "round") addRound(engine, timeline, name, token, entry);
  if (entry.type === "combatEnded" && timeline.place.ongoing) addOffer(engine, token, { reason: "mid-air" }, entry);
}

/**
 * Lets a record be resolved, once it is first on the track of each of its tokens.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {TrackName} name
 */
function begin(engine, record, name) {
  const { scene, event } = record;
  const timelines = subjectsOf(event).map((token) => engine.store.timeline(scene, token));
  const heads = timelines.map((timeline) => timeline[name].queue[0]);
  if (!heads.every((head) => head?.type === "record" && head.record === record.id)) return;
  const busy = timelines.filter((timeline) => !event.before && timeline[name].ongoing);
  for (const { token } of busy) withdraw(engine, record, token, "busy");
  if (busy.length) return;
  const mount = event.mount && recordsOfGroup(engine, record.group).find(({ id }) => id === event.mount);
  if (mount && mount.stage === "waiting") return;
  if (mount && !comesDown(mount)) return withdraw(engine, record, event.subject, "mountStayed");

  const token = tokenOf(scene, event.subject);
  if (token && !event.before && KINDS[record.kind].descends) {
    event.start ??= event.back = engine.placeOf(timelines[0], token);
    event.couldFly ??= canStayUp(token);
    for (const timeline of timelines) withdrawOffers(engine, timeline);
  }
  if (heads.some(({ late }) => late)) record.at = now();
  resume(record);
  engine.store.save(record);
}

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TrackName} name
 * @param {TokenDocument} token
 * @param {EntryOf<"round">} entry
 */
function addRound(engine, timeline, name, token, { command, at, late, pace, inputs = {}, timing, isTurn, stop }) {
  const before = timeline[name].ongoing;
  if (!before || (isTurn && timing && hasHad(before.turn, timing))) return;
  const { kind, state, group, byPlayer, couldFly } = before;
  const { descends, meetsGround } = KINDS[kind];
  const isHeldUp = canStayUp(token) && (meetsGround || liftOf(token).hold !== "flying");
  if (descends && !couldFly && isHeldUp) return endOngoing(engine, timeline, name, "heldUp");

  const way = wayDown(token, before, fallersWith(engine, group));
  const facts = {
    ...{ rules: state.rules, subject: timeline.token, inputs, timing, before, byPlayer, couldFly, ...way },
    back: placeInDescent(before),
    pace: descends ? pace : undefined,
    roles: stop ? { stop } : undefined,
    hold: late && way.other ? [way.other] : undefined,
  };
  const batch = isTurn && timing ? derivedId(timing.combat, timing.round) : command;
  const cause = { command, group, at: late ? now() : at };
  addRecord(engine, timeline.scene, kind, facts, cause, { index: 0, batch });
  markPrevious(engine, before, timeline.token, { followed: true });
}

/**
 * Has a card say what is queued behind it, so that nothing waits in silence.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {TrackName} name
 */
function showWhatIsBehind({ store }, record, name) {
  if (record.stage === "applying" && record.problem === undefined) return;
  const queues = subjectsOf(record.event).map((token) => store.timeline(record.scene, token)[name].queue);
  const blocked = queues.filter(([head]) => head?.type === "record" && head.record === record.id);
  // Turns queue behind an ordinary fall too, in case it proves a long one, and then come to nothing.
  const takesRounds = record.event.before || !KINDS[record.kind].meetsGround || continues(record, record.event.subject);
  const rounds = takesRounds ? blocked.map((queue) => queue.filter((entry) => entry.type === "round")) : [];
  const ends = (/** @type {EntryOf<"round">} */ { stop, pace }) =>
    stop || (KINDS[record.kind].descends && pace !== "round");
  const behind = {
    rounds: Math.max(0, ...rounds.map((owed) => owed.filter((round) => !ends(round)).length)),
    moves: blocked.some((queue) => queue.some(({ type }) => type === "move")),
    end: rounds.some((owed) => owed.some(ends)),
  };
  const shown = behind.rounds || behind.moves || behind.end ? behind : undefined;
  if (JSON.stringify(shown) === JSON.stringify(record.behind)) return;
  record.behind = shown;
  store.save(record, { lazily: true });
}
