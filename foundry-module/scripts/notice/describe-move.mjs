/** Converts a Foundry movement to a `Move`: how it was made, by whom, and what supports the token. */

import { staysUp } from "../core/ground/footing.mjs";
import { derivedId } from "../core/ids.mjs";
import { timingOf } from "../foundry/combat.mjs";
import { AT_EDGE, gaitOf } from "../foundry/movement.mjs";
import {
  dealsItsOwnDamage,
  isForced,
  isMarkedForced,
  isMoveOfTheCarried,
  isTileTeleport,
} from "../foundry/other-modules.mjs";
import { pushesCrossGaps } from "../foundry/rules-in-use.mjs";
import { isAutomatic } from "../foundry/scene-setup.mjs";
import { asPlace, idOf, sceneOf } from "../foundry/tokens.mjs";
import { hasBeenAt, runUpTo } from "./recent-moves.mjs";
import { isOutOfPlay } from "./submit.mjs";

/** @import { Move } from "../core/ledger/types" */
/** @import { Services } from "../services" */

/** The update option whose value is shared by tokens that were moved together. */
export const GESTURE = "hardLandingGesture";
const WIDEST_GAP = 10_000;
/** Movement actions that teleport. Foundry has `blink`; Draw Steel and Lancer have `teleport`. */
const TELEPORT_ACTIONS = ["blink", "teleport"];

/** @type {WeakMap<TokenDocument, Move>} Drags that Foundry has written only a part of. */
export const unfinished = new WeakMap();

/**
 * @param {Services} services
 * @param {TokenDocument} token
 * @param {TokenDocument.MovementOperation} movement
 * @param {object} operation
 * @param {User} mover
 * @returns {Move}
 */
export function describeMove(services, token, movement, operation, mover) {
  const { origin, destination, method, chain, passed, pending } = movement;
  const drag = derivedId(chain[0] ?? movement.id, idOf(token));
  const earlier = unfinished.get(token)?.drag === drag ? unfinished.get(token) : undefined;
  const lift = services.liftOf(token);
  const { hold } = lift;
  const { run = 0, deliberate, gap, climbs } = Object(Object(operation)[AT_EDGE]);
  const travels = origin.x !== destination.x || origin.y !== destination.y;
  const isCarried = method === "api" && (hold === "carried" || (!travels && isMoveOfTheCarried(operation)));
  const claimed = isCarried ? "carried" : howOf(movement, operation);
  const isFalseUndo = claimed === "undo" && !mover.isGM && !hasBeenAt(token, asPlace(destination));
  const how = isFalseUndo ? "script" : claimed;
  const ownGait = (/** @type {string} */ action) => {
    // Foundry treats any edit in a token's sheet as a teleport. Treat a change of elevation alone like one in the HUD.
    if (method === "config") return travels ? "teleport" : "walk";
    if (climbs === true) return "climb";
    if (isFalseUndo) return "walk";
    return isTileTeleport(operation) ? "teleport" : gaitOf(action, lift);
  };
  // A scripted move with no action gets the token's current action, which is meaningless when the token is pushed.
  const isPush = (/** @type {string} */ action) =>
    how === "script" &&
    origin.elevation === destination.elevation &&
    action === token.movementAction &&
    action !== "fly" &&
    ["climb", "within", "jump"].includes(ownGait(action));
  const gait = (/** @type {string} */ action) => (isPush(action) ? "walk" : ownGait(action));
  const [steps, ahead] = [passed, pending].map(({ waypoints }) =>
    waypoints
      .filter(({ intermediate }) => !intermediate)
      .map(({ action, ...place }) => ({ ...asPlace(place), action, gait: gait(action) })),
  );
  const timing = timingOf(token);
  const forced =
    (how === "script" || how === "walk") && (isMarkedForced(operation) || steps.some(({ action }) => isForced(action)));
  return {
    drag,
    group:
      earlier?.group ??
      (GESTURE in operation ? derivedId(idOf(mover), String(operation[GESTURE]), idOf(sceneOf(token))) : drag),
    how,
    waypoints: [
      ...(earlier?.waypoints ?? [{ ...asPlace(origin), gait: /** @type {const} */ ("walk") }]),
      ...(steps.length ? steps : [{ ...asPlace(destination), gait: /** @type {const} */ ("teleport") }]),
    ],
    pending: pending.waypoints[0] && gait(pending.waypoints[0].action),
    ahead: ahead.length ? ahead : undefined,
    runBefore:
      earlier?.runBefore ??
      Math.max(timing ? movement.history.distance : runUpTo(token, mover, asPlace(origin)), Number(run) || 0),
    deliberate: earlier?.deliberate ?? (deliberate === true || undefined),
    missedGap: earlier?.missedGap ?? (gap > 0 && gap < WIDEST_GAP ? Number(gap) : undefined),
    forced: forced || undefined,
    crossesGaps: forced ? pushesCrossGaps(services.rules.catalogue) : undefined,
    crawls: lift.grounded || steps.some(({ action }) => action === "crawl") || undefined,
    intangible: lift.intangible || undefined,
    isFalseUndo: isFalseUndo || undefined,
    mover: idOf(mover),
    gm: mover.isGM,
    lifts:
      !forced &&
      (how === "script"
        ? steps.some(({ action }) => TELEPORT_ACTIONS.includes(action))
        : mover.isGM && method !== "keyboard"),
    staysUp: staysUp(hold),
    flies: hold === "flying",
    wasPushed: steps.some(({ action }) => isPush(action)),
    automatic: isAutomatic(sceneOf(token)),
    outOfPlay: isOutOfPlay(token),
    timing,
  };
}

/**
 * @param {TokenDocument.MovementOperation} movement
 * @param {object} operation
 * @returns {Move["how"]}
 */
function howOf(movement, operation) {
  const { origin, destination, method } = movement;
  if (method === "undo" || ("isUndo" in operation && operation.isUndo)) return "undo";
  if (dealsItsOwnDamage(operation, movement)) return "system";
  const isResized = origin.width !== destination.width || origin.height !== destination.height;
  if (isResized) return "resize";
  if (isTileTeleport(operation)) return "walk";
  if (method === "paste" || ("isPaste" in operation && operation.isPaste)) return "put";
  return method === "api" ? "script" : "walk";
}
