/** A player's choice, with a countdown. Whatever is ticked when that ends is the answer. */

import { MODULE_ID } from "../../core/ids.mjs";
import { eventsOn } from "../../core/ledger/cards.mjs";
import { listen, send } from "../../foundry/channel.mjs";
import { now } from "../../foundry/combat.mjs";
import { termOfWrite } from "../../foundry/flags.mjs";
import { parseHookArgs } from "../../foundry/hooks.mjs";
import { cardOn } from "../../foundry/stored.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { report, show, t } from "../../foundry/words.mjs";
import { button, el } from "../dom.mjs";
import { openForm } from "../form.mjs";
import { besideToken } from "../map-overlay.mjs";
import { choiceControl, spellControl } from "./choice-controls.mjs";

/** @import { Question } from "../../core/ledger/types" */
/** @import { Messages } from "../../foundry/channel.mjs" */
/** @typedef {Map<Question, unknown[]>} Answers */

const CASCADE_PIXELS = 36;
const MAX_CASCADE = 8;
const KEYBOARD_IDLE_MS = 1000;
// Tokens that fall together are resolved one by one, so wait this long to collect their questions about a spell.
const GATHER_MS = 250;
const KEPT_ANSWERS = 200;

export function listenForQuestions() {
  /**
   * The unanswered questions, by id.
   * @type {Map<string, { question: Question, dialog?: Dialog }>}
   */
  const open = new Map();
  /**
   * The answers already sent, to resend if a new leader asks again.
   * @type {Map<string, Messages["answer"]>}
   */
  const answered = new Map();

  const ask = async (/** @type {Question[]} */ questions) => {
    const others = new Set([...open.values()].flatMap(({ dialog }) => dialog ?? [])).size;
    const dialog = openChoice(questions, { others });
    for (const question of questions) open.set(question.id, { question, dialog });
    dialog.setPaused(questions.some(({ pausedBy }) => pausedBy));
    const answers = await dialog.picked;
    const isYes = (/** @type {Question} */ question) => !!question.spell && !!answers?.get(question)?.[0];
    const ticked = questions.filter(isYes).length;
    const remaining = questions.filter(({ id }) => open.get(id)?.dialog === dialog);
    // Send the ticked targets first, so that the leader counts them before it handles the unticked targets.
    for (const question of remaining.toSorted((a, b) => Number(isYes(b)) - Number(isYes(a)))) {
      const answer = { id: question.id, picks: answers?.get(question), ticked };
      open.delete(question.id);
      answered.set(question.id, answer);
      send("answer", answer);
    }
    for (const id of [...answered.keys()].slice(0, -KEPT_ANSWERS)) answered.delete(id);
  };

  listen("closed", ({ questions }) => {
    for (const id of questions) {
      const dialog = open.get(id)?.dialog;
      open.delete(id);
      dialog?.withdraw(id);
    }
  });
  listen("question", async (question) => {
    const { id, user, spell, pausedBy } = question;
    const answer = answered.get(id);
    if (answer) return send("answer", answer);
    const known = open.get(id);
    if (user !== game.user.id || known?.dialog) return known?.dialog?.setPaused(!!pausedBy);
    open.set(id, { question });
    if (!spell) return ask([question]);
    await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    const unshown = [...open.values()].flatMap(({ question, dialog }) => (dialog ? [] : question));
    const together = unshown.filter((each) => each.spell?.casting === spell.casting);
    if (together.length) await ask(together);
  });
  send("askAgain", {});
}

/**
 * A GM answers in their players' place. The players' countdowns are stopped meanwhile, and their answers still count.
 * @param {import("../../services").Services} services
 * @param {string} card
 * @param {Question[]} questions
 */
export async function answerFor(services, card, questions) {
  const stillOpen = () => {
    const shown = cardOn(game.messages.get(card));
    const ids = (shown ? eventsOn(shown) : []).flatMap((entry) => entry.questions ?? []).map(({ id }) => id);
    return questions.filter(({ id }) => ids.includes(id));
  };
  const tell = (/** @type {string | undefined} */ gm) =>
    services.submit({ type: "answering", card, questions: questions.map(({ id }) => id), gm });
  tell(idOf(game.user)).catch(report);
  for (const group of Map.groupBy(questions, ({ id, spell }) => spell?.casting ?? id).values()) {
    const together = group.filter((question) => stillOpen().includes(question));
    if (!together.length) continue;
    const { picked, withdraw } = openChoice(together, { isTimed: false });
    const follow = () => together.filter((each) => !stillOpen().includes(each)).forEach(({ id }) => withdraw(id));
    const hooks = /** @type {const} */ (["createChatMessage", "updateChatMessage", "deleteChatMessage"]);
    // The leader deletes a card in order to repost it, which leaves its questions open.
    const hookIds = hooks.map((hook) =>
      Hooks.on(hook, (/** @type {unknown[]} */ ...args) => isSettled(hook, args) && follow()),
    );
    const answers = await picked;
    hooks.forEach((hook, index) => Hooks.off(hook, hookIds[index]));
    if (!answers && together.some((question) => stillOpen().includes(question))) break;
    await Promise.all(
      [...(answers ?? [])].map(([{ id }, picks]) => services.submit({ type: "answer", card, question: id, picks })),
    );
  }
  if (stillOpen().length) await tell(undefined);
}

