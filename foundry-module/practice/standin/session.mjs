/** This tab's session: the Foundry version that it imitates, and its connection to the server. */

import { Hooks, randomID, strict } from "./basics.mjs";

/** @import { Data } from "./basics.mjs" */
/** @import { Write } from "./world.mjs" */

const query = new URLSearchParams(location.search);
export const generation = query.get("core") === "13" ? 13 : 14;
export const userId = (query.get("user") ?? "gm").padEnd(16, "0");

/** Foundry launches every world paused. `?running` starts unpaused, for tests that are not about pausing. */
export const launchesPaused = !query.has("running");

/** Unconfirmed assumptions about Foundry. `?quirks=a,b` switches the named ones to the alternative behaviour. */
const QUIRKS = /** @type {const} */ ([
  "origin-in-passed",
  "no-intermediate-steps",
  "stop-stays-local",
  "drag-outlives-other-moves",
  "duplicate-id-replaces",
  "deleted-id-refused",
  "second-setting-is-lost",
  "unbounded-stays-null",
  "slow-animation",
  "hud-edit-is-config",
]);
const flipped = query.get("quirks")?.split(",").filter(Boolean) ?? [];
for (const name of flipped) if (!QUIRKS.some((known) => known === name)) throw new Error(`Unknown quirk: ${name}`);

/** @param {typeof QUIRKS[number]} name */
export const quirk = (name) => flipped.includes(name);

/** Shared by the stand-in's parts, and filled in as the tab starts. */
export const session = {
  /** @type {Data} */ world: {},
  /** @type {Data} */ game: {},
  /** @type {Data} */ CONFIG: {},
  /** How many writes this tab has applied. */
  revision: 0,
  lastPlayed: "",
  /** @type {Set<string>} */ active: new Set(),
  /** @type {(write: Write, user: string) => any[]} */ onWrite: () => [],
};

const { port } = new SharedWorker(new URL("worker.mjs", import.meta.url), {
  type: "module",
  name: `practice-v${generation}`,
});
/** @type {Map<string, PromiseWithResolvers<any[]>>} */
const sent = new Map();
/** @type {Map<string, Function[]>} */
const listeners = new Map();
/** @type {(name: string, ...args: unknown[]) => void} */
const notifyListeners = (name, ...args) => listeners.get(name)?.forEach((listener) => listener(...args));

/** @type {Data[]} */
const unsent = [];
/** @param {Data} message */
const post = (message) => void (socket.connected ? port.postMessage(message) : unsent.push(message));

export const socket = strict({
  connected: true,
  /** @type {(name: string, listener: Function) => void} */
  on: (name, listener) => void listeners.set(name, [...(listeners.get(name) ?? []), listener]),
  /** @type {(name: string, data: unknown) => void} */
  emit: (name, data) => post({ type: "relay", name, data: asJson(data) }),
});

/**
 * Copies data through JSON, as Foundry's socket does.
 * @type {<T>(data: T) => T}
 */
const asJson = (data) => JSON.parse(JSON.stringify(data));

/** The server's clock minus this tab's, estimated from the message with the least delay. */
let clockGap = -Infinity;

export const time = strict({
  get serverTime() {
    return Math.floor(performance.now() + clockGap);
  },
});

/** Fault injection for tests. */
export const faults = {
  writes: 0,
  /** How many ms longer each write takes. `?lag=80` sets it. */
  lag: Math.max(0, Number(query.get("lag")) || 0),
  /** Writes after this count fail. With `once`, only the first fails. With `lands`, a failed write is still saved. */
  failAfter: Infinity,
  once: false,
  lands: false,
  /**
   * Disconnects or reconnects the tab. Missed messages are not replayed, so a write in flight is never answered.
   * Messages sent while offline go out on reconnection (foundryvtt/foundryvtt#10562).
   * @param {boolean} connected
   */
  setConnected(connected) {
    socket.connected = connected;
    if (connected) for (const message of unsent.splice(0)) port.postMessage(message);
    notifyListeners(connected ? "connect" : "disconnect");
  },
};

/**
 * Resolves once this tab has applied the write and run its hooks.
 * @param {Write} write
 * @returns {Promise<any[]>}
 */
export async function sendWrite(write) {
  const fails = ++faults.writes > faults.failAfter;
  if (fails && faults.once) faults.failAfter = Infinity;
  if (fails && !faults.lands) throw new Error("The write failed.");
  const id = randomID();
  sent.set(id, Promise.withResolvers());
  const ids = { replaces: quirk("duplicate-id-replaces"), keepsDeleted: quirk("deleted-id-refused") };
  post({ type: "write", id, write: asJson(write), ...ids, lag: faults.lag });
  const documents = await sent.get(id)?.promise.finally(() => sent.delete(id));
  if (fails) throw new Error("The write's reply was lost.");
  return documents ?? [];
}

export const resetWorld = () => port.postMessage({ type: "reset" });

export async function join() {
  const lock = "locks" in navigator ? randomID() : undefined;
  if (lock) await new Promise((held) => void navigator.locks.request(lock, () => new Promise(() => held(null))));
  addEventListener("pagehide", () => port.postMessage({ type: "leave" }));
  port.postMessage({ type: "join", user: userId, lock });
  await new Promise((joined) => {
    port.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      clockGap = Math.max(clockGap, message.now - performance.now());
      if (message.type !== "world") return socket.connected && receive(message);
      joined(
        Object.assign(session, {
          world: message.world,
          lastPlayed: message.lastPlayed,
          active: new Set(message.active),
        }),
      );
    };
  });
}

/** @param {Data} message */
function receive({ type, id, write, user, active, name, data, error }) {
  if (type === "written") {
    const documents = session.onWrite(write, user);
    sent.get(id)?.resolve(documents);
  } else if (type === "refused") sent.get(id)?.reject(new Error(error));
  else if (type === "relay") notifyListeners(name, data, user);
  else if (type === "reset") location.reload();
  else {
    session.active[active ? "add" : "delete"](user);
    Hooks.callAll("userConnected", session.game.users.get(user), active);
  }
}
