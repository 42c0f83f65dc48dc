/** A card's dice and its working. */

import { number, show, term } from "../../foundry/words.mjs";
import { el, list } from "../dom.mjs";

/** @import { Roll } from "../../core/protocol" */
/** @import { StoredOutcome } from "../../core/ledger/types" */

/** The most dice shown beside a roll. A larger roll's dice appear only in the working, so the result stays in view. */
const MAX_FACES = 20;

/** @param {number[]} faces */
const dice = (faces) => faces.flatMap((face) => [" ", el("span", { class: "hl-die" }, String(face))]);

/**
 * An outcome's damage rolls, without the totals that the rows give. A fall's one roll needs no label.
 * @param {StoredOutcome} outcome
 * @param {boolean} [isLabelled]
 */
export function damageDice({ rolls }, isLabelled) {
  const shown = rolls.filter(({ is_damage }) => is_damage);
  return shown.map(({ label, formula, faces }) =>
    el(
      "p",
      { class: "hl-roll hl-dice" },
      (isLabelled || shown.length > 1) && el("span", { class: "hl-roll-label" }, `${term(label)} `),
      el("strong", {}, formula),
      ...(faces.length > MAX_FACES ? [] : dice(faces)),
    ),
  );
}

/** @param {Roll} roll */
const wholeRoll = ({ label, formula, faces, total }) =>
  el(
    "span",
    { class: "hl-roll" },
    `${term(label)} ${formula}`,
    ...dice(faces),
    el("strong", {}, ` = ${number(total)}`),
  );

/**
 * @param {StoredOutcome} outcome
 * @param {boolean} titled
 */
export function working({ card, rolls }, titled) {
  const isShownAbove = (/** @type {Roll} */ { is_damage, faces }) => is_damage && faces.length <= MAX_FACES;
  const lines = list("hl-working", [
    ...card.working.map(show),
    ...rolls.filter((roll) => !isShownAbove(roll)).map(wholeRoll),
  ]);
  return lines ? [titled && el("em", {}, show(card.title)), lines] : [];
}
