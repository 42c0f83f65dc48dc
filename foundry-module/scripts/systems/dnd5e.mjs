/** D&D 5e, 5.x and 6.x. Names are from foundryvtt/dnd5e 5.3.3, and for 6.x its module/documents/token.mjs. */

import { parseWeight } from "../core/measures.mjs";
import { areSpent, pointsIn } from "../core/sheet/pools.mjs";
import { poolsOf as poolsBy } from "./declared-pools.mjs";
import { rollIn } from "./dnd5e-rolls.mjs";
import { canReact, priceOfFeatherFall } from "./dnd5e-spells.mjs";
import {
  at,
  bestOf,
  coreStatuses,
  hasAny,
  includesAt,
  numberAt,
  ownDamageType,
  SIZES,
  systemHooks,
  systemSetting,
  throughSystem,
  writePools,
} from "./sheet-paths.mjs";

/** @import { Damage } from "../core/protocol" */
/** @typedef {{ value: number, type: string }[]} Damages */

/**
 * module/documents/actor/actor.mjs
 * @typedef {object} Actor5e
 * @property {(damages: Damages, options: object) => Promise<unknown>} applyDamage
 * @property {(damages: Damages) => { amount: number } | false} calculateDamage
 */

const HP = "system.attributes.hp";
const METRES_PER_FOOT = 0.3;
/** Statuses that make a creature fail every Dexterity save. */
const HELPLESS = ["dead", "unconscious", "paralyzed", "petrified", "stunned", "sleeping"];
export const GROUNDING = [
  "prone",
  "incapacitated",
  "grappled",
  "restrained",
  "paralyzed",
  "petrified",
  "stunned",
  "unconscious",
  "dead",
];

/** @param {unknown} actor */
const as5e = (actor) => /** @type {Actor5e} */ (actor);

/** @type {import("./declaration").DeclaredPool[]} */
const POOLS = [
  { path: `${HP}.temp`, isExtra: true },
  {
    path: `${HP}.value`,
    max: (actor) => (numberAt(actor, `${HP}.max`) ?? Infinity) + (numberAt(actor, `${HP}.tempmax`) ?? 0),
  },
];

/**
 * The actor's hit point pools. Group actors have none.
 * @param {Actor} actor
 */
const poolsOf = (actor) => poolsBy({ pools: POOLS }, actor);

/** @param {Actor} actor */
const isDown = (actor) => areSpent(poolsOf(actor));

/**
 * One of the actor's speeds, in feet even if the sheet uses metres.
 * @type {(actor: Actor, way: string) => number | undefined}
 */
function speedOf(actor, way) {
  const movement = "system.attributes.movement";
  const speed = numberAt(actor, `${movement}.speeds.${way}`) ?? numberAt(actor, `${movement}.${way}`);
  return speed && at(actor, `${movement}.units`) === "m" ? Math.round(speed / METRES_PER_FOOT) : speed;
}

/** @type {(actor: Actor, status: string) => boolean} */
const isImmune = (actor, status) => includesAt(actor, "system.traits.ci.value", status);

/**
 * Whether an actor only represents a spell's light, hand or weapon. In the system's packs these have no real creature
 * type, and either no speed or at most 1 hit point. A blank NPC also has no type or speed, so speed is checked only for
 * summoned actors.
 * @param {Actor} actor
 */
function isSpellMarker(actor) {
  const type = at(actor, "system.details.type.value");
  if (String(actor.type) !== "npc" || (type && type !== "custom")) return false;
  // Read the base actor, because summoning can add hit points to the token's copy.
  const base = (actor.parent instanceof TokenDocument && game.actors.get(actor.parent.actorId ?? "")) || actor;
  const storedSpeed = (/** @type {string} */ way) =>
    at(actor, `_source.system.attributes.movement.speeds.${way}`) ??
    at(actor, `_source.system.attributes.movement.${way}`);
  const moves = ["walk", "fly", "swim", "climb", "burrow"].some(
    (way) => !!storedSpeed(way) && storedSpeed(way) !== "0",
  );
  const isFrail = (numberAt(base, `${HP}.max`) ?? 0) <= 1;
  if (at(actor.flags, "dnd5e.summon")) return isFrail || !moves;
  return isFrail && (type === "custom" || at(actor, "system.attributes.movement.hover") === true);
}

