// Scripts that set a scene up or start something on it, shared by the tests of cards and rounds.

import { CLIFF } from "./delays.mjs";

/** These rules deal half the height, with no dice. Nobody is asked anything. */
export const RULES = "await set('fallRules', 'pf2e'); await set('askSeconds', 0);";
export const LEDGE = `${RULES} ${CLIFF} await addToken('A', 4, 1, 30);`;
export const TWO_ON_LEDGE = `${CLIFF} await addToken('A', 4, 1, 30); await addToken('B', 4, 3, 30);`;
export const TERRACES = `await set('fallRules', 'pf2e');
  await makeScene([ground(box(0, 0, 5, 20), 60), ground(box(5, 0, 5, 20), 30)]); await addToken('A', 4, 1, 60);`;
export const UNASKED_TERRACES = RULES + TERRACES;
export const PAIR = "await makeScene(); await addToken('A', 5, 5); await addToken('B', 8, 8);";

export const STEP_OFF = "walk('A', [[5, 1]])";
export const BURN = "await api().burn({ token: token('A'), inputs: { blast: 5, pulse: 10 } });";
export const BURN_IN_COMBAT = "await fight('A');" + BURN;
export const JUMP = "await api().jump({ tokens: [token('A')], distance: 5000 });";

/** A monk's player is asked about Slow Fall, under the default rules. */
export const monk = (name) => `await api().setTraits(token('${name}'), 'dnd5e', { monk_level: 4 });`;
export const region = (name) => `scene().regions.getName('${name}')`;
export const editGround = (name, changes) => `await ${region(name)}.behaviors.contents[0].update(${changes});`;
export const groundAt = (column, row) => `(await api().groundAt({ x: ${column * 100 + 50}, y: ${row * 100 + 50} }))`;
