/** Follows a token along a path, one sample at a time, until it stops or drops. Call `sweep` instead of using this. */

import { buildingAround, passesDoor } from "./buildings.mjs";
import { canClimbAt } from "./climbing.mjs";
import { doubtOfDepth, doubtOfDrop } from "./doubts.mjs";
import { gapAfter, isCheckpoint, reachOf } from "./gaps.mjs";
import {
  asPlayersSee,
  asSeen,
  covers,
  floorsAt,
  givesOffersOnly,
  groundUnder,
  harmOn,
  isInside,
  isOnCover,
  isStep,
  isTrap,
  isUnclearSlope,
  laddersAt,
  ROUNDING,
  standsOn,
  tolerance,
  without,
} from "./ground.mjs";
import { creatureAt, faceAhead, meetsWall, placeOnTop } from "./obstacles.mjs";
import { apart } from "./outlines.mjs";
import { serves, SPACES_TO_STAIRS, stairsAt } from "./stairs.mjs";
import { floorByLadder, nextFloor } from "./steps.mjs";

/** @import { Doubt, Drop, Floor, Gap, GroundArea, Mover, Place, Sample, Terrain, Verdict } from "./types" */
/** @typedef {Pick<Verdict, "drop" | "doubt" | "obstacle" | "creature" | "top">} Ending */

/** In spaces: the deepest drop that stairs can explain. */
const MAX_STAIRS_DROP_SPACES = 16;

export class Journey {
  #terrain;
  #path;
  #mover;
  /** The sample that the token is moving to. */
  #index = 0;
  #height;
  #level;
  /** @type {Floor | null} The floor that holds the token. It is kept through a leap. */
  #floor;
  /** The last sample at which a floor supported the token, at the token's height there, and that sample's index. */
  #lastSupported;
  #lastSupportedIndex = 0;
  /** @type {Sample[]} Each place that the token has been, at its height there. */
  #passed;
  /** @type {string[]} */
  #harms = [];
  /** The damage of the harmful ground that the token is on. */
  #harm;
  /** Whether the token is in solid ground: indoors, burrowing or buried. */
  #isInside;
  #startedInside;
  /** @type {GroundArea | undefined} The building that the token is in. */
  #building;
  /** @type {Verdict["clings"]} */
  #clings;
  /**
   * The drop to offer at the end, unless the token reaches a floor first.
   * @type {Drop & { doubt: Doubt } | undefined}
   */
  #doubtfulDrop;
  /** @type {Sample | undefined} Where the token was before its mover began to lower it. */
  #loweredFrom;
  /** Whether the last sample lay between spaces and had no floor, as over a sliver between two regions. */
  #isOverSliver = false;
  /** @type {Gap | undefined} The latest gap that was leapt. */
  #leapt;
  /** @type {Gap | undefined} The gap that the token has not cleared. */
  #gap;

  /**
   * @param {Terrain} terrain
   * @param {Sample[]} path
   * @param {Mover} mover
   */
  constructor(terrain, path, mover) {
    const [origin] = path;
    const ground = groundUnder(terrain, origin.points, origin.elevation, origin.level);
    // A pushed token falls past ladders, except for the ladder that it starts on.
    this.#terrain = mover.forced ? without(terrain, ({ isOpen, id }) => !!isOpen && id !== ground?.id) : terrain;
    this.#path = path;
    this.#mover = mover;
    this.#height = origin.elevation;
    this.#level = origin.level;
    const cover = isOnCover(terrain, ground, origin.elevation)
      ? { height: origin.elevation, level: origin.level }
      : null;
    this.#floor = standsOn(terrain, ground, origin.elevation) ? ground : cover;
    this.#isInside = this.#startedInside = isInside(terrain, ground, origin.elevation);
    this.#building = buildingAround(terrain, ground, origin.elevation);
    this.#harm = harmOn(terrain, origin, this.#floor);
    const isClimbing = !this.#floor && !this.#isInside && path[1]?.gait === "climb";
    this.#clings = isClimbing && canClimbAt(terrain, origin) ? "face" : undefined;
    this.#lastSupported = origin;
    this.#passed = [origin];
  }

