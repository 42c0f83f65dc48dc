/** Writes what the ledger has planned to sheets, regions and tokens. A repeat changes nothing. */

import { isCastingDue } from "../core/ledger/reactions.mjs";
import { sheetOrders } from "../core/ledger/harm.mjs";
import { targetOf } from "../core/ledger/entries.mjs";
import { allOngoing, isAt } from "../core/ledger/timeline.mjs";
import { writeRegion } from "../foundry/collapsing.mjs";
import { putToken } from "../foundry/movement.mjs";
import { placeOf, tokenOf } from "../foundry/tokens.mjs";
import { settleAll } from "./jobs.mjs";

/** @import { Entry } from "../core/kinds/types" */
/** @import { SheetResult, TokenOrder } from "../core/ledger/inputs" */
/** @import { Ledger } from "../core/ledger/ledger.mjs" */
/** @import { Timeline } from "../core/ledger/types" */
/** @import { Lead } from "./lead.mjs" */
/** @import { SheetWriter } from "./sheet-writer.mjs" */

/**
 * Starts an entry's writes to sheets or regions.
 * @param {Lead} lead
 * @param {SheetWriter} sheets
 * @param {Entry} entry
 * @returns {Promise<SheetResult | undefined>[]}
 */
export function writeEntry(lead, sheets, entry) {
  if (entry.kind === "offer") return [];
  if (entry.kind === "collapse") {
    const side = entry.state === "applied" ? "after" : "before";
    const write = () => settleAll(entry.changes.map((change) => writeRegion(entry.scene, change, side, lead.guard)));
    return [lead.persist(write).then(() => undefined)];
  }
  return sheetOrders(entry).map(async (order) => {
    const { token, actor, revision } = order;
    const target = targetOf(entry, token);
    const isSecret = !!target?.hidden || target?.name !== tokenOf(entry.scene, token)?.name;
    return { token, actor, revision, ...(await sheets.write({ ...order, isSecret })) };
  });
}

/**
 * Starts the writes that charge or refund each caster for an entry's spells.
 * @param {SheetWriter} sheets
 * @param {() => Ledger} view
 * @param {Entry} entry
 * @returns {Promise<import("../core/ledger/inputs").CastingResult>[]}
 */
export function writeCastings(sheets, view, entry) {
  const reactions = ("reactions" in entry && entry.reactions) || [];
  return reactions.flatMap(({ key, input, token, spell }) => {
    if (!spell) return [];
    const casting = { scene: entry.scene, token, actor: spell.actor, key, input };
    return sheets.writeCasting(casting, () => isCastingDue(view(), entry.group, key)).then((paid) => ({ key, paid }));
  });
}

/**
 * Gives a token its place and its icons.
 * @param {Lead} lead
 * @param {SheetWriter} sheets
 * @param {() => Ledger} view
 * @param {Timeline} timeline
 * @param {TokenOrder} order
 */
export async function writeToken(lead, sheets, view, timeline, { position, moves, icons }) {
  const token = tokenOf(timeline.scene, timeline.token);
  const isFormerActor = icons && timeline.actor && timeline.actor !== token?.actor?.uuid;
  const former = isFormerActor ? await fromUuid(timeline.actor) : null;
  const actors = (icons ? [token?.actor, former] : []).filter((actor) => actor instanceof Actor);
  /** An actor shows the icons of all its tokens, on any scene. */
  const iconsOf = (/** @type {Actor} */ actor) => {
    const ledger = view();
    const isOwnSheet = token && !token.actorLink && actor === token.actor;
    const timelines = isOwnSheet ? [ledger.peekTimeline(timeline.scene, timeline.token)] : ledger.ongoingTimelines();
    const theirs = timelines.filter((each) => tokenOf(each.scene, each.token)?.actor?.uuid === actor.uuid);
    return theirs.flatMap(allOngoing).map(({ icon }) => icon);
  };
  lead.guard();
  await settleAll([
    ...(token && moves && position && !isAt(placeOf(token), position.to)
      ? [putToken(token, position.to, lead.id)]
      : []),
    ...actors.map((actor) => sheets.writeIcons(actor, () => iconsOf(actor))),
  ]);
}
