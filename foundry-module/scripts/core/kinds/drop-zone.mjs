/** Finds the hazards and other jumpers near a parachute landing. */

import { centre } from "../ground/contact.mjs";
import { inBounds, samePlace } from "../ground/ground.mjs";
import { crowds, nearestFit } from "../ground/nearness.mjs";
import { cardIds } from "../ledger/cards.mjs";
import { continues, rowsOf, targetOf } from "../ledger/entries.mjs";
import { landingRow } from "../ledger/landings.mjs";
import { placeInDescent, placeOnTimeline } from "../ledger/timeline.mjs";
import { ruleSetOf } from "../ledger/trials.mjs";
import { fieldWithRole, inputFields } from "../ledger/wire.mjs";
import { roomFor } from "./travel.mjs";

/** @import { Point } from "../ground/types" */
/** @import { Trial } from "../ledger/inputs" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Descent, Row, Timeline } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { RulesInfo } from "../protocol" */
/** @import { Values } from "../sheet/types" */
/** @import { Parachute } from "./types" */

const ANOTHER_JUMPER = "parachutist";
const MAX_SPACES_ASIDE = 12;

/** @type {(token: TokenView, corner: Point) => Point} */
const middleOf = (token, { x, y }) => centre({ ...token.box(), x, y });

/**
 * Whether another token's round was requested before an entry. Rounds of one command are ordered by token id.
 * @param {{ at: number }} round
 * @param {string} token
 * @param {Parachute} entry
 */
const comesBefore = ({ at }, token, entry) => at < entry.at || (at === entry.at && token < entry.event.subject);

/**
 * Whether a landing must wait for another jumper, who may land first and be in the way. Landings go in request order.
 * When a stick is finished together, every jumper plays their earlier rounds before any jumper lands.
 * @param {Ledger} ledger
 * @param {Parachute} entry
 */
export function mustWaitForOtherJumper(ledger, entry) {
  return ledger.peekTimelines(entry.scene).some((timeline) => {
    const { ongoing } = timeline.tracks.movement;
    const next = ongoing?.kind === "parachute" && timeline.token !== entry.event.subject && nextRoundOn(timeline);
    if (!next) return false;
    const isEarlier = comesBefore(next, timeline.token, entry);
    if (ongoing.group !== entry.group) return isEarlier;
    // The GM applies a stick's held landings together, so a held landing blocks no other jumper.
    if (next.at > entry.at || heldLanding(ledger, timeline)) return false;
    const other = ledger.eventEntry(next);
    return isEarlier || !(other?.kind === "parachute" && other.event.isLanding);
  });
}

/** @param {Timeline} timeline */
const nextRoundOn = ({ tracks }) =>
  tracks.movement.queue.find((item) => item.type === "round" || (item.type === "entry" && !item.played));

/** @type {(ledger: Ledger, timeline: Timeline) => (Row & { entry: Parachute }) | undefined} */
function heldLanding(ledger, timeline) {
  const entry = ledger.eventEntry(nextRoundOn(timeline));
  const target = entry && targetOf(entry, timeline.token);
  return entry?.kind === "parachute" && target && !continues(entry, timeline.token) ? { entry, target } : undefined;
}

/**
 * Returns the changes that add the map's landing hazards to a trial's event. A list that the GM has edited is kept.
 * @param {Ledger} ledger
 * @param {Trial<Parachute>} trial
 * @param {Values} earlierInputs
 * @returns {Partial<Parachute["event"]> | undefined}
 */
export function hazardInputs(ledger, trial, earlierInputs) {
  const { event } = trial;
  const rules = ruleSetOf(ledger, trial);
  const field = fieldWithRole(inputFields(rules, "jump"), "hazards");
  if (!rules || !field || event.fromMap === null) return undefined;
  if (String(earlierInputs[field.name]) !== String(event.inputs[field.name])) return { fromMap: null };
  const lasting = (event.afterSkip ?? event.previous)?.state.inputs?.[field.name];
  const typed = [event.inputs[field.name] ?? lasting ?? []].flat().filter((hazard) => !event.fromMap?.includes(hazard));
  const found = [...new Set(hazardsAt(ledger, trial, rules))].filter(
    (hazard) => !typed.includes(hazard) && field.options?.some(({ value }) => value === hazard),
  );
  if (String(found) === String(event.fromMap ?? [])) return undefined;
  return { fromMap: found, inputs: { ...event.inputs, [field.name]: [...typed, ...found] } };
}

