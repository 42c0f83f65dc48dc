/**
 * A parachute jump. A stick leaves the aircraft in one event, and each jumper then has rounds of their own. Heights are
 * measured from the ground as it is seen, so that they give away no hidden pit.
 */

import { isSame } from "../equality.mjs";
import { surfaceOf } from "./fall-ground.mjs";
import { asSeen } from "../ground/ground.mjs";
import { addEvent } from "../ledger/adding.mjs";
import { endOngoing } from "../ledger/endings.mjs";
import { effectsOn, subjectsOf } from "../ledger/entries.mjs";
import { addRound, trackStatusOf } from "../ledger/rounds.mjs";
import { MOVEMENT, placeInDescent } from "../ledger/timeline.mjs";
import { askRules, UnknownScale } from "../ledger/trials.mjs";
import { applyDescent, beginDescent, canStayUp, refuseIfDescending, undoDescent } from "./descent.mjs";
import { clearOfOthers, hazardInputs, mustWaitForOtherJumper } from "./drop-zone.mjs";
import { groundSeenAt } from "./hidden-pits.mjs";
import { descentTo, heightIfChanged, keepOnMap, roomFor, roomOf, shifted, travelOf } from "./travel.mjs";

/** @import { Place } from "../ground/types" */
/** @import { Trial } from "../ledger/inputs" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Descent, Intent, Ongoing } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { Asking, EventKind, Parachute } from "./types" */

const MAX_GROUND_CORRECTIONS = 4;

/** @type {EventKind<Parachute>} */
export const parachute = {
  icon: "canopy",
  toolIcon: "parachute-box",
  eventKind: "jump",
  track: MOVEMENT,

  start(ledger, scene, intents, cause) {
    for (const intent of intents) refuseIfDescending(ledger, scene, intent);
    for (const intent of intents.flatMap((each) => byVisibility(ledger, scene, each)))
      addEvent(ledger, scene, "parachute", intent, cause);
  },

  begin: (ledger, entry) =>
    !(entry.event.isLanding && mustWaitForOtherJumper(ledger, entry)) && beginDescent(ledger, entry),

  dependants: (ledger) =>
    ledger
      .findEntries((entry) => entry.kind === "parachute" && entry.wait === "earlier" && entry.event.isLanding)
      .flatMap((entry) => ("event" in entry ? entry.event.subject : [])),

  readScene(_ledger, { event }) {
    if (!event.scale) throw new UnknownScale();
  },

  wireFields: ({ extra, mapped }) => ({ surface: mapped?.surface, extra: extra ?? mapped?.extra }),

  /**
   * The rules know only one floor's height. If the jumper drifts over a different floor, the round is replayed for it.
   */
  *resolve(view, trial) {
    let wasRaised = false;
    // A reroll cannot move a jumper who has since fallen or jumped again, so it keeps the same floor.
    const isOver = trial.targets.some(
      (target) => target.state === "applied" && trackStatusOf(view(), { entry: trial, target })?.isFree === false,
    );
    for (let tries = 0; ; tries++) {
      yield* askAndPlace(view, trial);
      const { subject, previous, start, floor } = trial.event;
      const shown = trial.descents[subject]?.shown;
      if (!previous || !start || !floor || !shown || isOver || tries === MAX_GROUND_CORRECTIONS) return;
      const token = view().world.token(trial.scene, subject);
      const below = token && groundSeenAt(view(), token, { ...shown, elevation: start.elevation }, trial.at);
      // A jumper who lands short of higher ground stays landed. Lowering the floor again would loop.
      if (!below || below.height === floor.height || (wasRaised && below.height < floor.height)) return;
      wasRaised = below.height > floor.height;
      Object.assign(trial.event, { floor: below, distance: { value: Math.max(0, start.elevation - below.height) } });
    }
  },

  /** Adds the hazards at the landing place, and resolves the round again. The same seed gives the same place. */
  *complete(view, trial, earlierInputs) {
    const { event } = trial;
    const lands = !!event.previous && !effectsOn(trial, event.subject, "ongoing").length;
    if (lands && trial.stage === "waiting" && mustWaitForOtherJumper(view(), trial)) {
      event.isLanding = true;
      return "earlier";
    }
    const changes = hazardInputs(view(), trial, earlierInputs);
    Object.assign(event, changes);
    const mapped = lands ? harmOf(trial.descents[event.subject]?.floor) : undefined;
    const isOtherGround = !isSame(mapped, event.mapped);
    event.mapped = mapped;
    if (changes?.inputs || isOtherGround) yield* askAndPlace(view, trial);
    return undefined;
  },

  apply: (ledger, row, decision) => applyDescent(ledger, row, decision, () => clearOfOthers(ledger, row)),
  undo: undoDescent,

  rounds: {
    stop: "rescue",

    next(ledger, timeline, ongoing, round) {
      const token = ledger.world.token(timeline.scene, timeline.token);
      const couldFly = ongoing.descent?.couldFly;
      if (!token) return;
      // A jumper who gains flight may still want the canopy.
      if (!couldFly && canStayUp(token) && token.hold() !== "flying")
        return endOngoing(ledger, timeline, MOVEMENT, "heldUp");
      const facts = {
        ...wayDown(ledger, token, ongoing, round.at),
        back: placeInDescent(ongoing),
        couldFly,
        pace: round.pace,
      };
      addRound(ledger, timeline, "parachute", ongoing, round, facts);
    },

    afterSkip(ledger, trial, ongoing) {
      const token = ledger.world.token(trial.scene, trial.event.subject);
      return token ? wayDown(ledger, token, ongoing, trial.at) : {};
    },
  },
};

