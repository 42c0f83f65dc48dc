/**
 * Cuts a walk short before it is sent: at the first space with no floor, or at the side of a pit. Otherwise the token
 * would cross the whole chasm first, uncovering fog and setting off whatever lies beyond.
 */

import { samePlace } from "../core/ground/ground.mjs";
import { AT_EDGE, gapOf, isOwnMove, rulerOf, traceMove } from "../foundry/movement.mjs";
import { requestLeap } from "../foundry/requests.mjs";
import { setting } from "../foundry/settings.mjs";
import { asPlace, placeOf, pointsOf } from "../foundry/tokens.mjs";
import { notify, report, t } from "../foundry/words.mjs";
import { describeMove } from "./describe-move.mjs";

/** @import { Drop, Point } from "../core/ground/types" */
/** @import { Move } from "../core/ledger/types" */
/** @import { Services } from "../services" */
/** @typedef {TokenDocument.MovementOperation} Movement */
/** @typedef {{ place: Point, leg: number, drop?: Drop | undefined }} Cut Without a `drop`, it is at the side of a pit. */
/** @typedef {(token: TokenDocument, drop: Drop, run: number) => unknown} AskAtEdge */

const SHORTENED = "hardLandingShortened";

/** @type {(a: Point, b: Point) => boolean} */
const isSameSpot = (a, b) => a.x === b.x && a.y === b.y;

/**
 * @param {Services} services
 * @param {AskAtEdge} askAtEdge
 */
export function stopAtEdges(services, askAtEdge) {
  Hooks.on("preMoveToken", (token, movement, operation) => {
    const { method, chain, passed, pending } = movement;
    const isByHand = method === "keyboard" || (method === "dragging" && !game.user.isGM);
    if (!isByHand || chain.length || isOwnMove(operation) || SHORTENED in operation) return true;
    const stops = [...passed.waypoints, ...pending.waypoints].filter(
      (stop, index) => !stop.intermediate && (index > 0 || !samePlace(asPlace(stop), asPlace(movement.origin))),
    );
    const whole = { ...movement, passed: { ...passed, waypoints: stops }, pending: { ...pending, waypoints: [] } };
    const move = describeMove(services, token, whole, operation, game.user);
    if (move.how !== "walk" || !move.automatic) return true;

    // Foundry lets a path be refused but not edited, so the shorter one is sent as a new move.
    const send = (/** @type {Cut | undefined} */ cut) => sendAsFarAs(token, whole, cut, operation);
    const cut = cutOf(token, move);
    const asks = setting("askAtEdges") && !game.user.isGM && !(AT_EDGE in operation);
    if (asks && cut?.drop && !cut.drop.floor?.hidden) {
      const { drop } = cut;
      send({ ...cut, place: drop.back })
        .then(() => askAtEdge(token, drop, runTo(token, move, { ...cut, place: drop.back })))
        .catch(report);
    } else if (!game.user.isGM && game.users.activeGM && gapOf(token, move)) {
      requestLeap(token)
        .then(
          (leap) => cutOf(token, { ...move, leap }),
          () => undefined,
        )
        .then(send)
        .catch(report);
    } else if (cut && !(cut.leg === stops.length - 1 && isSameSpot(cut.place, stops[cut.leg]))) send(cut).catch(report);
    else return true;
    return false;
  });
}

/**
 * @param {TokenDocument} token
 * @param {Movement} movement With the whole drag as passed.
 * @param {Cut | undefined} cut
 * @param {object} operation
 */
async function sendAsFarAs(token, { origin, passed, method, autoRotate, showRuler, constrainOptions }, cut, operation) {
  if (cut && !cut.drop) notify("info", t("Notice.sideOfPit", { name: token.name }));
  const stops = passed.waypoints;
  const kept = cut ? [...stops.slice(0, cut.leg), { ...stops[cut.leg], x: cut.place.x, y: cut.place.y }] : stops;
  const waypoints = kept.map(({ action, snapped, explicit, checkpoint, ...place }) => ({
    ...asPlace(place),
    ...{ action, snapped, explicit, checkpoint },
  }));
  // The refused move must be over first.
  await Promise.resolve();
  const hasMoved = !samePlace(placeOf(token), asPlace(origin));
  if (hasMoved || (cut?.leg === 0 && isSameSpot(cut.place, origin))) return;
  const ours = { [SHORTENED]: true, [AT_EDGE]: { ...Object(operation)[AT_EDGE], gap: cut?.drop?.gap } };
  await token.move(waypoints, { method, autoRotate, showRuler, constrainOptions, ...ours });
}

/**
 * @param {TokenDocument} token
 * @param {Move} move
 * @param {Cut} cut
 */
function runTo(token, { waypoints, runBefore = 0 }, { leg, place }) {
  const way = [...waypoints.slice(0, leg + 1), { ...waypoints[0], ...place }].map((stop) => pointsOf(token, stop)[0]);
  return way.slice(1).reduce((run, point, index) => run + rulerOf(token)(way[index], point), runBefore);
}

/**
 * Where a move must end, and on the way to which of its waypoints.
 * @param {TokenDocument} token
 * @param {Move} move
 * @returns {Cut | undefined}
 */
function cutOf(token, move) {
  const endOf = (/** @type {number} */ legs) => {
    const waypoints = move.waypoints.slice(0, legs + 1);
    const ahead = move.waypoints.slice(legs + 1);
    const part = { ...move, waypoints, pending: ahead[0]?.gait, ahead: ahead.length ? ahead : undefined };
    const { drop, doubt, stop } = traceMove(token, part);
    if (stop) return { place: stop, leg: legs - 1 };
    // With no GM there, nobody would make it fall.
    return drop && !doubt && game.users.activeGM ? { place: drop.start, leg: legs - 1, drop } : undefined;
  };
  if (!endOf(move.waypoints.length - 1)) return undefined;
  for (let legs = 1; ; legs++) {
    const cut = endOf(legs);
    if (cut) return cut;
  }
}
