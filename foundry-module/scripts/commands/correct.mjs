/** What the GM can do from a card. Each raises its targets' revisions, and the engine then writes those. */

import { hasRounds, isOldestKept, rowsOf, undoableRecords } from "../core/record/cards.mjs";
import { allows, answerOffer, decide, resume, retry as retryWriting } from "../core/record/lifecycle.mjs";
import { isDrop, subjectsOf, takesRounds } from "../core/record/reading.mjs";
import { Refusal } from "../core/refusal.mjs";
import { applyTarget, dismissTarget, isEnding, standingOf, undoTarget, wouldResume } from "../engine/decisions.mjs";
import { cancelRecord, endOngoing, withdraw } from "../engine/endings.mjs";
import { withdrawOffersBack } from "../engine/offers.mjs";
import { recordsOfGroup } from "../engine/records.mjs";
import { shareHarm } from "../engine/twins.mjs";
import { send } from "../foundry/channel.mjs";
import { setting } from "../foundry/settings.mjs";
import { sheetProblem } from "../foundry/stored.mjs";
import { groundBelow } from "../foundry/terrain.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { actOn, namedRecords, namedUnlessWithdrawn, replyOn } from "./checks.mjs";

/** @import { Row } from "../core/record/cards.mjs" */
/** @import { Card, CardRecord } from "../core/record/types" */
/** @import { Engine } from "../engine/engine.mjs" */
/** @import { Handler } from "./handler" */

/** @type {(records: CardRecord[], token: string | undefined) => Row[]} */
const rowsFor = (records, token) => rowsOf(records).filter(({ target }) => !token || target.token === token);

/** @type {Handler<"undo">} */
export const undo = {
  run(engine, command) {
    const { card, records, isRepeat } = namedRecords(engine, command);
    if (isRepeat) return replyOn(command);
    if (!card.records.some(({ event }) => event.outcome)) throw new Refusal(phrase("Error.notResolved"));
    const { token, saw, whole, revertedKey } = command;
    if (token && !revertedKey && !rowsFor(card.records, token).length) throw new Refusal(phrase("Error.notOnCard"));
    let warning;
    if (revertedKey) undoReverted(engine, card, revertedKey);
    else warning = whole ? undoWhole(engine, card, token) : undoLatest(engine, card, token, saw && records);
    withdrawOffersBack(engine, card);
    return replyOn(command, warning);
  },
};

/**
 * The game system has given the damage back already, so whatever has followed, the card must say so.
 * @param {Engine} engine
 * @param {Card} card
 * @param {string} key The marker's.
 */
function undoReverted(engine, card, key) {
  const rows = rowsOf(card.records).filter(({ target }) => target.key === key && allows(target, "undo"));
  for (const { record, target } of rows) undoTarget(engine, record, target);
}

/**
 * Undoes the named records, or else the card's latest step, and dismisses what is held.
 * @param {Engine} engine
 * @param {Card} card
 * @param {string | undefined} token
 * @param {CardRecord[] | undefined} named
 */
function undoLatest(engine, card, token, named) {
  const held = rowsFor(card.records, token).filter(({ target }) => allows(target, "dismiss"));
  const chosen = named ?? (hasRounds(card) && held.length ? [] : undoableRecords(card, token));
  const warning = actOn(
    rowsFor(chosen, token).filter(({ target }) => allows(target, "undo")),
    (row) => undoObstacle(engine, card, row),
    ({ record, target }) => undoTarget(engine, record, target),
  );
  for (const { record, target } of held)
    if (!hasRounds(card) || !named || named.includes(record)) dismissTarget(engine, record, target);
  return warning;
}

/**
 * @param {Engine} engine
 * @param {Card} card
 * @param {Row} row
 */
function undoObstacle(engine, card, { record, target }) {
  if (target.followed || (isEnding(record, target.token) && !wouldResume(engine, record, target)))
    return phrase("Error.overtaken");
  if (isOldestKept(card, { record, target })) return phrase("Error.oldestRound");
  return target.receipt && sheetProblem(record.scene, target);
}

/**
 * Takes back all of a fall or jump, with those who were landed on or rode along. Some of its rounds may be on the
 * group's other card, if a token was hidden for part of the way.
 * @param {Engine} engine
 * @param {Card} card
 * @param {string | undefined} token
 */