  /** @returns {Verdict} */
  verdict() {
    let ending;
    while (!ending && ++this.#index < this.#path.length) ending = this.#advance(this.#path[this.#index]);
    const last = this.#last;
    const stop = ending?.obstacle && placeOf(this.#floor && !this.#mover.crossesGaps ? this.#lastSupported : last);
    if (stop) [this.#height, this.#level] = [stop.elevation, stop.level];
    const { drop, doubt } = ending?.drop ? ending : (this.#fallAfterPush(last) ?? (stop ? {} : this.#atEnd(last)));
    return {
      ...ending,
      // Nobody can climb a cliff from across a gap.
      top: stop && apart(stop, last) < this.#terrain.pixels ? ending?.top : undefined,
      height: ending?.drop?.start.elevation ?? this.#height,
      level: this.#level,
      passed: this.#passed,
      harms: this.#harms,
      stop,
      drop,
      doubt,
      gap: this.#gap,
      clings: drop ? undefined : this.#clings,
    };
  }

  get #last() {
    return this.#passed[this.#passed.length - 1];
  }

  /**
   * Moves the token to the next sample. Checks in this order: wall, cliff face, creature, edge, harmful ground.
   * @param {Sample} sample
   * @returns {Ending | undefined}
   */
  #advance(sample) {
    const { meetsWalls, crowd } = this.#mover;
    if (meetsWalls && meetsWall(this.#terrain, this.#last, sample)) return { obstacle: "wall" };
    if (sample.clearance !== undefined) return this.#crossWithoutFloor(sample, sample.clearance);
    const held = this.#lastSupported;
    const ending = this.#travel(this.#path[this.#index - 1], sample);
    if (ending?.obstacle) return ending;
    const creature = crowd && creatureAt(this.#terrain, crowd, ending?.drop?.start ?? this.#at(sample));
    if (creature) {
      this.#lastSupported = this.#floor && !this.#mover.crossesGaps ? this.#last : held;
      return { obstacle: "creature", creature: creature.id };
    }
    if (ending || (isCheckpoint(sample) && sample !== this.#path.at(-1))) return ending;
    this.#passed.push(this.#at(sample));
    this.#noteHarmfulGround(sample);
    return undefined;
  }

  /**
   * Moves the token by the method that suits the sample's gait and change of height.
   * @type {(before: Sample, sample: Sample) => Ending | undefined}
   */
  #travel(before, sample) {
    const byHand = sample.elevation !== before.elevation || sample.level !== before.level;
    if (this.#mover.forced && sample.gait === "air")
      return this.#pushInAir(sample, sample.elevation - before.elevation);
    if (byHand || sample.gait === "air" || sample.gait === "teleport") return this.#moveFreely(before, sample, byHand);
    return this.#isLeaping(sample)
      ? this.#crossWithoutFloor(sample, this.#height)
      : this.#step(before, sample, this.#ground(sample));
  }

  /**
   * Passes over a sample where the token needs no floor. A cliff still stops the token.
   * @type {(sample: Sample, height: number) => Ending | undefined}
   */
  #crossWithoutFloor(sample, height) {
    const ground = groundUnder(this.#terrain, sample.points, height, this.#level);
    const meetsCliff = ground && !this.#isInside && ground.height > height + this.#terrain.space + ROUNDING;
    if (meetsCliff && !isUnclearSlope(this.#terrain, ground)) return this.#meetCliff(sample, ground);
    // A jump that is stopped further on comes down here.
    if (this.#floor && ground?.height === this.#height && !isCheckpoint(sample)) this.#lastSupported = this.#at(sample);
    return undefined;
  }

  /**
   * Whether the token is in mid-leap. If its leap distance is unknown, a jump is judged only where it ends.
   * @param {Sample} sample
   */
  #isLeaping(sample) {
    return this.#index < (this.#leapt?.landing ?? 0) || (!!sample.midJump && !this.#mover.leap);
  }

  /**
   * Records the damage of harmful ground that the token has just entered.
   * @param {Sample} sample
   */
  #noteHarmfulGround(sample) {
    // A flier passes over harmful ground, unless it ends its own move there on foot.
    const fliesOver =
      sample.gait === "air" || (this.#mover.flies && (this.#mover.forced || sample !== this.#path.at(-1)));
    const isAbove = this.#isLeaping(sample) || sample.midJump || fliesOver;
    const harm = isAbove ? undefined : harmOn(this.#terrain, this.#last, this.#floor);
    if (harm && harm !== this.#harm) this.#harms.push(harm);
    this.#harm = harm;
  }

  /**
   * A level step, on which the ground decides the token's height.
   * @param {Sample} before
   * @param {Sample} sample
   * @param {Floor | null} ground
   * @returns {Ending | undefined}
   */
  #step(before, sample, ground) {
    const terrain = this.#terrain;
    const floor = this.#floor;
    const inside = isInside(terrain, ground, this.#height);
    if (inside && sample.action === "burrow") return this.#goInside();
    const face = this.#faceAt(sample, ground);
    if (face) return this.#meetCliff(sample, face);
    const byLadder = this.#floorByLadder(sample);
    const stepped = floor ? nextFloor(terrain, this.#lastSupported, floor, sample) : undefined;
    const next =
      (byLadder && (!stepped || byLadder.height > stepped.height) ? byLadder : stepped) ?? this.#regainedFloor(ground);
    if (next && !this.#springsTrap(sample, next, next === byLadder)) return this.#stand(sample, next);
    // A large token stays at its height for as long as enough of it has a floor there.
    if (ground && standsOn(terrain, ground, this.#height)) return this.#stand(sample, ground);
    if (ground && inside) return this.#meetCliff(sample, ground);
    if (sample.gait === "climb" && !this.#isInside && !next) return this.#climb(sample, ground, false);
    if (!floor) return this.#continueInAir(before, sample, ground);
    return this.#meetEdge(sample, ground);
  }

  /**
   * The floor that a ladder leads to. A pushed token uses no ladders, but does go up a slope whose shape is in doubt.
   * @param {Sample} sample
   */
  #floorByLadder(sample) {
    const floor = this.#isInside ? undefined : floorByLadder(this.#terrain, this.#at(this.#last), sample);
    if (!floor || !this.#mover.forced) return floor;
    const isOnSlope = [this.#floor, floor].some((each) => isUnclearSlope(this.#terrain, each));
    return isOnSlope && floor.height >= this.#height ? floor : undefined;
  }

  /**
   * A cliff face that `ground` does not reveal: in front of a large token, or beside a hidden pit.
   * @type {(sample: Sample, ground: Floor | null) => Floor | undefined}
   */
  #faceAt(sample, ground) {
    const { flies, lifts, intangible } = this.#mover;
    if (!this.#floor || this.#floor.hidden || flies || lifts || intangible || isCheckpoint(sample)) return undefined;
    if (sample.gait === "climb" || sample.action === "burrow") return undefined;
    // A hidden pit on top of a cliff looks like solid rock to players, so the cliff face still blocks.
    const seen = ground?.hidden ? asSeen(ground) : undefined;
    const isHigh = seen && seen.height > this.#height && !isStep(this.#terrain, seen.height - this.#height);
    const face = isHigh ? seen : faceAhead(this.#terrain, this.#last, sample);
    return face && !this.#hasWayIn(sample, face) ? face : undefined;
  }

  /**
   * Whether a token may enter solid ground here: by a building's door, or by stairs that are drawn inside the rock.
   * @type {(sample: Sample, ground: Floor) => boolean}
   */
  #hasWayIn(sample, ground) {
    return (
      (!ground.assumed && passesDoor(this.#terrain, this.#last, sample)) ||
      stairsAt(this.#terrain, sample, this.#height, ground.height, { beside: !!this.#floor?.sunken }).length > 0
    );
  }

  /**
   * Whether the token is still in its building, or enters a building by a door. Updates `#building`.
   * @type {(sample: Sample, ground: Floor) => boolean}
   */
  #isIndoorsAt(sample, ground) {
    const building = this.#isInside ? this.#building : undefined;
    if (building && sample.points.some((point) => covers(building, point))) return true;
    const comesByDoor = passesDoor(this.#terrain, this.#last, sample);
    this.#building = comesByDoor ? buildingAround(this.#terrain, ground, this.#height) : undefined;
    return !!this.#building;
  }

  /** Whether the token is inside ground that the GM drew. Under a level's base it is in open water, or the like. */
  get #isInRock() {
    return this.#isInside && !this.#ground(this.#last)?.assumed;
  }

  /**
   * The floor that a token reaches from the air or from inside solid ground, if that floor is within a step.
   * @param {Floor | null} ground
   */
  #regainedFloor(ground) {
    if (this.#floor || !ground) return undefined;
    const rise = ground.height - this.#height;
    const isWithinReach = isStep(this.#terrain, rise) && (this.#isInside ? rise < 0 : rise > 0);
    return standsOn(this.#terrain, ground, this.#height) || isWithinReach ? ground : undefined;
  }

  /**
   * Whether a step down onto `next` is a fall into a trap, however shallow. A visible trap can be entered safely by a
   * ladder, a slope or a climb.
   * @type {(sample: Sample, next: Floor, isByLadder: boolean) => boolean}
   */
  #springsTrap(sample, next, isByLadder) {
    const floor = this.#floor;
    if (!floor || next.id === floor.id || next.height >= floor.height - tolerance(this.#terrain)) return false;
    const isCareful = isByLadder || sample.gait === "climb" || floor.slope || next.slope;
    return next.hidden || (isTrap(next) && !isCareful);
  }

  /**
   * Handles higher ground ahead. The token goes inside, rises to the top, or is stopped.
   * @type {(sample: Sample, ground: Floor) => Ending | undefined}
   */
  #meetCliff(sample, ground) {
    const { flies, script, forced, lifts, intangible } = this.#mover;
    if (this.#isIndoorsAt(sample, ground)) return this.#goInside();
    if (this.#isInRock || (this.#isInside && ground.assumed) || intangible) return this.#goInside();
    if (givesOffersOnly(this.#terrain, ground)) return this.#goInside();
    if (isCheckpoint(sample)) return undefined;
    if ((flies || sample.gait === "climb") && !script && !forced) return this.#stand(sample, ground);
    if (lifts || this.#hasWayIn(sample, ground)) return this.#goInside();
    const top = placeOnTop(asPlayersSee(this.#terrain), this.#last, sample, asSeen(ground) ?? ground);
    return { obstacle: "cliff", top };
  }

  #goInside() {
    this.#leaveGround();
    this.#isInside = true;
    return undefined;
  }

  #leaveGround() {
    this.#floor = null;
    this.#doubtfulDrop = this.#clings = undefined;
    this.#isInside = false;
  }

  /**
   * Handles a sample with no floor. The token stays up, takes stairs, leaps or drops.
   * @type {(sample: Sample, below: Floor | null) => Ending | undefined}
   */
  #meetEdge(sample, below) {
    const { staysUp, crossesGaps } = this.#mover;
    if (staysUp || (!isOnCover(this.#terrain, below, this.#height) && this.#takesStairs(sample, below)))
      return void this.#leaveGround();
    if (crossesGaps) return undefined;
    if (sample.passing && !this.#isOverSliver) return void (this.#isOverSliver = true);
    return this.#leaps(sample) ? undefined : this.#dropAt(sample, below);
  }

  /** @type {(sample: Sample, below: Floor | null) => Ending} */
  #dropAt(sample, below) {
    const start = placeOf(this.#at(sample), this.#floor?.height);
    const drop = { start, floor: below, back: placeOf(this.#floor ? this.#lastSupported : this.#last) };
    return { drop, doubt: doubtOfDrop(this.#terrain, this.#mover, drop, { from: this.#lastSupported, to: sample }) };
  }

  /**
   * The drop at the end of a push, in games where a push goes its whole distance before the target falls.
   * @param {Sample} last
   */
  #fallAfterPush(last) {
    if (
      !this.#mover.crossesGaps ||
      !this.#floor ||
      (last.x === this.#lastSupported.x && last.y === this.#lastSupported.y)
    )
      return undefined;
    return this.#dropAt(last, this.#ground(last));
  }

  /**
   * Whether the token clears the gap that begins at this sample. Records the gap if it is leapt or is too wide.
   * @param {Sample} sample
   */
  #leaps(sample) {
    const { leap } = this.#mover;
    const isOnFoot = sample.gait === "walk" || sample.gait === "jump";
    if (!leap || !this.#floor || !isOnFoot || this.#index === this.#leapt?.landing) return false;
    const edge = { takeOff: this.#lastSupportedIndex, first: this.#index, height: this.#floor.height };
    // A token does not leap a hidden pit, unless it was jumping anyway.
    const grounds = [asPlayersSee(this.#terrain), ...(sample.gait === "jump" ? [this.#terrain] : [])];
    const gap = grounds.map((terrain) => gapAfter(terrain, this.#path, leap.ruler, edge)).find(Boolean);
    if (!gap) return false;
    const isTooWide = gap.width > reachOf(leap.reach, gap.run + leap.runBefore) + ROUNDING;
    // The GM judges jumps upwards, so only a deliberate jump may reach a higher bank.
    const isTooHigh = gap.rise > tolerance(this.#terrain) && this.#path[gap.landing].gait !== "jump";
    if (isTooWide) this.#gap = gap;
    else if (!isTooHigh) this.#leapt = gap;
    return !isTooWide && !isTooHigh;
  }

  /**
   * Moves a climber that has no floor. The climber holds on if anything is in reach, or if the move was vertical.
   * @type {(sample: Sample, ground: Floor | null, isVertical: boolean) => Ending | undefined}
   */
  #climb(sample, ground, isVertical) {
    const here = this.#at(sample);
    const clings = canClimbAt(asPlayersSee(this.#terrain), here) ? "face" : isVertical ? "plumb" : undefined;
    const wasHeld = !!this.#floor || !!this.#clings;
    const isLetGo = !clings && wasHeld && !this.#mover.staysUp && !this.#takesStairs(sample, ground);
    if (isOnCover(this.#terrain, ground, this.#height) && !this.#mover.staysUp) return this.#dropAt(sample, ground);
    if (isLetGo) return this.#dropAt(sample, ground);
    this.#leaveGround();
    this.#clings = clings;
    return undefined;
  }

  /**
   * A push or a pull of a token in the air. It goes no lower than the floor, and no higher than a ceiling.
   * @type {(sample: Sample, rise: number) => Ending | undefined}
   */
  #pushInAir(sample, rise) {
    const ground = this.#ground(sample, asPlayersSee(this.#terrain));
    if (ground && isInside(this.#terrain, ground, this.#height) && !this.#isInside) return { obstacle: "cliff" };
    const head = this.#height + rise + (this.#mover.crowd?.body.tall ?? 0) - tolerance(this.#terrain);
    const isCeiling = (/** @type {Floor} */ { height }) =>
      height > this.#height + tolerance(this.#terrain) && height < head;
    if (rise > 0 && sample.points.some((point) => floorsAt(this.#terrain, point, this.#level).some(isCeiling)))
      return { obstacle: "wall" };
    this.#leaveGround();
    this.#height += rise;
    return ground && this.#height <= ground.height ? this.#stand(sample, ground) : undefined;
  }

  /**
   * Moves a token whose height the mover chose, or that flies or teleports and so needs no floor.
   * @type {(before: Sample, sample: Sample, byHand: boolean) => Ending | undefined}
   */
  #moveFreely(before, sample, byHand) {
    const terrain = this.#terrain;
    const { gait } = sample;
    const { script, lifts } = this.#mover;
    const onFoot = gait === "walk" || gait === "jump";
    const isLowered = onFoot && sample.elevation < before.elevation && sample.level === before.level;
    this.#loweredFrom = isLowered ? (this.#loweredFrom ?? this.#last) : undefined;
    if (byHand) [this.#height, this.#level] = [sample.elevation, sample.level];
    const ground = this.#ground(sample);
    const travelled = sample.x !== before.x || sample.y !== before.y;
    if (ground && standsOn(terrain, ground, this.#height)) return this.#stand(sample, ground, { keepsHeight: true });

    if (ground && isInside(terrain, ground, this.#height)) {
      if (this.#isIndoorsAt(sample, ground)) return this.#goInside();
      const staysUnderBase = ground.assumed && this.#isInside && !byHand && gait === "teleport";
      const rises = !onFoot && gait !== "within" && (!script || lifts) && !staysUnderBase;
      if (travelled && rises) return this.#stand(sample, ground);
      const isAtCliff = travelled && onFoot && sample.level === before.level && ground.height > before.elevation;
      return isAtCliff ? this.#meetCliff(sample, ground) : this.#goInside();
    }
    if (gait === "climb") return this.#climb(sample, ground, !travelled);
    const isTeleport = gait === "teleport";
    if (isTeleport && !byHand && this.#floor && ground && isStep(terrain, this.#height - ground.height))
      return this.#stand(sample, ground);
    const wasSupported = !!this.#floor || this.#isInside || !!this.#doubtfulDrop || this.#isOnStairs(this.#last);
    this.#leaveGround();
    if (isTeleport && travelled && wasSupported) this.#noteDoubtfulDrop("teleport", sample, ground);
    if (this.#mover.forced) this.#noteDoubtfulDrop("pushed", sample, ground);
    return undefined;
  }

  /**
   * Moves a token that has no floor here and had none at the previous sample.
   * @type {(before: Sample, sample: Sample, ground: Floor | null) => undefined}
   */
  #continueInAir(before, sample, ground) {
    const leftStairs = this.#isOnStairs(before) && !this.#isOnStairs(sample) && !this.#reachesStairs();
    const doubt = this.#isInside ? "unsure" : leftStairs ? "no-floor" : this.#doubtfulDrop?.doubt;
    this.#leaveGround();
    if (doubt) this.#noteDoubtfulDrop(doubt, sample, ground);
    return undefined;
  }

  /** @type {(sample: Sample, floor: Floor, how?: { keepsHeight?: boolean }) => undefined} */
  #stand(sample, floor, { keepsHeight = floor.height === this.#floor?.height } = {}) {
    if (!keepsHeight) [this.#height, this.#level] = [floor.height, floor.level ?? this.#level];
    this.#leaveGround();
    this.#isOverSliver = false;
    if (isCheckpoint(sample) && this.#lastSupported.elevation === this.#height) return void (this.#floor = floor);
    this.#floor = floor;
    this.#lastSupported = this.#at(sample);
    this.#lastSupportedIndex = this.#index;
    return undefined;
  }

  /**
   * Records a drop to offer if the move ends in the air. A drop of a step or less is ignored.
   * @type {(doubt: Doubt, sample: Sample, floor: Floor | null) => void}
   */
  #noteDoubtfulDrop(doubt, sample, floor) {
    const start = placeOf(this.#at(sample));
    const matters = !floor || !isStep(this.#terrain, this.#height - floor.height);
    this.#doubtfulDrop = matters ? { doubt, start, floor, back: start } : undefined;
  }

  /**
   * Finishes the move: lifts a token out of solid ground if the mover allows that, or returns the drop to offer.
   * @type {(end: Sample) => Ending}
   */
  #atEnd(end) {
    const terrain = this.#terrain;
    const ground = this.#ground(end);
    if (
      this.#mover.lifts &&
      !this.#building &&
      end.gait !== "within" &&
      ground &&
      isInside(terrain, ground, this.#height)
    ) {
      // A token that starts and ends below the level's base, as in painted water, keeps its depth.
      const isDepthOfPit = terrain.solids.some(({ height }) => height === this.#height);
      const wasUnderBase = ground.assumed && this.#startedInside && !isDepthOfPit;
      const keptHeight = this.#path.at(-1)?.elevation === this.#path[0].elevation;
      if (keptHeight && !wasUnderBase) return this.#stand(end, ground) ?? {};
    }
    if (this.#mover.staysUp) return {};
    if (this.#doubtfulDrop) {
      const { doubt, ...drop } = this.#doubtfulDrop;
      return { drop, doubt };
    }
    const from = this.#loweredFrom;
    if (!from || isStep(terrain, from.elevation - this.#height)) return {};
    const floor = this.#floor ?? { height: this.#height, level: this.#level };
    const hasWayDown = [from, end].some(
      (place) =>
        this.#stairsServeDrop(from.elevation, place, floor) || laddersAt(terrain, place.points, from.elevation).length,
    );
    if (hasWayDown) return {};
    const drop = { start: placeOf(end, from.elevation), floor, back: placeOf(from) };
    return { drop, doubt: doubtOfDepth(terrain, drop) ?? "lowered" };
  }

  /**
   * Whether stairs here, or a few spaces further along the path, explain a drop.
   * @type {(sample: Sample, below: Floor | null) => boolean}
   */
  #takesStairs(sample, below) {
    return this.#stairsServeDrop(this.#height, sample, below) || (!below?.sunken && this.#reachesStairs());
  }

  /** Whether the token's own path takes it onto stairs within a few spaces. */
  #reachesStairs() {
    if (this.#mover.forced || !this.#terrain.stairs.length) return false;
    const [here, ...rest] = this.#path.slice(this.#index);
    const reach = SPACES_TO_STAIRS * this.#terrain.pixels;
    const beyond = rest.findIndex(({ x, y }) => Math.max(Math.abs(x - here.x), Math.abs(y - here.y)) > reach);
    const near = rest.slice(0, beyond < 0 ? undefined : beyond);
    return near.some((next) => this.#stairsServeDrop(this.#height, next, this.#ground(next), { beside: false }));
  }

  /** @type {(top: number, sample: Sample, floor: Floor | null, where?: { beside?: boolean }) => boolean} */
  #stairsServeDrop(top, sample, floor, where) {
    const bottom = floor?.height ?? top;
    // Adjacent stairs do not count for a drop into a pit, or for a pushed token.
    const { beside = !floor?.sunken && !this.#mover.forced } = where ?? {};
    const stairs = stairsAt(this.#terrain, sample, bottom, top, { beside });
    return top - bottom <= MAX_STAIRS_DROP_SPACES * this.#terrain.space && stairs.some((each) => serves(each, sample));
  }

  /** @param {Sample} sample */
  #isOnStairs(sample) {
    return stairsAt(this.#terrain, this.#at(sample), this.#height, this.#height).length > 0;
  }

  /** @param {Sample} sample */
  #ground(sample, terrain = this.#terrain) {
    return groundUnder(terrain, sample.points, this.#height, this.#level);
  }

  /** @type {(sample: Sample) => Sample} */
  #at(sample) {
    return { ...sample, elevation: this.#height, level: this.#level };
  }
}

/** @type {(sample: Sample, elevation?: number) => Place} */
function placeOf(sample, elevation = sample.elevation) {
  return { x: sample.x, y: sample.y, elevation, level: sample.level };
}
