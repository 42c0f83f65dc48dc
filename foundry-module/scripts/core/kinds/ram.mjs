/** A ram: one event for each victim. It moves nobody and takes no rounds, so it never waits its turn. */

import { addEvent } from "../ledger/adding.mjs";
import { eventsOn } from "../ledger/cards.mjs";
import { bodiesOf } from "../ledger/entries.mjs";
import { applyHarm, undoHarm } from "../ledger/harm.mjs";

/** @type {import("./types").EventKind<import("./types").Ram>} */
export const ram = {
  icon: "ram",
  toolIcon: "car-burst",
  eventKind: "ram",

  start(ledger, scene, intents, cause) {
    for (const intent of intents) addEvent(ledger, scene, "ram", intent, cause);
  },

  /** The rammer gets a row with its first victim, and with a later victim only if that hit affects the rammer. */
  rowsFor(ledger, { card: id, order, event, outcome }) {
    const card = ledger.card(id);
    const earlier = card ? eventsOn(card).filter((other) => other.order < order && other.stage !== "cancelled") : [];
    const hasRow = earlier.some((other) => other.event.subject === event.subject);
    const isAffected = outcome?.effects.some(({ target }) => target === event.subject);
    return bodiesOf(event).filter((body) => body !== event.subject || !hasRow || isAffected);
  },

  apply: applyHarm,
  undo: undoHarm,
};
