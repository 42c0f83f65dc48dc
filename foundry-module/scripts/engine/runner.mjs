/**
 * Runs the ledger while this tab leads. It feeds each input to `step`, carries out the tasks that come back, reports
 * how those went as further inputs, and saves whatever changed. Nothing is written before its plan has been saved.
 */

import { isSame } from "../core/equality.mjs";
import { isEvent, refTo, subjectsOf } from "../core/ledger/entries.mjs";
import { EMPTY_STATE } from "../core/ledger/ledger.mjs";
import { isReady } from "../core/ledger/lifecycle.mjs";
import { skipsRounds, stillCurrent } from "../core/ledger/resolving.mjs";
import { step, viewOf } from "../core/ledger/step.mjs";
import { isAt, tokenOrder } from "../core/ledger/timeline.mjs";
import { Listeners } from "../core/listeners.mjs";
import { Refusal, wordsOf } from "../core/refusal.mjs";
import { send } from "../foundry/channel.mjs";
import { giveCue } from "../foundry/cues.mjs";
import { onceStill } from "../foundry/stillness.mjs";
import { placeOf, tokenOf } from "../foundry/tokens.mjs";
import { notify, phrase, report, t } from "../foundry/words.mjs";
import { NotLeader } from "../tabs/leader.mjs";
import { writeCastings, writeEntry, writeToken } from "./applying.mjs";
import { failure, leapOf, resolveEntry } from "./asking.mjs";
import { announce, passesHooks } from "./hooks.mjs";
import { Inbox } from "./inbox.mjs";
import { Jobs, Locks } from "./jobs.mjs";
import { Lead, NotMoved } from "./lead.mjs";
import { isInPlace, writeCard } from "./posting.mjs";
import { SceneStore } from "./scene-store.mjs";
import { SheetWriter } from "./sheet-writer.mjs";
import { worldOf } from "./world.mjs";

/** @import { Entry, EventEntry } from "../core/kinds/types" */
/** @import { Input, Resolution, Stepped, Task } from "../core/ledger/inputs" */
/** @import { RulesClient } from "../rules-client/client.mjs" */

const RETRY_LATER_MS = 10_000;
const SKIPS_AT_ONCE = 4;
// The player's own countdown normally answers first. This extra time is for a tab that never answers.
const GRACE_SECONDS = 3;

/**
 * Inputs whose changes another leader would make again by itself, so nothing waits for them to be saved.
 * @type {Input["type"][]}
 */
const REPEATABLE = ["written", "tokenWritten", "cardWillBeReposted", "posted"];

/**
 * The tag of the jobs that resolve or apply the entries of a card, a token or a scene's ground.
 * @param {string} subject
 */
const workOn = (subject) => `work ${subject}`;

export class Runner {
  lead = new Lead();
  inbox = new Inbox();
  jobs = new Jobs();
  /** Listeners that are called after each step. */
  changes = new Listeners();
  /** Whether the ledger holds what the world has stored. Nothing may be saved before that. */
  hasTakenOver = false;
  #state = EMPTY_STATE;
  /** @type {Map<string, SceneStore>} */
  #stores = new Map();
  #skipLocks = new Locks();
  /** @type {Map<string, number>} Each open question's timer. */
  #countdowns = new Map();
  /** @type {WeakSet<Promise<void>>} */
  #watchedJobs = new WeakSet();
  /** Whether the GM has been told that events are waiting for the rules, since the rules last moved. */
  #hasWarned = false;
  #rules;
  #world;

  /**
   * @param {RulesClient} rules
   * @param {ConstructorParameters<typeof SheetWriter>[1]} onLateStatus
   */
  constructor(rules, onLateStatus) {
    this.#rules = rules;
    this.#world = worldOf(rules, (scene, token) => this.inbox.originOfNextMove(scene, token));
    this.sheets = new SheetWriter(this.lead, onLateStatus);
  }

