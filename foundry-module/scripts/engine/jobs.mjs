/** Work that runs side by side, so that writes which do not depend on each other go out together. */

/** @typedef {{ done: Promise<void>, again: boolean, tags: Set<string> }} Job */

export class Jobs {
  /** @type {Map<string, Job>} */
  #running = new Map();
  /** @type {Map<string, Set<Job>>} */
  #tagged = new Map();

  /**
   * Starts a job. If a job with this key is already running, that job runs once more when it ends.
   * @param {string} key
   * @param {string[]} tags What the job works on, for `idle`.
   * @param {() => Promise<void>} work
   */
  run(key, tags, work) {
    const job = this.#running.get(key) ?? this.#start(key, work);
    job.again = true;
    for (const tag of tags) {
      job.tags.add(tag);
      this.#tagged.set(tag, (this.#tagged.get(tag) ?? new Set()).add(job));
    }
    return job.done;
  }

  /** @param {string} tag */
  has(tag) {
    return this.#tagged.has(tag);
  }

  /**
   * Resolves once no job has any of the tags, or with none given, once there is no job at all.
   * @param {string[]} [tags]
   */
  async idle(tags) {
    for (;;) {
      const jobs = tags ? tags.flatMap((tag) => [...(this.#tagged.get(tag) ?? [])]) : [...this.#running.values()];
      if (!jobs.length) return;
      await Promise.allSettled(jobs.map(({ done }) => done));
    }
  }

  /**
   * @param {string} key
   * @param {() => Promise<void>} work
   */
  #start(key, work) {
    const loop = async () => {
      try {
        while (job.again) {
          job.again = false;
          await work();
        }
      } finally {
        this.#running.delete(key);
        for (const tag of job.tags)
          if (this.#tagged.get(tag)?.delete(job) && !this.#tagged.get(tag)?.size) this.#tagged.delete(tag);
      }
    };
    /** @type {Job} */
    const job = { done: Promise.resolve().then(loop), again: true, tags: new Set() };
    this.#running.set(key, job);
    return job;
  }
}

/** Runs work one piece at a time for each key, in the order given. */
export class Locks {
  /** @type {Map<string, Promise<unknown>>} */
  #last = new Map();

  /**
   * @template T
   * @param {string} key
   * @param {() => Promise<T>} work
   */
  hold(key, work) {
    const done = (this.#last.get(key) ?? Promise.resolve()).then(work);
    const release = () => this.#last.get(key) === last && this.#last.delete(key);
    /** @type {Promise<unknown>} */
    const last = done.then(release, release);
    this.#last.set(key, last);
    return done;
  }

  /**
   * A promise for the end of all the work now running or queued for a key. Undefined if there is none.
   * @param {string} key
   */
  free(key) {
    return this.#last.get(key);
  }
}

/**
 * Waits for every write to end before throwing the first failure, so that no write is still running at a retry.
 * @param {Promise<unknown>[]} writes
 */
export async function settleAll(writes) {
  for (const result of await Promise.allSettled(writes)) if (result.status === "rejected") throw result.reason;
}
