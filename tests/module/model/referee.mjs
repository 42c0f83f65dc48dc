// Holds the tables to the invariants, and keeps the first breach of each.

import { isDeepStrictEqual } from "node:util";
import { ALWAYS, isAloft, isAskedAbout, WHEN_FINISHED } from "./invariants.mjs";
import { groundOf, isDescending, sheets } from "./observe.mjs";
import { STEP_RULES } from "./step-rules.mjs";

/** Notifications that may follow a click without being a refusal of it. */
const NOTICES = /stopped by the side|cannot fall until/;
const HANGS_ON = /grabs|hangs|edge/i;

const placeOf = (name, { x, y, elevation }) => `${name} ${x} ${y} ${elevation}`;

export class Referee {
  /** Each is { rule, at, text }, where `at` counts actions from 1. */
  findings = [];
  /** The undisturbed table's sheets and ground when it was last judged. */
  last;
  #session;
  #done;
  #edition = 0;
  #memory = { lavaHarms: new Set(), fellInPit: new Set(), typedFalls: new Set() };
  /** Places in the air where a token has been with good reason. Undo may put it back there. */
  #perches = new Set();
  /** Tokens that were in the air when the GM typed a height for them. Such a fall may end short of the ground. */
  #mayStopShort = new Set();
  #clicked = [];
  #notified;

  constructor(session, done) {
    this.#session = session;
    this.#done = done;
    this.#notified = session.tab.notifications.length;
    this.last = { sheets: sheets(session.tab), ground: groundOf(session.tab) };
  }

  report(rule, text) {
    if (!this.findings.some((each) => each.rule === rule)) this.findings.push({ rule, at: this.#done.length, text });
  }

  noteClick(button) {
    this.#clicked.push(button);
  }

  /** Judges the undisturbed table after an action, or with `isOpen` after a step that leaves something waiting. */
  judge(action, { isOpen = false } = {}) {
    const session = this.#session;
    const { chat, tab } = session;
    const before = this.last;
    this.last = { sheets: sheets(tab), ground: groundOf(tab) };
    const isSameGround = isDeepStrictEqual(before.ground, this.last.ground);
    const hasMoved = (name) => placeOf(name, before.sheets[name]) !== placeOf(name, this.last.sheets[name]);
    const changed = chat.changedSince(this.#edition);
    this.#edition = chat.edition;
    chat.doubt((card) => card.isOpen && !changed.includes(card) && (!isSameGround || card.names.some(hasMoved)));

    const view = { session, ...this.last, cards: chat.cards, action, before, changed, memory: this.#memory };
    this.#notePerches(view);
    this.#judgeClicks();
    for (const { rule, text } of breaches(STEP_RULES, view)) this.report(rule, text);
    this.#judgeAtRest(view, isOpen ? ALWAYS : { ...ALWAYS, ...WHEN_FINISHED });
  }

  /** Judges the disturbed table, whose sheets and ground have just been found to be the same. */
  judgeDisturbed(session) {
    session.chat.doubt(({ offered }) => offered.length > 0);
    const view = { session, ...this.last, cards: session.chat.cards };
    this.#judgeAtRest(view, { ...ALWAYS, ...WHEN_FINISHED }, "On the disturbed table: ");
  }

  /** Notes a place in the air that a token held with good reason in the middle of an action, as a climber does. */
  allowPerch(name, sheet) {
    this.#perches.add(placeOf(name, sheet));
  }

  /** A breach counts only if it is still there once every card has been drawn afresh. */
  #judgeAtRest(view, rules, prefix = "") {
    const { chat } = view.session;
    const unbroken = Object.entries(rules).filter(([rule]) => !this.findings.some((each) => each.rule === rule));
    const mayHang = (name, sheet) => this.#perches.has(placeOf(name, sheet));
    const find = (cards) => breaches(Object.fromEntries(unbroken), { ...view, cards, mayHang });
    if (!find(view.cards).length) return;
    chat.doubt();
    for (const { rule, text } of find(chat.cards)) this.report(rule, prefix + text);
  }

  #judgeClicks() {
    const { notifications } = this.#session.tab;
    const refusal = notifications.slice(this.#notified).find((text) => !NOTICES.test(text));
    if (refusal && this.#clicked.length)
      this.report("a button that is shown is accepted", `${this.#clicked}: ${refusal}`);
    this.#notified = notifications.length;
    this.#clicked = [];
  }

  #notePerches({ sheets, ground, cards, changed, action, before }) {
    for (const [name, now] of Object.entries(sheets)) {
      const was = before.sheets[name];
      if (action.type === "fall" && action.names.includes(name) && isAloft(before.ground, was))
        this.#mayStopShort.add(name);
      if (!isAloft(ground, now)) {
        if (!isDescending(now)) this.#mayStopShort.delete(name);
        continue;
      }
      const isTyped = this.#mayStopShort.has(name) || action.button === "Change…";
      // A move on the level does not take away whatever held the token.
      const staysUp =
        was.elevation === now.elevation && isAloft(before.ground, was) && this.#perches.has(placeOf(name, was));
      const isRescued = action.type === "rescue" && isDescending(was);
      const hangsOn = changed.some(
        ({ names, titles }) =>
          names.includes(name) && titles.some((title) => title.includes(name) && HANGS_ON.test(title)),
      );
      const isOffered = isAskedAbout(
        cards.filter(({ offered }) => offered.length),
        name,
      );
      if (isTyped || staysUp || isRescued || hangsOn || isOffered) this.#perches.add(placeOf(name, now));
    }
  }
}

function breaches(rules, view) {
  return Object.entries(rules).flatMap(([rule, check]) => [...check(view)].map((text) => ({ rule, text })));
}
