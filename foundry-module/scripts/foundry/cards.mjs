/** A card as a chat message. Each viewer draws it from its entries; `content` is for when the module is off. */

import { MODULE_ID } from "../core/ids.mjs";
import { batchOf, isSecret, latestEvents, publicWords } from "../core/ledger/cards.mjs";
import { targetOf } from "../core/ledger/entries.mjs";
import { inertHtml, plain } from "../core/text.mjs";
import { parseFormula } from "../core/vetting.mjs";
import { idOf } from "./tokens.mjs";
import { t } from "./words.mjs";

/** @import { EventEntry } from "../core/kinds/types" */
/** @import { Card } from "../core/ledger/types" */

/**
 * @param {Card} card
 * @param {Record<string, string | null>} texts The entries to write, by id.
 * @param {object} [systemFlags]
 */
export function messageData(card, texts, systemFlags) {
  const entries = latestEvents(card, { andHarm: true });
  const outcomes = entries.flatMap(({ outcome }) => outcome ?? []);
  const collapses = card.entries.filter((entry) => entry.kind === "collapse");
  const lines = [
    ...collapses.map(({ changes }) => `<p><strong>${inertHtml(t(`Collapse.${changes[0].what}`))}</strong></p>`),
    ...entries
      .flatMap((entry) => publicWords(entry) ?? [])
      .map(({ title, summary }) => `<p><strong>${inertHtml(plain(title))}</strong></p><p>${inertHtml(summary)}</p>`),
  ];
  const outcome = {
    rolls: outcomes.flatMap(({ rolls }) => rolls),
    effects: outcomes.flatMap(({ effects }) => effects),
  };
  const secret = isSecret(card);
  return {
    content: lines.join("") || `<p>${inertHtml(t("Card.forGm"))}</p>`,
    speaker: { alias: "Hard Landing" },
    whisper: secret ? ChatMessage.getWhisperRecipients("GM").map(idOf) : [],
    // A whispered roll still shows players that something was rolled.
    rolls: secret ? [] : latestEvents(card).flatMap(publicRolls),
    flags: { ...systemFlags, [MODULE_ID]: { entries: texts, batch: batchOf(card), outcome } },
  };
}

/**
 * The rolls that players may see. A monster's checks and saves would reveal its bonuses, so only its damage is shown.
 * @param {EventEntry} entry
 */
function publicRolls(entry) {
  return (entry.outcome?.rolls ?? [])
    .filter(({ is_damage, body }) => is_damage || targetOf(entry, body)?.playerOwned)
    .flatMap((roll) => foundryRoll(roll) ?? []);
}

/**
 * The rules' dice as a finished Foundry roll, serialised as a message stores it.
 * @param {import("../core/protocol").Roll} roll
 */
export function foundryRoll({ formula, faces, total }) {
  const dice = parseFormula(formula);
  if (!dice) return undefined;
  const done = { options: {}, evaluated: true };
  const results = faces.map((result) => ({ result, active: true }));
  const operator = dice.plus < 0 ? "-" : "+";
  const plus = [
    { class: "OperatorTerm", ...done, operator },
    { class: "NumericTerm", ...done, number: Math.abs(dice.plus) },
  ];
  return JSON.stringify({
    class: "Roll",
    ...done,
    dice: [],
    formula: `${dice.number}d${dice.sides}${dice.plus ? ` ${operator} ${Math.abs(dice.plus)}` : ""}`,
    total,
    terms: [
      { class: "Die", ...done, number: dice.number, faces: dice.sides, modifiers: [], results },
      ...(dice.plus ? plus : []),
    ],
  });
}
