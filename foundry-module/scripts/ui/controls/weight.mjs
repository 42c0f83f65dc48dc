import { KG_PER_POUND, parseMeasure, parseWeight, unitSize } from "../../core/measures.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { t } from "../../foundry/words.mjs";
import { numberToType, refuseIfAmbiguous } from "./basic.mjs";

/** @import { Services } from "../../services" */

const STONES_AND_POUNDS = /^\d+ ?st\w* \d+ ?(lbs?|pounds?)?$/i;

/**
 * The default weight unit: pounds if the scene's unit is a whole number of feet (feet, yards, miles), else kilograms.
 * @type {(services: Services, scene: Scene) => "lb" | "kg"}
 */
export const weightUnitOn = ({ rules }, { grid }) =>
  Number.isInteger(unitSize(rules.catalogue?.units ?? {}, grid.units)) ? "lb" : "kg";

/**
 * Kilograms from a weight as typed. Unlike a sheet's free text, it must be one weight and nothing else.
 * @param {string} text
 * @param {"lb" | "kg"} [bareUnit]
 */
export function readWeight(text, bareUnit = "kg") {
  refuseIfAmbiguous(text);
  const measure = parseMeasure(text);
  const isOneWeight = (measure && !/\s/.test(measure.unit ?? "")) || STONES_AND_POUNDS.test(text);
  const kg = measure?.value === 0 ? 0 : isOneWeight ? parseWeight(text, bareUnit) : undefined;
  if (kg === undefined) throw new Refusal(t("Error.notAWeight"));
  return kg;
}

/**
 * A weight as it would be typed, in the unit that the field's hint names.
 * @type {(kg: number, unit: "lb" | "kg") => string}
 */
export const weightToType = (kg, unit) =>
  `${numberToType(unit === "lb" ? Math.round((kg / KG_PER_POUND) * 10) / 10 : kg)} ${unit}`;
