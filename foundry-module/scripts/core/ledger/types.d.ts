// The ledger's state. Each kind's own entry type is in ../kinds/types.d.ts.

import type { Floor, Gait, Leap, Loss, Place, Point, Surface } from "../ground/types";
import type { Entry, EventEntry, Force } from "../kinds/types";
import type { Body, Event, FieldInfo, Ongoing as OngoingEffect, Option, Outcome, State, OwnRoll } from "../protocol";
import type { Receipt, Values } from "../sheet/types";
import type { Words } from "../text.mjs";

/** The protocol's name for a kind of event. A push is a `fall` to the rules. */
export type EventKindName = Event["kind"];
/** The kinds of event that a GM can ask for. */
export type AskedKind = Exclude<EventKindName, "hazard">;
export type Role = NonNullable<FieldInfo["role"]>;
export type Effect = Outcome["effects"][number];

/** With no unit, a length is in the scene's units and a speed is in km/h. */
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

/** The grid on which stored places were measured: a space's size and the map's corner, in pixels. */
export type GridFrame = [size: number, left: number, top: number];

/** A combat's round and turn at the time of an event. `toAct` lists the tokens yet to act in that round. */
export interface Timing {
  combat: string;
  round: number;
  /** The index of the current turn in the round. */
  turn?: number | undefined;
  seconds: number;
  toAct?: string[] | undefined;
}

/** The latest round that has been counted in each combat, by the combat's id. */
export type RoundsHad = Record<string, number>;

export interface OpenChoice {
  body: string;
  input: string;
  prompt: Words;
  options: { value: Option["value"]; label: Words }[];
  moot?: boolean | undefined;
  takesTotal?: boolean | undefined;
  ownRoll?: OwnRoll | undefined;
  /** `isFirst`: the choice decides whether there is a fall. `isReaction`: every option but the first is a reaction. */
  isFirst?: boolean | undefined;
  isReaction?: boolean | undefined;
}

/** A vetted outcome, whose sentences can be translated. */
export interface CardWords {
  title: Words;
  summary: string;
  lead: Words;
  brief?: Words | undefined;
  tags: Words[];
}

export interface StoredOutcome extends Pick<Outcome, "rolls" | "effects"> {
  choices: OpenChoice[];
  /** `public` is what players read instead, if one of the bodies is the GM's. */
  card: CardWords & { working: Words[]; notes: Words[]; public?: CardWords | undefined };
  distance?: Measure | undefined;
  /** Whether a check kept the subject from falling. */
  stays?: boolean | undefined;
  /** The height above its foot at which a climb ended short, in the event's unit. */
  climbedTo?: number | undefined;
  /** The inputs whose reactions were used. */
  reactions?: string[] | undefined;
  /** An optional rule that would have changed the result. */
  optionOff?: string | undefined;
}

/** A token's own choices, or with `spell` one faller whom the token could cast that spell for. */
export interface Question {
  id: string;
  entry: string;
  user: string;
  title: string;
  /** The token that its dialog leaves in view. */
  token?: string | undefined;
  about: Words;
  choices: (OpenChoice & { isHeading: boolean })[];
  seconds: number;
  /** Questions about one `casting` share a dialog, and at most `most` of them can be answered yes. */
  spell?:
    | { casting: string; caster?: string; most: number; faller: Words; height: { value: number; unit: string } }
    | undefined;
  /** The GM who is answering in the player's place. The countdown is stopped meanwhile. */
  pausedBy?: string | undefined;
}

/** A request to resolve an event. Bodies are named by token id. */
export interface Intent {
  rules: string;
  subject: string;
  other?: string | undefined;
  /** The other jumpers who leave the aircraft with the subject. */
  stick?: string[] | undefined;
  /** Overrides for the subject's sheet, such as a cart's name and mass. */
  body?: Partial<Body> | undefined;
  distance?: Measure | undefined;
  depth?: Measure | undefined;
  speed?: Measure | undefined;
  surface?: Surface | undefined;
  /** Damage on landing, as typed. An empty string also leaves out the map's. */
  extra?: string | undefined;
  /** The DC of a save: to stay on an edge, or against a falling object's `extra`. */
  saveDc?: number | undefined;
  /** The token that casts the spell in `inputs`. Defaults to the subject, if able. With null, no sheet pays. */
  caster?: string | null | undefined;
  /** The target position of the first jumper's token corner. Defaults to where the drift takes that token. */
  zone?: Point | undefined;
  inputs: Values;
  /** Inputs by their role, for whichever field of the rule set has that role. */
  roles?: Partial<Record<Role, boolean | number>> | undefined;
  timing?: Timing | undefined;
  byPlayer?: boolean | undefined;
}

