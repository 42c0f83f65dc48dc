/** The adapter for the running game system. */

import { a5e } from "./a5e.mjs";
import { blackFlag } from "./black-flag.mjs";
import { coc7 } from "./coc7.mjs";
import { cyberpunkRed } from "./cyberpunk-red-core.mjs";
import { d35e } from "./d35e.mjs";
import { daggerheart } from "./daggerheart.mjs";
import { dnd5e } from "./dnd5e.mjs";
import { dragonbane } from "./dragonbane.mjs";
import { drawSteel } from "./draw-steel.mjs";
import { dsa5 } from "./dsa5.mjs";
import { choiceOf, currentChoice, generic, unlessChosen } from "./generic.mjs";
import { gurps } from "./gurps.mjs";
import { hm3 } from "./hm3.mjs";
import { lancer } from "./lancer.mjs";
import { ose } from "./ose.mjs";
import { pf1 } from "./pf1.mjs";
import { pf2e } from "./pf2e.mjs";
import { sfrpg } from "./sfrpg.mjs";
import { shadowdark } from "./shadowdark.mjs";
import { isSw5e, sw5e } from "./sw5e.mjs";
import { tormenta20 } from "./tormenta20.mjs";
import { wfrp4e } from "./wfrp4e.mjs";

/** @type {Record<string, import("./adapter").Adapter>} By the system's id. */
const ADAPTERS = {
  // Star Wars 5e is a module over dnd5e.
  get dnd5e() {
    return isSw5e() ? sw5e : dnd5e;
  },
  a5e,
  "black-flag": blackFlag,
  CoC7: coc7,
  "cyberpunk-red-core": cyberpunkRed,
  D35E: d35e,
  daggerheart,
  dragonbane,
  "draw-steel": drawSteel,
  dsa5,
  gurps,
  hm3,
  lancer,
  ose,
  "ose-dev": ose,
  pf1,
  pf2e,
  sf2e: pf2e,
  sfrpg,
  shadowdark,
  tormenta20,
  wfrp4e,
};

const ownAdapter = () => (Object.hasOwn(ADAPTERS, game.system.id) ? ADAPTERS[game.system.id] : undefined);

/** @param {import("./generic.mjs").Choice} choice */
function adapterWith(choice) {
  const own = ownAdapter();
  return own ? unlessChosen(own, choice) : generic(choice);
}

export const adapter = () => adapterWith(currentChoice());

/**
 * The adapter with the hit points that a hit went to, whatever the settings say now.
 * @param {import("../core/sheet/types").Marker | undefined} marker
 */
export const adapterFor = (marker) => (marker ? adapterWith(choiceOf(marker, ownAdapter())) : adapter());