/** @type {(hook: string, args: unknown[]) => boolean} */
const isSettled = (hook, args) => hook !== "deleteChatMessage" || !termOfWrite(parseHookArgs(args).options);

/**
 * @typedef {object} Dialog
 * @property {Promise<Answers | undefined>} picked
 * @property {(question: string) => void} withdraw Takes a question out, and closes the dialog with its last.
 * @property {(isPaused: boolean) => void} setPaused Stops the countdown, or starts it again in full.
 */

/**
 * @param {Question[]} questions One token's question, or all the questions about one casting.
 * @param {{ others?: number, isTimed?: boolean }} how `others` counts the dialogs already open, to offset this dialog.
 * @returns {Dialog}
 */
function openChoice(questions, { others = 0, isTimed = true }) {
  const [{ title, token, about, seconds, spell }] = questions;
  const { elements, read, remove } = spell ? spellControl(questions) : choiceControl(questions[0]);
  const aside = CASCADE_PIXELS * (others % MAX_CASCADE);
  const countdown = el("p", { class: "hint", role: "timer" });
  let isOver = false;
  const reminder = button("", () => {
    reminder.remove();
    panel.open();
  });
  const { panel, answer } = openForm({
    title: t("Choice.title", { name: title }),
    about: isTimed ? undefined : questions.map(({ id }) => id).join(" "),
    content: [about && el("p", { class: "hl-names" }, show(about)), ...elements, isTimed && countdown],
    actions: [[t("Choice.confirm"), () => read({ isStrict: true })]],
    leavesKeys: isTimed,
    position: besideToken(canvas.scene?.tokens.get(token ?? ""), aside),
    putAside: isTimed ? () => !isOver && showReminder(reminder) : undefined,
  });
  const remaining = new Set(questions.map(({ id }) => id));
  /** @type {PromiseWithResolvers<Answers | undefined>} */
  const timeUp = Promise.withResolvers();
  const withdraw = (/** @type {string} */ id) => {
    if (!remaining.delete(id)) return;
    if (remaining.size) remove?.(id);
    else if (isTimed) timeUp.resolve(undefined);
    else void panel.close();
  };
  if (!isTimed) return { picked: answer, withdraw, setPaused() {} };

  /** @type {number | undefined} Undefined while the countdown is stopped. */
  let deadline = now() + seconds * 1000;
  const tick = () => {
    const left = deadline === undefined ? Infinity : Math.max(0, Math.ceil((deadline - now()) / 1000));
    countdown.textContent = deadline === undefined ? t("Choice.paused") : t("Choice.countdown", { seconds: left });
    reminder.textContent = t(deadline === undefined ? "Choice.title" : "Choice.reminder", {
      name: title,
      seconds: left,
    });
    if (!left) timeUp.resolve(read({ isStrict: false }));
  };
  const setPaused = (/** @type {boolean} */ isPaused) => {
    deadline = isPaused ? undefined : (deadline ?? now() + seconds * 1000);
    tick();
  };
  const timer = setInterval(tick, 250);
  tick();
  const stopWaiting = focusWhenKeyboardIdle(elements[0]);
  const picked = Promise.race([answer, timeUp.promise]).finally(() => {
    isOver = true;
    reminder.remove();
    clearInterval(timer);
    stopWaiting();
    void panel.close();
  });
  return { picked, withdraw, setPaused };
}

/**
 * Shows the button that reopens a closed question. It goes over the map, because players have no card yet.
 * @param {HTMLElement} reminder
 */
function showReminder(reminder) {
  const bar = document.querySelector(".hl-reminders") ?? el("div", { class: `${MODULE_ID} hl-reminders` });
  bar.append(reminder);
  document.body.append(bar);
}

/**
 * Focuses a choice once the keyboard has been idle. A player who is moving or typing must not answer by accident, but a
 * player with no mouse must be able to answer.
 * @param {HTMLElement} choice
 * @returns {() => void} Cancels the wait.
 */
function focusWhenKeyboardIdle(choice) {
  let timer = 0;
  const take = () => {
    const isTyping = document.activeElement?.matches("input, textarea, select, [contenteditable]");
    if (isTyping) return wait();
    stop();
    choice.querySelector("input")?.focus({ preventScroll: true });
  };
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(take, KEYBOARD_IDLE_MS);
  };
  const stop = () => {
    clearTimeout(timer);
    removeEventListener("keydown", wait, true);
  };
  addEventListener("keydown", wait, true);
  wait();
  return stop;
}
