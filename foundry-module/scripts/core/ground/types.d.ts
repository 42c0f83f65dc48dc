import type { State } from "../protocol";
import type { Walls } from "./walls.mjs";

export type Surface = State["surface"];

export interface Point {
  x: number;
  y: number;
}

export interface Line {
  from: Point;
  to: Point;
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
  /** The id of the floor's region. */
  id?: string | undefined;
  height: number;
  level?: string | undefined;
  surface?: Surface | undefined;
  depth?: number | undefined;
  /** Whether its height differs from point to point. */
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
  /** The DC of the save to stay on the edge. */
  saveDc?: number | undefined;
  /** The DC of the check to climb the sides, or to grab the edge. */
  climbDc?: number | undefined;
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
  /** Whether the GM marked this ground as overhead. Not set for a v14 surface, such as a storey or a roof. */
  bridge?: boolean | undefined;
  /** Polygons as flat lists of x and y. */
  outlines: number[][];
  /** What the GM typed for a slope: the heights of its ends, and the compass direction of the high one. */
  low?: number | undefined;
  high?: number | undefined;
  uphill?: number | undefined;
  ladder?: boolean | undefined;
  /** A slope's shape, once it has been worked out. */
  incline?: Incline | undefined;
  /** The heights that a ladder joins. A slope whose shape is in doubt has this too, and works as a ladder. */
  reach?: { bottom: number; top: number } | undefined;
  /** Whether it is a ladder that a token can be under, and that a pushed token falls past. */
  isOpen?: boolean | undefined;
  /** Set if another module keeps this ground. */
  imported?: Imported | undefined;
}

export interface Imported {
  /** Whether that module holds a large token by its middle. Otherwise any one of its spaces is enough. */
  holdsByMiddle: boolean;
  /** Whether that module changes a walker's elevation within the walker's own move. */
  movesTokens: boolean;
}

export interface Incline {
  low: number;
  high: number;
  /** A unit vector. */
  uphill: Point;
  /** Where the slope begins along `uphill`, and how long it is, in pixels. */
  foot: number;
  length: number;
  /** Its heights are rounded to this. */
  precision: number;
}

export interface Stairs extends Area {
  bottom: number;
  top: number;
  /** The movement actions that it is for. None means all. */
  actions: string[];
}

/** A wall that blocks movement, or a door. Left and right are as seen from `a` towards `b`. */
export interface Wall {
  a: Point;
  b: Point;
  onlyFrom?: "left" | "right" | undefined;
  isDoor?: boolean | undefined;
  isOpen?: boolean | undefined;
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
  /**
   * Whether other levels' floors lie at this level's assumed base. The GM may have meant them as this level's floor.
   */
  mayHaveOutline?: boolean;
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
  /**
   * Whether imported ground only gives offers. It then stops no walker, and changes nobody's elevation.
   * Undefined on a scene that has none.
   */
  offersOnly?: boolean | undefined;
  /** Set by `without`. */
  leavesOut?: (area: GroundArea) => boolean;
}

/** What keeps a token up with no floor. `steering` is flight by its chosen movement action alone. */
export type Hold = "weightless" | "carried" | "marked" | "flying" | "steering" | "climbing";

/** What a token's sheet and flags say of how it can move. */
export interface Lift {
  hold: Hold | undefined;
  /** Prone, incapacitated or unable to move. */
  grounded: boolean;
  /** Whether the Fly action works for it. */
  mayFly: boolean;
  /** Whether solid ground lets it through. */
  intangible: boolean;
}

/** How a token stands. `height` is above its floor. */
export interface Footing {
  stance: "ground" | "held" | "air" | "inside";
  hold: Hold | undefined;
  /** Whether it is in the air, in or beside stairs or on a ladder. */
  onStairs: boolean;
  /** Whether it stands on top of a hidden pit, which counts as in the air. */
  onCover: boolean;
  place: Place;
  floor: Floor | null;
  inside: boolean;
  /** Whether the ground that it is inside is a building. */
  indoors: boolean;
  airborne: boolean;
  height: number;
  /** The damage of the harmful ground that it stands on. */
  harm: string | undefined;
}

/** What a token can lose without moving. */
export type Loss = "ground" | "flight" | "support" | "letGo";

/** `air` is flying; `within` is swimming or burrowing. */
export type Gait = "walk" | "jump" | "climb" | "teleport" | "air" | "within";

