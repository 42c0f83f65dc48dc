/** Tokens: their shapes, and their actors. */

import { Hooks, Strict } from "./basics.mjs";
import { classes, Document } from "./documents.mjs";
import { crosses } from "./geometry.mjs";
import { movementOf, POSITION, startMove, stopMove } from "./movement.mjs";
import { DEFAULT_LEVEL } from "./scenes.mjs";
import { generation, quirk, session } from "./session.mjs";

/** @import { Data } from "./basics.mjs" */
/** @import { Grid } from "./geometry.mjs" */

const SLOW_ANIMATION_MS = 300;

/**
 * Wraps a point so that changing it redraws the token, as changing a PIXI point does.
 * @type {(token: Token, point: { x: number, y: number }) => { x: number, y: number }}
 */
const watched = (token, point) =>
  new Proxy(point, {
    set(target, axis, value) {
      Reflect.set(target, axis, value);
      token._redraw?.();
      return true;
    },
  });

export class Token extends Strict {
  /** @param {TokenDocument} document */
  constructor(document) {
    super();
    this.document = document;
    this.id = document.id;
    this.mesh = {
      elevation: 0,
      destroyed: false,
      position: watched(this, { x: 0, y: 0 }),
      scale: watched(this, { x: 1, y: 1 }),
    };
  }
  /**
   * On a drag preview, the token being dragged.
   * @type {Token | undefined}
   */
  _original = undefined;
  /** The route of each user's drag. It stays empty, because the practice table's drags have no waypoints. */
  _plannedMovement = {};
  /** @type {Promise<void> | null} */
  movementAnimationPromise = null;
  /**
   * Set by the practice table's board. Not part of Foundry.
   * @type {(() => void) | undefined}
   */
  _redraw = undefined;
  get isPreview() {
    return !!this._original;
  }
  /** The stand-in has no vision, so only hiding counts. */
  get isVisible() {
    return !this.document._source.hidden || session.game.user.isGM;
  }
  control({ releaseOthers = true } = {}) {
    session.game.canvas.tokens._control(this, releaseOthers);
    return true;
  }
  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const { targets } = session.game.user;
    if (releaseOthers) targets.clear();
    targets[targeted ? "add" : "delete"](this);
    Hooks.callAll("practice.redraw");
  }
  _refresh() {
    this.mesh.elevation = this.document._source.elevation;
    const { x, y } = this.document.getCenterPoint(this.document._source);
    Object.assign(this.mesh.position, { x, y });
    Object.assign(this.mesh.scale, { x: 1, y: 1 });
    Hooks.callAll("refreshToken", this);
  }
  /**
   * Returns the path up to the first wall, and whether a wall cut it short.
   * @type {(waypoints: Data[], options: Data) => [Data[], boolean]}
   */
  constrainMovementPath(waypoints, { ignoreWalls }) {
    const token = this.document;
    if (ignoreWalls || !token.parent.walls.size) return [waypoints, false];
    const steps = token.getCompleteMovementPath(waypoints);
    const isStopped = (/** @type {Data} */ to, /** @type {number} */ index) =>
      index > 0 &&
      to.action !== "displace" &&
      token.parent.walls.some((/** @type {Data} */ wall) =>
        wall._stops(token.getCenterPoint(steps[index - 1]), token.getCenterPoint(to), to.level),
      );
    const count = steps.findIndex(isStopped);
    return count < 0 ? [waypoints, false] : [steps.slice(0, count), true];
  }
}

export class TokenDocument extends Document {
  /** @override */ static documentName = "Token";
  /** @override */ static field = "tokens";
  /** @override */
  static defaults = {
    ...{
      name: "",
      x: 0,
      y: 0,
      elevation: 0,
      width: 1,
      height: 1,
      shape: 4,
      hidden: false,
      displayName: 0,
      disposition: -1,
    },
    ...{ actorId: null, actorLink: false, delta: {}, movementAction: null, _movementHistory: [] },
    ...(generation >= 14 ? { level: null, depth: 1 } : {}),
  };

