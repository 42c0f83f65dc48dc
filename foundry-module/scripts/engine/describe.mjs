/** Reads the world into events, and into what plans need to know of it. */

import { onFloor, ROUNDING } from "../core/ground/ground.mjs";
import { OBJECT_ID } from "../core/ids.mjs";
import { KINDS } from "../core/kinds.mjs";
import { keepOnMap } from "../core/record/plans.mjs";
import { bodiesOf } from "../core/record/reading.mjs";
import { placeInDescent } from "../core/record/timeline.mjs";
import { fillRoles, inputFields } from "../core/record/wire.mjs";
import { Refusal } from "../core/refusal.mjs";
import { wireName } from "../core/text.mjs";
import { inSceneUnits, mapOf, scaleOf, setupOf } from "../foundry/scene-setup.mjs";
import { footingOf, groundBelow } from "../foundry/terrain.mjs";
import { boxOf, sceneOf } from "../foundry/tokens.mjs";
import { phrase, t } from "../foundry/words.mjs";
import { tokenUnder } from "../systems/holds.mjs";
import { bodyOf, optionsOf } from "../systems/sheets.mjs";

/** @import { Floor, Place } from "../core/ground/types" */
/** @import { Welcome } from "../core/protocol" */
/** @import { Kind, Ongoing, RecordedEvent } from "../core/record/types" */

/** The scene's unit means nothing to the rules, and the GM has not said what it is. */
export class UnknownScale extends Error {}

/** @param {Floor} floor */
export const surfaceOf = ({ surface, depth, extra }) => ({ surface, depth, extra });

/**
 * Reads the sheets, options and scene into an event. What an earlier reading gave stays as it was.
 * @param {Scene | undefined} scene
 * @param {Kind} kind
 * @param {RecordedEvent} event
 * @param {Welcome} welcome
 * @param {string[]} [alsoFalling]
 */
export function describe(scene, kind, event, welcome, alsoFalling = []) {
  const rules = welcome.rules.find(({ name }) => name === event.rules);
  if (scene) event.scale = scaleOf(scene, welcome.units, rules) ?? event.scale;
  if (scene) readScene(scene, kind, event, welcome.units, alsoFalling);
  const read = (/** @type {string} */ id) => {
    const [token, earlier] = [scene?.tokens.get(id), event.bodies?.[id]];
    if (!token && !earlier && id !== OBJECT_ID) throw new Refusal(phrase("Error.tokenGone"));
    const fresh = token ? bodyOf(token, rules) : { id, name: t("Card.something") };
    const told = id === event.subject ? event.body : undefined;
    const traits = { ...fresh.traits, ...earlier?.traits, ...told?.traits };
    const body = { ...fresh, ...earlier, ...told, traits, id };
    return { ...body, name: wireName(body.name ?? "") };
  };
  event.bodies = Object.fromEntries(bodiesOf(event).map((id) => [id, read(id)]));
  if (rules && rules.base !== rules.name) event.base = rules.base;
  event.options ??= event.before ? {} : optionsOf(rules);
  fillRoles(event, inputFields(rules, kind));
}

/**
 * @param {Scene} scene
 * @param {Kind} kind
 * @param {RecordedEvent} event
 * @param {Record<string, number>} units
 * @param {string[]} alsoFalling
 */
function readScene(scene, kind, event, units, alsoFalling) {
  const [token, { meetsGround, descends, drifts }] = [scene.tokens.get(event.subject), KINDS[kind]];
  const hasBareLength = [event.distance, event.depth].some((measure) => measure && measure.unit === undefined);
  const isInTheAir = token && footingOf(token, event.start).airborne;
  if (!event.scale && (hasBareLength || (descends && (drifts || event.timing || isInTheAir)))) throw new UnknownScale();
  if (!meetsGround) return;
  if (token && !event.mapped) Object.assign(event, typedLanding(token, event, alsoFalling, units));
  if (!event.before) event.mapped = { ...event.mapped, surface: event.mapped?.surface ?? setupOf(scene).surface };
  // Whoever was underneath may have been deleted while the fall waited.
  if (event.other && !event.outcome && !scene.tokens.has(event.other)) event.other = undefined;
}

