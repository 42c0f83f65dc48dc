import type { Body, Damage } from "../core/protocol";
import type { Adapter } from "./adapter";

/** A path on the actor, such as `system.hp.value`, or code where no path will do. The self-check probes each path. */
export type Source = string | ((actor: Actor) => unknown);

/** Hit points, or the like. An actor with no number at `path` has no such pool. */
export interface DeclaredPool {
  path: string;
  /** The floor: 0 unless given, and null for none. */
  min?: Source | number | null;
  /** The ceiling. By default the `max` beside a path that ends in `.value`, and null for none. */
  max?: Source | number | null;
  /** Whether damage fills it, up to `max`. */
  countsUp?: boolean;
  /** Marks an optional pool, such as temporary hit points. Null counts as 0. With no ceiling, the pool is temporary. */
  isExtra?: boolean;
}

/** A game system as data. `declared` makes an adapter of it. */
export interface Declaration extends Pick<
  Adapter,
  "fallRules" | "options" | "damageNames" | "units" | "ownFalling" | "doubtAbout"
> {
  /** In the order in which damage drains them. With none, only the card is posted. */
  pools: DeclaredPool[] | ((actor: Actor) => DeclaredPool[]);
  /** By default nonlethal damage is not dealt, and the card leaves it to the GM. */
  nonlethal?: "asLethal";
  /** Types of actor that never fall and are never landed on. */
  notCreatures?: string[];
  /** The system's id for a status of ours, such as `{ prone: "caido" }`, and null for one that it lacks. */
  statuses?: Record<string, string | null>;
  /** The system's statuses that stop a flier, in place of Foundry's own. Prone and defeated always do. */
  grounding?: string[];
  /** By rule set, and then by trait. */
  traits?: Record<string, Record<string, Source>>;
  /** `names` maps the system's size names to the module's. */
  size?: { from: Source; names?: Record<string, Body["size"]> };
  /** Free text, or a number of `unit`, by default pounds. */
  weight?: { from: Source; unit?: "lb" | "kg" };
  /** A fly speed, and hovering: a number above 0, or true. */
  fly?: Source;
  hover?: Source;
  /** The amount that the pools lose, if it differs from the rolled total, as after resistance. Must not write. */
  amount?(actor: Actor, harm: import("../core/sheet/types").Harm[]): number;
  /** The self-check's actor: its type, and any data besides full pools. */
  scratch: { type?: string; system?: object; items?: object[] };
  /** Methods that the code above calls, as paths on the actor, for the self-check. */
  methods?: string[];
  /** Paths that the scratch actor may lack. */
  unprobed?: string[];
}