  /**
   * The position shown until the move's animation ends.
   * @type {Data | null}
   */
  #shown = null;
  /** @type {Token} */
  #object = new session.CONFIG.Token.objectClass(this);
  /** @type {{ base: unknown, actor: any } | undefined} */
  #synthetic;

  /**
   * @override
   * @param {Data} data
   */
  static clean(data) {
    const source = super.clean({ ...data, delta: data.delta ?? {} });
    if (generation >= 14) source.level ??= DEFAULT_LEVEL;
    else delete source.level;
    return source;
  }

  /** @param {Data} [data] */
  static getTrackedAttributes(data = Object.values(session.game.model.Actor)[0]) {
    const entries = Object.entries(data);
    const named = (/** @type {(value: any) => boolean} */ test) =>
      entries.filter(([, value]) => test(value)).map(([name]) => [name]);
    return {
      bar: named((value) => typeof value === "object" && "value" in value && "max" in value),
      value: named(Number.isFinite),
    };
  }

  /**
   * A plain update of a position is a movement too.
   * @override
   * @type {typeof Document._update}
   */
  static _update(field, scene, changes, options) {
    const movement = { ...options.movement };
    for (const changed of changes) {
      const token = scene.tokens.get(changed._id);
      const moves = token && POSITION.some((key) => key in changed && changed[key] !== token._source[key]);
      if (moves && !movement[token.id]) {
        movement[token.id] = movementOf(token, changed, options);
        Object.assign(
          changed,
          movement[token.id]?.destination ?? Object.fromEntries(POSITION.map((key) => [key, token._source[key]])),
        );
      }
      // Only changed coordinates are sent, so simultaneous moves from two tabs can combine.
      for (const key of POSITION) if (token && changed[key] === token._source[key]) delete changed[key];
      if (movement[changed._id]?.recorded)
        changed._movementHistory = [
          ...token._source._movementHistory,
          { distance: movement[changed._id].passed.distance },
        ];
    }
    return super._update(field, scene, changes, { ...options, movement });
  }

  /**
   * @override
   * @type {Document["_onUpdate"]}
   */
  _onUpdate(changed, options, user, before) {
    const movement = options.movement?.[this.id];
    if (movement) this.#shown = before;
    super._onUpdate(changed, options, user, before);
    if (changed.delta) Hooks.callAll("updateActor", this.actor, changed.delta, options, user);
    if (!movement) return;
    this._movement = { id: movement.id, user, state: movement.pending.waypoints.length ? "pending" : "completed" };
    Hooks.callAll("moveToken", this, movement, options, session.game.users.get(user));
    const arrive = () => {
      this.#shown = null;
      this.object?._refresh();
    };
    if (!quirk("slow-animation")) return arrive();
    const object = this.#object;
    const animation = new Promise((resolve) => setTimeout(resolve, SLOW_ANIMATION_MS)).then(() => {
      if (object.movementAnimationPromise === animation) object.movementAnimationPromise = null;
      arrive();
    });
    object.movementAnimationPromise = animation;
  }

  /** @type {{ id?: string, user?: string, state?: string }} */
  _movement = {};

