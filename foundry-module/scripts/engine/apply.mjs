/** Writes saved plans to sheets and tokens. Every step may be repeated, and then changes nothing more. */

import { KINDS } from "../core/kinds.mjs";
import { counterChanges } from "../core/record/counters.mjs";
import { fail, finish } from "../core/record/lifecycle.mjs";
import { damageTypesOf, placeAmong, statusChanges, withMarker } from "../core/record/markers.mjs";
import { effectsOn, subjectsOf } from "../core/record/reading.mjs";
import { wordsOf } from "../core/refusal.mjs";
import { flagUpdate } from "../foundry/flags.mjs";
import { countersOf, FORMAT, markersOf, sheetOf } from "../foundry/stored.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { adapter } from "../systems/index.mjs";
import { writeGround } from "./ground-changes.mjs";
import { tellApplied } from "./hooks.mjs";
import { settleAll } from "./jobs.mjs";
import { writeCard } from "./post.mjs";
import { needsWriting } from "./token-writes.mjs";

/** @import { Damage, Status, Wound } from "../core/protocol" */
/** @import { CardRecord, Marker, Target } from "../core/record/types" */
/** @import { Hit } from "../systems/adapter" */
/** @import { Engine } from "./engine.mjs" */
/** @typedef {{ revision: number, harm: Damage[], wounds: Wound[], statuses: Status[] }} Plan */

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 */
export async function applyRecord(engine, record) {
  const { store } = engine;
  const { revision } = record;
  const { ground } = record.event;
  const sheets = (ground ? [] : record.targets)
    .filter((target) => target.written < target.revision && (target.state === "applied" || target.state === "undone"))
    .map((target) => ({ target, plan: planFor(record, target) }));
  const timelines = KINDS[record.kind].track
    ? subjectsOf(record.event).map((id) => store.timeline(record.scene, id))
    : [];
  try {
    // Once its scene is gone, a record has only its card to be saved on.
    const save = async () => void (await writeCard(engine, store.cardOf(record)));
    await engine.persist(game.scenes.has(record.scene) ? () => store.scene(record.scene).saved(record) : save);
    await settleAll([
      ...sheets.map(({ target, plan }) =>
        engine.locks.hold(`sheet ${target.troop ?? target.actor}`, () =>
          engine.persist(() => writeSheet(engine, record, target, plan)),
        ),
      ),
      ...(ground ? [engine.persist(() => writeGround(record, ground))] : []),
      ...timelines.filter(needsWriting).map((timeline) => engine.writeToken(timeline)),
    ]);
    engine.guard();
    if (record.revision === revision) finish(record);
    for (const { target, plan } of sheets)
      if (target.state === "applied" && target.revision === plan.revision) tellApplied(record, target);
  } catch (error) {
    engine.guard();
    console.warn("Hard Landing |", error);
    fail(record, wordsOf(error));
    store.deletedCards.delete(record.card);
  }
  store.save(record, { lazily: true });
}

/**
 * @param {CardRecord} record
 * @param {Target} target
 * @returns {Plan}
 */
function planFor(record, { token, state, twin, revision }) {
  const [stands, hurts] = [state === "applied", state === "applied" && !twin];
  return {
    revision,
    harm: hurts ? effectsOn(record, token, "damage") : [],
    wounds: hurts ? effectsOn(record, token, "wound") : [],
    statuses: stands ? effectsOn(record, token, "status") : [],
  };
}

/**
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 * @param {Plan} plan
 */
async function writeSheet(engine, record, target, plan) {
  const [actor, system] = [sheetOf(record.scene, target), adapter()];
  target.noSheet = (!!(target.actor ?? tokenOf(record.scene, target.token)?.actorId) && !actor) || undefined;
  if (actor) {
    const immune = plan.statuses.map(({ status }) => status).filter((status) => system.isImmune?.(actor, status));
    const statuses = plan.statuses.filter(
      ({ status }) => !immune.includes(status) && system.canHaveStatus(actor, status),
    );
    target.immune = immune.length ? immune : undefined;
    const { prior } = placeAmong(markersOf(actor), target.key, target.receipt, false);
    const isRetyped = plan.harm.length && prior?.amount && prior.damageTypes !== damageTypesOf(plan.harm);
    // The old damage is first given back, as half a revision, so that the system applies resistances to the new type.
    const giveBack = { revision: plan.revision - 0.5, harm: [], wounds: [], statuses };
    if (isRetyped && system.weighsOnlyWhenDealing) await writeRevision(engine, record, target, actor, giveBack);
    target.receipt = await writeRevision(engine, record, target, actor, { ...plan, statuses });
  }
  target.written = plan.revision;
}

/**
 * Writes the damage together with its marker, and then the statuses that the marker names.
 * @param {Engine} engine
 * @param {CardRecord} record
 * @param {Target} target
 * @param {Actor} actor
 * @param {Plan} plan
 * @returns {Promise<Marker | undefined>}
 */
async function writeRevision({ id: term, guard, sheets }, record, target, actor, { revision, harm, wounds, statuses }) {
  const [system, { key }, token] = [adapter(), target, tokenOf(record.scene, target.token)];
  const look = () => placeAmong(markersOf(actor), key, target.receipt, harm.length > 0);
  const has = (/** @type {string} */ status) => system.hasStatus(actor, status);
  const { prior, earlier, later } = look();
  if (!prior && !harm.length && !wounds.length && statuses.every(({ if_damaged }) => if_damaged)) return undefined;

  if ((prior?.revision ?? 0) < revision) {
    /** @type {Hit["markerUpdate"]} */
    const markerUpdate = (taken, replayed = later) => {
      const wanted = statuses.filter(({ if_damaged }) => !if_damaged || taken.amount);
      const { later: heirs, ...given } = statusChanges(wanted, prior, replayed, has);
      const { counters, ...counts } = counterChanges(wounds, prior, countersOf(actor));
      const marker = { key, revision, damageTypes: damageTypesOf(harm), ...taken, ...given, ...counts };
      const isCounted = wounds.length || Object.keys(prior?.counted ?? {}).length;
      return sheets.expect(actor, {
        ...flagUpdate("markers", { markers: withMarker(earlier, marker, heirs), term }, FORMAT),
        ...(isCounted ? flagUpdate("counters", { counters }, FORMAT) : {}),
      });
    };
    const secret = target.hidden || target.name !== token?.name;
    await system.harm(actor, { key, revision, harm, prior, later, token, secret, markerUpdate, guard });
  }
  const marker = look().prior;
  guard();
  const toggles = Object.entries(marker?.toggles ?? {}).filter(([status, active]) => has(status) !== active);
  await settleAll([
    ...toggles.map(([status, active]) => system.setStatus(actor, status, active)),
    ...(marker && system.tidy ? [system.tidy(marker, actor)] : []),
  ]);
  return marker;
}
