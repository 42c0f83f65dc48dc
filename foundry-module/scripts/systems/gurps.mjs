/** GURPS. Read in crnormand/gurps 0.18.22, and its 1.0.0-alpha at 6dd54dd7. */

import { phrase } from "../foundry/words.mjs";
import { declared } from "./declared.mjs";
import { withReminders } from "./reminders.mjs";
import { at, numberAt } from "./sheet-paths.mjs";

const HIT_POINTS = { path: "system.HP.value", min: null };
/** Version 1 stores the damage taken, and derives `HP.value` from it. */
const DAMAGE = { path: "system.HP.damage", countsUp: true };

/**
 * The rows of one of the sheet's lists, with those in its open and folded containers.
 * @param {unknown} list
 * @returns {object[]}
 */
const rowsOf = (list) =>
  Object.values(list ?? {}).flatMap((row) => [Object(row), ...rowsOf(row?.contains), ...rowsOf(row?.collapsed)]);

/**
 * The torso's DR against crushing. The system identifies the torso as the location with no penalty to hit.
 * @param {Actor} actor
 */
function resistanceOf(actor) {
  const torso = rowsOf(at(actor, "system.hitlocations")).find((row) => numberAt(row, "penalty") === 0);
  return torso && (numberAt(torso, "split.cr") || Number.parseInt(String(at(torso, "dr"))));
}

/** @param {Actor} actor */
function acrobaticsOf(actor) {
  const skill = rowsOf(at(actor, "system.skills")).find((row) => at(row, "name") === "Acrobatics");
  return skill && numberAt(skill, "level");
}

/** @param {Actor} actor */
const flies = (actor) => rowsOf(at(actor, "system.move")).some((row) => at(row, "mode") === "GURPS.moveModeAir");

const base = withReminders(
  declared({
    fallRules: "gurps",
    damageNames: { blunt: "crushing" },
    pools: (actor) => [numberAt(actor, DAMAGE.path) === undefined ? HIT_POINTS : DAMAGE],
    notCreatures: ["gcsLoot"],
    statuses: { burning: "burn" },
    grounding: ["stun", "sleeping"],
    traits: {
      gurps: { hp: "system.HP.max", dr: resistanceOf, dx: "system.attributes.DX.value", acrobatics: acrobaticsOf },
    },
    weight: { from: "system.traits.weight" },
    fly: flies,
    scratch: { type: "character", system: { HP: { value: 200, max: 200 } } },
  }),
  (actor, { amount }) => [
    amount > (numberAt(actor, "system.HP.max") || Infinity) / 2 ? phrase("Sheet.rollKnockdown") : phrase("Sheet.shock"),
  ],
);

/** @type {import("./adapter").Adapter} */
export const gurps = {
  ...base,
  pools: [HIT_POINTS],
  // Read `HP.value` directly, because version 1's damage pool has no maximum.
  pointsLeft: (actor) => Math.max(0, numberAt(actor, HIT_POINTS.path) ?? Infinity),
};
