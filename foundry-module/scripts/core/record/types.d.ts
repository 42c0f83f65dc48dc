import type { Doubt, Drop, Floor, Gait, Leap, Loss, Place, Point, Surface } from "../ground/types";
import type { Body, Event, FieldInfo, Ongoing as OngoingEffect, Option, Outcome, State } from "../protocol";
import type { Words } from "../text.mjs";

export type { Amounts, Counters, SavedSheet } from "../sheet/types";
export type Marker = import("../sheet/types").Receipt & { totals: import("../sheet/types").Marker["totals"] };

export type Kind = Event["kind"];
/** Those that a GM can ask for. */
export type AskedKind = Exclude<Kind, "hazard">;
export type Role = NonNullable<FieldInfo["role"]>;
export type Values = Record<string, unknown>;

/** With no unit, it is in the scene's units (km/h for a speed). */
export interface Measure {
  value: number;
  unit?: string | undefined;
}

/** One scene unit is `perUnit` of `unit`, and `feet` feet. */
export interface Scale {
  unit: string;
  perUnit: number;
  feet: number;
}

export interface Turn {
  combat: string;
  round: number;
}

/** Where a combat stood when something happened. `toAct` are the tokens whose turn in that round was still to come. */
export interface Timing extends Turn {
  seconds: number;
  toAct?: string[] | undefined;
}

export interface OpenChoice {
  body: string;
  input: string;
  prompt: Words;
  options: { value: Option["value"]; label: Words }[];
  moot?: boolean | undefined;
  takesTotal?: boolean | undefined;
}

/** An outcome once vetted, with each of its strings beside what translates it. Earlier releases stored plain strings. */
export interface StoredOutcome extends Pick<Outcome, "type" | "id" | "rolls" | "effects"> {
  choices: OpenChoice[];
  card: { title: Words; summary: string; lead: Words; brief?: Words | undefined } & Record<
    "working" | "notes" | "tags",
    Words[]
  >;
  distance?: Measure | undefined;
  /** Whether a save kept its subject on the edge. */
  stays?: boolean | undefined;
}

/** A token's own choices, or with `spell` one faller whom it could cast that for. Its id is the same whichever leader asks. */
export interface Question {
  id: string;
  record: string;
  user: string;
  title: string;
  about: Words;
  choices: (OpenChoice & { isHeading: boolean })[];
  seconds: number;
  /** Questions about one `casting` are put together, and at most `most` of them can be answered yes. */
  spell?: { casting: string; most: number; faller: Words; height: { value: number; unit: string } } | undefined;
}

export type Obstacle = "wall" | "creature" | "cliff";

/** Where a push leaves a token: at `to`, or with a `floor` falling from there, having last stood at `edge`. */
export interface PushPlan {
  token: string;
  from: Place;
  to: Place;
  moved: number;
  obstacle?: Obstacle | undefined;
  floor?: Floor | undefined;
  edge?: Place | undefined;
}

/** A region's ground behaviour, on each side of a collapse. */
export interface RegionChange extends Record<"before" | "after", { disabled: boolean; hidden?: boolean }> {
  region: string;
  behavior: string;
  what: "bridge" | "ledge" | "floor" | "pit";
  /** A v14 region that is hidden has no ground until it is shown. */
  showsRegion?: boolean;
}

/** What someone asks to have resolved. Bodies are named by token id. */
export interface Intent {
  rules: string;
  subject: string;
  other?: string | undefined;
  stick?: string[] | undefined;
  /** Overrides for the subject's sheet, such as a cart's name and mass. */
  body?: Partial<Body> | undefined;
  distance?: Measure | undefined;
  depth?: Measure | undefined;
  speed?: Measure | undefined;
  surface?: Surface | undefined;
  /** Damage on landing, as typed. If it is empty, the map's does not count either. */
  extra?: string | undefined;
  /** Where a jump's first jumper is aimed, for their token's corner. Without it, that is ahead of where they are. */
  zone?: Point | undefined;
  inputs: Values;
  /** Inputs by their role, for whichever field of the rule set has it. */
  roles?: Partial<Record<Role, boolean>> | undefined;
  timing?: Timing | undefined;
  byPlayer?: boolean | undefined;
}