/**
 * Returns a floor's surface and extra damage, if the floor has spikes or deals damage on landing.
 * @param {import("../ground/types").Floor | undefined} floor
 */
function harmOf(floor) {
  const { surface, extra } = floor ? surfaceOf(floor) : {};
  return extra || surface === "spikes" ? { surface, extra } : undefined;
}

/**
 * Splits hidden jumpers into their own stick, so that the visible jumpers' card and places reveal nothing.
 * @param {Ledger} ledger
 * @param {string} scene
 * @param {Intent} intent
 * @returns {Intent[]}
 */
function byVisibility({ world }, scene, intent) {
  const sticks = Map.groupBy(subjectsOf(intent), (id) => !!world.token(scene, id)?.hidden);
  return [...sticks.values()].map(([subject, ...stick]) => ({ ...intent, subject, stick }));
}

/**
 * Returns the start and the ground for a jump's next round.
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {Ongoing} ongoing
 * @param {number} at
 * @returns {Partial<Parachute["event"]>}
 */
function wayDown(ledger, token, ongoing, at) {
  const { descent } = ongoing;
  if (!descent) return {};
  const start = descent.movedTo ?? descent.at;
  const over = keepOnMap(start, roomFor(token, placeInDescent(ongoing)));
  const floor = groundSeenAt(ledger, token, over, at) ?? descent.floor;
  return { start, floor, distance: heightIfChanged(descent, start, floor) };
}

/** @type {(view: () => Ledger, trial: Trial<Parachute>) => Asking} */
function* askAndPlace(view, trial) {
  yield* askRules(view, trial);
  const ledger = view();
  const tokens = subjectsOf(trial.event).flatMap((id) => ledger.world.token(trial.scene, id) ?? []);
  trial.descents = Object.fromEntries(tokens.map((token) => [token.id, descentOf(ledger, trial, token)]));
}

/**
 * Where a round's outcome leaves one jumper.
 * @param {Ledger} ledger
 * @param {Trial<Parachute>} trial
 * @param {TokenView} token
 * @returns {Descent | undefined}
 */
function descentOf(ledger, trial, token) {
  const { start, previous, zone } = trial.event;
  if (!start) return undefined;
  const aimed = previous ? undefined : aimOf(ledger, trial, token, start);
  const over = (zone && aimed?.first) ?? start;
  const floor = trial.event.floor ?? asSeen(token.groundBelow(over)) ?? { height: over.elevation, level: over.level };
  const { end, ongoing, landed } = travelOf(ledger, trial, token, aimed?.exit ?? start, floor);
  const landsOn = () => token.groundBelow(keepOnMap({ ...end, elevation: start.elevation }, roomOf(token, trial)));
  const ground = ongoing ? floor : (landsOn() ?? floor);
  const at = ongoing ? end : landed(ground);

  const { width, height } = token.box();
  const aim = aimed && { x: aimed.first.x + width / 2, y: aimed.first.y + height / 2 };
  const touchdown = ongoing?.touchdown && shifted(ledger, token, at, ongoing.touchdown, ongoing.state.unit);
  return descentTo(trial, token, {
    at,
    floor: ground,
    origin: previous?.descent?.origin ?? { x: at.x, y: at.y },
    aim: aim ?? previous?.descent?.aim,
    touchdown: touchdown ? { x: touchdown.x, y: touchdown.y, round: ongoing.touchdown?.round ?? 0 } : undefined,
  });
}

/**
 * Returns where a stick's first jumper is aimed, and the exit point that would take the jumper there.
 * @param {Ledger} ledger
 * @param {Trial<Parachute>} trial
 * @param {TokenView} token
 * @param {Place} start
 */
function aimOf(ledger, trial, token, start) {
  const { subject, zone } = trial.event;
  const [lead] = effectsOn(trial, subject, "move");
  const ahead = shifted(ledger, token, start, lead, lead?.unit);
  if (!zone) return { exit: start, first: ahead };
  const exit = { ...start, x: zone.x - ahead.x + start.x, y: zone.y - ahead.y + start.y };
  return { exit, first: { ...start, ...zone } };
}
