/**
 * A token's timeline. Each of its tracks holds what is ongoing and a queue. Only the head of a queue is ever worked on,
 * so a delay changes when things happen and never what happens.
 */

import { samePlace } from "../ground/ground.mjs";
import { NO_GRID } from "./grid-frames.mjs";

/** @import { Place } from "../ground/types" */
/** @import { GridFrame, Ongoing, QueueItem, RoundsHad, Timeline, Timing, Track, Waypoint } from "./types" */
/** @import { TokenView } from "./world" */

/** The track for a token's moves, pushes, falls and jumps. */
export const MOVEMENT = "movement";
export const MAX_QUEUED = 200;

const KEPT_COMMANDS = 12;
const KEPT_CARDS = 5;

/**
 * @param {string} scene
 * @param {string} token
 * @param {GridFrame} [grid]
 * @returns {Timeline}
 */
export const newTimeline = (scene, token, grid = NO_GRID) => ({
  scene,
  token,
  grid,
  tracks: { movement: { queue: [] } },
  landings: [],
  cards: [],
  commands: [],
  offers: [],
});

/** @type {(timeline: Timeline, name: string) => Track} A track that has never been used is empty. */
export const trackOf = ({ tracks }, name) => tracks[name] ?? { queue: [] };

/** @param {Timeline} timeline */
export const trackNames = ({ tracks }) => Object.keys(tracks);

/** @param {Timeline} timeline */
export const allOngoing = ({ tracks }) => Object.values(tracks).flatMap((track) => track?.ongoing ?? []);

/** @param {Track} track */
export const isBusy = (track) => !!track.ongoing || track.queue.length > 0;

/** @param {Timeline} timeline */
export const hasQueuedMove = ({ tracks }) => tracks.movement.queue.some(({ type }) => type === "move");

/**
 * Adds an item to a track's queue, by default at the end.
 * @param {Timeline} timeline
 * @param {string} name
 * @param {QueueItem} item
 * @param {number} [index]
 */
export function enqueue({ tracks }, name, item, index) {
  const { queue } = (tracks[name] ??= { queue: [] });
  const place = index ?? queue.length;
  queue.splice(place, 0, place ? { ...item, late: true } : item);
}

/**
 * Counts a track's played and queued rounds. Next round sends this number, so that two clicks make one round.
 * @param {Track} track
 */
export function roundsGiven({ ongoing, queue }) {
  const promised = queue.filter((item) => (item.type === "entry" ? !item.played : item.type === "round"));
  return (ongoing?.round ?? 0) + promised.length;
}

/**
 * Whether a combat round has been counted already. Earlier rounds count as had, because a GM may rewind.
 * @type {(had: RoundsHad | undefined, timing: Timing) => boolean}
 */
export const hasHad = (had, { combat, round }) => (had?.[combat] ?? -Infinity) >= round;

/**
 * Returns where a descending token should be on the map.
 * @param {Ongoing | undefined} ongoing
 */
export const placeInDescent = (ongoing) => ongoing?.descent?.movedTo ?? ongoing?.descent?.shown;

/** @type {(timeline: Timeline, command: string) => boolean} */
export const hasTaken = ({ commands, tracks }, command) =>
  commands.includes(command) ||
  Object.values(tracks).some((track) => track?.queue.some((item) => item.command === command));

/**
 * Returns the latest `kept` ids, with `id` last.
 * @type {(ids: string[], id: string, kept: number) => string[]}
 */
export const withLatest = (ids, id, kept) => [...ids.filter((other) => other !== id), id].slice(-kept);

/** @type {(timeline: Timeline, command: string) => void} Notes a command, so that a repeat of it does nothing. */
export function noteCommand(timeline, command) {
  timeline.commands = withLatest(timeline.commands, command, KEPT_COMMANDS);
}

/** @type {(timeline: Timeline, card: string) => void} */
export function noteCard(timeline, card) {
  timeline.cards = withLatest(timeline.cards, card, KEPT_CARDS);
}

/**
 * Whether two places are the same, level included. If `b` has no level, any level matches.
 * @type {(a: Place, b: Place) => boolean}
 */
export const isAt = (a, b) => samePlace(a, b) && (b.level ?? a.level) === a.level;

/** @type {(waypoint: Place) => Place} */
export const justPlace = ({ x, y, elevation, level }) => ({ x, y, elevation, level });

/**
 * Moves a path to another starting height and level, up to the first waypoint at which the mover changed either.
 * @type {(waypoints: Waypoint[], place: Pick<Place, "elevation" | "level">) => Waypoint[]}
 */
export function begunAt(waypoints, { elevation, level }) {
  const [origin] = waypoints;
  const byHand = waypoints.findIndex((stop) => stop.elevation !== origin.elevation || stop.level !== origin.level);
  return waypoints.map((stop, index) => (byHand < 0 || index < byHand ? { ...stop, elevation, level } : stop));
}

/** @param {{ waypoints: Place[] }} move */
export const endOf = ({ waypoints }) => justPlace(waypoints[waypoints.length - 1]);

/**
 * Returns a token's place as the ledger sees it: after our own pending move, and before any queued move.
 * @param {Timeline} timeline
 * @param {TokenView} token
 * @param {Place} [shown] Where the map showed it, if not where the map shows it now.
 */
export function placeOnTimeline({ position, tracks }, token, shown) {
  const queued = tracks.movement.queue.find((item) => item.type === "move");
  if (position && (position.arrivedAt === undefined || queued)) return position.to;
  return queued ? justPlace(queued.waypoints[0]) : token.placeBeforeNewMoves(shown);
}

/**
 * Sets the place where a token should be. The runner then moves the token there.
 * @param {Timeline} timeline
 * @param {TokenView | undefined} token
 * @param {Place} place
 * @param {Pick<NonNullable<Timeline["position"]>, "onGround" | "offer" | "byCheck">} [why]
 */
export function sendTo(timeline, token, place, why) {
  const { position } = timeline;
  const isLevelGone = token && !token.scene.terrain().levels.some(({ id }) => id === place.level);
  const to = isLevelGone ? { ...place, level: token.place.level } : place;
  // A queued move that began elsewhere was made before its mover saw the token arrive.
  const queued = timeline.tracks.movement.queue.find((item) => item.type === "move");
  const isUnsettled =
    position && (position.arrivedAt === undefined || (queued && !isAt(queued.waypoints[0], position.to)));
  const seen = isUnsettled ? position.seen : token ? placeOnTimeline(timeline, token) : to;
  timeline.position = { seen, to, at: position?.at ?? 0, drag: position?.drag, ...why };
  timeline.isUnwritten = true;
}

/**
 * Returns a token's pending position and icons, if any. Our move waits while the token has a move still to be judged.
 * @param {Timeline} timeline
 * @returns {import("./inputs").TokenOrder | undefined}
 */
export function tokenOrder(timeline) {
  const { position, isUnwritten } = timeline;
  const moves = !!position && position.arrivedAt === undefined && !hasQueuedMove(timeline);
  if (!moves && !isUnwritten) return undefined;
  return { position, moves, icons: isUnwritten ? allOngoing(timeline).map(({ icon }) => icon) : undefined };
}
