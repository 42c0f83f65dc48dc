/** A token's movement: written one checkpoint at a time, by the mover's tab. */

import { Hooks, randomID } from "./basics.mjs";
import { generation, quirk, session, socket, userId } from "./session.mjs";

/** @import { Data } from "./basics.mjs" */
/** @import { TokenDocument } from "./tokens.mjs" */

export const POSITION = [
  "x",
  "y",
  "elevation",
  "width",
  "height",
  "shape",
  ...(generation >= 14 ? ["depth", "level"] : []),
];
const ANIMATION_MS = 40;

/** @type {(data: Data) => Data} */
const positionOf = (data) =>
  Object.fromEntries(POSITION.filter((key) => data[key] !== undefined).map((key) => [key, data[key]]));

/** @type {(token: TokenDocument, given: Data[]) => Data[]} */
function complete(token, given) {
  let last = positionOf(token._source);
  return given.map((waypoint, index) => {
    last = { ...last, ...positionOf(waypoint) };
    const { action = token.movementAction, snapped = false, explicit = false, checkpoint = false } = waypoint;
    if (!(action in session.CONFIG.Token.movement.actions)) throw new Error(`Invalid movement action "${action}".`);
    return {
      ...last,
      x: Math.round(last.x),
      y: Math.round(last.y),
      action,
      snapped,
      explicit,
      checkpoint: checkpoint || index === given.length - 1,
    };
  });
}

/**
 * Cuts a path short at a wall. Only a token on the viewed scene is constrained.
 * @type {(token: TokenDocument, waypoints: Data[], options: Data) => Data[]}
 */
function constrained(token, waypoints, { constrainOptions = {} }) {
  const origin = { ...waypoints[0], ...positionOf(token._source) };
  const [path, isCut] = token.object?.constrainMovementPath([origin, ...waypoints], constrainOptions) ?? [];
  if (!path || !isCut) return waypoints;
  return complete(
    token,
    path.slice(1).filter((/** @type {Data} */ step) => !step.intermediate || step === path.at(-1)),
  );
}

/**
 * Adds a checkpoint wherever the token's centre crosses the border of a region that watches movement.
 * @type {(token: TokenDocument, waypoints: Data[]) => Data[]}
 */
function withCheckpoints(token, waypoints) {
  /** @type {Data[]} */
  const regions = token.parent.regions.filter((/** @type {Data} */ region) =>
    region.behaviors.some((/** @type {Data} */ behavior) => behavior._watchesBorder),
  );
  const within = (/** @type {Data} */ place) =>
    regions.map((region) => region.testPoint(token.getCenterPoint(place))).join();
  return waypoints.flatMap((to, index) => {
    const from = waypoints[index - 1] ?? token._source;
    if (!regions.length || session.CONFIG.Token.movement.actions[to.action].teleport) return to;
    const pixels = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    const after = (/** @type {number} */ n) => {
      const [x, y] = ["x", "y"].map((key) => Math.round(from[key] + ((to[key] - from[key]) * n) / pixels));
      return { ...to, x, y, elevation: from.elevation, snapped: false, explicit: false, checkpoint: true };
    };
    const steps = Array.from({ length: Math.max(0, pixels - 1) }, (_, n) => n + 1);
    return [...steps.filter((n) => within(after(n)) !== within(after(n - 1))).map(after), to];
  });
}

/** @type {(token: TokenDocument, from: Data, waypoints: Data[]) => Data} */
function section(token, from, waypoints) {
  const { grid } = token.parent;
  const path = [from, ...waypoints];
  const spaces = waypoints.reduce(
    (sum, to, index) => sum + (to.action === "displace" ? 0 : grid._spaces(path[index], to)),
    0,
  );
  const steps = quirk("no-intermediate-steps") ? waypoints : token.getCompleteMovementPath(path).slice(1);
  return { waypoints: steps, distance: spaces * grid.distance };
}

/** @type {(token: TokenDocument, passed: Data[], pending: Data[], chain: string[], options: Data) => Data} */
function buildMovement(token, passed, pending, chain, options) {
  const origin = positionOf(token._source);
  const destination = positionOf(passed[passed.length - 1]);
  const walked = section(token, origin, passed);
  if (quirk("origin-in-passed")) walked.waypoints.unshift({ ...passed[0], ...origin });
  const isIn = (/** @type {Data} */ combat) =>
    combat.started && combat.combatants.some((/** @type {Data} */ { tokenId }) => tokenId === token.id);
  return {
    id: randomID(),
    chain,
    origin,
    destination,
    passed: walked,
    pending: section(token, destination, pending),
    history: {
      distance: token._source._movementHistory.reduce(
        (/** @type {number} */ sum, /** @type {Data} */ { distance }) => sum + distance,
        0,
      ),
    },
    constrainOptions: options.constrainOptions ?? {},
    autoRotate: options.autoRotate ?? false,
    showRuler: options.showRuler ?? false,
    recorded: session.game.combats.some(isIn),
    method: options.method ?? (options.isUndo ? "undo" : options.isPaste ? "paste" : "api"),
  };
}

/**
 * Builds the movement for a plain position update. Returns undefined if a wall or a hook blocks the move.
 * @type {(token: TokenDocument, changed: Data, options: Data) => Data | undefined}
 */
export function movementOf(token, changed, options) {
  const waypoints = constrained(token, complete(token, [changed]), options);
  const movement = waypoints.length ? buildMovement(token, waypoints, [], [], options) : undefined;
  return movement && Hooks.call("preMoveToken", token, movement, options) ? movement : undefined;
}

/**
 * Moves a token along waypoints.
 * In v13 the promise settles at the first checkpoint; in v14, when the whole move ends.
 * @type {(token: TokenDocument, given: Data[], options: Data) => Promise<boolean>}
 */
export async function startMove(token, given, options) {
  if (options.method === "hud" && generation < 14) throw new Error('"hud" is not a movement method in v13.');
  /** @type {(waypoints: Data[], chain: string[]) => Promise<boolean>} */
  const write = async (waypoints, chain) => {
    const count = waypoints.findIndex(({ checkpoint }) => checkpoint) + 1;
    const movement = buildMovement(token, waypoints.slice(0, count), waypoints.slice(count), chain, options);
    if (!Hooks.call("preMoveToken", token, movement, options)) return false;
    await token.update(movement.destination, { ...options, movement: { [token.id]: movement } });
    if (count === waypoints.length) return true;
    const rest = new Promise((resolve) => setTimeout(resolve, ANIMATION_MS)).then(() => {
      if (session.game.paused && !session.game.user.isGM) stopMove(token);
      const { id, state } = token._movement;
      const goesOn = quirk("drag-outlives-other-moves") || (id === movement.id && state === "pending");
      return goesOn && write(waypoints.slice(count), [...chain, movement.id]);
    });
    return generation >= 14 ? rest : true;
  };
  const waypoints = withCheckpoints(token, constrained(token, complete(token, given), options));
  return waypoints.length > 0 && write(waypoints, []);
}

/** @param {TokenDocument} token */
export function stopMove(token) {
  if (token._movement.user !== userId) throw new Error("Only the user who began a movement can stop it.");
  if (token._movement.state !== "pending") return token._movement.state === "stopped";
  token._movement.state = "stopped";
  Hooks.callAll("stopToken", token);
  if (!quirk("stop-stays-local")) socket.emit("stopToken", [token.parent.id, token.id]);
  return true;
}

socket.on("stopToken", (/** @type {string[]} */ [scene, token]) =>
  Hooks.callAll("stopToken", session.game.scenes.get(scene).tokens.get(token)),
);
