/** Documents and collections: views of the world's data that write through the server. */

import { deepClone, expandObject, getProperty, Hooks, merge, randomID, Strict } from "./basics.mjs";
import { sendWrite, session, userId } from "./session.mjs";
import { applyWrite, byId, follow } from "./world.mjs";

/** @import { Data } from "./basics.mjs" */
/** @import { Write } from "./world.mjs" */

/** @type {Record<string, any>} Document classes, by the name of the collection that holds them. */
export const classes = {};
/** @type {WeakMap<Data, any>} */
const views = new WeakMap();

/** @type {(field: string, source: Data, parent: any) => any} */
export function view(field, source, parent) {
  if (!views.has(source)) views.set(source, new classes[field](source, parent));
  return views.get(source);
}

export class Collection extends Strict {
  #field;
  #parent;

  /**
   * @param {string} field
   * @param {any} parent
   */
  constructor(field, parent) {
    super();
    this.#field = field;
    this.#parent = parent;
  }
  /** @returns {Data[]} */
  get #sources() {
    return ((this.#parent ? this.#parent._source : session.world)[this.#field] ??= []);
  }
  /** @param {Data | undefined} source */
  #view(source) {
    return source && view(this.#field, source, this.#parent);
  }
  get contents() {
    return this.#sources.map((source) => this.#view(source));
  }
  get size() {
    return this.#sources.length;
  }
  /** @param {string} id */
  get(id) {
    return this.#view(byId(this.#sources, id));
  }
  /** @param {string} id */
  has(id) {
    return !!this.get(id);
  }
  /** @param {string} name */
  getName(name) {
    return this.find((doc) => doc.name === name);
  }
  /** @param {(doc: any) => unknown} test */
  find(test) {
    return this.#view(this.#sources.find((source) => test(this.#view(source))));
  }
  /** @param {(doc: any) => unknown} test */
  filter(test) {
    return this.contents.filter(test);
  }
  /** @param {(doc: any) => unknown} test */
  some(test) {
    return !!this.find(test);
  }
  /** @param {(doc: any) => unknown} change */
  map(change) {
    return this.contents.map(change);
  }
  /** @param {(doc: any) => unknown} visit */
  forEach(visit) {
    this.contents.forEach((doc) => visit(doc));
  }
  [Symbol.iterator]() {
    return this.contents[Symbol.iterator]();
  }
}

export class Document extends Strict {
  static documentName = "";
  static field = "";
  /** @type {Data} Each field and its default. */
  static defaults = {};
  /** @type {string[]} */
  static embedded = [];

  /** @type {Data} */ #source;
  /** @type {any} */ #parent;
  /** @type {Map<string, any>} */ #prepared = new Map();

  /**
   * @param {Data} source
   * @param {any} [parent]
   */
  constructor(source, parent = null) {
    super();
    this.#source = source;
    this.#parent = parent;
  }

  /** Registers the class, and gives it a getter for each field and embedded collection. */
  static define() {
    classes[this.field] = this;
    /** @type {(name: string, get: (this: Document) => unknown) => void} */
    const getter = (name, get) => void (name in this.prototype || Object.defineProperty(this.prototype, name, { get }));
    for (const name of Object.keys(this.defaults))
      getter(name, function () {
        return this._source[name];
      });
    for (const name of this.embedded)
      getter(name, function () {
        return this._cached(name, () => new Collection(name, this));
      });
  }

  /** @type {(data: Data, parent?: any) => Data} */
  static clean(data) {
    const source = merge(deepClone({ flags: {}, ...this.defaults }), expandObject(data));
    source._id ??= randomID();
    if (!/^[A-Za-z0-9]{16}$/.test(source._id)) throw new Error(`${source._id} is not a valid 16-character id.`);
    for (const field of this.embedded)
      source[field] = (source[field] ?? []).map((/** @type {Data} */ inner) => classes[field].clean(inner, source));
    return source;
  }

  /** @type {(data: Data, options?: Data) => Promise<any>} */
  static async create(data, options = {}) {
    return (await this.createDocuments([data], options))[0];
  }
  /** @type {(data: Data[], options?: Data) => Promise<any[]>} */
  static createDocuments(data, { parent = null, ...options } = {}) {
    return create(this.field, parent, data, options);
  }
  /** @type {(changes: Data[], options?: Data) => Promise<any[]>} */
  static updateDocuments(changes, { parent = null, ...options } = {}) {
    return update(this.field, parent, changes, options);
  }
  /** @type {(ids: string[], options?: Data) => Promise<any[]>} */
  static deleteDocuments(ids, { parent = null, ...options } = {}) {
    return remove(this.field, parent, ids, options);
  }

