/** Scenes, regions and levels. */

import { Strict, strict } from "./basics.mjs";
import { Document } from "./documents.mjs";
import { footprint, Grid } from "./geometry.mjs";
import { generation, quirk, session } from "./session.mjs";

/** @import { Data } from "./basics.mjs" */

export const DEFAULT_LEVEL = "defaultLevel0000";
const v14 = generation >= 14;

/**
 * Defaults for the v14 core behaviours whose data the practice table reads.
 * @type {Record<string, Data>}
 */
const V14_BEHAVIORS = { defineSurface: { placement: "bottom", move: true }, changeLevel: { movementActions: [] } };

/** @param {Data} range */
const prepareRange = ({ bottom, top, ...rest }) =>
  quirk("unbounded-stays-null")
    ? { bottom, top, ...rest }
    : { bottom: bottom ?? -Infinity, top: top ?? Infinity, ...rest };

class Field {
  /** @param {Data} options */
  constructor(options = {}) {
    this.options = options;
  }
}
export const fields = strict({
  NumberField: class extends Field {},
  StringField: class extends Field {},
  BooleanField: class extends Field {
    constructor() {
      super({ initial: false });
    }
  },
});

export class RegionBehaviorType extends Strict {
  /** @param {Data} source */
  constructor(source) {
    super();
    /** @type {Record<string, Field>} */
    const schema = /** @type {any} */ (this.constructor).defineSchema();
    for (const [name, { options }] of Object.entries(schema)) {
      const value = source[name] === undefined ? options.initial : source[name];
      if (options.choices && value && !(value in options.choices))
        throw new Error(`${name}: ${value} is not a valid choice.`);
      Object.assign(this, { [name]: value });
    }
  }
}

export class RegionBehavior extends Document {
  /** @override */ static documentName = "RegionBehavior";
  /** @override */ static field = "behaviors";
  /** @override */ static defaults = { name: "", type: "", system: {}, disabled: false };

  get system() {
    const { type, system } = this._source;
    if (type in V14_BEHAVIORS && !v14) throw new Error(`${type} is not a region behaviour in v13.`);
    const Model = session.CONFIG.RegionBehavior.dataModels[type];
    return this._cached("system", () => (Model ? new Model(system) : { ...V14_BEHAVIORS[type], ...system }));
  }
  /**
   * Foundry makes a checkpoint at a region's border only for a behaviour that watches moves in or out
   * (foundryvtt/foundryvtt#11627).
   */
  get _watchesBorder() {
    const { type, system, disabled } = this._source;
    const events = [
      ...Object.keys(session.CONFIG.RegionBehavior.dataModels[type]?.events ?? {}),
      ...(system.events ?? []),
    ];
    const isCore = type === "changeLevel" || type === "teleportToken";
    return !disabled && (isCore || events.includes("tokenMoveIn") || events.includes("tokenMoveOut"));
  }
}

export class Region extends Document {
  /** @override */ static documentName = "Region";
  /** @override */ static field = "regions";
  /** @override */ static embedded = ["behaviors"];
  /** @override */
  static defaults = {
    name: "Region",
    color: null,
    shapes: [],
    elevation: { bottom: null, top: null },
    ...(v14 ? { levels: [], hidden: false, attachment: { token: null } } : {}),
  };

  get #footprint() {
    return this._cached("footprint", () => footprint(this._source.shapes, generation));
  }
  get bounds() {
    return this.#footprint.bounds;
  }
  get polygons() {
    return this.#footprint.polygons;
  }
  get polygonTree() {
    return this.#footprint.polygonTree;
  }
  get elevation() {
    return prepareRange(this._source.elevation);
  }
  /** @param {{ x: number, y: number, elevation: number }} point */
  testPoint(point) {
    const { bottom, top, topInclusive = !v14 } = this._source.elevation;
    const below = point.elevation < (top ?? Infinity) || (topInclusive && point.elevation === top);
    return below && point.elevation >= (bottom ?? -Infinity) && this.polygonTree.testPoint(point);
  }
}
if (v14) {
  Object.defineProperty(Region.prototype, "levels", {
    get() {
      return new Set(this._source.levels);
    },
  });
}

