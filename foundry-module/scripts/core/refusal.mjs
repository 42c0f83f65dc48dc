import { messageOf, plain } from "./text.mjs";

/** @import { Words } from "./text.mjs" */

/** An expected failure. `words` tell the GM the reason and the remedy, and `message` is the text for a macro. */
export class Refusal extends Error {
  /**
   * @param {Words} words
   * @param {{ message?: string | undefined, field?: string | undefined }} [more]
   *   `field` is the rules' name for the bad field, such as `inputs.blast`.
   */
  constructor(words, { message = plain(words), field } = {}) {
    super(message);
    this.words = words;
    this.field = field;
  }
}

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Refusal ? error.words : messageOf(error));