export type Pace = "round" | "skip" | "finish";

/** An intent, plus the facts needed to send the event to the rules again without reading its scene. */
export interface EventFacts extends Intent {
  /** Saved only with the final outcome, so that nobody can read the dice before they choose. */
  seed?: string | undefined;
  /** The seed of the check that decided on the fall. Saved while the players are asked about reactions. */
  firstSeed?: string | undefined;
  /** Set only while the rules resolve a Skip. Lets them play several uneventful rounds at once. */
  skips?: boolean | undefined;
  /** Whether the ground that deals its extra damage is lava. */
  isLava?: boolean | undefined;
  /** For an event with no seed: the id from which, together with the bridge's key, its dice are derived. */
  diceId?: string | undefined;
  scale?: Scale | undefined;
  /** The sheets and options as first read, so that Change… alters only what it names. */
  bodies?: Record<string, Body> | undefined;
  options?: Values | undefined;
  /** If `rules` is a house rule, the built-in rule set that it is based on. */
  base?: string | undefined;
  /** Whether the players have answered all their questions. */
  asked?: boolean | undefined;
  /** Whether the players have answered the `isFirst` choices. */
  askedFirst?: boolean | undefined;
  /** The bodies whose share waits for the GM's Apply. */
  needsApply?: string[] | undefined;
  /** For a later round: the state after the previous round, and the state after any rounds that Skip passed over. */
  previous?: Ongoing | undefined;
  afterSkip?: Ongoing | undefined;
  pace?: Pace | undefined;
}

/** The state of a long fall, jump or burn between two rounds. */
export interface Ongoing {
  kind: EventEntry["kind"];
  /** The rules' own state, which goes back to them with the next round. */
  state: State;
  icon: OngoingEffect["icon"];
  group: string;
  /** The card and the number of the latest round. The first event is round 1. */
  card: string;
  round: number;
  roundsHad?: RoundsHad | undefined;
  byPlayer?: boolean | undefined;
  base?: string | undefined;
  descent?: Descent | undefined;
}

/** Where a round of a fall or a parachute jump leaves its token. */
export interface Descent {
  /** Where the token really is, which may be off the map, and where it is shown. */
  at: Place;
  shown: Place;
  floor: Floor;
  /** Whether the token could stay up when it began to fall. If not, gaining flight or support ends the descent. */
  couldFly?: boolean | undefined;
  /** Where a GM has moved the token since the round. */
  movedTo?: Place | undefined;
  /** Where the jumper left the aircraft, and the centre of the spot at which the stick's first jumper was aimed. */
  origin?: Point | undefined;
  aim?: Point | undefined;
  /** Where a jumper will land if nothing changes, and in which round of the jump. */
  touchdown?: (Point & { round: number }) | undefined;
}

/** Why a descent or a burn ended early. */
export type Ending = "rescued" | "setDown" | "heldUp" | "putOut" | "tokenGone" | "bySystem" | "overtaken";
export type Cancellation = Ending | "byGm" | "byHook" | "moveUndone" | "busy" | "mountStayed" | "groundChanged";

/** `held` waits for the GM's Apply. */
export type TargetState = "held" | "applied" | "undone" | "dismissed";

/** Where Undo puts a token. If the place `hadGround` and no longer has any, the GM is offered a fall. */
export type Home = Place & { hadGround?: boolean | undefined };

