// The inputs and results of `step`.

import type { Sent } from "../commands";
import type { Leap, Place } from "../ground/types";
import type { EventEntry } from "../kinds/types";
import type { Receipt } from "../sheet/types";
import type { Words } from "../text.mjs";
import type { Ledger } from "./ledger.mjs";
import type { Card, Descent, EntryRef, LedgerState, Position, Question, StoredScene, Timeline, Wait } from "./types";

/** A scratch copy of an entry, for asking the rules. `descents` says where its outcome would put each token. */
export type Trial<E extends EventEntry = EventEntry> = E & { descents: Record<string, Descent | undefined> };

export type Resolution =
  | { type: "outcome"; trial: Trial }
  | { type: "questions"; trial: Trial; questions: Question[] }
  | { type: "wait"; wait: Wait; problem?: Words | undefined }
  /** The entry has its dice, but must wait for another token's earlier round. */
  | { type: "yields"; trial: Trial }
  /** Put out was clicked, and the rule set has no stop input, so the ledger ends the burn itself. */
  | { type: "ends" }
  | { type: "vetoed" };

export interface SheetResult {
  token: string;
  actor: string | null;
  revision: number;
  receipt?: Receipt | undefined;
  immune?: string[] | undefined;
  noSheet?: boolean | undefined;
  vitals?: import("../sheet/types").Vitals | undefined;
}

/** The cost that a caster's sheet paid for a casting. */
export interface CastingResult {
  key: string;
  paid: Words | undefined;
}

/** The position and icons that the runner must write to a token. */
export interface TokenOrder {
  position: Position | undefined;
  /** Whether the token is due to be moved to its position. */
  moves: boolean;
  /** Undefined if the icons need no write. */
  icons: string[] | undefined;
}

interface OnToken {
  scene: string;
  token: string;
}

/** An input from the runner: a reply from the rules, a finished write or a change in the world. */
export type Report =
  /** `unwatchedTokens` may have moved while no GM was connected. Each has the form "SCENE_ID TOKEN_ID". */
  | { type: "tookOver"; scenes: Record<string, StoredScene>; lostCards: Card[]; unwatchedTokens: string[] }
  | { type: "sceneRead"; scene: string; stored: StoredScene }
  | { type: "offerUnseenFalls"; scenes: string[] }
  | { type: "resolved"; entry: EventEntry; resolution: Resolution }
  | ({
      type: "written";
      revision: number;
      sheets: SheetResult[];
      castings?: CastingResult[];
      problem?: Words | undefined;
    } & EntryRef)
  | ({ type: "tokenWritten"; order: TokenOrder; isRefused: boolean } & OnToken)
  | { type: "cardWillBeReposted"; card: string }
  | { type: "posted"; card: Card }
  | { type: "sceneStill"; scene: string; cameToRest: boolean }
  | ({ type: "leapKnown"; command: string; leap: Leap | null | "unasked" } & OnToken)
  | { type: "playerAnswered"; user: string; question: string; picks?: unknown; ticked?: unknown }
  | { type: "timeRanOut"; question: string }
  | { type: "userLeft"; user: string }
  | { type: "userReturned"; user: string }
  | { type: "rulesAvailabilityChanged" }
  | { type: "rulesChosen" }
  | { type: "worldChanged"; scene?: string | undefined }
  | { type: "flagsOverwritten"; scene: string }
  | { type: "cardOverwritten"; id: string; lost: Card | undefined }
  | ({ type: "movedByFormerLeader"; lastPlace: Place | undefined } & OnToken);

/** Change… and Reroll come with their new outcomes, so that a refusal by the rules leaves the card as it was. */
type Amended = Sent<"amend" | "reroll"> & { trials: Trial[] };

export type Input = Exclude<Sent, { type: "amend" | "reroll" | "traits" }> | Amended | Report;
export type InputOf<Type extends Input["type"]> = Input & { type: Type };

/** Work for the runner. A task only names its subject, and runs against the state at the time that it starts. */
export type Task =
  | { type: "resolve" | "apply"; entry: import("../kinds/types").Entry }
  | ({ type: "writeToken" | "learnLeap" | "awaitStillness" } & OnToken)
  | { type: "post"; card: string; tokens: string[] }
  | { type: "ask"; scene: string; card: string; question: Question }
  | { type: "closeQuestions"; questions: string[] }
  | { type: "announce"; entry: EventEntry; token: string }
  | { type: "show"; cue: import("../kinds/cues.mjs").Cue }
  | { type: "notify"; level: "warn" | "error"; words: Words; error?: unknown };

/** The cards and tracks on which to look for a command's result. */
export interface Reply {
  cards?: string[];
  /** Tracks on which the command may still be queued, and whether their latest cards count too. */
  queues?: (OnToken & { track: string })[];
  onLatestCards?: boolean;
  /** Why part of the command was skipped, when the rest succeeded. */
  warning?: Words | undefined;
}

/** Handles one type of input. Throwing a Refusal discards all its edits. A repeated command changes nothing. */
export type Handler<Type extends Input["type"]> = (ledger: Ledger, input: InputOf<Type>) => Reply | void;

export interface Stepped {
  state: LedgerState;
  tasks: Task[];
  reply: Reply;
  /** The parts of the state that changed and must be saved. */
  changed: { cards: Card[]; timelines: OnToken[]; notes: string[] };
  /** The timelines that the step opened, whether or not they changed. */
  concerned: Timeline[];
}
