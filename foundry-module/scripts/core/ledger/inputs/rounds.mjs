/** Commands that advance a fall, jump or burn by a round, or end it early. */

import { forgetHurtTurns, hasHarmfulGround } from "../../kinds/harmful-ground.mjs";
import { addOffer } from "../../kinds/offer.mjs";
import { withFellowTravellers } from "../../kinds/riders.mjs";
import { Refusal } from "../../refusal.mjs";
import { wording } from "../../text.mjs";
import { obstacleTo } from "../allowed.mjs";
import { endOngoing } from "../endings.mjs";
import { withWholeLists } from "../list-edits.mjs";
import { mayGoOn, oweRound } from "../owed-rounds.mjs";
import { enqueue, hasHad, hasTaken, MOVEMENT, noteCommand, trackNames, trackOf } from "../timeline.mjs";
import { allowedAmong, recordCommandIfNew, refuseIfFull } from "./checks.mjs";

/** @import { Handler } from "../inputs" */
/** @import { Ledger } from "../ledger.mjs" */
/** @import { RoundsHad, Timeline, Timing } from "../types" */

/**
 * Queues a token's rounds for its combat turn. Each combat round counts once, despite repeated reports and rewinds.
 * @type {Handler<"turn">}
 */
export function turn(ledger, command) {
  const { token, timeline } = recordCommandIfNew(ledger, command) ?? {};
  const { id, at, timing } = command;
  if (!token || !timeline) return;
  if (hasHarmfulGround(token.scene)) enqueue(timeline, MOVEMENT, { type: "turn", command: id, at, timing });
  const fellows = mayGoOn(ledger, timeline, MOVEMENT)
    ? withFellowTravellers(token).filter(({ id }) => id !== token.id)
    : [];
  for (const name of trackNames(timeline)) oweTurn(ledger, timeline, name, command);
  for (const fellow of fellows) oweTurn(ledger, ledger.timeline(command.scene, fellow.id), MOVEMENT, command);
}

/**
 * Queues the round for a combat turn on one track, unless that combat round has already been counted.
 * @type {(ledger: Ledger, timeline: Timeline, name: string, turn: { id: string, at: number, timing: Timing }) => void}
 */
function oweTurn(ledger, timeline, name, turn) {
  if (!mayGoOn(ledger, timeline, name) || hasHadOrIsOwed(ledger, timeline, name, turn.timing)) return;
  try {
    refuseIfFull(ledger, timeline, name);
    oweRound(timeline, name, turn, { pace: "round", timing: turn.timing, isTurn: true });
  } catch (error) {
    // A full queue on one track must not cost the token its round on another.
    if (!(error instanceof Refusal)) throw error;
    ledger.tasks.push({ type: "notify", level: "error", words: error.words });
  }
}

/** @type {(ledger: Ledger, timeline: Timeline, name: string, timing: Timing) => boolean} */
function hasHadOrIsOwed(ledger, timeline, name, timing) {
  const { ongoing, queue } = trackOf(timeline, name);
  // Ignore rounds queued before the latest new fall, jump or burn, because they belong to the earlier event.
  const start = queue.findLastIndex((item) => item.type === "entry" && !ledger.eventEntry(item)?.event.previous);
  const owed = queue
    .slice(start + 1)
    .flatMap((item) => (item.type === "round" ? item : ledger.eventEntry(item)?.event)?.timing ?? []);
  const isOwed = owed.some(({ combat, round }) => hasHad({ [combat]: round }, timing));
  return isOwed || (start < 0 && hasHad(ongoing?.roundsHad, timing));
}

