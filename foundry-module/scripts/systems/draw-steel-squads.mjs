/**
 * Deals damage to the Stamina that a squad of Draw Steel minions shares. Stamina is on a combatant group, which cannot
 * be updated together with the actor's marker. So the squad records each hit's amount in the same write as its Stamina.
 */

import { flagsOf, flagUpdate, parseStored } from "../foundry/flags.mjs";
import { phrase } from "../foundry/words.mjs";
import { at, numberAt, totalOf } from "./sheet-paths.mjs";

/** @import { Hit } from "./adapter" */
/** @typedef {{ flags: object, update(changes: object): Promise<unknown> }} Squad */

const STAMINA = "system.staminaValue";

/**
 * Serialises squad writes, because several minions may fall together and each write builds on the last.
 * @type {Promise<unknown>}
 */
let lastWrite = Promise.resolve();

/**
 * The Stamina that each hit took from a squad, by the hit's key.
 * @type {(squad: Squad) => Record<string, unknown>}
 */
const takenFrom = (squad) => Object(Object(parseStored(flagsOf(squad).squad)).taken);

/** @type {(holder: object, path: string) => Squad[]} */
const squadsAt = (holder, path) =>
  [.../** @type {Iterable<Squad>} */ (at(holder, path) ?? [])].filter(
    (group) => numberAt(group, STAMINA) !== undefined,
  );

/**
 * The squad that this hit has already damaged, or else the minion's own squad. Undefined for a minion in no squad or
 * several, which the system damages directly.
 * @param {Actor} actor
 * @param {Hit} hit
 */
function squadFor(actor, { key, prior }) {
  const hurt = game.combats.contents
    .flatMap((combat) => squadsAt(combat, "groups"))
    .find((squad) => takenFrom(squad)[key]);
  if (hurt || prior?.amount || !at(actor, "system.isMinion")) return hurt;
  const squads = squadsAt(actor, "system.combatGroups");
  return squads.length === 1 ? squads[0] : undefined;
}

/**
 * Whether a hit belongs to a squad. Earlier damage that took nothing from a minion's own pools went to a squad.
 * @type {(actor: Actor, hit: Hit) => boolean}
 */
export const isForSquad = (actor, hit) =>
  !!squadFor(actor, hit) ||
  (!!at(actor, "system.isMinion") && !!hit.prior?.amount && !Object.keys(hit.prior.lost).length);

/**
 * @param {Squad} squad
 * @param {Hit} hit
 * @param {number} amount
 */
async function writeSquad(squad, { key, write }, amount) {
  const taken = takenFrom(squad);
  const more = amount - (Number(taken[key]) || 0);
  if (!more) return;
  const update = {
    [STAMINA]: (numberAt(squad, STAMINA) ?? 0) - more,
    ...flagUpdate("squad", { taken: { ...taken, [key]: amount || undefined } }),
  };
  await write(() => squad.update(update));
}

/**
 * @param {Actor} actor
 * @param {Hit} hit
 * @param {number} amount
 */
export async function harmSquad(actor, hit, amount) {
  const squad = squadFor(actor, hit);
  if (squad) {
    const write = () => writeSquad(squad, hit, amount);
    await (lastWrite = lastWrite.then(write, write));
  }
  const lines = amount ? [squad ? phrase("Sheet.squad") : phrase("Sheet.squadGone")] : [];
  await hit.write(() => actor.update(hit.markerUpdate({ rolled: totalOf(hit.harm), amount, lost: {}, lines })));
}
