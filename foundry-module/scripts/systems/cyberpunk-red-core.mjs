/** Cyberpunk RED. Read in VacantFanatic/fvtt-cyberpunk-red-core-dev 1.3.7, a fork of the system. */

import { sum } from "../core/sheet/pools.mjs";
import { phrase } from "../foundry/words.mjs";
import { declared } from "./declared.mjs";
import { withReminders } from "./reminders.mjs";
import { numberAt } from "./sheet-paths.mjs";

/** @typedef {{ getTotalUpgradeValues?(name: string): { type: string, value: number } }} Armour */
/** @typedef {{ getEquippedArmors?(location: string): Armour[] }} Wearer */

/**
 * The armour's stopping power after upgrades and ablation.
 * @param {Armour} armour
 */
function stoppingPower(armour) {
  const [base, ablation] = ["sp", "ablation"].map((key) => numberAt(armour, `system.bodyLocation.${key}`) ?? 0);
  const { type = "", value = 0 } = armour.getTotalUpgradeValues?.("bodySp") ?? {};
  return (type === "override" ? value : base + value) - Math.max(0, ablation);
}

/**
 * The stopping power of the actor's best body armour. Armour does not stack.
 * @param {Actor} actor
 */
function bodyArmourOf(actor) {
  const wearer = /** @type {Wearer} */ (actor);
  return Math.max(0, ...(wearer.getEquippedArmors?.("body") ?? []).map(stoppingPower));
}

/** @param {Actor} actor */
function athleticsOf(actor) {
  const parts = ["stat", "level", "mods"].flatMap((part) => numberAt(actor, `system.skills.athletics.${part}`) ?? []);
  return parts.length ? sum(parts) : numberAt(actor, "system.stats.dex.value");
}

export const cyberpunkRed = withReminders(
  declared({
    fallRules: "cyberpunk-red",
    // The system's damage method has no minimum, but its schema does.
    pools: [{ path: "system.derivedStats.hp.value", min: 0 }],
    notCreatures: ["blackIce", "demon", "container"],
    statuses: { prone: "cpr-prone" },
    grounding: ["cpr-unconscious"],
    traits: { "cyberpunk-red": { body_armour: bodyArmourOf, athletics: athleticsOf } },
    scratch: { type: "mook" },
    methods: ["getEquippedArmors"],
    // Older versions have no statuses of their own.
    unprobed: ["status cpr-prone"],
  }),
  (actor) => (bodyArmourOf(actor) ? [phrase("Sheet.ablate")] : []),
);
