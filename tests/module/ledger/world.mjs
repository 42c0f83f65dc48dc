// A `World` of plain data, with one scene. Ground and tokens lie along one row of 5 ft spaces, numbered from the west.
// Footing and paths are worked out by the real core/ground.

import { footing } from "../../../foundry-module/scripts/core/ground/footing.mjs";
import { sweep } from "../../../foundry-module/scripts/core/ground/sweep.mjs";
import { CATALOGUE } from "./rules.mjs";

export const SCENE = "scene";
const PIXELS = 100;
const FEET = 5;
const ROW = 1000;
const MAP = { x: 0, y: 0, width: 4000, height: 4000 };

export const placeAt = (space, elevation) => ({ x: space * PIXELS, y: ROW, elevation, level: undefined });
const spaceOf = ({ x }) => x / PIXELS;
const pointsAt = ({ x, y }) => [{ x: x + PIXELS / 2, y: y + PIXELS / 2 }];
const boundsOf = ({ spaces: [first, last] }) => ({
  x: first * PIXELS,
  y: ROW,
  width: (last - first + 1) * PIXELS,
  height: PIXELS,
});

export class FakeWorld {
  time = 1_000_000;
  /** What every die of the next seed shows. */
  die = 3;
  confirm = false;
  askSeconds = 0;
  /** The messages in the chat, by id. */
  chat = new Map();
  /** Landing hazards, by space. */
  hazards = {};
  /** The tokens whose sheets cannot be changed. */
  lockedSheets = new Set();

  /**
   * `ground` has regions by id: `{ spaces: [first, last], height }`, with `bridge` or any field of a `Floor`.
   * `tokens` has tokens by id: `{ at: [space, elevation] }`, with any of `hidden`, `actor`, `player`, `hold`, `riders`.
   * A token that names an `actor` is linked to it.
   */
  constructor({ ground = {}, tokens = {}, ...settings }) {
    this.ground = structuredClone(ground);
    this.tokens = Object.fromEntries(
      Object.entries(tokens).map(([id, { at, ...rest }]) => [id, { ...rest, place: placeAt(...at), icons: [] }]),
    );
    Object.assign(this, settings);
  }

  now = () => this.time;
  drawSeed = () => `die ${this.die}`;
  settings = () => ({ confirm: this.confirm, askSeconds: this.askSeconds, fallRules: "toy" });
  scene = (id) => (id === SCENE ? sceneView(this) : undefined);
  token = (scene, id) => (scene === SCENE && this.tokens[id] ? tokenView(this, id) : undefined);
  user = (id) => (id ? { isGM: id === "gm", active: true } : undefined);
  card = (id) => this.chat.get(id);
  timeline = () => undefined;
  sheetProblem = (_scene, { token }) => (this.lockedSheets.has(token) ? { key: "Error.sheetGone" } : undefined);
  standIns = () => ({
    someone: { key: "Card.someone", text: "Someone" },
    something: { key: "Card.something", text: "Something" },
  });
  catalogue = () => CATALOGUE;
  catalogueFor = () => CATALOGUE;
  lacksRules = () => false;
  rulesFor = () => "toy";
  optionsOf = () => ({});
}

function terrainOf(world) {
  const areas = Object.entries(world.ground)
    .filter(([, { disabled }]) => !disabled)
    .map(([id, region]) => {
      const bounds = boundsOf(region);
      return { ...region, id, name: id, bounds, size: bounds.width * bounds.height, levels: [], contains: () => true };
    });
  return {
    solids: areas.filter(({ bridge }) => !bridge),
    overheads: areas.filter(({ bridge }) => bridge),
    stairs: [],
    levels: [{ id: undefined, name: "", bottom: -Infinity, top: Infinity, base: 0 }],
    heightless: [],
    walls: { block: () => false, hasDoor: () => false },
    map: MAP,
    space: FEET,
    pixels: PIXELS,
    share: 0.5,
  };
}

const footingAt = (world, place, holdOf) => footing(terrainOf(world), pointsAt(place), place, holdOf);