  get #class() {
    return /** @type {typeof Document} */ (this.constructor);
  }
  get _source() {
    return this.#source;
  }
  get parent() {
    return this.#parent;
  }
  get id() {
    return this._source._id;
  }
  get flags() {
    return this._source.flags;
  }
  get documentName() {
    return this.#class.documentName;
  }
  /** @returns {string} */
  get uuid() {
    return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join(".");
  }
  /** @returns {Write["parent"]} */
  get _path() {
    return [...(this.parent?._path ?? []), [this.#class.field, this.id]];
  }

  /**
   * Caches derived data until the document changes.
   * @type {<T>(name: string, make: () => T) => T}
   */
  _cached(name, make) {
    if (!this.#prepared.has(name)) this.#prepared.set(name, make());
    return this.#prepared.get(name);
  }
  _reset() {
    this.#prepared.clear();
  }

  /** @type {(changed: Data, options: Data, user: string, before: Data) => void} */
  _onUpdate(changed, options, user) {
    Hooks.callAll(`update${this.documentName}`, this, changed, options, user);
  }
  /** @type {(field: string, parent: any, changes: Data[], options: Data) => Promise<any[]>} */
  static _update(field, parent, changes, options) {
    return sendWrite({ action: "update", parent: parent?._path ?? [], field, docs: changes, options });
  }
  /** @type {(field: string, parent: any, ids: string[], options: Data) => Promise<any[]>} */
  static _delete(field, parent, ids, options) {
    const docs = ids.map((_id) => ({ _id }));
    return sendWrite({ action: "delete", parent: parent?._path ?? [], field, docs, options });
  }
  /** Called once for each write to a collection that this document holds, after that write's hooks. */
  _onEmbeddedWrite() {}

  toObject() {
    return deepClone(this._source);
  }
  /** @param {Data} changes */
  updateSource(changes) {
    merge(this._source, expandObject(changes));
  }
  /** @type {(changes: Data, options?: Data) => Promise<any>} */
  async update(changes, options = {}) {
    return (await update(this.#class.field, this.parent, [{ ...changes, _id: this.id }], options))[0];
  }
  async delete(options = {}) {
    return (await remove(this.#class.field, this.parent, [this.id], options))[0];
  }
  /** @type {(scope: string, key: string) => unknown} */
  getFlag(scope, key) {
    return getProperty(this.flags, `${scope}.${key}`);
  }
  /** @type {(scope: string, key: string, value: unknown) => Promise<any>} */
  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
  /** @type {(scope: string, key: string) => Promise<any>} */
  unsetFlag(scope, key) {
    return this.setFlag(scope, key.replace(/[^.]+$/, "-=$&"), null);
  }
  /** @param {string} name */
  #fieldOf(name) {
    const field = this.#class.embedded.find((field) => classes[field].documentName === name);
    if (!field) throw new Error(`${name} is not embedded in ${this.documentName}.`);
    return field;
  }
  /** @type {(name: string, data: Data[], options?: Data) => Promise<any[]>} */
  createEmbeddedDocuments(name, data, options = {}) {
    return create(this.#fieldOf(name), this, data, options);
  }
  /** @type {(name: string, changes: Data[], options?: Data) => Promise<any[]>} */
  updateEmbeddedDocuments(name, changes, options = {}) {
    return update(this.#fieldOf(name), this, changes, options);
  }
  /** @type {(name: string, ids: string[], options?: Data) => Promise<any[]>} */
  deleteEmbeddedDocuments(name, ids, options = {}) {
    return remove(this.#fieldOf(name), this, ids, options);
  }
}

/** @type {(field: string, parent: any, data: Data[], options: Data) => Promise<any[]>} */
async function create(field, parent, data, options) {
  const Class = classes[field];
  const docs = data
    .map((given) => Class.clean({ ...given, _id: options.keepId ? given._id : undefined }, parent?._source))
    .filter((source) =>
      Hooks.call(`preCreate${Class.documentName}`, new Class(source, parent), source, options, userId),
    );
  return docs.length ? sendWrite({ action: "create", parent: parent?._path ?? [], field, docs, options }) : [];
}

/** @type {(field: string, parent: any, changes: Data[], options: Data) => Promise<any[]>} */
async function update(field, parent, changes, options) {
  const Class = classes[field];
  const collection = new Collection(field, parent);
  const docs = changes
    .map(expandObject)
    .filter((changed) =>
      Hooks.call(`preUpdate${Class.documentName}`, collection.get(changed._id), changed, options, userId),
    );
  return docs.length ? Class._update(field, parent, docs, options) : [];
}

/** @type {(field: string, parent: any, ids: string[], options: Data) => Promise<any[]>} */
async function remove(field, parent, ids, options) {
  const collection = (parent ?? session.game)[field];
  const mayGo = (/** @type {string} */ id) =>
    !collection.has(id) || Hooks.call(`preDelete${classes[field].documentName}`, collection.get(id), options, userId);
  const going = ids.filter(mayGo);
  return going.length ? classes[field]._delete(field, parent, going, options) : [];
}

/** Applies a write from the server, and runs its hooks, as every tab does. */
session.onWrite = (write, user) => {
  const { action, field, docs, options } = write;
  /** @type {any} */
  const parent = write.parent.reduce(
    (/** @type {any} */ doc, [name, id]) => (id ? new Collection(name, doc).get(id) : doc.actor),
    null,
  );
  const before = docs.map(({ _id }) => ({
    ...byId(parent?._source[field] ?? follow(session.world, write.parent)[field] ?? [], _id),
  }));
  // Documents are created lazily. Create each before the update, so that it can compare its old and new state.
  if (action === "update") for (const { _id } of docs) new Collection(field, parent).get(_id);
  const sources = applyWrite(session.world, write);
  session.revision++;
  parent?._reset();
  const documents = sources.map((source, index) =>
    view(field, Object.keys(source).length > 1 ? source : before[index], parent),
  );
  for (const doc of documents) doc._reset();
  documents.forEach((doc, index) => {
    if (action === "update") doc._onUpdate(docs[index], options, user, before[index]);
    else Hooks.callAll(`${action}${doc.documentName}`, doc, options, user);
  });
  parent?._onEmbeddedWrite();
  Hooks.callAll("practice.written", write);
  return documents;
};

/** @param {string} uuid */
export async function fromUuid(uuid) {
  const steps = uuid.split(".");
  let doc = null;
  for (let index = 0; index < steps.length && doc !== undefined; index += 2) {
    const { field } = Object.values(classes).find(({ documentName }) => documentName === steps[index]);
    doc = doc && field === "actors" ? doc.actor : new Collection(field, doc).get(steps[index + 1]);
  }
  return doc ?? null;
}
