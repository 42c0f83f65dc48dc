/** Reading the hooks that every document has. */

export const WRITES = /** @type {const} */ (["create", "update", "delete"]);

/**
 * The arguments of any document's create, update or delete hook. Only an update's has `changed`.
 * @param {unknown[]} args
 * @returns {{ document: unknown, changed: object, options: object, userId: string }}
 */
export const parseHookArgs = (args) => ({
  document: args[0],
  changed: args.length > 3 ? Object(args[1]) : {},
  options: Object(args.at(-2)),
  userId: String(args.at(-1)),
});

/**
 * The nearest document of a class among a document and its parents.
 * @template T
 * @param {unknown} document
 * @param {abstract new (...args: never) => T} Class
 * @returns {T | undefined}
 */
export function holderOf(document, Class) {
  if (document instanceof Class) return document;
  return document ? holderOf(Object(document).parent, Class) : undefined;
}
