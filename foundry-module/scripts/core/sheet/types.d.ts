import type { Words } from "../text.mjs";

export type Values = Record<string, unknown>;

/** Amounts by pool of hit points, or by area of the body. */
export type Amounts = Record<string, number>;

/** Whether each status is on or off. */
export type Statuses = Record<string, boolean>;

/** What an adapter did with the damage. */
export interface Taken {
  /** The damage as rolled, and after the sheet's resistances. */
  rolled: number;
  amount: number;
  /** What each pool lost, and the value that it was left with. */
  lost: Amounts;
  left?: Amounts | undefined;
  /** How far each pool was beyond full before the hit. Undo may restore that much over the maximum. */
  excess?: Amounts | undefined;
  /** The part of later healing or damage from elsewhere that has had no effect since this hit was changed. */
  cutOff?: Amounts | undefined;
  /** Lines for the card. */
  lines?: Words[] | undefined;
  /** The revision whose chat message the game system still shows. */
  posted?: number | undefined;
  /** Whether the actor was marked defeated while it had hit points left. */
  wasDefeated?: boolean | undefined;
  /** Whether this revision may lift the actor from 0 hit points. */
  mayRevive?: boolean | undefined;
}

/** What one hit has done to an actor. It is saved in the same write as the damage, so a repeat changes nothing. */
export interface Marker extends Taken {
  /** Names the hit. It is empty in the marker that a hit leaves behind when it is applied again. */
  key: string;
  /** The marker's number in the actor's history. Later hits have higher numbers. */
  seq: number;
  revision: number;
  damageTypes?: string | undefined;
  /** The GM's choice of hit points at the time: "own" for the adapter's, or such as "down:system.health.value". */
  hitPoints?: string | undefined;
  /** The most that each pool was healed above `left` before the next hit, where later damage hides that. */
  healed?: Amounts | undefined;
  /** Whether some healing after this hit may be missing from `healed`. */
  unwatched?: boolean | undefined;
  /** The statuses that the hit gives, those of them that it changed, and those to set for this revision. */
  gives: Statuses;
  owned: Statuses;
  toggles: Statuses;
  /** What the hit added to each counter, and those counters' totals afterwards. */
  counted: Record<string, Amounts>;
  totals: Record<string, Amounts>;
}

type InReceipt = "rolled" | "lost" | "excess" | "lines" | "posted" | "wasDefeated" | "damageTypes" | "hitPoints";

/** A card's short copy of a marker. Empty fields are left out, and so is `rolled` when it equals `amount`. */
export interface Receipt extends Partial<Pick<Marker, InReceipt | "gives" | "owned" | "counted" | "totals">> {
  revision: number;
  amount: number;
  /** The value that each pool was left with, in the order of `lost`. */
  left?: number[] | undefined;
}

/** An actor's running totals, such as Red damage, by id. */
export type Counters = Record<string, { label: string; areas: Amounts }>;

/** What the GM has added to an actor's sheet. Traits are kept by rule set. */
export interface SavedSheet {
  mass_kg?: number | undefined;
  traits: Record<string, Values>;
}

/** Damage to apply to a sheet. Some games treat falling damage differently from spikes, a ram and the like. */
export type Harm = import("../protocol").Damage & { isFromFall?: boolean | undefined };

/** A creature's state after a hit. `excess` is the damage beyond its last hit point. */
export interface Vitals {
  amount: number;
  excess: number;
  max: number;
  isDown: boolean;
  wasDown: boolean;
  isCharacter: boolean;
  /** Whether the creature is concentrating, and its game system will not ask for the check itself. */
  concentrates: boolean;
}