export type Pace = "round" | "skip" | "finish";

/** An intent, with all that is needed to send it again without its scene. */
export interface RecordedEvent extends Intent {
  id: string;
  /** Saved only with the final outcome. An event from format 1 has none. */
  seed?: string | undefined;
  /** Where it begins, and where Undo puts the subject. */
  start?: Place | undefined;
  back?: Place | undefined;
  /** Known ground that it ends on. A typed distance has none. */
  floor?: Floor | undefined;
  /** What the map says is landed on, for when no surface is typed. */
  mapped?: Pick<Floor, "surface" | "depth" | "extra"> | undefined;
  /** The push that took it to its start, and the gap that it failed to leap, in scene units. */
  push?: { distance: number; moved: number; obstacle?: Obstacle | undefined; pull: boolean } | undefined;
  gap?: number | undefined;
  /** The save that would keep it at `edge`, or without that at `back`. */
  saveDc?: number | undefined;
  edge?: Place | undefined;
  /** Such a record has no token, and never goes to the rules. */
  ground?: RegionChange[] | undefined;
  scale?: Scale | undefined;
  /** The bodies whose share waits for the GM's Apply. */
  hold?: string[] | undefined;
  /** The tokens that ride its subject; and for each of theirs, this record's id. A rider falls only if its mount does. */
  riders?: string[] | undefined;
  mount?: string | undefined;
  couldFly?: boolean | undefined;
  /** What this round continues, as it was stored, and as it stands after any skipped rounds. */
  before?: Ongoing | undefined;
  afterSkip?: Ongoing | undefined;
  pace?: Pace | undefined;
  /** Whether its players have had their say. */
  asked?: boolean | undefined;
  /** The sheets and options as first read, so that an amendment changes only what it names. */
  bodies?: Record<string, Body> | undefined;
  options?: Values | undefined;
  /** The built-in rule set that its house rule is based on. */
  base?: string | undefined;
  /** The landing hazards in its inputs that came from the map. Null once the GM has edited those. */
  fromMap?: unknown[] | null | undefined;
  outcome?: StoredOutcome | undefined;
}

/** A long fall, jump or burn between two rounds. */
export interface Ongoing {
  kind: Kind;
  state: State;
  icon: OngoingEffect["icon"];
  group: string;
  /** The card of its latest round, and how many rounds it has had, the first event included. */
  card: string;
  round: number;
  /** The latest combat round that it has had. */
  turn?: Turn | undefined;
  byPlayer?: boolean | undefined;
  /** Whether it could stay up when it began. If not, gaining flight or support ends the descent. */
  couldFly?: boolean | undefined;
  flight?: Flight | undefined;
  /** Where a GM has put the token since. */
  movedTo?: Place | undefined;
}

export interface Flight {
  /** Where the token truly is, which may be off the map, and where it is shown. */
  at: Place;
  shown: Place;
  /** Where it left the aircraft, and the middle of where the first of its stick did. */
  origin: Point;
  aim?: Point | undefined;
  /** Where it will land if nothing changes, and in which round of its jump. */
  touchdown?: (Point & { round: number }) | undefined;
  floor: Floor;
}

/** How something ongoing ended, other than by its own rules. */
export type Ending = "rescued" | "setDown" | "heldUp" | "putOut" | "tokenGone" | "bySystem" | "overtaken";

export type TargetState = "held" | "applied" | "undone" | "dismissed";