  view = () => viewOf(this.#state, this.#world);

  stop() {
    this.lead.hasEnded = true;
    this.changes.tell();
  }

  /**
   * Steps the ledger and starts its tasks. Throws the Refusal of a command that cannot be carried out.
   * @param {Input} input
   * @returns {Pick<Stepped, "reply"> & { idle(): Promise<void>, saved(): Promise<unknown> }} `idle` waits for its work.
   */
  feed(input) {
    this.lead.guard();
    const { state, tasks, reply, changed, concerned } = step(this.#state, input, this.#world);
    const addsEntry = changed.cards.some(
      ({ id, entries }) => entries.at(-1)?.id !== this.#state.cards.get(id)?.entries.at(-1)?.id,
    );
    this.#state = state;
    const isRepeatable = REPEATABLE.includes(input.type) && !addsEntry;
    for (const { scene, id } of changed.cards) this.storeOf(scene).noteChange("cards", id, isRepeatable);
    for (const { scene, token } of changed.timelines) this.storeOf(scene).noteChange("tokens", token, isRepeatable);
    for (const scene of changed.notes) this.storeOf(scene).noteChangedNotes();
    if (input.type === "tookOver") this.hasTakenOver = true;
    if (input.type === "rulesAvailabilityChanged") this.#hasWarned = false;
    for (const task of tasks) this.#perform(task);
    this.changes.tell();

    const tags = [...changed.cards.map(({ id }) => id), ...(reply.cards ?? []), ...concerned.map(({ token }) => token)];
    const scenes = new Set([...[...changed.cards, ...concerned].map(({ scene }) => scene), ...changed.notes]);
    const idle = async () => {
      await this.inbox.drained();
      await this.jobs.idle(tags);
    };
    for (const scene of scenes) this.#inBackground(() => idle().then(() => this.save(scene)));
    return { reply, idle, saved: () => Promise.all([...scenes].map((scene) => this.save(scene))) };
  }

  /** @param {string} scene */
  storeOf(scene) {
    const gather = () => this.inbox.gather();
    const store = this.#stores.get(scene) ?? new SceneStore(scene, this.lead, () => this.#state, gather);
    this.#stores.set(scene, store);
    return store;
  }

  /** @param {string} scene */
  save(scene) {
    return this.lead.persist(() => this.storeOf(scene).save());
  }

  /**
   * Compares all of a scene's flags with the ledger, and rewrites those that differ.
   * @param {string} scene
   */
  rewrite(scene) {
    this.storeOf(scene).recheck();
    this.#inBackground(() => this.save(scene));
  }

  /** @param {Task} task */
  #perform(task) {
    switch (task.type) {
      case "resolve":
      case "apply":
        return this.#work(task.entry);
      case "writeToken":
        return this.#inBackground(() => this.#writeToken(task.scene, task.token));
      case "post":
        return this.#inBackground(() => this.#post(task.card, task.tokens));
      case "awaitStillness":
        return this.#awaitStillness(task.scene, task.token);
      case "learnLeap":
        return this.#learnLeap(task.scene, task.token);
      case "ask":
        return this.#ask(task);
      case "closeQuestions":
        for (const id of task.questions) this.#stopCountdown(id);
        return send("closed", { questions: task.questions });
      case "announce":
        // A listener may send commands, which must not come in the middle of this step's tasks.
        return queueMicrotask(() => announce(task.entry, task.token));
      case "show":
        return giveCue(task.cue);
      case "notify":
        if (task.error && !(task.error instanceof Refusal)) console.warn("Hard Landing |", task.error);
        return notify(task.level, task.words);
    }
  }

  /**
   * Queues a job that resolves or applies an entry, according to the entry's stage when the job runs.
   * @param {Entry} changed
   */
  #work(changed) {
    const subjects = isEvent(changed) ? subjectsOf(changed.event) : [changed.scene];
    const tags = [changed.card, ...subjects].flatMap((subject) => [subject, workOn(subject)]);
    const work = async () => {
      const entry = this.#state.cards.get(changed.card)?.entries.find(({ id }) => id === changed.id);
      if (!entry || !isReady(entry)) return;
      if (entry.stage === "applying" || !isEvent(entry)) return this.#apply(entry);
      // The view has the entry's places on the grid as it is now.
      const resolving = this.#resolve(this.view().eventEntry(refTo(entry)) ?? entry);
      // Skip may take seconds, and must not hold back the saving of other tokens' falls.
      return skipsRounds(entry) ? resolving : this.inbox.saveAfter(resolving);
    };
    this.jobs.run(changed.id, tags, work).catch(reportUnlessDeposed);
  }