/** One point of a path. A `passing` sample lies between spaces, and one alone with no floor does not cause a fall. */
export interface Sample extends Place {
  /** One in each space that the token covers. */
  points: Point[];
  gait: Gait;
  action?: string | undefined;
  passing?: boolean | undefined;
  /** Whether it lies on the way to a waypoint. */
  between?: boolean | undefined;
  /** Whether a jump goes on beyond it. */
  midJump?: boolean | undefined;
  /** Between two waypoints at different heights: the higher of the two. The token's real height here is unknown. */
  clearance?: number | undefined;
}

/** The room that a creature takes. `tall` is in scene units. */
export interface Body extends Box {
  id: string;
  elevation: number;
  tall: number;
}

/** A moving body, and the bodies that can stop it. Boxes may overlap by `allowance` pixels, as they do on hexes. */
export interface Crowd {
  body: Body;
  others: Body[];
  allowance: number;
}

/** Measures a distance in scene units, by the scene's own rule for diagonals. */
export type Ruler = (from: Point, to: Point) => number;

/** Who moves a token, and by what means it travels. */
export interface Mover {
  /** A GM's move is judged only where it ends. */
  gm: boolean;
  /** Whether ending inside higher ground sets the token on top. */
  lifts: boolean;
  staysUp: boolean;
  /** Whether the token rises over higher ground in its way. */
  flies?: boolean | undefined;
  /** Whether the token passes through solid ground. */
  intangible?: boolean | undefined;
  /** Whether a script made the move. The move may be a push, or may only reposition the token. */
  script?: boolean | undefined;
  /** Whether the token is pushed or pulled, and whether the game's rules then carry it over gaps. */
  forced?: boolean | undefined;
  crossesGaps?: boolean | undefined;
  leap?: { reach: Leap; runBefore: number; ruler: Ruler } | undefined;
  /** For a planned move, such as a push. Foundry has already checked a real move against walls and creatures. */
  meetsWalls?: boolean | undefined;
  crowd?: Crowd | undefined;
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
  | "letGo"
  | "swimming"
  | "slope"
  | "imported"
  | "landed"
  | "pushed";

/** The widest gap that a token clears from standing, and after its run-up. All are in scene units. */
export interface Leap {
  standing: number;
  running: number;
  runUp: number;
  /** The widest gap that a Long Jump can clear, and the run that it needs. */
  withCheck?: { width: number; runUp: number } | undefined;
}

/** A stretch of a path with no floor, which ends at the sample `landing`. `run` is the length of the way to it. */
export interface Gap {
  landing: number;
  farSide: Place;
  width: number;
  run: number;
  /** How much higher the far bank is. */
  rise: number;
}

/** A drop from `start` to `floor`. `back` is the last place that held the token. */
export interface Drop {
  start: Place;
  floor: Floor | null;
  back: Place;
  /** The width of the gap that its token failed to leap. */
  gap?: number | undefined;
  /** Where a Long Jump across that gap would end, if one can be tried. */
  farSide?: Place | undefined;
}

export type Obstacle = "wall" | "creature" | "cliff" | "object";

/** What happens on a path, in order: the token passes places and enters harmful ground, and is then stopped or drops. */
export interface Verdict {
  /** Each place that the token has been, from its origin on. */
  passed: Sample[];
  /** The damage of each stretch of harmful ground that it enters. */
  harms: string[];
  /** Where an obstacle stops the token. `creature` is the blocker's id, and `top` is the place on top of a cliff. */
  stop?: Place | undefined;
  obstacle?: Obstacle | undefined;
  creature?: string | undefined;
  top?: Place | undefined;
  drop?: Drop | undefined;
  doubt?: Doubt | undefined;
  /** Whether the drop exists only if the base of the token's level is not a floor. */
  ignoresBase?: boolean | undefined;
  /** Whether another module has already lowered the token to the foot of the drop. */
  hasLanded?: boolean | undefined;
  /** The gap that was too wide for the token to leap. */
  gap?: Gap | undefined;
  /** The token's final elevation, if it does not drop. */
  height: number;
  level?: string | undefined;
  /** How a climber holds on: `face` to something in reach, or `plumb` after climbing straight up or down. */
  clings?: "face" | "plumb" | undefined;
}
