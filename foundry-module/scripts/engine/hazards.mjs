/** Ground that hurts each round, such as lava. */

import { hasHad } from "../core/record/timeline.mjs";
import { isAutomatic } from "../foundry/scene-setup.mjs";
import { setting } from "../foundry/settings.mjs";
import { footingOf, terrainOf } from "../foundry/terrain.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { hitPointOwner } from "../foundry/game-system.mjs";
import { isCreature } from "../systems/holds.mjs";
import { addRecord } from "./records.mjs";

/** @import { EntryOf, Timeline } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

/** @param {Scene} scene */
export function hasHazards(scene) {
  const { solids, overheads } = terrainOf(scene);
  return isAutomatic(scene) && [...solids, ...overheads].some(({ eachRound }) => eachRound);
}

/**
 * A token's turn has begun. A GM may rewind, so a round counts once.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {TokenDocument} token
 * @param {EntryOf<"turn">} entry
 */
export function hurtByGround(engine, timeline, token, { command, at, timing }) {
  const { floor, airborne } = footingOf(token, engine.placeOf(timeline, token));
  if (!floor?.eachRound || airborne || !isCreature(token)) return;
  // Tokens that share their hit points are hurt once for all of them.
  const owner = hitPointOwner(token);
  const twins = engine.store.timelines.filter((each) => hitPointOwner(tokenOf(each.scene, each.token)) === owner);
  if (twins.some(({ hurtIn }) => hasHad(hurtIn, timing))) return;
  timeline.hurtIn = { combat: timing.combat, round: timing.round };
  const facts = { rules: setting("fallRules"), subject: timeline.token, inputs: {}, extra: floor.eachRound };
  addRecord(engine, timeline.scene, "hazard", facts, { command, at, group: `${command} ground` });
}
