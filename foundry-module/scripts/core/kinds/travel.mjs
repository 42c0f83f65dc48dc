/** Turns the travel in a descent's outcome into places on the map. */

import { onFloor, samePlace } from "../ground/ground.mjs";
import { continues, effectsOn, targetOf } from "../ledger/entries.mjs";
import { Refusal } from "../refusal.mjs";
import { wording } from "../text.mjs";
import { isFromMap } from "./descent.mjs";

/** @import { Box, Floor, Place } from "../ground/types" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Descent } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { Descending } from "./descent.mjs" */

/** Heights that differ by less than this are the same, after a conversion of units. */
export const AT_THE_FLOOR = 0.001;

/**
 * Where one round leaves a token, or undefined if the token neither moves nor has more rounds to come.
 * @param {Descending} entry With its outcome.
 * @param {TokenView} token
 * @param {Pick<Descent, "at" | "floor"> & Partial<Descent>} end
 * @returns {Descent | undefined}
 */
export function descentTo(entry, token, end) {
  const { event } = entry;
  const shown = keepOnMap(end.at, roomOf(token, entry));
  const moves = isFromMap(entry) || !!event.previous || !samePlace(shown, event.start);
  const matters = moves || continues(entry, token.id) || !!targetOf(entry, token.id)?.placed;
  return matters ? { ...end, shown, couldFly: event.couldFly || undefined } : undefined;
}

/**
 * Where an outcome's travel takes a token from a place, and how high the token then is if it has more rounds to come.
 * @param {Ledger} ledger
 * @param {Descending} entry
 * @param {TokenView} token
 * @param {Place} from
 * @param {Floor} floor The ground that the rules measured the height from.
 */
export function travelOf(ledger, entry, token, from, floor) {
  const [move] = effectsOn(entry, token.id, "move");
  const [ongoing] = effectsOn(entry, token.id, "ongoing");
  const lengthOf = lengthsOn(ledger, token);
  const lowered = from.elevation - (move ? lengthOf(move.down, move.unit) : 0);
  const elevation = ongoing?.height == null ? lowered : floor.height + lengthOf(ongoing.height, ongoing.state.unit);
  const end = { ...shifted(ledger, token, from, move, move?.unit), elevation };
  return { end, ongoing, travels: !!move, landed: (ground = floor) => onFloor({ ...end, level: from.level }, ground) };
}

/**
 * A place moved sideways by lengths that the rules gave.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {Place} place
 * @param {{ east: number, north: number } | undefined} by
 * @param {string | undefined} unit
 * @returns {Place}
 */
export function shifted(ledger, token, place, by, unit) {
  if (!by) return place;
  const { size, distance } = token.scene.grid;
  const pixels = (/** @type {number} */ length) => lengthsOn(ledger, token)(length, unit) * (size / distance);
  return { ...place, x: place.x + pixels(by.east), y: place.y - pixels(by.north) };
}

/**
 * Returns a function that converts the rules' lengths to scene units.
 * @type {(ledger: Ledger, token: TokenView) => (value: number, unit: string | undefined) => number}
 */
export const lengthsOn =
  ({ world }, { scene }) =>
  (value, unit) => {
    const length = scene.inSceneUnits(world.catalogue()?.units ?? {}, { value, unit });
    if (length === undefined) throw new Refusal(wording("Error.badReply", { field: "unit" }));
    return length;
  };

/**
 * The height to tell the rules for a later round, if the token or the ground has moved since the round before.
 * @param {Descent} descent The round before.
 * @param {Place} start
 * @param {Floor} floor
 */
export function heightIfChanged(descent, start, floor) {
  const height = start.elevation - floor.height;
  const expected = descent.at.elevation - descent.floor.height;
  return Math.abs(height - expected) > AT_THE_FLOOR ? { value: Math.max(0, height) } : undefined;
}

/**
 * Returns the area in which an entry may put its token's corner.
 * @type {(token: TokenView, entry: Descending) => Box}
 */
export const roomOf = (token, entry) => roomFor(token, isFromMap(entry) ? entry.event.start : entry.event.back);

/**
 * Returns the area in which a token's corner may be: the map, extended to include a token that is in the padding.
 * @param {TokenView} token
 * @param {Place} [place]
 * @returns {Box}
 */
export function roomFor(token, place) {
  const { map } = token.scene;
  const box = token.box(place);
  const x = Math.min(map.x, box.x);
  const y = Math.min(map.y, box.y);
  const right = Math.max(map.x + map.width - box.width, box.x);
  const bottom = Math.max(map.y + map.height - box.height, box.y);
  return { x, y, width: right - x, height: bottom - y };
}

/** @type {(place: Place, room: Box) => Place} */
export function keepOnMap(place, room) {
  const within = (/** @type {number} */ value, /** @type {number} */ low, /** @type {number} */ span) =>
    Math.round(Math.min(Math.max(value, low), low + span));
  return {
    x: within(place.x, room.x, room.width),
    y: within(place.y, room.y, room.height),
    elevation: Math.round(place.elevation * 1e6) / 1e6,
    level: place.level,
  };
}