/**
 * Whether the actor is under Levitate. The effect can be recognised only by its name.
 * @param {Actor} actor
 */
const isLevitating = (actor) =>
  actor.effects.some(({ name, disabled, isSuppressed }) => name === "Levitating" && !disabled && !isSuppressed);

/** @param {Actor} actor */
function massOf(actor) {
  const vehicle = numberAt(actor, "system.traits.weight.value");
  // Vehicles' units are lb, tn, kg and Mg: module/config.mjs, weightUnits.
  const unit = String(at(actor, "system.traits.weight.units")).replace("tn", "ton").replace("Mg", "t");
  const bare = systemSetting.get("dnd5e", "metricWeightUnits") ? "kg" : "lb";
  return parseWeight(vehicle ? `${vehicle} ${unit}` : at(actor, "system.details.weight"), bare);
}

/**
 * Converts damage to the system's typed list. A bare number would skip resistance and immunity.
 * @type {(harm: Damage[]) => Damages}
 */
export const damagesOf = (harm) => harm.map((damage) => ({ value: damage.amount, type: ownDamageType(dnd5e, damage) }));

/**
 * @param {Actor} actor
 * @param {Damage[]} harm
 */
export function damageTaken(actor, harm) {
  const calculated = as5e(actor).calculateDamage(damagesOf(harm));
  return calculated ? Math.max(0, calculated.amount) : 0;
}

