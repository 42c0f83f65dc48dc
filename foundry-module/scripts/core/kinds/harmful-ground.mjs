/** Ground that hurts whoever starts their turn on it, such as lava. */

import { addEvent } from "../ledger/adding.mjs";
import { applyHarm, undoHarm } from "../ledger/harm.mjs";
import { hasHad, placeOnTimeline } from "../ledger/timeline.mjs";

/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { ItemOf, Timeline } from "../ledger/types" */
/** @import { SceneView, TokenView } from "../ledger/world" */

/** @type {import("./types").EventKind<import("./types").HarmfulGround>} */
export const harmfulGround = {
  icon: "scorched",
  eventKind: "hazard",
  apply: applyHarm,
  undo: undoHarm,

  readAgain({ world }, entry) {
    const extra = world.token(entry.scene, entry.event.subject)?.groundBelow()?.eachRound;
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
  const { floor, airborne } = token.footing(placeOnTimeline(timeline, token));
  if (!floor?.eachRound || airborne || !token.isCreature()) return;
  const owner = token.hitPointOwner ?? token.id;
  const scenes = [timeline.scene, ...ledger.scenesWithNotes];
  if (scenes.some((scene) => hasHad(ledger.notes(scene).hurtRounds?.[owner], timing))) return;

  const { hurtRounds } = ledger.notes(timeline.scene);
  const had = { ...hurtRounds?.[owner], [timing.combat]: timing.round };
  ledger.changeNotes(timeline.scene, { hurtRounds: { ...hurtRounds, [owner]: had } });
  const event = { rules: ledger.world.settings().fallRules, subject: token.id, inputs: {}, extra: floor.eachRound };
  addEvent(ledger, timeline.scene, "harmfulGround", event, { command, at, group: `${command} ground` });
}
