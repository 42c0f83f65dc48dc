/** Measures and weights as people type them. The rules' units.py reads measures in the same way. */

/** @import { Body } from "./protocol" */
/** @import { Measure } from "./ledger/types" */

const LEADING = String.raw`[1-9]\d{0,2}`;
const NUMBER = `(?:${[
  String.raw`(${LEADING}(?:,\d{3})+(?:\.\d+)?)`, // 1,500.5
  String.raw`(${LEADING}(?:\.\d{3})+,\d+|${LEADING}(?:\.\d{3}){2,})`, // 1.500,5 and 1.234.567
  String.raw`((?:${LEADING}(?: \d{3})+|\d+)(?:[.,]\d+)?|\.\d+)`, // 1 500,5 and 4.5
].join("|")})`;
const MEASURE = new RegExp(String.raw`^${NUMBER} ?(\P{N}*)$`, "u");
const AMBIGUOUS = new RegExp(String.raw`^(${LEADING})\.(\d{3})(\P{N}*)$`, "u");
// A narrow space always separates thousands, so only a plain space can separate two numbers.
const ONE_OR_TWO = /^ *([1-9]\d?[05]|5)( [1-9]\d[05]|,[1-9]0)([^\d.,]*?) *$/;
// Inches stop at 11, so that the Swiss 1'500 is not taken for them.
const FEET_AND_INCHES =
  /^(\d+) ?(?:['’′]|ft\.?|foot|feet),? ?((?:1[01]|0?\d)(?:[.,]\d{1,2})?) ?(?:["”″]|['’′]{2}|ins?\.?|inch|inches)?$/i;
const MAX_TYPED = 48;
const WEIGHT = new RegExp(String.raw`${NUMBER}(?:\s*[-–]\s*[\d.,]+)?\s*(\p{L}*)`, "gu");
export const KG_PER_POUND = 0.45359237;

/** @type {[RegExp, number][]} */
const KG_PER = [
  [/^(kgs?|kilos?|kilogram(me)?s?|кг)$/, 1],
  [/^(lbs?|pounds?)$/, KG_PER_POUND],
  [/^(st|stones?)$/, 14 * KG_PER_POUND],
  [/^tons?$/, 2000 * KG_PER_POUND],
  [/^(t|tonnes?)$/, 1000],
  [/^(g|grams?)$/, 0.001],
  [/^(oz|ounces?)$/, KG_PER_POUND / 16],
];

/** @type {Record<NonNullable<Body["size"]>, number>} */
export const KG_BY_SIZE = {
  fine: 0.05,
  diminutive: 0.3,
  tiny: 2,
  small: 20,
  medium: 75,
  large: 500,
  huge: 4000,
  gargantuan: 30_000,
  colossal: 120_000,
};

/**
 * Normalises full-width characters and whitespace. Avoids NFKC, which would turn 10² into 102.
 * @param {string} text
 */
const tidy = (text) =>
  text
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\s\x85\u200b]+/g, " ")
    .trim();

/** @param {string} text */
const typedText = (text) => ([...text].length <= MAX_TYPED ? tidy(text) : "");

/** @param {RegExpMatchArray} match */
function numberIn([, byCommas, byDots, plain]) {
  const digits = byCommas?.replaceAll(",", "") ?? byDots?.replaceAll(".", "") ?? plain.replaceAll(" ", "");
  return Number(digits.replace(",", "."));
}

/**
 * Returns both readings of a number whose dot may mark thousands or decimals: `1.500 m` gives `1500 m` and `1.5 m`.
 * @param {string} text
 * @returns {[string, string] | null}
 */
export function ambiguousReadings(text) {
  const match = AMBIGUOUS.exec(typedText(text));
  if (!match) return null;
  const [, whole, rest, unit] = match;
  const decimal = rest.endsWith("0") ? Number(`${whole}.${rest}`) : `${whole}.${rest}0`;
  return [`${whole}${rest}${unit}`, `${decimal}${unit}`];
}

/**
 * Returns both readings of text that may be one number or two, such as `50 100 ft` or `10,20`.
 * @type {(text: string) => { one: string, first: string, second: string } | null}
 */
