/** What Gentle Landing would cost a Pathfinder 2e creature. Names are from foundryvtt/pf2e, src/module/item/spellcasting-entry. */

import { idOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { at, numberAt } from "./sheet-paths.mjs";

/** @import { Adapter, Price } from "./adapter" */

const RANKS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const SLUGS = ["gentle-landing", "feather-fall"];

/** @type {(entry: Actor | Item, path: string) => { id?: unknown, expended?: boolean }[]} */
const preparedAt = (entry, path) => Object.values(Object(at(entry, path)));

/**
 * The price of one copy of a spell at the lowest usable rank. Follows the spellcasting entry's `consume`.
 * @type {(actor: Actor, spell: Item) => Price | undefined}
 */
function priceOfCopy(actor, spell) {
  const entry = actor.items.get(String(at(spell, "system.location.value")));
  if (!entry) return undefined;
  /** @type {(payer: Actor | Item, path: string, label: Price["label"]) => Price | undefined} */
  const oneOf = (payer, path, label) => {
    const times = numberAt(payer, path);
    return times
      ? { label, times, costs: [{ item: payer === actor ? undefined : idOf(payer), path, by: -1 }] }
      : undefined;
  };
  const category = at(entry, "system.prepared.value");
  if (category === "innate")
    return oneOf(spell, "system.location.uses.value", phrase("Spent.use", { item: spell.name }));
  if (category === "focus") return oneOf(actor, "system.resources.focus.value", phrase("Spent.focus"));

  /** @type {(rank: number) => Price | undefined} */
  const atRank = (rank) => {
    const label = phrase("Spent.rank", { rank });
    if (category === "prepared" && !at(entry, "system.prepared.flexible")) {
      const path = `system.slots.slot${rank}.prepared`;
      const times = preparedAt(entry, path).filter((slot) => slot?.id === spell.id && !slot.expended).length;
      return times ? { label, times, costs: [{ item: idOf(entry), path, by: -1, spell: idOf(spell) }] } : undefined;
    }
    // A flexible caster's spells have the `signature` flag too. Any other spell is known at only one rank.
    const isKnown = category === "spontaneous" && rank === (numberAt(spell, "system.location.heightenedLevel") ?? 1);
    const isAble = isKnown || at(spell, "system.location.signature");
    return isAble ? oneOf(entry, `system.slots.slot${rank}.value`, label) : undefined;
  };
  return RANKS.map(atRank).find(Boolean);
}

/** @type {NonNullable<Adapter["spells"]>} */
export const pf2eSpells = {
  priceOf: (actor) =>
    actor.items
      .filter((item) => SLUGS.includes(String(at(item, "slug"))))
      .map((spell) => priceOfCopy(actor, spell))
      .find(Boolean),

  changeFor(entry, { path, spell }, sign) {
    if (!spell) return undefined;
    const expended = sign > 0;
    const slots = preparedAt(entry, path);
    const index = slots.findIndex((slot) => slot?.id === spell && !slot.expended === expended);
    return index < 0 ? {} : { [path]: slots.with(index, { ...slots[index], expended }) };
  },
};