/** One token's share of a record. */
export interface Target {
  token: string;
  actor: string | null;
  /** Names its marker on the actor. */
  key: string;
  /** The name that players may see. It is empty if they may see none. */
  name: string;
  hidden: boolean;
  playerOwned: boolean;
  state: TargetState;
  revision: number;
  /** The latest revision that the sheet has in full. */
  written: number;
  /** Kept here, since a troop's segments are deleted as it shrinks. */
  troop?: string | undefined;
  /** Whether another token of the same actor or troop takes the harm. */
  twin?: boolean | undefined;
  flight?: Flight | undefined;
  /** Where the token was before the record, and where the record last put it. */
  home?: Place | undefined;
  placed?: Place | undefined;
  receipt?: Marker | undefined;
  /** Whether a later round has begun. */
  followed?: boolean | undefined;
  ended?: Ending | undefined;
  /** For a round that does not stand: whether its fall, jump or burn has gone on without it. */
  outdated?: boolean | undefined;
  /** Statuses that the actor is immune to. */
  immune?: string[] | undefined;
  /** Whether its sheet was gone when it was to be written. */
  noSheet?: boolean | undefined;
}

export type OfferReason = Doubt | Loss | "paused" | "arrived" | "ram" | "push" | "undo" | "mid-air";
export type OfferAnswer = "accepted" | "setDown" | "notMoved" | "dismissed" | "movedOn";

export interface Offer {
  reason: OfferReason;
  token: string;
  name: string;
  seen: Place;
  drop?: Drop | undefined;
  other?: string | undefined;
  speed?: number | undefined;
  /** What a player asks that their token do to others. */
  push?: { tokens: string[]; distance: Measure; pull: boolean } | undefined;
  /** Whether nothing held the token when it was made. It is then withdrawn if something does. */
  inAir?: boolean | undefined;
  ignoresBase?: boolean | undefined;
  /** The card whose damage is offered back. */
  card?: string | undefined;
  answer?: OfferAnswer | undefined;
}

export type Stage = "offered" | "answered" | "waiting" | "applying" | "held" | "done" | "cancelled";
/** `bridge` is for the rules to run anywhere, and `houseRule` for a rule set that only a bridge has. */
export type Wait = "earlier" | "starting" | "bridge" | "houseRule" | "unit" | "choice" | "error";
export type Cancellation = Ending | "byGm" | "byHook" | "moveUndone" | "busy" | "mountStayed";

/** One event, or one token's offer. Only lifecycle.mjs changes the fields from `stage` to `problem`. */
export interface CardRecord {
  version: 2;
  id: string;
  scene: string;
  kind: Kind;
  /** Those who began together share cards. */
  group: string;
  card: string;
  /** Its place on the card. A new `batch` brings the card to the foot of the chat. */
  order: number;
  batch: string;
  /** Its number among the rounds of a long fall, jump or burn. The first event is 1. */
  round: number;
  /** The command that made it, and the latest that corrected it. */
  command: string;
  corrections?: string[] | undefined;
  /** The server's time since which it has been due. */
  at: number;
  event: RecordedEvent;
  targets: Target[];
  offer?: Offer | undefined;
  /** What its tokens' timelines hold behind it, for its card to say. */
  behind?: { rounds: number; moves: boolean; end: boolean } | undefined;
  /** Whether a player may have a dialog open for it. */
  questioned?: boolean | undefined;
  /** What its players are being asked, so that a GM can answer for them. */
  questions?: Question[] | undefined;
  /** When a player's time to answer ran out. */
  overdueAt?: number | undefined;
  /** Whether its card has yet to show its latest change. */
  unposted?: boolean | undefined;

  stage: Stage;
  /** Goes up whenever what a GM could decide about it changes. */
  revision: number;
  wait?: Wait | undefined;
  cancelled?: Cancellation | undefined;
  problem?: Words | undefined;
}

/** The records that one chat message shows, in order. */
export interface Card {
  id: string;
  scene: string;
  records: CardRecord[];
}

export type Waypoint = Place & { gait: Gait; action?: string | undefined };

