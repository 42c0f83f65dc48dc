/** Tormenta20. Names are from the system's 1.6.011, module/documents/actor.mjs and module/config/T20.js. */

import { sum } from "../core/sheet/pools.mjs";
import { declared } from "./declared.mjs";
import { at, numberAt, totalOf } from "./sheet-paths.mjs";

/** @import { Damage } from "../core/protocol" */

const RESISTANCES = "system.tracos.resistencias";
const UNTYPED = "dano";
const VULNERABILITY = 1.5;

/** @type {Partial<Record<Damage["damage_type"], string>>} */
const TYPES = {
  blunt: "impacto",
  slashing: "corte",
  piercing: "perfuracao",
  fire: "fogo",
  electricity: "eletricidade",
  acid: "acido",
  cold: "frio",
  force: "essencia",
  necrotic: "trevas",
  radiant: "luz",
  psychic: "psiquico",
};

/**
 * The damage that `applyDamageV2` would deal. That method has no dry run, and posts its own card.
 * @param {Actor} actor
 * @param {Damage[]} harm
 */
function amount(actor, harm) {
  const number = (/** @type {string} */ path) => numberAt(actor, `${RESISTANCES}.${path}`) ?? 0;
  // An exception is a reduction against every type but its own.
  const exceptions = Object.keys(Object(at(actor, RESISTANCES))).filter((type) => number(`${type}.excecao`));
  const taken = [...Map.groupBy(harm, ({ damage_type }) => TYPES[damage_type] ?? UNTYPED)].map(([type, parts]) => {
    if (at(actor, `${RESISTANCES}.${type}.imunidade`)) return 0;
    const factor = at(actor, `${RESISTANCES}.${type}.vulnerabilidade`) ? VULNERABILITY : 1;
    const own = type === UNTYPED ? 0 : number(`${type}.value`);
    const others = exceptions.length && !exceptions.includes(type) ? number(`${exceptions[0]}.excecao`) : 0;
    return Math.max(0, Math.floor(totalOf(parts) * factor) - own - others);
  });
  return Math.max(0, sum(taken) - number(`${UNTYPED}.value`));
}

export const tormenta20 = declared({
  fallRules: "tormenta20",
  pools: [
    { path: "system.attributes.pv.temp", isExtra: true },
    { path: "system.attributes.pv.value", min: "system.attributes.pv.min" },
  ],
  amount,
  notCreatures: ["bases", "hazard"],
  statuses: { prone: "caido", burning: "emchamas" },
  grounding: ["atordoado", "imovel", "inconsciente", "indefeso", "paralisado", "petrificado"],
  size: {
    from: "system.tracos.tamanho",
    names: { min: "tiny", peq: "small", med: "medium", gra: "large", eno: "huge", col: "gargantuan" },
  },
  fly: "system.attributes.movement.fly.value",
  hover: "system.attributes.movement.hover",
  scratch: { type: "npc" },
});