/** One token's share of an entry. */
export interface Target {
  token: string;
  actor: string | null;
  /** The key of this target's marker on the actor. */
  key: string;
  /** The name that players may see. Empty if the name is secret. */
  name: string;
  hidden?: boolean | undefined;
  playerOwned?: boolean | undefined;
  state: TargetState;
  revision: number;
  /** The latest revision that has been fully written to the sheet. */
  written: number;
  /** Kept here because a troop's segments are deleted as it shrinks. */
  troop?: string | undefined;
  /** Whether another token of the same actor or troop takes the damage instead. */
  twin?: boolean | undefined;
  /** A copy of the marker, used once newer markers have replaced it on the actor. */
  receipt?: Receipt | undefined;
  /** Statuses that the actor is immune to. */
  immune?: string[] | undefined;
  /** The game's consequence of the damage, such as a concentration save. Shown to the GM. */
  meaning?: Words | undefined;
  /** Why the damage to the sheet could not be calculated. A target with a doubt is held. */
  doubt?: Words | undefined;
  /** Whether the sheet was missing at the time of the write. */
  noSheet?: boolean | undefined;
  /** Whether a later round has begun. */
  followed?: boolean | undefined;
  ended?: Ending | undefined;
  /** When the target was last undone or dismissed. */
  takenBackAt?: number | undefined;
  /** When the target was last applied again after Undo or Dismiss. */
  broughtBackAt?: number | undefined;
  descent?: Descent | undefined;
  /** Where the token was before the entry, and where the entry put it. */
  home?: Home | undefined;
  placed?: Place | undefined;
  /** The home of an earlier fall that has been undone. Undo goes there, so that undoing both returns to the top. */
  inheritedHome?: Home | undefined;
}

/** A reaction that an entry's outcome uses, or used before a correction. Fallers who share a casting share a `key`. */
export interface Reaction {
  key: string;
  input: string;
  token: string;
  isUsed: boolean;
  /** The combat period in which the token has only this reaction: from one of its turns to the next. */
  window?: string | undefined;
  /** For a spell: its name, the caster's name as players may see it, and the actor that pays. */
  spell?: { label: Words; caster: string; actor: string | null; playerOwned?: boolean | undefined } | undefined;
  /** The cost that the caster's sheet paid. */
  paid?: Words | undefined;
}

export type Stage = "offered" | "answered" | "waiting" | "applying" | "held" | "done" | "cancelled";
/** Why an entry waits. `bridge`: the rules run nowhere. `houseRule`: only a bridge has the entry's rule set. */
export type Wait = "earlier" | "starting" | "bridge" | "houseRule" | "unit" | "choice" | "error";

/** The fields of every entry. Only lifecycle.mjs changes `stage`, `revision` and `problem`. */
export interface EntryBase extends Cause {
  id: string;
  scene: string;
  grid: GridFrame;
  card: string;
  /** The entry's position on its card. A new `batch` reposts the card at the bottom of the chat. */
  order: number;
  batch: string;
  /** The latest commands that corrected the entry, so that repeats are ignored. */
  corrections?: string[] | undefined;
  stage: Stage;
  /** Increases whenever the GM's possible decisions change, so that a click on an outdated card is refused. */
  revision: number;
  problem?: Words | undefined;
}

/** The fields of every entry that the rules resolve. */
export interface EventEntryBase extends EntryBase {
  /** The track that the entry queues on. An entry with no track never queues. */
  track?: string | undefined;
  /** The round number within a long fall, jump or burn. The first event is round 1. */
  round: number;
  event: EventFacts;
  outcome?: StoredOutcome | undefined;
  targets: Target[];
  wait?: Wait | undefined;
  cancelled?: Cancellation | undefined;
  /** When the entry last became ready to resolve, if later than `at`. A result that is long overdue is held. */
  dueSince?: number | undefined;
  questions?: Question[] | undefined;
  /** The castings that have been spent on its subject. */
  castings?: string[] | undefined;
  reactions?: Reaction[] | undefined;
  /** When a player's time to answer ran out. */
  overdueAt?: number | undefined;
}

/** The originating command and the server time at which it was sent. Entries of the same `group` share cards. */
export interface Cause {
  command: string;
  at: number;
  group: string;
}

