/** Carries out commands while this tab leads. Each is checked, makes one change, and is done once that is written. */

import { subjectsOf } from "../core/record/reading.mjs";
import { TRACKS } from "../core/record/timeline.mjs";
import { Refusal } from "../core/refusal.mjs";
import { Engine } from "../engine/engine.mjs";
import { watchLateWrites } from "../engine/late-writes.mjs";
import { takeOver } from "../engine/takeover.mjs";
import { listen } from "../foundry/channel.mjs";
import { report } from "../foundry/words.mjs";
import { NotLeader } from "../tabs/leader.mjs";
import { amend, reroll } from "./amend.mjs";
import { collapse } from "./collapse.mjs";
import { answer, apply, dismiss, retry, undo } from "./correct.mjs";
import { cardDeleted, sceneCreated, sceneDeleted, tokenCreated, tokenDeleted, traits } from "./documents.mjs";
import { accept, offer, supportReturned } from "./offers.mjs";
import { lostSupport, move, place } from "./place.mjs";
import { push } from "./push.mjs";
import { advance, combatEnded, stop, turn } from "./rounds.mjs";
import { start } from "./start.mjs";

/** @import { Command, Result, Sent } from "../core/commands" */
/** @import { CardRecord } from "../core/record/types" */
/** @import { RulesClient } from "../rules-client/client.mjs" */
/** @import { Leader } from "../tabs/leader.mjs" */
/** @import { Handler, Reply } from "./handler" */

const KEPT_CORRECTIONS = 3;

/** @type {{ [Type in Command["type"]]: Handler<Type> }} */
const HANDLERS = {
  ...{ move, lostSupport, supportReturned, place, start, push, collapse, offer, accept },
  ...{ turn, advance, stop, combatEnded },
  ...{ amend, answer, apply, dismiss, reroll, retry, undo },
  ...{ cardDeleted, sceneCreated, sceneDeleted, tokenCreated, tokenDeleted, traits },
};

export class Dispatcher {
  /** @type {Engine | undefined} */
  #engine;
  #rules;
  #leader;

  /**
   * @param {RulesClient} rules
   * @param {Leader} leader
   */
  constructor(rules, leader) {
    this.#rules = rules;
    this.#leader = leader;
  }

  start() {
    let was = "";
    this.#leader.changes.add(() => {
      const [{ isLeader }, { where }] = [this.#leader, this.#rules];
      if (!isLeader) this.#engine = void this.#engine?.stop();
      else if (!this.#engine) this.#engine = this.#takeOver();
      else if (where !== was && where !== "starting") this.#engine.rulesMoved();
      was = where;
    });
    listen("answer", ({ id, picks }, sender) => this.#engine?.questions.answer(sender, String(id), picks));
    Hooks.on("userConnected", (user, connected) => void (connected || this.#engine?.questions.answer(user.id ?? "")));
    watchLateWrites(() => this.#engine);
  }

  #takeOver() {
    const engine = new Engine(this.#rules);
    // The commands that this tab has been keeping are admitted first, since they explain where tokens now are.
    Promise.resolve()
      .then(() => engine.admit(async () => takeOver(engine)))
      .catch((error) => error instanceof NotLeader || report(error));
    return engine;
  }

  /**
   * @param {Sent} command
   * @returns {Promise<Result>}
   */
  async handle(command) {
    const engine = this.#engine;
    if (!engine) throw new NotLeader();
    this.#rules.hurry();
    // A card that is not known may be about to be posted.
    if ("card" in command && command.type !== "cardDeleted" && !engine.store.card(command.card)) {
      await engine.admitted();
      await engine.jobs.idle();
    }
    const arrived = command.type === "move" ? engine.expect(command) : undefined;
    const { reply, tags, scenes } = await engine.admit(() => {
      arrived?.();
      return carryOut(engine, command);
    });
    await engine.admitted();
    await engine.jobs.idle(tags);
    for (
      let asked;
      (asked = recordsOf(engine, command, reply).flatMap((record) => engine.questions.answered(record) ?? [])).length;
    ) {
      await Promise.all(asked);
      await engine.jobs.idle(tags);
    }
    await engine.persist(() => Promise.all(scenes.map((scene) => engine.store.scene(scene).commit())));
    engine.guard();
    return resultOf(engine, command, reply);
  }
}

/**
 * @param {Engine} engine
 * @param {Sent} command
 */
async function carryOut(engine, command) {
  const { store } = engine;
  const { check, run } = /** @type {Handler<Command["type"]>} */ (HANDLERS[command.type]);
  const checked = check && (await check(engine, command));
  engine.guard();
  try {
    const reply = run(engine, command, checked) ?? {};
    const [records, timelines] = [[...store.touchedRecords], [...store.touchedTimelines]];
    for (const record of records.filter(({ card }) => "card" in command && card === command.card))
      record.corrections = [...new Set([...(record.corrections ?? []), command.id])].slice(-KEPT_CORRECTIONS);
    const tags = new Set([
      ...("card" in command ? [command.card] : []),
      ...records.flatMap(({ card, event }) => [card, ...subjectsOf(event)]),
      ...timelines.map(({ token }) => token),
      ...(reply.cards?.() ?? []),
    ]);
    return { reply, tags: [...tags], scenes: [...new Set([...records, ...timelines].map(({ scene }) => scene))] };
  } finally {
    engine.wake();
  }
}

/**
 * The records that a command made or corrected, on the cards that its sender is told of.
 * @param {Engine} engine
 * @param {Sent} command
 * @param {Reply} reply
 * @returns {CardRecord[]}
 */
function recordsOf({ store }, { id }, { cards }) {
  const records = [...new Set(cards?.())].flatMap((card) => store.card(card)?.records ?? []);
  return records.filter(({ command, corrections }) => command === id || corrections?.includes(id));
}

/**
 * @param {Engine} engine
 * @param {Sent} command
 * @param {Reply} reply
 * @returns {Result}
 */
function resultOf(engine, command, reply) {
  const own = recordsOf(engine, command, reply);
  const failed = own.find(({ stage, problem }) => stage === "applying" && problem !== undefined);
  if (failed?.problem !== undefined) throw new Refusal(failed.problem);
  const id = own[0]?.card ?? reply.cards?.().find((card) => engine.store.card(card)) ?? null;
  const isQueued = reply.timelines?.some((timeline) =>
    TRACKS.some((name) => timeline[name].queue.some((entry) => entry.type === "round" && entry.command === command.id)),
  );
  const states = own.flatMap(({ targets }) => targets.map(({ state }) => state));
  const waits =
    own.some(({ stage }) => stage === "waiting") || (states.includes("held") && !states.includes("applied"));
  const isCancelled = own.length ? own.every(({ stage }) => stage === "cancelled") : !id;
  return { status: waits || isQueued ? "waiting" : isCancelled ? "cancelled" : "applied", id, warning: reply.warning };
}
