/** Follows tokens, scenes and cards as they are made and deleted, and saves a sheet's added traits. */

import { samePlace } from "../core/ground/ground.mjs";
import { ICONS, KINDS } from "../core/kinds.mjs";
import { answerOffer, retry } from "../core/record/lifecycle.mjs";
import { blocks, bodiesOf, subjectsOf } from "../core/record/reading.mjs";
import { moveTo } from "../engine/decisions.mjs";
import { cancelRecord, endTimeline, withdraw } from "../engine/endings.mjs";
import { onTop } from "../engine/judge.mjs";
import { isAutomatic } from "../foundry/scene-setup.mjs";
import { idOf, placeOf, sceneOf, tokenOf } from "../foundry/tokens.mjs";
import { adapter } from "../systems/index.mjs";
import { takeOnce } from "./checks.mjs";

/** @import { Timeline } from "../core/record/types" */
/** @import { Engine } from "../engine/engine.mjs" */
/** @import { Handler } from "./handler" */

/** @type {Handler<"tokenCreated">} */
export const tokenCreated = {
  run(engine, command) {
    const { token, timeline } = takeOnce(engine, command) ?? {};
    if (!token || !timeline) return;
    const [place, to] = [placeOf(token), onTop(token, placeOf(token))];
    if (isAutomatic(sceneOf(token)) && !samePlace(place, to)) moveTo(engine, timeline, to);
    clearCopiedIcons(engine, token);
  },
};

/** @type {Handler<"sceneCreated">} Reading a copy of a scene clears away its original's timelines. */
export const sceneCreated = {
  run(engine, { scene }) {
    engine.commit(scene);
    game.scenes.get(scene)?.tokens.forEach((token) => clearCopiedIcons(engine, token));
  },
};

/**
 * A copy of an unlinked token has its original's icons, and none of what they stand for.
 * @param {Engine} engine
 * @param {TokenDocument} token
 */
function clearCopiedIcons({ store }, token) {
  const { actor, actorLink } = token;
  if (!actor || actorLink || !ICONS.some((icon) => adapter().hasStatus(actor, icon))) return;
  store.saveTimeline(Object.assign(store.timeline(idOf(sceneOf(token)), idOf(token)), { unwritten: true }));
}

/** @type {Handler<"tokenDeleted">} */
export const tokenDeleted = {
  run(engine, { scene, token }) {
    const timeline = engine.store.scene(scene).timelines.get(token);
    if (timeline && !tokenOf(scene, token)) forgetToken(engine, timeline);
  },
};

/** @type {Handler<"sceneDeleted">} */
export const sceneDeleted = {
  run(engine, { scene, flags }) {
    for (const timeline of engine.store.scene(scene, flags).timelines.values()) forgetToken(engine, timeline);
  },
};

/**
 * @param {Engine} engine
 * @param {Timeline} timeline
 */
function forgetToken(engine, timeline) {
  endTimeline(engine, timeline);
  // A ram is on no track.
  for (const record of timeline.cards.flatMap(({ id }) => engine.store.cards.get(id)?.records ?? [])) {
    if (record.stage === "waiting" && !KINDS[record.kind].track && bodiesOf(record.event).includes(timeline.token))
      cancelRecord(engine, record, "tokenGone");
  }
}

/** @type {Handler<"cardDeleted">} Drops what was waiting on a deleted card, which could no longer be applied. */
export const cardDeleted = {
  run(engine, { card: id }) {
    const card = engine.store.cards.get(id);
    if (!card || game.messages.has(id)) return;
    const failed = card.records.filter(({ stage, problem }) => stage === "applying" && problem !== undefined);
    // What is half applied must be finished, and its card comes back to say how that went.
    if (!failed.length) engine.store.deletedCards.add(id);
    for (const record of card.records) {
      if (record.stage === "offered" || failed.includes(record)) {
        if (record.offer) answerOffer(record, "dismissed");
        else retry(record);
        engine.store.save(record);
      }
      for (const token of subjectsOf(record.event)) if (blocks(record, token)) withdraw(engine, record, token, "byGm");
    }
  },
};

/** @type {Handler<"traits">} */
export const traits = {
  check: (engine, command) => engine.sheets.writeTraits(command),
  run() {},
};