  get x() {
    return (this.#shown ?? this._source).x;
  }
  get y() {
    return (this.#shown ?? this._source).y;
  }
  get elevation() {
    return (this.#shown ?? this._source).elevation;
  }
  get movementAction() {
    return this._source.movementAction ?? session.CONFIG.Token.movement.defaultAction;
  }
  get object() {
    return session.game.canvas.scene === this.parent ? this.#object : null;
  }
  get actor() {
    const base = session.game.actors.get(this._source.actorId);
    if (!base || this._source.actorLink) return base ?? null;
    if (this.#synthetic?.base !== base) this.#synthetic = { base, actor: new classes.actors(base._source, this) };
    return this.#synthetic?.actor;
  }

  /** @type {(waypoints: Data | Data[], options?: Data) => Promise<boolean>} */
  move(waypoints, options = {}) {
    return startMove(this, [waypoints].flat(), options);
  }
  stopMovement() {
    return stopMove(this);
  }

  /** @returns {Grid} */
  get #grid() {
    return this.parent.grid;
  }
  /** @param {Data} [position] */
  getSize(position) {
    const { width, height } = { ...this._source, ...position };
    const { isHexagonal, columns, sizeX, sizeY } = this.#grid;
    const packed = (/** @type {number} */ spaces, /** @type {boolean} */ packs) =>
      packs && spaces > 1 ? 0.75 * spaces + 0.25 : spaces;
    return { width: packed(width, columns) * sizeX, height: packed(height, isHexagonal && !columns) * sizeY };
  }
  /** @param {Data} [position] */
  getCenterPoint(position) {
    const { x = this.x, y = this.y, elevation = this.elevation } = position ?? {};
    const { width, height } = this.getSize(position);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }
  /** @param {Data} [position] */
  getSnappedPosition(position) {
    const { x, y, elevation } = { ...this._source, ...position };
    const grid = this.#grid;
    if (grid.isGridless) return { x, y, elevation };
    const centre = grid.getCenterPoint(grid.getOffset({ x: x + grid.sizeX / 2, y: y + grid.sizeY / 2 }));
    return { x: Math.round(centre.x - grid.sizeX / 2), y: Math.round(centre.y - grid.sizeY / 2), elevation };
  }
  /** @param {Data} [position] */
  getOccupiedGridSpaceOffsets(position) {
    const grid = this.#grid;
    const { x, y } = this.getSnappedPosition(position);
    const { width, height } = this.getSize(position);
    const isCovered = (/** @type {{ x: number, y: number }} */ centre) =>
      centre.x > x + grid.sizeX / 4 &&
      centre.x < x + width - grid.sizeX / 4 &&
      centre.y > y + grid.sizeY / 4 &&
      centre.y < y + height - grid.sizeY / 4;
    return grid.isGridless
      ? []
      : grid
          ._around({ x, y }, Math.ceil(Math.max(width, height) / grid.size) + 1)
          .filter((offset) => isCovered(grid.getCenterPoint(offset)));
  }
  /** @param {Data[]} waypoints */
  getCompleteMovementPath(waypoints) {
    return waypoints.flatMap((to, index) => {
      const from = waypoints[index - 1];
      const skips = !from || this.#grid.isGridless || session.CONFIG.Token.movement.actions[to.action]?.teleport;
      const steps = skips ? 1 : Math.max(1, this.#grid._spaces({ x: from.x, y: from.y }, { x: to.x, y: to.y }));
      const between = Array.from({ length: steps - 1 }, (_, step) => {
        const [x, y, elevation] = ["x", "y", "elevation"].map(
          (key) => from[key] + ((to[key] - from[key]) * (step + 1)) / steps,
        );
        const level = "level" in from ? { level: from.level } : {};
        return {
          ...to,
          ...level,
          ...this.getSnappedPosition({ x, y, elevation }),
          snapped: true,
          explicit: false,
          checkpoint: false,
          intermediate: true,
        };
      });
      return [...between, { ...to, intermediate: false }];
    });
  }
}

if (generation >= 14) {
  Object.assign(TokenDocument.prototype, {
    /**
     * Returns the centres of the token's spaces, except those that a wall cuts off (v14 types, `_constrainTestPoints`).
     * A token outside the canvas has only its own centre (foundryvtt/foundryvtt#14215).
     * @type {(this: TokenDocument, position?: Data) => { x: number, y: number }[]}
     */
    getContainmentTestPoints(position) {
      const centre = this.getCenterPoint(position);
      const { width, height } = this.parent.dimensions;
      if (centre.x < 0 || centre.y < 0 || centre.x > width || centre.y > height) return [centre];
      const points = this.getOccupiedGridSpaceOffsets(position)
        .map((offset) => this.parent.grid.getCenterPoint(offset))
        .filter((point) => !this.parent.walls.some((/** @type {Data} */ { c }) => crosses(centre, point, c)));
      return points.length ? points : [centre];
    },
  });
}
TokenDocument.define();