/** @type {import("./adapter").Adapter} */
export const dnd5e = {
  ...coreStatuses,
  known: true,
  isOneGame: true,
  damageNames: { blunt: "bludgeoning", electricity: "lightning", sonic: "thunder" },
  fallRules: "dnd5e",
  pools: POOLS,
  isImmune,
  isWeightless: (actor) => ["group", "encounter"].includes(actor.type) || isSpellMarker(actor),
  // module/canvas/layers/tokens.mjs lets anyone into the space of a Tiny creature under the 2024 rules.
  // That a Tiny creature or a swarm is in turn pushed through others is our reading.
  sharesSpace: (actor) =>
    !!at(actor, "system.details.type.swarm") ||
    (at(actor, "system.traits.size") === "tiny" && systemSetting.get("dnd5e", "rulesVersion") !== "legacy"),
  stateOf: (actor) => ({ isHelpless: isDown(actor) || hasAny(actor, HELPLESS), canReact: canReact(actor) }),
  isCharacter: (actor) => String(actor.type) === "character" || at(actor, "system.traits.important") === true,
  // module/data/actor/templates/attributes.mjs posts the check whenever hit points are lost.
  asksForConcentration: () => !systemSetting.get("dnd5e", "disableConcentration"),
  spells: { priceOf: priceOfFeatherFall },
  rollIn,
  poolsOf,
  pointsLeft: (actor) => pointsIn(poolsOf(actor)),
  damageTaken,
  // Without this, the system offers to apply any message's rolls as damage: module/documents/chat-message.mjs.
  cardFlags: { dnd5e: { roll: { type: "generic" } } },
  options: () => ({ dnd5e: { edition: systemSetting.get("dnd5e", "rulesVersion") === "legacy" ? "2014" : "2024" } }),

  read(actor) {
    const itemsCalled = (/** @type {string} */ identifier) =>
      actor.items.filter((item) => at(item, "identifier") === identifier);
    const wearsRing = itemsCalled("ring-of-feather-falling").some(
      (ring) => at(ring, "system.equipped") && at(ring, "system.attuned"),
    );
    const canCast = !!priceOfFeatherFall(actor) && canReact(actor) && !isDown(actor);
    const traits = {
      monk_level: itemsCalled("slow-fall").length ? numberAt(actor, "classes.monk.system.levels") : undefined,
      feather_fall: wearsRing ? "ring" : canCast ? "spell" : undefined,
      dive_bonus: bestOf(actor, ["system.skills.acr.total", "system.skills.ath.total"]),
      dex_save: numberAt(actor, "system.abilities.dex.save.value"),
      strength: numberAt(actor, "system.abilities.str.value"),
      climb_bonus: numberAt(actor, "system.skills.ath.total"),
      speed: speedOf(actor, "walk") || undefined,
      has_climb_speed: !!speedOf(actor, "climb") || undefined,
    };
    return { mass_kg: massOf(actor), size: SIZES[String(at(actor, "system.traits.size"))], traits: { dnd5e: traits } };
  },

  wings(actor) {
    const movement = "system.attributes.movement";
    return {
      flySpeed: !!speedOf(actor, "fly"),
      hovers:
        at(actor, `${movement}.hover`) === true ||
        isImmune(actor, "falling") ||
        actor.statuses.has("ethereal") ||
        isLevitating(actor),
      grounded: hasAny(actor, GROUNDING),
      intangible: actor.statuses.has("ethereal"),
    };
  },

  async harm(actor, hit) {
    const pools = poolsOf(actor);
    if (!pools.length || !hit.harm.length) return writePools(actor, hit, pools, { amount: 0 });
    if (hit.prior?.amount) return writePools(actor, hit, pools, { amount: damageTaken(actor, hit.harm) });
    await throughSystem(actor, hit, pools, async (markerFor) => {
      /** @type {(actor: Actor, amount: number, updates: Record<string, unknown>, options: { hardLanding?: string }) => void} */
      const addMarker = (_actor, amount, updates, options) => {
        if (options.hardLanding === hit.key)
          Object.assign(
            updates,
            markerFor(amount, (path) => updates[path]),
          );
      };
      const hook = systemHooks.on("dnd5e.preApplyDamage", addMarker);
      await hit
        .write(() => as5e(actor).applyDamage(damagesOf(hit.harm), { hardLanding: hit.key }))
        .finally(() => systemHooks.off("dnd5e.preApplyDamage", hook));
    });
  },

  // Version 6 drops a token only when someone clicks its Falling icon. The system then deals that fall's damage.
  ownFalling: {
    isOn: () => systemSetting.get("dnd5e", "disableFalling") === false,
    turnOff: () => systemSetting.set("dnd5e", "disableFalling", true),
  },
  dealsDamageFor: (operation) => at(operation, "dnd5e.fall") !== undefined,

  scratchActor: () => ({ type: "npc", system: { attributes: { hp: { value: 200, max: 200 } } } }),
  features: (actor) => ({
    "Actor#applyDamage": typeof at(actor, "applyDamage") === "function",
    "Actor#calculateDamage": typeof at(actor, "calculateDamage") === "function",
    [HP]: poolsOf(actor).length > 0,
    "system.attributes.movement.hover": typeof at(actor, "system.attributes.movement.hover") === "boolean",
    "system.traits.ci.value": at(actor, "system.traits.ci.value") instanceof Set,
    "system.traits.size": String(at(actor, "system.traits.size")) in SIZES,
    "system.abilities.dex.save.value": numberAt(actor, "system.abilities.dex.save.value") !== undefined,
    "system.abilities.str.value": numberAt(actor, "system.abilities.str.value") !== undefined,
    "system.skills.acr.total": numberAt(actor, "system.skills.acr.total") !== undefined,
    "ChatMessage#getOriginatingMessage": "getOriginatingMessage" in CONFIG.ChatMessage.documentClass.prototype,
    "ChatMessage#getAssociatedItem": "getAssociatedItem" in CONFIG.ChatMessage.documentClass.prototype,
    "setting rulesVersion": systemSetting.get("dnd5e", "rulesVersion") !== undefined,
  }),
};
