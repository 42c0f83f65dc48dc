/** Reads Pathfinder 2e's checks from the chat. Names are from foundryvtt/pf2e, src/module/system/check/check.ts. */

import { idOf } from "../foundry/tokens.mjs";
import { at, numberAt } from "./sheet-paths.mjs";
import { speakerOf, tokenByUuid } from "./speakers.mjs";

/** @import { SystemRoll, Trigger } from "./adapter" */

const LEGENDARY = 4;

/** @type {Record<string, Record<string, Trigger[]>>} By the type of check, and then by its outcome. */
const TRIGGERS = {
  "skill-check": { criticalSuccess: ["critical-success", "success"], success: ["success"] },
  "attack-roll": { criticalSuccess: ["hit"], success: ["hit"] },
  "saving-throw": { criticalFailure: ["failed-save"], failure: ["failed-save"] },
};

/** @type {(message: ChatMessage) => SystemRoll | undefined} */
export function rollIn(message) {
  // A later version moves the context into the message's data model.
  const context = at(message.flags, `${game.system.id}.context`) ?? at(message, "system.context");
  const { type, outcome, options, origin, target, isReroll } = Object(context);
  if (!outcome || !Object.hasOwn(TRIGGERS, type) || !Array.isArray(options)) return undefined;
  const roller = speakerOf(message);
  const [actor, token] =
    type === "saving-throw" ? [tokenByUuid(origin?.token), roller] : [roller, tokenByUuid(target?.token)];
  if (!actor?.actor || !token) return undefined;

  const item = /** @type {Item | null | undefined} */ (at(message, "item"));
  const marks = [...options.map(String).filter((option) => option.startsWith("action:")), ...featsOf(actor.actor)];
  const byOutcome = TRIGGERS[type];
  return {
    occasion: idOf(message),
    actor,
    marks: item ? [...marks, String(at(item, "slug"))] : marks,
    name: item?.name,
    possible: Object.values(byOutcome).flat(),
    results: [{ token, triggers: Object.hasOwn(byOutcome, outcome) ? byOutcome[outcome] : [] }],
    isReroll: isReroll === true,
  };
}

/**
 * The marks for the feat and skill rank that let the actor Shove a larger creature.
 * @param {Actor} actor
 */
const featsOf = (actor) => [
  ...(actor.items.some((item) => at(item, "slug") === "titan-wrestler") ? ["titan-wrestler"] : []),
  ...(numberAt(actor, "skills.athletics.rank") === LEGENDARY ? ["athletics:legendary"] : []),
];
