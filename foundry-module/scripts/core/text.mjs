/** Translatable text, and the escaping and limits for text from users and from the rules. */

/**
 * Text that each viewer sees in their own language: the template under `key`, filled with `values`. `text` is the
 * fallback.
 * @typedef {{ key: string, text?: string, values?: Record<string, Value> }} Phrase
 * @typedef {string | Phrase} Words A plain string is shown as it is.
 * @typedef {Words | number | { value: number, unit: string }} Part
 * @typedef {Part | Part[]} Value
 */

const WORD_JOINER = "\u2060";
const MAX_TEXT = 600;
const MAX_PARTS = 100;
const MAX_DEPTH = 8;

/** Where the rules' keys are in a language file. */
export const FROM_RULES = "FromRules.";

/**
 * Escapes text for a chat message's HTML. Foundry would otherwise enrich `[[1d6]]`, `@UUID[...]` and URLs in it.
 * @param {string} text
 */
export function inertHtml(text) {
  return text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/\[|\/\//g, `${WORD_JOINER}$&`);
}

/**
 * Shortens a name to the length that the rules accept, and replaces any half of a surrogate pair that the cut leaves.
 * @param {string} name
 */
export function wireName(name) {
  return name.slice(0, 100).toWellFormed();
}

/**
 * One of the module's own sentences, by its key in the language file.
 * @param {string} key
 * @param {Record<string, Value>} [values]
 * @returns {Phrase}
 */
export const wording = (key, values) => ({ key, values });

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Returns the untranslated text of some words, or "" for a phrase that has only a key.
 * @param {Words} words
 */
export const plain = (words) => (typeof words === "string" ? words : (words.text ?? ""));

/**
 * Copies untrusted words, keeping only the known fields and limiting their size and depth.
 * @param {unknown} given
 * @param {string} [prefix] Goes before each key.
 * @returns {Words}
 */
export function tidyWords(given, prefix = "") {
  /** @type {(part: unknown, depth: number) => Part} */
  const tidyPart = (part, depth) => {
    if (typeof part === "number") return part;
    if (typeof part !== "object" || !part || depth > MAX_DEPTH) return String(part).slice(0, MAX_TEXT);
    const { key, values, value, unit } = Object(part);
    if (typeof key !== "string") return { value: Number(value), unit: String(unit).slice(0, MAX_PARTS) };
    const entries = Object.entries(values ?? {}).slice(0, MAX_PARTS);
    const tidied = entries.map(([name, each]) => [
      name,
      Array.isArray(each)
        ? each.slice(0, MAX_PARTS).map((item) => tidyPart(item, depth + 1))
        : tidyPart(each, depth + 1),
    ]);
    return { key: prefix + key.slice(0, MAX_TEXT), values: tidied.length ? Object.fromEntries(tidied) : undefined };
  };
  const words = tidyPart(given, 0);
  const text = String(Object(given).text ?? given).slice(0, MAX_TEXT);
  // Only the outer phrase keeps its text, as the fallback if any part cannot be translated.
  return typeof words === "object" && "key" in words ? { ...words, text } : text;
}

/**
 * Returns a function that maps a string in a reply from the rules to its translatable words.
 * @param {{ texts?: unknown }} reply
 * @returns {(text: string) => Words}
 */
export function wordsIn({ texts }) {
  const phrases = new Map(Array.isArray(texts) ? texts.map((phrase) => [phrase?.text, phrase]) : []);
  return (text) => tidyWords(phrases.get(text) ?? text, FROM_RULES);
}

/**
 * The same words, with some names in them replaced.
 * @param {Words} words
 * @param {Map<string, Words>} replacements By name, or by the text of a phrase that stands in for one.
 * @returns {Words}
 */
export function withNames(words, replacements) {
  const inText = (/** @type {string} */ text) =>
    [...replacements].reduce((text, [name, other]) => text.replaceAll(name, () => plain(other)), text);
  /** @type {(part: Part) => Part} */
  const inPart = (part) => {
    if (typeof part === "string") return replacements.get(part) ?? part;
    if (typeof part === "number" || !("key" in part)) return part;
    if (!part.values) return replacements.get(part.text ?? "") ?? part;
    const entries = Object.entries(part.values);
    const values = entries.map(([name, each]) => [name, Array.isArray(each) ? each.map(inPart) : inPart(each)]);
    return { key: part.key, text: part.text && inText(part.text), values: Object.fromEntries(values) };
  };
  return typeof words === "string" ? inText(words) : /** @type {Phrase} */ (inPart(words));
}