export interface EntryRef {
  card: string;
  entry: string;
}

export interface Row {
  entry: EventEntry;
  target: Target;
}

/** The entries that one chat message shows, in order. */
export interface Card {
  id: string;
  scene: string;
  entries: Entry[];
  /** Whether the card's latest change has yet to be posted to the chat. */
  isUnposted?: boolean | undefined;
  /** Whether a GM deleted the message. The card is not posted again until it has a new result. */
  isDeleted?: boolean | undefined;
  /** When the GM was last reminded that this card blocks a token's queue. */
  remindedAt?: number | undefined;
}

/** A point of a move. `isStep` marks an intermediate step of a planned push, as opposed to the end of a leg. */
export type Waypoint = Place & { gait: Gait; action?: string | undefined; isStep?: boolean | undefined };

/** A move as a tab reported it. Only a `walk` or a `script` can start a fall. A `put` is a paste or an unseen move. */
export interface Move {
  /** The same for each part of one drag. The waypoints run from the drag's origin. */
  drag: string;
  /** The same for tokens that were moved together. */
  group: string;
  how: "walk" | "script" | "carried" | "put" | "resize" | "undo" | "system";
  waypoints: Waypoint[];
  /** The gait of the drag's next part, if the drag is not finished. */
  pending?: Gait | undefined;
  /** The rest of the drag, which may take the token across the gap that it is now over. */
  ahead?: Waypoint[] | undefined;
  /** How far the token had run before this move. */
  runBefore?: number | undefined;
  /** How far the token can leap: null if unknown, and `unasked` if the rules were unavailable. */
  leap?: Leap | null | "unasked" | undefined;
  /** The width of the gap in which the mover's tab cut the move short. */
  missedGap?: number | undefined;
  /** Whether the mover means to go over the edge. */
  deliberate?: boolean | undefined;
  /** `forced`: the movement action is a push. `crossesGaps`: the game carries a pushed token over gaps. */
  forced?: boolean | undefined;
  crossesGaps?: boolean | undefined;
  /** Whether the token is prone, otherwise grounded or crawling, and so cannot leap. */
  crawls?: boolean | undefined;
  intangible?: boolean | undefined;
  /** Whether a player's macro marked the move as an undo, though the token had not come from the destination. */
  isFalseUndo?: boolean | undefined;
  mover: string;
  gm: boolean;
  lifts?: boolean | undefined;
  staysUp?: boolean | undefined;
  flies?: boolean | undefined;
  /** Whether a script moved the token while its movement action was one that needs no floor. */
  wasPushed?: boolean | undefined;
  /** Whether the scene became still. Undefined until a script's move has waited for stillness. */
  cameToRest?: boolean | undefined;
  automatic?: boolean | undefined;
  /** Whether the game was paused or the scene inactive. */
  outOfPlay?: boolean | undefined;
  timing?: Timing | undefined;
}

export interface Round {
  pace: Pace;
  inputs?: Values | undefined;
  timing?: Timing | undefined;
  /** Whether the token's combat turn triggered this round. A turn counts once per combat round. */
  isTurn?: boolean | undefined;
  /** Whether this round comes from Put out. */
  stop?: boolean | undefined;
}

export interface LostSupport {
  loss: Loss | "unseen";
  /** Whether the token stood on its level's last surface, which is gone. The assumed base then gives no support. */
  ignoresBase?: boolean | undefined;
  group: string;
  mover: string;
  /** Whether the loss is certain enough to start a fall. If not, the GM gets an offer. */
  certain: boolean;
  /** Whether the token has just stepped onto the ground, so that a hidden pit's cover does not hold it. */
  opensPit?: boolean | undefined;
  /** The collapse that caused the loss, and the DC of the save that the collapsed ground allows. */
  collapse?: EntryRef | undefined;
  saveDc?: number | undefined;
  timing?: Timing | undefined;
}

