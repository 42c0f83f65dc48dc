/**
 * Cuts a walk short before it is sent: at an edge, or at the foot of a cliff. Otherwise the token would cross the whole
 * chasm first, uncovering fog and setting off whatever lies beyond.
 */

import { samePlace } from "../core/ground/ground.mjs";
import { isCrossing } from "../core/kinds/descent.mjs";
import { AT_EDGE, gapOf, isOwnMove, rulerOf, sweepMove } from "../foundry/movement.mjs";
import { requestLeap } from "../foundry/requests.mjs";
import { setting } from "../foundry/settings.mjs";
import { asPlace, idOf, placeOf, pointsOf, sceneOf } from "../foundry/tokens.mjs";
import { length, notify, report, t } from "../foundry/words.mjs";
import { describeMove } from "./describe-move.mjs";
import { meantElevation } from "./key-steps.mjs";
import { fromOwnHeight } from "./own-heights.mjs";

/** @import { Drop, Place, Point, Verdict } from "../core/ground/types" */
/** @import { Move } from "../core/ledger/types" */
/** @import { Plan } from "../foundry/movement.mjs" */
/** @import { Services } from "../services" */
/** @typedef {TokenDocument.MovementOperation} Movement */

/**
 * The place where a move must stop, on the way to waypoint number `leg`. Has `drop` at an edge and `top` at a cliff.
 * @typedef {{ place: Place, leg: number } & Pick<Verdict, "drop" | "obstacle" | "top">} Cut
 */

/**
 * @typedef {object} Questions
 * @property {(token: TokenDocument, drop: Drop, approach: { run: number, crawls: boolean | undefined }) => unknown} askAtEdge
 * @property {(token: TokenDocument, foot: Place, top: Place) => unknown} askAtCliff
 */

const SHORTENED = "hardLandingShortened";
const WALK = /** @type {const} */ ("walk");

/** @type {(a: Point, b: Point) => boolean} */
const isSameSpot = (a, b) => a.x === b.x && a.y === b.y;

/**
 * @param {Services} services
 * @param {Questions} questions
 */
export function stopAtEdges(services, questions) {
  Hooks.on("preMoveToken", (token, movement, operation) => {
    const { method, chain, passed, pending, origin } = movement;
    const isByHand = method === "keyboard" || (method === "dragging" && !game.user.isGM);
    if (!isByHand || chain.length || isOwnMove(operation) || SHORTENED in operation) return true;
    if (!game.user.isGM && awaitsCheck(services, token)) {
      notify("info", t("Notice.checkFirst", { name: token.name }));
      return false;
    }
    const given = [...passed.waypoints, ...pending.waypoints].filter(
      (stop, index) => !stop.intermediate && (index > 0 || !samePlace(asPlace(stop), asPlace(origin))),
    );
    const meant = method === "keyboard" ? meantElevation(token, origin, given.at(-1)) : undefined;
    const stops = given.map((stop) => ({ ...stop, elevation: meant ?? stop.elevation }));
    const whole = { ...movement, passed: { ...passed, waypoints: stops }, pending: { ...pending, waypoints: [] } };
    const move = fromOwnHeight(token, describeMove(services, token, whole, operation, game.user));
    if (move.how !== "walk" || !move.automatic || move.forced) return true;

    const cut = cutOf(token, move);
    const asks = setting("askAtEdges") && !game.user.isGM && !(AT_EDGE in operation);
    const question = asks && cut && questionAt(token, move, cut, questions);
    const needsLeap = !question && !game.user.isGM && game.users.activeGM && gapOf(token, move);
    const endsAsSent = !cut || (cut.leg === stops.length - 1 && isSameSpot(cut.place, stops[cut.leg]));
    if (!question && !needsLeap && endsAsSent && meant === undefined) return true;

    // Foundry lets a path be refused but not edited, so the right one is sent as a new move.
    const sendAgain = async () => {
      if (question) return sendAsFarAs(token, whole, question.cut, operation).then(question.ask);
      const end = needsLeap ? await cutAfterLeap(token, move) : cut;
      if (end?.obstacle === "cliff") notify("info", cliffNotice(token, move, end));
      return sendAsFarAs(token, whole, end, operation);
    };
    sendAgain().catch(report);
    return false;
  });
}

/**
 * Whether the token is waiting for the answer to a climb or Long Jump check.
 * @type {(services: Services, token: TokenDocument) => boolean}
 */
