/** Unconfirmed facts about Foundry. The module works either way, and the self-check reports the answers. */

import { samePlace } from "../core/ground/ground.mjs";
import { MODULE_ID, randomId } from "../core/ids.mjs";
import { messageOf } from "../core/text.mjs";
import { isOwnMove } from "./movement.mjs";
import { asPlace, idOf } from "./tokens.mjs";
import { levelsOf } from "./versions.mjs";

const QUERY = "hard-landing.selfCheck";
const QUERY_MS = 3000;
const thisTab = randomId();

/** Observations from play in this tab, for questions that the self-check cannot test with one GM alone. */
const seen = {
  /** @type {Set<string>} */ elevationMethods: new Set(),
  /** @type {WeakMap<TokenDocument, boolean>} */ movedByOthers: new WeakMap(),
  /** @type {boolean | undefined} */ originInPassed: undefined,
  othersStops: 0,
};

export function watchOpenQuestions() {
  Hooks.on("moveToken", (token, { origin, destination, method, passed }, operation, user) => {
    const inPlace = origin.x === destination.x && origin.y === destination.y;
    if (inPlace && !isOwnMove(operation)) seen.elevationMethods.add(method);
    if (!inPlace && passed.waypoints.length)
      seen.originInPassed = samePlace(asPlace(passed.waypoints[0]), asPlace(origin));
    seen.movedByOthers.set(token, !user.isSelf);
  });
  Hooks.on("stopToken", (token) => void (seen.movedByOthers.get(token) && seen.othersStops++));
  /** @type {(data: { tab?: string }, context?: object) => Promise<object>} */
  const answer = async (data, context = {}) => ({ namesSender: "user" in context, sameTab: data?.tab === thisTab });
  CONFIG.queries[QUERY] = answer;
}

/**
 * @param {RegionDocument} region A scratch region, whose elevation this changes.
 * @param {(document: { delete(): Promise<unknown> }) => void} made Told of each document to remove afterwards.
 * @returns {Promise<[string, string][]>}
 */
export async function answerOpenQuestions(region, made) {
  /** @type {Record<string, () => unknown>} */
  const questions = {
    "A second message with the same id": () => duplicateMessage(made, { deletesFirst: false }),
    "A message with the id of one just deleted": () => duplicateMessage(made, { deletesFirst: true }),
    "Five updates sent together arrive in order": async () => {
      await Promise.all([1, 2, 3, 4, 5].map((step) => region.update({ name: `Step ${step}` })));
      return region.name === "Step 5";
    },
    "A write to one key of a flag leaves the others, and stores null": async () => {
      await region.update(Object({ [`flags.${MODULE_ID}.check`]: { kept: 1, cleared: 1 } }));
      await region.update(Object({ [`flags.${MODULE_ID}.check.cleared`]: null }));
      return JSON.stringify(foundry.utils.getProperty(region._source, `flags.${MODULE_ID}.check`));
    },
    "Each level's base": () =>
      (region.parent ? levelsOf(region.parent) : []).map(({ elevation }) => elevation.base).join(", ") || "no levels",
    "passed.waypoints includes the origin": () => seen.originInPassed,
    "stopToken from another user's move reaches this tab": () =>
      seen.othersStops ? "yes" : "not seen since this tab opened",
    "Methods of elevation edits (use the token HUD first)": () => [...seen.elevationMethods].join(", ") || "none seen",
    "A region's top is inside it": async () => {
      await region.update({ elevation: { bottom: 0, top: 10 } });
      return region.testPoint({ x: region.bounds.x + 10, y: region.bounds.y + 10, elevation: 10 });
    },
    "A query to oneself (open a second tab first to see which answers)": async () =>
      JSON.stringify(await game.user.query(QUERY, { tab: thisTab }, { timeout: QUERY_MS })),
    "Dice So Nice is active (watch for dice during the check)": () => game.modules.get("dice-so-nice")?.active ?? false,
  };
  /** @type {[string, string][]} */
  const answers = [];
  for (const [question, ask] of Object.entries(questions)) {
    answers.push([question, String(await Promise.resolve().then(ask).catch(messageOf))]);
  }
  return answers;
}

/** @type {(made: (document: { delete(): Promise<unknown> }) => void, how: { deletesFirst: boolean }) => Promise<string>} */
async function duplicateMessage(made, { deletesFirst }) {
  const _id = randomId();
  const create = (/** @type {string} */ content) =>
    ChatMessage.create({ _id, content, whisper: [idOf(game.user)] }, { keepId: true });
  await create("first");
  made({ delete: async () => game.messages.get(_id)?.delete() });
  if (deletesFirst) await game.messages.get(_id)?.delete();
  const refusal = await create("second").then(() => "", messageOf);
  return refusal ? `refused: ${refusal}` : `accepted; the message now says "${game.messages.get(_id)?.content}"`;
}
