/** Rechecks what supports a token after any change, other than its own move, that could remove the support. */

import { lossBetween } from "../core/ground/footing.mjs";
import { onFloor, samePlace } from "../core/ground/ground.mjs";
import { derivedId, MODULE_ID } from "../core/ids.mjs";
import { nextTask } from "../core/tasks.mjs";
import { timingOf } from "../foundry/combat.mjs";
import { holderOf, parseHookArgs, WRITES } from "../foundry/hooks.mjs";
import { isOwnMove } from "../foundry/movement.mjs";
import { gameSystem } from "../foundry/game-system.mjs";
import { isAutomatic } from "../foundry/scene-setup.mjs";
import { onceStill } from "../foundry/stillness.mjs";
import { timelineOf } from "../foundry/stored.mjs";
import { footingOf, onGroundChange, risenFloor, terrainOf } from "../foundry/terrain.mjs";
import { idOf, sceneOf } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";
import { idOfChange, isOutOfPlay, submitInBackground } from "./submit.mjs";

/** @import { Command } from "../core/commands" */
/** @import { Footing, Loss } from "../core/ground/types" */
/** @import { Services } from "../services" */
/**
 * A `Change` is one document write. `certain` means that a loss of flight in that write is a fall, not an offer.
 * @typedef {{ options: object, mover: string, certain?: boolean }} Change
 * @typedef {Footing & { grounded: boolean, ignoresBase: boolean }} Seen
 * @typedef {{ token: TokenDocument, before: Seen, what: Loss | "returned" | "risen" }} Difference
 */

/** @param {Services} services */
export function watchFooting(services) {
  const footings = new Footings(services);
  noteEveryScene(footings).catch(report);
  Hooks.on("createScene", (scene) => scene.tokens.forEach(footings.note));
  Hooks.on("createToken", footings.note);

  onGroundChange((scene, options, mover) => footings.review(scene.tokens.contents, { options, mover }));

  const sheetChanged = (/** @type {unknown[]} */ ...args) => {
    const { document, options, userId: mover } = parseHookArgs(args);
    const actor = holderOf(document, Actor);
    const isTheirs = (/** @type {TokenDocument} */ token) =>
      actor?.parent instanceof TokenDocument ? actor.parent === token : token.actorId === actor?.id;
    const change = { options, mover, certain: !gameSystem().dropsFliers?.() };
    if (actor) footings.review(footings.aloft.filter(isTheirs), change);
  };
  Hooks.on("updateActor", sheetChanged);
  for (const action of WRITES) {
    Hooks.on(`${action}ActiveEffect`, sheetChanged);
    Hooks.on(`${action}Item`, sheetChanged);
  }

  // A mount lists its riders, so a change to one token or tile can drop another.
  const carrierChanged = (/** @type {unknown[]} */ ...args) => {
    const { document, options, userId: mover } = parseHookArgs(args);
    footings.review(
      footings.aloft.filter(({ parent }) => parent === Object(document).parent),
      { options, mover },
    );
  };
  for (const hook of /** @type {const} */ (["deleteToken", "deleteTile", "updateTile"])) Hooks.on(hook, carrierChanged);
  Hooks.on("updateToken", (token, changed, options, mover) => {
    const isResized = ["width", "height", "shape"].some((key) => key in changed);
    // Cycling through movement actions passes "walk", so a changed action only gives an offer to fall.
    const change = { options, mover, certain: !("movementAction" in changed) };
    footings.review([token], change, { isJudged: !isResized });
    if ("flags" in changed) carrierChanged(token, options, mover);
  });
  Hooks.on("updateScene", (scene, changed, options, mover) => {
    if (foundry.utils.hasProperty(changed, `flags.${MODULE_ID}.setup`))
      carrierChanged({ parent: scene }, options, mover);
  });
}

/**
 * Records every token's footing. The active and viewed scenes are read at once, and the rest one per task, so that a
 * world with hundreds of scenes does not block the page.
 * @param {Footings} footings
 */
async function noteEveryScene(footings) {
  const byUse = Map.groupBy(game.scenes, (scene) => scene.active || scene === canvas.scene);
  for (const scene of byUse.get(true) ?? []) scene.tokens.forEach(footings.note);
  for (const scene of byUse.get(false) ?? []) {
    await nextTask();
    scene.tokens.forEach(footings.note);
  }
}

/** Each token's footing as this tab last saw it. */
class Footings {
  /** @type {WeakMap<TokenDocument, Seen>} */
  #seen = new WeakMap();
  /** @type {Set<TokenDocument>} */
  #aloft = new Set();
  #services;

  /** @param {Services} services */
  constructor(services) {
    this.#services = services;
  }