function awaitsCheck(services, token) {
  const ledger = services.ledger();
  const [first] = ledger.peekTimeline(idOf(sceneOf(token)), idOf(token)).tracks.movement.queue;
  const entry = ledger.eventEntry(first);
  return !!entry && isCrossing(entry) && entry.wait === "choice";
}

/** @type {(token: TokenDocument, move: Move, cut: Cut) => string} */
function cliffNotice(token, { crawls }, { place, top }) {
  const { name } = token;
  if (!top) return t("Notice.cliffInTheWay", { name });
  const height = length(top.elevation - place.elevation, sceneOf(token).grid.units);
  return t(crawls ? "Notice.cliffWhileDown" : "Notice.cliff", { name, height });
}

/**
 * The question to ask a player whose move is cut short, and where the token waits for the answer. Uses the ground as
 * players see it, so that a hidden pit neither causes nor changes a question.
 * @param {TokenDocument} token
 * @param {Move} move
 * @param {Cut} cut
 * @param {Questions} questions
 */
function questionAt(token, move, cut, { askAtEdge, askAtCliff }) {
  const { top, place } = cut;
  if (top) return { cut, ask: () => askAtCliff(token, place, top) };
  // Treat climbing as walking, so that a climber about to lose their grip is asked at the edge.
  const waypoints = move.waypoints.map((stop) => (stop.gait === "climb" ? { ...stop, gait: WALK } : stop));
  const seen = cutOf(token, { ...move, waypoints }, { asPlayersSee: true });
  const drop = seen?.drop;
  if (!seen || !drop?.floor || (cut.drop?.floor?.hidden && !isSameSpot(drop.start, place))) return undefined;
  const waiting = { ...seen, place: drop.back };
  return { cut: waiting, ask: () => askAtEdge(token, drop, { run: runTo(token, move, waiting), crawls: move.crawls }) };
}

/**
 * Recomputes the cut with the token's leap distance. If no GM answers, the move is sent whole for the leader to judge.
 * @type {(token: TokenDocument, move: Move) => Promise<Cut | undefined>}
 */
const cutAfterLeap = (token, move) =>
  requestLeap(token).then(
    (leap) => cutOf(token, { ...move, leap }),
    () => undefined,
  );

/**
 * @param {TokenDocument} token
 * @param {Movement} movement With the whole drag as passed.
 * @param {Cut | undefined} cut
 * @param {object} operation
 */
async function sendAsFarAs(token, { origin, passed, method, autoRotate, showRuler, constrainOptions }, cut, operation) {
  const stops = passed.waypoints;
  // The last leg keeps its starting elevation, because a change would be judged as a deliberate vertical move.
  const { elevation } = stops[(cut?.leg ?? 0) - 1] ?? origin;
  const kept = cut
    ? [...stops.slice(0, cut.leg), { ...stops[cut.leg], x: cut.place.x, y: cut.place.y, elevation }]
    : stops;
  const waypoints = kept.map(({ action, snapped, explicit, checkpoint, ...place }) => ({
    ...asPlace(place),
    ...{ action, snapped, explicit, checkpoint },
  }));
  // Let Foundry finish cancelling the original move first.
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
 * @param {TokenDocument} token
 * @param {Move} move
 * @param {Plan} [plan]
 * @returns {Cut | undefined}
 */
function cutOf(token, move, plan) {
  const endOf = (/** @type {number} */ legs) => {
    const waypoints = move.waypoints.slice(0, legs + 1);
    const ahead = move.waypoints.slice(legs + 1);
    const part = { ...move, waypoints, pending: ahead[0]?.gait, ahead: ahead.length ? ahead : undefined };
    const { drop, doubt, stop, obstacle, top } = sweepMove(token, part, plan);
    if (stop) return { place: stop, leg: legs - 1, obstacle, top };
    // Stop at a drop only if a GM is online to resolve the fall. A climber stops at the first space with no hold.
    const isCut = drop && (!doubt || doubt === "letGo") && game.users.activeGM;
    // A token that can try a Long Jump moves to the far side, so that the leader sees the whole gap.
    return isCut ? { place: drop.farSide ?? drop.start, leg: legs - 1, drop } : undefined;
  };
  if (!endOf(move.waypoints.length - 1)) return undefined;
  for (let legs = 1; ; legs++) {
    const cut = endOf(legs);
    if (cut) return cut;
  }
}
