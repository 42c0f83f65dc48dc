/** The errors from a request to the rules, whether on the bridge or in the browser. */

import { Refusal } from "../core/refusal.mjs";
import { wordsIn } from "../core/text.mjs";

/** Nothing can resolve this event now. Trying again later may work. */
export class NoRules extends Error {}

/** The rules are running in this browser, but the event's rule set is one that only a bridge has. */
export class NeedsBridge extends NoRules {}

/**
 * Converts an error reply to a Refusal. The name of a faulty field goes in `field`, and not in the displayed words.
 * @param {Partial<import("../core/protocol").Failure> | null} reply
 */
export function refusalIn(reply) {
  if (reply?.type !== "error") return undefined;
  const message = String(reply.message);
  const problem = reply.problems?.[0];
  const words = wordsIn(reply)(problem ? String(problem.text) : message);
  return new Refusal(words, { message: message.slice(0, 1000), field: problem && String(problem.field) });
}
