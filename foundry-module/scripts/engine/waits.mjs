/** Holds a move at the head of its track until what is needed to judge it is known. */

import { gapOf, traceMove } from "../foundry/movement.mjs";
import { onceStill } from "../foundry/stillness.mjs";
import { sceneOf, tokenOf } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";
import { endOf } from "./judge.mjs";
import { leapOf } from "./leaps.mjs";

/** @import { EntryOf, Move, Timeline } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

/**
 * Moves that wait under one `key` are all given what it learns, and go on together.
 * @typedef {{ key: string, learn: () => Promise<Partial<Move>> }} Wait
 */

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {EntryOf<"move">} move
 */
export function moveMustWait(engine, timeline, move) {
  const { waitingMoves } = engine;
  if (waitingMoves.has(move)) return true;
  const token = tokenOf(timeline.scene, timeline.token);
  if (!token || timeline.place.ongoing) return false;
  const wait = waitForStillness(token, move) ?? waitForLeap(engine, token, move);
  if (!wait) return false;

  waitingMoves.set(move, { key: wait.key, timeline });
  const waiting = () => [...waitingMoves].filter(([, { key }]) => key === wait.key);
  const work = async () => {
    if (!waiting().length) return;
    const facts = await wait.learn();
    await engine.admitted();
    for (const [each, { timeline }] of waiting()) {
      Object.assign(each, facts);
      waitingMoves.delete(each);
      engine.store.touchedTimelines.add(timeline);
    }
    engine.wake();
  };
  engine.jobs.run(wait.key, [timeline.token], work).catch(report);
  return true;
}

/**
 * A script's next write may bring the token's deck, or its next step. A scene's moves share one wait, so that their
 * falls are saved in one write.
 * @param {TokenDocument} token
 * @param {Move} move
 * @returns {Wait | undefined}
 */
function waitForStillness(token, move) {
  if (move.how !== "script" || move.pending || !move.automatic || move.cameToRest !== undefined) return undefined;
  const { drop, stop, height } = traceMove(token, move);
  if (!drop && !stop && height === endOf(move).elevation) return undefined;
  const scene = sceneOf(token);
  return { key: `still ${scene.id}`, learn: async () => ({ cameToRest: await onceStill(scene) }) };
}

/**
 * Only the rules know how wide a gap the token clears.
 * @param {Engine} engine
 * @param {TokenDocument} token
 * @param {EntryOf<"move">} move
 * @returns {Wait | undefined}
 */
function waitForLeap(engine, token, move) {
  if (move.leap !== undefined || !gapOf(token, move)) return undefined;
  const learn = async () => {
    const asked = leapOf(engine.rules, token).catch(() => /** @type {const} */ ("unasked"));
    // Those who were moved together still share one write, unless the rules have yet to start.
    return { leap: await (engine.rules.isRunning ? engine.saveAfter(asked) : asked) };
  };
  return { key: `leap ${move.command}`, learn };
}