export function oneOrTwo(text) {
  const [, first, rest, unit] = ONE_OR_TWO.exec(text.slice(0, MAX_TYPED + 1).replace(/[ \t]+/g, " ")) ?? [];
  if (!first) return null;
  return {
    one: `${first}${rest[0] === " " ? rest.slice(1) : `.${rest[1]}`}${unit}`,
    first,
    second: rest.slice(1) + unit,
  };
}

/**
 * Reads `30`, `9 m`, `5'6"`, `1,500 ft`, `1 500 m` and `4,5 m`. Null if it is unreadable or ambiguous.
 * @param {string} text
 * @returns {Measure | null}
 */
export function parseMeasure(text) {
  if (ambiguousReadings(text) || oneOrTwo(text)) return null;
  const typed = typedText(text);
  const [, feet, inches] = FEET_AND_INCHES.exec(typed) ?? [];
  if (feet) return { value: Number(feet) + Number(inches.replace(",", ".")) / 12, unit: "ft" };
  const match = MEASURE.exec(typed);
  return match && { value: numberIn(match), unit: match[4] || undefined };
}

/**
 * Kilograms from a sheet's free text: `180 lb`, `82kg`, `12 st 4 lb`, `6 ft, about 180 pounds`.
 * @param {unknown} text
 * @param {"lb" | "kg"} [bareUnit] What a number alone means.
 * @returns {number | undefined}
 */
export function parseWeight(text, bareUnit = "lb") {
  const found = [
    ...tidy(String(text ?? "").slice(0, 200))
      .toLowerCase()
      .matchAll(WEIGHT),
  ];
  const terms = found.map((match) => ({ value: numberIn(match), unit: match[4] }));
  const per = (/** @type {string} */ unit) => KG_PER.find(([pattern]) => pattern.test(unit))?.[1];
  const index = terms.findIndex(({ unit }) => per(unit));
  const first = terms[index] ?? (terms.length === 1 && !terms[0].unit ? { ...terms[0], unit: bareUnit } : null);
  if (!first) return undefined;
  const next = terms[index + 1];
  const pounds = first.unit.startsWith("st") && next && per(next.unit || "lb") === KG_PER_POUND ? next.value : 0;
  return Math.round((first.value * (per(first.unit) ?? 0) + pounds * KG_PER_POUND) * 100) / 100 || undefined;
}

/**
 * @param {number} spaces A token's width.
 * @returns {NonNullable<Body["size"]>}
 */
export function sizeOfSpaces(spaces) {
  if (spaces < 1) return "tiny";
  if (spaces < 2) return "medium";
  if (spaces < 3) return "large";
  return spaces < 4 ? "huge" : "gargantuan";
}

/**
 * The size of a unit in the bridge's table, in which spellings are lower case and have no dots.
 * @param {Record<string, number>} table
 * @param {string} unit
 * @returns {number | undefined}
 */
export function unitSize(table, unit) {
  const spelling = tidy(unit.normalize("NFKC").toLowerCase().replaceAll(".", ""));
  return Object.hasOwn(table, spelling) && table[spelling] > 0 ? table[spelling] : undefined;
}

/** @param {string} language */
function hasDecimalComma(language) {
  try {
    return (1.5).toLocaleString(language).includes(",");
  } catch {
    return false; // A translation may name its language with a code that is not valid.
  }
}

const IN_ENGLISH = new Intl.NumberFormat("en");

/**
 * Formats a number to at most two decimals. Languages with a decimal comma get spaces between thousands, because
 * `parseMeasure` rejects `1.500` as ambiguous.
 * @param {number} value
 * @param {string} [language]
 */
export function figure(value, language = "en") {
  const english = IN_ENGLISH.format(Math.round(value * 100) / 100 + 0);
  return hasDecimalComma(language) ? english.replaceAll(",", "\u202f").replace(".", ",") : english;
}

/**
 * @param {Measure} measure
 * @param {string} [sceneUnit]
 * @param {string} [language]
 */
export const showMeasure = ({ value, unit }, sceneUnit = "", language = "en") =>
  `${figure(value, language)} ${unit ?? sceneUnit}`.trim();
