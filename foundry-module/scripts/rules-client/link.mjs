/** The socket to the bridge. Reconnects indefinitely, and relies on the bridge's pings to detect a dead connection. */

import { Listeners } from "../core/listeners.mjs";
import { isOutdated, isUp, localNetworkRestriction, PROTOCOL, refusalOf } from "./pairing.mjs";
import { NoRules, refusalIn } from "./replies.mjs";

/** @import { Welcome } from "../core/protocol" */
/** @import { LinkState, Pairing } from "./pairing.mjs" */

const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 3000;
const REFUSED_RETRY_MS = 10_000;
const SLOW_MS = 1000;
const SILENT_MS = 5000;
const REPLY_MS = 20_000;
const PROBES_PER_SOCKET = 5;

export class Link {
  /** @type {LinkState} */
  state = "connecting";
  /** Whether the bridge has made this connection its world's writer. */
  granted = false;
  /** @type {Welcome | null} The latest, kept while the bridge is away. */
  welcome = null;
  changes = new Listeners();

  /** @type {Pairing | null} */
  #pairing = null;
  #world = "";
  /** @type {WebSocket | null} */
  #socket = null;
  /**
   * @type {Set<{ id: string, settle(reply: unknown, error?: Error): void }>} Pending requests, oldest first. Two may
   *   share an id.
   */
  #waiting = new Set();
  #failures = 0;
  #sawUp = false;
  /** Incremented whenever an attempt is abandoned, so that its late results are ignored. */
  #attempt = 0;

  get connected() {
    return this.state === "connected";
  }

  /** Whether the bridge is unpaired or has failed to connect. False while first connecting, or offline. */
  get isAway() {
    return !["connected", "connecting", "offline"].includes(this.state);
  }

  get address() {
    return this.#pairing?.url ?? "";
  }

  get key() {
    return this.#pairing?.key ?? "";
  }

  /**
   * @param {Pairing | null} pairing
   * @param {string} world
   */
  pair(pairing, world) {
    [this.#pairing, this.#world, this.#failures] = [pairing, world, 0];
    if (!pairing) this.welcome = null;
    this.#disconnect(pairing ? "connecting" : "unpaired");
    this.#open();
  }

  /** Gives up the socket, and with it the writer's role. */
  suspend() {
    this.#disconnect("offline");
  }

  /** Reconnects now, without waiting for the retry timer, which a background tab may delay. */
  hurry() {
    if (!this.#socket && this.state === "down") this.#open();
  }

  /**
   * @param {string} id
   * @param {string} text The event.
   * @returns {Promise<unknown>} The reply, not yet vetted. An error from the bridge rejects as a Refusal.
   */
  ask(id, text) {
    const socket = this.#socket;
    if (!socket || !this.connected) return Promise.reject(new NoRules());
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.#socket === socket && this.#fail("down"), REPLY_MS);
      const settle = (/** @type {unknown} */ reply, /** @type {Error | undefined} */ error) => {
        clearTimeout(timer);
        this.#waiting.delete(request);
        if (error) reject(error);
        else resolve(reply);
      };
      const request = { id, settle };
      this.#waiting.add(request);
      socket.send(text);
    });
  }

  #open() {
    const pairing = this.#pairing;
    if (!pairing) return;
    this.#attempt++;
    let socket;
    try {
      socket = this.#socket = new WebSocket(pairing.url);
    } catch {
      return this.#setState("mixed");
    }
    const current = () => this.#socket === socket;
    // The socket stays pending while the browser shows its permission prompt, so report the prompt and do not time out.
    setTimeout(async () => {
      const bar = socket.readyState === WebSocket.CONNECTING && (await localNetworkRestriction(pairing.url));
      if (bar === "prompt" && current() && socket.readyState === WebSocket.CONNECTING) this.#setState(bar);
    }, SLOW_MS);
    setTimeout(() => current() && this.state === "connecting" && this.#setState("down"), SILENT_MS);
    socket.addEventListener("open", () => {
      socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, key: pairing.key, world: this.#world }));
      setTimeout(() => current() && !this.connected && this.#fail("blocked"), REPLY_MS);
    });
    socket.addEventListener("message", ({ data }) => current() && this.#receive(data));
    socket.addEventListener("close", (closed) => current() && void this.#diagnoseClose(closed, pairing.url));
  }

  /** @param {unknown} data */
  #receive(data) {
    let message;
    try {
      message = JSON.parse(String(data));
    } catch {
      return;
    }
    if (message?.type === "welcome") {
      if (message.protocol !== PROTOCOL) return this.#fail(message.protocol < PROTOCOL ? "oldBridge" : "oldModule");
      if (isOutdated(message.version)) return this.#fail("oldBridge");
      this.welcome = { rules: [], units: {}, problems: [], ...message };
      [this.granted, this.#failures, this.#sawUp] = [message.writer === true, 0, false];
      this.#setState("connected");
    } else if (message?.type === "writer") {
      this.granted = message.writer === true;
      this.#setState(this.state);
    } else {
      const error = refusalIn(message);
      // The bridge answers in order, so a reply belongs to the oldest request with its id. An error with a null id (an
      // unreadable request) belongs to the oldest request of all.
      const isFor = (/** @type {{ id: string }} */ { id }) => id === message?.id || (error && message.id === null);
      [...this.#waiting].find(isFor)?.settle(message, error);
    }
  }

  /**
   * @param {CloseEvent} closed
   * @param {string} url
   */
  async #diagnoseClose(closed, url) {
    const refusal = refusalOf(closed);
    if (refusal || this.connected) return this.#fail(refusal ?? "down");
    const [up, bar] = await Promise.all([isUp(url), localNetworkRestriction(url)]);
    if (this.#socket !== closed.target) return;
    // A bridge that is starting can refuse the socket and then answer the probe, so "blocked" needs two such results.
    const blocked = up && this.#sawUp;
    this.#sawUp = up;
    this.#fail(blocked ? "blocked" : (!up && bar) || "down");
  }

  /** @param {LinkState} state */
  #fail(state) {
    this.#disconnect(state);
    const refused = ["wrongKey", "oldBridge", "oldModule"].includes(state);
    this.#retryAfter(refused ? REFUSED_RETRY_MS : undefined);
  }

  /** @param {number} [delay] */
  #retryAfter(delay = Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures)) {
    const attempt = this.#attempt;
    const failures = ++this.#failures;
    setTimeout(async () => {
      // Firefox delays sockets for up to a minute after repeated failures; a probe costs nothing.
      const worthTrying = failures % PROBES_PER_SOCKET === 1 || (await isUp(this.address));
      if (attempt !== this.#attempt) return;
      if (worthTrying) this.#open();
      else this.#retryAfter();
    }, delay);
  }

  /** @param {LinkState} state */
  #disconnect(state) {
    this.#attempt++;
    this.#socket?.close();
    [this.#socket, this.granted, this.state] = [null, false, state];
    for (const { settle } of [...this.#waiting]) settle(undefined, new NoRules());
    this.#setState(state);
  }

  /** @param {LinkState} state */
  #setState(state) {
    this.state = state;
    this.changes.tell();
  }
}
