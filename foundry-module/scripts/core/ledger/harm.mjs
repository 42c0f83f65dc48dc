/** Applies and undoes an outcome's effects on sheets. Every kind of event builds on these functions. */

import { sum } from "../sheet/pools.mjs";
import { eventsOfGroup } from "./adding.mjs";
import { effectsOn, harms, isOnMovementTrack, rowsOf } from "./entries.mjs";
import { decide } from "./lifecycle.mjs";

/** @import { EventEntry } from "../kinds/types" */
/** @import { Ledger } from "./ledger.mjs" */
/** @import { Row, Target } from "./types" */

/** @type {(ledger: Ledger, row: Row, decision: "apply" | "amend") => void} */
export function applyHarm(ledger, row, decision) {
  const wasTakenBack = row.target.state === "undone" || row.target.state === "dismissed";
  decide(row, decision);
  if (row.target.state !== "applied") return;
  if (wasTakenBack) row.target.broughtBackAt = ledger.world.now();
  row.target.takenBackAt = undefined;
  chooseWhoIsHurt(ledger, row);
}

/** @type {(ledger: Ledger, row: Row) => void} */
export function undoHarm(ledger, row) {
  decide(row, "undo");
  row.target.takenBackAt = ledger.world.now();
  chooseWhoIsHurt(ledger, row);
}

/**
 * Chooses which of a group's tokens with shared hit points takes the damage, and marks the others as twins. A visible
 * token is preferred, since a public card must not point at a hidden token. Then the highest damage wins.
 * @param {Ledger} ledger
 * @param {Row} row The row that has just been applied or undone.
 */
function chooseWhoIsHurt(ledger, row) {
  const { entry, target } = row;
  const others = hitsOnSameHitPoints(ledger, row);
  const own = target.state === "applied" && harms(entry, target.token) ? [row] : [];
  // A deleted troop segment must keep its hit, because its sheet can no longer be written.
  const mustKeepHit = (/** @type {Row} */ each) =>
    each !== row && !each.target.twin && !!ledger.world.sheetProblem(entry.scene, each.target);
  const total = (/** @type {Row} */ each) => sum(harmTo(each.entry, each.target.token).map(({ amount }) => amount));
  const [taker] = [...others, ...own].sort(
    (a, b) =>
      Number(mustKeepHit(b)) - Number(mustKeepHit(a)) ||
      Number(!!a.target.hidden) - Number(!!b.target.hidden) ||
      total(b) - total(a) ||
      Number(!!a.target.twin) - Number(!!b.target.twin),
  );
  target.twin = (own.length > 0 && taker !== row) || undefined;
  for (const other of others) {
    if (!other.target.twin === (other === taker)) continue;
    decide(other, "amend");
    other.target.twin = other !== taker || undefined;
  }
}

/**
 * Returns the group's other applied hits on the same hit points.
 * @type {(ledger: Ledger, row: Row) => Row[]}
 */
function hitsOnSameHitPoints(ledger, { entry: { group, scene }, target: { actor, token, troop } }) {
  if (!actor || !(troop || ledger.world.token(scene, token)?.isLinked)) return [];
  const shares = (/** @type {Target} */ other) => (troop ? other.troop === troop : other.actor === actor);
  return rowsOf(eventsOfGroup(ledger, group)).filter(
    ({ entry, target }) =>
      target.token !== token && target.state === "applied" && shares(target) && harms(entry, target.token),
  );
}

/**
 * Returns the pending writes to an entry's sheets. An order with no harm reverts the earlier hit.
 * @param {EventEntry} entry
 */
export function sheetOrders(entry) {
  const due = entry.targets.filter(
    ({ written, revision, state }) => written < revision && (state === "applied" || state === "undone"),
  );
  return due.map(({ token, actor, key, troop, receipt, revision, state, twin }) => {
    const hurts = state === "applied" && !twin;
    return {
      scene: entry.scene,
      token,
      actor,
      key,
      troop,
      receipt,
      revision,
      harm: hurts ? harmTo(entry, token) : [],
      wounds: hurts ? effectsOn(entry, token, "wound") : [],
      statuses: state === "applied" ? effectsOn(entry, token, "status") : [],
    };
  });
}

/** @type {(entry: EventEntry, token: string) => import("../sheet/types").Harm[]} */
export function harmTo(entry, token) {
  const { kind, event } = entry;
  const isFalling = isOnMovementTrack(entry) && token !== event.other && (kind !== "push" || !!event.distance?.value);
  return effectsOn(entry, token, "damage").map((damage) => ({ ...damage, isFromFall: isFalling && !damage.added }));
}
