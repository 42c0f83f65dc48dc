/** Edits to what the GM has added to a sheet. */

/** @import { SavedSheet, Values } from "./types" */

/**
 * Applies the edits of the traits form. A null removes a value.
 * @param {SavedSheet} sheet
 * @param {Record<string, Values>} traits By rule set.
 * @param {number | null | undefined} mass_kg
 * @returns {SavedSheet}
 */
export function withEdits(sheet, traits, mass_kg) {
  const all = Object.keys({ ...sheet.traits, ...traits }).flatMap((rules) => {
    const values = Object.entries({ ...sheet.traits[rules], ...traits[rules] }).filter(([, value]) => value !== null);
    return values.length ? [[rules, Object.fromEntries(values)]] : [];
  });
  return { mass_kg: mass_kg === undefined ? sheet.mass_kg : (mass_kg ?? undefined), traits: Object.fromEntries(all) };
}