function sceneView(world) {
  return {
    id: SCENE,
    grid: { size: PIXELS, distance: FEET, units: "ft" },
    frame: [PIXELS, 0, 0],
    map: MAP,
    isAutomatic: () => true,
    usualSurface: () => undefined,
    tokens: () => Object.keys(world.tokens).map((id) => tokenView(world, id)),
    terrain: () => terrainOf(world),
    scale: () => ({ unit: "ft", perUnit: 1, feet: 1 }),
    inSceneUnits: (units, { value, unit = "ft" }) => value * units[unit],
    region: (id) => world.ground[id] && regionView(id, world.ground[id]),
    landingHazards: ({ x }) => world.hazards[Math.floor(x / PIXELS)] ?? [],
    planPush: (places, force) => Object.entries(places).map(([token, from]) => pushEast(world, token, from, force)),
  };
}

function regionView(id, region) {
  const change = (what, before, after) => ({ region: id, behavior: id, what, before, after });
  const isOn = (side) => Object.entries(side).every(([key, value]) => !!region[key] === value);
  return {
    name: id,
    bounds: boundsOf(region),
    collapse: () => [change("bridge", { disabled: false }, { disabled: true })],
    reveal: () =>
      region.hidden ? change("pit", { disabled: false, hidden: true }, { disabled: false, hidden: false }) : undefined,
    collapseStateOf: (made) => ["before", "after"].find((side) => isOn(made[side])),
  };
}

/** Every push goes east, and ends at the first space with no floor. */
function pushEast(world, token, from, { distance }) {
  let to = from;
  for (let moved = FEET; moved <= distance; moved += FEET) {
    const edge = to;
    to = { ...to, x: to.x + PIXELS };
    const { airborne, floor } = footingAt(world, to);
    if (airborne) return { token, from, to, moved, floor, edge, harms: [] };
  }
  return { token, from, to, moved: distance, harms: [] };
}

/** One sample for each space that a move passes. */
function pathOf({ waypoints: [from, to] }) {
  const steps = Math.abs(spaceOf(to) - spaceOf(from));
  const between = Array.from({ length: Math.max(steps - 1, 0) }, (_, index) => ({
    ...from,
    x: from.x + Math.sign(to.x - from.x) * (index + 1) * PIXELS,
    between: true,
  }));
  return [from, ...(to.gait === "walk" ? between : []), to].map((stop) => ({ ...stop, points: pointsAt(stop) }));
}

function tokenView(world, id) {
  const token = world.tokens[id];
  const isUnder = (landing, other) => ["x", "y", "elevation"].every((key) => other.place[key] === landing[key]);
  return {
    id,
    scene: sceneView(world),
    name: id,
    publicName: token.hidden ? "" : id,
    hidden: !!token.hidden,
    actor: token.actor ?? id,
    isLinked: !!token.actor,
    playerOwned: !!token.player,
    troop: undefined,
    hitPointOwner: token.actor ?? id,
    place: token.place,
    isFriendly: () => true,
    isOwnedBy: (user) => user === token.player,
    player: () => token.player,
    hasNewMoves: () => false,
    placeBeforeNewMoves: (shown = token.place) => shown,
    box: ({ x, y } = token.place) => ({ x, y, width: PIXELS, height: PIXELS }),
    points: pointsAt,
    measure: (from, to) => (Math.abs(to.x - from.x) / PIXELS) * FEET,
    footing: (place = token.place, { withHold } = {}) => footingAt(world, place, () => withHold && token.hold),
    groundBelow: (place = token.place) => footingAt(world, place).floor,
    stoodThereJustNow: () => false,
    hold: () => token.hold,
    sweep: (move) => sweep(terrainOf(world), pathOf(move), { gm: move.gm, lifts: false, staysUp: !!move.staysUp }),
    crossesGap: () => false,
    isCreature: () => !token.isObject,
    showsIcons: () => token.icons.length > 0,
    riders: () => (token.riders ?? []).map((rider) => tokenView(world, rider)),
    isRiding: () => false,
    landsOn: (landing, alsoFalling) =>
      Object.keys(world.tokens).find(
        (other) => other !== id && !alsoFalling.includes(other) && isUnder(landing, world.tokens[other]),
      ),
    body: () => ({ id, name: id, traits: {} }),
    turnIn: () => undefined,
    doubtAbout: () => undefined,
    timing: () => undefined,
  };
}
