/** Draw Steel. Read in MetaMorphic-Digital/draw-steel 1.0.0. */

import { sum } from "../core/sheet/pools.mjs";
import { scriptedRise } from "../foundry/other-modules.mjs";
import { phrase } from "../foundry/words.mjs";
import { declared } from "./declared.mjs";
import { harmSquad, isForSquad } from "./draw-steel-squads.mjs";
import { withReminders } from "./reminders.mjs";
import { at, includesAt, numberAt, ownDamageType } from "./sheet-paths.mjs";
import { SPACE } from "./spaces.mjs";

/** @import { Damage } from "../core/protocol" */

const damageNames = {
  blunt: "untyped",
  slashing: "untyped",
  piercing: "untyped",
  force: "untyped",
  electricity: "lightning",
  necrotic: "corruption",
  radiant: "holy",
};

/** Objects that are part of the ground, such as lava or a pressure plate. */
const TERRAIN = ["hazard", "trap", "trigger"];

/**
 * As the system's `takeDamage`: only the highest weakness and the highest immunity count.
 * @param {Actor} actor
 * @param {Damage[]} harm
 */
function amount(actor, harm) {
  const taken = (/** @type {Damage} */ damage) => {
    const types = ["all", ownDamageType({ damageNames }, damage)];
    const [weakness, immunity] = ["weaknesses", "immunities"].map((list) =>
      Math.max(...types.map((type) => numberAt(actor, `system.damage.${list}.${type}`) ?? 0)),
    );
    return damage.amount && Math.max(0, damage.amount + weakness - immunity);
  };
  return sum(harm.map(taken));
}

/** The system at 1648bb95, after 1.0.0, posts fall cards of its own, with no setting to stop them. */
const hasOwnFalling = () => !!at(CONFIG, "DRAW_STEEL.MessagePart.falling");

const base = withReminders(
  declared({
    fallRules: "draw-steel",
    units: { sq: SPACE },
    damageNames,
    pools: [
      { path: "system.stamina.temporary", isExtra: true },
      { path: "system.stamina.value", min: "system.stamina.min" },
    ],
    nonlethal: "asLethal",
    amount,
    grounding: ["restrained"],
    traits: {
      "draw-steel": {
        agility: "system.characteristics.agility.value",
        might: "system.characteristics.might.value",
        stability: "system.combat.stability",
        size: "system.combat.size.value",
      },
    },
    // From size 2 up, the size comes from the token's width.
    size: {
      from: (actor) => at(actor, "system.combat.size.value") === 1 && at(actor, "system.combat.size.letter"),
      names: { T: "tiny", S: "small", M: "medium", L: "medium" },
    },
    fly: (actor) => includesAt(actor, "system.movement.types", "fly"),
    hover: "system.movement.hover",
    scratch: { type: "npc" },
  }),
  () => (hasOwnFalling() ? [phrase("Sheet.ownFallCard")] : []),
);

/** @type {import("./adapter").Adapter} */
export const drawSteel = {
  ...base,
  // The button on the system's own fall card drops the token by a forced move.
  dealsDamageFor: (_operation, movement) =>
    hasOwnFalling() &&
    (scriptedRise(movement) ?? 0) < 0 &&
    !!movement?.passed.waypoints.some(({ action }) => action === "forced"),
  isObject: (actor) => String(actor.type) === "object",
  isWeightless: (actor) =>
    String(actor.type) === "party" || TERRAIN.includes(String(at(actor, "system.object.category"))),
  harm: (actor, hit) =>
    isForSquad(actor, hit) ? harmSquad(actor, hit, amount(actor, hit.harm)) : base.harm(actor, hit),
};
