/** Grids and region shapes. */

import { Strict, strict } from "./basics.mjs";

/** @import { Data } from "./basics.mjs" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ i: number, j: number }} Offset */

const HEX_LENGTH = 2 / Math.sqrt(3);
const CURVE_POINTS = 48;

export class Grid extends Strict {
  /** @param {Data} source */
  constructor({ type, size, distance, units }) {
    super();
    /** @type {number} */ this.type = type;
    /** @type {number} */ this.size = size;
    /** @type {number} */ this.distance = distance;
    /** @type {string} */ this.units = units;
    this.isGridless = type === 0;
    this.isHexagonal = type > 1;
    this.columns = type > 3;
    this.sizeX = size * (this.columns ? HEX_LENGTH : 1);
    this.sizeY = size * (this.isHexagonal && !this.columns ? HEX_LENGTH : 1);
  }

  /** @param {Offset} offset */
  getCenterPoint({ i, j }) {
    if (!this.isHexagonal) return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
    const [line, along] = this.columns ? [j, i] : [i, j];
    const shifted = Math.abs(line) % 2 !== this.type % 2;
    const a = (along + (shifted ? 0.5 : 0)) * this.size;
    const b = (0.75 * line + 0.5) * this.size * HEX_LENGTH;
    return this.columns ? { x: b, y: a } : { x: a, y: b };
  }

  /**
   * Returns a space's corners, clockwise. From the Foundry types, common/grid/base.
   * @type {(offset: Offset) => Point[]}
   */
  getVertices(offset) {
    const { x, y } = this.getCenterPoint(offset);
    const count = this.isHexagonal ? 6 : 4;
    const radius = this.size / 2 / Math.cos(Math.PI / count);
    const angles = Array.from(
      { length: count },
      (_, n) => ((2 * n + (this.columns ? 0 : 1) + count) * Math.PI) / count,
    );
    return angles.map((angle) => ({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) }));
  }

  /**
   * @param {Point} point
   * @returns {Offset}
   */
  getOffset({ x, y }) {
    if (!this.isHexagonal) return { i: Math.floor(y / this.size), j: Math.floor(x / this.size) };
    const away = (/** @type {Offset} */ offset) =>
      Math.hypot(this.getCenterPoint(offset).x - x, this.getCenterPoint(offset).y - y);
    return this._around({ x, y }, 1).reduce((best, offset) => (away(offset) < away(best) ? offset : best));
  }

  /**
   * Measures a path, counting a diagonal step as one space. Returns only the `distance` of Foundry's result.
   * From the Foundry types, common/grid/base.
   * @param {(Point | Offset)[]} waypoints
   */
  measurePath(waypoints) {
    // The types do not say how a grid measures between points that are off its centres.
    if (waypoints.some((end) => "i" in end === this.isGridless))
      throw new Error("The stand-in does not implement measuring between points on a grid.");
    const ends = waypoints.map((end) => ("i" in end ? this.getCenterPoint(end) : end));
    const spaces = ends.slice(1).reduce((sum, to, index) => sum + this._spaces(ends[index], to), 0);
    return strict({ distance: spaces * this.distance });
  }

  /** @type {(point: Point, reach: number) => Offset[]} */
  _around({ x, y }, reach) {
    const i = Math.floor(y / (this.sizeY * (this.isHexagonal && !this.columns ? 0.75 : 1)));
    const j = Math.floor(x / (this.sizeX * (this.columns ? 0.75 : 1)));
    const steps = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
    return steps.flatMap((down) => steps.map((across) => ({ i: i + down, j: j + across })));
  }

  /**
   * Returns the distance in grid spaces. A diagonal step counts as one.
   * @type {(from: Point, to: Point) => number}
   */
  _spaces(from, to) {
    const dx = Math.abs(to.x - from.x);
    const dy = Math.abs(to.y - from.y);
    if (this.isGridless) return Math.hypot(dx, dy) / this.size;
    if (!this.isHexagonal) return Math.round(Math.max(dx, dy) / this.size);
    const [along, lines] = (this.columns ? [dy, dx] : [dx, dy]).map(
      (pixels, axis) => pixels / this.size / (axis ? 0.75 * HEX_LENGTH : 1),
    );
    return Math.round(Math.max(lines, along + lines / 2));
  }
}