  /** The tokens that are not on the ground. */
  get aloft() {
    for (const token of this.#aloft) if (!exists(token)) this.#aloft.delete(token);
    return [...this.#aloft];
  }

  /** @param {TokenDocument} token */
  note = (token) => {
    let grounded = false;
    const holdOf = () => {
      const lift = this.#services.liftOf(token);
      grounded = lift.grounded;
      return lift.hold;
    };
    const plain = footingOf(token, undefined, { holdOf });
    const ignoresBase = hasLostLastSurface(token, this.#seen.get(token), plain);
    const now = {
      ...(ignoresBase ? footingOf(token, undefined, { holdOf, ignoresBase }) : plain),
      grounded,
      ignoresBase,
    };
    this.#seen.set(token, now);
    this.#aloft[now.airborne ? "add" : "delete"](token);
    return now;
  };

  /**
   * @param {TokenDocument[]} tokens
   * @param {Change} change
   * @param {{ isJudged?: boolean }} [how] `isJudged`: the leader also judges this change as a move, so lost ground or
   *   grip is not reported here.
   */
  review(tokens, change, { isJudged = false } = {}) {
    /** @type {Difference[]} */
    const differences = [];
    for (const token of tokens) {
      const before = this.#seen.get(token);
      const now = this.note(token);
      const what = before && differenceOf(token, before, now, change);
      const isOwnMoveAlone = isJudged && (what === "ground" || what === "letGo");
      if (before && what && !isOwnMoveAlone) differences.push({ token, before, what });
    }
    // Without `modifiedTime` the GM tabs cannot derive the same command id, so only the leader reports the change.
    if (!("modifiedTime" in change.options) && !this.#services.leader.isLeader) return;
    for (const [scene, onScene] of Map.groupBy(differences, ({ token }) => sceneOf(token)))
      for (const alike of isAutomatic(scene) ? Map.groupBy(onScene, ({ what }) => what).values() : [])
        this.#report(scene, alike, change).catch(report);
  }

  /**
   * @param {Scene} scene
   * @param {Difference[]} alike
   * @param {Change} change
   */
  async #report(scene, alike, { options, mover, certain = false }) {
    const [{ what: loss }] = alike;
    const tokens = alike.map(({ token }) => token);
    const group = idOfChange(Object(options).modifiedTime, mover);
    const id = derivedId(group, idOf(scene), loss, idOf(tokens[0]));
    const submit = (/** @type {Command} */ command) => submitInBackground(this.#services, command, id);
    if (loss === "returned") return submit({ type: "supportReturned", scene: idOf(scene), tokens: tokens.map(idOf) });
    // Wait, because a deck and its passengers, or a rider and its flags, are updated in separate writes.
    if (loss !== "flight") await onceStill(scene);
    if (loss === "risen") {
      const places = alike.flatMap(({ token, before }) => {
        const floor = exists(token) && risenFloor(token, before);
        return floor ? [[idOf(token), onFloor(before.place, floor)]] : [];
      });
      return submit({ type: "place", scene: idOf(scene), places: Object.fromEntries(places) });
    }
    const fallers = tokens
      .filter((token) => exists(token) && isUnsupported(this.#seen.get(token), loss))
      .map((token) => ({
        token: idOf(token),
        // While the token has a fall queued, that fall's own writes may have caused the loss of flight.
        certain: loss === "flight" && certain && !isOutOfPlay(token) && !timelineOf(token).tracks.movement.queue.length,
        timing: timingOf(token),
        ignoresBase: this.#seen.get(token)?.ignoresBase,
      }));
    if (fallers.length) submit({ type: "lostSupport", scene: idOf(scene), loss, group, mover, fallers });
  }
}

/**
 * @param {TokenDocument} token
 * @param {Seen} before
 * @param {Seen} now
 * @param {Change} change
 * @returns {Difference["what"] | undefined}
 */
function differenceOf(token, before, now, { options }) {
  if (now.stance !== "ground" && risenFloor(token, before, now)) return "risen";
  if (before.stance === "air" && now.stance !== "air") return isOwnMove(options) ? undefined : "returned";
  // `clingsAt` is saved only after the climbing move, so `before` may not show the grip yet.
  const losesGrip =
    now.stance === "air" && !(now.grounded && before.grounded) && samePlace(timelineOf(token).clingsAt, now.place);
  return losesGrip ? "letGo" : lossBetween(before, now);
}

/** @type {(seen: Seen | undefined, loss: Loss) => boolean} */
const isUnsupported = (seen, loss) => seen?.stance === "air" || (loss === "flight" && seen?.hold === "steering");

/**
 * Whether the token stood on the last surface of an upper level, and that surface is gone. A level with no surfaces is
 * assumed to be solid floor, which must not catch this token.
 * @param {TokenDocument} token
 * @param {Seen | undefined} before
 * @param {Footing} now
 */
function hasLostLastSurface(token, before, { stance, floor, place }) {
  if (!before || stance !== "ground" || !floor?.assumed || !samePlace(before.place, place)) return false;
  if (before.ignoresBase) return true;
  return (
    !!before.floor?.id &&
    terrainOf(sceneOf(token)).levels.some(({ bottom }) => bottom < floor.height) &&
    floor.height > 0
  );
}

/** @param {TokenDocument} token */
const exists = (token) => game.scenes.get(token.parent?.id ?? "")?.tokens.get(idOf(token)) === token;
