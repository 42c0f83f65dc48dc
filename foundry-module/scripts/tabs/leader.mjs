/**
 * Elects the leader, the only tab that writes. A world setting names the leader, and Foundry orders writes to that
 * setting, so all tabs agree. With a bridge, the tab with the bridge's grant claims the lead. With none, a tab claims
 * the lead when no leader answers a roll call. Several tabs may claim at once, so each claim names the previous claim,
 * and only the first to arrive counts.
 */

import { randomId } from "../core/ids.mjs";
import { Listeners } from "../core/listeners.mjs";
import { listen, send } from "../foundry/channel.mjs";
import { parseStored } from "../foundry/flags.mjs";
import { onSetting, saveSetting, setting } from "../foundry/settings.mjs";
import { idOf } from "../foundry/tokens.mjs";

/** @import { RulesClient } from "../rules-client/client.mjs" */

/**
 * `noRules` marks a tab that has nowhere to run the rules for now, and so can only record what happens.
 * @typedef {{ id?: string, follows?: string, user: string, tab: string, granted: boolean, noRules?: boolean }} Claim
 */

const ROLL_CALL_MS = 2000;

const storedClaim = () => /** @type {Claim | undefined} */ (parseStored(setting("writer")));

/** This tab is no longer the leader. The new leader will finish the work. */
export class NotLeader extends Error {}

export class Leader {
  tab = randomId();
  changes = new Listeners();
  #rules;
  /** @type {Claim | undefined} The last claim that counted. */
  #holder;
  /** @type {string | undefined} The id of the last claim, whether or not it counted. */
  #latest;
  #was = { granted: false, away: false, where: "" };
  /** Foundry does not replay what a tab has missed, so its sheets and places may be out of date until it is reloaded. */
  hasBeenOffline = false;
  #isClaiming = false;
  #rollCall = 0;

  /** @param {RulesClient} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  start() {
    this.#holder = storedClaim();
    this.#latest = this.#holder?.id;
    this.#rules.changes.add(() => this.#rulesChanged());
    onSetting("writer", () => this.#claimArrived());
    listen("ungranted", () => this.#link.granted && this.claim());
    listen("rollCall", () => this.isLeader && send("leading", {}));
    listen("leading", () => clearTimeout(this.#rollCall));
    listen("leaving", ({ tab }) => tab === this.#holder?.tab && this.#link.isAway && this.claim());
    addEventListener("pagehide", () => this.isLeader && send("leaving", { tab: this.tab }));
    Hooks.on(
      "userConnected",
      (user, connected) => void (!connected && user.id === this.#holder?.user && this.#ensureLeader()),
    );
    game.socket.on("disconnect", () => {
      this.hasBeenOffline = true;
      this.changes.tell();
    });
  }

  get #link() {
    return this.#rules.link;
  }

  get #isNamedLeader() {
    return this.#holder?.tab === this.tab;
  }

  get canWrite() {
    return !this.hasBeenOffline && game.user.can("SETTINGS_MODIFY") && (this.#link.granted || !this.#link.connected);
  }

  get isLeader() {
    return this.#isNamedLeader && this.canWrite;
  }

  /** The GM whose other tab is named as the leader, if they are connected. */
  get otherUser() {
    const user = this.#isNamedLeader ? undefined : game.users.get(this.#holder?.user ?? "");
    return user?.active ? user : undefined;
  }

  claim() {
    if (this.#isClaiming || !this.canWrite || this.#isUpToDate) return;
    const claim = {
      id: randomId(),
      follows: this.#latest,
      user: idOf(game.user),
      tab: this.tab,
      ...this.#capabilities,
    };
    this.#isClaiming = true;
    saveSetting("writer", JSON.stringify({ version: 1, ...claim })).then(
      () => {
        this.#isClaiming = false;
        this.#claimIfDue();
        this.#callTheRoll();
      },
      (error) => {
        this.#isClaiming = false;
        console.warn("Hard Landing | Could not take the lead.", error);
      },
    );
  }

  get #capabilities() {
    return { granted: this.#link.granted, noRules: this.#link.isAway && !this.#rules.isRunning };
  }

  /** Whether the latest claim names this tab, and has its current `granted` and `noRules`. */
  get #isUpToDate() {
    const holder = this.#holder;
    const { granted, noRules } = this.#capabilities;
    return (
      this.#isNamedLeader && holder?.id === this.#latest && holder?.granted === granted && holder.noRules === noRules
    );
  }

  /**
   * Claims again if this tab's own claim is outdated, or if this tab has the grant or the rules and the leader does
   * not.
   */
  #claimIfDue() {
    const isBetter = this.#link.granted ? !this.#holder?.granted : this.#rules.isRunning && this.#holder?.noRules;
    if (this.#isNamedLeader || isBetter) this.claim();
  }

  #claimArrived() {
    const claim = storedClaim();
    // A claim with the bridge's grant always counts. So does an earlier release's claim, which has no id.
    if (!claim?.id || claim.granted || claim.follows === this.#latest) {
      this.#holder = claim;
      clearTimeout(this.#rollCall);
    }
    this.#latest = claim?.id;
    this.#claimIfDue();
    // A tab that had the grant before this one may have sent its claim just as it closed.
    if (!this.otherUser || this.#link.granted) this.#callTheRoll();
    this.changes.tell();
  }

  /** Makes sure that there is a leader when no bridge can choose one. */
  #ensureLeader() {
    if (this.otherUser) this.#callTheRoll();
    else if (!this.#isNamedLeader && this.#link.isAway) this.claim();
  }

  #callTheRoll() {
    if (this.#isNamedLeader || !(this.#link.isAway || this.#link.granted)) return;
    send("rollCall", {});
    clearTimeout(this.#rollCall);
    // Wait in two halves, so that an answer that arrived while this tab was busy is handled before the time is up.
    const afterHalf = (/** @type {() => void} */ then) => (this.#rollCall = window.setTimeout(then, ROLL_CALL_MS / 2));
    afterHalf(() => afterHalf(() => this.claim()));
  }

  #rulesChanged() {
    const was = this.#was;
    const { granted, isAway } = this.#link;
    const { where } = this.#rules;
    this.#was = { granted, away: isAway, where };
    if (granted && !was.granted) this.claim();
    if (!granted && was.granted && this.#isNamedLeader && game.socket.connected) send("ungranted", {});
    if (isAway && !was.away) this.#ensureLeader();
    if (where !== was.where || isAway !== was.away) this.#claimIfDue();
    this.changes.tell();
  }
}