/** A move as its tab saw it. Only a `walk` or a `script` can be a fall; a `put` is a paste, or a move that nobody saw. */
export interface Move {
  /** The same for each part of one drag. The waypoints run from the drag's origin. */
  drag: string;
  /** The same for tokens that were moved together. */
  group: string;
  how: "walk" | "script" | "carried" | "put" | "resize" | "undo" | "system";
  waypoints: Waypoint[];
  /** The gait of the drag's next part, while one is pending. */
  pending?: Gait | undefined;
  /** The rest of the drag, which may take it across the gap that it is now over. */
  ahead?: Waypoint[] | undefined;
  /** How far it had run before, and how far it can leap: null if that is unknown, and `unasked` if the rules were away. */
  runBefore?: number | undefined;
  leap?: Leap | null | "unasked" | undefined;
  /** The width of the gap that its mover's tab cut it short in. */
  missedGap?: number | undefined;
  /** Whether its mover means to go over the edge, and whether another module says that it is pushed. */
  deliberate?: boolean | undefined;
  forced?: boolean | undefined;
  mover: string;
  gm: boolean;
  lifts?: boolean | undefined;
  staysUp?: boolean | undefined;
  flies?: boolean | undefined;
  /** Whether a script moved it while its movement action was one that needs no floor. */
  wasPushed?: boolean | undefined;
  /** Set once a script's move has waited: whether its scene came to rest. */
  cameToRest?: boolean | undefined;
  automatic?: boolean | undefined;
  backstage?: boolean | undefined;
  timing?: Timing | undefined;
}

export interface Round {
  pace: Pace;
  inputs?: Values | undefined;
  timing?: Timing | undefined;
  /** Whether it is the token's combat turn, which counts once a round. */
  isTurn?: boolean | undefined;
  /** Whether it is Put out. */
  stop?: boolean | undefined;
}

export interface LostSupport {
  loss: Loss;
  /** Whether it stood on its level's last surface, so that the base which is now assumed there does not count. */
  ignoresBase?: boolean | undefined;
  group: string;
  mover: string;
  certain: boolean;
  /** The collapse that causes it. */
  after?: RecordRef | undefined;
  /** That of the ground which has gone. */
  saveDc?: number | undefined;
  timing?: Timing | undefined;
}

export interface RecordRef {
  card: string;
  record: string;
}

/** Something on a track. It is `late` if it had to queue. */
export type Entry = { command: string; at: number; late?: boolean | undefined } & (
  | { type: "record"; card: string; record: string; played?: boolean | undefined }
  | ({ type: "move" } & Move)
  | ({ type: "round" } & Round)
  | ({ type: "lostSupport" } & LostSupport)
  | { type: "turn"; timing: Timing }
  | { type: "combatEnded" }
);
export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

export type TrackName = "place" | "burn";

export interface Track {
  queue: Entry[];
  ongoing?: Ongoing | undefined;
  /** The latest rounds that were undone or dismissed. Their cards offer to apply them only while that would fit. */
  takenBack?: RecordRef[] | undefined;
  /** The card of its latest record. */
  card?: string | undefined;
}

/** Where a token belongs, which is not always where it was last `seen`: our move may still be on its way. */
export interface Position {
  seen: Place;
  to: Place;
  /** The time of the latest move that was judged, and of the token's arrival. */
  at: number;
  arrivedAt?: number | undefined;
  /** Whether `to` was on ground when it was chosen, and the offer that set the token down there. */
  onGround?: boolean | undefined;
  offer?: RecordRef | undefined;
  /** The drag that ended in a fall, whose remaining parts do not count. */
  drag?: string | undefined;
}

/** A fall or jump that moved a token and still stands. */
export interface Landing {
  group: string;
  card: string;
  at: number;
  top: number;
  /** Where Undo puts the token: its own home, or that of an earlier landing that has been undone. */
  home: Place;
  inherited?: Place | undefined;
}

/** All that is known of one token. */
export interface Timeline extends Record<TrackName, Track> {
  version: 2;
  scene: string;
  token: string;
  /** For clearing its icons, should the token be deleted. */
  actor: string | null;
  position?: Position | undefined;
  /** Where it hangs from a wall or an edge, having climbed there or caught hold. */
  clingsAt?: Place | undefined;
  /** The latest combat round in which the ground has hurt it. */
  hurtIn?: Turn | undefined;
  /** Whether the token has yet to be given its position and icons. */
  unwritten?: boolean | undefined;
  /** The latest of each, oldest first. */
  landings: Landing[];
  cards: { id: string; at: number }[];
  commands: string[];
  /** The cards of its open offers to fall or finish. */
  offers: string[];
}
