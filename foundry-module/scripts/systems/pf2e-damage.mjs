/** Damage in Pathfinder 2e, and the card that the system posts for it. Names are from 8.6.1, src/module/actor/base.ts. */

import { phrase } from "../foundry/words.mjs";
import { MODULE_ID } from "../core/ids.mjs";
import { pointsIn } from "../core/sheet/pools.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { poolsOf as poolsBy } from "./declared-pools.mjs";
import { clearDefeat, notingDefeat } from "./defeat.mjs";
import { at, ownDamageType, systemHooks, throughSystem, totalOf, writePools } from "./sheet-paths.mjs";

/** @import { Pool } from "../core/sheet/pools.mjs" */
/** @import { Adapter, Hit } from "./adapter" */
/** @typedef {{ applyDamage(how: { damage: Roll, token: TokenDocument, rollOptions: Set<string> }): Promise<unknown> }} ActorPf2e */

export const HP = "system.attributes.hp";
const TAG = new RegExp(`^${MODULE_ID}:(.+):(\\d+)$`);
/** The roll option by which the system's items define a resistance to falling. */
const FALL_DAMAGE = "fall-damage";
// The system has no radiant damage, and its vitality damage would not hurt the living.
const damageNames = { blunt: "bludgeoning", necrotic: "void", psychic: "mental", radiant: "untyped" };

/** @param {unknown} actor */
const asPf2e = (actor) => /** @type {ActorPf2e} */ (actor);
export const damageRollClass = () =>
  /** @type {typeof Roll | undefined} */ (CONFIG.Dice.rolls.find(({ name }) => name === "DamageRoll"));

/** Temporary hit points go first, then stamina, where that variant is in use. */
const POOLS = [{ path: `${HP}.temp`, isExtra: true }, { path: `${HP}.sp.value` }, { path: `${HP}.value` }];

/** @param {Actor} actor */
export const poolsOf = (actor) => poolsBy({ pools: POOLS }, actor);

/**
 * Reads the hit's key and revision from a system damage card. Undefined if the card lacks the module's roll option.
 * @param {ChatMessage} message
 */
function tagOf(message) {
  const options = at(message.flags, `${game.system.id}.context.options`);
  const match = Array.isArray(options) ? options.map((option) => TAG.exec(String(option))).find(Boolean) : undefined;
  const reverted = at(message.flags, `${game.system.id}.appliedDamage.isReverted`) === true;
  return match && message.author?.isGM ? { key: match[1], revision: Number(match[2]), reverted } : undefined;
}

/** @type {Map<string, Set<string>>} The ids of the system's cards, by our marker's key. */
const cardsByKey = new Map();

/** @param {ChatMessage} message */
function noteCard(message) {
  const key = tagOf(message)?.key;
  if (key) cardsByKey.set(key, (cardsByKey.get(key) ?? new Set()).add(idOf(message)));
}

/** @param {string} key */
const systemCards = (key) => [...(cardsByKey.get(key) ?? [])].flatMap((id) => game.messages.get(id) ?? []);

/**
 * The pools as they were before the system's undo button refunded the hit, so that the module's Undo is exact.
 * @param {Pool[]} pools
 * @param {Hit} hit
 */
function beforeRevert(pools, { key, prior }) {
  const card = systemCards(key).find((card) => tagOf(card)?.reverted && tagOf(card)?.revision === prior?.posted);
  const updates = card && at(card.flags, `${game.system.id}.appliedDamage.updates`);
  const givenBack = (/** @type {string} */ path) =>
    (Array.isArray(updates) && Number(updates.find((update) => update?.path === path)?.value)) || 0;
  return pools.map((pool) => ({ ...pool, value: Math.max(pool.min, pool.value - givenBack(pool.path)) }));
}

/**
 * @param {Actor} actor
 * @param {Hit} hit
 * @param {TokenDocument} token
 */
