// A bridge on the virtual clock: the protocol is played here, and the outcomes are real.

import { Wire } from "./clock.mjs";
import { replyTo, welcome } from "./rules.mjs";

const CONNECTING = 0;
const OPEN = 1;
const CLOSING = 2;
const CLOSED = 3;
const NORMAL = 1000;
const ABNORMAL = 1006;
const WRONG_KEY = 4001;
const PROTOCOL_MISMATCH = 4002;
const NO_HELLO = 4003;

export class Bridge {
  isUp = true;
  delay = 0;
  /** House rules: the base of each, by name. */
  added = {};
  /** What its welcome says in place of the real one's, such as `version`. */
  says = {};
  onEvent = (event) => event;
  /** Oldest first. Each is `{ world, say(text, delay), hangUp(code, reason) }`. */
  #peers = new Set();
  /** Those that have said hello, oldest first. A world's first is its writer. */
  #members = [];

  constructor(clock, port, key) {
    Object.assign(this, { key, host: `127.0.0.1:${port}`, thread: clock.thread() });
  }

  get link() {
    return `ws://${this.host}/#${this.key}`;
  }

  start() {
    this.isUp = true;
  }

  stop() {
    this.isUp = false;
    this.#members = [];
    for (const peer of this.#peers) this.drop(peer);
  }

  accept(peer) {
    if (this.isUp) this.#peers.add(peer);
    return this.isUp;
  }

  has(peer) {
    return this.#peers.has(peer);
  }

  drop(peer, code = ABNORMAL, reason = "") {
    if (!this.#peers.delete(peer)) return;
    peer.hangUp(code, reason);
    const wasWriter = this.#writerOf(peer.world) === peer;
    this.#members = this.#members.filter((member) => member !== peer);
    if (wasWriter) this.#writerOf(peer.world)?.say(JSON.stringify({ writer: true, type: "writer" }));
  }

  async hear(peer, text) {
    if (!this.has(peer)) return;
    const message = JSON.parse(text);
    if (!this.#members.includes(peer)) return this.#greet(peer, message);
    const event = this.onEvent(message) ?? message;
    const rules = this.added[event.rules] ?? event.rules;
    peer.say(await replyTo(this.key, JSON.stringify({ ...event, rules })), this.delay);
  }

  #writerOf(world) {
    return this.#members.find((member) => member.world === world);
  }

  async #greet(peer, { type, protocol, key, world }) {
    const ours = (await welcome).protocol;
    if (type !== "hello" || !world) return this.drop(peer, NO_HELLO, "Send a hello.");
    if (protocol !== ours)
      return this.drop(peer, PROTOCOL_MISMATCH, `Update the ${protocol < ours ? "module" : "bridge"}.`);
    if (key !== this.key) return this.drop(peer, WRONG_KEY, "Wrong key.");
    this.#members.push(Object.assign(peer, { world }));
    const { rules, ...rest } = await welcome;
    const own = Object.entries(this.added).map(([name, base]) => ({ ...rules.find((it) => it.name === base), name }));
    const writer = this.#writerOf(world) === peer;
    peer.say(
      JSON.stringify({ ...rest, ...this.says, writer, rules: [...rules, ...own], added: Object.keys(this.added) }),
    );
  }
}

/** A page's WebSocket class, and `dropAll`, which ends its connections as the bridges see them. */
export function socketsFor({ clock, thread, gates, bridgeAt }) {
  const connections = new Map();

  class WebSocket {
    static CONNECTING = CONNECTING;
    static OPEN = OPEN;
    static CLOSING = CLOSING;
    static CLOSED = CLOSED;
    readyState = CONNECTING;
    #listeners = [];
    #peer;
    #toBridge;

    constructor(url) {
      this.url = String(url);
      const bridge = bridgeAt(url);
      const out = new Wire(clock, bridge?.thread ?? thread);
      const back = new Wire(clock, thread);
      const toPage = (arrive) => back.send(() => gates.fromBridge.pass(arrive));
      let hungUp = false;
      this.#toBridge = (work) => gates.toBridge.pass(() => out.send(() => work(bridge)));
      this.#peer = {
        say: (data, delay = 0) => {
          const arrive = () => this.readyState === OPEN && this.#fire("message", { data });
          if (!delay) return toPage(arrive);
          // A slow answer is lost if the bridge stops before it is ready.
          bridge.thread.at(clock.now + delay, () => hungUp || toPage(arrive));
        },
        hangUp: (code, reason) => {
          hungUp = true;
          connections.delete(this.#peer);
          toPage(() => this.#become(CLOSED, "close", { code, reason }));
        },
      };
      this.#toBridge(() => {
        if (thread.ended || !bridge?.accept(this.#peer)) return this.#peer.hangUp(ABNORMAL, "");
        connections.set(this.#peer, { bridge, out });
        toPage(() => this.readyState === CONNECTING && this.#become(OPEN, "open"));
      });
    }

    addEventListener(type, listener) {
      this.#listeners.push([type, listener]);
    }

    removeEventListener(type, listener) {
      this.#listeners = this.#listeners.filter((entry) => entry[0] !== type || entry[1] !== listener);
    }

    send(text) {
      if (this.readyState === CONNECTING) throw new Error("The socket is still connecting.");
      if (this.readyState === OPEN) this.#toBridge((bridge) => bridge.hear(this.#peer, text));
    }

    close() {
      if (this.readyState >= CLOSING) return;
      this.readyState = CLOSING;
      this.#toBridge((bridge) => bridge?.drop(this.#peer, NORMAL));
    }

    #become(state, type, details) {
      this.readyState = state;
      this.#fire(type, details);
    }

    #fire(type, details) {
      const event = { type, target: this, ...details };
      this[`on${type}`]?.(event);
      for (const [wanted, listener] of [...this.#listeners]) if (wanted === type) listener(event);
    }
  }

  const dropAll = () => connections.forEach(({ bridge, out }, peer) => out.send(() => bridge.drop(peer)));
  return { WebSocket, dropAll };
}
