import type { Body, Damage } from "../core/protocol";
import type { GameSystem } from "../foundry/game-system.mjs";
import type { Pool } from "../core/sheet/pools.mjs";
import type { Harm, Marker, Taken, Values } from "../core/sheet/types";
import type { DeclaredPool } from "./declaration";

/** The values read from an actor's sheet. `traits` is keyed by rule set. */
export interface Sheet {
  mass_kg?: number | undefined;
  size?: Body["size"];
  traits: Record<string, Values>;
}

export interface Wings {
  flySpeed: boolean;
  hovers: boolean;
  /** Prone, incapacitated or unable to move. */
  grounded: boolean;
  /** Whether the actor passes through ground and creatures, as when ethereal. */
  intangible?: boolean;
}

/**
 * Wraps every write that an adapter makes. Runs the callback at once if this tab still leads, and rejects otherwise.
 * The callback must not await anything before it writes.
 */
export type Write = <T>(write: () => T | Promise<T>) => Promise<T>;

/** One revision of a hit on an actor. With no `harm`, it is an undo. */
export interface Hit {
  key: string;
  revision: number;
  harm: Harm[];
  /** The marker of this hit's previous revision. */
  prior: Marker | undefined;
  /** The markers of the actor's later hits. */
  later: Marker[];
  /** The adapter's `hitPoints`. */
  hitPoints: string | undefined;
  token: TokenDocument | undefined;
  /** Whether players must not learn the token's name. */
  secret: boolean;
  /** The marker's flags, to include in the same update that changes the hit points. */
  markerUpdate(taken: Taken, later?: Marker[]): Record<string, string>;
  write: Write;
  /** Takes back a former leader's late write to the actor, if there has been one. */
  repair(): Promise<void>;
}

/** Whether a creature can act and react. */
export interface State {
  isHelpless: boolean;
  canReact: boolean;
}

/** A change of `by` to a number on an actor, or on its `item`. `spell` is for a list of prepared spells. */
export interface Cost {
  item?: string | undefined;
  path: string;
  by: number;
  spell?: string;
}

/** The costs of one casting, with a label for the card. An at-will spell has no costs. */
export interface Price {
  label: import("../core/text.mjs").Phrase | undefined;
  costs: Cost[];
  /** How many castings the sheet has left, at the least. */
  times: number;
}

export type Trigger = import("../core/protocol").RollPush["trigger"];

/** A game system roll that one token makes or forces against others, such as an attack or a save. */
export interface SystemRoll {
  /** The same for all the saves against one casting. */
  occasion: string;
  actor: TokenDocument;
  /** The system's ids for the item, action or feature used. A rule set's table of pushes matches on these. */
  marks: string[];
  /** The name of the item used. */
  name: string | undefined;
  /** Every trigger that this kind of roll can produce. `results` has the actual triggers for each target. */
  possible: Trigger[];
  results: { token: TokenDocument; triggers: Trigger[] }[];
  isReroll?: boolean;
}

/** What an adapter may ask of the module. */
export interface Host {
  undo(key: string): void;
}

/** One game system. */
export interface Adapter extends GameSystem {
  fallRules: string;
  /** False for a system that the GM is asked about once. */
  known: boolean;
  /** Whether the system plays a single game, so that the toolbar hides buttons for kinds that the game lacks. */
  isOneGame?: boolean;
  /** The system's names for damage types, as keys under `Damage` in the language file. */
  damageNames?: Partial<Record<Damage["damage_type"], string>> | undefined;
  /** The pools that damage is written to, if they are the same for every actor. */
  pools?: DeclaredPool[] | undefined;
  /** Set for an adapter whose hit points the GM can choose. */
  hpPath?: string;
  /** The GM's choice of hit points, as a marker notes it. Set by `adapter()`. */
  hitPoints?: string;
  /** Option defaults that follow from the system's own settings, by rule set. */
  options?: (() => Record<string, Values>) | undefined;
  read(actor: Actor): Sheet;
  wings(actor: Actor): Wings;
  /** Whether an actor only stands for a light, a spell, loot or the like. */
  isWeightless?(actor: Actor): boolean;
  /** Whether others can share the actor's space, so that it neither blocks a push nor is blocked by a creature. */
  sharesSpace?(actor: Actor): boolean;
  /** Whether the actor counts as an object when someone is pushed into it. */
  isObject?(actor: Actor): boolean;
  /** By default the state is read from Foundry's statuses. */
  stateOf?(actor: Actor): State;
  /** Whether the actor is dying rather than dead at 0 hit points. By default true for actors that players own. */
  isCharacter?(actor: Actor): boolean;
  asksForConcentration?(): boolean;
  spells?: {
    /** The price of the spell that an input names. Undefined if the actor cannot pay it. */
    priceOf(actor: Actor, input: string): Price | undefined;
    /** The update that pays a cost or gives it back, where that is more than a change to a number. */
    changeFor?(payer: Actor | Item, cost: Cost, sign: 1 | -1): Values | undefined;
  };
  /** Reads a roll from a chat message. Called for every message, so it must reject unrelated messages quickly. */
  rollIn?(message: ChatMessage): SystemRoll | undefined;
  /** The system's own rolls that a hit has made due, for buttons on its card. */
  rollsDue?(receipt: import("../core/sheet/types").Receipt): { label: string; roll(actor: Actor): unknown }[];
  /** Why the damage after resistances cannot be calculated, if it cannot. The hit then waits for the GM. */
  doubtAbout?: ((actor: Actor, harm: Harm[]) => import("../core/text.mjs").Words | undefined) | undefined;
  /** An actor's pools of hit points, in the order in which damage drains them. */
  poolsOf(actor: Actor): Pool[];
  /** The hit points left, including temporary hit points. Infinity if the actor has no pool that can run out. */
  pointsLeft(actor: Actor): number;
  /** The hit points that the actor would lose after resistances, if the system can predict that. Must not write. */
  damageTaken?: ((actor: Actor, harm: Harm[]) => number) | undefined;
  /** Flags for our cards, in the system's own scope. */
  cardFlags?: Values;
  /**
   * Replaces the damage in `hit.prior` with `hit.harm`, and saves the marker. Safe to repeat until the marker is saved.
   */
  harm(actor: Actor, hit: Hit): Promise<void>;
  /** Set if the system cannot predict damage without dealing it. Damage whose type changes is then dealt afresh. */
  weighsOnlyWhenDealing?: boolean;
  /** Removes what the system still shows of earlier revisions, such as its own damage cards. Safe to repeat. */
  tidy?(marker: Marker, actor: Actor, write: Write): Promise<void>;
  hasStatus(actor: Actor, status: string): boolean;
  canHaveStatus(actor: Actor, status: string): boolean;
  isImmune?(actor: Actor, status: string): boolean;
  setStatus(actor: Actor, status: string, active: boolean, write: Write): Promise<void>;
  /** Called once in each GM's tab. */
  watch?(host: Host): void;
  /** The setting for the system's own falling, if it has one. */
  ownFalling?:
    | {
        isOn(): boolean;
        turnOff(): Promise<unknown>;
      }
    | undefined;
  /** Data for the self-check's scratch actor. */
  scratchActor(): { type?: string; system?: object; items?: object[] };
  /** Whether each thing that the adapter relies on is there, by name. */
  features(actor: Actor): Record<string, boolean>;
}
