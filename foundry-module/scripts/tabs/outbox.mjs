/** Gets each command to the leader. Every GM's tab keeps a copy until it is done, so closing one loses nothing. */

import { randomId } from "../core/ids.mjs";
import { Refusal, wordsOf } from "../core/refusal.mjs";
import { messageOf } from "../core/text.mjs";
import { listen, send } from "../foundry/channel.mjs";
import { now } from "../foundry/combat.mjs";
import { phrase } from "../foundry/words.mjs";
import { NotLeader } from "./leader.mjs";

/** @import { Command, Result, Sent } from "../core/commands" */
/** @import { Messages } from "../foundry/channel.mjs" */
/** @import { Leader } from "./leader.mjs" */
/** @typedef {{ command: Sent, heard: boolean, senders: ((done: Messages["done"]) => void)[] }} Entry */

const REMIND_MS = 2000;
const KEPT_RESULTS = 1000;

export class Outbox {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Set<string>} The ids of the commands that this tab has begun since it last became the leader. */
  #begun = new Set();
  /** @type {Map<string, Messages["done"]>} */
  #finished = new Map();
  #reminding = false;
  #leader;
  #handle;

  /**
   * @param {Leader} leader
   * @param {(command: Sent) => Promise<Result>} handle
   */
  constructor(leader, handle) {
    this.#leader = leader;
    this.#handle = handle;
  }

  start() {
    listen("command", ({ command }) => this.#receive(command));
    listen("heard", ({ id }) => Object.assign(this.#entries.get(id) ?? {}, { heard: true }));
    listen("done", (done) => this.#finish(done));
    listen("joined", () => this.#entries.forEach(({ command }) => send("command", { command })));
    send("joined", {});
    this.#leader.changes.add(() => {
      if (!this.#leader.isLeader) return this.#begun.clear();
      const entries = [...this.#entries.values()].sort((a, b) => a.command.at - b.command.at);
      for (const entry of entries) void this.#work(entry);
    });
  }

  /**
   * @param {Command} command
   * @param {string} [id] Tabs that notice the same thing give it the same id.
   * @returns {Promise<Result>}
   */
  submit(command, id) {
    // A tab that has been offline must reload, which would lose a user's command. A command with an id was noticed
    // automatically, and is found again after the reload.
    if (!id && this.#leader.hasBeenOffline) return Promise.reject(new Refusal(phrase("Link.offline.remedy")));
    return this.#submit(command, id ?? randomId());
  }

  /** @type {(command: Command, id: string) => Promise<Result>} */
  #submit(command, id) {
    return new Promise((resolve, reject) => {
      /** @param {Messages["done"]} done */
      const answer = ({ result, error }) => (result ? resolve(result) : reject(new Refusal(error?.words ?? "", error)));
      const done = this.#finished.get(id);
      if (done) return answer(done);
      const entry = this.#keep({ ...command, id, at: now() });
      entry.senders.push(answer);
      this.#post(entry);
    });
  }

  /** @param {Sent} command */
  #receive(command) {
    const done = this.#finished.get(command.id);
    if (done) return send("done", done);
    const entry = this.#keep(command);
    if (!this.#leader.isLeader) return;
    send("heard", { id: command.id });
    void this.#work(entry);
  }

  /** @param {Sent} command */
  #keep(command) {
    const entry = this.#entries.get(command.id) ?? { command, heard: false, senders: [] };
    this.#entries.set(command.id, entry);
    this.#remindLater();
    return entry;
  }

  /** @param {Entry} entry */
  #post(entry) {
    entry.heard = this.#leader.isLeader;
    if (game.socket.connected) send("command", { command: entry.command });
    if (this.#leader.isLeader) {
      send("heard", { id: entry.command.id });
      void this.#work(entry);
    } else if (!this.#leader.otherUser) this.#leader.claim();
  }

  #remindLater() {
    if (this.#reminding || !this.#entries.size) return;
    this.#reminding = true;
    const due = [...this.#entries.values()];
    setTimeout(() => {
      this.#reminding = false;
      const left = due.filter(({ command }) => this.#entries.has(command.id));
      if (left.some(({ heard }) => !heard)) this.#leader.claim();
      for (const entry of left) this.#post(entry);
      this.#remindLater();
    }, REMIND_MS);
  }

  /** @param {Entry} entry */
  async #work({ command }) {
    const { id } = command;
    if (this.#begun.has(id)) return;
    this.#begun.add(id);
    try {
      this.#announce({ id, result: await this.#handle(command) });
    } catch (error) {
      if (error instanceof NotLeader) return;
      if (!(error instanceof Refusal)) console.warn("Hard Landing |", error);
      this.#announce({ id, error: { words: wordsOf(error), message: messageOf(error), field: Object(error).field } });
    }
  }

  /** @param {Messages["done"]} done */
  #announce(done) {
    send("done", done);
    this.#finish(done);
  }

  /** @param {Messages["done"]} done */
  #finish(done) {
    const entry = this.#entries.get(done.id);
    this.#entries.delete(done.id);
    this.#begun.delete(done.id);
    this.#finished.set(done.id, done);
    if (this.#finished.size > KEPT_RESULTS) this.#finished.delete(this.#finished.keys().next().value ?? "");
    for (const answer of entry?.senders ?? []) answer(done);
  }
}
