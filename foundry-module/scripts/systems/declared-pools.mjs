/** A declaration's pools: reading them, and dealing damage to them. */

import { phrase } from "../foundry/words.mjs";
import { at, numberAt, totalOf, valueOf, writePools } from "./sheet-paths.mjs";

/** @import { Pool } from "../core/sheet/pools.mjs" */
/** @import { Hit } from "./adapter" */
/** @import { Declaration, DeclaredPool } from "./declaration" */
/** @typedef {Pick<Declaration, "pools" | "nonlethal" | "amount">} Damageable */

/** @type {(declaration: Damageable, actor: Actor) => DeclaredPool[]} */
export const declaredPools = ({ pools }, actor) => (typeof pools === "function" ? pools(actor) : pools);

/** @param {DeclaredPool} pool */
export const ceilingOf = ({ path, max }) =>
  max === undefined && path.endsWith(".value") ? path.replace(/value$/, "max") : max;

/**
 * @param {Actor} actor
 * @param {DeclaredPool["min"]} limit
 */
function limitOf(actor, limit) {
  const value = typeof limit === "number" ? limit : valueOf(actor, limit ?? undefined);
  return typeof value === "number" ? value : undefined;
}

/**
 * @param {Damageable} declaration
 * @param {Actor} actor
 * @returns {Pool[]}
 */
export function poolsOf(declaration, actor) {
  const all = declaredPools(declaration, actor);
  if (!all.some(({ path, isExtra }) => !isExtra && numberAt(actor, path) !== undefined)) return [];
  return all.flatMap((pool) => {
    const { path, countsUp = false } = pool;
    const value = numberAt(actor, path) ?? (pool.isExtra && at(actor, path) !== undefined ? 0 : undefined);
    const min = pool.min === null ? -Infinity : (limitOf(actor, pool.min) ?? 0);
    const max = limitOf(actor, ceilingOf(pool)) || Infinity;
    const isTemporary = !!pool.isExtra && !ceilingOf(pool);
    return value === undefined ? [] : [{ path, value, min, max, countsUp, isTemporary }];
  });
}

/**
 * @param {Damageable} declaration
 * @param {Actor} actor
 * @param {Hit} hit
 */
export async function harmPools(declaration, actor, hit) {
  const pools = poolsOf(declaration, actor);
  const harm = hit.harm.filter(({ nonlethal }) => !nonlethal || declaration.nonlethal);
  const undealt = totalOf(hit.harm) - totalOf(harm);
  /** @type {import("../core/text.mjs").Phrase[]} */
  const lines = [];
  if (hit.harm.length && !pools.length) lines.push(phrase("Sheet.noHitPoints"));
  else if (undealt) lines.push(phrase("Sheet.nonlethal", { amount: undealt }));

  const rolled = totalOf(harm);
  const amount = pools.length && rolled ? (declaration.amount?.(actor, harm) ?? rolled) : rolled;
  return writePools(actor, hit, pools, { amount: Math.max(0, amount), lines });
}
