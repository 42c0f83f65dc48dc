/** Works out where a push or a pull leaves each token. The preview and the push itself both come from here. */

import { centre } from "../core/ground/contact.mjs";
import { staysUp } from "../core/ground/footing.mjs";
import { samePlace } from "../core/ground/ground.mjs";
import { overlap } from "../core/ground/obstacles.mjs";
import { apart } from "../core/ground/outlines.mjs";
import { Refusal } from "../core/refusal.mjs";
import { sweepMove } from "./movement.mjs";
import { carriedBy } from "./other-modules.mjs";
import { pushLine, travelled } from "./push-lines.mjs";
import { footingOf, terrainOf } from "./terrain.mjs";
import { asPlace, boxOf, idOf, placeOf, roomTakenBy, sceneOf } from "./tokens.mjs";
import { t } from "./words.mjs";

/** @import { Crowd, Lift, Place } from "../core/ground/types" */
/** @import { Force, PushPlan } from "../core/kinds/types" */

/**
 * @typedef {object} Sheets
 * @property {(token: TokenDocument) => Lift} liftOf
 * @property {(token: TokenDocument) => boolean} isInTheWay Whether a token can stop a push at all.
 * @property {(token: TokenDocument) => boolean} sharesSpace Whether a token and others pass through each other.
 * @property {(token: TokenDocument) => boolean} isObject Whether the game counts a token as an object.
 */

const MAX_SPACES = 200;

/** @type {(token: TokenDocument) => Force["source"]} */
export function sourceOf(token) {
  const { x, y, width, height, elevation, tall } = roomTakenBy(token);
  return { x, y, width, height, elevation, tall };
}

/**
 * @param {Scene} scene
 * @param {Record<string, Place>} starts Where each pushed token is, by its id.
 * @param {Force} force
 * @param {Sheets} sheets
 * @returns {PushPlan[]} The token in front goes first, which makes room for the others.
 */
export function planPush(scene, starts, force, sheets) {
  if (force.distance > MAX_SPACES * scene.grid.distance)
    throw new Refusal(t("Error.pushTooFar", { limit: MAX_SPACES }));
  const tokens = Object.keys(starts).flatMap((id) => scene.tokens.get(id) ?? []);
  const startOf = (/** @type {TokenDocument} */ token) => starts[idOf(token)] ?? placeOf(token);
  const blockers = scene.tokens.filter((token) => sheets.isInTheWay(token) && !sheets.sharesSpace(token));
  const places = new Map(blockers.map((token) => [token, startOf(token)]));
  const away = (/** @type {TokenDocument} */ token) =>
    apart(centre(boxOf(token, startOf(token))), centre(force.source));
  // A rider goes with its mount.
  const riders = tokens.flatMap(carriedBy);
  /** @type {Place[]} */
  const edges = [];
  return tokens
    .filter((token) => !riders.includes(token))
    .toSorted((a, b) => (away(b) - away(a)) * (force.pull ? -1 : 1))
    .map((token) => {
      const others = [...places].filter(([other]) => !sheets.sharesSpace(token) || other.id === force.pusher);
      const crowd = crowdFor(token, others, startOf);
      const own = { ...force, distance: Math.max(0, force.distance - (force.shortened?.[idOf(token)] ?? 0)) };
      const { passed, ...plan } = planFor(token, startOf(token), own, { crowd, lift: sheets.liftOf(token) });
      const blocker = plan.obstacle && scene.tokens.get(plan.creature ?? "");
      if (blocker && sheets.isObject(blocker)) plan.obstacle = "object";
      // Several tokens may make their saves at one edge, and each needs its own space to stay in.
      const edge =
        plan.floor && (passed.findLast((place) => !edges.some((taken) => samePlace(taken, place))) ?? plan.from);
      if (edge) edges.push(edge);
      if (places.has(token)) places.set(token, { ...plan.to, elevation: plan.floor?.height ?? plan.to.elevation });
      return { ...plan, edge };
    });
}

/**
 * The bodies that can stop a pushed token. Leaves out its riders, and any token that shares its space at the start.
 * @param {TokenDocument} token
 * @param {[TokenDocument, Place][]} others Each with where it is now.
 * @param {(token: TokenDocument) => Place} startOf Where each was before the push.
 * @returns {Crowd}
 */
function crowdFor(token, others, startOf) {
  const scene = sceneOf(token);
  const terrain = terrainOf(scene);
  const allowance = scene.grid.isGridless ? 1 : scene.grid.size / 3;
  const body = roomTakenBy(token, startOf(token));
  const party = [token, ...carriedBy(token)];
  const apartAtFirst = others.filter(
    ([other]) => !party.includes(other) && !overlap(terrain, body, roomTakenBy(other, startOf(other)), allowance),
  );
  return { body, others: apartAtFirst.map(([other, place]) => roomTakenBy(other, place)), allowance };
}

/**
 * @param {TokenDocument} token
 * @param {Place} origin
 * @param {Force} force
 * @param {{ crowd: Crowd, lift: Lift }} body
 * @returns {PushPlan & { passed: Place[] }} `passed` are the places where it had a footing.
 */
function planFor(token, origin, force, { crowd, lift }) {
  const { pull, pusher, crossesGaps } = force;
  const { airborne, onCover, onStairs } = footingOf(token, origin, { holdOf: () => lift.hold });
  const isAloft = airborne && !onCover && !onStairs;
  const line = pushLine(token, origin, force, isAloft);
  const isLevel = line.every(({ elevation }) => elevation === origin.elevation);
  const gait = isLevel ? /** @type {const} */ ("walk") : /** @type {const} */ ("air");
  const waypoints = [origin, ...line].map((place) => ({ ...place, gait, isStep: true }));
  const held = { staysUp: staysUp(lift.hold), flies: lift.hold === "flying" };
  const move = { how: /** @type {const} */ ("walk"), gm: false, forced: true, crossesGaps, waypoints, ...held };
  const verdict = sweepMove(token, move, { meetsWalls: true, crowd });

  const { drop, doubt, stop, harms } = verdict;
  const places = verdict.passed.map(asPlace);
  const to = drop?.start ?? stop ?? places[places.length - 1];
  // A pushed climber loses its grip. If the drop is in doubt, the token is left over the edge and the GM is asked.
  const end = lift.hold === "climbing" && !samePlace(to, origin) ? footingOf(token, to) : undefined;
  const floor = (drop ? !doubt && drop.floor : end?.airborne && end.floor) || undefined;
  const sideways = travelled(token, origin, to);
  const upward = isLevel ? 0 : Math.abs(to.elevation - origin.elevation);
  const moved = sceneOf(token).grid.isGridless
    ? Number(Math.hypot(sideways, upward).toFixed(1))
    : Math.max(sideways, upward);
  const obstacle = pull && pusher && verdict.creature === pusher ? undefined : verdict.obstacle;
  const passed = floor ? places.filter((place) => !footingOf(token, place).airborne) : [];
  return { token: idOf(token), from: origin, to, moved, obstacle, creature: verdict.creature, floor, harms, passed };
}