/** @type {Handler<"advance">} */
export function advance(ledger, command) {
  const { id, scene, pace, inputs, rounds } = command;
  const reply = { queues: rounds.map(({ token, track }) => ({ scene, token, track })), onLatestCards: true };
  if (rounds.filter(({ token }) => hasTaken(ledger.timeline(scene, token), id)).length) return reply;
  const going = rounds.filter(({ token, track }) => mayGoOn(ledger, ledger.timeline(scene, token), track));
  if (!going.length) throw new Refusal(wording("Error.nothingToAdvance"));
  const { actions, warning } = allowedAmong(
    ledger,
    going.map((round) => ({ type: /** @type {const} */ ("advance"), scene, ...round })),
  );
  for (const { token, track, timing } of actions) {
    const timeline = ledger.timeline(scene, token);
    refuseIfFull(ledger, timeline, track);
    const own = inputs && withWholeLists(inputs, timeline.tracks[track]?.ongoing?.state.inputs);
    oweRound(timeline, track, command, { pace, inputs: own, timing });
  }
  return { ...reply, warning: warning && wording("Error.someRoundsGiven") };
}

/**
 * Ends a descent at once, or queues Put out behind a burn's queued rounds.
 * @type {Handler<"stop">}
 */
export function stop(ledger, command) {
  const { timeline } = recordCommandIfNew(ledger, command) ?? {};
  if (!timeline) return;
  const obstacle = obstacleTo(ledger, command);
  if (obstacle) throw new Refusal(obstacle);
  if (command.track === MOVEMENT) endOngoing(ledger, timeline, MOVEMENT, "rescued");
  else oweRound(timeline, command.track, command, { pace: "round", stop: true });
}

/**
 * Forgets a combat's ground damage, and offers to finish each descent whose token has no more turns.
 * @type {Handler<"combatEnded">}
 */
export function combatEnded(ledger, { id, at, combat, scenes }) {
  changeHurtRounds(ledger, (had) => Object.fromEntries(Object.entries(had).filter(([each]) => each !== combat)));
  forgetHurtTurns(ledger, combat);
  for (const known of ledger.peekTimelines()) {
    const { ongoing } = known.tracks.movement;
    const isConcerned = scenes.includes(known.scene) || ongoing?.roundsHad?.[combat] !== undefined;
    const token = isConcerned && mayGoOn(ledger, known, MOVEMENT) && ledger.world.token(known.scene, known.token);
    if (!token || token.timing()) continue;
    const timeline = ledger.timeline(known.scene, known.token);
    if (hasTaken(timeline, id)) continue;
    noteCommand(timeline, id);
    if (ongoing) addOffer(ledger, token, { type: "mid-air" }, { command: id, at });
    else enqueue(timeline, MOVEMENT, { type: "combatEnded", command: id, at });
  }
}

/**
 * Renumbers the counted rounds after the GM sets a combat's round back, so that the coming rounds count as new.
 * @type {Handler<"roundsRenumbered">}
 */
export function roundsRenumbered(ledger, { combat, from, to }) {
  /** @type {(had: RoundsHad) => RoundsHad} A repeat of the command finds no round later than `to`. */
  const renumbered = (had) => (had[combat] > to ? { ...had, [combat]: Math.min(to, had[combat] - from + to) } : had);
  changeHurtRounds(ledger, renumbered);
  forgetHurtTurns(ledger, combat);
  for (const known of ledger.peekTimelines())
    for (const name of trackNames(known)) {
      const { ongoing } = trackOf(known, name);
      if (ongoing?.roundsHad?.[combat] === undefined) continue;
      const track = trackOf(ledger.timeline(known.scene, known.token), name);
      track.ongoing = { ...ongoing, roundsHad: renumbered(ongoing.roundsHad) };
    }
}

/** @type {(ledger: Ledger, change: (had: RoundsHad) => RoundsHad) => void} */
function changeHurtRounds(ledger, change) {
  for (const scene of ledger.scenesWithNotes) {
    const owners = Object.entries(ledger.notes(scene).hurtRounds ?? {});
    const changed = owners.map(([owner, had]) => /** @type {const} */ ([owner, change(had)]));
    const kept = changed.filter(([, had]) => Object.keys(had).length);
    if (owners.length) ledger.changeNotes(scene, { hurtRounds: kept.length ? Object.fromEntries(kept) : undefined });
  }
}
