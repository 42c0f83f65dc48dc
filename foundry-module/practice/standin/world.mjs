/** A world's plain data, and one write to it. The server and every tab apply the same writes in the same order. */

import { deepClone, merge } from "./basics.mjs";

/** @import { Data } from "./basics.mjs" */

/**
 * `parent` is the path to the document that holds the collection `field`. A step with no id is a token's delta.
 * @typedef {object} Write
 * @property {"create" | "update" | "delete"} action
 * @property {[field: string, id?: string][]} parent
 * @property {string} field
 * @property {Data[]} docs
 * @property {Data} options
 */

const MAX_SCAN = 8;

/**
 * Id indexes for long lists, built at the first lookup and updated by `applyWrite`.
 * @type {WeakMap<Data[], Map<unknown, Data>>}
 */
const indexes = new WeakMap();

/** @type {(list: Data[], id: unknown) => Data | undefined} */
export function byId(list, id) {
  if (list.length <= MAX_SCAN) return list.find(({ _id }) => _id === id);
  if (indexes.get(list)?.size !== list.length) indexes.set(list, new Map(list.map((doc) => [doc._id, doc])));
  return indexes.get(list)?.get(id);
}

/** @type {(list: Data[], doc: Data) => Data} */
function add(list, doc) {
  list.push(doc);
  indexes.get(list)?.set(doc._id, doc);
  return doc;
}

/** @type {(list: Data[], doc: Data) => void} */
function remove(list, doc) {
  list.splice(list.lastIndexOf(doc), 1);
  indexes.get(list)?.delete(doc._id);
}

/** @type {(world: Data, path: Write["parent"]) => Data} */
export function follow(world, path) {
  return path.reduce((data, [field, id]) => {
    const next = id ? byId(data[field], id) : data[field];
    if (!next) throw new Error(`The ${field} document ${id} does not exist.`);
    return next;
  }, world);
}

/**
 * @param {Data} world
 * @param {Write} write
 * @returns {Data[]} The documents as they now stand, or as they were before deletion.
 */
export function applyWrite(world, { action, parent, field, docs, options }) {
  const holder = follow(world, parent);
  /** @type {Data[]} */
  const list = (holder[field] ??= []);
  const inDelta = parent.at(-1)?.[0] === "delta";
  const mustExist = action === "update" || (action === "delete" && !inDelta);
  const missing = mustExist && docs.find(({ _id }) => !byId(list, _id));
  if (missing) throw new Error(`The ${field} document ${missing._id} does not exist.`);
  if (field === "combatants" && "combatTurn" in options) holder.turn = options.combatTurn;
  return docs.map((doc) => {
    const existing = byId(list, doc._id);
    if (existing && field === "combats") existing._stats = { modifiedTime: options.modifiedTime };
    if (existing && action === "update") return merge(existing, deepClone(doc));
    if (existing) remove(list, existing);
    if (action === "create") return add(list, deepClone(doc));
    if (inDelta) add(list, { _id: doc._id, _tombstone: true });
    return existing ?? doc;
  });
}

/** @type {(actor: Data | undefined, user: string) => boolean} */
export const owns = (actor, user) => (actor?.ownership[user] ?? actor?.ownership.default ?? 0) >= 3;
