/** Daggerheart, where damage becomes marks. Read in Foundryborne/daggerheart at 00512b7, module/documents/actor.mjs. */

import { phrase } from "../foundry/words.mjs";
import { declared } from "./declared.mjs";
import { withReminders } from "./reminders.mjs";
import { at, numberAt, totalOf } from "./sheet-paths.mjs";

/** @typedef {{ calculateDamage(amount: number, types: string[]): number, convertDamageToThreshold(amount: number): number }} Thresholds */

const REDUCTION = "system.rules.damageReduction";
const HIT_POINTS = { path: "system.resources.hitPoints.value", countsUp: true };
const STRESS = { path: "system.resources.stress.value", countsUp: true };

const isCompanion = (/** @type {Actor} */ actor) => String(actor.type) === "companion";

/**
 * The Hit Points or Stress that damage marks. Follows the system's `takeDamage`, which cannot be called because it
 * prompts the player about armour and does not await its writes. Older versions of that method also mark a Hit Point
 * for zero damage.
 * @param {Actor} actor
 * @param {import("../core/protocol").Damage[]} harm
 */
function marksFor(actor, harm) {
  if (isCompanion(actor)) return 1;
  const system = /** @type {Thresholds} */ (/** @type {unknown} */ (actor));
  const damage = system.calculateDamage(totalOf(harm), ["physical"]);
  const marks = damage && system.convertDamageToThreshold(damage);
  const reduced = Math.max(0, marks - (numberAt(actor, `${REDUCTION}.reduceSeverity.physical`) ?? 0));
  return reduced === 1 && at(actor, `${REDUCTION}.thresholdImmunities.minor`) ? 0 : reduced;
}

const sheet = withReminders(
  declared({
    fallRules: "daggerheart",
    damageNames: { blunt: "physical", slashing: "physical", piercing: "physical" },
    pools: (actor) => [isCompanion(actor) ? STRESS : HIT_POINTS],
    amount: marksFor,
    notCreatures: ["environment", "party"],
    traits: {
      daggerheart: {
        major_threshold: "system.damageThresholds.major",
        severe_threshold: "system.damageThresholds.severe",
      },
    },
    scratch: { type: "adversary", system: { resources: { hitPoints: { value: 0, max: 200 } } } },
    methods: ["calculateDamage", "convertDamageToThreshold"],
  }),
  (actor) => (String(actor.type) === "character" ? [phrase("Sheet.armorSlot")] : []),
);

/** @type {import("./adapter").Adapter} */
export const daggerheart = { ...sheet, pools: [HIT_POINTS] };