  /** @param {EventEntry} entry */
  async #resolve(entry) {
    /** @type {Parameters<typeof resolveEntry>[3]} Limits how many skipped rounds are sent to the rules at once. */
    const pace = async (send) => {
      this.lead.guard();
      return skipsRounds(entry) ? this.#skipLocks.hold(`${entry.order % SKIPS_AT_ONCE}`, send) : send();
    };
    const found = await resolveEntry(this.#rules, this.view, entry, pace);
    this.lead.guard();
    if (!stillCurrent(this.view(), entry)) return this.#work(entry);
    const resolution = afterHooks(found);
    this.feed({ type: "resolved", entry, resolution });
    const wait = resolution.type === "wait" && resolution.wait;
    if (this.#hasWarned || (wait !== "bridge" && wait !== "houseRule")) return;
    this.#hasWarned = true;
    if (!this.#rules.lacks(entry.event.rules)) notify("warn", t(`Notice.${wait}`, { rules: entry.event.rules }));
  }

  /** @param {Entry} entry */
  async #apply(entry) {
    const { scene, card, revision } = entry;
    const tokens = isEvent(entry) && entry.track ? subjectsOf(entry.event) : [];
    // Once its scene is gone, an entry has only its card to be saved on.
    const saved = this.lead.persist(() =>
      game.scenes.has(scene) ? this.storeOf(scene).saved(card) : this.#writeCard(card),
    );
    const writes = await saved.then(
      () =>
        Promise.allSettled([
          ...writeEntry(this.lead, this.sheets, entry),
          ...writeCastings(this.sheets, this.view, entry),
          ...tokens.map((token) => this.#writeToken(scene, token).then(() => undefined)),
        ]),
      (reason) => Promise.allSettled([Promise.reject(reason)]),
    );
    this.lead.guard();
    const results = writes.flatMap((write) => (write.status === "fulfilled" && write.value) || []);
    const sheets = results.filter((result) => "token" in result);
    const castings = results.filter((result) => "key" in result);
    const [failed] = writes.flatMap((write) => (write.status === "rejected" ? write : []));
    if (failed) console.warn("Hard Landing |", failed.reason);
    this.feed({
      type: "written",
      ...refTo(entry),
      revision,
      sheets,
      castings,
      problem: failed && wordsOf(failed.reason),
    });
  }

  /**
   * @param {string} scene
   * @param {string} id The token's id.
   */
  #writeToken(scene, id) {
    const timeline = () => this.view().peekTimeline(scene, id);
    const write = async () => {
      // The token may have moved again already, and that move must be judged first.
      await this.inbox.drained();
      const order = tokenOrder(timeline());
      if (!order) return;
      if (order.icons) await this.storeOf(scene).saved(id);
      // Ground that is being collapsed or restored must be in place before the token meets it.
      await this.jobs.idle([workOn(scene)]);
      await this.inbox.drained();
      if (!isSame(tokenOrder(timeline()), order)) return write();
      await writeToken(this.lead, this.sheets, this.view, timeline(), order);
      await this.inbox.drained();
      if (!isSame(tokenOrder(timeline()), order)) return write();
      const token = tokenOf(scene, id);
      const isRefused = !!token && order.moves && !!order.position && !isAt(placeOf(token), order.position.to);
      this.feed({ type: "tokenWritten", scene, token: id, order, isRefused });
      if (isRefused) throw new NotMoved(phrase("Error.notMoved", { name: token.name }));
    };
    return this.jobs.run(`token ${scene} ${id}`, [id], () => this.lead.persist(write));
  }

  /**
   * Posts a card once its entries have gone as far as they can.
   * @param {string} id
   * @param {string[]} tokens
   */
  #post(id, tokens) {
    const busyTags = () => {
      const queued = this.#state.cards
        .get(id)
        ?.entries.filter(isEvent)
        .filter(({ wait }) => wait === "earlier");
      return [id, ...(queued ?? []).flatMap(({ event }) => subjectsOf(event))].map(workOn);
    };
    const post = async () => {
      const card = this.#state.cards.get(id);
      if (!card?.isUnposted) return;
      do {
        await this.inbox.drained();
        await this.jobs.idle(busyTags());
        await this.storeOf(card.scene).saved(id);
      } while (busyTags().some((tag) => this.jobs.has(tag)));
      await this.#writeCard(id);
    };
    return this.jobs.run(`post ${id}`, [id, ...tokens], () => this.lead.persist(post));
  }

