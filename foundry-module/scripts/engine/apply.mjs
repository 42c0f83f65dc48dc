/** Writes saved plans to sheets and tokens. Every step may be repeated, and then changes nothing more. */

import { KINDS } from "../core/kinds.mjs";
import { fail, finish } from "../core/record/lifecycle.mjs";
import { effectsOn, subjectsOf } from "../core/record/reading.mjs";
import { wordsOf } from "../core/refusal.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { migrateReceipt } from "../migrate/actors.mjs";
import { writeGround } from "./ground-changes.mjs";
import { tellApplied } from "./hooks.mjs";
import { settleAll } from "./jobs.mjs";
import { writeCard } from "./post.mjs";
import { needsWriting } from "./token-writes.mjs";

/** @import { Damage, Status, Wound } from "../core/protocol" */
/** @import { CardRecord, Target } from "../core/record/types" */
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
      ...sheets.map(({ target, plan }) => writeSheet(engine, record, target, plan)),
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
  await engine.migrated;
  const { token, actor, key, troop, receipt: old } = target;
  const isSecret = target.hidden || target.name !== tokenOf(record.scene, token)?.name;
  const goal = /** @type {Plan | undefined} */ (old && "format1" in old ? old.format1 : undefined);
  const receipt = old && "key" in old ? migrateReceipt(old, goal && { goal }) : old;
  const written = await engine.sheets.write({
    scene: record.scene,
    token,
    actor,
    key,
    troop,
    isSecret,
    receipt,
    ...plan,
  });
  Object.assign(target, written, { receipt: written.receipt && { totals: {}, ...written.receipt } });
  target.written = plan.revision;
}