export function undoWhole(engine, card, token) {
  const own = card.records.filter(({ event }) => !token || subjectsOf(event).includes(token));
  const fallers = own.flatMap(({ event }) => [...(token ? [token] : subjectsOf(event)), ...(event.riders ?? [])]);
  const records = [...new Set(own.map(({ group }) => group))].flatMap((group) => recordsOfGroup(engine, group));
  const applied = rowsOf([...new Set([...own, ...records])].sort((a, b) => a.round - b.round)).filter(
    ({ record: { event }, target }) =>
      allows(target, "undo") && fallers.includes(target.token === event.other ? event.subject : target.token),
  );
  const problems = new Map(
    applied.map(({ target }) => [target.token, target.receipt && sheetProblem(card.scene, target)]),
  );
  return actOn(
    applied.reverse(),
    ({ target }) => problems.get(target.token),
    ({ record, target }) => {
      const timeline = engine.store.timeline(card.scene, target.token);
      if (timeline.place.ongoing?.group === record.group) endOngoing(engine, timeline, "place", "overtaken");
      Object.assign(target, { followed: undefined, ended: undefined });
      if (!record.event.before) return undoTarget(engine, record, target);
      decide(record, target, "undo");
      shareHarm(engine, record, target);
      target.placed = undefined;
      engine.store.save(record);
    },
  );
}

/** @type {Handler<"apply">} Applies what was held or, with `again`, what was undone. What was dismissed must be named. */
export const apply = {
  run(engine, command) {
    const { again, token } = command;
    const states = !again ? ["held"] : token ? ["undone", "dismissed"] : ["undone"];
    const rows = rowsFor(namedRecords(engine, command).records, token).filter(({ target }) =>
      states.includes(target.state),
    );
    const actorOf = (/** @type {Row} */ { record, target }) => tokenOf(record.scene, target.token)?.actor;
    const obstacle = (/** @type {Row} */ row) => {
      const { record, target } = row;
      if (takesRounds(record, target.token) && standingOf(engine, record, target)?.isFree === false)
        return phrase("Error.cannotResume");
      return actorOf(row) ? undefined : sheetProblem(record.scene, target);
    };
    const warning = actOn(rows, obstacle, (row) => {
      // Nothing of this result is on any sheet now, so it goes to whichever the token has.
      const actor = actorOf(row)?.uuid ?? row.target.actor;
      if (actor !== row.target.actor) Object.assign(row.target, { actor, receipt: undefined });
      applyTarget(engine, row.record, row.target);
    });
    return replyOn(command, warning);
  },
};

/** @type {Handler<"dismiss">} Dismisses offers and held results, and cancels what is waiting. */
export const dismiss = {
  run(engine, command) {
    for (const record of namedUnlessWithdrawn(engine, command)) {
      if (record.stage === "offered") {
        answerOffer(record, "dismissed");
        engine.store.save(record);
      } else if (command.token) withdraw(engine, record, command.token, "byGm");
      else if (record.stage === "waiting") cancelRecord(engine, record, "byGm");
      else for (const target of record.targets) if (allows(target, "dismiss")) dismissTarget(engine, record, target);
    }
    return replyOn(command);
  },
};

/** @type {Handler<"answer">} A GM answers for a player. */
export const answer = {
  run(engine, command) {
    const questions = namedRecords(engine, command).records.flatMap(({ questions }) => questions ?? []);
    const { user, id, record } = questions.find(({ id }) => id === command.question) ?? {};
    if (!user || !id || !record) return;
    engine.questions.answer(user, id, command.picks);
    send("closed", { record, questions: [id] });
  },
};

/** @type {Handler<"retry">} */
export const retry = {
  run(engine, command) {
    for (const record of namedRecords(engine, command).records) {
      if (record.stage === "applying") retryWriting(record);
      else if (record.wait === "error" || record.wait === "unit") {
        // The GM's click is fresh consent, and a rule set that has since been changed is the likely remedy.
        Object.assign(
          record.event,
          { options: undefined, bodies: undefined },
          isDrop(record) && { rules: setting("fallRules") },
        );
        readDamageAgain(record);
        record.at = command.at;
        resume(record);
      } else continue;
      engine.store.save(record);
    }
    return replyOn(command);
  },
};

/** @param {CardRecord} record The GM may have mended a slip in the damage that they typed for its ground. */
function readDamageAgain({ scene, event }) {
  const token = tokenOf(scene, event.subject);
  const floor = token && groundBelow(token, event.start);
  if (event.mapped?.extra) event.mapped.extra = floor?.extra;
  else if (event.extra && !event.distance) event.extra = floor?.eachRound ?? event.extra;
}
