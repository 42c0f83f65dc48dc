/** Chat, dice, macros and combat. */

import { Hooks, Strict } from "./basics.mjs";
import { Document } from "./documents.mjs";
import { session, userId } from "./session.mjs";

/** @import { Data } from "./basics.mjs" */

export class Roll extends Strict {
  /** @param {Data} data */
  constructor({ formula, total, terms, evaluated }) {
    super();
    if (!evaluated || terms.some((/** @type {Data} */ term) => !term.evaluated))
      throw new Error("A message's rolls must be evaluated.");
    this.formula = formula;
    this.total = total;
    this.terms = terms;
    this.dice = terms.filter((/** @type {Data} */ term) => term.class === "Die");
  }
  /** @param {Data} data */
  static fromData(data) {
    return new Roll(data);
  }
  async render() {
    return `<div class="dice-roll">${Number(this.total)}</div>`;
  }
}

export class ChatMessage extends Document {
  /** @override */ static documentName = "ChatMessage";
  /** @override */ static field = "messages";
  /** @override */ static defaults = {
    type: "base",
    system: {},
    author: userId,
    content: "",
    speaker: {},
    whisper: [],
    blind: false,
    rolls: [],
  };

  /** @param {string} name */
  static getWhisperRecipients(name) {
    return session.game.users.filter((/** @type {Data} */ user) => (name === "GM" ? user.isGM : user.name === name));
  }

  get author() {
    return session.game.users.get(this._source.author) ?? null;
  }
  get rolls() {
    return this._source.rolls.map((/** @type {string} */ json) => Roll.fromData(JSON.parse(json)));
  }
  get isContentVisible() {
    const { whisper, author } = this._source;
    return !whisper.length || whisper.includes(userId) || author === userId;
  }
  /** A whispered roll still shows everyone that something was rolled. */
  get visible() {
    return this.isContentVisible || this.rolls.length > 0;
  }
  async renderHTML() {
    const element = Object.assign(document.createElement("li"), { className: "chat-message" });
    const header = Object.assign(document.createElement("header"), { className: "message-header" });
    const content = Object.assign(document.createElement("div"), { className: "message-content" });
    const { speaker, whisper } = this._source;
    header.textContent = `${speaker.alias ?? this.author?.name}${whisper.length ? " (private)" : ""}`;
    // Foundry turns inline rolls and links in a message's text into live elements.
    const enriched = this._source.content.replace(/\[\[.*?\]\]|@\w+\[.*?\]/g, '<a class="enriched">$&</a>');
    content.innerHTML = this.isContentVisible ? enriched : "Someone rolled privately.";
    element.dataset.messageId = this.id;
    element.append(header, content);
    Hooks.callAll("renderChatMessageHTML", this, element);
    return element;
  }
}

export class Macro extends Document {
  /** @override */ static documentName = "Macro";
  /** @override */ static field = "macros";
  /** @override */ static defaults = { name: "", type: "chat", img: null, command: "" };

  /** Runs a macro that is a chain of calls on `game`. The page's security policy forbids evaluating other code. */
  async execute() {
    const chain = /^(?:await )?game((?:\.\w+(?:\([^()]*\))?)+);?$/.exec(this._source.command)?.[1];
    if (!chain) throw new Error("The stand-in does not implement this macro.");
    const steps = [...chain.matchAll(/\.(\w+)(?:\(([^()]*)\))?/g)];
    return steps.reduce(
      (value, [, name, args]) => (args === undefined ? value[name] : value[name](...JSON.parse(`[${args}]`))),
      session.game,
    );
  }
}

class Combatant extends Document {
  /** @override */ static documentName = "Combatant";
  /** @override */ static field = "combatants";
  /** @override */ static defaults = { tokenId: null, sceneId: null, initiative: null, defeated: false };

  /**
   * @override
   * @type {(data: Data, combat?: any) => Data}
   */
  static clean(data, combat) {
    return super.clean({ sceneId: combat.scene, ...data });
  }
  /**
   * Deletes combatants. The current combatant keeps the turn or, if deleted, passes it to the next that remains.
   * @override
   * @type {typeof Document._delete}
   */
  static _delete(field, combat, ids, options) {
    if (!combat.started) return super._delete(field, combat, ids, options);
    const stays = (/** @type {Data} */ { id }) => !ids.includes(id);
    const ahead = combat.turns.slice(0, combat.turn).filter(stays).length;
    const combatTurn = ahead < combat.turns.filter(stays).length ? ahead : 0;
    return super._delete(field, combat, ids, { ...options, combatTurn });
  }
  /** The tracker's mark or the token's status. Source: github.com/foundryvtt/foundryvtt/issues/8197. */
  get isDefeated() {
    return this._source.defeated || !!this.token?.actor?.statuses.has(session.CONFIG.specialStatusEffects.DEFEATED);
  }
  get token() {
    return session.game.scenes.get(this._source.sceneId)?.tokens.get(this._source.tokenId) ?? null;
  }
}

export class Combat extends Document {
  /** @override */ static documentName = "Combat";
  /** @override */ static field = "combats";
  /** @override */ static embedded = ["combatants"];
  /** @override */ static defaults = { scene: null, active: false, round: 0, turn: null };

  #current = this.#state;

  get started() {
    return this._source.round > 0;
  }
  get _stats() {
    return this._source._stats ?? {};
  }
  /** @returns {Data[]} */
  get turns() {
    return /** @type {any} */ (this).combatants.contents.toSorted(
      (/** @type {Data} */ a, /** @type {Data} */ b) => b.initiative - a.initiative,
    );
  }
  /**
   * @override
   * @type {Document["_onUpdate"]}
   */
  _onUpdate(changed, options, user, before) {
    super._onUpdate(changed, options, user, before);
    this.#noteTurn();
  }
  /** @override */
  _onEmbeddedWrite() {
    if (this.started) this.#noteTurn();
  }
  get #state() {
    const { round, turn } = this._source;
    const combatant = this.turns[turn];
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }
  #noteTurn() {
    const prior = this.#current;
    const current = this.#state;
    this.#current = current;
    if (JSON.stringify(prior) !== JSON.stringify(current)) Hooks.callAll("combatTurnChange", this, prior, current);
  }
  /** @param {number} step Counted in turns from the start of round 1. */
  async #goTo(step) {
    const count = this.turns.length;
    await this.turns[step % count]?.token?.update({ _movementHistory: [] });
    return this.update({ round: Math.floor(step / count) + 1, turn: step % count });
  }
  get #step() {
    return (this._source.round - 1) * this.turns.length + this._source.turn;
  }
  startCombat = () => this.#goTo(0);
  nextTurn = () => this.#goTo(this.#step + 1);
  previousTurn = () => this.#goTo(Math.max(0, this.#step - 1));
  nextRound = () => this.#goTo(this._source.round * this.turns.length);
  previousRound = () => this.#goTo(Math.max(0, this.#step - this._source.turn - 1));
  endCombat = () => this.delete();
}

for (const Class of [ChatMessage, Macro, Combatant, Combat]) Class.define();
