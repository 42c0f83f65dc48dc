/** A climb on ground that has a DC. It is modelled as a fall that checks may prevent, and it may end partway. */

import { climbDcAt } from "../ground/climbing.mjs";
import { samePlace } from "../ground/ground.mjs";
import { justPlace } from "../ledger/timeline.mjs";
import { fieldWithRole, inputFields, rulesNamed } from "../ledger/wire.mjs";
import { startFall } from "./fall.mjs";

/** @import { Place, Sample, Verdict } from "../ground/types" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { ItemOf } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */

/**
 * A move's first climb that needs a check. `before` is the path to the climb, and `end` is the place after a success.
 * @typedef {{ dc: number, before: Sample[], foothold: Place, low: Place, to: number, end: Place }} CheckedClimb
 */

/**
 * @param {Ledger} ledger
 * @param {TokenView} token
 * @param {ItemOf<"move">} move
 * @param {Verdict} verdict
 * @param {Place | undefined} clingsAt Where the token held on before the move.
 * @returns {CheckedClimb | undefined}
 */
export function climbOn(ledger, token, move, verdict, clingsAt) {
  if (move.staysUp || move.how !== "walk") return undefined;
  // A GM's drag is normally judged only by its ends, so sweep it as a player's to find where it climbs.
  const isGmClimb = move.gm && move.waypoints.some(({ gait }) => gait === "climb");
  const { passed, drop } = isGmClimb ? token.sweep({ ...move, gm: false }) : verdict;
  // A climb down onto a hidden pit ends in the sweep's drop.
  const way = drop
    ? [...passed, { ...passed[passed.length - 1], ...drop.start, points: token.points(drop.start) }]
    : passed;
  // A height that the GM types for a climber is a correction.
  const goesOn = !move.gm && samePlace(clingsAt, way[0]);
  for (const [index, to] of way.entries()) {
    const from = way[index - 1];
    if (!from || from.elevation === to.elevation || !(to.gait === "climb" || goesOn)) continue;
    const [low, high] = from.elevation < to.elevation ? [from, to] : [to, from];
    const dc = climbDcAt(token.scene.terrain(), low, high.elevation);
    if (dc === undefined) continue;
    if (token.riders().length || !token.groundBelow(low) || !needsCheck(ledger, token)) return undefined;
    const end = way.slice(index).find((place) => !token.footing(place).airborne) ?? way[way.length - 1];
    const isFurther = (end.elevation - to.elevation) * (to.elevation - from.elevation) > 0;
    const { elevation } = isFurther ? end : to;
    const before = way.slice(0, index);
    const foothold = justPlace(before.findLast((place) => !token.footing(place).airborne) ?? from);
    return { dc, before, foothold, low: justPlace(low), to: elevation, end: justPlace(end) };
  }
  return undefined;
}

/** @type {(ledger: Ledger, token: TokenView, move: ItemOf<"move">, climb: CheckedClimb) => void} */
export function startClimb(ledger, token, move, { dc, before, foothold, low, to, end }) {
  const floor = token.groundBelow(low);
  if (!floor) return;
  const from = before[before.length - 1];
  const start = { ...low, elevation: from.elevation, level: from.level };
  const facts = { climb: { dc, to, foothold }, edge: end, saveDc: undefined, roles: { edge: true, climb_dc: dc } };
  startFall(ledger, token, { start, floor, back: justPlace(before[0]) }, move, facts);
}

/**
 * Whether a token must roll to climb. Assumes so while the rule set is not yet known.
 * @type {(ledger: Ledger, token: TokenView) => boolean}
 */
function needsCheck({ world }, token) {
  const rules = rulesNamed(world.catalogue(), world.settings().fallRules);
  if (!rules) return true;
  const climbSpeed = fieldWithRole(rules.traits, "climb_speed");
  const hasRule = !!fieldWithRole(inputFields(rules, "fall"), "climb");
  return hasRule && !(climbSpeed && token.body(rules).traits?.[climbSpeed.name]);
}
