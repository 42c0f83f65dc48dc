/** How asking the rules can fail, wherever they run. */

import { Refusal } from "../core/refusal.mjs";
import { wordsIn } from "../core/text.mjs";

/** Nothing can resolve this event now. Trying again later may work. */
export class NoRules extends Error {}

/** The rules are running in this browser, but the event's rule set is one that only a bridge has. */
export class NeedsBridge extends NoRules {}

/** @param {Partial<import("../core/protocol").Failure> | null} reply If it names a field, the words leave that out. */
export function refusalIn(reply) {
  if (reply?.type !== "error") return undefined;
  const message = String(reply.message);
  const problem = reply.problems?.[0];
  const words = wordsIn(reply)(problem ? String(problem.text) : message);
  return new Refusal(words, { message: message.slice(0, 1000), field: problem && String(problem.field) });
}
