/** Follows a token along its path, to find where its support ended. */

import { covers, groundUnder, inBounds, isInside, isStep, standsOn, tolerance } from "./ground.mjs";
import { serves, stairsAt } from "./stairs.mjs";

/** @import { Doubt, Drop, Floor, GroundArea, Mover, Place, Sample, Terrain, Verdict } from "./types" */

const STAIRS_SPACES = 16;
const ABSURD_SPACES = 1000;

/**
 * @param {Terrain} terrain
 * @param {Sample[]} path Its first sample is the origin.
 * @param {Mover} mover
 * @returns {Verdict}
 */
export function trace(terrain, path, mover) {
  const origin = path[0];
  const end = path[path.length - 1];
  // A script that takes a token from stairs is most likely those stairs' own.
  if (mover.script && stairsAt(terrain, origin, origin.elevation, origin.elevation, { beside: false }).length)
    return new Walk(terrain, [origin, { ...end, gait: "teleport" }], { ...mover, lifts: true }).verdict();
  const walked = new Walk(terrain, path, mover).verdict();
  if (!mover.gm && !mover.script) return walked;
  // A GM's drag may cross anything, so only its ends count. The way between can only excuse a drop, as a ramp does.
  const ends = path.filter((sample, index) => !index || index === path.length - 1 || sample.gait !== "walk");
  const direct = path.length < 3 ? walked : new Walk(terrain, ends, mover).verdict();
  if (direct.drop && walked.drop)
    return !direct.doubt && crossesWall(terrain, path) ? { ...direct, doubt: "wall" } : direct;
  if (direct.drop || (mover.script && !walked.drop)) return walked;
  return mover.script && walked.drop ? { ...direct, drop: walked.drop, doubt: walked.doubt ?? "gap" } : direct;
}

/**
 * Foundry lets only a GM or a script through a wall, and that is more often a way of putting a token outside than a fall.
 * @param {Terrain} terrain
 * @param {Sample[]} path
 */
function crossesWall({ walls }, path) {
  const stops = path.filter(({ between }) => !between);
  const centre = (/** @type {Sample} */ { points }) => ({
    x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
    y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
  });
  return stops.slice(1).some((stop, index) => walls.block(centre(stops[index]), centre(stop), stops[index]));
}

class Walk {
  /** @type {Floor | null} The floor that holds the token. */
  #floor;
  /** @type {Sample} The last sample that was held, at the height that held it. */
  #held;
  /** @type {Drop & { doubt: Doubt } | undefined} What to offer, unless the token finds its feet again. */
  #unsure;
  /** @type {Sample | undefined} Where the token was before its mover began to lower it. */
  #loweredFrom;
  #wasInside;
  #startedInside;
  #overGap = false;
  #terrain;
  #path;
  #mover;
  #height;
  #level;

  /**
   * @param {Terrain} terrain
   * @param {Sample[]} path
   * @param {Mover} mover
   */
  constructor(terrain, path, mover) {
    const height = path[0].elevation;
    this.#terrain = terrain;
    this.#path = path;
    this.#mover = mover;
    this.#height = height;
    this.#level = path[0].level;
    const ground = this.#ground(path[0]);
    this.#floor = standsOn(terrain, ground, height) ? ground : null;
    this.#wasInside = this.#startedInside = isInside(terrain, ground, height);
    this.#held = this.#at(path[0]);
  }

