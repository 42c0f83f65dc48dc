/**
 * Lasts for one term: from when a tab takes the lead until it loses it. Commands are admitted one at a time, and each
 * makes one change to the store. After any change, `wake` moves each track on and starts whatever can be done:
 * resolve, apply, move a token, post a card.
 */

import { randomId } from "../core/ids.mjs";
import { KINDS } from "../core/kinds.mjs";
import { isReady, resume, retry } from "../core/record/lifecycle.mjs";
import { subjectsOf } from "../core/record/reading.mjs";
import { placeOnTimeline } from "../core/record/timeline.mjs";
import { Refusal } from "../core/refusal.mjs";
import { nextTask } from "../core/tasks.mjs";
import { now } from "../foundry/combat.mjs";
import { asPlace, idOf, placeOf } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";
import { NotLeader } from "../tabs/leader.mjs";
import { applyRecord } from "./apply.mjs";
import { Questions } from "./ask.mjs";
import { Jobs, Locks } from "./jobs.mjs";
import { SheetWriter } from "./sheet-writer.mjs";
import { actorMigration } from "../migrate/actors.mjs";
import { format1TargetOf } from "../foundry/stored.mjs";
import { postCard } from "./post.mjs";
import { resolveRecord } from "./resolve.mjs";
import { Store } from "./store.mjs";
import { needsWriting, NotMoved, writeToken } from "./token-writes.mjs";
import { advanceTracks } from "./tracks.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { Card, CardRecord, Move, Timeline } from "../core/record/types" */
/** @import { RulesClient } from "../rules-client/client.mjs" */

const RETRY_MS = 2000;
const LATER_MS = 10_000;
const MAX_GATHERINGS = 200;
const INBOX = "inbox";

export class Engine {
  id = randomId();
  since = now();
  jobs = new Jobs();
  locks = new Locks();
  store = new Store(this);
  questions = new Questions(this);
  sheets = new SheetWriter(this, () => {});
  /** @type {Promise<unknown> | undefined} */
  migrated;
  /** @type {Set<Promise<unknown>>} Events that are with the rules. */
  #resolving = new Set();
  /** @type {Set<string>} Cards whose message someone else may have written. */
  overwritten = new Set();
  /** @type {Map<string, string>} The latest offer's group, by scene and reason. */
  latestOffers = new Map();
  /** @type {Map<string, Set<Move>>} Moves that have happened and are not admitted yet, by scene and token. */
  #arriving = new Map();
  /** @type {Map<string, number>} When the GM was last told that a card holds up a token, by card. */
  reminded = new Map();
  /** @type {Map<Move, { key: string, timeline: Timeline }>} Moves that cannot be judged yet. See waits.mjs. */
  waitingMoves = new Map();
  /** Whether the GM has been told that events are waiting for the rules, since those last moved. */
  warned = false;
  #admissions = 0;
  #isRunning = false;
  #isOver = false;

  /** @param {RulesClient} rules */
  constructor(rules) {
    this.rules = rules;
    for (const scene of game.scenes) this.store.scene(idOf(scene));
  }

