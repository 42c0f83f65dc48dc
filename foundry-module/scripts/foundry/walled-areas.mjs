/** The outline of the area that walls enclose around a point. It uses Clipper, which Foundry ships. */

import { distanceBetween } from "../core/ground/contact.mjs";
import { covers } from "../core/ground/ground.mjs";
import { linesThatMayBound, withoutTrees } from "../core/ground/clusters.mjs";
import {
  apart,
  besideLine,
  boundsOf,
  boxAround,
  encloses,
  footprintOf,
  nearestOn,
  offset,
  signedArea,
} from "../core/ground/outlines.mjs";

/** @import { Box, Line, Point } from "../core/ground/types" */

/** In spaces. Walls are made this thick on each side, which closes gaps of twice as much. */
const THICKNESS = 1 / 8;
/** In spaces: the radius around the point in which walls are searched first. */
const FIRST_REACH = 12;
/** An area that covers this share of the map is open ground, and is not counted as enclosed. */
const MOST_OF_MAP = 0.9;
/** Rooms behind doors are added to an area only up to this share of the area's size. */
const MAX_SHARE_FOR_HOUSES = 0.6;
/** In spaces: how far a room may extend from its door. */
const WIDEST_ROOM = 8;
const MITER_LIMIT = 4;
/** In pixels. Corners that stray less from a straight side are left out. */
const STRAY = 1.5;

/** @type {(point: Point) => ClipperLib.IntPoint} */
const forClipper = ({ x, y }) => ({ X: Math.round(x), Y: Math.round(y) });

/** @type {(path: ClipperLib.Path) => number[]} */
const outlineOf = (path) => path.flatMap(({ X, Y }) => [X, Y]);

/** @type {(box: Box) => Point[]} */
const cornersOfBox = ({ x, y, width, height }) => [
  { x, y },
  { x: x + width, y },
  { x: x + width, y: y + height },
  { x, y: y + height },
];

/**
 * The outline that walls enclose around a point. It has no holes, since trees and houses stand on the area's ground.
 * @param {(Line & { isDoor?: boolean })[]} lines Walls, and any lines that close them.
 * @param {Point} clicked
 * @param {{ map: Box, pixels: number }} scene
 * @returns {number[] | undefined} Undefined if the lines do not close around the point.
 */
export function outlineAround(lines, clicked, scene) {
  const point = clearOf(lines, clicked, 2 * THICKNESS * scene.pixels);
  // A tree on the rim would leave a notch in the outline, so trees count only where a boulder closes a gap.
  const others = withoutTrees(lines, point, scene.pixels);
  const outline = withHouses(others, point, scene);
  return outline ?? (others.length < lines.length ? withHouses(lines, point, scene) : undefined);
}

/**
 * The outline around a point, extended over any house at its edge whose door opens onto the area.
 * @type {typeof outlineAround}
 */
function withHouses(lines, point, scene) {
  const outline = outlineWithin(lines, point, scene);
  if (!outline) return undefined;
  const doors = lines.filter(({ isDoor }) => isDoor);
  const reached = [footprintOf(outline)];
  const tried = [...reached];
  let spare = sizeOf(outline) * MAX_SHARE_FOR_HOUSES;
  /** @type {Set<Line>} */
  const opened = new Set();
  for (const area of reached)
    for (const door of doors) {
      const sides = besideLine(door, 3 * THICKNESS * scene.pixels);
      const beyond = sides.find((side) => !tried.some((each) => covers(each, side)));
      if (!beyond || !sides.some((side) => covers(area, side))) continue;
      const { piece, isWhole } = pieceInView(lines, beyond, WIDEST_ROOM * scene.pixels, scene);
      if (!piece) continue;
      const room = footprintOf(grown(piece, thicknessOn(scene)));
      tried.push(room);
      if (!isWhole || room.size > spare) continue;
      spare -= room.size;
      reached.push(room);
      opened.add(door);
    }
  if (!opened.size) return outline;
  const shut = lines.filter((line) => !opened.has(line));
  return outlineWithin(shut, point, scene) ?? outline;
}

/** @param {{ pixels: number }} scene */
const thicknessOn = ({ pixels }) => Math.max(2, Math.round(THICKNESS * pixels));

/**
 * The map's box, less the thickness of a wall on each side.
 * @type {(scene: { map: Box, pixels: number }) => Box}
 */
function withinBorder(scene) {
  const { map } = scene;
  return boxAround({ from: map, to: { x: map.x + map.width, y: map.y + map.height } }, -thicknessOn(scene));
}

/** @param {number[]} outline */
const sizeOf = (outline) => Math.abs(signedArea(outline));

