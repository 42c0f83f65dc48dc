/**
 * Reads D&D 5e's saves and attacks from the chat. 5.3.3 keeps their data in flags (module/documents/activity), and 6.x in
 * data models (module/data/chat-message).
 */

import { idOf } from "../foundry/tokens.mjs";
import { at } from "./sheet-paths.mjs";
import { onlyTokenOf, speakerOf, tokenByUuid } from "./speakers.mjs";

/** @import { SystemRoll } from "./adapter" */

/**
 * @typedef {object} Message5e
 * @property {() => ChatMessage} getOriginatingMessage
 * @property {() => Item | undefined} getAssociatedItem
 */

/** @param {unknown} message */
const as5e = (message) => /** @type {Message5e} */ (message);

/** @type {(message: ChatMessage, path: string) => unknown} */
const dataAt = (message, path) => at(message, `system.${path}`) ?? at(message.flags, `dnd5e.${path}`);

/** @type {(message: ChatMessage) => SystemRoll | undefined} */
export function rollIn(message) {
  const type = at(message.flags, "dnd5e.roll.type");
  // Version 6 messages are recognised by their fields, because their type names were read only in a fork.
  if (type === "save" || at(message, "system.resisted") !== undefined) return saveIn(message);
  return type === "attack" || at(message, "system.mastery") !== undefined ? attackIn(message) : undefined;
}

/**
 * Reads a saving throw. Ignores a save rolled from the sheet, which has no originating card.
 * @type {(message: ChatMessage) => SystemRoll | undefined}
 */
function saveIn(message) {
  const card = as5e(message).getOriginatingMessage();
  const item = card === message ? undefined : as5e(card).getAssociatedItem();
  const [actor, token] = item ? [card, message].map(speakerOf) : [];
  if (!item || !actor || !token) return undefined;
  const isResisted = at(message, "system.resisted") || at(message.flags, "dnd5e.roll.forceSuccess");
  const hasFailed = !isResisted && at(Object(message.rolls[0]), "isFailure") === true;
  return {
    occasion: idOf(card),
    actor,
    marks: [String(at(item, "identifier")), `activity:${dataAt(card, "activity.id")}`],
    name: item.name,
    possible: ["failed-save"],
    results: [{ token, triggers: hasFailed ? ["failed-save"] : [] }],
  };
}

/** @type {(message: ChatMessage) => SystemRoll | undefined} */
function attackIn(message) {
  const item = as5e(message).getAssociatedItem();
  const actor = speakerOf(message);
  const [roll] = message.rolls;
  if (!item || !actor?.actor || !roll) return undefined;
  // Total cover leaves a target no armour class.
  const hits = (/** @type {unknown} */ ac) =>
    typeof ac === "number" && (!!at(roll, "isCritical") || (!at(roll, "isFumble") && (roll.total ?? 0) >= ac));
  /** @type {SystemRoll["results"]} */
  const results = Array.from(Object(dataAt(message, "targets"))).flatMap((target) => {
    const { token: uuid, uuid: actorUuid, ac } = Object(target);
    const token = tokenByUuid(uuid) ?? onlyTokenOf(actor.parent, (each) => each.uuid === actorUuid);
    return token ? [{ token, triggers: hits(ac) ? ["hit"] : [] }] : [];
  });
  const mastery = at(message, "system.mastery") ?? at(message.flags, "dnd5e.roll.mastery");
  const marks = [String(at(item, "identifier")), `mastery:${mastery}`];
  if (isRepelling(actor.actor, item)) marks.push("repelling-blast");
  return { occasion: idOf(message), actor, marks, name: item.name, possible: ["hit"], results };
}

/**
 * Whether Repelling Blast applies to a spell. The 2024 invocation is an enchantment on a chosen cantrip. If no spell
 * has that enchantment, Eldritch Blast is assumed.
 * @type {(actor: Actor, spell: Item) => boolean}
 */
function isRepelling(actor, spell) {
  const invocations = actor.items.filter((item) => at(item, "identifier") === "repelling-blast").map(idOf);
  if (!invocations.length || String(spell.type) !== "spell") return false;
  // Version 6 keeps an effect's origin in its data model.
  const isFromInvocation = (/** @type {ActiveEffect} */ effect) =>
    invocations.some((id) => `${effect.origin} ${at(effect, "system.origin.activity")}`.includes(id));
  const isChosen = (/** @type {Item} */ item) =>
    String(item.type) === "spell" && item.effects.some((effect) => !effect.disabled && isFromInvocation(effect));
  return isChosen(spell) || (at(spell, "identifier") === "eldritch-blast" && !actor.items.some(isChosen));
}
