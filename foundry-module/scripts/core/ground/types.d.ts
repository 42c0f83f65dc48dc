import type { State } from "../protocol";
import type { Walls } from "./walls.mjs";

export type Surface = State["surface"];

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** A token's top-left corner in pixels, its elevation in scene units and, in v14, its level. */
export interface Place extends Point {
  elevation: number;
  level?: string | undefined;
}

/** Something to stand on, at a height in scene units. */
export interface Floor {
  /** Its region's. */
  id?: string | undefined;
  height: number;
  level?: string | undefined;
  surface?: Surface | undefined;
  depth?: number | undefined;
  slope?: boolean | undefined;
  /** A level's base, which nobody drew. */
  assumed?: boolean | undefined;
  /** For a hidden pit, the height at which the ground seems to be. */
  cover?: number;
  /** Whether it lies below the ground around it, as in a pit. */
  sunken?: boolean | undefined;
  /** Damage as its GM typed it: for landing here, and for each round spent here. */
  extra?: string | undefined;
  eachRound?: string | undefined;
  /** Of the save to stay on its edge. */
  saveDc?: number | undefined;
  /** For a rider's landing: how far above the ground its saddle is. `height` includes this. */
  seat?: number | undefined;
  /** Whether the characters do not know that it is there. */
  hidden?: boolean | undefined;
}

/** A region's footprint. No `levels` means every level. */
export interface Area {
  id: string;
  name: string;
  /** In square pixels. */
  size: number;
  bounds: Box;
  levels: string[];
  contains(point: Point): boolean;
}

export interface GroundArea extends Area, Omit<Floor, "id"> {
  /** Ground that the GM marked as overhead, and no storey or roof. */
  bridge?: boolean | undefined;
  /** Polygons as flat lists of x and y. */
  outlines: number[][];
}

export interface Stairs extends Area {
  bottom: number;
  top: number;
  /** The movement actions that it is for. None means all. */
  actions: string[];
}

/** A wall that blocks movement now. Left and right are as seen from `a` towards `b`. */
export interface Wall {
  a: Point;
  b: Point;
  onlyFrom?: "left" | "right" | undefined;
  isDoor?: boolean | undefined;
  bottom: number;
  top: number;
  levels: string[];
}

export interface Level {
  id: string | undefined;
  name: string;
  bottom: number;
  top: number;
  /** Null where surfaces are the level's only floor. */
  base: number | null;
}

/** What one source knows of a scene's ground. */
export interface Ground {
  solids: GroundArea[];
  overheads: GroundArea[];
  stairs: Stairs[];
  levels: Level[];
  /** The names of floors that cannot be used, because they have no height. */
  heightless: string[];
}

export interface Terrain extends Ground {
  walls: Walls;
  /** The map, without its padding. */
  map: Box;
  /** One grid space, in scene units and in pixels. */
  space: number;
  pixels: number;
  /** The share of a token's spaces that must be over a floor for it to be held. */
  share: number;
}

/** What keeps a token up with no floor. `steering` is flight by its chosen movement action alone. */
export type Hold = "weightless" | "carried" | "marked" | "flying" | "steering" | "climbing";

/** How a token stands. `height` is above its floor. */
export interface Footing {
  stance: "ground" | "held" | "air" | "inside";
  hold: Hold | undefined;
  /** Whether it is in the air, in or beside stairs. */
  onStairs: boolean;
  place: Place;
  floor: Floor | null;
  inside: boolean;
  airborne: boolean;
  height: number;
}

/** What a token can lose without moving. */
export type Loss = "ground" | "flight" | "support" | "letGo";

/** `air` is flying or climbing; `within` is swimming or burrowing. */
export type Gait = "walk" | "jump" | "teleport" | "air" | "within";

/** One point of a path. A `passing` one lies between spaces, and alone proves nothing. */
export interface Sample extends Place {
  points: Point[];
  gait: Gait;
  action?: string | undefined;
  passing?: boolean | undefined;
  /** Whether it lies on the way to a waypoint. */
  between?: boolean | undefined;
}

export interface Mover {
  /** A GM's move is judged only where it ends. */
  gm: boolean;
  /** Whether ending inside higher ground sets the token on top. */
  lifts: boolean;
  staysUp: boolean;
  /** Whether it rises over higher ground that it meets. */
  flies?: boolean | undefined;
  /** A script's move may be a push, or only a way of getting somewhere. */
  script?: boolean | undefined;
}

export type Doubt =
  | "teleport"
  | "lowered"
  | "bottomless"
  | "absurd"
  | "stairs"
  | "no-floor"
  | "unsure"
  | "offMap"
  | "wall"
  | "gap"
  | "leap"
  | "pushed";

/** The widest gap that a token clears from standing, and after its run-up. All are in scene units. */
export interface Leap {
  standing: number;
  running: number;
  runUp: number;
}

/** A stretch of a path with no floor, between the samples `takeOff` and `landing`. `run` is the length of the way to it. */
export interface Gap {
  takeOff: number;
  landing: number;
  width: number;
  run: number;
  isUphill: boolean;
  /** Nobody leaps a pit that they do not know of, unless they were jumping anyway. */
  isSeen: boolean;
}

/** A drop from `start` to `floor`. `back` is the last place that held the token. */
export interface Drop {
  start: Place;
  floor: Floor | null;
  back: Place;
  /** The width of the gap that its token failed to leap. */
  gap?: number | undefined;
}

/** `height` and `level` are where the token belongs at the end of the path, if it does not drop. */
export interface Verdict {
  height: number;
  level?: string | undefined;
  drop?: Drop;
  doubt?: Doubt;
  /** Where the side of a pit stops it. */
  stop?: Place;
}