/** @type {(ledger: Ledger, trial: Trial<Parachute>, rules: RulesInfo) => string[]} */
function hazardsAt(ledger, trial, rules) {
  const { event } = trial;
  const reach = fieldWithRole(rules.options, "hazard_feet");
  const token = ledger.world.token(trial.scene, event.subject);
  const previous = event.afterSkip ?? event.previous;
  const descent = trial.descents[event.subject];
  if (!reach || !token || !descent || !previous || !event.scale || continues(trial, event.subject)) return [];

  const { size, distance } = token.scene.grid;
  const feet = Number(event.options?.[reach.name] ?? previous.state.options?.[reach.name] ?? reach.default);
  // The extra pixel allows for the rounding of places.
  const pixels = ((feet / event.scale.feet) * size) / distance + 1;
  const point = middleOf(token, descent.at);
  const isCrowded = otherLandings(ledger, trial, token).some(
    ({ x, y }) => Math.hypot(x - point.x, y - point.y) <= pixels,
  );
  return [...token.scene.landingHazards(point, pixels), ...(isCrowded ? [ANOTHER_JUMPER] : [])];
}

/**
 * Returns the round of the jump in which an entry's subject lands.
 * @param {Parachute} entry
 */
const roundOfLanding = ({ event }) => (event.afterSkip ?? event.previous)?.descent?.touchdown?.round ?? 0;

/**
 * Returns the landing points of the jumpers who land no later than this token. Within a stick the order is by round of
 * the jump, so it does not depend on who is resolved first. Between jumps the order is by request time.
 * @param {Ledger} ledger
 * @param {Parachute} entry
 * @param {TokenView} token
 * @returns {Point[]}
 */
function otherLandings(ledger, entry, token) {
  const round = roundOfLanding(entry);
  const own = ledger.peekTimeline(entry.scene, token.id);
  const ownCard = own.landings.find((card) => cardIds(entry.group).includes(card));
  const jumpedAt = landingRow(ledger, own, ownCard)?.entry.at ?? 0;
  return ledger.peekTimelines(entry.scene).flatMap((timeline) => {
    const other = ledger.world.token(entry.scene, timeline.token);
    if (!other || other.id === token.id || (other.hidden && !token.hidden)) return [];
    const { ongoing } = timeline.tracks.movement;
    const held = ongoing?.group === entry.group ? heldLanding(ledger, timeline) : undefined;
    if (ongoing && !held) {
      const { touchdown, at, movedTo = at } = ongoing.descent ?? {};
      if (ongoing.group !== entry.group || !touchdown || !at || !movedTo || touchdown.round > round) return [];
      return [middleOf(other, { x: touchdown.x + movedTo.x - at.x, y: touchdown.y + movedTo.y - at.y })];
    }
    const landed = held ?? parachuteLanding(ledger, timeline, other);
    if (!landed?.target.descent || landed.entry.at < jumpedAt) return [];
    const isFirst =
      landed.entry.group === entry.group
        ? !round || roundOfLanding(landed.entry) <= round
        : comesBefore(landed.entry, other.id, entry);
    return isFirst ? [middleOf(other, landed.target.descent.at)] : [];
  });
}

/** @type {(ledger: Ledger, timeline: Timeline, token: TokenView) => (Row & { entry: Parachute }) | undefined} */
function parachuteLanding(ledger, timeline, token) {
  const here = placeOnTimeline(timeline, token);
  const card = ledger.card(timeline.landings.at(-1) ?? "");
  // Ignore a deleted card. Only the leader that saw the deletion still has it, and every leader must agree.
  if (card?.isDeleted) return undefined;
  const { entry, target } =
    rowsOf(card?.entries ?? []).findLast(({ target }) => target.token === token.id && samePlace(target.placed, here)) ??
    {};
  return entry?.kind === "parachute" && target ? { entry, target } : undefined;
}

/**
 * Shifts a jumper's shown place to a nearby free space. In the air only jumpers take up space; on the ground anyone
 * does.
 * @param {Ledger} ledger
 * @param {Row} row
 * @returns {Descent | undefined}
 */
export function clearOfOthers(ledger, { entry, target: { token: id, descent } }) {
  const token = ledger.world.token(entry.scene, id);
  if (!token || !descent) return descent;
  const { shown } = descent;
  const { grid } = token.scene;
  const isAloft = continues(entry, id);
  const taken = token.scene.tokens().flatMap((other) => {
    const timeline = ledger.peekTimeline(entry.scene, other.id);
    const { ongoing } = timeline.tracks.movement;
    if (other.id === id || (other.hidden && !token.hidden) || isAloft !== !!ongoing) return [];
    const place = placeInDescent(ongoing) ?? placeOnTimeline(timeline, other);
    const isBeside = ongoing
      ? ongoing.kind === "parachute"
      : Math.abs(place.elevation - shown.elevation) < grid.distance;
    return isBeside ? [other.box(place)] : [];
  });
  const room = roomFor(token, shown);
  const box = token.box(shown);
  const groundHeight = token.groundBelow(shown)?.height;
  const isFit = (/** @type {Point} */ point) => {
    if (!inBounds({ bounds: room }, point) || taken.some((other) => crowds({ ...box, ...point }, other, grid.size)))
      return false;
    const { floor, inside } = token.footing({ ...shown, ...point });
    return isAloft ? !inside : floor?.height === groundHeight;
  };
  return { ...descent, shown: { ...shown, ...nearestFit(shown, grid.size, MAX_SPACES_ASIDE, isFit) } };
}
