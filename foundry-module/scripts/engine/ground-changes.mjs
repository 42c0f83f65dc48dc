/** A change to the ground is a record on the card of those whom it drops, so that one Undo takes back both. */

import { OBJECT_ID } from "../core/ids.mjs";
import { markerKey } from "../core/record/cards.mjs";
import { decide, resolve } from "../core/record/lifecycle.mjs";
import { plain } from "../core/text.mjs";
import { groundCollapseOf, writeRegion } from "../foundry/collapsing.mjs";
import { terrainOf } from "../foundry/terrain.mjs";
import { phrase } from "../foundry/words.mjs";
import { settleAll } from "./jobs.mjs";
import { addRecord, recordsOfGroup } from "./records.mjs";

/** @import { CardRecord, RegionChange, Target } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */
/** @import { Cause } from "./records.mjs" */

/**
 * @param {Engine} engine
 * @param {string} scene
 * @param {RegionChange[]} ground
 * @param {Cause} cause
 */
export function addGroundChange(engine, scene, ground, cause) {
  const record = addRecord(engine, scene, "drop", { rules: "", subject: OBJECT_ID, inputs: {}, ground }, cause);
  const [{ id }, title] = [record, phrase(`Collapse.${ground[0].what}`)];
  const card = { title, summary: plain(title), lead: "", working: [], notes: [], tags: [] };
  const outcome = { type: /** @type {const} */ ("outcome"), id, rolls: [], effects: [], choices: [], card };
  const target = { token: OBJECT_ID, actor: null, key: markerKey(record, OBJECT_ID), name: "", playerOwned: false };
  resolve(record, { ...record.event, outcome }, [{ ...target, hidden: false }]);
  decide(record, record.targets[0], "apply");
  return record;
}

/** @type {(engine: Engine, scene: string, region: string) => boolean} Whether a write to its ground is under way. */
export const isChanging = ({ store }, scene, region) =>
  [...store.cards.values()].some(
    (card) =>
      card.scene === scene &&
      card.records.some(
        ({ stage, event }) => stage === "applying" && event.ground?.some((each) => each.region === region),
      ),
  );

/**
 * A hidden pit is hidden no longer once a fall into it is applied. A hidden token's fall keeps the secret.
 * @param {Engine} engine
 * @param {CardRecord} fall
 * @param {Target} target
 */
export function revealPit(engine, { scene, group, command, at, event: { floor } }, target) {
  const id = floor?.hidden && floor.sunken && !target.hidden ? floor.id : undefined;
  const region = id && game.scenes.get(scene)?.regions.get(id);
  if (!region || !region.parent) return;
  const isStillHidden = terrainOf(region.parent).solids.some((each) => each.id === id && each.hidden);
  const isOnCard = recordsOfGroup(engine, group).some(({ event }) => event.ground?.some((each) => each.region === id));
  if (!isStillHidden || isOnCard || isChanging(engine, scene, id)) return;
  const change = groundCollapseOf(region);
  // Its record needs an id of its own, should the same command have changed other ground.
  if (change) addGroundChange(engine, scene, [change], { command: `${command} ${id}`, at, group });
}

/**
 * @param {CardRecord} record
 * @param {RegionChange[]} ground
 */
export async function writeGround({ scene, targets: [target] }, ground) {
  const { revision, state } = target;
  await settleAll(ground.map((change) => writeRegion(scene, change, state === "applied" ? "after" : "before")));
  target.written = revision;
}
