/** Lancer. Read in Eranziel/foundryvtt-lancer 3.1.3. */

import { sum } from "../core/sheet/pools.mjs";
import { isActive, scriptedRise } from "../foundry/other-modules.mjs";
import { isKnownStatus, registerStatuses } from "../foundry/statuses.mjs";
import { phrase } from "../foundry/words.mjs";
import { declared } from "./declared.mjs";
import { withReminders } from "./reminders.mjs";
import { at, numberAt, systemHooks, totalOf } from "./sheet-paths.mjs";
import { SPACE } from "./spaces.mjs";

/** @import { Damage } from "../core/protocol" */

const HIT_POINTS = "system.hp.value";
const KINETIC = { blunt: "kinetic", slashing: "kinetic", piercing: "kinetic" };

/**
 * The damage taken, as in the system's `damageCalc`. Fall damage ignores armour. Non-kinetic damage counts as energy.
 * @param {Actor} actor
 * @param {import("../core/sheet/types").Harm[]} harm
 */
function amount(actor, harm) {
  const [isExposed, isShredded] = ["exposed", "shredded"].map((status) => at(actor, `system.statuses.${status}`));
  const byType = Object.groupBy(harm, ({ damage_type }) => (damage_type in KINETIC ? "kinetic" : "energy"));
  let armour = isShredded ? 0 : (numberAt(actor, "system.armor") ?? 0);
  const isResisted = (/** @type {string} */ type) => !isShredded && !!at(actor, `system.resistances.${type}`);
  // The system takes armour off unresisted damage first, where it saves the most.
  const inOrder = Object.entries(byType).sort(([one], [other]) => Number(isResisted(one)) - Number(isResisted(other)));
  return sum(
    inOrder.map(([type, parts]) => {
      const times = isExposed ? 2 : 1;
      const stopped = Math.min(armour, totalOf(parts.filter(({ isFromFall }) => isFromFall === false)) * times);
      armour -= stopped;
      const total = totalOf(parts) * times - stopped;
      return isResisted(type) ? Math.ceil(total / 2) : total;
    }),
  );
}

const base = withReminders(
  declared({
    fallRules: "lancer",
    units: { "": SPACE },
    damageNames: KINETIC,
    pools: [
      { path: "system.overshield.value", max: null, isExtra: true },
      { path: HIT_POINTS, min: null },
    ],
    amount,
    fly: (actor) => actor.statuses.has("flying"),
    grounding: ["immobilized", "stunned"],
    scratch: { type: "deployable" },
  }),
  (actor, { left }) =>
    Number(left?.[HIT_POINTS]) <= 0 && numberAt(actor, "system.structure.value") ? [phrase("Sheet.structure")] : [],
);

/** Agraael/lancer-automations 4.1.7 takes Flying off a token, drops it by a plain update, and rolls the damage. */
const hasAutomations = () => isActive("lancer-automations");

function restoreIcons() {
  if (!isKnownStatus("falling")) registerStatuses();
}

/** @type {import("./adapter").Adapter} */
export const lancer = {
  ...base,
  dropsFliers: hasAutomations,
  dealsDamageFor: (_operation, movement) => hasAutomations() && (scriptedRise(movement) ?? 0) < 0,
  // The system builds its list of statuses anew when the game is ready, and whenever a status item changes.
  watch() {
    restoreIcons();
    systemHooks.on("lancer.statusInitComplete", restoreIcons);
  },
};
