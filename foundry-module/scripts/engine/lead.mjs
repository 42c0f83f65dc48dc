/** One tab's time as the leader. Its writes carry its id, and none may begin once it has ended. */

import { randomId } from "../core/ids.mjs";
import { Refusal } from "../core/refusal.mjs";
import { now } from "../foundry/combat.mjs";
import { NotLeader } from "../tabs/leader.mjs";

const RETRY_MS = 2000;

/** A game system or another module has refused a token's move. Unlike other refusals, NotMoved is retried. */
export class NotMoved extends Refusal {}

export class Lead {
  id = randomId();
  since = now();
  hasEnded = false;

  guard = () => {
    if (this.hasEnded) throw new NotLeader();
  };

  /**
   * Runs a write, with up to two retries: one at once, and one after a pause. Every write is safe to repeat.
   * @template T
   * @param {() => Promise<T>} work
   */
  async persist(work) {
    for (let failures = 1; ; failures++) {
      this.guard();
      try {
        return await work();
      } catch (error) {
        this.guard();
        if ((error instanceof Refusal && !(error instanceof NotMoved)) || failures === 3) throw error;
        console.warn("Hard Landing |", error);
      }
      if (failures === 2) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
