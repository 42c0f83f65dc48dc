/** Call of Cthulhu 7th edition. Read in Miskatonic-Investigative-Society/CoC7-FoundryVTT 8.15. */

import { phrase } from "../foundry/words.mjs";
import { declared } from "./declared.mjs";
import { withReminders } from "./reminders.mjs";
import { at, numberAt, systemSetting } from "./sheet-paths.mjs";

const HIT_POINTS = "system.attribs.hp.value";

/**
 * The actor's Jump skill. The CoC id finds the skill in any language.
 * @param {Actor} actor
 */
function jumpOf(actor) {
  const skill = actor.items.find(
    (item) => at(item, "flags.CoC7.cocidFlag.id") === "i.skill.jump" || item.name === "Jump",
  );
  return skill && numberAt(skill, "system.value");
}

/**
 * Whether the actor's main movement type, or any special movement type, is flight.
 * @param {Actor} actor
 */
function flies(actor) {
  const moves = [at(actor, "system.attribs.mov"), at(actor, "system.special.movement")].flat();
  return moves.some((move) => Object(move).type === "fly");
}

/**
 * The conditions that the system's `dealDamage` would set.
 * @param {Actor} actor
 * @param {import("../core/sheet/types").Taken} taken
 */
function conditionsDue(actor, { amount, left }) {
  const max = numberAt(actor, "system.attribs.hp.max");
  if (!max) return [];
  if (amount >= max) return [phrase("Sheet.markDead")];
  const isHeavy = amount >= max / 2;
  const isOut = left?.[HIT_POINTS] === 0;
  if (systemSetting.get("CoC7", "pulpRuleIgnoreMajorWounds")) {
    if (isOut) return [isHeavy ? phrase("Sheet.markDying") : phrase("Sheet.markUnconscious")];
    return isHeavy ? [phrase("Sheet.rollCon")] : [];
  }
  const isDying = isOut && (isHeavy || at(actor, "system.conditions.criticalWounds.value") === true);
  return [
    ...(isHeavy ? [phrase("Sheet.markMajorWound")] : []),
    ...(isOut ? [phrase("Sheet.markUnconscious")] : []),
    ...(isDying ? [phrase("Sheet.markDying")] : []),
  ];
}

export const coc7 = withReminders(
  declared({
    fallRules: "call-of-cthulhu",
    pools: [{ path: HIT_POINTS }],
    notCreatures: ["container"],
    traits: { "call-of-cthulhu": { jump: jumpOf } },
    fly: flies,
    scratch: { type: "npc", system: { attribs: { hp: { auto: false } } } },
  }),
  conditionsDue,
);
