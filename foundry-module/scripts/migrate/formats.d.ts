// What earlier releases stored, as far as the migrations read it.

import type { Drop, Floor, Place } from "../core/ground/types";
import type { FallReason, OfferAnswer, Parachute, Push, RegionChange } from "../core/kinds/types";
import type * as Now from "../core/ledger/types";
import type { Damage, Status } from "../core/protocol";
import type { Words } from "../core/text.mjs";

interface Turn {
  combat: string;
  round: number;
}

// Format 2: releases 0.1.1 and 0.2.0. One type of record stood for every kind.

export interface Ref2 {
  card: string;
  record: string;
}

export interface Ongoing2 extends Pick<Now.Ongoing, "state" | "icon" | "group" | "card" | "round" | "byPlayer"> {
  kind: Now.EventKindName;
  turn?: Turn | undefined;
  couldFly?: boolean | undefined;
  flight?: Now.Descent | undefined;
  movedTo?: Place | undefined;
}

export interface Event2 extends Omit<Partial<Push["event"] & Parachute["event"]>, "afterSkip"> {
  id: string;
  rules: string;
  subject: string;
  ground?: RegionChange[] | undefined;
  hold?: string[] | undefined;
  before?: Ongoing2 | undefined;
  afterSkip?: Ongoing2 | undefined;
  outcome?: Now.StoredOutcome | undefined;
}

export interface Target2 extends Omit<Now.Target, "receipt"> {
  flight?: Now.Descent | undefined;
  receipt?: object | undefined;
  outdated?: boolean | undefined;
  /** Set on a target that comes from format 1, whose receipt is in that format. */
  format1?: Target1 | undefined;
}

export interface Offer2 {
  reason: FallReason | "ram" | "push" | "undo" | "mid-air";
  token: string;
  name: string;
  seen: Place;
  drop?: Drop | undefined;
  other?: string | undefined;
  speed?: number | undefined;
  push?: { tokens: string[]; distance: Now.Measure; pull: boolean } | undefined;
  inAir?: boolean | undefined;
  ignoresBase?: boolean | undefined;
  card?: string | undefined;
  answer?: OfferAnswer | undefined;
}

export interface Record2 extends Omit<Now.EntryBase, "grid"> {
  kind: Now.EventKindName;
  round: number;
  event: Event2;
  targets: Target2[];
  offer?: Offer2 | undefined;
  questions?: (Omit<Now.Question, "entry"> & { record: string })[] | undefined;
  wait?: Now.Wait | undefined;
  cancelled?: Now.Cancellation | undefined;
}

export type Item2 = { command: string; at: number; type: string; after?: Ref2; backstage?: boolean } & Partial<Ref2>;

interface Track2 {
  queue: Item2[];
  ongoing?: Ongoing2 | undefined;
  takenBack?: Ref2[] | undefined;
  card?: string | undefined;
}

export interface Timeline2 extends Pick<Now.Timeline, "scene" | "token" | "clingsAt" | "commands" | "offers"> {
  actor: string | null;
  place: Track2;
  burn: Track2;
  position?: (Omit<Now.Position, "offer"> & { offer?: Ref2 | undefined }) | undefined;
  hurtIn?: Turn | undefined;
  unwritten?: boolean | undefined;
  landings: { card: string; inherited?: Place | undefined }[];
  cards: { id: string }[];
}

// Format 1: release 0.1.0. A record held a whole card, and each ongoing fall, jump or burn had its own scene flag.

export interface Ongoing1 extends Omit<Ongoing2, "card" | "round"> {
  token: string;
  actor: string | null;
  record: string;
}

export interface Part1 extends Now.Intent, Pick<Event2, "couldFly" | "asked" | "bodies" | "options" | "outcome"> {
  eventId: string;
  at: number;
  start?: Place;
  back?: Place;
  floor?: Floor;
  hold?: boolean;
  turn?: Turn;
  roundSeconds?: number;
  before?: Ongoing1;
  from?: Ongoing1;
  atEdge?: boolean;
}

export interface Target1 extends Pick<Target2, "token" | "actor" | "name" | "hidden" | "playerOwned" | "revision"> {
  state: "due" | "held" | "undone";
  applied: number;
  goal: { harm: Damage[]; statuses: Status[]; place?: Place; matter?: Ongoing1 | null };
  home?: Place;
  placed?: Place;
  flight?: Now.Descent;
  receipt?: object;
  refused?: string[];
}

export interface Record1 {
  id: string;
  scene: string;
  kind: Now.EventKindName;
  stage: "offer" | "waiting" | "applying" | "done" | "cancelled";
  requests: string[];
  parts: Part1[];
  targets: Target1[];
  wait?: Now.Wait;
  problem?: Words;
  offer?: { reason: Offer2["reason"]; entries: Omit<Offer2, "reason">[]; at: number; answer?: OfferAnswer };
}
