// The type of each kind of entry, and what a kind must provide.

import type { Box, Doubt, Drop, Floor, Loss, Obstacle, Place } from "../ground/types";
import type { Action } from "../ledger/allowed.mjs";
import type { Trial } from "../ledger/inputs";
import type { Ledger } from "../ledger/ledger.mjs";
import type {
  Cause,
  EntryBase,
  EntryRef,
  EventEntryBase,
  EventFacts,
  EventKindName,
  Intent,
  ItemOf,
  Measure,
  Ongoing,
  Target,
  Timeline,
} from "../ledger/types";
import type { Event, Welcome } from "../protocol";
import type { Values } from "../sheet/types";
import type { Words } from "../text.mjs";

export interface DescentFacts extends EventFacts {
  /** Where the descent or this round of it begins, and where Undo puts the subject. */
  start?: Place | undefined;
  back?: Place | undefined;
  /** The known ground that the descent ends on. A fall with a typed distance has none. */
  floor?: Floor | undefined;
  /** Whether the subject could stay up when it began. */
  couldFly?: boolean | undefined;
}

export interface FallFacts extends DescentFacts {
  /** The landing surface from the map, used when the GM has typed none. */
  mapped?: Pick<Floor, "surface" | "depth" | "extra"> | undefined;
  /** The ground under `start` when the fall was made or read. Used to detect later edits to the ground. */
  groundSeen?: Floor | null | undefined;
  /** The width of the gap that the subject failed to leap, in scene units. */
  gap?: number | undefined;
  /** Whether a Long Jump may yet clear that gap. */
  longJump?: boolean | undefined;
  /** A climb from `start` to the elevation `to`. A climber who gets nowhere stays at `foothold`. */
  climb?: { dc: number; to: number; foothold: Place } | undefined;
  /** Whether the ground at the end of a climb or a Long Jump has already taken effect. */
  hasArrived?: boolean | undefined;
  /** Where a save, a Long Jump or a whole climb leaves the subject. By default that is `back`. */
  edge?: Place | undefined;
  /** The tokens that ride the subject. */
  riders?: string[] | undefined;
  /** For a rider: the id of its mount's entry. A rider falls only if its mount does. */
  mount?: string | undefined;
  collapse?: EntryRef | undefined;
}

export interface Fall extends EventEntryBase {
  kind: "fall";
  event: FallFacts;
}

/** A forced move, in scene units, and the fall that it ends in, which may be of no height. */
export interface Push extends EventEntryBase {
  kind: "push";
  event: FallFacts & {
    push: { distance: number; moved: number; obstacle?: Obstacle | undefined; pull: boolean };
    byRoll?: boolean | undefined;
  };
}

export interface Parachute extends EventEntryBase {
  kind: "parachute";
  event: DescentFacts & {
    /** The landing hazards among its inputs that came from the map. Null once the GM has edited the hazards. */
    fromMap?: unknown[] | null | undefined;
    /** What the map says is landed on. */
    mapped?: Pick<Floor, "surface" | "extra"> | undefined;
    /** Whether the round is known to be a landing, which waits for other jumpers' earlier rounds. */
    isLanding?: boolean | undefined;
  };
}

export interface Burn extends EventEntryBase {
  kind: "burn";
}

export interface Ram extends EventEntryBase {
  kind: "ram";
}

export interface FallingObject extends EventEntryBase {
  kind: "fallingObject";
}

export interface HarmfulGround extends EventEntryBase {
  kind: "harmfulGround";
}

/** A region behaviour's state before and after a collapse. */
export interface RegionChange extends Record<"before" | "after", { disabled: boolean; hidden?: boolean }> {
  region: string;
  behavior: string;
  what: "bridge" | "ledge" | "floor" | "pit";
  /** A v14 region that is hidden has no ground until it is shown. */
  showsRegion?: boolean;
}

export interface Collapse extends EntryBase {
  kind: "collapse";
  changes: RegionChange[];
  state: "applied" | "undone";
  /**
   * Whether the entry only reveals a hidden pit that a token fell into. A reveal follows its fall and has no buttons.
   */
  isReveal?: boolean | undefined;
}

/** The source and strength of a push or a pull. `distance` is in scene units. */
export interface Force {
  /** Where the force comes from: the pusher's space, or a point with no size. */
  source: Box & { elevation?: number | undefined; tall?: number | undefined };
  /** Whether the game carries a pushed token over gaps, so that it falls only where the push ends. */
  crossesGaps?: boolean | undefined;
  /** Whether the game also hurts a creature that stops the push. */
  hurtsBoth?: boolean | undefined;
  /** Whether a roll in the game system caused the push. */
  byRoll?: boolean | undefined;
  pusher?: string | undefined;
  distance: number;
  /** By token: how much its stability shortens the push. */
  shortened?: Record<string, number> | undefined;
  pull: boolean;
  /** Where each token stood when the push was asked for, which fixes its direction. */
  origins: Record<string, Place>;
}

/**
 * The plan for one token's push. It ends at `to`. With a `floor`, the token falls from there, and last stood at `edge`.
 */
export interface PushPlan {
  token: string;
  from: Place;
  to: Place;
  moved: number;
  obstacle?: Obstacle | undefined;
  /** The id of the creature that stops it. */
  creature?: string | undefined;
  floor?: Floor | undefined;
  edge?: Place | undefined;
  /** The damage of the harmful ground that it enters on the way. */
  harms: string[];
}