  /** Call before each write. */
  guard = () => {
    if (this.#isOver) throw new NotLeader();
  };

  /** @param {string} subject The tag of the jobs that resolve or apply a card's records, or a token's. */
  workOn = (subject) => `work ${subject}`;

  start() {
    this.#isRunning = true;
    const unlinked = game.scenes.contents.flatMap(({ tokens }) =>
      tokens.contents.flatMap(({ actor, actorLink }) => (actor && !actorLink ? [actor] : [])),
    );
    this.migrated = Promise.allSettled(
      [...game.actors, ...unlinked].map((actor) => {
        const update = actorMigration(actor, format1TargetOf);
        return update && actor.update(update);
      }),
    );
    this.#retryWaiting();
    for (const scene of this.store.scenes.keys()) this.commit(scene);
  }

  stop() {
    this.#isOver = true;
    this.questions.abandon();
  }

  rulesMoved() {
    this.warned = false;
    this.#retryWaiting();
  }

  /**
   * Runs a command's check and change after those before it.
   * @template T
   * @param {() => Promise<T>} work
   */
  admit(work) {
    this.#admissions++;
    return this.locks.hold(INBOX, async () => {
      this.guard();
      return work();
    });
  }

  /**
   * Notes a move until the function that this gives is called.
   * @param {{ scene: string, token: string, move: Move }} command
   */
  expect({ scene, token, move }) {
    const key = `${scene} ${token}`;
    const moves = (this.#arriving.get(key) ?? new Set()).add(move);
    this.#arriving.set(key, moves);
    return () => void (moves.delete(move) && !moves.size && this.#arriving.delete(key));
  }

  /**
   * Where a token was shown before any moves that are not admitted yet.
   * @param {Timeline} timeline
   * @param {Place} shown
   */
  placeBeforeNewMoves({ scene, token }, shown) {
    const [next] = this.#arriving.get(`${scene} ${token}`) ?? [];
    return next ? asPlace(next.waypoints[0]) : shown;
  }

  /**
   * Where a token is at this point of its timeline. The map may be behind that, or ahead of it.
   * @param {Timeline} timeline
   * @param {TokenDocument} token
   * @param {Place} [shown]
   */
  placeOf(timeline, token, shown = placeOf(token)) {
    return placeOnTimeline(timeline, this.placeBeforeNewMoves(timeline, shown));
  }

  /** Resolves once every command so far has made its change. */
  async admitted() {
    while (this.locks.free(INBOX)) await this.locks.free(INBOX);
  }

  /**
   * Holds back the next save until the rules have answered.
   * @template T
   * @param {Promise<T>} answer
   */
  saveAfter(answer) {
    this.#resolving.add(answer);
    return answer.finally(() => this.#resolving.delete(answer));
  }

  /** Waits while commands and outcomes are still arriving, so that a group's plans are saved in one write. */
  async gather() {
    for (let pass = 0, seen = -1; pass < MAX_GATHERINGS && seen !== this.#admissions; pass++) {
      seen = this.#admissions;
      await this.admitted();
      await Promise.allSettled(this.#resolving);
      await nextTask();
    }
  }

  /** Takes up whatever waits on the rules, on an earlier leader's question, or on a failure. */
  #retryWaiting() {
    for (const record of [...this.store.cards.values()].flatMap(({ records }) => records)) {
      if (record.stage === "applying" && record.problem !== undefined) retry(record);
      else if (record.wait && record.wait !== "earlier" && !this.questions.has(record)) resume(record);
      else continue;
      this.store.save(record, { lazily: true });
    }
    this.wake();
  }

  wake() {
    const { touchedRecords, touchedTimelines } = this.store;
    while (this.#isRunning && !this.#isOver && touchedRecords.size + touchedTimelines.size) {
      for (const record of drain(touchedRecords)) this.#wakeRecord(record);
      for (const timeline of drain(touchedTimelines)) {
        advanceTracks(this, timeline);
        if (needsWriting(timeline)) this.#inBackground(() => this.writeToken(timeline));
      }
    }
  }

  /** @param {CardRecord} record */
  #wakeRecord(record) {
    const tokens = subjectsOf(record.event);
    if (KINDS[record.kind].track)
      for (const token of [...tokens, ...(record.event.riders ?? [])])
        this.store.touchedTimelines.add(this.store.timeline(record.scene, token));
    // Those who stood on ground that collapses are waiting for it to be written. They fall in the scene's order.
    for (const token of (record.event.ground && game.scenes.get(record.scene)?.tokens) ?? []) {
      const timeline = this.store.scene(record.scene).timelines.get(idOf(token));
      if (timeline?.place.queue.length) this.store.touchedTimelines.add(timeline);
    }
    if (record.stage !== "waiting") this.questions.close(record);
    if (isReady(record)) {
      const tags = [record.card, ...tokens].flatMap((subject) => [subject, this.workOn(subject)]);
      const step = async () => {
        if (isReady(record)) await (record.stage === "waiting" ? resolveRecord : applyRecord)(this, record);
        this.wake();
      };
      this.jobs.run(record.id, tags, step).catch(reportUnlessDeposed);
    }
    if (record.unposted) this.post(this.store.cardOf(record), tokens);
  }

  /**
   * @param {Card} card
   * @param {string[]} [tokens]
   */
  post(card, tokens = []) {
    const work = async () => {
      await this.persist(() => postCard(this, card));
      this.store.forgetOldCards(({ id }) => this.jobs.has(id));
    };
    this.#inBackground(() => this.jobs.run(`post ${card.id}`, [card.id, ...tokens], work));
  }

  /** @param {Timeline} timeline */
  writeToken(timeline) {
    const { scene, token } = timeline;
    return this.jobs.run(`token ${scene} ${token}`, [token], () => this.persist(() => writeToken(this, timeline)));
  }

  /** @param {string} scene */
  commit(scene) {
    const work = () => this.persist(() => this.store.scene(scene).commit());
    this.#inBackground(() => this.jobs.run(`commit ${scene}`, [], work));
  }

  /**
   * Every write may be repeated, so one that fails is tried again at once, and once more after a pause.
   * @template T
   * @param {() => Promise<T>} work
   */
  async persist(work) {
    for (let failures = 1; ; failures++) {
      this.guard();
      try {
        return await work();
      } catch (error) {
        this.guard();
        if ((error instanceof Refusal && !(error instanceof NotMoved)) || failures === 3) throw error;
        console.warn("Hard Landing |", error);
      }
      if (failures === 2) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** @type {WeakSet<Promise<void>>} */
  #watched = new WeakSet();

  /** @param {() => Promise<void>} startJob It is started again later for as long as it fails. */
  #inBackground(startJob) {
    const done = startJob();
    if (this.#watched.has(done)) return;
    this.#watched.add(done);
    done.catch((error) => {
      if (this.#isOver) return;
      if (error instanceof NotMoved) return report(error);
      console.warn("Hard Landing |", error);
      setTimeout(() => this.#inBackground(startJob), LATER_MS);
    });
  }
}

/** @param {unknown} error */
const reportUnlessDeposed = (error) => error instanceof NotLeader || report(error);

/**
 * @template T
 * @param {Set<T>} set
 */
function drain(set) {
  const items = [...set];
  set.clear();
  return items;
}