/**
 * What a typed fall meets, if it is for the token's whole height above known ground.
 * @param {TokenDocument} token
 * @param {RecordedEvent} event
 * @param {string[]} alsoFalling
 * @param {Record<string, number>} units
 * @returns {Partial<RecordedEvent>}
 */
function typedLanding(token, { start, distance, other }, alsoFalling, units) {
  const { place, floor, height, airborne } = footingOf(token, start);
  const typed = distance && inSceneUnits(sceneOf(token), units, distance);
  if (!floor || (typed ?? 0) < height - ROUNDING) return {};
  const below = airborne ? tokenUnder(token, onFloor(place, floor), alsoFalling) : undefined;
  return { mapped: surfaceOf(floor), other: other ?? below?.id ?? undefined };
}

/**
 * Where a round begins and what lies below. The GM may have moved the token, or it may have drifted over a hill.
 * @param {TokenDocument} token
 * @param {Ongoing} ongoing
 * @param {string[]} alsoFalling
 * @returns {Partial<RecordedEvent>}
 */
export function wayDown(token, ongoing, alsoFalling) {
  const [{ flight, movedTo }, { drifts }, shown] = [ongoing, KINDS[ongoing.kind], placeInDescent(ongoing)];
  if (!flight || !shown) return {};
  const start = movedTo ?? flight.at;
  const isElsewhere = drifts || shown.x !== flight.shown.x || shown.y !== flight.shown.y;
  // Known ground may have been edited since. Where a typed fall ends is no ground of the map's.
  const over = drifts ? keepOnMap(start, roomFor(token, shown)) : shown;
  const isKnown = flight.floor.id ?? flight.floor.assumed;
  const floor = ((isElsewhere || isKnown) && groundBelow(token, over)) || flight.floor;
  const [height, expected] = [start.elevation - floor.height, flight.at.elevation - flight.floor.height];
  const distance = Math.abs(height - expected) > 1e-3 ? { value: Math.max(0, height) } : undefined;
  if (drifts) return { start, floor, distance };
  const other = tokenUnder(token, onFloor(shown, floor), alsoFalling)?.id ?? undefined;
  // The spikes that it was falling towards do not come along.
  const mapped =
    floor.id !== flight.floor.id
      ? { ...surfaceOf(floor), extra: floor.extra ?? "" }
      : isElsewhere
        ? surfaceOf(floor)
        : {};
  return { start, floor, distance, other, mapped };
}

/**
 * Where a token's corner may be. One that the GM keeps in the padding is not dragged onto the map.
 * @param {TokenDocument} token
 * @param {Place} [place]
 */
export function roomFor(token, place) {
  const [map, box] = [mapOf(sceneOf(token)), boxOf(token, place)];
  const [x, y] = [Math.min(map.x, box.x), Math.min(map.y, box.y)];
  const right = Math.max(map.x + map.width - box.width, box.x);
  const bottom = Math.max(map.y + map.height - box.height, box.y);
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * @param {TokenDocument} token
 * @param {Record<string, number>} units
 * @param {Place} [start] Where the token is before the event.
 * @returns {import("../core/record/plans.mjs").Surroundings}
 */
export function surroundingsOf(token, units, start) {
  const scene = sceneOf(token);
  const { width, height } = boxOf(token, start);
  return {
    room: roomFor(token, start),
    middle: { x: width / 2, y: height / 2 },
    pixelsPerUnit: scene.grid.size / scene.grid.distance,
    groundBelow: (place) => groundBelow(token, place),
    inSceneUnits(value, unit) {
      const length = inSceneUnits(scene, units, { value, unit });
      if (length === undefined) throw new Refusal(phrase("Error.badReply", { field: "unit" }));
      return length;
    },
  };
}
