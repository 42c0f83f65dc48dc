/** Polls for the end of work that Foundry or a game system starts without returning a promise. */

const PATIENCE_MS = 3000;
const POLL_MS = 50;

/**
 * Polls a condition, and returns whether it became true within `PATIENCE_MS`.
 * @param {() => unknown} isMet
 */
export async function comesTrue(isMet) {
  for (let waited = 0; !isMet() && waited < PATIENCE_MS; waited += POLL_MS)
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  return !!isMet();
}
