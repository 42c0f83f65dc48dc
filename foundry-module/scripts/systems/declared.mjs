/** Makes an adapter of a game system's declaration. */

import { KG_BY_SIZE, parseWeight } from "../core/measures.mjs";
import { pointsIn } from "../core/sheet/pools.mjs";
import { hasStatus, isKnownStatus, setStatus } from "../foundry/statuses.mjs";
import { ceilingOf, declaredPools, harmPools, poolsOf } from "./declared-pools.mjs";
import { at, CORE_GROUNDING, hasAny, valueOf } from "./sheet-paths.mjs";

/** @import { Body } from "../core/protocol" */
/** @import { Adapter } from "./adapter" */
/** @import { Declaration } from "./declaration" */

const SCRATCH_POINTS = 200;

/**
 * To replace a part, spread the result: `{ ...declared({ ... }), setStatus }`.
 * @param {Declaration} declaration
 * @returns {Adapter}
 */
export function declared(declaration) {
  const { pools, notCreatures = [], grounding = CORE_GROUNDING, statuses = {} } = declaration;
  const idOf = (/** @type {string} */ status) => (Object.hasOwn(statuses, status) ? (statuses[status] ?? "") : status);
  return {
    fallRules: declaration.fallRules,
    options: declaration.options,
    damageNames: declaration.damageNames,
    units: declaration.units,
    ownFalling: declaration.ownFalling,
    doubtAbout: declaration.doubtAbout,
    known: true,
    isOneGame: true,
    pools: Array.isArray(pools) ? pools : undefined,
    read: (actor) => readSheet(declaration, actor),
    wings: (actor) => ({
      flySpeed: Number(valueOf(actor, declaration.fly)) > 0,
      hovers: Number(valueOf(actor, declaration.hover)) > 0,
      grounded: hasAny(actor, [idOf("prone"), CONFIG.specialStatusEffects.DEFEATED, ...grounding]),
    }),
    isWeightless: (actor) => notCreatures.includes(actor.type),
    poolsOf: (actor) => poolsOf(declaration, actor),
    pointsLeft: (actor) => pointsIn(poolsOf(declaration, actor)),
    damageTaken: declaration.amount,
    harm: (actor, hit) => harmPools(declaration, actor, hit),
    hasStatus: (actor, status) => hasStatus(actor, idOf(status)),
    canHaveStatus: (_actor, status) => isKnownStatus(idOf(status)),
    setStatus: (actor, status, active, write) => write(() => setStatus(actor, idOf(status), active)),
    scratchActor: () => withFullPools(declaration.scratch, Array.isArray(pools) ? pools : []),
    features: (actor) => probe(declaration, actor),
  };
}

/**
 * @param {Declaration} declaration
 * @param {Actor} actor
 * @returns {Body["size"]}
 */
function sizeOf({ size }, actor) {
  const word = String(valueOf(actor, size?.from));
  if (size?.names && Object.hasOwn(size.names, word)) return size.names[word];
  return Object.hasOwn(KG_BY_SIZE, word) ? /** @type {Body["size"]} */ (word) : undefined;
}

/**
 * @param {Declaration} declaration
 * @param {Actor} actor
 */
function readSheet(declaration, actor) {
  const { weight, traits = {} } = declaration;
  const byRules = Object.entries(traits).map(([rules, sources]) => [
    rules,
    Object.fromEntries(Object.entries(sources).map(([name, source]) => [name, valueOf(actor, source)])),
  ]);
  return {
    mass_kg: parseWeight(valueOf(actor, weight?.from), weight?.unit),
    size: sizeOf(declaration, actor),
    traits: Object.fromEntries(byRules),
  };
}

/**
 * @param {Declaration["scratch"]} scratch An actor's data.
 * @param {import("./declaration").DeclaredPool[]} pools
 */
export function withFullPools(scratch, pools) {
  const full = pools
    .filter(({ isExtra }) => !isExtra)
    .flatMap((pool) => [
      [pool.path, pool.countsUp ? 0 : SCRATCH_POINTS],
      [ceilingOf(pool), SCRATCH_POINTS],
    ]);
  const data = JSON.parse(JSON.stringify(scratch));
  for (const [path, value] of full)
    if (typeof path === "string" && at(data, path) === undefined) foundry.utils.setProperty(data, path, value);
  return data;
}

/**
 * @param {Declaration} declaration
 * @param {Actor} actor
 * @returns {Record<string, boolean>}
 */
function probe(declaration, actor) {
  const { size, weight, fly, hover, traits = {}, statuses = {}, methods = [], unprobed = [] } = declaration;
  const pools = declaredPools(declaration, actor).filter(({ isExtra }) => !isExtra);
  const found = poolsOf(declaration, actor).map(({ path }) => path);
  const paths = [weight?.from, fly, hover, ...Object.values(traits).flatMap(Object.values)];
  const ownStatuses = Object.values(statuses).filter((id) => id !== null);
  const probes = [
    ...pools.map(({ path }) => [path, found.includes(path)]),
    ...paths.filter((path) => typeof path === "string").map((path) => [path, at(actor, path) !== undefined]),
    ...(typeof size?.from === "string" ? [[size.from, !!sizeOf(declaration, actor)]] : []),
    ...methods.map((path) => [`Actor#${path}`, typeof at(actor, path) === "function"]),
    ...ownStatuses.map((id) => [`status ${id}`, isKnownStatus(id)]),
  ];
  return Object.fromEntries(probes.filter(([name]) => !unprobed.includes(String(name))));
}