/**
 * Moves a point that is on or near a wall `room` pixels away from the wall, staying on the same side.
 * @type {(lines: Line[], point: Point, room: number) => Point}
 */
function clearOf(lines, point, room) {
  const onWall = lines.map((line) => nearestOn(line, point)).find((each) => apart(each, point) < room);
  const distance = onWall && apart(onWall, point);
  if (!onWall || !distance) return point;
  return offset(onWall, { x: (point.x - onWall.x) / distance, y: (point.y - onWall.y) / distance }, room);
}

/** @type {typeof outlineAround} */
function outlineWithin(lines, point, scene) {
  const { map, pixels } = scene;
  const bounding = linesThatMayBound(lines, point, withinBorder(scene), thicknessOn(scene));
  // Clipper slows down with the square of the number of walls, so the view is widened only as far as the area reaches.
  for (let reach = FIRST_REACH * pixels; ; reach *= 2) {
    const { piece, isWhole } = pieceInView(bounding, point, reach, scene);
    if (!piece) return undefined;
    if (!isWhole) continue;
    const outline = grown(piece, thicknessOn(scene));
    return sizeOf(outline) < MOST_OF_MAP * map.width * map.height ? outline : undefined;
  }
}

/**
 * The free ground around a point, as far as it lies within some reach of it.
 * @type {(lines: Line[], point: Point, reach: number, scene: { map: Box, pixels: number }) => { piece?: ClipperLib.Path, isWhole?: boolean }}
 */
function pieceInView(lines, point, reach, scene) {
  const thickness = thicknessOn(scene);
  const view = boxAround({ from: point, to: point }, reach);
  const inView = lines.filter((line) => distanceBetween(boxAround(line, thickness), view) < 0);
  const piece = pieceAround(point, overlapOf(view, withinBorder(scene)), inView, thickness);
  if (!piece) return {};
  const { x, y, width, height } = boundsOf(outlineOf(piece));
  const spread = Math.max(point.x - x, x + width - point.x, point.y - y, y + height - point.y);
  return { piece, isWhole: spread < reach - 1 };
}

/** @type {(a: Box, b: Box) => Box} */
function overlapOf(a, b) {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  return { x, y, width: Math.max(0, width), height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

/** @type {(point: Point, box: Box, lines: Line[], thickness: number) => ClipperLib.Path | undefined} */
function pieceAround(point, box, lines, thickness) {
  const { Clipper, ClipType, PolyFillType, PolyType } = ClipperLib;
  const clipper = new Clipper();
  clipper.AddPath(cornersOfBox(box).map(forClipper), PolyType.ptSubject, true);
  for (const line of lines) clipper.AddPath(thickened(line, thickness).map(forClipper), PolyType.ptClip, true);
  /** @type {ClipperLib.Paths} */
  const pieces = [];
  clipper.Execute(ClipType.ctDifference, pieces, PolyFillType.pftNonZero, PolyFillType.pftNonZero);
  return pieces
    .filter((piece) => Clipper.Orientation(piece) && encloses(outlineOf(piece), point))
    .sort((a, b) => Clipper.Area(a) - Clipper.Area(b))[0];
}

/** @type {(line: Line, thickness: number) => Point[]} */
function thickened({ from, to }, thickness) {
  const length = apart(from, to) || 1;
  const heading = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const across = { x: heading.y, y: -heading.x };
  const start = offset(from, heading, -thickness);
  const end = offset(to, heading, thickness);
  return [
    offset(start, across, thickness),
    offset(end, across, thickness),
    offset(end, across, -thickness),
    offset(start, across, -thickness),
  ];
}

/**
 * Expands a piece to the centre lines of its walls.
 * @type {(piece: ClipperLib.Path, thickness: number) => number[]}
 */
function grown(piece, thickness) {
  const { Clipper, ClipperOffset, EndType, JoinType } = ClipperLib;
  /** @type {(path: ClipperLib.Path, pixels: number) => ClipperLib.Path} */
  const moved = (path, pixels) => {
    const mover = new ClipperOffset(MITER_LIMIT);
    mover.AddPath(path, JoinType.jtMiter, EndType.etClosedPolygon);
    /** @type {ClipperLib.Paths} */
    const paths = [];
    mover.Execute(paths, pixels);
    return paths.sort((a, b) => Clipper.Area(b) - Clipper.Area(a))[0] ?? path;
  };
  // Going a little too far and back closes the slit that a loose wall leaves.
  return outlineOf(Clipper.CleanPolygon(moved(moved(piece, thickness + 2), -2), STRAY));
}
