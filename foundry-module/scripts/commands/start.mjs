/** Starts a fall, ram, jump or burn that the GM asks for. */

import { KINDS } from "../core/kinds.mjs";
import { cardIds } from "../core/record/cards.mjs";
import { isDrop, subjectsOf } from "../core/record/reading.mjs";
import { isBusy, noteCommand } from "../core/record/timeline.mjs";
import { Refusal } from "../core/refusal.mjs";
import { queuedRecords } from "../engine/endings.mjs";
import { refuseIfInvalid } from "../engine/outcomes.mjs";
import { acceptOffers } from "../engine/offers.mjs";
import { addRecord } from "../engine/records.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { hitPointOwner } from "../foundry/game-system.mjs";
import { phrase } from "../foundry/words.mjs";
import { isRepeat, namedRecords, nameOn, refuseIfFull, wasStarted } from "./checks.mjs";
import { isBeingPutOut } from "./rounds.mjs";

/** @import { Sent } from "../core/commands" */
/** @import { Intent, Kind, Timeline } from "../core/record/types" */
/** @import { Engine } from "../engine/engine.mjs" */

/** @type {import("./handler").Handler<"start">} */
export const start = {
  async check(engine, { id, scene, kind, intents }) {
    if (wasStarted(engine, id)) return;
    await Promise.all(intents.map((intent) => refuseIfInvalid(engine.rules, scene, kind, intent)));
  },

  run(engine, command) {
    const { id, at, scene, kind, offer } = command;
    const reply = { cards: () => cardIds(id) };
    if (!game.scenes.has(scene)) throw new Refusal(phrase("Error.sceneGone"));
    const intents = KINDS[kind].track && !KINDS[kind].descends ? oncePerActor(command) : command.intents;
    const tokens = intents.flatMap(subjectsOf).filter((token) => tokenOf(scene, token));
    const timelines = tokens.map((token) => engine.store.timeline(scene, token));
    if (isRepeat(engine, timelines, id) || wasStarted(engine, id)) return reply;
    const offered = offer ? namedRecords(engine, { ...offer, id }).records : [];
    for (const timeline of timelines) refuseIfBusy(engine, kind, timeline, !!intents[0].byPlayer);

    acceptOffers(engine, offered);
    for (const timeline of timelines) noteCommand(timeline, id);
    for (const intent of intents)
      addRecord(engine, scene, kind, structuredClone(intent), { command: id, at, group: id });
    return reply;
  },
};

/**
 * Tokens that share their hit points must not lose each pulse once for each of them.
 * @param {Sent<"start">} command
 * @returns {Intent[]}
 */
function oncePerActor({ scene, intents }) {
  const byActor = Map.groupBy(intents, ({ subject }) => hitPointOwner(tokenOf(scene, subject)) ?? subject);
  return [...byActor.values()].map(([first]) => first);
}

/**
 * @param {Engine} engine
 * @param {Kind} kind
 * @param {Timeline} timeline
 * @param {boolean} byPlayer
 */
function refuseIfBusy(engine, kind, timeline, byPlayer) {
  const { track: name, descends } = KINDS[kind];
  if (!name) return;
  const [track, who] = [timeline[name], { name: nameOn(timeline) }];
  if (descends && isSameFall(engine, timeline, byPlayer)) throw new Refusal(phrase("Error.alreadyFalling", who));
  if (!descends && track.ongoing && !isBeingPutOut(engine, timeline))
    throw new Refusal(phrase("Error.alreadyBurning", who));
  refuseIfFull(timeline, track);
}

/**
 * Whether someone most likely asks for a fall that has begun already. A GM may queue one typed fall behind another.
 * A player may not: their token is still shown in the air while its jump waits, which invites a second click.
 * @param {Engine} engine
 * @param {Timeline} timeline
 * @param {boolean} byPlayer
 */
function isSameFall(engine, timeline, byPlayer) {
  const [token, track] = [tokenOf(timeline.scene, timeline.token), timeline.place];
  if (byPlayer) return isBusy(track) || !token || !footingOf(token, engine.placeOf(timeline, token)).airborne;
  const queued = queuedRecords(engine, timeline, "place");
  return !!track.ongoing || queued.some((record) => isDrop(record) && record.stage !== "applying");
}
