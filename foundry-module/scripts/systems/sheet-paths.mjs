/** Reading a sheet by path, and writing its pools of hit points. */

import { lossBy, replayPools, sum } from "../core/sheet/pools.mjs";
import { hasStatus, isKnownStatus, setStatus } from "../foundry/statuses.mjs";
import { markersOf } from "../foundry/sheet-flags.mjs";

/** @import { Pool } from "../core/sheet/pools.mjs" */
/** @import { Body, Damage } from "../core/protocol" */
/** @import { Taken } from "../core/sheet/types" */
/** @import { Adapter, Hit } from "./adapter" */

/** @type {Record<string, Body["size"]>} dnd5e and pf2e abbreviate sizes alike. */
export const SIZES = { tiny: "tiny", sm: "small", med: "medium", lg: "large", huge: "huge", grg: "gargantuan" };

export const CORE_GROUNDING = ["unconscious", "sleep", "stun", "restrain", "paralysis"];

/** @type {Pick<Adapter, "hasStatus" | "canHaveStatus" | "setStatus" | "wings">} */
export const coreStatuses = {
  hasStatus,
  setStatus: (actor, status, active, write) => write(() => setStatus(actor, status, active)),
  canHaveStatus: (_actor, status) => isKnownStatus(status),
  wings: (actor) => ({
    flySpeed: false,
    hovers: false,
    grounded: hasAny(actor, ["prone", CONFIG.specialStatusEffects.DEFEATED, ...CORE_GROUNDING]),
  }),
};

/**
 * @param {Actor} actor
 * @param {string[]} statuses
 */
export const hasAny = (actor, statuses) => statuses.some((status) => actor.statuses.has(status));

/**
 * @param {object} document
 * @param {string} path
 * @returns {unknown}
 */
export const at = (document, path) => foundry.utils.getProperty(document, path);

/**
 * The finite number at a path. Accepts numeric text, as stored by sheets without a data model.
 * @param {object} document
 * @param {string} path
 */
export function numberAt(document, path) {
  const value = at(document, path);
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** @type {(actor: Actor, paths: string[]) => number | undefined} */
export function bestOf(actor, paths) {
  const bonuses = paths.flatMap((path) => numberAt(actor, path) ?? []);
  return bonuses.length ? Math.max(...bonuses) : undefined;
}

/**
 * Whether the set or array at a path contains a member.
 * @type {(actor: Actor, path: string, member: string) => boolean}
 */
export function includesAt(actor, path, member) {
  const members = at(actor, path);
  return (members instanceof Set || Array.isArray(members)) && [...members].includes(member);
}

/**
 * @param {Actor} actor
 * @param {import("./declaration").Source | undefined} source
 * @returns {unknown}
 */
export function valueOf(actor, source) {
  if (typeof source === "function") return source(actor);
  return source === undefined ? undefined : (numberAt(actor, source) ?? at(actor, source));
}

/** @param {Damage[]} harm */
export const totalOf = (harm) => sum(harm.map(({ amount }) => amount));

/**
 * The system's id for a damage type. Only for systems whose `damageNames` are also their ids.
 * @param {Pick<Adapter, "damageNames">} adapter
 * @param {Damage} damage
 */
export const ownDamageType = ({ damageNames }, { damage_type }) => damageNames?.[damage_type] ?? damage_type;

/**
 * Sets the pools to what they would be had the hit always dealt this amount, in one write with the marker.
 * @param {Actor} actor
 * @param {Hit} hit
 * @param {Pool[]} pools
 * @param {Pick<Taken, "amount" | "lines">} taken
 */
export async function writePools(actor, hit, pools, taken) {
  // A hit that has dealt nothing so far takes a new place in the sheet's history when it does deal damage.
  const prior = hit.harm.length && !hit.prior?.amount ? undefined : hit.prior;
  const { values, own, later } = replayPools(pools, prior, taken.amount, hit.later, hit.hitPoints);
  const updates = Object.entries(values).filter(([path, value]) => value !== (numberAt(actor, path) ?? 0));
  const marker = hit.markerUpdate({ ...taken, ...own, rolled: totalOf(hit.harm) }, later);
  await hit.write(() => actor.update({ ...Object.fromEntries(updates), ...marker }));
}

/** @type {Set<string>} By uuid. */
const beingDealt = new Set();

/**
 * Whether the game system is dealing one of our hits to an actor, in this tab.
 * @param {Actor} actor
 */
export const isBeingDealt = (actor) => beingDealt.has(actor.uuid);

/**
 * Lets the game system deal the damage. `deal` adds the marker to the system's write. If the system wrote nothing, or
 * another module replaced its method, the marker is written afterwards with the observed loss.
 * @param {Actor} actor
 * @param {Hit} hit
 * @param {Pool[]} pools
 * @param {(markerFor: (amount: number, valueAfter: (path: string) => unknown) => Record<string, string>) => Promise<unknown>} deal
 */
export async function throughSystem(actor, hit, pools, deal) {
  const taken = { rolled: totalOf(hit.harm), posted: hit.revision };
  beingDealt.add(actor.uuid);
  try {
    await deal((amount, valueAfter) => hit.markerUpdate({ ...taken, amount, ...lossBy(pools, valueAfter) }));
  } finally {
    beingDealt.delete(actor.uuid);
  }
  // A former leader's late write may have replaced the marker, and its change to the pools is not this hit's.
  await hit.repair();
  if (markersOf(actor).some(({ key, revision }) => key === hit.key && revision === hit.revision)) return;
  const loss = lossBy(pools, (path) => at(actor, path));
  await hit.write(() => actor.update(hit.markerUpdate({ ...taken, amount: sum(Object.values(loss.lost)), ...loss })));
}

/**
 * A game system's own hooks and settings, which the Foundry types cannot know.
 * @typedef {{ on(name: string, listener: (...args: never[]) => void): number, off(name: string, id: number): void }} AnyHooks
 * @typedef {{ settings: Map<string, unknown>, get(system: string, key: string): unknown, set(system: string, key: string, value: unknown): Promise<unknown> }} AnySettings
 */

export const systemHooks = /** @type {AnyHooks} */ (/** @type {unknown} */ (Hooks));

const settings = () => /** @type {AnySettings} */ (/** @type {unknown} */ (game.settings));

export const systemSetting = {
  /** @type {AnySettings["get"]} Undefined for a setting that this version of the system lacks. */
  get: (system, key) => (settings().settings.has(`${system}.${key}`) ? settings().get(system, key) : undefined),
  /** @type {AnySettings["set"]} */
  set: (system, key, value) => settings().set(system, key, value),
};
