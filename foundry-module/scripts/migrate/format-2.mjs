/** Turns the records and timelines of format 2 into the entries and timelines of format 3. */

import { samePlace } from "../core/ground/ground.mjs";
import { KIND_OF_EVENT, KINDS } from "../core/kinds/index.mjs";
import { newTimeline } from "../core/ledger/timeline.mjs";
import { migrateReceipt } from "./actors.mjs";

/** @import { Box, Place } from "../core/ground/types" */
/** @import { Entry, Proposal } from "../core/kinds/types" */
/** @import { EntryRef, GridFrame, Ongoing, QueueItem, StoredOutcome, Target, Timeline, Track } from "../core/ledger/types" */
/** @import { Item2, Offer2, Ongoing2, Record2, Ref2, Target2, Timeline2 } from "./formats" */

/**
 * Facts from the scene and from other records that are needed to convert a format 2 record.
 * @typedef {object} Context
 * @property {GridFrame} grid
 * @property {(token: string) => Place | undefined} placeOf
 * @property {(token: string, place: Place) => Box} boxOf
 * @property {(group: string) => EntryRef | undefined} collapseOf
 * @property {(card: string, token: string) => Place | undefined} inheritedHome
 */

/** Format 2 did not mark a roll as damage. These are the labels that the built-in rule sets gave such rolls. */
const DAMAGE_LABEL = /^(nonlethal|collision|attachment|(damage|added damage|extra)( \d+)?)$/;

/** @type {(ref: Ref2 | undefined) => EntryRef | undefined} */
const refOf = (ref) => ref && { card: ref.card, entry: ref.record };

/**
 * Whether a record reveals a hidden pit. Such a record's command is the fall's command, a space and the region's id.
 * @param {Record2} record
 */
export const isReveal = ({ event, command }) => !!event.ground && command.includes(" ");

/** @type {(record: Record2, context: Context) => Entry} */
export function entryOf(record, context) {
  const { id, scene, card, group, order, batch, command, at, corrections, stage, revision, problem, offer } = record;
  const base = {
    id,
    scene,
    card,
    group,
    order,
    batch,
    command,
    at,
    corrections,
    stage,
    revision,
    problem,
    grid: context.grid,
  };
  if (offer) {
    const { token, name, answer } = offer;
    return { ...base, kind: "offer", token, name, answer, proposal: proposalOf(offer, context) };
  }
  const { id: diceId, ground, hold, before, afterSkip, outcome, ...facts } = record.event;
  if (ground) {
    const state = record.targets[0].state === "applied" ? "applied" : "undone";
    return { ...base, kind: "collapse", changes: ground, state, isReveal: isReveal(record) || undefined };
  }

  const kind = facts.push ? "push" : KIND_OF_EVENT[record.kind];
  const isMapFall = record.kind === "fall" && !!facts.floor && !before;
  const event = {
    inputs: {},
    ...facts,
    diceId: facts.seed || !outcome ? undefined : diceId,
    needsApply: hold,
    previous: before && ongoingOf(before),
    afterSkip: afterSkip && ongoingOf(afterSkip),
    groundSeen: isMapFall && facts.distance?.value && !facts.mount ? facts.floor : undefined,
    collapse: isMapFall ? context.collapseOf(group) : undefined,
  };
  const questions = record.wait === "choice" ? record.questions : undefined;
  return /** @type {Entry} */ ({
    ...base,
    kind,
    track: KINDS[kind].track,
    round: record.round,
    event,
    outcome: outcome && outcomeOf(outcome),
    targets: record.targets.map((target) => targetOf(record, target, context)),
    // Questions that were not stored are worked out again.
    wait: record.wait === "choice" && !questions?.length ? undefined : record.wait,
    cancelled: record.cancelled,
    questions: questions?.length
      ? questions.map(({ record: entry, ...question }) => ({ ...question, entry }))
      : undefined,
  });
}

/** @type {(old: StoredOutcome) => StoredOutcome} */
const outcomeOf = ({ rolls, effects, card, distance, stays }) => ({
  rolls: rolls.map((roll) => ({ ...roll, is_damage: DAMAGE_LABEL.test(roll.label) })),
  effects,
  choices: [],
  card,
  distance,
  stays,
});

/** @type {(record: Record2, target: Target2, context: Context) => Target} */
function targetOf({ card, event }, { flight, receipt, format1, outdated: _outdated, ...target }, context) {
  const goesOn = event.outcome?.effects.some((effect) => effect.type === "ongoing" && effect.target === target.token);
  const moves = goesOn || event.floor || event.before || target.placed || !samePlace(flight?.shown, event.start);
  return {
    ...target,
    descent: flight && moves ? { ...flight, couldFly: event.couldFly } : undefined,
    receipt: receipt && migrateReceipt(receipt, format1),
    inheritedHome: event.before ? undefined : context.inheritedHome(card, target.token),
  };
}

/** @type {(offer: Offer2, context: Context) => Proposal} */
function proposalOf(offer, context) {
  const { reason, token, seen, drop, inAir, ignoresBase, push } = offer;
  if (reason === "ram") return { type: reason, other: offer.other ?? "", speed: offer.speed ?? 0 };
  if (reason === "undo") return { type: reason, card: offer.card ?? "" };
  if (reason === "mid-air") return { type: reason };
  if (reason !== "push")
    return { type: "fall", reason, seen, inAir, ignoresBase, drop: drop ?? { start: seen, floor: null, back: seen } };
  const { tokens = [], distance = { value: 0 }, pull = false } = push ?? {};
  const origins = Object.fromEntries(tokens.map((id) => [id, context.placeOf(id) ?? seen]));
  return { type: reason, source: context.boxOf(token, seen), origins, distance, pull };
}

/** @type {(old: Ongoing2) => Ongoing} */
function ongoingOf({ kind, turn, couldFly, flight, movedTo, ...kept }) {
  return {
    ...kept,
    kind: KIND_OF_EVENT[kind],
    roundsHad: turn && { [turn.combat]: turn.round },
    descent: flight && { ...flight, couldFly, movedTo },
  };
}

/** @type {(old: Timeline2, grid: GridFrame) => Timeline} */
export function timelineOf(old, grid) {
  const { scene, token, actor, clingsAt, commands, offers, position, place, burn } = old;
  return {
    ...newTimeline(scene, token, grid),
    actor: actor ?? undefined,
    tracks: { movement: trackOf(place), burn: burn.ongoing || burn.queue.length ? trackOf(burn) : undefined },
    position: position && { ...position, offer: refOf(position.offer) },
    clingsAt,
    isUnwritten: old.unwritten,
    landings: old.landings.map(({ card }) => card).slice(-8),
    cards: old.cards.map(({ id }) => id).slice(-5),
    commands,
    offers,
  };
}

/** @type {(old: Timeline2["place"]) => Track} */
const trackOf = ({ queue, ongoing, card, takenBack }) => ({
  queue: queue.map(itemOf),
  ongoing: ongoing && ongoingOf(ongoing),
  card: takenBack?.at(-1)?.card ?? card,
});

/** @type {(old: Item2) => QueueItem} */
function itemOf({ record, after, backstage, ...item }) {
  const renamed =
    item.type === "record" ? { type: "entry", entry: record } : { collapse: refOf(after), outOfPlay: backstage };
  return /** @type {QueueItem} */ ({ ...item, ...renamed });
}