  /** @param {string} id */
  async #writeCard(id) {
    const known = this.#state.cards.get(id);
    if (known && !isInPlace(known)) this.feed({ type: "cardWillBeReposted", card: id });
    const card = this.#state.cards.get(id);
    if (!card) return;
    await writeCard(this.lead, card);
    this.feed({ type: "posted", card });
  }

  /** @type {(scene: string, token: string) => void} */
  #awaitStillness(id, token) {
    const work = async () => {
      const scene = game.scenes.get(id);
      const heads = this.view()
        .peekTimelines(id)
        .map(({ tracks }) => tracks.movement.queue[0]);
      if (!scene || !heads.some((head) => head?.type === "move" && head.awaits === "stillness")) return;
      const cameToRest = await onceStill(scene);
      await this.inbox.drained();
      this.feed({ type: "sceneStill", scene: id, cameToRest });
    };
    this.jobs.run(`still ${id}`, [token], work).catch(reportUnlessDeposed);
  }

  /** @type {(scene: string, token: string) => void} */
  #learnLeap(scene, id) {
    const work = async () => {
      const [head] = this.view().peekTimeline(scene, id).tracks.movement.queue;
      const token = tokenOf(scene, id);
      if (!token || head?.type !== "move" || head.awaits !== "leap") return;
      const asked = leapOf(this.#rules, token).catch(() => /** @type {const} */ ("unasked"));
      // Tokens that were moved together still share one write, unless the rules have yet to start.
      const leap = await (this.#rules.isRunning ? this.inbox.saveAfter(asked) : asked);
      await this.inbox.drained();
      this.feed({ type: "leapKnown", scene, token: id, command: head.command, leap });
    };
    this.jobs.run(`leap ${scene} ${id}`, [id], work).catch(reportUnlessDeposed);
  }

  /** @param {Extract<Task, { type: "ask" }>} task */
  #ask({ scene, card, question }) {
    const { id, user, seconds, pausedBy } = question;
    this.#stopCountdown(id);
    send("question", question);
    if (pausedBy) return;
    // An answer may be delayed on this tab's own connection. Waiting for a write's round trip lets the answer arrive.
    const giveUp = async () => {
      this.feed({ type: "timeRanOut", question: id });
      await this.storeOf(scene).saved(card).catch(console.warn);
      if (this.#countdowns.get(id) === timer) this.feed({ type: "playerAnswered", user, question: id });
    };
    const timer = window.setTimeout(() => giveUp().catch(reportUnlessDeposed), (seconds + GRACE_SECONDS) * 1000);
    this.#countdowns.set(id, timer);
  }

  /** @param {string} question */
  #stopCountdown(question) {
    clearTimeout(this.#countdowns.get(question));
    this.#countdowns.delete(question);
  }

  /**
   * Starts a job, and restarts it after a delay each time that it fails. A refused move is reported instead.
   * @param {() => Promise<void>} startJob
   */
  #inBackground(startJob) {
    const done = startJob();
    if (this.#watchedJobs.has(done)) return;
    this.#watchedJobs.add(done);
    done.catch((error) => {
      if (this.lead.hasEnded) return;
      if (error instanceof NotMoved) return report(error);
      console.warn("Hard Landing |", error);
      setTimeout(() => this.#inBackground(startJob), RETRY_LATER_MS);
    });
  }
}

/**
 * Lets other modules alter or cancel a final outcome.
 * @type {(resolution: Resolution) => Resolution}
 */
function afterHooks(resolution) {
  try {
    return resolution.type !== "outcome" || passesHooks(resolution.trial) ? resolution : { type: "vetoed" };
  } catch (error) {
    return failure(error);
  }
}

/**
 * Reports an error to the GM, unless the error only means that this tab has lost the lead.
 * @param {unknown} error
 */
export const reportUnlessDeposed = (error) => void (error instanceof NotLeader || report(error));