/** @type {Record<string, (shape: Data) => Point[]>} */
const OUTLINES = {
  polygon: ({ points }) =>
    Array.from({ length: points.length / 2 }, (_, n) => ({ x: points[2 * n], y: points[2 * n + 1] })),
  rectangle: ({ x, y, width, height }) =>
    OUTLINES.polygon({ points: [x, y, x + width, y, x + width, y + height, x, y + height] }),
  circle: ({ x, y, radius }) => OUTLINES.ellipse({ x, y, radiusX: radius, radiusY: radius }),
  ellipse: ({ x, y, radiusX, radiusY }) =>
    Array.from({ length: CURVE_POINTS }, (_, n) => (2 * Math.PI * n) / CURVE_POINTS).map((angle) => ({
      x: x + radiusX * Math.cos(angle),
      y: y + radiusY * Math.sin(angle),
    })),
};

/**
 * From the Foundry types, common/data/data: a rectangle turns about its centre in v13, and about its origin in v14.
 * @type {(outline: Point[], shape: Data, generation: number) => Point[]}
 */
function rotated(outline, { type, x, y, width, height, rotation }, generation) {
  if (!rotation) return outline;
  const pivot = type === "rectangle" && generation < 14 ? { x: x + width / 2, y: y + height / 2 } : { x, y };
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((rotation * Math.PI) / 180));
  return outline.map((point) => {
    const dx = point.x - pivot.x;
    const dy = point.y - pivot.y;
    return { x: pivot.x + dx * cos - dy * sin, y: pivot.y + dx * sin + dy * cos };
  });
}

/** @type {(outline: Point[], point: Point) => boolean} */
function encloses(outline, { x, y }) {
  let inside = false;
  outline.forEach((a, index) => {
    const b = outline[(index + 1) % outline.length];
    if (a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y)) inside = !inside;
  });
  return inside;
}

/**
 * A region's footprint. Unlike Foundry's, its polygons are not merged where shapes overlap.
 * @param {Data[]} shapes
 * @param {number} generation
 */
export function footprint(shapes, generation) {
  const parts = shapes.map((shape) => {
    if (!OUTLINES[shape.type]) throw new Error(`The stand-in does not implement this ${shape.type} shape.`);
    const outline = rotated(OUTLINES[shape.type](shape), shape, generation);
    return { hole: !!shape.hole, outline };
  });
  const corners = parts.flatMap(({ hole, outline }) => (hole ? [] : outline));
  const xs = corners.map(({ x }) => x);
  const ys = corners.map(({ y }) => y);
  const [x, y] = corners.length ? [Math.min(...xs), Math.min(...ys)] : [0, 0];
  const nodes = parts.map(({ hole, outline }) =>
    strict({ isHole: hole, points: outline.flatMap((point) => [point.x, point.y]) }),
  );
  return {
    bounds: { x, y, width: Math.max(x, ...xs) - x, height: Math.max(y, ...ys) - y },
    polygons: nodes.map(({ points }) => ({ points })),
    polygonTree: strict({
      [Symbol.iterator]: () => nodes.values(),
      testPoint: (/** @type {Point} */ point) =>
        parts.findLast(({ outline }) => encloses(outline, point))?.hole === false,
    }),
  };
}

/** @type {(from: Point, to: Point, wall: number[]) => boolean} */
export function crosses(from, to, [ax, ay, bx, by]) {
  const a = { x: ax, y: ay };
  const b = { x: bx, y: by };
  /** @type {(p: Point, q: Point, r: Point) => number} */
  const side = (p, q, r) => Math.sign((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x));
  return side(from, to, a) * side(from, to, b) < 0 && side(a, b, from) * side(a, b, to) < 0;
}
