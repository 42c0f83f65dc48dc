/** A push or a pull. It waits its turn on each token's track, and is planned from where the tokens then are. */

import { addEvent } from "../ledger/adding.mjs";
import { enqueue, isAt, isBusy, MOVEMENT, placeOnTimeline } from "../ledger/timeline.mjs";
import { Refusal } from "../refusal.mjs";
import { wording } from "../text.mjs";
import { fall, startFall } from "./fall.mjs";
import { harmsDue, hurtOnEntering, noteHurtByGround } from "./harmful-ground.mjs";

/** @import { Sent } from "../commands" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { ItemOf } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { FallCause } from "./fall.mjs" */
/** @import { EventKind, Fall, Push, PushPlan } from "./types" */

/**
 * A push is a fall from the edge onwards, and its later rounds are fall entries.
 * @type {EventKind<Fall | Push>}
 */
export const push = {
  ...fall,
  wireFields(event, length) {
    const fields = fall.wireFields?.(event, length);
    if (!("push" in event)) return { ...fields };
    const { distance, moved } = event.push;
    return { ...fields, push: { ...event.push, distance: length(distance), moved: length(moved) } };
  },
};

/**
 * Queues a push. Each token must be idle where the sender saw it, so that the same push by two GMs counts once. The
 * exception is a token that the same user has just pushed.
 * @param {Ledger} ledger
 * @param {Sent<"push">} command
 * @param {TokenView[]} tokens
 */
export function queuePush(ledger, { id, at, scene, user, force, places, timings }, tokens) {
  for (const token of tokens) {
    const timeline = ledger.timeline(scene, token.id);
    const track = timeline.tracks.movement;
    const isAsSeen = !isBusy(track) && isAt(placeOnTimeline(timeline, token), places[token.id]);
    if (track.ongoing || !(isAsSeen || timeline.pushedBy === user))
      throw new Refusal(wording("Error.notStill", { name: token.name }));
    timeline.pushedBy = user;
    enqueue(timeline, MOVEMENT, { type: "push", command: id, at, tokens: tokens.map(({ id }) => id), force, timings });
  }
}

/**
 * Returns the tokens that still have a push in their queue.
 * @type {(ledger: Ledger, scene: string, item: ItemOf<"push">) => string[]}
 */
const stillToPush = (ledger, scene, { tokens, command }) =>
  tokens.filter((token) =>
    ledger.timeline(scene, token).tracks.movement.queue.some((item) => item.command === command),
  );

/** @type {(ledger: Ledger, scene: string, item: ItemOf<"push">) => boolean} */
export const isPushFirstForAll = (ledger, scene, item) =>
  stillToPush(ledger, scene, item).every(
    (token) => ledger.timeline(scene, token).tracks.movement.queue[0].command === item.command,
  );

/**
 * Plans a push whose turn has come, and adds an entry for each token.
 * @param {Ledger} ledger
 * @param {TokenView} first The token from whose queue the push has just been taken.
 * @param {ItemOf<"push">} item
 */
export function startPush(ledger, first, item) {
  const { scene } = first;
  const { command, at, late, force, timings } = item;
  const others = stillToPush(ledger, scene.id, item);
  for (const token of others) ledger.timeline(scene.id, token).tracks.movement.queue.shift();
  const tokens = item.tokens
    .filter((id) => id === first.id || others.includes(id))
    .flatMap((id) => ledger.world.token(scene.id, id) ?? []);
  const falling = tokens.find(({ id }) => ledger.timeline(scene.id, id).tracks.movement.ongoing);
  if (falling) throw new Refusal(wording("Error.notStill", { name: falling.name }));

  const places = tokens.map((token) => [token.id, placeOnTimeline(ledger.timeline(scene.id, token.id), token)]);
  const plans = scene.planPush(Object.fromEntries(places), force);
  const together = plans.flatMap(({ token, floor }) => (floor ? token : []));
  for (const plan of plans) {
    const token = tokens.find(({ id }) => id === plan.token);
    const cause = { command, at, late, group: command, timing: timings[plan.token], together };
    if (token) addPush(ledger, token, plan, force, cause);
  }
}

/**
 * Adds one token's entry for a push: a fall, or a slide.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {PushPlan} plan
 * @param {Pick<import("./types").Force, "distance" | "pull" | "hurtsBoth" | "byRoll">} force
 * @param {FallCause} cause
 */
export function addPush(ledger, token, plan, { distance, pull, hurtsBoth, byRoll }, cause) {
  const { from: back, to: start, floor, edge, moved, obstacle, harms } = plan;
  const facts = { push: { distance, moved, obstacle, pull }, edge, byRoll };
  const other = hurtsBoth && obstacle === "creature" ? plan.creature : undefined;
  if (!floor) return addSlide(ledger, token, plan, cause, { ...facts, other });
  hurtOnEntering(ledger, token, harms, cause);
  startFall(ledger, token, { start, floor, back }, cause, facts);
}

/**
 * Adds a push that ends with no fall. New ground at its end deals landing damage, and harmful ground on the way deals
 * its damage for entering.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {PushPlan} plan
 * @param {FallCause} cause
 * @param {Pick<Push["event"], "push" | "other">} facts
 */
function addSlide(ledger, token, { from: back, to: start, harms }, cause, facts) {
  const left = token.footing(back);
  const reached = token.footing(start);
  const isNewGround = reached.stance === "ground" && reached.floor?.id !== left.floor?.id;
  const landing = isNewGround ? reached.floor?.extra : undefined;
  const due = harmsDue(ledger, token, harms, cause.timing);
  const crossed = landing && reached.harm ? due.slice(0, -1) : due;
  const event = {
    rules: ledger.world.settings().fallRules,
    subject: token.id,
    distance: { value: 0 },
    inputs: {},
    start,
    back,
    floor: { height: start.elevation, level: start.level },
    mapped: { extra: [...crossed, ...(landing ? [landing] : [])].join(", ") || undefined },
    ...facts,
  };
  const entry = addEvent(ledger, token.scene.id, "push", event, cause, { index: 0 });
  if (due.length) noteHurtByGround(ledger, token, cause.timing, entry);
}
