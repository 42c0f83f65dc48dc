/** Whether a Pathfinder 2e creature has a spell ready. Names are from foundryvtt/pf2e, src/module/item/spellcasting-entry. */

import { at, numberAt } from "./sheet-paths.mjs";

const TOP_RANK = 10;

/**
 * @param {Item} entry
 * @param {number} lowest
 * @param {number} highest
 * @returns {object[]} Its slots at each of these ranks.
 */
const slotsOf = (entry, lowest, highest) =>
  Array.from({ length: highest - lowest + 1 }, (_, step) => Object(at(entry, `system.slots.slot${lowest + step}`)));

/**
 * Follows what the entry's `consume` would spend.
 * @param {Actor} actor
 * @param {Item} spell
 */
export function isSpellReady(actor, spell) {
  const entry = actor.items.get(String(at(spell, "system.location.value")));
  if (!entry) return false;
  const category = at(entry, "system.prepared.value");
  const isFlexible = at(entry, "system.prepared.flexible");
  if (category === "innate") return !!numberAt(spell, "system.location.uses.value");
  if (category === "focus") return !!numberAt(actor, "system.resources.focus.value");
  const anyRank = slotsOf(entry, 1, TOP_RANK);
  if (category === "prepared" && !isFlexible)
    return anyRank
      .flatMap((slots) => Object.values(Object(at(slots, "prepared"))))
      .some((slot) => slot?.id === spell.id && !slot.expended);
  // A flexible caster's collection is marked as signature spells are. Any other spell is known at one rank.
  const rank = numberAt(spell, "system.location.heightenedLevel") ?? 1;
  const ownRank = category === "spontaneous" ? slotsOf(entry, rank, rank) : [];
  return (at(spell, "system.location.signature") ? anyRank : ownRank).some((slots) => !!numberAt(slots, "value"));
}
