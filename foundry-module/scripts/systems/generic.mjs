/** Any game system: one number on the sheet, at a path that the GM picks. */

import { AUTOMATIC_PATH, MODULE_ID } from "../core/ids.mjs";
import { setting } from "../foundry/settings.mjs";
import { t } from "../foundry/words.mjs";
import { poolsOf } from "./declared-pools.mjs";
import { declared, withFullPools } from "./declared.mjs";
import { systemSetting } from "./sheet-paths.mjs";

/** @import { Adapter } from "./adapter" */

/** @returns {import("./declaration").DeclaredPool[]} */
function pools() {
  const [path, direction] = [setting("hpPath"), setting("hpDirection")];
  const floor = path.endsWith(".value") ? path.replace(/value$/, "min") : 0;
  return path ? [{ path, min: direction === "negative" ? null : floor, countsUp: direction === "up" }] : [];
}

const plain = declared({ fallRules: "dnd5e", pools, scratch: {} });

/**
 * What follows from the GM's choice of hit points.
 * @param {Adapter} base
 * @returns {Adapter}
 */
const withChosenPath = (base) => ({
  ...base,
  harm: plain.harm,
  pointsLeft: plain.pointsLeft,
  costOf: undefined,
  weighsOnlyWhenDealing: false,
  canHaveStatus: (actor, status) => (status !== "prone" || !!setting("hpPath")) && base.canHaveStatus(actor, status),
  scratchActor: () => withFullPools(base.scratchActor(), pools()),
  features: (actor) => ({ [t("Check.hitPoints")]: poolsOf({ pools }, actor).length > 0 }),
});

/** @returns {Adapter} */
export function generic() {
  const isWorldbuilding = game.system.id === "worldbuilding";
  return {
    ...withChosenPath(plain),
    known: isWorldbuilding,
    isOneGame: false,
    hpPath: isWorldbuilding ? "system.health.value" : "",
  };
}

/**
 * A GM may have picked hit points, or none, before their system had an adapter. That stands, unless the adapter
 * writes there anyway.
 * @param {Adapter} own
 * @returns {Adapter}
 */
export function unlessChosen(own) {
  // Settings are registered from the adapter, so at first there are none.
  const [path, direction] = ["hpPath", "hpDirection"].map((key) => systemSetting.get(MODULE_ID, key));
  const pool = own.pools?.find((pool) => pool.path === path);
  const isSame = !!pool && (direction !== "negative" || pool.min !== undefined);
  const isAutomatic = path === undefined || path === AUTOMATIC_PATH || isSame;
  return { ...(isAutomatic ? own : withChosenPath(own)), hpPath: AUTOMATIC_PATH };
}
