/** One interface to the rules. Uses the bridge while it is connected, and otherwise the worker in this browser. */

import { Listeners } from "../core/listeners.mjs";
import { Refusal } from "../core/refusal.mjs";
import { InBrowser } from "./in-browser.mjs";
import { Link } from "./link.mjs";
import { NeedsBridge, NoRules } from "./replies.mjs";

/** @import { Event, LeapQuery, RulesInfo, Welcome } from "../core/protocol" */

const MAX_BYTES = 64 * 1024;
const RELOAD_MS = 5000;

export class RulesClient {
  link = new Link();
  changes = new Listeners();
  /** @type {RulesInfo[]} The bridge's own rule sets, as last saved in the world. */
  remembered = [];
  #loads = 0;
  #reloadAt = 0;

  /** @param {URL} workerScript */
  constructor(workerScript) {
    this.browser = new InBrowser(workerScript);
    this.link.changes.add(() => {
      if (this.link.isAway && this.browser.state === "unused") this.load();
      this.changes.tell();
    });
    this.browser.changes.add(() => this.changes.tell());
  }

  /** @returns {"bridge" | "browser" | "starting" | "nowhere"} */
  get where() {
    if (this.link.connected) return "bridge";
    const { state } = this.browser;
    return state === "ready" ? "browser" : state === "failed" && this.link.isAway ? "nowhere" : "starting";
  }

  get isRunning() {
    return this.where === "bridge" || this.where === "browser";
  }

  /**
   * The rule sets for dialogs. Includes a disconnected bridge's own rule sets, since events can wait for the bridge.
   */
  get catalogue() {
    const bridge = this.link.welcome;
    const browser = this.browser.welcome;
    if (this.link.connected || !browser) return bridge;
    const own = this.#bridgeOnly;
    const builtIn = browser.rules.filter(({ name }) => !own.some((rules) => rules.name === name));
    return own.length ? { ...browser, rules: [...builtIn, ...own] } : browser;
  }

  /**
   * The rule sets that only the bridge has, including a house rule that shadows a built-in rule set of the same name.
   */
  get #bridgeOnly() {
    const bridge = this.link.welcome;
    const browser = this.browser.welcome;
    const isOwn = (/** @type {RulesInfo} */ { name }) =>
      bridge?.added?.includes(name) || (browser && !has(browser, name));
    return bridge ? bridge.rules.filter(isOwn) : this.remembered;
  }

  /**
   * Whether a rule set is unavailable: it is not built in, and no bridge is paired.
   * @param {string} ruleSet
   */
  lacks(ruleSet) {
    const { catalogue } = this;
    return this.link.state === "unpaired" && !!catalogue && !has(catalogue, ruleSet);
  }

  /**
   * The catalogue of the bridge or worker that would resolve an event now. Throws if the event would have to wait.
   * @param {string} ruleSet
   */
  catalogueFor(ruleSet) {
    const { welcome } = this.link.connected ? this.link : this.browser;
    if (!this.isRunning || !welcome) throw new NoRules();
    const isBuiltIn = () => has(welcome, ruleSet) && !this.#bridgeOnly.some(({ name }) => name === ruleSet);
    if (!this.link.connected && !isBuiltIn()) throw new NeedsBridge();
    return welcome;
  }

  /**
   * @param {Event | LeapQuery} event
   * @returns {Promise<unknown>} The reply, not yet vetted. An error from the rules rejects as a Refusal.
   */
  async ask(event) {
    const text = JSON.stringify(event);
    if (new TextEncoder().encode(text).length > MAX_BYTES)
      throw new Refusal({ key: "Error.tooLarge", text: "The event is over the limit of 64 KiB. Select fewer tokens." });
    if (this.link.connected) {
      try {
        return await this.link.ask(event.id, text);
      } catch (error) {
        if (!(error instanceof NoRules)) throw error;
      }
    }
    this.catalogueFor(event.rules);
    return this.browser.ask(text, this.link.key);
  }

  /** Starts the rules in this browser, or tries again. */
  load() {
    this.#reloadAt = performance.now() + RELOAD_MS * 2 ** this.#loads++;
    this.browser.load();
  }

  /** Retries a failed bridge connection or worker at once, because the rules are needed now. */
  hurry() {
    this.link.hurry();
    const mayRecover = this.where === "nowhere" && this.browser.cause?.why !== "absent";
    if (mayRecover && performance.now() > this.#reloadAt) this.load();
  }

  /** Resolves once the rules are running, or have failed to start. */
  async started() {
    while (this.where === "starting") await this.changes.next();
  }
}

/** @type {(welcome: Welcome, ruleSet: string) => boolean} */
const has = (welcome, ruleSet) => welcome.rules.some(({ name }) => name === ruleSet);
