/** Ground that hurts whoever enters it or starts their turn on it, such as lava. */

import { derivedId } from "../ids.mjs";
import { addEvent } from "../ledger/adding.mjs";
import { targetOf } from "../ledger/entries.mjs";
import { applyHarm, undoHarm } from "../ledger/harm.mjs";
import { hasHad, placeOnTimeline } from "../ledger/timeline.mjs";

/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Cause, EntryBase, EntryRef, ItemOf, Timeline, Timing } from "../ledger/types" */
/** @import { SceneView, TokenView } from "../ledger/world" */

/** @type {import("./types").EventKind<import("./types").HarmfulGround>} */
export const harmfulGround = {
  icon: "scorched",
  eventKind: "hazard",
  apply: applyHarm,
  undo: undoHarm,

  readAgain({ world }, entry) {
    const extra = world.token(entry.scene, entry.event.subject)?.footing().harm;
    if (extra) entry.event = { ...entry.event, extra };
  },
};

/** @param {SceneView} scene */
export function hasHarmfulGround(scene) {
  const { solids, overheads } = scene.terrain();
  return scene.isAutomatic() && [solids, overheads].some((areas) => areas.some(({ eachRound }) => eachRound));
}

/**
 * Hurts a token whose turn has begun, once in each round of a combat for all the tokens that share its hit points.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {ItemOf<"turn">} turn
 * @param {Timeline} timeline
 */
export function hurtByGround(ledger, token, { command, at, timing }, timeline) {
  const { harm } = token.footing(placeOnTimeline(timeline, token));
  if (!harm || !token.isCreature()) return;
  const owner = ownerOf(token);
  const scenes = [timeline.scene, ...ledger.scenesWithNotes];
  if (scenes.some((scene) => hasHad(ledger.notes(scene).hurtRounds?.[owner], timing))) return;

  const { hurtRounds } = ledger.notes(timeline.scene);
  const had = { ...hurtRounds?.[owner], [timing.combat]: timing.round };
  ledger.changeNotes(timeline.scene, { hurtRounds: { ...hurtRounds, [owner]: had } });
  noteHurtByGround(ledger, token, timing, addHarm(ledger, token, harm, { command, at }));
}

/**
 * Hurts a token for the harmful ground that it has entered: once a turn in combat, and otherwise each time.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {string[]} harms
 * @param {Pick<Cause, "command" | "at"> & { timing?: Timing | undefined, onCardOf?: string }} cause
 *   `onCardOf` is the group whose card shows the damage.
 */
export function hurtOnEntering(ledger, token, harms, { command, at, timing, onCardOf }) {
  for (const [index, harm] of harmsDue(ledger, token, harms, timing).entries()) {
    const entry = addHarm(ledger, token, harm, { command: derivedId(command, token.id, index), at }, onCardOf);
    noteHurtByGround(ledger, token, timing, entry);
  }
}

/**
 * Filters the entered ground's damage to that which is due. In combat, only the first damage in a turn counts.
 * @type {(ledger: Ledger, token: TokenView, harms: string[], timing: Timing | undefined) => string[]}
 */
export function harmsDue(ledger, token, harms, timing) {
  if (!harms.length || !token.isCreature()) return [];
  if (!timing) return harms;
  const earlier = ledger.notes(token.scene.id).hurtTurns?.[ownerOf(token)];
  return earlier?.turn === turnOf(timing) && !wasTakenBack(ledger, earlier) ? [] : harms.slice(0, 1);
}

/** @type {(ledger: Ledger, ref: EntryRef) => boolean} */
function wasTakenBack(ledger, ref) {
  const entry = ledger.eventEntry(ref);
  const state = entry && targetOf(entry, entry.event.subject)?.state;
  // A token that avoided the fall never touched the ground below.
  return entry?.stage === "cancelled" || !!entry?.outcome?.stays || state === "undone" || state === "dismissed";
}

/**
 * Records that harmful ground has hurt a token in this combat turn.
 * @type {(ledger: Ledger, token: TokenView, timing: Timing | undefined, entry: EntryBase) => void}
 */
export function noteHurtByGround(ledger, token, timing, { card, id }) {
  if (!timing) return;
  const { hurtTurns } = ledger.notes(token.scene.id);
  const hurt = { turn: turnOf(timing), card, entry: id };
  ledger.changeNotes(token.scene.id, { hurtTurns: { ...hurtTurns, [ownerOf(token)]: hurt } });
}

/** @type {(ledger: Ledger, combat: string) => void} */
export function forgetHurtTurns(ledger, combat) {
  for (const scene of ledger.scenesWithNotes) {
    const turns = Object.entries(ledger.notes(scene).hurtTurns ?? {});
    const kept = turns.filter(([, { turn }]) => !turn.startsWith(combat));
    if (kept.length < turns.length)
      ledger.changeNotes(scene, { hurtTurns: kept.length ? Object.fromEntries(kept) : undefined });
  }
}

/** @param {Timing} timing */
const turnOf = ({ combat, round, turn }) => `${combat} ${round} ${turn}`;

/** @param {TokenView} token */
const ownerOf = (token) => token.hitPointOwner ?? token.id;

/**
 * @type {(
 *   ledger: Ledger, token: TokenView, harm: string, cause: Pick<Cause, "command" | "at">, group?: string,
 * ) => EntryBase}
 */
function addHarm(ledger, token, harm, { command, at }, group = `${command} ground`) {
  const event = { rules: ledger.world.settings().fallRules, subject: token.id, inputs: {}, extra: harm };
  return addEvent(ledger, token.scene.id, "harmfulGround", event, { command, at, group });
}
