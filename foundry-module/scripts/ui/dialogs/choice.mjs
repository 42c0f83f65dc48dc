/** A player's choice, with a countdown. Whatever is ticked when that ends is the answer. */

import { listen, send } from "../../foundry/channel.mjs";
import { now } from "../../foundry/combat.mjs";
import { show, t } from "../../foundry/words.mjs";
import { el } from "../dom.mjs";
import { openForm } from "../form.mjs";
import { choiceControl, spellControl } from "./choice-controls.mjs";

/** @import { Question } from "../../core/record/types" */
/** @typedef {Map<Question, unknown[]>} Answers */

const [WIDTH, STEP, MAX_STEPS] = [420, 36, 8];
const KEYS_REST_MS = 1000;
// Those who fall together are resolved one by one, so their questions come a moment apart.
const GATHER_MS = 250;

export function listenForQuestions() {
  /** @type {Map<string, { question: Question, close?: () => void, answer?: { picks: unknown } }>} */
  const asked = new Map();
  const open = async (/** @type {Question[]} */ questions) => {
    const others = new Set([...asked.values()].flatMap(({ answer, close }) => (!answer && close) || [])).size;
    const { close, picked } = openChoice(questions, { others });
    const closeIfMoot = () => questions.some(({ id }) => asked.has(id)) || close();
    for (const question of questions) asked.set(question.id, { question, close: closeIfMoot });
    const answers = await picked;
    for (const question of questions.filter(({ id }) => asked.has(id))) {
      const answer = { picks: answers?.get(question) };
      asked.set(question.id, { question, answer });
      send("answer", { id: question.id, ...answer });
    }
  };
  listen("closed", ({ record, questions }) => {
    for (const [id, { question, close }] of asked)
      if (question.record === record && (questions?.includes(id) ?? true) && asked.delete(id)) close?.();
  });
  listen("question", async (question) => {
    const { id, user, spell } = question;
    // A new leader asks again. The dialog that is open stays, and an answer that was given already is sent again.
    const earlier = asked.get(id);
    if (earlier?.answer) send("answer", { id, ...earlier.answer });
    if (earlier || user !== game.user.id) return;
    asked.set(id, { question });
    if (!spell) return open([question]);
    await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    const unshown = [...asked.values()].flatMap(({ question, close, answer }) => (close || answer ? [] : question));
    const together = unshown.filter((each) => each.spell?.casting === spell.casting);
    if (together.length) await open(together);
  });
}

/**
 * A GM answers in their players' place, with no countdown.
 * @param {Question[]} questions
 * @param {(question: Question, picks: unknown[]) => Promise<unknown>} give
 */
export async function answerFor(questions, give) {
  for (const together of Map.groupBy(questions, ({ id, spell }) => spell?.casting ?? id).values()) {
    const answers = await openChoice(together, { isTimed: false }).picked;
    if (!answers) return;
    await Promise.all([...answers].map(([question, picks]) => give(question, picks)));
  }
}

/**
 * @param {Question[]} questions One token's own, or all that are about one casting.
 * @param {{ others?: number, isTimed?: boolean }} how It is set a little aside from each other that is open.
 */
function openChoice(questions, { others = 0, isTimed = true }) {
  const [{ title, about, seconds, spell }] = questions;
  const { elements, read } = spell ? spellControl(questions) : choiceControl(questions[0]);
  const aside = STEP * (others % MAX_STEPS);
  const countdown = el("p", { class: "hint", role: "timer" });
  const { panel, answer } = openForm({
    title: t("Choice.title", { name: title }),
    about: isTimed ? undefined : questions.map(({ id }) => id).join(" "),
    content: [about && el("p", { class: "hl-names" }, show(about)), ...elements, isTimed && countdown],
    actions: [[t("Choice.confirm"), () => read({ isStrict: true })]],
    leavesKeys: isTimed,
    position: { left: (innerWidth - WIDTH) / 2 + aside, top: 2 * STEP + aside, width: WIDTH },
  });
  const close = () => void panel.close();
  if (!isTimed) return { close, picked: answer };

  /** @type {PromiseWithResolvers<Answers>} */
  const timeUp = Promise.withResolvers();
  const deadline = now() + seconds * 1000;
  const tick = () => {
    const left = Math.ceil((deadline - now()) / 1000);
    countdown.textContent = t("Choice.countdown", { seconds: Math.max(0, left) });
    if (left <= 0) timeUp.resolve(read({ isStrict: false }));
  };
  const timer = setInterval(tick, 250);
  tick();
  const stopWaiting = focusWhenKeysRest(elements[0]);
  const picked = Promise.race([answer, timeUp.promise]).finally(() => {
    clearInterval(timer);
    stopWaiting();
    close();
  });
  return { close, picked };
}

/**
 * A player who is walking or typing must not answer by accident, and one with no mouse must be able to answer.
 * @param {HTMLElement} choice
 * @returns {() => void} Gives up.
 */
function focusWhenKeysRest(choice) {
  let timer = 0;
  const take = () => {
    const isTyping = document.activeElement?.matches("input, textarea, select, [contenteditable]");
    if (isTyping) return wait();
    stop();
    choice.querySelector("input")?.focus({ preventScroll: true });
  };
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(take, KEYS_REST_MS);
  };
  const stop = () => {
    clearTimeout(timer);
    removeEventListener("keydown", wait, true);
  };
  addEventListener("keydown", wait, true);
  wait();
  return stop;
}
