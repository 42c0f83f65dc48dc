/** Admits commands to the ledger one at a time, and tracks those that are still queued. */

import { justPlace } from "../core/ledger/timeline.mjs";
import { nextTask } from "../core/tasks.mjs";
import { Locks } from "./jobs.mjs";

/** @import { Sent } from "../core/commands" */

const KEY = "inbox";
const MAX_GATHERINGS = 200;

export class Inbox {
  #locks = new Locks();
  #admissions = 0;
  /** @type {Set<Sent<"move">>} Moves that have happened and are not in the ledger yet. */
  #moves = new Set();
  /** @type {Set<Promise<unknown>>} Requests that the rules have not answered yet. */
  #resolving = new Set();

  /**
   * Runs work after all that was admitted before it.
   * @template T
   * @param {() => Promise<T>} work
   * @param {Sent} [command]
   */
  admit(work, command) {
    this.#admissions++;
    if (command?.type === "move") this.#moves.add(command);
    return this.#locks.hold(KEY, () => {
      if (command?.type === "move") this.#moves.delete(command);
      return work();
    });
  }

  /** Resolves once every command so far has made its change. */
  async drained() {
    while (this.#locks.free(KEY)) await this.#locks.free(KEY);
  }

  /**
   * The origin of a token's earliest move that is not in the ledger yet.
   * @param {string} scene
   * @param {string} token
   */
  originOfNextMove(scene, token) {
    for (const command of this.#moves)
      if (command.scene === scene && command.token === token) return justPlace(command.move.waypoints[0]);
    return undefined;
  }

  /**
   * Forgets the queued moves that an earlier leader has already recorded.
   * @param {(command: Sent<"move">) => boolean} isKnown
   */
  forgetMoves(isKnown) {
    for (const command of this.#moves) if (isKnown(command)) this.#moves.delete(command);
  }

  /**
   * Holds back the next save until the rules have answered.
   * @template T
   * @param {Promise<T>} answer
   */
  saveAfter(answer) {
    this.#resolving.add(answer);
    return answer.finally(() => this.#resolving.delete(answer));
  }

  /** Waits while commands and outcomes are still arriving, so that a group's plans are saved in one write. */
  async gather() {
    for (
      let pass = 0, seen = -1;
      pass < MAX_GATHERINGS && (seen !== this.#admissions || this.#resolving.size);
      pass++
    ) {
      seen = this.#admissions;
      await this.drained();
      await Promise.allSettled(this.#resolving);
      await nextTask();
    }
  }
}
