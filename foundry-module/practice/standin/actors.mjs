/** Users, actors, items and active effects. */

import { deepClone, expandObject, Hooks, merge } from "./basics.mjs";
import { Document } from "./documents.mjs";
import { generation, session, userId } from "./session.mjs";
import { owns } from "./world.mjs";

/** @import { Data } from "./basics.mjs" */

const SLOTS_PER_PAGE = 10;

export class User extends Document {
  /** @override */ static documentName = "User";
  /** @override */ static field = "users";
  /** @override */ static defaults = { name: "", role: 1, character: null, hotbar: {} };

  targets = new Set();

  get isGM() {
    return this._source.role >= 3;
  }
  get isSelf() {
    return this.id === userId;
  }
  get active() {
    return session.active.has(this.id);
  }
  get character() {
    return session.game.actors.get(this._source.character) ?? null;
  }
  /** @param {string} permission */
  can(permission) {
    if (permission !== "SETTINGS_MODIFY")
      throw new Error(`The stand-in does not implement the permission ${permission}.`);
    return this.isGM;
  }
  /** @type {(name: string, data: Data, options: Data) => Promise<unknown>} */
  async query(name, data, { timeout }) {
    if (!this.isSelf) throw new Error("The stand-in does not implement queries to other users.");
    return session.CONFIG.queries[name](data, generation >= 14 ? { timeout, user: this } : { timeout });
  }
  getHotbarMacros(page = 1) {
    const slots = Array.from({ length: SLOTS_PER_PAGE }, (_, index) => (page - 1) * SLOTS_PER_PAGE + index + 1);
    return slots.map((slot) => ({ slot, macro: session.game.macros.get(this._source.hotbar[slot]) ?? null }));
  }
  /** @type {(macro: Document, slot: number) => Promise<unknown>} */
  assignHotbarMacro(macro, slot) {
    return this.update({ hotbar: { [slot]: macro.id } });
  }
}

export class Item extends Document {
  /** @override */ static documentName = "Item";
  /** @override */ static field = "items";
  /** @override */ static defaults = { name: "", type: "item", system: {} };
}

export class ActiveEffect extends Document {
  /** @override */ static documentName = "ActiveEffect";
  /** @override */ static field = "effects";
  /** @override */ static defaults = { name: "", img: null, statuses: [], disabled: false };
}

export class Actor extends Document {
  /** @override */ static documentName = "Actor";
  /** @override */ static field = "actors";
  /** @override */ static embedded = ["items", "effects"];
  /** @override */ static defaults = { name: "", type: "character", system: {}, ownership: { default: 0 } };

  /**
   * @override
   * @param {Data} data
   */
  static clean(data) {
    const template = session.game.model.Actor[data.type ?? "character"];
    if (!template) throw new Error(`"${data.type}" is not a type of Actor in this game system.`);
    const source = super.clean(data);
    return { ...source, system: merge(deepClone(template), source.system) };
  }

  /** @type {{ revision: number, source: Data } | undefined} */
  #mergedSource;

  /**
   * An unlinked token's actor is the world's actor with the token's delta laid over it.
   * @override
   * @returns {Data}
   */
  get _source() {
    const base = super._source;
    if (!this.parent) return base;
    if (this.#mergedSource?.revision === session.revision) return this.#mergedSource.source;
    const { name, items = [], effects = [], system = {}, flags = {} } = this.parent._source.delta;
    /** @type {(own: Data[], over: Data[]) => Data[]} */
    const overlay = (own, over) => [
      ...own.filter(({ _id }) => !over.some((other) => other._id === _id)).map((source) => ({ ...source })),
      ...over.filter(({ _tombstone }) => !_tombstone),
    ];
    const source = {
      ...base,
      ...merge(deepClone({ system: base.system, flags: base.flags }), deepClone({ name, system, flags })),
      items: overlay(base.items, items),
      effects: overlay(base.effects, effects),
    };
    this.#mergedSource = { revision: session.revision, source };
    return source;
  }
  /**
   * @override
   * @returns {import("./world.mjs").Write["parent"]}
   */
  get _path() {
    return this.parent ? [...this.parent._path, ["delta"]] : super._path;
  }
  /**
   * @override
   * @type {(changes: Data, options?: Data) => Promise<any>}
   */
  async update(changes, options = {}) {
    if (!this.parent) return super.update(changes, options);
    const delta = expandObject(changes);
    if (Hooks.call("preUpdateActor", this, delta, options, userId)) await this.parent.update({ delta }, options);
    return this;
  }

  get statuses() {
    return new Set(this._source.effects.flatMap((/** @type {Data} */ effect) => effect.statuses));
  }
  get isOwner() {
    return this.testUserPermission(session.game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return session.game.users.some((/** @type {User} */ user) => !user.isGM && owns(this._source, user.id));
  }
  /** @type {(user: User, level: string) => boolean} */
  testUserPermission(user, level) {
    if (level !== "OWNER") throw new Error(`The stand-in does not implement the level ${level}.`);
    return user.isGM || owns(this._source, user.id);
  }
  /** @type {(id: string, options?: { active?: boolean }) => Promise<unknown>} */
  async toggleStatusEffect(id, { active } = {}) {
    const status = session.CONFIG.statusEffects.find((/** @type {Data} */ known) => known.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}".`);
    const existing = this._source.effects.filter((/** @type {Data} */ effect) => effect.statuses.includes(id));
    if (existing.length && active) return true;
    if (existing.length)
      return (
        await this.deleteEmbeddedDocuments(
          "ActiveEffect",
          existing.map((/** @type {Data} */ effect) => effect._id),
        ),
        false
      );
    if (active === false) return undefined;
    return (
      await this.createEmbeddedDocuments("ActiveEffect", [{ name: status.name, img: status.img, statuses: [id] }])
    )[0];
  }
}

for (const Class of [User, Item, ActiveEffect, Actor]) Class.define();
