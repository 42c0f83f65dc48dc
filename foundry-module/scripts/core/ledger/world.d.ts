// The ledger's read-only view of Foundry. Every method takes and returns plain data.

import type { Box, Floor, Footing, Hold, Place, Point, Surface, Terrain, Verdict } from "../ground/types";
import type { Force, PushPlan, RegionChange } from "../kinds/types";
import type { Body, RulesInfo, Welcome } from "../protocol";
import type { Values } from "../sheet/types";
import type { Phrase, Words } from "../text.mjs";
import type { Card, EventKindName, GridFrame, Measure, Move, Scale, Target, Timeline, Timing } from "./types";

export interface World {
  /** The server's time. */
  now(): number;
  /** Returns a new, unpredictable seed. */
  drawSeed(): string;
  settings(): { confirm: boolean; askSeconds: number; fallRules: string };
  scene(id: string): SceneView | undefined;
  token(scene: string, id: string): TokenView | undefined;
  user(id: string): { isGM: boolean; active: boolean } | undefined;
  /** Read a card from the chat, and a timeline from its scene's flags. */
  card(id: string): Card | undefined;
  timeline(scene: string, token: string): Timeline | undefined;
  /** Why a target's sheet cannot be changed, if it cannot. */
  sheetProblem(scene: string, target: Target): Words | undefined;
  /** Placeholders for a secret or missing name, in the leader's language. */
  standIns(): { someone: Phrase; someoneElse: Phrase; something: Phrase };
  /** The rule sets, if they are known. */
  catalogue(): Welcome | null;
  /** The rule sets of the bridge or worker that would resolve an event now. Throws if the event would have to wait. */
  catalogueFor(rules: string): Welcome;
  /** Whether no bridge is paired, and the browser lacks this rule set. */
  lacksRules(rules: string): boolean;
  /** The rule set that the table uses for a kind of event. */
  rulesFor(kind: EventKindName): string;
  optionsOf(rules: RulesInfo | undefined): Values;
}

export interface SceneView {
  id: string;
  grid: { size: number; distance: number; units: string };
  frame: GridFrame;
  /** The map without its padding, in pixels. */
  map: Box;
  /** Whether automatic falls are on. */
  isAutomatic(): boolean;
  usualSurface(): Surface | undefined;
  tokens(): TokenView[];
  terrain(): Terrain;
  /** Null until the GM has said what an unknown unit means. */
  scale(units: Welcome["units"], rules: RulesInfo | undefined): Scale | null;
  inSceneUnits(units: Welcome["units"], measure: Measure): number | undefined;
  region(id: string): RegionView | undefined;
  /** The kinds of landing hazard within some pixels of a point. */
  landingHazards(point: Point, pixels: number): string[];
  /** Throws a Refusal if the push cannot be planned. `places` are where the pushed tokens are. */
  planPush(places: Record<string, Place>, force: Force): PushPlan[];
}

export interface RegionView {
  name: string;
  bounds: Box;
  /** The changes that Collapse would make. Throws a Refusal if there are none. */
  collapse(): RegionChange[];
  /** The change that would reveal the region's hidden pit, if it has one. */
  reveal(): RegionChange | undefined;
  /** Whether the region now matches the change's `before` state, its `after` state, or neither. */
  collapseStateOf(change: RegionChange): "before" | "after" | undefined;
}

export interface TokenView {
  id: string;
  scene: SceneView;
  name: string;
  /** The name that players may see. Empty if the name is secret. */
  publicName: string;
  hidden: boolean;
  /** Its actor's uuid. */
  actor: string | undefined;
  isLinked: boolean;
  playerOwned: boolean;
  /** Whether the token is a player's, or not hostile. */
  isFriendly(): boolean;
  isOwnedBy(user: string): boolean;
  /** The connected player who answers the token's questions. */
  player(): string | undefined;
  troop: string | undefined;
  /** The same for tokens that share their hit points. */
  hitPointOwner: string | undefined;
  /** The token's current place on the map. */
  place: Place;
  /** Whether the token has moves that have yet to reach the ledger, and its place before those moves. */
  hasNewMoves(): boolean;
  placeBeforeNewMoves(shown?: Place): Place;
  box(place?: Place): Box;
  /** A point in each space that it covers. */
  points(place: Place): Point[];
  /** In scene units, by the grid's rule for diagonals. */
  measure(from: Point, to: Point): number;
  /** Without `withHold`, only the ground counts. */
  footing(place?: Place, how?: { withHold?: boolean; ignoresBase?: boolean | undefined }): Footing;
  groundBelow(place?: Place, leftOut?: string[]): Floor | null;
  /** Whether the place had ground for the token just before a very recent edit. */
  stoodThereJustNow(place: Place): boolean;
  hold(): Hold | undefined;
  sweep(move: Move): Verdict;
  /** Whether a move crosses a gap, so that the token's leap decides what happens. */
  crossesGap(move: Move): boolean;
  /** Whether the token can take damage. */
  isCreature(): boolean;
  /** Whether the token's actor shows the icon of a fall, jump or burn. */
  showsIcons(): boolean;
  /** The tokens that ride this token or are attached to it. */
  riders(): TokenView[];
  isRiding(): boolean;
  /** The id of the token that this token would land on, ignoring `alsoFalling`. */
  landsOn(landing: Place, alsoFalling: string[]): string | undefined;
  body(rules: RulesInfo | undefined): Body;
  /** The current round and turn of the token's combat. */
  timing(): Timing | undefined;
  /** The token's index in a combat's turn order. */
  turnIn(combat: string): number | undefined;
  /** How many more times the token's sheet could pay for the spell that an input names. */
  castingsLeft(input: string): number;
  /** Why the damage to the token's sheet cannot be calculated, if it cannot. */
  doubtAbout(harm: import("../sheet/types").Harm[]): Words | undefined;
}
