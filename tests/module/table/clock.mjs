// One virtual clock, and the order in which everything happens on it.

import { setImmediate } from "node:timers/promises";

const START = Date.UTC(2027, 0, 1);
const PATIENCE_MS = 10 * 60 * 1000;
const MAX_TASKS_AT_ONCE = 1_000_000;

/** A generator of numbers in [0, 1) that follows from its arguments: sfc32, over an FNV hash. */
export function seeded(...seed) {
  const text = JSON.stringify(seed);
  const hash = (start) => [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), start);
  let a = hash(0x811c9dc5);
  let b = hash(0x9e3779b9);
  let c = hash(0x243f6a88);
  let d = 1;
  const next = () => {
    const sum = (a + b + d++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };
  for (let round = 0; round < 15; round++) next();
  return next;
}

/** The tasks of one tab, server or bridge. They run by time, and at one time in the order that they were added. */
class Thread {
  tasks = [];
  ended = false;

  /** `settle` does not wait for a task that is `distant`. If `run` gives a promise, everything waits for that. */
  at(time, run, { distant = false } = {}) {
    const task = { time, run, distant };
    if (!this.ended) this.tasks.splice(this.tasks.findLastIndex((other) => other.time <= time) + 1, 0, task);
    return task;
  }

  cancel(task) {
    const index = this.tasks.indexOf(task);
    if (index >= 0) this.tasks.splice(index, 1);
  }

  end() {
    this.ended = true;
    this.tasks = [];
  }
}

export class Clock {
  now = START;
  #threads = [];
  #goals = new Set();
  #running = false;
  #onError;

  constructor(seed, jitter, onError) {
    this.random = seeded(seed, "clock");
    this.jitter = jitter;
    this.#onError = onError;
  }

  thread() {
    const thread = new Thread();
    this.#threads = [...this.#threads.filter(({ ended }) => !ended), thread];
    return thread;
  }

  /** Runs tasks until `isMet`. Several callers may wait at once. */
  until(isMet, what, patience = PATIENCE_MS) {
    return new Promise((resolve, reject) => {
      // The error is made now, so that its stack names the test's line.
      const error = new Error(`Still waiting for ${what}`);
      this.#goals.add({ isMet, deadline: this.now + patience, resolve, reject, error });
      if (!this.#running) void this.#run();
    });
  }

  settle() {
    const isQuiet = () => this.#threads.every(({ tasks }) => tasks.every(({ distant }) => distant));
    return this.until(isQuiet, "the table to settle");
  }

  async advance(ms) {
    const alarm = this.thread();
    const time = this.now + ms;
    alarm.at(time, () => alarm.end());
    await this.until(() => alarm.ended && !(this.#nextTime <= time), "the clock", ms);
  }

  get #nextTime() {
    return this.#threads.reduce((time, { tasks }) => Math.min(time, tasks[0]?.time ?? Infinity), Infinity);
  }

  async #run() {
    this.#running = true;
    for (let atOnce = 0; ; atOnce++) {
      // Lets every promise that the last task resolved run its course.
      await setImmediate();
      const time = Math.max(this.now, this.#nextTime);
      if (time > this.now) atOnce = 0;
      const ended = this.#endGoals(atOnce > MAX_TASKS_AT_ONCE ? Infinity : time);
      if (!this.#goals.size) break;
      if (!ended) await this.#runTask(time);
    }
    this.#running = false;
  }

  #endGoals(nextTime) {
    const before = this.#goals.size;
    for (const goal of this.#goals) {
      try {
        if (goal.isMet()) goal.resolve();
        else if (nextTime > goal.deadline) goal.reject(goal.error);
        else continue;
      } catch (error) {
        goal.reject(error);
      }
      this.#goals.delete(goal);
    }
    return this.#goals.size < before;
  }

  async #runTask(time) {
    this.now = time;
    const ready = this.#threads.filter(({ tasks }) => tasks[0]?.time <= time);
    try {
      await ready[Math.floor(this.random() * ready.length)].tasks.shift().run();
    } catch (error) {
      this.#onError(error);
    }
  }
}

/** One direction of a connection. What is sent arrives in order, a millisecond later plus any jitter. */
export class Wire {
  lastArrival = 0;
  #clock;
  #thread;

  constructor(clock, to) {
    this.#clock = clock;
    this.#thread = to;
  }

  send(arrive) {
    const { now, jitter, random } = this.#clock;
    this.lastArrival = Math.max(this.lastArrival, now + 1 + (jitter && Math.round(random() * jitter)));
    this.#thread.at(this.lastArrival, arrive);
  }
}

/** Lets work through at once, or while it is shut keeps it in order. */
export class Gate {
  isShut = false;
  held = [];

  pass(work) {
    if (this.isShut) this.held.push(work);
    else work();
  }

  /** Gives what was held. */
  open() {
    this.isShut = false;
    return this.held.splice(0);
  }
}
