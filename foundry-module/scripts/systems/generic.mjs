/** Any game system: one number on the sheet, at a path that the GM picks. */

import { AUTOMATIC_PATH, MODULE_ID } from "../core/ids.mjs";
import { t } from "../foundry/words.mjs";
import { declared, withFullPools } from "./declared.mjs";
import { systemSetting } from "./sheet-paths.mjs";

/** @import { Marker } from "../core/sheet/types" */
/** @import { Adapter } from "./adapter" */
/** @typedef {{ path: string, direction: string }} Choice The settings `hpPath` and `hpDirection`. */

/** A marker's `hitPoints` when the adapter's own pools were in use. */
const OWN = "own";

/**
 * The GM's choice of hit points. Has defaults because the adapter is first built before the settings are registered.
 * @returns {Choice}
 */
export const currentChoice = () => ({
  path: String(systemSetting.get(MODULE_ID, "hpPath") ?? AUTOMATIC_PATH),
  direction: String(systemSetting.get(MODULE_ID, "hpDirection") ?? "down"),
});

/**
 * The choice of hit points that a hit was dealt under. Inferred from the damaged pools if the marker does not store it.
 * @param {Pick<Marker, "hitPoints" | "lost">} marker
 * @param {Adapter | undefined} own The game system's adapter, if it has one.
 * @returns {Choice}
 */
export function choiceOf({ hitPoints, lost }, own) {
  const automatic = { path: AUTOMATIC_PATH, direction: "down" };
  if (hitPoints === OWN) return automatic;
  const noted = /^(\w+):(.*)$/.exec(hitPoints ?? "");
  if (noted) return { direction: noted[1], path: noted[2] };
  const current = currentChoice();
  const [path, ...others] = Object.keys(lost);
  if (!path || (path === current.path && !others.length)) return current;
  const isOwn = own && (others.length > 0 || (own.pools?.some((pool) => pool.path === path) ?? true));
  return isOwn ? automatic : { ...current, path };
}

/** @type {(choice: Choice) => import("./declaration").DeclaredPool[]} */
function poolsFor({ path, direction }) {
  const floor = path.endsWith(".value") ? path.replace(/value$/, "min") : 0;
  return path ? [{ path, min: direction === "negative" ? null : floor, countsUp: direction === "up" }] : [];
}

/** @param {Choice} choice */
const plainAdapter = (choice) => declared({ fallRules: "dnd5e", pools: () => poolsFor(choice), scratch: {} });

/**
 * An adapter that deals damage to the hit points that the GM chose.
 * @param {Adapter} base
 * @param {Choice} choice
 * @returns {Adapter}
 */
function withChoice(base, choice) {
  const { harm, pointsLeft, poolsOf } = plainAdapter(choice);
  return {
    ...base,
    hitPoints: `${choice.direction}:${choice.path}`,
    harm,
    pointsLeft,
    poolsOf,
    damageTaken: undefined,
    weighsOnlyWhenDealing: false,
    canHaveStatus: (actor, status) => (status !== "prone" || !!choice.path) && base.canHaveStatus(actor, status),
    scratchActor: () => withFullPools(base.scratchActor(), poolsFor(choice)),
    features: (actor) => ({ [t("Check.hitPoints")]: poolsOf(actor).length > 0 }),
  };
}

/**
 * @param {Choice} choice
 * @returns {Adapter}
 */
export function generic(choice) {
  const isWorldbuilding = game.system.id === "worldbuilding";
  return {
    ...withChoice(plainAdapter(choice), choice),
    known: isWorldbuilding,
    isOneGame: false,
    hpPath: isWorldbuilding ? "system.health.value" : "",
  };
}

/**
 * The system's adapter, with any hit point path that the GM chose before the system had an adapter. The choice is
 * ignored if the adapter writes to that path anyway.
 * @param {Adapter} own
 * @param {Choice} choice
 * @returns {Adapter}
 */
export function unlessChosen(own, choice) {
  const pool = own.pools?.find(({ path }) => path === choice.path);
  const isSame = !!pool && (choice.direction !== "negative" || pool.min !== undefined);
  const isAutomatic = choice.path === AUTOMATIC_PATH || isSame;
  return { ...(isAutomatic ? { ...own, hitPoints: OWN } : withChoice(own, choice)), hpPath: AUTOMATIC_PATH };
}
