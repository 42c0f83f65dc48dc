// The commands that a tab can send to the leader.

import type { Place, Surface } from "./ground/types";
import type { Force, Proposal, PushRequest } from "./kinds/types";
import type { AskedKind, Intent, LostSupport, Measure, Move, Pace, Timing } from "./ledger/types";
import type { Amounts, Values } from "./sheet/types";
import type { Words } from "./text.mjs";

export interface Amendment {
  distance?: Measure | undefined;
  speed?: Measure | undefined;
  /** Null means the map's surface. */
  surface?: Surface | null | undefined;
  extra?: string | undefined;
  /** A value of null removes that input. */
  inputs?: Values | undefined;
  caster?: string | null | undefined;
  options?: Values | undefined;
}

/** Only the edited values, with traits by rule set. Null removes a value. */
interface TraitEdits {
  traits: Record<string, Values>;
  mass_kg?: number | null | undefined;
  counters?: Record<string, Amounts> | undefined;
}

interface OnToken {
  scene: string;
  token: string;
}

export interface OnCard {
  card: string;
  /** The entries that the command is for, each with the revision that its sender saw, or null for any. */
  saw?: Record<string, number | null> | undefined;
  token?: string | undefined;
}

/** A request for a track's next round. `saw` and `group` are the round count and ongoing group that the sender saw. */
export interface NextRound {
  token: string;
  track: string;
  saw: number;
  group?: string | undefined;
  timing?: Timing | undefined;
}

/** Each token's combat round and turn when the command was made. The leader may receive the command a turn later. */
type Timings = Record<string, Timing | undefined>;

type Faller = { token: string } & Pick<LostSupport, "certain" | "timing" | "ignoresBase">;

/** A game system's roll that can push. Its `occasion` is the same for all the saves against one casting. */
export interface PushRoll extends OnToken {
  occasion: string;
  message: string;
  label: Words;
  source: Force["source"];
  /** Each target's place at the time of the roll. A target with no `distance` is not pushed. */
  targets: Record<string, { place: Place; distance?: Measure | undefined }>;
  isReroll?: boolean | undefined;
  /** Whether the roll is a save that does not name its casting, and so may join an open card for the same spell. */
  mayJoin?: boolean | undefined;
  isDeleted?: boolean | undefined;
}

export type Command =
  | ({ type: "move"; move: Move } & OnToken)
  | ({ type: "lostSupport"; scene: string; fallers: Faller[] } & Pick<LostSupport, "loss" | "group" | "mover">)
  | { type: "supportReturned"; scene: string; tokens: string[] }
  | ({ type: "turn"; timing: Timing } & OnToken)
  | ({ type: "stop"; track: string } & OnToken)
  | ({ type: "tokenCreated" } & OnToken)
  | ({ type: "tokenDeleted" } & OnToken)
  | ({ type: "traits" } & TraitEdits & OnToken)
  /** A former leader's write of a status or an icon has landed after it lost the lead. */
  | ({ type: "lateStatus"; actor: string; status: string } & Partial<
      Record<"scene" | "token" | "key", string | undefined>
    >)
  | { type: "sceneCreated"; scene: string }
  | { type: "sceneDeleted"; scene: string; flags: Values }
  | { type: "cardDeleted"; card: string }
  | { type: "combatEnded"; combat: string; scenes: string[] }
  | { type: "roundsRenumbered"; combat: string; from: number; to: number }
  | { type: "place"; scene: string; places: Record<string, Place> }
  | ({ type: "offer"; proposal: Proposal } & OnToken)
  | ({ type: "pushRoll" } & PushRoll)
  | { type: "start"; scene: string; kind: AskedKind; intents: Intent[]; offer?: OnCard }
  | {
      type: "push";
      scene: string;
      user: string;
      force: Force;
      /** Where the sender saw each token. */
      places: Record<string, Place>;
      timings: Timings;
      /** The offers that the push accepts, with the distance and direction that the GM granted. */
      offer?: (OnCard & { granted: Pick<PushRequest, "distance" | "pull"> }) | undefined;
    }
  | { type: "collapse"; scene: string; regions: string[]; timings: Timings }
  | ({ type: "answer"; question: string; picks: unknown } & OnCard)
  /** A GM has opened Answer for them, or with no `gm` has closed it. */
  | ({ type: "answering"; questions: string[]; gm?: string | undefined } & OnCard)
  | { type: "advance"; scene: string; rounds: NextRound[]; pace: Pace; inputs?: Values | undefined }
  /** `heights` are the drops that the sender saw, by entry. */
  | ({ type: "accept"; harm: boolean; heights?: Record<string, number | undefined>; timings?: Timings } & OnCard)
  | ({ type: "amend"; changes: Amendment } & OnCard)
  | ({ type: "apply"; again?: boolean } & OnCard)
  | ({ type: "undo"; whole?: boolean; revertedKey?: string } & OnCard)
  | ({ type: "dismiss" } & OnCard)
  | ({ type: "retry" } & OnCard)
  | ({ type: "reroll" } & OnCard);

/** A command as it was sent, at the server's time. */
export type Sent<Type extends Command["type"] = Command["type"]> = Extract<Command, { type: Type }> & {
  id: string;
  at: number;
};

export interface Result {
  status: "applied" | "waiting" | "cancelled";
  id: string | null;
  /** Why part of the command was skipped, when the rest succeeded. */
  warning?: Words | undefined;
}
