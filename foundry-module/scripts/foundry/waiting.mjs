/** Waits for what Foundry or a game system starts by itself, and gives no promise for. */

const PATIENCE_MS = 3000;
const POLL_MS = 50;

/** @param {() => unknown} isMet Says whether it came true in time. */
export async function comesTrue(isMet) {
  for (let waited = 0; !isMet() && waited < PATIENCE_MS; waited += POLL_MS)
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  return !!isMet();
}
