// The cards as a GM reads them. Drawing is slow, so each reading is kept until its card may have changed.

import { textOf } from "../table/dom.mjs";
import { CAST } from "./world.mjs";

const NAMES = CAST.map(({ name }) => name);
const OPEN_BUTTON = /^(Dismiss|Cancel|Retry|Rescue|Put out|Next round)/;
export const UNFINISHED = /Waiting|Not finished|interrupted/;

function textIn(element, selector) {
  const part = element.querySelector(selector);
  return part ? textOf(part) : "";
}

function readRow(row) {
  const details = textIn(row, ".hl-details");
  const red = [...details.matchAll(/(\d+) Red/g)].reduce((sum, [, amount]) => sum + Number(amount), 0);
  const injuries = [...row.querySelectorAll(".hl-total")].reduce((sum, total) => sum + Number(textOf(total)), 0);
  const [, taken = injuries] = /(\d+) taken/.exec(details) ?? [];
  const isApplied = row.className.includes("hl-applied");
  return { name: textIn(row, ".hl-name"), isApplied, taken: Number(taken), red, prone: /prone/.test(details) };
}

/** What a drawn card says. `text` leaves out the folded working. */
function readCard(view) {
  const text = [...view.element.children]
    .filter(({ tagName }) => tagName !== "DETAILS")
    .map(textOf)
    .join(" ");
  const { buttons } = view;
  const titles = view.all("header").map(textOf);
  const rows = view.all(".hl-target").map(readRow);
  const entries = rows.length ? [] : view.all(".hl-entries li");
  return {
    text,
    buttons,
    titles,
    rows,
    names: NAMES.filter((name) => text.includes(name)),
    /** The lines of an offer that have not been answered. */
    offered: entries.filter((entry) => !entry.querySelector("em")).map((entry) => textOf(entry).replace(/ ?×$/, "")),
    /**
     * Tells cards apart in both plays, where their ids and their order in the chat differ. So may what each has taken,
     * since either of two hits in one moment can be the one that brings a sheet to 0. Likewise, of two held falls
     * into a hidden pit, whichever the GM applies first opens it.
     */
    label: JSON.stringify([
      titles.filter((title) => title !== "A pit opens"),
      rows.map((row) => ({ ...row, taken: undefined })),
      view.all(".hl-roll").map(textOf),
    ]),
    isOpen: buttons.some((name) => OPEN_BUTTON.test(name)),
  };
}

export class Chat {
  #session;
  /** By message id. Each also has its `id`, its message's `flags` as opaque text, and the `edition` of those. */
  #readings = new Map();
  #suspect = new Set();
  /** For each page load, known by its Hooks, the ids of the messages that were written since this chat last looked there. */
  #written = new WeakMap();
  #lastHooks;
  /** Goes up whenever a card is seen to have changed. */
  edition = 0;

  constructor(session) {
    this.#session = session;
  }

  /** Every card, oldest first. */
  get cards() {
    const { tab } = this.#session;
    const written = this.#writtenIn(tab.global.Hooks);
    const isSamePage = this.#lastHooks === tab.global.Hooks;
    this.#lastHooks = tab.global.Hooks;
    const cards = [...tab.global.cards()].map((message) => {
      const { id } = message;
      const known = this.#readings.get(id);
      const flags = known && isSamePage && !written.has(id) ? known.flags : JSON.stringify(message.flags);
      if (known?.flags === flags && !this.#suspect.has(id)) return known;
      const edition = known?.flags === flags ? known.edition : ++this.edition;
      this.#readings.set(id, { id, flags, edition, ...readCard(tab.card(id)) });
      return this.#readings.get(id);
    });
    written.clear();
    this.#suspect.clear();
    return cards;
  }

  #writtenIn(hooks) {
    if (!this.#written.has(hooks)) {
      const ids = new Set();
      this.#written.set(hooks, ids);
      for (const hook of ["createChatMessage", "updateChatMessage"]) hooks.on(hook, ({ id }) => void ids.add(id));
    }
    return this.#written.get(hooks);
  }

  /** Whether a message has been written since `cards` was last read. Cheap enough to ask after every task. */
  get hasNews() {
    const { Hooks } = this.#session.tab.global;
    return Hooks !== this.#lastHooks || this.#writtenIn(Hooks).size > 0;
  }

  /** Cards also show live state. This has the matching ones drawn again at the next read, changed or not. */
  doubt(matches = () => true) {
    for (const card of this.#readings.values()) if (matches(card)) this.#suspect.add(card.id);
  }

  /** The matching cards, drawn just now. */
  fresh(matches) {
    this.doubt(matches);
    return this.cards.filter(matches);
  }

  changedSince(edition) {
    return this.cards.filter((card) => card.edition > edition);
  }
}