async function deal(actor, hit, token) {
  const DamageRoll = damageRollClass();
  if (!DamageRoll) throw new Error("Pathfinder's DamageRoll class is missing.");
  // The system applies immunity, weakness and resistance only to a typed roll. Damage of one type is one instance.
  const byType = Map.groupBy(hit.harm, (damage) => ownDamageType({ damageNames }, damage));
  const instances = [...byType].map(([type, harm]) => `${totalOf(harm)}[${type}]`);
  const damage = await new DamageRoll(`{${instances.join(",")}}`).evaluate();
  await throughSystem(actor, hit, poolsOf(actor), async (markerFor) => {
    /** @type {(updated: Actor, changed: object, options: { damageTaken?: number }) => void} */
    const addMarker = (updated, changed, { damageTaken }) => {
      if (updated.uuid !== actor.uuid || !damageTaken) return;
      const marker = markerFor(damageTaken, (path) => at(changed, path));
      for (const [path, value] of Object.entries(marker)) foundry.utils.setProperty(changed, path, value);
    };
    const keepSecret = (/** @type {ChatMessage} */ message) => {
      if (hit.secret && tagOf(message)?.key === hit.key)
        message.updateSource({ whisper: ChatMessage.getWhisperRecipients("GM").map(idOf) });
    };
    const hooks = [systemHooks.on("preUpdateActor", addMarker), systemHooks.on("preCreateChatMessage", keepSecret)];
    try {
      const rollOptions = new Set([`${MODULE_ID}:${hit.key}:${hit.revision}`]);
      if (hit.harm.some(({ isFromFall }) => isFromFall)) rollOptions.add(FALL_DAMAGE);
      await hit.write(() => asPf2e(actor).applyDamage({ damage, token, rollOptions }));
    } finally {
      systemHooks.off("preUpdateActor", hooks[0]);
      systemHooks.off("preCreateChatMessage", hooks[1]);
    }
  });
}

/** @satisfies {Partial<Adapter>} */
export const pf2eDamage = {
  damageNames,
  pools: POOLS,
  poolsOf,
  pointsLeft: (actor) => pointsIn(poolsOf(actor)),
  weighsOnlyWhenDealing: true,

  // A roll option applies to the whole roll, so fall resistance would also reduce other damage, such as spikes.
  doubtAbout(actor, harm) {
    const isMixed = new Set(harm.map(({ isFromFall }) => isFromFall)).size > 1;
    const resistances = Array.from(Object(at(actor, "system.attributes.resistances")));
    const resistsFalls = resistances.some((each) =>
      JSON.stringify(at(Object(each), "definition"))?.includes(FALL_DAMAGE),
    );
    return isMixed && resistsFalls ? phrase("Doubt.fallResistance") : undefined;
  },

  async harm(actor, plainHit) {
    const pools = beforeRevert(poolsOf(actor), plainHit);
    const hit = notingDefeat(actor, plainHit, pools);
    const prior = hit.prior ?? { rolled: 0, amount: 0 };
    if (hit.harm.length && pools.length && hit.token && !prior.amount) return deal(actor, hit, hit.token);
    // Resistance, weakness and Hardness are flat, so the amount changes by as much as the roll has changed.
    const amount = hit.harm.length ? Math.max(0, prior.amount + totalOf(hit.harm) - prior.rolled) : 0;
    return writePools(actor, hit, pools, { amount });
  },

  // An outdated card's undo button would give the damage back a second time.
  async tidy(marker, actor, write) {
    const { key, posted } = marker;
    // Keep only one card, because two leaders may each have posted a card for the same hit.
    const current = systemCards(key).find((card) => tagOf(card)?.revision === posted);
    await Promise.all(
      systemCards(key).flatMap((card) =>
        card === current ? [] : write(() => /** @type {Promise<unknown>} */ (card.delete())),
      ),
    );
    await clearDefeat(actor, marker, poolsOf(actor), write);
  },

  watch(host) {
    game.messages.forEach(noteCard);
    Hooks.on("createChatMessage", noteCard);
    Hooks.on("updateChatMessage", (message, changed) => {
      const tag = tagOf(message);
      if (tag && at(changed, `flags.${game.system.id}.appliedDamage.isReverted`)) host.undo(tag.key);
    });
  },
};
