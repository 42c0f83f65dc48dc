/** A stand-in for Foundry's server: orders, checks and broadcasts writes. Its host supplies the transport and clock. */

import { applyWrite, byId, follow, owns } from "./world.mjs";

/** @import { Data } from "./basics.mjs" */
/** @import { Write } from "./world.mjs" */

/**
 * @typedef {object} Host
 * @property {() => number} now
 * @property {(work: () => void, ms: number) => unknown} after
 * @property {(write: Write) => void} [written] Called before any tab is told.
 */

/** @typedef {{ post: (json: string) => void, user: string, waiting: { due: number, message: Data }[] }} Connection */

export class Server {
  /** @type {Set<Connection>} */
  #joined = new Set();
  #host;
  #launchedAt = 0;

  /**
   * @param {Data} world
   * @param {Host} host
   */
  constructor(world, host) {
    this.world = world;
    this.#host = host;
    this.launch();
  }

  /**
   * Restarts the clock. Foundry's server time counts from the world's launch, which `lastPlayed` gives to the second.
   */
  launch() {
    this.#launchedAt = this.#host.now();
  }

  /**
   * @param {Connection["post"]} post Carries a message to the tab.
   * @returns {(message: Data) => void} Receives the tab's messages. A message's `lag` also delays later messages.
   */
  connect(post) {
    /** @type {Connection} */
    const tab = { post, user: "", waiting: [] };
    return (message) => {
      if (tab.waiting.push({ due: this.#host.now() + (message.lag ?? 0), message }) === 1) this.#handleDue(tab);
    };
  }

  /**
   * @param {Data} message
   * @param {Connection} [except]
   */
  broadcast(message, except) {
    const json = this.#stamped(message);
    for (const tab of this.#joined) if (tab !== except) tab.post(json);
  }

  /** @param {Data} message */
  #stamped(message) {
    return JSON.stringify({ ...message, now: this.#host.now() - this.#launchedAt });
  }

  /** @param {Connection} tab */
  #handleDue(tab) {
    const now = this.#host.now();
    const early = tab.waiting.findIndex(({ due }) => due > now);
    for (const { message } of tab.waiting.splice(0, early < 0 ? Infinity : early)) {
      if (message.type === "join") this.#join(tab, message.user);
      else if (message.type === "leave") this.#leave(tab);
      else if (message.type === "relay") this.broadcast({ ...message, user: tab.user }, tab);
      else this.#write(tab, message);
    }
    if (tab.waiting.length) this.#host.after(() => this.#handleDue(tab), tab.waiting[0].due - now);
  }

  get #active() {
    return [...this.#joined].map(({ user }) => user);
  }

  /**
   * @param {Connection} tab
   * @param {string} user
   */
  #join(tab, user) {
    if (!this.#active.includes(user)) this.broadcast({ type: "presence", user, active: true });
    this.#joined.add(Object.assign(tab, { user }));
    const lastPlayed = new Date(this.#launchedAt).toString();
    tab.post(this.#stamped({ type: "world", world: this.world, lastPlayed, active: this.#active }));
  }

  /** @param {Connection} tab */
  #leave(tab) {
    if (this.#joined.delete(tab) && !this.#active.includes(tab.user))
      this.broadcast({ type: "presence", user: tab.user, active: false });
  }

  /**
   * @param {Connection} tab
   * @param {Data} message
   */
  #write({ user, post }, { id, write, replaces, keepsDeleted }) {
    const { world } = this;
    const { action, parent, field, docs } = /** @type {Write} */ (write);
    write.options.modifiedTime = this.#host.now();
    try {
      if (!mayWrite(world, write, user))
        throw new Error(`User ${byId(world.users, user)?.name} lacks permission to ${action} ${field}.`);
      const list = follow(world, parent)[field] ?? [];
      const lives = (/** @type {Data | undefined} */ doc) => doc && !doc._tombstone;
      const taken = action === "create" && docs.find(({ _id }) => lives(byId(list, _id)));
      if (taken && (parent.length || !replaces)) throw new Error(`The _id ${taken._id} already exists in ${field}.`);
      if (keepsDeleted && field === "messages") this.#refuseDeletedIds(write);
      applyWrite(world, write);
    } catch (error) {
      return post(this.#stamped({ type: "refused", id, error: /** @type {Error} */ (error).message }));
    }
    this.#host.written?.(write);
    this.broadcast({ type: "written", id, write, user });
  }

  /** @type {Set<string>} */
  #deletedIds = new Set();

  /** @param {Write} write */
  #refuseDeletedIds({ action, docs }) {
    for (const { _id } of docs) {
      if (action === "delete") this.#deletedIds.add(_id);
      if (action === "create" && this.#deletedIds.has(_id)) throw new Error(`The _id ${_id} has been used.`);
    }
  }
}

/** @type {(world: Data, write: Write, user: string) => boolean} */
function mayWrite(world, { action, parent, field, docs }, user) {
  if (byId(world.users, user)?.role >= 3) return true;
  const ownsToken = (/** @type {Data | undefined} */ token) => owns(byId(world.actors, token?.actorId), user);
  if (field === "messages") {
    return docs.every(
      (doc) => (doc.author ?? user) === user && (action === "create" || byId(world.messages, doc._id)?.author === user),
    );
  }
  if (field === "users") return action === "update" && docs.every((doc) => doc._id === user && !doc.role);
  if (field === "actors")
    return action === "update" && docs.every((doc) => !doc.ownership && owns(byId(world.actors, doc._id), user));
  if (parent[0]?.[0] === "actors") return owns(follow(world, parent.slice(0, 1)), user);
  if (field === "tokens")
    return action === "update" && docs.every((doc) => ownsToken(byId(follow(world, parent).tokens, doc._id)));
  return parent[1]?.[0] === "tokens" && ownsToken(follow(world, parent.slice(0, 2)));
}
