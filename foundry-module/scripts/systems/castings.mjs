/**
 * Pays and refunds spell costs. Each paying document records the casting in its `spent` flag, in the same write, so
 * that a repeat changes nothing.
 */

import { fieldsOf } from "../core/sheet/stored.mjs";
import { tidyWords } from "../core/text.mjs";
import { flagsOf, flagUpdate, parseStored } from "../foundry/flags.mjs";
import { phrase } from "../foundry/words.mjs";
import { numberAt } from "./sheet-paths.mjs";

/** @import { Words } from "../core/text.mjs" */
/** @import { Adapter, Cost, Write } from "./adapter" */
/** @typedef {Actor | Item} Payer */

const KEPT_CASTINGS = 20;

/** @param {Payer} payer */
const castingsOn = (payer) => fieldsOf(fieldsOf(parseStored(flagsOf(payer).spent)).castings);

/**
 * @param {Adapter} system
 * @param {Actor} actor
 * @param {{ key: string, input: string }} casting
 * @param {boolean} isDue
 * @param {Write} write
 * @returns {Promise<Words | undefined>} What has been paid, if anything.
 */
export async function settleCasting(system, actor, { key, input }, isDue, write) {
  /** @type {(payer: Payer, costs: Cost[], sign: 1 | -1, record?: object) => Promise<unknown>} */
  const change = (payer, costs, sign, record) => {
    const changes = costs.map((cost) => system.spells?.changeFor?.(payer, cost, sign) ?? shifted(payer, cost, sign));
    const others = Object.entries(castingsOn(payer)).slice(1 - KEPT_CASTINGS);
    const castings = { ...Object.fromEntries(others), [key]: record };
    return write(() =>
      /** @type {Actor} */ (payer).update(Object.assign(flagUpdate("spent", { castings }), ...changes)),
    );
  };
  const paid = [actor, ...actor.items].flatMap((payer) => {
    const { costs, label } = fieldsOf(castingsOn(payer)[key]);
    return Array.isArray(costs) ? [{ payer, costs, label }] : [];
  });
  if (!isDue) return void (await Promise.all(paid.map(({ payer, costs }) => change(payer, costs, -1))));
  if (paid.length) return tidyWords(paid[0].label);
  if (!system.spells) return undefined;

  const { label, costs } = system.spells.priceOf(actor, input) ?? { label: phrase("Spent.nothingLeft"), costs: [] };
  const byPayer = Map.groupBy(costs, ({ item }) => actor.items.get(item ?? "") ?? actor);
  // Record a casting that cost nothing too, so that it is not charged after the next rest.
  if (!costs.length) byPayer.set(actor, []);
  await Promise.all([...byPayer].map(([payer, own]) => change(payer, own, 1, { costs: own, label })));
  return label;
}

/**
 * The update that pays or refunds a cost. A refund is capped, because a rest may have refilled the resource.
 * @type {(payer: Payer, cost: Cost, sign: 1 | -1) => Record<string, number>}
 */
function shifted(payer, { path, by }, sign) {
  const value = numberAt(payer, `_source.${path}`) ?? numberAt(payer, path) ?? 0;
  const max = (path.endsWith(".value") && numberAt(payer, path.replace(/value$/, "max"))) || Infinity;
  return { [path]: Math.max(0, Math.min(Math.max(value, max), value + sign * by)) };
}
