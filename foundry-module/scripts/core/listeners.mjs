/** A set of callbacks to call when something changes. */
export class Listeners {
  /** @type {Set<() => void>} */
  #all = new Set();

  /**
   * @param {() => void} listener
   * @returns {() => void} Stops listening.
   */
  add(listener) {
    this.#all.add(listener);
    return () => void this.#all.delete(listener);
  }

  /** @returns {Promise<void>} */
  next() {
    return new Promise((resolve) => {
      const stop = this.add(() => resolve(stop()));
    });
  }

  tell() {
    for (const listener of this.#all) listener();
  }
}
