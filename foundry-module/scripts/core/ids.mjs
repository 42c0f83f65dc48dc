export const MODULE_ID = "hard-landing";
export const GROUND_TYPE = "hard-landing.ground";
export const HAZARD_TYPE = "hard-landing.hazard";
/** The body id of a rammer that has no token. */
export const OBJECT_ID = "object";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const ID_LENGTH = 16;

/** @param {Iterable<number>} numbers */
function toIdString(numbers) {
  return Array.from(numbers, (number) => ALPHABET[number % ALPHABET.length]).join("");
}

/** Returns a random id in Foundry's form. Avoids `crypto.randomUUID`, which is missing on plain-http pages. */
export function randomId() {
  return toIdString(crypto.getRandomValues(new Uint32Array(ID_LENGTH)));
}

/** Returns an unpredictable seed for an event's dice. */
export const randomSeed = () => randomId() + randomId();

/**
 * Hashes some parts into an id in Foundry's form, so that every tab derives the same id. The id is not secret.
 * @param {...(string | number)} parts
 */
export function derivedId(...parts) {
  const text = JSON.stringify(parts);
  const lanes = Array.from({ length: ID_LENGTH }, (_, lane) => {
    let hash = Math.imul(lane + 1, 0x9e3779b1);
    for (let index = 0; index < text.length; index++) {
      hash = Math.imul(hash ^ text.charCodeAt(index), 0x85ebca6b);
      hash ^= hash >>> 15;
    }
    return hash >>> 0;
  });
  return toIdString(lanes);
}

/** The value of the `hpPath` setting that lets the game system's adapter locate hit points. */
export const AUTOMATIC_PATH = "automatic";