/** An item in a track's queue. `late` is set if the item had to wait behind another. */
export type QueueItem = { command: string; at: number; late?: boolean | undefined } & (
  | ({ type: "entry"; played?: boolean | undefined } & EntryRef)
  | ({ type: "move"; awaits?: "stillness" | "leap" | undefined } & Move)
  | ({ type: "round" } & Round)
  | ({ type: "lostSupport" } & LostSupport)
  | { type: "push"; tokens: string[]; force: Force; timings: Record<string, Timing | undefined> }
  | { type: "turn"; timing: Timing }
  | { type: "combatEnded" }
);
export type ItemOf<Type extends QueueItem["type"]> = Extract<QueueItem, { type: Type }>;

export interface Track {
  queue: QueueItem[];
  ongoing?: Ongoing | undefined;
  /** The card of the entry that was last added or taken back. */
  card?: string | undefined;
}

/** Where the ledger wants a token (`to`) and where it was last `seen`. They differ until our move arrives. */
export interface Position {
  seen: Place;
  to: Place;
  /** The time of the latest move that was judged, and of the token's arrival. */
  at: number;
  arrivedAt?: number | undefined;
  /** Whether `to` was on the ground when it was chosen. */
  onGround?: boolean | undefined;
  /** Whether the check for a climb or a Long Jump chose `to`. */
  byCheck?: boolean | undefined;
  /** The offer whose Set down chose `to`. */
  offer?: EntryRef | undefined;
  /** The drag that ended in a fall, whose remaining parts do not count. */
  drag?: string | undefined;
}

/** The ledger's state for one token. */
export interface Timeline {
  scene: string;
  token: string;
  grid: GridFrame;
  /** Kept for clearing the actor's icons if the token is deleted. */
  actor?: string | undefined;
  /** Every token has the movement track. A kind that takes rounds without moving its token names another. */
  tracks: { movement: Track } & Record<string, Track | undefined>;
  position?: Position | undefined;
  /** Where the token hangs from a wall or an edge. `onFace` is set if the grip needs a climbable face beside it. */
  clingsAt?: (Place & { onFace?: boolean | undefined }) | undefined;
  /**
   * Whether the sheet has given flight since the token last walked. If so, the Fly action alone no longer holds it up.
   */
  hadWings?: boolean | undefined;
  /** Whether the token's position and icons have yet to be written. */
  isUnwritten?: boolean | undefined;
  /** Whether a leader saw the token stop in mid-air. If so, the next leader does not offer a fall for it. */
  isLeftInAir?: boolean | undefined;
  /** The latest entries in which the token took a reaction in combat. */
  reactions?: EntryRef[] | undefined;
  /** By target token: the card of this token's latest roll that could push the target. A reroll reuses the card. */
  rolls?: Record<string, { occasion: string; card: string }> | undefined;
  /** The user who pushed the token, until the token next moves in another way. */
  pushedBy?: string | undefined;
  /** The cards of the latest falls and jumps that moved the token and have not been undone, oldest first. */
  landings: string[];
  /** Its latest cards and commands, oldest first. */
  cards: string[];
  commands: string[];
  /** The cards of its open offers. */
  offers: string[];
}

/** The ledger's state for a scene, apart from its timelines. */
export interface SceneNotes {
  /** By hit point owner: the combat rounds in which harmful ground hurt it. Kept here to survive a recreated token. */
  hurtRounds?: Record<string, RoundsHad> | undefined;
  /** The latest combat turn in which harmful ground hurt each owner of hit points, and the entry that did. */
  hurtTurns?: Record<string, EntryRef & { turn: string }> | undefined;
  /** The entry that revealed each hidden pit, by the region's id. */
  revealedPits?: Record<string, EntryRef> | undefined;
}

/** The contents of a scene's flags. */
export interface StoredScene {
  timelines: Timeline[];
  /** The cards that have work left. */
  cards: Card[];
  notes: SceneNotes;
}

/** Immutable: `step` returns a new state. */
export interface LedgerState {
  /** The cards that have work left, and the latest others. The rest are read from the chat when they are wanted. */
  cards: ReadonlyMap<string, Card>;
  /** By scene, and then by token. */
  timelines: ReadonlyMap<string, ReadonlyMap<string, Timeline>>;
  notes: ReadonlyMap<string, SceneNotes>;
}
