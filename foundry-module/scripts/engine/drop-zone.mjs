/** What a jumper meets on the map: hazards near the landing, and other jumpers. */

import { centre } from "../core/ground/contact.mjs";
import { inBounds, samePlace } from "../core/ground/ground.mjs";
import { crowds, isWithin, nearestFit } from "../core/ground/nearness.mjs";
import { KINDS } from "../core/kinds.mjs";
import { rowsOf } from "../core/record/cards.mjs";
import { continues } from "../core/record/reading.mjs";
import { placeInDescent } from "../core/record/timeline.mjs";
import { fieldWithRole, inputFields } from "../core/record/wire.mjs";
import { activeBehaviors, groundArea } from "../foundry/ground-sources.mjs";
import { HazardBehavior } from "../foundry/hazard-behavior.mjs";
import { groundBelow } from "../foundry/terrain.mjs";
import { boxOf, idOf, sceneOf, tokenOf } from "../foundry/tokens.mjs";
import { roomFor } from "./describe.mjs";
import { fetchOutcome } from "./outcomes.mjs";

/** @import { Place, Point } from "../core/ground/types" */
/** @import { RulesInfo } from "../core/protocol" */
/** @import { CardRecord, Flight, Target, Values } from "../core/record/types" */
/** @import { Engine } from "./engine.mjs" */

const ANOTHER_JUMPER = "parachutist";
const MAX_SPACES_ASIDE = 12;

/** @type {(token: TokenDocument, place: Point) => Point} */
const middleOf = (token, { x, y }) => centre({ ...boxOf(token), x, y });

/**
 * Gives a landing the hazards at its place, which is known only once it has an outcome. The same seed then brings
 * the jumper down in the same place again.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Map<string, Flight | undefined>} flights
 * @param {Values} [earlier] Its inputs before an amendment.
 */
export async function withHazards(engine, record, flights, earlier = record.event.inputs) {
  const { event, kind } = record;
  const rules = engine.rules.catalogue?.rules.find(({ name }) => name === event.rules);
  const field = fieldWithRole(inputFields(rules, kind), "hazards");
  if (!rules || !field) return flights;
  if (String(earlier[field.name]) !== String(event.inputs[field.name])) event.fromMap = null;
  if (event.fromMap === null) return flights;
  const given = [
    event.inputs[field.name] ?? (event.afterSkip ?? event.before)?.state.inputs?.[field.name] ?? [],
  ].flat();
  const typed = given.filter((hazard) => !event.fromMap?.includes(hazard));
  const found = [...new Set(hazardsAt(engine, record, flights.get(event.subject), rules))].filter(
    (hazard) => !typed.includes(hazard) && field.options?.some(({ value }) => value === hazard),
  );
  if (String(found) === String(event.fromMap ?? [])) return flights;
  Object.assign(event, { fromMap: found, inputs: { ...event.inputs, [field.name]: [...typed, ...found] } });
  return fetchOutcome(engine.rules, record);
}

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Flight | undefined} flight
 * @param {RulesInfo} rules
 */
function hazardsAt(engine, record, flight, rules) {
  const { event, scene } = record;
  const reach = fieldWithRole(rules.options, "hazard_feet");
  const [token, before] = [tokenOf(scene, event.subject), event.afterSkip ?? event.before];
  if (!reach || !token || !flight || !before || !event.scale || continues(record, event.subject)) return [];

  const { size, distance } = sceneOf(token).grid;
  const feet = Number(event.options?.[reach.name] ?? before.state.options?.[reach.name] ?? reach.default);
  // One more pixel, since places are rounded.
  const [point, pixels] = [middleOf(token, flight.at), ((feet / event.scale.feet) * size) / distance + 1];
  const onMap = activeBehaviors(sceneOf(token)).flatMap(({ region, behavior: { system } }) =>
    system instanceof HazardBehavior && isWithin(groundArea(region, 0), point, pixels) ? [system.kind] : [],
  );
  const isCrowded = otherLandings(engine, record, token, before.flight?.touchdown?.round).some(
    ({ x, y }) => Math.hypot(x - point.x, y - point.y) <= pixels,
  );
  return [...onMap, ...(isCrowded ? [ANOTHER_JUMPER] : [])];
}

/**
 * Where other jumpers have landed since this jump began and still are, or will land no later than this one.
 * Those of one stick then count each other whichever of them is resolved first.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {TokenDocument} token
 * @param {number} [round] Of its jump, in which the token lands.
 */
function otherLandings(engine, record, token, round = 0) {
  const own = engine.store.timeline(record.scene, idOf(token)).landings.find(({ group }) => group === record.group);
  return [...engine.store.scene(record.scene).timelines.values()].flatMap((timeline) => {
    const other = tokenOf(record.scene, timeline.token);
    if (!other || other === token || (other.hidden && !token.hidden)) return [];
    const { ongoing } = timeline.place;
    if (ongoing) {
      const { group, flight, movedTo } = ongoing;
      if (group !== record.group || !flight?.touchdown || flight.touchdown.round > round) return [];
      const [touchdown, at, from] = [flight.touchdown, flight.at, movedTo ?? flight.at];
      return [middleOf(other, { x: touchdown.x + from.x - at.x, y: touchdown.y + from.y - at.y })];
    }
    const here = engine.placeOf(timeline, other);
    const landed = rowsOf(engine.store.card(timeline.landings.at(-1)?.card ?? "")?.records ?? []).findLast(
      ({ record: { kind }, target }) =>
        KINDS[kind].drifts && target.token === timeline.token && samePlace(target.placed, here),
    );
    const flight = landed?.target.flight;
    const isLater = landed?.record.group === record.group && Number(roundOfLanding(landed.record)) > round && round > 0;
    return flight && !isLater && landed.record.at >= (own?.at ?? 0) ? [middleOf(other, flight.at)] : [];
  });
}

/** @param {CardRecord} record */
const roundOfLanding = ({ event }) => (event.afterSkip ?? event.before)?.flight?.touchdown?.round;

/**
 * Shows a jumper a little aside if their space is taken: in the air by another jumper, on the ground by anyone.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 * @returns {Flight | undefined}
 */
export function clearOfOthers(engine, record, { token: id, flight }) {
  const token = tokenOf(record.scene, id);
  if (!token || !flight || !KINDS[record.kind].drifts) return flight;
  const [{ shown }, { tokens, grid }, isAloft] = [flight, sceneOf(token), continues(record, id)];
  const { timelines } = engine.store.scene(record.scene);
  const taken = tokens.contents.flatMap((other) => {
    const timeline = timelines.get(idOf(other));
    const ongoing = timeline?.place.ongoing;
    if (other === token || (other.hidden && !token.hidden) || isAloft !== !!ongoing) return [];
    const place = ongoing ? placeInDescent(ongoing) : timeline && engine.placeOf(timeline, other);
    const isBeside = ongoing
      ? KINDS[ongoing.kind].drifts
      : Math.abs((place ?? other._source).elevation - shown.elevation) < grid.distance;
    return isBeside ? [boxOf(other, place)] : [];
  });
  const [room, box] = [roomFor(token, shown), boxOf(token, shown)];
  const isFit = (/** @type {Point} */ point) =>
    inBounds({ bounds: room }, point) &&
    !taken.some((other) => crowds({ ...box, ...point }, other, grid.size)) &&
    (isAloft || groundBelow(token, { ...shown, ...point })?.height === groundBelow(token, shown)?.height);
  const free = nearestFit(shown, grid.size, MAX_SPACES_ASIDE, isFit);
  return { ...flight, shown: /** @type {Place} */ ({ ...shown, ...free }) };
}
