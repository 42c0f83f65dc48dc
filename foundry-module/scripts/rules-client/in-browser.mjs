/** The page's side of the worker that runs the rules in this browser. Nothing is downloaded before `load`. */

import { Listeners } from "../core/listeners.mjs";
import { NoRules, refusalIn } from "./replies.mjs";

/** @import { Welcome } from "../core/protocol" */
/** @import { Cause, FromWorker } from "./worker-messages" */

const LOAD_MS = 5 * 60 * 1000;
const REPLY_MS = 60_000;
/** A worker that fails again within this time of a restart is not restarted, since the cause is likely the same. */
const RESTART_COOLDOWN_MS = 5 * 60 * 1000;

/** @param {string | undefined} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

export class InBrowser {
  /** @type {"unused" | "loading" | "ready" | "failed"} */
  state = "unused";
  /** @type {Cause | undefined} */
  cause;
  /** @type {Welcome | null} The catalogue, which arrives before the runtime has finished loading. */
  welcome = null;
  changes = new Listeners();

  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, (text?: string) => void>} */
  #waiting = new Map();
  #lastId = 0;
  #restartedAt = -Infinity;
  #script;

  /** @param {URL} script The worker's script. */
  constructor(script) {
    this.#script = script;
  }

  load() {
    if (this.#worker) return;
    // A worker's own file must have the page's origin, and some hosts serve modules from another.
    const source = `import ${JSON.stringify(this.#script.href)};`;
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    let worker;
    try {
      worker = this.#worker = new Worker(url, { type: "module", name: "Hard Landing" });
    } catch {
      return this.#fail({ why: "noWorker" });
    }
    const isCurrent = () => this.#worker === worker;
    worker.onmessage = ({ data }) => isCurrent() && this.#receive(data);
    worker.onerror = ({ message }) =>
      isCurrent() && this.#fail({ why: message ? "crashed" : "noWorker", detail: message });
    setTimeout(() => isCurrent() && this.state === "loading" && this.#fail({ why: "slow" }), LOAD_MS);
    this.#setState("loading");
  }

  /**
   * @param {string} text An event.
   * @param {string} key The pairing key, from which the dice are derived if the event has no seed.
   * @returns {Promise<unknown>}
   */
  ask(text, key) {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      if (this.state !== "ready") throw new NoRules();
      const timer = setTimeout(() => this.#fail({ why: "slow" }), REPLY_MS);
      this.#waiting.set(id, (answer) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        const reply = parsed(answer);
        if (!reply && answer !== undefined) this.#fail({ why: "crashed", detail: "A reply was not JSON." });
        const error = reply ? refusalIn(reply) : new NoRules();
        if (error) reject(error);
        else resolve(reply);
      });
      this.#worker?.postMessage({ id, key, text });
    });
  }

  /** @param {FromWorker} message */
  #receive(message) {
    if (message.type === "reply") return this.#waiting.get(message.id)?.(message.text);
    if (message.type === "failed") return this.#fail(message.cause);
    if (message.type === "welcome") this.welcome = message.welcome;
    this.#setState(message.type === "ready" ? "ready" : this.state);
  }

  /**
   * Stops the worker and rejects pending requests. Restarts a worker that was ready, unless it was restarted recently.
   * @type {(cause: Cause) => void}
   */
  #fail(cause) {
    this.#worker = void this.#worker?.terminate();
    for (const settle of [...this.#waiting.values()]) settle();
    const mayRestart = this.state === "ready" && performance.now() > this.#restartedAt + RESTART_COOLDOWN_MS;
    if (!mayRestart) return this.#setState("failed", cause);
    this.#restartedAt = performance.now();
    this.load();
  }

  /**
   * @param {InBrowser["state"]} state
   * @param {Cause} [cause]
   */
  #setState(state, cause) {
    [this.state, this.cause] = [state, cause];
    this.changes.tell();
  }
}