/** A push that a player asks for, or that a `roll` allows. */
export interface PushRequest extends Pick<Force, "source" | "origins" | "pull"> {
  distance: Measure;
  roll?: { label: Words; message: string } | undefined;
}

export type FallReason = Doubt | Loss | "paused" | "arrived" | "unseen";

/** What an offer proposes for its token. `seen` is where the token then was. */
export type Proposal =
  | {
      type: "fall";
      reason: FallReason;
      seen: Place;
      drop: Drop;
      /** Whether the token had no support. If so, the offer is withdrawn when support returns. */
      inAir?: boolean | undefined;
      ignoresBase?: boolean | undefined;
    }
  | { type: "ram"; other: string; speed: number }
  | ({ type: "push" } & PushRequest)
  /** Undoing a card's damage, after Ctrl+Z on its move, a reroll that resists its push, or a player's request. */
  | { type: "undo"; card: string; why?: "resisted" | "asked" }
  /** Finishing a descent once its combat has ended. */
  | { type: "mid-air" };

export type OfferAnswer = "accepted" | "setDown" | "notMoved" | "dismissed" | "movedOn" | "unaffected";

export interface Offer extends EntryBase {
  kind: "offer";
  token: string;
  /** Shown if the token is deleted. */
  name: string;
  proposal: Proposal;
  answer?: OfferAnswer | undefined;
  /** For a push that was accepted: the command that made it. */
  acceptedBy?: string | undefined;
}

/** The entries that go to the rules. */
export type EventEntry = Fall | Push | Parachute | Burn | Ram | FallingObject | HarmfulGround;
export type Entry = EventEntry | Collapse | Offer;
export type KindName = Entry["kind"];
export type FactsOf<Name extends EventEntry["kind"]> = { [E in EventEntry as E["kind"]]: E["event"] }[Name];

/** What one click can act on: a token's share of an event, or the whole of a collapse or an offer. */
export type Part<E extends Entry = Entry> =
  | ([Extract<E, EventEntry>] extends [never] ? never : { entry: Extract<E, EventEntry>; target: Target })
  | ([Exclude<E, EventEntry>] extends [never] ? never : { entry: Exclude<E, EventEntry>; target?: undefined });

/** A pure function that needs the rules. It yields each event to send, and is given the reply. */
export type Asking<Result = void> = Generator<Event, Result, unknown>;

export interface Kind<E extends Entry> {
  icon: string;
  /** Why an action cannot be taken, besides the reasons in allowed.mjs that hold for every kind. */
  obstacle?(ledger: Ledger, action: Action<E>): Words | undefined;
  /** The tokens besides its subjects whose tracks may be waiting for an entry. */
  dependants?(ledger: Ledger, entry: E): string[];
}

export interface UndoableKind<E extends Entry> extends Kind<E> {
  /** With `amend`, the part is brought up to its entry's new outcome. */
  apply(ledger: Ledger, part: Part<E>, decision: "apply" | "amend"): void;
  undo(ledger: Ledger, part: Part<E>): void;
}

export interface EventKind<E extends EventEntry> extends UndoableKind<E> {
  /** The Font Awesome name for its toolbar button, if it has `start`. */
  toolIcon?: string;
  eventKind: EventKindName;
  track?: string;
  /** Updates related entries, after Change… or Reroll has given `entry` a new outcome. */
  amended?(ledger: Ledger, entry: E, before: E): void;
  /** Adds the entries for what a GM asks for. Throws a Refusal if that cannot be done now. */
  start?(ledger: Ledger, scene: string, intents: Intent[], cause: Cause): void;
  /** Called when an entry is first on its tracks. Returns false if the entry must keep waiting or was cancelled. */
  begin?(ledger: Ledger, entry: E): boolean;
  /** Reads the map into a trial's event. */
  readScene?(ledger: Ledger, trial: Trial<E>, units: Welcome["units"]): void;
  /** The fields of the event that the kind adds for the rules. `length` converts from scene units. */
  wireFields?(event: E["event"], length: (value: number) => { value: number; unit: string }): Partial<Event>;
  /** Gives a trial its outcome, where that takes more than `askRules`. */
  resolve?(view: () => Ledger, trial: Trial<E>): Asking;
  /**
   * Runs once no player has to be asked. `earlierInputs` are those from before a Change….
   * It gives `earlier` if the entry must wait until `begin` lets it through again.
   */
  complete?(view: () => Ledger, trial: Trial<E>, earlierInputs: Values): Asking<"earlier" | undefined>;
  /** Brings an entry that has not been applied up to date with the world, or withdraws it. */
  review?(ledger: Ledger, entry: E): void;
  /** Whether a new result must wait for the GM's Apply. */
  needsApply?(ledger: Ledger, entry: E): boolean;
  /** The bodies that get a row on the card, if not all of them. */
  rowsFor?(ledger: Ledger, trial: Trial<E>): string[];
  /** Rereads the map into an entry on Retry, since the GM may have fixed a mistake on the map. */
  readAgain?(ledger: Ledger, entry: E): void;
  rounds?: {
    /** The button that ends it early. */
    stop: "rescue" | "putOut";
    /** Whether the first event uses up the combat round in which it happens. */
    startIsRound?: boolean;
    /** Adds the entry for the next round, or ends what is ongoing. */
    next(ledger: Ledger, timeline: Timeline, ongoing: Ongoing, round: ItemOf<"round">): void;
    /** Returns the facts for the round that follows a skipped round. */
    afterSkip?(ledger: Ledger, trial: Trial<E>, ongoing: Ongoing): Partial<E["event"]>;
  };
}