  /** @returns {Verdict} */
  verdict() {
    const path = this.#path;
    for (let index = 1; index < path.length; index++) {
      const before = path[index - 1];
      const sample = path[index];
      const byHand = sample.elevation !== before.elevation || sample.level !== before.level;
      if (byHand || (sample.gait !== "walk" && sample.gait !== "jump")) {
        this.#put(before, sample, byHand);
        continue;
      }
      if (this.#meetsSideOfPit(sample)) return { height: this.#height, level: this.#level, stop: placeOf(this.#held) };
      const drop = this.#step(before, sample);
      if (drop) return { height: drop.start.elevation, level: this.#level, drop, ...this.#doubtOf(drop, sample) };
    }
    return this.#atEnd(path[path.length - 1]);
  }

  /**
   * Only a pit has sides. A ledge may be the roof of a house, and a token that walks into that is indoors.
   * @param {Sample} sample
   */
  #meetsSideOfPit(sample) {
    const floor = this.#floor;
    const { lifts, staysUp } = this.#mover;
    if (!floor?.sunken || lifts || staysUp) return false;
    const ground = this.#ground(sample);
    if (!ground || !isInside(this.#terrain, ground, this.#height) || this.#withinReach(floor, sample, ground))
      return false;
    return !stairsAt(this.#terrain, sample, this.#height, ground.height).length;
  }

  /**
   * The mover chose the height, or travelled by a means that needs no floor.
   * @param {Sample} before
   * @param {Sample} sample
   * @param {boolean} byHand
   */
  #put(before, sample, byHand) {
    const lowering = sample.elevation < before.elevation && sample.level === before.level;
    const onFoot = sample.gait === "walk" || sample.gait === "jump";
    this.#loweredFrom = lowering && onFoot ? (this.#loweredFrom ?? this.#at(before)) : undefined;
    if (byHand) [this.#height, this.#level] = [sample.elevation, sample.level];
    const ground = this.#ground(sample);
    const travelled = sample.x !== before.x || sample.y !== before.y;
    const inside = isInside(this.#terrain, ground, this.#height);
    const staysUnderBase = ground?.assumed && this.#wasInside && !byHand && sample.gait === "teleport";
    const canRise = (sample.gait === "air" || sample.gait === "teleport") && (!this.#mover.script || this.#mover.lifts);
    const lifted = inside && travelled && !staysUnderBase && canRise;
    const wasSupported = !!this.#floor || this.#wasInside || !!this.#unsure || this.#isOnStairs(before);
    const stepsDown =
      sample.gait === "teleport" &&
      !byHand &&
      !!this.#floor &&
      !!ground &&
      isStep(this.#terrain, this.#height - ground.height);
    const follows = lifted || (stepsDown && this.#changesFloor(ground));
    if (ground && (follows || standsOn(this.#terrain, ground, this.#height)))
      return this.#stand(sample, ground, follows);
    [this.#floor, this.#unsure, this.#wasInside] = [null, undefined, inside];
    if (sample.gait === "teleport" && travelled && !inside && wasSupported) this.#beUnsure("teleport", sample, ground);
  }

  /**
   * @param {Sample} before
   * @param {Sample} sample
   * @returns {Drop | void}
   */
  #step(before, sample) {
    const terrain = this.#terrain;
    const ground = this.#ground(sample);
    if (ground && standsOn(terrain, ground, this.#height) && !this.#changesFloor(ground)) {
      return this.#stand(sample, ground, false);
    }
    const next = this.#floor && this.#withinReach(this.#floor, sample, ground);
    if (next) return this.#stand(sample, next, true);
    if (ground && isInside(terrain, ground, this.#height)) {
      if (this.#mover.flies && !this.#mover.script && !this.#wasInside) return this.#stand(sample, ground, true);
      [this.#floor, this.#unsure, this.#wasInside] = [null, undefined, true];
    } else if (!this.#floor) {
      this.#drift(before, sample, ground);
    } else if (this.#mover.staysUp || this.#isStairs(this.#height, [sample], ground)) {
      this.#floor = null;
    } else if (sample.passing && !this.#overGap) {
      this.#overGap = true;
    } else {
      return { start: placeOf(this.#at(sample), this.#floor.height), floor: ground, back: placeOf(this.#held) };
    }
  }

  /** @param {Floor} ground */
  #changesFloor(ground) {
    return this.#floor !== null && this.#floor.height !== ground.height;
  }

  /**
   * The floor that one step, or a slope, leads to.
   * @param {Floor} from
   * @param {Sample} sample
   * @param {Floor | null} ground
   */
  #withinReach(from, sample, ground) {
    const terrain = this.#terrain;
    if (ground && isStep(terrain, ground.height - from.height)) return ground;
    // A bridge may begin a little above its bank.
    const above = groundUnder(terrain, sample.points, from.height + terrain.space, this.#level);
    if (above && isStep(terrain, above.height - from.height)) return above;
    return ground && (ground.slope || from.slope) ? ground : null;
  }

  /**
   * The token is in the air, and was not held just before.
   * @param {Sample} before
   * @param {Sample} sample
   * @param {Floor | null} ground
   */
  #drift(before, sample, ground) {
    if (this.#wasInside && ground && isStep(this.#terrain, this.#height - ground.height)) {
      return this.#stand(sample, ground, true);
    }
    if (this.#wasInside) this.#beUnsure("unsure", sample, ground);
    else if (this.#isOnStairs(before) && !this.#isOnStairs(sample)) this.#beUnsure("no-floor", sample, ground);
    else if (this.#unsure) this.#beUnsure(this.#unsure.doubt, sample, ground);
    this.#wasInside = false;
  }

  /**
   * @param {Sample} sample
   * @param {Floor} floor
   * @param {boolean} follow Whether the elevation goes to the floor's.
   */
  #stand(sample, floor, follow) {
    if (follow) [this.#height, this.#level] = [floor.height, floor.level ?? this.#level];
    [this.#floor, this.#unsure, this.#wasInside, this.#overGap] = [floor, undefined, false, false];
    if (!sample.passing) this.#held = this.#at(sample);
  }

  /**
   * @param {Doubt} doubt
   * @param {Sample} sample
   * @param {Floor | null} floor
   */
  #beUnsure(doubt, sample, floor) {
    const start = placeOf(this.#at(sample));
    const matters = !floor || !isStep(this.#terrain, this.#height - floor.height);
    this.#unsure = matters ? { doubt, start, floor, back: start } : undefined;
  }

  /**
   * @param {Sample} end
   * @returns {Verdict}
   */
  #atEnd(end) {
    const ground = this.#ground(end);
    if (this.#mover.lifts && end.gait !== "within" && ground && isInside(this.#terrain, ground, this.#height)) {
      const [origin] = this.#path;
      // A token that the GM keeps under the bare base, as in painted water, is only being moved along.
      const isDepthOfPit = this.#terrain.solids.some(({ height }) => height === this.#height);
      const wasUnderBase = ground.assumed && this.#startedInside && !isDepthOfPit;
      if (end.elevation === origin.elevation && !wasUnderBase) return { height: ground.height, level: ground.level };
    }
    const rest = { height: this.#height, level: this.#level };
    if (this.#mover.staysUp) return rest;
    if (this.#unsure) {
      const { doubt, ...drop } = this.#unsure;
      return { ...rest, drop, doubt };
    }
    const from = this.#loweredFrom;
    if (!from || isStep(this.#terrain, from.elevation - this.#height)) return rest;
    const floor = this.#floor ?? { height: this.#height, level: this.#level };
    if (this.#isStairs(from.elevation, [from, end], floor)) return rest;
    const drop = { start: placeOf(this.#at(end), from.elevation), floor, back: placeOf(from) };
    return { ...rest, drop, doubt: doubtOfDepth(this.#terrain, drop) ?? "lowered" };
  }

  /**
   * @param {Drop} drop
   * @param {Sample} sample
   * @returns {{ doubt?: Doubt }}
   */
  #doubtOf(drop, sample) {
    const doubt = doubtOfDepth(this.#terrain, drop);
    if (doubt || !drop.floor) return { doubt };
    // GMs park tokens beside the map.
    if (!sample.points.some((point) => inBounds({ bounds: this.#terrain.map }, point))) return { doubt: "offMap" };
    const top = drop.start.elevation;
    const bottom = drop.floor.height;
    if ([this.#held, sample].some((where) => stairsAt(this.#terrain, where, bottom, top).length))
      return { doubt: "stairs" };
    // A GM who lets go over a bridge that is higher than the token most likely meant it to be on the bridge.
    const isOverhead = (/** @type {GroundArea} */ area) =>
      area.bridge && area.height > top && sample.points.some((point) => covers(area, point));
    const missedBridge = this.#mover.gm && this.#terrain.overheads.some(isOverhead);
    return missedBridge || this.#leavesHouseForYard(drop.floor, top, sample) ? { doubt: "unsure" } : {};
  }

  /**
   * A ground floor that is drawn only over the cellar leaves the yard without one, and the yard is no hole.
   * @param {Floor} floor
   * @param {number} top
   * @param {Sample} sample
   */
  #leavesHouseForYard(floor, top, sample) {
    const terrain = this.#terrain;
    if (!floor.assumed || Math.abs(top) > tolerance(terrain)) return false;
    const groundFloors = terrain.overheads.filter((area) => standsOn(terrain, area, top));
    return !groundFloors.some((area) => sample.points.some((point) => inBounds(area, point)));
  }

  /**
   * @param {number} top
   * @param {Sample[]} places
   * @param {Floor | null} floor
   */
  #isStairs(top, places, floor) {
    const bottom = floor?.height ?? top;
    const isServed = (/** @type {Sample} */ sample) =>
      // A pit is no stairwell, unless the stairs are in it.
      stairsAt(this.#terrain, sample, bottom, top, { beside: !floor?.sunken }).some((stairs) => serves(stairs, sample));
    return top - bottom <= STAIRS_SPACES * this.#terrain.space && places.some(isServed);
  }

  /** @param {Sample} sample */
  #isOnStairs(sample) {
    return stairsAt(this.#terrain, sample, this.#height, this.#height).length > 0;
  }

  /** @param {Sample} sample */
  #ground(sample) {
    return groundUnder(this.#terrain, sample.points, this.#height, this.#level);
  }

  /**
   * @param {Sample} sample
   * @returns {Sample}
   */
  #at(sample) {
    return { ...sample, elevation: this.#height, level: this.#level };
  }
}

/**
 * @param {Sample} sample
 * @param {number} [elevation]
 * @returns {Place}
 */
function placeOf(sample, elevation = sample.elevation) {
  return { x: sample.x, y: sample.y, elevation, level: sample.level };
}

/**
 * Whether what lies below is reason enough to ask the GM.
 * @param {Terrain} terrain
 * @param {Drop} drop
 * @returns {Doubt | undefined}
 */
export function doubtOfDepth(terrain, { start, floor }) {
  if (!floor) return "bottomless";
  return start.elevation - floor.height > ABSURD_SPACES * terrain.space ? "absurd" : undefined;
}
