/** Builds the result that a command's sender receives, once the command's work is finished or waiting. */

import { Refusal } from "../refusal.mjs";
import { isEvent, rowsOf } from "./entries.mjs";
import { hasFailed } from "./lifecycle.mjs";
import { trackOf } from "./timeline.mjs";

/** @import { Result } from "../commands" */
/** @import { Reply } from "./inputs" */
/** @import { Ledger } from "./ledger.mjs" */

/** @type {(ledger: Ledger, reply: Reply) => import("./types").Track[]} */
const tracksOf = (ledger, { queues = [] }) =>
  queues.map(({ scene, token, track }) => trackOf(ledger.peekTimeline(scene, token), track));

/** @type {(ledger: Ledger, reply: Reply) => import("./types").Card[]} */
function cardsOf(ledger, reply) {
  const latest = reply.onLatestCards ? tracksOf(ledger, reply).flatMap(({ card }) => card ?? []) : [];
  return [...new Set([...(reply.cards ?? []), ...latest])].flatMap((id) => ledger.card(id) ?? []);
}

/**
 * Returns the entries that a command made or corrected.
 * @type {(ledger: Ledger, command: string, reply: Reply) => import("../kinds/types").Entry[]}
 */
const entriesOf = (ledger, id, reply) =>
  cardsOf(ledger, reply)
    .flatMap(({ entries }) => entries)
    .filter(({ command, corrections }) => command === id || corrections?.includes(id));

/** @type {(ledger: Ledger, command: string, reply: Reply) => boolean} */
export const awaitsAnswers = (ledger, command, reply) =>
  entriesOf(ledger, command, reply).some((entry) => isEvent(entry) && entry.questions);

/**
 * Returns a command's status and card. Throws a Refusal if one of the command's writes has failed.
 * @param {Ledger} ledger
 * @param {string} command
 * @param {Reply} reply
 * @returns {Result}
 */
export function resultOf(ledger, command, reply) {
  const own = entriesOf(ledger, command, reply);
  const problem = own.find(hasFailed)?.problem;
  if (problem !== undefined) throw new Refusal(problem);
  const id = own[0]?.card ?? cardsOf(ledger, reply)[0]?.id ?? null;
  const isQueued = tracksOf(ledger, reply).some(({ queue }) =>
    queue.some((item) => item.type !== "entry" && item.command === command),
  );
  const states = rowsOf(own).map(({ target }) => target.state);
  const isHeld = states.includes("held") && !states.includes("applied");
  const waits = isQueued || isHeld || own.some(({ stage }) => stage === "waiting");
  const isCancelled = own.length ? own.every(({ stage }) => stage === "cancelled") : !id;
  return { status: waits ? "waiting" : isCancelled ? "cancelled" : "applied", id, warning: reply.warning };
}