class Level extends Document {
  /** @override */ static documentName = "Level";
  /** @override */ static field = "levels";
  /** @override */ static defaults = { name: "Level", elevation: { bottom: 0, top: 20 } };

  get elevation() {
    return { ...prepareRange(this._source.elevation), base: this._source.elevation.bottom ?? 0 };
  }
}

class Tile extends Document {
  /** @override */ static documentName = "Tile";
  /** @override */ static field = "tiles";
  /** @override */ static defaults = {
    x: 0,
    y: 0,
    width: 0,
    height: 0,
    elevation: 0,
    hidden: false,
    texture: { anchorX: 0.5, anchorY: 0.5 },
    ...(v14 ? { levels: [] } : {}),
  };
}

class Drawing extends Document {
  /** @override */ static documentName = "Drawing";
  /** @override */ static field = "drawings";
  /** @override */ static defaults = {
    x: 0,
    y: 0,
    elevation: 0,
    text: "",
    shape: { width: 0, height: 0 },
    ...(v14 ? { levels: [] } : {}),
  };
}

/** From the Foundry types, client/documents/wall and common/constants. */
class Wall extends Document {
  /** @override */ static documentName = "Wall";
  /** @override */ static field = "walls";
  /** @override */ static defaults = {
    c: [],
    move: 20,
    sight: 20,
    light: 20,
    door: 0,
    ds: 0,
    dir: 0,
    ...(v14 ? { levels: [] } : {}),
  };

  /** @type {(from: Data, to: Data, level?: string) => boolean} */
  _stops(from, to, level) {
    const { c, move, door, ds, dir, levels = [] } = this._source;
    if (!move || (door && ds === 1) || (levels.length && !levels.includes(level))) return false;
    const along = { x: c[2] - c[0], y: c[3] - c[1] };
    const path = { x: to.x - from.x, y: to.y - from.y };
    const cross = (/** @type {Data} */ a, /** @type {Data} */ b) => a.x * b.y - a.y * b.x;
    const start = { x: from.x - c[0], y: from.y - c[1] };
    const onWall = cross(start, path) / cross(along, path);
    const onPath = cross(start, along) / cross(along, path);
    const isFreeSide = dir === (cross(along, start) < 0 ? 2 : 1);
    return !isFreeSide && onWall >= 0 && onWall <= 1 && onPath > 0 && onPath <= 1;
  }
}

export class Scene extends Document {
  /** @override */ static documentName = "Scene";
  /** @override */ static field = "scenes";
  /** @override */ static embedded = [...(v14 ? ["levels"] : []), "tokens", "regions", "tiles", "drawings", "walls"];
  /** @override */
  static defaults = {
    name: "",
    active: false,
    navigation: true,
    width: 4000,
    height: 3000,
    padding: 0.25,
    grid: { type: 1, size: 100, distance: 5, units: "ft" },
  };

  /**
   * @override
   * @param {Data} data
   */
  static clean(data) {
    return super.clean(v14 && !data.levels?.length ? { ...data, levels: [{ _id: DEFAULT_LEVEL }] } : data);
  }

  get grid() {
    return this._cached("grid", () => new Grid(this._source.grid));
  }
  get dimensions() {
    const { width, height, padding, grid } = this._source;
    const [sceneX, sceneY] = [width, height].map((length) => Math.ceil((length * padding) / grid.size) * grid.size);
    return {
      sceneX,
      sceneY,
      sceneWidth: width,
      sceneHeight: height,
      width: width + 2 * sceneX,
      height: height + 2 * sceneY,
    };
  }
  async activate() {
    for (const other of session.game.scenes) if (other.active && other !== this) await other.update({ active: false });
    return this.update({ active: true });
  }
  /** @param {{ level?: string }} [options] */
  async view({ level } = {}) {
    session.game.canvas._view(this, level);
    return this;
  }
}

for (const Class of [RegionBehavior, Region, Level, Tile, Drawing, Wall, Scene]) Class.define();
