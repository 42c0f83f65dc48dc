/** Gives rounds to long falls, jumps and burns, and ends them early. */

import { KINDS } from "../core/kinds.mjs";
import { continues } from "../core/record/reading.mjs";
import { enqueue, hasHad, hasQueuedMove, noteCommand, roundsGiven, TRACKS } from "../core/record/timeline.mjs";
import { Refusal } from "../core/refusal.mjs";
import { endOngoing, queuedRecords } from "../engine/endings.mjs";
import { hasHazards } from "../engine/hazards.mjs";
import { refuseIfInvalid } from "../engine/outcomes.mjs";
import { addOffer } from "../engine/offers.mjs";
import { timingOf } from "../foundry/combat.mjs";
import { sceneOf, tokenOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { isRepeat, nameOn, refuseIfFull, takeOnce } from "./checks.mjs";

/** @import { Round, Timeline, TrackName } from "../core/record/types" */
/** @import { Engine } from "../engine/engine.mjs" */
/** @import { Handler } from "./handler" */

/**
 * Whether a track has something ongoing, or may have once its queue has been worked through.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TrackName} name
 */
export function mayGoOn(engine, timeline, name) {
  const records = queuedRecords(engine, timeline, name);
  const isOpen = records.some((record) => record.stage === "waiting" || continues(record, timeline.token));
  return !!timeline[name].ongoing || isOpen || hasQueuedMove(timeline[name]);
}

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 */
export function isBeingPutOut({ store }, { burn }) {
  const latest = burn.queue.findLast((entry) => entry.type === "record" || (entry.type === "round" && entry.stop));
  const record = store.recordOf(latest);
  return latest?.type === "round" || (record?.stage === "waiting" && !!record.event.roles?.stop);
}

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TrackName} name
 * @param {{ id: string, at: number }} command
 * @param {Round} round
 */
export function oweRound({ store }, timeline, name, { id, at }, round) {
  enqueue(timeline[name], { type: "round", command: id, at, ...round });
  noteCommand(timeline, id);
  store.saveTimeline(timeline);
}

/** @type {Handler<"turn">} Every GM's tab reports a turn, and a GM may rewind, so a round counts once. */
export const turn = {
  run(engine, command) {
    const [{ timeline, token } = {}, { id, at, timing }] = [takeOnce(engine, command) ?? {}, command];
    if (!timeline || !token) return;
    if (hasHazards(sceneOf(token))) {
      enqueue(timeline.place, { type: "turn", command: id, at, timing });
      if (timeline.place.queue.length > 1) engine.store.saveTimeline(timeline);
    }
    // Burns come first, since it is the queue of moves that may be full.
    for (const name of TRACKS.filter((name) => mayGoOn(engine, timeline, name)).reverse()) {
      const track = timeline[name];
      // Rounds that are owed to something earlier say nothing of what starts after them.
      const since = track.queue.findLastIndex(
        (entry) => entry.type === "record" && !engine.store.recordOf(entry)?.event.before,
      );
      const owed = track.queue
        .slice(since + 1)
        .map((entry) => (entry.type === "round" ? entry : engine.store.recordOf(entry)?.event)?.timing);
      if ([since < 0 ? track.ongoing?.turn : undefined, ...owed].some((had) => hasHad(had, timing))) continue;
      refuseIfFull(timeline, track);
      oweRound(engine, timeline, name, command, { pace: "round", timing, isTurn: true });
    }
  },
};

/** @type {Handler<"advance">} */
export const advance = {
  async check({ rules, store }, { scene, rounds, inputs = {} }) {
    const ongoing = Object.keys(inputs).length
      ? rounds.map(({ token, track }) => store.timeline(scene, token)[track].ongoing)
      : [];
    const checks = ongoing.map(
      (before, index) =>
        before &&
        refuseIfInvalid(rules, scene, before.kind, {
          rules: before.state.rules,
          subject: rounds[index].token,
          inputs,
          before,
        }),
    );
    await Promise.all(checks);
  },

  run(engine, command) {
    const { id, scene, pace, inputs } = command;
    const rounds = command.rounds.map((round) => ({ ...round, timeline: engine.store.timeline(scene, round.token) }));
    const timelines = rounds.map(({ timeline }) => timeline);
    const reply = { timelines, cards: () => rounds.flatMap(({ timeline, track }) => timeline[track].card ?? []) };
    if (isRepeat(engine, timelines, id)) return reply;
    const going = rounds.filter(({ timeline, track }) => mayGoOn(engine, timeline, track));
    const due = going.filter(
      ({ timeline, track, saw, group }) =>
        roundsGiven(timeline[track]) === saw && (!group || timeline[track].ongoing?.group === group),
    );
    if (!due.length) throw new Refusal(phrase(going.length ? "Error.roundGiven" : "Error.nothingToAdvance"));
    for (const { timeline, track } of due) refuseIfFull(timeline, timeline[track]);
    for (const { timeline, track, timing } of due) oweRound(engine, timeline, track, command, { pace, inputs, timing });
    return { ...reply, warning: due.length < going.length ? phrase("Error.someRoundsGiven") : undefined };
  },
};

/** @type {Handler<"stop">} A rescue is at once. Put out comes after the pulses that are owed already. */
export const stop = {
  run(engine, command) {
    const [{ timeline } = {}, { track }] = [takeOnce(engine, command) ?? {}, command];
    if (!timeline) return;
    const { ongoing } = timeline[track];
    if (ongoing && KINDS[ongoing.kind].descends) return endOngoing(engine, timeline, track, "rescued");
    if (track === "place" || !mayGoOn(engine, timeline, track) || isBeingPutOut(engine, timeline))
      throw new Refusal(phrase("Error.alreadyEnded", { name: nameOn(timeline) }));
    oweRound(engine, timeline, track, command, { pace: "round", stop: true });
  },
};

/** @type {Handler<"combatEnded">} Whoever is left in the air with no turns to come is offered a finish. */
export const combatEnded = {
  run(engine, { id, at, combat, scenes }) {
    for (const timeline of engine.store.timelines) {
      const [token, track] = [tokenOf(timeline.scene, timeline.token), timeline.place];
      const isConcerned = scenes.includes(timeline.scene) || track.ongoing?.turn?.combat === combat;
      if (!token || !isConcerned || !mayGoOn(engine, timeline, "place") || timingOf(token)) continue;
      if (isRepeat(engine, [timeline], id)) continue;
      noteCommand(timeline, id);
      if (track.ongoing) addOffer(engine, token, { reason: "mid-air" }, { command: id, at });
      else enqueue(track, { type: "combatEnded", command: id, at });
      engine.store.saveTimeline(timeline);
    }
  },
};
